"""Points, lines and polygons as numbers. A point is a complex number, and angles are in degrees.

Nothing here knows of problems or of points' names.
"""

from geokit.geometry.box import Box
from geokit.geometry.constructing import (
    along,
    apex,
    circumcentre,
    distance_to_segment,
    foot,
    incentre,
    meet,
    middle,
    polar,
    unit,
)
from geokit.geometry.measuring import (
    Point,
    angle,
    area,
    bearing,
    contains,
    cross,
    crosses,
    is_simple,
    perimeter,
    sides,
    signed_area,
    slant,
    turn,
)

__all__ = [
    "Box",
    "Point",
    "along",
    "angle",
    "apex",
    "area",
    "bearing",
    "circumcentre",
    "contains",
    "cross",
    "crosses",
    "distance_to_segment",
    "foot",
    "incentre",
    "is_simple",
    "meet",
    "middle",
    "perimeter",
    "polar",
    "sides",
    "signed_area",
    "slant",
    "turn",
    "unit",
]
