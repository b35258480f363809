"""A statement's text as clauses and a goal. Whatever is malformed is named."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from geokit import limits
from geokit.engine.constructions.catalogue import CONSTRUCTIONS
from geokit.engine.constructions.construction import Construction
from geokit.problem import ProblemError

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_']*")
_OUR_NAME = re.compile(r"[A-Z][0-9]*'*")
_NUMBER = re.compile(r"-?[0-9]{1,6}(\.[0-9]{1,12})?")
_FIRST_CLAUSE = re.compile(r"\s*([a-z]\d? +){2,}= *(?P<construction>\w+)( +[a-z]\d?)* *[;?]")
# How many points each goal takes: at least, and at most.
GOALS = {
    "coll": (3, 12),
    "cyclic": (4, 12),
    "midp": (3, 3),
    **dict.fromkeys(("cong", "para", "perp"), (4, 4)),
    **dict.fromkeys(("simtri", "contri"), (6, 6)),
    **dict.fromkeys(("eqangle", "eqratio"), (8, 8)),
}


class Call(NamedTuple):
    construction: Construction
    values: dict[str, str]  # for each of its arguments, a point's name or a number


class Clause(NamedTuple):
    text: str
    calls: list[Call]


class Script(NamedTuple):
    names: dict[str, str]  # each point's name in the literals, in the order of construction
    clauses: list[Clause]
    goal: list[str]  # a predicate, and its points


def is_script(text: str) -> bool:
    """Whether a text begins as a statement does, such as "a b c = triangle;", and so is no English."""
    first = _FIRST_CLAUSE.match(text)
    return first is not None and first["construction"] in CONSTRUCTIONS


@lru_cache(maxsize=16)
def parse(text: str) -> Script:
    """Raises `ProblemError`."""
    body, mark, question = text.partition("?")
    if not mark or not question.strip():
        raise ProblemError("the constructions have no goal: end them with “?” and one, such as “? para m n b c”")
    known: list[str] = []
    clauses = [_clause(" ".join(part.split()), known) for part in body.split(";") if part.strip()]
    return Script(_renamed(known), clauses, _goal(question.split(), known))


def _clause(text: str, known: list[str]) -> Clause:
    """It adds its points to those that are known. A point's coordinates, as in a@1.5_2, are only a sample."""
    left, sign, right = text.partition("=")
    new = [word.partition("@")[0] for word in left.split()]
    try:
        if not (sign and new and right.strip()):
            raise ProblemError("a clause is new points, “=” and a construction")
        for name in new:
            if not _NAME.fullmatch(name) or len(name) > limits.NAME_LENGTH:
                raise ProblemError(f"{name!r} is no name for a point")
            if name in known or new.count(name) > 1:
                raise ProblemError(f"the point {name} is made twice")
        calls = [_call(part.split(), new, known) for part in right.split(",")]
        if len(calls) > 2 or (len(calls) == 2 and not all(call.construction.is_a_locus for call in calls)):
            raise ProblemError("a point is placed by one construction, or by two that each put it on a line or circle")
    except ProblemError as error:
        raise ProblemError(f"in “{text[:200]}”: {error}") from None
    known += new
    if len(known) > limits.MODEL_POINTS:
        raise ProblemError(f"the constructions make more points than the limit of {limits.MODEL_POINTS}")
    return Clause(text, calls)


def _call(words: list[str], new: list[str], known: list[str]) -> Call:
    name, *given = words or [""]
    if name not in CONSTRUCTIONS:
        raise ProblemError(f"there is no construction {name!r}{_hint(name, CONSTRUCTIONS)}")
    construction = CONSTRUCTIONS[name]
    arguments = construction.arguments
    usage = " ".join([name, *arguments])
    if len(given) + len(new) == len(arguments):  # the new points may be left out
        arguments = (*construction.new, *(one for one in arguments if one not in construction.new))
        given = [*new, *given]
    if len(given) != len(arguments):
        raise ProblemError(f"{name} takes {len(arguments)} arguments, as in “{usage}”")
    values = dict(zip(arguments, given))
    if sorted(values[one] for one in construction.new) != sorted(new):
        raise ProblemError(f"“{usage}” makes {' '.join(construction.new)}, which must be the clause's new points")
    for argument, value in values.items():
        if argument == "degrees":
            if not _NUMBER.fullmatch(value):
                raise ProblemError(f"{value!r} is not a number of degrees")
        elif argument not in construction.new and value not in known:
            raise ProblemError(f"the point {value} is used before it is made")
    return Call(construction, values)


def _goal(words: list[str], known: list[str]) -> list[str]:
    name, *points = words
    where = f"in the goal “{' '.join(words)[:200]}”"
    if name not in GOALS:
        raise ProblemError(f"{where}: there is no goal {name!r}{_hint(name, GOALS)}; choose from {', '.join(GOALS)}")
    least, most = GOALS[name]
    if not least <= len(points) <= most:
        raise ProblemError(f"{where}: {name} takes {least}{'' if least == most else f' to {most}'} points")
    if unknown := [point for point in points if point not in known]:
        raise ProblemError(f"{where}: the point {unknown[0]} is never made")
    return words


def _hint(word: str, words: Iterable[str]) -> str:
    return "".join(f" (did you mean {close!r}?)" for close in get_close_matches(word[:40], list(words), n=1))


def _renamed(points: list[str]) -> dict[str, str]:
    """In capitals. One such as i_b, which a literal would misread, gets its first letter and a number."""
    capitals = [point.upper() for point in points]
    names: dict[str, str] = {}
    for point, name in zip(points, capitals):
        if not _OUR_NAME.fullmatch(name) or name in names.values():
            numbered = (f"{point[0].upper()}{number}" for number in count(1))
            name = next(one for one in numbered if one not in capitals and one not in names.values())
        names[point] = name
    return names
