"""geokit generate: prints new problems, one JSON object a line."""

import argparse
import json

from geokit.cli.options import add_number, comma_separated
from geokit.datasets.generator import generate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first problem's seed (default: 0)")
    add_number(parser, "--count", "-n", default=1, help="how many (default: 1)")
    parser.add_argument(
        "--theorems", type=comma_separated, metavar="A,B", help="what the steps practise (default: any)"
    )
    parser.add_argument("--steps", type=int, metavar="N", help="constructions to chain, from 1 to 5")
    parser.add_argument(
        "--variants", type=comma_separated, metavar="ANA,BO", help="each problem with other numbers for each"
    )
    parser.add_argument("--text", action="store_true", help="print the English and the key, instead of JSON")


def run(arguments: argparse.Namespace) -> int:
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        for variant in arguments.variants or [None]:
            problem = generate(seed, theorems=arguments.theorems, steps=arguments.steps, variant=variant)
            if arguments.text:
                print(f"{problem.id}: {problem.text} [{problem.answer:g}]")
            else:
                print(json.dumps(problem.to_dict(), ensure_ascii=False))
    return 0
