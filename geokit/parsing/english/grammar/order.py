"""The remark "in that order". It can stand anywhere in a sentence, so it is made into a sentence of its own."""

from __future__ import annotations

import re

from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add
from geokit.parsing.english.rules import Chart
from geokit.parsing.english.tokens import Token

IN_ORDER = "<order>"  # the verb of the new sentence, which no text can spell
_LIST = re.compile(r"(?<!b)(?<!bP&)P(?:[,&]+P)+")  # over one character for each token: see `_shorthand`

GRAMMAR.peek("BeforePoints", lambda tokens, at: tokens[at].word == "points")
add("Turning -> clockwise | anticlockwise | counterclockwise | (anti | counter) clockwise")
add("Order -> in [that | this | the given | the same | cyclic] order | consecutively | successively")
add("Order -> [in] Turning [order] | (consecutive | successive) BeforePoints")


def with_order_apart(tokens: list[Token]) -> list[list[Token]]:
    """Read "A, C and B lie in that order on l" as "A, C and B lie on l. ACB are in order".

    With no list of points the remark means "respectively", which is how lists are always paired.
    """
    chart = Chart(GRAMMAR, tokens)
    if any(word.startswith("rotat") for word in chart.words):  # then "clockwise" is the way that it turns
        return [tokens]
    for start in range(len(tokens)):
        if chart.words[start : start + 3] == ("in", "the", "order") and (after := _lists(tokens[start:])):
            first, last = after[0]
            names, end = tokens[start + first : start + last], start + last
        elif matches := chart.read("Order", start):
            end = max(end for end, _ in matches)
            lists = _lists(tokens)
            nearest = [span for span in lists if span[0] < start][-1:] or lists[:1]
            names = tokens[slice(*nearest[0])] if nearest else []
        else:
            continue
        span = tokens[start].start, tokens[end - 1].end
        if chart.words[start - len(names) - 1] == "with" and names[-1:] == tokens[start - 1 : start]:
            start -= len(names) + 1  # "with A, B, C in that order" says nothing else
        if start and chart.words[start - 1] == "," == chart.words[end]:
            start, end = start - 1, end + 1
        rest = tokens[:start] + tokens[end:]
        if not _lists(rest) and "points" in chart.words[:start]:  # "four points lie on a line in the order ..."
            after_noun = chart.words.index("points") + 1
            rest[after_noun:after_noun] = [name._replace(start=span[0], end=span[1]) for name in names]
        sentences = with_order_apart(rest)
        if points := tuple(point for name in names for point in name.points):
            sentences.append([Token("", *span, points), Token(IN_ORDER, *span)])
        return sentences
    return [tokens]


def _lists(tokens: list[Token]) -> list[tuple[int, int]]:
    """Where the lists of points are, other than the two that something lies between."""
    return [match.span() for match in _LIST.finditer("".join(map(_shorthand, tokens)))]


def _shorthand(token: Token) -> str:
    if len(token.points) == 1:
        return "P"
    return {",": ",", "and": "&", "between": "b"}.get(token.word, " ")
