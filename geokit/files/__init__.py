"""Reading problems as people really save them, in any common encoding or layout."""

import io
import re
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from geokit import limits
from geokit.files import alphageometry, geometry3k
from geokit.files.json_files import read_document, read_json_lines
from geokit.files.lenient_json import SPACE
from geokit.files.sheets import find_header, read_sheet
from geokit.files.text import Readings, Source, Unreadable
from geokit.files.worksheets import read_worksheet
from geokit.problem import Problem, ProblemError
from geokit.spreadsheet import is_sheet

__all__ = ["Unreadable", "load_problems", "read_problems", "read_stream"]

JSON_SUFFIXES = (".json", ".jsonl")
TYPED_SUFFIXES = (".csv", ".tsv", ".txt", ".md")
IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "gzip-compressed",
    b"%PDF": "a PDF",
}
_JSON_DOCUMENT = re.compile(r'\{$|\[\s*($|[\[\]{"])')  # and not "[1] In triangle ABC"
_JSON_LINE = re.compile(r'^[ \t]*\{ ?"', re.MULTILINE)


def load_problems(path: str | Path) -> list[Problem]:
    """The problems in a folder, or a file of JSON, CSV, text or Markdown. Raises ProblemError at the first bad one."""
    problems: list[Problem] = []
    for problem in read_problems(path):
        if isinstance(problem, Unreadable):
            raise ProblemError(problem.message)
        if len(problems) == limits.PROBLEMS:
            raise ProblemError(f"{path} is over the limit of {limits.PROBLEMS:,} problems to hold at once: split it")
        problems.append(problem)
    return problems


def read_problems(path: str | Path) -> Readings:
    """Like `load_problems`, but one at a time, in constant memory for JSON Lines and sheets, and never raising."""
    path = Path(path)
    try:
        if path.is_dir():
            yield from _read_folder(path)
        elif path.suffix.lower() in IMAGE_SUFFIXES:
            yield Problem(id=path.stem, image=path)
        else:
            with path.open("rb") as stream:
                yield from read_stream(stream, str(path), path.parent)
    except OSError as error:
        yield Unreadable(None, f"cannot read {path}: {error.strerror}")


def read_stream(stream: io.BufferedReader, name: str, folder: Path) -> Readings:
    """The problems in an open file, which messages call `name`, and whose images are relative to `folder`."""
    for signature, kind in _NOT_TEXT.items():
        if stream.peek(4).startswith(signature):
            yield Unreadable(None, f"{name} is {kind}: save the problems as .csv, .txt or .jsonl")
            return
    with closing(Source(stream, name, folder)) as source:
        problems = _read_text(source)
        yield next(problems, Unreadable(None, f"{name} holds no problems"))
        yield from problems


def _read_text(source: Source) -> Readings:
    while (first := source.peek_line()) and SPACE.fullmatch(first):
        source.skip_line()
    if first:
        yield from _reader_for(source, first.strip())(source)


def _reader_for(source: Source, opening: str) -> Callable[[Source], Readings]:
    """What a file holds counts for more than what it is called: Excel saves tables as .txt, and a pipe has no name."""
    suffix = Path(source.name).suffix.lower()
    if suffix == ".json" or _JSON_DOCUMENT.match(opening):
        return read_document
    if suffix == ".jsonl" or opening.startswith("{"):
        return read_json_lines
    if alphageometry.holds_constructions(source):
        return alphageometry.read_constructions
    header = find_header(source)
    if header and (is_sheet(source.name) or header.fields > 1):
        return read_sheet
    if suffix != ".txt" and _JSON_LINE.search(source.peek(limits.PROBLEM_CHARACTERS)):
        return read_json_lines  # whose first line is damaged
    if is_sheet(source.name):
        return read_sheet  # which will ask for a header
    return read_worksheet


def _read_folder(folder: Path) -> Readings:
    """A Geometry3K problem folder, or a folder of those or of problem files."""
    if (folder / geometry3k.QUESTION).exists() or (folder / geometry3k.LOGIC_FORMS).exists():
        try:
            yield geometry3k.read_problem(folder)
        except geometry3k.DatasetError as error:
            yield Unreadable(folder.resolve().name, str(error))
        return
    inside = sorted(folder.iterdir(), key=_numbers_in_order)
    # Beside JSON, sheets and texts are more likely to be results and notes.
    paths = list(filter(_holds_problems, inside)) or list(filter(_is_typed, inside))
    if not paths:
        yield Unreadable(
            None, f"{folder} holds no .json, .jsonl, .csv, .tsv, .txt or .md file and no Geometry3K problem"
        )
    for path in paths:
        if not path.name.startswith("."):
            yield from read_problems(path)


def _holds_problems(path: Path) -> bool:
    return (path / geometry3k.QUESTION).exists() or path.suffix.lower() in JSON_SUFFIXES


def _is_typed(path: Path) -> bool:
    return path.suffix.lower() in TYPED_SUFFIXES and path.stem.lower() != "readme"


def _numbers_in_order(path: Path) -> str:
    """So that 9 sorts before 10."""
    return path.stem.zfill(20) if path.stem.isdigit() else path.name
