"""Results as CSV or TSV, written so that a spreadsheet shows each text as it is, and runs none of it."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from geokit.storage import write_whole

SEPARATORS = {".csv": ",", ".tsv": "\t"}
COLUMNS = ("id", "part", "status", "value", "unit", "rounded", "exact", "theorems", "tried", "seconds", "message")
EFFORT = ("fresh", "work", "passes")

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}")  # is shown just as it was written
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠#']|[\t\r]")
# Where a spreadsheet expects another separator, it starts a new cell here.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?="*[=+\-@])')
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,3}(?:ary|ber|ch|il|ust)|[eyt])?"
_LETTERS_OF_A_VALUE = re.compile(rf"{_MONTH}|(?<=[\d ])(?:[ap]m?|e|t)", re.IGNORECASE)

Result = Mapping[str, Any]  # as `geokit solve --json` prints it


def is_sheet(path: str | Path) -> bool:
    return Path(path).suffix.lower() in SEPARATORS


def save_results(path: str | Path, results: Iterable[Result], columns: Sequence[str]) -> None:
    # Without the byte-order mark, Excel takes UTF-8 for the system's code page.
    write_whole(path, "\ufeff" + _lines(path, [columns, *_rows(results, columns)]))


def append_result(path: Path, result: Result, columns: Sequence[str]) -> None:
    with path.open("a", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.write(_lines(path, _rows([result], columns)))


def guarded(text: str) -> str:
    """With the apostrophe by which spreadsheets know text, if it could pass for a formula, a number or a date."""
    text = _INNER_FORMULA.sub("'", text)
    if not _WHOLE_NUMBER.fullmatch(text) and (_FORMULA.match(text) or _would_be_converted(text)):
        return "'" + text
    return text


def unguarded(cell: str) -> str:
    """The text of a cell that was kept from conversion, as '007 or as ="007"."""
    if formula := re.fullmatch(r'="([^"]*)"', cell):
        return formula[1]
    if cell.startswith("'") and guarded(cell[1:]) == cell:
        return cell[1:]
    return cell


def _would_be_converted(text: str) -> bool:
    """007, 1-2, 3/4, (1), 1e5, 8.50, 2 pm and MAR1 would all be turned into numbers or dates."""
    rest = _LETTERS_OF_A_VALUE.sub("", text)
    is_numeric = any(map(str.isdigit, rest)) and not any(map(str.isalpha, rest))
    return is_numeric or text.strip().lower() in ("true", "false")


def _rows(results: Iterable[Result], columns: Sequence[str]) -> Iterator[list[Any]]:
    """A question in parts has a row for each part."""
    for result in results:
        for part in result.get("parts") or [result]:
            row = {**part, "id": result.get("id"), "extra": result.get("extra") or None}
            yield [_cell(row.get(column)) for column in columns]


def _cell(value: Any) -> Any:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        return guarded(value)
    if isinstance(value, float):
        return f"{value:.13g}"
    return value


def _lines(path: str | Path, rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=SEPARATORS[Path(path).suffix.lower()]).writerows(rows)
    return text.getvalue()
