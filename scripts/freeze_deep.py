"""Write data/deep.csv: the val and test problems that `exhaustive` gets right, and that need three theorems or more.

The sets are frozen so that results stay comparable. Running this again after a change to the theorems makes new sets.

Depth is found by breadth-first search over all the actions. It is searched up to 4, so the last band is "5+". A
problem with several cases is as deep as the deepest. One whose band the search cannot settle in `TRIES` is left out.
"""

import argparse
import csv
from collections import Counter
from dataclasses import replace
from math import inf

import geokit
from geokit.datasets.deep import FROZEN, SOURCES, SPLITS, source_cases
from geokit.datasets.geometry3k import Case
from geokit.evaluation import matches_key
from geokit.parallel import parallel_map
from geokit.search.base import OutOfTries, Search
from geokit.search.baselines import exhaustive
from geokit.search.shortest import states_within

LEAST = 3
DEEPEST = 5
TRIES = 30_000  # for the breadth-first search of one case
SECONDS = 30  # for `exhaustive`, and generous so that a busy machine gives the same sets


def band_of(case: Case) -> str:
    """ "3", "4" or "5+"; or why the problem is left out."""
    solved: list[Search] = []

    def noting(search: Search) -> None:
        exhaustive(search)
        if search.solutions:
            solved.append(replace(search))

    value = geokit.solve(case.problem.blind(), strategy=noting, seconds=SECONDS, polish=False).value
    if value is None or not matches_key(case.problem, value, whole_units=case.whole_units):
        return "not solved"
    try:
        depth = max(map(depth_of, solved), default=0)
    except OutOfTries:
        return "unsettled"
    if depth < LEAST:
        return "shallow"
    return f"{DEEPEST}+" if depth == DEEPEST else str(depth)


def depth_of(solved: Search) -> int:
    """The fewest steps, or `DEEPEST` if it is that or more. Below `LEAST` it may be overstated, to save the search."""
    known = min(DEEPEST, *(len(state.steps) for state in solved.solutions))
    if known < LEAST:
        return known
    search = Search(solved.problem, solved.start, solved.theorems, TRIES, inf)
    return next((len(state.steps) for state in states_within(search, known - 1) if state.solved), known)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--journal", help="a file from which a stopped run carries on")
    arguments = parser.parse_args()
    named = [(split, source, case) for split in SPLITS for source in SOURCES for case in source_cases(source, split)]
    bands = parallel_map(band_of, [case for *_, case in named], jobs=arguments.jobs, journal=arguments.journal)
    rows = [(split, source, case.problem.id, band) for (split, source, case), band in zip(named, bands)]
    with FROZEN.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["split", "source", "id", "depth"])
        writer.writerows(row for row in rows if row[-1][0].isdigit())
    for group, count in sorted(Counter((split, source, band) for split, source, _, band in rows).items()):
        print(*group, count)


if __name__ == "__main__":
    main()
