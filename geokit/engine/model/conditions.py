"""What the givens demand of coordinates, as equations and inequalities in a few kinds of atom.

An atom is a length, a number of its own (a radius, a variable), or a function of two steps ab and cd:

    turn     the signed angle from ab to cd, in degrees       side     the sign of that turn
    sine     its sine                                         along    cd's part along ab, as a share of ab
    cosine   its cosine                                       across   and its part across ab
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from geokit.engine.figure import centre_of
from geokit.engine.statements import (
    OF_A_CIRCLE,
    OF_AN_ARC,
    Equation,
    Operation,
    Polygon,
    Quantity,
    Statement,
    Value,
    length,
    quantities,
    rotations,
    total,
)
from geokit.geometry import sides

OF_TWO_STEPS = ("turn", "sine", "cosine", "side", "along", "across")


class Condition(NamedTuple):
    """`left = right`, `left < right` or `left ≤ right`."""

    left: Value
    sign: str
    right: Value


Conditions = Iterator[Condition]


def equal(left: Value, right: Value = 0) -> Condition:
    return Condition(left, "=", right)


def positive(value: Value) -> Condition:
    return Condition(0, "<", value)


def atom(kind: str, a: str, b: str, c: str, d: str) -> Quantity:
    return Quantity(kind, (a, b, c, d))


def sine(a: str, b: str, c: str) -> Quantity:
    """Positive when a, b and c go round anticlockwise."""
    return atom("sine", a, b, a, c)


def side(a: str, b: str, c: str) -> Quantity:
    """1 when a, b and c go round anticlockwise, and otherwise −1."""
    return atom("side", a, b, a, c)


def radius(circle: str) -> Quantity:
    return Quantity("radius", (circle,))


def signed_area(polygon: Polygon) -> Value:
    a, *others = polygon
    return total(length(a, b) * length(a, c) * sine(a, b, c) / 2 for b, c in sides(others)[:-1])


def way_round(polygon: Polygon) -> Quantity:
    """For a convex polygon, 1 if it is listed anticlockwise, and otherwise −1."""
    count = len(polygon)
    return side(polygon[0], polygon[count // 3], polygon[2 * count // 3])


def in_atoms(value: Value) -> Value:
    """An expression with each measure replaced by its formula. What has no formula is a number of its own."""
    if isinstance(value, Operation):
        return Operation(value.operator, *map(in_atoms, value.operands))
    if not isinstance(value, Quantity):
        return value
    kind, names = value.kind, value.names
    if kind in OF_A_CIRCLE or kind in OF_AN_ARC:
        return _of_a_circle(kind, *names)
    match kind, names:
        case "angle", (a, vertex, b):
            return atom("turn", vertex, a, vertex, b) * side(vertex, a, b)
        case "area", (a, b, c):
            return signed_area(names) * side(a, b, c)
        case "area", _:
            return Operation("abs", signed_area(names))
        case "altitude", (_, a, b):
            return 2 * signed_area(names) * side(*names) / length(a, b)
        case "perimeter", _:
            return total(length(*ends) for ends in sides(names))
        case "apothem", (a, b, *_):
            return length(a, b) / (2 * math.tan(math.pi / len(names)))
        case "circumradius", (a, b, *_):
            return length(a, b) / (2 * math.sin(math.pi / len(names)))
    return value


def _of_a_circle(kind: str, name: str, *ends: str) -> Value:
    r = radius(name)
    if not ends:
        return {"radius": r, "diameter": 2 * r, "circumference": math.tau * r, "disc": math.pi * r * r}[kind]
    a, b = ends
    centre = centre_of(name)
    degrees = in_atoms(Quantity("angle", (a, centre, b)))
    if kind == "arc":
        return degrees
    curve = r * degrees * (math.pi / 180)
    if kind == "arc_length":
        return curve
    if kind == "sector":
        return curve * r / 2
    return (curve - r * sine(centre, a, b) * side(centre, a, b)) * r / 2


def _radicands(*values: Value) -> Iterator[Value]:
    """What stands under a root sign and has a variable in it, so that it could be negative."""
    for value in values:
        if isinstance(value, Operation):
            if value.operator == "sqrt" and any(each.kind == "variable" for each in quantities(value)):
                yield value.operands[0]
            yield from _radicands(*value.operands)


def conditions(statement: Statement) -> Conditions:
    """All that a statement demands. One that only says what is drawn demands nothing."""
    if isinstance(statement, Equation):
        yield equal(*map(in_atoms, statement))
        for radicand in _radicands(*statement):
            yield Condition(0, "≤", in_atoms(radicand))
        return
    kind, parts = statement
    match kind:
        case "less" | "at most":
            yield Condition(in_atoms(parts[0]), "<" if kind == "less" else "≤", in_atoms(parts[1]))
        case "acute":
            yield Condition(in_atoms(parts[0]), "<", 90)
        case "obtuse":
            yield Condition(90, "<", in_atoms(parts[0]))
        case "centre" | "centroid" | "circumcentre" | "incentre" | "orthocentre":
            yield from _of_a_centre(kind, *parts)
        case _:
            yield from _of_lines(kind, parts)
            yield from _of_a_shape(kind, parts)
            yield from _of_an_arrangement(kind, parts)


def _of_lines(kind: str, parts: tuple[Any, ...]) -> Conditions:
    match kind, parts:
        case "parallel", ((a, *_, b), (c, *_, d)):
            yield equal(atom("sine", a, b, c, d))
            yield from _off_the_line(a, b, c)
        case "perpendicular", ((a, *_, b), (c, *_, d)):
            yield equal(atom("cosine", a, b, c, d))
        case "perpendicular bisector", ((p, *_, q), (a, b)):
            yield equal(length(p, a), length(p, b))
            yield equal(length(q, a), length(q, b))
        case "tangent", ((a, *_, b), circle, contact):
            yield equal(atom("cosine", a, b, centre_of(circle), contact))
        case "directed angles", (first, second, third, fourth):
            yield _same_turn((*first, *second), (*third, *fourth))
        case "concyclic", (a, b, c, d):
            yield _same_turn((c, a, c, b), (d, a, d, b))
            yield from _off_the_line(a, b, c)
        case "midpoint", (middle, a, b):
            yield equal(atom("along", a, b, a, middle), 0.5)
        case "bisector", (a, vertex, b, inner):
            yield equal(atom("turn", vertex, a, vertex, inner), atom("turn", vertex, inner, vertex, b))
            yield Condition(-1e-6, "≤", atom("cosine", vertex, a, vertex, inner))


def _same_turn(one: Sequence[str], other: Sequence[str]) -> Condition:
    """Two angles between lines are equal, but for a half turn."""
    return equal(atom("sine", *one) * atom("cosine", *other), atom("cosine", *one) * atom("sine", *other))


def _off_the_line(a: str, b: str, c: str) -> Conditions:
    yield positive(sine(a, b, c) * side(a, b, c))


def _of_a_shape(kind: str, parts: tuple[Any, ...]) -> Conditions:
    match kind, parts:
        case "similar" | "congruent", (first, second):
            one, other = _struts(first), _struts(second)
            for strut, partner in zip(one, other):
                if kind == "congruent":
                    yield equal(strut, partner)
                else:
                    yield equal(strut * total(other), partner * total(one))
        case "trapezoid" | "isosceles trapezoid", (a, b, c, d):
            yield equal(atom("sine", a, b, c, d))
            yield positive(atom("cosine", a, b, d, c))
            if kind == "isosceles trapezoid":
                yield equal(length(a, c), length(b, d))
        case "kite", (a, b, c, d):
            yield equal(length(a, b), length(a, d))
            yield equal(length(c, b), length(c, d))
        case "parallelogram" | "rectangle" | "rhombus" | "square", (a, b, c, d):
            yield equal(atom("along", a, b, d, c), 1)
            yield equal(atom("across", a, b, d, c))
            if kind in ("rectangle", "square"):
                yield equal(atom("cosine", a, b, b, c))
            if kind in ("rhombus", "square"):
                yield equal(length(a, b), length(b, c))
        case "equilateral" | "regular", _:
            exterior = math.tau / len(parts)
            for a, b, c, *_ in rotations(parts)[:-2]:
                yield equal(atom("along", a, b, b, c), math.cos(exterior))
                yield equal(atom("across", a, b, b, c), math.sin(exterior) * way_round(parts))


def _struts(polygon: Polygon) -> list[Quantity]:
    """Enough sides and diagonals to fix a polygon's shape."""
    pairs = [*sides(polygon), *((a, c) for a, _, c, *rest in rotations(polygon) if rest)]
    return list({length(a, b): None for a, b in pairs})


def _of_a_centre(kind: str, point: str, polygon: Polygon) -> Conditions:
    a, b = polygon[:2]
    if kind in ("centre", "centroid"):
        for part in ("along", "across"):
            yield equal(total(atom(part, a, b, point, vertex) for vertex in polygon if vertex != point))
        return
    for a, b, c in rotations(polygon):
        if kind == "circumcentre":
            yield equal(length(point, a), length(point, b))
        elif kind == "incentre":
            yield from _of_lines("bisector", (a, b, c, point))
        elif point != a:
            yield equal(atom("along", b, c, a, point))


def _of_an_arrangement(kind: str, parts: tuple[Any, ...]) -> Conditions:
    match kind, parts:
        case "collinear", (a, *others, b):
            for point in others:
                yield equal(atom("across", a, b, a, point))
        case "on circle", (point, circle):
            yield equal(length(centre_of(circle), point), radius(circle))
        case "on ray", (a, point, b):
            yield positive(atom("along", a, b, a, point))
        case "between", (a, point, b):
            yield positive(atom("along", a, b, a, point))
            yield positive(atom("along", a, b, point, b))
        case "same side", (a, b, p, q):
            yield positive(sine(a, b, p) * side(a, b, q))
            yield positive(sine(a, b, q) * side(a, b, p))
        case "opposite sides", (a, b, p, q):
            yield positive(-1 * sine(a, b, p) * side(a, b, q))
            yield positive(-1 * sine(a, b, q) * side(a, b, p))
        case "not parallel", (a, b, c, d):
            yield positive(atom("sine", a, b, c, d) * atom("side", a, b, c, d))
        case "anticlockwise", (a, b, c):
            yield positive(sine(b, c, a))
        case "anticlockwise", _:
            yield positive(signed_area(parts))
        case "polygon", _:
            for a, b, c, *_ in rotations(parts):
                yield from _off_the_line(b, a, c)
        case "convex", _:
            yield from _convex(parts)
        case "concave", _:
            yield positive(-1 * Operation("min", *_corners(parts)))
        case "reflex", (polygon, vertex):
            yield positive(-1 * _corners(polygon)[polygon.index(vertex)])
        case "inside", (point, edges, way):
            for a, b in edges:
                yield positive(sine(a, b, point) * way_round(way))
        case "outside", (point, edges, way):
            yield positive(-1 * Operation("min", *(sine(a, b, point) * way_round(way) for a, b in edges)))


def _convex(polygon: Polygon) -> Conditions:
    way = way_round(polygon)
    for a, b, c, *_ in rotations(polygon):
        yield positive(sine(b, c, a) * way)
    first, *others = polygon
    for b, c in sides(others)[1:-2]:  # a star turns one way too, but its vertices do not fan out in order
        yield positive(sine(first, b, c) * way)
        yield positive(sine(first, others[0], c) * way)  # nor may the fan wind past a half turn


def _corners(polygon: Polygon) -> list[Value]:
    """For each vertex, a number that is negative when the angle there is reflex."""
    return [sine(b, c, a) * Operation("sign", signed_area(polygon)) for b, c, *_, a in rotations(polygon)]


def apart(points: Sequence[str], distance: float) -> Conditions:
    for a, b in combinations(points, 2):
        yield Condition(distance, "≤", length(a, b))
