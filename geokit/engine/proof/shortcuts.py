"""What a person writes in one line, and the search reaches in several. Only proofs and their checker use these."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product

from geokit.engine.definitions import bisector, midpoint
from geokit.engine.figure import Circle, Figure
from geokit.engine.proof.entailment import filled_in, same_crossing
from geokit.engine.state import State
from geokit.engine.statements import (
    Equation,
    Operation,
    Quantity,
    Statement,
    Value,
    length,
    perimeter,
    quantities,
    rotations,
    total,
)
from geokit.engine.theorem import Conclusions, Theorem
from geokit.geometry import sides

SHORTCUTS = Theorem("shortcuts", "Shortcuts", "What is plain from the figure.")
COMMON = {"length": "common side", "angle": "common angle"}
STAND_INS = {"definition of a midpoint": midpoint, "definition of an angle bisector": bisector}
FORMULAS = ("disc", "circumference", "sector", "arc_length")
CIRCLE_DEFINITION = "circle_definition"
HALF = Fraction(1, 2)
RIGHT_ANGLES = "perpendicular lines make right angles"
BOTH_RIGHT = "right angles are equal"
ALL_RIGHT = "all four of its angles are right"
PERPENDICULAR = "lines that meet at a right angle are perpendicular"
WORDING = (*COMMON.values(), BOTH_RIGHT, ALL_RIGHT, PERPENDICULAR)  # put into a finished proof, and never searched for


@SHORTCUTS.rule(COMMON["length"])
def common_side(s: State) -> Conclusions:
    for side in s.measured("length"):
        yield Equation(side, side), ()


@SHORTCUTS.rule(COMMON["angle"])
def common_angle(s: State) -> Conclusions:
    for angle in s.measured("angle"):
        yield Equation(angle, angle), ()


@SHORTCUTS.rule(RIGHT_ANGLES)
def right_angles(s: State) -> Conclusions:
    for right in _known_right(s):
        for other in same_crossing(right, s.figure):
            yield other, [right]


@SHORTCUTS.rule(BOTH_RIGHT)
def both_right(s: State) -> Conclusions:
    for one, other in combinations(_known_right(s), 2):
        yield Equation(one.left, other.left), [one, other]


@SHORTCUTS.rule(ALL_RIGHT)
def all_right(s: State) -> Conclusions:
    for fact in s.related("rectangle", "square"):
        for one, other in combinations(rotations(fact.parts), 2):
            yield Equation(s.angle(*one[:3]), s.angle(*other[:3])), [fact]


@SHORTCUTS.rule(PERPENDICULAR)
def at_a_right_angle(s: State) -> Conclusions:
    """The engine has one statement for both, which the proof words in two ways."""
    for right in _known_right(s):
        yield right, [right]


def _known_right(s: State) -> list[Equation]:
    return [right for angle in s.measured("angle") if (right := s.right_angle(*angle.names))]


@SHORTCUTS.rule("a square has equal sides and right angles")
def square(s: State) -> Conclusions:
    for fact in s.related("square"):
        for a, b, c, _ in rotations(fact.parts):
            yield Equation(s.angle(a, b, c), 90), [fact]
        for first, second in combinations(sides(fact.parts), 2):
            yield Equation(length(*first), length(*second)), [fact]


@SHORTCUTS.rule("a regular polygon has equal sides")
def regular(s: State) -> Conclusions:
    for fact in s.related("regular"):
        if len(fact.parts) > 4:
            for a, b, c, *_ in rotations(fact.parts):
                yield Equation(length(a, b), length(b, c)), [fact]


@SHORTCUTS.rule("perimeter of a polygon with equal sides")
def equal_sides(s: State) -> Conclusions:
    for fact in s.related("square", "rhombus", "regular"):
        if perimeter(*fact.parts) in s.mentioned:
            for side in sides(fact.parts):
                yield Equation(perimeter(*fact.parts), len(fact.parts) * length(*side)), [fact]


def meaning(statement: Statement, figure: Figure) -> Statement:
    """The equal parts that a midpoint or a bisector stands for. Anything else stands for itself."""
    if isinstance(statement, Equation):
        return statement
    state = State(figure, 0)
    state.relations = {statement.kind: (statement,)}
    return next((equal for rule in STAND_INS.values() for equal, _ in rule(state)), statement)


def rewordings(statement: Statement, figure: Figure) -> Iterator[Equation]:
    """Other ways to state what a rule concludes: equal parts are halves, and a radius is any segment that is one."""
    match statement:
        case Equation(Quantity(kind="length") as one, Quantity(kind="length") as other):
            for middle in set(one.names) & set(other.names):
                ends = [end for end in (*one.names, *other.names) if end != middle]
                if len(set(ends)) == 2 and middle in figure.between(*ends):
                    yield from _halves(length(*ends), one, other)
        case Equation(Quantity(kind="angle") as one, Quantity(kind="angle") as other):
            if whole := _whole_angle(one, other, figure):
                yield from _halves(whole, one, other)
        case Equation(Quantity(kind="length") as one, Quantity(kind="radius", names=(name,))):
            yield from _other_radii(one, figure.circle(name), figure)
        case Equation(Quantity(kind=kind), formula) if kind in FORMULAS:
            parts = [part for part in dict.fromkeys(quantities(formula)) if part.kind in ("radius", "arc")]
            for names in product(*([part, *_in_the_figure(part, figure)] for part in parts)):
                yield filled_in(statement, dict(zip(parts, names)))


def at_a_glance(statement: Statement) -> Iterator[Equation]:
    """An equation with another subject, where that takes no working: a half, a double, or a whole less some parts."""
    for side, other in (statement, statement[::-1]) if isinstance(statement, Equation) else ():
        if isinstance(other, Operation):
            continue
        parts = chain_of("+", side)
        match chain_of("*", side):
            case [2, Quantity() as half]:
                yield Equation(half, HALF * other)
            case [share, Quantity() as whole] if share == HALF:
                yield Equation(whole, 2 * other)
        if len(parts) > 1 and all(type(part) is Quantity for part in parts):
            for i, part in enumerate(parts):
                yield Equation(part, Operation("-", other, total(parts[:i] + parts[i + 1 :])))


def chain_of(operator: str, value: Value) -> list[Value]:
    """The terms of a sum, or the factors of a product."""
    if isinstance(value, Operation) and value.operator == operator:
        return [part for operand in value.operands for part in chain_of(operator, operand)]
    return [value]


def radii_drawn(goal: Value, figure: Figure) -> list[Value]:
    """If the goal is a radius, the segments that are one. A proof may end with any of them."""
    if not isinstance(goal, Quantity) or goal.kind != "radius":
        return []
    circle = figure.circle(*goal.names)
    return [length(circle.centre, point) for point in circle.points]


def _halves(whole: Quantity, *halves: Quantity) -> Iterator[Equation]:
    for half in halves:
        yield Equation(half, HALF * whole)
        yield Equation(whole, 2 * half)


def _other_radii(one: Quantity, circle: Circle, figure: Figure) -> Iterator[Equation]:
    radii = {length(circle.centre, point): point for point in circle.points}
    if one in radii:
        for other, end in radii.items():
            if other is not one:
                yield Equation(one, other)
                if figure.is_diameter(circle, radii[one], end):
                    yield from _halves(length(radii[one], end), one, circle.radius)


def takes_the_circle_as_read(statement: Statement) -> bool:
    """Whether a circle's formula has a radius or a central angle put in, which is a use of its definition."""
    if isinstance(statement, Equation) and isinstance(statement.left, Quantity) and statement.left.kind in FORMULAS:
        return any(part.kind in ("length", "angle") for part in quantities(statement.right))
    return False


def _in_the_figure(part: Quantity, figure: Figure) -> list[Value]:
    """The radii that are drawn, or an arc's central angle if that is."""
    circle = figure.circle(part.names[0])
    ends = [point for point in circle.points if figure.line(circle.centre, point)]
    if part.kind == "radius":
        return [length(circle.centre, end) for end in ends]
    _, a, b = part.names
    return [figure.angle(a, circle.centre, b)] if a in ends and b in ends else []


def _whole_angle(one: Quantity, other: Quantity, figure: Figure) -> Quantity | None:
    """The angle that two neighbouring ones make together."""
    vertex = one.names[1]
    first, second = set(one.names[::2]), set(other.names[::2])
    if other.names[1] != vertex or len(first & second) != 1:
        return None
    (inner,), (a, b) = first & second, sorted(first ^ second)
    whole = figure.angle(a, vertex, b)
    return whole if isinstance(whole, Quantity) and figure.inside_angle(a, vertex, b, inner) else None
