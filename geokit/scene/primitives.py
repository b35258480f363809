"""All that a back end has to draw. A place is a complex number, in pixels, with y growing downward."""

from __future__ import annotations

import cmath
import math
import re
from typing import NamedTuple

from geokit.geometry import Box, Point
from geokit.scene.colours import INK, MUTED

# The letters that mathematics sets in italics: a variable, or the names of points.
ITALIC = re.compile(r"((?<![a-z])[a-z](?![a-z])|[A-Z]+(?![a-z]))")


class Arc(NamedTuple):
    """In radians. With no start and sweep, it is a whole circle."""

    centre: Point
    radius: float
    start: float = 0
    sweep: float = math.tau

    def bearing(self, share: float) -> float:
        return self.start + self.sweep * share

    def outward(self, share: float) -> Point:
        return cmath.rect(1, self.bearing(share))

    def at(self, share: float) -> Point:
        return self.centre + self.radius * self.outward(share)

    def places(self, steps: int) -> list[Point]:
        return [self.at(i / steps) for i in range(steps + 1)]


Curve = Arc | list[Point]  # a list stands for straight lines through its places


class Region(NamedTuple):
    """What a curve encloses: by itself, or together with an apex, as a sector's arc does."""

    edge: Curve
    apex: Point | None = None


class Pen(NamedTuple):
    """How a stroke looks. Its role says what it means, for a back end with a style of its own."""

    role: str
    width: float
    colour: str = INK
    dash: int = 0  # the length of each dash and of each gap


LINE = Pen("line", 1.6)
AUXILIARY = Pen("line", 1.4, MUTED, dash=5)
HEIGHT = Pen("line", 1.1, MUTED, dash=4)
RADIUS = Pen("line", 1.1, MUTED)
DIMENSION = Pen("dimension", 1, MUTED)  # the line itself, then its two end stops
LEADER = Pen("leader", 0.8, MUTED)  # from a label to what it is about
TICK = Pen("equal", 1.3)
EQUAL_ANGLE = Pen("equal", 1.1)
ARROW = Pen("parallel", 1.3)
RIGHT_ANGLE = Pen("right angle", 1.1)
ANGLE = Pen("angle", 1.1)  # shows which angle a value belongs to


class Stroke(NamedTuple):
    curves: list[Curve]
    pen: Pen


class Dot(NamedTuple):
    place: Point
    radius: float
    colour: str = INK


class Lettering(NamedTuple):
    middle: Point
    words: str
    size: float
    colour: str = INK
    halo: bool = False  # it could not be kept off the lines, so it needs a margin of paper
    is_formula: bool = True
    inset: Point | None = None  # its place in a dimension line, for a style that writes in the line


class Shading(NamedTuple):
    """Regions within a box, to paint (True) and to rub out (False), in order."""

    regions: list[tuple[Region, bool]]
    box: Box


class Tint(NamedTuple):
    """A region that the figure shows through. Only highlights have it."""

    region: Region
    colour: str
    opacity: float
    outline: float = 0  # its width


Primitive = Stroke | Dot | Lettering | Shading | Tint
