"""What a quantity measures on a model, and by how much a statement misses being true of it.

Coordinates may be arrays, with one entry for each of many trial models, so that NumPy does the looping.
No rule uses this code, so it can test the rules.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from geokit import geometry
from geokit.engine.auxiliary.kinds import with_points
from geokit.engine.figure import Figure
from geokit.engine.figure.circles import centre_of
from geokit.engine.operators import operators
from geokit.engine.proof.notation import is_angle
from geokit.engine.statements import (
    OF_A_CIRCLE,
    OF_AN_ARC,
    Equation,
    Operation,
    Polygon,
    Quantity,
    Statement,
    Value,
    alternatives,
    rotations,
)
from geokit.geometry import sides
from geokit.geometry.circles import arc_length, sector_area
from geokit.geometry.tolerances import FLAT

Array: TypeAlias = Any

TINY = 1e-9  # keeps a trial whose points coincide from dividing by zero
TRUE_WITHIN = 1e-6
ON_ARRAYS: dict[str, Callable[..., Array]] = operators(np) | {
    "sqrt": lambda x: np.sqrt(abs(x)),  # so that a fit can cross the region where the root is not real
    "abs": abs,
    "sign": np.sign,
    "max": lambda *xs: reduce(np.maximum, xs),
    "min": lambda *xs: reduce(np.minimum, xs),
}


def direction(step: Array) -> Array:
    return step / (abs(step) + TINY)


def shortfall(value: Array) -> Array:
    return np.maximum(-value, 0)


def same(first: Array, second: Array, within: float = TRUE_WITHIN, least: float = 1.0) -> Array:
    """To within a share of their size, or of `least` if they are smaller than that."""
    return abs(first - second) <= within * np.maximum(least, abs(first))


@dataclass
class Model:
    """Places for the points, radii for the circles, and values for what no drawing shows, such as x."""

    at: Mapping[str, Array]
    radii: Mapping[str, Array]
    values: dict[Quantity, Array] = field(default_factory=dict)
    within: float = TRUE_WITHIN  # by how much a true statement may miss
    least: float = 1.0  # a measure under this may be what rounding leaves of zero
    parallels: Sequence[tuple[Polygon, Polygon]] = ()  # the first that fits names a trapezoid's bases

    def with_points(self, statements: Iterable[Statement]) -> Model:
        """With the auxiliary points that these statements add."""
        return replace(self, at=with_points(self.at, statements), values=dict(self.values))

    def places(self, points: Sequence[str]) -> list[Array]:
        return [self.at[point] for point in points]

    def span(self, a: str, b: str) -> Array:
        return abs(self.at[a] - self.at[b])

    def middle(self, points: Sequence[str]) -> Array:
        return geometry.middle(self.places(points))

    def turn(self, a: str, b: str, c: str, d: str) -> Array:
        """From the direction ab to the direction cd: the cosine is the real part, and the sine the imaginary."""
        return direction((self.at[d] - self.at[c]) * (self.at[b] - self.at[a]).conjugate())

    def angle(self, a: str, vertex: str, b: str) -> Array:
        return abs(np.angle(self.turn(vertex, b, vertex, a), deg=True))

    def offset(self, place: Array, a: str, b: str) -> Array:
        """How far a place is from the line ab, with a sign for the side."""
        return ((place - self.at[a]) * direction(self.at[b] - self.at[a]).conjugate()).imag

    def crossing(self, a: str, b: str, c: str, d: str) -> Array:
        return geometry.meet(*self.places((a, b, c, d)))

    def evaluate(self, value: Value) -> Array:
        if isinstance(value, Operation):
            return ON_ARRAYS[value.operator](*map(self.evaluate, value.operands))
        if not isinstance(value, Quantity):
            return np.float64(value)  # type: ignore[arg-type]
        if value not in self.values:
            self.values[value] = self._measure(value.kind, value.names)
        return np.asarray(self.values[value])

    def _measure(self, kind: str, names: Polygon) -> Array:
        if kind in (*OF_A_CIRCLE, *OF_AN_ARC):
            return self._of_a_circle(kind, *names)
        match kind:
            case "truth":
                return 1.0 * np.asarray(self.holds_strictly(*names))  # type: ignore[arg-type]
            case "angle":
                return self.angle(*names)
            case "side":
                return np.sign(self.turn(*names).imag)
            case "corner":  # −1 if a polygon's angle at its first vertex is reflex, and otherwise 1
                turn = self.turn(names[-1], names[0], names[0], names[1]).imag
                return np.sign(turn * geometry.signed_area(self.places(names)))
            case "length" | "base":
                return self.span(*names[:2])
            case "altitude":
                return abs(self.offset(self.at[names[0]], *names[1:]))
            case "area":
                return geometry.area(self.places(names))
            case "perimeter":
                return geometry.perimeter(self.places(names))
            case "apothem":
                return abs(self.offset(self.middle(names), *names[:2]))
            case "circumradius":
                return abs(self.middle(names) - self.at[names[0]])
            case "height" | "median":
                return self._across(kind, names)
        raise NotImplementedError(f"cannot measure a quantity of the kind {kind!r}")

    def _of_a_circle(self, kind: str, name: str, *ends: str) -> Array:
        radius = self.radii[name]
        degrees = self.angle(ends[0], centre_of(name), ends[1]) if ends else 360
        match kind:
            case "radius":
                return radius
            case "diameter":
                return 2 * radius
            case "arc":
                return degrees
            case "circumference" | "arc_length":
                return arc_length(radius, degrees)
            case "segment":
                return sector_area(radius, degrees) - radius**2 * np.sin(np.radians(degrees)) / 2
        return sector_area(radius, degrees)

    def _across(self, kind: str, polygon: Polygon) -> Array:
        """A height or a median. Unless stated, a trapezoid's bases are the two sides that are nearer to parallel."""

        def standing_on(a: str, b: str, c: str, d: str = "") -> Array:
            if kind == "median":
                return (self.span(a, b) + self.span(c, d)) / 2
            return abs(self.offset(self.at[c], a, b))

        if len(polygon) == 3:
            return standing_on(*polygon)
        for one, other in self.parallels:
            for a, b, c, d in rotations(polygon):
                if {a, b} <= set(one) and {c, d} <= set(other):
                    return standing_on(a, b, c, d)
        first, second = rotations(polygon)[:2]
        first_is_nearer = abs(self.turn(*first).imag) < abs(self.turn(*second).imag)
        return np.where(first_is_nearer, standing_on(*first), standing_on(*second))

    def holds(self, statement: Statement) -> Array:
        """Whether a statement is true, of each model if there are several."""
        if isinstance(statement, Equation):
            return same(self.evaluate(statement.left), self.evaluate(statement.right), self.within, self.least)
        match statement:
            case "all", parts:
                return reduce(np.logical_and, map(self.holds, parts))
            case "let", (name, _, _):
                return np.isfinite(self.at[name])
            case "kind of", (words, shape):
                ways = alternatives(words, shape, lambda *corner: Quantity("angle", corner))
                return reduce(np.logical_or, map(self.holds, ways))
        return reduce(np.logical_and, (abs(miss) <= self.within for miss in self.misses(statement)), True)

    def holds_strictly(self, claim: Statement) -> Array:
        """As `holds`, but a claim that one thing is less than another is false where they are equal."""
        match claim:
            case "all", parts:
                return reduce(np.logical_and, map(self.holds_strictly, parts))  # type: ignore[arg-type]
            case "less" | "acute" | "obtuse", parts:
                return self.holds(claim) & ~self.holds(Equation(*(*parts, 90)[:2]))  # type: ignore[misc]
        return self.holds(claim)

    def incidence_misses(self, figure: Figure) -> Iterator[Array]:
        """Numbers that are zero when each point is on its lines, in order, and on its circles."""
        for line in figure.lines:
            if len(line) > 2:
                start, *_, end = places = self.places(line)
                along = [(place - start) / (end - start + TINY) for place in places]
                for place in along[1:-1]:
                    yield place.imag
                for before, after in pairwise(along):
                    yield shortfall((after - before).real)
        for circle in figure.circles:
            for point in circle.points:
                yield self.span(point, circle.centre) / self.radii[circle.name] - 1

    def misses(self, statement: Statement) -> Iterator[Array]:
        """Numbers that are zero when the statement is true."""
        if isinstance(statement, Equation):
            yield self._mismatch(*statement)
        elif all(isinstance(part, str) for part in statement.parts):
            yield from self._of_a_shape(statement.kind, statement.parts)
        elif isinstance(statement.parts[0], str):
            yield from self._of_a_centre(statement.kind, *statement.parts)
        else:
            yield from self._of_a_relation(statement.kind, statement.parts)

    def _mismatch(self, left: Value, right: Value) -> Array:
        """In radians for angles, and otherwise relative, so that the problem's units do not matter."""
        first, second = self.evaluate(left), self.evaluate(right)
        if is_angle(left) or is_angle(right):
            return np.radians(first - second)
        return (first - second) / (np.hypot(first, second) + TINY) * 1.4

    def _of_a_relation(self, kind: str, parts: tuple[Any, ...]) -> Iterator[Array]:
        match kind, parts:
            case "parallel", ((a, *_, b), (c, *_, d)):
                yield self.turn(a, b, c, d).imag
            case "perpendicular" | "perpendicular bisector", ((a, *_, b), (c, *_, d)):
                yield self.turn(a, b, c, d).real
                if kind == "perpendicular bisector":
                    yield self.offset(self.middle((c, d)), a, b)
            case "directed angles", ((a, b), (c, d), (e, f), (g, h)):
                yield (self.turn(a, b, c, d) * self.turn(g, h, e, f)).imag
            case "concurrent", ((a, b), (c, d), (e, f)):
                yield self.offset(self.crossing(a, b, c, d), e, f) / self.span(e, f)
            case "bisects", ((p, q), ends):
                yield self.offset(self.middle(ends), p, q) / self.span(*ends)
            case "touches", ((a, b), circle):
                yield abs(self.offset(self.at[centre_of(circle)], a, b)) / self.radii[circle] - 1
            case "tangent", ((a, *_, b), circle, contact):
                yield self.turn(a, b, centre_of(circle), contact).real
            case "similar" | "congruent", (first, second):
                one, other = self._struts(first), self._struts(second)
                ratio = 1 if kind == "congruent" else sum(one) / sum(other)
                for a, b in zip(one, other):
                    yield np.log((a + TINY) / (ratio * b + TINY))
            case "less" | "at most", (smaller, larger):
                yield shortfall(self.evaluate(larger) - self.evaluate(smaller))
            case "whole", (count,):
                yield self.evaluate(count) - np.round(self.evaluate(count))
            case "acute", (angle,):
                yield shortfall(np.radians(90 - self.evaluate(angle)))
            case "obtuse", (angle,):
                yield shortfall(np.radians(self.evaluate(angle) - 90))
            case _:
                raise NotImplementedError(f"cannot test a relation of the kind {kind!r}")

    def _struts(self, polygon: Polygon) -> list[Array]:
        """The lengths of the sides, and of enough diagonals to fix a polygon's shape."""
        diagonals = [(polygon[0], far) for far in polygon[2:-1]]
        return [self.span(a, b) for a, b in [*sides(polygon), *diagonals]]

    def _of_a_centre(self, kind: str, point: str, polygon: Polygon) -> Iterator[Array]:
        place = self.at[point]
        if kind in ("centroid", "centre"):
            away = place - self.middle(polygon)
            yield from (away.real, away.imag)
            return
        for a, b, c in rotations(polygon):
            match kind:
                case "circumcentre":
                    yield self.span(point, a) - self.span(point, b)
                case "incentre":
                    yield self.offset(place, a, b) - self.offset(place, b, c)
                case "orthocentre":
                    yield ((place - self.at[a]) * direction(self.at[b] - self.at[c]).conjugate()).real
                case _:
                    raise NotImplementedError(f"cannot test a centre of the kind {kind!r}")

    def _of_a_shape(self, kind: str, points: Polygon) -> Iterator[Array]:
        match kind, points:
            case "segment", _:
                return
            case "collinear", (a, b, *others):
                yield from (self.turn(a, b, a, c).imag for c in others)
            case "concyclic", (a, b, c, d):
                yield (self.turn(c, a, c, b) * self.turn(d, b, d, a)).imag
                yield shortfall(abs(self.turn(c, a, c, b).imag) / FLAT - 1)  # a line is no circle
            case "midpoint", (middle, *ends):
                yield from self._of_a_centre("centre", middle, tuple(ends))
            case "bisector", (a, vertex, b, inner):
                yield np.angle(self.turn(vertex, a, vertex, inner) * self.turn(vertex, b, vertex, inner))
            case "trapezoid" | "isosceles trapezoid", (a, b, c, d):
                yield self.turn(a, b, c, d).imag
                if kind == "isosceles trapezoid":
                    yield self.span(a, c) - self.span(b, d)
            case "kite", (a, b, c, d):
                yield self.span(a, b) - self.span(a, d)
                yield self.span(c, b) - self.span(c, d)
            case "parallelogram" | "rectangle", (a, b, c, d):
                yield abs(self.middle((a, c)) - self.middle((b, d)))
                if kind == "rectangle":
                    yield self.turn(a, b, b, c).real
            case "equilateral" | "rhombus" | "square" | "regular", _:
                for a, b, *_, last in rotations(points):
                    yield self.span(a, b) - self.span(a, last)
                    if kind in ("square", "regular"):
                        yield np.radians(self.angle(last, a, b) - 180 + 360 / len(points))
            case _:
                raise NotImplementedError(f"cannot test a shape of the kind {kind!r}")
