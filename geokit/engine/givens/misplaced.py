"""A point that the literals place is placed there, wherever the diagram shows it."""

from collections.abc import Iterator
from itertools import chain
from statistics import median

from geokit import geometry
from geokit.engine.figure import Drawing, centre_of
from geokit.engine.statements import Relation
from geokit.geometry.tolerances import CROOKED


def misplaced(drawing: Drawing) -> str | None:
    """A point whose coordinates plainly deny what is said of it. It is better left to the model."""
    denied = chain(_off_their_lines(drawing), _off_their_circles(drawing), _on_the_wrong_side(drawing))
    return min(next(denied, ()), key=lambda point: _ties(drawing, point), default=None)


def _ties(drawing: Drawing, point: str) -> int:
    """How much else rests on where a point is. A centre would only be found again from its circle's points."""
    groups = [*drawing.polygons, *drawing.betweens, *drawing.on_circle.values()]
    return sum(point in group for group in groups) + (len(groups) + 1) * (point in drawing.on_circle)


def _off_their_lines(drawing: Drawing) -> Iterator[tuple[str, ...]]:
    at = drawing.coordinates
    for triple in [*drawing.betweens, *drawing.aligned]:
        a, point, b = triple
        if a in at and point in at and b in at and at[a] != at[b]:
            offset = (at[point] - at[a]) / (at[b] - at[a])  # along the segment, and across it
            outside = triple in drawing.betweens and not -CROOKED < offset.real < 1 + CROOKED
            if outside or abs(offset.imag) > CROOKED * max(1, abs(offset)):
                yield point, a, b


def _off_their_circles(drawing: Drawing) -> Iterator[tuple[str, ...]]:
    at = drawing.coordinates
    for name, points in drawing.on_circle.items():
        centre = at.get(centre_of(name))
        if centre is not None:
            distances = {point: abs(at[point] - centre) for point in points if point in at}
            radius = median(distances.values() or [0])
            off = [point for point in distances if abs(distances[point] - radius) > CROOKED * radius]
            if off and len(distances) > 2:  # of two, the diagram does not say which is off
                yield tuple(off)


def _on_the_wrong_side(drawing: Drawing) -> Iterator[tuple[str, ...]]:
    at = drawing.coordinates
    for relation in drawing.arrangement:
        match relation:
            case Relation("same side" | "opposite sides" as kind, (a, b, p, q)) if at.keys() >= {a, b, p, q}:
                alike = geometry.cross(at[a], at[b], at[p]) * geometry.cross(at[a], at[b], at[q]) > 0
                if alike != (kind == "same side"):
                    yield (p,)
            case Relation("on ray", (a, p, b)) if at.keys() >= {a, p, b}:
                if geometry.angle(at[p], at[a], at[b]) > 90:
                    yield (p,)
            case Relation("inside" | "outside" as kind, (p, edges, corners)) if at.keys() >= {p, *corners}:
                way = geometry.signed_area([at[corner] for corner in corners])
                within = all(geometry.cross(at[a], at[b], at[p]) * way > 0 for a, b in edges)
                if len(edges) > 3:
                    within = geometry.contains([at[corner] for corner in corners], at[p])
                if within != (kind == "inside"):
                    yield (p,)
