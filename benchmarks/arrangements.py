"""Generated problems with no coordinates and shuffled letters: is any answer wrong, or any second value missed?

A solved problem must have the generator's key as its value, and an ambiguous one must list it. For each solved one,
more models are drawn from other seeds, to look for a figure that gives another value. A named polygon is convex by
convention, so one that only the picture showed to be concave is said to be.
"""

import argparse
import math
import random
import re
import statistics
import string
import time
from collections import Counter

import geokit
from geokit.engine import start
from geokit.engine.model.families import families
from geokit.parallel import parallel_map

NAME = re.compile(r"(?<=[(,])[A-Z][0-9]*(?=[,)])")


def without_coordinates(seed: int) -> geokit.Problem:
    problem = geokit.generate(seed)
    letters = [*string.ascii_uppercase, *(f"{letter}1" for letter in string.ascii_uppercase)]
    letters = letters[: max(26, len(problem.points))]
    names = dict(zip(problem.points, random.Random(seed).sample(letters, len(problem.points))))
    figure = start(problem).figure
    dented = [polygon for polygon in figure.drawing.polygons if any(figure.is_reflex(polygon, p) for p in polygon)]
    literals = (*problem.literals, *(f"Concave(Polygon({','.join(polygon)}))" for polygon in dented))
    literals = tuple(NAME.sub(lambda found: names[found[0]], literal) for literal in literals)
    lines = tuple(f"{names[a]} {names[b]}" for a, b in problem.segments)
    return geokit.Problem(literals=literals, lines=lines, answer=problem.answer)


def judge(job: tuple[int, int]) -> tuple[str, float]:
    seed, second_looks = job
    problem = without_coordinates(seed)
    began = time.process_time()
    solution = geokit.solve(problem.blind(), seconds=60, polish=False)
    seconds = time.process_time() - began
    values = [answer.value or answer.estimate for answer in solution.answers or [solution]]
    has_key = any(value and math.isclose(value, problem.answer, rel_tol=1e-4) for value in values)
    if solution.status == "solved":
        if not has_key:
            return "WRONG", seconds
        for look in range(1, second_looks + 1):
            if not all(family.agree(solution.value, family.goals, 10).all() for family in families(problem, look)):
                return "SOLVED, BUT ANOTHER FIGURE DIFFERS", seconds
    if solution.status == "ambiguous" and not has_key:
        return "ambiguous, without the key", seconds
    if solution.status == "unsolved":
        for words in ("no figure was found", "is missing", "not proved"):
            if words in solution.message:
                return f"unsolved: {words}", seconds
    return solution.status, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--looks", type=int, default=1, help="further draws of models for each solved problem")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.count)
    counts, times = Counter(), []
    for seed, (verdict, seconds) in zip(seeds, parallel_map(judge, [(s, args.looks) for s in seeds], jobs=args.jobs)):
        counts[verdict] += 1
        times.append(seconds)
        if verdict not in ("solved", "ambiguous"):
            print(f"seed {seed}: {verdict} ({seconds:.2f} s)", flush=True)
    for verdict, count in counts.most_common():
        print(f"{count:6}  {verdict}")
    median, mean = 1000 * statistics.median(times), 1000 * statistics.mean(times)
    print(f"CPU time: median {median:.0f} ms, mean {mean:.0f} ms, slowest {max(times):.1f} s")


if __name__ == "__main__":
    main()
