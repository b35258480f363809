"""geokit generate: prints new problems, one JSON object a line."""

import argparse
import json
import math

from geokit.cli.options import add_number, add_syllabus_options, comma_separated, syllabus_option
from geokit.datasets.generator import KINDS, generate
from geokit.datasets.generator.chain import is_whole
from geokit.problem import Problem


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first problem's seed (default: 0)")
    add_number(parser, "--count", "-n", default=1, help="how many (default: 1)")
    parser.add_argument(
        "--theorems", type=comma_separated, metavar="A,B", help="what the steps practise (default: any)"
    )
    kinds = "find or prove, on one figure as in a textbook; or chain (the default), with a figure for each step"
    parser.add_argument("--kind", choices=KINDS, default="chain", metavar="KIND", help=kinds)
    parser.add_argument("--steps", type=int, metavar="N", help="how many, from 1 to 5")
    add_syllabus_options(parser)
    parser.add_argument(
        "--variants", type=comma_separated, metavar="ANA,BO", help="each problem with other numbers for each"
    )
    parser.add_argument("--text", action="store_true", help="print the English and the key, instead of JSON")


def run(arguments: argparse.Namespace) -> int:
    options = {"theorems": arguments.theorems, "steps": arguments.steps, "kind": arguments.kind}
    options |= syllabus_option(arguments)
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        for variant in arguments.variants or [None]:
            problem = generate(seed, variant=variant, **options)
            if arguments.text:
                print(f"{problem.id}: {problem.text}{_key(problem, arguments.kind)}")
            else:
                print(json.dumps(problem.to_dict(), ensure_ascii=False))
    return 0


def _key(problem: Problem, kind: str) -> str:
    if not isinstance(problem.answer, int | float):
        return ""
    if kind == "find" and not is_whole(problem.answer):
        return f" [{round(problem.answer / math.pi)}π]"
    return f" [{problem.answer:g}]"
