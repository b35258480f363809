"""The little coordinate geometry that reading an arrangement needs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

Point: TypeAlias = complex


def cross(a: Point, b: Point, c: Point) -> float:
    """Positive when c is on one side of the line from a to b, negative on the other."""
    return ((b - a).conjugate() * (c - a)).imag


def bearing(a: Point, b: Point) -> float:
    return math.degrees(math.atan2((b - a).imag, (b - a).real)) % 360


def opening(a: Point, vertex: Point, b: Point) -> float:
    """The angle as drawn, from 0 to 180."""
    return abs(math.remainder(bearing(vertex, a) - bearing(vertex, b), 360))


def slant(a: Point, b: Point, c: Point, d: Point) -> float:
    """The angle between two lines as drawn, from 0 to 90."""
    return abs(math.remainder(bearing(a, b) - bearing(c, d), 180))


def signed_area(corners: Sequence[Point]) -> float:
    return sum(cross(0, corners[i - 1], corner) for i, corner in enumerate(corners)) / 2


def crosses(a: Point, b: Point, c: Point, d: Point) -> bool:
    return cross(a, b, c) * cross(a, b, d) < 0 and cross(c, d, a) * cross(c, d, b) < 0


def is_simple(corners: Sequence[Point]) -> bool:
    edges = [(corners[i - 1], corner) for i, corner in enumerate(corners)]
    return not any(crosses(*first, *second) for first, second in combinations(edges, 2))


def contains(corners: Sequence[Point], point: Point) -> bool:
    turns = (bearing(point, corner) - bearing(point, corners[i - 1]) for i, corner in enumerate(corners))
    return abs(sum(math.remainder(turn, 360) for turn in turns)) > 180


def middle(points: Sequence[Point]) -> Point:
    return sum(points) / len(points)


def circumcentre(a: Point, b: Point, c: Point) -> Point | None:
    twice_area = cross(a, b, c)
    if not twice_area:
        return None
    return a + (abs(b - a) ** 2 * (c - a) - abs(c - a) ** 2 * (b - a)) / (2j * twice_area)
