"""Conditions as arrays: for many trial models at once, each one's residuals and their Jacobian.

A trial is a row: the x and y of each point, and then each number of its own, all in units of their typical size.
A condition is a polynomial in atoms, and is scaled so that its largest term is about 1.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import median

import numpy as np

from geokit.engine.algebra import polynomials as poly
from geokit.engine.algebra.linear import FUNCTION_KINDS, LinearSystem
from geokit.engine.model.conditions import OF_TWO_STEPS, Condition
from geokit.engine.model.measuring import ON_ARRAYS, Array
from geokit.engine.statements import Quantity, Value

DEGREES = 180 / math.pi
NUDGE = 1e-6
ENTRIES = 8  # an atom depends on at most four points


class System:
    """`typical` has the values that are known, and `size` is the length that one unit of a coordinate stands for."""

    def __init__(
        self,
        points: Sequence[str],
        conditions: Iterable[Condition],
        typical: Mapping[Quantity, float],
        size: float,
        numbers: Iterable[Quantity] = (),
    ) -> None:
        self.points = list(points)
        self.size = size
        self.conditions: list[Condition] = []
        self.origins: list[int] = []  # for each, the place among those handed in of the one that it comes from
        self._polynomials: list[poly.Polynomial] = []
        self._operands: dict[Quantity, list[Quantity]] = {}  # of each function, as numbers of their own
        self._defined_by: dict[Quantity, int] = {}  # each operand's condition
        for origin, condition in enumerate(conditions):
            self._add(condition, origin)
        found = [*numbers, *(atom for polynomial in self._polynomials for atom in poly.unknowns(polynomial))]
        found = list(dict.fromkeys(found))
        self.of_points = [atom for atom in found if atom.kind in ("length", *OF_TWO_STEPS)]
        self.numbers = [atom for atom in found if atom not in self.of_points and atom not in self._operands]
        self.atoms = [*self.of_points, *self.numbers, *self._operands]
        self.width = 2 * len(self.points) + len(self.numbers)
        self.units = self._units(typical)
        self._number_units = np.array([self.units[number] for number in self.numbers])
        self.is_equation = np.array([condition.sign == "=" for condition in self.conditions], dtype=bool)
        self.is_strict = np.array([condition.sign == "<" for condition in self.conditions], dtype=bool)
        self._index_atoms()
        self._index_terms()

    def _add(self, condition: Condition, origin: int) -> None:
        """As right − left, which is to be zero or positive. A function's operands become numbers of their own."""
        algebra = LinearSystem()
        a, b = algebra.fraction(condition.left)
        c, d = algebra.fraction(condition.right)
        polynomial = poly.plus(poly.times(c, b), poly.times(a, d), -1)
        if condition.sign != "=":  # so that a negative denominator cannot turn it round
            polynomial = poly.times(polynomial, poly.times(b, d))
        self.conditions.append(condition)
        self.origins.append(origin)
        self._polynomials.append(polynomial)
        for function in poly.unknowns(polynomial):
            if function.kind in (*FUNCTION_KINDS, "abs", "sign") and function not in self._operands:
                self._operands[function] = [Quantity("operand", (function, i)) for i in range(len(function.names))]
                for operand, value in zip(self._operands[function], function.names):
                    self._defined_by[operand] = len(self.conditions)
                    self._add(Condition(operand, "=", value), origin)

    def _units(self, typical: Mapping[Quantity, float]) -> dict[Quantity, float]:
        """Each atom's typical size. A variable's is what makes its term as large as the others beside it."""
        units = dict.fromkeys(self.atoms, 1.0)
        for atom in self.atoms:
            if atom.kind in ("turn", "label"):
                units[atom] = DEGREES
            elif atom.kind in ("length", "radius", "base", "height", "median"):
                units[atom] = abs(typical.get(atom) or self.size)
        balanced = [number for number in self.numbers if number.kind in ("variable", "region", "operand")]
        for number in 2 * balanced:  # twice, since one may be balanced against another
            balances = []
            for polynomial in self._polynomials:
                if (number,) in polynomial and len(polynomial) > 1:
                    others = poly.without((number,), polynomial)
                    balances.append(_largest_term(others, units) / abs(polynomial[(number,)]))
            units[number] = median(balances or [self.size])
            for function, operands in self._operands.items():
                if function.kind in ("abs", "max", "min", "sqrt"):
                    units[function] = ON_ARRAYS[function.kind](*(units[operand] for operand in operands))
        return units

    def _index_atoms(self) -> None:
        """Which columns each atom depends on. A length is a step measured against the unit."""
        index = {point: i for i, point in enumerate(self.points)}
        ends = [[index[point] for point in (atom.names * 2)[:4]] for atom in self.of_points]
        self._ends = np.array(ends, dtype=int).reshape(-1, 4).T
        kinds = np.array([atom.kind for atom in self.of_points], dtype=str)
        self._is = {kind: kinds == kind for kind in ("length", *OF_TWO_STEPS)}
        self._column = {number: 2 * len(index) + i for i, number in enumerate(self.numbers)}
        self._columns = np.zeros((len(self.atoms) + 1, ENTRIES), dtype=int)
        for row, atom in enumerate(self.atoms):
            if row < len(ends):
                self._columns[row] = [2 * point + axis for point in ends[row] for axis in (0, 1)]
            else:
                own = [self._column[number] for number in self._operands.get(atom, [atom])]
                if len(own) > ENTRIES:
                    raise OverflowError(f"{atom.kind} has too many operands")
                self._columns[row] = np.resize(own, ENTRIES)

    def _index_terms(self) -> None:
        """Each term as a coefficient and some atoms, padded with the constant atom 1, which is the last."""
        index = {atom: i for i, atom in enumerate(self.atoms)}
        one = len(self.atoms)
        degree = max([2, *map(poly.degree, self._polynomials)])
        rows, coefficients, factors = [], [], []
        for row, polynomial in enumerate(self._polynomials):
            scale = _largest_term({term: c for term, c in polynomial.items() if term}, self.units) or 1.0
            for term, coefficient in polynomial.items():
                rows.append(row)
                coefficients.append(coefficient / scale)
                factors.append([index[atom] for atom in term] + [one] * (degree - len(term)))
        self._factors = np.array(factors, dtype=int).reshape(-1, degree)
        self._sums = np.zeros((len(rows), len(self.conditions)))
        self._sums[range(len(rows)), rows] = coefficients

        # One entry for each factor that can change: its term's derivative is the product of the other factors.
        still = {one, *(index[atom] for atom in self.of_points if atom.kind == "side")}
        entries = [(term, i) for term, atoms in enumerate(factors) for i in range(degree) if atoms[i] not in still]
        terms = np.array([term for term, _ in entries], dtype=int)
        others = [factors[term][:i] + factors[term][i + 1 :] for term, i in entries]
        self._entry_atoms = np.array([factors[term][i] for term, i in entries], dtype=int)
        self._entry_others = np.array(others, dtype=int).reshape(-1, degree - 1)
        self._entry_coefficients = np.array(coefficients)[terms]
        self._entry_cells = np.array(rows, dtype=int)[terms, None] * self.width + self._columns[self._entry_atoms]
        involves = np.zeros(len(self.conditions) * self.width, dtype=bool)
        involves[self._entry_cells] = True
        self.involves = involves.reshape(len(self.conditions), self.width)

    def places(self, rows: Array) -> Array:
        """[trial, point], as complex numbers in units of `size`."""
        return np.ascontiguousarray(rows[:, : 2 * len(self.points)]).view(complex)

    def values(self, rows: Array) -> dict[Quantity, Value]:
        """The numbers of their own, in the problem's units."""
        return dict(zip(self.numbers, (rows[:, 2 * len(self.points) :] * self._number_units).T))

    def with_operands(self, rows: Array) -> Array:
        """Each operand set to what it stands for. At a guess, the A of sin A would pull every trial to one root."""
        rows = rows.copy()
        for operand, condition in reversed(self._defined_by.items()):  # the inner functions first
            residuals, jacobian = self.linearise(rows)
            column = self._column[operand]
            step = residuals[:, condition] / jacobian[:, condition, column]
            rows[:, column] -= np.where(np.isfinite(step), step, 0)
        return rows

    def linearise(self, rows: Array) -> tuple[Array, Array]:
        """[trial, condition] and [trial, condition, column]: right − left, and its derivatives."""
        values, slopes = self._atoms(rows)
        residuals = _product(values, self._factors) @ self._sums
        weights = _product(values, self._entry_others) * self._entry_coefficients
        entries = slopes[:, self._entry_atoms] * weights[:, :, None]
        cells = len(self.conditions) * self.width
        places = self._entry_cells.ravel() + cells * np.arange(len(rows))[:, None]
        jacobian = np.bincount(places.ravel(), entries.ravel(), cells * len(rows))
        return residuals, jacobian.reshape(len(rows), len(self.conditions), self.width)

    def _atoms(self, rows: Array) -> tuple[Array, Array]:
        """Each atom's value, and its derivatives by the columns that it depends on."""
        values = np.ones((len(rows), len(self.atoms) + 1))
        slopes = np.zeros((*values.shape, ENTRIES))
        first_number = len(self.of_points)
        first_function = first_number + len(self.numbers)
        values[:, :first_number] = self._of_points(rows, slopes[:, :first_number].view(complex))
        values[:, first_number:first_function] = rows[:, 2 * len(self.points) :] * self._number_units
        slopes[:, first_number:first_function, 0] = self._number_units
        for row, (function, operands) in enumerate(self._operands.items(), first_function):
            arguments = [rows[:, self._column[operand]] * self.units[operand] for operand in operands]
            compute = ON_ARRAYS[function.kind]
            values[:, row] = compute(*arguments)
            for i, operand in enumerate(operands):
                nudged = [*arguments[:i], arguments[i] + NUDGE * self.units[operand], *arguments[i + 1 :]]
                slopes[:, row, i] = (compute(*nudged) - values[:, row]) / NUDGE
        return values, slopes

    def _of_points(self, rows: Array, slopes: Array) -> Array:
        """Each is a function of w = cd/ab, and changes by the real part of `rate` times the change in log w."""
        at = self.places(rows)
        a, b, c, d = self._ends
        first = np.where(self._is["length"], 1 / self.size, at[:, b] - at[:, a] + 1e-12)
        second = at[:, d] - at[:, c] + 1e-12
        w = second / first
        size = abs(w)
        heading = w / size
        values = np.sign(w.imag)
        rate = np.zeros_like(w)
        for kind, value, change in (
            ("length", size, size),
            ("along", w.real, w),
            ("across", w.imag, -1j * w),
            ("sine", heading.imag, -1j * heading.real),
            ("cosine", heading.real, 1j * heading.imag),
            ("turn", np.angle(w, deg=True), -1j * DEGREES),
        ):
            np.copyto(values, value, where=self._is[kind])
            np.copyto(rate, change, where=self._is[kind])
        slopes[..., 1] = np.where(self._is["length"], 0, -(rate / first).conjugate())
        slopes[..., 0] = -slopes[..., 1]
        slopes[..., 3] = (rate / second).conjugate()
        slopes[..., 2] = -slopes[..., 3]
        return values


def _largest_term(polynomial: poly.Polynomial, units: Mapping[Quantity, float]) -> float:
    return max((abs(c) * math.prod(units[atom] for atom in term) for term, c in polynomial.items()), default=0.0)


def _product(values: Array, factors: Array) -> Array:
    product = values[:, factors[:, 0]]
    for column in factors.T[1:]:
        product = product * values[:, column]
    return product
