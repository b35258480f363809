"""A problem, and its form as a JSON object."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sized
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from geokit import limits
from geokit.answer_form import AnswerForm
from geokit.extra import as_json, may_be_a_given
from geokit.language.constants import constant_value
from geokit.language.tokens import FULL_WIDTH
from geokit.storage import PROBLEM, StorageError

__all__ = ["Problem", "ProblemError"]

_CDL_LISTS = ("construction_cdl", "text_cdl", "image_cdl")
FIELDS: tuple[str, ...] = (
    "id",
    "text",
    "literals",
    "points",
    "lines",
    "circles",
    "image",
    "choices",
    "answer",
    *_CDL_LISTS,
    "goal_cdl",
    "constructions",
)
FIELDS += ("answer_form", "extra")
# What else FormalGeo's own files hold. Their English is generated from the formal statement.
_FORMALGEO_NOTES = re.compile("annotation|source|problem_(level|text_..|img)|theorem_seqs(_dag)?")
_SIZE_LIMITS = {
    "literals": limits.LITERALS,
    "points": limits.POINTS,
    "lines": limits.LINES,
    "circles": limits.POINTS,
    "choices": limits.CHOICES,
    "text": limits.TEXT_LENGTH,
    **dict.fromkeys(_CDL_LISTS, limits.LITERALS),
    "constructions": limits.TEXT_LENGTH,
    "goal_cdl": limits.LITERAL_LENGTH,
}
_MOST_EXAMINED = 100  # unknown fields, since looking for what each may have meant is slow
UNKNOWN_PLACE = (-1.0, -1.0)  # how Geometry3K marks a point that it has no position for
_POINT_NAME = re.compile(r"point_[0-9]+|[A-Za-z][0-9]*'*")
_WORD_NAME = re.compile("[A-Z][a-z]+")
_SEPARATOR = re.compile(r"[\s,-]+")
_IN_NAMES = str.maketrans("’′", "''") | FULL_WIDTH


class ProblemError(ValueError):
    """A problem, or a file of problems, that cannot be read."""


class NoDiagramError(ProblemError):
    """An image that opens, but in which no figure was found."""


@dataclass(frozen=True)
class Problem:
    """What is given and what is asked, as literals, English, a drawn figure or a picture of one.

    Coordinates are as in an image, with y growing downward. `choices` and `answer` are for scoring
    only. `warnings` are what `from_dict` noticed, such as a misspelt field. The fields that end in `_cdl` hold
    a problem in FormalGeo's language, and `constructions` one in AlphaGeometry's. `extra` holds any fields of your
    own, which come back on the result and which no solver reads.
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
    construction_cdl: tuple[str, ...] = ()
    text_cdl: tuple[str, ...] = ()
    image_cdl: tuple[str, ...] = ()
    goal_cdl: str = ""
    answer_form: AnswerForm = field(default=AnswerForm(), repr=False)  # its unit and rounding, as the text asks
    constructions: str = ""
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        for name in _SIZE_LIMITS:
            _check_size(name, getattr(self, name))
        object.__setattr__(self, "extra", _storable(self.extra))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, folder: Path | None = None) -> Problem:
        """The problem in a JSON object, whose `image` is relative to `folder`. Raises ProblemError."""
        if not isinstance(data, Mapping):
            raise ProblemError(f"a problem is a JSON object, not {_brief(data)}")
        kind = data.get("format")
        if str(kind).startswith("geokit-"):
            message = f"this is a saved {_brief(kind)}, not a problem"
            if kind == "geokit-solution":
                message += ": geokit.Solution.load reads it"
            raise ProblemError(message)
        fields, warnings = _known_fields(_from_formalgeo(_upgraded(data)))
        image = _string(fields, "image").strip().replace("\\", "/")
        points = _points(fields.get("points") or {})
        problem = cls(
            id=str(fields["id"]) if "id" in fields else None,
            literals=_strings(_list(fields, "literals"), "literals"),
            text=_string(fields, "text"),
            points=points,
            lines=_names(fields, "lines", points),
            circles=_names(fields, "circles", points),
            image=(folder or Path()) / image if image else None,
            choices=tuple(map(_key, _list(fields, "choices"))),
            answer=_key(fields["answer"]) if "answer" in fields else None,
            construction_cdl=_strings(_list(fields, "construction_cdl"), "construction_cdl"),
            text_cdl=_strings(_list(fields, "text_cdl"), "text_cdl"),
            image_cdl=_strings(_list(fields, "image_cdl"), "image_cdl"),
            goal_cdl=_string(fields, "goal_cdl").strip(),
            constructions=_string(fields, "constructions").strip(),
            answer_form=_answer_form(fields.get("answer_form", {})),
            extra=fields["extra"],
        )
        for line in problem.lines:
            if not problem._ends(line):
                warnings.append(f"ignored the line {line!r}, which is not the names of two points")
        return replace(problem, warnings=tuple(warnings))

    def blind(self) -> Problem:
        """What a solver may see: no id, choices, key or extra fields."""
        return replace(self, id=None, choices=(), answer=None, extra={})

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that `from_dict` reads, without empty fields."""
        data = {name: getattr(self, name) for name in FIELDS}
        data |= {name: list(data[name]) for name in ("literals", "lines", "circles", "choices", *_CDL_LISTS)}
        data["points"] = {name: list(place) for name, place in self.points.items()}
        data["answer_form"] = self.answer_form.to_dict()
        data["image"] = self.image and Path(self.image).as_posix()
        return {name: value for name, value in data.items() if value not in (None, "", [], {})}

    @property
    def has_cdl(self) -> bool:
        """Whether any of it is in FormalGeo's language."""
        return bool(self.construction_cdl or self.text_cdl or self.image_cdl or self.goal_cdl)

    @cached_property
    def segments(self) -> tuple[tuple[str, str], ...]:
        """The two ends of each of `lines`. A name that is not two points, as "ABC" is not, is left out."""
        return tuple(ends for ends in map(self._ends, self.lines) if ends and ends[0] != ends[1])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        problem_html = resolve_name("geokit.display.pages:problem_html")  # by name: display builds on this module
        plain = self.text or self.constructions or "\n".join(self.literals) or repr(self)
        return {"text/html": problem_html(self), "text/plain": plain}

    def _ends(self, line: str) -> tuple[str, str] | None:
        for cut in range(1, len(line)):
            if line[:cut] in self.points and line[cut:] in self.points:
                return line[:cut], line[cut:]
        for names in (_SEPARATOR.split(line), _POINT_NAME.findall(line), _WORD_NAME.findall(line)):
            if len(names) == 2 and "".join(names) == _SEPARATOR.sub("", line):
                return names[0], names[1]
        return None


def _check_size(name: str, value: object) -> None:
    if isinstance(value, Sized) and len(value) > _SIZE_LIMITS[name]:
        what = f"characters of {name}" if name in ("text", "goal_cdl", "constructions") else name
        raise ProblemError(f"the problem has {len(value)} {what}, over the limit of {_SIZE_LIMITS[name]}")


def _brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:59] + "…"


def _upgraded(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """A problem has no header: its version is a field, and is 1 if left out."""
    version = {_field_name(key): value for key, value in data.items()}.get("version", 1)
    try:
        with PROBLEM.reading("the problem"):
            content = PROBLEM.header | {"version": int(str(version)), "fields": data}
            return PROBLEM.upgraded(content, "the problem")["fields"]
    except StorageError as error:
        raise ProblemError(error) from error


def _from_formalgeo(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """One of FormalGeo's own files, under our names. Only a goal that asks for a value has a key."""
    if "goal_cdl" not in data:
        return data
    fields = {key: value for key, value in data.items() if not _FORMALGEO_NOTES.fullmatch(str(key))}
    fields.setdefault("id", fields.pop("problem_id", None))
    answer = str(fields.pop("problem_answer", ""))
    if str(data["goal_cdl"]).lstrip().startswith("Value"):
        fields.setdefault("answer", constant_value(answer))
    return fields


def _field_name(key: object) -> str:
    return str(key).strip().lower()


def _known_fields(data: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The fields under their proper names, with the others in "extra", and a warning for each that may be a slip."""
    fields: dict[str, Any] = {}
    for key, value in data.items():
        name = _field_name(key)
        if name in fields:
            raise ProblemError(f"the field {name!r} is given twice")
        if name in FIELDS and value is not None:
            fields[name] = value
    fields["extra"] = _storable(_extra_in(data))
    warnings = []
    for key in islice(filter(_is_unknown, data), _MOST_EXAMINED):
        warning = f"ignored the unknown field {_brief(key)}"
        if meant := misspelt_field(_field_name(key)):
            warnings.append(f"{warning} (did you mean {meant!r}?)")
        elif may_be_a_given(_field_name(key), fields["extra"][str(key)]):
            warnings.append(warning)
    return fields, warnings[: len(FIELDS)]


def misspelt_field(name: str) -> str | None:
    """The field that an unknown name is close to, if there is one."""
    return next(iter(get_close_matches(name[: limits.NAME_LENGTH], FIELDS, n=1, cutoff=0.7)), None)


def _is_unknown(key: object) -> bool:
    return _field_name(key) not in (*FIELDS, "version")


def _extra_in(data: Mapping[str, Any]) -> dict[str, Any]:
    """The unknown fields, and those within an object named "extra"."""
    extra: dict[str, Any] = {}
    for key, value in data.items():
        if _field_name(key) == "extra" and isinstance(value, Mapping):
            extra.update(value)
        elif _field_name(key) == "extra" or _is_unknown(key):
            extra[key] = value
    return extra


def extra_fields(data: object) -> dict[str, Any]:
    """As much as can be found in what did not read as a problem, so that its result has them too."""
    if isinstance(data, Mapping) and not str(data.get("format")).startswith("geokit-"):
        with suppress(ProblemError):
            return _storable(_extra_in(_from_formalgeo(data)))
    return {}


def _storable(extra: object) -> dict[str, Any]:
    if not isinstance(extra, Mapping):
        raise ProblemError(f"'extra' must map names to values, not be {_brief(extra)}")
    try:
        return as_json(extra)
    except ValueError as error:
        raise ProblemError(error) from error


def _answer_form(value: object) -> AnswerForm:
    try:
        return AnswerForm.from_dict(value)
    except (ValueError, TypeError) as error:
        raise ProblemError(f"'answer_form' cannot be {_brief(value)}: {error}") from error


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


def _strings(items: list[Any], name: str) -> tuple[str, ...]:
    for item in items:
        if not isinstance(item, str | None):
            raise ProblemError(f"each of {name!r} must be a string, not {_brief(item)}")
    return tuple(item.strip() for item in items if item and item.strip())


def _names(fields: dict[str, Any], name: str, points: Mapping[str, object]) -> tuple[str, ...]:
    """Names of lines or circles, in capitals if their points are. A line may also be a pair, ["A", "B"]."""
    items = []
    for item in _list(fields, name):
        items.append(" ".join(map(str, item)) if isinstance(item, list | tuple) else item)
    names = []
    for item in _strings(items, name):
        letters = _name(item, 2 * limits.NAME_LENGTH + 1).rstrip(".")
        lower_case_point = any(letter.islower() and letter in points for letter in letters)
        if not lower_case_point and all(letter.upper() in points for letter in letters):
            letters = letters.upper()
        names.append(letters)
    return tuple(names)


def _name(text: str, limit: int) -> str:
    if len(text) > limit:
        raise ProblemError(f"the name {_brief(text)} is longer than the limit of {limit} characters")
    return text.strip().translate(_IN_NAMES)


def _points(value: object) -> dict[str, tuple[float, float]]:
    if not isinstance(value, Mapping):
        raise ProblemError(f"'points' must map each name to [x, y], not be {_brief(value)}")
    _check_size("points", value)
    places = {}
    for name, place in value.items():
        if place is not None:
            places[_name(str(name), limits.NAME_LENGTH)] = _place(name, place)
    return {name: place for name, place in places.items() if name and place != UNKNOWN_PLACE}


def _place(name: str, value: Any) -> tuple[float, float]:
    try:
        pair = (value["x"], value["y"]) if isinstance(value, Mapping) else value
        x, y = map(_number, pair)
    except (TypeError, ValueError, KeyError):
        x = y = None
    if x is None or y is None or isinstance(value, str):
        raise ProblemError(f"point {_brief(name)} must be two numbers, [x, y], not {_brief(value)}")
    if max(abs(x), abs(y)) > limits.COORDINATE:
        raise ProblemError(f"point {_brief(name)} has a coordinate over the limit of {limits.COORDINATE:g}")
    return x, y


def _number(value: Any) -> float | None:
    """A finite number, in quotes or not."""
    if isinstance(value, str):
        value = value.replace("−", "-")
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(float(value)) and not isinstance(value, bool):
            return float(value)
    return None


def _key(value: Any) -> float | str:
    number = _number(value)
    return str(value) if number is None else number
