"""Every strategy on the same problems, at equal numbers of tries, over several seeds.

No strategy looks at its budget, so a run that first reaches the goal at try 12 solves the problem under any cap
from 12 up. One run therefore gives the whole curve, and all the runs on a problem share its cache of states.
"""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from statistics import fmean, stdev
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias

import geokit
from geokit.engine import State, Theorem, start
from geokit.evaluation.run import Problems, _fingerprint, cases_of
from geokit.evaluation.scoring import matches_key, nearest_is_key
from geokit.evaluation.table import Table
from geokit.files import write_whole
from geokit.language import LanguageError
from geokit.parallel import parallel_map
from geokit.problem import Problem, ProblemError
from geokit.search.base import OutOfTries, Search
from geokit.solver import STRATEGIES, prepare
from geokit.theorems import select

__all__ = ["CONTENDERS", "Comparison", "Estimate", "compare", "estimate"]

FORMAT, VERSION = "geokit-comparison", 1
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
MEASURES = ("strict", "choice")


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
        first, second = self._scores(label, tries, measure), self._scores(other, tries, measure)
        return estimate([[a - b for a, b in zip(*rows)] for rows in zip(first, second)])

    def mean_tries(self, label: str) -> float:
        """To the first solution, over the problems that it answers."""
        return fmean([outcome[0] for row in self.runs[label] for outcome in row if outcome] or [0])

    def table(self, budgets: Sequence[int] = BUDGETS, *, measure: str = "strict") -> Table:
        cap = self.settings["tries"]
        columns = [budget for budget in budgets if cap is None or budget < cap] + [cap]
        head = ["Tries", *("No cap" if budget is None else str(budget) for budget in columns), "Mean tries"]
        rows = [
            [label, *(str(self.accuracy(label, n, measure=measure)) for n in columns), f"{self.mean_tries(label):.1f}"]
            for label in self.runs
        ]
        return Table(head, rows)

    def __str__(self) -> str:
        return str(self.table())

    def _repr_markdown_(self) -> str:
        return self.table()._repr_markdown_()

    def _scores(self, label: str, tries: int | None, measure: str) -> list[list[float]]:
        if label not in self.runs or measure not in MEASURES:
            raise ValueError(f"no {measure!r} of {label!r}: the measures are {MEASURES}, of {list(self.runs)}")
        needed, unanswered = (2, 0.0) if measure == "strict" else (1, 0.25)
        limit = math.inf if tries is None else tries
        rows = [
            [one[1] >= needed if one and one[0] <= limit else unanswered for one in row] for row in self.runs[label]
        ]
        return rows * (len(self.settings["seeds"]) // len(rows))

    def save(self, path: str | Path) -> None:
        """Write a JSON file, which holds nothing of the problems but their ids."""
        content = {"format": FORMAT, "version": VERSION, **asdict(self)}
        write_whole(path, json.dumps(content, separators=(",", ":")) + "\n")

    @classmethod
    def load(cls, path: str | Path) -> Comparison:
        try:
            data = json.loads(Path(path).read_bytes())
            if data["format"] != FORMAT:
                raise ValueError(f"its format is {data['format']!r}")
            if data["version"] <= VERSION:
                return cls(data["settings"], data["ids"], data["runs"])
        except (ValueError, LookupError, TypeError) as error:
            raise ValueError(f"{path} is damaged or is not a comparison ({error}): run it again") from error
        raise ValueError(f"{path} was written by a newer geokit (format version {data['version']}): upgrade to read it")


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
    seeds, cases = list(seeds), cases_of(problems, every)
    if not seeds or len(set(seeds)) < len(seeds) or not contenders:
        raise ValueError(f"a comparison needs contenders, and seeds that differ, not {list(contenders)} and {seeds}")
    for options in contenders.values():  # refuses a bad strategy or option now, in the solver's words
        geokit.solve({}, tries=tries, fallback=fallback, **options)
    name = str(problems) if isinstance(problems, str | Path) else f"{len(cases)} problems"
    settings = {"problems": name, "every": every, "contenders": contenders, "seeds": seeds, "tries": tries}
    settings = json.loads(json.dumps(settings | {"fallback": fallback, "geokit": geokit.__version__}, default=str))
    journal = Path(checkpoints, f"comparison-{_fingerprint(cases, settings)}.jsonl") if checkpoints else None
    questions = enumerate(replace(case.problem, id=None, choices=(), answer=None) for case in cases)
    race = partial(_race, contenders, seeds, tries, fallback)
    races = parallel_map(race, questions, jobs=jobs, cluster=cluster, journal=journal)
    if progress:
        from tqdm.auto import tqdm

        races = iter(tqdm(races, total=len(cases), unit="problem", leave=False))
    runs: dict[str, Any] = {label: [[] for _ in _seeds_of(options, seeds)] for label, options in contenders.items()}
    for (problem, _, whole_units), finishes in zip(cases, races, strict=True):
        for label, rows in runs.items():
            for row, finish in zip(rows, finishes.get(label, [None] * len(rows))):
                row.append(finish and [finish[0], _grade(problem, finish[1], whole_units)])
    if journal:
        journal.unlink(missing_ok=True)
    return Comparison(settings, [case.problem.id for case in cases], runs)


_Finish: TypeAlias = tuple[int, float] | None  # the try that reached the goal, and the goal's value


class _Sprint(Search):
    """A search that is over as soon as it reaches the goal."""

    def apply(self, state: State, theorem: Theorem) -> State:
        after = super().apply(state, theorem)
        if self.solutions:
            raise OutOfTries
        return after


def _race(
    contenders: Mapping[str, Mapping[str, Any]],
    seeds: list[int],
    tries: int | None,
    fallback: str | None,
    numbered: tuple[int, Problem],
) -> dict[str, list[_Finish]]:
    number, problem = numbered
    try:
        problem, _ = prepare(problem)
        first = start(problem, deadline=perf_counter() + SECONDS)
    except (ProblemError, LanguageError, TimeoutError):
        return {}

    def run(seed: int, strategy: Any = "exhaustive", theorems: Any = None, **options: Any) -> _Finish:
        # Each problem draws its own lots. Otherwise one lucky order would serve them all, and the interval would lie.
        search = _Sprint(problem, first, select(theorems), tries, perf_counter() + SECONDS, seed * 1_000_003 + number)
        for choice, chosen in ((strategy, options), (fallback, {})):
            if choice and not search.solutions and search.contradiction is None:
                with suppress(OutOfTries, TimeoutError):
                    (choice if callable(choice) else resolve_name(STRATEGIES[choice]))(search, **chosen)
                search.tries = tries
        return (search.tried, search.solutions[0].value or 0.0) if search.solutions else None

    return {label: [run(seed, **one) for seed in _seeds_of(one, seeds)] for label, one in contenders.items()}


def _seeds_of(options: Mapping[str, Any], seeds: list[int]) -> list[int]:
    return seeds[:1] if options.get("strategy", "exhaustive") in UNSEEDED else seeds


def _grade(problem: Problem, value: float, whole_units: bool) -> int:
    return nearest_is_key(problem, value) + matches_key(problem, value, whole_units=whole_units)


def estimate(rows: list[list[float]]) -> Estimate:
    """From a row of scores for each seed. Seeds are averaged first: three runs on a problem are not three problems."""
    problems = [fmean(scores) for scores in zip(*rows)]
    margin = 1.96 * stdev(problems) / math.sqrt(len(problems)) if len(problems) > 1 else math.nan
    spread = stdev(map(fmean, rows)) if len(rows) > 1 else 0
    return Estimate(100 * fmean(problems), 100 * margin, 100 * spread)
