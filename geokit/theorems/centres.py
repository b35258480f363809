"""Medians, bisectors and the points where they meet."""

from collections.abc import Iterator
from itertools import combinations

from geokit.engine import Conclusions, Equation, Relation, State, Theorem, length
from geokit.engine.statements import Line, canonical, rotations
from geokit.geometry import sides
from geokit.theorems.patterns import (
    cevians,
    crossing,
    either_way,
    equal_angles,
    equal_lengths,
    feet,
    midlines,
    other_than,
)

centroid = Theorem(
    "centroid",
    "Centroid theorem",
    "A triangle's medians meet in a point that divides each 2 : 1.",
)
angle_bisector = Theorem(
    "angle_bisector",
    "Angle bisector theorem",
    "A triangle's angle bisector divides the opposite side in the ratio of the other two, and conversely.",
)
triangle_centres = Theorem(
    "triangle_centres",
    "Bisectors and triangle centres",
    "A point on a perpendicular bisector is equally far from the ends, and one on an angle bisector from the sides. "
    "These lines meet in the circumcentre and the incentre; altitudes meet in the orthocentre.",
)


def equidistant(point: str, a: str, b: str) -> Equation:
    return Equation(length(point, a), length(point, b))


def centres(s: State, kind: str) -> Iterator[tuple[str, str, str, str, Relation]]:
    """(point, a, b, c, premise): a centre of a triangle, with each vertex in turn as A."""
    for fact in s.related(kind):
        point, triangle = fact.parts
        for a, b, c in rotations(triangle):
            yield point, a, b, c, fact


def pairs_of_feet(s: State, point: str, lines: list[Line]) -> Iterator[tuple[str, str, list[Equation]]]:
    """(a, b, premises): the feet of two perpendiculars from a point to the lines."""
    found = [foot for line in lines for foot in feet(s, point, line)]
    for (a, first), (b, second) in combinations(found, 2):
        yield a, b, [first, second]


@centroid.rule("two medians meet in the centroid")
def medians_meet(s: State) -> Conclusions:
    for a, b, c in s.figure.corners:
        for m, n, halves in midlines(s, a, c, a, b):
            if point := crossing(s, b, m, c, n):
                yield Relation("centroid", (point, canonical((a, b, c)))), halves


@centroid.rule("a line through a vertex and the centroid is a median, divided 2 : 1")
def two_to_one(s: State) -> Conclusions:
    for point, a, b, c, fact in centres(s, "centroid"):
        if middle := crossing(s, a, point, b, c):
            yield equidistant(middle, b, c), [fact]
            yield Equation(length(a, point), 2 * length(point, middle)), [fact]


@angle_bisector.rule("angle bisector theorem")
def divides_opposite_side(s: State) -> Conclusions:
    """∠BAD = ∠DAC gives BD/DC = AB/AC."""
    for a, b, c, d in cevians(s):
        if halves := equal_angles(s, (b, a, d), (d, a, c)):
            yield Equation(length(b, d) / length(d, c), length(a, b) / length(a, c)), [halves]


@angle_bisector.rule("converse of the angle bisector theorem")
def converse(s: State) -> Conclusions:
    for a, b, c, d in cevians(s):
        proportion = Equation(length(b, d) / length(d, c), length(a, b) / length(a, c))
        if s.holds(proportion):
            yield Equation(s.angle(b, a, d), s.angle(d, a, c)), [proportion]


@triangle_centres.rule("a point on the perpendicular bisector is equally far from the ends")
def on_perpendicular_bisector(s: State) -> Conclusions:
    for fact in s.related("perpendicular bisector"):
        line, (a, b) = fact.parts
        for point in line:
            yield equidistant(point, a, b), [fact]
    for line in s.figure.lines:
        for a, middle, b in combinations(line, 3):
            if halves := equal_lengths(s, a, middle, middle, b):
                for point in s.figure.neighbours[middle]:
                    if right := s.right_angle(point, middle, a):
                        yield equidistant(point, a, b), [halves, right]


@triangle_centres.rule("a point is on an angle's bisector just when it is equally far from the sides")
def on_angle_bisector(s: State) -> Conclusions:
    """A and B are the feet of the perpendiculars from a point to the angle's sides."""
    for vertex, near in s.figure.neighbours.items():
        if len(s.figure.rays.get(vertex, ())) < 3:
            continue
        for point in near:
            for a, b, rights in pairs_of_feet(s, point, s.figure.lines_through[vertex]):
                if vertex not in (a, b):
                    angles = Equation(s.angle(a, vertex, point), s.angle(point, vertex, b))
                    yield from either_way(s, angles, equidistant(point, a, b), *rights)


@triangle_centres.rule("two angle bisectors meet in the incentre")
def bisectors_meet(s: State) -> Conclusions:
    for a, b, c in s.figure.corners:
        for point in s.figure.neighbours[b]:
            if s.figure.line(point, c) and s.figure.inside_angle(a, b, c, point):
                at_b = equal_angles(s, (a, b, point), (point, b, c))
                at_c = equal_angles(s, (a, c, point), (point, c, b))
                if at_b and at_c:
                    yield Relation("incentre", (point, canonical((a, b, c)))), [at_b, at_c]


@triangle_centres.rule("the incentre lies on every angle bisector, equally far from the sides")
def incentre(s: State) -> Conclusions:
    for fact in s.related("incentre"):
        point, triangle = fact.parts
        for a, b, c in rotations(triangle):
            if s.figure.line(b, point):
                yield Equation(s.angle(a, b, point), s.angle(point, b, c)), [fact]
        lines = [s.figure.line(*side) for side in sides(triangle)]
        for a, b, rights in pairs_of_feet(s, point, lines):
            yield equidistant(point, a, b), [fact, *rights]


@triangle_centres.rule("the circumcentre is equally far from the vertices")
def circumcentre(s: State) -> Conclusions:
    for fact in s.related("circumcentre"):
        point, triangle = fact.parts
        if point in triangle:
            continue
        for a, b in sides(triangle):
            yield equidistant(point, a, b), [fact]
            for foot, right in feet(s, point, s.figure.line(a, b)):
                yield Equation(length(a, foot), length(foot, b)), [fact, right]


@triangle_centres.rule("a side's angle at the circumcentre is twice its angle at the opposite vertex")
def angle_at_circumcentre(s: State) -> Conclusions:
    for point, a, b, c, fact in centres(s, "circumcentre"):
        if not (s.figure.line(point, b) and s.figure.line(point, c)):
            continue
        angle = s.angle(b, a, c)
        degrees = s.known(angle)
        if degrees and degrees != 90:
            central = 2 * angle if degrees < 90 else 360 - 2 * angle
            yield Equation(s.angle(b, point, c), central), [fact, Equation(angle, degrees)]
        elif not degrees and (is_acute := s.figure.same_side(b, c, point, a)) is not None:
            central = 2 * angle if is_acute else 360 - 2 * angle
            yield Equation(s.angle(b, point, c), central), [fact]


@triangle_centres.rule("a line through a vertex and the orthocentre is an altitude")
def orthocentre(s: State) -> Conclusions:
    for point, a, b, c, fact in centres(s, "orthocentre"):
        if foot := crossing(s, a, point, b, c):
            yield Equation(s.angle(a, foot, other_than(foot, b, c)), 90), [fact]


@triangle_centres.rule("a side's angles at the orthocentre and at the opposite vertex are supplementary or equal")
def angle_at_orthocentre(s: State) -> Conclusions:
    """They are equal when an obtuse angle at B or C puts the orthocentre across BC."""
    for point, a, b, c, fact in centres(s, "orthocentre"):
        if point == a or not (s.figure.line(point, b) and s.figure.line(point, c)):
            continue
        same_side = s.figure.same_side(b, c, point, a)
        if same_side:
            yield Equation(s.angle(b, point, c) + s.angle(b, a, c), 180), [fact]
        elif same_side is not None:
            yield Equation(s.angle(b, point, c), s.angle(b, a, c)), [fact]
