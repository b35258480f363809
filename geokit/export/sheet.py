"""Solutions as rows of a spreadsheet."""

from pathlib import Path
from typing import Any

from geokit import spreadsheet
from geokit.solution import Solution

COLUMNS = (*spreadsheet.COLUMNS, "estimate", "wording", *spreadsheet.EFFORT, "extra")


def start_sheet(solution: Solution, path: Path) -> None:
    spreadsheet.save_results(path, [_result(solution)], COLUMNS)


def add_to_sheet(solution: Solution, path: Path) -> None:
    spreadsheet.append_result(path, _result(solution), COLUMNS)


def _result(solution: Solution) -> dict[str, Any]:
    wording = solution.wording or (solution.problem.text if solution.problem else "")
    return solution.to_result() | {
        "part": solution.part,
        "parts": list(map(_result, solution.parts)),
        "seconds": round(solution.seconds, 6),
        "wording": " ".join(wording.split()),
    }
