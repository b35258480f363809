"""The linear part: each solved quantity as a sum of the quantities that are still free.

A *support* is a set of facts, held as the bits of an integer. Every row carries the facts that it came from.
"""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, Self

from geokit.engine.algebra.exact import Exact, call
from geokit.engine.algebra.polynomials import Polynomial, constant, fingerprint, plus, ratio, times
from geokit.engine.statements import Operation, Quantity, Value

# A function of an unknown stands in a polynomial as a quantity of one of these kinds.
FUNCTION_KINDS = frozenset({"sin", "cos", "tan", "sqrt", "^", "max", "min"})
# Higher ranks are solved for first, so that what stays free is what a student would call the unknown.
RANK = {"variable": 0, "label": 1, "radius": 1, "length": 2, "angle": 2}
DOMAINS = {"variable": (-math.inf, math.inf), "angle": (0.0, 180.0), "arc": (0.0, 360.0), "label": (0.0, 360.0)}
HIGHEST_POWER = 12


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
    def __init__(self, number: Callable[[Any], float] = float) -> None:
        self.number = number
        self.one: Polynomial = {(): number(1)}
        self.rows: dict[Quantity, Row] = {}
        self.bounds: dict[Quantity, Bounds] = {}
        self.used = 0  # the support of every row that `fraction` has read since this was last cleared
        self._keys: dict[Value, Hashable] = {}

    def fork(self) -> Self:
        twin = copy.copy(self)
        twin.rows, twin.bounds = dict(self.rows), dict(self.bounds)
        return twin

    def fraction(self, value: Value) -> tuple[Polynomial, Polynomial]:
        """An expression as a numerator and a denominator in the free quantities."""
        one = self.one
        if type(value) is Quantity:
            row = self.rows.get(value)
            if row is None:
                return {(value,): one[()]}, one
            self.used |= row.support
            return row.polynomial, one
        if type(value) is not Operation:
            return ({(): self.number(value)} if value else {}), one
        operator = value.operator
        if operator not in "+-*/":
            return self._function(value)
        (a, b), (c, d) = self.fraction(value.operands[0]), self.fraction(value.operands[1])
        if operator == "*":
            return times(a, c), (d if b is one else times(b, d))
        if operator == "/":
            return self._divided(a if d is one else times(a, d), c if b is one else times(b, c))
        sign = 1 if operator == "+" else -1
        return (plus(a, c, sign), b) if b is d else (plus(times(a, d), times(c, b), sign), times(b, d))

    def _divided(self, above: Polynomial, below: Polynomial) -> tuple[Polynomial, Polynomial]:
        if (number := constant(below)) is not None:
            return plus({}, above, 1 / number), self.one
        if (number := ratio(above, below)) is not None:
            return ({(): number} if number else {}), self.one
        return above, below

    def _function(self, operation: Operation) -> tuple[Polynomial, Polynomial]:
        name, one = operation.operator, self.one
        if name == "pi":
            return {(): Exact(math.pi, "pi") if self.number is Exact else math.pi}, one
        (above, below), *rest = fractions = [self.fraction(operand) for operand in operation.operands]
        if name == "neg":
            return plus({}, above, -1), below
        power = constant(rest[0][0]) if name == "^" else None
        if power is not None and power.is_integer() and 0 < abs(power) <= HIGHEST_POWER:
            a, b = above, below
            for _ in range(int(abs(power)) - 1):
                a, b = times(a, above), b if below is one else times(b, below)
            return (a, b) if power > 0 else self._divided(b, a)
        numbers = [n for a, b in fractions if b is one and (n := constant(a)) is not None]
        if len(numbers) == len(fractions):
            number = call(name, *map(self.number, numbers))
            return ({(): number} if number else {}), one
        operands = operation.operands
        if below is one and not rest and len(above) == 1 and len(free := next(iter(above))) == 1 and above[free] == 1:
            operands = free  # so that the sines of equal angles are one unknown
        return {(Quantity(name, operands),): one[()]}, one

    def value(self, expression: Value) -> float | None:
        """The number that an expression equals, if that is known."""
        if type(expression) is Quantity:
            row = self.rows.get(expression)
            return None if row is None else constant(row.polynomial)
        try:
            above, below = self.fraction(expression)
        except (ArithmeticError, ValueError):
            return None
        return constant(above) if below is self.one else None

    def key(self, expression: Value) -> Hashable:
        """Two expressions have the same key just when the rows make them equal."""
        key = self._keys.get(expression)
        if key is None:
            above, below = self.fraction(expression)
            key = fingerprint(above) if below is self.one else (fingerprint(above), fingerprint(below))
            self._keys[expression] = key
        return key

    def support_of(self, *expressions: Value) -> int:
        self.used = 0
        for expression in expressions:
            self.fraction(expression)
        return self.used

    def add_row(self, polynomial: Polynomial, support: int) -> Quantity:
        """Record that a linear polynomial is zero: solve it for one quantity, and put that into the other rows."""
        pivot = max((monomial for monomial in polynomial if monomial), key=lambda m: RANK.get(m[0].kind, 3))
        factor = -1 / polynomial[pivot]
        solved = {monomial: c * factor for monomial, c in polynomial.items() if monomial != pivot}
        changed = {pivot[0]: Row(solved, support)}
        for quantity, row in self.rows.items():
            if pivot in row.polynomial:
                rest = dict(row.polynomial)
                changed[quantity] = Row(plus(rest, solved, rest[pivot]), row.support | support)
                del changed[quantity].polynomial[pivot]
        for quantity, row in changed.items():
            if not all(map(math.isfinite, row.polynomial.values())):
                raise OverflowError
            number = constant(row.polynomial)
            if number is not None and not self.allows(quantity, number):
                raise Contradiction(row.support | self.bounds_of(quantity).support)
        self.rows.update(changed)
        self._keys = {}
        return pivot[0]

    def bounds_of(self, quantity: Quantity) -> Bounds:
        return self.bounds.get(quantity) or Bounds(*DOMAINS.get(quantity.kind, (0.0, math.inf)))

    def allows(self, quantity: Quantity, number: float) -> bool:
        low, high, _ = self.bounds_of(quantity)
        return low + 1e-12 < number <= high + 1e-7

    def objection(self, unknown: Quantity, number: float) -> int | None:
        """The support of a reason why a free quantity cannot be this number, such as a length that goes negative."""
        if not self.allows(unknown, number):
            return self.bounds_of(unknown).support
        for quantity, (polynomial, support) in self.rows.items():
            if (unknown,) in polynomial and len(polynomial) == 1 + (() in polynomial):
                offset = polynomial.get((), 0.0)
                result = polynomial[(unknown,)] * number + offset
                if not self.allows(quantity, result if abs(result) > 1e-9 * abs(offset) else 0.0):
                    return support | self.bounds_of(quantity).support
        return None

    def positive(self, unknown: Quantity) -> int | None:
        """The support of the fact that a free quantity is positive, if it must be."""
        if unknown.kind != "variable":
            return None if unknown.kind in FUNCTION_KINDS else 0
        for quantity, (polynomial, support) in self.rows.items():
            if quantity.kind != "variable" and len(polynomial) == 1 and polynomial.get((unknown,), 0) > 0:
                return support
        return None
