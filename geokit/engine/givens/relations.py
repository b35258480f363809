"""From a literal to the statements that it gives."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from geokit.engine.figure import Circle, Segment
from geokit.engine.givens import shapes
from geokit.engine.givens.appearance import parallel_lines, slant
from geokit.engine.givens.context import Context, UnclearError, is_named_line, point, settled_once
from geokit.engine.givens.descriptions import Statements
from geokit.engine.givens.measures import measure
from geokit.engine.state import parallel, perpendicular
from geokit.engine.statements import (
    Equation,
    Operation,
    Quantity,
    Relation,
    Statement,
    canonical,
    concyclic,
    length,
    matched,
    rotations,
    total,
)
from geokit.geometry import sides
from geokit.language.predicates import POLYGONS
from geokit.language.terms import Node, Term, adjectives, argument_of, head, names, show


def statements(context: Context, term: Term) -> list[Statement]:
    """All that a literal gives. Raises `UnclearError` if any of it is unclear."""
    if term.head not in READERS:
        return []
    return list(READERS[term.head](context, *term.args))


# Equal and similar things.


def _equals(context: Context, first: Node, second: Node) -> Statements:
    if head(first) == "Line" and isinstance(second, Term):
        if second.head in ("AltitudeOf", "MedianOf", "HypotenuseOf"):
            return READERS[f"Is{second.head}"](context, first, *second.args)
        if second.head in ("BaseOf", "LegOf", "SideOf", "DiagonalOf"):
            return iter(())  # a role, which `shapes` looks up
    return _congruent(context, first, second)


def _congruent(context: Context, first: Node, second: Node) -> Statements:
    kinds = {head(first), head(second)}
    if kinds <= POLYGONS:
        yield from _matching("congruent", context, first, second)
    elif kinds == {"Circle"}:
        yield Equation(context.circle(first).radius, context.circle(second).radius)
    elif kinds == {"Line"} and not (is_named_line(first) and is_named_line(second)):
        return  # it only says which line is Line(m)
    elif isinstance(first, Fraction):
        yield _equation(context, second, first)
    else:
        yield _equation(context, first, second)


def _matching(kind: str, context: Context, first: Node, second: Node) -> Statements:
    if {head(first), head(second)} <= POLYGONS:
        one, other = shapes.correspondence(context, first, second)
        if one != other:
            yield matched(kind, one, other)


def _equation(context: Context, first: Node, second: Node) -> Equation:
    """An angle or an arc that is given more than 180° is the long way round."""
    left, right = measure(context, first), measure(context, second)
    over_180 = isinstance(second, Fraction) and 180 < second < 360
    in_degrees = isinstance(left, Quantity) and left.kind in ("angle", "arc")
    if over_180 and in_degrees and _may_be_reflex(context, argument_of(first, "MeasureOf")):
        left = 360 - left
    return Equation(left, right)


def _may_be_reflex(context: Context, shape: Node) -> bool:
    """An arc named by three points runs through the middle one, and a triangle's ∠A is inside it."""
    match head(shape), names(shape):
        case "Angle", [vertex]:
            return not any(len(p) == 3 and vertex in p for p in context.drawing.polygons)
        case "Angle", corner if not context.drawing.coordinates:
            return canonical(corner) not in map(canonical, context.drawing.polygons)
        case "Arc", _ if "Directed" in adjectives(shape):
            return False
        case "Arc", [_, _, _]:
            return False
    return True


# Lines and angles.


@settled_once
def _drawn_parallel(context: Context) -> list[tuple[Segment, Segment]]:
    return parallel_lines(context.figure)


def _parallel(context: Context, first: Node, second: Node) -> Statements:
    figure = context.figure
    try:
        one, other = context.segment(first), context.segment(second)
    except UnclearError:  # "m ∥ n", in a figure whose lines carry no names
        pairs = _drawn_parallel(context)
        if len(pairs) != 1:
            raise UnclearError("the figure does not say which lines these are") from None
        one, other = pairs[0]
    if set(figure.line(*one)) & set(figure.line(*other)):
        raise UnclearError("these lines share a point")
    yield parallel(figure, *one, *other)


def _perpendicular(context: Context, first: Node, second: Node) -> Statements:
    yield _at_right_angles(context, context.segment(first), context.segment(second))


def _at_right_angles(context: Context, first: Segment, second: Segment) -> Statement:
    if context.figure.line(*first) == context.figure.line(*second):
        raise UnclearError("these are the same line")
    return perpendicular(context.figure, *first, *second)


def _directed_angles(context: Context, *lines: Node) -> Statements:
    yield Relation("directed angles", tuple(map(context.segment, lines)))


def _add_up_to(degrees: int, context: Context, *angles: Node) -> Statements:
    yield Equation(total(measure(context, angle) for angle in angles), degrees)


def _bounded(kind: str, context: Context, shape: Node) -> Statements:
    """An acute or obtuse angle, or triangle."""
    if head(shape) == "Angle":
        size = measure(context, shape)
        if isinstance(size, Quantity):
            yield Relation(kind, (size,))
        return
    angles = [context.figure.angle(*corner) for corner in rotations(context.polygon(shape)[:3])]
    if kind == "acute":
        yield from (Relation(kind, (angle,)) for angle in angles)
    else:
        yield Relation("less", (90, Operation("max", *angles)))


def _ordered(kind: str, context: Context, smaller: Node, larger: Node) -> Statements:
    yield Relation(kind, (measure(context, smaller), measure(context, larger)))


def _whole(context: Context, node: Node) -> Statements:
    yield Relation("whole", (measure(context, node),))


def _against_a_circle(where: str, context: Context, part: Node, circle: Node) -> Statements:
    """A point or a circle, inside or outside a circle. Other shapes are a matter of arrangement."""
    if head(circle) != "Circle":
        return
    outer = context.circle(circle)
    if head(part) == "Circle":
        inner = context.circle(part)
        if where == "inside":
            yield Relation("less", (inner.radius, outer.radius))
        if inner.centre == outer.centre or any({*pair} == {part, circle} for pair in context.stated("Tangent")):
            return
        distance = length(inner.centre, outer.centre)
        if where == "inside":
            yield Relation("at most", (distance + inner.radius, outer.radius))
        else:
            yield Relation("at most", (inner.radius + outer.radius, distance))
    elif point(part) != outer.centre:
        order = (length(outer.centre, point(part)), outer.radius)
        yield Relation("less", order if where == "inside" else order[::-1])


def _bisector(context: Context, bisector: Node, whole: Node) -> Statements:
    figure = context.figure
    ends = context.segment(bisector)
    line = figure.line(*ends)
    if head(whole) == "Line":
        other = context.segment(whole)
        yield _halves(context, figure.meet(line, figure.line(*other)) or ends[1], [other])
        return
    if head(whole) in POLYGONS:
        whole = Term("Angle", tuple(p for p in context.polygon(whole) if p in ends)[:1])
    a, vertex, b = context.corner(whole)
    if vertex not in line:
        raise UnclearError("that line does not pass through the vertex")
    rays = [p for p in ends + line if p != vertex]
    inner = next((p for p in rays if figure.inside_angle(a, vertex, b, p)), rays[0])
    yield Relation("bisector", (a, vertex, b, inner))


def _midpoint(context: Context, middle: Node, whole: Node) -> Statements:
    name = point(middle)
    if isinstance(whole, Term) and whole.head.endswith("Of"):  # of a leg, or of a side
        candidates = sides(context.polygon(whole.args[0]))
    else:
        candidates = _segments(context, whole)
    yield _halves(context, name, candidates)


def _segments(context: Context, node: Node) -> list[Segment]:
    """A line's one segment, or a polygon's sides."""
    if head(node) == "Line":
        return [context.segment(node)]
    return sides(context.polygon(node))


def _halves(context: Context, middle: str, candidates: list[Segment]) -> Statement:
    for side in candidates:
        unplaced = not context.figure.placed(*context.figure.line(*side))
        if middle in context.figure.between(*side) or (unplaced and middle in context.drawing.said_between(*side)):
            return Relation("midpoint", (middle, *sorted(side)))
    raise UnclearError(f"the figure does not say which side {middle} is on")


def _perpendicular_bisector(context: Context, bisector: Node, whole: Node) -> Statements:
    figure = context.figure
    ends = context.segment(bisector)
    line = figure.line(*ends)
    segments = _segments(context, whole)
    feet = {side: foot for side in segments if (foot := figure.meet(figure.between(*side), line))}
    if feet:
        side = max(feet, key=lambda side: slant(figure, *ends, *side))
        yield _halves(context, feet[side], [side])
        yield _at_right_angles(context, ends, side)
    elif len(segments) == 1:
        yield Relation("perpendicular bisector", (line, tuple(sorted(segments[0]))))


# Polygons.


def _median(context: Context, line: Node, shape: Node) -> Statements:
    polygon = context.polygon(shape)
    for end in context.segment(line):
        if end not in polygon:
            yield _halves(context, end, sides(polygon))
    if len(polygon) == 4:
        yield Relation("trapezoid", shapes.bases_first(context, polygon))


def _altitude(context: Context, altitude: Node, shape: Node) -> Statements:
    figure = context.figure
    ends = context.segment(altitude)
    polygon = context.polygon(shape)
    line = figure.line(*ends)
    bases = [side for side in sides(polygon) if figure.meet(line, figure.line(*side))]
    if len(polygon) == 3:  # it comes from the opposite vertex
        bases = [side for side in bases if set(polygon) <= {*side, *line}]
    if not bases:
        raise UnclearError("the figure does not say which side it stands on")
    base = max(bases, key=lambda side: (set(side).isdisjoint(line), slant(figure, *ends, *side)))
    yield _at_right_angles(context, ends, base)


def _hypotenuse(context: Context, line: Node, shape: Node) -> Statements:
    a, b = context.segment(line)
    rest = [p for p in context.polygon(shape) if p not in (a, b)]
    if len(rest) != 1:
        raise UnclearError("that segment is not a side of that triangle")
    yield Equation(context.figure.angle(a, rest[0], b), 90)


def _centre(kind: str, context: Context, centre: Node, shape: Node) -> Statements:
    if head(shape) == "Circle":
        return
    polygon = names(shape)
    if head(shape) != "Angle" or len(set(polygon)) != 3:  # ∠ABC is a slip for △ABC
        polygon = context.polygon(shape)
    if kind != "centre" and len(polygon) != 3:
        raise UnclearError(f"{show(shape)} is not a triangle")
    yield Relation(kind, (point(centre), canonical(polygon)))


def _intersection(context: Context, *arguments: Node) -> Statements:
    """Two of a triangle's perpendicular bisectors meet at its circumcentre."""
    *lines, where = arguments
    bisected = [whole for line, whole in context.stated("IsPerpendicularBisectorOf") if line in lines]
    if len(bisected) > 1 and len(set(bisected)) == 1 and head(bisected[0]) == "Triangle":
        yield Relation("circumcentre", (point(where), canonical(context.polygon(bisected[0]))))


# Circles.


def _concyclic(context: Context, *nodes: Node) -> Statements:
    a, b, c, *others = points = list(map(point, nodes))
    if len(set(points)) < len(points):
        raise UnclearError("it names a point twice")
    return (concyclic(a, b, c, other) for other in others)


def _tangent(context: Context, first: Node, second: Node) -> Statements:
    if is_named_line(first):
        yield _touches(context, context.segment(first), context.circle(second))
    elif head(first) == head(second) == "Circle":
        yield _line_of_centres(context, context.circle(first), context.circle(second))


def _inscribed(context: Context, inner: Node, outer: Node) -> Statements:
    if head(inner) == "Circle":
        for side in sides(context.polygon(outer)):
            yield _touches(context, side, context.circle(inner))


def _touches(context: Context, ends: Segment, circle: Circle) -> Statement:
    line = context.figure.line(*ends)
    touching = [p for p in line if p in circle.points]
    if len(touching) != 1:
        raise UnclearError("the figure does not say where it touches the circle")
    return Relation("tangent", (line, circle.name, touching[0]))


def _line_of_centres(context: Context, one: Circle, other: Circle) -> Statement:
    """What it means for two circles to touch."""
    if one.centre == other.centre:
        raise UnclearError("these circles have the same centre")
    distance = length(one.centre, other.centre)
    if inside := shapes.nested(context, one.name, other.name):
        outer, inner = map(context.figure.circle, inside)
        return Equation(distance, outer.radius - inner.radius)
    return Equation(distance, one.radius + other.radius)


# A predicate that is not here only says what lies on what, or which part plays which role.
READERS: dict[str, Callable[..., Statements]] = {
    "Equals": _equals,
    "Congruent": _congruent,
    "Similar": partial(_matching, "similar"),
    "Parallel": _parallel,
    "Perpendicular": _perpendicular,
    "EqualDirectedAngles": _directed_angles,
    "Concyclic": _concyclic,
    "RightAngle": partial(_add_up_to, 90),
    "Complementary": partial(_add_up_to, 90),
    "Supplementary": partial(_add_up_to, 180),
    "Acute": partial(_bounded, "acute"),
    "Obtuse": partial(_bounded, "obtuse"),
    "LessThan": partial(_ordered, "less"),
    "GreaterThan": lambda context, larger, smaller: _ordered("less", context, smaller, larger),
    "AtMost": partial(_ordered, "at most"),
    "AtLeast": lambda context, larger, smaller: _ordered("at most", context, smaller, larger),
    "Whole": _whole,
    "Inside": partial(_against_a_circle, "inside"),
    "Outside": partial(_against_a_circle, "outside"),
    "BisectsAngle": _bisector,
    "IsMidpointOf": _midpoint,
    "IsPerpendicularBisectorOf": _perpendicular_bisector,
    "IsMedianOf": _median,
    "IsMidsegmentOf": _median,
    "IsAltitudeOf": _altitude,
    "IsHypotenuseOf": _hypotenuse,
    "IsCentroidOf": partial(_centre, "centroid"),
    "IsIncenterOf": partial(_centre, "incentre"),
    "IsCircumcenterOf": partial(_centre, "circumcentre"),
    "IsOrthocenterOf": partial(_centre, "orthocentre"),
    "IsCenterOf": partial(_centre, "centre"),
    "IntersectAt": _intersection,
    "Tangent": _tangent,
    "InscribedIn": _inscribed,
    "CircumscribedTo": lambda context, outer, inner: _inscribed(context, inner, outer),
}
