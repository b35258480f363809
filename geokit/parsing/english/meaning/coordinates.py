"""Points that are given by coordinates. Their distances from each other say all that the coordinates do."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import combinations

from geokit.language import Node, Term
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.relations import relation
from geokit.parsing.english.meaning.things import Links, MeaningError, Things, corners, kind, line, name_of, only, term

Place = tuple[Fraction, Fraction]
MAX_LOCATED = 8  # the distances grow as the square of this


def _places(discourse: Discourse) -> dict[str, Place]:
    found = {}
    for key, value in discourse.known.items():
        match key, value:
            case ("located", str(name)), Term(_, (Fraction() as x, Fraction() as y)):
                found[name] = (x, y)
    return found


def _number(node: Node) -> Fraction:
    match node:
        case Fraction():
            return node
        case Term("Div", (top, bottom)) if _number(bottom):
            return _number(top) / _number(bottom)
    raise MeaningError("coordinates must be plain numbers")


@relation("located")
def located(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    name = name_of(only(subjects))
    x, y = map(_number, objects)
    places = _places(discourse)
    twins = [other for other, place in places.items() if place == (x, y) and other != name]
    if twins and discourse.is_unnamed(name):  # the text comes back to a point
        discourse.rename(name, twins[0])
        return
    if twins or places.get(name, (x, y)) != (x, y):
        raise MeaningError("a point has one place and one name")
    if len(places) == MAX_LOCATED:
        raise MeaningError(f"at most {MAX_LOCATED} points may have coordinates")
    places.pop(name, None)
    discourse.known["located", name] = term("Place", x, y)
    for other, (u, v) in places.items():
        discourse.state("Equals", term("LengthOf", line(other, name)), term("SqrtOf", (x - u) ** 2 + (y - v) ** 2))
    for (a, p), (b, q) in combinations(places.items(), 2):
        if (p[0] - x) * (q[1] - y) == (p[1] - y) * (q[0] - x):
            (_, first), (_, middle), (_, last) = sorted([(p, a), (q, b), ((x, y), name)])
            discourse.state("PointLiesOnLine", middle, line(first, last))


def in_turn(discourse: Discourse, names: list[str]) -> list[str]:
    """Points with no names may be listed in any order. These are in order round their centroid."""
    places = _places(discourse)
    if not all(name in places and discourse.is_unnamed(name) for name in names):
        return names
    x, y = (sum(places[name][axis] for name in names) / len(names) for axis in (0, 1))
    return sorted(names, key=lambda name: math.atan2(places[name][1] - y, places[name][0] - x))


@relation("with vertices")
def with_vertices(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """Of a polygon that has a name, or has been given letters, already."""
    vertices, names = corners(only(subjects)), list(map(name_of, objects))
    if len(vertices) != len(names):
        raise MeaningError(f"it has {len(vertices)} vertices")
    for vertex, name in zip(vertices, names):
        if discourse.is_unnamed(vertex):
            discourse.rename(vertex, name)
        elif discourse.is_unnamed(name):
            raise MeaningError("it is not clear which point is which vertex")
        elif name not in vertices:
            raise MeaningError(f"{name} is no vertex of {''.join(vertices)}")


@relation("vertices of")
def vertices_of(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """As in "the midpoints are joined to form a square". Segments that are joined only draw the shape."""
    if all(kind(each) == "point" for each in subjects):
        with_vertices(discourse, objects, subjects, {})
    elif discourse.are_unnamed(objects):
        raise MeaningError("name the shape by its vertices")
