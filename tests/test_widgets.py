"""The widgets, driven through their controls. test_browser.py does it in JupyterLab."""

import base64
import html
import io
import math
import re
from dataclasses import replace

import pytest
from test_display import ALTITUDE, BUILTIN, MARKUP, tags

import geokit
from geokit import display
from geokit.learning.agent import load_agent
from geokit.search.base import Search
from geokit.search.baselines import exhaustive

TRIANGLE = "In triangle ABC, AB = 6, BC = 8 and angle B = 90°. Find AC."


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


def markup(widget):
    return "".join(part.value for part in descendants(widget) if type(part).__name__ in ("Screen", "HTML"))


def words(widget):
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", markup(widget)))


def press(widget, label):
    next(part for part in descendants(widget) if getattr(part, "description", "") == label).click()


def rows(widget, style):
    return [n for n, row in enumerate(a for tag, a in tags(markup(widget)) if tag == "tr") if row.get("class") == style]


def test_the_stepper_marks_each_line_and_what_it_cites():
    solution = geokit.solve(BUILTIN["hourglass"])
    stepper, figures = display.stepper(solution), set()
    for number, line in enumerate(solution.proof):
        assert "Answer" not in words(stepper)
        press(stepper, "Next")
        assert rows(stepper, "gk-now") == [number] and rows(stepper, "gk-cited") == sorted(line.premises)
        figures.add(dict(tags(markup(stepper)))["img"]["src"])
    assert "CE = 12" in words(stepper).split("Answer")[1] and len(figures) == len(solution.proof)
    press(stepper, "Next")
    press(stepper, "Back")
    assert stepper.line.value == len(solution.proof) - 1


@pytest.mark.parametrize("prepared", [str, geokit.solve])
def test_the_stepper_switches_between_solutions(prepared):
    stepper = display.stepper(prepared(TRIANGLE))
    assert stepper.way in descendants(stepper)
    first, second, *_ = stepper.solutions
    assert first.theorems == ("pythagoras",) and "pythagoras" not in second.theorems and second.value == 10
    stepper.line.value = stepper.line.max
    stepper.way.value = 1
    assert (stepper.line.value, stepper.line.max) == (0, len(second.proof)) and "Pythagoras" not in words(stepper)


def test_the_explorer_applies_refuses_and_undoes():
    explorer = display.explorer(TRIANGLE, model="untrained")
    first = explorer.state
    assert explorer.q_values == pytest.approx(load_agent("untrained").q_values(first))
    assert "pythagoras" in explorer.applicable and "chords" not in explorer.applicable
    explorer.buttons["chords"].click()
    assert explorer.state is first and "adds nothing" in words(explorer)
    explorer.buttons["pythagoras"].click()
    assert explorer.state.value == 10 and "Solved: AC = 10" in words(explorer) and "AB²" in words(explorer)
    press(explorer, "Undo")
    explorer.undo()
    assert explorer.state is first and "Solved" not in words(explorer)
    with pytest.raises(ValueError, match="did you mean 'pythagoras'"):
        explorer.apply("pithagoras")


def test_hints_follow_a_shortest_path_and_respect_the_switches():
    explorer = display.explorer(BUILTIN["hourglass"], model="untrained")
    while not explorer.state.solved:
        assert explorer.apply(explorer.hint())
    paths = explorer.compare()
    assert len(paths["Yours"]) == len(paths["Shortest"]) <= len(paths["The agent's"])
    explorer = display.explorer(TRIANGLE, model=None, theorems=["pythagoras", "law_of_cosines", "chords"])
    explorer.allow("pythagoras", False)
    assert explorer.buttons["pythagoras"].disabled and explorer.hint() != "pythagoras"
    explorer.allow("law_of_cosines", False)
    assert explorer.hint() is None and explorer.compare() == {"Yours": (), "Shortest": None}


def distance_in(explorer):
    said = re.search(r"The goal is (at most )?(\w+) steps? away", words(explorer))[2]
    return 1 if said == "one" else int(said)


@pytest.mark.parametrize("name", ["chord-and-distance", "arch-radius", "bisector-and-parallel"])
def test_a_hint_from_any_state_is_quick_and_its_distance_is_true(name):
    explorer = display.explorer(BUILTIN[name], model=None)
    for first in list(explorer.applicable):
        explorer.restart()
        explorer.apply(first)
        explorer.apply("pythagoras")
        search = Search(explorer.problem, explorer.state, explorer.allowed, tries=2000)
        exhaustive(search)  # raises if pruning goes round in circles
        distances = []
        while not explorer.state.solved:
            hinted = explorer.hint()
            distances.append(distance_in(explorer))
            assert explorer.apply(hinted)
        assert distances == list(range(len(distances), 0, -1))


def test_an_unfinished_path_has_no_length_to_compare():
    explorer = display.explorer(BUILTIN["hourglass"], model=None)
    explorer.apply(explorer.hint())
    explorer.compare()
    assert "Yoursnot finished: " in words(explorer)
    while not explorer.state.solved:
        explorer.apply(explorer.hint())
    assert f"Yours{len(explorer.compare()['Shortest'])}" in words(explorer)


@pytest.mark.parametrize("ask", ["hint", "compare"])
@pytest.mark.parametrize("change", ["undo", "restart", "apply chords", "apply similarity_prove", "allow chords"])
def test_a_hint_or_a_table_goes_when_anything_changes(ask, change):
    explorer = display.explorer(BUILTIN["hourglass"], model=None)
    explorer.apply("parallel_lines")
    getattr(explorer, ask)()
    assert re.search("Look at |Shortest", words(explorer))
    action, *arguments = change.split()
    getattr(explorer, action)(*arguments, *[False] * (action == "allow"))
    assert not re.search("Look at |Shortest", words(explorer))
    assert not any("gk-hinted" in button._dom_classes for button in explorer.buttons.values())


def test_a_search_shows_that_it_is_working_and_stops_in_time(monkeypatch):
    explorer = display.explorer(BUILTIN["arch-radius"], model=None)
    working = []
    explorer.observe(lambda change: working.append("gk-working" in change.new), "_dom_classes")
    monkeypatch.setattr("geokit.display.widgets.exploring.SECONDS", -1)
    assert explorer.hint() is None and "The search found no way" in words(explorer) and working == [True, False]
    replay = display.evolution_replay(TRIANGLE, first=[["pythagoras"]])
    monkeypatch.setattr("geokit.display.widgets.evolution.SECONDS", -1)
    replay.theorem.value = "chords"
    assert "was stopped" in words(replay)


@pytest.mark.parametrize(
    "other",
    [
        "In triangle ABC, AB = 5, BC = 12 and angle B = 90°. Find AC.",
        "In triangle ABC, angle A = 50 and angle B = 60. Find angle C.",
        "The radius of circle O is 3. Find its area.",
    ],
)
@pytest.mark.parametrize("correct", [(",6)", ",15)"), ("Find(", "Equals(y,1)\nFind("), ("Line(A,C)", "Line(B,C)")])
def test_corrections_do_not_leak_into_another_problem(other, correct):
    editor = display.editor(TRIANGLE)
    editor.literals.value = corrected = editor.literals.value.replace(*correct)
    assert "Your corrections:" in words(editor)
    editor.english.value = other
    assert editor.literals.value == display.editor(other).literals.value and "set aside" in words(editor)
    editor.english.value = TRIANGLE
    assert sorted(editor.literals.value.split()) == sorted(corrected.split())


def test_the_editor_saves_the_question_that_it_solved_and_clears(tmp_path):
    editor = display.editor({"id": "old", "text": TRIANGLE})
    path = tmp_path / "mine.html"
    path.write_text("precious")
    editor.file_name.value = str(path)
    press(editor, "Save")
    assert path.read_text() == "precious" and "Press Save again" in words(editor)
    press(editor, "Save")
    assert TRIANGLE in path.read_text(encoding="utf-8") and "<h1>old" in path.read_text(encoding="utf-8")
    editor.literals.value = editor.literals.value.replace(",6)", ",15)")
    press(editor, "Save")
    page = path.read_text(encoding="utf-8")
    assert "AC = 17" in page and "Given: AB = 15" in page and "AB = 6" not in page and "<h1>old" not in page
    editor.file_name.value = str(tmp_path / "mine.docx")
    press(editor, "Save")
    assert "Not saved: cannot tell the format" in words(editor)
    press(editor, "Clear")
    assert editor.problem == geokit.Problem()
    editor.english.value = TRIANGLE
    assert editor.solve().value == 10


def test_the_editor_keeps_corrections_when_the_english_changes():
    editor = display.editor(TRIANGLE + " The moon is cheese.")
    assert "The moon is cheese" in re.search('class="gk-unread">([^<]*)', markup(editor))[1]
    press(editor, "Solve")
    assert editor.solution.value is None and "The moon is cheese" in editor.solution.message
    editor.english.value = TRIANGLE
    assert editor.solve().value == 10
    editor.literals.value = editor.literals.value.replace(",6)", ",15)")
    assert editor.solution is None and editor.solve().value == 17
    editor.english.value = TRIANGLE.replace("BC = 8", "BC = 20")
    assert editor.solve().value == 25


def test_the_editor_takes_literals_and_problems():
    assert display.editor("Equals(2x,6)\nFind(x)").solve().value == 3
    editor = display.editor(BUILTIN["hourglass"])
    assert editor.solve().value == 12
    editor.english.value = editor.english.value.replace("AC = 8", "AC = 4")
    assert editor.solve().value == 6


def test_the_editor_explains_bad_input_and_loses_nothing():
    editor = display.editor(TRIANGLE)
    literals = editor.literals.value
    editor.figure.value = '{"points": '
    assert "not valid JSON" in words(editor) and editor.solve().status == "invalid"
    editor.figure.value = ""
    editor.english.value = "x" * 6000
    assert "over the limit" in words(editor)
    editor.read_picture(b"not a picture")
    assert "The diagram was not read" in words(editor) and editor.literals.value == literals


def test_an_uploaded_diagram_can_be_corrected_before_solving():
    from geokit.parsing.image import draw_problem

    png = io.BytesIO()
    draw_problem(BUILTIN["hourglass"]).save(png, "PNG")
    editor = display.editor("Find CE.")
    editor.read_picture(png.getvalue())
    assert "data:image/png" in markup(editor) and editor.solve().value == 12
    editor.literals.value = editor.literals.value.replace("15", "20")
    assert editor.solve().value == 16
    editor.english.value = "AB = 10. What is the length of segment CE?"  # the same picture, so the correction stands
    assert editor.solve().value == 16
    editor.read_picture(png.getvalue())
    assert editor.solve().value == 12


def test_the_graph_viewer_filters_links_and_shows_changes():
    viewer = display.graph_viewer(BUILTIN["hourglass"], model="untrained")
    nodes = viewer.graphs[0].nodes

    def drawn():
        return {int(number) for number in re.findall(r'<g class="n(\d+)"', markup(viewer))}

    assert (
        drawn() == set(range(1, len(nodes))) == set(map(int, re.findall(r'<g class="gk-lit l(\d+)"', markup(viewer))))
    )
    viewer.kinds["Angle"].value = False
    assert drawn() == {i for i, node in enumerate(nodes) if i and node.kind != "Angle"}
    viewer.node.label = "AB"
    weights = load_agent("untrained").attention(viewer.states[0])[-1, :, viewer.node.index].mean(0)
    assert f"attends to{nodes[weights.argmax()].label} " in words(viewer) and "ParallelDE" in words(viewer)
    viewer.step.value = viewer.step.max
    assert viewer.node.label == "AB" and "CE = 12 ★" in words(viewer) and "In orange" in words(viewer)


def test_the_beam_tree_replays_its_rounds_and_searches_again():
    viewer = display.beam_tree(BUILTIN["hourglass"], beam=3, model="untrained")
    assert f"{viewer.solution.tried} tries up to" in words(viewer) and "Answer" in words(viewer)
    viewer.round.value, viewer.useless.value = 1, True
    assert "3 tries up to" in words(viewer) and len(viewer.node.options) == 2 + 3 and "Answer" not in words(viewer)
    last = [node for node in viewer.solution.record.nodes if node.round == 1][-1]
    viewer.node.value = last.id
    assert f"probability {last.probability:.3f}" in words(viewer)
    viewer.beam.value = 6
    viewer.round.value = 1
    assert "6 tries up to" in words(viewer)


def cards(viewer):
    """The tree's sums, as {try: (before, step, after)}; the tries on its orange path; and its smallest text."""
    address = next(found["src"] for tag, found in tags(markup(viewer)) if tag == "img")
    tree = base64.b64decode(address.partition(",")[2]).decode().replace("−", "-")
    found = re.findall(r">(\d+)\. [^<]*</text><text[^>]*>(\S+) ([-+]) (\S+) = ([^<]+)<", tree)
    sums = {int(n): (float(before), float(sign + step), float(after)) for n, before, sign, step, after in found}
    lit = [viewer.solution.record.nodes[int(n)] for n in re.findall(r'stroke-width="2">(?:<[^>]*>)*(\d+)\. ', tree)]
    return sums, lit, min(map(float, re.findall(r'font-size="([^"]*)"', tree)))


def assert_is_one_sequence(lit):
    assert [node.round for node in lit] == list(range(1, len(lit) + 1))
    assert lit[-1].score == pytest.approx(sum(math.log(node.probability) for node in lit))


@pytest.mark.parametrize("name", ["bisector-and-parallel", "arch-radius", "hourglass"])
@pytest.mark.parametrize("model", ["dqn", "untrained"])
@pytest.mark.parametrize("monotone", [True, False])
def test_the_beam_tree_adds_up_and_holds_its_answer(name, model, monotone):
    solution = geokit.solve(BUILTIN[name], strategy="dqn", beam=4, model=model, monotone=monotone)
    viewer = display.beam_tree(solution, model=model)
    assert viewer.beam in descendants(viewer) and viewer.beam.value == 4
    viewer.useless.value = True
    sums, lit, smallest = cards(viewer)
    assert len(sums) == solution.tried and smallest >= 13
    for number, (before, step, after) in sums.items():
        assert before + step == pytest.approx(after)
        assert step == pytest.approx(math.log(solution.record.nodes[number].probability), abs=0.011)
    assert_is_one_sequence(lit)
    route = " → ".join(geokit.THEOREMS[node.theorem].title for node in lit if node.outcome != "useless")
    assert lit[-1].outcome == "solved" and route in words(viewer).split("Answer")[1]


def short_names_first(state, q_values):
    return {name: -len(name) / 10 for name in q_values}


def test_the_orange_path_is_one_sequence_where_two_have_met():
    viewer = display.beam_tree(BUILTIN["shadow"], beam=6, model="untrained", scorer=short_names_first)
    nodes, met = viewer.solution.record.nodes, False
    for node in nodes:
        if node.outcome == "solved":
            viewer.node.value = node.id
            _, lit, _ = cards(viewer)
            assert lit[-1] is node
            assert_is_one_sequence(lit)
            met |= tuple(step.theorem for step in lit if step.outcome != "useless") != node.state.steps
    assert met, "this search no longer has a sequence that goes on from another's state"


def test_the_beam_tree_keeps_its_other_options_when_it_searches_again():
    options = {"model": "untrained", "syllabus": "lower-secondary", "tries": 25}
    options["scorer"] = lambda state, q_values: {name: len(name) for name in q_values}
    problem = BUILTIN["hourglass"]
    first = geokit.solve(problem, strategy="dqn", beam=2, monotone=False, **options)
    viewer = display.beam_tree(first, **options)
    assert viewer.solution is first and not viewer.monotone.value and "probability" not in words(viewer)
    for control, value in ((viewer.beam, 3), (viewer.monotone, True)):
        control.value = value
        wanted = geokit.solve(problem, strategy="dqn", beam=3, monotone=viewer.monotone.value, **options)
        assert [node[:-1] for node in viewer.solution.record.nodes] == [node[:-1] for node in wanted.record.nodes]
    viewer.useless.value = True
    sums, _, _ = cards(viewer)
    assert sums and all(step == len(wanted.record.nodes[number].theorem) for number, (_, step, _) in sums.items())


def test_the_beam_tree_offers_no_width_for_a_search_that_it_cannot_repeat():
    viewer = display.beam_tree(geokit.solve(BUILTIN["hourglass"], strategy="dqn", beam=2, model="untrained"))
    assert viewer.beam not in descendants(viewer) and "the other options of this search" in words(viewer)


def test_the_evolution_replay_answers_what_if():
    replay = display.evolution_replay(TRIANGLE, first=[["chords"], ["pythagoras"]])
    assert replay.sequence.value == replay.history.best.number and replay.history.best.solved
    replay.theorem.value = "chords"
    assert "No longer solved" in words(replay) and replay.outcome.lost
    replay.insert.value = True
    assert "Still solved" in words(replay)
    replay.generation.value = 0
    assert "first population" in words(replay) and "from #" not in words(replay)


def test_training_curves_plot_each_named_number():
    curves = display.training_curves("loss", "validation")
    for step in range(3):
        curves({"step": 10 * step, "loss": 3.0 - step, "validation": step or None, "phase": "play"})
    loss, validation = curves._repr_mimebundle_()["application/vnd.plotly.v1+json"]["data"]
    assert (loss["x"], loss["y"], validation["y"]) == ([0, 10, 20], [3, 2, 1], [None, 1, 2])
    assert "text/html" not in curves.live() and curves._repr_mimebundle_()["text/html"].count("<img") == 2
    with pytest.raises(TypeError, match="a row is a mapping"):
        curves(0.5)


ROOTS = {"literals": ["Equals(x^2+6,5x)", "Find(x)"]}


def figure_in(widget):
    return [found["src"] for tag, found in tags(markup(widget)) if tag == "img"]


@pytest.mark.parametrize(("problem", "values"), [(ALTITUDE, [4, 14]), (ROOTS, [2, 3])])
def test_the_stepper_and_the_explorer_work_in_each_case(problem, values):
    stepper, explorer = display.stepper(problem), display.explorer(problem, model=None)
    assert stepper.case.layout.display is None and display.stepper(TRIANGLE).case.layout.display == "none"
    for case, value in enumerate(values):
        stepper.case.value = explorer.case.value = case
        stepper.line.value = stepper.line.max
        assert {way.value for way in stepper.solutions} == {value}
        assert re.search(rf"Answer: \w+ = {value}\b.*Case: ", words(stepper)) and "Ambiguous" in words(stepper)
        while not explorer.state.solved:
            assert explorer.apply(explorer.hint())
        assert explorer.state.value == pytest.approx(value) and "That is one case" in words(explorer)


def test_the_editor_shows_each_case_with_its_figure():
    editor = display.editor(ALTITUDE)
    press(editor, "Solve")
    first = figure_in(editor)
    assert "Answer: BC = 4" in words(editor)
    editor.case.value = 1
    assert "Answer: BC = 14" in words(editor) and figure_in(editor) != first
    editor.english.value = TRIANGLE
    assert editor.case.layout.display == "none" and editor.solve().value == 10


def test_a_counterexample_and_an_added_point_are_shown():
    false = "In triangle ABC, AB = AC. Prove that angle A = angle B."
    editor = display.editor(false)
    editor.solve()
    for widget in (display.stepper(false), display.explorer(false, model=None), editor):
        assert "it is false that ∠BAC = ∠ABC" in words(widget) and "<img" in markup(widget)
    statement = "a b c = triangle a b c; d = angle_bisector d b a c, on_dia d a b; m = midpoint m b c ? para d m a c"
    assert "auxiliary point" in words(display.stepper({"constructions": statement}))


def test_what_if_stays_in_its_case():
    ambiguous = geokit.solve(ALTITUDE)
    for source, answer in zip([ambiguous, *ambiguous.answers], [ambiguous.answers[0], *ambiguous.answers]):
        outcome = geokit.what_if(source, 1, "chords", insert=True)
        assert outcome.solution.value == answer.value == pytest.approx(outcome.after[-1].state.value)
        assert outcome.verdict.startswith("Still solved") and answer.case in outcome.verdict
    unsolved = geokit.solve(ALTITUDE, tries=0)
    assert geokit.what_if(replace(unsolved, answers=()), 1, "pythagoras").solution.value is None


MAKERS = {
    "stepper": display.stepper,
    "explorer": lambda problem: display.explorer(problem, model="untrained"),
    "graph": lambda problem: display.graph_viewer(problem, model="untrained"),
    "beam": lambda problem: display.beam_tree(problem, model="untrained"),
    "evolution": display.evolution_replay,
    "editor": display.editor,
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_each_has_a_still_picture_and_keeps_text_as_text(make):
    widget = make(replace(BUILTIN["ladder"], id=MARKUP, text=MARKUP))
    bundle = widget._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle and "img" in dict(tags(bundle["text/html"]))
    assert not any(tag == "script" or "onerror" in found for tag, found in tags(bundle["text/html"] + markup(widget)))


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
@pytest.mark.parametrize("literals", [["Equals(x,2)"], ["Triangle(A,B,C)"], ["Equals(x,1)", "Equals(x,2)"]])
def test_each_copes_with_a_trivial_an_open_and_a_contradictory_problem(make, literals):
    assert "Find x" in words(make({"literals": [*literals, "Find(x)"]}))


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_each_copes_with_several_figures_and_with_none(make):
    assert "img" in dict(tags(make(ALTITUDE).still()))
    impossible = ["Triangle(A,B,C)", "Anticlockwise(A,B,C)", "Anticlockwise(A,C,B)", "Find(LengthOf(Line(A,B)))"]
    assert "Find AB" in words(make({"literals": impossible}))


@pytest.mark.parametrize("name", list(MAKERS)[:-1])
def test_an_unreadable_problem_is_refused_with_its_cause(name):
    with pytest.raises(ValueError, match="goal cannot be read"):
        MAKERS[name]({"literals": ["Find(LengthOf("]})


def test_the_editor_opens_a_problem_in_another_systems_language():
    midline = "a b c = triangle a b c; m = midpoint m a b; n = midpoint n a c ? para m n b c"
    box = display.editor({"constructions": midline})
    assert "Prove(" in box.literals.value and box.solve().status == "proved"
    box.clear()
    box.english.value = midline
    assert "Did not understand" not in words(box) and box.solve().status == "proved"
    box.english.value = midline.replace("midpoint m", "midpiont m")
    assert "midpiont" in words(box) and "Did not understand" not in words(box)


def test_the_editors_figure_has_the_point_that_its_proof_adds():
    box = display.editor(
        "a b c = triangle; d = angle_bisector b a c, on_dia a b; m = midpoint b c ? para d m a c",
    )
    assert "M, N" not in markup(box)
    box.solve()
    assert "Figure with points A, B, C, D, M, N" in markup(box)
