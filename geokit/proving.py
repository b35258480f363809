"""The verdict on a statement: the models say where it holds, and only the theorems prove it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from geokit import appearances, casework
from geokit.attempts import Solver
from geokit.engine import State, write
from geokit.engine.model.counterexample import measures, plainest, refuting
from geokit.engine.model.families import CLEARLY_TRUE, Family, families, has_diagram
from geokit.engine.model.features import describe, fitting_case
from geokit.engine.model.measuring import Array
from geokit.engine.statements import BOUNDS, Statement
from geokit.problem import Problem
from geokit.solution import Solution

Models = dict[Family, Array]  # for each family, which of its models
NUDGES = 4
OWN_FIGURE = "the proof treats the arrangement of its own figure"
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
    true = _some({family: (family.goals > 0) & ~refuting(family) for family in found})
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
    true = _some({family: members & _holds_nearby(family) for family, members in true.items()})
    if not true or claim[0] in BOUNDS:  # an inequality can fail for a measure, and not for an arrangement
        return _refuted(solver, false, claim, alone=True)
    proved = _in_a_case_apart(_proved(solver, true, alone=False), false, found)
    refuted = _in_a_case_apart(_refuted(solver, false, claim, alone=False), true, found)
    return _ambiguous(solver.blank, claim, proved, refuted)


def _in_a_case_apart(answer: Solution, others: Models, found: list[Family]) -> Solution:
    """Its case reads as a condition that is enough, so it goes unsaid if a model of the other verdict fits it too."""
    if not any((fitting_case(family, answer.case, found) & members).any() for family, members in others.items()):
        return answer
    notes = [answer.message, OWN_FIGURE] if answer.proof else [answer.message]
    return replace(answer, case="", message="; ".join(filter(None, notes)))


def _ambiguous(blank: Solution, claim: Statement, true: Solution, false: Solution) -> Solution:
    holds = f"if {true.case}" if true.case else "in some figures"
    fails = f"if {false.case}" if false.case else "in every figure"
    if true.proof is None:
        holds += " (not proved)"
    message = f"{write(claim)} {holds}, but not {fails}"
    return replace(blank, status="ambiguous", message=message, answers=(true, false), configuration=false.configuration)


def _holds_nearby(family: Family) -> Array:
    """A roomy model is often nearly symmetric, and then much is nearly true of it by chance."""
    stays_true = np.all([family.nudged_goals(seed) > 0 for seed in range(NUDGES)], axis=0)
    if not stays_true.any():
        return stays_true
    return stays_true | (family.goals_within(CLEARLY_TRUE) > 0)  # a nudge may push one over the edge of its case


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
    if solver.search.problem.constructions:
        solver.warnings.append(OWN_FIGURE)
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
