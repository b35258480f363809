"""Change a point in the goals of true statements, and see that the false ones are refuted and never proved.

    python benchmarks/false_goals.py [jgex] [--count 1000]

A changed goal may still be true. It counts as false if the arithmetic here, which the solver does not use, finds it
false in each of many figures. The exit status is 1 when one is proved, or the checker rejects a refutation.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median
from time import process_time

import numpy as np

import geokit
from geokit.datasets.alphageometry import load_alphageometry
from geokit.engine.constructions.building import carried_out
from geokit.engine.constructions.loci import Chance
from geokit.engine.constructions.syntax import parse

FIGURES = 2000


def miss(predicate: str, z: list[np.ndarray]) -> np.ndarray:
    """Zero where a goal is true."""
    steps = [b - a for a, b in zip(z[::2], z[1::2])]
    match predicate:
        case "coll":
            return np.sin(np.angle((z[1] - z[0]) / (z[2] - z[0])))
        case "cyclic":
            return np.sin(np.angle((z[0] - z[2]) / (z[1] - z[2]) * (z[1] - z[3]) / (z[0] - z[3])))
        case "midp":
            return abs((z[1] + z[2] - 2 * z[0]) / (z[1] - z[2]))
        case "para":
            return np.sin(np.angle(steps[0] / steps[1]))
        case "perp":
            return np.cos(np.angle(steps[0] / steps[1]))
        case "cong":
            return np.log(abs(steps[0] / steps[1]))
        case "eqangle":
            return np.sin(np.angle(steps[0] / steps[1] * steps[3] / steps[2]))
        case "eqratio":
            return np.log(abs(steps[0] / steps[1] * steps[3] / steps[2]))
    ratios = [abs((z[i] - z[j]) / (z[i + 3] - z[j + 3])) for i, j in ((0, 1), (1, 2), (2, 0))]
    return np.ptp([*ratios, *([ratios[0] ** 0] if predicate == "contri" else [])], axis=0)


def is_well_formed(predicate: str, points: list[str]) -> bool:
    size = {"simtri": 3, "contri": 3, "coll": len(points), "cyclic": len(points), "midp": 3}.get(predicate, 2)
    return all(len(set(points[start : start + size])) == size for start in range(0, len(points), size))


def false_statements(name: str) -> Iterator[str]:
    rng = random.Random(0)
    seen = set()
    for problem in cycle(load_alphageometry(name)):
        script = parse(problem.constructions)
        predicate, *points = script.goal
        points[rng.randrange(len(points))] = rng.choice(list(script.names))
        statement = f"{problem.constructions.partition('?')[0]}? {predicate} {' '.join(points)}"
        if statement in seen or not is_well_formed(predicate, points):
            continue
        seen.add(statement)
        with np.errstate(all="ignore"):
            at, done = carried_out(script, Chance(99, FIGURES))
            if done < len(script.clauses):
                continue
            least = np.nanmin(abs(miss(predicate, [at[script.names[point]] for point in points])))
        if least > 1e-9:
            yield statement


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", nargs="?", default="jgex")
    parser.add_argument("--count", type=int, default=1000)
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    seconds = []
    for statement in islice(false_statements(arguments.set), arguments.count):
        start = process_time()
        solution = geokit.solve({"constructions": statement})
        seconds.append(process_time() - start)
        counts[solution.status] += 1
        if solution.status != "refuted":
            print(f"{solution.status}: {statement}: {solution.message}", flush=True)
        elif not (verdict := geokit.check(solution)):
            counts["rejected by the checker"] += 1
            print(f"{statement}: {verdict}", flush=True)
    print(", ".join(f"{count} {what}" for what, count in counts.most_common()))
    print(f"CPU time: median {1000 * median(seconds):.0f} ms, most {1000 * max(seconds):.0f} ms")
    return int(counts["proved"] + counts["rejected by the checker"] > 0)


if __name__ == "__main__":
    sys.exit(main())
