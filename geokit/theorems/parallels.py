"""Parallel lines: their angles, midsegments, and the proportions that they cut off."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from geokit.engine import Conclusions, Equation, Relation, State, Theorem, length, parallel
from geokit.engine.statements import Line, Statement, Value, of_polygon
from geokit.theorems.patterns import HALF, crossing, midlines, other_than, parallels_to, perpendicular, trapezoids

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
    "proportional_segments",
    "Proportional segments",
    "Parallel lines cut their transversals in equal ratios.",
)


def transversals(s: State, first: Line, second: Line) -> list[tuple[str, str]]:
    return [(p, q) for p in first for q in second if s.figure.line(p, q)]


def arms(s: State, first: Line, second: Line) -> Iterator[tuple[str, str, str, str, bool]]:
    """(x, p, q, y, same_side): a transversal PQ, with a ray PX of one line and QY of the other.

    The path XPQY is a U if the rays are on the same side of PQ, and a Z if they are not.
    """
    for p, q in transversals(s, first, second):
        for x in (first[0], first[-1]):
            for y in (second[0], second[-1]):
                same_side = s.figure.same_side(p, q, x, y)
                if same_side is not None:
                    yield x, p, q, y, same_side


def parallel_arms(s: State, *, same_side: bool) -> Iterator[tuple[str, str, str, str, Relation]]:
    """(x, p, q, y, premise): each U, or else each Z, in which PX ∥ QY."""
    for fact in s.related("parallel"):
        for x, p, q, y, same in arms(s, *fact.parts):
            if same == same_side:
                yield x, p, q, y, fact


@parallel_lines.rule("corresponding angles of parallel lines")
def corresponding(s: State) -> Conclusions:
    for x, p, q, y, fact in parallel_arms(s, same_side=True):
        if past_p := s.figure.beyond(q, p):
            yield Equation(s.angle(x, p, past_p), s.angle(y, q, p)), [fact]
        if past_q := s.figure.beyond(p, q):
            yield Equation(s.angle(y, q, past_q), s.angle(x, p, q)), [fact]


@parallel_lines.rule("alternate interior angles of parallel lines")
def alternate_interior(s: State) -> Conclusions:
    for x, p, q, y, fact in parallel_arms(s, same_side=False):
        yield Equation(s.angle(x, p, q), s.angle(p, q, y)), [fact]


@parallel_lines.rule("consecutive interior angles of parallel lines")
def consecutive_interior(s: State) -> Conclusions:
    for x, p, q, y, fact in parallel_arms(s, same_side=True):
        yield Equation(s.angle(x, p, q) + s.angle(p, q, y), 180), [fact]


def exterior_angles(s: State, *, same_side: bool) -> Iterator[tuple[Value, Value, Relation]]:
    for x, p, q, y, fact in parallel_arms(s, same_side=same_side):
        past_p = s.figure.beyond(q, p)
        past_q = s.figure.beyond(p, q)
        if past_p and past_q:
            yield s.angle(x, p, past_p), s.angle(y, q, past_q), fact


@parallel_lines.rule("alternate exterior angles of parallel lines")
def alternate_exterior(s: State) -> Conclusions:
    for one, other, fact in exterior_angles(s, same_side=False):
        yield Equation(one, other), [fact]


@parallel_lines.rule("consecutive exterior angles of parallel lines")
def consecutive_exterior(s: State) -> Conclusions:
    for one, other, fact in exterior_angles(s, same_side=True):
        yield Equation(one + other, 180), [fact]


def bends(s: State, first: Line, second: Line) -> Iterator[tuple[str, str, str]]:
    """(p, bend, q): a path from one line to the other that turns at a point between them."""
    a, b = first[:2]
    c, d = second[:2]
    for bend, near in s.figure.neighbours.items():
        if not (s.figure.same_side(a, b, bend, c) and s.figure.same_side(c, d, bend, a)):
            continue
        for p, q in product(first, second):
            if p in near and q in near and q not in s.figure.line(p, bend):
                yield p, bend, q


@parallel_lines.rule("a parallel through the bend splits its angle in two")
def bend_between_parallels(s: State) -> Conclusions:
    """With PX ∥ QY on one side of PQ, the bend's angle follows from the angles at P and Q."""
    for fact in s.related("parallel"):
        for p, bend, q in bends(s, *fact.parts):
            for x, y in product(*fact.parts):
                if not s.figure.same_side(p, q, x, y) or not (s.figure.line(p, x) and s.figure.line(q, y)):
                    continue
                at_bend = s.angle(p, bend, q)
                at_ends = s.angle(x, p, bend) + s.angle(bend, q, y)
                toward_x = s.figure.same_side(p, q, bend, x)
                if toward_x:
                    yield Equation(at_bend, at_ends), [fact]
                elif toward_x is not None:
                    yield Equation(at_ends + at_bend, 360), [fact]


def parallel_triples(s: State) -> Iterator[tuple[Line, Line, Line, list[Relation]]]:
    """A line, two others that are parallel to it, and the premises."""
    lines = [line for fact in s.related("parallel") for line in fact.parts]
    for line in dict.fromkeys(lines):
        for (one, first), (other, second) in combinations(parallels_to(s, line), 2):
            yield line, one, other, [first, second]


@parallel_lines.rule("lines parallel to the same line are parallel")
def transitive(s: State) -> Conclusions:
    for _, one, other, premises in parallel_triples(s):
        if set(one).isdisjoint(other):
            yield parallel(s.figure, *one[:2], *other[:2]), premises


@parallel_lines.rule("lines parallel to two perpendicular lines are perpendicular")
def turned_alike(s: State) -> Conclusions:
    for first, second in combinations(s.related("parallel"), 2):
        for (one, its_parallel), (other, others_parallel) in product(*map(permutations, (first.parts, second.parts))):
            vertex = crossing(s, *one[:2], *other[:2])
            if vertex and (right := perpendicular(s, *its_parallel[:2], *others_parallel[:2])):
                angle = s.angle(other_than(vertex, *one[:2]), vertex, other_than(vertex, *other[:2]))
                yield Equation(angle, 90), [first, second, right]


@parallel_lines.rule("converse of the parallel lines theorem")
def converse(s: State) -> Conclusions:
    for first, second in combinations(s.figure.lines, 2):
        if s.figure.meet(first, second) or s.parallel(*first[:2], *second[:2]):
            continue
        for x, p, q, y, same_side in arms(s, first, second):
            at_p = s.angle(x, p, q)
            at_q = s.angle(p, q, y)
            if same_side and s.equal(at_p, 180 - at_q):
                yield parallel(s.figure, x, p, q, y), [Equation(at_p + at_q, 180)]
                break
            if not same_side and s.equal(at_p, at_q):
                yield parallel(s.figure, x, p, q, y), [Equation(at_p, at_q)]
                break


@median_line.rule("a triangle's midsegment is parallel to the third side and half as long")
def triangle_midsegment(s: State) -> Conclusions:
    for a, b, c in s.figure.corners:
        for m, n, halves in midlines(s, a, b, a, c):
            yield Equation(length(m, n), HALF * length(b, c)), halves
            if s.figure.line(m, n):
                yield parallel(s.figure, m, n, b, c), halves


@median_line.rule("a trapezoid's midsegment is parallel to the bases and is their mean")
def trapezoid_midsegment(s: State) -> Conclusions:
    for a, b, c, d, bases in trapezoids(s):
        mean = HALF * (length(a, b) + length(c, d))
        median = of_polygon("median", (a, b, c, d))
        if median in s.mentioned:
            yield Equation(median, mean), [bases]
        for m, n, halves in midlines(s, a, d, b, c):
            premises: list[Statement] = [bases, *halves]
            yield Equation(length(m, n), mean), premises
            if s.figure.line(m, n):
                yield parallel(s.figure, m, n, a, b), premises
                yield parallel(s.figure, m, n, c, d), premises


def cuts(s: State) -> Iterator[tuple[str, str, str, str, Equation]]:
    """(d, e, b, c, proportion): DE cuts a triangle ABC, and AD/DB = AE/EC may or may not hold."""
    for a, b, c in s.figure.corners:
        for d in s.figure.between(a, b):
            for e in s.figure.between(a, c):
                if s.figure.line(d, e):
                    proportion = Equation(length(a, d) / length(d, b), length(a, e) / length(e, c))
                    yield d, e, b, c, proportion


@proportional_segments.rule("a parallel to one side of a triangle divides the other two in the same ratio")
def side_splitter(s: State) -> Conclusions:
    if not s.related("parallel"):
        return
    for d, e, b, c, proportion in cuts(s):
        if fact := s.parallel(d, e, b, c):
            yield proportion, [fact]


@proportional_segments.rule("a line that divides two sides of a triangle in the same ratio is parallel to the third")
def side_splitter_converse(s: State) -> Conclusions:
    for d, e, b, c, proportion in cuts(s):
        if not s.parallel(d, e, b, c) and s.holds(proportion):
            yield parallel(s.figure, d, e, b, c), [proportion]


@proportional_segments.rule("three parallel lines cut two transversals in the same ratio")
def three_parallels(s: State) -> Conclusions:
    """AD ∥ BE ∥ CF gives AB/BC = DE/EF."""
    for line, one, other, premises in parallel_triples(s):
        crossings = []
        for p, q in transversals(s, line, one):
            if r := s.figure.meet(s.figure.line(p, q), other):
                crossings.append((p, q, r))
        for first, second in combinations(crossings, 2):
            for (a, d), (b, e), (c, f) in permutations(zip(first, second)):
                if a < c and b in s.figure.between(a, c):
                    proportion = Equation(length(a, b) / length(b, c), length(d, e) / length(e, f))
                    yield proportion, premises
