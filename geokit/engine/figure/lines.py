"""Lines, rays and angles, with one name for each, and which side of a line a point is on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations

from geokit import geometry
from geokit.engine import clock
from geokit.engine.figure.drawing import Drawing, Segment, Triple
from geokit.engine.figure.sides import Sides
from geokit.engine.statements import Line, Polygon, Quantity, Value, canonical
from geokit.geometry.tolerances import CONVERGING


class LineFigure:
    def __init__(self, drawing: Drawing, lines: Sequence[Line]) -> None:
        self.drawing = drawing
        self.at = drawing.coordinates
        self.lines = tuple(lines)
        self.lines_through: dict[str, list[Line]] = {point: [] for point in self.at}
        self._line: dict[Segment, Line] = {}
        self._ray: dict[Segment, str] = {}
        self.rays: dict[str, list[str]] = {}  # each ray from a vertex, by the point that names it
        self._angles: dict[Triple, Value] = {}
        self._sides: dict[Line, Sides] = {}
        named = {(vertex, end) for a, vertex, b in drawing.corners for end in (a, b)}
        for line in self.lines:
            self._line.update(dict.fromkeys(permutations(line, 2), line))
            for i, vertex in enumerate(line):
                self.lines_through.setdefault(vertex, []).append(line)
                for ray in filter(None, (line[:i], line[:i:-1])):  # each has its far end first
                    # A ray takes the name that the problem uses for it, if there is one.
                    name = next((point for point in ray if (vertex, point) in named), ray[0])
                    self.rays.setdefault(vertex, []).append(name)
                    for point in ray:
                        self._ray[vertex, point] = name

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
            elif b in self.line(vertex, a):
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
        at = self.at
        if p in at and q in at and line[0] in at and line[-1] in at:
            start, end = at[line[0]], at[line[-1]]
            product = geometry.cross(start, end, at[p]) * geometry.cross(start, end, at[q])
            return product > 0 if product else None
        if line not in self._sides:
            self._sides[line] = self._infer_sides(line)
        return self._sides[line].same(p, q)

    def converge(self, a: str, b: str, c: str, d: str) -> bool:
        """Whether the lines ab and cd meet, or are drawn plainly heading for each other."""
        if self.meet(self.line(a, b), self.line(c, d)):
            return True
        places = self.placed(a, b, c, d)
        return bool(places) and geometry.slant(*places) > CONVERGING

    def inside_angle(self, a: str, vertex: str, b: str, point: str) -> bool:
        return bool(self.same_side(vertex, a, point, b) and self.same_side(vertex, b, point, a))

    def convex_loops(self) -> Iterable[Polygon]:
        """With no coordinates or reflex angle to say otherwise, a named polygon is convex."""
        concave = [polygon for polygon, _ in self.drawing.reflex]
        return [self.boundary(p) for p in self.drawing.polygons if canonical(p) not in concave]

    def _infer_sides(self, line: Line) -> Sides:
        """For points with no coordinates: the clues, from the surest to mere convention."""
        sides = Sides(line)
        sides.by_coordinates(self.at)
        for other in self.lines:
            if crossing := self.meet(line, other):
                i = other.index(crossing)
                sides.link(other[:i], other[i:])
        for pair in self.drawing.parallels:
            for first, second in permutations(pair):
                if self.line(*first) == line:
                    sides.link(self.line(*second))
        for loop in self.convex_loops():
            sides.by_convex_loop(loop)
        for inside in self.drawing.insides:
            sides.by_angle(*inside)
        for other in self.lines:  # a segment whose ends are on one side stays on that side
            if sides.same(other[0], other[-1]):
                sides.link(other)
        for (a, b), (c, d) in self.drawing.parallels:  # "AB ∥ CD" lists both the same way round
            if set(line) & set(self.between(a, b)) and set(line) & set(self.between(c, d)):
                sides.link([a, c], [b, d])
        return sides
