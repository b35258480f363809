"""An evaluation's results: as a table, and as a file."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from geokit import spreadsheet
from geokit.datasets import deep, geometry3k
from geokit.evaluation.scoring import Result, measures
from geokit.storage import EVALUATION, write_whole
from geokit.tables import Table

# The table's columns, with their decimal places.
COLUMNS = {
    "n": 0,
    "strict": 1,
    "choice": 1,
    "wrong": 1,
    "steps": 2,
    "no_step": 0,
    "tried": 1,
    "median_ms": 1,
    "max_ms": 1,
}
CATEGORIES = (*geometry3k.CATEGORIES, *deep.CATEGORIES)
SCORES = ("strict", "nearest", "categories")


@dataclass(frozen=True)
class Evaluation:
    """What was run, and each problem's result. It prints, and shows in a notebook, as a table."""

    settings: dict[str, Any]
    results: list[Result] = field(repr=False)

    @property
    def measures(self) -> dict[str, float]:
        return measures(self.results)

    @property
    def by_category(self) -> dict[str, dict[str, float]]:
        """The measures for each of the papers' categories, or each source and depth. A problem may be in several."""
        categories = {}
        for name in CATEGORIES:
            if results := [result for result in self.results if name in result.categories]:
                categories[name] = measures(results)
        return categories

    @property
    def statuses(self) -> dict[str, int]:
        return dict(Counter(result.status for result in self.results).most_common())

    @property
    def misses(self) -> list[Result]:
        return [result for result in self.results if not result.strict]

    def save(self, path: str | Path, *, messages: bool = True) -> None:
        """Write JSON, or a .csv or .tsv sheet. Messages quote the problems, so leave them out of what you publish."""
        results = self.results if messages else self.without_messages().results
        if spreadsheet.is_sheet(path):
            spreadsheet.save_results(path, map(_for_a_sheet, results), (*spreadsheet.COLUMNS, *SCORES))
            return
        head = json.dumps(EVALUATION.header | {"settings": self.settings, "measures": self.measures})
        rows = ",\n".join(json.dumps(_for_json(result)) for result in results)  # one to a line, for diffs
        write_whole(path, head.removesuffix("}") + f', "results": [\n{rows}\n]}}\n')

    def without_messages(self) -> Evaluation:
        results = []
        for result in self.results:
            results.append(replace(result, message="", parts=[part | {"message": ""} for part in result.parts]))
        return replace(self, results=results)

    @classmethod
    def load(cls, path: str | Path) -> Evaluation:
        names = [column.name for column in fields(Result)]
        with EVALUATION.opening(path) as data:
            results = [Result(**{name: row[name] for name in names if name in row}) for row in data["results"]]
            return cls(data["settings"], results)

    def _table(self) -> Table:
        rows = []
        for name, row in ({"All": self.measures} | self.by_category).items():
            rows.append([name, *(f"{row[column]:.{places}f}" for column, places in COLUMNS.items())])
        return Table(["", *(column.replace("_", " ") for column in COLUMNS)], rows)

    def _caption(self) -> str:
        statuses = ", ".join(f"{count} {status}" for status, count in self.statuses.items())
        return f"{self.settings.get('strategy')} on {self.settings.get('problems')}: {statuses}"

    def __str__(self) -> str:
        return f"{self._caption()}\n{self._table()}"

    def _repr_html_(self) -> str:
        return self._table().html(self._caption())


def _for_json(result: Result) -> dict[str, Any]:
    optional = ("unit", "rounded", "parts")
    return {name: value for name, value in asdict(result).items() if value or name not in optional}


def _for_a_sheet(result: Result) -> dict[str, Any]:
    """The key is that of the first part, so the scores go in its row."""
    row = asdict(result)
    if result.parts:
        row["parts"][0] |= {name: row[name] for name in SCORES}
    return row
