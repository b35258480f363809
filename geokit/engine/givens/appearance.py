"""What the drawing suggests, where a literal leaves open which polygon or which lines it means."""

import math
from collections.abc import Iterable
from itertools import combinations

from geokit import geometry
from geokit.engine import clock
from geokit.engine.figure import Figure, Segment, centre_of
from geokit.engine.statements import Polygon, canonical, rotations
from geokit.geometry import angle, sides
from geokit.geometry.tolerances import PARALLEL, UNEVEN

PARALLEL_PAIRS = {"Trapezoid": 1, "Parallelogram": 2, "Rectangle": 2}


def slant(figure: Figure, *ends: str) -> float:
    """The angle between two lines, by two points of each; infinite with no coordinates."""
    places = figure.placed(*ends)
    return geometry.slant(*places) if places else math.inf


def parallel_lines(figure: Figure) -> list[tuple[Segment, Segment]]:
    ends = [(line[0], line[-1]) for line in figure.lines]
    return [(a, b) for a, b in combinations(ends, 2) if slant(figure, *a, *b) < PARALLEL]


def orderings(polygon: Polygon) -> list[Polygon]:
    """Every way to list a polygon's vertices."""
    return rotations(polygon) + rotations(polygon[::-1])


def unlikeness(figure: Figure, first: Polygon, second: Polygon) -> float:
    """How badly a correspondence of vertices fits the drawing, in degrees; 0 with no coordinates."""
    a, b = figure.placed(*first), figure.placed(*second)
    if not a or not b:
        return 0.0
    corners = [(i - 2, i - 1, i) for i in range(len(a))]
    corners += [(i, k, j) for i, j, k in corners]  # between a diagonal and a side
    misses = [abs(angle(a[i], a[j], a[k]) - angle(b[i], b[j], b[k])) for i, j, k in corners]
    return sum(misses) / len(misses)


def asymmetry(figure: Figure, polygon: Polygon) -> float:
    """How unlike a polygon is to its mirror image through the first vertex."""
    return unlikeness(figure, polygon, polygon[:1] + polygon[:0:-1])


def in_order(figure: Figure, points: Polygon) -> Polygon:
    """A polygon's vertices as they go round it, however they are listed."""
    places = figure.placed(*points)
    if len(points) == 3 or not places:
        return points
    drawn = all(figure.line(a, b) for a, b in sides(points))
    if drawn and figure.is_polygon(points):
        return points
    for loop in figure.outlines + figure.faces:
        if set(loop) <= set(points) <= set(figure.boundary(loop)):
            return loop
    if geometry.is_simple(places):
        corners = figure.without_straight_corners(points)
        return corners if len(corners) > 2 else points
    middle = geometry.middle(places)
    return tuple(sorted(points, key=lambda point: geometry.bearing(middle, figure.at[point])))


def of_size(size: int, polygons: Iterable[Polygon]) -> list[Polygon]:
    """The polygons with so many sides; 0 stands for any number."""
    return [polygon for polygon in polygons if size in (0, len(polygon))]


def candidates(figure: Figure, kind: str, size: int, regular: bool) -> list[Polygon]:
    """The polygons that look like a kind, or failing that all with its number of sides."""
    everything = of_size(size, figure.triangles + figure.polygons)
    if regular or kind in ("Square", "Rhombus"):
        likely = [polygon for polygon in everything if _looks_equilateral(figure, polygon)]
    elif kind in PARALLEL_PAIRS:
        likely = [p for p in everything if _parallel_pairs(figure, p) == PARALLEL_PAIRS[kind]]
    else:
        likely = of_size(size, figure.outlines)
    return likely or everything


def _looks_equilateral(figure: Figure, polygon: Polygon) -> bool:
    at = figure.at
    spans = [abs(at[a] - at[b]) for a, b in sides(polygon) if figure.placed(a, b)]
    return bool(spans) and max(spans) < (1 + UNEVEN) * min(spans)


def _parallel_pairs(figure: Figure, quadrilateral: Polygon) -> int:
    return sum(slant(figure, *turned) < PARALLEL for turned in rotations(quadrilateral)[:2])


def has_curved_edge(figure: Figure) -> bool:
    """Whether there is a circle that is not plainly inside an outline."""
    circles = set(figure.drawing.on_circle)
    outlines = [figure.placed(*o) for o in figure.outlines if circles.isdisjoint(figure.boundary(o))]
    for centre in figure.placed(*map(centre_of, circles)):
        if not any(geometry.contains(outline, centre) for outline in outlines):
            return True
    return False


def most_alike(figure: Figure, size: int) -> list[Polygon]:
    """What "the two polygons" are, from left to right; empty if the figure has no such pair."""

    def misfit(pair: tuple[Polygon, Polygon]) -> float:
        clock.check()
        return min(unlikeness(figure, pair[0], other) for other in orderings(pair[1]))

    def across(polygon: Polygon) -> float:
        return geometry.middle(figure.placed(*polygon) or [0]).real

    everything = figure.triangles + figure.polygons
    for pool in (figure.drawing.polygons, figure.outlines, figure.faces, everything):
        distinct = list(dict.fromkeys(map(canonical, of_size(size, pool))))
        pairs = [(a, b) for a, b in combinations(distinct, 2) if len(a) == len(b)]
        if pairs:
            return sorted(min(pairs, key=misfit), key=across)
    return []
