"""The regions that a figure's segments cut the plane into."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from geokit import geometry
from geokit.engine.figure.drawing import Segment, adjacency
from geokit.engine.statements import Line, Polygon


def walks(lines: Iterable[Line], at: dict[str, geometry.Point]) -> Iterator[list[str]]:
    """Follow segments, always taking the sharpest turn one way: each walk goes round one region."""
    pieces: list[Segment] = []
    for line in lines:
        pieces += pairwise(point for point in line if point in at)
    around = adjacency(pieces)
    _trim_loose_ends(around)
    for point, others in around.items():
        bearings = {other: geometry.bearing(at[point], at[other]) for other in others}
        others.sort(key=bearings.__getitem__)
    unwalked = {(a, b): None for a in sorted(around) for b in around[a]}
    while unwalked:
        a, b = next(iter(unwalked))
        walk = []
        while (a, b) in unwalked:
            del unwalked[a, b]
            walk.append(a)
            a, b = b, around[b][around[b].index(a) - 1]
        yield walk


def _trim_loose_ends(around: dict[str, list[str]]) -> None:
    while loose := [point for point in around if len(around[point]) < 2]:
        for other in around.pop(loose[0]):
            around[other].remove(loose[0])


def simple_loops(walk: list[str]) -> Iterator[Polygon]:
    """A closed walk, cut wherever it comes back to a point: a bow tie is two triangles."""
    path: list[str] = []
    for point in [*walk, walk[0]]:
        if point in path:
            start = path.index(point)
            yield tuple(path[start:])
            del path[start:]
        path.append(point)
