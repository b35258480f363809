"""An evaluation's results: as a table, and as a file."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import asdict, dataclass, field, fields, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from geokit import spreadsheet
from geokit.datasets import deep, geometry3k
from geokit.evaluation.scoring import Result, measures
from geokit.extra import flattened
from geokit.storage import EVALUATION, write_whole
from geokit.tables import Table, data_frame

if TYPE_CHECKING:
    import pandas

# The table's columns, with their decimal places.
COLUMNS = {
    "n": 0,
    "strict": 1,
    "choice": 1,
    "wrong": 1,
    "steps": 2,
    "no_step": 0,
    "tried": 1,
    "fresh": 1,
    "work": 0,
    "passes": 1,
    "median_ms": 1,
    "max_ms": 1,
}
CATEGORIES = (*geometry3k.CATEGORIES, *deep.CATEGORIES)
SCORES = ("strict", "nearest", "categories")
SHEET = (*spreadsheet.COLUMNS, *SCORES, *spreadsheet.EFFORT)  # and then the extra fields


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

    def records(self) -> list[dict[str, Any]]:
        """Each result as a flat dictionary, with `wrong` and with the problem's extra fields."""
        return [flattened(asdict(one) | {"wrong": one.answered and not one.strict}) for one in self.results]

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each problem."""
        return data_frame(self.records())

    def save(self, path: str | Path, *, messages: bool = True) -> None:
        """Write JSON, or a .csv or .tsv sheet. Messages quote the problems, so leave them out of what you publish."""
        results = self.results if messages else self.without_messages().results
        if spreadsheet.is_sheet(path):
            rows = [row for result in results for row in _for_a_sheet(result)]
            spreadsheet.save_results(path, rows, list(dict.fromkeys(chain(SHEET, *rows))))
            return
        head = json.dumps(EVALUATION.header | {"settings": self.settings, "measures": self.measures})
        lines = ",\n".join(json.dumps(_for_json(result)) for result in results)  # one to a line, for diffs
        write_whole(path, head.removesuffix("}") + f', "results": [\n{lines}\n]}}\n')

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
        columns = {column: places for column, places in COLUMNS.items() if column in self.measures}
        rows = []
        for name, row in ({"All": self.measures} | self.by_category).items():
            rows.append([name, *(f"{row[column]:.{places}f}" for column, places in columns.items())])
        return Table(["", *(column.replace("_", " ") for column in columns)], rows)

    def _caption(self) -> str:
        statuses = ", ".join(f"{count} {status}" for status, count in self.statuses.items())
        return f"{self.settings.get('strategy')} on {self.settings.get('problems')}: {statuses}"

    def __str__(self) -> str:
        return f"{self._caption()}\n{self._table()}"

    def _repr_html_(self) -> str:
        return self._table().html(self._caption())


def _for_json(result: Result) -> dict[str, Any]:
    optional = ("unit", "rounded", "parts", "extra")
    return {name: value for name, value in asdict(result).items() if value or name not in optional}


def _for_a_sheet(result: Result) -> list[dict[str, Any]]:
    """A row for each part. The key is that of the first, so the scores go in its row."""
    whole = asdict(result)
    parts = whole["parts"] or [whole]
    parts[0] |= {name: whole[name] for name in SCORES}
    rows = [{name: part.get(name) for name in SHEET} | {"id": result.id, "extra": result.extra} for part in parts]
    return list(map(flattened, rows))
