"""The whole figure: the polygons that its lines enclose, and the auxiliary segments that may be added."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, islice, pairwise

from geokit import geometry
from geokit.engine import clock
from geokit.engine.figure.circles import CircleFigure
from geokit.engine.statements import Polygon, Value, canonical, rotations, sides

MOST_QUADRILATERALS = 150  # a dense figure has thousands; the named ones and the faces are always kept


class Figure(CircleFigure):
    """Built once for a problem. Theorems match against these indexes, never against all tuples of points."""

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        """The points that share a line with each point."""
        return {p: sorted(q for line in lines for q in line if q != p) for p, lines in self.lines_through.items()}

    @cached_property
    def triangles(self) -> tuple[Polygon, ...]:
        return tuple((a, b, c) for a, b, c in self._corners_in_order() if self.line(b, c))

    def _corners_in_order(self) -> Iterator[tuple[str, str, str]]:
        """Each point, with two later points that it is joined to by different lines."""
        for a in sorted(self.neighbours):
            for b, c in combinations([point for point in self.neighbours[a] if point > a], 2):
                clock.check()
                if c not in self.line(a, b):
                    yield a, b, c

    @cached_property
    def corners(self) -> tuple[Polygon, ...]:
        """Every triangle three times, with each vertex first."""
        return tuple(turned for triangle in self.triangles for turned in rotations(triangle))

    @cached_property
    def polygons(self) -> tuple[Polygon, ...]:
        """Simple polygons of four sides or more: the named ones, the faces, the outlines and the quadrilaterals."""
        found = [*self.drawing.polygons, *self.faces, *self.outlines]
        found += islice(self._quadrilaterals(), MOST_QUADRILATERALS)
        return tuple({canonical(polygon): None for polygon in found if len(polygon) > 3})

    @cached_property
    def quadrilaterals(self) -> tuple[Polygon, ...]:
        return tuple(polygon for polygon in self.polygons if len(polygon) == 4)

    def _quadrilaterals(self) -> Iterator[Polygon]:
        for a, b, d in self._corners_in_order():
            for c in self.neighbours[b]:
                if c > a and self.line(c, d) and self.is_polygon((a, b, c, d)):
                    yield a, b, c, d

    def is_polygon(self, loop: Polygon) -> bool:
        """Whether the points, in this order, are the corners of a polygon that does not cross itself."""
        if any(loop[i - 2] in self.line(loop[i - 1], loop[i]) for i in range(len(loop))):
            return False
        if places := self.placed(*loop):
            return geometry.is_simple(places) and len(set(around := self.boundary(loop))) == len(around)
        return all(self.same_side(a, b, rest[0], rest[-1]) for a, b, *rest in rotations(loop))

    def without_straight_corners(self, loop: Polygon) -> Polygon:
        return tuple(p for i, p in enumerate(loop) if p not in self.between(loop[i - 1], loop[(i + 1) % len(loop)]))

    def is_reflex(self, polygon: Polygon, vertex: str) -> bool:
        if self.drawing.reflex:
            return (canonical(polygon), vertex) in self.drawing.reflex
        places = self.placed(*polygon) if len(polygon) > 3 else []
        i = polygon.index(vertex)
        return (
            bool(places)
            and geometry.cross(places[i - 1], places[i], places[(i + 1) % len(places)]) * geometry.signed_area(places)
            < 0
        )

    def interior_angle(self, polygon: Polygon, vertex: str) -> Value:
        i = polygon.index(vertex)
        angle = self.angle(polygon[i - 1], vertex, polygon[(i + 1) % len(polygon)])
        return 360 - angle if self.is_reflex(polygon, vertex) else angle

    @property
    def faces(self) -> list[Polygon]:
        """The smallest regions that the segments enclose."""
        return [polygon for polygon, inner in self._regions if inner]

    @property
    def outlines(self) -> list[Polygon]:
        """The outer boundary of each separate piece of the figure."""
        return [polygon for polygon, inner in self._regions if not inner]

    @cached_property
    def _regions(self) -> list[tuple[Polygon, bool]]:
        """Walk along segments, always taking the sharpest turn one way: each walk goes round one region."""
        around: dict[str, list[str]] = {}
        for line in self.lines:
            placed = [point for point in line if point in self.at]
            for a, b in pairwise(placed):
                around.setdefault(a, []).append(b)
                around.setdefault(b, []).append(a)
        while loose := next((point for point, others in around.items() if len(others) < 2), None):
            for other in around.pop(loose):
                around[other].remove(loose)
        for point, others in around.items():
            others.sort(key=lambda other, point=point: geometry.bearing(self.at[point], self.at[other]))  # type: ignore[misc]
        unwalked = {(a, b): None for a in sorted(around) for b in around[a]}
        regions = []
        while unwalked:
            (a, b), walk = next(iter(unwalked)), []
            while (a, b) in unwalked:
                del unwalked[a, b]
                walk.append(a)
                a, b = b, around[b][around[b].index(a) - 1]
            inner = geometry.signed_area(self.placed(*walk)) > 0
            for loop in _simple_loops(walk):
                polygon = self.without_straight_corners(loop)
                if len(polygon) > 2 and self.is_polygon(polygon):
                    regions.append((canonical(polygon), inner))
        return regions

    @cached_property
    def auxiliary(self) -> tuple[tuple[str, str], ...]:
        """The segments that a student might add: radii, lines of centres, and a bare quadrilateral's diagonals."""
        wanted = []
        for circle in self.circles:
            # With no coordinates, the centre may lie on a side or a diagonal of an inscribed polygon.
            inscribed = [p for p in self.drawing.polygons if circle.assumed and set(p) <= set(circle.points)]
            wanted += [(circle.centre, point) for point in circle.points if not any(point in p for p in inscribed)]
            wanted += [(circle.centre, other.centre) for other in self.circles if other.centre > circle.centre]
            for a, b in combinations(circle.points, 2):
                shared = [p for p in self.neighbours.get(a, ()) if self.line(p, b) and p not in self.line(a, b)]
                wanted += [(circle.centre, p) for p in shared if p not in circle.points and p != circle.centre]
        for polygon in dict.fromkeys([*map(canonical, self.drawing.polygons), *self.outlines]):
            if len(polygon) == 4 and not (self.line(*polygon[::2]) and self.line(*polygon[1::2])):
                wanted += [(polygon[0], polygon[2]), (polygon[1], polygon[3])]
        return tuple({(min(pair), max(pair)): None for pair in wanted if self._is_new(*pair)})

    def _is_new(self, a: str, b: str) -> bool:
        """Not drawn, not running along something that is, and not grazing another point."""
        if self.line(a, b):
            return False
        rays = [self.placed(q, p, end) for p, q in ((a, b), (b, a)) for end in self.rays.get(p, ())]
        passed = [self.placed(a, point, b) for point in self.at if point not in (a, b)]
        return all(geometry.angle(*places) > 2 for places in rays if places) and all(
            geometry.angle(*places) < 174 for places in passed if places
        )

    @cached_property
    def connected(self) -> Figure:
        """This figure with its auxiliary segments. Every line and angle keeps its name."""
        figure = Figure(self.drawing, self.lines + self.auxiliary)
        figure.__dict__.update(auxiliary=(), circles=self.circles, _regions=self._regions)
        return figure

    def splits(self, polygon: Polygon) -> Iterator[tuple[Polygon, Polygon]]:
        """The ways in which a drawn segment cuts a polygon in two."""
        loop = self.boundary(polygon)
        for (i, a), (j, b) in combinations(enumerate(loop), 2):
            if self.line(a, b) and not set(self.between(a, b)) & set(loop) and self._runs_inside(polygon, a, b):
                first, second = map(self.without_straight_corners, (loop[i : j + 1], loop[j:] + loop[: i + 1]))
                if len(first) > 2 and len(second) > 2:
                    yield first, second

    def _runs_inside(self, polygon: Polygon, a: str, b: str) -> bool:
        if not self.placed(a, b, *polygon):
            dents = [vertex for vertex in polygon if self.is_reflex(polygon, vertex)]
            return not dents or (len(polygon) == 4 and {a, b} <= set(polygon) and dents[0] in (a, b))
        at = self.at
        apart = [(c, d) for c, d in sides(polygon) if not {a, b} & {c, d, *self.line(c, d)}]
        crossing = any(geometry.crosses(at[a], at[b], at[c], at[d]) for c, d in apart)
        return not crossing and geometry.contains(self.placed(*polygon), (at[a] + at[b]) / 2)


def _simple_loops(walk: list[str]) -> Iterator[Polygon]:
    """A closed walk, cut wherever it comes back to a point: a bow tie is two triangles."""
    path: list[str] = []
    for point in [*walk, walk[0]]:
        if point in path:
            start = path.index(point)
            yield tuple(path[start:])
            del path[start:]
        path.append(point)
