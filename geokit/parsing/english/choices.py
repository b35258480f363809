"""The options of a multiple-choice question. They are cut off unread, so that no answer can come from them."""

from __future__ import annotations

from itertools import pairwise

from geokit.parsing.english.tokens import END, Token

_FEWEST = 3
_NO_VALUE = ("none", "cannot")  # "none of these"
_ASKING = ("find", "what", "calculate", "work", "determine", "how", "prove", "show")


def without_choices(tokens: list[Token]) -> list[Token]:
    """Drop a closing "(A) 4 (B) 6 (C) 7" or "A. 4  B. 6  C. 7"."""
    for start in range(len(tokens)):
        if _label_at(tokens, start, "a") and _are_choices(tokens[start:]):
            return tokens[:start]
    return tokens


def _label_at(tokens: list[Token], at: int, letter: str) -> int:
    """How many tokens the label of this letter takes, if it starts here."""
    first, second, third = (*tokens[at : at + 3], END, END)[:3]

    def is_letter(token: Token) -> bool:
        return token.points == (letter.upper(),) or token.word == letter

    if first.word == "(" and is_letter(second) and third.word == ")":
        return 3
    return 2 if is_letter(first) and second.word in (".", ")", ":") else 0


def _are_choices(tokens: list[Token]) -> bool:
    labels: list[tuple[int, int]] = []
    for at in range(len(tokens)):
        if size := _label_at(tokens, at, chr(ord("a") + len(labels))):
            labels.append((at, at + size))
    options = [tokens[start:end] for (_, start), (end, _) in pairwise([*labels, (len(tokens), 0)])]
    return len(options) >= _FEWEST and all(map(_is_value, options))


def _is_value(option: list[Token]) -> bool:
    if any(token.points or token.word in ("=", *_ASKING) for token in option):
        return False
    return any(token.number is not None or token.word in ("pi", *_NO_VALUE) for token in option)
