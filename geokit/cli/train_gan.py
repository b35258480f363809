"""geokit train gan: find expert sequences, then train the evolution paper's conditional GAN on them."""

import argparse
import sys
from dataclasses import replace

from geokit.cli.options import add_number, add_training_options, given
from geokit.cli.output import check_writable


def configure(parser: argparse.ArgumentParser) -> None:
    sets = "sets joined by +: chains:N, textbook:N, builtin, a file, or a dataset's split (default: %(default)s)"
    parser.add_argument("--problems", default="train", metavar="SETS", help=sets)
    models = "ours, the paper's as printed, or the supervised one of the strategy `predicted` (default: %(default)s)"
    parser.add_argument("--preset", choices=("gan", "gan-printed", "predictor"), default="gan", help=models)
    add_number(parser, "--steps", help="of the generator (default: as shipped)")
    add_training_options(parser, "gan", "expert sequences")


def run(arguments: argparse.Namespace) -> int:
    from geokit.learning.gan_training import PRESETS, train_gan_on

    config = replace(PRESETS[arguments.preset], **given(arguments, ("seed", "device", "steps")))
    path = arguments.save or arguments.out / arguments.preset
    check_writable(path)
    spread = given(arguments, ("jobs", "cluster"))
    gan = train_gan_on(arguments.problems, config, checkpoints=arguments.out, progress=sys.stderr.isatty(), **spread)
    path = gan.save(path)
    print(f"Learned from {gan.training['experts']} expert sequences. Try it in Python:")
    if arguments.preset == "predictor":
        print(f"geokit.evaluate(strategy='predicted', predictor={str(path)!r})")
    else:
        print(f"geokit.evaluate(strategy='cer', generator={str(path)!r})")
    return 0
