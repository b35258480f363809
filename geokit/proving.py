"""The verdict on a statement: the models say where it holds, and only the theorems prove it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from geokit import appearances, casework
from geokit.attempts import Solver
from geokit.engine import State, write
from geokit.engine.model.counterexample import measures, plainest, refuting
from geokit.engine.model.families import Family, families, has_diagram
from geokit.engine.model.features import describe
from geokit.engine.model.measuring import Array
from geokit.engine.statements import BOUNDS, Statement
from geokit.problem import Problem
from geokit.solution import Solution

Models = dict[Family, Array]  # for each family, which of its models
# How the warnings begin that say that a given was lost.
LOSSES = ("set aside", "Did not understand", "ignored the")


def decide(solver: Solver, problem: Problem, state: State) -> Solution:
    claim = state.claim
    assert claim is not None
    found = families(problem)
    if not found or found[0].fit == "approximate":
        if has_diagram(problem):  # its labels may be rounded or misread, and it has no counterexample to offer
            return replace(solver.written_up(solver.attempt(state)), configuration=None)
        return casework.impossible(solver, found, state)
    true = _some({family: family.goals > 0 for family in found})
    false = _some({family: refuting(family) for family in found})
    if found[0].goal_picked:
        solver.warnings.append(
            "its constructions can be done in several ways, and the goal picked one in which it holds"
        )
    if not false:
        return _proved(solver, true, alone=True) if true else casework.impossible(solver, [], state)
    if doubt := _doubt(solver, problem, found[0]):
        message = f"it fails on a figure that fits the givens as they were read, but {doubt}"
        return replace(solver.blank, status="unsolved", message=message)
    true = _some({family: members & (family.nudged_goals > 0) for family, members in true.items()})  # not by chance
    if not true or claim[0] in BOUNDS:  # an inequality can fail for a measure, and not for an arrangement
        return _refuted(solver, false, claim, alone=True)
    answers = (_proved(solver, true, alone=False), _refuted(solver, false, claim, alone=False))
    holds, fails = (f" if {answer.case}" if answer.case else " in some figures" for answer in answers)
    if answers[0].proof is None:
        holds += " (not proved)"
    message = f"{write(claim)}{holds}, but not{fails}"
    return replace(
        solver.blank, status="ambiguous", message=message, answers=answers, configuration=answers[1].configuration
    )


def _some(models: Models) -> Models:
    return {family: members for family, members in models.items() if members.any()}


def _doubt(solver: Solver, problem: Problem, family: Family) -> str:
    """Why a counterexample may be none: it is no figure of the problem if a given was lost."""
    if any(warning.startswith(LOSSES) for warning in solver.warnings):
        return "some of the problem was not read"
    if seen := appearances.unstated(problem):
        return f"a proof takes nothing from how a diagram looks: if {' and '.join(seen[:3])}, state it"
    if problem.image is not None and appearances.looks_true(family.reading):
        return "it looks true in the picture, of which something may not have been read"
    return ""


def _proved(solver: Solver, true: Models, alone: bool) -> Solution:
    holds = "it holds on every figure tried" if alone else "it holds on every figure tried of this case"
    try:
        solution = casework.in_every_arrangement(solver, casework.Outcome(1.0, true), alone)
    except TimeoutError:
        return replace(solver.blank, status="timeout", message=f"out of time; {holds}", record=solver.search.record)
    if solution.proof is None:
        return replace(solution, message=f"{holds}, but {solution.message}")
    return solution


def _refuted(solver: Solver, false: Models, claim: Statement, alone: bool) -> Solution:
    family, members = next(iter(false.items()))
    with np.errstate(all="ignore"):
        number = plainest(claim, family.model, members)
        sizes = measures(claim, family.model, number)
    message = f"it is false that {write(claim)}: in a figure that fits the givens, {sizes}"
    configuration = family.configuration(number)
    case = "" if alone else describe(family, number, members)
    return replace(solver.blank, status="refuted", message=message, case=case, configuration=configuration)
