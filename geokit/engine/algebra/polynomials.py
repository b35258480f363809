"""Polynomials as dictionaries: 3x² + 5 is `{(x, x): 3.0, (): 5.0}`. None is changed once it is returned."""

from __future__ import annotations

import math
from collections.abc import Hashable
from operator import attrgetter
from typing import TypeAlias

from geokit.engine.algebra.exact import call
from geokit.engine.statements import Quantity

Monomial: TypeAlias = tuple[Quantity, ...]
Polynomial: TypeAlias = dict[Monomial, float]

NOISE = 1e-9  # what floating point leaves of a term that cancels
LARGEST_WHOLE = 1e14  # below this, floats that are whole numbers have no noise
MOST_TERMS = 400
_by_key = attrgetter("key")


class TooManyTermsError(OverflowError):
    pass


def plus(first: Polynomial, second: Polynomial, factor: float = 1) -> Polynomial:
    """first + factor · second"""
    result = dict(first)
    for monomial, coefficient in second.items():
        old = result.get(monomial)
        if old is None:
            result[monomial] = coefficient * factor
        elif abs(new := old + coefficient * factor) > NOISE * abs(old):
            result[monomial] = new
        elif not math.isfinite(new):
            raise OverflowError
        elif new and abs(old) < LARGEST_WHOLE and old.is_integer() and new.is_integer():
            result[monomial] = new
        else:
            del result[monomial]
    return result


def scaled(polynomial: Polynomial, factor: float) -> Polynomial:
    return {monomial: coefficient * factor for monomial, coefficient in polynomial.items()}


def without(term: Monomial, polynomial: Polynomial) -> Polynomial:
    rest = dict(polynomial)
    del rest[term]
    return rest


def times(first: Polynomial, second: Polynomial) -> Polynomial:
    if len(first) * len(second) > MOST_TERMS:
        raise TooManyTermsError
    result: Polynomial = {}
    for monomial, coefficient in first.items():
        shifted = second
        if monomial:
            shifted = {tuple(sorted(monomial + m, key=_by_key)): c for m, c in second.items()}
        result = plus(result, shifted, coefficient)
    return result


def constant(polynomial: Polynomial) -> float | None:
    if not polynomial:
        return 0.0
    return polynomial.get(()) if len(polynomial) == 1 else None


def unknowns(polynomial: Polynomial) -> list[Quantity]:
    return list({quantity: None for monomial in polynomial for quantity in monomial})


def degree(polynomial: Polynomial) -> int:
    return max(map(len, polynomial), default=0)


def ratio(first: Polynomial, second: Polynomial) -> float | None:
    """The number k with first = k · second, if there is one."""
    if second and not first:
        return 0.0
    if not second or first.keys() != second.keys():
        return None
    monomial = next(iter(first))
    factor = first[monomial] / second[monomial]
    if len(first) > 1 and plus(first, second, -factor):
        return None
    return factor


def nearly_equal(first: Polynomial, second: Polynomial, share: float) -> bool:
    """Term by term, to within a share of each."""
    if first.keys() != second.keys():
        return False
    return all(abs(c - second[m]) <= share * max(abs(c), abs(second[m])) for m, c in first.items())


def fingerprint(polynomial: Polynomial) -> Hashable:
    """The same for equal polynomials."""
    return frozenset([(monomial, float(f"{coefficient:.8e}")) for monomial, coefficient in polynomial.items()])


def monic(polynomial: Polynomial) -> Polynomial:
    return scaled(polynomial, 1 / polynomial[leading(polynomial)])


def leading(polynomial: Polynomial) -> Monomial:
    return max(polynomial, key=lambda monomial: (len(monomial), list(map(_by_key, monomial))))


def in_powers_of(unknown: Quantity, polynomial: Polynomial) -> list[Polynomial]:
    """The coefficients of 1, u, u², …, which are polynomials in the other unknowns."""
    powers: list[Polynomial] = [{} for _ in range(max(m.count(unknown) for m in polynomial) + 1)]
    for monomial, coefficient in polynomial.items():
        powers[monomial.count(unknown)][tuple(q for q in monomial if q is not unknown)] = coefficient
    return powers


def eliminate(unknown: Quantity, linear: Polynomial, other: Polynomial) -> Polynomial:
    """Solve `linear` = 0 for the unknown, put that into `other` and clear the denominator."""
    rest, slope = in_powers_of(unknown, linear)
    *lower, result = in_powers_of(unknown, other)
    scale = slope
    for coefficient in reversed(lower):
        result = plus(times(coefficient, scale), times(result, rest), -1)
        scale = times(scale, slope)
    return result


def real_roots(coefficients: list[float], overshoot: float = NOISE) -> list[float]:
    """The real roots of c₀ + c₁x + c₂x² + …, in closed form where a school formula gives one."""
    if not coefficients[0]:
        return [0.0, *(root for root in real_roots(coefficients[1:], overshoot) if root)]
    if len(coefficients) <= 2:
        return [-coefficients[0] / slope for slope in coefficients[1:]]
    if not any(coefficients[1::2]):
        squares = [square for square in real_roots(coefficients[::2], overshoot) if square > 0]
        return [sign * call("sqrt", square) for square in squares for sign in (1, -1)]
    if len(coefficients) > 3:
        return _decimal_roots(list(map(float, coefficients)))
    c, b, a = coefficients
    middle = -b / (2 * a)
    spread = middle * middle - c / a
    if spread < -overshoot * middle * middle:  # rounded givens can push a double root just out of reach
        return []
    if spread <= NOISE * middle * middle:
        return [middle]
    return [middle + call("sqrt", spread), middle - call("sqrt", spread)]


def _decimal_roots(coefficients: list[float]) -> list[float]:
    """Floating point scatters a multiple root into a ring of false ones, so it is found from the derivative."""
    import numpy

    def vanishes(x: float) -> bool:
        terms = [c * x**power for power, c in enumerate(coefficients)]
        return abs(sum(terms)) <= 1e-12 * sum(map(abs, terms))

    derivative = [power * c for power, c in enumerate(coefficients)][1:]
    multiple = list(filter(vanishes, real_roots(derivative)))
    roots = []
    for root in numpy.roots(coefficients[::-1]):
        in_a_ring = any(vanishes(centre + (root.real - centre) / math.pi) for centre in multiple)
        if not root.imag and not in_a_ring:
            roots.append(float(root.real))
    return roots + multiple
