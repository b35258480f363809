"""Constructing: the points that a ruler and compasses find."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

from geokit.geometry.measuring import Point, cross, perimeter


def polar(length: float, degrees: float) -> Point:
    return cmath.rect(length, math.radians(degrees))


def unit(step: Point) -> Point:
    """The same direction, one unit long. No step stays no step."""
    return step / (abs(step) or 1)


def along(a: Point, b: Point, share: float) -> Point:
    return a + (b - a) * share


def middle(points: Sequence[Point]) -> Point:
    return sum(points) / len(points)


def meet(a: Point, b: Point, c: Point, d: Point) -> Point:
    """Where the line ab crosses the line cd. Raises `ZeroDivisionError` if they are parallel."""
    return along(a, b, cross(0, c - a, d - c) / cross(0, b - a, d - c))


def foot(point: Point, a: Point, b: Point) -> Point:
    """The foot of the perpendicular from a point to the line ab."""
    return along(a, b, ((point - a) / (b - a)).real)


def distance_to_segment(point: Point, a: Point, b: Point) -> float:
    if a == b:
        return abs(point - a)
    share = ((point - a) / (b - a)).real
    return abs(point - along(a, b, min(1.0, max(0.0, share))))


def apex(a: Point, b: Point, angle_a: float, angle_b: float) -> Point:
    """The third vertex, to the left of ab, of the triangle with these angles at a and b."""
    return meet(a, a + (b - a) * polar(1, angle_a), b, b + (a - b) * polar(1, -angle_b))


def incentre(a: Point, b: Point, c: Point) -> Point:
    return (abs(b - c) * a + abs(c - a) * b + abs(a - b) * c) / perimeter((a, b, c))


def circumcentre(a: Point, b: Point, c: Point) -> Point:
    """Raises `ZeroDivisionError` if the points are in line."""
    m, n = (a + b) / 2, (a + c) / 2
    return meet(m, m + (b - a) * 1j, n, n + (c - a) * 1j)
