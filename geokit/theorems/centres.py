"""Medians, bisectors and the points where they meet."""

from __future__ import annotations

from itertools import combinations

from geokit.engine import Conclusions, Equation, Relation, State, Theorem, length
from geokit.engine.statements import canonical, rotations, sides
from geokit.theorems.patterns import cevians, equal_angles, equal_lengths, feet, midpoints

centroid = Theorem("centroid", "Centroid theorem", "A triangle's medians meet in a point that divides each 2 : 1.")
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


@centroid.rule("two medians meet in the centroid")
def medians_meet(s: State) -> Conclusions:
    for a, b, c in s.figure.corners:
        for m, first in midpoints(s, a, c):
            for n, second in midpoints(s, a, b):
                if point := s.figure.meet(s.figure.line(b, m), s.figure.line(c, n)):
                    yield Relation("centroid", (point, canonical((a, b, c)))), [first, second]


@centroid.rule("a line through a vertex and the centroid is a median, divided 2 : 1")
def two_to_one(s: State) -> Conclusions:
    for fact in s.related("centroid"):
        point, triangle = fact.parts
        for a, b, c in rotations(triangle):
            if middle := s.figure.meet(s.figure.line(a, point), s.figure.line(b, c)):
                yield Equation(length(b, middle), length(middle, c)), [fact]
                yield Equation(length(a, point), 2 * length(point, middle)), [fact]


@angle_bisector.rule("angle bisector theorem")
def divides_opposite_side(s: State) -> Conclusions:
    for a, b, c, d in cevians(s):
        if halves := equal_angles(s, (b, a, d), (d, a, c)):
            yield Equation(length(b, d) / length(d, c), length(a, b) / length(a, c)), [halves]


@angle_bisector.rule("converse of the angle bisector theorem")
def converse(s: State) -> Conclusions:
    for a, b, c, d in cevians(s):
        if s.holds(proportion := Equation(length(b, d) / length(d, c), length(a, b) / length(a, c))):
            yield Equation(s.angle(b, a, d), s.angle(d, a, c)), [proportion]


@triangle_centres.rule("a point on the perpendicular bisector is equally far from the ends")
def on_perpendicular_bisector(s: State) -> Conclusions:
    for fact in s.related("perpendicular bisector"):
        line, (a, b) = fact.parts
        yield from ((Equation(length(point, a), length(point, b)), [fact]) for point in line)
    for line in s.figure.lines:
        for a, middle, b in combinations(line, 3):
            if halves := equal_lengths(s, a, middle, middle, b):
                for point in s.figure.neighbours[middle]:
                    if right := s.right_angle(point, middle, a):
                        yield Equation(length(point, a), length(point, b)), [halves, right]


@triangle_centres.rule("a point is on an angle's bisector just when it is equally far from the sides")
def on_angle_bisector(s: State) -> Conclusions:
    for vertex, near in s.figure.neighbours.items():
        for point in near if len(s.figure.rays.get(vertex, ())) > 2 else ():
            drops = [found for line in s.figure.lines_through[vertex] for found in feet(s, point, line)]
            for (a, first), (b, second) in combinations([drop for drop in drops if drop[0] != vertex], 2):
                angles = Equation(s.angle(a, vertex, point), s.angle(point, vertex, b))
                gaps = Equation(length(point, a), length(point, b))
                for premise, conclusion in ((angles, gaps), (gaps, angles)):
                    if s.equal(*premise):
                        yield conclusion, [premise, first, second]


@triangle_centres.rule("two angle bisectors meet in the incentre")
def bisectors_meet(s: State) -> Conclusions:
    for a, b, c in s.figure.corners:
        for point in s.figure.neighbours[b]:
            if s.figure.line(point, c) and s.figure.inside_angle(a, b, c, point):
                first, second = (
                    equal_angles(s, (a, b, point), (point, b, c)),
                    equal_angles(s, (a, c, point), (point, c, b)),
                )
                if first and second:
                    yield Relation("incentre", (point, canonical((a, b, c)))), [first, second]


@triangle_centres.rule("the incentre lies on every angle bisector, equally far from the sides")
def incentre(s: State) -> Conclusions:
    for fact in s.related("incentre"):
        point, triangle = fact.parts
        for a, b, c in rotations(triangle):
            if s.figure.line(b, point):
                yield Equation(s.angle(a, b, point), s.angle(point, b, c)), [fact]
        drops = [found for side in sides(triangle) for found in feet(s, point, s.figure.line(*side))]
        for (a, first), (b, second) in combinations(drops, 2):
            yield Equation(length(point, a), length(point, b)), [fact, first, second]


@triangle_centres.rule("the circumcentre is equally far from the vertices")
def circumcentre(s: State) -> Conclusions:
    for fact in s.related("circumcentre"):
        point, triangle = fact.parts
        for a, b in sides(triangle) if point not in triangle else ():
            yield Equation(length(point, a), length(point, b)), [fact]
            for foot, right in feet(s, point, s.figure.line(a, b)):
                yield Equation(length(a, foot), length(foot, b)), [fact, right]


@triangle_centres.rule("a side's angle at the circumcentre is twice its angle at the opposite vertex")
def angle_at_circumcentre(s: State) -> Conclusions:
    for fact in s.related("circumcentre"):
        point, triangle = fact.parts
        for a, b, c in rotations(triangle):
            angle = s.angle(b, a, c)
            if s.figure.line(point, b) and s.figure.line(point, c) and (number := s.known(angle)) and number != 90:
                yield (
                    Equation(s.angle(b, point, c), 2 * angle if number < 90 else 360 - 2 * angle),
                    [fact, Equation(angle, number)],
                )


@triangle_centres.rule("a line through a vertex and the orthocentre is an altitude")
def orthocentre(s: State) -> Conclusions:
    for fact in s.related("orthocentre"):
        point, triangle = fact.parts
        for a, b, c in rotations(triangle):
            if foot := s.figure.meet(s.figure.line(a, point), s.figure.line(b, c)):
                yield Equation(s.angle(a, foot, b if b != foot else c), 90), [fact]
