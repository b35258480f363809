"""A model obeys the givens, but may be crowded or thin. Move it, within its case, until it reads well."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np

from geokit.engine import Equation, Relation
from geokit.engine.figure import Figure
from geokit.engine.givens import Reading
from geokit.engine.model.conditions import Condition, Conditions, atom, radius, side, sine
from geokit.engine.model.configuration import Configuration
from geokit.engine.model.demands import Demands
from geokit.engine.model.families import Family
from geokit.engine.model.features import alike
from geokit.engine.model.measuring import Array, Model, same
from geokit.engine.model.sampling import Sampler
from geokit.engine.statements import Quantity, Statement, Value, length, rotations

TRIALS = 8
JOLT = 0.12  # the most by which a trial starts away from the model, as a share of a typical length
WISH = 0.15  # the weight of being legible, against 1 for each given
MOST_TRIANGLES = 30
MOST_BESIDE = 120  # pairs of a line and a point that is off it
CROWDED = 0.035  # the least gap between two points of a readable figure, as a share of the greatest
# What a figure had best have.
WIDTH = 1.8  # typical lengths
GAP = 0.24  # between two points, as a share of that width
OFFSET = 0.17  # of a point from a line or a circle that it is not on, as a share of its length or diameter
OPEN = 0.65  # the sine of a triangle's angle
UNEQUAL = 1.25  # the ratio of two sides that meet
OBLIQUE = 0.25  # the cosine of an angle that is not right


def legible(figure: Figure, givens: Sequence[Statement], goal: Value, pieces: list[list[str]]) -> Configuration | None:
    """For a figure with a model. The fit is "approximate" if only one that is not to scale can be read."""
    for fit in ("exact", "rounded"):
        if found := _moved(figure, givens, goal, pieces, fit):
            if _is_roomy(found, pieces):
                return found
            break
    sketch = _moved(figure, list(filter(_is_plain_to_see, givens)), 0, pieces, "exact", keeps_case=False)
    if sketch and (not found or _is_roomy(sketch, pieces)):
        return sketch._replace(fit="approximate")
    return found


def completed(figure: Figure, givens: Sequence[Statement]) -> dict[str, complex]:
    """A diagram that lacks some points need not be to scale, but a midpoint that is added must look like one."""
    sampler = Draughtsman(_demands(figure, filter(_is_plain_to_see, givens), 0), "exact", [list(figure.points)])
    row = sampler.own_row(np.random.default_rng(0), keeps_scale=False)
    points = sampler.system.points
    sampler.free[: 2 * len(points)] = np.repeat([point not in figure.drawing.coordinates for point in points], 2)
    rows, _ = sampler.descend(row[None], 0.0, 30)
    return dict(zip(points, sampler.system.places(rows)[0].tolist()))


def _demands(figure: Figure, givens: Iterable[Statement], goal: Value) -> Demands:
    """Only reading literals needs a context."""
    return Demands(Reading(figure, [(given, "given") for given in givens], goal, [], None, {}))  # type: ignore[arg-type]


def _is_plain_to_see(statement: Statement) -> bool:
    """The eye checks shapes, equal parts and right angles. It cannot measure."""
    match statement:
        case Equation(Quantity() as left, Quantity() as right):
            return left.kind == right.kind
        case Equation(Quantity(kind="angle"), 90):
            return True
        case Relation(kind, _):
            return kind not in ("less", "at most", "whole")
    return False


def _is_roomy(configuration: Configuration, pieces: list[list[str]]) -> bool:
    at = configuration.points
    gaps = [abs(at[a] - at[b]) for piece in pieces for a, b in combinations(piece, 2)]
    return not gaps or min(gaps) > CROWDED * max(gaps)


def _moved(
    figure: Figure, givens: Sequence[Statement], goal: Value, pieces: list[list[str]], fit: str, keeps_case: bool = True
) -> Configuration | None:
    demands = _demands(figure, givens, goal)
    if fit == "rounded" and not demands.may_be_rounded:
        return None
    try:
        sampler = Draughtsman(demands, fit, pieces)
    except (ArithmeticError, ValueError):  # as for any model: a division by zero, or powers beyond floating point
        return None
    rows, obeys, flaws = sampler.variations(keeps_case)
    family = Family(sampler, rows)
    if keeps_case:
        if not obeys[0]:
            return None
        obeys &= alike(family, 0)
        keeps_goal = family.agree(family.goals[0], family.goals)
        if keeps_goal[1]:  # so the goal is fixed, and a trial with another value has jumped to another case
            obeys &= keeps_goal
    if not obeys.any():
        return None
    best = int(np.where(obeys, flaws, np.inf).argmin())
    points = {name: complex(places[best]) for name, places in family.model.at.items()}
    return Configuration(points, {name: float(radii[best]) for name, radii in family.model.radii.items()}, fit=fit)


class Draughtsman(Sampler):
    """A sampler that starts from the figure's own model, and wishes for more than room."""

    def __init__(self, demands: Demands, fit: str, pieces: list[list[str]]) -> None:
        self.pieces = pieces
        self.model = Model({name: place.conjugate() for name, place in demands.figure.at.items()}, {})
        super().__init__(demands, fit, conventions=())

    def variations(self, keeps_scale: bool) -> tuple[Array, Array, Array]:
        """The model's row, then that row made legible, then other tries; which obey the givens, and their flaws."""
        chance = np.random.default_rng(0)
        own = self.own_row(chance, keeps_scale)
        rows = own + np.linspace(0, JOLT, TRIALS)[:, None] * chance.normal(size=(TRIALS, len(own)))
        for wish in (WISH, WISH / 2, WISH / 10):
            rows, _ = self.descend(rows, wish, 15)
        rows, residuals = self.descend(np.vstack([own, rows]), 0.0, 30)
        obeys = self._obeys(rows, residuals, self._misses(residuals, self.margin))
        return rows, obeys, (np.minimum(residuals[:, self.is_wish], 0) ** 2).sum(axis=1).round(6)

    def own_row(self, chance: np.random.Generator, keeps_scale: bool) -> Array:
        """A figure keeps only its model's points, so hold those and fit the radii and variables to them."""
        at = np.array(self.model.places(self.system.points)) / self.system.size
        if not keeps_scale:
            at *= WIDTH / (abs(at - at[0]).max() or 1)
        count = 2 * len(at)
        rows = chance.uniform(0.2, 1.5, (TRIALS, self.system.width))
        rows[1::2] *= chance.choice([-1, 3], rows[1::2].shape)
        rows[:, :count] = at.view(float)
        self.free[:count] = False
        rows, residuals = self.descend(rows, 0.0, 30)
        self.free[:count] = True
        misses = self._misses(residuals, self.margin) * self.weights
        return rows[np.nan_to_num((misses**2).sum(axis=1), nan=np.inf).argmin()]

    def _wishes(self) -> Iterator[Condition]:
        given = [number for quantity, number in self.demands.known.items() if quantity.kind == "length"]
        width = max([WIDTH * self.demands.size, *given])
        for piece in self.pieces:
            for a, b in combinations(piece, 2):
                yield Condition(GAP * width, "≤", length(a, b))
                yield Condition(length(a, b), "≤", width)
            yield from self._clear_of_lines(piece)
        for circle in self.demands.figure.circles:
            yield Condition(GAP * width, "≤", radius(circle.name))
        yield from self._clear_of_circles()
        yield from self._well_shaped()

    def _clear_of_lines(self, piece: list[str]) -> Conditions:
        at = self.model.at
        lines = [line for line in self.demands.figure.lines if line[0] in piece]
        pairs = [(line[0], line[-1], point) for line in lines for point in piece if point not in line]
        for a, b, point in pairs[:MOST_BESIDE]:
            place = (at[point] - at[a]) / (at[b] - at[a])
            if -OFFSET < place.real < 1 + OFFSET and abs(place.imag) > 1e-6:
                yield Condition(OFFSET, "≤", float(np.sign(place.imag)) * atom("across", a, b, a, point))

    def _clear_of_circles(self) -> Conditions:
        for circle in self.demands.figure.circles:
            piece = next((piece for piece in self.pieces if circle.centre in piece), [])
            for point in piece if circle.points else ():
                share = self.model.span(circle.centre, point) / self.model.span(circle.centre, circle.points[0])
                if share > 1 + 1e-6:
                    yield Condition((1 + 2 * OFFSET) * radius(circle.name), "≤", length(circle.centre, point))
                elif 0 < share < 1 - 1e-6:
                    yield Condition(length(circle.centre, point), "≤", (1 - 2 * OFFSET) * radius(circle.name))

    def _well_shaped(self) -> Conditions:
        """No slivers, no angle that only looks right, and no sides that only look equal."""
        figure = self.demands.figure
        for polygon in dict.fromkeys([*figure.triangles[:MOST_TRIANGLES], *figure.drawing.polygons]):
            for a, vertex, b, *_ in rotations(polygon):
                turn = self.model.turn(vertex, a, vertex, b)
                if abs(turn.imag) > 1e-6:
                    yield Condition(OPEN, "≤", sine(vertex, a, b) * side(vertex, a, b))
                if abs(turn.real) > 1e-6:
                    yield Condition(OBLIQUE, "≤", float(np.sign(turn.real)) * atom("cosine", vertex, a, vertex, b))
                near, far = sorted((a, b), key=lambda end: self.model.span(vertex, end))
                if not same(self.model.span(vertex, near), self.model.span(vertex, far)):
                    yield Condition(UNEQUAL * length(vertex, near), "≤", length(vertex, far))
