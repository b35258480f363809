"""Options that several subcommands share."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

import geokit
from geokit.cli.output import Inputs, check_writable

CHECKPOINTS = user_cache_path("geokit", appauthor=False) / "checkpoints"
_SOLVE_KEYWORDS = ("strategy", "fallback", "beam", "model", "ranking", "tries", "seconds", "seed", "theorems")


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)


def add_number(parser: argparse._ActionsContainer, *flags: str, **details: Any) -> None:
    """An option that takes a whole number from 1 up."""
    parser.add_argument(*flags, metavar="N", type=positive_integer, **details)


def _count(text: str) -> int:
    return 0 if text == "0" else positive_integer(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise argparse.ArgumentTypeError(f"must be a number above 0, not {text!r}")


def comma_separated(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def theorem_names(text: str) -> tuple[str, ...]:
    names = comma_separated(text.lower().replace("-", "_"))
    for name in names:
        if name not in geokit.THEOREMS:
            hint = f"choose from {', '.join(geokit.THEOREMS)}"
            if nearest := get_close_matches(name, geokit.THEOREMS, n=1):
                hint = f"did you mean {nearest[0]}?"
            raise argparse.ArgumentTypeError(f"unknown theorem {name!r}: {hint}")
    return names


def given(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    """Those of the options that have a value."""
    values = vars(arguments)
    return {name: values[name] for name in names if values[name] is not None}


def add_search_options(parser: argparse.ArgumentParser) -> None:
    from geokit.solver import STRATEGIES

    search = parser.add_argument_group("search")
    strategy: dict[str, Any] = {"choices": list(STRATEGIES), "type": str.lower, "metavar": "NAME"}
    search.add_argument("--strategy", default="exhaustive", **strategy, help="%(choices)s (default: %(default)s)")
    search.add_argument("--fallback", **strategy, help="a second strategy, for what the first leaves unsolved")
    add_number(search, "--beam", help="dqn's beam width (default: 5)")
    search.add_argument("--model", metavar="NAME", help="dqn's agent: a shipped one's name, or a checkpoint's path")
    rankings = "of exhaustive's auxiliary points: heuristic (the default), learned, random, or a checkpoint's path"
    search.add_argument("--ranking", metavar="NAME", help=rankings)
    search.add_argument("--tries", type=_count, metavar="N", help="try at most this many theorems on a problem")
    search.add_argument("--seconds", type=_seconds, metavar="S", help="time limit for each problem")
    search.add_argument("--seed", type=_count, default=0, metavar="N", help="for the strategies that draw lots")
    search.add_argument("--theorems", type=theorem_names, metavar="A,B", help="use only these theorems")
    add_syllabus_options(search)


def _entries(text: str) -> list[str]:
    """Names with commas between them, or one rule whose words have a comma."""
    from geokit.syllabus import entry_named

    with suppress(ValueError):
        return [entry_named(text)]
    try:
        return list(map(entry_named, comma_separated(text)))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_syllabus_options(parser: argparse._ActionsContainer) -> None:
    from geokit.syllabus import PRESETS

    parser.add_argument("--syllabus", metavar="NAME", help=f"keep to {', '.join(PRESETS)}, or a .toml file")
    entries: dict[str, Any] = {"type": _entries, "action": "extend", "metavar": "A,B", "default": []}
    parser.add_argument("--without", **entries, help="never use these theorems or rules, or any trigonometry")
    parser.add_argument("--allow", **entries, help="add these theorems or rules to the syllabus")


def syllabus_option(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keyword `syllabus`, if any of its options was given."""
    if arguments.syllabus is None and not arguments.without:
        if arguments.allow:
            raise ValueError("--allow goes with --syllabus or --without")
        return {}
    base = geokit.Syllabus() if arguments.syllabus is None else arguments.syllabus
    return {"syllabus": geokit.Syllabus(base, allow=arguments.allow, forbid=arguments.without)}


def search_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `geokit.solve`. What was not given is left to its defaults."""
    options = given(arguments, _SOLVE_KEYWORDS)
    for name in ("beam", "model"):
        if options.get(name) and "dqn" not in (arguments.strategy, arguments.fallback):
            raise ValueError(f"--{name} goes with --strategy dqn")
    if options.get("ranking") and "exhaustive" not in (arguments.strategy, arguments.fallback):
        raise ValueError("--ranking goes with --strategy exhaustive")
    return options | syllabus_option(arguments)


def add_spread_options(parser: argparse.ArgumentParser) -> None:
    """`--jobs` and `--cluster`, for `parallel_map`."""
    add_number(parser, "--jobs", default=1, help="processes to use (default: 1)")
    parser.add_argument("--cluster", "--dask", metavar="ADDRESS", help="run on the Dask scheduler at this address")


def add_device_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", default="auto", help="auto (the default), cpu, cuda or mps")


def add_training_options(parser: argparse.ArgumentParser, name: str, data: str) -> None:
    """For a model that is trained on `data` which takes long to make, and is kept under runs/`name`."""
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the network, not the data (default: 0)")
    add_device_option(parser)
    out = f"holds the model, and the {data}, from which a stopped run resumes (default: %(default)s)"
    parser.add_argument("--out", type=Path, default=Path("runs", name), metavar="DIR", help=out)
    parser.add_argument("--save", type=Path, metavar="FILE", help="save the model under this name instead")
    add_spread_options(parser)


def add_run_options(parser: argparse.ArgumentParser) -> None:
    """What `evaluate` and `compare` share: the problems, where the results go, and how the work is spread."""
    sets = (
        "builtin (the default), a file of problems with answers, chains, jgex, imo, formalgeo:SPLIT, "
        "deep:SPLIT[:SOURCE] (val or test; geometry3k or formalgeo), or Geometry3K's SPLIT[:INPUTS]: "
        "train, val or test, with annotated, text, pgdp or image"
    )
    parser.add_argument("problems", nargs="?", default="builtin", metavar="SET", help=sets)
    add_number(parser, "--every", default=1, help="take every N-th problem")
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="save each problem's result here, as JSON, .csv or .tsv"
    )
    parser.set_defaults(checkpoints=CHECKPOINTS)
    add_spread_options(parser)


def run_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `evaluate` or `compare`. An `--out` that cannot be used fails now, not after an hour's work."""
    if arguments.out:
        if arguments.out.is_dir() or Inputs([arguments.problems]).may_include(arguments.out):
            raise ValueError(f"--out needs a file of its own, not {arguments.out}")
        check_writable(arguments.out)
    names = ("problems", "every", "jobs", "cluster", "checkpoints")
    return given(arguments, names) | {"progress": sys.stderr.isatty()}


@contextmanager
def resumable(what: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print(f"\nFinished {what} are kept: the same command carries on from here.", file=sys.stderr, end="")
        raise
