"""Products of lengths in a circle: Ptolemy's theorem and the power of a point, and the converses that prove things."""

from collections.abc import Iterator
from itertools import combinations

from geokit.engine import Conclusions, Equation, State, Theorem, area, length, sqrt
from geokit.engine.statements import Polygon, Statement, concurrent, concyclic, rotations
from geokit.theorems.cevians import three_cevians
from geokit.theorems.chords import crossing_chords, secants, tangents
from geokit.theorems.patterns import crossing, side_lengths

ptolemy = Theorem(
    "ptolemy",
    "Ptolemy's theorem",
    "In a cyclic quadrilateral ABCD, AC·BD = AB·CD + BC·DA. Its sides also give the diagonals' ratio and its area.",
    cost=3,
)
power_of_a_point = Theorem(
    "power_of_a_point",
    "Power of a point",
    "If a line through P meets a circle with centre O at A and B, then PA·PB is the difference of OP² and r².",
    cost=4,
)
converses = Theorem(
    "converses",
    "Converses of Ceva, Ptolemy and the power of a point",
    "Their equations show that three cevians are concurrent, that four points are concyclic, or that a line touches.",
    cost=5,
    chases=True,
)


def in_cyclic_order(s: State, points: Polygon) -> Iterator[Polygon]:
    """Four points of a circle, so ordered that the diagonals cross."""
    a, *others = points
    for b, c, d in rotations(tuple(others)):
        if s.figure.same_side(a, c, b, d) is False:
            yield a, b, c, d


def cyclic_quadrilaterals(s: State) -> Iterator[tuple[Polygon, list[Statement]]]:
    for circle in s.figure.circles:
        for points in combinations(sorted(circle.points), 4):
            yield from ((corners, []) for corners in in_cyclic_order(s, points))
    for fact in s.related("concyclic"):
        yield from ((corners, [fact]) for corners in in_cyclic_order(s, fact.parts))


def equal_products(corners: Polygon) -> Equation:
    a, b, c, d = corners
    ab, bc, cd, da = side_lengths(corners)
    return Equation(length(a, c) * length(b, d), ab * cd + bc * da)


@ptolemy.rule("Ptolemy's theorem")
def product_of_diagonals(s: State) -> Conclusions:
    for corners, premises in cyclic_quadrilaterals(s):
        have_come_up = all(length(*pair) in s.mentioned for pair in combinations(corners, 2))
        if have_come_up or s.nearly_known(*side_lengths(corners)):
            yield equal_products(corners), premises


@ptolemy.rule("Ptolemy's second theorem, on the ratio of the diagonals")
def ratio_of_diagonals(s: State) -> Conclusions:
    for corners, premises in cyclic_quadrilaterals(s):
        a, b, c, d = corners
        ab, bc, cd, da = side_lengths(corners)
        if s.nearly_known(bc / ab, cd / ab, da / ab):
            yield Equation(length(a, c) / length(b, d), (ab * da + bc * cd) / (ab * bc + cd * da)), premises


@ptolemy.rule("Brahmagupta's formula")
def brahmagupta(s: State) -> Conclusions:
    for corners, premises in cyclic_quadrilaterals(s):
        a, b, c, d = side_lengths(corners)
        if area(*corners) in s.mentioned and s.nearly_known(a, b, c, d):
            half = (a + b + c + d) / 2
            yield Equation(area(*corners), sqrt((half - a) * (half - b) * (half - c) * (half - d))), premises


@power_of_a_point.rule("power of a point outside a circle")
def outside(s: State) -> Conclusions:
    for circle in s.figure.circles:
        for p, near, far in secants(s, circle):
            if length(circle.centre, p) in s.mentioned:
                yield Equation(length(p, near) * length(p, far), length(circle.centre, p) ** 2 - circle.radius**2), ()


@power_of_a_point.rule("power of a point inside a circle")
def inside(s: State) -> Conclusions:
    for circle in s.figure.circles:
        for a, b in s.figure.chords(circle):
            for p in s.figure.between(a, b):
                if p != circle.centre and length(circle.centre, p) in s.mentioned:
                    yield Equation(length(p, a) * length(p, b), circle.radius**2 - length(circle.centre, p) ** 2), ()


@power_of_a_point.rule("perpendicular chords cut off two chords whose squares add up to the diameter's")
def perpendicular_chords(s: State) -> Conclusions:
    """The arcs AC and BD make a semicircle together."""
    for circle, p, a, b, c, d in crossing_chords(s):
        if right := s.right_angle(a, p, c):
            for e, f in ((c, d), (d, c)):
                yield Equation(length(a, e) ** 2 + length(b, f) ** 2, 4 * circle.radius**2), [right]


@converses.rule("converse of Ceva's theorem")
def ceva_converse(s: State) -> Conclusions:
    """With one foot or all three inside their sides, the cevians meet or are parallel."""
    for (a, b, c), (d, e, f) in three_cevians(s):
        inner = sum(foot in s.figure.between(*side) for foot, side in ((d, (b, c)), (e, (c, a)), (f, (a, b))))
        if inner % 2 and not s.figure.seem_parallel(a, d, b, e):
            products = length(b, d) * length(c, e) * length(a, f), length(d, c) * length(e, a) * length(f, b)
            if s.checking or crossing(s, a, d, b, e) not in s.figure.line(c, f):
                yield concurrent((a, d), (b, e), (c, f)), [Equation(*products)]


def seeming_quadrilaterals(s: State) -> Iterator[Polygon]:
    """Those that are cyclic in the model, but not on a circle of the figure."""
    for circle in s.figure.coincidences.circles:
        for points in combinations(sorted(circle), 4):
            if s.checking or not any(set(points) <= set(drawn.points) for drawn in s.figure.circles):
                yield from in_cyclic_order(s, points)


@converses.rule("converse of the power of a point")
def equal_powers(s: State) -> Conclusions:
    """The diagonals cross inside both segments, and two opposite sides outside both."""
    for a, b, c, d in seeming_quadrilaterals(s):
        for e, f, g, h in ((a, c, b, d), (a, b, c, d), (a, d, b, c)):
            if p := crossing(s, e, f, g, h):
                yield concyclic(a, b, c, d), [Equation(length(p, e) * length(p, f), length(p, g) * length(p, h))]


@converses.rule("converse of Ptolemy's theorem")
def ptolemy_converse(s: State) -> Conclusions:
    for corners in seeming_quadrilaterals(s):
        if s.holds(products := equal_products(corners)):
            yield concyclic(*corners), [products]


@converses.rule("a segment whose square is the power of its outer end is perpendicular to the radius")
def tangent_converse(s: State) -> Conclusions:
    known = {(circle.name, p, touch) for circle, p, touch, _ in tangents(s)}
    for circle in s.figure.circles:
        for p, near, far in secants(s, circle):
            for touch in circle.points:
                if s.figure.line(p, touch) and touch not in (near, far) and (circle.name, p, touch) not in known:
                    power = Equation(length(p, touch) ** 2, length(p, near) * length(p, far))
                    yield Equation(s.angle(circle.centre, touch, p), 90), [power]
