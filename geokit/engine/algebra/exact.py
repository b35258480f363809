"""Numbers that remember how they were computed.

The search runs on floats. A proof is short, so it is worked again on `Exact` floats, by the same algebra, and
SymPy turns their history into forms such as 6√2. Angles are in degrees throughout.
"""

from __future__ import annotations

import math
import operator
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from typing import Any

import sympy

from geokit import limits
from geokit.engine import clock
from geokit.engine.operators import ARITHMETIC, INVERSE_TRIGONOMETRY, OPERATORS, TRIGONOMETRY
from geokit.engine.statements import PI, Operation, Value

LONGEST_FORM = 120  # nodes; a longer form helps no reader, and SymPy slows down on it
MOST_BITS = 256  # of a numerator or a denominator, for the same reasons
MOST_EXPANDED = 100  # terms of a power of a sum


def _sine(degrees: float) -> float:
    """Exactly 0 where it should be, so that the term drops out of its equation."""
    return OPERATORS["sin"](degrees) if abs(math.remainder(degrees, 180)) > 1e-9 else 0.0


def _cosine(degrees: float) -> float:
    return OPERATORS["cos"](degrees) if _sine(degrees - 90) else 0.0


FUNCTIONS = OPERATORS | {
    "sin": _sine,
    "cos": _cosine,
    "tan": lambda degrees: _sine(degrees) / _cosine(degrees),
    "asin": lambda ratio: OPERATORS["asin"](max(-1.0, min(1.0, ratio))),
    "acos": lambda ratio: OPERATORS["acos"](max(-1.0, min(1.0, ratio))),
}


def _recording(symbol: str, swapped: bool = False) -> Any:
    def method(self: Exact, other: float) -> Exact:
        a, b = (other, self) if swapped else (self, other)
        return Exact(ARITHMETIC[symbol](float(a), float(b)), symbol, a, b)

    return method


class Exact(float):
    """A float, with the operation and the operands that made it."""

    history: tuple[Any, ...]

    def __new__(cls, value: Any, *history: Any) -> Exact:
        if type(value) is Exact:
            return value
        number = super().__new__(cls, value)
        number.history = history or ("number", value)
        return number

    __add__, __radd__ = _recording("+"), _recording("+", swapped=True)
    __sub__, __rsub__ = _recording("-"), _recording("-", swapped=True)
    __mul__, __rmul__ = _recording("*"), _recording("*", swapped=True)
    __truediv__, __rtruediv__ = _recording("/"), _recording("/", swapped=True)

    def __neg__(self) -> Exact:
        return Exact(-float(self), "*", -1, self)

    @cached_property
    def form(self) -> Any:
        """A `Fraction` or a SymPy expression; a plain float where there is no useful closed form."""
        pending = [self]  # oldest first, and with no recursion: a history may be thousands of steps long
        while pending:
            operands = pending[-1].history[1:]
            if unformed := [x for x in operands if type(x) is Exact and "form" not in vars(x)]:
                pending += unformed
            elif "form" not in vars(number := pending.pop()):
                vars(number)["form"] = number._from_operands()
        return vars(self)["form"]

    def _from_operands(self) -> Any:
        name, *operands = self.history
        if name == "number":
            return _simple_fraction(operands[0])
        forms = [Exact(operand).form for operand in operands]
        if any(type(form) is float for form in forms):
            return _simple_fraction(float(self))
        if name in ARITHMETIC and type(forms[0]) is type(forms[1]) is Fraction:
            form = ARITHMETIC[name](*forms)
            return float(self) if _is_huge(form) else form
        if clock.left() < clock.GRACE:  # the proof is finished in decimals
            return float(self)
        form = _symbolic(name, *forms)
        return float(self) if form is None else form


def _is_huge(rational: Any) -> bool:
    return max(abs(rational.numerator), rational.denominator).bit_length() > MOST_BITS


def call(name: str, *operands: float) -> float:
    """A function of numbers, exact when they are."""
    value = FUNCTIONS[name](*operands)
    if any(type(operand) is Exact for operand in operands):
        return Exact(value, name, *operands)
    return value


def as_number(number: float) -> Value:
    """A float that is known to be a short decimal, as that decimal."""
    return as_expression(Fraction(f"{number:.6f}"))


def _simple_fraction(number: Any) -> Fraction | float:
    if type(number) is not float:
        return Fraction(number)
    if not abs(number) < 1e12:  # it may be whole only because its last digits are lost
        return number
    if number.is_integer():
        return Fraction(number)
    near = Fraction(number).limit_denominator(1000)
    by_chance = abs(near.numerator) * near.denominator > 1e9
    return near if abs(near - number) < 1e-13 * abs(number) and not by_chance else number


class _InDegrees(sympy.Function):
    """Trigonometry that SymPy leaves alone: tan 36° reads better than its nested radicals."""

    is_real = True

    def _eval_evalf(self, precision: int) -> Any:
        return sympy.Float(FUNCTIONS[type(self).__name__](float(self.args[0])))

    def _sympystr(self, printer: Any) -> str:
        name, operand = type(self).__name__, self.args[0]
        if name.startswith("a"):
            return f"(180*{name}({printer.doprint(operand)})/pi)"
        return f"{name}({printer.doprint(operand * sympy.pi / 180)})"


_DEGREES: dict[str, Any] = {name: type(name, (_InDegrees,), {}) for name in TRIGONOMETRY + INVERSE_TRIGONOMETRY}


@lru_cache(maxsize=2048)
def _symbolic(name: str, *forms: Any) -> Any:
    operands = [sympy.Rational(x) if type(x) is Fraction else x for x in forms]
    if name == "pi":
        return sympy.pi
    if name == "°":
        return forms[0]
    if name in TRIGONOMETRY:
        form = _trigonometric(name, operands[0])
    elif name in INVERSE_TRIGONOMETRY:
        form = _inverse(name, operands[0])
    elif name == "sqrt":
        form = _square_root(operands[0])
    elif name in ("max", "min"):
        form = OPERATORS[name](operands, key=float)
    elif name == "^" and _is_long_power(*operands):
        return None
    elif name == "/" and operands[1].is_Add and _is_surd(operands[1]) and len(operands[1].args) == 2:
        a, b = operands[1].args
        form = sympy.expand_mul(operands[0] * (a - b) / (a**2 - b**2))
    else:
        form = ARITHMETIC.get(name, pow)(*operands)
        if name != "+" and any(operand.is_Add for operand in operands):
            expand = sympy.expand if form.is_Pow else sympy.expand_mul
            form = expand(form, deep=False)
    nodes = list(sympy.preorder_traversal(form))
    if len(nodes) > LONGEST_FORM or any(node.is_Rational and _is_huge(node) for node in nodes):
        return None
    if form.is_Rational:
        return Fraction(int(form.p), int(form.q))
    return form


def _is_long_power(base: Any, exponent: Any) -> bool:
    """SymPy cannot be interrupted, so it is not asked to expand a high power of a sum, or to nest high roots."""
    if not exponent.is_Rational:
        return True
    terms = len(sympy.Add.make_args(base))
    if math.comb(abs(exponent.p) + terms - 1, terms - 1) > MOST_EXPANDED:
        return True
    indices = [power.exp.q for power in base.atoms(sympy.Pow) if power.exp.is_Rational]
    return exponent.q * max(indices, default=1) > limits.EXPONENT


def _is_surd(form: Any) -> bool:
    """A sum of rational multiples of square roots of rationals."""
    factors = (factor for term in sympy.Add.make_args(form) for factor in sympy.Mul.make_args(term))
    return all(x.is_Rational or (x.is_Pow and x.base.is_Rational and x.exp == sympy.S.Half) for x in factors)


def _square_root(form: Any) -> Any:
    if form.is_Add and _is_surd(form) and len(form.args) == 2:
        return sympy.sqrtdenest(sympy.sqrt(form))
    if _is_surd(form) and not form.is_Add:
        return sympy.sqrt(form)
    return sympy.Pow(form, sympy.S.Half, evaluate=False)


def _trigonometric(name: str, degrees: Any) -> Any:
    if degrees.is_Rational and degrees % 15 == 0:
        return getattr(sympy, name)(degrees * sympy.pi / 180)
    offset, rest = degrees.as_coeff_Add()
    sign, inverse = rest.as_coeff_Mul()
    if offset % 90 or abs(sign) != 1 or type(inverse).__name__ not in INVERSE_TRIGONOMETRY:
        return _DEGREES[name](degrees)
    # The angle came from a right triangle's sides, so read the ratio off that triangle.
    x = inverse.args[0]
    if type(inverse).__name__ == "atan":
        cosine = 1 / _square_root(sympy.expand(1 + x**2))
        sine = x * cosine
    else:
        sine, cosine = x, _square_root(sympy.expand(1 - x**2))
        if type(inverse).__name__ == "acos":
            sine, cosine = cosine, sine
    sine *= sign
    for _ in range(int(offset // 90) % 4):
        sine, cosine = cosine, -sine
    return {"sin": sine, "cos": cosine, "tan": sine / cosine}[name]


def _inverse(name: str, ratio: Any) -> Any:
    if _is_surd(ratio):
        degrees = FUNCTIONS[name](float(ratio))
        if abs(math.remainder(degrees, 15)) < 1e-6:
            return sympy.Integer(round(degrees))
    elif type(ratio).__name__ == name[1:] and ratio.args[0].is_Rational and 0 < ratio.args[0] < 90:
        return ratio.args[0]
    return _DEGREES[name](ratio)


def as_expression(form: Any) -> Value:
    """An exact form in the engine's own terms, for a line of a proof."""
    if type(form) is Fraction:
        return form.numerator if form.denominator == 1 else form
    if type(form) is float:
        return form
    if form.is_Rational:
        return as_expression(Fraction(int(form.p), int(form.q)))
    if form is sympy.pi:
        return PI
    if form.is_Add:
        first, *rest = sorted(form.args, key=lambda term: term.as_coeff_Mul()[0].is_negative)
        result = as_expression(first)
        for term in rest:
            if term.as_coeff_Mul()[0].is_negative:
                result = Operation("-", result, as_expression(-term))
            else:
                result = Operation("+", result, as_expression(term))
        return result
    if form.is_Mul or (form.is_Pow and form.exp.is_negative):
        return _as_quotient(form)
    if form.is_Pow:
        base = as_expression(form.base)
        if form.exp == sympy.S.Half:
            return Operation("sqrt", base)
        return Operation("^", base, as_expression(form.exp))
    return Operation(type(form).__name__, as_expression(form.args[0]))


def _as_quotient(form: Any) -> Value:
    coefficient, rest = form.as_coeff_Mul()
    above: list[Value] = [int(coefficient.p)]
    below: list[Value] = [int(coefficient.q)]
    for factor in sympy.Mul.make_args(rest):
        if not (factor.is_Pow and factor.exp.is_negative):
            above.append(as_expression(factor))
        elif factor.exp == -1:
            below.append(as_expression(factor.base))
        else:
            below.append(as_expression(sympy.Pow(factor.base, -factor.exp, evaluate=False)))
    if below == [1]:
        return _product(above)
    return Operation("/", _product(above), _product(below))


def _product(factors: list[Value]) -> Value:
    return reduce(operator.mul, [factor for factor in factors if factor != 1] or [1])
