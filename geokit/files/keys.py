"""An answer key as a teacher types it: 12,5 or 6√2 cm or x = 40°."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import Any

from geokit import limits
from geokit.language.constants import constant_value
from geokit.problem import ProblemError
from geokit.units import LENGTHS

_UNIT = rf"(?:(?:sq\.?|square) ?)?(?:{'|'.join(LENGTHS)}|(?:centi|milli|kilo)?met(?:re|er)s?|inch(?:es)?|feet|unit)"
_KEY = re.compile(
    rf"(?:[^=≈]*[=≈])?\s*(?P<number>.*?)\s*(?:{_UNIT}(?:²|\^?2)?|°|º|deg(?:rees?)?|rad(?:ians?)?)?\.?", re.I | re.S
)
_EITHER = re.compile(r"-?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")  # a thousand and more, or three decimals?
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?P<mark>[.,' ’\xa0\u202f])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,]\d+)?")
_DECIMAL = re.compile(r"-?\d+(?P<mark>[.,])\d+(e[-+]?\d+)?", re.IGNORECASE)
_ROOT = re.compile(r"(?:√|\\sqrt) ?(?:([\d.]+)|[({]([^(){}]*)[)}])")
# Two numbers, a date that a spreadsheet made of a fraction, or an accountant's negative number.
_NO_NUMBER = re.compile(r"\d(\s+|-|/\d+/)\d|^\([\d.,]+\)$")
_MIXED_NUMBER = re.compile(r"(\d+) (\d+/\d+)")


def decimal_mark(keys: Iterable[str]) -> str:
    """The one that the keys which leave no doubt all use, or "" if they do not say."""
    numbers = (number for number in map(_number_in, keys) if not _EITHER.fullmatch(number))
    marks = {decimal["mark"] for decimal in map(_DECIMAL.fullmatch, numbers) if decimal}
    return marks.pop() if len(marks) == 1 else ""


def typed_key(answer: str, choices: Sequence[str], mark: str) -> dict[str, Any]:
    """A problem's `choices` and `answer`, which may be a choice's letter. `mark` is the file's decimal mark."""
    answer = dict(zip(ascii_lowercase, choices)).get(answer.strip("().").lower(), answer)
    return {
        "choices": tuple(_value(choice, mark) for choice in choices[: limits.CHOICES + 1] if choice),
        "answer": _value(answer, mark) if answer else None,
    }


def _value(typed: str, mark: str) -> float | str:
    """Or else its words."""
    number = _number_in(typed)
    either = _EITHER.fullmatch(number)
    if either and either["mark"] != (mark or "."):
        whole, decimal = number.replace(either["mark"], ""), number.replace(either["mark"], mark or ".")
        raise ProblemError(f"the key {number} may mean {whole}, or have three decimals: write {whole} or {decimal}0")
    if not either and (grouped := _GROUPED.fullmatch(number)):
        number = number.replace(grouped["mark"], "")
    if _DECIMAL.fullmatch(number):
        return float(number.replace(",", "."))
    if mixed := _MIXED_NUMBER.fullmatch(number):
        number = f"{mixed[1]} + {mixed[2]}"
    elif _NO_NUMBER.search(number):
        return typed
    value = constant_value(_ROOT.sub(r"sqrt(\1\2)", number))
    return typed if value is None else value


def unscored(key: object) -> tuple[str, ...]:
    """A warning, if the key was meant as a number."""
    if isinstance(key, str) and re.search(r"\d", key):
        return (f"the key {key[: limits.NAME_LENGTH]!r} is not one number, so no answer will match it",)
    return ()


def _number_in(typed: str) -> str:
    text = typed[: limits.LITERAL_LENGTH].replace("−", "-").replace("$", "")
    key = _KEY.fullmatch(" ".join(text.split()))
    return key["number"] if key and text.count("=") < 2 else text
