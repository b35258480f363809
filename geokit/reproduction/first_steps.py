"""Whether an agent's first choice is a best one. Solving in the end does not show that."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from geokit.engine import State, apply
from geokit.evaluation.racing import first_state_of
from geokit.learning.agent import load_agent
from geokit.problem import Problem
from geokit.search.base import Search
from geokit.search.shortest import breadth_first, states_within
from geokit.theorems import select


def best_first_steps(problems: Iterable[Problem], models: Sequence[str]) -> list[list[bool]]:
    """For each agent, and each problem that takes a theorem: does its top Q-value begin a shortest solution?"""
    verdicts: list[list[bool]] = [[] for _ in models]
    for problem, first in filter(None, map(first_state_of, problems)):
        theorems = [theorem for theorem in select() if first.figure.is_exact or not theorem.chases]
        search = Search(problem, first, theorems)
        breadth_first(search)
        if first.finished or not search.solutions:
            continue
        shortest = min(len(state.steps) for state in search.solutions)
        for model, its_verdicts in zip(models, verdicts):
            (q_values,) = load_agent(model).q_table([first], [theorem.name for theorem in theorems])
            after = apply(first, theorems[q_values.argmax()])
            its_verdicts.append(after is not first and _is_within(search, after, shortest - 1))
    return verdicts


def _is_within(search: Search, state: State, steps: int) -> bool:
    """Whether so many steps can solve the problem from here."""
    return state.solved or any(one.solved for one in states_within(replace(search, start=state), steps))
