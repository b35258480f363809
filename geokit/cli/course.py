"""geokit course: copies the notebooks out of the installation, never over a file that is there."""

import argparse
from pathlib import Path

from geokit.cli.output import say
from geokit.resources import resource
from geokit.storage import write_whole

LEFTOVERS = {".ipynb_checkpoints", "__pycache__", "runs"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to put them; made if it is not there")


def run(arguments: argparse.Namespace) -> int:
    source = resource("notebooks")
    names = sorted(path.relative_to(source) for path in source.rglob("*") if path.is_file())
    names = [name for name in names if LEFTOVERS.isdisjoint(name.parts)]
    if not names:
        raise RuntimeError(f"this installation has no notebooks in {source}: install geokit again")
    copied = 0
    for name in names:
        target = arguments.folder / name
        content = (source / name).read_bytes()
        if not (target.exists() or target.is_symlink()):
            write_whole(target, content)  # half a notebook would pass for an edited one
            copied += 1
        elif not target.is_file() or target.read_bytes() != content:
            say(f"Kept your {target}, which differs from the course's. Move it away to get a fresh copy.")
    print(f"Copied {copied} of {len(names)} files. To start: jupyter lab {arguments.folder}")
    return 0
