"""Numbers whose reading depends on their neighbours: "90,120", "2,5", "2-1/2", "6.4 x 10^6" and an exam's "[2]"."""

from __future__ import annotations

import re
from fractions import Fraction
from itertools import pairwise

from geokit.parsing.english.lexicon import NOUNS, UNITS
from geokit.parsing.english.tokens import END, Token

_PLURALS = {words[-1] for words, (_, plural) in NOUNS.items() if plural} | {"are"}
_PLURALS -= {"measures"}
_LINKING = ("of", "length", "measure", "measuring", ":")
_PACES = ("blocks", "paces")  # units that convert to no other
_MAX_MARKS = 20  # for one question of an exam


def settle_numerals(tokens: list[Token]) -> tuple[list[Token], list[str]]:
    """The tokens with such numbers settled, and a note for each choice that could have gone the other way."""
    padded = [END, *tokens, *[END] * 6]
    settled: list[Token] = []
    notes = []
    at = 1
    while at <= len(tokens):
        token, ahead = padded[at], padded[at : at + 6]
        found, taken = [token], 1
        if _is_marks(padded[at - 1], ahead):
            found, taken = [], 3
        elif token.word == "x" and _is_times(padded[at - 1], ahead):
            found = [token._replace(word="*")]
        elif _is_foot_mark(padded[max(at - 2, 0)], padded[at - 1], token):
            taken = 2 if ahead[1].word == "'" else 1
            found = [token._replace(word="inch" if taken == 2 else "ft")]
        elif token.word in _PACES and not any(map(_is_length_unit, tokens)):
            found = [token._replace(word="units")]
        elif token.number is not None and _is_list(token, settled, tokens):
            found = _split(token)
            notes.append(f'Read "{token.word}" as a list.')
        elif _is_written(ahead, r"\d+,\d\d?") and not _may_be_listed(settled, ahead):
            found, taken = [Token("".join(_words(ahead[:3])), token.start, ahead[2].end)], 3  # no rule reads it
        elif _is_written(ahead, r"\d+-\d+/\d+") and _is_unit(ahead[5]):
            taken = 2  # the hyphen of a mixed number
        settled += found
        at += taken
    return settled, notes


def _words(tokens: list[Token]) -> list[str]:
    return [token.word for token in tokens]


def _is_unit(token: Token) -> bool:
    return (token.word,) in UNITS or token.word in ("m", "°", "degrees")


def _is_times(before: Token, ahead: list[Token]) -> bool:
    """The x of "6.4 x 10^6" and of "AB x BC"."""
    is_a_power_of_ten = bool(before.number) and _words(ahead[1:3]) == ["10", "^"]
    return is_a_power_of_ten or len(before.points) == len(ahead[1].points) == 2


def _is_length_unit(token: Token) -> bool:
    return _is_unit(token) and token.word not in ("in", "°", "degrees")


def _is_foot_mark(earlier: Token, number: Token, mark: Token) -> bool:
    """As in 3'. After degrees, as in 30°15', it marks minutes."""
    is_of_an_angle = earlier.word in ("°", "degrees", "'", "angle", "sin", "cos", "tan")
    return mark.word == "'" and number.number is not None and number.end == mark.start and not is_of_an_angle


def _is_written(tokens: list[Token], pattern: str) -> bool:
    """Whether the first few tokens spell this, with no space between them."""
    written = tokens[0].word
    for before, token in pairwise(tokens):
        if before.end != token.start:
            break
        written += token.word
        if re.fullmatch(pattern, written):
            return True
    return False


def _is_marks(before: Token, ahead: list[Token]) -> bool:
    """A whole number in brackets, set apart at the end of a question."""
    opening, count, closing, after, *_ = ahead
    if opening.word + closing.word not in ("[]", "()") or not count.word.isdecimal() or count.number is None:
        return False
    has_ended = before.word in (".", "?") or before.number is not None or _is_unit(before) or bool(before.points)
    is_last = after.fresh or after.word in (".", "?")
    if opening.word == "[":
        has_ended = has_ended or before.word.isalpha()
    return has_ended and is_last and before.end < opening.start and count.number <= _MAX_MARKS


def _follows_a_plural(earlier: list[Token]) -> bool:
    words = [word for word in _words(earlier[-3:]) if word not in _LINKING]
    return bool(words) and words[-1] in _PLURALS


def _is_list(token: Token, earlier: list[Token], text: list[Token]) -> bool:
    """As in "legs 90,120". A text that has 1,200 or 15,000 writes its thousands with commas."""
    if not re.fullmatch(r"\d+(,\d+)+", token.word) or not _follows_a_plural(earlier):
        return False
    return not any(re.match(r"\d,\d{3}|.*,0\d\d", each.word) for each in text)


def _split(token: Token) -> list[Token]:
    parts = []
    for part in re.finditer(r"\d+|,", token.word):
        number = None if part[0] == "," else Fraction(part[0])
        parts.append(Token(part[0], token.start + part.start(), token.start + part.end(), number=number))
    return parts


def _may_be_listed(earlier: list[Token], ahead: list[Token]) -> bool:
    """Whether "2,5" can be two numbers, as in a list or in coordinates, and need be no decimal."""
    before = earlier[-1].word if earlier else ""
    return _follows_a_plural(earlier) or before in (",", "(", "-", "/", ":") or ahead[3].word in (",", "√")
