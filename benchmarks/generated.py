"""Generate problems of 1 to 5 steps, and solve each from its literals and from its English.

    python benchmarks/generated.py [chains] [textbook] [--count 300] [--syllabus NAME] [--polished]

They are solved as a batch, which asks for no proofs, and with --polished once more, with proofs to hand out.
Fails unless every key is met and every statement proved, and making 300 and one batch takes under 30 s of CPU.
"""

import argparse
import math
import sys
from collections import defaultdict
from dataclasses import replace
from statistics import mean
from time import process_time

import geokit

SECONDS_EACH = 0.1
KINDS = {"chains": ["chain"], "textbook": ["find", "find", "find", "prove"]}  # taken in turn


def is_right(problem: geokit.Problem, solution: geokit.Solution) -> bool:
    if problem.answer is None:
        return solution.status == "proved"
    return solution.value is not None and math.isclose(solution.value, problem.answer, rel_tol=1e-5)


def solve_all(
    source: str, problems: dict[int, geokit.Problem], syllabus: str | None, polish: bool = False
) -> tuple[int, float]:
    """How many were missed, and the CPU time."""
    started, lengths = process_time(), defaultdict(list)
    for seed, problem in problems.items():
        solution = geokit.solve(problem, syllabus=syllabus, polish=polish)
        if is_right(problem, solution):
            lengths[1 + seed % 5].append(len(solution.theorems))
        else:
            print(f"    {problem.id}: {solution.status} {solution.value}, key {problem.answer}. {solution.message}")
    solved, seconds = sum(map(len, lengths.values())), process_time() - started
    theorems = ", ".join(f"{mean(lengths[steps]):.1f}" for steps in sorted(lengths))
    print(f"  from {source}: {solved} solved in {seconds:.1f} s; mean theorems a proof, by steps: {theorems}")
    return len(problems) - solved, seconds


def passes(name: str, seeds: range, syllabus: str | None, polished: bool) -> bool:
    started, kinds = process_time(), KINDS[name]
    problems = {
        seed: geokit.generate(seed, steps=1 + seed % 5, kind=kinds[seed % len(kinds)], syllabus=syllabus)
        for seed in seeds
    }
    making = process_time() - started
    print(f"{name}: made {len(problems)} in {making:.1f} s of CPU")
    formal = {n: replace(one, text="") for n, one in problems.items()}
    misses, solving = solve_all("literals", formal, syllabus)
    if polished:
        misses += solve_all("literals, polished", formal, syllabus, polish=True)[0]
    unread, _ = solve_all("English", {n: replace(one, literals=()) for n, one in problems.items()}, syllabus)
    return misses + unread == 0 and making + solving < max(10, SECONDS_EACH * len(problems))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"{' or '.join(KINDS)} (default: both)")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="the first problem's seed")
    parser.add_argument("--syllabus", help="make and solve them within this")
    parser.add_argument("--polished", action="store_true", help="also time them with their proofs")
    arguments = parser.parse_args()
    if not set(arguments.sets) <= KINDS.keys():
        parser.error(f"a SET is {' or '.join(KINDS)}")
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    outcomes = [passes(name, seeds, arguments.syllabus, arguments.polished) for name in arguments.sets or KINDS]
    return int(not all(outcomes))


if __name__ == "__main__":
    sys.exit(main())
