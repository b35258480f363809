"""Reading problems as people really save them, in any common encoding or layout."""

import io
import re
from contextlib import closing
from pathlib import Path

from geokit import limits
from geokit.files import alphageometry, geometry3k
from geokit.files.json_files import read_document, read_json_lines
from geokit.files.lenient_json import SPACE
from geokit.files.text import TOO_LONG, Readings, Source, Unreadable, decoded
from geokit.problem import Problem, ProblemError

__all__ = ["Unreadable", "load_problems", "read_problems", "read_stream"]

IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\x1f\x8b": "gzip-compressed",
    b"%PDF": "a PDF",
}
_LITERAL = re.compile(r"[A-Za-z]+\(.*\)\.?")


def load_problems(path: str | Path) -> list[Problem]:
    """The problems in a .json, .jsonl or .txt file, or a folder. Raises ProblemError at the first bad one."""
    problems: list[Problem] = []
    for problem in read_problems(path):
        if isinstance(problem, Unreadable):
            raise ProblemError(problem.message)
        if len(problems) == limits.PROBLEMS:
            raise ProblemError(f"{path} is over the limit of {limits.PROBLEMS:,} problems to hold at once: split it")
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
    with closing(Source(stream, name, folder)) as source:
        problems = _read_text(source)
        yield next(problems, Unreadable(None, f"{name} holds no problems"))
        yield from problems


def _read_text(source: Source) -> Readings:
    """The first line shows the layout, whatever the file is called."""
    while (first := source.peek_line()) and SPACE.fullmatch(first):
        source.skip_line()
    if not first:
        return
    opening = first.strip()
    suffix = Path(source.name).suffix.lower()
    if (
        suffix not in (".json", ".jsonl")
        and not opening.startswith(("{", "["))
        and alphageometry.holds_constructions(source)
    ):
        yield from alphageometry.read_constructions(source)
    elif suffix == ".txt" and not opening.startswith(("{", "[")):
        yield _typed_problem(source)
    elif suffix == ".json" or opening.startswith("[") or opening == "{":
        yield from read_document(source)
    else:
        yield from read_json_lines(source)


def _typed_problem(source: Source) -> Problem | Unreadable:
    """A .txt file that is not JSON holds one problem: its English, or its literals, one a line."""
    title = Path(source.name).stem
    text = source.peek(limits.PROBLEM_CHARACTERS)
    if len(text) > limits.PROBLEM_CHARACTERS:
        return Unreadable(title, f"{source.name} is {TOO_LONG}")
    text, warnings = decoded(text)
    typed = tuple(line.strip() for line in text.splitlines() if not SPACE.fullmatch(line))
    try:
        if all(map(_LITERAL.fullmatch, typed)):
            return Problem(title, literals=typed, warnings=warnings)
        return Problem(title, text="\n".join(typed), warnings=warnings)
    except ProblemError as error:
        return Unreadable(title, f"{source.name}: {error}")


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
