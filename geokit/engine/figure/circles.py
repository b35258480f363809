"""Circles with their points in cyclic order, and one name for each arc."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from geokit import geometry
from geokit.engine.figure.drawing import Segment
from geokit.engine.figure.lines import LineFigure
from geokit.engine.statements import SUBSCRIPTS, Quantity, Value

Bearings = dict[str, float]  # from the centre; only their order and the gaps over 180° matter


def centre_of(circle_name: str) -> str:
    return circle_name.rstrip(SUBSCRIPTS)


class Circle(NamedTuple):
    name: str
    centre: str
    points: tuple[str, ...]
    bearings: Bearings

    @property
    def radius(self) -> Quantity:
        return self.measure("radius")

    def measure(self, kind: str, *ends: str) -> Quantity:
        """A radius, diameter, circumference or disc; with two points, an arc, arc_length, sector or segment."""
        return Quantity(kind, (self.name, *sorted(ends)))

    def on_minor_arc(self, a: str, point: str, b: str) -> bool:
        if not all(p in self.bearings for p in (a, point, b)):
            return False
        span = (self.bearings[b] - self.bearings[a]) % 360
        along = (self.bearings[point] - self.bearings[a]) % 360
        if span < 180 or (span == 180 and a < b):  # of two semicircles, the names pick one
            return along < span
        return along >= span


class CircleFigure(LineFigure):
    @cached_property
    def circles(self) -> tuple[Circle, ...]:
        return tuple(map(self._circle, sorted(self.drawing.on_circle)))

    def circle(self, name: str) -> Circle:
        return next(circle for circle in self.circles if circle.name == name)

    def is_diameter(self, circle: Circle, a: str, b: str) -> bool:
        return circle.centre in self.between(a, b)

    def chords(self, circle: Circle) -> Iterator[Segment]:
        return ((a, b) for a, b in combinations(circle.points, 2) if self.line(a, b))

    def arc(self, circle: Circle, a: str, b: str) -> Value:
        """The measure of the arc that is drawn shorter."""
        return circle.measure("arc", a, b)

    def arc_avoiding(self, circle: Circle, a: str, point: str, b: str) -> Value:
        """The measure of the arc ab that the point is not on."""
        arc = self.arc(circle, a, b)
        return 360 - arc if circle.on_minor_arc(a, point, b) else arc

    def _circle(self, name: str) -> Circle:
        centre = centre_of(name)
        points = sorted(self.drawing.on_circle[name])
        placed = [point for point in points if self.placed(centre, point)]
        bearings = {point: geometry.bearing(self.at[centre], self.at[point]) for point in placed}
        bearings = dict(sorted(bearings.items(), key=lambda item: item[1]))
        return Circle(name, centre, (*bearings, *(point for point in points if point not in bearings)), bearings)
