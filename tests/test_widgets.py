"""The widgets, driven through their controls. test_browser.py does it in JupyterLab."""

import html
import io
import re
from dataclasses import replace

import pytest
from test_display import BUILTIN, MARKUP, tags

import geokit
from geokit import display
from geokit.learning.agent import load_agent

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


def test_the_stepper_switches_between_solutions():
    stepper = display.stepper(TRIANGLE)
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


def test_the_editor_keeps_corrections_when_the_english_changes():
    editor = display.editor(TRIANGLE + " The moon is cheese.")
    assert "The moon is cheese" in re.search('class="gk-unread">([^<]*)', markup(editor))[1]
    press(editor, "Solve")
    assert editor.solution.value == 10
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
    file = {"name": "d.png", "type": "image/png", "size": 1, "last_modified": 0, "content": png.getbuffer()}
    editor.uploader.set_state({"value": [file]})  # as the browser sends it
    assert "data:image/png" in markup(editor) and editor.solve().value == 12
    editor.literals.value = editor.literals.value.replace("15", "20")
    assert editor.solve().value == 16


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
    assert f"{viewer.solution.tried} tries so far" in words(viewer) and "Answer" in words(viewer)
    viewer.round.value, viewer.useless.value = 1, True
    assert "3 tries so far" in words(viewer) and len(viewer.node.options) == 2 + 3 and "Answer" not in words(viewer)
    viewer.node.value = 2
    assert f"probability {viewer.solution.record.nodes[2].probability:.3f}" in words(viewer)
    viewer.beam.value = 6
    viewer.round.value = 1
    assert "6 tries so far" in words(viewer)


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
    with pytest.raises(TypeError, match="a row is a mapping"):
        curves(0.5)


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


@pytest.mark.parametrize("name", list(MAKERS)[:-1])
def test_an_unreadable_problem_is_refused_with_its_cause(name):
    with pytest.raises(ValueError, match="goal cannot be read"):
        MAKERS[name]({"literals": ["Find(LengthOf("]})
