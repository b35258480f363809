"""The one table printer: text that reads as well in a terminal as it renders as Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

__all__ = ["Table"]

NONE = "–"  # in a cell that has no figure


@dataclass(frozen=True)
class Table:
    """The first `labels` columns are words, set left. The others are figures, set right."""

    head: list[str]
    rows: list[list[str]]
    labels: int = 1

    def __str__(self) -> str:
        columns = []
        for number, cells in enumerate(zip(self.head, *self.rows)):
            width = max(3, *map(len, cells))
            if number < self.labels:
                column = [cell.ljust(width) for cell in cells]
                column.insert(1, "-" * width)
            else:
                column = [cell.rjust(width) for cell in cells]
                column.insert(1, ":".rjust(width, "-"))
            columns.append(column)
        return _piped(zip(*columns))

    def unpadded(self) -> str:
        """For cells of prose, which are too uneven to line up. All are set left."""
        return _piped([self.head, [":--"] * len(self.head), *self.rows])

    def html(self, caption: str) -> str:
        rows = [_tagged("th", self.head)]
        for row in self.rows:
            rows.append(_tagged("th", row[: self.labels]) + _tagged("td", row[self.labels :]))
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return f"<table><caption>{escape(caption)}</caption>{body}</table>"

    def to_pandas(self) -> pandas.DataFrame:
        """The figures as numbers. Those written "62.5 ± 3.1" get a second column, whose heading ends in " ±"."""
        records = []
        for row in self.rows:
            record: dict[str, Any] = dict(zip(self.head[: self.labels], row))
            for heading, cell in zip(self.head[self.labels :], row[self.labels :]):
                figure, _, margin = cell.strip("*").partition(" ± ")
                record[heading] = _number(figure)
                if margin:
                    record[f"{heading} ±"] = _number(margin)
            records.append(record)
        return data_frame(records)

    def __repr__(self) -> str:
        return f"<Table: {len(self.rows)} rows of {', '.join(self.head)}>"

    _repr_markdown_ = __str__


def data_frame(records: Iterable[Mapping[str, Any]]) -> pandas.DataFrame:
    try:
        import pandas
    except ModuleNotFoundError as error:
        remedy = "run `pip install pandas`, or install geokit with its extra `research`"
        raise ModuleNotFoundError(f"to_pandas needs pandas: {remedy}", name="pandas") from error
    return pandas.DataFrame(list(records))


def _number(cell: str) -> float | str | None:
    with suppress(ValueError):
        return float(cell.replace("−", "-").replace(",", ""))
    return None if cell == NONE else cell


def _piped(rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def _tagged(tag: str, cells: list[str]) -> str:
    return "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells)
