"""geokit solve: exits 0 when every problem is solved or proved, 2 when any input is invalid, and otherwise 1."""

import argparse
import json
import math
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

import geokit
from geokit.cli.exporting import Exporter
from geokit.cli.options import add_search_options, add_spread_options, given, search_options
from geokit.cli.output import not_installed, say
from geokit.engine.proof.prose import LAYOUTS
from geokit.export import from_json, to_json
from geokit.files import Unreadable, read_problems, read_stream
from geokit.language.repair import is_goal
from geokit.problem import Problem, ProblemError
from geokit.solution import Solution
from geokit.spreadsheet import is_sheet

EXIT_STATUS = {"solved": 0, "proved": 0, "invalid": 2}


def configure(parser: argparse.ArgumentParser) -> None:
    files = ".json, .jsonl, .csv, .tsv, .txt or .md files, folders, or - for standard input"
    parser.add_argument("paths", nargs="*", metavar="PATH", help=files)
    parser.add_argument("--text", help="a problem in English; with a PATH, the question to ask of its figure")
    parser.add_argument("--image", type=Path, metavar="FILE", help="the diagram that goes with --text")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each problem")
    exports = "also save all results as one .csv or .tsv, or each solution as .json, .md, .tex or .html: out/{id}.md"
    parser.add_argument("--export", type=Path, metavar="FILE", help=exports)
    parser.add_argument("--layout", choices=LAYOUTS, default="table", help="how a proof is printed and exported")
    add_spread_options(parser)
    add_search_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.image and (arguments.paths or arguments.text is None):
        raise ValueError("--image goes with --text, which asks the question, and with no PATH")
    if not arguments.paths and arguments.text is None:
        raise ValueError('give a file of problems, or one in English with --text "..."')
    exporter = arguments.export and Exporter(arguments.export, arguments.paths, arguments.seconds or math.inf)
    options = search_options(arguments)
    # A missing or damaged model is the command's fault, and not each problem's.
    if arguments.model or arguments.ranking:
        geokit.solve(Problem(), **options)
    exports_proofs = bool(exporter) and not is_sheet(arguments.export)
    options["polish"] = exports_proofs or not arguments.json
    answer = partial(_answer, options, arguments.json, bool(exporter), arguments.layout)
    if arguments.jobs > 1 or arguments.cluster:
        from geokit.parallel import KILLED, parallel_map

        def killed(problem: Problem | Unreadable) -> tuple[str, ...]:
            solution = Solution(problem.id, "unsolved", message=KILLED, extra=problem.extra or {})
            return _written(solution, arguments.json, bool(exporter))

        spread = given(arguments, ("jobs", "cluster"))
        answers = parallel_map(answer, _problems(arguments), on_killed=killed, **spread)
    else:
        answers = map(answer, _problems(arguments))
    worst = 0
    for number, (status, output, stored) in enumerate(answers):
        worst = max(worst, EXIT_STATUS.get(status, 1))
        if number and not arguments.json:
            output = "\n" + output
        if not exporter:
            print(output, flush=True)
            continue
        try:
            exporter.save(from_json(stored).laid_out(arguments.layout))
        except (OSError, ValueError) as error:  # the rest may still be saved
            print(f"geokit solve: problem {number + 1} was not exported: {error}", file=sys.stderr)
            worst = 2
        say(output)
    return worst


def _problems(arguments: argparse.Namespace) -> Iterator[Problem | Unreadable]:
    if not arguments.paths:
        yield _asked(Problem(image=arguments.image), arguments.text)
    for path in arguments.paths:
        if path == "-":
            problems = read_stream(cast(BufferedReader, sys.stdin.buffer), "standard input", Path())
        else:
            problems = read_problems(path)
        for problem in problems:
            yield _asked(problem, arguments.text)


def _asked(problem: Problem | Unreadable, text: str | None) -> Problem | Unreadable:
    """The problem with the text as its question, in place of any that it had."""
    if text is None or isinstance(problem, Unreadable):
        return problem
    givens = tuple(literal for literal in problem.literals if not is_goal(literal))
    try:
        return replace(problem, literals=givens, text=text)
    except ProblemError as error:
        return Unreadable(problem.id, str(error), dict(problem.extra))


def _answer(
    options: dict[str, Any], as_json: bool, store: bool, layout: str, problem: Problem | Unreadable
) -> tuple[str, ...]:
    if isinstance(problem, Unreadable):
        solution = Solution(problem.id, "invalid", message=problem.message)
    else:
        try:
            solution = geokit.solve(problem, **options)
        except ModuleNotFoundError as error:
            solution = Solution(problem.id, "unsolved", message=not_installed(error))
        except Exception as error:  # even a fault of our own must not stop the rest of a batch
            if os.environ.get("GEOKIT_DEBUG"):
                raise
            message = f"geokit failed on this problem ({type(error).__name__}: {error}); GEOKIT_DEBUG=1 shows where"
            solution = Solution(problem.id, "unsolved", message=message)
    solution = replace(solution, extra=problem.extra or {})
    return _written(solution.laid_out(layout), as_json, store)


def _written(solution: Solution, as_json: bool, store: bool) -> tuple[str, ...]:
    """The status, what to print, and what to export."""
    output = json.dumps(solution.to_result()) if as_json else str(solution)
    stored = to_json(solution) if store else ""
    return solution.status, output, stored
