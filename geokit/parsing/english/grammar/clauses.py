"""Divide a sentence into clauses, leaving as few words unread as possible."""

from __future__ import annotations

from typing import NamedTuple

from geokit.parsing.english.grammar.arithmetic import GRAMMAR
from geokit.parsing.english.rules import Chart, TooComplexError
from geokit.parsing.english.syntax import Assertion, Clause, Group, Phrase, Query
from geokit.parsing.english.tokens import Token

MAX_DIVISIONS = 8  # ways to divide one sentence that are tried
MAX_WORDS = 400
_DOUBT = 0.001  # far less than the cost of one unread word
_CONTINUING = ("of", "to", "than", "more", "less", "plus", "minus", "times", "from", "by", "each", "per", "half")


class Piece(NamedTuple):
    """A stretch of a sentence and the ways to read it, best first. Words that no rule reads have none."""

    span: tuple[int, int]
    size: int
    readings: tuple[Clause, ...]


Division = tuple[float, list[Piece]]  # its cost, which is the count of unread words, and its pieces


def divisions(tokens: list[Token]) -> list[list[Piece]]:
    """The likeliest ways to divide a sentence, best first."""
    try:
        if len(tokens) <= MAX_WORDS:
            return _divide(Chart(GRAMMAR, tokens), tokens)
    except (TooComplexError, RecursionError):
        pass
    return [[Piece((tokens[0].start, tokens[-1].end), len(tokens), ())]]


def _divide(chart: Chart, tokens: list[Token]) -> list[list[Piece]]:
    last = len(tokens)
    stops = [at for at in range(last + 1) if at == last or chart.read("Joiner", at) or chart.read("Break", at)]
    best: dict[int, list[Division]] = {last: [(0, [])]}

    def starting_with(start: int, end: int, readings: list[Clause], cost: float) -> list[Division]:
        piece = Piece((tokens[start].start, tokens[end - 1].end), end - start, tuple(readings))
        return [(cost + later_cost, [piece, *later]) for later_cost, later in rest(end)]

    def rest(start: int) -> list[Division]:
        """The divisions of the words from here on, cheapest first."""
        if start not in best:
            readings: dict[int, list[Clause]] = {}
            for end, (clause,) in chart.read("Clause", start):
                if end in stops:
                    readings.setdefault(end, []).append(clause)
            options = []
            for end, clauses in sorted(readings.items()):
                options += starting_with(start, end, clauses, _doubt(clauses[0], chart.words[start - 1]))
            options += [option for end, _ in chart.read("Joiner", start) for option in rest(end)]
            if not any(cost < 1 for cost, _ in options):
                end = next(stop for stop in stops if stop > start)
                options += starting_with(start, end, [], end - start)
            best[start] = sorted(options, key=lambda option: option[0])[:MAX_DIVISIONS]
        return best[start]

    return [_without_cut_clauses(pieces, tokens) for _, pieces in rest(0)]


def _doubt(clause: Clause, joiner: str) -> float:
    """A noun on its own is a clause only if it is no part of the next one.

    A list that begins just after "and" has more likely taken the last item of the clause before.
    """
    assertions = [part for part in clause if isinstance(part, Assertion)]
    if len(assertions) == len(clause) and not any(part.predicates for part in assertions):
        return _DOUBT
    is_list = bool(assertions) and isinstance(assertions[0].subject, Group)
    return _DOUBT / 4 if is_list and joiner == "and" else 0


def _ends_a_question(before: Piece, piece: Piece) -> bool:
    """In "find the area of a square and a circle", the circle is no clause of its own."""
    match before.readings, piece.readings:
        case ((*_, Query()), *_), ((Assertion(Phrase(names=(), size=None, links=(), predicates=()), ()),), *_):
            return True
    return False


def _without_cut_clauses(pieces: list[Piece], tokens: list[Token]) -> list[Piece]:
    """Unread words that cannot begin a clause belong to the one before, which was therefore misread."""
    first_words = {token.start: token for token in tokens}
    kept: list[Piece] = []
    for piece in pieces:
        first = first_words[piece.span[0]]
        continues = first.number is not None or first.word in _CONTINUING or not (first.word.isalpha() or first.points)
        if kept and ((continues and not piece.readings) or _ends_a_question(kept[-1], piece)):
            before = kept.pop()
            start, end = before.span[0], piece.span[1]
            piece = Piece((start, end), sum(start <= token.start < end for token in tokens), ())
        kept.append(piece)
    return kept
