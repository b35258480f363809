"""From the cheapest way to a state that holds just its lines, which is then traced like any other."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence

from geokit.engine.actions import apply, conclude
from geokit.engine.algebra import Contradiction
from geokit.engine.polish.cheapest import Search, Way, is_trivial, lines_of
from geokit.engine.polish.pool import Line, Pool
from geokit.engine.proof.lines import TOGETHER
from geokit.engine.proof.shortcuts import CIRCLE_DEFINITION, takes_the_circle_as_read
from geokit.engine.proof.tracing import Traced, trace
from geokit.engine.state import State
from geokit.engine.statements import Equation, Statement
from geokit.engine.theorem import Theorem

ATTEMPTS = 2
TURNS = 3
LONGER_FORM = 20  # characters by which an exact answer may be more than twice as long
SAME_ANSWER = 1e-9  # relative. From rounded givens, another way may end a little apart, and is not taken


def plainest(
    start: State, states: Sequence[State], theorems: Sequence[Theorem], admits: Callable[[Statement], bool]
) -> tuple[State, Traced] | None:
    """The proof that is easiest to follow, and a state that holds it; None if the one that was found has to do.

    The best of the solved `states` is first. `admits` says whether a line is true of all the figures that it is for.
    """
    solved, *others = states
    if start.figure.drawing.is_constructed or solved.related("let"):
        return None  # the school theorems see neither such a figure nor an added point
    found = trace(solved, working=False)
    pool = Pool(start, solved, found.proof, theorems)
    for other in others if start.claim else ():
        pool.take(trace(other, working=False).proof)
    best = _cheapest(pool, start, solved.value, found, admits)
    if best and any(line.reason == TOGETHER for line in best[1].proof) and pool.take_a_root():
        return _cheapest(pool, start, solved.value, found, admits) or best
    return best


def _cheapest(
    pool: Pool, start: State, value: float | None, found: Traced, admits: Callable[[Statement], bool]
) -> tuple[State, Traced] | None:
    for _ in range(ATTEMPTS):
        way = Search(pool, found.proof.lines[-1].statement, admits).run()
        state = _holding(way, start, pool) if way else None
        if state is None or not _is_the_same(state.value, value):
            return None
        traced = trace(state)
        if _is_less_exact(traced, found):
            return None
        if (actions := _actions(start, traced, pool.by_name)) is not None:
            return state, traced._replace(theorems=actions)
        if not (new := [name for name in traced.theorems if name not in found.theorems]):
            break
        pool.forget(new[-1])  # it holds back whenever a strategy would get to it
    return None


def _is_the_same(value: float | None, found: float | None) -> bool:
    return value is not None and math.isclose(value, found or 0, rel_tol=SAME_ANSWER, abs_tol=1e-12)


def _is_less_exact(traced: Traced, found: Traced) -> bool:
    is_decimal = [isinstance(one.proof.lines[-1].statement[1], float) for one in (traced, found)]
    return is_decimal == [True, False] or len(traced.exact or "") > 2 * len(found.exact or "") + LONGER_FORM


def _actions(start: State, traced: Traced, by_name: dict[str, Theorem]) -> tuple[str, ...] | None:
    """The proof's actions as a sequence that solves the problem. A rule that held back gets a second turn."""
    names = list(traced.theorems)
    formulas = (line.formula or line.statement for line in traced.proof if line.kind == "theorem")
    if CIRCLE_DEFINITION not in names and any(map(takes_the_circle_as_read, formulas)):
        names.insert(0, CIRCLE_DEFINITION)
    state, sequence = start, []
    for turn in range(TURNS):
        for name in names:
            before, state = state, apply(state, by_name[name])
            if state is not before or (turn == 0 and before.finished):
                sequence.append(name)
    return (*sequence, *(name for name in dict.fromkeys(names) if name not in sequence)) if state.solved else None


def _holding(way: Way, start: State, pool: Pool) -> State | None:
    """The engine's own algebra confirms each premise, so a way that the slopes misjudged comes to nothing."""
    ways = list(lines_of(way))
    draws = any(one.line and one.line.statement[0] == "segment" for one in ways)
    state = State(pool.state.figure if draws else start.figure, start.goal, start.warnings)
    state.places = start.places
    state.algebra.rounded, state.algebra.rounding = start.algebra.rounded, start.algebra.rounding
    try:
        for line, premises, begins_a_step in _in_steps(ways):
            name = line.theorem.name if line.theorem else None
            if name and begins_a_step:
                state.steps = (*state.steps, name)
            state.algebra.settle(combine=not state.holds(*premises))
            state.record(line.statement, line.kind, line.reason, name, premises)
        state.algebra.settle(combine=False)
        state.algebra.settle(combine=not state.solved)
        conclude(state)
    except Contradiction:
        return None
    return state


def _in_steps(ways: list[Way]) -> Iterator[tuple[Line, list[Statement], bool]]:
    """In an order that a strategy could follow: an action gives at once all its lines whose premises are at hand."""
    lines = {way: way.line for way in ways if way.line}
    needs = {way: set(lines_of(way)) - {way} for way in ways}
    while lines:
        ready = [way for way in lines if needs[way].isdisjoint(lines)]
        first = min(ready, key=lambda way: _precedence(lines[way]))
        theorem = lines[first].theorem
        step = [way for way in ready if lines[way].theorem is theorem]
        for way in step:
            line = lines.pop(way)
            yield line, _premises(line, way), way is step[0]


def _precedence(line: Line) -> tuple[bool, bool, int]:
    """What is free comes first. A dear theorem waits, as its rules hold back until their equations are of use."""
    if line.theorem is None:
        return False, False, 0
    return True, line.statement[0] != "segment", 2 * line.theorem.cost + (line.theorem.name == "area_equation")


def _premises(line: Line, way: Way) -> list[Statement]:
    parts = iter(way.parts)
    premises = [premise if is_trivial(premise) else next(parts).instead or premise for premise in line.premises]
    return [premise for premise in premises if isinstance(premise, Equation) or premise.kind != "segment"]
