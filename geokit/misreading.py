"""A diagram whose labels conflict: one of them is misread, and the answer may not depend on which."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from geokit.attempts import Attempt
from geokit.engine import State, write
from geokit.engine.actions import first_state
from geokit.engine.algebra.misses import ROUNDED_GIVENS, Allowance
from geokit.engine.givens import Reading, read
from geokit.engine.model.families import has_diagram
from geokit.engine.proof import diagnosis
from geokit.engine.state import Claim
from geokit.engine.statements import variable
from geokit.problem import Problem
from geokit.search.base import Search
from geokit.search.baselines import saturate
from geokit.theorems import select

SMALL_FIGURE = 20  # points: in a larger one, only the cheapest theorems are quick enough to run to the end


class Revision(NamedTuple):
    """The problem as it should be read, the state to search from, and a warning that says what changed."""

    problem: Problem
    state: State
    warning: str


def to_the_end(
    reading: Reading, denied: frozenset[Claim], believed: Iterable[Claim] = (), rounding: Allowance = ROUNDED_GIVENS
) -> State:
    """All that the theorems give, past the answer: a conflict may lie anywhere."""
    state = first_state(reading._replace(givens=[*reading.givens, *believed]), denied=denied, rounding=rounding)
    state.goal = variable("")
    dearest = 3 if len(state.figure.points) <= SMALL_FIGURE else 1
    return saturate(Search(Problem(), state, [one for one in select() if one.cost <= dearest]), state)


def set_aside(problem: Problem, attempt: Attempt) -> Revision | None:
    """Leave out each given behind a conflict in turn. Any whose absence ends it may be the misread one."""
    conflict = attempt.search.contradiction
    if conflict is None or attempt.solved or not has_diagram(problem):
        return None
    reading = read(problem)
    suspects = [(fact.statement, fact.reason) for fact in diagnosis.behind_conflict(conflict) if fact.kind == "given"]
    if reading.figure.drawing.seen_between or any(reason != "given" for _, reason in suspects):
        return None  # the fault may be in what was read off the coordinates, which never outranks a label
    answers: dict[frozenset[Claim], float] = {}
    for suspect in suspects:
        denied = conflict.denied | {suspect}
        end = to_the_end(reading, denied)
        if end.conflict is not None:
            continue
        value = end.known(reading.goal)
        if value is None or not all(math.isclose(value, other, rel_tol=1e-6) for other in answers.values()):
            return None
        answers[denied] = value
    if not answers:
        return None
    doubted = " or ".join(write(statement) for denied in answers for statement, _ in denied - conflict.denied)
    warning = f"{diagnosis.conflict(conflict)}, but the answer does not rest on that: {doubted} may be misread"
    return Revision(problem, first_state(reading, denied=next(iter(answers))), warning)
