"""Test the checker: make one rule's conclusions false, so that a replay agrees with them, and solve with it."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import islice
from typing import NamedTuple

from geokit.checker.soundness import exact_model
from geokit.checker.soundness.figures import random_figure
from geokit.engine import Equation, Proof, Relation, State, Theorem, apply, start, trace
from geokit.engine.definitions import ARRANGEMENT, MEANINGS
from geokit.engine.figure import Figure
from geokit.engine.model.measuring import Model
from geokit.engine.state import Fact, parallel
from geokit.engine.statements import Quantity, Statement, quantities, rotations
from geokit.engine.theorem import Conclusions, Rule
from geokit.problem import Problem
from geokit.solution import Solution
from geokit.solver import solve
from geokit.theorems import THEOREMS, select

FACTOR = Fraction(21, 20)  # what one side of an equation is multiplied by
MOST_QUESTIONS = 3
SPECIAL = ("square", "rhombus", "rectangle")
LITERALS = {
    "length": "LengthOf(Line({}))",
    "angle": "MeasureOf(Angle({}))",
    "arc": "MeasureOf(Arc({}))",
    "arc_length": "LengthOf(Arc({}))",
    "radius": "RadiusOf(Circle({}))",
    "diameter": "DiameterOf(Circle({}))",
    "circumference": "CircumferenceOf(Circle({}))",
    "disc": "AreaOf(Circle({}))",
    "sector": "AreaOf(Sector({}))",
    "segment": "AreaOf(CircularSegment({}))",
    "area": "AreaOf(Polygon({}))",
    "perimeter": "PerimeterOf(Polygon({}))",
    "height": "HeightOf(Polygon({}))",
    "median": "MedianOf(Polygon({}))",
    "apothem": "ApothemOf(Polygon({}))",
    "circumradius": "RadiusOf(Polygon({}))",
}


def library() -> list[Theorem]:
    """With the definitions."""
    return [ARRANGEMENT, MEANINGS, *select()]


@contextmanager
def falsified(reason: str, theorems: Sequence[Theorem], only: Statement | None = None) -> Iterator[None]:
    """Meanwhile the rule makes its conclusions false. With `only` it draws just that one, which conflicts less."""
    before = [list(theorem.rules) for theorem in theorems]
    for theorem in theorems:
        theorem.rules[:] = [_false_rule(rule, only) if rule.reason == reason else rule for rule in theorem.rules]
    try:
        yield
    finally:
        for theorem, rules in zip(theorems, before):
            theorem.rules[:] = rules


def _false_rule(rule: Rule, only: Statement | None) -> Rule:
    def match(state: State) -> Conclusions:
        for statement, premises in rule.match(state):
            if only in (None, statement) and (false := _made_false(statement, state.figure)):
                yield false, premises

    return Rule(rule.reason, match)


def _made_false(statement: Statement, figure: Figure) -> Statement | None:
    if isinstance(statement, Equation):
        return Equation(statement.left, FACTOR * statement.right)
    drawn = Model(figure.at, {}, within=0.02)
    return next((other for other in _variants(statement, figure) if not drawn.holds(other)), None)


def _variants(relation: Relation, figure: Figure) -> Iterator[Relation]:
    """The like, said of other parts of the figure. To draw a segment claims nothing, so it has none."""
    kind, parts = relation
    match kind, parts:
        case "similar" | "congruent", (first, second):
            yield from (Relation(kind, (first, turned)) for turned in rotations(second))
        case "parallel", (first, _):
            yield from (parallel(figure, *first[:2], *line[:2]) for line in figure.lines)
        case "acute" | "obtuse", _:
            yield from (Relation(other, parts) for other in ("acute", "obtuse"))
        case "midpoint", (middle, a, b):
            yield Relation(kind, (a, middle, b))
        case "bisector", (a, vertex, b, inner):
            yield Relation(kind, (a, vertex, inner, b))
        case "tangent", (_, circle, contact):
            yield from (Relation(kind, (line, circle, contact)) for line in figure.lines_through[contact])
        case _, (str(), str(), str()):
            yield from (Relation(kind, triangle) for triangle in figure.triangles)
        case _, (str(), str(), str(), str()):
            yield from (Relation(special, parts) for special in SPECIAL)
            yield from (Relation(kind, other) for other in figure.quadrilaterals)
        case _, (str(), tuple(polygon)):
            yield from (Relation(kind, (point, polygon)) for point in figure.points if point not in polygon)


class Occasion(NamedTuple):
    """A rule's conclusion on a random figure, with the theorems cut down to the rules that lead to it."""

    problem: Problem
    model: Model
    fact: Fact
    leads: list[Theorem]


def occasions(seed: int, reasons: Container[str]) -> Iterator[Occasion]:
    """For each of these rules that fires on figure number `seed`, its first conclusion."""
    problem, points = random_figure(seed)
    state = start(problem)
    for theorem in 2 * select():
        state = apply(state, theorem)
    first = {fact.reason: number for number, fact in reversed(list(enumerate(state.facts))) if fact.kind != "given"}
    for reason, number in first.items():
        if reason in reasons:
            behind = state.behind([number, *(state.index[drawn] for drawn in state.related("segment"))])
            used = {fact.reason for fact in behind}
            theorems = [select([name])[0] for name in dict.fromkeys(fact.theorem for fact in behind) if name]
            leads = [replace(one, rules=[rule for rule in one.rules if rule.reason in used]) for one in theorems]
            yield Occasion(problem, exact_model(state, points), state.facts[number], leads)


def false_solution(occasion: Occasion) -> Solution | None:
    """A solution whose proof uses the conclusion, made false. None if every way to one meets a contradiction."""
    problem, model, fact, leads = occasion
    with falsified(fact.reason, [ARRANGEMENT, MEANINGS, *leads], only=fact.statement):
        state = start(problem)
        for theorem in 2 * leads:
            state = apply(state, theorem)
        others = [theorem for theorem in select() if theorem.name not in {lead.name for lead in leads}]
        for extra in [[], *([theorem] for theorem in others)]:
            end = reduce(apply, extra, state)
            for literals in islice(_questions(end, fact.reason, model), MOST_QUESTIONS):
                asked = replace(problem, literals=(*problem.literals[:-1], *literals))
                solution = solve(asked, theorems=[*leads, *extra], polish=False)
                if solution.proof and any(line.reason == fact.reason for line in solution.proof):
                    return solution
            if isinstance(fact.statement, Equation):  # only a relation needs a further theorem to give a value
                break
    return None


def false_proof(solution: Solution, reason: str) -> Proof | None:
    """While a rule is falsified: a solution's steps taken again, with no model to object. None if they conflict."""
    state = start(solution.problem or Problem(), configuration=solution.configuration)
    for name in solution.theorems:
        state = apply(state, THEOREMS[name])
    if not state.solved:
        return None
    proof = trace(state, working=False).proof
    true = {line.statement for line in solution.proof or ()}  # on a rough diagram, one of these may look false
    return proof if any(line.reason == reason and line.statement not in true for line in proof) else None


def _questions(state: State, reason: str, model: Model) -> Iterator[list[str]]:
    """For an equation that rests on the rule, the true values of all its quantities but one, which is asked for."""
    for number, fact in enumerate(state.facts):
        if isinstance(fact.statement, Equation) and any(one.reason == reason for one in state.behind([number])):
            named = [quantity for quantity in dict.fromkeys(quantities(*fact.statement)) if quantity.kind in LITERALS]
            for goal in named[:2]:
                unknown = [quantity for quantity in named if quantity is not goal and state.known(quantity) is None]
                values = [f"Equals({_literal(one)},{float(model.evaluate(one)):.12f})" for one in unknown]
                yield [*values, f"Find({_literal(goal)})"]


def _literal(quantity: Quantity) -> str:
    names = quantity.names[1:] if quantity.kind in ("arc", "arc_length") else quantity.names
    return LITERALS[quantity.kind].format(",".join(names))
