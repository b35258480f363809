"""An evaluation's results: as a table, and as a file."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import asdict, dataclass, field, fields
from html import escape
from pathlib import Path
from typing import Any

from geokit.datasets.geometry3k import CATEGORIES
from geokit.evaluation.scoring import Result, measures
from geokit.files import write_whole

FORMAT, VERSION = "geokit-evaluation", 1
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
        """The measures for each of the papers' categories that has a problem. A problem may be in several."""
        groups = {name: [result for result in self.results if name in result.categories] for name in CATEGORIES}
        return {name: measures(results) for name, results in groups.items() if results}

    @property
    def statuses(self) -> dict[str, int]:
        return dict(Counter(result.status for result in self.results).most_common())

    @property
    def misses(self) -> list[Result]:
        return [result for result in self.results if not result.strict]

    def save(self, path: str | Path, *, messages: bool = True) -> None:
        """Write a JSON file. Messages quote the problems, so leave them out of what you publish."""
        head = {"format": FORMAT, "version": VERSION, "settings": self.settings, "measures": self.measures}
        rows = (json.dumps(asdict(result) | ({} if messages else {"message": ""})) for result in self.results)
        write_whole(path, json.dumps(head)[:-1] + ', "results": [\n' + ",\n".join(rows) + "\n]}\n")

    @classmethod
    def load(cls, path: str | Path) -> Evaluation:
        try:
            data = json.loads(Path(path).read_bytes())
            if data["format"] != FORMAT:
                raise ValueError(f"its format is {data['format']!r}")
            if data["version"] <= VERSION:
                names = [column.name for column in fields(Result)]
                return cls(data["settings"], [Result(*(row[name] for name in names)) for row in data["results"]])
        except (ValueError, LookupError, TypeError) as error:
            raise ValueError(
                f"{path} is damaged or is not an evaluation ({error}): run the evaluation again"
            ) from error
        raise ValueError(f"{path} was written by a newer geokit (format version {data['version']}): upgrade to read it")

    def _table(self) -> list[list[str]]:
        rows = {"All": self.measures} | self.by_category
        body = [
            [name, *(f"{row[column]:.{places}f}" for column, places in COLUMNS.items())] for name, row in rows.items()
        ]
        return [["", *(column.replace("_", " ") for column in COLUMNS)], *body]

    def _caption(self) -> str:
        statuses = ", ".join(f"{count} {status}" for status, count in self.statuses.items())
        return f"{self.settings.get('strategy')} on {self.settings.get('problems')}: {statuses}"

    def __str__(self) -> str:
        lines = (f"{name:<9}" + "".join(f"{cell:>10}" for cell in cells) for name, *cells in self._table())
        return "\n".join([self._caption(), *lines])

    def _repr_html_(self) -> str:
        head, *body = self._table()
        rows = ["".join(f"<th>{cell}</th>" for cell in head)]
        rows += [f"<th>{name}</th>" + "".join(f"<td>{cell}</td>" for cell in cells) for name, *cells in body]
        return (
            f"<table><caption>{escape(self._caption())}</caption>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
        )
