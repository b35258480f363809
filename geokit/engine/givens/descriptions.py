"""What a shape's name says, wherever it appears: Find(AreaOf(Rhombus(…))) gives a rhombus too."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, starmap

from geokit.engine.givens import shapes
from geokit.engine.givens.context import Context, UnclearError
from geokit.engine.givens.measures import measure
from geokit.engine.statements import Equation, Polygon, Relation, Statement, Value, canonical, length, rotations
from geokit.geometry import sides
from geokit.language.predicates import PARALLELOGRAMS, POLYGONS
from geokit.language.terms import Term, adjectives, head

Statements = Iterator[Statement]

REGULAR = {3: "equilateral", 4: "square"}


def descriptions(context: Context) -> Statements:
    for term in context.described:
        with suppress(UnclearError):
            if head(term) in POLYGONS:
                yield from of_a_polygon(context, term)
            elif term.head == "Circle" and len(term.args) == 2:
                radius = term.args[1]
                if not str(radius).startswith("radius"):  # radius_0_0 only tells circles apart
                    yield Equation(context.circle(term).radius, measure(context, radius))


def of_a_polygon(context: Context, term: Term) -> Statements:
    polygon = context.polygon(term)
    kind = head(term)
    words = adjectives(term)
    size = len(polygon)
    if size == 4 and kind in PARALLELOGRAMS:
        yield Relation(kind.lower(), canonical(polygon))
    elif size == 4 and (kind == "Trapezoid" or "Isosceles" in words):
        polygon = shapes.bases_first(context, polygon)
        yield Relation("trapezoid", polygon)
        if "Isosceles" in words:
            a, b, c, d = polygon
            yield Relation("isosceles trapezoid", polygon)
            yield Equation(length(a, d), length(b, c))
    elif size == 4 and kind == "Kite":
        yield Relation("kite", shapes.axis_first(context, polygon))

    if "Regular" in words or (size == 3 and words & {"Equilateral", "Equiangular"}):
        yield Relation(REGULAR.get(size, "regular"), canonical(polygon))
    elif "Equilateral" in words:
        yield from _all_equal(length(a, b) for a, b in sides(polygon))
    elif "Equiangular" in words:
        yield from _all_equal(context.figure.interior_angle(polygon, p) for p in polygon)
    if size == 3:
        yield from _triangle(context, polygon, words)


def _all_equal(values: Iterator[Value]) -> Statements:
    return starmap(Equation, pairwise(values))


def _triangle(context: Context, triangle: Polygon, words: set[str]) -> Statements:
    right = apex = None
    if "Right" in words:
        right = shapes.right_vertex(context, triangle)
    if "Isosceles" in words:
        apex = shapes.apex(context, triangle, "Right" in words)
    for a, b, c in rotations(triangle):
        if a == right:
            yield Equation(context.figure.angle(b, a, c), 90)
        if a == apex:
            yield Equation(length(a, b), length(a, c))
