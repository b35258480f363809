"""Congruent and similar figures.

A test such as SAS names some parts of a triangle ABC. Each triangle, with its vertices in every
order, is filed under what is known of those parts, and triangles that are filed together match.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations, product

from geokit.engine import Conclusions, Equation, Relation, State, Theorem, area, clock, length, perimeter
from geokit.engine.statements import Polygon, Value, matched, of_polygon, rotations
from geokit.theorems.patterns import equal_angles, equal_lengths, side_lengths

congruence_apply = Theorem(
    "congruence_apply", "Congruence: apply", "Corresponding parts of congruent figures are equal."
)
congruence_prove = Theorem(
    "congruence_prove",
    "Congruence: prove",
    "Triangles are congruent by SSS, SAS, ASA, AAS or HL.",
    cost=2,
)
similarity_apply = Theorem(
    "similarity_apply",
    "Similarity: apply",
    "Similar triangles have equal angles and proportional lengths.",
)
similarity_prove = Theorem(
    "similarity_prove",
    "Similarity: prove",
    "Triangles are similar by AA, SSS or SAS.",
    cost=2,
)
polygon_similarity = Theorem(
    "polygon_similarity",
    "Polygon similarity",
    "Similar polygons have equal angles and proportional sides. Perimeters scale as the sides do, and areas as "
    "their squares.",
)


def is_news(s: State, kind: str, first: Polygon, second: Polygon) -> bool:
    """Whether these are two different triangles, not yet known to match."""
    if set(first) == set(second) or s.holds(matched(kind, first, second)):
        return False
    return not s.holds(matched("congruent", first, second))


def matches(s: State, kind: str, parts: Callable[[str, str, str], Sequence[Value]]) -> Conclusions:
    """The pairs of triangles whose chosen parts are equal, one for one."""
    if len(s.figure.triangles) < 2:
        return
    filed = defaultdict(list)
    for triangle in s.figure.triangles:
        for order in permutations(triangle):
            if chosen := parts(*order):
                filed[tuple(map(s.algebra.key, chosen))].append(order)
    for group in filed.values():
        for first, second in combinations(group, 2):
            clock.check()
            if is_news(s, kind, first, second):
                premises = list(map(Equation, parts(*first), parts(*second)))
                yield matched(kind, first, second), premises


@congruence_prove.rule("SSS congruence")
def side_side_side(s: State) -> Conclusions:
    return matches(s, "congruent", lambda a, b, c: [length(a, b), length(b, c), length(c, a)])


@congruence_prove.rule("SAS congruence")
def side_angle_side(s: State) -> Conclusions:
    return matches(s, "congruent", lambda a, b, c: [length(a, b), s.angle(a, b, c), length(b, c)])


@congruence_prove.rule("ASA congruence")
def angle_side_angle(s: State) -> Conclusions:
    return matches(s, "congruent", lambda a, b, c: [s.angle(c, a, b), length(a, b), s.angle(a, b, c)])


@congruence_prove.rule("AAS congruence")
def angle_angle_side(s: State) -> Conclusions:
    return matches(s, "congruent", lambda a, b, c: [s.angle(c, a, b), s.angle(a, b, c), length(b, c)])


@congruence_prove.rule("HL congruence")
def hypotenuse_leg(s: State) -> Conclusions:
    def parts(a: str, b: str, c: str) -> list[Value]:
        if s.right_angle(a, b, c):
            return [length(a, c), length(a, b)]
        return []

    for congruence, premises in matches(s, "congruent", parts):
        assert isinstance(congruence, Relation)
        first, second = congruence.parts
        rights = [s.right_angle(*corner) for corner in rotations(first) + rotations(second)]
        yield congruence, [*premises, *filter(None, rights)]


@similarity_prove.rule("AA similarity")
def angle_angle(s: State) -> Conclusions:
    return matches(s, "similar", lambda a, b, c: [s.angle(c, a, b), s.angle(a, b, c)])


@similarity_prove.rule("SAS similarity")
def ratio_and_angle(s: State) -> Conclusions:
    """∠B = ∠E and AB/DE = BC/EF give △ABC ~ △DEF."""
    filed = defaultdict(list)
    for b, a, c in s.figure.corners:
        filed[s.algebra.key(s.angle(a, b, c))].append((a, b, c))
    for group in filed.values():
        for first, other in combinations(group, 2):
            for second in (other, other[::-1]):
                a, b, c = first
                d, e, f = second
                proportion = Equation(length(a, b) / length(d, e), length(b, c) / length(e, f))
                if s.holds(proportion) and is_news(s, "similar", first, second):
                    angles = Equation(s.angle(*first), s.angle(*second))
                    yield matched("similar", first, second), [proportion, angles]


@similarity_prove.rule("SSS similarity")
def three_ratios(s: State) -> Conclusions:
    def parts(a: str, b: str, c: str) -> list[Value]:
        ab, bc, ca = length(a, b), length(b, c), length(c, a)
        if s.nearly_known(ab, bc, ca):
            return [ab / bc, ca / bc]
        return []

    return matches(s, "similar", parts)


def corresponding_angles(s: State, fact: Relation) -> Conclusions:
    first, second = fact.parts
    angle = s.figure.interior_angle
    for a, b in zip(first, second):
        yield Equation(angle(first, a), angle(second, b)), [fact]


def side_ratios(first: Polygon, second: Polygon) -> list[Value]:
    return [one / other for one, other in zip(side_lengths(first), side_lengths(second))]


@congruence_apply.rule("corresponding parts of congruent figures")
def corresponding_parts(s: State) -> Conclusions:
    for fact in s.related("congruent"):
        first, second = fact.parts
        for one, other in zip(side_lengths(first), side_lengths(second)):
            yield Equation(one, other), [fact]
        yield from corresponding_angles(s, fact)
        if area(*first) in s.mentioned and area(*second) in s.mentioned:
            yield Equation(area(*first), area(*second)), [fact]


def of_triangles(fact: Relation) -> bool:
    return len(fact.parts[0]) == 3


def angles_and_sides(s: State, fact: Relation) -> Conclusions:
    yield from corresponding_angles(s, fact)
    for one, other in combinations(side_ratios(*fact.parts), 2):
        yield Equation(one, other), [fact]


@similarity_apply.rule("corresponding parts of similar triangles")
def similar_triangles(s: State) -> Conclusions:
    for fact in s.related("similar"):
        if of_triangles(fact):
            yield from angles_and_sides(s, fact)


def segments_from(s: State, a: str, b: str, c: str) -> Iterator[tuple[Value, list[Equation | None]]]:
    """Each segment AP to the line BC, with the premises that it is an altitude, a median, a bisector."""
    for p in s.figure.line(b, c):
        if p not in (b, c) and s.figure.line(a, p):
            altitude = s.right_angle(a, p, b)
            median = equal_lengths(s, b, p, p, c)
            bisector = equal_angles(s, (b, a, p), (p, a, c))
            yield length(a, p), [altitude, median, bisector]


@similarity_apply.rule("altitudes, medians and bisectors of similar triangles scale as the sides do")
def special_segments(s: State) -> Conclusions:
    for fact in filter(of_triangles, s.related("similar")):
        first, second = fact.parts
        for corner, partner in zip(rotations(first), rotations(second)):
            pairs = product(segments_from(s, *corner), segments_from(s, *partner))
            for (one, roles), (other, other_roles) in pairs:
                for role, same_role in zip(roles, other_roles):
                    if role and same_role:
                        for ratio in side_ratios(first, second):
                            yield Equation(one / other, ratio), [fact, role, same_role]


@polygon_similarity.rule("corresponding parts of similar polygons")
def similar_polygons(s: State) -> Conclusions:
    for fact in s.related("similar"):
        if not of_triangles(fact):
            yield from angles_and_sides(s, fact)


@polygon_similarity.rule("perimeters of similar figures scale as the sides do")
def perimeters(s: State) -> Conclusions:
    for fact in s.related("similar"):
        first, second = fact.parts
        if perimeter(*first) in s.mentioned or perimeter(*second) in s.mentioned:
            for ratio in side_ratios(first, second):
                yield Equation(perimeter(*first) / perimeter(*second), ratio), [fact]


@polygon_similarity.rule("areas of similar figures scale as the squares of the sides")
def areas(s: State) -> Conclusions:
    for fact in s.related("similar"):
        first, second = fact.parts
        if area(*first) not in s.mentioned and area(*second) not in s.mentioned:
            continue
        ratios = side_ratios(first, second)
        for kind in ("perimeter", "height"):
            one, other = of_polygon(kind, first), of_polygon(kind, second)
            if one in s.mentioned and other in s.mentioned:
                ratios.append(one / other)
        for ratio in ratios:
            yield Equation(area(*first) / area(*second), ratio**2), [fact]
