"""How a question wants its answer: in which unit, how rounded, and with which value for π."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from math import floor
from typing import Any

from geokit.units import LENGTHS, UNITS

MOST_DIGITS = 12  # a value is kept to 13 significant figures
MINUTE = Fraction(1, 60)
_NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{1,15}|/[1-9][0-9]{0,15})?")
_VARIABLE = re.compile(r"[^\W\d]\w{0,15}")


@dataclass(frozen=True)
class AnswerForm:
    """`lengths` is the unit of the lengths in the literals. The rest is about the answer."""

    lengths: str = ""
    unit: str = ""
    nearest: Fraction | None = None  # 1/10 for one decimal place
    figures: int | None = None  # significant ones
    exact: bool = False  # "in terms of π", "in surd form"
    pi: Fraction | None = None
    variables: tuple[str, ...] = ()  # "in terms of r"

    def __post_init__(self) -> None:
        if self.lengths not in ("", *LENGTHS):
            raise ValueError(f"'lengths' must be one of {', '.join(LENGTHS)}")
        if self.unit not in ("", *UNITS):
            raise ValueError(f"'unit' must be one of {', '.join(UNITS)}")
        if self.nearest is not None and not Fraction(1, 10**MOST_DIGITS) <= self.nearest <= 10**MOST_DIGITS:
            raise ValueError(f"an answer is rounded to at most {MOST_DIGITS} places")
        if self.figures is not None and (type(self.figures) is not int or not 1 <= self.figures <= MOST_DIGITS):
            raise ValueError(f"an answer has 1 to {MOST_DIGITS} significant figures")
        if self.pi is not None and not 3 <= self.pi <= Fraction(16, 5):
            raise ValueError("a value for π lies between 3 and 3.2")
        if type(self.exact) is not bool:
            raise ValueError("'exact' must be true or false")
        if not all(isinstance(name, str) and _VARIABLE.fullmatch(name) for name in self.variables):
            raise ValueError("'variables' must be a list of names, such as [\"r\"]")

    @classmethod
    def from_dict(cls, data: Any) -> AnswerForm:
        """Raises `ValueError`."""
        known = list(asdict(cls()))
        if not isinstance(data, Mapping) or not set(data) <= set(known):
            raise ValueError(f"it must be an object with some of {', '.join(known)}")
        fields = {name: value for name, value in data.items() if value is not None}
        for name in fields.keys() & {"nearest", "pi"}:
            number = fields[name]
            if isinstance(number, float):
                number = f"{Decimal(str(number)):f}"
            if not _NUMBER.fullmatch(str(number)):
                raise ValueError(f'{name!r} must be a number, such as 0.1 or "22/7"')
            fields[name] = Fraction(number)
        names = fields.get("variables", [])
        fields["variables"] = tuple(names) if isinstance(names, list | tuple) else (None,)
        return cls(**fields)

    def to_dict(self) -> dict[str, Any]:
        data = {name: value for name, value in asdict(self).items() if value}
        if self.variables:
            data["variables"] = list(self.variables)
        return data | {name: _written(data[name]) for name in ("nearest", "pi") if name in data}

    @property
    def is_converted(self) -> bool:
        """Whether the goal carries a factor that turns the literals' unit into the answer's."""
        if self.unit in ("", "°"):
            return False
        return self.unit == "rad" or (self.lengths != "" and UNITS[self.unit][:2] != (self.lengths, 1))

    def rounded(self, value: float) -> str | None:
        """The value as it was asked for, with halves rounded up as in school; None if no rounding was."""
        digits = Decimal(f"{value:.{MOST_DIGITS}g}")  # 2.675 is a little less as a float
        if self.figures:
            number = Context(self.figures, ROUND_HALF_UP).plus(digits)
            return f"{number:.{max(self.figures - 1 - number.adjusted(), 0)}f}"
        if not self.nearest:
            return None
        steps = floor(abs(Fraction(digits)) / self.nearest + Fraction(1, 2))
        sign = ""
        if value < 0 and steps:
            sign = "-"
        if self.nearest == MINUTE:
            return f"{sign}{steps // 60}°{steps % 60}′"
        places = _places(self.nearest)
        if places is None:
            return sign + str(steps * self.nearest)
        return f"{sign}{_decimal(steps * self.nearest):.{places}f}"

    @property
    def rounding(self) -> str:
        """In words, such as "to 1 decimal place"."""
        if self.figures:
            return f"to {_counted(self.figures, 'significant figure')}"
        if not self.nearest:
            return ""
        if self.nearest == MINUTE:
            return "to the nearest minute"
        if self.nearest == 1:
            return "to the nearest whole number"
        places = _places(self.nearest)
        if places and self.nearest == Fraction(1, 10**places):
            return f"to {_counted(places, 'decimal place')}"
        return f"to the nearest {_written(self.nearest)}"


def _counted(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count} {noun}s"


def _places(number: Fraction) -> int | None:
    """How many decimal places it has, if they end."""
    return next((places for places in range(16) if (number * 10**places).denominator == 1), None)


def _decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator


def _written(number: Fraction) -> str:
    if _places(number) is None:
        return str(number)
    return f"{_decimal(number):f}"
