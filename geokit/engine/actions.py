"""The interface that every strategy drives: `start(problem)` and `apply(state, theorem)`."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import dropwhile

from geokit.engine import clock, effort
from geokit.engine.algebra import Contradiction
from geokit.engine.algebra.misses import ROUNDED_GIVENS, Allowance
from geokit.engine.criteria import CRITERIA
from geokit.engine.definitions import ARRANGEMENT, MEANINGS
from geokit.engine.givens import Reading
from geokit.engine.model.configuration import Configuration
from geokit.engine.model.families import read_in
from geokit.engine.state import Claim, State
from geokit.engine.statements import Equation, Statement, length
from geokit.engine.theorem import Rule, Theorem
from geokit.geometry import sides
from geokit.problem import Problem

IN_THIS_CASE = "in this case"  # the reason for a bound that says which root of an equation a case has


def start(problem: Problem, *, deadline: float = math.inf, configuration: Configuration | None = None) -> State:
    """The givens, and all that follows with no action spent. Raises `ProblemError` or `LanguageError`.

    Where the problem has no coordinates, the figure is that of the `configuration`, or by default of the first model.
    """
    with clock.until(deadline):
        return first_state(*read_in(problem, configuration))


def first_state(
    reading: Reading, rounded: bool = True, denied: frozenset[Claim] = frozenset(), rounding: Allowance = ROUNDED_GIVENS
) -> State:
    state = State(reading.figure, reading.goal, reading.warnings)
    state.algebra.rounded = rounded
    state.algebra.rounding = rounding
    state.denied = denied
    state.places = reading.places
    try:
        for statement, reason in reading.givens:
            state.record(statement, "given", reason)
        _free_steps(state, figure_changed=True)
        conclude(state)
        _check_inequalities(state)
    except Contradiction as contradiction:
        state.conflict = contradiction.support
    return state


def apply(state: State, theorem: Theorem, *, deadline: float = math.inf) -> State:
    """The state after one action; the very same object if the action adds nothing.

    Raises `TimeoutError` once `time.perf_counter()` passes the deadline. While a strategy runs, it is one of its tries.
    """
    effort.count_try()
    if state.finished:
        return state
    key = (theorem, *theorem.rules)
    if key not in state.children:  # searches come back to a state again and again, so it remembers
        effort.count_fresh()
        with clock.until(deadline):
            state.children[key] = _successor(state, theorem)
    return state.children[key] or state


def assume(state: State, statement: Statement, reason: str) -> State:
    """The state with one more given, as when trying each root of an equation in turn."""
    child = state.fork()
    try:
        child.record(statement, "given", reason)
        _free_steps(child, figure_changed=False)
        conclude(child)
    except Contradiction as contradiction:
        child.conflict = contradiction.support
    return child


def _successor(state: State, theorem: Theorem) -> State | None:
    """Run a theorem's rules, and then all that is free. None if they add nothing."""
    if theorem.chases and not (state.figure.is_exact and state.chase is not None):  # its children share those tables
        return None
    rules = list(dropwhile(lambda rule: not any(rule.match(state)), theorem.rules))
    if not rules:  # as in most tries, which so need no copy of the state
        return None
    child = state.fork()
    child.steps = (*state.steps, theorem.name)
    try:
        if not _run(child, rules, "theorem", theorem.name, theorem.chases):
            return None
        if "let" in child.relations:
            child.figure = child.figure.with_points(child.related("let"))
        figure_changed = "segment" in child.relations and bool(child.figure.auxiliary)
        if figure_changed:
            child.figure = child.figure.connected
        if figure_changed or child.relations != state.relations or _mentions_new_shapes(state, child):
            _free_steps(child, figure_changed)
        # Solve the waiting equations that now can be. With `combine`, non-linear ones are also put into each other.
        conclude(child)
        child.algebra.settle(combine=not child.solved)
        conclude(child)
        if child.solved or not child.algebra.rounded:
            _check_inequalities(child)
    except Contradiction as contradiction:
        child.conflict = contradiction.support
    return child


def conclude(state: State) -> None:
    """Once a claim follows, its truth is 1."""
    claim = state.claim
    if claim is None or state.solved:
        return
    _run(state, CRITERIA.rules, "definition", None)
    support = state.why(claim)
    if support is None and isinstance(claim, Equation):
        support = state.algebra.implies(claim)
    if support is not None:
        state.algebra.add(Equation(state.goal, 1), support)


def _mentions_new_shapes(before: State, after: State) -> bool:
    new = list(after.mentioned)[len(before.mentioned) :]
    return any(quantity.kind in ("perimeter", "diameter") for quantity in new)


def _run(state: State, rules: Iterable[Rule], kind: str, theorem: str | None, chases: bool = False) -> bool:
    """Match each rule everywhere. A later rule sees what an earlier one concluded."""
    changed = False
    for reason, match in rules:
        conclusions = []
        for conclusion in match(state):
            clock.check()
            conclusions.append(conclusion)
        if not conclusions:
            continue
        effort.count_work(len(conclusions))
        for statement, premises in conclusions:
            if chases:
                changed |= state.deduce(statement, reason, theorem, premises)
            else:
                changed |= state.record(statement, kind, reason, theorem, premises)
        state.algebra.settle(combine=False)
    return changed


def _free_steps(state: State, figure_changed: bool) -> None:
    """What costs no action. Combining non-linear equations is slow, so it is done only if the goal is still open."""
    _run(state, MEANINGS.rules, "definition", None)
    if figure_changed:  # a chase adds angles by itself, but not lengths
        rules = ARRANGEMENT.rules[:1] if state.figure.drawing.is_constructed else ARRANGEMENT.rules
        _run(state, rules, "definition", None)
    state.algebra.settle(combine=False)
    state.algebra.settle(combine=not state.solved)


def _check_inequalities(state: State) -> None:
    _check_that_sides_close(state)
    if not state.algebra.rounded:
        _check_distances(state)
    for relation in state.related("less", "at most", "whole"):
        numbers = [number for number in map(state.known, relation.parts) if number is not None]
        if len(numbers) < len(relation.parts):
            continue
        first, last = numbers[0], numbers[-1]
        holds = {
            "less": first < last - 1e-9,
            "at most": first <= last + 1e-9,
            "whole": abs(first - round(first)) < 0.02,
        }
        if not holds[relation.kind]:
            raise Contradiction(1 << state.index[relation] | state.algebra.support_of(*relation.parts))


def _check_that_sides_close(state: State) -> None:
    """The triangle inequality, for any named polygon: its longest side is shorter than the rest together."""
    for polygon in state.figure.drawing.polygons:
        lengths = [length(*side) for side in sides(polygon)]
        numbers = [number for number in map(state.known, lengths) if number is not None]
        if len(numbers) == len(lengths) and 2 * max(numbers) >= sum(numbers):
            raise Contradiction(state.algebra.support_of(*lengths))


def _check_distances(state: State) -> None:
    """No way round is shorter than the straight one, and no chord is longer than a diameter."""
    known = [distance for distance in state.measured("length") if state.known(distance) is not None]
    points = sorted({point for distance in known for point in distance.names})
    for distance in known:
        a, b = distance.names
        detours = [length(a, point) + length(point, b) for point in points if point not in (a, b)]
        detours += [2 * circle.radius for circle in state.figure.circles if {a, b} <= set(circle.points)]
        for detour in detours:
            if (state.known(distance / detour) or 0) > 1 + 1e-9:
                raise Contradiction(state.algebra.support_of(distance / detour))
