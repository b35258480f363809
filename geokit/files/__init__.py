"""Reading problems as people really save them, in any common encoding or layout."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from geokit import limits
from geokit.files import geometry3k
from geokit.files.lenient_json import SPACE, explain, id_in, parse_values
from geokit.files.text import Passage, joined, read_lines, take
from geokit.problem import Problem, ProblemError

__all__ = ["Unreadable", "load_problems", "read_problems", "read_stream"]

IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\x1f\x8b": "gzip-compressed",
    b"%PDF": "a PDF",
}
_LITERAL = re.compile(r"[A-Za-z]+\(.*\)\.?")
_TOO_LONG = f"longer than the limit of {limits.PROBLEM_CHARACTERS} characters"


class Unreadable(NamedTuple):
    """What stands in for a problem that could not be read, so that the rest of its file still can be."""

    id: str | None
    message: str


Readings = Iterator[Problem | Unreadable]


def load_problems(path: str | Path) -> list[Problem]:
    """The problems in a .json, .jsonl or .txt file, or a folder. Raises ProblemError at the first bad one."""
    problems = []
    for problem in read_problems(path):
        if isinstance(problem, Unreadable):
            raise ProblemError(problem.message)
        problems.append(problem)
    return problems


def read_problems(path: str | Path) -> Readings:
    """Like `load_problems`, but one at a time, in constant memory for JSON Lines, and never raising."""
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
            yield Unreadable(None, f"{name} is {kind}: save the problems as plain .json, .jsonl or .txt")
            return
    problems = _read_text(read_lines(stream), name, folder)
    yield next(problems, Unreadable(None, f"{name} holds no problems"))
    yield from problems


def _read_text(lines: Iterator[Passage], name: str, folder: Path) -> Readings:
    """The first line shows the layout, whatever the file is called."""
    lines = dropwhile(lambda line: SPACE.fullmatch(line.text), lines)
    first = next(lines, None)
    if first is None:
        return
    lines = chain([first], lines)
    opening = first.text.strip()
    if name.lower().endswith(".txt") and not opening.startswith(("{", "[")):
        yield _typed_problem(lines, name)
    elif name.lower().endswith(".json") or opening.startswith("[") or opening == "{":
        yield from _read_document(lines, name, folder)
    else:
        yield from _read_json_lines(lines, name, folder)


def _typed_problem(lines: Iterator[Passage], name: str) -> Problem | Unreadable:
    """A .txt file that is not JSON holds one problem: its English, or its literals, one a line."""
    title = Path(name).stem
    taken = take(lines, limits.PROBLEM_CHARACTERS)
    if taken is None:
        return Unreadable(title, f"{name} is {_TOO_LONG}")
    _, text, warnings = joined(taken)
    typed = tuple(line.strip() for line in text.splitlines() if not SPACE.fullmatch(line))
    try:
        if all(map(_LITERAL.fullmatch, typed)):
            return Problem(title, literals=typed, warnings=warnings)
        return Problem(title, text="\n".join(typed), warnings=warnings)
    except ProblemError as error:
        return Unreadable(title, f"{name}: {error}")


def _read_document(lines: Iterator[Passage], name: str, folder: Path) -> Readings:
    taken = take(lines, limits.FILE_BYTES)
    if taken is None:
        limit = f"the limit of {limits.FILE_BYTES // 2**20} MB"
        yield Unreadable(None, f"{name} is over {limit}: save it as .jsonl, one problem a line")
        return
    document = joined(taken)
    first, *others = document.text.strip().split("\n")
    if others and (_is_one_object(first) or _is_one_object(others[-1])):
        yield from _read_json_lines(taken, name, folder)
    else:
        yield from _problems_in(document, name, folder)


def _is_one_object(line: str) -> bool:
    with suppress(ValueError, RecursionError):
        return list(map(type, parse_values(line))) == [dict]
    return False


def _read_json_lines(lines: Iterable[Passage], name: str, folder: Path) -> Readings:
    for number, text, warnings in lines:
        if len(text) > limits.PROBLEM_CHARACTERS:
            yield Unreadable(id_in(text), f"{name}, line {number}: {_TOO_LONG}")
        else:
            line = Passage(number, text.rstrip().removesuffix(","), warnings)
            yield from _problems_in(line, name, folder)


def _problems_in(passage: Passage, name: str, folder: Path) -> Readings:
    first_line, text, warnings = passage
    place = name
    if "\n" not in text.strip():
        place += f", line {first_line}"
    objects = []
    try:
        objects = _objects_in(text)
    except json.JSONDecodeError as error:
        yield Unreadable(id_in(text), f"{name}, line {first_line + error.lineno - 1}: {explain(error)}")
    except ProblemError as error:
        yield Unreadable(id_in(text), f"{place}: {error}")
    except (ValueError, RecursionError):
        yield Unreadable(id_in(text), f"{place}: brackets are nested too deep, or a number is too long")
    for number, data in enumerate(objects, 1):
        try:
            problem = Problem.from_dict(data, folder=folder)
            yield replace(problem, warnings=warnings + problem.warnings)
        except ProblemError as error:
            where = f"{place}, problem {number}" if len(objects) > 1 else place
            yield Unreadable(_id_of(data), f"{where}: {error}")


def _objects_in(text: str) -> list[Any]:
    """A piece of JSON holds objects, arrays of them, or either under "problems"."""
    objects = []
    for value in parse_values(text):
        if isinstance(value, dict):
            value = value.get("problems", value)
        objects += value if isinstance(value, list) else [value]
    return objects


def _id_of(data: Any) -> str | None:
    if isinstance(data, dict) and data.get("id") is not None:
        return str(data["id"])
    return None


def _read_folder(folder: Path) -> Readings:
    """A Geometry3K problem folder, or a folder of those or of problem files."""
    if (folder / geometry3k.QUESTION).exists() or (folder / geometry3k.LOGIC_FORMS).exists():
        try:
            yield geometry3k.read_problem(folder)
        except geometry3k.DatasetError as error:
            yield Unreadable(folder.resolve().name, str(error))
        return
    paths = sorted(filter(_holds_problems, folder.iterdir()), key=_numbers_in_order)
    if not paths:
        yield Unreadable(None, f"{folder} holds no .json or .jsonl file and no Geometry3K problem")
    for path in paths:
        if not path.name.startswith("."):
            yield from read_problems(path)


def _holds_problems(path: Path) -> bool:
    return (path / geometry3k.QUESTION).exists() or path.suffix.lower() in (".json", ".jsonl")


def _numbers_in_order(path: Path) -> str:
    """So that 9 sorts before 10."""
    return path.stem.zfill(20) if path.stem.isdigit() else path.name
