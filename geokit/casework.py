"""From a problem to its verdict, over every figure that its givens allow.

The models say how many values the goal has, and which figures to try. Only the theorems say what a value is.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, product
from time import perf_counter

import numpy as np

from geokit import appearances, misreading
from geokit.attempts import Attempt, Solver
from geokit.engine import Relation, State, clock
from geokit.engine.actions import IN_THIS_CASE, assume, first_state
from geokit.engine.algebra.exact import as_number
from geokit.engine.model.families import Family, can_hold, families, has_diagram, supposing
from geokit.engine.model.features import alike, describe, most_usual
from geokit.engine.model.measuring import Array
from geokit.engine.proof import diagnosis
from geokit.engine.proof.notation import is_angle, write, write_number, write_value
from geokit.engine.state import facts_in
from geokit.engine.statements import Quantity, Statement, quantities_in
from geokit.problem import Problem, ProblemError
from geokit.search.base import Search
from geokit.search.baselines import saturate
from geokit.solution import Solution
from geokit.theorems import select

MOST_VALUES = 8  # with more, the goal is as good as free
MOST_PROVED = 6  # arrangements with one value that each get a proof of their own
MOST_FAILED = 3  # and that are tried in vain
FURTHER_SEEDS = (7001, 7002)  # apart from the checker's
WELL_SAMPLED = 8  # points
ARC_ATTEMPTS = 3
NO_FIGURE = "no figure was found that fits all the givens, so they may be impossible"


@dataclass
class Case:
    """One model, the attempt made in its arrangement, and which of its family's models that attempt speaks for."""

    family: Family
    number: int
    attempt: Attempt
    covers: Array
    objection: str = ""  # what the attempt concluded that is false of the model

    @property
    def is_proved(self) -> bool:
        return self.attempt.solved is not None and not self.objection

    def admits(self, statement: Statement) -> bool:
        """Whether a plainer proof may have this line, and still speak for the same models."""
        if self.family.fit != "exact":
            return True
        with suppress(NotImplementedError, KeyError), np.errstate(all="ignore"):  # a user's own kind of statement
            return bool((self.family.model.holds(statement) | ~self.covers).all())
        return True


@dataclass
class Outcome:
    """A value that the goal has on some models: for each family, which."""

    value: float
    models: dict[Family, Array] = field(default_factory=dict)


def with_a_diagram(solver: Solver, problem: Problem, state: State) -> Solution:
    """The arrangement is settled, so there is one case. A model is fitted only to say why there is no answer."""
    attempt = solver.attempt(state)
    for revise in (appearances.overruled, misreading.set_aside):
        revision = None
        try:
            with clock.until(perf_counter() + clock.left() / 2):  # the rest is for what was found
                revision = revise(problem, attempt)
        except TimeoutError:
            solver.warnings.append("there was no time to test the diagram against the givens")
        if revision:
            solver.blank = replace(solver.blank, problem=revision.problem)
            solver.warnings.append(revision.warning)
            problem, state = revision.problem, revision.state
            if state.figure.model is not None or state.figure.lacks_places:
                return without_a_diagram(solver, problem, state)
            attempt = solver.attempt(state)
    solution = solver.written_up(attempt)
    if solution.status != "unsolved" or attempt.stopped:
        return solution
    if answers := solver.by_roots(attempt):
        return _ambiguous(solution, state, answers)
    with suppress(TimeoutError, ProblemError):
        if state.figure.at and (found := families(problem)):
            outcomes, is_free = _outcomes(found)
            solution = _unproved(solution, state, outcomes, is_free)
            if found[0].fit == "exact" and len(outcomes) == 1 and not is_free:
                return _by_a_chase(solver, found[0]) or solution
    return solution


def _by_a_chase(solver: Solver, family: Family) -> Solution | None:
    """A diagram is too rough to guide a chase, or to propose a point. A figure that is drawn to scale can."""
    if not any(theorem.chases for theorem in solver.search.theorems):
        return None
    case = _try(solver, family, 0)
    return _written_up(solver, case, proved=True) if case.is_proved else None


def without_a_diagram(solver: Solver, problem: Problem, state: State) -> Solution:
    found = families(problem)
    if not found or found[0].fit == "approximate" or (found[0].fit == "rounded" and state.conflict is not None):
        if has_diagram(problem):
            return _as_arranged(solver, found, state)
        return impossible(solver, found, state)
    found = _with_rare_values(problem, found)
    outcomes, is_free, answers = _answers(solver, found)
    overlooked = list(_at_other_roots(found, answers))
    if not has_diagram(problem):
        overlooked += _on_other_arcs(found, answers)
    if overlooked:
        outcomes, is_free, answers = _answers(solver, [*found, *overlooked])
    values = {answer.value for answer in answers}
    if is_free and values <= {None}:  # near its least or greatest value, a free goal only seems to be fixed
        case = _try(solver, found[0], 0)
        return _unproved(_written_up(solver, case, proved=False), state, outcomes, is_free)
    if found[0].fit == "rounded" and len(answers) > len(values) == 1 and None not in values:
        return replace(answers[0], case="")  # near a double root, rounding alone scatters the models' values
    if len(answers) > 1:
        return _ambiguous(answers[0], state, answers, is_free)
    if is_free:
        (answer,) = answers
        goal = write_value(state.goal)
        message = f"{goal} is {_said(answer, state)}, but in other figures the givens do not fix it: one is missing"
        return replace(solver.blank, status="unsolved", message=message, configuration=answer.configuration)
    return answers[0]


def _with_rare_values(problem: Problem, found: list[Family]) -> list[Family]:
    """Three values or more come of several independent choices, and one sample may lack some mix of them."""
    outcomes, is_free = _outcomes(found)
    if is_free or len(outcomes) < 3:
        return found
    further = [family for seed in FURTHER_SEEDS for family in families(problem, seed)]
    return [*found, *(family for family in further if family.fit == found[0].fit)]


def _answers(solver: Solver, found: list[Family]) -> tuple[list[Outcome], bool, list[Solution]]:
    outcomes, is_free = _outcomes(found)
    if is_free:  # there will be no answer, so a search for auxiliary points would be wasted
        solver.search = replace(solver.search, theorems=[one for one in solver.search.theorems if not one.chases])
    alone = len(outcomes) == 1 and not is_free
    return outcomes, is_free, [in_every_arrangement(solver, outcome, alone) for outcome in outcomes]


def _at_other_roots(found: list[Family], answers: list[Solution]) -> Iterator[Family]:
    """Where a proof picks a root, and no model has another, look for one on purpose."""
    bounds = (line.statement for answer in answers for line in answer.proof or () if line.reason == IN_THIS_CASE)
    for kind, parts in dict.fromkeys(bound for bound in bounds if isinstance(bound, Relation)):
        opposite = Relation(kind, parts[::-1])
        if kind == "less" and not any(family.model.holds(opposite).any() for family in found):
            yield from supposing(found, opposite)


def _on_other_arcs(found: list[Family], answers: list[Solution]) -> list[Family]:
    """In a large figure, an inscribed angle on its other arc may stretch the rest beyond what any start tries."""
    figure = found[0].reading.figure
    if len(figure.points) <= WELL_SAMPLED:
        return []
    lines = [line for answer in answers for line in answer.proof or () if line.theorem == "inscribed_angle"]
    angles = {one for line in lines for one in quantities_in(line.formula or line.statement) if one.kind == "angle"}
    more = []
    for angle, kind in product(sorted(angles, key=str), ("acute", "obtuse")):
        other = Relation(kind, (angle,))
        if not any(family.model.holds(other).any() for family in found):
            more += next(filter(None, (supposing(found, other, seed) for seed in range(ARC_ATTEMPTS))), [])
    return more


def _outcomes(found: list[Family]) -> tuple[list[Outcome], bool]:
    """The values that the givens fix the goal at, and whether in some figures they do not fix it."""
    goals = np.concatenate([family.goals for family in found])
    all_alike = found[0].agree(goals[0], goals).all()
    outcomes: list[Outcome] = []
    is_free = False
    for family in found:
        pending = np.ones(len(family), dtype=bool)
        if not all_alike or len(goals) < 3:
            pending = ~family.varies
            is_free |= not pending.all()
        while pending.any():
            value = float(family.goals[pending.argmax()])
            outcome = next((known for known in outcomes if family.agree(known.value, value)), None)
            if outcome is None:
                outcome = Outcome(value)
                outcomes.append(outcome)
            members = pending & family.agree(value, family.goals)
            outcome.models[family] = outcome.models.get(family, False) | members
            pending = pending & ~members
    if len(outcomes) > MOST_VALUES:
        return [], True
    return sorted(outcomes, key=lambda outcome: outcome.value), is_free


def in_every_arrangement(solver: Solver, outcome: Outcome, alone: bool) -> Solution:
    """Prove a value in one arrangement, and then in each on whose models a line of that proof is false."""
    cases: list[Case] = []
    is_whole = True
    for family, members in outcome.models.items():
        pending = members.copy()
        while pending.any():
            proved = [solved for case in cases if case.is_proved and (solved := case.attempt.solved)]
            if len(proved) >= MOST_PROVED or len(cases) - len(proved) >= MOST_FAILED:
                is_whole = False
                break
            cases.append(_try(solver, family, most_usual(family, pending), proved[0].steps if proved else ()))
            pending &= ~cases[-1].covers
    shown = next((case for case in cases if case.is_proved), cases[0])
    solution = _written_up(solver, shown, shown.is_proved)
    state = shown.attempt.search.start
    notes = [solution.message]
    if not alone:
        solution = replace(solution, case=describe(shown.family, shown.number, outcome.models[shown.family]))
    elif shown.is_proved and len(cases) > 1 and not _is_general(solution, shown, outcome):
        solution = replace(solution, case=describe(shown.family, shown.number, shown.covers))
        if not (is_whole and all(case.is_proved for case in cases)):
            what = "the same value" if state.claim is None else "it"
            notes.append(f"in some other arrangements {what} was only measured, not proved")
    if shown.family.fit == "rounded":
        notes.append("the givens fit together only as rounded numbers")
    solution = replace(solution, message="; ".join(filter(None, notes)))
    if not shown.is_proved:
        return _unproved(solution, state, [outcome], False)
    return solution


def _is_general(solution: Solution, shown: Case, outcome: Outcome) -> bool:
    """The proof that was found may treat one arrangement, and the plainer one that is shown all of them."""
    if list(outcome.models) != [shown.family] or shown.family.fit != "exact" or solution.proof is None:
        return False
    if any(line.statement[0] == "let" or line.kind == "chase" for line in solution.proof):
        return False
    everywhere = replace(shown, covers=outcome.models[shown.family])
    return all(everywhere.admits(line.formula or line.statement) for line in solution.proof)


def _try(solver: Solver, family: Family, number: int, first: tuple[str, ...] = ()) -> Case:
    state = _state_in(family, number)
    attempt = solver.attempt(state, first)
    if attempt.solved is None and not attempt.stopped:
        for bound in _root_shown(attempt.search.furthest, family, number):
            state = assume(state, bound, IN_THIS_CASE)
        if state is not attempt.search.start:
            attempt = solver.attempt(state)
    if attempt.solved is None or family.fit != "exact":
        return Case(family, number, attempt, alike(family, number))
    covers = np.ones(len(family), dtype=bool)
    model = family.model.with_points(attempt.solved.related("let"))
    for fact in attempt.solved.behind(facts_in(attempt.solved.algebra.support_of(state.goal))):
        with suppress(NotImplementedError, KeyError), np.errstate(all="ignore"):  # a user's own kind of statement
            covers &= model.holds(fact.statement)
        if not covers[number]:
            objection = f"“{fact.reason}” gave {write(fact.statement)}, which is false of a figure that fits the givens"
            return Case(family, number, attempt, alike(family, number), objection)
    if not family.agree(attempt.solved.value, family.goals[number], 10):
        return Case(family, number, attempt, alike(family, number), "the algebra's value is not that of the figure")
    return Case(family, number, attempt, covers)


def _state_in(family: Family, number: int, rounded: bool = True) -> State:
    return first_state(family.reading.placed_at(family.configuration(number)), rounded)


def _root_shown(state: State, family: Family, number: int) -> Iterator[Relation]:
    """Which of an equation's roots the model has, as bounds half way to the next."""
    for unknown, roots in islice(state.open_roots.items(), 1):
        measured = family.model.evaluate(unknown)[number]
        own = min(roots, key=lambda root: abs(root - measured))
        if below := [root for root in roots if root < own]:
            yield Relation("less", (_round_between(max(below), own), unknown))
        if above := [root for root in roots if root > own]:
            yield Relation("less", (unknown, _round_between(own, min(above))))


def _round_between(low: float, high: float) -> object:
    if low < 0 < high:
        return 0
    middles = (round((low + high) / 2, places) for places in range(7))
    return as_number(next((middle for middle in middles if low + 1e-6 < middle < high - 1e-6), (low + high) / 2))


def _written_up(solver: Solver, case: Case, proved: bool) -> Solution:
    solution = solver.written_up(case.attempt, case.admits)
    if not proved and solution.status != "unsolved":  # there is a figure, so the givens are not contradictory
        cause = case.objection or "the theorems and the figure disagree"
        solution = replace(solver.blank, status="unsolved", message=cause, record=solution.record)
    configuration = case.family.configuration(case.number)
    alternatives = tuple(replace(other, configuration=configuration) for other in solution.alternatives)
    return replace(solution, configuration=configuration, alternatives=alternatives)


def _unproved(solution: Solution, state: State, outcomes: list[Outcome], is_free: bool) -> Solution:
    """Tell a problem that lacks a given from one that the theorems do not reach."""
    if state.claim is not None:
        return solution
    goal = write_value(state.goal)
    if is_free:
        cause = f"a given is missing: {goal} differs between figures that fit the givens"
        return replace(solution, message=f"{cause}; {solution.message}")
    if len(outcomes) != 1:
        return solution
    estimate = float(f"{outcomes[0].value:.6g}")
    measured = f"on a figure that fits the givens {goal} measures about {_number(estimate, state)}, which is not proved"
    return replace(solution, estimate=estimate, message=f"{solution.message}; {measured}")


def _number(value: float, state: State) -> str:
    return write_number(value) + ("°" if is_angle(state.goal) else "")


def _said(answer: Solution, state: State) -> str:
    words = _number(answer.value or answer.estimate or 0, state)
    if answer.value is None:
        words = f"about {words} (not proved)"
    return f"{words} if {answer.case}" if answer.case else words


def _ambiguous(first: Solution, state: State, answers: list[Solution], is_free: bool = False) -> Solution:
    goals = {answer.proof.conclusion[0] for answer in answers if answer.proof}
    goal = write_value(state.goal) if len(goals) < 2 else "the answer"  # an arc may be minor or major
    message = f"{goal} may be " + ", or ".join(_said(answer, state) for answer in answers)
    if is_free:
        message += "; in other figures the givens do not fix it"
    return Solution(
        first.id,
        "ambiguous",
        message=message,
        problem=first.problem,
        record=first.record,
        answers=tuple(answers),
        configuration=answers[0].configuration,
    )


def _arrangements(found: list[Family]) -> Iterator[tuple[Family, int]]:
    """A model of each arrangement, the best fitting first."""
    for family in found:
        pending = np.ones(len(family), dtype=bool)
        while pending.any():
            number = int(pending.argmax())
            yield family, number
            pending &= ~alike(family, number)


def _as_arranged(solver: Solver, found: list[Family], state: State) -> Solution:
    """A diagram that lacks some points, or whose labels no figure obeys. The measures only steer the model."""
    if not found:
        return replace(solver.blank, status="unsolved", message="no figure was found in which the points lie as stated")
    answers: dict[str, Solution] = {}
    failures = []
    for family, number in islice(_arrangements(found), MOST_FAILED):
        case = Case(family, number, solver.attempt(_state_in(family, number)), alike(family, number))
        solution = _written_up(solver, case, proved=True)
        if solution.value is None:
            if solution.status == "unsolved" and len(found) > 1:  # one way to read the literals is not enough
                return solution
            failures.append(solution)
        else:
            answers.setdefault(f"{solution.value:.4g}", replace(solution, case=describe(family, number, case.covers)))
    if len(answers) > 1:
        return _ambiguous(solver.blank, state, sorted(answers.values(), key=lambda answer: answer.value or 0))
    if answers and not found[0].sampler.is_drawn.any():  # else no exact figure was looked for
        solver.warnings.append(NO_FIGURE)
    return replace([*answers.values(), *failures][0], case="")


def impossible(solver: Solver, found: list[Family], state: State) -> Solution:
    """No model obeys the givens. That proves nothing, so derive a conflict in each arrangement that comes close."""
    starts = [_state_in(family, number, rounded=False) for family, number in islice(_arrangements(found), MOST_PROVED)]
    configuration = found[0].configuration(0) if found else None
    conflicts = []
    for first in starts or [state]:
        endless = first.fork()
        endless.goal = Quantity("variable", ("",))  # so that the search goes on past the answer
        if starts:  # without a model, the order on the lines is only a guess
            endless = saturate(Search(Problem(), endless, select(), deadline=solver.search.deadline), endless)
        elif any(len(line) > 2 for line in state.figure.lines):
            endless.conflict = None
        if endless.conflict is None:
            return replace(solver.blank, status="unsolved", message=NO_FIGURE, configuration=configuration)
        conflicts.append(endless)
    behind = (state.behind(facts_in(state.conflict or 0)) for state in conflicts)
    givens = {fact.statement: None for facts in behind for fact in facts if fact.kind == "given"}
    if len(found) == 1 and can_hold(found[0].reading, givens):  # in an arrangement that was not tried
        return replace(solver.blank, status="unsolved", message=NO_FIGURE, configuration=configuration)
    message = min(map(diagnosis.conflict, conflicts), key=len)
    return replace(solver.blank, status="contradictory", message=message, configuration=configuration)
