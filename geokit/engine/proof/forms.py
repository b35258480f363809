"""The form in which a proof shows an exact number."""

from __future__ import annotations

import math
from fractions import Fraction

import sympy

from geokit.engine.algebra.exact import Exact, as_expression, call
from geokit.engine.statements import Operation, Value

SIMPLEST = 10**7  # a fraction p/q with pq below this matches twelve digits by chance once in about 100,000 tries


def recognised(number: Exact) -> Exact:
    """A simple fraction, or the square root of one, as that: trigonometry can reach 9 by a very long formula."""
    if (fraction := _simple(float(number))) is not None:
        return Exact(fraction)
    if number > 0 and (square := _simple(float(number) * float(number))) is not None:
        return Exact(call("sqrt", Exact(square)))
    return number


def _simple(number: float) -> Fraction | None:
    if not abs(number) < SIMPLEST:
        return None
    near = Fraction(number) if number.is_integer() else Fraction(number).limit_denominator(1000)
    simple = abs(near.numerator) * near.denominator < SIMPLEST
    return near if simple and math.isclose(near, number, rel_tol=1e-12) else None


def written(number: Exact) -> Value:
    """A root of a quadratic reads better over one denominator: (√33 − 1)/2."""
    form = number.form
    if isinstance(form, sympy.Add) and not form.as_coeff_Add()[0].is_Integer:
        denominator = form.as_coeff_Add()[0].q
        return Operation("/", as_expression(form * denominator), denominator)
    return as_expression(form)
