"""One problem of a comparison: every contender in turn, from the same first state to its first solution."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import perf_counter, process_time
from typing import Any, NamedTuple

import geokit
from geokit.attempts import Solver
from geokit.engine import State, Theorem
from geokit.language import LanguageError
from geokit.problem import Problem, ProblemError
from geokit.search.base import OutOfTries, Search
from geokit.solution import Solution
from geokit.solver import warmed_up
from geokit.syllabus import syllabus_from
from geokit.theorems import select
from geokit.whatif import start_in_case

UNSEEDED = ("exhaustive", "low-first", "shortest", "dqn", "predicted")  # these draw no lots, and are run once
SECONDS = 30  # for one run: a safety net, and generous so that a busy machine gives the same results
FIGURE_TRIES = 1000  # for the solve that picks the figure
SEED_STRIDE = 1_000_003  # more than any set has problems, so that no two runs share a seed

Options = Mapping[str, Any]  # a strategy, and its options


class Cost(NamedTuple):
    """What one run spent, until it reached the goal or gave up."""

    tried: int = 0
    fresh: int = 0
    work: int = 0
    passes: int = 0
    seconds: float = 0.0  # of CPU time
    steps: int = 0  # the tries along the path to the goal, useless ones included: what the papers call steps
    proof: int = 0  # the theorems on that path that the goal rests on


Finish = tuple[float | None, Cost]  # the goal's value, if it was reached


@dataclass
class FirstSolutionSearch(Search):
    """A search that is over as soon as it reaches the goal, and knows how long its path there is."""

    steps: Counter[State] = field(default_factory=Counter)  # to each state, and then in vain on it

    def apply(self, state: State, theorem: Theorem) -> State:
        after = super().apply(state, theorem)
        if after is state or after not in self.steps:
            self.steps[after] = self.steps[state] + 1
        if self.solutions:
            raise OutOfTries
        return after


def under_each_seed(options: Options, seeds: Sequence[int]) -> list[tuple[int, Options]]:
    """A contender's runs. With `models`, each seed has an agent of its own, for as long as there are any."""
    if "models" in options:
        shared = {name: value for name, value in options.items() if name != "models"}
        return [(seed, shared | {"model": model}) for seed, model in zip(seeds, options["models"])]
    if options.get("strategy", "exhaustive") in UNSEEDED:
        seeds = seeds[:1]
    return [(seed, options) for seed in seeds]


def race(
    contenders: Mapping[str, Options],
    seeds: Sequence[int],
    tries: int | None,
    fallback: str | None,
    numbered: tuple[int, Problem],
) -> dict[str, list[Finish]]:
    """The contenders take turns on each problem, so that a machine's changing speed touches all of them alike."""
    number, problem = numbered
    labels = list(contenders)
    turn = number % len(labels)  # whoever goes first finds the processor's caches cold
    posed = first_state_of(problem)
    finishes: dict[str, list[Finish]] = {label: [] for label in labels}
    for label in labels[turn:] + labels[:turn]:
        for seed, options in under_each_seed(contenders[label], seeds):
            finish: Finish = (None, Cost())
            if posed:
                # Each problem draws its own lots. Else one lucky order would serve all, and the interval would lie.
                finish = _run(*posed, tries, fallback, seed * SEED_STRIDE + number, **options)
            finishes[label].append(finish)
    return finishes


def first_state_of(problem: Problem) -> tuple[Problem, State] | None:
    """The problem in literals, and its start in the figure that `geokit.solve` treats. None if it has no one answer."""
    solution = geokit.solve(problem, tries=FIGURE_TRIES, seconds=SECONDS, polish=False)
    if solution.problem is not None and solution.status not in ("invalid", "ambiguous", "refuted"):
        with suppress(ProblemError, LanguageError, TimeoutError):
            return solution.problem.blind(), start_in_case(solution.problem, solution, perf_counter() + SECONDS)
    return None


def _run(
    problem: Problem,
    first: State,
    tries: int | None,
    fallback: str | None,
    seed: int,
    /,  # as a strategy may have an option named `first`
    strategy: Any = "exhaustive",
    theorems: Any = None,
    syllabus: Any = None,
    **options: Any,
) -> Finish:
    runs = warmed_up(strategy, fallback, options)
    allowed = syllabus_from(syllabus).restrict(select(theorems))
    first = first.fork()  # which remembers no try, so that no run has its work done by another
    search = FirstSolutionSearch(problem, first, allowed, tries, perf_counter() + SECONDS, seed)
    solver = Solver(Solution(None, "unsolved"), search, runs)
    began = process_time()
    with suppress(TimeoutError):
        solver.attempt(first)
    cost = Cost(solver.search.tried, **vars(search.effort), seconds=round(process_time() - began, 5))
    if not solver.search.solutions:
        return None, cost
    solved = solver.search.solutions[0]
    return solved.value, cost._replace(steps=search.steps[solved], proof=len(solved.steps_behind_goal()))
