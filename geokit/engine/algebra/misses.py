"""How far the two sides of an equation may miss each other before it is a contradiction."""

from __future__ import annotations

from typing import NamedTuple

from geokit.engine.algebra.linear import FUNCTION_KINDS
from geokit.engine.statements import IN_DEGREES, Equation, Operation, Value, quantities


class Allowance(NamedTuple):
    share: float  # of a length, an area or a ratio
    degrees: float
    overshoot: float  # of a sine past 1, or of a double root out of reach


ROUNDED_GIVENS = Allowance(share=0.02, degrees=1.5, overshoot=0.005)
FLOATING_POINT = Allowance(share=1e-7, degrees=1e-5, overshoot=1e-9)


def is_about_angles(equation: Equation) -> bool:
    kinds = {quantity.kind for quantity in quantities(*equation)} - {"variable"}
    return bool(kinds) and kinds <= IN_DEGREES and not any(map(_has_function, equation))


def _has_function(value: Value) -> bool:
    if type(value) is not Operation:
        return False
    return value.operator in FUNCTION_KINDS or any(map(_has_function, value.operands))


def is_linear(value: Value) -> bool:
    """As it is written. If not, known measures become its coefficients, and bring their rounding with them."""
    if type(value) is not Operation:
        return True
    varying = [operand for operand in value.operands if any(quantities(operand))]
    match value.operator:
        case "+" | "-" | "neg":
            return all(map(is_linear, varying))
        case "*":
            return len(varying) < 2 and all(map(is_linear, varying))
        case "/":
            return not any(quantities(value.operands[1])) and all(map(is_linear, varying))
    return not varying
