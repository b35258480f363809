"""The working beside a line of algebra: one equation in one unknown, with everything else put in."""

from __future__ import annotations

from collections.abc import Sequence

from geokit.engine.proof.notation import is_angle
from geokit.engine.statements import Equation, Operation, Quantity, Statement, Value, quantities, sqrt

LARGEST_NESTED = 24  # symbols; past this, several equations put into one another are no help to a reader


def explain(claim: Equation, cited: Sequence[Statement]) -> tuple[str, Equation | None]:
    """The reason for a line of algebra, and the equation that a student would write for it, if there is one."""
    known: dict[Quantity, Value] = {}
    equations = []
    for statement in cited:
        if isinstance(statement, Equation) and (quantity := valued_by(statement)):
            known[quantity] = _with_unit(quantity, statement.right)
        elif isinstance(statement, Equation):
            equations.append(statement)
    unknown = valued_by(claim)
    if unknown is None or not equations:
        return "substitution", _evaluation(claim, equations, known)
    together = "solving together" if len(equations) > 1 else "solving"
    # Labels such as AB = 3x + 1, and then the simplest equations, are put into the others.
    equations.sort(key=lambda equation: (not is_label(equation), size(*equation)))
    nested = sum(not is_label(equation) for equation in equations) > 2
    while len(equations) > 1:
        if not _express_one(equations, known, unknown):
            return together, None
    worked = Equation(*(_filled(side, known) for side in equations[0]))
    if set(quantities(*worked)) != {unknown} or (nested and size(*worked) > LARGEST_NESTED):
        return together, None
    for left, right in (worked, worked[::-1]):
        if left is unknown and not any(quantities(right)):
            return "substitution", Equation(left, right)
    return "solving", worked


def valued_by(statement: Statement) -> Quantity | None:
    """The quantity of a statement such as AB = 6√2."""
    if isinstance(statement, Equation) and type(statement.left) is Quantity and not any(quantities(statement.right)):
        return statement.left
    return None


def is_label(statement: Statement) -> bool:
    """Whether it only names a measure, as AB = 3x + 1 and ∠ABC = ∠1 do."""
    if not isinstance(statement, Equation) or type(statement.left) is not Quantity:
        return False
    return all(quantity.kind in ("variable", "label") for quantity in quantities(statement.right))


def _evaluation(claim: Equation, equations: list[Equation], known: dict[Quantity, Value]) -> Equation | None:
    """For a claim such as x + y = 9, or tan ∠A = 0.75 by way of tan ∠A = BC/AB."""
    if any(quantities(claim.right)) or len(equations) > 1 or (equations and equations[0].left != claim.left):
        return None
    filled = _filled(equations[0].right if equations else claim.left, known)
    return None if any(quantities(filled)) else Equation(claim.left, filled)


def _express_one(equations: list[Equation], known: dict[Quantity, Value], unknown: Quantity) -> bool:
    """Use up an equation to write one more quantity in terms of the unknown."""
    for equation in equations:
        others = [q for q in quantities(*equation) if q is not unknown and q not in known]
        if len(others) == 1 and (others[0].kind != "variable" or others[0] in equation):
            left, right = equation if others[0] in quantities(equation.left) else equation[::-1]
            if (value := _isolated(others[0], left, right)) is not None:
                known[others[0]] = _with_unit(others[0], _filled(value, known))
                equations.remove(equation)
                return True
    return False


def _isolated(quantity: Quantity, side: Value, other: Value) -> Value | None:
    """Solve `side = other` for a quantity that occurs once, in `side`, by undoing one operation at a time."""
    if not isinstance(side, Operation):
        return other
    if len(side.operands) != 2:
        return None
    a, b = side.operands
    if quantity not in quantities(a):
        undone = {"+": ("-", other, a), "*": ("/", other, a), "-": ("-", a, other), "/": ("/", a, other)}
        return _isolated(quantity, b, Operation(*undone[side.operator])) if side.operator in undone else None
    if side.operator == "^":
        return sqrt(other) if a is quantity and b == 2 and quantity.kind != "variable" else None
    inverse = {"+": "-", "-": "+", "*": "/", "/": "*"}.get(side.operator)
    return _isolated(quantity, a, Operation(inverse, other, b)) if inverse else None


def _filled(value: Value, known: dict[Quantity, Value]) -> Value:
    if not isinstance(value, Operation):
        return known.get(value, value) if isinstance(value, Quantity) else value
    operands = [_filled(operand, known) for operand in value.operands]
    match value.operator, operands:
        case "^", [Operation(operator="sqrt", operands=[Operation() as square]), 2]:
            return square
        case "sin" | "cos" | "tan", [Operation(operator="°", operands=[Operation() as angle])]:
            if angle.operator == "a" + value.operator:
                return angle.operands[0]
    return Operation(value.operator, *operands)


def _with_unit(quantity: Quantity, value: Value) -> Value:
    """A number that stands in for an angle keeps its degree sign, wherever it is put."""
    return Operation("°", value) if is_angle(quantity) and not is_angle(value) else value


def size(*values: Value) -> int:
    return sum(1 + size(*value.operands) if isinstance(value, Operation) else 1 for value in values)
