"""The regions that a sketch's lines and circles enclose."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from geokit.geometry import angle
from geokit.parsing.image.marks import Points
from geokit.parsing.image.raster import arc, arc_between, as_pairs, clockwise, sine
from geokit.parsing.image.sketch import FittedCircle, FittedSketch, Indexes

MOST_POLYGONS = 150
OPPOSITE = 174.268  # degrees between two radii that make a diameter, at least
MINOR = 182.865  # and in an arc that bounds a segment, at most


@dataclass(frozen=True)
class InkRegion:
    """A polygon by its corners; or a ring and, for a "half", "sector" or "segment", its ends, clockwise."""

    kind: str
    points: Indexes
    outline: Points
    ring: FittedCircle | None = None
    sweep: float = 0.0


def with_diameters(sketch: FittedSketch) -> FittedSketch:
    """A half disc is often drawn without the diameter that parts it from the rest of the figure."""
    at = sketch.points
    lines = list(sketch.lines)
    for ring in sketch.rings:
        if ring.whole or sketch.rays(ring.centre):
            continue
        for a, b in combinations(ring.points, 2):
            if angle(at[a], at[ring.centre], at[b]) > OPPOSITE and not sketch.line_through(a, b):
                lines.append((a, ring.centre, b))
    return replace(sketch, lines=tuple(lines))


def round_regions(sketch: FittedSketch) -> Iterator[InkRegion]:
    at, joining = sketch.points, sketch.line_through
    for ring in sketch.rings:
        centre = at[ring.centre]
        yield InkRegion("circle", (), arc(centre, ring.radius), ring)
        for pair in combinations(ring.points, 2):
            for a, b in (pair, pair[::-1]):
                sweep = clockwise(at[a], centre, at[b])
                rim = arc_between(at[a], centre, at[b], ring.radius)
                if ring.centre in joining(a, b):
                    yield InkRegion("half", (a, b), rim, ring, sweep)
                elif joining(ring.centre, a) and joining(ring.centre, b):
                    yield InkRegion("sector", (a, b), np.append(rim, centre), ring, sweep)
                elif joining(a, b) and sweep < MINOR:
                    yield InkRegion("segment", (a, b), rim, ring, sweep)


def polygons(sketch: FittedSketch) -> list[InkRegion]:
    """Each face and outline of the drawn lines, and every triangle and convex quadrilateral."""
    found = {}
    for cycle in (*_faces(sketch), *_short_cycles(sketch)):
        corners = _corners(cycle, sketch.points)
        if len(corners) > 2:
            found[frozenset(corners)] = InkRegion("polygon", corners, sketch.points[list(corners)])
    return list(found.values())[:MOST_POLYGONS]


def _short_cycles(sketch: FittedSketch) -> Iterator[Indexes]:
    """Triangles and convex quadrilaterals, each from its lowest index."""
    joining = sketch.line_through
    for a in range(len(sketch.points)):
        later = range(a + 1, len(sketch.points))
        for b, d in combinations([n for n in later if joining(a, n)], 2):
            if joining(a, b) == joining(a, d):
                continue
            if joining(b, d):
                yield a, b, d
            for c in later:
                if c not in (b, d) and joining(b, c) and joining(c, d):
                    outline = as_pairs(sketch.points[[a, b, c, d]]).astype(np.float32)
                    if cv2.isContourConvex(outline):
                        yield a, b, c, d


def _faces(sketch: FittedSketch) -> Iterator[Indexes]:
    """Walk along each edge, always taking the next turn, until the walk closes."""
    around = {n: [ray[0] for ray in sketch.rays(n)] for n in range(len(sketch.points))}
    while stubs := [n for n in around if len(around[n]) == 1]:  # a loose end bounds nothing
        around = {n: [m for m in around[n] if m not in stubs] for n in around if n not in stubs}
    seen = set()
    for a, b in [(n, m) for n in around for m in around[n]]:
        walk = []
        while (a, b) not in seen:
            seen.add((a, b))
            walk.append(a)
            a, b = b, around[b][around[b].index(a) - 1]
        if len(set(walk)) == len(walk) > 2:
            yield tuple(walk)


def _corners(cycle: Indexes, at: Points) -> Indexes:
    """The points at which a cycle bends."""
    places = at[list(cycle)]
    arriving = places - np.roll(places, 1)
    leaving = np.roll(arriving, -1)
    return tuple(n for n, before, after in zip(cycle, arriving, leaving) if sine(before, after) > 0.08)
