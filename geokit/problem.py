"""A problem, and its form as a JSON object."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sized
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

from geokit import limits
from geokit.language.tokens import FULL_WIDTH

__all__ = ["Problem", "ProblemError"]

FORMAT_VERSION = 1
FIELDS = ("id", "text", "literals", "points", "lines", "circles", "image", "choices", "answer")
_MOST = {
    "literals": limits.LITERALS,
    "points": limits.POINTS,
    "lines": limits.LINES,
    "circles": limits.POINTS,
    "choices": limits.CHOICES,
    "text": limits.TEXT_LENGTH,
}
UNKNOWN_PLACE = (-1.0, -1.0)  # how Geometry3K marks a point that it has no position for
_POINT_NAME = re.compile(r"point_[0-9]+|[A-Za-z][0-9]*'*")
_IN_NAMES = str.maketrans("’′", "''") | FULL_WIDTH


class ProblemError(ValueError):
    """A problem, or a file of problems, that cannot be read."""


@dataclass(frozen=True)
class Problem:
    """What is given and what is asked, as literals, English, a drawn figure or a picture of one.

    Coordinates are as in an image, with y growing downward. `choices` and `answer` are for scoring
    only. `warnings` are what `from_dict` noticed, such as a misspelt field.
    """

    id: str | None = None
    literals: tuple[str, ...] = ()
    text: str = ""
    points: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    lines: tuple[str, ...] = ()
    circles: tuple[str, ...] = ()
    image: Path | None = None
    choices: tuple[float | str, ...] = ()
    answer: float | str | None = None
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        for name in _MOST:
            _check_size(name, getattr(self, name))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, folder: Path | None = None) -> Problem:
        """The problem in a JSON object, whose `image` is relative to `folder`. Raises ProblemError."""
        if not isinstance(data, Mapping):
            raise ProblemError(f"a problem is a JSON object, not {_brief(data)}")
        if str(kind := data.get("format")).startswith("geokit-"):
            hint = ": geokit.Solution.load reads it" if kind == "geokit-solution" else ""
            raise ProblemError(f"this is a saved {_brief(kind)}, not a problem{hint}")
        fields, warnings = _known_fields(data)
        image = _string(fields, "image").strip().replace("\\", "/")
        points = _points(fields.get("points") or {})
        problem = cls(
            id=str(fields["id"]) if "id" in fields else None,
            literals=_strings(fields, "literals"),
            text=_string(fields, "text"),
            points=points,
            lines=_names(fields, "lines", points),
            circles=_names(fields, "circles", points),
            image=(folder or Path()) / image if image else None,
            choices=tuple(map(_key, _list(fields, "choices"))),
            answer=_key(fields["answer"]) if "answer" in fields else None,
        )
        unread = [line for line in problem.lines if len(problem._ends(line)) != 2]
        warnings += [f"ignored the line {line!r}, which is not the names of two points" for line in unread]
        return replace(problem, warnings=tuple(warnings)) if warnings else problem

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that `from_dict` reads, without empty fields."""
        data = {name: getattr(self, name) for name in FIELDS}
        data |= {name: list(data[name]) for name in ("literals", "lines", "circles", "choices")}
        data["points"] = {name: list(place) for name, place in self.points.items()}
        data["image"] = self.image and Path(self.image).as_posix()
        return {name: value for name, value in data.items() if value not in (None, "", [], {})}

    @cached_property
    def segments(self) -> tuple[tuple[str, str], ...]:
        """The two ends of each of `lines`. A name that is not two points, as "ABC" is not, is left out."""
        ends = (self._ends(line) for line in self.lines)
        return tuple((pair[0], pair[1]) for pair in ends if len(pair) == 2 and pair[0] != pair[1])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from geokit.display.pages import problem_html

        return {"text/html": problem_html(self), "text/plain": self.text or "\n".join(self.literals) or repr(self)}

    def _ends(self, line: str) -> list[str]:
        for cut in range(1, len(line)):
            if line[:cut] in self.points and line[cut:] in self.points:
                return [line[:cut], line[cut:]]
        for names in (re.split(r"[\s,-]+", line), _POINT_NAME.findall(line), re.findall("[A-Z][a-z]+", line)):
            if len(names) == 2 and len("".join(names)) == len(re.sub(r"[\s,-]", "", line)):
                return names
        return []


def _check_size(name: str, value: object) -> None:
    if name in _MOST and isinstance(value, Sized) and len(value) > _MOST[name]:
        what = "characters of text" if name == "text" else name
        raise ProblemError(f"the problem has {len(value)} {what}, over the limit of {_MOST[name]}")


def _brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:59] + "…"


def _known_fields(data: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The fields under their proper names, and a warning for each of the others."""
    fields: dict[str, Any] = {}
    warnings: list[str] = []
    for key, value in data.items():
        name = str(key).strip().lower()
        if name in fields:
            raise ProblemError(f"the field {name!r} is given twice")
        if name == "version":
            if str(value) != str(FORMAT_VERSION):
                raise ProblemError(f"this geokit reads problems of version {FORMAT_VERSION}, not {_brief(value)}")
        elif name in FIELDS:
            if value is not None:
                fields[name] = value
        elif len(warnings) < len(FIELDS):
            nearest = get_close_matches(name[: limits.NAME_LENGTH], FIELDS, n=1, cutoff=0.7)
            hint = f" (did you mean {nearest[0]!r}?)" if nearest else ""
            warnings.append(f"ignored the unknown field {_brief(key)}{hint}")
    return fields, warnings


def _string(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name, "")
    if not isinstance(value, str | Path):
        raise ProblemError(f"{name!r} must be a string, not {_brief(value)}")
    return str(value)


def _list(fields: dict[str, Any], name: str) -> list[Any]:
    value = fields.get(name, [])
    if isinstance(value, str):
        value = value.splitlines()
    if not isinstance(value, list | tuple):
        raise ProblemError(f"{name!r} must be a list, not {_brief(value)}")
    _check_size(name, value)  # before any work is spent on it
    return list(value)


def _strings(fields: dict[str, Any], name: str) -> tuple[str, ...]:
    items = [item for item in _list(fields, name) if item is not None]
    for item in items:
        if not isinstance(item, str):
            raise ProblemError(f"each of {name!r} must be a string, not {_brief(item)}")
    return tuple(item.strip() for item in items if item.strip())


def _names(fields: dict[str, Any], name: str, points: Mapping[str, object]) -> tuple[str, ...]:
    """Names of lines or circles, in capitals if their points are. A line may also be a pair, ["A", "B"]."""
    items = [" ".join(map(str, item)) if isinstance(item, list | tuple) else item for item in _list(fields, name)]
    names = (_name(item, 2 * limits.NAME_LENGTH + 1).rstrip(".") for item in _strings({name: items}, name))
    return tuple(
        n.upper() if all(c.upper() in points and not (c.islower() and c in points) for c in n) else n for n in names
    )


def _name(text: str, limit: int) -> str:
    if len(text) > limit:
        raise ProblemError(f"the name {_brief(text)} is longer than the limit of {limit} characters")
    return text.strip().translate(_IN_NAMES)


def _points(value: object) -> dict[str, tuple[float, float]]:
    if not isinstance(value, Mapping):
        raise ProblemError(f"'points' must map each name to [x, y], not be {_brief(value)}")
    _check_size("points", value)
    places = {_name(str(name), limits.NAME_LENGTH): _place(name, at) for name, at in value.items() if at is not None}
    return {name: place for name, place in places.items() if name and place != UNKNOWN_PLACE}


def _place(name: str, value: Any) -> tuple[float, float]:
    try:
        x, y = map(_number, (value["x"], value["y"]) if isinstance(value, Mapping) else value)
    except (TypeError, ValueError, KeyError):
        x = y = None
    if x is None or y is None or isinstance(value, str):
        raise ProblemError(f"point {_brief(name)} must be two numbers, [x, y], not {_brief(value)}")
    if max(abs(x), abs(y)) > limits.COORDINATE:
        raise ProblemError(f"point {_brief(name)} has a coordinate over the limit of {limits.COORDINATE:g}")
    return x, y


def _number(value: Any) -> float | None:
    """A finite number, in quotes or not."""
    try:
        number = float(value.replace("−", "-") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and not isinstance(value, bool) else None


def _key(value: Any) -> float | str:
    number = _number(value)
    return str(value) if number is None else number
