"""What all widgets share, and the smaller ones. test_browser.py drives them in JupyterLab."""

import re
from dataclasses import replace

import pytest
from driving import TRIANGLE, descendants, markup, press, words
from test_display import ALTITUDE, BUILTIN, MARKUP, tags

import geokit
from geokit import display
from geokit.learning.agent import load_agent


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
