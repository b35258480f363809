"""Parallelograms, trapezoids and kites."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from geokit import geometry
from geokit.engine import Conclusions, Equation, Relation, State, Theorem, length, perimeter, sin, sqrt
from geokit.engine.statements import Statement, Value, canonical, of_polygon, rotations
from geokit.theorems.patterns import (
    HALF,
    called,
    crossing,
    distances,
    equal_angles,
    equal_lengths,
    feet,
    is_convex,
    perpendicular,
    trapezoids,
)
from geokit.theorems.trigonometry import LOOKS_RIGHT

parallelogram = Theorem(
    "parallelogram",
    "Parallelogram theorems",
    "A parallelogram has equal opposite sides and angles, and its diagonals bisect each other. Each of these also "
    "proves that a quadrilateral is one.",
)
special_parallelograms = Theorem(
    "special_parallelograms",
    "Rectangle, rhombus and square",
    "A rectangle's diagonals are equal. A rhombus's are perpendicular and bisect its angles. Conversely, too.",
)
trapezoid_kite = Theorem(
    "trapezoid_kite",
    "Trapezoid and kite theorems",
    "An isosceles trapezoid has equal base angles and equal diagonals. A kite is symmetric about one diagonal, "
    "which is the perpendicular bisector of the other.",
)


def signs_of_a_parallelogram(s: State, a: str, b: str, c: str, d: str) -> Iterator[Sequence[Statement | None]]:
    """The premises of each test. One that holds has no None."""
    yield [s.parallel(a, b, c, d), s.parallel(b, c, d, a)]
    yield [equal_lengths(s, a, b, c, d), equal_lengths(s, b, c, d, a)]
    yield [s.parallel(a, b, c, d), equal_lengths(s, a, b, c, d)]
    yield [s.parallel(b, c, d, a), equal_lengths(s, b, c, d, a)]
    if is_convex(s, (a, b, c, d)):
        yield [equal_angles(s, (a, b, c), (c, d, a)), equal_angles(s, (b, c, d), (d, a, b))]
        right_angles = [s.right_angle(*turned[:3]) for turned in rotations((a, b, c, d))]
        yield from combinations(right_angles, 3)
    if p := crossing(s, a, c, b, d):
        yield [equal_lengths(s, a, p, p, c), equal_lengths(s, b, p, p, d)]


@parallelogram.rule("test for a parallelogram")
def recognise(s: State) -> Conclusions:
    for quadrilateral in s.figure.quadrilaterals:
        relation = Relation("parallelogram", quadrilateral)
        if s.holds(relation):
            continue
        for premises in signs_of_a_parallelogram(s, *quadrilateral):
            if all(premises):
                yield relation, list(filter(None, premises))
                break


@parallelogram.rule("equal segments between parallels that lean the same way make a parallelogram")
def leaning_legs(s: State) -> Conclusions:
    """AB ∥ CD and AD = BC make ∠A and ∠B equal or supplementary. They are not equal if just one is obtuse."""
    for a, b, c, d, bases in trapezoids(s):
        legs = equal_lengths(s, a, d, b, c)
        if not legs or not s.figure.placed(a, b, c, d) or called(s, (a, b, c, d), "trapezoid", "isosceles trapezoid"):
            continue
        smaller, larger = sorted(geometry.angle(*s.figure.placed(*corner)) for corner in ((d, a, b), (a, b, c)))
        if smaller < 90 - LOOKS_RIGHT and larger > 90 + LOOKS_RIGHT and not s.figure.converge(a, d, b, c):
            yield Relation("parallelogram", canonical((a, b, c, d))), [bases, legs]


def corners(s: State, kind: str, turns: int = 2) -> Iterator[tuple[str, str, str, str, Relation]]:
    """(a, b, c, d, premise): each quadrilateral of a kind, read from its first `turns` vertices."""
    for fact in s.related(kind):
        for a, b, c, d in rotations(fact.parts)[:turns]:
            yield a, b, c, d, fact


@parallelogram.rule("perimeter of a rectangle")
def perimeter_of_a_rectangle(s: State) -> Conclusions:
    for a, b, c, _, fact in corners(s, "rectangle", 4):
        if perimeter(*fact.parts) in s.mentioned:
            yield Equation(perimeter(*fact.parts), 2 * (length(a, b) + length(b, c))), [fact]


@parallelogram.rule("opposite sides of a rectangle are equal")
def opposite_sides_of_a_rectangle(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "rectangle"):
        yield Equation(length(a, b), length(c, d)), [fact]


@parallelogram.rule("opposite sides of a parallelogram are equal")
def opposite_sides(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "parallelogram"):
        yield Equation(length(a, b), length(c, d)), [fact]


@parallelogram.rule("opposite angles of a parallelogram are equal")
def opposite_angles(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "parallelogram"):
        yield Equation(s.angle(a, b, c), s.angle(c, d, a)), [fact]


@parallelogram.rule("consecutive angles of a parallelogram are supplementary")
def consecutive_angles(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "parallelogram", 4):
        yield Equation(s.angle(a, b, c) + s.angle(b, c, d), 180), [fact]


@parallelogram.rule("a parallelogram's diagonals bisect each other")
def diagonals_bisect(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "parallelogram"):
        if p := crossing(s, a, c, b, d):
            yield Equation(length(a, p), length(p, c)), [fact]


@special_parallelograms.rule("a parallelogram with a right angle, or with equal diagonals, is a rectangle")
def recognise_rectangle(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "parallelogram", 4):
        if sign := s.right_angle(a, b, c) or equal_lengths(s, a, c, b, d):
            yield Relation("rectangle", fact.parts), [fact, sign]


@special_parallelograms.rule("a parallelogram with equal adjacent sides, or perpendicular diagonals, is a rhombus")
def recognise_rhombus(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "parallelogram", 4):
        if sign := equal_lengths(s, a, b, b, c) or perpendicular(s, a, c, b, d):
            yield Relation("rhombus", fact.parts), [fact, sign]


@special_parallelograms.rule("a rectangle's diagonals are equal, and so are their halves")
def equal_diagonals(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "rectangle", 4):
        yield Equation(length(a, c), length(b, d)), [fact]
        if p := crossing(s, a, c, b, d):
            yield Equation(length(p, a), length(p, b)), [fact]


def unnamed_crossing(s: State, a: str, c: str, b: str, d: str, fact: Relation) -> Conclusions:
    """AC ⊥ BD, where both are drawn and there is no angle to say it with."""
    lines = s.figure.line(a, c), s.figure.line(b, d)
    if all(lines) and not crossing(s, a, c, b, d):
        yield Relation("perpendicular", tuple(sorted(lines))), [fact]


@special_parallelograms.rule("a rhombus's diagonals bisect each other at right angles")
def perpendicular_diagonals(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "rhombus", 4):
        if p := crossing(s, a, c, b, d):
            yield Equation(s.angle(a, p, b), 90), [fact]
            yield Equation(length(a, p), length(p, c)), [fact]
        elif a == fact.parts[0] and length(a, c) in s.mentioned and length(b, d) in s.mentioned:
            legs = (length(a, c) / 2) ** 2 + (length(b, d) / 2) ** 2
            yield Equation(legs, length(a, b) ** 2), [fact]
        yield from unnamed_crossing(s, a, c, b, d, fact)


@special_parallelograms.rule("a rhombus's diagonals bisect its angles")
def diagonals_bisect_angles(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "rhombus", 4):
        if s.figure.line(a, c):
            yield Equation(s.angle(b, a, c), s.angle(c, a, d)), [fact]


@special_parallelograms.rule("a square's diagonal is √2 times its side")
def diagonal_of_square(s: State) -> Conclusions:
    for a, b, c, _, fact in corners(s, "square"):
        if length(a, c) in s.mentioned:
            yield Equation(length(a, c), sqrt(2) * length(a, b)), [fact]


@trapezoid_kite.rule("a trapezoid with equal legs, base angles or diagonals is isosceles")
def recognise_isosceles(s: State) -> Conclusions:
    for a, b, c, d, bases in trapezoids(s):
        if called(s, (a, b, c, d), "isosceles trapezoid", "parallelogram"):
            continue
        relation = Relation("isosceles trapezoid", (a, b, c, d))
        signs = (
            equal_angles(s, (d, a, b), (a, b, c)),
            equal_angles(s, (b, c, d), (c, d, a)),
            equal_lengths(s, a, c, b, d),
        )
        for sign in filter(None, signs):
            yield relation, [bases, sign]
        if legs := equal_lengths(s, a, d, b, c):  # a parallelogram has equal legs too, so it must be ruled out
            ratio = length(a, b) / length(c, d)
            number = s.known(ratio)
            if named := called(s, (a, b, c, d), "trapezoid"):
                yield relation, [named, bases, legs]
            elif number is not None and abs(number - 1) > 1e-6:
                yield relation, [bases, legs, Equation(ratio, number)]
            elif s.figure.converge(a, d, b, c):
                yield relation, [bases, legs]


@trapezoid_kite.rule("an isosceles trapezoid has equal legs, base angles and diagonals")
def isosceles_trapezoid(s: State) -> Conclusions:
    for a, b, c, d, fact in corners(s, "isosceles trapezoid", 1):
        yield Equation(length(a, d), length(b, c)), [fact]
        yield Equation(s.angle(d, a, b), s.angle(a, b, c)), [fact]
        yield Equation(s.angle(b, c, d), s.angle(c, d, a)), [fact]
        yield Equation(length(a, c), length(b, d)), [fact]
        if p := crossing(s, a, c, b, d):
            yield Equation(length(p, a), length(p, b)), [fact]


@trapezoid_kite.rule("an isosceles trapezoid's longer base juts out equally on both sides")
def overhang(s: State) -> Conclusions:
    for fact in s.related("isosceles trapezoid"):
        p, q, r, t = fact.parts
        height = of_polygon("height", fact.parts)
        if height in s.mentioned:
            jut = HALF * (length(p, q) - length(r, t))
            yield Equation(length(p, t) ** 2, height**2 + jut**2), [fact]
        for a, b, c, d in ((p, q, r, t), (q, p, t, r), (r, t, p, q), (t, r, q, p)):
            for foot, right in feet(s, d, s.figure.line(a, b)):
                if foot in s.figure.between(a, b):
                    yield Equation(length(a, foot), HALF * (length(a, b) - length(c, d))), [fact, right]


@trapezoid_kite.rule("a trapezoid's height is the distance between its bases")
def trapezoid_height(s: State) -> Conclusions:
    for a, b, c, d, bases in trapezoids(s):
        height = of_polygon("height", (a, b, c, d))
        if height not in s.mentioned or s.parallel(b, c, d, a):
            continue
        for top, foot, right in distances(s, s.figure.line(a, b), s.figure.line(c, d)):
            yield Equation(height, length(top, foot)), [bases, right]
        for p, vertex, q in ((d, a, b), (c, b, a), (a, d, c), (b, c, d)):
            if s.nearly_known(s.angle(p, vertex, q)):
                yield Equation(height, length(p, vertex) * sin(s.angle(p, vertex, q))), [bases]


@trapezoid_kite.rule("each leg of a trapezoid, with the height, makes a right triangle on the base")
def legs_over_the_base(s: State) -> Conclusions:
    """The figure shows whether the foot of each height is on the base or beyond it."""
    for a, b, c, d, bases in trapezoids(s):
        height = of_polygon("height", (a, b, c, d))
        legs = length(a, d), length(b, c)
        if height not in s.mentioned or not s.nearly_known(height, *legs) or not s.figure.placed(a, b, c, d):
            continue
        angles = [geometry.angle(*s.figure.placed(*corner)) for corner in ((d, a, b), (a, b, c))]
        if s.parallel(b, c, d, a) or any(abs(angle - 90) <= LOOKS_RIGHT for angle in angles):
            continue
        base: Value = length(c, d)
        for leg, angle in zip(legs, angles):
            if angle < 90:
                base += sqrt(leg**2 - height**2)
            else:
                base -= sqrt(leg**2 - height**2)
        yield Equation(length(a, b), base), [bases]


@trapezoid_kite.rule("a quadrilateral with two pairs of equal adjacent sides is a kite")
def recognise_kite(s: State) -> Conclusions:
    for quadrilateral in s.figure.quadrilaterals:
        for a, b, c, d in rotations(quadrilateral)[:2]:
            first = equal_lengths(s, a, b, a, d)
            second = equal_lengths(s, c, b, c, d)
            if first and second and not called(s, quadrilateral, "kite", "rhombus"):
                yield Relation("kite", (a, b, c, d)), [first, second]


@trapezoid_kite.rule("a kite is symmetric about its axis")
def kite(s: State) -> Conclusions:
    """The axis is AC."""
    for a, b, c, d, fact in corners(s, "kite", 1):
        yield Equation(s.angle(a, b, c), s.angle(a, d, c)), [fact]
        if p := crossing(s, a, c, b, d):
            yield Equation(s.angle(a, p, b), 90), [fact]
            yield Equation(length(b, p), length(p, d)), [fact]
        yield from unnamed_crossing(s, a, c, b, d, fact)
        if s.figure.line(a, c):
            yield Equation(s.angle(b, a, c), s.angle(c, a, d)), [fact]
            yield Equation(s.angle(b, c, a), s.angle(a, c, d)), [fact]
