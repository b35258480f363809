"""Lines, rays and angles, with one name for each, and which side of a line a point is on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations

from geokit import geometry
from geokit.engine import clock
from geokit.engine.figure.drawing import Drawing
from geokit.engine.statements import Line, Polygon, Quantity, Value, canonical, sides


class LineFigure:
    def __init__(self, drawing: Drawing, lines: Sequence[Line]) -> None:
        self.drawing = drawing
        self.at = drawing.coordinates
        self.lines = tuple(lines)
        self.lines_through: dict[str, list[Line]] = {point: [] for point in self.at}
        self._line: dict[tuple[str, str], Line] = {}
        self._ray: dict[tuple[str, str], str] = {}
        self.rays: dict[str, list[str]] = {}  # each ray from a vertex, by the point that names it
        self._angles: dict[tuple[str, str, str], Value] = {}
        self._sides: dict[Line, dict[str, tuple[str, bool]]] = {}
        # A ray takes the name that the problem uses for it, if there is one.
        named = {(vertex, end) for a, vertex, b in drawing.corners for end in (a, b)}
        for line in self.lines:
            self._line.update(dict.fromkeys(permutations(line, 2), line))
            for i, vertex in enumerate(line):
                self.lines_through.setdefault(vertex, []).append(line)
                for ray in filter(None, (line[:i], line[:i:-1])):
                    name = next((point for point in ray if (vertex, point) in named), ray[0])
                    self.rays.setdefault(vertex, []).append(name)
                    self._ray.update({(vertex, point): name for point in ray})

    @cached_property
    def points(self) -> tuple[str, ...]:
        on_circles = [point for points in self.drawing.on_circle.values() for point in points]
        return tuple(sorted({*self.lines_through, *on_circles}))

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
        return next((point for point in first if point in second), None) if first != second else None

    def between(self, a: str, b: str) -> Line:
        """The points strictly between two points, from a to b."""
        line = self._line.get((a, b), ())
        if len(line) < 3:
            return ()
        i, j = line.index(a), line.index(b)
        return line[i + 1 : j] if i < j else line[j + 1 : i][::-1]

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

    def angles_at(self, vertex: str) -> Iterator[tuple[str, str]]:
        """The pairs of rays from a point that are not in one line."""
        return ((a, b) for a, b in combinations(self.rays.get(vertex, ()), 2) if b not in self._line[vertex, a])

    def boundary(self, polygon: Polygon) -> Polygon:
        """A polygon's vertices with the points on its sides, in order."""
        return tuple(point for a, b in sides(polygon) for point in (a, *self.between(a, b)))

    def same_side(self, a: str, b: str, p: str, q: str) -> bool | None:
        """Whether p and q are on one side of the line ab; None if that is not known, or if one is on the line."""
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
        (group, side), (other_group, other_side) = (self._sides[line].get(x, (x, True)) for x in (p, q))
        return side == other_side if group == other_group else None

    def converge(self, a: str, b: str, c: str, d: str) -> bool:
        """Whether the lines ab and cd meet, or are drawn plainly heading for each other."""
        places = self.placed(a, b, c, d)
        return bool(self.meet(self.line(a, b), self.line(c, d)) or (places and geometry.slant(*places) > 10))

    def inside_angle(self, a: str, vertex: str, b: str, point: str) -> bool:
        return bool(self.same_side(vertex, a, point, b) and self.same_side(vertex, b, point, a))

    def convex_loops(self) -> Iterable[Polygon]:
        """With no coordinates or reflex angle to say otherwise, a named polygon is convex."""
        concave = [polygon for polygon, _ in self.drawing.reflex]
        return [self.boundary(polygon) for polygon in self.drawing.polygons if canonical(polygon) not in concave]

    def _infer_sides(self, line: Line) -> dict[str, tuple[str, bool]]:
        """From the literals alone: each point's group of related points, and its side within that group."""
        found: dict[str, tuple[str, bool]] = {}

        def link(one_side: Iterable[str], other_side: Iterable[str] = ()) -> None:
            claims = [(p, True) for p in one_side if p not in line] + [(p, False) for p in other_side if p not in line]
            for point, side in claims:
                anchor, anchor_side = found.setdefault(claims[0][0], (claims[0][0], True))
                group, own_side = found.setdefault(point, (point, True))
                if group != anchor:
                    flip = own_side != (anchor_side == (side == claims[0][1]))
                    found.update({p: (anchor, s != flip) for p, (g, s) in found.items() if g == group})

        if len(ends := [self.at[point] for point in line if point in self.at]) > 1:
            turn = {point: geometry.cross(ends[0], ends[-1], place) for point, place in self.at.items()}
            link([p for p in turn if turn[p] > 0], [p for p in turn if turn[p] < 0])
        for other in self.lines:
            if crossing := self.meet(line, other):
                link(other[: other.index(crossing)], other[other.index(crossing) :])
        for pair in self.drawing.parallels:
            for first, second in (pair, pair[::-1]):
                if self.line(*first) == line:
                    link(self.line(*second))
        for loop in self.convex_loops():
            if len(cuts := [i for i, point in enumerate(loop) if point in line]) > 1:
                link(loop[cuts[0] : cuts[-1]], loop[cuts[-1] :] + loop[: cuts[0]])
        for a, vertex, b, inner in self.drawing.insides:
            if vertex in line and (a in line or b in line):
                link([a, b, inner])
            elif vertex in line and inner in line:
                link([a], [b])
        for other in self.lines:  # a segment whose ends are on one side stays on that side
            if other[0] in found and found[other[0]] == found.get(other[-1]):
                link(other)
        for (a, b), (c, d) in self.drawing.parallels:  # failing all else, "AB ∥ CD" lists both the same way round
            if all(any(point in line for point in self.between(*ends)) for ends in ((a, b), (c, d))):
                link([a, c], [b, d])
        return found
