"""Configurations that several theorems look for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations

from geokit.engine import Equation, Relation, State, length
from geokit.engine.statements import Line, Polygon, Statement, canonical, rotations

HALF = Fraction(1, 2)


def right_triangles(s: State) -> Iterator[tuple[str, str, str, Equation]]:
    """(c, a, b, premise), with the right angle at c."""
    for c, a, b in s.figure.corners:
        if right := s.right_angle(a, c, b):
            yield c, a, b, right


def cevians(s: State) -> Iterator[tuple[str, str, str, str]]:
    """(a, b, c, d): a triangle abc with a segment from a to a point d between b and c."""
    for a, b, c in s.figure.corners:
        for d in s.figure.between(b, c):
            if s.figure.line(a, d):
                yield a, b, c, d


def equal_lengths(s: State, a: str, b: str, c: str, d: str) -> Equation | None:
    """The premise ab = cd, if it holds."""
    first, second = length(a, b), length(c, d)
    return Equation(first, second) if s.equal(first, second) else None


def equal_angles(s: State, first: tuple[str, str, str], second: tuple[str, str, str]) -> Equation | None:
    one, other = s.angle(*first), s.angle(*second)
    return Equation(one, other) if s.equal(one, other) else None


def midpoints(s: State, a: str, b: str) -> Iterator[tuple[str, Equation]]:
    for middle in s.figure.between(a, b):
        if halves := equal_lengths(s, a, middle, middle, b):
            yield middle, halves


def feet(s: State, point: str, line: Line) -> Iterator[tuple[str, Equation]]:
    """Where a perpendicular from a point meets a line, with the premise that it is one."""
    for foot in line if point not in line else ():
        if s.figure.line(point, foot) and (right := s.right_angle(point, foot, line[line[0] == foot])):
            yield foot, right


def distances(s: State, first: Line, second: Line) -> Iterator[tuple[str, str, Equation]]:
    """The segments that join two lines and are perpendicular to one of them."""
    for one, other in ((first, second), (second, first)):
        for point in one:
            for foot, right in feet(s, point, other):
                yield point, foot, right


def parallels_to(s: State, line: Line) -> Iterator[tuple[Line, Relation]]:
    for relation in s.related("parallel"):
        if line in relation.parts:
            yield relation.parts[relation.parts[0] == line], relation


def trapezoids(s: State) -> Iterator[tuple[str, str, str, str, Relation]]:
    """(a, b, c, d, premise): each quadrilateral with ab ∥ cd."""
    for quadrilateral in s.figure.quadrilaterals if s.related("parallel") else ():
        for a, b, c, d in rotations(quadrilateral)[:2]:
            if bases := s.parallel(a, b, c, d):
                yield a, b, c, d, bases


def called(s: State, polygon: Polygon, *kinds: str) -> Relation | None:
    """The premise that a polygon is of one of these kinds, if it is known to be."""
    name = canonical(polygon)
    return next((fact for fact in s.related(*kinds) if canonical(fact.parts) == name), None)


def perpendicular(s: State, a: str, b: str, c: str, d: str) -> Statement | None:
    """The premise that ab ⊥ cd, whether or not their crossing has a name."""
    one, other = s.figure.line(a, b), s.figure.line(c, d)
    if foot := s.figure.meet(one, other):
        return s.right_angle(a if a != foot else b, foot, c if c != foot else d)
    relation = Relation("perpendicular", (min(one, other), max(one, other)))
    return relation if relation in s.index else None


def pairs_within(groups: Iterable[list[Polygon]]) -> Iterator[tuple[Polygon, Polygon]]:
    """Pairs of different shapes from each group. In a large group, pairing all with one is enough."""
    for group in groups:
        pairs = combinations(group, 2) if len(group) <= 8 else ((group[0], other) for other in group[1:])
        yield from (pair for pair in pairs if set(pair[0]) != set(pair[1]))
