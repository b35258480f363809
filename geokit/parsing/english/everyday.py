"""Everyday things that are said to have a shape: after "a rectangular garden", "the garden" is a rectangle."""

from __future__ import annotations

from geokit.parsing.english.lexicon import ORDINALS, SIDE_COUNTS, UNITS, word_set
from geokit.parsing.english.tokens import Token

_ADJECTIVES = {"rectangular": "rectangle", "circular": "circle", "triangular": "triangle"}
_ADJECTIVES |= {"semicircular": "semicircle", "trapezoidal": "trapezoid", "hexagonal": "hexagon", "square": "square"}
_ADJECTIVES |= {"pentagonal": "pentagon", "octagonal": "octagon"}
_SHAPED = [("in", "the", "shape", "of"), ("in", "the", "form", "of"), ("shaped", "like"), ("the", "shape", "of")]
_BOUNDED = ("wire", "string", "rope")  # in the shape of a circle, it is that circle
_MATERIALS = word_set("paper sheet cardboard card land metal glass wood cloth fabric plywood")
_KNOWN_THINGS = word_set("yard window carpet fence glass pond lake board road wall floor slice frame tile fan deck")
_ROUND = ("wheel", "coin", "pizza")
_OBLONG = word_set("room picture photo photograph painting poster rug mat lawn garden field patio page door")
_LOOK_AHEAD = 3
_SOLIDS = ("prism", "pyramid", "cylinder", "cone", "box", "solid", "tank", "block", "number", "numbers")


def as_shapes(tokens: list[Token], vocabulary: set[str]) -> list[Token]:
    """Replace each such thing by its shape, wherever it is mentioned."""
    tokens = _without_materials(tokens)
    words = [token.word for token in tokens] + [""] * _LOOK_AHEAD
    shapes = {word: "circle" for word in words if word in _ROUND} | {
        word: "circles" for word in words if word[:-1] in _ROUND and word.endswith("s")
    }
    by = any(token.word == "by" and after.number and _is_sized(before) for before, token, after in _threes(tokens))
    if by or ("wide" in words and not {"long", "tall", "high"}.isdisjoint(words)):
        introduced = [token.word for before, token, _ in _threes(tokens) if before.word == "a" or _is_sized(before)]
        shapes |= dict.fromkeys(_OBLONG.intersection(introduced), "rectangle")  # "a room that is 9 feet by 12 feet"
    same_thing: dict[str, str] = {}  # "flower" is the "bed" of "a circular flower bed"
    dropped: set[int] = set()

    def is_thing(word: str) -> bool:
        is_new = word not in vocabulary or word in _KNOWN_THINGS
        return is_new and word.isalpha() and len(word) > 2 and word not in _SOLIDS

    for at in range(len(tokens)):
        word, after, then = words[at : at + 3]
        if word in _ADJECTIVES and words[at - 1] in ("a", "the") and is_thing(after):
            if word == "square" and after.endswith(("s", "ed", "ing")):
                continue  # a verb: "the square measures"
            shapes[word] = shapes[after] = _ADJECTIVES[word]
            if (is_thing(then) or then == "top") and not then.endswith(("s", "ed")):  # "a circular flower bed"
                shapes[then] = _ADJECTIVES[word]
                same_thing[after] = then
        elif is_thing(word) or word in _BOUNDED:
            start = at + 2 if after in ("is", "has") else at + 1
            first = at - 1 if is_thing(words[at - 1]) or words[at - 1] == "television" else at  # "a flower bed"
            if after == "is" and then == "a" and words[at + 3] in _ADJECTIVES.values() and words[first - 1] == "a":
                shapes[word] = words[at + 3]
                dropped.update(range(first, at + 3))
            for link in _SHAPED:
                end = start + len(link)
                nouns = [each for each in words[end : end + 4] if each in SIDE_COUNTS or each == "circle"]
                if nouns and tuple(words[start:end]) == link:
                    shapes[word] = nouns[0]
                    dropped.update(range(at, end + 1))
    things = [word for word in dict.fromkeys(words) if word in shapes and word not in (*_ADJECTIVES, *same_thing)]
    found: list[Token] = []
    for at, token in enumerate(tokens):
        shape = shapes.get(token.word)
        is_repeated = shape and shape == shapes.get(words[at - 1])
        if at in dropped or is_repeated:
            continue
        alike = [thing for thing in things if shapes[thing] == shape]
        meant = [word for word in words[at : at + 3] if word in alike]
        if len(alike) > 1 and meant and words[at - 1] != "a":  # of a garden and a lawn, "the garden" is the first
            found.append(token._replace(word=ORDINALS[min(alike.index(meant[0]), len(ORDINALS) - 1)]))
        found.append(token._replace(word=shape or token.word))
    return found


def _threes(tokens: list[Token]) -> list[tuple[Token, Token, Token]]:
    words = [token for token in tokens if token.word != "-"]
    return list(zip(words, words[1:], words[2:]))


def _is_sized(token: Token) -> bool:
    return token.number is not None or token.word == "m" or (token.word != "in" and (token.word,) in UNITS)


def _without_materials(tokens: list[Token]) -> list[Token]:
    """A "rectangular sheet of paper ABCD" is a rectangle, and so is "rectangular ABCD"."""
    words = [token.word for token in tokens] + [""] * _LOOK_AHEAD
    found = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        at += 1
        if token.word in _ADJECTIVES or token.word in SIDE_COUNTS:
            start = at
            if words[at] in ("piece", "sheet", "plot") and words[at + 1] == "of" and words[at + 2] in _MATERIALS:
                at += 2
            while words[at] in _MATERIALS or (words[at] == "region" and token.word in _ADJECTIVES):
                at += 1
            if at > start or (at < len(tokens) and tokens[at].is_name):
                token = token._replace(word=_ADJECTIVES.get(token.word, token.word))
        found.append(token)
    return found
