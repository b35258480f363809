"""Trigonometry. These rules hold in every triangle, so each waits until its equation can be solved."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from geokit import geometry
from geokit.engine import Conclusions, Equation, Relation, State, Theorem, cos, length, sin, sqrt, tan
from geokit.engine.statements import Quantity
from geokit.theorems.patterns import right_triangles

trigonometric_ratios = Theorem(
    "trigonometric_ratios",
    "Trigonometric ratios",
    "In a right triangle, sine is opposite over hypotenuse, cosine adjacent over hypotenuse, and tangent opposite "
    "over adjacent.",
    cost=2,
)
law_of_sines = Theorem("law_of_sines", "Law of sines", "In any triangle, a/sin A = b/sin B = c/sin C.", cost=3)
law_of_cosines = Theorem("law_of_cosines", "Law of cosines", "In any triangle, c² = a² + b² − 2ab·cos C.", cost=3)


def acute_corners(s: State) -> Iterator[tuple[str, str, str, Equation]]:
    """(a, b, c, premise): each acute angle a of a triangle that has its right angle at c."""
    for c, a, b, right in right_triangles(s):
        yield from ((a, b, c, right), (b, a, c, right))


@trigonometric_ratios.rule("sides of a 30°-60°-90° triangle")
def half_equilateral(s: State) -> Conclusions:
    for a, b, c, right in acute_corners(s):
        for angle in (Equation(s.angle(b, a, c), 30), Equation(s.angle(a, b, c), 60)):
            if s.equal(*angle):
                yield Equation(length(a, b), 2 * length(b, c)), [right, angle]
                yield Equation(length(a, c), sqrt(3) * length(b, c)), [right, angle]
                yield Equation(length(a, c), sqrt(3) / 2 * length(a, b)), [right, angle]


@trigonometric_ratios.rule("sides of a 45°-45°-90° triangle")
def half_square(s: State) -> Conclusions:
    for a, b, c, right in acute_corners(s):
        if s.equal(*(angle := Equation(s.angle(b, a, c), 45))):
            yield Equation(length(a, c), length(b, c)), [right, angle]
            yield from ((Equation(length(a, b), sqrt(2) * length(end, c)), [right, angle]) for end in (a, b))


@trigonometric_ratios.rule("a right triangle's other angles are acute")
def acute_angles(s: State) -> Conclusions:
    for a, b, c, right in acute_corners(s):
        angle = s.angle(b, a, c)
        if isinstance(angle, Quantity) and s.known(angle) is None and s.nearly_known(length(b, c) / length(a, b)):
            yield Relation("acute", (angle,)), [right]  # so that its sine gives one value


@trigonometric_ratios.rule("trigonometric ratio in a right triangle")
def ratios(s: State) -> Conclusions:
    for a, b, c, right in acute_corners(s):
        angle, opposite, adjacent, hypotenuse = s.angle(b, a, c), length(b, c), length(a, c), length(a, b)
        for function, above, below in (
            (tan, opposite, adjacent),
            (sin, opposite, hypotenuse),
            (cos, adjacent, hypotenuse),
        ):
            if s.nearly_known(angle) or s.nearly_known(above / below) or function(angle) == s.goal:
                yield Equation(function(angle), above / below), [right]


@law_of_sines.rule("law of sines")
def sines(s: State) -> Conclusions:
    for triangle in s.figure.triangles:
        for a, b, c in permutations(triangle):
            first, second = s.angle(b, a, c), s.angle(a, b, c)
            if a < b and (
                s.nearly_known(first, second)
                or (s.nearly_known(length(b, c) / length(a, c)) and (s.nearly_known(first) or s.nearly_known(second)))
            ):
                yield Equation(length(b, c) / sin(first), length(a, c) / sin(second)), ()


@law_of_sines.rule("a side over the sine of the opposite angle is the circumscribed circle's diameter")
def circumdiameter(s: State) -> Conclusions:
    for circle in s.figure.circles:
        for a, b, c in s.figure.corners:
            if {a, b, c} <= set(circle.points) and s.nearly_known(s.angle(b, a, c)):
                yield Equation(length(b, c) / sin(s.angle(b, a, c)), 2 * circle.radius), ()


def open_angles(s: State) -> Iterator[tuple[str, str, str, Quantity]]:
    """The angles of triangles that a sine has narrowed down to an acute and an obtuse value."""
    for a, b, c in s.figure.corners if s.checking or s.algebra.choices else ():
        angle = s.angle(b, a, c)
        if isinstance(angle, Quantity) and (
            s.checking or not s.algebra.choices.keys().isdisjoint([angle, *s.algebra.free_in(angle)])
        ):
            yield a, b, c, angle


@law_of_sines.rule("only the longest side can face an obtuse angle")
def not_the_largest(s: State) -> Conclusions:
    for a, b, c, angle in open_angles(s):
        for end in (b, c):
            ratio = length(a, end) / length(b, c)
            if (number := s.known(ratio)) is not None and number >= 1:
                yield Relation("acute", (angle,)), [Equation(ratio, number)]


@law_of_sines.rule("of the two triangles that fit, the figure shows this one")
def as_in_the_figure(s: State) -> Conclusions:
    for a, b, c, angle in open_angles(s):
        drawn = geometry.angle(*places) if (places := s.figure.placed(b, a, c)) else 90
        # An angle drawn within half a degree of right shows neither.
        if abs(drawn - 90) > 0.5 and s.known(angle) is None and angle not in s.algebra.bounds:
            yield Relation("obtuse" if drawn > 90 else "acute", (angle,)), ()


@law_of_cosines.rule("law of cosines")
def cosines(s: State) -> Conclusions:
    for c, a, b in s.figure.corners:
        angle, facing, first, second = s.angle(a, c, b), length(a, b), length(c, a), length(c, b)
        if s.nearly_known(first / facing, second / facing) or (
            s.nearly_known(angle) and s.nearly_known(facing, first, second, unknowns=1)
        ):
            yield Equation(facing**2, first**2 + second**2 - 2 * first * second * cos(angle)), ()
