"""Many models of a problem, from seeded starts: least squares, with a fresh start for the points that get stuck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from statistics import median

import numpy as np

from geokit import geometry
from geokit.engine import clock
from geokit.engine.model.conditions import Condition, apart, conditions, equal, in_atoms
from geokit.engine.model.demands import DISTINCT, Demands
from geokit.engine.model.measuring import Array
from geokit.engine.model.starts import construct, shapes_of
from geokit.engine.model.system import System
from geokit.engine.statements import Relation, asked_about

TRIALS = 32  # fitted at once
FITTED = 1e-10  # the largest residual of a model
NEARLY = 0.06  # the same for the arrangement of an approximate model, whose measures are only wishes
ROOMY = 0.3  # what an inequality had best hold by, so that the figure is legible and in general position
WISH = 0.15  # the most weight that is given to that
JITTER = 0.01  # afterwards, so that no two models agree on what the givens leave free
AIMS = (0.1, 3.2)  # the range of the values that trials aim at, in units of the typical size
VARIABLES = (-30, -2, -0.5, 0.3, 1, 1, 3, 3, 10, 100)  # where they start, in units of their typical size
FEW = 8  # points: a figure with no more is found at once, if there is one
WALKERS, STRIDES, MET = 80, 8, 160  # a random walk ends after so many strides, or once it has met so many models
STRIDE = (0.2, 1.0)  # the range of its steps, in units of the typical size
CROWDED = 0.02  # with less room, a figure is too near a degenerate one to be trusted
IN_LINE = 1e-7  # a figure that is no wider lies on one line
TRUST = 0.1  # the weight of the measures in an approximate fit


class Sampler:
    """`fit` is one of a `Configuration`'s. `conventions` are those of the demands' that are to hold.

    A diagram that has every point gives its arrangement; one that has some keeps those where they are.
    """

    def __init__(self, demands: Demands, fit: str, conventions: Sequence[Relation]) -> None:
        self.demands = demands
        self.fit = fit
        self.conventions = conventions
        self.margin = demands.margin
        points = demands.points
        self.is_drawn = np.array([point in demands.figure.at for point in points], dtype=bool)
        arrangement = [*demands.arrangement, *conventions]
        self.shapes = shapes_of(points, arrangement)
        if self.is_drawn.all():
            arrangement += demands.as_drawn()
        self.arrangement = list(dict.fromkeys(arrangement))

        hard = list(dict.fromkeys(condition for relation in self.arrangement for condition in conditions(relation)))
        measures = list(dict.fromkeys(demands.measures(rounded=fit == "rounded")))
        wishes = list(dict.fromkeys(self._wishes()))
        aim = list(islice(self._aims(), 1))
        everything = hard + measures + wishes + aim
        self.system = system = System(points, everything, demands.known, demands.size, demands.numbers)
        origins = np.array(system.origins, dtype=int)
        self.is_measure = (len(hard) <= origins) & (origins < len(hard) + len(measures))
        self.is_aim = origins >= len(everything) - len(aim)
        self.is_wish = (origins >= len(hard) + len(measures)) & ~self.is_aim
        self.free = np.ones(system.width, dtype=bool)
        if fit == "approximate":
            self.free[: 2 * len(points)] = np.repeat(~self.is_drawn, 2)
        self.weights = np.where(self.is_measure & (fit == "approximate"), TRUST, 1.0) * ~(self.is_wish | self.is_aim)
        self.weights *= system.involves[:, self.free].any(axis=1) | (fit != "approximate")

    def _wishes(self) -> Iterator[Condition]:
        for group in self._groups():
            yield from apart(group, ROOMY * self.demands.size)

    def _aims(self) -> Iterator[Condition]:
        """The measures of the goal, as conditions that no model need meet."""
        for quantity in asked_about(self.demands.reading.goal):
            if quantity.kind in ("length", "angle", "area", "perimeter") or quantity in self.demands.numbers:
                yield equal(0, in_atoms(quantity))

    def _groups(self) -> list[tuple[str, ...]]:
        """The points that can never coincide."""
        figure = self.demands.figure
        return [*figure.lines, *figure.drawing.polygons, *((c.centre, *c.points) for c in figure.circles)]

    def sample(self, seed: int, wanted: int, rounds: int) -> Array:
        """Rows of the system that obey it, the roomiest first. It gives up early if it finds none."""
        chance = np.random.default_rng(seed)
        system = self.system
        rows = np.zeros((TRIALS, system.width))
        redo = np.ones_like(rows, dtype=bool)
        found, costs = [], []
        patience = 2 * rounds if len(system.points) > FEW else rounds
        for number in range(4 * rounds):
            rows = system.with_operands(self._restarted(rows, redo, chance))
            if number == 0 and self.is_aim.any() and not self.is_drawn.any():
                rows[1::2] = self._aimed(rows[1::2])
            rows, _ = self.descend(rows, chance.uniform(0, WISH, (TRIALS, 1)), 9)
            rows += chance.normal(0, JITTER, rows.shape) * self.free
            rows, residuals = self.descend(rows, 0.0, 30)
            misses = self._misses(residuals, self.margin)
            good = self._obeys(rows, residuals, misses)
            found += list(rows[good])
            cost = self._misses(residuals, ROOMY) ** 2 @ ~self.is_aim * 1e-4 + misses**2 @ self.weights
            costs += list(cost[good])
            if len(found) >= wanted or (number >= patience - 1 and not found):
                break
            if number >= rounds - 1 and not found:  # go on from the trials that come nearest
                nearest = np.argsort(cost)[np.arange(TRIALS) % (TRIALS // 4)]
                rows, misses = rows[nearest], misses[nearest]
            redo = self._to_redo(misses * self.weights, good, chance)
        self.costs = np.sort(costs)
        return np.array(found).reshape(-1, system.width)[np.argsort(np.round(costs, 7), kind="stable")]

    def _aimed(self, rows: Array) -> Array:
        """Each trial drawn toward another value of the goal. Left alone, nearly all may find the same root."""
        aims = np.zeros((len(rows), len(self.is_aim)))
        aims[:, self.is_aim.argmax()] = np.geomspace(*AIMS, len(rows))
        return self.descend(rows, 0.0, 4, aims)[0]

    def near(self, rows: Array, seed: int) -> Array:
        """The models that are reached from these rows, with no fresh start."""
        rows = rows + np.random.default_rng(seed).normal(0, JITTER, rows.shape)
        rows, residuals = self.descend(rows, 0.0, 60)
        return rows[self._obeys(rows, residuals, self._misses(residuals, self.margin))]

    def wandered(self, rows: Array, seed: int) -> Array:
        """Models that long random steps from these lead to, the roomiest first. Many are in rarer arrangements.

        With a diagram they keep its arrangement, within which an equation may still have another root.
        """
        chance = np.random.default_rng(seed)
        known, met = len(rows), 0
        arrangements = self._arrangements(rows)
        for _ in range(STRIDES):
            counts = Counter(arrangements)
            starts = chance.choice(rows, WALKERS, p=[1 / counts[one] / len(counts) for one in arrangements])
            steps = chance.normal(0, 1, starts.shape) * chance.uniform(*STRIDE, (WALKERS, 1))
            ends, residuals = self.descend(starts + steps, 0.0, 30)
            ends = ends[self._obeys(ends, residuals, self._misses(residuals, self.margin))]
            ends = ends[self._room(ends) > CROWDED]
            met += len(ends)
            if self.is_drawn.any():
                ends = ends[np.array([one in counts for one in self._arrangements(ends)], dtype=bool)]
            rows = np.vstack([rows, ends])
            arrangements += self._arrangements(ends)
            if met >= MET:
                break
        return rows[known:][np.argsort(-self._room(rows[known:]))]

    def _room(self, rows: Array) -> Array:
        """The least gap between two points or the width of the whole figure, as a share of the greatest gap."""
        at = self.system.places(rows)
        if at.shape[1] < 2:
            return np.ones(len(rows))
        first, second = np.triu_indices(at.shape[1], 1)
        gaps = at[:, first] - at[:, second]
        longest = np.take_along_axis(gaps, abs(gaps).argmax(axis=1, keepdims=True), axis=1)
        width = np.ptp((at / longest).imag, axis=1)
        return np.minimum(abs(gaps / longest).min(axis=1), np.where(width > IN_LINE, width, 1))

    def _arrangements(self, rows: Array) -> list[bytes]:
        """For each model, which way round every three points go."""
        at = self.system.places(rows)
        triples = np.array(list(combinations(range(at.shape[1]), 3)), dtype=int).reshape(-1, 3)
        a, b, c = (at[:, column] for column in triples.T)
        turns = np.sign(np.round(((b - a).conjugate() * (c - a)).imag, 4))
        return [turn.tobytes() for turn in turns.astype(int)]

    def _restarted(self, rows: Array, redo: Array, chance: np.random.Generator) -> Array:
        count = 2 * len(self.system.points)
        at, kept = self.system.places(rows), ~redo[:, :count:2]
        if self.is_drawn.any():
            at = np.where(self.is_drawn & ~kept, self._drawn(), at)
            kept |= self.is_drawn
        at = construct(self.shapes, at, kept, chance)
        rows = np.where(redo, chance.uniform(0.2, 1.5, rows.shape), rows)
        for column, number in enumerate(self.system.numbers, count):
            if number.kind == "variable":
                rows[:, column] *= np.where(redo[:, column], chance.choice(VARIABLES, len(rows)), 1)
        rows[:, :count] = at.view(float)
        if self.is_drawn.all():  # so that whatever the givens leave free differs from trial to trial
            rows += chance.normal(0, 0.06, rows.shape) * self.free
        return rows

    def _drawn(self) -> Array:
        """The diagram's points, at about the scale of the givens, with y growing upward."""
        demands = self.demands
        at = demands.figure.at
        scales = []
        for quantity, number in demands.known.items():
            if quantity.kind == "length" and (ends := demands.figure.placed(*quantity.names)):
                scales.append(abs(ends[0] - ends[1]) * demands.size / number)
        reach = abs(geometry.Box.around(at.values()).size) / 2
        unit = median(scales or [reach]) or 1.0
        middle = geometry.middle(list(at.values()))
        return np.array([(at.get(point, middle) - middle).conjugate() / unit for point in demands.points])

    def _to_redo(self, misses: Array, good: Array, chance: np.random.Generator) -> Array:
        """The columns behind a trial's worst misses; for a model, those near a random condition, to find another."""
        involves = self.system.involves
        if good.mean() > 0.5 or not len(involves):
            return np.ones((len(good), self.system.width), dtype=bool)
        blame = abs(misses) ** 2 @ involves
        redo = blame * chance.uniform(0.3, 3, blame.shape) > 0.3 * blame.max(axis=1, keepdims=True)
        near: Array = involves[chance.integers(len(involves), size=(len(good), 3))].any(axis=1)
        redo[good] = near[good]
        redo[chance.random(len(good)) < 0.1] = True
        count = 2 * len(self.system.points)
        redo[:, 1:count:2] = redo[:, :count:2]
        return redo

    def _misses(self, residuals: Array, margin: float) -> Array:
        """An inequality misses by nothing once it holds, by the margin if it is strict."""
        spare = residuals - margin * self.system.is_strict
        return np.where(self.system.is_equation, residuals, np.minimum(spare, 0))

    def descend(self, rows: Array, wish: Array, rounds: int, aims: Array = None) -> tuple[Array, Array]:
        """Levenberg–Marquardt on every row. `wish` weighs being roomy. Returns the rows and their residuals."""
        system = self.system
        wish = np.broadcast_to(wish, (len(rows), 1))
        margin = self.margin if self.fit != "approximate" else NEARLY

        weights = self.weights if aims is None else self.weights + self.is_aim

        def linearise(trials: Array, which: Array) -> tuple[Array, Array, Array, Array]:
            residuals, jacobian = system.linearise(trials)
            if aims is not None:
                residuals -= aims[which]
            hard = self._misses(residuals, margin)
            soft = self._misses(residuals, ROOMY)
            hard_weights = weights**2 * (system.is_equation | (hard < 0))
            soft_weights = wish[which] ** 2 * (~system.is_equation & (soft < 0))
            cost = (hard_weights * hard**2 + soft_weights * soft**2).sum(axis=1)
            transposed = jacobian.transpose(0, 2, 1)
            gradient = transposed @ (hard_weights * hard + soft_weights * soft)[..., None]
            normal = transposed @ (jacobian * (hard_weights + soft_weights)[..., None])
            return residuals, np.nan_to_num(cost, nan=np.inf), gradient, normal

        rows = rows.copy()
        residuals, cost, gradient, normal = linearise(rows, slice(None))
        damping = np.minimum(cost, 1.0)
        active = np.flatnonzero((cost > FITTED**2) & (cost < 1e30))
        held = np.diag(np.where(self.free, 1e-12, 1e15))
        for _ in range(rounds):
            clock.check()
            if not len(active):
                break
            least = 1e-14 * normal[active].max(axis=(1, 2))  # any less is lost in rounding
            damped = normal[active] + held + (damping[active] + least)[:, None, None] * np.eye(system.width)
            moved = rows[active] - np.linalg.solve(damped, gradient[active])[..., 0]
            new = linearise(moved, active)
            gain = 1 - new[1] / cost[active]
            better = gain > 0
            for array, values in zip((rows, residuals, cost, gradient, normal), (moved, *new)):
                array[active[better]] = values[better]
            damping[active] *= np.where(better, np.where(gain > 0.7, 0.1, 0.4), 8)
            stalled = (better & (gain < 0.04)) | (damping[active] > 1e3)
            active = active[~stalled & (cost[active] > FITTED**2)]
        return rows, residuals

    def _obeys(self, rows: Array, residuals: Array, misses: Array) -> Array:
        if self.fit == "approximate":
            limits = np.where(self.system.is_equation, NEARLY, self.margin)
            count = 2 * len(self.system.points)
            places_a_point = self.system.involves[:, :count][:, self.free[:count]].any(axis=1)
            good = (abs(misses * self.weights * ~self.is_measure * places_a_point) < limits).all(axis=1)
        else:  # a strict inequality may have given up part of its margin
            good = (abs(self._misses(residuals, 0.9 * self.margin) * self.weights) < 10 * FITTED).all(axis=1)
        good &= self._are_apart(rows, [tuple(self.system.points)] if DISTINCT in self.conventions else self._groups())
        at = self.system.places(rows)
        index = {point: i for i, point in enumerate(self.system.points)}
        for kind, parts in self.arrangement:
            if (
                kind in ("polygon", "anticlockwise")
                and len(parts) > 3
                and Relation("convex", parts) not in self.arrangement
            ):
                columns = [index[point] for point in parts]
                good[good] = [geometry.is_simple(places) for places in at[good][:, columns].tolist()]
        return good

    def _are_apart(self, rows: Array, groups: list[tuple[str, ...]]) -> Array:
        index = {point: i for i, point in enumerate(self.system.points)}
        pairs = [(index[a], index[b]) for group in groups for a, b in combinations(group, 2)]
        pairs = [(a, b) for a, b in pairs if self.free[2 * a] or self.free[2 * b]]
        if not pairs:
            return np.ones(len(rows), dtype=bool)
        at = self.system.places(rows)
        first, second = np.transpose(pairs)
        gaps = abs(at[:, first] - at[:, second])
        return gaps.min(axis=1) > self.margin * np.maximum(gaps.max(axis=1), 0.1)

    def conventions_kept(self, rows: Array) -> list[frozenset[Relation]]:
        """For each model, the conventions that it obeys, whether or not it was asked to."""
        demands = self.demands
        obeyed = {DISTINCT: self._are_apart(rows, [tuple(demands.points)])}
        for convention in demands.conventions:
            if convention != DISTINCT:
                system = System(demands.points, conditions(convention), {}, demands.size)
                residuals, _ = system.linearise(rows[:, : system.width])
                obeyed[convention] = (residuals > self.margin).all(axis=1)
        return [frozenset(one for one in obeyed if obeyed[one][row]) for row in range(len(rows))]
