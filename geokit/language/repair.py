"""Reading literals as people and parsers really write them, flaws included."""

import re
from collections.abc import Iterable, Iterator

from geokit import limits
from geokit.language.parser import LanguageError, parse_literal
from geokit.language.predicates import BY_LOWER_CASE, SHAPES, nearest_predicate, only_predicate_one_slip_from
from geokit.language.terms import Term
from geokit.language.tokens import FULL_WIDTH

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
            literals.append(parse_literal(text.rstrip(" .,;") or text))
        except LanguageError as error:
            if _is_goal(text):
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


def _is_goal(text: str) -> bool:
    word = re.match(r"\W{0,9}([A-Za-z]{0,30})", text.translate(FULL_WIDTH))
    return word is not None and (word[1].lower().startswith("find") or nearest_predicate(word[1]) == "Find")


def _repair(text: str) -> Term | None:
    if len(text) > limits.LITERAL_LENGTH:
        return None
    for candidate in _rebracketed(_respelt(text)):
        try:
            return parse_literal(candidate)
        except LanguageError:
            continue
    return None


def _respelt(text: str) -> str:
    """The text with its misspelt predicates put right. More than two is not a slip."""
    unknown = [word for word in dict.fromkeys(_CALLED_WORD.findall(text)) if word.lower() not in BY_LOWER_CASE]
    meant = {word: only_predicate_one_slip_from(word) for word in unknown[:2]}
    return _CALLED_WORD.sub(lambda match: meant.get(match.group()) or match.group(), text)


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
    if not re.search(r"(?<![A-Za-z]{3})\(", text):  # a bracket of arithmetic might have closed anywhere
        yield text + ")" * depth
