"""Every strategy on the same problems, at equal numbers of tries, over several seeds.

No strategy looks at its budget, so a run that first reaches the goal at try 12 solves the problem under any cap
from 12 up. One run therefore gives the whole curve, and all the runs on a problem share its cache of states.
"""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from operator import sub
from pathlib import Path
from pkgutil import resolve_name
from statistics import fmean, stdev
from time import perf_counter
from typing import Any, NamedTuple

import geokit
from geokit import spreadsheet
from geokit.datasets.geometry3k import Case
from geokit.engine import State, Theorem, start
from geokit.evaluation.run import Problems, cases_of, journal_in, run_all, settings_of
from geokit.evaluation.scoring import GUESS, matches_key, nearest_is_key
from geokit.language import LanguageError
from geokit.problem import Problem, ProblemError
from geokit.search.base import OutOfTries, Search
from geokit.solver import STRATEGIES, prepare
from geokit.storage import COMPARISON, write_whole
from geokit.tables import Table
from geokit.theorems import select

__all__ = ["CONTENDERS", "Comparison", "Estimate", "compare", "estimate"]

CONTENDERS: Mapping[str, Mapping[str, Any]] = {
    "exhaustive": {"strategy": "exhaustive"},
    "low-first": {"strategy": "low-first"},
    "random": {"strategy": "random"},
    "dqn, beam 1": {"strategy": "dqn", "beam": 1},
    "dqn, beam 5": {"strategy": "dqn", "beam": 5},
    "gan": {"strategy": "gan"},
    "frequencies, no evolution": {"strategy": "gan", "first": "frequency"},
    "cer": {"strategy": "cer"},
    "cer, random starts": {"strategy": "cer", "first": "random"},
    "cer, uniform mutation": {"strategy": "cer", "intervention": "uniform"},
    "cer, random and uniform": {"strategy": "cer", "first": "random", "intervention": "uniform"},
    "cer, printed fitness": {"strategy": "cer", "fitness": "printed"},
    "cer, arg max": {"strategy": "cer", "intervention": "argmax"},
}
UNSEEDED = ("exhaustive", "low-first", "shortest", "dqn")  # these draw no lots, and are run once
BUDGETS = (1, 3, 10, 30, 100, 300)
SECONDS = 30  # for one run: a safety net, and generous so that a busy machine gives the same results
# The grade that each measure asks for, and what it credits for no answer.
MEASURES = {"strict": (2, 0.0), "choice": (1, GUESS)}
SEED_STRIDE = 1_000_003  # more than any set has problems, so that no two runs share a seed

_Finish = tuple[int, float] | None  # the try that reached the goal, and the goal's value


class Estimate(NamedTuple):
    """In percent: the mean over problems and seeds, half its 95% interval, and the seeds' standard deviation."""

    mean: float
    margin: float
    spread: float

    def __str__(self) -> str:
        return f"{self.mean:.1f} ± {self.margin:.1f}".replace("-", "−")


@dataclass(frozen=True)
class Comparison:
    """`runs[label][seed][problem]` is None, or the try that reached the goal and a grade: 2 strict, 1 nearest, 0."""

    settings: dict[str, Any]
    ids: list[str | None] = field(repr=False)
    runs: dict[str, list[list[list[int] | None]]] = field(repr=False)

    def accuracy(self, label: str, tries: int | None = None, *, measure: str = "strict") -> Estimate:
        """What a contender gets right within so many tries, or with None by the time it stops."""
        return estimate(self._scores(label, tries, measure))

    def difference(self, label: str, other: str, tries: int | None = None, *, measure: str = "strict") -> Estimate:
        """Paired by problem, which tells two contenders apart far sooner than their own intervals do."""
        pairs = zip(self._scores(label, tries, measure), self._scores(other, tries, measure))
        return estimate([list(map(sub, first, second)) for first, second in pairs])

    def mean_tries(self, label: str) -> float:
        """To the first solution, over the problems that it answers."""
        return fmean([outcome[0] for row in self.runs[label] for outcome in row if outcome] or [0])

    def table(self, budgets: Sequence[int] = BUDGETS, *, measure: str = "strict") -> Table:
        cap = self.settings["tries"]
        columns = [budget for budget in budgets if cap is None or budget < cap] + [cap]
        rows = []
        for label in self.runs:
            cells = [str(self.accuracy(label, tries, measure=measure)) for tries in columns]
            rows.append([label, *cells, f"{self.mean_tries(label):.1f}"])
        return Table(["Tries", *map(cap_heading, columns), "Mean tries"], rows)

    def __str__(self) -> str:
        return str(self.table())

    _repr_markdown_ = __str__

    def _scores(self, label: str, tries: int | None, measure: str) -> list[list[float]]:
        if label not in self.runs or measure not in MEASURES:
            raise ValueError(f"no {measure!r} of {label!r}: the measures are {tuple(MEASURES)}, of {list(self.runs)}")
        needed, unanswered = MEASURES[measure]

        def score(outcome: list[int] | None) -> float:
            if outcome and (tries is None or outcome[0] <= tries):
                return outcome[1] >= needed
            return unanswered

        rows = [list(map(score, row)) for row in self.runs[label]]
        return rows * (len(self.settings["seeds"]) // len(rows))  # one that draws no lots ran once for all seeds

    def save(self, path: str | Path) -> None:
        """Write a JSON file, which holds nothing of the problems but their ids; or the table, as .csv or .tsv."""
        if spreadsheet.is_sheet(path):
            table = self.table()
            spreadsheet.save_results(path, (dict(zip(table.head, row)) for row in table.rows), table.head)
            return
        content = COMPARISON.header | asdict(self)
        write_whole(path, json.dumps(content, separators=(",", ":")) + "\n")

    @classmethod
    def load(cls, path: str | Path) -> Comparison:
        with COMPARISON.opening(path) as data:
            return cls(data["settings"], data["ids"], data["runs"])


def cap_heading(tries: int | None) -> str:
    return "No cap" if tries is None else str(tries)


def compare(
    problems: Problems = "builtin",
    *,
    contenders: Mapping[str, Mapping[str, Any]] = CONTENDERS,
    seeds: Sequence[int] = (0, 1, 2),
    tries: int | None = None,
    fallback: str | None = None,
    every: int = 1,
    jobs: int = 1,
    cluster: str | None = None,
    checkpoints: str | Path | None = None,
    progress: bool = False,
) -> Comparison:
    """Run each contender, a label with a `strategy` and that strategy's options, under each seed.

    `tries` caps every run and `fallback` finishes it, as in `geokit.solve`. The rest is as in `geokit.evaluate`.
    """
    seeds = list(seeds)
    cases = cases_of(problems, every)
    if not seeds or len(set(seeds)) < len(seeds) or not contenders:
        raise ValueError(f"a comparison needs contenders, and seeds that differ, not {list(contenders)} and {seeds}")
    for options in contenders.values():  # refuses a bad strategy or option now, in the solver's words
        geokit.solve({}, tries=tries, fallback=fallback, **options)
    chosen = {"every": every, "contenders": contenders, "seeds": seeds, "tries": tries, "fallback": fallback}
    settings = settings_of(problems, cases, chosen)
    journal = journal_in(checkpoints, "comparison", cases, settings)
    questions = list(enumerate(case.problem.blind() for case in cases))
    run_contenders = partial(_run_contenders, contenders, seeds, tries, fallback)
    unfinished = {label: [None] * len(_seeds_for(options, seeds)) for label, options in contenders.items()}
    finishes = run_all(run_contenders, questions, jobs, cluster, journal, progress, lambda _: unfinished)
    runs = {}
    for label in contenders:
        by_seed = zip(*(finish[label] for finish in finishes))
        runs[label] = [list(map(_graded, cases, row)) for row in by_seed]
    return Comparison(settings, [case.problem.id for case in cases], runs)


class _FirstSolutionSearch(Search):
    """A search that is over as soon as it reaches the goal."""

    def apply(self, state: State, theorem: Theorem) -> State:
        after = super().apply(state, theorem)
        if self.solutions:
            raise OutOfTries
        return after


def _run_contenders(
    contenders: Mapping[str, Mapping[str, Any]],
    seeds: list[int],
    tries: int | None,
    fallback: str | None,
    numbered: tuple[int, Problem],
) -> dict[str, list[_Finish]]:
    number, problem = numbered
    first = None
    with suppress(ProblemError, LanguageError, TimeoutError):
        problem, _ = prepare(problem)
        first = start(problem, deadline=perf_counter() + SECONDS)

    def run(seed: int, strategy: Any = "exhaustive", theorems: Any = None, **options: Any) -> _Finish:
        if first is None:
            return None
        # Each problem draws its own lots. Otherwise one lucky order would serve them all, and the interval would lie.
        seed = seed * SEED_STRIDE + number
        search = _FirstSolutionSearch(problem, first, select(theorems), tries, perf_counter() + SECONDS, seed)
        for choice, its_options in ((strategy, options), (fallback, {})):
            if choice and not search.solutions and search.contradiction is None:
                function = choice if callable(choice) else resolve_name(STRATEGIES[choice])
                with suppress(OutOfTries, TimeoutError):
                    function(search, **its_options)
                search.tries = tries
            if search.solutions:
                return search.tried, search.solutions[0].value or 0.0
        return None

    finishes = {}
    for label, options in contenders.items():
        finishes[label] = [run(seed, **options) for seed in _seeds_for(options, seeds)]
    return finishes


def _seeds_for(options: Mapping[str, Any], seeds: list[int]) -> list[int]:
    return seeds[:1] if options.get("strategy", "exhaustive") in UNSEEDED else seeds


def _graded(case: Case, finish: _Finish) -> list[int] | None:
    if finish is None:
        return None
    tried, value = finish
    strict = matches_key(case.problem, value, whole_units=case.whole_units)
    return [tried, nearest_is_key(case.problem, value) + strict]


def estimate(rows: list[list[float]]) -> Estimate:
    """From a row of scores for each seed. Seeds are averaged first: three runs on a problem are not three problems."""
    problems = [fmean(scores) for scores in zip(*rows)]
    margin = 1.96 * stdev(problems) / math.sqrt(len(problems)) if len(problems) > 1 else math.nan
    spread = stdev(map(fmean, rows)) if len(rows) > 1 else 0
    return Estimate(100 * fmean(problems), 100 * margin, 100 * spread)
