"""Ruler-and-compass geometry on complex numbers, with angles in degrees."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence


def polar(length: float, degrees: float) -> complex:
    return cmath.rect(length, math.radians(degrees))


def cross(u: complex, v: complex) -> float:
    return (u.conjugate() * v).imag


def turn(a: complex, vertex: complex, b: complex) -> float:
    """The signed angle from ray `vertex`-`a` to ray `vertex`-`b`, between -180 and 180."""
    return math.degrees(cmath.phase((b - vertex) * (a - vertex).conjugate()))


def along(a: complex, b: complex, share: float) -> complex:
    return a + (b - a) * share


def meet(a: complex, b: complex, c: complex, d: complex) -> complex:
    """Where line ab crosses line cd."""
    return along(a, b, cross(c - a, d - c) / cross(b - a, d - c))


def foot(p: complex, a: complex, b: complex) -> complex:
    """The foot of the perpendicular from p to line ab."""
    return along(a, b, ((p - a) / (b - a)).real)


def distance_to_segment(p: complex, a: complex, b: complex) -> float:
    return abs(p - along(a, b, min(1.0, max(0.0, ((p - a) / (b - a)).real))))


def apex(a: complex, b: complex, angle_a: float, angle_b: float) -> complex:
    """The third vertex, to the left of ab, of the triangle with these angles at a and b."""
    return meet(a, a + (b - a) * polar(1, angle_a), b, b + (a - b) * polar(1, -angle_b))


def incentre(a: complex, b: complex, c: complex) -> complex:
    return (abs(b - c) * a + abs(c - a) * b + abs(a - b) * c) / perimeter((a, b, c))


def circumcentre(a: complex, b: complex, c: complex) -> complex:
    m, n = (a + b) / 2, (a + c) / 2
    return meet(m, m + (b - a) * 1j, n, n + (c - a) * 1j)


def sides(corners: Sequence[complex]) -> list[tuple[complex, complex]]:
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def perimeter(corners: Sequence[complex]) -> float:
    return sum(abs(b - a) for a, b in sides(corners))


def area(corners: Sequence[complex]) -> float:
    return abs(sum(cross(a, b) for a, b in sides(corners))) / 2
