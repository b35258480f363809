"""The linear table: each solved quantity as a sum of the quantities that are still free.

This is Gaussian elimination, one equation at a time, as in AlphaGeometry. After a + b = 90 and b = 2x the rows are
a = 90 − 2x and b = 2x. Every row carries its support: the facts that it came from, as the bits of an integer.
"""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, Self

from geokit.engine.algebra.exact import Exact, call
from geokit.engine.algebra.polynomials import (
    NOISE,
    Polynomial,
    constant,
    fingerprint,
    plus,
    ratio,
    scaled,
    times,
    unknowns,
    without,
)
from geokit.engine.operators import ARITHMETIC
from geokit.engine.statements import Operation, Quantity, Value

# A function of an unknown stands in a polynomial as a quantity of one of these kinds.
FUNCTION_KINDS = frozenset({"sin", "cos", "tan", "sqrt", "^", "max", "min"})
# Higher ranks are solved for first, so that what stays free is what a student would call the unknown.
RANK = {"variable": 0, "label": 1, "radius": 1, "length": 2, "angle": 2}
DOMAINS = {"variable": (-math.inf, math.inf), "angle": (0.0, 180.0), "arc": (0.0, 360.0), "label": (0.0, 360.0)}
POSITIVE = (0.0, math.inf)  # the domain of any other kind
STATED_RANGES = {"acute": (0.0, 90.0), "obtuse": (90.0, 180.0)}
HIGHEST_POWER = 12

Quotient = tuple[Polynomial, Polynomial]


class Contradiction(Exception):
    def __init__(self, support: int) -> None:
        super().__init__(support)
        self.support = support


class Row(NamedTuple):
    polynomial: Polynomial
    support: int


class Bounds(NamedTuple):
    low: float
    high: float
    support: int = 0


class LinearSystem:
    """`number` is `float` for the search, and `Exact` for working a proof again in exact forms."""

    def __init__(self, number: Callable[[Any], float] = float) -> None:
        self.number = number
        self.one: Polynomial = {(): number(1)}
        self.rows: dict[Quantity, Row] = {}
        self.bounds: dict[Quantity, Bounds] = {}
        self.used = 0  # the support of every row that `fraction` has read since this was last cleared
        self.divided_by: dict[Value, None] = {}  # likewise, the denominators it has read that could be zero
        self.cut_short: set[str] = set()  # the limits that were reached. All forks share it
        self._keys: dict[Value, Hashable] = {}

    def fork(self) -> Self:
        twin = copy.copy(self)
        twin.rows = dict(self.rows)
        twin.bounds = dict(self.bounds)
        twin.divided_by = {}
        return twin

    def add_row(self, polynomial: Polynomial, support: int) -> Quantity:
        """Record that a linear polynomial is zero: solve it for one quantity, and put that into the other rows."""
        pivot = max(unknowns(polynomial), key=lambda quantity: RANK.get(quantity.kind, 3))
        term = (pivot,)
        solved = scaled(without(term, polynomial), -1 / polynomial[term])
        changed = {pivot: Row(solved, support)}
        for quantity, row in self.rows.items():
            if term in row.polynomial:
                substituted = plus(without(term, row.polynomial), solved, row.polynomial[term])
                changed[quantity] = Row(substituted, row.support | support)
        for quantity, row in changed.items():
            self._check_row(quantity, row)
        self.rows.update(changed)
        self._keys = {}
        return pivot

    def _check_row(self, quantity: Quantity, row: Row) -> None:
        if not all(map(math.isfinite, row.polynomial.values())):
            raise OverflowError
        number = constant(row.polynomial)
        if number is not None and not self.allows(quantity, number):
            raise Contradiction(row.support | self.bounds_of(quantity).support)

    def fraction(self, value: Value) -> Quotient:
        """An expression as a numerator and a denominator in the free quantities."""
        if type(value) is Quantity:
            row = self.rows.get(value)
            if row is None:
                return {(value,): self.one[()]}, self.one
            self.used |= row.support
            return row.polynomial, self.one
        if type(value) is not Operation:
            return self._constant(value)
        if value.operator not in ARITHMETIC:
            return self._function(value)
        a, b = self.fraction(value.operands[0])
        c, d = self.fraction(value.operands[1])
        if value.operator == "*":
            return times(a, c), self._times(b, d)
        if value.operator == "/":
            self._note_divisor(value.operands[1])
            return self._divided(self._times(a, d), self._times(b, c))
        sign = 1 if value.operator == "+" else -1
        if b is d:
            return plus(a, c, sign), b
        return plus(times(a, d), times(c, b), sign), times(b, d)

    def _note_divisor(self, divisor: Value) -> None:
        if _could_be_zero(divisor):
            self.divided_by[divisor] = None

    def _constant(self, number: Any) -> Quotient:
        if not number:
            return {}, self.one
        return {(): self.number(number)}, self.one

    def _times(self, first: Polynomial, second: Polynomial) -> Polynomial:
        """Most denominators are the very object `self.one`, and stay so."""
        if first is self.one:
            return second
        if second is self.one:
            return first
        return times(first, second)

    def _divided(self, above: Polynomial, below: Polynomial) -> Quotient:
        if (number := constant(below)) is not None:
            return scaled(above, 1 / number), self.one
        if (number := ratio(above, below)) is not None:
            return self._constant(number)
        return above, below

    def _function(self, operation: Operation) -> Quotient:
        name = operation.operator
        if name == "pi":
            return self._constant(Exact(math.pi, "pi"))
        fractions = [self.fraction(operand) for operand in operation.operands]
        above, below = fractions[0]
        if name == "neg":
            return scaled(above, -1), below
        if name in ("max", "min") and all(divisor is self.one for _, divisor in fractions):
            leads = [constant(plus(each, above, -1)) for each, _ in fractions]  # x + 2 is more than x, whatever x is
            known = [lead for lead in leads if lead is not None]
            if len(known) == len(leads) and constant(above) is None:
                return fractions[known.index(max(known) if name == "max" else min(known))]
        if name == "^":
            power = constant(fractions[1][0])
            if power is not None and power < 0:
                self._note_divisor(operation.operands[0])
            if power and power.is_integer():
                if abs(power) <= HIGHEST_POWER:
                    return self._power(above, below, int(power))
                if constant(above) is None:
                    self.cut_short.add(f"powers over {HIGHEST_POWER} are not multiplied out")
        numbers = [constant(a) for a, b in fractions if b is self.one]
        if len(numbers) == len(fractions) and None not in numbers:
            return self._constant(call(name, *map(self.number, numbers)))
        operands = operation.operands
        if len(operands) == 1 and below is self.one and len(above) == 1:
            ((monomial, coefficient),) = above.items()
            if len(monomial) == 1 and coefficient == 1:
                operands = monomial  # so that the sines of equal angles are one unknown
        return {(Quantity(name, operands),): self.one[()]}, self.one

    def _power(self, above: Polynomial, below: Polynomial, power: int) -> Quotient:
        a, b = above, below
        for _ in range(abs(power) - 1):
            a = times(a, above)
            b = self._times(b, below)
        if power < 0:
            return self._divided(b, a)
        return a, b

    def value(self, expression: Value) -> float | None:
        """The number that an expression equals, if that is known."""
        if type(expression) is Quantity:
            row = self.rows.get(expression)
            return None if row is None else constant(row.polynomial)
        try:
            above, below = self.fraction(expression)
        except (ArithmeticError, ValueError):
            return None
        number = constant(above) if below is self.one else None
        return number if number is not None and math.isfinite(number) else None

    def key(self, expression: Value) -> Hashable:
        """Two expressions have the same key just when the rows make them equal."""
        key = self._keys.get(expression)
        if key is None:
            above, below = self.fraction(expression)
            key = fingerprint(above)
            if below is not self.one:
                key = key, fingerprint(below)
            self._keys[expression] = key
        return key

    def support_of(self, *expressions: Value) -> int:
        self.used = 0
        for expression in expressions:
            self.fraction(expression)
        return self.used

    def bounds_of(self, quantity: Quantity) -> Bounds:
        return self.bounds.get(quantity) or Bounds(*DOMAINS.get(quantity.kind, POSITIVE))

    def allows(self, quantity: Quantity, number: float) -> bool:
        low, high, _ = self.bounds_of(quantity)
        return low + 1e-12 < number <= high + 1e-7

    def objection(self, unknown: Quantity, number: float) -> int | None:
        """The support of a reason why a free quantity cannot be this number, such as a length that goes negative."""
        if not self.allows(unknown, number):
            return self.bounds_of(unknown).support
        for quantity, (polynomial, support) in self.rows.items():
            if (unknown,) in polynomial and polynomial.keys() <= {(unknown,), ()}:
                offset = polynomial.get((), 0.0)
                result = polynomial[(unknown,)] * number + offset
                if abs(result) <= NOISE * abs(offset):
                    result = 0.0
                if not self.allows(quantity, result):
                    return support | self.bounds_of(quantity).support
        return None

    def positive(self, unknown: Quantity) -> int | None:
        """The support of the fact that a free quantity is positive, if it must be."""
        if unknown.kind in FUNCTION_KINDS:
            return None
        if unknown.kind != "variable":
            return 0
        for quantity, (polynomial, support) in self.rows.items():
            if quantity.kind != "variable" and len(polynomial) == 1 and polynomial.get((unknown,), 0) > 0:
                return support
        return None


def _could_be_zero(value: Value) -> bool:
    """Measures are positive, and so are their products and sines."""
    if type(value) is Operation:
        return value.operator in ("+", "-", "cos") or any(map(_could_be_zero, value.operands))
    return type(value) is Quantity and value.kind == "variable"
