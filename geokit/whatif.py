"""A counterfactual by hand: in this solution, put that theorem at step k, and see what follows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from time import perf_counter
from typing import NamedTuple

from geokit.attempts import Solver
from geokit.engine import State, Theorem, apply, start, write
from geokit.engine.actions import IN_THIS_CASE, assume
from geokit.engine.state import Fact
from geokit.engine.auxiliary.kinds import is_let
from geokit.problem import Problem
from geokit.search.base import Search, Strategy
from geokit.solution import Solution
from geokit.solver import solve
from geokit.theorems import select
from geokit.theorems.chasing.auxiliary import adding, auxiliary_point

MOST_SHOWN = 3


class Step(NamedTuple):
    theorem: str
    facts: tuple[str, ...]  # what it added; nothing if it did not apply, or came after the goal
    state: State


@dataclass(frozen=True)
class WhatIf:
    """The sequence as it was and as it might have been. `solution` is what the changed sequence comes to."""

    step: int
    before: tuple[Step, ...]
    after: tuple[Step, ...]
    solution: Solution = field(repr=False)
    gained: tuple[str, ...]  # facts that only the changed sequence knows
    lost: tuple[str, ...]
    verdict: str

    def __str__(self) -> str:
        lines = [self.verdict]
        for number, (theorem, facts, _) in enumerate(self.after, 1):
            shown = list(facts[:MOST_SHOWN])
            if len(facts) > MOST_SHOWN:
                shown.append(f"and {len(facts) - MOST_SHOWN} more")
            mark = "→" if number == self.step else " "
            lines.append(f"{mark} {number}. {theorem}: {'; '.join(shown) or 'adds nothing'}")
        return "\n".join(lines)

    __repr__ = __str__


def start_in_case(problem: Problem, solution: Solution | None, deadline: float) -> State:
    """The first state in a solution's figure, with whatever its proof supposes to say which case it treats."""
    if solution is None:
        return start(problem, deadline=deadline)
    state = start(problem, deadline=deadline, configuration=solution.configuration)
    for line in solution.proof or ():
        if line.kind == "given" and line.reason in (IN_THIS_CASE, "supposed"):
            state = assume(state, line.statement, line.reason)
    return state


def solve_in_case(solution: Solution, strategy: Strategy, theorems: Sequence[Theorem], seconds: float) -> Solution:
    """Solve again, in the same case. With no proof and no case, one figure cannot speak for all, so all are solved."""
    problem = solution.problem
    assert problem is not None
    if not solution.case and solution.proof is None:
        return replace(solve(problem, strategy=strategy, theorems=theorems, seconds=seconds), id=solution.id)
    blank = Solution(solution.id, "timeout", problem=problem, case=solution.case, configuration=solution.configuration)
    began = perf_counter()
    try:
        first = start_in_case(problem, solution, began + seconds)
        solver = Solver(blank, Search(problem.blind(), first, theorems, deadline=began + seconds), [(strategy, {})])
        outcome = solver.written_up(solver.attempt(first))
    except TimeoutError:
        return replace(blank, message="out of time")
    return replace(outcome, tried=solver.search.tried, seconds=perf_counter() - began)


def what_if(
    solution: Solution,
    step: int,
    theorem: str | Theorem,
    *,
    sequence: Iterable[str | Theorem] | None = None,
    insert: bool = False,
    seconds: float = 10.0,
) -> WhatIf:
    """Put the theorem in place of that step, counted from 1, or with `insert` before it, and keep the other steps.

    One past the last step appends. `sequence` stands in for `solution.theorems`: it may be any sequence that
    evolution tried, and it is how theorems of your own are handed in. For an ambiguous problem, pass one of its
    `answers`, or the first is taken. Raises `ValueError`, or after `seconds`, `TimeoutError`.
    """
    if solution.answers:
        solution = replace(solution.answers[0], id=solution.id, problem=solution.problem)
    if solution.problem is None or solution.status == "invalid":
        raise ValueError(f"there is no problem to reason about: {solution.message}")
    (new,) = select([theorem])
    if sequence is None:
        sequence = solution.theorems
    own = {new.name: new}
    if points := [line.statement for line in solution.proof or () if is_let(line.statement)]:
        own[auxiliary_point.name] = adding(*points)  # the proof's points, and not the most promising
    old = [own[one] if one in own else select([one])[0] for one in sequence]
    if not isinstance(step, Integral) or not 1 <= step <= len(old) + 1:
        raise ValueError(f"step must be from 1 to {len(old) + 1}, where the last appends, not {step!r}")
    changed = list(old)
    if insert:
        changed.insert(step - 1, new)
    else:
        changed[step - 1 : step] = [new]

    deadline = perf_counter() + seconds
    first = start_in_case(solution.problem, solution, deadline)
    before = _follow(first, old, deadline)
    after = _follow(first, changed, deadline)
    was = before[-1].state if before else first
    now = after[-1].state

    def follow_changed(search: Search) -> None:
        search.follow(changed)

    outcome = solve_in_case(solution, follow_changed, changed, seconds)
    verdict = _verdict(outcome, after, step, new.title, was.solved)
    if solution.case:
        verdict += f" Case: {solution.case}."
    return WhatIf(step, before, after, outcome, _only_in(now, was), _only_in(was, now), verdict)


def _follow(state: State, theorems: Sequence[Theorem], deadline: float) -> tuple[Step, ...]:
    steps = []
    for theorem in theorems:
        known = len(state.facts)
        state = apply(state, theorem, deadline=deadline)
        steps.append(Step(theorem.name, _written(state.facts[known:]), state))
    return tuple(steps)


def _written(facts: Iterable[Fact]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(write(fact.statement) for fact in facts if fact.new))


def _only_in(state: State, other: State) -> tuple[str, ...]:
    return _written(fact for fact in state.facts if fact.step and not other.holds(fact.statement))


def _verdict(outcome: Solution, steps: Sequence[Step], step: int, title: str, was_solved: bool) -> str:
    if outcome.proof is not None:
        answer = outcome.proof.lines[-1].text
        reached = next((number for number, one in enumerate(steps, 1) if one.state.solved and one.facts), 0)
        when = f"at step {reached}" if reached else "with no theorem"
        opening = "Still solved" if was_solved else "Now solved"
        return f"{opening}, {when}: {answer}."
    if outcome.status in ("ambiguous", "contradictory", "timeout"):
        return f"{outcome.status.capitalize()}: {outcome.message}"
    effect = "applies, but the goal is not reached" if steps[step - 1].facts else "does not apply there"
    opening = "No longer solved" if was_solved else "Still unsolved"
    return f"{opening}: “{title}” {effect}."
