"""Area formulas. Each is an equation, so it works in both directions; it is stated for the areas that matter."""

from collections.abc import Iterator
from itertools import combinations

from geokit.engine import PI, Conclusions, Equation, Relation, State, Theorem, area, length, sin, sqrt, tan
from geokit.engine.algebra.exact import as_number
from geokit.engine.statements import Polygon, Quantity, Statement, Value, altitude_from, of_polygon, rotations, total
from geokit.geometry import sides
from geokit.theorems.patterns import (
    HALF,
    called,
    cevians,
    distances,
    feet,
    parallels_to,
    perpendicular,
    side_lengths,
    tangents_to,
    trapezoids,
)
from geokit.theorems.polygons import half_apex, headings
from geokit.theorems.trigonometry import is_claimed

area_equation = Theorem(
    "area_equation",
    "Area equation",
    "Each shape's area formula, used to find an area or a length. A whole is the sum of its pieces.",
)

MOST_PIECES = 40  # pieces are cut up in their turn, until there are this many


def wanted(s: State, size: int = 0) -> list[Polygon]:
    """The polygons whose area, or base and height, have come up."""
    found = {quantity.names: None for quantity in s.mentioned if quantity.kind in ("area", "base")}
    return [polygon for polygon in found if size in (0, len(polygon))]


def altitudes(s: State, polygon: Polygon) -> Iterator[tuple[Quantity, Quantity, list[Statement]]]:
    """(base, height, premises) of a triangle or a parallelogram, for each height that is drawn or has come up."""
    for a, b, apex, *_ in rotations(polygon):
        base = s.figure.line(a, b)
        for foot, right in feet(s, apex, base):
            yield length(a, b), length(apex, foot), [right]
        if len(polygon) == 3 and altitude_from(apex, a, b) in s.mentioned:
            yield length(a, b), altitude_from(apex, a, b), []
        for line, fact in parallels_to(s, base):
            if apex in line:
                for top, foot, right in distances(s, base, line):
                    yield length(a, b), length(top, foot), [fact, right]
    height = of_polygon("height", polygon)
    if height in s.mentioned:
        yield of_polygon("base", polygon), height, []


@area_equation.rule("area of a sector")
def sector(s: State) -> Conclusions:
    for piece in s.measured("sector") + s.measured("segment"):
        name, a, b = piece.names
        circle = s.figure.circle(name)
        share = s.figure.arc(circle, a, b) / 360
        yield Equation(circle.measure("sector", a, b), share * (PI * circle.radius**2)), ()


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
        for split in s.figure.splits(polygon):
            if len(pending) < MOST_PIECES or s.checking:
                first, second = (area(*piece) for piece in split)
                yield Equation(area(*polygon), first + second), ()
                pending += [piece.names for piece in (first, second) if piece.names not in pending]
            else:
                s.algebra.cut_short.add(f"an area is cut into at most {MOST_PIECES} pieces")


@area_equation.rule("triangles with the same height have areas in the ratio of their bases")
def same_height(s: State) -> Conclusions:
    if len(wanted(s, 3)) < 2:
        return
    for a, b, c, d in cevians(s):
        for first, second in combinations(((b, d), (d, c), (b, c)), 2):
            one, other = area(a, *first), area(a, *second)
            if one in s.mentioned and other in s.mentioned:
                ratio = length(*first) / length(*second)
                if s.nearly_known(ratio) or s.nearly_known(one / other):
                    yield Equation(one / other, ratio), ()


@area_equation.rule("a polygon round a circle has half its perimeter times the radius as its area")
def round_a_circle(s: State) -> Conclusions:
    for circle in s.figure.circles:
        tangents = {line: (touch, fact) for line, touch, fact in tangents_to(s, circle)}
        if len(tangents) < 3:
            continue
        for polygon in s.figure.triangles + s.figure.polygons:
            touching = []
            for a, b in sides(polygon):
                touch, fact = tangents.get(s.figure.line(a, b), (None, None))
                if fact and touch in s.figure.between(a, b):
                    touching.append(fact)
            around = total(side_lengths(polygon))
            if len(touching) == len(polygon) and s.nearly_known(around):
                yield Equation(area(*polygon), HALF * around * circle.radius), touching


@area_equation.rule("area of a rectangle")
def rectangle(s: State) -> Conclusions:
    for corners in wanted(s, 4):
        if fact := called(s, corners, "square"):
            yield Equation(area(*corners), length(*corners[:2]) ** 2), [fact]
        elif fact := called(s, corners, "rectangle"):
            for a, b, c, _ in rotations(corners):
                yield Equation(area(*corners), length(a, b) * length(b, c)), [fact]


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
        fact = called(s, corners, "parallelogram")
        if not fact or called(s, corners, "rectangle"):
            continue
        for base, height, premises in altitudes(s, corners):
            yield Equation(area(*corners), base * height), [fact, *premises]
        for a, b, c, _ in rotations(corners):
            angle = s.angle(a, b, c)
            if s.nearly_known(angle):
                yield Equation(area(*corners), length(a, b) * length(b, c) * sin(angle)), [fact]


def equal_products(s: State, corners: Polygon, *premises: Relation) -> Conclusions:
    if all(len(s.figure.line(a, b)) < 3 for a, b in sides(corners)):
        return  # no side has a point that could be an altitude's foot
    for (b, h, first), (c, k, second) in combinations(altitudes(s, corners), 2):
        if {b, h} != {c, k} and s.nearly_known(b, h, c, k, unknowns=1):
            yield Equation(b * h, c * k), [*premises, *first, *second]


@area_equation.rule("base times height is the same on every side")
def two_heights(s: State) -> Conclusions:
    for corners in s.figure.triangles:
        yield from equal_products(s, corners)
    for fact in s.related("parallelogram"):
        yield from equal_products(s, fact.parts, fact)


@area_equation.rule("area of a trapezoid")
def trapezoid(s: State) -> Conclusions:
    if not wanted(s, 4):
        return
    for a, b, c, d, bases in trapezoids(s):
        corners = (a, b, c, d)
        if area(*corners) not in s.mentioned or called(s, corners, "parallelogram"):
            continue
        mean = HALF * (length(a, b) + length(c, d))
        drawn = list(distances(s, s.figure.line(a, b), s.figure.line(c, d)))
        for top, foot, right in drawn:
            yield Equation(area(*corners), mean * length(top, foot)), [bases, right]
        if s.parallel(b, c, d, a):
            continue  # a parallelogram has two heights
        height = of_polygon("height", corners)
        if s.checking or not drawn or height in s.mentioned:
            yield Equation(area(*corners), mean * height), [bases]


@area_equation.rule("perpendicular diagonals give half their product as the area")
def diagonals(s: State) -> Conclusions:
    for a, b, c, d in wanted(s, 4):
        if fact := called(s, (a, b, c, d), "rhombus", "kite") or perpendicular(s, a, c, b, d):
            yield Equation(area(a, b, c, d), HALF * length(a, c) * length(b, d)), [fact]


@area_equation.rule("area of a regular polygon")
def regular(s: State) -> Conclusions:
    for polygon in wanted(s):
        n = len(polygon)
        side = length(*polygon[:2])
        if fact := called(s, polygon, "equilateral"):
            yield Equation(area(*polygon), sqrt(3) / 4 * side**2), [fact]
        elif n > 4 and (fact := called(s, polygon, "regular")):
            yield Equation(area(*polygon), n * side**2 / (4 * tan(half_apex(polygon)))), [fact]


@area_equation.rule("area of a triangle from two sides and the angle between them")
def two_sides_and_angle(s: State) -> Conclusions:
    for corners in wanted(s, 3):
        for a, b, c in rotations(corners):
            angle = s.angle(a, b, c)
            ab, bc = length(a, b), length(b, c)
            uses_angle = s.nearly_known(angle) and not s.right_angle(a, b, c)
            finds_angle = s.known(angle) is None and s.nearly_known(area(*corners), ab, bc)
            if s.checking or uses_angle or finds_angle or is_claimed(s, sin(angle)):
                yield Equation(area(*corners), HALF * ab * bc * sin(angle)), ()


@area_equation.rule("Heron's formula")
def heron(s: State) -> Conclusions:
    for corners in wanted(s, 3):
        a, b, c = side_lengths(corners)
        if s.algebra.rounded and not s.checking and s.known(area(*corners)) is not None:
            continue  # in a thin triangle it magnifies the sides' rounding into a conflict
        if s.nearly_known(a, b, c):
            half = (a + b + c) / 2
            yield Equation(area(*corners), sqrt(half * (half - a) * (half - b) * (half - c))), ()


def plus(running: Value, term: Value) -> Value:
    return term if running == 0 else running + term


@area_equation.rule("a figure of right angles is a sum and difference of rectangles")
def rectilinear(s: State) -> Conclusions:
    """Each side that runs level closes a strip down to the first side."""
    for polygon in wanted(s):
        if len(polygon) == 3 or called(s, polygon, "rectangle"):
            continue
        directions, angles = headings(s, polygon)
        if not directions or any(direction % 90 for direction in directions):
            continue
        whole: Value = 0
        height: Value = 0
        for side, direction in zip(side_lengths(polygon)[1:], directions[1:]):
            if direction == 90:
                height = plus(height, side)
            elif direction == 270:
                height -= side
            elif direction == 180:
                whole = plus(whole, side * height)
            else:
                whole -= side * height
        yield Equation(area(*polygon), whole), angles


@area_equation.rule("a polygon's area follows from all its sides and angles")
def surveyed(s: State) -> Conclusions:
    """Fan it into triangles from a vertex: each pair of sides adds half its product times the sine of its turn."""
    for polygon in wanted(s):
        edges = side_lengths(polygon)
        if len(polygon) < 5 or called(s, polygon, "regular") or not s.nearly_known(*edges):
            continue
        directions, angles = headings(s, polygon)
        if any(direction % 90 for direction in directions):
            pairs = combinations(list(zip(edges, directions))[:-1], 2)
            terms = [a * b * sin(as_number(second - first)) for (a, first), (b, second) in pairs]
            yield Equation(area(*polygon), HALF * total(terms)), angles
