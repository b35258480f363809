"""The strategies that learn nothing."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from geokit.engine import State
from geokit.engine.auxiliary.ranking import Ranking, ranking_from
from geokit.search.auxiliary import with_auxiliary_points
from geokit.search.base import Search
from geokit.theorems import THEOREMS
from geokit.theorems.chasing.auxiliary import auxiliary_point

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
    "law_of_sines",
    "law_of_cosines",
)


BY_CONGRUENCE = ("congruence_prove", "congruence_apply", "connect_points", "parallel_lines", "circle_definition")
BY_TRIANGLES = (
    *BY_CONGRUENCE,
    *("similarity_prove", "similarity_apply", "isosceles_angles", "isosceles_sides", "equilateral_triangle"),
)


def saturate(search: Search, state: State, last: Sequence[str] = GENERAL, only_chasing: bool = False) -> State:
    """Go round the cheap theorems while they add something; then try one dearer theorem, and come back."""
    place = {name: number for number, name in enumerate(last)}
    theorems = [theorem for theorem in search.theorems if theorem is not auxiliary_point]
    if not state.figure.is_exact:
        theorems = [theorem for theorem in theorems if not theorem.chases]
    elif only_chasing or state.figure.drawing.is_constructed:  # the others want measures or drawn lines
        theorems = [theorem for theorem in theorems if theorem.chases] or theorems
    ordered = sorted(theorems, key=lambda theorem: (theorem.cost, place.get(theorem.name, -1)))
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
            if state.finished or (level > 0 and state is not before):
                break
        if state is before:
            level += 1
        else:
            level = 0
    return state


def prune(search: Search, state: State) -> State:
    """A solved state whose sequence is minimal: with any one action left out, it no longer solves the problem."""
    by_name = {theorem.name: theorem for theorem in search.theorems}
    before = len(search.start.steps)  # a search may begin part of the way, and cannot take those steps back
    used = [by_name[state.steps[step - 1]] for step in state.steps_behind_goal() if step > before]
    if before + len(used) < len(state.steps):  # first drop every step that the goal does not rest on
        shorter = search.follow(used)
        if shorter.solved:
            state = shorter

    skip = before
    while len(state.steps) > before + 1 and skip < len(state.steps):
        others = state.steps[before:skip] + state.steps[skip + 1 :]
        shorter = search.follow(by_name[name] for name in others)
        if shorter.solved:
            state = shorter
            skip = before
        else:
            skip += 1
    return state


def exhaustive(search: Search, ranking: Ranking | str | Path = "heuristic") -> None:
    """Everything that the engine can reach, pruned to a minimal sequence; and failing that, auxiliary points."""
    state = saturate(search, search.start)
    if state.solved and not state.figure.drawing.is_constructed:
        prune(search, state)
        if state.claim is not None and not any(THEOREMS[step].chases for step in state.steps if step in THEOREMS):
            _by_triangles(search)
    elif not (state.finished or state.open_roots) and state.figure.is_exact and auxiliary_point in search.theorems:
        with_auxiliary_points(search, state, partial(_chasing_first, search), ranking_from(ranking))


exhaustive.warm_up = lambda ranking="heuristic": ranking_from(ranking)  # type: ignore[attr-defined]


def _chasing_first(search: Search, state: State) -> State:
    """Only a chase sees an auxiliary point. The other theorems then go on from what it has found."""
    state = saturate(search, state, only_chasing=True)
    return state if state.figure.drawing.is_constructed else saturate(search, state)


def _by_triangles(search: Search) -> None:
    """A school proof goes by congruent or similar triangles, even where a theorem on some shape would come first."""
    everything = search.theorems
    for names in (BY_CONGRUENCE, BY_TRIANGLES):
        search.theorems = [theorem for theorem in everything if theorem.name in names]
        try:
            state = saturate(search, search.start)
        finally:
            search.theorems = everything
        if state.solved:
            prune(search, state)
            return


def low_first(search: Search) -> None:
    """Inter-GPS's heuristic: cheap theorems first, in at most 100 tries unless told otherwise."""
    _limit_tries(search)
    saturate(search, search.start, last=())


def at_random(search: Search) -> None:
    """Any theorem that has not already proved useless on this state."""
    _limit_tries(search)
    chance = random.Random(search.seed)
    state = search.start
    untried = list(search.theorems)
    while untried and not state.finished:
        theorem = untried.pop(chance.randrange(len(untried)))
        after = search.apply(state, theorem)
        if after is not state:
            state = after
            untried = list(search.theorems)


def _limit_tries(search: Search) -> None:
    if search.tries is None:
        search.tries = search.tried + DEFAULT_TRIES
