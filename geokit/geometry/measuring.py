"""Measuring: angles in degrees, distances and areas."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias, TypeVar

Point: TypeAlias = complex
Vertex = TypeVar("Vertex")


def sides(polygon: Sequence[Vertex]) -> list[tuple[Vertex, Vertex]]:
    """Each vertex with the next. The vertices may be points, or their names."""
    return list(zip(polygon, [*polygon[1:], *polygon[:1]]))


def cross(a: Point, b: Point, c: Point) -> float:
    """Twice the signed area of abc: positive when c is on one side of the line ab, negative on the other."""
    return ((b - a).conjugate() * (c - a)).imag


def bearing(a: Point, b: Point) -> float:
    """The direction from a to b, from 0 to 360."""
    return math.degrees(cmath.phase(b - a)) % 360


def turn(a: Point, vertex: Point, b: Point) -> float:
    """The signed angle from the ray through a to the ray through b, from -180 to 180."""
    return math.degrees(cmath.phase((b - vertex) * (a - vertex).conjugate()))


def angle(a: Point, vertex: Point, b: Point) -> float:
    """The angle at a vertex, from 0 to 180."""
    return abs(turn(a, vertex, b))


def slant(a: Point, b: Point, c: Point, d: Point) -> float:
    """The angle between the lines ab and cd, from 0 to 90."""
    return abs(math.remainder(bearing(a, b) - bearing(c, d), 180))


def signed_area(polygon: Sequence[Point]) -> float:
    return sum(cross(0, a, b) for a, b in sides(polygon)) / 2


def area(polygon: Sequence[Point]) -> float:
    return abs(signed_area(polygon))


def perimeter(polygon: Sequence[Point]) -> float:
    return sum(abs(b - a) for a, b in sides(polygon))


def crosses(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the segments ab and cd cross at a point inside both."""
    return cross(a, b, c) * cross(a, b, d) < 0 and cross(c, d, a) * cross(c, d, b) < 0


def is_simple(polygon: Sequence[Point]) -> bool:
    return not any(crosses(*first, *second) for first, second in combinations(sides(polygon), 2))


def contains(polygon: Sequence[Point], point: Point) -> bool:
    """Whether the polygon winds round the point."""
    return abs(sum(turn(a, point, b) for a, b in sides(polygon))) > 180
