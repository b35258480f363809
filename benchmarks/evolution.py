"""What does each of `cer`'s departures from the paper add? python benchmarks/evolution.py [SET] [PROBLEMS] [SEEDS]

SET is "tuning", for five-step chains that nothing was trained on, or a set such as "formalgeo:val". Each row changes
one option of `cer`, and stops at its first solution. The rows share a problem's states, so they can't be timed.
"""

import sys
from contextlib import suppress
from functools import partial
from statistics import fmean

import geokit
from geokit.engine import start
from geokit.evaluation.comparison import estimate
from geokit.learning.problem_sets import open_problems, problems_in
from geokit.search.base import OutOfTries, Search
from geokit.search.baselines import low_first
from geokit.search.cer import cer, cer_as_printed
from geokit.search.predicted import predicted
from geokit.tables import Table

BUDGETS = (30, 100, 300)
CHANGES = [
    {},
    {"place": "random"},
    {"replay": True},
    {"drop_idle": False},
    {"repetition": 0},
    {"reward": None},
    {"fitness": "printed"},
    {"intervention": "argmax"},
    {"population": 1},
    {"population": 20},
    {"intervention": "uniform"},
    {"intervention": "uniform", "reward": None},
    {"first": "frequency"},
    {"generator": "gan-printed"},
    {"generator": "predictor"},
]


class FirstSolution(Search):
    def apply(self, state, theorem):
        if self.solutions:
            raise OutOfTries
        return super().apply(state, theorem)


def main(sets="tuning", count="60", seeds="3"):
    if sets == "tuning":
        problems = [geokit.generate(f"tuning {i}", steps=5) for i in range(int(count))]
    else:
        problems = open_problems(problems_in(sets)[: int(count)])
    strategies = {}
    for change in CHANGES:
        label = ", ".join(f"{name}={value!r}" for name, value in change.items())
        strategies[label or "cer"] = partial(cer, **change)
    strategies |= {"cer-printed": cer_as_printed, "predicted": predicted, "low-first": low_first}

    runs = {label: [[] for _ in range(int(seeds))] for label in strategies}
    for number, problem in enumerate(problems):
        first = start(problem)
        theorems = [one for one in geokit.THEOREMS.values() if first.figure.is_exact or not one.chases]
        for label, strategy in strategies.items():
            for seed, row in enumerate(runs[label]):
                search = FirstSolution(problem, first, theorems, BUDGETS[-1], seed=seed * len(problems) + number)
                with suppress(OutOfTries):
                    strategy(search)
                row.append(search.tried if search.solutions else None)

    rows = []
    for label, by_seed in runs.items():
        shares = [estimate([[0 < (tried or 0) <= most for tried in row] for row in by_seed]) for most in BUDGETS]
        tries = fmean(tried or BUDGETS[-1] for row in by_seed for tried in row)
        rows.append([f"`{label}`", *map(str, shares), f"{tries:.0f}"])
    print(Table(["% solved in", *map(str, BUDGETS), "Mean tries"], rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
