"""Options that several subcommands share."""

import argparse
import math
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

import geokit

CHECKPOINTS = user_cache_path("geokit", appauthor=False) / "checkpoints"


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)


def _count(text: str) -> int:
    return 0 if text == "0" else positive_integer(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise argparse.ArgumentTypeError(f"must be a number above 0, not {text!r}")
    return seconds


def _theorems(text: str) -> list[str]:
    names = [name.strip().lower().replace("-", "_") for name in text.split(",") if name.strip()]
    for name in names:
        if name not in geokit.THEOREMS:
            nearest = get_close_matches(name, list(geokit.THEOREMS), n=1)
            hint = f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(geokit.THEOREMS)}"
            raise argparse.ArgumentTypeError(f"unknown theorem {name!r}: {hint}")
    return names


def add_search_options(parser: argparse.ArgumentParser) -> None:
    from geokit.solver import STRATEGIES

    search = parser.add_argument_group("search")
    strategy: dict[str, Any] = {"choices": list(STRATEGIES), "type": str.lower, "metavar": "NAME"}
    search.add_argument("--strategy", default="exhaustive", **strategy, help="%(choices)s (default: %(default)s)")
    search.add_argument("--fallback", **strategy, help="a second strategy, for what the first leaves unsolved")
    search.add_argument("--beam", type=positive_integer, metavar="N", help="dqn's beam width (default: 5)")
    search.add_argument("--model", metavar="NAME", help="dqn's agent: a shipped one's name, or a checkpoint's path")
    search.add_argument("--tries", type=_count, metavar="N", help="try at most this many theorems on a problem")
    search.add_argument("--seconds", type=_seconds, metavar="S", help="time limit for each problem")
    search.add_argument("--seed", type=_count, default=0, metavar="N", help="for the strategies that draw lots")
    search.add_argument("--theorems", type=_theorems, metavar="A,B", help="use only these theorems")
    search.add_argument("--without", type=_theorems, metavar="A,B", default=[], help="never use these theorems")


def search_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `geokit.solve`. What was not given is left to its defaults."""
    if (arguments.beam or arguments.model) and "dqn" not in (arguments.strategy, arguments.fallback):
        raise ValueError(f"--{'beam' if arguments.beam else 'model'} goes with --strategy dqn")
    names = ("strategy", "fallback", "beam", "model", "tries", "seconds", "seed", "theorems")
    options = {name: value for name in names if (value := getattr(arguments, name)) is not None}
    if arguments.without:
        allowed = options.get("theorems", geokit.THEOREMS)
        options["theorems"] = [name for name in allowed if name not in arguments.without]
    return options


def add_spread_options(parser: argparse.ArgumentParser) -> None:
    """`--jobs` and `--cluster`, for `parallel_map`."""
    parser.add_argument("--jobs", type=positive_integer, default=1, metavar="N", help="processes to use (default: 1)")
    parser.add_argument("--cluster", "--dask", metavar="ADDRESS", help="run on the Dask scheduler at this address")


def prepare_out(arguments: argparse.Namespace) -> None:
    """Find out now that `--out` cannot be used, and not after an hour's work."""
    if arguments.out:
        if arguments.out.is_dir() or arguments.out.resolve() == Path(arguments.problems).resolve():
            raise ValueError(f"--out needs a file of its own, not {arguments.out}")
        arguments.out.parent.mkdir(parents=True, exist_ok=True)
