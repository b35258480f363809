"""geokit train: train a model. Each kind has a module `train_KIND` beside this one, with `configure` and `run`."""

import argparse
from importlib import import_module

MODELS = {
    "dqn": "GeoDRL's agent: a teacher, imitation, then deep Q-learning",
    "gan": "the evolution paper's conditional GAN, on expert sequences that it first finds",
    "points": "the ranking of auxiliary points, on figures that it first generates",
    "diagram": "the diagram parser's detector and ranker, on Geometry3K (geokit fetch --symbols)",
}


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", required=True, metavar="MODEL")
    for name, summary in MODELS.items():
        import_module(f"geokit.cli.train_{name}").configure(kinds.add_parser(name, help=summary, description=summary))


def run(arguments: argparse.Namespace) -> int:
    return import_module(f"geokit.cli.train_{arguments.kind}").run(arguments)
