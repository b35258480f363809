"""geokit fetch: downloads a data set, checks it and unpacks it."""

import argparse
from pathlib import Path

from geokit.datasets.alphageometry import SETS, alphageometry_folder, fetch_alphageometry
from geokit.datasets.fetch import fetch
from geokit.datasets.fetch_formalgeo import fetch_formalgeo
from geokit.datasets.formalgeo import formalgeo_folder
from geokit.datasets.geometry3k import data_folder


def configure(parser: argparse.ArgumentParser) -> None:
    sets = ("geometry3k", "formalgeo", *SETS)
    parser.add_argument("set", nargs="?", choices=sets, default="geometry3k", help="default: %(default)s")
    to = "where to put it (default: GEOKIT_DATA, GEOKIT_FORMALGEO or GEOKIT_ALPHAGEOMETRY, else the cache)"
    parser.add_argument("--to", type=Path, metavar="DIR", help=to)
    parser.add_argument("--mirror", "--from", metavar="WHERE", help="a web address or a folder that has the files")
    parser.add_argument("--symbols", action="store_true", help="also the boxes that train the diagram parser")
    parser.add_argument("--force", action="store_true", help="fetch what is there again, and move the old copy aside")


def run(arguments: argparse.Namespace) -> int:
    if arguments.symbols and arguments.set != "geometry3k":
        raise ValueError("--symbols is for Geometry3K: the other sets have none")
    if arguments.set in SETS:  # both are small, so they come together
        folder = fetch_alphageometry(arguments.to, mirror=arguments.mirror, force=arguments.force)
        title = "JGEX-AG-231, with IMO-AG-30 (Trinh et al., 2024),"
        variable, usual = "GEOKIT_ALPHAGEOMETRY", alphageometry_folder()
    elif arguments.set == "formalgeo":
        folder = fetch_formalgeo(arguments.to, mirror=arguments.mirror, force=arguments.force)
        title, variable, usual = "FormalGeo7K (Zhang et al., 2023)", "GEOKIT_FORMALGEO", formalgeo_folder()
    else:
        folder = fetch(arguments.to, mirror=arguments.mirror, symbols=arguments.symbols, force=arguments.force)
        title, variable, usual = "Geometry3K (Lu et al., 2021)", "GEOKIT_DATA", data_folder()
    print(f"{title} is in {folder}")
    if folder != usual.resolve():
        print(f"Set {variable} to that folder to use it.")
    return 0
