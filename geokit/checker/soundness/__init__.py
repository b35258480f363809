"""Test theorems numerically: apply them all to a random exact figure, and measure everything that they conclude."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from geokit.checker.soundness.figures import random_figure
from geokit.checker.soundness.oracle import Oracle, same
from geokit.engine import Theorem, apply, start
from geokit.problem import Problem
from geokit.theorems import select

__all__ = ["Trial", "check_figure", "silent_rules"]


@dataclass(frozen=True)
class Trial:
    problem: Problem
    conclusions: int
    fired: frozenset[tuple[str, str]]  # (theorem, rule)
    false: tuple[str, ...]  # in the order concluded, so the first is the one to mend


def check_figure(seed: int, *, theorems: Iterable[str | Theorem] | None = None) -> Trial:
    """Apply the theorems (default: the library's) to figure number `seed`, in random order, until none adds a fact."""
    problem, points = random_figure(seed)
    order, rng = select(theorems), Random(seed)
    state, before = start(problem), None
    while state is not before:
        before = state
        for theorem in rng.sample(order, len(order)):
            state = apply(state, theorem)

    oracle = Oracle(state, points)
    false = [f"{fact.reason}: {fact.statement}" for fact in state.facts if not oracle.is_true(fact.statement)]
    if state.conflict is not None:
        false.append("true givens were found contradictory")
    else:
        values = [(q, number) for q in state.mentioned if (number := state.known(q)) is not None]
        false += [f"algebra: {q} = {number}" for q, number in values if not same(number, oracle.value(q))]
    fired = frozenset((fact.theorem, fact.reason) for fact in state.facts if fact.theorem)
    return Trial(problem, sum(fact.kind != "given" for fact in state.facts), fired, tuple(false))


def silent_rules(trials: Iterable[Trial], *, theorems: Iterable[str | Theorem] | None = None) -> list[tuple[str, str]]:
    """The rules that concluded nothing in any of the trials, and so went untested."""
    fired = {rule for trial in trials for rule in trial.fired}
    rules = [(theorem.name, rule.reason) for theorem in select(theorems) for rule in theorem.rules]
    return [rule for rule in rules if rule not in fired]
