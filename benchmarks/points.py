"""Compare the rankings of auxiliary points, on the statements that need one, at equal CPU time.

    python benchmarks/points.py [--seeds 3] [--sets jgex=1 imo=4] [--rankings heuristic runs/points/points]

JGEX and IMO come from `geokit fetch jgex`.
"""

import argparse

from geokit.evaluation.rankings import RANKINGS, SECONDS, compare_rankings
from geokit.tables import Table

COLUMNS = ["set", "ranking", "statements", "limit", "proved", "points", "seconds", "passes"]
COLUMNS += ["both_prove", "own_points", "heuristic_points"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sets", nargs="+", metavar="SET=SECONDS", default=[])
    parser.add_argument("--rankings", nargs="+", metavar="NAME", default=RANKINGS)
    parser.add_argument("--seeds", type=int, default=1, help="how many seeds of the search")
    arguments = parser.parse_args()
    seconds = {name: float(limit) for name, limit in (one.split("=") for one in arguments.sets)}
    rows = compare_rankings(seconds or SECONDS, {name: name for name in arguments.rankings}, range(arguments.seeds))
    print(Table(COLUMNS, [[str(row[column]) for column in COLUMNS] for row in rows], labels=2))


if __name__ == "__main__":
    main()
