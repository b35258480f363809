"""A statement against figures of its givens: one that is refuted must fail on some, and one that is proved on none."""

from __future__ import annotations

import numpy as np

from geokit.checker.models import SEEDS, fitted, truth
from geokit.checker.verdict import Verdict
from geokit.engine import Equation, write
from geokit.engine.givens import read
from geokit.engine.model.counterexample import measures, refuting
from geokit.engine.model.families import WITHIN
from geokit.engine.model.features import fitting_case
from geokit.engine.model.measuring import Model
from geokit.engine.statements import claim_of
from geokit.problem import Problem
from geokit.solution import Solution


def found(problem: Problem, case: str = "", seed: int = SEEDS[0]) -> str | None:
    """The measures of a fresh figure of the case in which the statement is false."""
    for family in fitted(problem, seed):
        claim = claim_of(family.reading.goal)
        false = refuting(family) & fitting_case(family, case, fitted(problem, seed))
        if claim is not None and false.any():
            with np.errstate(all="ignore"):
                return f"in a figure that fits the givens, {measures(claim, family.model, int(false.argmax()))}"
    return None


def refutation(problem: Problem, solution: Solution) -> Verdict:
    """The stored counterexample must be one, and so must a figure that the search never saw."""
    if solution.proof or solution.alternatives or solution.answers or solution.value is not None:
        return Verdict(None, "the status is 'refuted', which goes with no proof or value")
    if claim_of(read(problem).goal) is None:
        return Verdict(None, "the status is 'refuted', but the goal is no statement")
    if why := _no_counterexample(problem, solution):
        return Verdict(None, why)
    if not any(found(problem, solution.case, seed) for seed in SEEDS):
        return Verdict(None, "the status is 'refuted', but the statement holds on every fresh figure")
    return Verdict(extent="counterexample")


def _no_counterexample(problem: Problem, solution: Solution) -> str | None:
    """A drawing holds no value for a variable, so what is said of one is left to the fresh figures."""
    stored = solution.configuration
    if stored is None or stored.fit not in ("exact", "rounded"):
        return "the status is 'refuted', but it has no figure that fits the givens"
    reading = read(problem, stored.choices)
    if missing := sorted(set(reading.points) - stored.points.keys()):
        return f"its counterexample does not place {', '.join(missing)}"
    reading = reading.placed_at(stored)
    model = Model(stored.points, stored.radii, within=WITHIN[stored.fit], least=0.1)
    if any(abs(miss) > model.within for miss in model.incidence_misses(reading.figure)):
        return "in its counterexample, a point is off a line or a circle that it is given to be on"
    for given, _ in reading.givens:
        if (holds := truth(model, given)) is not None and not holds:
            return f"in its counterexample, it is false that {write(given)}, which is given"
    model.within /= 1000
    if truth(model, Equation(reading.goal, 1)):
        return "the statement is true of its counterexample"
    return None
