"""Right angles as equations in the squares of lengths, which add up as angles do."""

from collections.abc import Iterator
from itertools import product

from geokit.engine import Conclusions, Equation, State, Theorem, length
from geokit.engine.chasing import SQUARES, exactly, in_ratio, same
from geokit.engine.criteria import wanted
from geokit.engine.state import perpendicular
from geokit.engine.statements import Value, total
from geokit.theorems.chasing.lines import chased
from geokit.theorems.chasing.patterns import in_line, is_in_line, is_open

squared_lengths = Theorem(
    "squared_lengths",
    "Sums of squares",
    "AB ⊥ CD just when AC² + BD² = AD² + BC². With Stewart's theorem, such equations add up to others.",
    cost=5,
    chases=True,
)


def squares(*segments: tuple[str, str]) -> Value:
    return total(length(a, b) ** 2 for a, b in segments if a != b)


def crossings(s: State) -> Iterator[tuple[str, str, str, str, float, float]]:
    """(a, b, c, d, ...): AB ⊥ CD in the model, and the fingerprints of that and of the sums' difference."""
    table = s.chase.squares

    def square(a: str, b: str) -> float:
        return 0.0 if a == b else table.fingerprint(length(a, b))

    for ways in s.figure.coincidences.perpendiculars:
        for one, other in product(*ways):
            (a, b), (c, d) = sorted((one, other))
            turn = s.chase.direction(a, b) - s.chase.direction(c, d)
            yield a, b, c, d, turn, square(a, c) + square(b, d) - square(a, d) - square(b, c)


@squared_lengths.rule("perpendicular segments make equal sums of squares, by Pythagoras' theorem")
def from_right_angles(s: State) -> Conclusions:
    for a, b, c, d, turn, sums in crossings(s):
        if same(turn) and is_open(s, sums):
            yield Equation(squares((a, c), (b, d)), squares((a, d), (b, c))), [perpendicular(s.figure, a, b, c, d)]


@squared_lengths.rule("Stewart's theorem, for a segment that is divided in a known ratio")
def stewart(s: State) -> Conclusions:
    for triple in s.figure.coincidences.betweens:
        (a, b), m = sorted(triple[::2]), triple[1]
        share = s.chase.ratio(length(a, m), length(a, b))
        if share is None or not is_in_line(s, a, m, b):
            continue
        premises = [in_ratio(length(a, m), length(a, b), share), *in_line(s, a, m, b)]
        far, near, cut = exactly(1 / share), exactly(1 / (1 - share)), exactly(1 / (share * (1 - share)))
        for p in s.figure.at:
            if not s.figure.is_flat(a, b, p):
                left = far * length(p, a) ** 2 + near * length(p, b) ** 2
                yield Equation(left, cut * length(p, m) ** 2 + length(a, b) ** 2), premises


@squared_lengths.rule("segments that make equal sums of squares are perpendicular")
def to_right_angles(s: State) -> Conclusions:
    for a, b, c, d, turn, sums in crossings(s):
        if same(sums) and is_open(s, turn):
            yield perpendicular(s.figure, a, b, c, d), [Equation(squares((a, c), (b, d)), squares((a, d), (b, c)))]


@squared_lengths.rule(SQUARES)
def add_squares(s: State) -> Conclusions:
    """What is to be proved, the values of lengths, and the equal lengths that the model proposes."""
    yield from chased(s, SQUARES, wanted(s))
    table = s.chase.squares
    for side in s.measured("length"):
        if s.known(side) is None and (square := table.constant({side: 1})):
            yield from chased(s, SQUARES, [Equation(side, exactly(abs(square) ** 0.5))])
    for segments in s.figure.coincidences.equal_segments:
        first_like: dict[float, tuple[str, str]] = {}
        for segment in segments:
            first = first_like.setdefault(round(table.fingerprint(length(*segment)), 8), segment)
            if not same(s.chase.span(*first), s.chase.span(*segment)):
                yield from chased(s, SQUARES, [Equation(length(*first), length(*segment))])
