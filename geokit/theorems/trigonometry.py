"""Trigonometry. These rules hold in every triangle, so each waits until its equation can be solved."""

from collections.abc import Iterator
from itertools import permutations

from geokit import geometry
from geokit.engine import Conclusions, Equation, Relation, State, Theorem, cos, length, sin, sqrt, tan
from geokit.engine.statements import Operation, Quantity, Value
from geokit.theorems.patterns import equality, right_triangles

LOOKS_RIGHT = 0.5  # an angle drawn within so many degrees of 90 is neither acute nor obtuse

trigonometric_ratios = Theorem(
    "trigonometric_ratios",
    "Trigonometric ratios",
    "In a right triangle, sine is opposite over hypotenuse, cosine adjacent over hypotenuse, and tangent opposite "
    "over adjacent.",
    cost=2,
)
law_of_sines = Theorem("law_of_sines", "Law of sines", "In any triangle, a/sin A = b/sin B = c/sin C.", cost=3)
law_of_cosines = Theorem("law_of_cosines", "Law of cosines", "In any triangle, c² = a² + b² − 2ab·cos C.", cost=3)


def is_claimed(s: State, function: Operation) -> bool:
    """Whether the equation to prove has this sine, cosine or tangent in it."""

    def has_it(value: Value) -> bool:
        if not isinstance(value, Operation):
            return False
        is_it = value.operator == function.operator and s.equal(value.operands[0], function.operands[0])
        return is_it or any(map(has_it, value.operands))

    return isinstance(s.claim, Equation) and any(map(has_it, s.claim))


def acute_corners(s: State) -> Iterator[tuple[str, str, str, Equation]]:
    """(a, b, c, premise): each acute angle a of a triangle that has its right angle at c."""
    for c, a, b, right in right_triangles(s):
        yield a, b, c, right
        yield b, a, c, right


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
        if angle := equality(s, s.angle(b, a, c), 45):
            yield Equation(length(a, c), length(b, c)), [right, angle]
            for end in (a, b):
                yield Equation(length(a, b), sqrt(2) * length(end, c)), [right, angle]


@trigonometric_ratios.rule("a right triangle's other angles are acute")
def acute_angles(s: State) -> Conclusions:
    for a, b, c, right in acute_corners(s):
        angle = s.angle(b, a, c)
        is_open = isinstance(angle, Quantity) and s.known(angle) is None
        if is_open and s.nearly_known(length(b, c) / length(a, b)):
            yield Relation("acute", (angle,)), [right]  # so that its sine gives one value


def replaced(value: Value, meanings: dict[Operation, Value]) -> Value:
    if not isinstance(value, Operation):
        return value
    if value in meanings:
        return meanings[value]
    return Operation(value.operator, *(replaced(operand, meanings) for operand in value.operands))


def relating(s: State, meanings: dict[Operation, Value]) -> Iterator[Equation]:
    """The equations that tie two of an angle's ratios together, as 2 sin A = 3 cos A does."""
    for waiting in list(s.algebra.waiting.values()):
        if len(meanings.keys() & parts(*waiting.equation)) > 1:
            yield waiting.equation


def parts(*values: Value) -> set[Operation]:
    operations = {value for value in values if isinstance(value, Operation)}
    return operations.union(*(parts(*each.operands) for each in operations))


@trigonometric_ratios.rule("trigonometric ratio in a right triangle")
def ratios(s: State) -> Conclusions:
    for a, b, c, right in acute_corners(s):
        angle = s.angle(b, a, c)
        opposite = length(b, c)
        adjacent = length(a, c)
        hypotenuse = length(a, b)
        meanings: dict[Operation, Value] = {
            tan(angle): opposite / adjacent,
            sin(angle): opposite / hypotenuse,
            cos(angle): adjacent / hypotenuse,
        }
        for given in relating(s, meanings):
            yield Equation(*(replaced(side, meanings) for side in given)), [right, given]
        for function, ratio in meanings.items():
            if s.nearly_known(angle) or s.nearly_known(ratio) or function == s.goal or is_claimed(s, function):
                yield Equation(function, ratio), [right]


@law_of_sines.rule("law of sines")
def sines(s: State) -> Conclusions:
    """BC/sin A = AC/sin B, once two are known of ∠A, ∠B and BC/AC."""
    for triangle in s.figure.triangles:
        for a, b, c in permutations(triangle):
            if a > b:
                continue
            at_a, at_b = s.angle(b, a, c), s.angle(a, b, c)
            known = sum(map(s.nearly_known, (at_a, at_b)))
            if (
                known == 2
                or is_claimed(s, sin(at_a))
                or is_claimed(s, sin(at_b))
                or (known == 1 and s.nearly_known(length(b, c) / length(a, c)))
            ):
                yield Equation(length(b, c) / sin(at_a), length(a, c) / sin(at_b)), ()


@law_of_sines.rule("a side over the sine of the opposite angle is the circumscribed circle's diameter")
def circumdiameter(s: State) -> Conclusions:
    for circle in s.figure.circles:
        for a, b, c in s.figure.corners:
            if {a, b, c} <= set(circle.points) and (
                s.nearly_known(s.angle(b, a, c)) or is_claimed(s, sin(s.angle(b, a, c)))
            ):
                yield Equation(length(b, c) / sin(s.angle(b, a, c)), 2 * circle.radius), ()


def open_angles(s: State) -> Iterator[tuple[str, str, str, Quantity]]:
    """The angles of triangles that a sine has narrowed down to an acute and an obtuse value."""
    two_valued = s.algebra.choices.keys()
    if not (two_valued or s.checking):
        return
    for a, b, c in s.figure.corners:
        angle = s.angle(b, a, c)
        if not isinstance(angle, Quantity):
            continue
        if s.checking or two_valued & {angle, *s.algebra.free_in(angle)}:
            yield a, b, c, angle


@law_of_sines.rule("only the longest side can face an obtuse angle")
def not_the_largest(s: State) -> Conclusions:
    for a, b, c, angle in open_angles(s):
        for end in (b, c):
            ratio = length(a, end) / length(b, c)
            number = s.known(ratio)
            if number and number >= 1:
                yield Relation("acute", (angle,)), [Equation(ratio, number)]


@law_of_sines.rule("of the two triangles that fit, the figure shows this one")
def as_in_the_figure(s: State) -> Conclusions:
    for a, b, c, angle in open_angles(s):
        places = s.figure.placed(b, a, c)
        if not places or s.known(angle) is not None or angle in s.algebra.bounds:
            continue
        drawn = geometry.angle(*places)
        if abs(drawn - 90) > LOOKS_RIGHT:
            yield Relation("obtuse" if drawn > 90 else "acute", (angle,)), ()


def cosine_rule(c: Value, a: Value, b: Value, angle: Value) -> Equation:
    return Equation(c**2, a**2 + b**2 - 2 * a * b * cos(angle))


@law_of_cosines.rule("law of cosines")
def cosines(s: State) -> Conclusions:
    """It waits for the ratios of all three sides, or for the angle and all but one unknown."""
    for c, a, b in s.figure.corners:
        angle = s.angle(a, c, b)
        ab, ca, cb = length(a, b), length(c, a), length(c, b)
        finds_side = s.nearly_known(angle) and s.nearly_known(ab, ca, cb, unknowns=1)
        if finds_side or s.nearly_known(ca / ab, cb / ab) or is_claimed(s, cos(angle)):
            yield cosine_rule(ab, ca, cb, angle), ()
