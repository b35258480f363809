"""What makes a proof hard to follow. A proof costs the sum of its lines, and an ordinary line costs 4."""

from collections.abc import Collection, Sequence

from geokit.engine.levels import Level, level_of
from geokit.engine.proof.shortcuts import RIGHT_ANGLES
from geokit.engine.proof.working import is_label, valued_by
from geokit.engine.statements import Equation, Operation, Quantity, Statement, Value, quantities
from geokit.engine.theorem import Theorem

GIVEN = 1
DEFINITION = 3
THEOREM = 4
BY_LEVEL = {Level.LOWER_SECONDARY: 0, Level.HIGH_SCHOOL: 1, Level.OLYMPIAD: 10}
BY_RESORT = {1: 0, 2: 1}  # by `Theorem.cost`: what a student tries first, and next
LAST_RESORT = 5
BY_RULE = {  # more or less than its level suggests: what a student would see at once, or would think of last
    RIGHT_ANGLES: -2,
    "an exterior angle is the sum of the remote interior angles": 2,
    "the angle between two tangents and their nearer arc are supplementary": 4,
    "a quadrilateral with two pairs of equal adjacent sides is a kite": 10,
    "a parallel through the bend splits its angle in two": 14,
    "equal segments between parallels that lean the same way make a parallelogram": 14,
    "Heron's formula": 14,
}
TWO_TRIANGLES = 3  # for having to spot that they are similar or congruent
REWORDING = 1
BEGGING = 32  # for proving a statement by citing the theorem that it is

VALUE = 3  # a line that finds a value
SUBSTITUTION = 2  # one that only puts values into a formula
COPY = 1  # one that only passes it on, as AB = CD does
HOLDING = 3  # for keeping an unknown in mind, while other quantities are written in terms of it
SEEN_TWICE = 1  # in place of that, if they are only equal to it, as base angles are
IN_TERMS_OF_IT = 2  # for each of those
DROPPING_OUT = 4  # for an unknown that is never found
SYSTEM = 6  # for each further equation of a system that has no such unknown
QUADRATIC = 3
INVERSE_TRIGONOMETRY = 5
UNTIDY_ANGLE = 10  # for what that gives, if it is no whole number
UNTIDY = 2  # for a value on the way that is no whole number or short decimal

NO_POLYNOMIAL = 100  # the degree of an equation with an unknown under a root or a sine


def of_a_rule(kind: str, reason: str, theorem: Theorem | None) -> int:
    if kind == "given":
        return GIVEN
    if kind == "chase":
        return THEOREM + BY_LEVEL[Level.OLYMPIAD] + LAST_RESORT
    if theorem is None:
        return DEFINITION + BY_RULE.get(reason, 0)
    resort = BY_RESORT.get(theorem.cost, LAST_RESORT) + BY_RULE.get(reason, 0)
    return THEOREM + BY_LEVEL[level_of(theorem.name, reason)] + resort


def of_algebra(cited: Sequence[Statement]) -> int:
    """For a line that the search's own proof has, however it was solved."""
    known = set(map(valued_by, cited))
    equations = [one for one in cited if isinstance(one, Equation) and not valued_by(one) and not is_label(one)]
    hard = [one for one in equations if degree(one, set(quantities(*one)) - known) > 1]
    return VALUE + UNTIDY + SYSTEM * max(len(equations) - 1, 0) + (QUADRATIC + SYSTEM) * len(hard)


def of_a_number(number: float) -> int:
    return 0 if abs(number - round(number, 2)) < 1e-9 else UNTIDY


def degree(equation: Equation, unknowns: Collection[Quantity | None]) -> int:
    """In these unknowns, once it is cross-multiplied."""
    (a, b), (c, d) = (_degrees(side, unknowns) for side in equation)
    return max(a + d, b + c)


def _degrees(value: Value, unknowns: Collection[Quantity | None]) -> tuple[int, int]:
    """Of the numerator and of the denominator."""
    if type(value) is not Operation:
        return int(type(value) is Quantity and value in unknowns), 0
    operands = [_degrees(operand, unknowns) for operand in value.operands]
    if not any(map(any, operands)):
        return 0, 0
    match value.operator, operands:
        case "+" | "-", [(a, b), (c, d)]:
            return max(a + d, b + c), b + d
        case "*", [(a, b), (c, d)]:
            return a + c, b + d
        case "/", [(a, b), (c, d)]:
            return a + d, b + c
        case "^", [(a, b), _] if value.operands[1] == 2:
            return 2 * a, 2 * b
        case "neg", [same]:
            return same
    return NO_POLYNOMIAL, 0
