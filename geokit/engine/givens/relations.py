"""From a literal to the statements that it gives."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from geokit.engine.figure import Circle
from geokit.engine.givens import shapes
from geokit.engine.givens.context import SIZES, Context, UnclearError, head, names, point, unwrap
from geokit.engine.givens.measures import measure
from geokit.engine.state import parallel
from geokit.engine.statements import (
    Equation,
    Polygon,
    Quantity,
    Relation,
    Statement,
    canonical,
    length,
    matched,
    rotations,
    sides,
)
from geokit.language import Node, Term, show

CENTRES = {
    "IsCentroidOf": "centroid",
    "IsIncenterOf": "incentre",
    "IsCircumcenterOf": "circumcentre",
    "IsOrthocenterOf": "orthocentre",
    "IsCenterOf": "centre",
}


def descriptions(context: Context) -> Iterator[Statement]:
    """What the shapes are called, wherever they appear: Find(AreaOf(Rhombus(…))) gives a rhombus too."""
    for term in context.subterms:
        if head(term) in SIZES:
            with suppress(UnclearError):
                yield from _described(context, term)
        elif term.head == "Circle" and len(term.args) == 2 and not str(term.args[1]).startswith("radius"):
            with suppress(UnclearError):
                yield Equation(context.circle(term).radius, measure(context, term.args[1]))


def _described(context: Context, node: Term) -> Iterator[Statement]:
    polygon, kind, adjectives = context.polygon(node), head(node).lower(), unwrap(node)[1]
    figure, size = context.figure, len(polygon)
    if size == 4 and kind in ("parallelogram", "rectangle", "rhombus", "square"):
        yield Relation(kind, canonical(polygon))
    elif size == 4 and (kind == "trapezoid" or "Isosceles" in adjectives):
        a, b, c, d = polygon = shapes.bases_first(context, polygon)
        yield Relation("trapezoid", polygon)
        if "Isosceles" in adjectives:
            yield Relation("isosceles trapezoid", polygon)
            yield Equation(length(a, d), length(b, c))
    elif size == 4 and kind == "kite":
        yield Relation("kite", shapes.axis_first(context, polygon))
    if "Regular" in adjectives or (size == 3 and adjectives & {"Equilateral", "Equiangular"}):
        yield Relation({3: "equilateral", 4: "square"}.get(size, "regular"), canonical(polygon))
    elif "Equilateral" in adjectives:
        yield from (Equation(length(*a), length(*b)) for a, b in pairwise(sides(polygon)))
    elif "Equiangular" in adjectives:
        yield from (Equation(*(figure.interior_angle(polygon, p) for p in pair)) for pair in pairwise(polygon))
    if size == 3:
        right = shapes.right_vertex(context, polygon) if "Right" in adjectives else None
        top = shapes.apex(context, polygon, "Right" in adjectives) if "Isosceles" in adjectives else None
        if "Right" in adjectives and right is None:
            context.doubts.append(f"nothing says which angle of △{''.join(polygon)} is the right one")
        if "Isosceles" in adjectives and top is None:
            context.doubts.append(f"nothing says which two sides of △{''.join(polygon)} are equal")
        for a, b, c in rotations(polygon):
            if a == right:
                yield Equation(figure.angle(b, a, c), 90)
            if a == top:
                yield Equation(length(a, b), length(a, c))


def statements(context: Context, term: Term) -> Iterator[Statement]:
    figure = context.figure
    match term:
        case Term("Equals", (line, Term("AltitudeOf" | "MedianOf" | "HypotenuseOf" as what, (shape,)))) if (
            head(line) == "Line"
        ):
            yield from statements(context, Term(f"Is{what}", (line, shape)))
        case Term("Equals", (line, Term("BaseOf" | "LegOf" | "SideOf" | "DiagonalOf", _))) if head(line) == "Line":
            pass  # a role, which `shapes` looks up
        case Term("Equals" | "Congruent" | "Similar", (first, second)) if (
            head(first) in SIZES and head(second) in SIZES
        ):
            one, other = shapes.correspondence(context, first, second)
            if one != other:
                yield matched("similar" if term.head == "Similar" else "congruent", one, other)
        case Term("Equals" | "Congruent", (first, second)):
            yield from _equality(context, first, second)
        case Term("Parallel", (first, second)):
            try:
                one, other = context.segment(first), context.segment(second)
            except UnclearError:
                one, other = shapes.lone_parallel_pair(context)
            if set(figure.line(*one)) & set(figure.line(*other)):
                raise UnclearError("these lines share a point")
            yield parallel(figure, *one, *other)
        case Term("Perpendicular", (first, second)):
            yield _perpendicular(context, context.segment(first), context.segment(second))
        case Term("RightAngle", (angle,)):
            yield Equation(measure(context, angle), 90)
        case Term("Acute" | "Obtuse", (angle,)) if head(angle) == "Angle":
            if isinstance(size := measure(context, angle), Quantity):
                yield Relation(term.head.lower(), (size,))
        case Term("Complementary" | "Supplementary", (first, second)):
            yield Equation(measure(context, first) + measure(context, second), 90 if term.head[0] == "C" else 180)
        case Term("IsMidpointOf", (middle, whole)):
            yield _midpoint(
                context, point(middle), [context.segment(whole)] if head(whole) == "Line" else _sides_of(context, whole)
            )
        case Term("IsMedianOf" | "IsMidsegmentOf", (line, shape)):
            polygon = context.polygon(shape)
            yield from (_midpoint(context, p, sides(polygon)) for p in context.segment(line) if p not in polygon)
            if len(polygon) == 4:
                yield Relation("trapezoid", shapes.bases_first(context, polygon))
        case Term("IsAltitudeOf", (line, shape)):
            yield _altitude(context, context.segment(line), context.polygon(shape))
        case Term("IsHypotenuseOf", (line, shape)):
            (a, b), triangle = context.segment(line), context.polygon(shape)
            if len(rest := [p for p in triangle if p not in (a, b)]) != 1:
                raise UnclearError("that segment is not a side of that triangle")
            yield Equation(figure.angle(a, rest[0], b), 90)
        case Term("IntersectAt", (*lines, where)):
            bisected = [
                other.args[1] for other in context.stated("IsPerpendicularBisectorOf") if other.args[0] in lines
            ]
            if len(bisected) > 1 and len(set(bisected)) == 1 and head(bisected[0]) == "Triangle":
                yield Relation("circumcentre", (point(where), canonical(context.polygon(bisected[0]))))
        case Term("IsPerpendicularBisectorOf", (line, whole)):
            ends = context.segment(line)
            crossed = [context.segment(whole)] if head(whole) == "Line" else sides(context.polygon(whole))
            feet = [(p, side) for side in crossed for p in figure.between(*side) if p in figure.line(*ends)]
            if feet:
                foot, side = min(feet, key=lambda found: -context.slant(*ends, *found[1]))
                yield Relation("midpoint", (foot, *sorted(side)))
                yield _perpendicular(context, ends, side)
            elif len(crossed) == 1:
                yield Relation("perpendicular bisector", (figure.line(*ends), tuple(sorted(crossed[0]))))
        case Term("BisectsAngle", (line, whole)):
            yield _bisector(context, context.segment(line), whole)
        case Term("Tangent", (line, circle)) if head(line) == "Line" and len(names(line)) == 2:
            yield _tangent(context, context.segment(line), context.circle(circle))
        case Term("Tangent", (first, second)) if head(first) == head(second) == "Circle":
            yield _line_of_centres(context, context.circle(first), context.circle(second))
        case Term("InscribedIn", (inner, outer)) | Term("CircumscribedTo", (outer, inner)) if head(inner) == "Circle":
            yield from (_tangent(context, side, context.circle(inner)) for side in sides(context.polygon(outer)))
        case Term(kind, (centre, shape)) if kind in CENTRES and head(shape) != "Circle":
            polygon = names(shape) if head(shape) == "Angle" and len(set(names(shape))) == 3 else context.polygon(shape)
            if kind != "IsCenterOf" and len(polygon) != 3:
                raise UnclearError(f"{show(shape)} is not a triangle")
            yield Relation(CENTRES[kind], (point(centre), canonical(polygon)))


def _equality(context: Context, first: Node, second: Node) -> Iterator[Statement]:
    if head(first) == head(second) == "Circle":
        yield Equation(context.circle(first).radius, context.circle(second).radius)
    elif not (head(first) == head(second) == "Line" and min(len(names(first)), len(names(second))) == 1):
        if isinstance(first, Fraction):
            first, second = second, first
        left, right = measure(context, first), measure(context, second)
        over_180 = isinstance(second, Fraction) and 180 < second < 360
        if over_180 and isinstance(left, Quantity) and left.kind in ("angle", "arc") and _may_be_reflex(context, first):
            left = 360 - left
        yield Equation(left, right)


def _may_be_reflex(context: Context, node: Node) -> bool:
    """An arc named by three points is the one through the middle point, and a triangle's ∠A is inside it."""
    inner = node.args[0] if isinstance(node, Term) and node.head == "MeasureOf" else node
    if head(inner) == "Angle" and len(names(inner)) == 1:
        return not any(len(polygon) == 3 and names(inner)[0] in polygon for polygon in context.drawing.polygons)
    return not (head(inner) == "Arc" and len(names(inner)) == 3)


def _perpendicular(context: Context, first: tuple[str, str], second: tuple[str, str]) -> Statement:
    figure = context.figure
    one, other = figure.line(*first), figure.line(*second)
    if one == other:
        raise UnclearError("these are the same line")
    foot = figure.meet(one, other)
    if foot is None:
        return Relation("perpendicular", (min(one, other), max(one, other)))
    return Equation(figure.angle(first[first[0] == foot], foot, second[second[0] == foot]), 90)


def _sides_of(context: Context, node: Node) -> list[tuple[str, str]]:
    """The sides that LegOf(shape) or SideOf(shape) may mean."""
    return sides(context.polygon(node.args[0] if isinstance(node, Term) and node.head.endswith("Of") else node))


def _midpoint(context: Context, middle: str, candidates: list[tuple[str, str]]) -> Statement:
    for side in candidates:
        if middle in context.figure.between(*side):
            return Relation("midpoint", (middle, *sorted(side)))
    raise UnclearError(f"the figure does not say which side {middle} is on")


def _altitude(context: Context, ends: tuple[str, str], polygon: Polygon) -> Statement:
    figure = context.figure
    line = figure.line(*ends)
    found = [side for side in sides(polygon) if figure.meet(line, figure.line(*side))]
    found = [side for side in found if len(polygon) > 3 or next(p for p in polygon if p not in side) in line]
    if not found:
        raise UnclearError("the figure does not say which side it stands on")
    return _perpendicular(
        context, ends, max(found, key=lambda side: (not set(side) & set(line), context.slant(*ends, *side)))
    )


def _bisector(context: Context, ends: tuple[str, str], whole: Node) -> Statement:
    figure = context.figure
    line = figure.line(*ends)
    if head(whole) == "Line":
        other = context.segment(whole)
        return _midpoint(context, figure.meet(line, figure.line(*other)) or ends[1], [other])
    if head(whole) in SIZES:
        whole = Term("Angle", tuple(p for p in context.polygon(whole) if p in ends)[:1])
    a, vertex, b = context.corner(whole)
    if vertex not in line:
        raise UnclearError("that line does not pass through the vertex")
    rays = [p for p in (*ends, *line) if p != vertex]
    return Relation(
        "bisector", (a, vertex, b, next((p for p in rays if figure.inside_angle(a, vertex, b, p)), rays[0]))
    )


def _tangent(context: Context, ends: tuple[str, str], circle: Circle) -> Statement:
    line = context.figure.line(*ends)
    touching = [p for p in line if p in circle.points]
    if len(touching) != 1:
        raise UnclearError("the figure does not say where it touches the circle")
    return Relation("tangent", (line, circle.name, touching[0]))


def _line_of_centres(context: Context, one: Circle, other: Circle) -> Statement:
    """What it means for two circles to touch."""
    if one.centre == other.centre:
        raise UnclearError("these circles have the same centre")
    if inside := shapes.nested(context, one.name, other.name):
        outer, inner = map(context.figure.circle, inside)
        return Equation(length(one.centre, other.centre), outer.radius - inner.radius)
    if not any(circle.points and not circle.assumed for circle in (one, other)):
        context.doubts.append(f"⊙{one.name} and ⊙{other.name} are taken to touch from outside")
    return Equation(length(one.centre, other.centre), one.radius + other.radius)
