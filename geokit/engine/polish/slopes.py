"""How an equation ties its quantities together near the figure's own values: its gradient.

With slopes, the search can tell whether some equations fix an unknown, and need not solve them.
"""

from __future__ import annotations

import math
from zlib import crc32

from geokit.engine.algebra import Algebra
from geokit.engine.algebra.exact import FUNCTIONS
from geokit.engine.statements import Equation, Operation, Quantity, Value

Slopes = dict[Quantity, float]

CLOSE = 1e-7  # relative
STEP = 1e-6  # relative, for the derivative of a function


class Point:
    """A value for every quantity: its own if that is known, and else any that obeys the linear equations."""

    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self.values: dict[Quantity, float] = {}

    def __getitem__(self, quantity: Quantity) -> float:
        if quantity not in self.values:
            row = self.algebra.rows.get(quantity)
            if row is None:
                self.values[quantity] = 10 + 10 * crc32(quantity.key.encode()) / 2**32
            else:
                terms = (factor * math.prod(self[q] for q in term) for term, factor in row.polynomial.items())
                self.values[quantity] = sum(terms)
        return self.values[quantity]

    def slopes(self, equation: Equation) -> Slopes | None:
        """Of the left side less the right. None if the equation is not true here, or a quantity has no effect."""
        try:
            (left, of_left), (right, of_right) = map(self._measured, equation)
        except (ArithmeticError, ValueError):
            return None
        if not math.isclose(left, right, rel_tol=CLOSE, abs_tol=1e-10):
            return None
        slopes = _sum([(1, of_left), (-1, of_right)])
        effects = [abs(slope * (self[quantity] or 1)) for quantity, slope in slopes.items()]
        return None if min(effects, default=0) <= CLOSE * max(effects, default=0) else slopes

    def _measured(self, value: Value) -> tuple[float, Slopes]:
        if type(value) is Quantity:
            return self[value], {value: 1.0}
        if type(value) is not Operation:
            return float(value), {}  # type: ignore[arg-type]
        parts = list(map(self._measured, value.operands))
        numbers = [number for number, _ in parts]
        result = FUNCTIONS[value.operator](*numbers)
        terms = [(_derivative(value.operator, numbers, i), slopes) for i, (_, slopes) in enumerate(parts) if slopes]
        return result, _sum(terms)


def _derivative(operator: str, operands: list[float], i: int) -> float:
    """By the i-th operand."""
    match operator, operands:
        case "+", _:
            return 1
        case "-", _:
            return -1 if i else 1
        case "*", _:
            return operands[1 - i]
        case "/", [above, below]:
            return -above / below**2 if i else 1 / below
    step = STEP * (abs(operands[i]) or 1)
    nudged = ([*operands[:i], operands[i] + by, *operands[i + 1 :]] for by in (-step, step))
    low, high = (FUNCTIONS[operator](*numbers) for numbers in nudged)
    return (high - low) / (2 * step)


def _sum(terms: list[tuple[float, Slopes]]) -> Slopes:
    total: Slopes = {}
    for factor, slopes in terms:
        for quantity, slope in slopes.items():
            total[quantity] = total.get(quantity, 0.0) + factor * slope
    return total


def cancel(terms: list[float]) -> bool:
    return abs(sum(terms)) <= CLOSE * sum(map(abs, terms))
