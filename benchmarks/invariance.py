"""An answer must not depend on the points' names, the figure's pose or the order of the literals.

    python benchmarks/invariance.py [--set val:annotated] [--every N] [--jobs N] [--seed N]

The exit status is 1 when a change moves an answer by more than the rounding of textbook givens can.
"""

import argparse
import cmath
import math
import random
import re
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

import geokit
from geokit.evaluation.run import cases_of
from geokit.language import LanguageError, Node, Term, read_literals
from geokit.parallel import parallel_map
from geokit.problem import Problem

ROUNDING = 0.02


def renamed(problem: Problem, rng: random.Random) -> Problem:
    letters = dict(zip(ascii_uppercase, rng.sample(ascii_uppercase, 26)))

    def name(old: str) -> str:
        return letters[old[0]] + old[1:] if re.fullmatch(r"[A-Z][0-9]*'*", old) else old

    def inside(node: Node) -> Node:
        if isinstance(node, Term):
            return Term(node.head, tuple(map(inside, node.args)))
        return name(node) if isinstance(node, str) else node

    try:
        literals, _ = read_literals(problem.literals)
    except LanguageError:
        return problem
    return replace(
        problem,
        literals=tuple(str(inside(literal)) for literal in literals),
        points={name(point): place for point, place in problem.points.items()},
        lines=tuple(f"{name(a)} {name(b)}" for a, b in problem.segments),
        circles=tuple(map(name, problem.circles)),
    )


def turned(problem: Problem, rng: random.Random) -> Problem:
    turn = cmath.rect(1, rng.uniform(0, math.tau))
    places = {name: complex(*place) * turn + 2000 + 2000j for name, place in problem.points.items()}
    return replace(problem, points={name: (z.real, z.imag) for name, z in places.items()})


def mirrored(problem: Problem, rng: random.Random) -> Problem:
    return replace(problem, points={name: (2000 - x, y) for name, (x, y) in problem.points.items()})


def shuffled(problem: Problem, rng: random.Random) -> Problem:
    literals, lines, points = (
        tuple(rng.sample(items, len(items))) for items in (problem.literals, problem.lines, sorted(problem.points))
    )
    return replace(problem, literals=literals, lines=lines, points={name: problem.points[name] for name in points})


CHANGES = (renamed, turned, mirrored, shuffled)


def compare(seed: int, problem: Problem) -> dict[str, tuple[str, str]]:
    """For each change, its effect on the answer ("same", "rounding" or "different"), and the two outcomes."""
    rng = random.Random(f"{seed} {problem.id}")
    before = geokit.solve(problem)
    effects = {}
    for change in CHANGES:
        after = geokit.solve(change(problem, rng))
        if before.value is None or after.value is None:
            effect = "same" if before.value == after.value else "different"
        elif math.isclose(before.value, after.value, rel_tol=1e-6, abs_tol=1e-9):
            effect = "same"
        else:
            effect = "rounding" if math.isclose(before.value, after.value, rel_tol=ROUNDING) else "different"
        effects[change.__name__] = effect, f"{before.status} {before.value} became {after.status} {after.value}"
    return effects


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--set", default="val:annotated", help="as for `geokit evaluate`, with literals for input")
    for option, default in (("--every", 1), ("--jobs", 1), ("--seed", 0)):
        parser.add_argument(option, type=int, default=default)
    arguments = parser.parse_args()
    problems = [case.problem for case in cases_of(arguments.set, arguments.every)]
    tally: Counter[tuple[str, str]] = Counter()
    for problem, effects in zip(
        problems, parallel_map(partial(compare, arguments.seed), problems, jobs=arguments.jobs)
    ):
        for change, (effect, outcomes) in effects.items():
            tally[change, effect] += 1
            if effect == "different" and not arguments.set.startswith("test"):  # the test split gives totals only
                print(f"{problem.id} {change}: {outcomes}")
    print(f"{arguments.set}, {len(problems)} problems:")
    for change in (change.__name__ for change in CHANGES):
        print(f"  {change:<9}" + ", ".join(f"{tally[change, e]} {e}" for e in ("same", "rounding", "different")))
    return int(any(effect == "different" for _, effect in tally))


if __name__ == "__main__":
    sys.exit(main())
