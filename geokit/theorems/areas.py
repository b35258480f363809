"""Area formulas. Each is an equation, so it works in both directions; it is stated for the areas that matter."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from geokit.engine import PI, Conclusions, Equation, Relation, State, Theorem, area, length, sin, sqrt, tan
from geokit.engine.statements import Polygon, Quantity, Statement, Value, of_polygon, rotations, sides, total
from geokit.theorems.patterns import HALF, called, cevians, distances, feet, parallels_to, perpendicular, trapezoids
from geokit.theorems.polygons import half_apex, headings

area_equation = Theorem(
    "area_equation",
    "Area equation",
    "Each shape's area formula, used to find an area or a length. A whole is the sum of its pieces.",
)

MOST_PIECES = 40


def wanted(s: State, size: int = 0) -> list[Polygon]:
    """The polygons whose area, or base and height, have come up."""
    found = {quantity.names: None for quantity in s.mentioned if quantity.kind in ("area", "base")}
    return [polygon for polygon in found if size in (0, len(polygon))]


def altitudes(s: State, polygon: Polygon) -> Iterator[tuple[Quantity, Quantity, list[Statement]]]:
    """(base, height, premises) of a triangle or a parallelogram, for each height that is drawn."""
    for a, b, apex, *_ in rotations(polygon):
        base = s.figure.line(a, b)
        for foot, right in feet(s, apex, base):
            yield length(a, b), length(apex, foot), [right]
        for line, fact in parallels_to(s, base):
            for top, foot, right in distances(s, base, line) if apex in line else ():
                yield length(a, b), length(top, foot), [fact, right]
    if (height := of_polygon("height", polygon)) in s.mentioned:
        yield of_polygon("base", polygon), height, []


@area_equation.rule("area of a sector")
def sector(s: State) -> Conclusions:
    for piece in [*s.measured("sector"), *s.measured("segment")]:
        name, a, b = piece.names
        circle = s.figure.circle(name)
        yield Equation(circle.measure("sector", a, b), s.figure.arc(circle, a, b) / 360 * (PI * circle.radius**2)), ()


@area_equation.rule("a circular segment is a sector less a triangle")
def circular_segment(s: State) -> Conclusions:
    for piece in s.measured("segment"):
        name, a, b = piece.names
        circle = s.figure.circle(name)
        triangle = HALF * circle.radius**2 * sin(s.figure.arc(circle, a, b))
        yield Equation(piece, circle.measure("sector", a, b) - triangle), ()


@area_equation.rule("area of a circle")
def disc(s: State) -> Conclusions:
    for whole in s.measured("disc"):
        yield Equation(whole, PI * s.figure.circle(*whole.names).radius ** 2), ()


@area_equation.rule("an area is the sum of its pieces")
def pieces(s: State) -> Conclusions:
    pending = [p for p in wanted(s) if s.checking or not called(s, p, "regular", "equilateral")]
    for polygon in pending:
        for first, second in s.figure.splits(polygon):
            if len(pending) < MOST_PIECES or s.checking:
                yield Equation(area(*polygon), area(*first) + area(*second)), ()
                pending += [area(*piece).names for piece in (first, second) if area(*piece).names not in pending]


@area_equation.rule("triangles with the same height have areas in the ratio of their bases")
def same_height(s: State) -> Conclusions:
    for a, b, c, d in cevians(s) if len(wanted(s, 3)) > 1 else ():
        for first, second in combinations(((b, d), (d, c), (b, c)), 2):
            one, other, ratio = area(a, *first), area(a, *second), length(*first) / length(*second)
            if one in s.mentioned and other in s.mentioned and (s.nearly_known(ratio) or s.nearly_known(one / other)):
                yield Equation(one / other, ratio), ()


@area_equation.rule("a polygon round a circle has half its perimeter times the radius as its area")
def round_a_circle(s: State) -> Conclusions:
    for circle in s.figure.circles:
        touching = {fact.parts[0]: fact for fact in s.related("tangent") if fact.parts[1] == circle.name}
        for polygon in (*s.figure.triangles, *s.figure.polygons) if len(touching) > 2 else ():
            facts = [touching.get(s.figure.line(*side)) for side in sides(polygon)]
            if all(
                fact and fact.parts[2] in s.figure.between(*side)
                for fact, side in zip(facts, sides(polygon), strict=True)
            ):
                around = total(length(*side) for side in sides(polygon))
                if s.nearly_known(around):
                    yield Equation(area(*polygon), HALF * around * circle.radius), list(filter(None, facts))


@area_equation.rule("area of a rectangle")
def rectangle(s: State) -> Conclusions:
    for a, b, c, d in wanted(s, 4):
        if fact := called(s, (a, b, c, d), "square"):
            yield Equation(area(a, b, c, d), length(a, b) ** 2), [fact]
        elif fact := called(s, (a, b, c, d), "rectangle"):
            for p, q, r, _ in rotations((a, b, c, d)):
                yield Equation(area(a, b, c, d), length(p, q) * length(q, r)), [fact]


@area_equation.rule("area of a triangle")
def triangle(s: State) -> Conclusions:
    asked = wanted(s, 3)
    for corners in s.figure.triangles:
        if corners in asked:
            for base, height, premises in altitudes(s, corners):
                yield Equation(area(*corners), HALF * base * height), premises


@area_equation.rule("area of a parallelogram")
def parallelogram(s: State) -> Conclusions:
    for corners in wanted(s, 4):
        if (fact := called(s, corners, "parallelogram")) and not called(s, corners, "rectangle"):
            for base, height, premises in altitudes(s, corners):
                yield Equation(area(*corners), base * height), [fact, *premises]
            for a, b, c, _ in rotations(corners):
                if s.nearly_known(s.angle(a, b, c)):
                    yield Equation(area(*corners), length(a, b) * length(b, c) * sin(s.angle(a, b, c))), [fact]


@area_equation.rule("base times height is the same on every side")
def two_heights(s: State) -> Conclusions:
    shapes: list[tuple[Polygon, list[Relation]]] = [(corners, []) for corners in s.figure.triangles]
    for corners, named in shapes + [(fact.parts, [fact]) for fact in s.related("parallelogram")]:
        if any(
            s.figure.between(*side) or s.figure.beyond(*side) or s.figure.beyond(*side[::-1]) for side in sides(corners)
        ):
            for (b, h, first), (c, k, second) in combinations(altitudes(s, corners), 2):
                if {b, h} != {c, k} and s.nearly_known(b, h, c, k, unknowns=1):
                    yield Equation(b * h, c * k), [*named, *first, *second]


@area_equation.rule("area of a trapezoid")
def trapezoid(s: State) -> Conclusions:
    for a, b, c, d, bases in trapezoids(s) if wanted(s, 4) else ():
        if (whole := area(a, b, c, d)) in s.mentioned and not called(s, (a, b, c, d), "parallelogram"):
            mean = HALF * (length(a, b) + length(c, d))
            drawn = list(distances(s, s.figure.line(a, b), s.figure.line(c, d)))
            for top, foot, right in drawn:
                yield Equation(whole, mean * length(top, foot)), [bases, right]
            if s.parallel(b, c, d, a):
                continue  # a parallelogram has two heights
            if s.checking or not drawn or of_polygon("height", (a, b, c, d)) in s.mentioned:
                yield Equation(whole, mean * of_polygon("height", (a, b, c, d))), [bases]


@area_equation.rule("perpendicular diagonals give half their product as the area")
def diagonals(s: State) -> Conclusions:
    for a, b, c, d in wanted(s, 4):
        if fact := called(s, (a, b, c, d), "rhombus", "kite") or perpendicular(s, a, c, b, d):
            yield Equation(area(a, b, c, d), HALF * length(a, c) * length(b, d)), [fact]


@area_equation.rule("area of a regular polygon")
def regular(s: State) -> Conclusions:
    for polygon in wanted(s):
        side = length(*polygon[:2])
        if fact := called(s, polygon, "equilateral"):
            yield Equation(area(*polygon), sqrt(3) / 4 * side**2), [fact]
        elif len(polygon) > 4 and (fact := called(s, polygon, "regular")):
            yield Equation(area(*polygon), len(polygon) * side**2 / (4 * tan(half_apex(polygon)))), [fact]


@area_equation.rule("area of a triangle from two sides and the angle between them")
def two_sides_and_angle(s: State) -> Conclusions:
    for corners in wanted(s, 3):
        for a, b, c in rotations(corners):
            angle = s.angle(a, b, c)
            if (
                s.checking
                or (s.nearly_known(angle) and not s.right_angle(a, b, c))
                or (s.nearly_known(area(a, b, c), length(a, b), length(b, c)) and s.known(angle) is None)
            ):
                yield Equation(area(a, b, c), HALF * length(a, b) * length(b, c) * sin(angle)), ()


@area_equation.rule("Heron's formula")
def heron(s: State) -> Conclusions:
    for corners in wanted(s, 3):
        a, b, c = (length(*side) for side in sides(corners))
        if s.nearly_known(a, b, c):
            half = (a + b + c) / 2
            yield Equation(area(*corners), sqrt(half * (half - a) * (half - b) * (half - c))), ()


@area_equation.rule("a figure of right angles is a sum and difference of rectangles")
def rectilinear(s: State) -> Conclusions:
    for polygon in wanted(s):
        found = headings(s, polygon) if len(polygon) > 3 and not called(s, polygon, "rectangle") else None
        if found and all(heading % 90 == 0 for heading in found[0]):
            # Each side that runs level closes a strip down to the first side.
            whole: Value = 0
            rise: Value = 0
            for side, heading in list(zip(sides(polygon), found[0], strict=True))[1:]:
                if heading % 180:
                    rise = _signed(rise, length(*side), heading == 90)
                else:
                    whole = _signed(whole, length(*side) * rise, heading == 180)
            yield Equation(area(*polygon), whole), found[1]


def _signed(running: Value, term: Value, positive: bool) -> Value:
    if not positive:
        return running - term
    return term if running == 0 else running + term
