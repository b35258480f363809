"""Areas in proportion. These rules bring in triangles that nothing has named, so they wait for some area to come up."""

from collections.abc import Iterator
from itertools import combinations, product

from geokit import geometry
from geokit.engine import Conclusions, Equation, State, Theorem, area, length
from geokit.engine.state import parallel
from geokit.engine.statements import Polygon, Quantity, Statement, Value, rotations, total
from geokit.geometry import sides
from geokit.theorems.centres import centres
from geokit.theorems.patterns import HALF, crossing, feet

areas_in_proportion = Theorem(
    "areas_in_proportion",
    "Areas in proportion",
    "Triangles of one height have areas in the ratio of their bases, on one base in that of their heights, and with "
    "a common angle in that of the products of its sides.",
    cost=4,
)

# Degrees by which a triangle's widest angle is short of a straight one. A diagram is drawn less exactly than a model.
THINNEST = {"model": 0.1, "diagram": 8}


def triangles_that_came_up(s: State) -> list[Polygon]:
    return [quantity.names for quantity in s.measured("area") if len({*quantity.names}) == 3]


def is_triangle(s: State, *points: str) -> bool:
    """Plainly so. Three points that are not joined may be in line, though no line of the figure says it."""
    places = s.figure.placed(*points)
    if len(set(places)) < 3:
        return False
    a, b, c = places
    widest = max(geometry.angle(a, b, c), geometry.angle(b, c, a), geometry.angle(c, a, b))
    return widest < 180 - THINNEST["model" if s.figure.is_exact else "diagram"]


def in_proportion(s: State, one: Quantity, other: Quantity, ratio: Value) -> Conclusions:
    """It waits until one side is known. A statement to prove may need it between two areas that have come up."""
    is_asked = s.claim is not None and one in s.mentioned and other in s.mentioned
    is_wanted = s.checking or is_asked or s.nearly_known(ratio) != s.nearly_known(one / other)
    if is_wanted and is_triangle(s, *one.names) and is_triangle(s, *other.names):
        yield Equation(one / other, ratio), ()


def corners(s: State) -> Iterator[Polygon]:
    for triangle in triangles_that_came_up(s):
        yield from rotations(triangle)


@areas_in_proportion.rule("triangles with a common angle have areas in the ratio of the products of its sides")
def common_angle(s: State) -> Conclusions:
    """It holds of supplementary angles too, as they have the same sine."""
    line = s.figure.line
    for (a, b, c), (vertex, d, e) in combinations(corners(s), 2):
        for p, q in ((d, e), (e, d)):
            if a == vertex and b != p and c != q and p in line(a, b) and q in line(a, c):
                ratio = length(a, b) * length(a, c) / (length(a, p) * length(a, q))
                yield from in_proportion(s, area(a, b, c), area(a, p, q), ratio)


@areas_in_proportion.rule("triangles with a common vertex and bases on one line have areas in the ratio of the bases")
def common_height(s: State) -> Conclusions:
    for a, b, c in corners(s):
        for d, e in combinations(s.figure.line(b, c), 2):
            if len({b, c} & {d, e}) == 1 or (area(a, d, e) in s.mentioned and {b, c} != {d, e}):
                yield from in_proportion(s, area(a, b, c), area(a, d, e), length(b, c) / length(d, e))


@areas_in_proportion.rule(
    "triangles on a common base have areas in the ratio in which it cuts the line of their apexes"
)
def common_base(s: State) -> Conclusions:
    for p, a, b in corners(s):
        for q in s.figure.neighbours.get(p, ()):
            m = crossing(s, a, b, p, q)
            if m and m not in (q, a, b) and area(q, a, b) in s.mentioned:
                yield from in_proportion(s, area(p, a, b), area(q, a, b), length(p, m) / length(q, m))


@areas_in_proportion.rule("triangles on one base and between the same parallels have equal areas")
def between_parallels(s: State) -> Conclusions:
    for fact in s.related("parallel") if s.measured("area") else ():
        for bases, apexes in (fact.parts, fact.parts[::-1]):
            for (a, b), (p, q) in product(combinations(bases, 2), combinations(apexes, 2)):
                if area(p, a, b) in s.mentioned or area(q, a, b) in s.mentioned:
                    yield Equation(area(p, a, b), area(q, a, b)), [fact]


@areas_in_proportion.rule("triangles of equal area on one side of a common base lie between the same parallels")
def equal_areas(s: State) -> Conclusions:
    for first, second in combinations(triangles_that_came_up(s), 2):
        base = sorted({*first} & {*second})
        if len(base) == 2 and s.equal(area(*first), area(*second)):
            (a, b), (p, q) = base, sorted({*first} ^ {*second})
            if s.figure.same_side(a, b, p, q):
                yield parallel(s.figure, a, b, p, q), [Equation(area(*first), area(*second))]


@areas_in_proportion.rule("a diagonal halves a parallelogram's area")
def half_a_parallelogram(s: State) -> Conclusions:
    for fact in s.related("parallelogram") if s.measured("area") else ():
        for turned in rotations(fact.parts):
            yield Equation(area(*turned[:3]), HALF * area(*fact.parts)), [fact]


def points_inside(s: State, polygon: Polygon) -> Iterator[str]:
    """Of a triangle or a parallelogram."""
    for p in s.figure.points:
        if all(s.figure.same_side(a, b, c, p) and is_triangle(s, a, b, p) for a, b, c, *_ in rotations(polygon)):
            yield p


@areas_in_proportion.rule("the triangles from an inner point to two opposite sides make half a parallelogram")
def opposite_triangles(s: State) -> Conclusions:
    for fact in s.related("parallelogram") if s.measured("area") else ():
        for p, (a, b, c, d) in product(points_inside(s, fact.parts), rotations(fact.parts)[:2]):
            if area(p, a, b) in s.mentioned or area(p, c, d) in s.mentioned:
                yield Equation(area(p, a, b) + area(p, c, d), HALF * area(a, b, c, d)), [fact]


@areas_in_proportion.rule("the centroid cuts a triangle into three equal areas")
def thirds(s: State) -> Conclusions:
    for point, a, b, c, fact in centres(s, "centroid"):
        if s.measured("area"):
            yield Equation(area(point, b, c), area(a, b, c) / 3), [fact]


@areas_in_proportion.rule("an inner point cuts a triangle into three")
def three_pieces(s: State) -> Conclusions:
    for triangle in s.figure.triangles if s.measured("area") else ():
        for p in points_inside(s, triangle):
            pieces = [area(p, a, b) for a, b in sides(triangle)]
            if area(*triangle) in s.mentioned and sum(piece in s.mentioned for piece in pieces) >= 2:
                yield Equation(area(*triangle), total(pieces)), ()


@areas_in_proportion.rule("a point's distances from the sides, times those sides, add up to twice a triangle's area")
def distances_from_the_sides(s: State) -> Conclusions:
    """The point is inside or on a side. In an equilateral triangle this is Viviani's theorem."""
    for triangle in s.figure.triangles:
        on_a_side = [p for side in sides(triangle) for p in s.figure.between(*side)]
        for p in [*points_inside(s, triangle), *on_a_side]:
            apart = [side for side in sides(triangle) if p not in s.figure.line(*side)]
            for found in product(*(feet(s, p, s.figure.line(*side)) for side in apart)):
                if all(foot not in triangle for foot, _ in found):
                    products = [length(*side) * length(p, foot) for side, (foot, _) in zip(apart, found)]
                    rights: list[Statement] = [right for _, right in found]
                    yield Equation(area(*triangle), HALF * total(products)), rights
