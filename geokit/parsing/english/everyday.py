"""Everyday things that are said to have a shape: after "a rectangular garden", "the garden" is a rectangle."""

from __future__ import annotations

from geokit.parsing.english.lexicon import SIDE_COUNTS
from geokit.parsing.english.tokens import Token

_ADJECTIVES = {"rectangular": "rectangle", "circular": "circle", "triangular": "triangle"}
_ADJECTIVES |= {"semicircular": "semicircle", "trapezoidal": "trapezoid", "hexagonal": "hexagon", "square": "square"}
_ADJECTIVES |= {"pentagonal": "pentagon", "octagonal": "octagon"}
_SHAPED = [("in", "the", "shape", "of"), ("in", "the", "form", "of"), ("shaped", "like"), ("the", "shape", "of")]
_SOLIDS = ("prism", "pyramid", "cylinder", "cone", "box", "solid", "tank", "block", "number", "numbers")


def as_shapes(tokens: list[Token], vocabulary: set[str]) -> list[Token]:
    """Replace each such thing by its shape, wherever it is mentioned."""
    words = [token.word for token in tokens] + [""] * 8
    shapes: dict[str, str] = {}
    dropped: set[int] = set()

    def is_thing(at: int) -> bool:
        word = words[at]
        return word.isalpha() and len(word) > 2 and (word not in vocabulary or word == "yard") and word not in _SOLIDS

    for at, token in enumerate(tokens):
        if token.word in _ADJECTIVES and words[at - 1] in ("a", "the") and is_thing(at + 1):
            verb_like = token.word == "square" and words[at + 1].endswith(("s", "ed", "ing"))
            if not verb_like:
                things = range(at + 1, at + 2 + (is_thing(at + 2) and not words[at + 2].endswith(("s", "ed"))))
                shapes |= {words[thing]: _ADJECTIVES[token.word] for thing in (at, *things)}
        elif is_thing(at):
            start = at + 1 + (words[at + 1] in ("is", "has"))
            for end in (start + len(link) for link in _SHAPED if tuple(words[start : start + len(link)]) == link):
                if nouns := [word for word in words[end : end + 4] if word in SIDE_COUNTS or word == "circle"]:
                    shapes[token.word] = nouns[0]
                    dropped.update(range(at, end + 1))
    found: list[Token] = []
    for at, token in enumerate(tokens):
        repeated = token.word in shapes and words[at - 1] in shapes and shapes[words[at - 1]] == shapes[token.word]
        if at not in dropped and not repeated:
            found.append(token._replace(word=shapes.get(token.word, token.word)))
    return found
