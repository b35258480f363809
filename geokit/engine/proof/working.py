"""The working beside a line of algebra: one equation in one unknown, with everything else put in."""

from collections.abc import Sequence

from geokit.engine.proof.entailment import Values
from geokit.engine.proof.notation import is_angle
from geokit.engine.statements import Equation, Operation, Quantity, Statement, Value, quantities, sqrt, substitute

INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}
LARGEST_NESTED = 24  # symbols; past this, several equations put into one another are no help to a reader
LARGEST_WORKING = 200  # symbols; putting each equation into the next can double them every time


def explain(claim: Equation, cited: Sequence[Statement]) -> tuple[str, Equation | None]:
    """The reason for a line of algebra, and the equation that a student would write for it, if there is one."""
    known: Values = {}
    equations = []
    for statement in cited:
        if isinstance(statement, Equation):
            if quantity := valued_by(statement):
                known[quantity] = _with_unit(quantity, statement.right)
            else:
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
    match statement:
        case Equation(Quantity() as quantity, value) if not any(quantities(value)):
            return quantity
    return None


def is_label(statement: Statement) -> bool:
    """Whether it only names a measure, as AB = 3x + 1 and ∠ABC = ∠1 do."""
    match statement:
        case Equation(Quantity(), label):
            return all(quantity.kind in ("variable", "label") for quantity in quantities(label))
    return False


def _evaluation(claim: Equation, equations: list[Equation], known: Values) -> Equation | None:
    """For a claim such as x + y = 9, or tan ∠A = 0.75 by way of tan ∠A = BC/AB."""
    left, formula = equations[0] if equations else (claim.left, claim.left)
    filled = _filled(formula, known)
    if len(equations) > 1 or left != claim.left or any(quantities(claim.right, filled)):
        return None
    return Equation(left, filled)


def _express_one(equations: list[Equation], known: Values, unknown: Quantity) -> bool:
    """Use up an equation to write one more quantity in terms of the unknown."""
    for equation in equations:
        others = [q for q in quantities(*equation) if q is not unknown and q not in known]
        if len(others) != 1:
            continue
        other = others[0]
        if other.kind == "variable" and other not in equation:
            continue  # a variable is replaced only where it stands alone on one side
        left, right = equation
        if other not in quantities(left):
            left, right = right, left
        value = _isolated(other, left, right)
        if value is not None and _filled_size(value, known) <= LARGEST_WORKING:
            known[other] = _with_unit(other, _filled(value, known))
            equations.remove(equation)
            return True
    return False


def _filled_size(value: Value, known: Values) -> int:
    return size(value, *(known[q] for q in quantities(value) if q in known))


def _isolated(quantity: Quantity, side: Value, other: Value) -> Value | None:
    """Solve `side = other` for a quantity that occurs once, in `side`, by undoing one operation at a time."""
    if not isinstance(side, Operation):
        return other
    if side.operator == "^" and side.operands == (quantity, 2) and quantity.kind != "variable":
        return sqrt(other)
    if side.operator not in INVERSE:
        return None
    a, b = side.operands
    if quantity in quantities(a):
        return _isolated(quantity, a, Operation(INVERSE[side.operator], other, b))
    if side.operator in ("+", "*"):
        return _isolated(quantity, b, Operation(INVERSE[side.operator], other, a))
    return _isolated(quantity, b, Operation(side.operator, a, other))


def _filled(value: Value, known: Values) -> Value:
    """With known values put in, and a function cancelled against its inverse."""
    if not isinstance(value, Operation):
        return substitute(value, known)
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
    if is_angle(quantity) and not is_angle(value):
        return Operation("°", value)
    return value


def size(*values: Value) -> int:
    """The number of symbols."""
    return len(values) + sum(size(*value.operands) for value in values if isinstance(value, Operation))
