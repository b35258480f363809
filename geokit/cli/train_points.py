"""geokit train points: generate statements that need a point, then train the network that ranks such points."""

import argparse
import sys
from pathlib import Path

from geokit.cli.options import add_device_option, add_number, add_spread_options, given, resumable
from geokit.cli.output import check_writable


def configure(parser: argparse.ArgumentParser) -> None:
    add_number(parser, "--figures", help="to generate, of which one in forty needs a point (default: as shipped)")
    add_number(parser, "--epochs", help="default: as shipped")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the network, not the data (default: 0)")
    add_device_option(parser)
    out = "holds the model, and the generated data, from which a stopped run resumes (default: %(default)s)"
    parser.add_argument("--out", type=Path, default=Path("runs", "points"), metavar="DIR", help=out)
    parser.add_argument("--save", type=Path, metavar="FILE", help="save the model under this name instead")
    add_spread_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from geokit.learning.point_training import PointsConfig, train_points

    config = PointsConfig(**given(arguments, ("figures", "epochs", "seed", "device")))
    path = arguments.save or arguments.out / "points"
    check_writable(path)
    spread = given(arguments, ("jobs", "cluster"))
    with resumable("figures"):
        ranker = train_points(config, checkpoints=arguments.out, progress=sys.stderr.isatty(), **spread)
    path = ranker.save(path)
    print(f"Learned from {ranker.training['statements']} statements. Try it:")
    print(f"geokit evaluate jgex --ranking {path}")
    return 0
