"""Circles with their points in cyclic order, and one name for each arc."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import combinations, permutations, product
from typing import NamedTuple

from geokit import geometry
from geokit.engine.figure.lines import LineFigure
from geokit.engine.statements import Polygon, Quantity, Value, canonical

SUBSCRIPTS = "₂₃₄₅₆₇₈₉"  # a second circle about O is O₂
MOST_SPACED = 5  # up to this many points on a circle, their spacing is fitted to the given measures


def centre_of(circle_name: str) -> str:
    return circle_name.rstrip(SUBSCRIPTS)


class Circle(NamedTuple):
    name: str
    centre: str
    points: tuple[str, ...]
    bearings: dict[str, float]  # from the centre; only their order, and which gaps exceed 180°, are ever used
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
        return (along < span) == (span < 180 or (span == 180 and a < b))


class CircleFigure(LineFigure):
    @cached_property
    def circles(self) -> tuple[Circle, ...]:
        return tuple(self._circle(name, sorted(points)) for name, points in sorted(self.drawing.on_circle.items()))

    def circle(self, name: str) -> Circle:
        return next(circle for circle in self.circles if circle.name == name)

    def is_diameter(self, circle: Circle, a: str, b: str) -> bool:
        return circle.centre in self.between(a, b)

    def chords(self, circle: Circle) -> Iterator[tuple[str, str]]:
        return ((a, b) for a, b in combinations(circle.points, 2) if self.line(a, b))

    def arc(self, circle: Circle, a: str, b: str) -> Value:
        """The measure of the arc that is drawn shorter."""
        return circle.measure("arc", a, b)

    def arc_avoiding(self, circle: Circle, a: str, point: str, b: str) -> Value:
        return 360 - self.arc(circle, a, b) if circle.on_minor_arc(a, point, b) else self.arc(circle, a, b)

    def convex_loops(self) -> Iterable[Polygon]:
        return [*super().convex_loops(), *(tuple(circle.bearings) for circle in self.circles)]

    def _circle(self, name: str, points: list[str]) -> Circle:
        centre = centre_of(name)
        placed = [point for point in points if point in self.at]
        place = self.at.get(centre)
        if place is None and len(placed) > 2:
            triples = combinations([self.at[point] for point in placed], 3)
            with suppress(ZeroDivisionError):
                place = geometry.circumcentre(*max(triples, key=geometry.area))
        assumed = place is None or not placed
        if place is None or not placed:
            bearings = self._conventional_bearings(name, points)
        else:
            bearings = {point: geometry.bearing(place, self.at[point]) for point in placed}
            for a, b in permutations(points, 2):
                if a in bearings and b not in bearings and centre in self.between(a, b):
                    bearings[b] = (bearings[a] + 180) % 360
        bearings = dict(sorted(bearings.items(), key=lambda item: item[1]))
        return Circle(name, centre, (*bearings, *(p for p in points if p not in bearings)), bearings, assumed)

    def _conventional_bearings(self, name: str, points: list[str]) -> dict[str, float]:
        """The first order, from alphabetical on, that fits the inscribed polygons, chords and secants."""
        centre, order = centre_of(name), tuple(points)
        if 3 < len(points) <= 7:
            order = max(((points[0], *rest) for rest in permutations(points[1:])), key=self._fit)
        for a, b in combinations(order, 2):
            if centre in self.between(a, b):
                turned = order[order.index(a) :] + order[: order.index(a)]
                halves = (turned[: turned.index(b)], turned[turned.index(b) :])
                return {p: 180 * (k + i / len(half)) for k, half in enumerate(halves) for i, p in enumerate(half)}
        for a, b in combinations(order, 2):
            crossings = set(self.between(a, b))
            if inner := [p for p in order if crossings.intersection(self.between(centre, p))]:
                # A radius that crosses a chord ends on the chord's minor arc.
                minor, major = [a, *inner, b], [p for p in order if p not in (a, *inner, b)]
                bearings = {p: 100 * i / (len(minor) - 1) for i, p in enumerate(minor)}
                return bearings | {p: 100 + 260 * i / (len(major) + 1) for i, p in enumerate(major, 1)}
        return self._spaced(name, order)

    def _spaced(self, name: str, order: tuple[str, ...]) -> dict[str, float]:
        """Evenly, unless the given measures need some gaps to be wider."""

        def bearings(gaps: tuple[int, ...]) -> dict[str, float]:
            return {point: 359 * sum(gaps[:i]) / max(sum(gaps), 3) for i, point in enumerate(order)}

        def fit(trial: dict[str, float]) -> int:
            circle = Circle(name, centre_of(name), order, trial, assumed=True)
            return sum(circle.on_minor_arc(*points) == minor for points, minor in shown.items())

        shown = self.drawing.on_minor_arc.get(name, {})
        return max(map(bearings, product((1, 2, 9) if shown else (1,), repeat=len(order))), key=fit)

    def _fit(self, order: tuple[str, ...]) -> int:
        def runs(loop: Polygon) -> bool:
            return canonical(tuple(point for point in order if point in loop)) == canonical(loop)

        score = sum(runs(polygon) for polygon in self.drawing.polygons if set(polygon) <= set(order))
        chords = [(a, b) for a, b in combinations(sorted(order), 2) if self.line(a, b)]
        for (a, b), (c, d) in combinations(chords, 2):
            point = self.meet(self.line(a, b), self.line(c, d))
            if point in self.between(a, b):
                score += runs((a, c, b, d))
            elif point and point not in order:
                near_first = (a in self.between(point, b)) == (c in self.between(point, d))
                score += runs((a, b, d, c) if near_first else (a, b, c, d))
        return score
