"""Time the polishing of every proof, and put it through the checker.

    python benchmarks/proofs.py [SET ...] [--generated 500] [--syllabus NAME] [--every 1] [--jobs 1]

The sets are as for `geokit evaluate`. Geometry3K's test split is reported in totals only. With a syllabus, the checker
also rejects any rule outside it. The exit status is 1 when a proof is rejected.
"""

import argparse
import sys
import time
from functools import partial
from statistics import mean, median
from typing import Any, NamedTuple
from unittest.mock import patch

import geokit
from geokit.attempts import Solver
from geokit.cli.options import positive_integer
from geokit.evaluation.run import cases_of
from geokit.parallel import parallel_map

SETS = ("builtin", "train:annotated", "val:annotated", "test:annotated")
KINDS = ("chain", "find", "chain", "prove")  # of generated problems, in turn
WARM_UP = "In triangle ABC, AB = 6, BC = 7 and angle B = 90. Find AC."  # loads SymPy, which is start-up


class Outcome(NamedTuple):
    lines: int
    polishing: float  # CPU seconds, from the end of the search to the finished proof
    checking: float
    objection: str


def solve_and_check(syllabus: str | None, problem: geokit.Problem) -> Outcome | None:
    """None when there is no proof."""
    spent = []
    write_up = Solver.written_up

    def timed(*arguments: Any) -> geokit.Solution:
        start = time.process_time()
        solution = write_up(*arguments)
        spent.append(time.process_time() - start)
        return solution

    if "sympy" not in sys.modules:
        geokit.solve(WARM_UP)
    with patch.object(Solver, "written_up", timed):
        solution = geokit.solve(problem, syllabus=syllabus)
    if solution.proof is None:
        return None
    start = time.process_time()
    verdict = geokit.check(solution, syllabus=syllabus)
    return Outcome(len(solution.proof), sum(spent), time.process_time() - start, "" if verdict else str(verdict))


def report(name: str, problems: list[geokit.Problem], syllabus: str | None, jobs: int) -> int:
    outcomes = zip(problems, parallel_map(partial(solve_and_check, syllabus), problems, jobs=jobs), strict=True)
    checked = [(problem.id, outcome) for problem, outcome in outcomes if outcome]
    rejected = [(identity, outcome.objection) for identity, outcome in checked if outcome.objection]
    print(f"{name}: {len(problems)} problems, {len(checked)} proofs, {len(rejected)} rejected", end="")
    if checked:
        lengths, polishing, checking, _ = zip(*(outcome for _, outcome in checked), strict=True)
        print(f"; lines: median {median(lengths):g}, mean {mean(lengths):.1f}, most {max(lengths)}", end="")
        print(f"; polishing: median {1000 * median(polishing):.0f} ms, most {1000 * max(polishing):.0f} ms", end="")
        print(f"; median check {1000 * median(checking):.0f} ms", end="")
    print(flush=True)
    for identity, objection in rejected if not name.startswith("test") else ():
        print(f"  {identity}: {objection}")
    return len(rejected)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", default=SETS, metavar="SET")
    parser.add_argument("--generated", type=int, default=500, help="how many generated problems to add")
    parser.add_argument("--syllabus", help="make, solve and check them within this")
    parser.add_argument("--every", type=positive_integer, default=1)
    parser.add_argument("--jobs", type=positive_integer, default=1)
    arguments = parser.parse_args()
    syllabus = arguments.syllabus
    sets = {name: [case.problem for case in cases_of(name)][:: arguments.every] for name in arguments.sets}
    if seeds := range(arguments.generated):
        sets["generated"] = [geokit.generate(seed, kind=KINDS[seed % len(KINDS)], syllabus=syllabus) for seed in seeds]
    return int(sum(report(name, problems, syllabus, arguments.jobs) for name, problems in sets.items()) > 0)


if __name__ == "__main__":
    sys.exit(main())
