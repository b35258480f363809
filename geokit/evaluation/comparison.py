"""Every strategy on the same problems, at equal numbers of tries, over several seeds.

No strategy looks at its budget, so a run that first reaches the goal at try 12 solves the problem under any cap
from 12 up. One run therefore gives the whole curve.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress, cycle
from operator import sub
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

import geokit
from geokit import spreadsheet
from geokit.datasets.geometry3k import Case
from geokit.evaluation.intervals import Estimate, estimate, over_seeds
from geokit.evaluation.racing import Cost, Finish, race, under_each_seed
from geokit.evaluation.run import Problems, cases_of, journal_in, run_all, settings_of
from geokit.evaluation.scoring import GUESS, matches_key, nearest_is_key, verdict_on
from geokit.extra import flattened
from geokit.storage import COMPARISON, write_whole
from geokit.tables import NONE, Table, data_frame

if TYPE_CHECKING:
    import pandas

__all__ = ["CONTENDERS", "Comparison", "Estimate", "compare", "estimate"]

CONTENDERS: Mapping[str, Mapping[str, Any]] = {
    "exhaustive": {"strategy": "exhaustive"},
    "low-first": {"strategy": "low-first"},
    "random": {"strategy": "random"},
    "dqn, beam 1": {"strategy": "dqn", "beam": 1},
    "dqn, beam 5": {"strategy": "dqn", "beam": 5},
    "predicted": {"strategy": "predicted"},
    "gan": {"strategy": "gan"},
    "frequencies, no evolution": {"strategy": "gan", "first": "frequency"},
    "cer": {"strategy": "cer"},
    "cer, no evolution": {"strategy": "cer", "generations": 0},
    "cer, random starts": {"strategy": "cer", "first": "random"},
    "cer, uniform mutation": {"strategy": "cer", "intervention": "uniform"},
    "cer, random and uniform": {"strategy": "cer", "first": "random", "intervention": "uniform"},
    "cer, printed fitness": {"strategy": "cer", "fitness": "printed"},
    "cer, arg max": {"strategy": "cer", "intervention": "argmax"},
    "cer-printed": {"strategy": "cer-printed"},
}
BUDGETS = (1, 3, 10, 30, 100, 300)
STRICT = 2  # the best grade
# The grade that each measure asks for, and what it credits for no answer.
MEASURES = {"strict": (STRICT, 0.0), "choice": (1, GUESS)}
COSTS = ("Tries, all", "Fresh", "Work", "Passes", "Total seconds")


@dataclass(frozen=True)
class Comparison:
    """`runs[label][seed][problem]` is None, or the try that reached the goal and a grade: 2 strict, 1 nearest, 0.

    `costs` is laid out alike, and holds what each run spent. A file from before that was counted has none.
    """

    settings: dict[str, Any]
    ids: list[str | None] = field(repr=False)
    runs: dict[str, list[list[list[int] | None]]] = field(repr=False)
    costs: dict[str, list[list[Cost]]] = field(default_factory=dict, repr=False, compare=False)
    categories: list[list[str]] = field(default_factory=list, repr=False)  # of each problem
    extra: list[dict[str, Any]] = field(default_factory=list, repr=False)  # each problem's extra fields

    def accuracy(
        self, label: str, tries: int | None = None, *, measure: str = "strict", over: str = "problems"
    ) -> Estimate:
        """What a contender gets right within so many tries, or with None by the time it stops.

        The interval is `over` "problems" or "seeds".
        """
        return _estimate(self._scores(label, tries, measure), over)

    def difference(
        self, label: str, other: str, tries: int | None = None, *, measure: str = "strict", over: str = "problems"
    ) -> Estimate:
        """Paired by problem, which tells two contenders apart far sooner than their own intervals do."""
        ours, theirs = self._scores(label, tries, measure), self._scores(other, tries, measure)
        # One that draws no lots ran once for all seeds.
        pairs = zip(range(max(len(ours), len(theirs))), cycle(ours), cycle(theirs))
        return _estimate([list(map(sub, first, second)) for _, first, second in pairs], over)

    def mean_tries(self, label: str) -> float:
        """To the first solution, over the problems that it answers."""
        return fmean([outcome[0] for row in self.runs[label] for outcome in row if outcome] or [0])

    def mean_cost(self, label: str, name: str, *, solved_only: bool = False) -> float:
        """The mean of one field of `Cost`, over all problems or over the strict solutions."""
        if label not in self.costs or name not in Cost._fields:
            raise ValueError(f"no {name!r} of {label!r}: the costs are {Cost._fields}, of {list(self.costs)}")
        spent = []
        for costs, scores in zip(self.costs[label], self._scores(label, None, "strict")):
            spent += [getattr(cost, name) for cost, score in zip(costs, scores) if score or not solved_only]
        return fmean(spent or [0])

    def only(self, category: str) -> Comparison:
        """The same comparison on the problems of one category, such as "Circle", "FormalGeo7K" or "Depth 4"."""
        chosen = [category in categories for categories in self.categories]
        if not any(chosen):
            raise ValueError(f"no problem is in the category {category!r}")

        def kept(items: list) -> list:
            return list(compress(items, chosen))

        runs = {label: list(map(kept, rows)) for label, rows in self.runs.items()}
        costs = {label: list(map(kept, rows)) for label, rows in self.costs.items()}
        about: dict[str, Any] = {name: kept(getattr(self, name)) for name in ("ids", "categories", "extra")}
        return replace(self, runs=runs, costs=costs, **about)

    def table(
        self, budgets: Sequence[int] = BUDGETS, *, measure: str = "strict", labels: Sequence[str] | None = None
    ) -> Table:
        """Accuracy under each cap, and then what a problem costs under the highest, whether it is solved or not."""
        cap = self.settings["tries"]
        columns = [budget for budget in budgets if cap is None or budget < cap] + [cap]
        rows = []
        for label in labels or self.runs:
            cells = [str(self.accuracy(label, tries, measure=measure)) for tries in columns]
            answers_any = any(map(any, self.runs[label]))
            cells.append(f"{self.mean_tries(label):.1f}" if answers_any else NONE)
            rows.append([label, *cells, *self._cost_cells(label)])
        return Table(["Tries", *map(cap_heading, columns), "Mean tries", *COSTS], rows)

    def by_category(
        self,
        categories: Sequence[str],
        tries: int | None = None,
        *,
        measure: str = "strict",
        labels: Sequence[str] | None = None,
    ) -> Table:
        """Accuracy under one cap, in each of those categories that has a problem. The headings say how many."""
        parts = {"All": self}
        parts |= {name: self.only(name) for name in categories if any(name in its for its in self.categories)}
        rows = []
        for label in labels or self.runs:
            rows.append([label, *(str(part.accuracy(label, tries, measure=measure)) for part in parts.values())])
        return Table(["Method", *(f"{name} ({len(part.ids)})" for name, part in parts.items())], rows)

    def _cost_cells(self, label: str) -> list[str]:
        if label not in self.costs:
            return [NONE] * len(COSTS)
        means = [f"{self.mean_cost(label, name):.1f}" for name in ("tried", *spreadsheet.EFFORT)]
        return [*means, f"{len(self.ids) * self.mean_cost(label, 'seconds'):.2f}"]

    def records(self) -> list[dict[str, Any]]:
        """A flat dictionary for each contender, seed and problem."""
        records = []
        for label, rows in self.runs.items():
            for place, outcomes in enumerate(rows):
                records += [self._record(label, place, number) for number in range(len(outcomes))]
        return records

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each contender, seed and problem."""
        return data_frame(self.records())

    def _record(self, label: str, place: int, number: int) -> dict[str, Any]:
        tried, grade = self.runs[label][place][number] or (None, 0)
        record = {"contender": label, "seed": self.settings["seeds"][place], "id": self.ids[number]}
        record |= {"answered": tried is not None, "strict": grade == STRICT, "nearest": grade > 0, "tried": tried}
        if label in self.costs:
            record |= self.costs[label][place][number]._asdict()
        if self.categories:
            record |= {"categories": self.categories[number], "extra": self.extra[number]}
        return flattened(record)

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

        return [list(map(score, row)) for row in self.runs[label]]

    def save(self, path: str | Path) -> None:
        """Write a JSON file, which holds none of the problems' wording; or the table, as .csv or .tsv."""
        if spreadsheet.is_sheet(path):
            table = self.table()
            spreadsheet.save_results(path, (dict(zip(table.head, row)) for row in table.rows), table.head)
            return
        write_whole(path, json.dumps(COMPARISON.header | vars(self), separators=(",", ":")) + "\n")

    @classmethod
    def load(cls, path: str | Path) -> Comparison:
        with COMPARISON.opening(path) as data:
            costs = {}
            for label, rows in data.get("costs", {}).items():
                costs[label] = [[Cost(*cost) for cost in row] for row in rows]
            about = [data.get(name, []) for name in ("categories", "extra")]
            return cls(data["settings"], data["ids"], data["runs"], costs, *about)


def cap_heading(tries: int | None) -> str:
    return "No cap" if tries is None else str(tries)


def _estimate(rows: list[list[float]], over: str) -> Estimate:
    if over == "problems":
        return estimate(rows)
    if over == "seeds":
        return over_seeds(list(map(fmean, rows)))
    raise ValueError(f"an interval is over 'problems' or 'seeds', not {over!r}")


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

    A `dqn` contender may have `models`, one agent for each seed.
    `tries` caps every run and `fallback` finishes it, as in `geokit.solve`. The rest is as in `geokit.evaluate`.
    """
    seeds = list(seeds)
    cases = cases_of(problems, every)
    if not seeds or len(set(seeds)) < len(seeds) or not contenders:
        raise ValueError(f"a comparison needs contenders, and seeds that differ, not {list(contenders)} and {seeds}")
    unfinished = {}
    for label, options in contenders.items():
        if "models" in options and (isinstance(options["models"], str) or not options["models"]):
            raise ValueError(f"the models of {label!r} must be a list of agents, not {options['models']!r}")
        seeded = under_each_seed(options, seeds)
        unfinished[label] = [(None, Cost())] * len(seeded)
        for _, its_options in seeded:  # refuses a bad strategy or option now, in the solver's words
            geokit.solve({}, tries=tries, fallback=fallback, **its_options)
    chosen = {"every": every, "contenders": contenders, "seeds": seeds, "tries": tries, "fallback": fallback}
    settings = settings_of(problems, cases, chosen)
    journal = journal_in(checkpoints, "comparison", cases, settings)
    questions = list(enumerate(case.problem.blind() for case in cases))
    run_contenders = partial(race, contenders, seeds, tries, fallback)
    finishes = run_all(run_contenders, questions, jobs, cluster, journal, progress, lambda _: unfinished)
    runs, costs = {}, {}
    for label in contenders:
        by_seed = [[(value, Cost(*cost)) for value, cost in row] for row in zip(*(one[label] for one in finishes))]
        runs[label] = [list(map(_graded, cases, row)) for row in by_seed]
        costs[label] = [[cost for _, cost in row] for row in by_seed]
    categories = [list(case.categories) for case in cases]
    extra = [dict(case.problem.extra) for case in cases]
    return Comparison(settings, [case.problem.id for case in cases], runs, costs, categories, extra)


def _graded(case: Case, finish: Finish) -> list[int] | None:
    value, cost = finish
    if value is None:
        return None
    if verdict_on(case.problem) == "proved":
        return [cost.tried, STRICT]
    strict = matches_key(case.problem, value, whole_units=case.whole_units)
    return [cost.tried, nearest_is_key(case.problem, value) + strict]
