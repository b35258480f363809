"""Running the strategies on one figure, and writing up what they found."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from geokit.engine import Equation, State, clock, trace
from geokit.engine.actions import assume
from geokit.engine.givens.incidences import AS_DRAWN
from geokit.engine.proof import diagnosis
from geokit.engine.proof.notation import write_number, write_value
from geokit.engine.proof.spelling import respelt, spellings
from geokit.engine.state import facts_in
from geokit.search.base import OutOfTries, Search, Strategy
from geokit.search.baselines import saturate
from geokit.solution import Solution

MOST_ALTERNATIVES = 4
FAMILIAR = 2  # facts that a proof by congruent triangles may have more than another, and still be preferred

Runs = list[tuple[Strategy, dict[str, Any]]]  # each strategy, with its options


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

    def attempt(self, state: State, first: tuple[str, ...] = ()) -> Attempt:
        """Run the strategies in turn, after trying a sequence that may do. Raises `TimeoutError`."""
        search = self.search = replace(self.search, start=state, solutions=[], contradiction=None, record=None)
        tries, allowed = search.tries, search.theorems
        if not state.figure.is_exact:  # a chase needs an exact figure, so no strategy spends tries on one
            search.theorems = [theorem for theorem in allowed if not theorem.chases]
        stopped = ""
        if first:
            by_name = {theorem.name: theorem for theorem in allowed}
            with suppress(OutOfTries):
                search.follow(by_name[name] for name in first)
        for strategy, options in self.runs:
            if not search.solutions and search.contradiction is None:
                stopped = ""
                try:
                    strategy(search, **options)
                except OutOfTries:
                    stopped = f"stopped after {search.tried} tries; "
                except TimeoutError:
                    if not search.solutions:  # else it was only looking for a shorter proof
                        raise
                search.tries = tries  # a strategy may have set a limit of its own
        search.theorems = allowed
        return Attempt(search, stopped)

    def written_up(self, attempt: Attempt) -> Solution:
        search = attempt.search
        blank = replace(self.blank, record=search.record)
        if search.solutions:
            return _proved(blank, search.solutions)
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
                    end = saturate(self.search, assume(state, Equation(unknown, root), "supposed"))
                    if end.solved:
                        case = f"{write_value(unknown)} = {write_number(root)}"
                        answers[f"{end.value:.7g}"] = replace(_proved(self.blank, [end]), case=case)
            if len(answers) > 1:
                return list(answers.values())
        return []


def _shortest_first(state: State) -> tuple[int, int]:
    """A value is reached in the fewest actions. A statement's proof is read, so it has the fewest facts."""
    if state.claim is None:
        return len(state.steps), state.work
    facts = state.behind(facts_in(state.algebra.support_of(state.goal)))
    return len(facts) - FAMILIAR * ("congruence_prove" in state.steps), state.work


def _proved(solution: Solution, states: list[State]) -> Solution:
    """The shortest solution, with the others that do not merely add steps to a shorter one."""
    distinct: list[State] = []
    for state in sorted(states, key=_shortest_first):
        if len(distinct) <= MOST_ALTERNATIVES and not any(set(other.steps) <= set(state.steps) for other in distinct):
            distinct.append(state)
    found: dict[frozenset[str], Solution] = {}
    for state in distinct:
        with clock.in_grace():
            proof, exact, theorems = trace(state)
        proof = respelt(proof, spellings(solution.problem.literals if solution.problem else (), state.figure))
        status, value = ("proved", None) if state.claim else ("solved", float(f"{state.value:.13g}"))
        seen = "; ".join(f"took from the figure that {line.text}" for line in proof if line.reason.endswith(AS_DRAWN))
        written = replace(
            solution, status=status, value=value, exact=exact, theorems=theorems, proof=proof, message=seen
        )
        found.setdefault(frozenset(theorems), written)
    best, *others = sorted(found.values(), key=lambda one: 0 if one.status == "proved" else len(one.theorems))
    return replace(best, alternatives=tuple(others))
