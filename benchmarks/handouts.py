"""Compile the LaTeX export of every built-in problem.

    python benchmarks/handouts.py FOLDER [--layout paragraph]

It needs pdflatex. The pages are left in FOLDER to be looked at. The exit status is 1 when one does not compile, runs
over its margin or takes a second page.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import geokit
from geokit.engine.proof.prose import LAYOUTS

COMMAND = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode"]


def fault_of(page: Path) -> str:
    run = subprocess.run([*COMMAND, page.name], cwd=page.parent, capture_output=True, text=True, errors="replace")
    log = run.stdout.replace("\n", "")
    if run.returncode:
        return "does not compile"
    if "Overfull" in log or "Missing character" in log:
        return "runs over its margin, or lacks a letter"
    return "" if "(1 page," in log else "takes a second page"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--layout", choices=LAYOUTS, default="table")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    problems, faults = geokit.load_builtin(), 0
    for problem in problems:
        page = arguments.folder / f"{problem.id}.tex"
        geokit.solve(problem).laid_out(arguments.layout).save(page)
        if fault := fault_of(page):
            print(f"{page} {fault}")
            faults += 1
    print(f"{len(problems)} pages, {faults} with a fault")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
