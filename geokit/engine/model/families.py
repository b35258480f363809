"""The models of a problem: a family of them for each way to settle what its literals leave open."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from geokit import limits
from geokit.engine import clock
from geokit.engine.constructions.building import build
from geokit.engine.constructions.syntax import parse
from geokit.engine.givens import Reading, read
from geokit.engine.model.configuration import Configuration
from geokit.engine.model.demands import Demands
from geokit.engine.model.measuring import Array, Model, same
from geokit.engine.model.sampling import Sampler
from geokit.engine.statements import Equation, Quantity, Relation, Statement, claim_of
from geokit.language import subterms
from geokit.problem import Problem, ProblemError

MOST_READINGS = 36
# What is tried, until some reading has a model: the fit, and whether the conventions hold.
ATTEMPTS = (("exact", True), ("rounded", True), ("exact", False), ("approximate", True), ("approximate", False))
# By how much what is true may miss on a model. Where two roots meet, a fit finds half as many digits as elsewhere.
WITHIN = {"exact": 3e-4, "rounded": 0.05, "approximate": np.inf}
CLEARLY_TRUE, CLEARLY_FALSE = 3e-7, 0.02  # the most and the least by which a statement then misses
NUDGE = 0.02


class Family:
    """Models of one reading, the roomiest first. `model` holds them all, with an entry for each in every array."""

    goal_picked = False  # whether other figures were left out, because the goal is false in them
    supposed: Statement | None = None  # what was added to the givens, to reach figures that the first models lacked

    def __init__(self, sampler: Sampler, rows: Array) -> None:
        self.sampler = sampler
        self.rows = rows
        self.reading = sampler.demands.reading
        self.fit = sampler.fit
        self.model = self._model(rows)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def mentioned(self) -> Iterable[Quantity]:
        return self.sampler.demands.mentioned

    def _model(self, rows: Array) -> Model:
        system = self.sampler.system
        values = system.values(rows)
        radii = {number.names[0]: value for number, value in values.items() if number.kind == "radius"}
        at = dict(zip(system.points, system.size * system.places(rows).T))
        parallels = [s.parts for s, _ in self.reading.givens if not isinstance(s, Equation) and s.kind == "parallel"]
        return Model(
            at, radii, values=values, within=WITHIN[self.fit], least=min(0.1, system.size**2), parallels=parallels
        )

    def agree(self, first: Array, second: Array, closeness: float = 1.0) -> Array:
        """Whether two values are one, as far as models of this fit can tell."""
        return same(first, second, self.model.within * closeness, self.model.least)

    def configuration(self, number: int) -> Configuration:
        points = {name: complex(places[number]) for name, places in self.model.at.items()}
        radii = {name: float(radius[number]) for name, radius in self.model.radii.items()}
        return Configuration(points, radii, tuple(self.reading.context.choices), self.fit)

    @property
    def choice(self) -> list[str]:
        """In words, how this family settles what the literals leave open."""
        context = self.reading.context
        questions = zip(context.questions.values(), context.choices)
        return [options[chosen] for options, chosen in questions if len(options) > 1]

    @cached_property
    def goals(self) -> Array:
        """The goal, as measured on each model."""
        with np.errstate(all="ignore"):
            return self.model.evaluate(self.reading.goal) + np.zeros(len(self))

    def goals_within(self, within: float) -> Array:
        """Where the goal is a statement: its truth on each model, if it may miss by this much."""
        measures = {quantity: value for quantity, value in self.model.values.items() if quantity.kind != "truth"}
        with np.errstate(all="ignore"):
            return replace(self.model, values=measures, within=within).evaluate(self.reading.goal) + np.zeros(len(self))

    def nudged_goals(self, seed: int = 0) -> Array:
        """The goal, once each model is moved a little within the givens."""
        nudged = self.rows + np.random.default_rng(seed).normal(0, NUDGE, self.rows.shape)
        with np.errstate(all="ignore"):
            rows, _ = self.sampler.descend(nudged, 0.0, 40)
            return self._model(rows).evaluate(self.reading.goal)

    @cached_property
    def varies(self) -> Array:
        """For each model, whether the goal changes as the figure is moved a little within the givens."""
        with np.errstate(all="ignore"):
            # A value that several models share is fixed, and the nudge only fell into a neighbouring one.
            shared = self.agree(self.goals[:, None], self.goals, 1e-3).sum(axis=1) > 1
            return ~self.agree(self.goals, self.nudged_goals(), 0.1) & ~shared


class Constructed(Family):
    """Models that were built, one construction after another, and not fitted."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self.reading = read(problem)
        self.fit = "exact"
        with np.errstate(all="ignore"):
            self.model, self.goal_picked = build(parse(problem.constructions), self.reading, seed)

    def __len__(self) -> int:
        return len(next(iter(self.model.at.values())))

    @property
    def mentioned(self) -> Iterable[Quantity]:
        return ()

    @cached_property
    def varies(self) -> Array:
        return np.zeros(len(self), dtype=bool)


def has_diagram(problem: Problem) -> bool:
    """Whether its arrangement comes with it, and so its labels may be rounded or misread."""
    return bool(problem.points or problem.construction_cdl)


def families(problem: Problem, seed: int = 0) -> list[Family]:
    """All of one fit, the best that there is; none if no figure was found. That proves nothing.

    For a diagram with all its points these are figures to scale in its arrangement, and they are never approximate.
    """
    if problem.constructions:
        return _constructed(problem.literals, problem.constructions, seed)
    points = tuple(problem.points.items())
    return _families(problem.literals, points, problem.lines, problem.circles, seed)


@lru_cache(maxsize=16)
def _constructed(literals: tuple[str, ...], constructions: str, seed: int) -> list[Family]:
    family = Constructed(Problem(literals=literals, constructions=constructions), seed)
    return [family] if len(family) else []


@lru_cache(maxsize=16)
def _families(literals: tuple, points: tuple, lines: tuple, circles: tuple, seed: int) -> list[Family]:
    readings = list(_readings(Problem(None, literals, "", dict(points), lines, circles)))
    count = max(len(reading.points) for reading in readings)
    if count > limits.MODEL_POINTS:
        raise ProblemError(f"the figure has {count} points to place, over the limit of {limits.MODEL_POINTS}")
    attempts: Iterable[tuple[str, bool]] = ATTEMPTS
    if points:
        attempts = ATTEMPTS[3:] if readings[0].figure.lacks_places else ATTEMPTS[:2]
    with np.errstate(all="ignore"):
        demands = [Demands(reading) for reading in readings]
        for fit, conventions in attempts:
            found = [family for one in demands for family in _fitted(one, fit, conventions, seed)]
            if found and fit == "approximate" and not points:
                return [exact for family in found if (exact := _made_exact(family, seed))] or found
            if found:
                return found
    return []


def _made_exact(family: Family, seed: int) -> Family | None:
    """An approximate fit puts the arrangement first, so it may reach a figure that every exact trial missed."""
    sampler = Sampler(family.sampler.demands, "exact", family.sampler.conventions)
    return _with_a_goal(sampler, sampler.near(family.rows, seed))


def _readings(problem: Problem) -> Iterator[Reading]:
    pending: list[tuple[int, ...]] = [()]
    for count, choices in enumerate(pending):
        clock.check()
        if count > 2 * MOST_READINGS:
            raise ProblemError(f"the literals leave over {MOST_READINGS} readings open: say which part is which")
        reading = read(problem, choices)
        questions = list(reading.context.questions.values())
        if len(questions) > len(choices):
            pending += [(*choices, number) for number in range(len(questions[len(choices)]))]
        else:
            yield reading


def _fitted(demands: Demands, fit: str, with_conventions: bool, seed: int) -> list[Family]:
    """With all the conventions, or else with as many of them as the givens allow."""
    family = _family(demands, fit, demands.conventions if with_conventions else [], seed)
    if not family:
        return []
    if with_conventions:
        return [family]
    kept = list(dict.fromkeys(family.sampler.conventions_kept(family.rows)))
    most = [own for own in kept if not any(own < other for other in kept)]
    allowed = set().union(*most)
    # Those that some model obeys can usually hold together, though no one model may show it.
    if together := _family(demands, fit, [one for one in demands.conventions if one in allowed], seed):
        return [together]
    apart = [_family(demands, fit, [one for one in demands.conventions if one in own], seed) for own in most]
    return [one for one in apart if one] or [family]


def _family(demands: Demands, fit: str, conventions: list[Relation], seed: int) -> Family | None:
    if fit == "rounded" and not demands.may_be_rounded:
        return None
    try:
        sampler = Sampler(demands, fit, conventions)
    except (ArithmeticError, ValueError):  # such as a division by zero, or powers beyond floating point
        return None
    count = len(demands.points)
    wanted = 4 if fit == "approximate" or sampler.is_drawn.all() else 6 + 2 * count
    rows = sampler.sample(seed, wanted, rounds=2 + count // 4)
    if fit == "approximate" and len(rows):
        rows = rows[sampler.costs <= 1.5 * sampler.costs[0] + 1e-4]
        return Family(sampler, rows)
    family = _with_a_goal(sampler, rows)
    if family and fit == "exact" and claim_of(demands.reading.goal):
        return _with_rarer_cases(family, seed)
    return family


def _with_rarer_cases(family: Family, seed: int) -> Family:
    """A statement that holds in every roomy figure may fail in a thin one. If it matters, those are kept too."""
    met = Family(family.sampler, family.sampler.wandered(family.rows, seed))
    # In a thin figure much is nearly true, and a fit's errors grow. So only a clear verdict counts.
    is_clear = met.goals_within(CLEARLY_TRUE) == met.goals_within(CLEARLY_FALSE)
    wider = _with_a_goal(family.sampler, np.vstack([family.rows, met.rows[is_clear]]))
    if wider and wider.goals.any() and not wider.goals.all():
        return wider
    return family


def _with_a_goal(sampler: Sampler, rows: Array) -> Family | None:
    """The family of those rows on which the goal has a value."""
    if len(rows):
        rows = rows[np.isfinite(Family(sampler, rows).goals)]
    return Family(sampler, rows) if len(rows) else None


def supposing(found: Iterable[Family], statement: Statement, seed: int = 0) -> list[Family]:
    """Further models of the same readings, in which a statement holds too."""
    more = []
    for family in found:
        reading = family.reading._replace(givens=[*family.reading.givens, (statement, "given")])
        with np.errstate(all="ignore"):
            further = _family(Demands(reading), family.fit, list(family.sampler.conventions), seed)
        if further:
            further.supposed = statement
            more.append(further)
    return more


def can_hold(reading: Reading, givens: Iterable[Statement]) -> bool:
    """Whether a model was found for just some of a problem's givens, in any arrangement."""
    some = reading._replace(givens=[(statement, "given") for statement in givens], goal=0)
    with np.errstate(all="ignore"):
        return _family(Demands(some), "exact", [], seed=0) is not None


def exact_family(reading: Reading, seed: int) -> Family | None:
    """Models of one reading, which may hold only some of a problem's givens. The conventions hold if they can."""
    with np.errstate(all="ignore"):
        demands = Demands(reading)
        return _family(demands, "exact", demands.conventions, seed) or _family(demands, "exact", [], seed)


def read_in(problem: Problem, configuration: Configuration | None = None) -> tuple[Reading, bool]:
    """The problem as read in a configuration, by default its first; and whether its givens may be rounded."""
    if configuration is None and problem.constructions:
        (family,) = families(problem)
        return family.reading.placed_at(family.configuration(0)), False
    if configuration is None:
        reading = read(problem)
        if not reading.figure.lacks_places:
            return reading, has_diagram(problem) or _has_decimals(reading)
        found = families(problem)
        if not found:
            return reading, has_diagram(problem)
        configuration = found[0].configuration(0)
    reading = read(problem, configuration.choices)
    if missing := sorted(set(reading.points) - configuration.points.keys()):
        raise ProblemError(f"the configuration does not place {', '.join(missing)}")
    return reading.placed_at(configuration), has_diagram(problem) or configuration.fit != "approximate"


def _has_decimals(reading: Reading) -> bool:
    return any(getattr(part, "denominator", 1) > 1 for part in subterms(*reading.context.terms))
