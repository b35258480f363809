"""Definitions read backward: what is enough to show that a claim holds. Like any definition, this costs no action."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from geokit.engine.figure import centre_of
from geokit.engine.state import State, parallel, perpendicular
from geokit.engine.statements import (
    Equation,
    Polygon,
    Quantity,
    Relation,
    Statement,
    alternatives,
    collinear,
    length,
    rotations,
)
from geokit.engine.theorem import Conclusions, Theorem
from geokit.geometry import sides

CRITERIA = Theorem("criteria", "Definitions, conversely", "What meets a definition has its name.")

Criteria = Iterator[list[Statement]]


@CRITERIA.rule("by definition")
def by_definition(s: State) -> Conclusions:
    if s.claim is not None:
        yield from _steps_to(s, s.claim)


def wanted(s: State) -> list[Statement]:
    """The claim, and all that would help to show it by definition."""
    if s.claim is None:
        return []
    premises = [premise for _, premises in _steps_to(s, s.claim) for premise in premises]
    return list(dict.fromkeys([s.claim, *premises]))


def _steps_to(s: State, claim: Statement) -> Conclusions:
    """Each way to show a claim, after the ways to show its premises."""
    if isinstance(claim, Equation) or claim in s.index:
        return
    kind, parts = claim
    for source in (_of_parts, _of_lines, _of_a_shape, _of_a_centre, _of_a_bound):
        for premises in source(s, kind, parts):
            for premise in premises:
                yield from _steps_to(s, premise)
            yield claim, premises


def _of_parts(s: State, kind: str, parts: tuple[Any, ...]) -> Criteria:
    if kind == "all":
        yield list(parts)
    elif kind == "kind of":
        yield from ([one] for one in alternatives(*parts, s.angle))


def _on_line(point: str, a: str, b: str) -> list[Statement]:
    return [] if point in (a, b) else [collinear(point, a, b)]


def _seems_on(s: State, a: str, b: str) -> list[str]:
    """The points that may turn out to be on a line."""
    return [p for p in s.figure.points if p in (a, b, *s.figure.line(a, b)) or s.figure.is_flat(a, b, p)]


def _of_lines(s: State, kind: str, parts: tuple[Any, ...]) -> Criteria:
    figure = s.figure
    match kind, parts:
        case "collinear", (a, b, c):
            if c in figure.line(a, b):
                yield []
            else:
                yield from ([fact] for fact in s.related(kind) if set(parts) < set(fact.parts))
        case "concyclic", _:
            if any(set(parts) <= set(circle.points) for circle in figure.circles):
                yield []
        case "concurrent", lines:
            for point in set(figure.points).intersection(*(_seems_on(s, *line) for line in lines)):
                yield [premise for line in lines for premise in _on_line(point, *line)]
        case "midpoint", (middle, a, b):
            in_line = [] if middle in figure.line(a, b) else [collinear(middle, a, b)]
            yield [*in_line, Equation(length(a, middle), length(middle, b))]
        case "bisects", (line, ends):
            for point in sorted({*_seems_on(s, *line)} & {*_seems_on(s, *ends)} - {*ends}):
                yield [Relation("midpoint", (point, *sorted(ends))), *_on_line(point, *line)]
        case "bisector", (a, vertex, b, inner):
            if figure.same_side(vertex, inner, a, b) is False:
                yield [Equation(s.angle(a, vertex, inner), s.angle(inner, vertex, b))]
        case "perpendicular bisector", (line, (a, b)):
            equidistant: list[Statement] = [Equation(length(p, a), length(p, b)) for p in line if p not in (a, b)]
            yield from (list(pair) for pair in pairwise(equidistant))
            yield from ([one, perpendicular(figure, a, b, *line[:2])] for one in equidistant)
        case "touches", ((a, b), name):
            centre, radius = centre_of(name), figure.circle(name).radius
            yield from ([fact] for fact in s.related("tangent") if fact.parts[:2] == (figure.line(a, b), name))
            for point in _seems_on(s, a, b):
                if point != centre:
                    in_line = [] if point in figure.line(a, b) else [collinear(point, a, b)]
                    right = perpendicular(figure, centre, point, a, b)
                    yield [*in_line, Equation(length(centre, point), radius), right]


def _all_equal(values: list[Any]) -> list[Statement]:
    return [Equation(*pair) for pair in pairwise(values)]


def _lengths(polygon: Polygon) -> list[Quantity]:
    return [length(*side) for side in sides(polygon)]


def _of_a_shape(s: State, kind: str, parts: tuple[Any, ...]) -> Criteria:
    figure = s.figure
    match kind, parts:
        case "trapezoid", _:
            yield [parallel(figure, *parts)]
        case "isosceles trapezoid", (a, b, c, d):
            yield [parallel(figure, *parts), Equation(length(a, c), length(b, d))]
        case "kite", (a, b, c, d):
            yield [Equation(length(a, b), length(a, d)), Equation(length(c, b), length(c, d))]
        case "parallelogram", (a, b, c, d):
            yield [parallel(figure, a, b, c, d), parallel(figure, b, c, d, a)]
        case "rectangle", _:
            yield [Equation(s.angle(*turned[:3]), 90) for turned in rotations(parts)]
        case "rhombus" | "equilateral", _:
            yield _all_equal(_lengths(parts))
        case "square", _:
            yield [Relation("rectangle", parts), Relation("rhombus", parts)]
        case "regular", _:
            yield _all_equal(_lengths(parts)) + _all_equal([figure.interior_angle(parts, p) for p in parts])
        case "congruent", (first, second):
            yield [Relation("similar", parts), Equation(length(*first[:2]), length(*second[:2]))]
        case "similar", (first, second):
            if Relation("congruent", parts) in s.index:
                yield [Relation("congruent", parts)]
            angle = figure.interior_angle
            angles: list[Statement] = [Equation(angle(first, a), angle(second, b)) for a, b in zip(first, second)]
            yield angles + _all_equal([a / b for a, b in zip(_lengths(first), _lengths(second))])


def _of_a_centre(s: State, kind: str, parts: tuple[Any, ...]) -> Criteria:
    match kind, parts:
        case "circumcentre" | "centre", (point, polygon) if point not in polygon:
            regular = [Relation("regular", polygon)] if kind == "centre" else []
            yield [*regular, *_all_equal([length(point, vertex) for vertex in polygon])]
        case "incentre", (point, triangle):
            yield [Relation("bisector", (*corner, point)) for corner in rotations(triangle)[:2]]
        case "orthocentre", (point, triangle):
            corners = [corner for corner in rotations(triangle) if corner[0] != point]
            yield [perpendicular(s.figure, point, *corner) for corner in corners[:2]]
        case "centroid", (point, triangle):
            yield [Relation("bisects", ((a, point), (b, c))) for a, b, c in rotations(triangle)[:2]]


def _of_a_bound(s: State, kind: str, parts: tuple[Any, ...]) -> Criteria:
    """An inequality is shown only by the values of its sides."""
    if kind not in ("less", "at most", "acute", "obtuse"):
        return
    numbers = [number for number in map(s.known, parts) if number is not None]
    if len(numbers) == len(parts):
        smaller, larger = {"acute": (numbers[0], 90), "obtuse": (90, numbers[0])}.get(kind, numbers)
        if larger - smaller > (-1e-9 if kind == "at most" else 1e-7):
            yield list(map(Equation, parts, numbers))
