"""The form in which a proof shows an exact number."""

import math
from fractions import Fraction

import sympy

from geokit.engine.algebra.exact import Exact, as_expression, call
from geokit.engine.statements import Operation, Value

LARGEST_DENOMINATOR = 1000
SIMPLEST = 10**7  # a fraction p/q with pq below this matches twelve digits by chance once in about 100,000 tries


def recognised(number: Exact) -> Exact:
    """A simple fraction, or the square root of one, as that: trigonometry can reach 9 by a very long formula."""
    decimal = float(number)
    fraction = _simple(decimal)
    if fraction is not None:
        return Exact(fraction)
    square = _simple(decimal * decimal)
    if square is not None and number > 0:
        return Exact(call("sqrt", Exact(square)))
    return number


def _simple(number: float) -> Fraction | None:
    if not abs(number) < SIMPLEST:
        return None
    if number.is_integer():
        return Fraction(int(number))
    near = Fraction(number).limit_denominator(LARGEST_DENOMINATOR)
    simple = abs(near.numerator) * near.denominator < SIMPLEST
    return near if simple and math.isclose(near, number, rel_tol=1e-12) else None


def written(number: Exact) -> Value:
    """A root of a quadratic reads better over one denominator: (√33 − 1)/2."""
    form = number.form
    if isinstance(form, sympy.Add):
        constant, _ = form.as_coeff_Add()
        if not constant.is_Integer:
            return Operation("/", as_expression(form * constant.q), constant.q)
    return as_expression(form)
