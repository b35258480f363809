"""Similar triangles among all the points.

The model says which triangles are alike. Each is filed under the fingerprints of the parts that a test names, and those
that are filed together pass the test.
"""

from collections.abc import Iterator
from typing import NamedTuple

from geokit import geometry
from geokit.engine import Conclusions, Equation, State, Theorem, length
from geokit.engine.chasing import same
from geokit.engine.figure import Triple
from geokit.engine.statements import Polygon, matched, quantities, rotations
from geokit.theorems.chasing.patterns import is_open

similar_triangles = Theorem(
    "similar_triangles",
    "Similar triangles anywhere",
    "Any two triples of points, joined or not, are congruent or similar triangles by the usual tests, and then "
    "have equal angles and proportional sides.",
    cost=4,
    chases=True,
)

NEARLY_RIGHT = 0.01  # degrees

# A test names two of six parts: the angle at each vertex, and then the ratio of the sides at each.
Test = tuple[int, int]
OPPOSITE = ((0, 4), (0, 5), (1, 3), (1, 5), (2, 3), (2, 4))  # an angle that is not between the two sides


class Shape(NamedTuple):
    triangle: Triple
    parts: tuple[float, ...]  # their fingerprints


def fingerprints(s: State, triangle: Polygon) -> tuple[float, ...]:
    a, b, c = triangle
    chase, at = s.chase, s.figure.at
    way = 1 if geometry.cross(at[a], at[b], at[c]) > 0 else -1
    ab, bc, ca = way * chase.direction(a, b), way * chase.direction(b, c), way * chase.direction(c, a)
    x, y, z = chase.span(a, b), chase.span(b, c), chase.span(c, a)
    return ca - ab, ab - bc, bc - ca, x - z, y - x, z - y


def classes(s: State) -> list[list[Shape]]:
    """Of the triangles that are alike in the model, one of each sort that is not yet known to be like the others."""
    found = []
    for group in s.figure.coincidences.similar_triangles:
        sorts: dict[object, Shape] = {}
        for triangle in group:
            parts = tuple([round(part, 8) for part in fingerprints(s, triangle)])
            sorts.setdefault(triangle if s.checking else parts, Shape(triangle, parts))
        if len(sorts) > 1:
            found.append(list(sorts.values()))
    return found


def equality(s: State, part: int, first: Polygon, second: Polygon) -> Equation:
    (a, b, c), (d, e, f) = rotations(first)[part % 3], rotations(second)[part % 3]
    if part < 3:
        return Equation(s.angle(b, a, c), s.angle(e, d, f))
    if length(a, b) is length(d, e):
        return Equation(length(a, c), length(d, f))
    if length(a, c) is length(d, f):
        return Equation(length(a, b), length(d, e))
    return Equation(length(a, b) / length(d, e), length(a, c) / length(d, f))


def passing(s: State, *tests: Test) -> Iterator[tuple[Triple, Triple, Test]]:
    for shapes in s.chase.remembered(classes, s):
        for one, other in tests:
            filed: dict[tuple[float, float], list[Triple]] = {}
            for triangle, parts in shapes:
                earlier = filed.setdefault((parts[one], parts[other]), [])
                for first in earlier if s.checking else earlier[:1]:
                    if set(first) != set(triangle):
                        yield first, triangle, (one, other)
                earlier.append(triangle)


def congruent(s: State, *tests: Test) -> Conclusions:
    """Where the sides are known to be equal, a proof says so, and not that their ratios are."""
    for first, second, test in passing(s, *tests):
        sides = equal_sides(first, second)
        angles = [equality(s, part, first, second) for part in test if part < 3]
        about = sorted({side % 3 for part in test if part >= 3 for side in (part - 1, part)})
        choices = [[sides[number] for number in about]] if about else [[side] for side in sides]
        for cited in sorted(choices, key=lambda cited: cited[0].left is not cited[0].right):  # a common side is best
            if is_known(s, cited[0]):
                yield matched("congruent", first, second), [*angles, *cited]


def is_known(s: State, sides: Equation) -> bool:
    return same(*map(s.chase.size, quantities(*sides)))


def equal_sides(first: Polygon, second: Polygon) -> list[Equation]:
    return [Equation(length(*one), length(*other)) for one, other in zip(geometry.sides(first), geometry.sides(second))]


def similar(s: State, first: Triple, second: Triple, test: Test) -> Conclusions:
    if matched("congruent", first, second) not in s.index:
        yield matched("similar", first, second), [equality(s, part, first, second) for part in test]


@similar_triangles.rule("congruent by two sides and the angle between them")
def congruent_by_sas(s: State) -> Conclusions:
    return congruent(s, (0, 3), (1, 4), (2, 5))


@similar_triangles.rule("congruent by three sides")
def congruent_by_sss(s: State) -> Conclusions:
    return congruent(s, (3, 4))


@similar_triangles.rule("congruent by two angles and a side")
def congruent_by_asa(s: State) -> Conclusions:
    return congruent(s, (0, 1))


@similar_triangles.rule("congruent by a right angle, the hypotenuse and a leg")
def congruent_by_hl(s: State) -> Conclusions:
    for statement, (angles, *sides) in congruent(s, *OPPOSITE):
        if all(same(s.chase.degrees(*angle.names) or 0, 90) for angle in quantities(*angles)):
            yield statement, [*(Equation(angle, 90) for angle in quantities(*angles)), *sides]


@similar_triangles.rule("similar by two angles")
def two_angles(s: State) -> Conclusions:
    for match in passing(s, (0, 1)):
        yield from similar(s, *match)


@similar_triangles.rule("similar by an angle and the ratio of the sides about it")
def angle_between_sides(s: State) -> Conclusions:
    for match in passing(s, (0, 3), (1, 4), (2, 5)):
        yield from similar(s, *match)


@similar_triangles.rule("similar by the ratios of three sides")
def three_sides(s: State) -> Conclusions:
    for match in passing(s, (3, 4)):
        yield from similar(s, *match)


@similar_triangles.rule(
    "similar by two sides and an angle opposite one; those opposite the other are both acute or both obtuse"
)
def angle_opposite_a_side(s: State) -> Conclusions:
    """By the law of sines, the angles opposite the other side are equal or supplementary."""
    for first, second, (angle, ratio) in passing(s, *OPPOSITE):
        third = 3 - angle - ratio % 3
        corners = [s.figure.placed(*rotations(triangle)[third - 1]) for triangle in (first, second)]
        one, other = (geometry.angle(*corner) - 90 for corner in corners)
        if one * other > 0 and abs(one) > NEARLY_RIGHT:  # that it is right would be a measure, taken from the model
            yield from similar(s, first, second, (angle, ratio))


@similar_triangles.rule("congruent triangles have equal sides and angles")
def congruent_parts(s: State) -> Conclusions:
    for fact in s.related("congruent"):
        first, second = fact.parts
        if len(first) == 3:
            for sides in equal_sides(first, second):
                if s.checking or not is_known(s, sides):
                    yield sides, [fact]
            for part, (one, other) in enumerate(zip(fingerprints(s, first)[:3], fingerprints(s, second))):
                if is_open(s, one - other):
                    yield equality(s, part, first, second), [fact]


@similar_triangles.rule("similar triangles have equal angles and proportional sides")
def corresponding_parts(s: State) -> Conclusions:
    for fact in s.related("similar"):
        first, second = fact.parts
        if len(first) == 3:
            for part, (one, other) in enumerate(zip(fingerprints(s, first), fingerprints(s, second))):
                if is_open(s, one - other):
                    yield equality(s, part, first, second), [fact]
