"""Parallel lines: their angles, midsegments, and the proportions that they cut off."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations, product

from geokit.engine import Conclusions, Equation, Relation, State, Theorem, length, parallel
from geokit.engine.statements import Line, Value, of_polygon
from geokit.theorems.patterns import HALF, midpoints, parallels_to, trapezoids

parallel_lines = Theorem(
    "parallel_lines",
    "Parallel lines theorem",
    "A transversal of parallel lines makes equal corresponding and alternate angles and supplementary consecutive "
    "angles, and conversely.",
)
median_line = Theorem(
    "median_line",
    "Midsegment theorem",
    "A triangle's midsegment is parallel to the third side and half as long. A trapezoid's is the mean of its bases.",
)
proportional_segments = Theorem(
    "proportional_segments", "Proportional segments", "Parallel lines cut their transversals in equal ratios."
)


def transversals(s: State, first: Line, second: Line) -> Iterator[tuple[str, str]]:
    return ((p, q) for p in first for q in second if s.figure.line(p, q))


def arms(s: State, first: Line, second: Line) -> Iterator[tuple[str, str, str, str, bool]]:
    """(x, p, q, y, same): a transversal pq, a ray px of one line and qy of the other, and if they go the same way."""
    for p, q in transversals(s, first, second):
        for x in (first[0], first[-1]):
            for y in (second[0], second[-1]):
                if (same := s.figure.same_side(p, q, x, y)) is not None:
                    yield x, p, q, y, same


def parallel_arms(s: State) -> Iterator[tuple[str, str, str, str, bool, Relation]]:
    for fact in s.related("parallel"):
        yield from ((*found, fact) for found in arms(s, *fact.parts))


@parallel_lines.rule("corresponding angles of parallel lines")
def corresponding(s: State) -> Conclusions:
    for x, p, q, y, same, fact in parallel_arms(s):
        for a, b, c, d in ((x, p, q, y), (y, q, p, x)) if same else ():
            if outer := s.figure.beyond(c, b):
                yield Equation(s.angle(a, b, outer), s.angle(d, c, b)), [fact]


@parallel_lines.rule("alternate interior angles of parallel lines")
def alternate_interior(s: State) -> Conclusions:
    for x, p, q, y, same, fact in parallel_arms(s):
        if not same:
            yield Equation(s.angle(x, p, q), s.angle(p, q, y)), [fact]


@parallel_lines.rule("consecutive interior angles of parallel lines")
def consecutive_interior(s: State) -> Conclusions:
    for x, p, q, y, same, fact in parallel_arms(s):
        if same:
            yield Equation(s.angle(x, p, q) + s.angle(p, q, y), 180), [fact]


def exterior_angles(s: State) -> Iterator[tuple[Value, Value, bool, Relation]]:
    for x, p, q, y, same, fact in parallel_arms(s):
        if (past_p := s.figure.beyond(q, p)) and (past_q := s.figure.beyond(p, q)):
            yield s.angle(x, p, past_p), s.angle(y, q, past_q), same, fact


@parallel_lines.rule("alternate exterior angles of parallel lines")
def alternate_exterior(s: State) -> Conclusions:
    yield from ((Equation(one, other), [fact]) for one, other, same, fact in exterior_angles(s) if not same)


@parallel_lines.rule("consecutive exterior angles of parallel lines")
def consecutive_exterior(s: State) -> Conclusions:
    yield from ((Equation(one + other, 180), [fact]) for one, other, same, fact in exterior_angles(s) if same)


@parallel_lines.rule("a parallel through the bend splits its angle in two")
def bend_between_parallels(s: State) -> Conclusions:
    side = s.figure.same_side
    for fact in s.related("parallel"):
        first, second = fact.parts
        for bend, near in s.figure.neighbours.items():
            if not (side(first[0], first[1], bend, second[0]) and side(second[0], second[1], bend, first[0])):
                continue
            for p, q, x, y in product([p for p in first if p in near], [q for q in second if q in near], first, second):
                if side(p, q, x, y) and (toward := side(p, q, bend, x)) is not None and q not in s.figure.line(p, bend):
                    outer, angle = s.angle(x, p, bend) + s.angle(bend, q, y), s.angle(p, bend, q)
                    yield Equation(angle, outer) if toward else Equation(outer + angle, 360), [fact]


@parallel_lines.rule("lines parallel to the same line are parallel")
def transitive(s: State) -> Conclusions:
    for line in dict.fromkeys(line for fact in s.related("parallel") for line in fact.parts):
        for (one, first), (other, second) in combinations(parallels_to(s, line), 2):
            if not set(one) & set(other):
                yield parallel(s.figure, *one[:2], *other[:2]), [first, second]


@parallel_lines.rule("converse of the parallel lines theorem")
def converse(s: State) -> Conclusions:
    for first, second in combinations(s.figure.lines, 2):
        if s.figure.meet(first, second) or s.parallel(*first[:2], *second[:2]):
            continue
        for x, p, q, y, same in arms(s, first, second):
            one, other = s.angle(x, p, q), s.angle(p, q, y)
            if s.equal(one, 180 - other if same else other):
                yield parallel(s.figure, x, p, q, y), [Equation(one + other, 180) if same else Equation(one, other)]
                break


@median_line.rule("a triangle's midsegment is parallel to the third side and half as long")
def triangle_midsegment(s: State) -> Conclusions:
    for a, b, c in s.figure.corners:
        for m, first in midpoints(s, a, b):
            for n, second in midpoints(s, a, c):
                yield Equation(length(m, n), HALF * length(b, c)), [first, second]
                if s.figure.line(m, n):
                    yield parallel(s.figure, m, n, b, c), [first, second]


@median_line.rule("a trapezoid's midsegment is parallel to the bases and is their mean")
def trapezoid_midsegment(s: State) -> Conclusions:
    for a, b, c, d, bases in trapezoids(s):
        mean = HALF * (length(a, b) + length(c, d))
        if (median := of_polygon("median", (a, b, c, d))) in s.mentioned:
            yield Equation(median, mean), [bases]
        for m, first in midpoints(s, a, d):
            for n, second in midpoints(s, b, c):
                yield Equation(length(m, n), mean), [bases, first, second]
                for base in ((a, b), (c, d)) if s.figure.line(m, n) else ():
                    yield parallel(s.figure, m, n, *base), [bases, first, second]


def cuts(s: State) -> Iterator[tuple[str, str, str, str, str]]:
    """(a, b, c, d, e): a triangle abc, and a segment from d on ab to e on ac."""
    for a, b, c in s.figure.corners:
        for d in s.figure.between(a, b):
            yield from ((a, b, c, d, e) for e in s.figure.between(a, c) if s.figure.line(d, e))


@proportional_segments.rule("a parallel to one side of a triangle divides the other two in the same ratio")
def side_splitter(s: State) -> Conclusions:
    for a, b, c, d, e in cuts(s) if s.related("parallel") else ():
        if fact := s.parallel(d, e, b, c):
            yield Equation(length(a, d) / length(d, b), length(a, e) / length(e, c)), [fact]


@proportional_segments.rule("a line that divides two sides of a triangle in the same ratio is parallel to the third")
def side_splitter_converse(s: State) -> Conclusions:
    for a, b, c, d, e in cuts(s):
        proportion = Equation(length(a, d) / length(d, b), length(a, e) / length(e, c))
        if not s.parallel(d, e, b, c) and s.holds(proportion):
            yield parallel(s.figure, d, e, b, c), [proportion]


@proportional_segments.rule("three parallel lines cut two transversals in the same ratio")
def three_parallels(s: State) -> Conclusions:
    figure = s.figure
    for line in dict.fromkeys(line for fact in s.related("parallel") for line in fact.parts):
        for (one, first), (other, second) in combinations(parallels_to(s, line), 2):
            crossings = [
                (p, q, r) for p, q in transversals(s, line, one) if (r := figure.meet(figure.line(p, q), other))
            ]
            for points, partners in combinations(crossings, 2):
                for (a, d), (b, e), (c, f) in permutations(zip(points, partners, strict=True)):
                    if a < c and b in figure.between(a, c):
                        yield Equation(length(a, b) / length(b, c), length(d, e) / length(e, f)), [first, second]
