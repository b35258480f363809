"""Ticks, arrows, arcs and squares, and the lines that are drawn only to carry a value."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

from geokit.engine.figure.circles import centre_of
from geokit.engine.statements import Quantity, Statement
from geokit.geometry import Point
from geokit.scene import spots
from geokit.scene.notes import Note, equal_groups, parallel_groups
from geokit.scene.primitives import ANGLE, ARROW, DIMENSION, EQUAL_ANGLE, RADIUS, RIGHT_ANGLE, TICK, Arc, Pen
from geokit.scene.shapes import Shapes, direction
from geokit.scene.sheet import Sheet

# Each is drawn on a line that runs to the right through 0.
TICK_SHAPE = (-5j, 5j)
ARROW_SHAPE = (-4 - 4.5j, 3, -4 + 4.5j)
FORWARD = cmath.rect(1, -1.2)  # marks point within 90° of this, so arrows on parallel lines agree


class Marks:
    """The marks on a sheet. Each keeps clear of those before it."""

    def __init__(self, shapes: Shapes, sheet: Sheet) -> None:
        self.shapes = shapes
        self.figure = shapes.figure
        self.sheet = sheet
        self.arcs: dict[Quantity, float] = {}  # the radius of each marked angle
        self.squares: dict[Quantity, int] = {}  # the step from which an angle is known to be right
        self._on_lines: list[Point] = []  # ticks and arrows
        self._dimensioned: list[tuple[str, ...]] = []  # a line is here once for each dimension line

    def equalities(self, givens: list[Statement], notes: list[Note]) -> None:
        """Ticks on equal lengths, arrows on parallel lines, and arcs in equal angles."""
        lengths = equal_groups(givens, "length")
        ticked = [segment.names for group in lengths for segment in group]
        for count, group in enumerate(lengths, 1):
            for segment in group:
                self._on_line(segment.names, ticked, count, TICK, TICK_SHAPE, gap=4, share=0.5)
        for count, lines in enumerate(parallel_groups(givens), 1):
            for line in lines:
                self._on_line(line, ticked, count, ARROW, ARROW_SHAPE, gap=6, share=0.27)
        right = {note.quantity for note in notes if note.is_right_angle and not note.step}
        for count, group in enumerate(filter(right.isdisjoint, equal_groups(givens, "angle")), 1):
            for angle in group:
                self._arc(angle, EQUAL_ANGLE, count=count)

    def _on_line(
        self,
        line: tuple[str, ...],
        ticked: list[tuple[str, ...]],
        count: int,
        pen: Pen,
        shape: Sequence[complex],
        gap: float,
        share: float,
    ) -> None:
        points = [line[0], *self.figure.between(line[0], line[-1]), line[-1]]
        if not self.shapes.shows(points):
            return
        places = self.shapes.places(points)
        way = direction(places[-1] - places[0])
        if (way / FORWARD).real <= 0:
            way = -way
        parts = [ends for ends in ticked if set(ends) < set(points)]
        if line in ticked and len(parts) > 1 and spots.is_on_the_outside(self.shapes, places[0], places[-1]):
            places = self.dimension(line)  # else the whole's ticks could be taken for a part's
        middle = spots.on_a_line(places, self._on_lines, share)
        self._on_lines.append(middle)
        for i in range(count):
            shift = gap * (i - (count - 1) / 2)
            self.sheet.mark([[middle + way * (shift + place) for place in shape]], pen)

    def angle(self, note: Note) -> None:
        """The arc or the square in the angle that a note is on."""
        angle = note.quantity
        if angle.kind != "angle" or angle in self.squares:
            return
        if not note.is_a_square:
            self._arc(angle, ANGLE._replace(colour=note.colour), note.since, note.reflex)
        elif not note.step or all(other.names[1] != angle.names[1] for other in self.squares):
            self.squares[angle] = note.step
            pen = RIGHT_ANGLE._replace(colour=note.colour)
            self.sheet.mark([self.shapes.square(*angle.names)], pen, note.step)

    def _arc(self, angle: Quantity, pen: Pen, since: int = 0, reflex: bool = False, count: int = 1) -> None:
        if angle in self.arcs or not self.shapes.shows(angle.names):
            return
        radii = [self.radius(angle) + 3.5 * i for i in range(count)]
        self.arcs[angle] = radii[-1]
        self.sheet.mark([self.shapes.opening(angle.names, radius, reflex) for radius in radii], pen, since)

    def radius(self, angle: Quantity) -> float:
        """Arcs that meet get different radii, so that two angles never read as one."""
        if angle in self.arcs:
            return self.arcs[angle]
        opening = self.shapes.opening(angle.names)
        radius = min(14 + 9 / max(abs(opening.sweep), 0.4), self.shapes.arm(*angle.names) / 2.4)
        used = []
        for other in self.at_vertex(angle.names[1]):
            if other in self.arcs and _bearings(opening) & _bearings(self.shapes.opening(other.names)):
                used.append(self.arcs[other])
        while any(abs(radius - other) < 4 for other in used):
            radius += 2
        return radius

    def at_vertex(self, point: str) -> list[Quantity]:
        """The angles that are marked there."""
        return [angle for angle in self.arcs | self.squares if angle.names[1] == point]

    def across(self, circle: str, whole: bool) -> list[Point]:
        """A radius or a diameter to write on: one that is drawn, or a new one where there is most room."""
        centre, radius, _, _ = self.shapes.circles[circle]
        for point in self.figure.circle(circle).points:
            if self.figure.line(centre_of(circle), point):
                end = self.shapes.at[point]
                return [end, 2 * centre - end if whole else centre]
        shares = (0.3, 0.6, -0.3, -0.6) if whole else (0.3, 0.6)

        def room(way: complex) -> int:
            probes = [centre + radius * way * share for share in shares]
            gaps = [abs(probe - sample) for probe in probes for sample in self.sheet.samples[::4]]
            return round(min(40, *gaps))

        step = radius * max(spots.ring(12), key=room)
        ends = [centre - step if whole else centre, centre + step]
        self.sheet.draw([ends], RADIUS)
        return ends

    def dimension(self, segment: tuple[str, ...]) -> list[Point]:
        """A line with end stops, outside the figure, for a length that runs past other points."""
        line = self.figure.line(*segment)
        level = 36 + 24 * self._dimensioned.count(line)
        self._dimensioned.append(line)
        a, b = self.shapes.places(segment)
        normal = spots.emptier_side(self.shapes, a, b)
        ends = [a + level * normal, b + level * normal]
        stops = [[end - 4 * normal, end + 4 * normal] for end in ends]
        self.sheet.draw([ends, *stops], DIMENSION)
        return ends


def _bearings(arc: Arc) -> set[int]:
    """The bearings that an arc covers, its ends included, in steps of 5°."""
    return {round(math.degrees(arc.bearing(i / 40)) / 5) % 72 for i in range(41)}
