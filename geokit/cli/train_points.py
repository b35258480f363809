"""geokit train points: generate statements that need a point, then train the network that ranks such points."""

import argparse
import sys

from geokit.cli.options import add_number, add_training_options, given, resumable
from geokit.cli.output import check_writable


def configure(parser: argparse.ArgumentParser) -> None:
    add_number(parser, "--figures", help="to generate, of which one in forty needs a point (default: as shipped)")
    add_number(parser, "--epochs", help="default: as shipped")
    add_training_options(parser, "points", "generated data")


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
