"""Does the cGAN use its condition, and has it collapsed? python benchmarks/gan.py [SET] [MODEL]

Each source draws 20 sequences for each problem that needs a theorem and that `exhaustive` solves.
"""

import sys
from collections import Counter
from random import Random
from statistics import fmean

import geokit
from geokit.engine import start
from geokit.learning.gan import SequenceGan
from geokit.learning.problem_sets import problems_in
from geokit.search.base import Search
from geokit.tables import Table

DRAWS = 20


def main(sets="val", model="gan"):
    gan, names, chance = SequenceGan.load(model), tuple(geokit.THEOREMS), Random(0)
    solutions = [geokit.solve(problem, polish=False) for problem in problems_in(sets)]
    solutions = [solution for solution in solutions if solution.theorems]
    problems = [solution.problem for solution in solutions]
    others = chance.sample(problems, len(problems))
    sources = {
        "cGAN": [gan.sample(problem, DRAWS, seed=i) for i, problem in enumerate(problems)],
        "cGAN, given another problem": [gan.sample(problem, DRAWS, seed=i) for i, problem in enumerate(others)],
        "Theorem frequencies": [gan.successors.sample(names, DRAWS, chance) for _ in problems],
        "Uniform": [gan.successors.sample(names, DRAWS, chance, uniform=True) for _ in problems],
    }
    searches = [Search(problem, start(problem), ()) for problem in problems]
    experts = Counter(name for solution in solutions for name in solution.theorems)
    rows = []
    for label, draws in sources.items():
        solved = [[s.follow(geokit.THEOREMS[n] for n in one).solved for one in row] for s, row in zip(searches, draws)]
        used = Counter(name for row in draws for one in row for name in one)
        distance = sum(abs(used[name] / used.total() - experts[name] / experts.total()) for name in names) / 2
        figures = (100 * fmean(map(fmean, solved)), 100 * fmean(map(any, solved)), fmean(len({*row}) for row in draws))
        rows.append([label, *(f"{figure:.1f}" for figure in figures), str(len(used)), f"{distance:.2f}"])
    print(f"{len(problems)} problems of {sets}, whose solutions use {len(experts)} theorems")
    head = ["Source", "One draw solves, %", "Any of 20, %", "Distinct of 20", "Theorems used", "Distance"]
    print(Table(head, rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
