"""A strategy pays for all that it asks of the engine, and for nothing else."""

import pytest

import geokit
from geokit import engine
from geokit.engine.effort import count_passes, counted
from geokit.evaluation.comparison import compare
from geokit.notebook import builtin
from geokit.search.base import Search
from geokit.search.baselines import low_first, saturate

PROBLEM = builtin("chord-and-distance")


def peeking(search):
    """Looks at every theorem behind the search's back, and then plays only one that adds something."""
    state = search.start
    while not state.finished:
        useful = [theorem for theorem in search.theorems if engine.apply(state, theorem) is not state]
        state = search.apply(state, useful[0])


def test_a_try_that_goes_straight_to_the_engine_is_counted_and_capped():
    seen = []

    def watched(search):
        peeking(search)
        seen.extend([len(search.solutions[0].steps), len(search.theorems)])

    solution = geokit.solve(PROBLEM, strategy=watched)
    steps, theorems = seen
    assert (solution.tried, solution.fresh) == (steps * (theorems + 1), steps * theorems)
    capped = geokit.solve(PROBLEM, strategy=peeking, tries=10)
    assert (capped.status, capped.tried) == ("unsolved", 10)


def test_a_search_within_a_strategy_is_charged_to_it_once():
    inner = []

    def delegating(search):
        inner.append(Search(search.problem, search.start, search.theorems))
        saturate(inner[0], search.start)

    assert geokit.solve(PROBLEM, strategy=delegating).tried == inner[0].tried > 0


def test_polishing_and_checking_cost_the_strategy_nothing():
    polished, plain = (geokit.solve(PROBLEM, polish=polish) for polish in (True, False))
    assert (polished.tried, polished.fresh, polished.work) == (plain.tried, plain.fresh, plain.work)
    assert geokit.solve(PROBLEM, tries=plain.tried).proof == polished.proof


def test_a_replay_costs_tries_but_no_work():
    def twice(search):
        low_first(search)
        low_first(search)

    once, again = (geokit.solve(PROBLEM, strategy=strategy) for strategy in (low_first, twice))
    assert once.work > 0
    assert (again.tried, again.fresh, again.work) == (2 * once.tried, once.fresh, once.work)


def test_effort_reaches_results_files_and_an_outer_count(tmp_path):
    def advised(search):
        count_passes(3)
        low_first(search)

    with counted() as outer:
        solution = geokit.solve(PROBLEM, strategy=advised)
    assert solution.passes == outer.passes == solution.to_result()["passes"] == 3
    solution.save(tmp_path / "solution.json")
    loaded = geokit.Solution.load(tmp_path / "solution.json")
    assert (loaded.fresh, loaded.work, loaded.passes) == (solution.fresh, solution.work, 3)
    measures = geokit.evaluate([PROBLEM], strategy=advised).measures
    assert (measures["fresh"], measures["work"], measures["passes"]) == (solution.fresh, solution.work, 3)


def test_a_question_in_parts_costs_what_its_parts_do():
    text = "In triangle ABC, angle B = 90°, AB = 6 and BC = 8. (a) Find AC. (b) Find the area of triangle ABC."
    solution = geokit.solve(text)
    assert len(solution.parts) == 2
    assert solution.work >= sum(part.work for part in solution.parts) > 0


def test_no_contender_has_its_work_done_by_another():
    contenders = {
        "first": {"strategy": "low-first"},
        "second": {"strategy": "low-first"},
        "cheat": {"strategy": peeking},
    }
    comparison = compare([PROBLEM], contenders=contenders, seeds=[0])
    alone = geokit.solve(PROBLEM, strategy="low-first")
    for label in ("first", "second"):
        assert (comparison.mean_cost(label, "fresh"), comparison.mean_cost(label, "work")) == (alone.fresh, alone.work)
    assert comparison.mean_tries("cheat") == geokit.solve(PROBLEM, strategy=peeking).tried
    with pytest.raises(ValueError, match="the costs are"):
        comparison.mean_cost("first", "money")


def test_steps_are_the_tries_along_the_winning_path():
    chords, pythagoras, thales, radii = map(
        geokit.THEOREMS.get, ("chords", "pythagoras", "thales", "circle_definition")
    )

    def with_a_detour(search):
        branch = search.apply(search.start, radii)
        assert branch is not search.start
        search.apply(branch, thales)
        search.follow([thales, chords, pythagoras])

    comparison = compare([PROBLEM], contenders={"one": {"strategy": with_a_detour}}, seeds=[0])
    assert [comparison.mean_cost("one", name) for name in ("tried", "steps", "proof")] == [5, 3, 2]
