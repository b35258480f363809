"""Test theorems numerically: apply them all to a random exact figure, and measure everything that they conclude."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

from geokit.checker.loosening import needs_more
from geokit.checker.soundness.constructions import random_construction
from geokit.checker.soundness.figures import random_figure
from geokit.engine import Equation, State, Theorem, apply, start
from geokit.engine.model.families import Family, families
from geokit.engine.model.measuring import Model
from geokit.engine.statements import Quantity
from geokit.problem import Problem
from geokit.theorems import select

__all__ = ["FigureCheck", "check_construction", "check_figure", "check_problem", "silent_rules"]

MOST_LOOSENED = 3  # conclusions of one rule on one figure


@dataclass(frozen=True)
class FigureCheck:
    problem: Problem
    conclusions: int
    fired: frozenset[tuple[str, str]]  # (theorem, rule)
    false: tuple[str, ...]  # in the order concluded, so the first is the one to mend


def check_figure(
    seed: int, *, theorems: Iterable[str | Theorem] | None = None, coordinates: bool = True
) -> FigureCheck:
    """Apply the theorems (default: the library's) to figure number `seed`, in random order, until none adds a fact.

    Without `coordinates`, the figure is one of the models of its givens, in whatever arrangement they allow.
    If none is found, there are no conclusions.
    """
    problem, points = random_figure(seed)
    rng = Random(seed)
    if coordinates:
        state = _exhausted(start(problem), select(theorems), rng)
        model = exact_model(state, points)
    else:
        problem = replace(problem, points={}, lines=tuple(f"{a} {b}" for a, b in problem.segments))
        found = [family for family in families(problem, seed) if family.fit == "exact"]
        if not found:
            return FigureCheck(problem, 0, frozenset(), ())
        family = rng.choice(found)
        family = Family(family.sampler, family.rows[[rng.randrange(len(family))]])
        state = _exhausted(start(problem, configuration=family.configuration(0)), select(theorems), rng)
        model = family.model

    return _report(problem, state, _falsehoods(state, model))


def check_problem(
    problem: Problem, *, theorems: Iterable[str | Theorem] | None = None, coordinates: bool = False
) -> FigureCheck:
    """The same for a problem of your own, in the arrangement of its first model. It goes on past the answer.

    With `coordinates`, the theorems see that model only as a diagram.
    """
    family = families(problem)[0]
    family = Family(family.sampler, family.rows[:1])
    first = start(problem, configuration=family.configuration(0)).fork()
    if coordinates:
        points = {name: (at.real, -at.imag) for name, at in family.configuration(0).points.items()}
        lines = tuple(f"{line[0]} {line[-1]}" for line in first.figure.lines)
        first = start(replace(problem, points=points, lines=lines)).fork()
    first.goal = Quantity("variable", ("",))
    state = _exhausted(first, select(theorems), Random(0))
    return _report(problem, state, _falsehoods(state, family.model))


def check_construction(seed: int, *, theorems: Iterable[str | Theorem] | None = None) -> FigureCheck:
    """The same for the theorems of a chase, on construction number `seed`. Each must follow from its premises alone."""
    problem = random_construction(seed)
    state = _exhausted(start(problem), [theorem for theorem in select(theorems) if theorem.chases], Random(seed))
    false = list(_falsehoods(state, families(problem)[0].model))
    tested: Counter[str] = Counter()
    for fact in state.facts:
        if fact.kind in ("theorem", "chase") and tested[fact.reason] < MOST_LOOSENED:
            tested[fact.reason] += 1
            if needs_more(state.figure, [premise for premise, _ in fact.premises], fact.statement):
                false.append(f"{fact.reason}: {fact.statement} does not follow from its premises")
    return _report(problem, state, false)


def _report(problem: Problem, state: State, false: Iterable[str]) -> FigureCheck:
    conclusions = sum(fact.kind != "given" for fact in state.facts)
    fired = frozenset((fact.theorem, fact.reason) for fact in state.facts if fact.theorem)
    return FigureCheck(problem, conclusions, fired, tuple(false))


def _exhausted(state: State, theorems: list[Theorem], rng: Random) -> State:
    before = None
    while state is not before:
        before = state
        for theorem in rng.sample(theorems, len(theorems)):
            state = apply(state, theorem)
    return state


def silent_rules(
    trials: Iterable[FigureCheck], *, theorems: Iterable[str | Theorem] | None = None
) -> list[tuple[str, str]]:
    """The rules that concluded nothing in any of the trials, and so went untested."""
    fired = {rule for trial in trials for rule in trial.fired}
    rules = [(theorem.name, rule.reason) for theorem in select(theorems) for rule in theorem.rules]
    return [rule for rule in rules if rule not in fired]


def exact_model(state: State, points: Mapping[str, complex]) -> Model:
    """From the state it takes only what its quantities' names refer to."""
    radii = {circle.name: abs(points[circle.centre] - points[circle.points[0]]) for circle in state.figure.circles}
    model = Model(points, radii, parallels=[fact.parts for fact in state.related("parallel")])
    for fact in state.facts:
        match fact.statement:
            case Equation(measure, Quantity(kind="variable") as name) if fact.kind == "given":
                model.values[name] = model.evaluate(measure)
    return model


def _falsehoods(state: State, model: Model) -> Iterator[str]:
    model = model.with_points(state.related("let"))
    if any(abs(miss) > model.within for miss in model.incidence_misses(state.figure)):
        yield "a point was put on a line or a circle that it is not on"
    for fact in state.facts:
        if not model.holds(fact.statement):
            yield f"{fact.reason}: {fact.statement}"
    if state.conflict is not None:
        yield "true givens were found contradictory"
        return
    for quantity in state.mentioned:
        number = state.known(quantity)
        if number is not None and not model.holds(Equation(number, quantity)):
            yield f"algebra: {quantity} = {number}"
