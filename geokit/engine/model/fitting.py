"""Find a drawing that obeys the givens: Levenberg–Marquardt, from many first guesses at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from statistics import median

import numpy as np

from geokit import geometry
from geokit.engine.figure import Figure
from geokit.engine.figure.circles import centre_of
from geokit.engine.model.guessing import first_guess
from geokit.engine.model.measuring import MEASURABLE, TINY, Array, Trial, shortfall
from geokit.engine.statements import (
    IN_DEGREES,
    Equation,
    Quantity,
    Relation,
    Statement,
    canonical,
    quantities,
    rotations,
)

GUESSES = 12
INCIDENCE = 3.0  # a point off its line misleads more than a length out of scale does
NUDGE = 1e-6
AREAS = ("area", "disc", "sector", "segment")


class Fit:
    """A trial is a row of numbers: every x, every y, the radii's and the scale's logarithms, then the unknowns."""

    def __init__(
        self,
        figure: Figure,
        pieces: Sequence[Sequence[str]],
        statements: Sequence[Statement],
        known: dict[Quantity, float],
        fixed: dict[str, complex],
    ) -> None:
        self.figure, self.fixed = figure, fixed
        self.trust = 0.1 if fixed else 1.0  # in the measures; a drawing that we only complete need not be to scale
        self.points = [point for piece in pieces for point in piece]
        self.trapezoids = [s.parts for s in statements if isinstance(s, Relation) and s.kind == "trapezoid"]
        self.constants = {q: number for q, number in known.items() if not self._is_drawn(q)}
        targets = [Equation(q, number) for q, number in known.items() if self._is_drawn(q)]
        still_open = [s for s in statements if isinstance(s, Relation) or not known.keys() >= set(quantities(*s))]
        self.statements = [*targets, *still_open]
        mentioned = [quantities(*(s.parts if isinstance(s, Relation) else s)) for s in still_open]
        self.unknowns = list({q: None for qs in mentioned for q in qs if q not in known and not self._is_drawn(q)})
        sizes = [abs(n) ** (0.5 if q.kind in AREAS else 1) for q, n in known.items() if _is_a_size(q) and n]
        self.size = median(sizes or [10.0])
        index = {point: i for i, point in enumerate(self.points)}

        def indexes(rows: Sequence[tuple[str, ...]], width: int) -> Array:
            return np.array([[index[point] for point in row] for row in rows], dtype=int).reshape(-1, width).T

        self.pieces = [[index[point] for point in piece] for piece in pieces]
        self.pairs = indexes([pair for piece in pieces for pair in combinations(piece, 2)], 2)
        self.corners = indexes([t for triangle in figure.triangles[:30] for t in rotations(triangle)], 3)
        beside = [(p, line) for piece in pieces for line in figure.lines if line[0] in piece for p in piece]
        self.beside = indexes([(p, line[0], line[-1]) for p, line in beside if p not in line][:300], 3)
        self.free = np.ones(2 * len(index) + len(figure.circles) + 1 + len(self.unknowns), dtype=bool)
        for point in fixed:
            self.free[[index[point], len(index) + index[point]]] = False

    def _is_drawn(self, quantity: Quantity) -> bool:
        if quantity.kind == "height":  # only a trapezoid says which side it stands on
            return quantity.names in map(canonical, self.trapezoids)
        return quantity.kind in MEASURABLE and all(centre_of(name) in self.points for name in quantity.names)

    def trial(self, rows: Array) -> Trial:
        columns, n, circles = rows.T, len(self.points), self.figure.circles
        at = dict(zip(self.points, columns[:n] + 1j * columns[n : 2 * n]))
        radii = {circle.name: np.exp(columns[2 * n + i]) for i, circle in enumerate(circles)}
        scale, *unknowns = columns[2 * n + len(circles) :]
        values = {q: self.size * column for q, column in zip(self.unknowns, unknowns)}
        return Trial(at, radii, self.size * np.exp(scale), self.constants | values)

    def residuals(self, rows: Array, legibility: float) -> Array:
        trial = self.trial(rows)
        found = [INCIDENCE * miss for miss in self._incidences(trial)]
        for statement in self.statements:
            marked = isinstance(statement, Relation) or statement.right == 90  # the eye checks these; it cannot measure
            found += [max(self.trust, 0.3 * marked) * miss for miss in trial.misses(statement)]
        found += [legibility * miss for miss in self._flaws(trial)] if legibility else []
        blocks = [np.atleast_2d(miss + np.zeros(len(rows))) for miss in [0.0, *found]]
        return np.nan_to_num(np.concatenate(blocks).T, nan=1.0, posinf=1.0, neginf=1.0)

    def _incidences(self, trial: Trial) -> Iterator[Array]:
        at = trial.at
        for line in self.figure.lines:
            if len(line) > 2:
                along = [(at[p] - at[line[0]]) / (at[line[-1]] - at[line[0]] + TINY) for p in line]
                yield from (place.imag for place in along[1:-1])
                yield from (shortfall((after - before).real, 0.02) for before, after in pairwise(along))
        for circle in self.figure.circles:
            yield from (abs(at[p] - at[circle.centre]) / trial.radii[circle.name] - 1 for p in circle.points)
        if not self.fixed:
            for piece in self.pieces:  # the scale carries the size, so the drawing itself cannot shrink to a dot
                yield 0.3 * shortfall(self._reach(trial, piece), 1.0 if piece is self.pieces[0] else 0.1)
            for loop in self._convex_loops():
                side = np.sign(trial.signed_area(loop))
                yield from (
                    0.1 * shortfall(side * trial.turn(a, b, b, c).imag, 0.02) for a, b, c, *_ in rotations(loop)
                )

    def _reach(self, trial: Trial, piece: list[int]) -> Array:
        names = tuple(self.points[i] for i in piece)
        middle = trial.middle(names)
        spread = np.sqrt(sum(abs(trial.at[name] - middle) ** 2 for name in names) / len(names))
        return spread + sum(trial.radii[c.name] for c in self.figure.circles if c.centre in names and not c.points)

    def _convex_loops(self) -> list[tuple[str, ...]]:
        loops = [*self.figure.drawing.polygons, *(circle.points for circle in self.figure.circles)]
        return [loop for loop in loops if len(loop) > 3]

    def _flaws(self, trial: Trial) -> Iterator[Array]:
        """What makes a correct drawing hard to read: crowded points, slivers, and points that seem to be on lines."""
        at = np.array(list(trial.at.values()))
        reach = np.maximum(self._reach(trial, self.pieces[0]), 1)
        yield reach - 1
        yield 2 * shortfall(abs(at[self.pairs[0]] - at[self.pairs[1]]) / reach, 0.55)
        a, vertex, b = at[self.corners]
        yield shortfall(abs(np.angle((a - vertex) * (b - vertex).conjugate())), 0.7)
        point, start, end = at[self.beside]
        along = np.clip(((point - start) / (end - start + TINY)).real, 0, 1)
        yield 2 * shortfall(abs(start + along * (end - start) - point) / reach, 0.25)
        for loop in self.figure.drawing.polygons:
            yield from (shortfall(abs(trial.turn(a, b, b, c).imag), 0.5) for a, b, c, *_ in rotations(loop))
        for a, b, c, d in self.trapezoids:  # one that leans far looks like a failed parallelogram
            yield shortfall(-abs(abs(trial.at[a] - trial.at[c]) - abs(trial.at[b] - trial.at[d])), -0.1)
        for circle in self.figure.circles:
            others = [i for i, name in enumerate(self.points) if name not in circle.points]
            yield 2 * shortfall(abs(abs(at[others] - trial.at[circle.centre]) - trial.radii[circle.name]), 0.2)

    def descend(self, rows: Array, legibility: float, rounds: int) -> tuple[Array, Array]:
        """Improve every row; return them with their costs. The Jacobian is by finite differences."""
        steps = np.eye(rows.shape[1])[self.free]
        nudges = np.vstack([np.zeros(rows.shape[1]), NUDGE * steps])

        def linearise(rows: Array) -> tuple[Array, Array]:
            nudged = (rows[:, None] + nudges).reshape(-1, rows.shape[1])
            found = self.residuals(nudged, legibility).reshape(len(rows), len(nudges), -1)
            return found[:, 0].copy(), np.clip((found[:, 1:] - found[:, :1]) / NUDGE, -1e3, 1e3)

        rows, damping = rows.copy(), np.full(len(rows), 0.3)
        residual, slopes = linearise(rows)
        active = np.arange(len(rows))
        for _ in range(rounds):
            normal = slopes[active] @ slopes[active].transpose(0, 2, 1)
            normal += damping[active, None, None] * np.eye(len(steps))
            moved = rows[active] - np.linalg.solve(normal, slopes[active] @ residual[active, :, None])[..., 0] @ steps
            new_residual, new_slopes = linearise(moved)
            cost = (residual[active] ** 2).sum(1)
            gain = cost - (new_residual**2).sum(1)
            better, kept = gain > 0, active[gain > 0]
            rows[kept], residual[kept], slopes[kept] = moved[better], new_residual[better], new_slopes[better]
            damping[active] = np.maximum(damping[active] * np.where(better, 0.3, 5), 1e-6)
            active = active[~(better & (gain < 0.01 * cost)) & (cost > 1e-9) & (damping[active] < 1e3)]
            if not len(active):
                break
        return rows, (residual**2).sum(1)

    def guess(self, chance: np.random.Generator, noise: float) -> Array:
        at = first_guess(self.figure, self.points, self.fixed, chance, noise)
        places = np.array([at[point] for point in self.points])
        rest = [0.0] * len(self.figure.circles) + [-0.3, *chance.uniform(0.2, 2, len(self.unknowns))]
        return np.concatenate([places.real, places.imag, rest])

    def best(self, seed: int) -> tuple[Array, float]:
        """The most readable of the rows that fit, and how badly it misses the givens."""
        chance = np.random.default_rng(seed)
        guesses = np.array([self.guess(chance, 0.1 + 0.8 * (i / GUESSES) ** 2) for i in range(GUESSES)])
        rows, costs = self.descend(guesses, legibility=0.15, rounds=25)
        costs += [0.008 * self._crossings(row) for row in rows]
        rows = rows[np.argsort(costs)[:3]]
        exact, misses = self.descend(rows, legibility=0.0, rounds=15)
        for row, miss in zip(exact, misses):
            if miss < 1e-5 and self._is_roomy(row):
                return row, float(miss)
        # Nothing fits, or nothing that could be read: give up the scale, and keep what lies on what.
        trust, self.trust = self.trust, 0.03
        rows, costs = self.descend(np.vstack([rows[:1], guesses[:2]]), legibility=0.08, rounds=15)
        self.trust, row = trust, rows[costs.argmin()]
        return row, float((self.residuals(row[None], 0.0) ** 2).sum())

    def _is_roomy(self, row: Array) -> bool:
        at = np.array(list(self.trial(row).at.values()))
        gaps = abs(at[self.pairs[0]] - at[self.pairs[1]])
        return not len(gaps) or gaps.min() > 0.035 * gaps.max()

    def _crossings(self, row: Array) -> int:
        """How many pairs of lines cross at a point that the problem does not name."""
        at = self.trial(row).at
        pairs = [pair for piece in self.pieces for pair in combinations(self._lines_of(piece), 2)]
        return sum(geometry.crosses(at[a[0]], at[a[-1]], at[b[0]], at[b[-1]]) for a, b in pairs if not set(a) & set(b))

    def _lines_of(self, piece: list[int]) -> list[tuple[str, ...]]:
        return [line for line in self.figure.lines if self.points.index(line[0]) in piece]


def _is_a_size(quantity: Quantity) -> bool:
    return quantity.kind in MEASURABLE and quantity.kind not in IN_DEGREES
