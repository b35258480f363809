"""geokit demo: a first look, which needs no download."""

import argparse
import textwrap

import geokit
from geokit.evaluation import Result, evaluate

SHOWN_THEOREMS = 3  # enough to show theorems working together, and it still fits on a screen


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", help="the built-in problem whose solution to show")
    parser.add_argument("--list", action="store_true", help="list the built-in problems")


def run(arguments: argparse.Namespace) -> int:
    problems = {problem.id: problem for problem in geokit.load_builtin()}
    if arguments.list:
        print("\n".join(f"{name}: {problem.text}" for name, problem in problems.items()))
        return 0
    if arguments.id:
        if arguments.id not in problems:
            raise ValueError(f"no built-in problem is called {arguments.id!r}: see `geokit demo --list`")
        problems = {arguments.id: problems[arguments.id]}
    evaluation = evaluate(problems.values())
    shown = problems[min(evaluation.results, key=_distance_from_ideal).id]
    print(textwrap.fill(shown.text, 100), geokit.solve(shown), sep="\n\n")
    if not arguments.id:
        right = len(problems) - len(evaluation.misses)
        median = evaluation.measures["median_ms"]
        print(f"\nSolved {right} of the {len(problems)} built-in problems correctly, in a median of {median} ms each.")
    return 1 if evaluation.misses else 0


def _distance_from_ideal(result: Result) -> tuple[bool, int]:
    return not result.strict, abs(len(result.theorems) - SHOWN_THEOREMS)
