"""Test the checker: make one rule's conclusions false, so that a replay agrees with them, and solve with it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from itertools import count

from geokit.checker.soundness.figures import random_figure
from geokit.engine import Equation, Relation, State, Theorem, apply, start
from geokit.engine.definitions import ARRANGEMENT, MEANINGS
from geokit.engine.figure import Figure
from geokit.engine.model.measuring import Model
from geokit.engine.state import facts_in, parallel
from geokit.engine.statements import Quantity, Statement, rotations
from geokit.engine.theorem import Conclusions, Rule
from geokit.problem import Problem
from geokit.solution import Solution
from geokit.solver import solve
from geokit.theorems import select

FACTOR = Fraction(21, 20)  # what one side of an equation is multiplied by
FIND = {"length": "LengthOf(Line({}))", "angle": "MeasureOf(Angle({}))", "variable": "{}"}
SPECIAL = ("square", "rhombus", "rectangle")


def all_rules() -> list[tuple[Theorem, Rule]]:
    """The definitions too."""
    return [(theorem, rule) for theorem in (ARRANGEMENT, MEANINGS, *select()) for rule in theorem.rules]


@contextmanager
def falsified(theorem: Theorem, rule: Rule) -> Iterator[None]:
    """Meanwhile the rule draws only false conclusions, for the solver and the checker alike."""

    def match(state: State) -> Conclusions:
        for statement, premises in rule.match(state):
            if false := _made_false(statement, state.figure):
                yield false, premises

    place = theorem.rules.index(rule)
    theorem.rules[place] = Rule(rule.reason, match)
    try:
        yield
    finally:
        theorem.rules[place] = rule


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


def figures_by_rule() -> Iterator[tuple[Problem, dict[str, list[Theorem]]]]:
    """Random figures without end, each with the rules that fire on it and the theorems that lead to each."""
    for seed in count():
        problem, _ = random_figure(seed)
        state = start(problem)
        for theorem in 2 * select():
            state = apply(state, theorem)
        leads: dict[str, list[Theorem]] = {}
        for number, fact in enumerate(state.facts):
            if fact.kind != "given" and fact.reason not in leads:
                names = [earlier.theorem for earlier in state.behind([number]) if earlier.theorem]
                if state.related("segment") and fact.step > state.steps.index("connect_points"):
                    names.insert(0, "connect_points")
                leads[fact.reason] = [theorem for name in dict.fromkeys(names) for theorem in select([name])]
        yield problem, leads


def false_solution(problem: Problem, leads: list[Theorem], reason: str) -> Solution | None:
    """Ask for a value that rests on the rule. None if every way to one meets a contradiction first."""
    state = start(problem)
    for theorem in (*leads, *select()):
        if state.conflict is not None or _goals(state, reason):
            break
        child = apply(state, theorem)
        if child.conflict is None:
            state = child
    for goal in _goals(state, reason)[:2]:
        question = "Find(" + FIND[goal.kind].format(",".join(goal.names)) + ")"
        solution = solve(replace(problem, literals=(*problem.literals[:-1], question)), theorems=state.steps)
        if solution.proof and any(line.reason == reason for line in solution.proof):
            return solution
    return None


def _goals(state: State, reason: str) -> list[Quantity]:
    if state.conflict is not None:
        return []
    known = [quantity for quantity in state.mentioned if quantity.kind in FIND and state.known(quantity) is not None]
    behind = {quantity: state.behind(facts_in(state.algebra.support_of(quantity))) for quantity in known}
    return [quantity for quantity, facts in behind.items() if any(fact.reason == reason for fact in facts)]
