"""Lines that meet in a point, and the ratios that they cut."""

from collections.abc import Iterator
from itertools import combinations

from geokit.engine import Conclusions, Equation, State, Theorem, clock, length
from geokit.engine.chasing import same
from geokit.engine.state import perpendicular
from geokit.engine.statements import collinear, rotations
from geokit.theorems.chasing.patterns import bisects, in_line, is_in_line, is_open, off_bisector

concurrence = Theorem(
    "concurrence",
    "Concurrent lines",
    "A triangle's altitudes meet in a point, and so do its bisectors, inner or outer. A bisector divides the opposite "
    "side as the other two sides are, and conversely.",
    cost=4,
    chases=True,
)
transversals = Theorem(
    "transversals",
    "Transversals of a triangle",
    "Points D, E and F of the lines BC, CA and AB, of which one or three are outside the sides, are collinear just "
    "when BD·CE·AF = DC·EA·FB.",
    cost=5,
    chases=True,
)


@concurrence.rule("the third altitude passes through the meeting point of two")
def altitudes(s: State) -> Conclusions:
    for point, triangle in s.figure.coincidences.orthocentres:
        corners = rotations(triangle)
        turns = [s.chase.direction(point, a) - s.chase.direction(b, c) for a, b, c in corners]
        for third in range(3):
            if is_open(s, turns[third]) and same(turns[third - 1]) and same(turns[third - 2]):
                rights = [perpendicular(s.figure, point, *corners[third - i]) for i in range(3)]
                yield rights[0], rights[1:]


@concurrence.rule("the third angle bisector passes through the meeting point of two")
def bisectors(s: State) -> Conclusions:
    for point, triangle in s.figure.coincidences.tritangent_centres:
        corners = rotations(triangle)
        misses = [off_bisector(s, *corner, point) for corner in corners]
        for third in range(3):
            if is_open(s, misses[third]) and same(misses[third - 1]) and same(misses[third - 2]):
                halves = [bisects(s, *corners[third - i], point) for i in range(3)]
                yield halves[0], halves[1:]


def cevians(s: State) -> Iterator[tuple[Equation, Equation, list, float, float]]:
    """That AD is a bisector, that DB/DC = AB/AC, the premise that D is on BC, and the fingerprints of the first two."""
    span = s.chase.span
    for a, b, c, d in s.figure.coincidences.bisectors:
        angles = off_bisector(s, b, a, c, d)
        ratios = span(d, b) - span(d, c) - span(a, b) + span(a, c)
        if (s.checking or same(angles) != same(ratios)) and is_in_line(s, b, c, d):
            proportion = Equation(length(d, b) / length(d, c), length(a, b) / length(a, c))
            yield bisects(s, b, a, c, d), proportion, in_line(s, b, c, d), angles, ratios


@concurrence.rule("a bisector, inner or outer, divides the opposite side in the ratio of the other two")
def bisector_divides(s: State) -> Conclusions:
    for halves, proportion, premises, angles, _ in cevians(s):
        if same(angles):
            yield proportion, [halves, *premises]


@concurrence.rule("a line that divides the opposite side in the ratio of the other two is a bisector")
def divider_bisects(s: State) -> Conclusions:
    for halves, proportion, premises, _, ratios in cevians(s):
        if same(ratios):
            yield halves, [proportion, *premises]


def cuts(s: State) -> Iterator[tuple[Equation, tuple[str, str, str], list, float]]:
    """The equal products, the points D, E and F, the premises that they are on the sides, and a fingerprint."""
    lines = s.figure.coincidences.lines
    meet = {(one, other): s.figure.meet(one, other) for one in lines for other in lines}
    span = s.chase.span
    for first, second, third in combinations(lines, 3):
        a, b, c = meet[second, third], meet[third, first], meet[first, second]
        if not (a and b and c) or a == b:
            continue
        clock.check()
        for line in lines:
            d, e, f = meet[line, first], meet[line, second], meet[line, third]
            if not (d and e and f) or len({a, b, c, d, e, f}) < 6:
                continue
            sides = ((b, d, c), (c, e, a), (a, f, b))
            miss = sum(span(p, x) - span(x, q) for p, x, q in sides)
            if (s.checking or same(miss) != is_in_line(s, d, e, f)) and all(is_in_line(s, *side) for side in sides):
                products = length(b, d) * length(c, e) * length(a, f), length(d, c) * length(e, a) * length(f, b)
                yield Equation(*products), (d, e, f), [one for side in sides for one in in_line(s, *side)], miss


@transversals.rule("Menelaus's theorem, on any three lines")
def menelaus(s: State) -> Conclusions:
    for products, points, premises, _ in cuts(s):
        if is_in_line(s, *points):
            yield products, [*premises, *in_line(s, *points)]


@transversals.rule("converse of Menelaus's theorem")
def menelaus_converse(s: State) -> Conclusions:
    for products, points, premises, miss in cuts(s):
        if same(miss):
            yield collinear(*points), [products, *premises]
