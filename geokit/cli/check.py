"""geokit check: exits 0 when every solution holds, 2 when any file cannot be read, and otherwise 1."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from geokit.checker import Verdict, check
from geokit.cli.options import add_syllabus_options, syllabus_option, theorem_names
from geokit.solution import Solution


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a .json file from geokit solve --export")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.add_argument("--theorems", type=theorem_names, metavar="A,B", help="allow only these theorems")
    add_syllabus_options(parser)


def run(arguments: argparse.Namespace) -> int:
    syllabus = syllabus_option(arguments)
    worst = 0
    for path in arguments.paths:
        try:
            solution = Solution.load(path)
        except (ValueError, OSError) as error:
            verdict = Verdict(None, str(error))
            worst = 2
        else:
            verdict = check(solution, theorems=arguments.theorems, **syllabus)
            worst = max(worst, int(not verdict))
        if arguments.json:
            print(json.dumps({"path": str(path), "holds": bool(verdict), **asdict(verdict)}), flush=True)
        else:
            print(f"{path}: {verdict}", flush=True)
    return worst
