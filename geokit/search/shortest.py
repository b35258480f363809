"""The `shortest` strategy: the fewest steps that any agent could need, found by trying everything."""

from __future__ import annotations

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
    level = [search.start]
    met = {search.start.key}
    for _ in range(shortest - 1):
        reached = [search.apply(state, theorem) for state in level for theorem in search.theorems]
        if any(state.solved for state in reached):
            return
        new = {state.key: state for state in reached if not state.finished and state.key not in met}
        level = list(new.values())
        met.update(new)
