"""geokit evaluate: strict, choice, wrong, steps and time, overall and by the papers' categories."""

import argparse
import json
import sys
from pathlib import Path

from geokit.cli.options import (
    CHECKPOINTS,
    add_search_options,
    add_spread_options,
    positive_integer,
    prepare_out,
    search_options,
)
from geokit.evaluation import evaluate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "problems",
        nargs="?",
        default="builtin",
        metavar="SET",
        help="builtin (the default), a file of problems with answers, or Geometry3K's SPLIT[:INPUTS]: "
        "train, val or test, with annotated, text, pgdp or image",
    )
    parser.add_argument("--every", type=positive_integer, default=1, metavar="N", help="take every N-th problem")
    parser.add_argument("--out", type=Path, metavar="FILE", help="save each problem's result here, as JSON")
    parser.add_argument("--json", action="store_true", help="print the measures as JSON")
    parser.add_argument("--misses", action="store_true", help="list the problems that are not strictly right")
    parser.add_argument(
        "--checkpoints",
        type=Path,
        default=CHECKPOINTS,
        metavar="DIR",
        help="where an unfinished run keeps its results (default: %(default)s)",
    )
    add_spread_options(parser)
    add_search_options(parser)


def run(arguments: argparse.Namespace) -> int:
    prepare_out(arguments)
    try:
        evaluation = evaluate(
            arguments.problems,
            every=arguments.every,
            jobs=arguments.jobs,
            cluster=arguments.cluster,
            checkpoints=arguments.checkpoints,
            progress=sys.stderr.isatty(),
            **search_options(arguments),
        )
    except KeyboardInterrupt:
        print("\nFinished results are kept: the same command carries on from here.", file=sys.stderr, end="")
        raise
    if arguments.json:
        print(json.dumps(evaluation.measures | {"categories": evaluation.by_category}))
    else:
        print(evaluation)
    for miss in evaluation.misses if arguments.misses else []:
        detail = f"wrong answer {miss.value:g}" if miss.answered else f"{miss.status}: {miss.message}"
        print(f"{miss.id}: {detail}", file=sys.stderr if arguments.json else sys.stdout)
    if arguments.out:
        evaluation.save(arguments.out)
    return 0
