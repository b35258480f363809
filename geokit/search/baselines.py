"""The strategies that learn nothing."""

from __future__ import annotations

import random
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from geokit.engine import State
from geokit.search.base import Search

DEFAULT_TRIES = 100  # Inter-GPS's limit, for the two strategies that imitate it


# These apply to nearly every figure. A proof reads better when a theorem about the very shape at hand goes first.
GENERAL = (
    "isosceles_angles",
    "isosceles_sides",
    "parallel_lines",
    "triangle_angle_sum",
    "polygon_angle_sum",
    "pythagoras",
    "area_equation",
)


def saturate(search: Search, state: State, last: Sequence[str] = GENERAL) -> State:
    """Go round the cheap theorems while they add something; then try one dearer theorem, and come back."""
    ordered = sorted(search.theorems, key=lambda t: (t.cost, last.index(t.name) if t.name in last else -1))
    tiers = [list(tier) for _, tier in groupby(ordered, key=attrgetter("cost"))]
    useless: dict[str, State] = {}  # the state on which each theorem last added nothing
    level = 0
    while level < len(tiers) and not state.finished:
        before = state
        for theorem in tiers[level]:
            if useless.get(theorem.name) is not state:
                after = search.apply(state, theorem)
                if after is state:
                    useless[theorem.name] = state
                state = after
            if state.finished or (level and state is not before):
                break
        level = level + 1 if state is before else 0
    return state


def prune(search: Search, state: State) -> State:
    """A solved state whose sequence is minimal: with any one action left out, it no longer solves the problem."""
    by_name = {theorem.name: theorem for theorem in search.theorems}
    used = [by_name[state.steps[step - 1]] for step in state.steps_behind_goal()]
    if len(used) < len(state.steps) and (shorter := search.follow(used)).solved:
        state = shorter
    skip = 0
    while skip < len(state.steps) > 1:
        shorter = search.follow(by_name[name] for i, name in enumerate(state.steps) if i != skip)
        state, skip = (shorter, 0) if shorter.solved else (state, skip + 1)
    return state


def exhaustive(search: Search) -> None:
    """Everything that the engine can reach, pruned to a minimal sequence."""
    state = saturate(search, search.start)
    if state.solved:
        prune(search, state)


def low_first(search: Search) -> None:
    """Inter-GPS's heuristic: cheap theorems first, in at most 100 tries unless told otherwise."""
    search.tries = search.tried + DEFAULT_TRIES if search.tries is None else search.tries
    saturate(search, search.start, last=())


def at_random(search: Search) -> None:
    """Any theorem that has not already proved useless on this state."""
    search.tries = search.tried + DEFAULT_TRIES if search.tries is None else search.tries
    chance, state, untried = random.Random(search.seed), search.start, list(search.theorems)
    while untried and not state.finished:
        after = search.apply(state, untried.pop(chance.randrange(len(untried))))
        if after is not state:
            state, untried = after, list(search.theorems)
