"""The `shortest` strategy: the fewest steps that any agent could need, found by trying everything."""

from __future__ import annotations

from geokit.search.base import Search
from geokit.search.baselines import exhaustive

__all__ = ["breadth_first"]


def breadth_first(search: Search) -> None:
    """Every sequence of one step, then of two, and so on, up to the length of the exhaustive strategy's solution.

    That solution comes first because it is cheap, and without one there would be no end to the search.
    """
    exhaustive(search)
    level, met = [search.start], {search.start.key}
    for _ in range(min((len(state.steps) for state in search.solutions), default=0) - 1):
        reached = [search.apply(state, theorem) for state in level for theorem in search.theorems]
        if any(state.solved for state in reached):
            return
        level = list({state.key: state for state in reached if not state.finished and state.key not in met}.values())
        met.update(state.key for state in level)
