"""The form of FormalGeo's statements: a predicate, with arguments that are statements, letters or expressions."""

import re
from typing import NamedTuple

from geokit import limits
from geokit.language.tokens import FULL_WIDTH

_CALL = re.compile(r"([A-Z][A-Za-z]{2,})\((.*)\)")


class MalformedError(ValueError):
    """A statement that is not in the language. The message gives the cause."""


class Call(NamedTuple):
    name: str
    arguments: list[str]


def statement(text: str) -> Call:
    if len(text) > limits.LITERAL_LENGTH:
        raise MalformedError(f"it is longer than the limit of {limits.LITERAL_LENGTH} characters")
    text = "".join(text.translate(FULL_WIDTH).split())
    spare = text.count(")") - text.count("(")
    if spare > 0 and text.endswith(")" * spare):  # brackets that are missing or spare at the end take no guess
        text = text[:-spare]
    if found := call(text + ")" * -spare):
        return found
    raise MalformedError("it is not a predicate with its arguments in brackets")


def call(text: str) -> Call | None:
    """None if the text is not one predicate with its arguments, as 2*x+3 is not."""
    match = _CALL.fullmatch(text)
    if not match:
        return None
    arguments = [""]
    depth = 0
    for character in match[2]:
        depth += {"(": 1, ")": -1}.get(character, 0)
        if depth < 0:
            return None
        if depth > limits.NESTING:
            raise MalformedError(f"it is nested deeper than the limit of {limits.NESTING}")
        if character == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += character
    return Call(match[1], arguments)


def letters(text: str) -> tuple[str, ...]:
    """Each point is one capital letter."""
    if not re.fullmatch("[A-Z]+", text):
        raise MalformedError(f"{text!r} is not a list of capital letters")
    return tuple(text)
