"""Find a model that obeys the givens and is easy to read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import median

import numpy as np

from geokit import geometry
from geokit.engine.figure import Figure
from geokit.engine.figure.circles import centre_of
from geokit.engine.model.descent import descend
from geokit.engine.model.guessing import first_guess
from geokit.engine.model.measuring import TINY, Array, Model, shortfall
from geokit.engine.statements import (
    IN_DEGREES,
    OF_A_CIRCLE,
    OF_AN_ARC,
    Equation,
    Quantity,
    Relation,
    Statement,
    canonical,
    quantities_in,
    rotations,
)

GUESSES = 12
INCIDENCE = 3.0  # a point off its line misleads more than a length out of scale does
MARGIN = 0.02
AREAS = ("area", "disc", "sector", "segment")
MEASURABLE = ("length", "angle", "area", "perimeter", "apothem", "circumradius", "height", *OF_A_CIRCLE, *OF_AN_ARC)
# The other relations, such as being a rhombus, have their definitions among the statements.
UNDEFINED = (
    *("parallel", "perpendicular", "perpendicular bisector", "tangent", "similar", "congruent", "equilateral"),
    *("acute", "obtuse", "centre", "centroid", "circumcentre", "incentre", "orthocentre"),
)


class Fit:
    """A trial is a row of numbers: every x, every y, the radii's and the scale's logarithms, then the unknowns.

    `pieces` are the parts of the figure that move apart from each other, and `fixed` the points that may not move.
    """

    def __init__(
        self,
        figure: Figure,
        pieces: Sequence[Sequence[str]],
        statements: Sequence[Statement],
        known: dict[Quantity, float],
        fixed: dict[str, complex],
    ) -> None:
        self.figure = figure
        self.pieces = pieces
        self.fixed = fixed
        self.trust = 0.1 if fixed else 1.0  # in the measures; a drawing that we only complete need not be to scale
        self.points = [point for piece in pieces for point in piece]
        self.trapezoids = [s.parts for s in statements if isinstance(s, Relation) and s.kind == "trapezoid"]
        self.constants = {q: number for q, number in known.items() if not self._is_drawn(q)}
        self.statements: list[Statement] = [Equation(q, n) for q, n in known.items() if self._is_drawn(q)]
        self.unknowns: dict[Quantity, None] = {}
        for statement in statements:
            unknown = [quantity for quantity in quantities_in(statement) if quantity not in known]
            if unknown or (isinstance(statement, Relation) and statement.kind in UNDEFINED):
                self.statements.append(statement)
                self.unknowns |= {quantity: None for quantity in unknown if not self._is_drawn(quantity)}
        self.size = _typical_length(known)

        pairs = [pair for piece in pieces for pair in combinations(piece, 2)]
        corners = [corner for triangle in figure.triangles[:30] for corner in rotations(triangle)]
        beside = []  # a point, and the ends of a line that it is not on
        for piece in pieces:
            for line in self._lines_of(piece):
                beside += [(point, line[0], line[-1]) for point in piece if point not in line]
        self.pairs = self._columns(pairs, 2)
        self.corners = self._columns(corners, 3)
        self.beside = self._columns(beside[:300], 3)
        movable = [point not in fixed for point in self.points]
        self.free = np.array(2 * movable + [True] * (len(figure.circles) + 1 + len(self.unknowns)))

    def _columns(self, groups: Sequence[tuple[str, ...]], width: int) -> Array:
        index = {point: i for i, point in enumerate(self.points)}
        return np.array([[index[point] for point in group] for group in groups], dtype=int).reshape(-1, width).T

    def _lines_of(self, piece: Sequence[str]) -> list[tuple[str, ...]]:
        return [line for line in self.figure.lines if line[0] in piece]

    def _is_drawn(self, quantity: Quantity) -> bool:
        if quantity.kind == "height":  # only a trapezoid says which side it stands on
            return quantity.names in map(canonical, self.trapezoids)
        return quantity.kind in MEASURABLE and all(centre_of(name) in self.points for name in quantity.names)

    def trial(self, rows: Array) -> Model:
        count = len(self.points)
        xs, ys, rest = rows.T[:count], rows.T[count : 2 * count], iter(rows.T[2 * count :])
        radii = {circle.name: np.exp(next(rest)) for circle in self.figure.circles}
        scale = self.size * np.exp(next(rest))
        values = {quantity: self.size * next(rest) for quantity in self.unknowns}
        return Model(dict(zip(self.points, xs + 1j * ys)), radii, scale, self.constants | values, MARGIN)

    def residuals(self, rows: Array, legibility: float) -> Array:
        model = self.trial(rows)
        found = [INCIDENCE * miss for miss in self._arrangement_misses(model)]
        for statement in self.statements:
            weight = self.trust
            if isinstance(statement, Relation) or statement.right == 90:  # the eye checks these; it cannot measure
                weight = max(weight, 0.3)
            found += [weight * miss for miss in model.misses(statement)]
        if legibility:
            found += [legibility * miss for miss in self._flaws(model)]
        blocks = [np.atleast_2d(miss + np.zeros(len(rows))) for miss in [0.0, *found]]
        return np.nan_to_num(np.concatenate(blocks).T, nan=1.0, posinf=1.0, neginf=1.0)

    def _arrangement_misses(self, model: Model) -> Iterator[Array]:
        yield from model.incidence_misses(self.figure)
        if self.fixed:
            return
        for piece in self.pieces:  # the scale carries the size, so the drawing itself cannot shrink to a dot
            least = 1.0 if piece is self.pieces[0] else 0.1
            yield 0.3 * shortfall(self._reach(model, piece), least)
        for loop in [*self.figure.drawing.polygons, *(circle.points for circle in self.figure.circles)]:
            if len(loop) > 3:
                side = np.sign(geometry.signed_area(model.places(loop)))
                for a, b, c, *_ in rotations(loop):
                    yield 0.1 * shortfall(side * model.turn(a, b, b, c).imag, MARGIN)

    def _reach(self, model: Model, piece: Sequence[str]) -> Array:
        middle = model.middle(piece)
        spread = np.sqrt(sum(abs(place - middle) ** 2 for place in model.places(piece)) / len(piece))
        bare = [circle for circle in self.figure.circles if circle.centre in piece and not circle.points]
        return spread + sum(model.radii[circle.name] for circle in bare)

    def _flaws(self, model: Model) -> Iterator[Array]:
        """What makes a correct drawing hard to read: crowded points, slivers, and points that seem to be on lines."""
        at = np.array(model.places(self.points))
        reach = np.maximum(self._reach(model, self.pieces[0]), 1)
        yield reach - 1
        a, b = at[self.pairs]
        yield 2 * shortfall(abs(a - b) / reach, 0.55)
        a, vertex, b = at[self.corners]
        yield shortfall(abs(np.angle((a - vertex) * (b - vertex).conjugate())), 0.7)
        point, start, end = at[self.beside]
        along = np.clip(((point - start) / (end - start + TINY)).real, 0, 1)
        yield 2 * shortfall(abs(start + along * (end - start) - point) / reach, 0.25)
        for polygon in self.figure.drawing.polygons:
            for a, b, c, *_ in rotations(polygon):
                yield shortfall(abs(model.turn(a, b, b, c).imag), 0.5)
        for a, b, c, d in self.trapezoids:  # one that leans far looks like a failed parallelogram
            yield shortfall(-abs(model.span(a, c) - model.span(b, d)), -0.1)
        for circle in self.figure.circles:
            others = [i for i, name in enumerate(self.points) if name not in circle.points]
            from_centre = abs(at[others] - model.at[circle.centre])
            yield 2 * shortfall(abs(from_centre - model.radii[circle.name]), 0.2)

    def _descend(self, rows: Array, legibility: float, rounds: int) -> tuple[Array, Array]:
        return descend(lambda trials: self.residuals(trials, legibility), rows, self.free, rounds)

    def guess(self, chance: np.random.Generator, noise: float) -> Array:
        at = first_guess(self.figure, self.points, self.fixed, chance, noise)
        places = np.array([at[point] for point in self.points])
        log_radii = np.zeros(len(self.figure.circles))
        return np.concatenate([places.real, places.imag, log_radii, [-0.3], chance.uniform(0.2, 2, len(self.unknowns))])

    def best(self, seed: int) -> tuple[Array, float]:
        """The most readable of the rows that fit, and how badly it misses the givens."""
        chance = np.random.default_rng(seed)
        guesses = np.array([self.guess(chance, 0.1 + 0.8 * (i / GUESSES) ** 2) for i in range(GUESSES)])
        rows, costs = self._descend(guesses, legibility=0.15, rounds=25)
        costs += [0.008 * self._crossings(row) for row in rows]
        rows = rows[np.argsort(costs)[:3]]
        for row, miss in zip(*self._descend(rows, legibility=0.0, rounds=15)):
            if miss < 1e-5 and self._is_roomy(row):
                return row, float(miss)
        # Nothing fits, or nothing that could be read: give up the scale, and keep what lies on what.
        trust = self.trust
        self.trust = 0.03
        rows, costs = self._descend(np.vstack([rows[:1], guesses[:2]]), legibility=0.08, rounds=15)
        self.trust = trust
        row = rows[costs.argmin()]
        return row, float((self.residuals(row[None], 0.0) ** 2).sum())

    def _is_roomy(self, row: Array) -> bool:
        a, b = np.array(self.trial(row).places(self.points))[self.pairs]
        gaps = abs(a - b)
        return not len(gaps) or gaps.min() > 0.035 * gaps.max()

    def _crossings(self, row: Array) -> int:
        """How many pairs of lines cross at a point that the problem does not name."""
        model = self.trial(row)
        count = 0
        for piece in self.pieces:
            for one, other in combinations(self._lines_of(piece), 2):
                if set(one).isdisjoint(other):
                    count += geometry.crosses(*model.places((one[0], one[-1], other[0], other[-1])))
        return count


def _typical_length(known: dict[Quantity, float]) -> float:
    lengths = []
    for quantity, number in known.items():
        if number and quantity.kind in AREAS:
            lengths.append(abs(number) ** 0.5)
        elif number and quantity.kind in MEASURABLE and quantity.kind not in IN_DEGREES:
            lengths.append(abs(number))
    return median(lengths or [10.0])
