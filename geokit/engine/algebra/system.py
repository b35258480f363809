"""The whole algebra: an equation that is not linear waits until it becomes so, or can be solved."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple, Self

from geokit.engine import clock
from geokit.engine.algebra import polynomials as poly
from geokit.engine.algebra.combining import combination, consequences, elimination
from geokit.engine.algebra.exact import call
from geokit.engine.algebra.linear import FUNCTION_KINDS, STATED_RANGES, Bounds, Contradiction, LinearSystem, Row
from geokit.engine.algebra.misses import FLOATING_POINT, ROUNDED_GIVENS, Allowance, is_about_angles, is_linear
from geokit.engine.algebra.polynomials import Monomial, Polynomial
from geokit.engine.statements import ORDERS, Equation, Operation, Quantity, Relation, Value, quantities

__all__ = ["Algebra", "Contradiction"]


class Waiting(NamedTuple):
    equation: Equation
    source: int  # the support of the equation itself
    reduced: Row
    depends_on: frozenset[Quantity]


class Algebra(LinearSystem):
    def __init__(self, number: Callable[[Any], float] = float) -> None:
        super().__init__(number)
        self.waiting: dict[Hashable, Waiting] = {}
        self.choices: dict[Quantity, tuple[list[float], int]] = {}  # an unknown's possible values, and their support
        self.divisors: dict[Value, int] = {}  # denominators that must not become zero, and their equations
        self.orders: dict[Relation, int] = {}  # inequalities with unknowns on both sides, and their facts
        self._scaling = 0  # the equations whose coefficients are measures, which may be rounded
        self._solved: list[Quantity] = []  # since the waiting equations were last looked at
        self._combined = True
        self.rounded = True  # whether the givens may be rounded, so that a small miss is no contradiction
        self.rounding = ROUNDED_GIVENS  # how small

    @property
    def allowance(self) -> Allowance:
        return self.rounding if self.rounded else FLOATING_POINT

    def fork(self) -> Self:
        twin = super().fork()
        twin.waiting = dict(self.waiting)
        twin.choices = dict(self.choices)
        twin.divisors = dict(self.divisors)
        twin.orders = dict(self.orders)
        twin._solved = list(self._solved)
        return twin

    def add(self, equation: Equation, source: int) -> bool:
        """Take in an equation, and say whether it was news. Raises `Contradiction`."""
        try:
            return self._add(equation, source)
        except OverflowError as error:  # too large to work with, which is not to say false
            self.note_overflow(error)
            return False
        except (ZeroDivisionError, ValueError):
            raise Contradiction(source | self.used) from None

    def note_overflow(self, error: OverflowError) -> None:
        if isinstance(error, poly.TooManyTermsError):
            self.cut_short.add(f"a product of over {poly.MOST_TERMS} terms was left out")
        else:
            self.cut_short.add("a number too large for floating point was left out")

    def _add(self, equation: Equation, source: int) -> bool:
        self.divided_by = {}
        left, right = self._sides(equation)
        support = source | self.used
        for divisor in self.divided_by:
            self.divisors.setdefault(divisor, source)
        if self._agree(equation, left, right):
            return False
        difference = poly.plus(left, right, -1)
        if (miss := poly.constant(difference)) is not None:
            if abs(miss) > self._tolerance(equation):
                raise Contradiction(support)
            return False
        if self.rounded and len(difference) - (() in difference) > 1 and not all(map(is_linear, equation)):
            self._scaling |= source
        if self._solve(difference, support):
            return True
        key = poly.fingerprint(poly.monic(difference))
        if key in self.waiting:
            return False
        depends_on = frozenset(self.free_in(*equation))
        self.waiting[key] = Waiting(equation, source, Row(difference, support), depends_on)
        self._combined = False
        return True

    def restrict(self, relation: Relation, source: int) -> None:
        """Take in a bound, such as that an angle is acute, which decides between the roots of an equation."""
        low, high = STATED_RANGES.get(relation.kind, (-math.inf, math.inf))
        margin = 1e-6 if relation.kind == "less" else 0.0
        match relation:
            case Relation("acute" | "obtuse", (Quantity() as quantity,)):
                pass
            case Relation("less" | "at most", (Quantity() as quantity, limit)) if not any(quantities(limit)):
                high = (self.value(limit) or 0.0) - margin
            case Relation("less" | "at most", (limit, Quantity() as quantity)) if not any(quantities(limit)):
                low = (self.value(limit) or 0.0) + margin - 1e-7
            case Relation(kind, parts) if kind in ORDERS:
                self.orders[relation] = source
                self._solved += self.free_in(*parts)
                return
            case _:
                return  # it is tested once its value is known
        old = self.bounds_of(quantity)
        self.bounds[quantity] = Bounds(max(low, old.low), min(high, old.high), source | old.support)
        number = self.value(quantity)
        if number is not None and not self.allows(quantity, number):
            raise Contradiction(source | old.support | self.support_of(quantity))
        self._solved += self.free_in(quantity)

    def why(self, equation: Equation) -> int | None:
        """The support of an equation that already follows, to the precision of floating point."""
        try:
            left, right = self._sides(equation)
            difference = poly.plus(left, right, -1)
        except (ArithmeticError, ValueError):
            return None
        if not difference or (left.keys() == right.keys() and poly.fingerprint(left) == poly.fingerprint(right)):
            return self.used
        if self.waiting and (found := self.waiting.get(poly.fingerprint(poly.monic(difference)))):
            return self.used | found.reduced.support
        return None

    def implies(self, equation: Equation) -> int | None:
        """As `why`, but the equation may also follow from several of those that are waiting."""
        support = self.why(equation)
        if support is None and _has_a_root(equation.right):
            left, right = map(self._squared, equation)
            if left is not None and right is not None:
                return self.implies(Equation(left, right))
        if support is not None or len(self.waiting) < 2:
            return support
        try:
            target = Row(poly.plus(*self._sides(equation), -1), self.used)
            rows = [waiting.reduced for waiting in self.waiting.values()]
            support = combination(target, rows)
            has_functions = any(unknown.kind in FUNCTION_KINDS for unknown in poly.unknowns(target.polynomial))
            if support is None and (has_functions or poly.degree(target.polynomial) > 2):
                return elimination(target, rows, self.positive)
            return support
        except (ArithmeticError, ValueError):
            return None

    def _squared(self, value: Value) -> Value | None:
        """The square of a product, without its root signs. None unless every factor is positive."""
        if isinstance(value, Quantity):
            is_positive = value.kind != "variable" or self.positive(value) is not None or self._names_a_measure(value)
            return value**2 if is_positive else None
        if not any(quantities(value)):
            return value**2 if (self.value(value) or 0) > 0 else None
        assert isinstance(value, Operation)
        if value.operator == "sqrt":
            return value.operands[0]
        squares = [square for square in map(self._squared, value.operands) if square is not None]
        return Operation(value.operator, *squares) if value.operator in ("*", "/") and len(squares) == 2 else None

    def _names_a_measure(self, variable: Quantity) -> bool:
        row = self.rows.get(variable)
        terms = row.polynomial.items() if row else [((), -1.0)]
        return all(c > 0 and all(self.positive(unknown) is not None for unknown in term) for term, c in terms)

    def settle(self, combine: bool = True) -> None:
        """Look again at the waiting equations whose unknowns have changed, until nothing more follows."""
        while self._solved or (combine and not self._combined):
            if not self._solved:
                self._combined = not self._combine()
                continue
            solved = self._solved
            self._solved = []
            for key, waiting in list(self.waiting.items()):
                if not waiting.depends_on.isdisjoint(solved):
                    del self.waiting[key]
                    self.add(waiting.equation, waiting.source)

    def free_in(self, *values: Value) -> Iterator[Quantity]:
        for quantity in quantities(*values):
            row = self.rows.get(quantity)
            if row is None:
                yield quantity
            else:
                yield from poly.unknowns(row.polynomial)

    def count_unknowns(self, *values: Value) -> int:
        return len(set(self.free_in(*values)))

    def _sides(self, equation: Equation) -> tuple[Polynomial, Polynomial]:
        """Both sides in the free quantities, cross-multiplied."""
        clock.check()
        self.used = 0
        a, b = self.fraction(equation.left)
        c, d = self.fraction(equation.right)
        if b is d:
            return a, c
        if (factor := poly.ratio(b, d)) is not None:
            return a, poly.scaled(c, factor)
        if _is_measure_ratio(equation.left) and (factor := poly.ratio(a, c)):
            return poly.scaled(d, factor), b
        return poly.times(a, d), poly.times(c, b)

    def _agree(self, equation: Equation, left: Polynomial, right: Polynomial) -> bool:
        """Whether the two sides say the same, but for rounding."""
        share, degrees, _ = self.allowance
        if not poly.nearly_equal(left, right, share):
            return False
        if abs(left.get((), 0) - right.get((), 0)) > degrees and is_about_angles(equation):
            return False
        if self.used & self._scaling or poly.ratio(left, right) is not None:
            return True
        # Rounding has not reached these coefficients, so 51x + 100 = 50x + 102 is an equation to solve.
        return all(math.isclose(left[term], right[term], rel_tol=FLOATING_POINT.share) for term in left if term)

    def _tolerance(self, equation: Equation) -> float:
        if is_about_angles(equation):
            return self.allowance.degrees
        if any(type(side) is Operation and side.operator not in "+-" for side in equation):
            return 1e-9  # products and ratios were compared side against side
        rows = [self.rows[q].polynomial for q in quantities(*equation) if q in self.rows]
        return self.allowance.share * max((abs(row.get((), 0.0)) for row in rows), default=0.0)

    def _solve(self, polynomial: Polynomial, support: int) -> bool:
        """Turn `polynomial = 0` into a row, if it is linear or has just one admissible root."""
        unknowns = poly.unknowns(polynomial)
        has_functions = any(unknown.kind in FUNCTION_KINDS for unknown in unknowns)
        if has_functions and len(unknowns) == 1:
            return self._invert(unknowns[0], polynomial, support)
        if poly.degree(polynomial) == 1 and not has_functions:
            self._solved.append(self.add_row(polynomial, support))
            if (conflict := self._impossibility()) is not None:
                raise Contradiction(conflict)
            return True
        if len(unknowns) == 1:
            return self._choose(unknowns[0], self._roots(unknowns[0], polynomial), support)
        for unknown in unknowns:
            if all(unknown in monomial for monomial in polynomial) and (why := self.positive(unknown)) is not None:
                return self._solve({_without(unknown, m): c for m, c in polynomial.items()}, support | why)
        if len(unknowns) == 2 and not has_functions and len(set(map(len, polynomial))) == 1:
            return self._solve_for_ratio(unknowns[0], unknowns[1], polynomial, support)
        return False

    def _roots(self, unknown: Quantity, polynomial: Polynomial) -> list[float]:
        coefficients = [next(iter(power.values()), 0.0) for power in poly.in_powers_of(unknown, polynomial)]
        return poly.real_roots(coefficients, self.allowance.overshoot)

    def _impossibility(self) -> int | None:
        """The support of the fact that an equation divides by zero, or that an inequality is broken, if so."""
        for (kind, (smaller, larger)), source in self.orders.items():
            spare = self.value(larger - smaller)
            if spare is not None and spare < (1e-9 if kind == "less" else -1e-9):
                return source | self.support_of(smaller, larger)
        for divisor, source in self.divisors.items():
            if self.value(divisor) == 0:
                return source | self.support_of(divisor)
        return None

    def _solve_for_ratio(self, u: Quantity, v: Quantity, polynomial: Polynomial, support: int) -> bool:
        """When every term has the same degree, as in u² = 2v², the equation fixes u : v."""
        reasons = [why for unknown in (u, v) if (why := self.positive(unknown)) is not None]
        ratios = [root for root in self._roots(u, polynomial) if root > 1e-9]
        if len(reasons) < 2 or len(ratios) != 1:
            return False
        return self._solve({(u,): self.one[()], (v,): -ratios[0]}, support | reasons[0] | reasons[1])

    def _invert(self, function: Quantity, polynomial: Polynomial, support: int) -> bool:
        """Solve for the operand of a sine, cosine, tangent, square root or power."""
        if function.kind in ("max", "min") or (function.kind == "^" and not self.value(function.names[1])):
            return False
        operand = function.names[0]
        found = []
        for number in self._roots(function, polynomial):
            found += self._preimages(function, number)
        self.used = 0
        above, below = self.fraction(operand)
        support |= self.used
        if not found:
            raise Contradiction(support)
        unknowns = poly.unknowns(above)
        if type(operand) is Quantity and len(unknowns) > 1 and len(found) > 1:
            found = [number for number in found if self.allows(operand, number)]
            support |= self.bounds_of(operand).support
            self.choices[operand] = found, support
        if len(found) == 1:
            return self._solve(poly.plus(above, below, -found[0]), support)
        if len(unknowns) != 1 or below is not self.one or unknowns[0].kind in FUNCTION_KINDS:
            return False
        roots = [root for number in found for root in self._roots(unknowns[0], poly.plus(above, below, -number))]
        return self._choose(unknowns[0], roots, support)

    def _preimages(self, function: Quantity, number: float) -> list[float]:
        """Where a function takes a value. An angle is from 0° to 180°."""
        name = function.kind
        if name == "^":
            return _bases(number, self.value(function.names[1]) or 0.0)
        if name == "sqrt":
            return [number * number] if number >= 0 else []
        if name == "tan":
            angle = call("atan", number)
            return [angle] if number > 0 else [180 + angle]
        if abs(number) > 1 + self.allowance.overshoot:
            return []
        if abs(number) >= 1 - 1e-12:
            return [call("a" + name, self.number(round(number)))]
        angle = call("a" + name, number)
        return [angle, 180 - angle] if name == "sin" else [angle]

    def _choose(self, unknown: Quantity, roots: list[float], support: int) -> bool:
        admissible = []
        for root in roots:
            objection = self.objection(unknown, root)
            if objection is None and (self.divisors or self.orders):
                trial = self.fork()
                trial.add_row(self._less(unknown, root), 0)
                objection = trial._impossibility()
            if objection is None:
                admissible.append(root)
            else:
                support |= objection
        if not admissible:
            raise Contradiction(support)
        if len(admissible) > 1:
            self.choices[unknown] = admissible, support
            return False
        return self._solve(self._less(unknown, admissible[0]), support)

    def _less(self, unknown: Quantity, number: float) -> Polynomial:
        polynomial: Polynomial = {(unknown,): self.one[()]}
        if number:
            polynomial[()] = -number
        return polynomial

    def _rule_out_roots(self) -> bool:
        """Try each possible value of an unknown: some may be impossible, and the rest may agree on something."""
        for unknown, (roots, support) in self.choices.items():
            if unknown in self.rows:
                continue
            survivors = []
            for root in roots:
                trial = self.fork()
                try:
                    trial._choose(unknown, [root], 0)
                    trial.settle(combine=False)
                    survivors.append(trial)
                except Contradiction as contradiction:
                    support |= contradiction.support
            if not survivors:
                if self.rounded:
                    continue
                raise Contradiction(support)
            for quantity in survivors[0].rows:
                first, *others = (trial.value(quantity) for trial in survivors)
                if first is None or self.value(quantity) is not None:
                    continue
                if all(other is not None and math.isclose(first, other) for other in others):
                    for trial in survivors:
                        support |= trial.rows[quantity].support
                    return self.add(Equation(quantity, first), support)
        return False

    def _combine(self) -> bool:
        """Solve something from several waiting equations at once."""
        simplest_first = sorted(self.waiting.values(), key=lambda waiting: len(waiting.depends_on))
        rows = [waiting.reduced for waiting in simplest_first]
        try:
            if any(self._take_consequence(*row) for row in consequences(rows, self.allowance.share)):
                return True
        except OverflowError as error:
            self.note_overflow(error)
        return self._rule_out_roots()

    def _take_consequence(self, polynomial: Polynomial, support: int) -> bool:
        try:
            if poly.constant(polynomial):
                raise Contradiction(support)
            return bool(polynomial) and self._solve(polynomial, support)
        except Contradiction:
            if not self.rounded:
                raise
            return False  # subtracting two versions of one rounded equation leaves nonsense, not a conflict
        except (ZeroDivisionError, ValueError):
            return False


def _has_a_root(value: Value) -> bool:
    """Whether a product has the root of something unknown as a factor."""
    if type(value) is not Operation:
        return False
    if value.operator == "sqrt":
        return any(quantities(value))
    return value.operator in ("*", "/") and any(map(_has_a_root, value.operands))


def _bases(number: float, exponent: float) -> list[float]:
    """The solutions of bᵉ = number. Only a whole exponent takes a negative base."""
    if not number:
        return [number] if exponent > 0 else []
    odd = exponent % 2 == 1
    if number < 0:
        return [-call("^", -number, 1 / exponent)] if odd else []
    base = call("^", number, 1 / exponent)
    return [base, -base] if exponent % 2 == 0 else [base]


def _without(unknown: Quantity, monomial: Monomial) -> Monomial:
    index = monomial.index(unknown)
    return monomial[:index] + monomial[index + 1 :]


def _is_measure_ratio(value: Value) -> bool:
    """A ratio whose numerator is a measure, which is never zero and so may be cancelled."""
    if type(value) is not Operation or value.operator != "/":
        return False
    above = value.operands[0]
    return type(above) is Quantity and above.kind != "variable"
