"""Reading literals as people and parsers really write them, flaws included."""

import re
from collections.abc import Iterable
from contextlib import suppress

from geokit import limits
from geokit.language.parser import LanguageError, parse_literal
from geokit.language.predicates import BY_LOWER_CASE, GOALS, SHAPES, nearest_predicate, only_predicate_one_slip_from
from geokit.language.terms import Term
from geokit.language.tokens import FULL_WIDTH

_CALLED_WORD = re.compile(r"\b[A-Za-z]{5,30}(?=\s*\()")
_FIRST_WORD = re.compile(r"\W{0,9}([A-Za-z]{0,30})")
_HARMLESS_TAIL = re.compile(r"[\s).,;]*|\s+[A-Za-z][^0-9+\-*/^=]*")  # punctuation, or a remark
_ARITHMETIC_BRACKET = re.compile(r"(?<![A-Za-z]{3})\(")  # one that follows no predicate


def read_literals(texts: Iterable[str]) -> tuple[list[Term], list[str]]:
    """The literals that can be read, and a warning for each that was repaired or set aside.

    A damaged goal raises LanguageError instead: answering a guessed question is worse than not answering.
    """
    literals = []
    warnings = []
    for text in texts:
        if not text.strip():
            continue
        try:
            literals.append(parse_literal(text.rstrip(" .,;") or text))
        except LanguageError as error:
            if _is_meant_as_goal(text):
                raise LanguageError(f"the goal cannot be read: {error.reason}", error.text, error.column) from None
            repaired = _repair(text)
            if repaired is None:
                warnings.append(f"set aside a literal: {error}")
            else:
                literals.append(repaired)
                warnings.append(f"read {text.strip()} as {repaired}")
    points = _points(literals)
    if len(points) > limits.POINTS:
        raise LanguageError(f"the literals name {len(points)} points, over the limit of {limits.POINTS}")
    for name in sorted(name for name in points if name.islower() and name.upper() in points):
        warnings.append(f"{name} and {name.upper()} are read as two points: letter case matters")
    return literals, warnings


def _points(literals: list[Term]) -> set[str]:
    """The points that the shapes are made of. A shape's only argument may be a label, so it doesn't count."""
    points: set[str] = set()
    pending = list(literals)
    while pending:
        head, arguments = pending.pop()
        if head not in SHAPES:
            pending += [argument for argument in arguments if isinstance(argument, Term)]
        elif len(arguments) > 1 and head != "Circle":
            points.update(map(str, arguments))
    return points


def is_goal(literal: str) -> bool:
    return literal.lstrip().lower().startswith(("find", "prove"))


def _is_meant_as_goal(text: str) -> bool:
    word = _FIRST_WORD.match(text.translate(FULL_WIDTH))
    return word is not None and (is_goal(word[1]) or nearest_predicate(word[1]) in GOALS)


def _repair(text: str) -> Term | None:
    if len(text) > limits.LITERAL_LENGTH:
        return None
    if candidate := _rebracketed(_respelt(text)):
        with suppress(LanguageError):
            return parse_literal(candidate)
    return None


def _respelt(text: str) -> str:
    """The text with its misspelt predicates put right. More than two is not a slip."""
    unknown = [word for word in dict.fromkeys(_CALLED_WORD.findall(text)) if word.lower() not in BY_LOWER_CASE]
    meant = {word: only_predicate_one_slip_from(word) for word in unknown[:2]}
    return _CALLED_WORD.sub(lambda match: meant.get(match.group()) or match.group(), text)


def _rebracketed(text: str) -> str | None:
    """The text with brackets closed at its end, or cut where its first bracket closes."""
    depth = 0
    for place, character in enumerate(text):
        if character == "(":
            depth += 1
        elif character == ")":
            depth -= 1
            if depth == 0:
                # With a number after it, the bracket closed too early, and where it belongs is a guess.
                harmless = _HARMLESS_TAIL.fullmatch(text, place + 1)
                return text[: place + 1] if harmless else None
    if _ARITHMETIC_BRACKET.search(text):  # it might have closed anywhere
        return None
    return text + ")" * depth
