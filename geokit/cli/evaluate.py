"""geokit evaluate: strict, choice, wrong, steps and time, overall and by the papers' categories."""

import argparse
import json
import sys
from pathlib import Path

from geokit.cli.options import add_run_options, add_search_options, resumable, run_options, search_options
from geokit.evaluation import Evaluation, evaluate


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)
    parser.add_argument("--json", action="store_true", help="print the measures as JSON")
    parser.add_argument("--misses", action="store_true", help="list the problems that are not strictly right")
    journals = "where an unfinished run keeps its results (default: %(default)s)"
    parser.add_argument("--checkpoints", type=Path, metavar="DIR", help=journals)
    add_search_options(parser)


def run(arguments: argparse.Namespace) -> int:
    with resumable("results"):
        evaluation = evaluate(**run_options(arguments), **search_options(arguments))
    try:
        if arguments.out:
            evaluation.save(arguments.out)
    finally:  # if the disk is full, the table is all that is left
        _report(evaluation, arguments)
    return 0


def _report(evaluation: Evaluation, arguments: argparse.Namespace) -> None:
    if arguments.json:
        print(json.dumps(evaluation.measures | {"categories": evaluation.by_category}))
    else:
        print(evaluation)
    if arguments.misses:
        stream = sys.stderr if arguments.json else sys.stdout
        for miss in evaluation.misses:
            if miss.answered and miss.value is not None:
                print(f"{miss.id}: wrong answer {miss.value:g}", file=stream)
            else:
                print(f"{miss.id}: {miss.status}: {miss.message}", file=stream)
