"""One triangle's angles and sides."""

from collections.abc import Iterator

from geokit.engine import Conclusions, Equation, Relation, State, Theorem, area, length, sqrt
from geokit.engine.statements import altitude_from, of_polygon, rotations
from geokit.theorems.patterns import HALF, cevians, equal_angles, equal_lengths, equality, feet, right_triangles

triangle_angle_sum = Theorem(
    "triangle_angle_sum",
    "Triangle angle sum",
    "A triangle's angles add up to 180°, so an exterior angle is the sum of the two remote angles.",
)
isosceles_angles = Theorem(
    "isosceles_angles",
    "Isosceles triangle: angles",
    "Equal sides face equal angles, and the altitude between them is also a median and an angle bisector.",
)
isosceles_sides = Theorem(
    "isosceles_sides",
    "Isosceles triangle: sides",
    "Equal angles face equal sides.",
)
equilateral_triangle = Theorem(
    "equilateral_triangle",
    "Equilateral triangle",
    "An equilateral triangle has equal sides and three angles of 60°.",
)
pythagoras = Theorem(
    "pythagoras",
    "Pythagoras' theorem",
    "A triangle is right-angled just when its sides satisfy a² + b² = c².",
)
geometric_mean = Theorem(
    "geometric_mean",
    "Geometric mean theorem",
    "The altitude to the hypotenuse is the geometric mean of the parts that it cuts; a leg is the geometric mean of "
    "its part and the hypotenuse.",
)


@triangle_angle_sum.rule("the angles of a triangle add up to 180°")
def interior_angles(s: State) -> Conclusions:
    for a, b, c in s.figure.triangles:
        yield Equation(s.angle(c, a, b) + s.angle(a, b, c) + s.angle(b, c, a), 180), ()


@triangle_angle_sum.rule("an exterior angle is the sum of the remote interior angles")
def exterior_angle(s: State) -> Conclusions:
    for a, b, c in s.figure.corners:
        for along, across in ((b, c), (c, b)):
            if outer := s.figure.beyond(along, a):
                yield Equation(s.angle(outer, a, across), s.angle(a, b, c) + s.angle(b, c, a)), ()


@isosceles_angles.rule("equal sides face equal angles")
def base_angles(s: State) -> Conclusions:
    """AB = AC gives ∠B = ∠C."""
    for a, b, c in s.figure.corners:
        if legs := equal_lengths(s, a, b, a, c):
            yield Equation(s.angle(a, b, c), s.angle(a, c, b)), [legs]


@isosceles_angles.rule("an isosceles triangle's altitude, median and angle bisector are one line")
def axis_of_symmetry(s: State) -> Conclusions:
    """With AB = AC, a segment AD that has one of the three roles has the other two."""
    for a, b, c, d in cevians(s):
        legs = equal_lengths(s, a, b, a, c)
        if not legs:
            continue
        altitude = Equation(s.angle(a, d, b), 90)
        median = Equation(length(b, d), length(d, c))
        bisector = Equation(s.angle(b, a, d), s.angle(d, a, c))
        roles = [altitude, median, bisector]
        known = [role for role in roles if s.equal(*role)]
        for role in roles:
            if known and role is not known[0]:
                yield role, [legs, known[0]]


@isosceles_sides.rule("equal angles face equal sides")
def legs(s: State) -> Conclusions:
    """∠B = ∠C gives AB = AC."""
    for a, b, c in s.figure.corners:
        if angles := equal_angles(s, (a, b, c), (a, c, b)):
            yield Equation(length(a, b), length(a, c)), [angles]


@equilateral_triangle.rule("a triangle with three equal sides, or two and a 60° angle, is equilateral")
def recognise(s: State) -> Conclusions:
    for triangle in s.figure.triangles:
        for a, b, c in rotations(triangle):
            legs = equal_lengths(s, a, b, a, c)
            if not legs:
                continue
            if third_side := equal_lengths(s, a, b, b, c):
                yield Relation("equilateral", triangle), [legs, third_side]
            for angle in (s.angle(b, a, c), s.angle(a, b, c), s.angle(a, c, b)):
                if sixty := equality(s, angle, 60):
                    yield Relation("equilateral", triangle), [legs, sixty]


@equilateral_triangle.rule("an equiangular triangle is equilateral")
def equiangular(s: State) -> Conclusions:
    for a, b, c in s.figure.triangles:
        first = equal_angles(s, (c, a, b), (a, b, c))
        if not first:
            continue
        if second := equal_angles(s, (a, b, c), (b, c, a)):
            yield Relation("equilateral", (a, b, c)), [first, second]


@equilateral_triangle.rule("an equilateral triangle has equal sides")
def equal_sides(s: State) -> Conclusions:
    for fact in s.related("equilateral"):
        for a, b, c in rotations(fact.parts):
            yield Equation(length(a, b), length(b, c)), [fact]


@equilateral_triangle.rule("an equilateral triangle has angles of 60°")
def sixty_degrees(s: State) -> Conclusions:
    for fact in s.related("equilateral"):
        for a, b, c in rotations(fact.parts):
            yield Equation(s.angle(a, b, c), 60), [fact]


@equilateral_triangle.rule("height of an equilateral triangle")
def height(s: State) -> Conclusions:
    for fact in s.related("equilateral"):
        a, b, _ = fact.parts
        altitude = of_polygon("height", fact.parts)
        if altitude in s.mentioned:
            yield Equation(altitude, sqrt(3) / 2 * length(a, b)), [fact]


@pythagoras.rule("Pythagoras' theorem")
def hypotenuse(s: State) -> Conclusions:
    """∠C = 90° gives AC² + BC² = AB²."""
    for c, a, b, right in right_triangles(s):
        yield Equation(length(a, c) ** 2 + length(b, c) ** 2, length(a, b) ** 2), [right]


@pythagoras.rule("Pythagoras' theorem in half of an isosceles triangle, whose height bisects its base")
def isosceles_height(s: State) -> Conclusions:
    """For an area that needs a height which is not drawn."""
    for a, b, c in s.figure.corners:
        if not s.checking and (area(a, b, c) not in s.mentioned or any(feet(s, a, s.figure.line(b, c)))):
            continue
        if (legs := equal_lengths(s, a, b, a, c)) and (s.checking or not s.right_angle(b, a, c)):
            half = HALF * length(b, c)
            for leg in (length(a, b), length(a, c)):
                yield Equation(altitude_from(a, b, c) ** 2 + half**2, leg**2), [legs]


@pythagoras.rule("converse of Pythagoras' theorem")
def converse(s: State) -> Conclusions:
    """AC² + BC² = AB² gives ∠C = 90°."""
    for c, a, b in s.figure.corners:
        angle = s.angle(a, c, b)
        if s.known(angle) is not None:
            continue
        ab, ac, bc = length(a, b), length(a, c), length(b, c)
        if s.nearly_known(ab, ac, bc):
            squares = Equation(ac**2 + bc**2, ab**2)
            if s.holds(squares):
                yield Equation(angle, 90), [squares]


def altitudes_to_hypotenuse(s: State) -> Iterator[tuple[str, str, str, str, list[Equation]]]:
    """(c, a, b, d, premises): ∠C is right, and CD ⊥ AB."""
    for c, a, b, d in cevians(s):
        right = s.right_angle(a, c, b)
        foot = s.right_angle(c, d, a)
        if right and foot:
            yield c, a, b, d, [right, foot]


@geometric_mean.rule("the altitude to the hypotenuse is the geometric mean of its parts")
def altitude(s: State) -> Conclusions:
    for c, a, b, d, premises in altitudes_to_hypotenuse(s):
        yield Equation(length(c, d) ** 2, length(a, d) * length(d, b)), premises


@geometric_mean.rule("a leg is the geometric mean of the hypotenuse and its own part of it")
def leg(s: State) -> Conclusions:
    for c, a, b, d, premises in altitudes_to_hypotenuse(s):
        for end in (a, b):
            yield Equation(length(c, end) ** 2, length(end, d) * length(a, b)), premises
