"""Numbers that remember how they were computed.

The search runs on floats. A proof is short, so it is worked again on `Exact` floats, by the same algebra, and
SymPy turns their history into forms such as 6√2. Angles are in degrees throughout.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import sympy

from geokit.engine.statements import PI, Operation, Value

LONGEST_FORM = 120  # nodes; a longer form helps no reader, and SymPy slows down on it

FUNCTIONS: dict[str, Callable[..., float]] = {
    "pi": lambda: math.pi,
    "sqrt": math.sqrt,
    "^": math.pow,
    "sin": lambda x: math.sin(math.radians(x)) if abs(math.remainder(x, 180)) > 1e-9 else 0.0,
    "cos": lambda x: math.cos(math.radians(x)) if abs(math.remainder(x - 90, 180)) > 1e-9 else 0.0,
    "tan": lambda x: FUNCTIONS["sin"](x) / FUNCTIONS["cos"](x),
    "asin": lambda x: math.degrees(math.asin(max(-1.0, min(1.0, x)))),
    "acos": lambda x: math.degrees(math.acos(max(-1.0, min(1.0, x)))),
    "atan": lambda x: math.degrees(math.atan(x)),
}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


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
        name, *operands = self.history
        if name == "number":
            return _simple_fraction(operands[0])
        forms = [Exact(operand).form for operand in operands]
        if any(type(form) is float for form in forms):
            return _simple_fraction(float(self))
        if name in ARITHMETIC and type(forms[0]) is type(forms[1]) is Fraction:
            return ARITHMETIC[name](*forms)
        form = _symbolic(name, *forms)
        return float(self) if form is None else form


def call(name: str, *operands: float) -> float:
    """A function of numbers, exact when they are."""
    if name in ("max", "min"):
        return max(operands) if name == "max" else min(operands)
    value = FUNCTIONS[name](*operands)
    return Exact(value, name, *operands) if any(type(x) is Exact for x in operands) else value


def as_number(number: float) -> Value:
    """A float that is known to be a short decimal, as that decimal."""
    return as_expression(Fraction(f"{number:.6f}"))


def _simple_fraction(number: Any) -> Fraction | float:
    if type(number) is not float or number.is_integer():
        return Fraction(number)
    near = Fraction(number).limit_denominator(1000)
    return near if abs(near - number) < 1e-13 * abs(number) else number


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


_DEGREES: dict[str, Any] = {
    name: type(name, (_InDegrees,), {}) for name in ["sin", "cos", "tan", "asin", "acos", "atan"]
}


@lru_cache(maxsize=2048)
def _symbolic(name: str, *forms: Any) -> Any:
    operands = [sympy.Rational(x.numerator, x.denominator) if type(x) is Fraction else x for x in forms]
    if name == "pi":
        return sympy.pi
    if name in _DEGREES:
        form = _inverse(name, operands[0]) if name.startswith("a") else _trigonometric(name, operands[0])
    elif name == "sqrt":
        form = _square_root(operands[0])
    elif name == "/" and operands[1].is_Add and _is_surd(operands[1]) and len(operands[1].args) == 2:
        a, b = operands[1].args
        form = sympy.expand_mul(operands[0] * (a - b) / (a**2 - b**2))
    else:
        form = (operator.pow if name == "^" else ARITHMETIC[name])(*operands)
        if name != "+" and any(operand.is_Add for operand in operands):
            form = sympy.expand(form, deep=False) if form.is_Pow else sympy.expand_mul(form, deep=False)
    if form.is_Rational:
        return Fraction(int(form.p), int(form.q))
    return form if sum(1 for _ in sympy.preorder_traversal(form)) <= LONGEST_FORM else None


def _is_surd(form: Any) -> bool:
    """A sum of rational multiples of square roots of rationals."""
    factors = (factor for term in sympy.Add.make_args(form) for factor in sympy.Mul.make_args(term))
    return all(x.is_Rational or (x.is_Pow and x.base.is_Rational and x.exp == sympy.S.Half) for x in factors)


def _square_root(form: Any) -> Any:
    if form.is_Add and _is_surd(form) and len(form.args) == 2:
        return sympy.sqrtdenest(sympy.sqrt(form))
    return sympy.sqrt(form) if _is_surd(form) and not form.is_Add else sympy.Pow(form, sympy.S.Half, evaluate=False)


def _trigonometric(name: str, degrees: Any) -> Any:
    if degrees.is_Rational and degrees % 15 == 0:
        return getattr(sympy, name)(degrees * sympy.pi / 180)
    offset, rest = degrees.as_coeff_Add()
    sign, inverse = rest.as_coeff_Mul()
    if offset % 90 or abs(sign) != 1 or type(inverse).__name__ not in ("asin", "acos", "atan"):
        return _DEGREES[name](degrees)
    # The angle came from a right triangle's sides, so read the ratio off that triangle.
    x = inverse.args[0]
    if type(inverse).__name__ == "atan":
        cosine = 1 / _square_root(sympy.expand(1 + x**2))
        sine = x * cosine
    else:
        other = _square_root(sympy.expand(1 - x**2))
        sine, cosine = (x, other) if type(inverse).__name__ == "asin" else (other, x)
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
            negative = term.as_coeff_Mul()[0].is_negative
            result = Operation("-" if negative else "+", result, as_expression(-term if negative else term))
        return result
    if form.is_Mul or (form.is_Pow and form.exp.is_negative):
        return _as_quotient(form)
    if form.is_Pow:
        base = as_expression(form.base)
        return Operation("sqrt", base) if form.exp == sympy.S.Half else Operation("^", base, as_expression(form.exp))
    return Operation(type(form).__name__, as_expression(form.args[0]))


def _as_quotient(form: Any) -> Value:
    coefficient, rest = form.as_coeff_Mul()
    above: list[Value] = [int(coefficient.p)] if coefficient.p != 1 else []
    below: list[Value] = [int(coefficient.q)] if coefficient.q != 1 else []
    for factor in sympy.Mul.make_args(rest):
        if factor.is_Pow and factor.exp.is_negative:
            below.append(as_expression(factor.base if factor.exp == -1 else sympy.Pow(factor.base, -factor.exp, False)))
        else:
            above.append(as_expression(factor))
    numerator = math.prod(above[1:], start=above[0]) if above else 1
    return Operation("/", numerator, math.prod(below[1:], start=below[0])) if below else numerator
