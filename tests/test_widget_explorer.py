"""The explorer, driven through its controls."""

import re

import pytest
from driving import TRIANGLE, press, words
from test_display import BUILTIN

from geokit import display
from geokit.learning.agent import load_agent
from geokit.search.base import Search
from geokit.search.baselines import exhaustive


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
