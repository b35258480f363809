"""Lines, rays and angles, with one name for each, and which side of a line a point is on."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations

from geokit import geometry
from geokit.engine import clock
from geokit.engine.figure.drawing import Drawing, Segment, Triple
from geokit.engine.statements import Line, Polygon, Quantity, Value
from geokit.geometry.tolerances import CONVERGING, FLAT


class LineFigure:
    """`at` is where the points are: in the diagram, or in a model if one is given."""

    def __init__(self, drawing: Drawing, lines: Sequence[Line], model: dict[str, geometry.Point] | None = None) -> None:
        self.drawing = drawing
        self.model = model
        self.flat = FLAT  # how nearly in line the model may have points that the givens put in line
        self.at = drawing.coordinates if model is None else model
        self.lines = tuple(lines)
        self.lines_through: dict[str, list[Line]] = {point: [] for point in [*self.at, *drawing.loose]}
        self._line: dict[Segment, Line] = {}
        self._ray: dict[Segment, str] = {}
        self.rays: dict[str, list[str]] = {}  # each ray from a vertex, by the point that names it
        self._angles: dict[Triple, Value] = {}
        named = {(vertex, end) for a, vertex, b in drawing.corners for end in (a, b)}
        for line in self.lines:
            self._line.update(dict.fromkeys(permutations(line, 2), line))
            in_order = bool(self.placed(*line))
            for i, vertex in enumerate(line):
                self.lines_through.setdefault(vertex, []).append(line)
                for ray in filter(None, (line[:i], line[:i:-1])):  # each has its far end first
                    # A ray takes the name that the problem uses for it, if there is one.
                    name = next((point for point in ray if (vertex, point) in named), ray[0])
                    self.rays.setdefault(vertex, []).append(name)
                    if in_order:
                        self._ray.update({(vertex, point): name for point in ray})

    @cached_property
    def points(self) -> tuple[str, ...]:
        return tuple(sorted(set(self.lines_through).union(*self.drawing.on_circle.values())))

    @cached_property
    def coordinates(self) -> dict[str, tuple[float, float]]:
        return {name: (place.real, place.imag) for name, place in self.at.items()}

    def placed(self, *points: str) -> list[geometry.Point]:
        """The points' coordinates, or nothing unless they all have some."""
        try:
            return [self.at[point] for point in points]
        except KeyError:
            return []

    def line(self, a: str, b: str) -> Line:
        """The drawn line through two points; empty if there is none."""
        return self._line.get((a, b), ())

    def meet(self, first: Line, second: Line) -> str | None:
        """The point that two different lines share."""
        if first != second:
            for point in first:
                if point in second:
                    return point
        return None

    def between(self, a: str, b: str) -> Line:
        """The points strictly between two points, from a to b."""
        line = self._line.get((a, b), ())
        if len(line) < 3:
            return ()
        i, j = line.index(a), line.index(b)
        if i < j:
            return line[i + 1 : j]
        return line[i - 1 : j : -1]

    def beyond(self, a: str, b: str) -> str | None:
        """A point on the extension of ab past b."""
        line = self._line.get((a, b), ())
        if len(line) < 3:
            return None
        end = line[-1] if line.index(a) < line.index(b) else line[0]
        return end if end != b else None

    def angle(self, a: str, vertex: str, b: str) -> Value:
        """The measure of an angle, at most 180°: one quantity for each pair of rays."""
        found = self._angles.get((a, vertex, b))
        if found is None:
            clock.check()
            first, second = sorted((self._ray.get((vertex, a), a), self._ray.get((vertex, b), b)))
            if first == second:
                found = 0
            elif b in self.line(vertex, a) and (vertex, a) in self._ray:
                found = 180
            else:
                found = Quantity("angle", (first, vertex, second))
            self._angles[a, vertex, b] = found
        return found

    def angles_at(self, vertex: str) -> Iterator[Segment]:
        """The pairs of rays from a point that are not in one line."""
        for a, b in combinations(self.rays.get(vertex, ()), 2):
            if b not in self.line(vertex, a):
                yield a, b

    def boundary(self, polygon: Polygon) -> Polygon:
        """A polygon's vertices with the points on its sides, in order."""
        return tuple(point for a, b in geometry.sides(polygon) for point in (a, *self.between(a, b)))

    def same_side(self, a: str, b: str, p: str, q: str) -> bool | None:
        """Whether p and q are on one side of the line ab; None if unknown, or if one is on it."""
        line = self._line.get((a, b)) or (a, b)
        clock.check()
        if p in line or q in line:
            return None
        start, end = line[0], line[-1]
        at = self.at
        if not (p in at and q in at and start in at and end in at):
            return None
        if self.is_flat(start, end, p) or self.is_flat(start, end, q):
            return None
        product = geometry.cross(at[start], at[end], at[p]) * geometry.cross(at[start], at[end], at[q])
        return product > 0 if product else None

    def is_flat(self, a: str, b: str, c: str) -> bool:
        """Whether the givens put three points in line in the model. That is no fact, but they make no triangle."""
        if self.model is None:
            return False
        p, q, r = self.model[a], self.model[b], self.model[c]
        longest = max(abs(p - q), abs(q - r), abs(r - p))
        return abs(geometry.cross(p, q, r)) <= self.flat * longest * min(abs(p - q), abs(q - r), abs(r - p))

    def seem_parallel(self, a: str, b: str, c: str, d: str) -> bool:
        """Whether two lines are parallel in the model. That is no fact either."""
        return geometry.slant(*self.placed(a, b, c, d)) <= math.degrees(self.flat)

    def converge(self, a: str, b: str, c: str, d: str) -> bool:
        """Whether the lines ab and cd meet, or are drawn plainly heading for each other."""
        if self.meet(self.line(a, b), self.line(c, d)):
            return True
        places = self.placed(a, b, c, d)
        return bool(places) and geometry.slant(*places) > CONVERGING

    def inside_angle(self, a: str, vertex: str, b: str, point: str) -> bool:
        return bool(self.same_side(vertex, a, point, b) and self.same_side(vertex, b, point, a))
