"""The evolution paper's equations on worked examples, Algorithm 1, and the strategies built on it."""

from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import geokit
from geokit.engine import Equation, Theorem, apply, length, start
from geokit.learning.gan import SequenceGan
from geokit.notebook import builtin
from geokit.search.base import Search
from geokit.search.cer import _rewards, _weights, cer
from geokit.search.evolution import Trial, goal_fitness, intervene, intervention_points, printed_fitness
from geokit.search.successors import END, START, Successors

EXPERTS = [["u", "b"], ["u", "b"], ["u", "c"], ["v", "b"], ["v", "d"]]
NAMES = ["u", "v", "b", "c", "d"]
CHAIN = builtin("chord-and-distance")  # needs chords and pythagoras
SCHOOL = tuple(geokit.THEOREMS)[:24]
HOPELESS = {"literals": ["Triangle(A,B,C)", "Equals(LengthOf(Line(A,B)),3)", "Find(LengthOf(Line(B,C)))"]}


def nonzero(weights):
    return {name: pytest.approx(weight) for name, weight in weights.items() if weight}


def test_successors_count_pairs_with_a_start_and_an_end():
    successors = Successors.count(EXPERTS, smoothing=0)
    assert nonzero(successors.successor(START, NAMES)) == {"u": 3 / 5, "v": 2 / 5}
    assert nonzero(successors.successor("u", NAMES)) == {"b": 2 / 3, "c": 1 / 3}
    assert nonzero(successors.successor("b", NAMES)) == {END: 1}
    assert successors.frequency(NAMES)["b"] == pytest.approx(3 / 10)


def test_equation_2():
    successors = Successors.count(EXPERTS, smoothing=0)
    # b follows u twice and v once, so P{u|b} = 2/3 and P{v|b} = 1/3.
    expected = {"b": 2 / 3 * 2 / 3 + 1 / 3 * 1 / 2, "c": 2 / 3 * 1 / 3, "d": 1 / 3 * 1 / 2}
    assert nonzero(successors.counterfactual("b", NAMES)) == expected
    assert nonzero(successors.counterfactual("d", NAMES)) == {"b": 1 / 2, "d": 1 / 2}
    assert nonzero(successors.counterfactual("u", NAMES)) == {"u": 3 / 5, "v": 2 / 5}


def test_smoothing_reaches_a_theorem_that_no_expert_used():
    weights = Successors.count(EXPERTS).counterfactual("b", [*NAMES, "mine"])
    assert 0 < weights["mine"] < weights["d"] < weights["c"] < weights["b"]
    assert sum(weights.values()) == pytest.approx(1)


def test_equation_1_draws_by_weight_and_never_b_itself():
    chance, weights = Random(0), {"b": 0.6, "c": 0.3, "d": 0.1, "v": 0}
    children = Counter(intervene(("u", "b", "u"), 1, weights, chance) for _ in range(2000))
    assert set(children) == {("u", "c", "u"), ("u", "d", "u")}
    assert children["u", "c", "u"] / 2000 == pytest.approx(0.75, abs=0.03)
    assert intervene(("u", "b"), 1, weights, chance, seen={("u", "c")}) == ("u", "d")
    assert intervene(("u",), 1, {"b": 1}, chance) == ("u", "b")
    assert intervene(("u", "b"), 1, {"b": 1}, chance) == ("u", "b")


def test_equation_3():
    trial = Trial(("a", "b", "a", "c", "a"), (True, True, False, True, False), solved=False)
    assert printed_fitness(trial, -0.5) == pytest.approx(3 / 5 - 0.5 * 3 / 5)
    assert printed_fitness(trial, -0.1) == pytest.approx(0.54)
    assert printed_fitness(trial._replace(solved=True), -0.1) == pytest.approx(0.54)
    assert printed_fitness(Trial((), (), False)) == 0


def test_the_default_fitness_prefers_solving_then_brevity():
    short, long = Trial(("a",), (True,), True), Trial(("a",) * 30, (True,) * 30, True)
    busy = Trial(tuple(map(str, range(200))), (True,) * 200, False)
    idle = Trial(("a", "b"), (False, False), False)
    assert goal_fitness(short) > goal_fitness(long) > 1 > goal_fitness(busy) > goal_fitness(idle)


def test_an_intervention_goes_where_an_unsolved_sequence_first_adds_nothing():
    def places(applied, place="idle", solved=False, length=30):
        trial = Trial(("a",) * len(applied), applied, solved)
        return {point for seed in range(40) for point in intervention_points(trial, place, 1, length, Random(seed))}

    assert places((True, False, False)) == {1}
    assert places((True, True)) == {2}
    assert places((True, True), place="random") == {0, 1, 2}
    assert places((True, True), solved=True) == places((True, True), length=2) == {0, 1}


def test_the_reward_favours_what_was_drawn_and_what_the_sequence_lacks():
    drawn, frequency = [("b", "c")] * 100, {"b": 0.8, "c": 0.1, "d": 0.1}
    shares, relative = _rewards(drawn, frequency, relative=False), _rewards(drawn, frequency, relative=True)
    assert shares["b"] == pytest.approx(shares["c"], rel=0.02) and 0 < shares["d"] < 1
    assert relative["c"] == pytest.approx(8 * relative["b"], rel=0.02)
    weights = _weights("uniform", Successors({}), {"d": 5}, 2, ("b", "b", "c"), 3, ("b", "c", "d"))
    assert weights == {"b": 1 / 9, "c": 1 / 4, "d": 5}


VARIANTS = [{}, {"fitness": "printed"}, {"points": 3}, {"intervention": "uniform", "drop_idle": False}]


@pytest.mark.parametrize("options", [*VARIANTS, {"place": "random"}])
def test_the_record_shows_descent_and_the_best_fitness_never_falls(options):
    limits = {"population": 6, "generations": 25, "length": 4, "patience": None}
    history = geokit.solve(
        CHAIN, strategy="cer", first=[["thales"], ["centroid", "thales", "chords"]], **limits, **options
    ).record
    best = [generation.survivors[0].fitness for generation in history.generations]
    assert len(best) == 26 or not history.generations[-1].born
    assert all(earlier <= later for earlier, later in pairwise(best)) and best[0] < best[-1]
    assert max(len(generation.survivors) for generation in history.generations) == 6
    everyone = history.individuals
    assert [one.number for one in everyone] == list(range(len(everyone)))
    assert len({one.theorems for one in everyone}) == len(everyone)
    assert max(len(one.theorems) for one in everyone) <= 4
    assert max(len(one.interventions) for one in everyone) == options.get("points", 1)
    for child in everyone[2:]:
        parent = everyone[child.parent]
        assert parent in history.generations[child.generation - 1].survivors
        assert child.gain == child.fitness - parent.fitness
        assert not any(parent.applied[point] for point in child.dropped)
        sequence = [name for point, name in enumerate(parent.theorems) if point not in child.dropped]
        for point, old, new in child.interventions:
            assert sequence[point : point + 1] == [old] * (old is not None)
            sequence[point : point + 1] = [new]
        assert tuple(sequence[: len(child.theorems)]) == child.theorems
    assert any(one.dropped for one in everyone) == options.get("drop_idle", True)
    line = history.lineage(history.best)
    assert line[0].generation == 0 and all(b.parent == a.number for a, b in pairwise(line))


def test_evolution_finds_what_the_first_population_lacks_and_gan_has_no_fallback():
    first = [["pythagoras"], ["thales"]]
    assert geokit.solve(CHAIN, strategy="gan", first=first).status == "unsolved"
    solution = geokit.solve(CHAIN, strategy="cer", first=first)
    assert solution.value == geokit.solve(CHAIN).value
    assert solution.proof.lines and solution.record.best.solved and solution.record.best.generation > 0


@pytest.mark.parametrize(("replay", "tries"), [(True, 7), (False, 4)])
def test_a_shared_prefix_is_paid_for_only_if_it_is_put_to_the_engine_again(replay, tries, monkeypatch):
    calls = []
    monkeypatch.setattr("geokit.search.base.apply", lambda *given, **_: calls.append(given) or apply(*given))
    first = [["centroid", "chords"], ["centroid", "thales"], ["centroid", "chords", "thales"]]
    search = Search(CHAIN, start(CHAIN), list(geokit.THEOREMS.values()))
    cer(search, first=first, generations=0, replay=replay)
    assert search.tried == len(calls) == tries


def test_a_cap_stops_it_and_keeps_the_record():
    solution = geokit.solve(HOPELESS, strategy="cer", tries=50, place="random", replay=True)
    assert (solution.status, solution.tried) == ("unsolved", 50)
    assert 40 <= sum(len(one.theorems) for one in solution.record.individuals) <= 50


def test_it_gives_up_once_every_theorem_is_idle_and_a_fallback_goes_on():
    solution = geokit.solve(HOPELESS, strategy="cer", theorems=SCHOOL)
    assert {name for one in solution.record.individuals for name in one.theorems} == set(SCHOOL)
    assert solution.tried < 3 * len(SCHOOL) and len(solution.record.generations) < 100
    alone = geokit.solve(HOPELESS, strategy="low-first", theorems=SCHOOL)
    both = geokit.solve(HOPELESS, strategy="cer", fallback="low-first", theorems=SCHOOL)
    assert both.tried == solution.tried + alone.tried


def test_as_printed_it_takes_the_arg_max_scores_by_equation_3_and_replays():
    solution = geokit.solve(HOPELESS, strategy="cer-printed")
    history, successors = solution.record, SequenceGan.load("gan-printed").successors
    assert len(history.generations) == 51
    assert solution.tried == sum(len(one.theorems) for one in history.individuals)
    assert all(one.fitness == printed_fitness(one) and not one.dropped for one in history.individuals)
    changes = [change for one in history.individuals for change in one.interventions]
    assert changes
    for _, old, new in changes:
        chances = successors.counterfactual(old or END, tuple(geokit.THEOREMS))
        assert new == max(geokit.THEOREMS, key=chances.get)


def test_it_solves_long_chains_that_random_places_do_not():
    chains = [geokit.generate(f"test {i}", steps=5) for i in range(6)]

    def solved(**options):
        limits = {"tries": 120, "seconds": None, "polish": False}
        return sum(geokit.solve(one, strategy="cer", **limits, **options).status == "solved" for one in chains)

    assert solved() >= 5 > solved(place="random", replay=True)


def test_gan_is_the_first_population_of_cer_and_seeds_repeat():
    def record(strategy, seed):
        return geokit.solve(CHAIN, strategy=strategy, seed=seed, population=20).record.generations

    assert record("gan", 1) == record("cer", 1)[:1]
    assert record("cer", 1) == record("cer", 1) != record("cer", 2)


@pytest.mark.parametrize("first", ["gan", "frequency", "random"])
@pytest.mark.parametrize("allowed", [["thales", "centroid"], []])
def test_it_keeps_to_the_allowed_theorems(first, allowed):
    solution = geokit.solve(CHAIN, strategy="cer", theorems=allowed, first=first, generations=5)
    assert solution.status == "unsolved"
    assert {name for one in solution.record.individuals for name in one.theorems} == set(allowed)


def test_it_reaches_a_theorem_that_the_model_never_saw():
    decree = Theorem("decree", "Decree", "BC is 5.")
    decree.rule("by decree")(lambda state: iter([(Equation(length("B", "C"), 5), ())]))
    text = "In triangle ABC, AB = 3, AC = 4 and angle A = 90. Find BC."
    solution = geokit.solve(text, strategy="cer", theorems=["thales", "centroid", "chords", decree])
    assert (solution.value, solution.theorems) == (5, ("decree",))


def test_rewards_arg_max_and_an_intervention_of_your_own():
    def put_in(**options):
        history = geokit.solve(HOPELESS, strategy="cer", first=[["thales"]], generations=8, **options).record
        return {change.new for one in history.individuals for change in one.interventions}

    assert put_in(reward=dict.fromkeys(geokit.THEOREMS, 0) | {"chords": 1}) == {"chords"}
    assert put_in(intervention="argmax", reward={"centroid": 1e9}) == {"centroid"}
    assert put_in(intervention=lambda sequence, point, theorems: {"median_line": 1}) == {"median_line"}
    with pytest.raises(ValueError, match="a weight for each"):
        put_in(intervention=lambda sequence, point, theorems: "median_line")


def test_a_fitness_of_your_own_decides_what_survives():
    def likes_chords(trial):
        return float("chords" in trial.theorems)

    history = geokit.solve(HOPELESS, strategy="cer", first=[["thales"], ["chords"]], fitness=likes_chords).record
    assert "chords" in history.best.theorems and {one.fitness for one in history.individuals} == {0, 1}


def test_the_manuals_own_fitness_and_intervention_work():
    page = (Path(__file__).parent.parent / "docs/evolution.md").read_text("utf-8")
    names = {}
    exec(page.split("## Your own")[1].split("```python")[1].split("```")[0], names)
    assert names["solution"].value == geokit.solve(CHAIN).value
    assert all(one.fitness == names["distinct_progress"](one) for one in names["solution"].record.individuals)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"population": 0}, "population"),
        ({"generations": 2.5}, "generations"),
        ({"penalty": 0.5}, "between -1 and 0"),
        ({"fitness": "best"}, "goal, printed"),
        ({"first": "gna"}, "gan, frequency, random"),
        ({"intervention": "swap"}, "counterfactual"),
        ({"reward": {"thales": -1}}, "reward"),
        ({"reward": "big"}, "gan, None"),
        ({"place": 3}, "idle, random"),
        ({"repetition": -1}, "repetition"),
        ({"generator": "no-such-model"}, "no model"),
    ],
)
@pytest.mark.parametrize("problem", [CHAIN, "Find x."])
def test_a_bad_option_names_its_cause_whatever_the_problem(problem, options, cause):
    with pytest.raises(ValueError, match=cause):
        geokit.solve(problem, strategy="cer", **options)


def test_a_misspelt_theorem_is_named():
    with pytest.raises(ValueError, match="pythagorus"):
        geokit.solve(CHAIN, strategy="cer", first=[["pythagorus"]])


def test_cer_solves_the_built_in_problems():
    found = {name: geokit.evaluate(strategy=name, every=2, seconds=None).measures for name in ("gan", "cer")}
    assert found["cer"]["strict"] >= 93 and found["cer"]["strict"] > found["gan"]["strict"] >= 50
    assert found["cer"]["wrong"] == found["gan"]["wrong"] == 0


def test_what_if():
    solution = geokit.solve(CHAIN)
    step = solution.theorems.index("chords") + 1
    broken = geokit.what_if(solution, step, "centroid")
    assert broken.verdict.startswith("No longer solved") and "does not apply" in str(broken)
    assert broken.solution.status == "unsolved" and broken.after[step - 1].facts == ()
    assert set(broken.before[step - 1].facts) <= set(broken.lost) != set() and not broken.gained
    longer = geokit.what_if(solution, 1, "centroid", insert=True)
    assert [one.theorem for one in longer.after] == ["centroid", *solution.theorems]
    assert longer.verdict.startswith("Still solved, at step 3") and not longer.lost
    assert (longer.solution.id, longer.solution.value) == (solution.id, solution.value)
    mended = geokit.what_if(solution, 2, "pythagoras", sequence=["chords"])
    assert mended.verdict.startswith("Now solved") and mended.gained and mended.solution.proof.lines


def test_what_if_on_a_problem_that_needs_no_theorem():
    solution = geokit.solve({"literals": ["Equals(2x,6)", "Find(x)"]})
    assert geokit.what_if(solution, 1, "thales").verdict.startswith("Still solved, with no theorem")


@pytest.mark.parametrize(
    ("step", "theorem", "cause"), [(0, "thales", "1 to 3"), (4, "thales", "1 to 3"), (1, "x", "x")]
)
def test_what_if_refuses_a_bad_step_or_theorem(step, theorem, cause):
    with pytest.raises(ValueError, match=cause):
        geokit.what_if(geokit.solve(CHAIN), step, theorem)
    with pytest.raises(ValueError, match="no problem"):
        geokit.what_if(geokit.solve({}), step, theorem)
