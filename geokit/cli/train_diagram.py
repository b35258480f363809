"""geokit train diagram: the diagram parser's detector, then its ranker."""

import argparse
from pathlib import Path

from geokit.cli.options import add_device_option, add_number
from geokit.storage import exclusive


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("runs", "diagram"), metavar="DIR", help="default: %(default)s")
    parser.add_argument("--steps", type=int, default=7200, help="of the detector; 0 keeps the one that is in DIR")
    parser.add_argument("--fine-tune", type=Path, metavar="FILE", help="start from this detector, and train no ranker")
    parser.add_argument("--seed", type=int, default=0)
    add_number(parser, "--batch-size", default=6, help="pictures in each of the detector's steps; default: %(default)s")
    add_number(parser, "--workers", default=0, help="processes that make the batches; by default the main one does")
    add_device_option(parser)


def run(arguments: argparse.Namespace) -> int:
    from geokit.parsing.image import require_vision

    require_vision()
    from geokit.learning.checkpoints import choose_device
    from geokit.parsing.image.training.run import train

    device = choose_device(arguments.device)
    with exclusive(arguments.out):
        train(
            arguments.out,
            steps=arguments.steps,
            seed=arguments.seed,
            fine_tune=arguments.fine_tune,
            batch_size=arguments.batch_size,
            workers=arguments.workers,
            device=str(device),
        )
    print(f"Saved in {arguments.out}. To use what was trained, put it in models/.")
    return 0
