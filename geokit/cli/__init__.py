"""The `geokit` command.

Each subcommand is a module of this package with `configure(parser)` and `run(arguments) -> exit status`.
Only the one that is asked for is imported.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from geokit import __version__
from geokit.cli.output import discard_output, not_installed

__all__ = ["main"]

COMMANDS = {
    "solve": "solve problems and print their worked solutions",
    "check": "check saved solutions, and say how far each could be checked",
    "evaluate": "measure a strategy on problems with known answers",
    "compare": "compare the strategies at equal numbers of tries",
    "demo": "solve the built-in problems and show one worked solution",
    "generate": "make new problems from exact random figures",
    "train": "train a model",
    "fetch": "download Geometry3K, FormalGeo7K or AlphaGeometry's statements",
    "course": "copy the course's notebooks into a folder",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="geokit", description="Automated plane-geometry solving.")
    parser.add_argument("--version", action="version", version=f"geokit {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        if words[:1] == [name]:
            import_module(f"geokit.cli.{name}").configure(command)
    arguments = parser.parse_args(words or ["--help"])
    if isinstance(sys.stdout, io.TextIOWrapper):  # proofs hold ∠ and △, which Windows' default for files lacks
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        status = import_module(f"geokit.cli.{arguments.command}").run(arguments)
        sys.stdout.flush()  # so that a closed pipe is met here, and not at exit
        return status
    except KeyboardInterrupt:
        print("\ngeokit: stopped", file=sys.stderr)
        return 130
    except BrokenPipeError:
        discard_output()
        return 1
    except (ValueError, RuntimeError, OSError, ModuleNotFoundError, MemoryError) as error:
        if os.environ.get("GEOKIT_DEBUG"):
            raise
        print(f"geokit {arguments.command}: {_cause(error)}", file=sys.stderr)
        return 2


def _cause(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        return not_installed(error)
    if isinstance(error, MemoryError):
        return "out of memory: a .jsonl file, with one problem a line, takes the least"
    return str(error)
