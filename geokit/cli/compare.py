"""geokit compare: every strategy at equal numbers of tries, over several seeds, with confidence intervals."""

import argparse
import sys
from pathlib import Path

from geokit.cli.options import CHECKPOINTS, add_spread_options, positive_integer, prepare_out
from geokit.evaluation.comparison import CONTENDERS, MEASURES, compare
from geokit.solver import STRATEGIES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problems", nargs="?", default="builtin", metavar="SET", help="as for geokit evaluate")
    parser.add_argument("--every", type=positive_integer, default=1, metavar="N", help="take every N-th problem")
    parser.add_argument("--seeds", type=positive_integer, default=3, metavar="N", help="how many (default: 3)")
    parser.add_argument("--tries", type=positive_integer, metavar="N", help="cap each run (default: its own limit)")
    parser.add_argument("--fallback", choices=list(STRATEGIES), metavar="NAME", help="a strategy to finish each run")
    labels = "these rows only, from: " + "; ".join(CONTENDERS)
    parser.add_argument("--only", nargs="+", choices=list(CONTENDERS), metavar="LABEL", help=labels)
    parser.add_argument("--measure", choices=MEASURES, default="strict", help="default: %(default)s")
    parser.add_argument("--out", type=Path, metavar="FILE", help="save each run's result here, as JSON")
    add_spread_options(parser)


def run(arguments: argparse.Namespace) -> int:
    prepare_out(arguments)
    comparison = compare(
        arguments.problems,
        contenders={label: CONTENDERS[label] for label in arguments.only or CONTENDERS},
        seeds=range(arguments.seeds),
        checkpoints=CHECKPOINTS,
        progress=sys.stderr.isatty(),
        **{name: getattr(arguments, name) for name in ("every", "tries", "fallback", "jobs", "cluster")},
    )
    print(f"{arguments.measure} accuracy on {len(comparison.ids)} problems, in percent, with 95% intervals")
    print(comparison.table(measure=arguments.measure))
    if arguments.out:
        comparison.save(arguments.out)
    return 0
