"""geokit compare: every strategy at equal numbers of tries, over several seeds, with confidence intervals."""

import argparse

from geokit.cli.options import add_number, add_run_options, run_options
from geokit.datasets.deep import CATEGORIES
from geokit.evaluation.comparison import CONTENDERS, MEASURES, compare
from geokit.solver import STRATEGIES


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)
    add_number(parser, "--seeds", default=3, help="how many (default: 3)")
    add_number(parser, "--tries", help="cap each run (default: its own limit)")
    parser.add_argument("--fallback", choices=list(STRATEGIES), metavar="NAME", help="a strategy to finish each run")
    labels = "these rows only, from: " + "; ".join(CONTENDERS)
    parser.add_argument("--only", nargs="+", choices=list(CONTENDERS), metavar="LABEL", help=labels)
    parser.add_argument("--measure", choices=MEASURES, default="strict", help="default: %(default)s")


def run(arguments: argparse.Namespace) -> int:
    comparison = compare(
        contenders={label: CONTENDERS[label] for label in arguments.only or CONTENDERS},
        seeds=range(arguments.seeds),
        tries=arguments.tries,
        fallback=arguments.fallback,
        **run_options(arguments),
    )
    try:
        if arguments.out:
            comparison.save(arguments.out)
    finally:  # if the disk is full, the table is all that is left
        print(f"{arguments.measure} accuracy on {len(comparison.ids)} problems, in percent, with 95% intervals")
        print(comparison.table(measure=arguments.measure))
        if arguments.problems.startswith("deep:"):
            print(f"\n{comparison.by_category(CATEGORIES, measure=arguments.measure)}")
    return 0
