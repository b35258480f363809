"""A layout in pixels, and the outline of each thing that a statement can be about."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable
from itertools import pairwise

from geokit import geometry
from geokit.engine.figure import Figure
from geokit.engine.figure.circles import centre_of
from geokit.engine.statements import Quantity, rotations
from geokit.geometry import Box, Point
from geokit.scene.arranging import extent
from geokit.scene.layout import Layout
from geokit.scene.primitives import Arc, Region

SQUARE = 11  # the side of a right angle's mark
ROOMY = 70  # pixels; a figure with many shorter segments is enlarged, to make room for its labels
BASES_SLANT = 3  # degrees within which two sides pass for a trapezoid's bases


def direction(step: complex) -> complex:
    """A unit step, even between points that coincide."""
    return geometry.unit(step) or 1


class Shapes:
    def __init__(self, figure: Figure, layout: Layout, room: complex, most_zoom: float) -> None:
        box = extent(layout.points, layout.radii)
        scale = 1 / (max(box.size.real / room.real, box.size.imag / room.imag) or 1)
        pieces = [piece for line in figure.lines for piece in pairwise(line)]
        lengths = sorted(scale * abs(layout.points[a] - layout.points[b]) for a, b in pieces)
        if lengths:
            lower_quartile = lengths[len(lengths) // 4] or ROOMY
            scale *= min(max(ROOMY / lower_quartile, 1), most_zoom)
        self.figure = figure
        self.at = {name: (place - box.low) * scale for name, place in layout.points.items()}
        self.circles = {name: Arc(self.at[centre_of(name)], radius * scale) for name, radius in layout.radii.items()}
        self.box = Box(0j, box.size * scale)

    def shows(self, names: Iterable[str]) -> bool:
        return all(centre_of(name) in self.at for name in names)

    def places(self, names: Iterable[str]) -> list[Point]:
        """A circle's name stands for its centre."""
        return [self.at[centre_of(name)] for name in names]

    def circles_about(self, centre: str) -> list[Arc]:
        return [circle for name, circle in self.circles.items() if centre_of(name) == centre]

    def opening(self, angle: Iterable[str], radius: float = 1, reflex: bool = False) -> Arc:
        """The arc across an angle."""
        a, vertex, b = self.places(angle)
        start = cmath.phase(a - vertex)
        sweep = math.remainder(cmath.phase(b - vertex) - start, math.tau)
        if reflex:
            sweep -= math.copysign(math.tau, sweep)
        return Arc(vertex, radius, start, sweep)

    def arm(self, a: str, vertex: str, b: str) -> float:
        """The length of an angle's shorter side, out to the end of its line."""
        ends = (self.figure.beyond(vertex, end) or end for end in (a, b))
        return min(abs(self.at[end] - self.at[vertex]) for end in ends)

    def square(self, a: str, vertex: str, b: str) -> list[Point]:
        side = min(SQUARE, self.arm(a, vertex, b) / 2.5)
        first, second = (side * direction(self.at[end] - self.at[vertex]) for end in (a, b))
        return [self.at[vertex] + step for step in (first, first + second, second)]

    def rim(self, circle: str, a: str, b: str, *, reflex: bool = False) -> Arc:
        """The arc from a to b. `circle` may be just the centre's name."""
        centre = centre_of(circle)
        reach = abs(self.at[a] - self.at[centre])
        radii = [each.radius for each in self.circles_about(centre)]
        radius = min(radii, key=lambda radius: abs(radius - reach), default=reach)
        return self.opening((a, centre, b), radius, reflex)

    def region(self, quantity: Quantity) -> Region:
        """The region whose area a quantity is."""
        if quantity.kind == "area":
            return Region(self.places(quantity.names))
        if quantity.kind == "disc":
            return Region(self.circles[quantity.names[0]])
        arc = self.rim(*quantity.names)
        return Region(arc, arc.centre) if quantity.kind == "sector" else Region(arc)

    def height(self, quantity: Quantity) -> list[Point]:
        """The top and the foot of an apothem or a trapezoid's height; empty if any side could bear it."""
        turns = [self.places(turned) for turned in rotations(quantity.names)]
        if quantity.kind == "apothem":
            feet = [(a + b) / 2 for a, b, *_ in turns]
            return [geometry.middle(turns[0]), max(feet, key=lambda foot: foot.imag)]
        on_a_base = [turn for turn in turns if len(turn) == 4 and geometry.slant(*turn) < BASES_SLANT]
        if len(on_a_base) != 2:
            return []
        a, b, c, d = max(on_a_base, key=lambda turn: abs(turn[1] - turn[0]))
        top = min((c, d), key=lambda place: abs(((place - a) / (b - a)).real - 0.5))
        return [top, geometry.foot(top, a, b)]
