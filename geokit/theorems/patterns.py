"""Configurations that several theorems look for.

A test such as `equal_lengths` returns the premise for a rule to cite, or None if it is not known.
"""

from collections.abc import Iterator
from fractions import Fraction

from geokit.engine import Conclusions, Equation, Relation, State, length
from geokit.engine.figure import Circle
from geokit.engine.statements import Line, Polygon, Quantity, Statement, Value, canonical, rotations
from geokit.geometry import sides

HALF = Fraction(1, 2)


def right_triangles(s: State) -> Iterator[tuple[str, str, str, Equation]]:
    """(c, a, b, premise), with the right angle at C."""
    for c, a, b in s.figure.corners:
        if right := s.right_angle(a, c, b):
            yield c, a, b, right


def cevians(s: State) -> Iterator[tuple[str, str, str, str]]:
    """(a, b, c, d): a triangle ABC with a segment from A to a point D between B and C."""
    for a, b, c in s.figure.corners:
        for d in s.figure.between(b, c):
            if s.figure.line(a, d):
                yield a, b, c, d


def equality(s: State, first: Value, second: Value) -> Equation | None:
    """The premise that two values are equal, if they are."""
    return Equation(first, second) if s.equal(first, second) else None


def equal_lengths(s: State, a: str, b: str, c: str, d: str) -> Equation | None:
    """The premise AB = CD, if it holds."""
    return equality(s, length(a, b), length(c, d))


def equal_angles(s: State, first: Polygon, second: Polygon) -> Equation | None:
    return equality(s, s.angle(*first), s.angle(*second))


def either_way(s: State, one: Equation, other: Equation, *premises: Statement) -> Conclusions:
    """For a rule that says "just when": each equation follows from the other."""
    if s.equal(*one):
        yield other, [one, *premises]
    if s.equal(*other):
        yield one, [other, *premises]


def side_lengths(polygon: Polygon) -> list[Quantity]:
    return [length(a, b) for a, b in sides(polygon)]


def is_convex(s: State, polygon: Polygon) -> bool:
    return not any(s.figure.is_reflex(polygon, vertex) for vertex in polygon)


def other_than(point: str, a: str, b: str) -> str:
    """A or B, to name a ray from the point along AB."""
    return b if a == point else a


def crossing(s: State, a: str, b: str, c: str, d: str) -> str | None:
    """Where the lines AB and CD cross, if that point has a name."""
    return s.figure.meet(s.figure.line(a, b), s.figure.line(c, d))


def midpoints(s: State, a: str, b: str) -> Iterator[tuple[str, Equation]]:
    for middle in s.figure.between(a, b):
        if halves := equal_lengths(s, a, middle, middle, b):
            yield middle, halves


def midlines(s: State, a: str, b: str, c: str, d: str) -> Iterator[tuple[str, str, list[Equation]]]:
    """(m, n, premises): the midpoint M of AB, and N of CD."""
    for m, first in midpoints(s, a, b):
        for n, second in midpoints(s, c, d):
            yield m, n, [first, second]


def feet(s: State, point: str, line: Line) -> Iterator[tuple[str, Equation]]:
    """Where a perpendicular from a point meets a line, with the premise that it is one."""
    if point in line:
        return
    for foot in line:
        if not s.figure.line(point, foot):
            continue
        if right := s.right_angle(point, foot, other_than(foot, *line[:2])):
            yield foot, right


def distances(s: State, first: Line, second: Line) -> Iterator[tuple[str, str, Equation]]:
    """The segments that join two lines and are perpendicular to one of them."""
    for one, other in ((first, second), (second, first)):
        for point in one:
            for foot, right in feet(s, point, other):
                yield point, foot, right


def parallels_to(s: State, line: Line) -> Iterator[tuple[Line, Relation]]:
    for fact in s.related("parallel"):
        first, second = fact.parts
        if line == first:
            yield second, fact
        elif line == second:
            yield first, fact


def trapezoids(s: State) -> Iterator[tuple[str, str, str, str, Relation]]:
    """(a, b, c, d, premise): each quadrilateral with AB ∥ CD."""
    if not s.related("parallel"):
        return
    for quadrilateral in s.figure.quadrilaterals:
        for a, b, c, d in rotations(quadrilateral)[:2]:
            if bases := s.parallel(a, b, c, d):
                yield a, b, c, d, bases


def called(s: State, polygon: Polygon, *kinds: str) -> Relation | None:
    """The premise that a polygon is of one of these kinds, if it is known to be."""
    name = canonical(polygon)
    return next((fact for fact in s.related(*kinds) if canonical(fact.parts) == name), None)


def perpendicular(s: State, a: str, b: str, c: str, d: str) -> Statement | None:
    """The premise that AB ⊥ CD, whether or not their crossing has a name."""
    if foot := crossing(s, a, b, c, d):
        return s.right_angle(other_than(foot, a, b), foot, other_than(foot, c, d))
    lines = sorted([s.figure.line(a, b), s.figure.line(c, d)])
    relation = Relation("perpendicular", tuple(lines))
    return relation if s.holds(relation) else None


def tangents_to(s: State, circle: Circle) -> Iterator[tuple[Line, str, Relation]]:
    """(line, point of contact, premise)"""
    for fact in s.related("tangent"):
        line, name, touch = fact.parts
        if name == circle.name:
            yield line, touch, fact


def joined_to(s: State, point: str, circle: Circle) -> list[str]:
    """The points of a circle that share a line with a point."""
    return [end for end in circle.points if s.figure.line(point, end)]
