"""Problems in JSON: a document that is read whole, or JSON Lines, which streams."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from geokit import limits
from geokit.files.lenient_json import SPACE, explain, has_more_values_than, id_in, parse_values
from geokit.files.text import TOO_LONG, Readings, Source, Unreadable, decoded
from geokit.problem import Problem, ProblemError, extra_fields

_STREAM_IT = "save it as .jsonl, one problem a line"


def read_document(source: Source) -> Readings:
    document = source.peek(limits.FILE_BYTES)
    if len(document) > limits.FILE_BYTES:
        yield Unreadable(None, f"{source.name} is over the limit of {limits.FILE_BYTES // 2**20} MB: {_STREAM_IT}")
    elif _has_one_problem_a_line(document):
        yield from read_json_lines(source)
    elif has_more_values_than(limits.FILE_VALUES, document):
        yield Unreadable(None, f"{source.name} is over the limit of {limits.FILE_VALUES:,} values: {_STREAM_IT}")
    else:
        yield from _problems_in(document, source.number, source)


def read_json_lines(source: Source) -> Readings:
    for number, line in source.lines():
        if len(line) > limits.PROBLEM_CHARACTERS:
            yield Unreadable(id_in(line), f"{source.name}, line {number}: {TOO_LONG}")
        elif not SPACE.fullmatch(line := line.rstrip().removesuffix(",")):
            yield from _problems_in(line, number, source)


def _has_one_problem_a_line(document: str) -> bool:
    """Whatever the file is called, its first or last line being a whole object shows that it is JSON Lines."""
    size = limits.PROBLEM_CHARACTERS
    first, _, others = document[:size].partition("\n")
    _, newline, last = document[-size:].rstrip().rpartition("\n")
    return bool(others.strip() and _is_one_object(first)) or bool(newline and _is_one_object(last))


def _is_one_object(line: str) -> bool:
    with suppress(ValueError, RecursionError):
        return list(map(type, parse_values(line))) == [dict]
    return False


def _problems_in(passage: str, first_line: int, source: Source) -> Readings:
    text, warnings = decoded(passage)
    place = source.name
    if text.find("\n", 0, -1) < 0:
        place += f", line {first_line}"
    objects = []
    try:
        objects = _objects_in(text)
    except json.JSONDecodeError as error:
        yield Unreadable(id_in(text), f"{source.name}, line {first_line + error.lineno - 1}: {explain(error)}")
    except ProblemError as error:
        yield Unreadable(id_in(text), f"{place}: {error}")
    except (ValueError, RecursionError):
        yield Unreadable(id_in(text), f"{place}: brackets are nested too deep, or a number is too long")
    for number, data in enumerate(objects, 1):
        try:
            problem = Problem.from_dict(data, folder=source.folder)
            if warnings:
                problem = replace(problem, warnings=warnings + problem.warnings)
            yield problem
        except ProblemError as error:
            where = f"{place}, problem {number}" if len(objects) > 1 else place
            yield Unreadable(_id_of(data), f"{where}: {error}", extra_fields(data))


def _objects_in(text: str) -> list[Any]:
    """A piece of JSON holds objects, arrays of them, or either under "problems"."""
    objects = []
    for value in parse_values(text):
        if isinstance(value, dict):
            value = value.get("problems", value)
        objects += value if isinstance(value, list) else [value]
    if len(objects) > limits.PROBLEMS:
        raise ProblemError(f"{len(objects):,} problems are over the limit of {limits.PROBLEMS:,}: {_STREAM_IT}")
    return objects


def _id_of(data: Any) -> str | None:
    if isinstance(data, dict) and data.get("id") is not None:
        return str(data["id"])
    return None
