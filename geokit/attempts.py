"""Running the strategies on one figure, and writing up what they found."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from geokit.engine import Equation, State, clock, trace
from geokit.engine.actions import assume
from geokit.engine.givens.incidences import AS_DRAWN
from geokit.engine.polish.choosing import plainest
from geokit.engine.proof import diagnosis
from geokit.engine.proof.answer import rounded_as_asked
from geokit.engine.proof.deferring import deferred
from geokit.engine.proof.notation import write_number, write_value
from geokit.engine.proof.spelling import in_its_names
from geokit.engine.proof.tracing import Traced
from geokit.engine.state import facts_in
from geokit.engine.statements import Statement
from geokit.search.base import OutOfTries, Search, Strategy
from geokit.search.baselines import exhaustive, saturate
from geokit.solution import Solution

MOST_ALTERNATIVES = 4
FAMILIAR = 2  # facts that a proof by congruent triangles may have more than another, and still be preferred

Runs = list[tuple[Strategy, dict[str, Any]]]  # each strategy, with its options
Admits = Callable[[Statement], bool]  # whether a line is true of every figure that a proof speaks for


def _any_line(_: Statement) -> bool:
    return True


@dataclass
class Attempt:
    """A finished search. `stopped` says which limit ended it, if one did."""

    search: Search
    stopped: str = ""

    @property
    def solved(self) -> State | None:
        return min(self.search.solutions, key=_shortest_first, default=None)


@dataclass
class Solver:
    """What all the cases of a problem share: the strategies and the limits. `search` is the latest."""

    blank: Solution
    search: Search
    runs: Runs
    warnings: list[str] = field(default_factory=list)
    polish: bool = True  # whether anyone will read the proofs

    def attempt(self, state: State, first: tuple[str, ...] = ()) -> Attempt:
        """Run the strategies in turn, after trying a sequence that may do. Raises `TimeoutError`."""
        search = self.search = replace(self.search, start=state, solutions=[], contradiction=None, record=None)
        tries, allowed = search.tries, search.theorems
        if not state.figure.is_exact:  # a chase needs an exact figure, so no strategy spends tries on one
            search.theorems = [theorem for theorem in allowed if not theorem.chases]
        stopped = ""
        if first:
            by_name = {theorem.name: theorem for theorem in allowed}
            with suppress(OutOfTries), search.running():
                search.follow(by_name[name] for name in first)
        for strategy, options in self.runs:
            if not search.solutions and search.contradiction is None:
                stopped = ""
                try:
                    with search.running():
                        strategy(search, **options)
                except OutOfTries:
                    stopped = f"stopped after {search.tried} tries; "
                except TimeoutError:
                    if not search.solutions:  # else it was only looking for a shorter proof
                        raise
                search.tries = tries  # a strategy may have set a limit of its own
        search.theorems = allowed
        return Attempt(search, stopped)

    def written_up(self, attempt: Attempt, admits: Admits = _any_line) -> Solution:
        search = attempt.search
        blank = replace(self.blank, record=search.record)
        if search.solutions:
            return self._proved(blank, search.start, search.solutions, admits)
        if search.contradiction is not None:
            return replace(blank, status="contradictory", message=diagnosis.conflict(search.contradiction))
        return replace(blank, status="unsolved", message=attempt.stopped + diagnosis.shortfall(search.furthest))

    def by_roots(self, attempt: Attempt) -> list[Solution]:
        """Where an equation has several admissible roots that give the goal different values, each as a case."""
        state = attempt.search.furthest
        for unknown, roots in state.open_roots.items():
            answers = {}
            for root in sorted(roots):
                self.search = replace(self.search, solutions=[])
                with suppress(OutOfTries):
                    with self.search.running():
                        end = saturate(self.search, assume(state, Equation(unknown, root), "supposed"))
                    if end.solved:
                        case = f"{write_value(unknown)} = {write_number(root)}"
                        start = assume(attempt.search.start, Equation(unknown, root), "supposed")
                        proved = self._proved(self.blank, start, [end], _any_line)
                        answers[f"{end.value:.7g}"] = replace(proved, case=case)
            if len(answers) > 1:
                return list(answers.values())
        return []

    def _proved(self, blank: Solution, start: State, states: list[State], admits: Admits) -> Solution:
        """The shortest solution, with the others that do not merely add steps to a shorter one."""
        distinct: list[State] = []
        for state in sorted(states, key=_shortest_first):
            is_new = not any(set(other.steps) <= set(state.steps) for other in distinct)
            if is_new and len(distinct) <= MOST_ALTERNATIVES:
                distinct.append(state)
        is_pruned = self.runs[0][0] is exhaustive  # other strategies show the path that they found
        if is_pruned and not self.polish and not _takes_from_the_figure(start) and (traced := deferred(distinct[0])):
            return self._written(blank, distinct[0], traced)
        if is_pruned and self.polish:
            with suppress(TimeoutError):
                if plainer := plainest(start, distinct, self.search.theorems, admits):
                    best = replace(self._written(blank, *plainer), value=_value_of(distinct[0]))
                    return _with_others(best, [self._written(blank, state) for state in distinct[1:]])
        found = [self._written(blank, state) for state in distinct]
        best, *others = sorted(found, key=lambda one: 0 if start.claim else len(one.theorems))
        return _with_others(best, others)

    def _written(self, blank: Solution, state: State, traced: Traced | None = None) -> Solution:
        with clock.in_grace():
            proof, exact, theorems = traced or trace(state, working=self.polish)
        if blank.problem and self.polish:
            proof = rounded_as_asked(in_its_names(proof, blank.problem, state.figure), _value_of(state), blank.form)
        status = "proved" if state.claim else "solved"
        drawn = [line for line in proof if line.reason.endswith(AS_DRAWN)] if _takes_from_the_figure(state) else []
        seen = "; ".join(f"took from the figure that {line.text}" for line in drawn)
        return replace(
            blank, status=status, value=_value_of(state), exact=exact, theorems=theorems, proof=proof, message=seen
        )


def _takes_from_the_figure(state: State) -> bool:
    return any(fact.reason.endswith(AS_DRAWN) for fact in state.facts)


def _value_of(state: State) -> float | None:
    return None if state.claim else float(f"{state.value:.13g}")


def _with_others(best: Solution, others: list[Solution]) -> Solution:
    """One alternative for each other set of theorems."""
    found = {frozenset(best.theorems): best}
    for other in others:
        found.setdefault(frozenset(other.theorems), other)
    return replace(best, alternatives=tuple(found.values())[1:])


def _shortest_first(state: State) -> tuple[int, int]:
    """A value is reached in the fewest actions. A statement's proof is read, so it has the fewest facts."""
    if state.claim is None:
        return len(state.steps), state.work
    facts = state.behind(facts_in(state.algebra.support_of(state.goal)))
    return len(facts) - FAMILIAR * ("congruence_prove" in state.steps), state.work
