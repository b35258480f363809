"""Problems in CSV or TSV, one a row, as spreadsheets save them. The header shows which separator is in use."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from geokit import limits
from geokit.files.columns import STATEMENTS, Columns, known_fields
from geokit.files.keys import decimal_mark
from geokit.files.text import TOO_LONG, Readings, Source, Unreadable, decoded
from geokit.parsing.parts import asks
from geokit.problem import ProblemError

_NONE = "\x1f"  # for a sheet of one column, whose commas need not be quoted
_SEPARATORS = _NONE + ",;\t|"
_RARE_SEPARATORS = ":~^ "  # these also stand between the words of a title
_DECLARED = re.compile(r'"?sep=(?P<separator>[^"\n])"?\W*', re.IGNORECASE)
_EMPTY_CELL = re.compile(r":?-*:?")  # the rule under the header of a Markdown table is an empty row
_TOTAL = re.compile(r"(grand |sub)?totals?( marks)?:?", re.IGNORECASE)
_OPENING = 2**16  # characters, in which the header is sought


class Header(NamedTuple):
    fields: int  # how many it names
    separator: str
    row: int


class _Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]
    fault: str = ""
    warnings: tuple[str, ...] = ()


def find_header(source: Source) -> Header | None:
    """Of the first rows, under any separator, the one that names the most fields. A title may stand above it."""
    lines = _opening(source)
    separators = _SEPARATORS + _RARE_SEPARATORS
    if declared := _DECLARED.fullmatch(lines[0]):
        separators = declared["separator"]
    headers = []
    for separator in separators:
        for row in islice(_rows(lines, separator, source.number), limits.TITLE_ROWS + 1):
            fields = known_fields(row.cells)
            is_prose = not declared and separator in _RARE_SEPARATORS and len(fields) < len(row.cells)
            if fields & STATEMENTS and not is_prose:
                headers.append(Header(len(fields), separator, row.number))
    return max(headers, key=lambda header: header.fields, default=None)


def read_sheet(source: Source) -> Readings:
    header = find_header(source)
    if header is None:
        advice = "above the questions, add a row that heads their column 'text' or 'question'"
        yield Unreadable(None, f"{source.name} has no header: {advice}")
        return
    opening = list(_rows(_opening(source), header.separator, source.number))
    lines = (line for _, line in source.lines())
    for row in _rows(lines, header.separator, source.number):
        if row.number < header.row and not any(map(_is_a_question, row.cells)):
            continue
        place = f"{source.name}, row {row.number}"
        if row.number < header.row:
            yield Unreadable(None, f"{place}: this question stands above the header")
        elif row.number == header.row or _is_a_header(row, header):  # sheets that were joined have several
            try:
                columns = Columns(row.cells)
            except ProblemError as error:
                yield Unreadable(None, f"{place}: {error}")
                return
            keys = (columns.cells_by_field(each.cells).get("answer", "") for each in opening)
            # Spreadsheets separate with semicolons where the comma is the decimal mark.
            mark = decimal_mark(keys) or ("," if header.separator == ";" else "")
            opening = []
        elif row.fault:
            yield Unreadable(f"row {row.number}", f"{place}: {row.fault}")
        elif not _is_a_caption(row, columns):
            name = columns.cells_by_field(row.cells).get("id", f"row {row.number}")
            try:
                problem = columns.problem(row.cells, mark, source.folder)
                yield replace(problem, id=name, warnings=row.warnings + problem.warnings)
            except ProblemError as error:
                yield Unreadable(name, f"{place}: {error}", columns.extra(row.cells))


def _opening(source: Source) -> list[str]:
    return re.findall(r".*\n|.+", source.peek(_OPENING)[:_OPENING])


def _is_a_header(row: _Row, first: Header) -> bool:
    fields = known_fields(row.cells)
    return len(fields) >= first.fields and bool(fields & STATEMENTS)


def _is_a_question(cell: str) -> bool:
    """Not a title such as "Find the missing angle"."""
    return asks(cell) and cell.endswith((".", "?")) and any(map(str.isdigit, cell))


def _is_a_caption(row: _Row, columns: Columns) -> bool:
    """A row of totals, or a lone cell beside the questions: "Section B", or the number of a row that was not used."""
    first, *others = filter(None, row.cells)
    fields = columns.cells_by_field(row.cells)
    if fields.keys() & STATEMENTS:
        return bool(_TOTAL.fullmatch(fields.get("text", "")))
    return bool(_TOTAL.fullmatch(first)) or not (others or asks(first))


def _rows(lines: Iterable[str], separator: str, number: int) -> Iterator[_Row]:
    """Those that are not empty. A quoted cell may take several lines."""
    taken: list[str] = []
    warnings: set[str] = set()
    size = 0

    def counted(line: str) -> str:
        nonlocal size
        size += len(line)
        if size > limits.PROBLEM_CHARACTERS:
            raise csv.Error(TOO_LONG)
        taken.append(line)
        if not line.strip(separator + "\n"):  # Excel may save a million empty rows
            return line
        text, doubts = decoded(line)
        warnings.update(doubts)
        return text.lstrip("\ufeff").replace("\x1a", "")  # the marks that joining files and DOS editors leave

    reader = csv.reader(map(counted, lines), delimiter=separator, skipinitialspace=separator != " ", strict=True)
    with suppress(StopIteration):
        while True:
            try:
                cells = [cell.strip() for cell in next(reader)]
                if taken and _DECLARED.fullmatch(taken[0]):
                    number -= 1  # a spreadsheet does not show this line
                elif len(cells) > limits.COLUMNS:
                    yield _Row(number, [], f"it has {len(cells):,} cells, over the limit of {limits.COLUMNS:,}")
                elif any(cells) and not all(map(_EMPTY_CELL.fullmatch, cells)):
                    yield _Row(number, cells, warnings=tuple(warnings))
            except csv.Error as error:
                yield _Row(number, [], _explained(error, len(taken)))
            number += 1
            size = 0
            taken.clear()
            warnings.clear()


def _explained(error: csv.Error, lines: int) -> str:
    cause = 'a double quote is not closed, or stands in a quoted cell and is not doubled ("")'
    if str(error) == TOO_LONG:
        cause = f"it is {TOO_LONG}"
    elif "limit" in str(error):
        cause = f"a cell is longer than the limit of {csv.field_size_limit()} characters, or its quote is not closed"
    if lines > 1:
        cause += f"; {lines} lines were passed over"
    return cause
