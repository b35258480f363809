"""The measures of a circle and of its parts, from its radius and an arc's degrees."""

import math


def arc_length(radius: float, degrees: float) -> float:
    return radius * (degrees * (math.pi / 180))


def disc_area(radius: float) -> float:
    return math.pi * radius**2


def sector_area(radius: float, degrees: float) -> float:
    return arc_length(radius, degrees) * radius / 2
