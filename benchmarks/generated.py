"""Generate problems, and solve each from its literals and from its English. Fails unless every key is met in time."""

import argparse
import math
import sys
from collections import defaultdict
from dataclasses import replace
from statistics import mean
from time import process_time

import geokit

SECONDS_EACH = 0.12  # two minutes for 1,000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first problem's seed")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    problems = {seed: geokit.generate(seed, steps=1 + seed % 5) for seed in seeds}
    print(f"generated {len(problems)} problems in {process_time():.1f} s of CPU, start-up included")
    misses = 0
    for source, hidden in (("literals", {"text": ""}), ("English", {"literals": ()})):
        started, lengths = process_time(), defaultdict(list)
        for seed, problem in problems.items():
            solution = geokit.solve(replace(problem, **hidden))
            if solution.value is not None and math.isclose(solution.value, problem.answer, rel_tol=1e-5):
                lengths[1 + seed % 5].append(len(solution.theorems))
            else:
                misses += 1
                print(f"  {problem.id}: {solution.status} {solution.value}, key {problem.answer}. {solution.message}")
        solved = sum(map(len, lengths.values()))
        print(f"from {source}: {solved} of {len(problems)} solved in {process_time() - started:.1f} s of CPU")
        print(
            "  mean theorems a proof, by steps:", {steps: round(mean(lengths[steps]), 2) for steps in sorted(lengths)}
        )
    print(f"in all: {process_time():.1f} s of CPU")
    return int(misses > 0 or process_time() > max(10, SECONDS_EACH * len(problems)))


if __name__ == "__main__":
    sys.exit(main())
