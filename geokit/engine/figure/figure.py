"""The whole figure: the polygons that its lines enclose, and the auxiliary segments that may be added."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import combinations, islice

from geokit import geometry
from geokit.engine import clock
from geokit.engine.auxiliary.kinds import with_points
from geokit.engine.figure.circles import Circle, CircleFigure
from geokit.engine.figure.coincidences import Coincidences
from geokit.engine.figure.drawing import Segment, Triple, segment
from geokit.engine.figure.regions import simple_loops, walks
from geokit.engine.statements import Polygon, Statement, Value, canonical, rotations
from geokit.geometry.tolerances import ALONG_A_RAY, FLAT, NEARLY_FLAT, PAST_A_POINT

MOST_QUADRILATERALS = 150  # a dense figure has thousands; the named ones and the faces are always kept


class Figure(CircleFigure):
    """Built once for a problem. Theorems match against these indexes, never against all tuples of points."""

    cut_short: tuple[str, ...] = ()  # what its indexes leave out
    added: frozenset[str] = frozenset()  # the auxiliary points

    @property
    def is_exact(self) -> bool:
        """Whether its points are a model that obeys every given."""
        return bool(self.model) and self.flat == FLAT

    @cached_property
    def coincidences(self) -> Coincidences:
        return Coincidences(self.at)

    def with_points(self, statements: Iterable[Statement]) -> Figure:
        """With the auxiliary points that these statements add. They are on none of its lines, so every name is kept."""
        model = with_points(self.at, statements)
        if len(model) == len(self.at):
            return self
        figure = copy(self)
        figure.at = figure.model = model
        figure.added = self.added | (model.keys() - self.at.keys())
        figure.lines_through = {point: [] for point in model} | self.lines_through
        for name in ("coincidences", "connected", "coordinates", "neighbours", "points"):
            vars(figure).pop(name, None)
        return figure

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        """The points that share a line with each point."""
        return {
            point: sorted(other for line in lines for other in line if other != point)
            for point, lines in self.lines_through.items()
        }

    @cached_property
    def triangles(self) -> tuple[Polygon, ...]:
        return tuple((a, b, c) for a, b, c in self._corners_in_order() if self.line(b, c) and not self.is_flat(a, b, c))

    def _corners_in_order(self) -> Iterator[Triple]:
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
        quadrilaterals = self._quadrilaterals()
        found += islice(quadrilaterals, MOST_QUADRILATERALS)
        if next(quadrilaterals, None):
            self.cut_short = (f"only {MOST_QUADRILATERALS} of the figure's quadrilaterals are looked at",)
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
        if any(a in self.line(b, c) or self.is_flat(a, b, c) for a, b, c in _corners_of(loop)):
            return False
        if places := self.placed(*loop):
            around = self.boundary(loop)
            return len(set(around)) == len(around) and geometry.is_simple(places)
        return len(loop) == 3 or canonical(loop) in map(canonical, self.drawing.polygons)

    def without_straight_corners(self, loop: Polygon) -> Polygon:
        return tuple(b for a, b, c in _corners_of(loop) if b not in self.between(a, c))

    def is_reflex(self, polygon: Polygon, vertex: str) -> bool:
        """Whether the polygon's angle there is over 180°: it turns against the way round."""
        if len(polygon) <= 3:
            return False
        places = self.placed(*polygon)
        if not places or self.is_flat(*corner_at(polygon, vertex)):
            return False
        turn = geometry.cross(*self.placed(*corner_at(polygon, vertex)))
        return turn * geometry.signed_area(places) < 0

    def interior_angle(self, polygon: Polygon, vertex: str) -> Value:
        angle = self.angle(*corner_at(polygon, vertex))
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
        """Each polygon that a walk goes round, and whether the walk keeps inside it."""
        regions = []
        for walk in walks(self.lines, self.at):
            inner = geometry.signed_area(self.placed(*walk)) > 0
            for loop in simple_loops(walk):
                polygon = self.without_straight_corners(loop)
                if len(polygon) > 2 and self.is_polygon(polygon):
                    regions.append((canonical(polygon), inner))
        return regions

    @cached_property
    def auxiliary(self) -> tuple[Segment, ...]:
        """The segments that a student might add: radii, lines of centres, spokes and a quadrilateral's diagonals."""
        wanted = list(self.drawing.spokes)
        for circle in self.circles:
            wanted += [(circle.centre, point) for point in self._joined_to_centre(circle)]
        for polygon in dict.fromkeys([*map(canonical, self.drawing.polygons), *self.outlines]):
            if len(polygon) == 4:
                a, b, c, d = polygon
                if not (self.line(a, c) and self.line(b, d)):
                    wanted += [(a, c), (b, d)]
        return tuple({segment(a, b): None for a, b in wanted if self._is_new(a, b)})

    def _joined_to_centre(self, circle: Circle) -> Iterator[str]:
        """The circle's points, other centres, and the points that have lines to two of its own."""
        on_circle = set(circle.points)
        yield from circle.points
        yield from (other.centre for other in self.circles if other.centre > circle.centre)
        for a, b in combinations(circle.points, 2):
            for point in self.neighbours.get(a, ()):
                if self.line(point, b) and point not in (circle.centre, *on_circle, *self.line(a, b)):
                    yield point

    def _is_new(self, a: str, b: str) -> bool:
        """Not drawn, not running along something that is, and not grazing another point."""
        if self.line(a, b) or not self.placed(a, b):
            return False
        if self.model is not None:  # what a model has in line makes no triangle, so it can do no harm
            return abs(self.at[a] - self.at[b]) > FLAT * abs(geometry.Box.around(self.at.values()).size)
        for start, end in ((a, b), (b, a)):
            for ray in self.rays.get(start, ()):
                places = self.placed(end, start, ray)
                if places and geometry.angle(*places) <= ALONG_A_RAY:
                    return False
        for point in self.at.keys() - {a, b}:
            places = self.placed(a, point, b)
            if places and geometry.angle(*places) >= 180 - PAST_A_POINT:
                return False
        return True

    @cached_property
    def connected(self) -> Figure:
        """This figure with its auxiliary segments. Every line and angle keeps its name."""
        figure = Figure(self.drawing, self.lines + self.auxiliary, self.model)
        figure.__dict__.update(
            auxiliary=(), flat=self.flat, added=self.added, circles=self.circles, _regions=self._regions
        )
        return figure

    @property
    def lacks_places(self) -> bool:
        """Whether it needs a model. Beside a diagram, a point that is on nothing needs no place."""
        if not self.at:
            return bool(self.points or self.circles)
        groups = [*self.lines, *((circle.centre, *circle.points) for circle in self.circles if circle.points)]
        return not all(self.placed(*group) for group in groups)

    def placed_at(self, model: dict[str, geometry.Point], is_exact: bool) -> Figure:
        """The same incidences, in the arrangement of a model."""
        lines = []
        for line in self.lines:
            start, end = model[line[0]], model[line[-1]]
            order = tuple(sorted(line, key=lambda point: ((model[point] - start) * (end - start).conjugate()).real))
            lines.append(min(order, order[::-1]))
        figure = Figure(self.drawing, sorted(lines), model)
        figure.flat = FLAT if is_exact else NEARLY_FLAT
        return figure

    def splits(self, polygon: Polygon) -> Iterator[tuple[Polygon, Polygon]]:
        """The ways in which a drawn segment cuts a polygon in two."""
        loop = self.boundary(polygon)
        for (i, a), (j, b) in combinations(enumerate(loop), 2):
            if not self.line(a, b) or set(self.between(a, b)) & set(loop):
                continue
            if self._runs_inside(polygon, a, b):
                first = self.without_straight_corners(loop[i : j + 1])
                second = self.without_straight_corners(loop[j:] + loop[: i + 1])
                if len(first) > 2 and len(second) > 2:
                    yield first, second

    def _runs_inside(self, polygon: Polygon, a: str, b: str) -> bool:
        if not self.placed(a, b, *polygon):
            return False
        for c, d in geometry.sides(polygon):
            apart = not {a, b} & {c, d, *self.line(c, d)}
            if apart and geometry.crosses(*self.placed(a, b, c, d)):
                return False
        return geometry.contains(self.placed(*polygon), (self.at[a] + self.at[b]) / 2)


def corner_at(polygon: Polygon, vertex: str) -> Triple:
    """A vertex between its two neighbours."""
    i = polygon.index(vertex)
    return polygon[i - 1], vertex, polygon[(i + 1) % len(polygon)]


def _corners_of(loop: Polygon) -> Iterator[Triple]:
    return zip(loop[-1:] + loop, loop, loop[1:] + loop)
