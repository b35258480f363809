"""Reading problems as people really save them, in any common encoding or layout; and writing a file safely."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from geokit import limits
from geokit.problem import Problem, ProblemError

__all__ = ["Unreadable", "load_problems", "read_problems", "read_stream"]

IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {b"PK\x03\x04": "a zip archive or an Office document", b"\x1f\x8b": "gzip-compressed", b"%PDF": "a PDF"}
# JSON would read the \f of \frac as a form feed and refuse \sqrt, so LaTeX's single backslashes are doubled.
_BACKSLASH = re.compile(r'\\\\|\\(?=frac|frown|t(?:riangle|imes|heta|ext|frac|an\b)|b(?:eta|ar\b)|right|[^"/bfnrtu])')
# Between values: space, a Markdown fence, and the marks that joining files and DOS editors leave.
_SPACE = re.compile(r"(?:[\s\ufeff\x1a]|```[a-z]*)*+")
_LITERAL = re.compile(r"[A-Za-z]+\(.*\)\.?")


class Unreadable(NamedTuple):
    """What stands in for a problem that could not be read, so that the rest of its file still can be."""

    id: str | None
    message: str


def load_problems(path: str | Path) -> list[Problem]:
    """The problems in a .json, .jsonl or .txt file, or a folder. Raises ProblemError at the first bad one."""
    problems = []
    for problem in read_problems(path):
        if isinstance(problem, Unreadable):
            raise ProblemError(problem.message)
        problems.append(problem)
    return problems


def read_problems(path: str | Path) -> Iterator[Problem | Unreadable]:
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


def read_stream(stream: io.BufferedReader, name: str, folder: Path) -> Iterator[Problem | Unreadable]:
    """The problems in an open file, which messages call `name`, and whose images are relative to `folder`."""
    start = stream.peek(4)[:4]
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            yield Unreadable(None, f"{name} is {kind}: save the problems as plain .json, .jsonl or .txt")
            return
    text = io.TextIOWrapper(stream, *_encoding(start))
    empty = True
    for problem in _read_text(text, name, folder):
        empty = False
        yield problem
    text.detach()
    if empty:
        yield Unreadable(None, f"{name} holds no problems")


def _encoding(start: bytes) -> tuple[str, str]:
    """The encoding that a file's first bytes show, and what to do with bytes that don't fit it."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding, "replace"
    if 0 in start[:2]:
        return ("utf-16-be" if start[0] == 0 else "utf-16-le"), "replace"
    return "utf-8-sig", "surrogateescape"  # kept for `_as_unicode`


def _read_text(text: TextIO, name: str, folder: Path) -> Iterator[Problem | Unreadable]:
    blank = 0
    while (first := text.readline(limits.PROBLEM_CHARACTERS + 1)) and _SPACE.fullmatch(first):
        blank += 1
    if first and name.lower().endswith(".txt") and not first.lstrip().startswith(("{", "[")):
        yield _typed_problem(first + text.read(limits.PROBLEM_CHARACTERS), name)
        return
    named_json = name.lower().endswith(".json")
    if not (named_json or first.lstrip().startswith("[") or first.strip() == "{"):
        yield from _read_lines(text, first, blank + 1, name, folder)
        return
    document = "\n" * blank + first + text.read(limits.FILE_BYTES)
    if len(document) > limits.FILE_BYTES:
        size = limits.FILE_BYTES // 2**20
        yield Unreadable(None, f"{name} is over the limit of {size} MB: save it as .jsonl, one problem a line")
    elif _has_one_problem_a_line(document):
        lines = io.StringIO(document)
        yield from _read_lines(lines, lines.readline(), 1, name, folder)
    else:
        yield from _problems_in(document, name, 1, folder)


def _typed_problem(text: str, name: str) -> Problem | Unreadable:
    """A .txt file that is not JSON holds one problem: its English, or its literals, one a line."""
    title = Path(name).stem
    if len(text) > limits.PROBLEM_CHARACTERS:
        return Unreadable(title, f"{name} is longer than the limit of {limits.PROBLEM_CHARACTERS} characters")
    text, warnings = _as_unicode(text)
    lines = tuple(line.strip() for line in text.splitlines() if not _SPACE.fullmatch(line))
    try:
        if all(map(_LITERAL.fullmatch, lines)):
            return Problem(title, literals=lines, warnings=warnings)
        return Problem(title, text="\n".join(lines), warnings=warnings)
    except ProblemError as error:
        return Unreadable(title, f"{name}: {error}")


def _has_one_problem_a_line(document: str) -> bool:
    """Whatever the file is called, its first or last line being a whole object shows that it is JSON Lines."""
    first, _, rest = document.strip().partition("\n")
    for line in (first, rest.rpartition("\n")[2]) if rest else ():
        with suppress(ValueError, RecursionError):
            if [type(value) for value in _decode(line)] == [dict]:
                return True
    return False


def _read_lines(text: TextIO, first: str, start: int, name: str, folder: Path) -> Iterator[Problem | Unreadable]:
    limit = limits.PROBLEM_CHARACTERS
    lines = chain([first], iter(lambda: text.readline(limit + 1), ""))
    for number, line in enumerate(lines, start):
        if len(line) > limit:
            yield Unreadable(_id_in(line), f"{name}, line {number}: longer than the limit of {limit} characters")
            while line and not line.endswith("\n"):
                line = next(lines, "")
        else:
            yield from _problems_in(line.rstrip().removesuffix(","), name, number, folder)


def _problems_in(text: str, name: str, first_line: int, folder: Path) -> Iterator[Problem | Unreadable]:
    """The problems in a piece of JSON: objects, arrays of them, or either under "problems"."""
    text, warnings = _as_unicode(text)
    place = name if "\n" in text.strip() else f"{name}, line {first_line}"
    try:
        values = _decode(text)
    except json.JSONDecodeError as error:
        yield Unreadable(_id_in(text), f"{name}, line {first_line + error.lineno - 1}: {_explain(error)}")
        return
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, ProblemError) else "brackets are nested too deep, or a number is too long"
        yield Unreadable(_id_in(text), f"{place}: {cause}")
        return
    unwrapped = (v["problems"] if isinstance(v, dict) and "problems" in v else v for v in values)
    objects = [item for value in unwrapped for item in (value if isinstance(value, list) else [value])]
    for number, data in enumerate(objects, 1):
        try:
            problem = Problem.from_dict(data, folder=folder)
            yield replace(problem, warnings=(*warnings, *problem.warnings)) if warnings else problem
        except ProblemError as error:
            known = data.get("id") if isinstance(data, dict) else None
            where = f"{place}, problem {number}" if len(objects) > 1 else place
            yield Unreadable(None if known is None else str(known), f"{where}: {error}")


def _as_unicode(text: str) -> tuple[str, tuple[str, ...]]:
    if not re.search("[\udc80-\udcff]", text):
        return text, ()
    legacy = text.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
    return legacy, ("the file is not UTF-8, and was read as Windows-1252",)


def _decode(text: str) -> list[Any]:
    text = _BACKSLASH.sub(r"\\\\", text)
    try:
        return list(_json_values(text))
    except json.JSONDecodeError:
        straightened = re.sub("[“”„]", '"', text).replace("\xa0", " ")  # as a word processor leaves it
        if straightened == text:
            raise
        return list(_json_values(straightened))


def _json_values(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = decoder.raw_decode(text, space.end())
        yield value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data and data[key] != value:
            raise ProblemError(f"{key[: limits.NAME_LENGTH]!r} is given twice, with different values")
        data[key] = value
    return data


def _explain(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not after.strip() or error.msg.startswith("Unterminated"):
        cause = "it ends too soon (cut short, or a quote or bracket is not closed)"
    elif before.endswith(",") and after[0] in "]}":
        cause = f"remove the comma before {after[0]}"
    elif after[0] in "'‘":
        cause = 'strings take double quotes, "like this"'
    elif after.startswith(("//", "/*", "#")):
        cause = "JSON has no comments"
    else:
        cause = f"{error.msg.lower()} at {after[:20]!r}"
    return f"not valid JSON at column {error.colno}: {cause}"


def _id_in(text: str) -> str | None:
    """The id in a damaged problem, when it can still be made out."""
    ids = re.findall(r'"id"\s*:\s*"([^"\\]{1,200})"', text[: limits.PROBLEM_CHARACTERS])
    return ids[0] if len(ids) == 1 else None


def _read_folder(folder: Path) -> Iterator[Problem | Unreadable]:
    """A Geometry3K problem folder, or a folder of those or of problem files."""
    if (folder / "data.json").exists() or (folder / "logic_form.json").exists():
        yield _geometry3k_problem(folder)
        return
    inside = [p for p in folder.iterdir() if (p / "data.json").exists() or p.suffix.lower() in (".json", ".jsonl")]
    if not inside:
        yield Unreadable(None, f"{folder} holds no .json or .jsonl file and no Geometry3K problem")
    for path in sorted(inside, key=lambda p: p.stem.zfill(20) if p.stem.isdigit() else p.name):
        if not path.name.startswith("."):
            yield from read_problems(path)


def diagram_fields(forms: dict[str, Any]) -> dict[str, Any]:
    """Geometry3K's labels of one diagram, under the names of a problem's fields."""
    return {
        "literals": list(forms.get("diagram_logic_forms") or forms.get("diagram_logic_form") or []),
        "points": forms.get("point_positions"),
        "lines": forms.get("line_instances"),
        "circles": forms.get("circle_instances"),
    }


def _geometry3k_problem(folder: Path) -> Problem | Unreadable:
    name = folder.resolve().name
    path = folder / "data.json"
    try:
        data = json.loads(path.read_bytes())
        values = data["precise_value"]
        fields = {"text": data["problem_text"], "choices": values, "answer": values["ABCD".index(data["answer"])]}
        if (path := folder / "logic_form.json").exists():
            forms = json.loads(path.read_bytes())
            fields |= diagram_fields(forms)
            fields["literals"] += forms["dissolved_text_logic_form"]
        else:
            fields["image"] = "img_diagram.png"
        return Problem.from_dict({"id": name, **fields}, folder=folder)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        return Unreadable(name, f"{path} is missing or damaged ({error}): run `geokit fetch --force` for a fresh copy")


def write_whole(path: str | Path, text: str) -> None:
    """Write by way of a draft, so that a failure half way, such as a full disk, cannot spoil an earlier file."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".partial")
    try:
        draft.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
