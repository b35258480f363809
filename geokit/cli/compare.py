"""geokit compare: every strategy at equal numbers of tries, over several seeds, with confidence intervals."""

import argparse
import sys
from pathlib import Path

from platformdirs import user_cache_path

from geokit.cli.options import add_spread_options, positive_integer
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
    if arguments.out:
        if arguments.out.is_dir() or arguments.out.resolve() == Path(arguments.problems).resolve():
            raise ValueError(f"--out needs a file of its own, not {arguments.out}")
        arguments.out.parent.mkdir(parents=True, exist_ok=True)
    comparison = compare(
        arguments.problems,
        contenders={label: CONTENDERS[label] for label in arguments.only or CONTENDERS},
        seeds=range(arguments.seeds),
        checkpoints=user_cache_path("geokit", appauthor=False) / "checkpoints",
        progress=sys.stderr.isatty(),
        **{name: getattr(arguments, name) for name in ("every", "tries", "fallback", "jobs", "cluster")},
    )
    print(f"{arguments.measure} accuracy on {len(comparison.ids)} problems, in percent, with 95% intervals")
    print(comparison.table(measure=arguments.measure))
    if arguments.out:
        comparison.save(arguments.out)
    return 0
