"""One equation, rearranged as a student would: values put in, a quantity made the subject, like terms collected."""

from __future__ import annotations

import math
from collections import Counter
from fractions import Fraction
from functools import reduce
from operator import mul

from geokit.engine.algebra import Algebra
from geokit.engine.algebra import polynomials as poly
from geokit.engine.algebra.exact import Exact
from geokit.engine.algebra.linear import FUNCTION_KINDS
from geokit.engine.algebra.polynomials import Monomial, Polynomial
from geokit.engine.operators import TRIGONOMETRY
from geokit.engine.proof.entailment import Values
from geokit.engine.proof.forms import recognised, written
from geokit.engine.proof.notation import is_angle
from geokit.engine.statements import Equation, Operation, Quantity, Value, quantities, sqrt, variable

INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}
LONGEST_COEFFICIENT = 6  # symbols, as in 3√2/2; collecting longer ones only makes an equation harder to read


def size(*values: Value) -> int:
    """The number of symbols."""
    return len(values) + sum(size(*value.operands) for value in values if isinstance(value, Operation))


def filled(value: Value, known: Values) -> Value:
    """With known values put in, and a function cancelled against its inverse. An angle keeps its degree sign."""
    if isinstance(value, Quantity) and value in known:
        number = known[value]
        return Operation("°", number) if is_angle(value) and not is_angle(number) else number
    if not isinstance(value, Operation):
        return value
    operands = [filled(operand, known) for operand in value.operands]
    match value.operator, operands:
        case "^", [Operation(operator="sqrt", operands=[Operation() as square]), 2]:
            return square
        case "sin" | "cos" | "tan", [Operation(operator="°", operands=[Operation() as angle])]:
            if angle.operator == "a" + value.operator:
                return angle.operands[0]
    return Operation(value.operator, *operands)


def both_filled(equation: Equation, known: Values) -> Equation:
    return Equation(filled(equation.left, known), filled(equation.right, known))


def with_a_letter(formula: Equation, worked: Equation) -> tuple[Equation, Equation, Value] | None:
    """Heron's formula is written with s: what s is, the formula with it, and the formula with numbers."""
    part, filled_part = _repeated(formula.right), _repeated(worked.right)
    value = None if filled_part is None else Algebra(Exact).value(filled_part)
    if part is None or value is None or (short := number(value)) is None:
        return None
    letter = variable("s")
    named = Equation(formula.left, _replaced(formula.right, part, letter))
    return Equation(letter, part), named, _replaced(worked.right, filled_part, short)


def _repeated(value: Value) -> Value | None:
    """The largest part that occurs four times."""
    parts = [value]
    for part in parts:
        parts += part.operands if isinstance(part, Operation) else ()
    counts = Counter(part for part in parts if size(part) > LONGEST_COEFFICIENT)
    return next((part for part, count in counts.items() if count > 3), None)


def _replaced(value: Value, old: Value | None, new: Value) -> Value:
    if value == old:
        return new
    if not isinstance(value, Operation):
        return value
    return Operation(value.operator, *(_replaced(operand, old, new) for operand in value.operands))


def subject(quantity: Quantity, equation: Equation) -> Value | None:
    """What an equation makes a quantity equal to: with like terms collected, if it is linear in that quantity."""
    sides = cross_multiplied(equation)
    if sides is not None:
        difference = poly.plus(*sides, -1)
        rest = {term: factor for term, factor in difference.items() if term != (quantity,)}
        if len(rest) == len(difference) - 1 and quantity not in quantities(*map(_product, rest)):
            tidy = expression(poly.scaled(rest, -1 / difference[quantity,]))
            if tidy is not None:
                return tidy
    if list(quantities(*equation)).count(quantity) != 1:
        return None
    left, right = equation if quantity in quantities(equation.left) else equation[::-1]
    return _isolated(quantity, left, right)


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


def cross_multiplied(equation: Equation) -> tuple[Polynomial, Polynomial] | None:
    """Both sides multiplied out, in exact numbers."""
    algebra = Algebra(Exact)

    def quotient(side: Value) -> tuple[Polynomial, Polynomial]:
        if isinstance(side, Operation) and side.operator == "/":
            (a, b), (c, d) = map(algebra.fraction, side.operands)
            above, below = poly.times(a, d), poly.times(b, c)
            if not poly.unknowns(below) or poly.ratio(above, below) is None:  # or else the unknowns cancel
                return above, below
        return algebra.fraction(side)

    try:
        (a, b), (c, d) = (quotient(_bare(side)) for side in equation)
        return poly.times(a, d), poly.times(c, b)
    except (ArithmeticError, ValueError):
        return None


def _bare(value: Value) -> Value:
    """Without degree signs."""
    if not isinstance(value, Operation):
        return value
    operands = list(map(_bare, value.operands))
    return operands[0] if value.operator == "°" else Operation(value.operator, *operands)


def expression(polynomial: Polynomial) -> Value | None:
    """The highest powers first, but 90 − x and not −x + 90. None if a coefficient has no short form."""
    terms = sorted(polynomial, key=lambda term: (-len(term), [quantity.key for quantity in term]))
    if first := [term for term in terms if polynomial[term] > 0][:1]:
        terms = first + [term for term in terms if term not in first]
    result: Value = 0
    for term in terms:
        is_negative = polynomial[term] < 0
        factor = number(-polynomial[term] if is_negative else polynomial[term])
        if factor is None:
            return None
        part = _scaled(factor, term)
        if term is not terms[0]:
            result = Operation("-" if is_negative else "+", result, part)
        else:
            result = Operation("neg", part) if is_negative else part
    return result


def number(value: float) -> Value | None:
    form = written(recognised(Exact(value)))
    return None if isinstance(form, float) or size(form) > LONGEST_COEFFICIENT else form


def _scaled(factor: Value, term: Monomial) -> Value:
    if not term:
        return factor
    if isinstance(factor, Fraction) and factor != Fraction(1, 2) and 100 % factor.denominator:
        return Operation("/", _scaled(factor.numerator, term), factor.denominator)
    if isinstance(factor, Operation) and factor.operator == "/":
        return Operation("/", _scaled(factor.operands[0], term), factor.operands[1])
    if isinstance(factor, Operation) and factor.operator in TRIGONOMETRY:
        return Operation("*", _product(term), factor)
    return _product(term) if factor == 1 else Operation("*", factor, _product(term))


def _product(term: Monomial) -> Value:
    factors: list[Value] = []
    for unknown in dict.fromkeys(term):
        base = Operation(unknown.kind, *unknown.names) if unknown.kind in FUNCTION_KINDS else unknown
        factors.append(base if term.count(unknown) == 1 else base ** term.count(unknown))
    return reduce(mul, factors) if factors else 1


def simplified(equation: Equation) -> list[Equation]:
    """The steps from an equation in one unknown toward its solution: multiplied out, collected, and factorised."""
    sides = cross_multiplied(equation)
    if sides is None:
        return []
    difference = poly.plus(*sides, -1)
    unknowns = poly.unknowns(difference)
    if len(unknowns) != 1:
        return []
    if difference[poly.leading(difference)] < 0:
        difference = poly.scaled(difference, -1)
    varying, constant = _constant_apart(difference)
    if len(varying) > 1:
        difference = _in_lowest_terms(difference)
        last = _factorised(unknowns[0], difference)
        is_completed = bool(last) and last[0].right != 0
        return _equations([sides, _constant_apart(difference) if is_completed else (difference, {})]) + last
    stages = [(varying, constant)]
    ((term, factor),) = varying.items()
    if all(isinstance(number(factor), int | Fraction) for side in sides for factor in side.values()):
        stages.insert(0, sides)
    elif list(quantities(*equation)) == list(term) and term[0] not in equation:
        left, right = equation if any(quantities(equation.left)) else equation[::-1]
        if (alone := _isolated(term[0], left, right)) is not None:  # sines and roots are left as they stand
            return [Equation(term[0], alone)]
    if len(list(quantities(*equation))) == 1 and any(_is_collected(term, _bare(side)) for side in equation):
        stages = []
    if len(term) > 1 or unknowns[0].kind in FUNCTION_KINDS:  # a root or an inverse is still to be taken
        stages.append(({term: Exact(1)}, poly.scaled(constant, 1 / factor)))
    return _equations(stages)


def _is_collected(term: Monomial, side: Value) -> bool:
    """Whether the unknown stands alone already, or with only a factor to divide by, as in ED·3 = 4·9."""
    if isinstance(side, Operation) and side.operator == "*" and len(term) == 1:
        return term[0] in side.operands and not any(isinstance(factor, Operation) for factor in side.operands)
    return side == _product(term)


def _constant_apart(difference: Polynomial) -> tuple[Polynomial, Polynomial]:
    varying = {term: factor for term, factor in difference.items() if term}
    return varying, {term: -factor for term, factor in difference.items() if not term}


def _equations(stages: list[tuple[Polynomial, Polynomial]]) -> list[Equation]:
    pairs = [(expression(left), expression(right)) for left, right in stages]
    return [Equation(left, right) for left, right in pairs if left is not None and right is not None]


def _in_lowest_terms(polynomial: Polynomial) -> Polynomial:
    factors = [number(factor) for factor in polynomial.values()]
    rational = [Fraction(factor) for factor in factors if isinstance(factor, int | Fraction)]
    if len(rational) < len(factors):
        return polynomial
    scale = Fraction(math.lcm(*(f.denominator for f in rational)), math.gcd(*(f.numerator for f in rational)))
    return {term: Exact(factor * scale) for term, factor in zip(polynomial, rational)}


def roots(unknown: Quantity, polynomial: Polynomial) -> list[float]:
    return poly.real_roots([power.get((), Exact(0)) for power in poly.in_powers_of(unknown, polynomial)])


def _factorised(unknown: Quantity, quadratic: Polynomial) -> list[Equation]:
    """Or else, with its square completed."""
    if poly.degree(quadratic) != 2 or unknown.kind in FUNCTION_KINDS or not (found := roots(unknown, quadratic)):
        return []
    forms = [number(root) for root in found]
    if all(isinstance(form, int | Fraction) for form in forms):
        brackets = [_zero_at(unknown, Fraction(form)) for form in forms]  # type: ignore[arg-type]
        brackets.sort(key=size)
        return [Equation(Operation("^", brackets[0], 2) if len(found) == 1 else Operation("*", *brackets), 0)]
    middle = (Exact(found[0]) + found[-1]) / 2
    bracket = expression({(unknown,): Exact(1), (): -middle})
    square = number((found[0] - middle) * (found[0] - middle))
    return [] if bracket is None or square is None else [Equation(Operation("^", bracket, 2), square)]


def _zero_at(unknown: Quantity, root: Fraction) -> Value:
    multiple = _scaled(root.denominator, (unknown,))
    return Operation("-" if root > 0 else "+", multiple, abs(root.numerator)) if root else multiple
