"""Reading literals as people and parsers really write them, flaws included."""

import re
from collections.abc import Iterable, Iterator

from geokit import limits
from geokit.language.parser import LanguageError, parse_literal
from geokit.language.predicates import BY_LOWER_CASE, nearest_predicate, only_predicate_one_slip_from
from geokit.language.terms import Term

_CALLED_WORD = re.compile(r"\b[A-Za-z]{5,30}(?=\s*\()")


def read_literals(texts: Iterable[str]) -> tuple[list[Term], list[str]]:
    """The literals that can be read, and a warning for each that was repaired or set aside.

    A damaged goal raises LanguageError instead: answering a guessed question is worse than not answering.
    """
    literals, warnings = [], []
    for text in texts:
        if not text.strip():
            continue
        try:
            literals.append(parse_literal(text))
        except LanguageError as error:
            if _is_goal(text):
                raise LanguageError(f"the goal cannot be read: {error.reason}", error.text, error.column) from None
            repaired = _repair(text)
            if repaired is None:
                warnings.append(f"set aside a literal: {error}")
            else:
                literals.append(repaired)
                warnings.append(f"read {text.strip()} as {repaired}")
    return literals, warnings


def _is_goal(text: str) -> bool:
    word = re.match(r"\W{0,9}([A-Za-z]{0,30})", text)
    return word is not None and (word[1].lower().startswith("find") or nearest_predicate(word[1]) == "Find")


def _repair(text: str) -> Term | None:
    if len(text) > limits.LITERAL_LENGTH:
        return None
    for candidate in _rebracketed(_CALLED_WORD.sub(_respelt, text)):
        try:
            return parse_literal(candidate)
        except LanguageError:
            continue
    return None


def _respelt(match: re.Match[str]) -> str:
    word = match.group()
    return word if word.lower() in BY_LOWER_CASE else only_predicate_one_slip_from(word) or word


def _rebracketed(text: str) -> Iterator[str]:
    """The text with brackets closed at its end, or cut where its first bracket closes."""
    depth = 0
    for place, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if character == ")" and depth == 0:
            # Arithmetic or a number after the bracket means that it closed too early, and where it belongs is a guess.
            if re.fullmatch(r"[\s).,;]*|\s+[A-Za-z][^0-9+\-*/^=]*", text[place + 1 :]):
                yield text[: place + 1]
            return
    yield text + ")" * depth
