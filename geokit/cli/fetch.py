"""geokit fetch: downloads Geometry3K, checks it and unpacks it."""

import argparse
from pathlib import Path

from geokit.datasets.fetch import fetch
from geokit.datasets.geometry3k import data_folder


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", type=Path, metavar="DIR", help="where to put it (default: GEOKIT_DATA, else the cache)")
    parser.add_argument("--mirror", "--from", metavar="WHERE", help="a web address or a folder that has the archives")
    parser.add_argument("--symbols", action="store_true", help="also the boxes that train the diagram parser")
    parser.add_argument("--force", action="store_true", help="fetch what is there again, and move the old copy aside")


def run(arguments: argparse.Namespace) -> int:
    folder = fetch(arguments.to, mirror=arguments.mirror, symbols=arguments.symbols, force=arguments.force)
    print(f"Geometry3K (Lu et al., 2021) is in {folder}")
    if folder != data_folder().resolve():
        print("Set GEOKIT_DATA to that folder to use it.")
    return 0
