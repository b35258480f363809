"""Circles with their points in cyclic order, and one name for each arc."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import combinations, permutations, product
from typing import NamedTuple

from geokit import geometry
from geokit.engine.figure.drawing import Segment
from geokit.engine.figure.lines import LineFigure
from geokit.engine.statements import Polygon, Quantity, Value, canonical

SUBSCRIPTS = "₂₃₄₅₆₇₈₉"  # a second circle about O is O₂
MOST_SPACED = 5  # up to this many points on a circle, their spacing is fitted to the given measures
MOST_ORDERED = 7  # up to this many, every order is tried
GAPS = (1, 2, 9)  # the relative widths that are tried between neighbouring points
CHORD_ARC = 100  # degrees: any minor arc would do

Bearings = dict[str, float]  # from the centre; only their order and the gaps over 180° matter


def centre_of(circle_name: str) -> str:
    return circle_name.rstrip(SUBSCRIPTS)


class Circle(NamedTuple):
    name: str
    centre: str
    points: tuple[str, ...]
    bearings: Bearings
    assumed: bool  # the order is a convention, for want of coordinates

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

    def convex_loops(self) -> Iterable[Polygon]:
        return [*super().convex_loops(), *(tuple(circle.bearings) for circle in self.circles)]

    def _circle(self, name: str) -> Circle:
        centre = centre_of(name)
        points = tuple(sorted(self.drawing.on_circle[name]))
        drawn = self._drawn_bearings(centre, points)
        bearings = drawn or self._conventional_bearings(name, points)
        bearings = dict(sorted(bearings.items(), key=lambda item: item[1]))
        unplaced = [point for point in points if point not in bearings]
        return Circle(name, centre, (*bearings, *unplaced), bearings, assumed=not drawn)

    def _drawn_bearings(self, centre: str, points: Polygon) -> Bearings:
        """Empty unless the coordinates place the centre and some of the points."""
        placed = {point: self.at[point] for point in points if point in self.at}
        middle = self.at.get(centre)
        if middle is None and len(placed) > 2:
            widest = max(combinations(placed.values(), 3), key=geometry.area)
            with suppress(ZeroDivisionError):
                middle = geometry.circumcentre(*widest)
        if middle is None:
            return {}
        bearings = {point: geometry.bearing(middle, place) for point, place in placed.items()}
        for a, b in permutations(points, 2):
            if a in bearings and b not in bearings and centre in self.between(a, b):
                bearings[b] = (bearings[a] + 180) % 360
        return bearings

    def _conventional_bearings(self, name: str, order: Polygon) -> Bearings:
        """The first order, from alphabetical on, that fits the polygons, chords and secants."""
        centre = centre_of(name)
        if 3 < len(order) <= MOST_ORDERED:
            order = max(((order[0], *rest) for rest in permutations(order[1:])), key=self._fit)
        for a, b in combinations(order, 2):
            if centre in self.between(a, b):
                return _about_a_diameter(order, a, b)
        for a, b in combinations(order, 2):
            # A radius that crosses a chord ends on the chord's minor arc.
            crossings = set(self.between(a, b))
            if inner := [p for p in order if crossings.intersection(self.between(centre, p))]:
                return _about_a_minor_arc(order, (a, *inner, b))
        return self._spaced(name, order)

    def _spaced(self, name: str, order: Polygon) -> Bearings:
        """Evenly, unless the given measures need some gaps to be wider."""
        shown = self.drawing.on_minor_arc.get(name, {})

        def bearings(gaps: tuple[int, ...]) -> Bearings:
            # Never exactly opposite, which would make a diameter of two points.
            return {point: 359 * sum(gaps[:i]) / max(sum(gaps), 3) for i, point in enumerate(order)}

        def fit(trial: Bearings) -> int:
            circle = Circle(name, centre_of(name), order, trial, assumed=True)
            return sum(circle.on_minor_arc(*points) == minor for points, minor in shown.items())

        widths = GAPS if shown else (1,)
        return max(map(bearings, product(widths, repeat=len(order))), key=fit)

    def _fit(self, order: Polygon) -> int:
        """How many of the inscribed polygons and the pairs of chords an order agrees with."""
        loops = list(filter(set(order).issuperset, self.drawing.polygons))
        chords = [(a, b) for a, b in combinations(sorted(order), 2) if self.line(a, b)]
        for (a, b), (c, d) in combinations(chords, 2):
            point = self.meet(self.line(a, b), self.line(c, d))
            if point in self.between(a, b):
                loops.append((a, c, b, d))
            elif point and point not in order:  # two secants, whose near points are neighbours
                if (a in self.between(point, b)) == (c in self.between(point, d)):
                    loops.append((a, b, d, c))
                else:
                    loops.append((a, b, c, d))
        return sum(canonical(tuple(p for p in order if p in loop)) == canonical(loop) for loop in loops)


def _about_a_diameter(order: Polygon, a: str, b: str) -> Bearings:
    i, j = order.index(a), order.index(b)
    bearings: Bearings = {}
    for start, half in enumerate((order[i:j], order[j:] + order[:i])):
        bearings |= {point: 180 * (start + n / len(half)) for n, point in enumerate(half)}
    return bearings


def _about_a_minor_arc(order: Polygon, minor: Polygon) -> Bearings:
    major = [point for point in order if point not in minor]
    bearings = {point: CHORD_ARC * i / (len(minor) - 1) for i, point in enumerate(minor)}
    for i, point in enumerate(major, 1):
        bearings[point] = CHORD_ARC + (360 - CHORD_ARC) * i / (len(major) + 1)
    return bearings
