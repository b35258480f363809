"""What costs no action: how the parts of a figure add up, and what the words of a problem mean."""

from itertools import combinations, pairwise

from geokit.engine.auxiliary.kinds import facts
from geokit.engine.state import State, parallel, perpendicular
from geokit.engine.statements import (
    Equation,
    Quantity,
    Relation,
    Statement,
    collinear,
    concyclic,
    length,
    rotations,
    total,
)
from geokit.engine.theorem import Conclusions, Theorem
from geokit.geometry import sides

ARRANGEMENT = Theorem("arrangement", "Arrangement", "A whole is the sum of its parts.")
MEANINGS = Theorem("meanings", "Definitions", "A word stands for its definition.")

FEW = 6  # up to this many points or rays, every sum is stated; past it, enough sums to imply the rest


@ARRANGEMENT.rule("segment addition")
def segment_addition(s: State) -> Conclusions:
    for line in s.figure.lines:
        for (i, a), (j, b), (_, c) in combinations(enumerate(line), 3):
            if j == i + 1 or len(line) <= FEW:
                yield Equation(length(a, c), length(a, b) + length(b, c)), ()


@ARRANGEMENT.rule("vertical angles")
def vertical_angles(s: State) -> Conclusions:
    for vertex, lines in s.figure.lines_through.items():
        crossing = [(line[0], line[-1]) for line in lines if vertex in line[1:-1]]
        for (a, b), (c, d) in combinations(crossing, 2):
            yield Equation(s.angle(a, vertex, c), s.angle(b, vertex, d)), ()
            yield Equation(s.angle(a, vertex, d), s.angle(b, vertex, c)), ()


@ARRANGEMENT.rule("linear pair")
def linear_pair(s: State) -> Conclusions:
    for line in s.figure.lines:
        a, *inner, b = line
        for vertex in inner:
            for c in s.figure.rays[vertex]:
                if c not in line:
                    yield Equation(s.angle(a, vertex, c) + s.angle(c, vertex, b), 180), ()


@ARRANGEMENT.rule("angle addition")
def angle_addition(s: State) -> Conclusions:
    for vertex, rays in s.figure.rays.items():
        if len(rays) < 3:
            continue
        for a, b in s.figure.angles_at(vertex):
            for c in rays:
                if c in (a, b) or not s.figure.inside_angle(a, vertex, b, c):
                    continue
                parts = s.angle(a, vertex, c) + s.angle(c, vertex, b)
                yield Equation(s.angle(a, vertex, b), parts), ()
                if len(rays) > FEW and s.figure.placed(vertex, *rays):
                    break


@ARRANGEMENT.rule("angles around a point")
def full_turn(s: State) -> Conclusions:
    side = s.figure.same_side
    for vertex, rays in s.figure.rays.items():
        if any(vertex in line[1:-1] for line in s.figure.lines_through[vertex]):
            continue  # linear pairs say it already
        for a, b, c in combinations(rays, 3):
            if side(vertex, a, b, c) is False and side(vertex, b, a, c) is False:
                angles = s.angle(a, vertex, b) + s.angle(b, vertex, c) + s.angle(c, vertex, a)
                yield Equation(angles, 360), ()


@ARRANGEMENT.rule("a semicircle measures 180°")
def semicircle(s: State) -> Conclusions:
    for circle in s.figure.circles:
        for a, b in s.figure.chords(circle):
            if s.figure.is_diameter(circle, a, b):
                yield Equation(s.figure.arc(circle, a, b), 180), ()


@ARRANGEMENT.rule("arc addition")
def arc_addition(s: State) -> Conclusions:
    arc = s.figure.arc
    for circle in s.figure.circles:
        for (i, a), (j, b), (_, c) in combinations(enumerate(circle.bearings), 3):
            if j != i + 1 and len(circle.bearings) > FEW:
                continue
            for p, q, r in rotations((a, b, c)):
                if circle.on_minor_arc(p, q, r):
                    yield Equation(arc(circle, p, r), arc(circle, p, q) + arc(circle, q, r)), ()
                    break
            else:
                yield Equation(arc(circle, a, b) + arc(circle, b, c) + arc(circle, c, a), 360), ()


@MEANINGS.rule("definition of a square")
def square(s: State) -> Conclusions:
    for fact in s.related("square"):
        for kind in ("rectangle", "rhombus", "regular"):
            yield Relation(kind, fact.parts), [fact]


@MEANINGS.rule("definition of a rectangle")
def rectangle(s: State) -> Conclusions:
    for fact in s.related("rectangle"):
        yield Relation("parallelogram", fact.parts), [fact]
        for a, b, c, _ in rotations(fact.parts):
            yield Equation(s.angle(a, b, c), 90), [fact]


@MEANINGS.rule("definition of a rhombus")
def rhombus(s: State) -> Conclusions:
    for fact in s.related("rhombus"):
        yield Relation("parallelogram", fact.parts), [fact]
        for first, second in combinations(sides(fact.parts), 2):
            yield Equation(length(*first), length(*second)), [fact]


@MEANINGS.rule("definition of a parallelogram")
def parallelogram(s: State) -> Conclusions:
    for fact in s.related("parallelogram"):
        for a, b, c, d in rotations(fact.parts)[:2]:
            yield parallel(s.figure, a, b, c, d), [fact]


@MEANINGS.rule("a trapezoid's bases are parallel")
def trapezoid(s: State) -> Conclusions:
    for fact in s.related("trapezoid"):
        yield parallel(s.figure, *fact.parts), [fact]


@MEANINGS.rule("definition of a kite")
def kite(s: State) -> Conclusions:
    for fact in s.related("kite"):
        a, b, c, d = fact.parts  # AC is the axis
        yield Equation(length(a, b), length(a, d)), [fact]
        yield Equation(length(c, b), length(c, d)), [fact]


@MEANINGS.rule("definition of a regular polygon")
def regular(s: State) -> Conclusions:
    for fact in s.related("regular"):
        polygon = fact.parts
        if len(polygon) == 3:
            yield Relation("equilateral", polygon), [fact]
        elif Relation("square", polygon) not in s.index:
            first, *rest = sides(polygon)
            for side in rest:
                yield Equation(length(*side), length(*first)), [fact]
            angles = [s.figure.interior_angle(polygon, vertex) for vertex in polygon]
            for one, other in pairwise(angles):
                yield Equation(one, other), [fact]


@MEANINGS.rule("definition of a midpoint")
def midpoint(s: State) -> Conclusions:
    for fact in s.related("midpoint"):
        middle, a, b = fact.parts
        yield Equation(length(a, middle), length(middle, b)), [fact]


@MEANINGS.rule("definition of an angle bisector")
def bisector(s: State) -> Conclusions:
    for fact in s.related("bisector"):
        a, vertex, b, inner = fact.parts
        yield Equation(s.angle(a, vertex, inner), s.angle(inner, vertex, b)), [fact]


@MEANINGS.rule("definition of a perimeter")
def perimeters(s: State) -> Conclusions:
    for whole in s.measured("perimeter"):
        yield Equation(whole, total(length(*side) for side in sides(whole.names))), ()


@MEANINGS.rule("a diameter is twice the radius")
def diameters(s: State) -> Conclusions:
    for whole in s.measured("diameter"):
        yield Equation(whole, 2 * Quantity("radius", whole.names)), ()


@MEANINGS.rule("by construction")
def by_construction(s: State) -> Conclusions:
    for definition in s.related("let"):
        for predicate, points in facts(definition):
            yield _constructed(s, predicate, points), [definition]


def _constructed(s: State, predicate: str, points: list[str]) -> Statement:
    match predicate, points:
        case "coll", (point, a, b):
            return collinear(point, *(s.figure.line(a, b) or (a, b)))
        case "cong", (a, b, c, d):
            return Equation(length(a, b), length(c, d))
        case "halves", (a, vertex, b, point):
            return Equation(s.angle(a, vertex, point), s.angle(point, vertex, b))
        case "para", _:
            return parallel(s.figure, *points)
        case "perp", _:
            return perpendicular(s.figure, *points)
    return concyclic(*points)
