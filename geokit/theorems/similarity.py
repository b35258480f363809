"""Congruent and similar figures.

To prove them, each triangle is filed under what is known of it; those filed together match.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from itertools import combinations, permutations

from geokit.engine import Conclusions, Equation, Relation, State, Theorem, area, length, perimeter
from geokit.engine.statements import Polygon, Value, matched, of_polygon, rotations, sides
from geokit.theorems.patterns import equal_angles, equal_lengths, pairs_within

congruence_apply = Theorem(
    "congruence_apply", "Congruence: apply", "Corresponding parts of congruent figures are equal."
)
congruence_prove = Theorem(
    "congruence_prove", "Congruence: prove", "Triangles are congruent by SSS, SAS, ASA, AAS or HL.", cost=2
)
similarity_apply = Theorem(
    "similarity_apply", "Similarity: apply", "Similar triangles have equal angles and proportional lengths."
)
similarity_prove = Theorem("similarity_prove", "Similarity: prove", "Triangles are similar by AA, SSS or SAS.", cost=2)
polygon_similarity = Theorem(
    "polygon_similarity",
    "Polygon similarity",
    "Similar polygons have equal angles and proportional sides. Perimeters scale as the sides do, and areas as "
    "their squares.",
)


def is_news(s: State, kind: str, first: Polygon, second: Polygon) -> bool:
    return not s.holds(matched(kind, first, second)) and not s.holds(matched("congruent", first, second))


def matches(s: State, kind: str, parts: Callable[[str, str, str], list[Value]]) -> Conclusions:
    """The pairs of triangles whose chosen parts are equal, one for one."""
    filed: dict[Hashable, list[Polygon]] = {}
    for triangle in s.figure.triangles if len(s.figure.triangles) > 1 else ():
        for order in permutations(triangle):
            if chosen := parts(*order):
                filed.setdefault(tuple(map(s.algebra.key, chosen)), []).append(order)
    for first, second in pairs_within(group for group in filed.values() if len(group) > 1):
        if is_news(s, kind, first, second):
            yield (
                matched(kind, first, second),
                [Equation(*pair) for pair in zip(parts(*first), parts(*second), strict=True)],
            )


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
    found = matches(s, "congruent", lambda a, b, c: [length(a, c), length(a, b)] if s.right_angle(a, b, c) else [])
    for relation, premises in found:
        rights = [s.right_angle(*turned) for triangle in relation[1] for turned in rotations(triangle)]  # type: ignore[union-attr]
        yield relation, [*premises, *filter(None, rights)]


@similarity_prove.rule("AA similarity")
def angle_angle(s: State) -> Conclusions:
    return matches(s, "similar", lambda a, b, c: [s.angle(c, a, b), s.angle(a, b, c)])


@similarity_prove.rule("SAS similarity")
def ratio_and_angle(s: State) -> Conclusions:
    filed: dict[Hashable, list[Polygon]] = {}
    for b, a, c in s.figure.corners:
        filed.setdefault(s.algebra.key(s.angle(a, b, c)), []).append((a, b, c))
    for (a, b, c), other in (pair for group in filed.values() for pair in combinations(group[:10], 2)):
        for d, e, f in (other, other[::-1]):
            proportion = Equation(length(a, b) / length(d, e), length(b, c) / length(e, f))
            if {a, b, c} != {d, e, f} and s.holds(proportion) and is_news(s, "similar", (a, b, c), (d, e, f)):
                yield (
                    matched("similar", (a, b, c), (d, e, f)),
                    [proportion, Equation(s.angle(a, b, c), s.angle(d, e, f))],
                )


@similarity_prove.rule("SSS similarity")
def three_ratios(s: State) -> Conclusions:
    def shape(a: str, b: str, c: str) -> list[Value]:
        return (
            [length(a, b) / length(b, c), length(c, a) / length(b, c)]
            if s.nearly_known(length(a, b), length(b, c), length(c, a))
            else []
        )

    return matches(s, "similar", shape)


def corresponding_angles(s: State, first: Polygon, second: Polygon) -> Iterator[Equation]:
    for a, b in zip(first, second, strict=True):
        yield Equation(s.figure.interior_angle(first, a), s.figure.interior_angle(second, b))


def side_ratios(first: Polygon, second: Polygon) -> list[Value]:
    return [length(*one) / length(*other) for one, other in zip(sides(first), sides(second), strict=True)]


def similar(s: State, triangles: bool) -> list[Relation]:
    return [fact for fact in s.related("similar") if (len(fact.parts[0]) == 3) == triangles]


@congruence_apply.rule("corresponding parts of congruent figures")
def corresponding_parts(s: State) -> Conclusions:
    for fact in s.related("congruent"):
        first, second = fact.parts
        for one, other in zip(sides(first), sides(second), strict=True):
            yield Equation(length(*one), length(*other)), [fact]
        yield from ((angles, [fact]) for angles in corresponding_angles(s, first, second))
        if area(*first) in s.mentioned and area(*second) in s.mentioned:
            yield Equation(area(*first), area(*second)), [fact]


def angles_and_sides(s: State, facts: list[Relation]) -> Conclusions:
    for fact in facts:
        yield from ((angles, [fact]) for angles in corresponding_angles(s, *fact.parts))
        yield from ((Equation(*ratios), [fact]) for ratios in combinations(side_ratios(*fact.parts), 2))


@similarity_apply.rule("corresponding parts of similar triangles")
def similar_triangles(s: State) -> Conclusions:
    return angles_and_sides(s, similar(s, triangles=True))


@similarity_apply.rule("altitudes, medians and bisectors of similar triangles scale as the sides do")
def special_segments(s: State) -> Conclusions:
    figure = s.figure
    for fact in similar(s, triangles=True):
        for (a, b, c), (d, e, f) in zip(*map(rotations, fact.parts), strict=True):
            for p in (p for p in figure.line(b, c) if p not in (b, c) and figure.line(a, p)):
                for q in (q for q in figure.line(e, f) if q not in (e, f) and figure.line(d, q)):
                    for roles in (
                        [s.right_angle(a, p, b), s.right_angle(d, q, e)],
                        [equal_lengths(s, b, p, p, c), equal_lengths(s, e, q, q, f)],
                        [equal_angles(s, (b, a, p), (p, a, c)), equal_angles(s, (e, d, q), (q, d, f))],
                    ):
                        for ratio in side_ratios(*fact.parts) if all(roles) else ():
                            yield Equation(length(a, p) / length(d, q), ratio), [fact, *filter(None, roles)]


@polygon_similarity.rule("corresponding parts of similar polygons")
def similar_polygons(s: State) -> Conclusions:
    return angles_and_sides(s, similar(s, triangles=False))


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
        if area(*first) in s.mentioned or area(*second) in s.mentioned:
            ratios = side_ratios(first, second)
            for kind in ("perimeter", "height"):
                if of_polygon(kind, first) in s.mentioned and of_polygon(kind, second) in s.mentioned:
                    ratios.append(of_polygon(kind, first) / of_polygon(kind, second))
            for ratio in ratios:
                yield Equation(area(*first) / area(*second), ratio**2), [fact]
