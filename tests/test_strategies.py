"""The baseline strategies and the limits that every strategy shares."""

import itertools
import pickle

import pytest
from shorthand import problem

import geokit
from geokit.engine import Theorem, apply, clock, start

BASELINES = ["exhaustive", "low-first", "random"]
RIGHT = problem("Triangle(ABC) <C=90 |AC|=9 |BC|=12 ?|AB|")
OPEN = problem("Triangle(ABC) |AC|=9 |BC|=12 ?|AB|")


@pytest.mark.parametrize("strategy", BASELINES)
def test_keeps_to_a_subset(strategy):
    assert geokit.solve(RIGHT, strategy=strategy, theorems=["law_of_cosines"]).theorems == ("law_of_cosines",)
    assert geokit.solve(RIGHT, strategy=strategy, theorems=["thales", "chords"]).status == "unsolved"


@pytest.mark.parametrize("strategy", BASELINES)
def test_tries_are_capped(strategy):
    solution = geokit.solve(OPEN, strategy=strategy, tries=3)
    assert (solution.status, solution.tried) == ("unsolved", 3)
    assert "after 3 tries" in solution.message


def test_the_time_limit_stops_a_rule_that_never_ends():
    endless = Theorem("endless", "Endless", "Never finishes.")

    @endless.rule("again")
    def again(s):
        for _ in itertools.count():
            clock.check()
        yield

    assert geokit.solve(RIGHT, theorems=[endless], seconds=0.05).status == "timeout"


def test_exhaustive_sequences_are_minimal():
    longer = 0
    for given in geokit.load_builtin()[::2]:
        names = geokit.solve(given, polish=False).theorems  # the plainest proof may take one more
        longer += len(names) > 1
        for skip in range(len(names)):
            state = start(given)
            for name in names[:skip] + names[skip + 1 :]:
                state = apply(state, geokit.THEOREMS[name])
            assert not state.solved, (given.id, names[skip])
    assert longer > 5


def test_random_repeats_with_its_seed():
    tried = [geokit.solve(RIGHT, strategy="random", seed=seed).tried for seed in (0, 1, 2, 3, 0)]
    assert tried[0] == tried[-1] and len(set(tried)) > 1


def test_a_fallback_takes_over_and_a_strategy_sees_no_key():
    seen = []
    keyed = RIGHT | {"id": "mine", "answer": 15, "choices": [15, 21]}

    def idle(search):
        seen.append((search.problem.id, search.problem.answer, search.problem.choices))

    assert geokit.solve(keyed, strategy=idle).status == "unsolved"
    assert geokit.solve(keyed, strategy=idle, fallback="low-first").value == 15
    assert set(seen) == {(None, None, ())}


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ({"strategy": "low-frist"}, "low-first"),
        ({"theorems": ["pytagoras"]}, "pythagoras"),
        ({"beam": 3}, "beam"),
        ({"tries": -1}, "tries"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, hint):
    with pytest.raises(ValueError, match=hint):
        geokit.solve(RIGHT, **arguments)


def test_a_batch_writes_no_proof_until_it_is_read():
    problem = next(one for one in geokit.load_builtin() if one.id == "chord-and-distance")
    solution = geokit.solve(problem, polish=False)
    assert solution.to_result()["exact"] == "30" and "lines" not in vars(solution.proof)
    assert geokit.check(solution)
    assert pickle.loads(pickle.dumps(solution)).proof.lines == solution.proof.lines
