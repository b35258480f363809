"""From Prove(statement) to the claim. Unlike a given, it puts no point on a line or a circle, and names no role."""

from collections.abc import Callable, Iterator

from geokit.engine.givens import descriptions, relations
from geokit.engine.givens.context import Context, UnclearError, is_named_line, point
from geokit.engine.givens.descriptions import Statements
from geokit.engine.state import parallel, perpendicular
from geokit.engine.statements import (
    Equation,
    Relation,
    Statement,
    canonical,
    collinear,
    concurrent,
    concyclic,
    length,
    matched,
)
from geokit.geometry import sides
from geokit.language.predicates import POLYGONS
from geokit.language.terms import Node, Term, adjectives, conjuncts, head, names, show


def claim(context: Context, node: Node) -> Statement:
    """One statement. Raises `UnclearError`."""
    found = list(dict.fromkeys(one for part in conjuncts(node) for one in _said(context, part)))
    return found[0] if len(found) == 1 else Relation("all", tuple(found))


def _said(context: Context, node: Node) -> list[Statement]:
    if not isinstance(node, Term):
        raise UnclearError(f"{show(node)} is not a statement")
    implied = len(context.implied)
    if head(node) in POLYGONS:
        found = list(_kind_of_shape(context, node))
    elif node.head in CLAIMS:
        found = list(CLAIMS[node.head](context, *node.args))
    else:
        found = relations.statements(context, node)
    found = list(dict.fromkeys([*found, *context.implied[implied:]]))
    del context.implied[implied:]  # what a claim says in passing is to be proved too
    if not found:
        raise UnclearError("it says nothing that a theorem could prove, such as only where a point lies")
    return found


def _kind_of_shape(context: Context, shape: Term) -> Statements:
    """Which sides are equal or parallel is left open: any will do."""
    polygon = context.polygon(shape)
    words = adjectives(shape)
    kind = head(shape).lower()
    if len(polygon) == 4 and "Isosceles" in words:
        yield Relation("kind of", ("isosceles trapezoid", polygon))
    elif kind in ("trapezoid", "kite"):
        yield Relation("kind of", (kind, polygon))
    elif len(polygon) == 3 and words & {"Isosceles", "Right"}:
        for word in sorted(words & {"Isosceles", "Right"}):
            yield Relation("kind of", (f"{word.lower()} triangle", polygon))
    else:
        yield from descriptions.of_a_polygon(context, shape)


def _distinct(*nodes: Node) -> list[str]:
    points = list(map(point, nodes))
    if len(set(points)) < len(points):
        raise UnclearError("it names a point twice")
    return points


def _collinear(context: Context, *nodes: Node) -> Statements:
    a, b, *others = _distinct(*nodes)
    return (collinear(a, b, other) for other in others)


def _on_line(context: Context, node: Node, line: Node) -> Statements:
    return _collinear(context, *context.segment(line), node)


def _on_circle(context: Context, node: Node, shape: Node) -> Statements:
    circle = context.circle(shape)
    yield Equation(length(*_distinct(circle.centre, node)), circle.radius)


def _chord(context: Context, line: Node, circle: Node) -> Statements:
    for end in context.segment(line):
        if end != context.circle(circle).centre:
            yield from _on_circle(context, end, circle)


def _diameter(context: Context, line: Node, circle: Node) -> Statements:
    yield from _chord(context, line, circle)
    yield from _on_line(context, context.circle(circle).centre, line)


def _inscribed(context: Context, inner: Node, outer: Node) -> Statements:
    if head(inner) == "Circle":
        for side in sides(context.polygon(outer)):
            yield Relation("touches", (side, context.circle(inner).name))
    elif head(outer) == "Circle" and names(outer)[0].startswith("$"):
        a, b, c, *others = context.polygon(inner)
        yield from (concyclic(a, b, c, other) for other in others)
    else:
        for vertex in context.polygon(inner):
            yield from _on_circle(context, vertex, outer)


def _tangent(context: Context, first: Node, second: Node) -> Statements:
    if is_named_line(first):
        yield Relation("touches", (context.segment(first), context.circle(second).name))
    else:
        yield Relation("kind of", ("touching circles", (context.circle(first).name, context.circle(second).name)))


def _concurrent(context: Context, *lines: Node) -> Statements:
    first, second, *others = map(context.segment, lines)
    return (concurrent(first, second, other) for other in others)


def _intersection(context: Context, *arguments: Node) -> Statements:
    *parts, where = arguments
    for part in parts:
        if head(part) == "Circle":
            yield from _on_circle(context, where, part)
        elif point(where) not in context.segment(part):
            yield from _on_line(context, where, part)


def _parallel(context: Context, first: Node, second: Node) -> Statements:
    yield parallel(context.figure, *context.segment(first), *context.segment(second))


def _perpendicular(context: Context, first: Node, second: Node) -> Statements:
    yield perpendicular(context.figure, *context.segment(first), *context.segment(second))


def _midpoint(context: Context, middle: Node, whole: Node) -> Statements:
    name, *ends = _distinct(middle, *context.segment(whole))
    yield Relation("midpoint", (name, *sorted(ends)))


def _bisector(context: Context, bisector: Node, whole: Node) -> Statements:
    if head(whole) == "Line":
        yield Relation("bisects", (context.segment(bisector), context.segment(whole)))
    else:
        yield from relations.statements(context, Term("BisectsAngle", (bisector, whole)))


def _perpendicular_bisector(context: Context, bisector: Node, whole: Node) -> Statements:
    line = context.figure.line(*context.segment(bisector))
    yield Relation("perpendicular bisector", (line, tuple(sorted(context.segment(whole)))))


def _from_a_vertex(context: Context, line: Node, shape: Node) -> tuple[str, str, str, str]:
    """(vertex, foot, b, c): a segment from a triangle's vertex, and the opposite side."""
    triangle = context.polygon(shape)
    ends = context.segment(line)
    for vertex, foot in (ends, ends[::-1]):
        if len(triangle) == 3 and vertex in triangle and foot not in triangle:
            b, c = (other for other in triangle if other != vertex)
            return vertex, foot, b, c
    raise UnclearError(f"{show(line)} does not run from a vertex of a triangle to another point")


def _median(context: Context, line: Node, shape: Node) -> Statements:
    _, foot, b, c = _from_a_vertex(context, line, shape)
    yield Relation("midpoint", (foot, *sorted((b, c))))


def _altitude(context: Context, line: Node, shape: Node) -> Statements:
    yield perpendicular(context.figure, *_from_a_vertex(context, line, shape))


def _matching(kind: str, literal: str) -> Callable[..., Statements]:
    """Vertices correspond as they are listed, whatever a diagram suggests."""

    def read(context: Context, first: Node, second: Node) -> Statements:
        one, other = names(first), names(second)
        if {head(first), head(second)} <= POLYGONS and len(one) == len(other) > 2:
            context.polygon(first), context.polygon(second)  # which refuse a repeated vertex
            yield matched(kind, one, other)
        else:
            yield from relations.statements(context, Term(literal, (first, second)))

    return read


def _centre(context: Context, centre: Node, shape: Node) -> Statements:
    if head(shape) == "Circle":
        raise UnclearError("a circle is named by its centre")
    yield Relation("centre", (point(centre), canonical(context.polygon(shape))))


# Any other predicate is read as it is in a given.
CLAIMS: dict[str, Callable[..., Iterator[Statement]]] = {
    "Collinear": _collinear,
    "PointLiesOnLine": _on_line,
    "PointLiesOnCircle": _on_circle,
    "IsChordOf": _chord,
    "IsRadiusOf": _chord,
    "IsDiameterOf": _diameter,
    "InscribedIn": _inscribed,
    "CircumscribedTo": lambda context, outer, inner: _inscribed(context, inner, outer),
    "Tangent": _tangent,
    "Concurrent": _concurrent,
    "IntersectAt": _intersection,
    "Parallel": _parallel,
    "Perpendicular": _perpendicular,
    "IsMidpointOf": _midpoint,
    "BisectsAngle": _bisector,
    "IsPerpendicularBisectorOf": _perpendicular_bisector,
    "IsMedianOf": _median,
    "IsAltitudeOf": _altitude,
    "IsCenterOf": _centre,
    "Congruent": _matching("congruent", "Congruent"),
    "Similar": _matching("similar", "Similar"),
}
