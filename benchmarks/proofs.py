"""Put every proof through the checker.

    python benchmarks/proofs.py [SET ...] [--generated 500] [--every 1] [--jobs 1]

The sets are as for `geokit evaluate`. Geometry3K's test split is reported in totals only. The exit status is 1 when
a proof is rejected.
"""

import argparse
import sys
import time
from statistics import mean, median

import geokit
from geokit.cli.options import positive_integer
from geokit.evaluation.run import cases_of
from geokit.parallel import parallel_map

SETS = ("builtin", "train:annotated", "val:annotated", "test:annotated")


def solve_and_check(problem: geokit.Problem) -> tuple[int, float, str] | None:
    """The length of the proof, the checker's CPU time and its objection; None when there is no proof."""
    solution = geokit.solve(problem)
    if solution.proof is None:
        return None
    start = time.process_time()
    verdicts = [geokit.check(one) for one in (solution, *solution.alternatives)]
    objections = "; ".join(str(verdict) for verdict in verdicts if not verdict)
    return len(solution.proof), time.process_time() - start, objections


def report(name: str, problems: list[geokit.Problem], jobs: int) -> int:
    outcomes = zip(problems, parallel_map(solve_and_check, problems, jobs=jobs), strict=True)
    checked = [(problem.id, *outcome) for problem, outcome in outcomes if outcome]
    rejected = [(identity, objection) for identity, _, _, objection in checked if objection]
    print(f"{name}: {len(problems)} problems, {len(checked)} proofs, {len(rejected)} rejected", end="")
    if checked:
        _, lengths, seconds, _ = zip(*checked, strict=True)
        print(f"; lines: median {median(lengths):g}, mean {mean(lengths):.1f}, most {max(lengths)}", end="")
        print(f"; median check {1000 * median(seconds):.0f} ms", end="")
    print(flush=True)
    for identity, objection in rejected if not name.startswith("test") else ():
        print(f"  {identity}: {objection}")
    return len(rejected)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", default=SETS, metavar="SET")
    parser.add_argument("--generated", type=int, default=500, help="how many generated problems to add")
    parser.add_argument("--every", type=positive_integer, default=1)
    parser.add_argument("--jobs", type=positive_integer, default=1)
    arguments = parser.parse_args()
    rejected = 0
    for name in arguments.sets:
        rejected += report(name, [case.problem for case in cases_of(name)][:: arguments.every], arguments.jobs)
    if arguments.generated:
        rejected += report("generated", [geokit.generate(seed) for seed in range(arguments.generated)], arguments.jobs)
    return 1 if rejected else 0


if __name__ == "__main__":
    sys.exit(main())
