"""The beam tree, driven through its controls."""

import base64
import math
import re

import pytest
from driving import descendants, markup, words
from test_display import BUILTIN, tags

import geokit
from geokit import display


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
