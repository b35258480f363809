"""The measures of a circle and of its parts, from its radius and an arc's degrees."""

import math


def arc_length(radius: float, degrees: float) -> float:
    return radius * math.radians(degrees)


def disc_area(radius: float) -> float:
    return math.pi * radius**2


def sector_area(radius: float, degrees: float) -> float:
    return arc_length(radius, degrees) * radius / 2


def segment_area(radius: float, degrees: float) -> float:
    """What a chord cuts off: the sector, less the triangle of the chord and the radii."""
    return sector_area(radius, degrees) - radius**2 * math.sin(math.radians(degrees)) / 2
