"""The `shortest` strategy: the fewest steps that any agent could need, found by trying everything."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from geokit.engine import State
from geokit.search.base import Search
from geokit.search.baselines import exhaustive


def breadth_first(search: Search) -> None:
    """Every sequence of one step, then of two, and so on, up to the length of the exhaustive strategy's solution.

    That solution comes first because it is cheap, and without one there would be no end to the search.
    """
    exhaustive(search)
    if not search.solutions:
        return
    shortest = min(len(state.steps) for state in search.solutions) - len(search.start.steps)
    for _ in states_within(search, shortest - 1):
        pass  # the search notes every solution


def states_within(search: Search, steps: int) -> Iterator[State]:
    """Each state that so many steps can reach, nearest first. It ends with the first level that has a solution."""
    level = [search.start]
    met = {search.start.key}
    for _ in range(steps):
        reached = []
        for state, theorem in product(level, search.theorems):
            after = search.apply(state, theorem)
            if after.solved or after.key not in met:  # two orders of the same steps often give the same facts
                met.add(after.key)
                reached.append(after)
                yield after
        if any(state.solved for state in reached):
            return
        level = [state for state in reached if not state.finished]
