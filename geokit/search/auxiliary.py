"""When the theorems run dry: add a few proposed points, chase again, and start afresh if that is not enough."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from time import perf_counter

import numpy as np

from geokit.engine import Relation, State, clock
from geokit.engine.algebra.misses import is_linear
from geokit.engine.auxiliary.kinds import let
from geokit.engine.auxiliary.proposing import Proposal, proposals
from geokit.engine.auxiliary.ranking import Ranking
from geokit.engine.state import Fact, facts_in
from geokit.engine.statements import BOUNDS, Operation
from geokit.search.base import Search
from geokit.theorems.chasing.auxiliary import adding, new_name

AT_ONCE = 6  # points
ATTEMPTS_FOR_A_VALUE = 12
WORK_FOR_A_VALUE = 4000  # conclusions weighed: where every length is known, each new point brings hundreds
DEEPER_EVERY = 4  # so often, an attempt goes on to points that are made from its first ones
TRIED_SINGLY = 24  # points
SHORT = 16  # facts in a proof
SHARE_OF_TIME = 0.93  # the rest is for writing up, and for other arrangements

Saturate = Callable[[State], State]


def with_auxiliary_points(search: Search, state: State, saturate: Saturate, ranking: Ranking) -> None:
    """Go on from a state to which no theorem adds anything. A solution keeps only the points that it needs."""
    furthest = search.furthest
    with suppress(TimeoutError), clock.until(perf_counter() + SHARE_OF_TIME * (search.deadline - perf_counter())):
        for attempt, end in enumerate(attempts(search, state, saturate, ranking)):
            if not end.solved:
                continue
            solved = _fewest(search, state, end, saturate)
            if attempt == 0 and state.claim is not None and len(solved.related("let")) > 1:
                solved = _one_instead(search, state, saturate, ranking) or solved
            if not state.figure.drawing.is_constructed:  # those come in sets, where speed counts for more
                _with_one_point(search, state, solved, saturate, ranking)
            break
    search.furthest = furthest
    search.contradiction = None  # the figure exists, so a conflict can only come of a degenerate point


def _how_many(state: State) -> int:
    """A value has its estimate to fall back on. A statement has nothing, and is worth more attempts."""
    if state.claim is None:
        match state.goal:
            case Operation(operator="+" | "-" | "*") if not is_linear(state.goal):
                return 0  # its parts may be free, as in PA·PB, so the time is kept for proving its estimate
        return ATTEMPTS_FOR_A_VALUE
    return 0 if state.claim[0] in BOUNDS else len(state.figure.at) ** 3 // 2


def attempts(search: Search, state: State, saturate: Saturate, ranking: Ranking) -> Iterator[State]:
    """Where each attempt ends. Each starts afresh, so its points are all the auxiliary ones that it has."""
    found = proposals(state.figure)
    if not found or not _how_many(state):
        return
    rng = np.random.default_rng(search.seed)
    scores = np.array(ranking(state, found))
    work = 0
    for attempt in range(_how_many(state)):
        drawn = scores  # the best come first, if any are better than others
        if attempt or scores.min() == scores.max():
            drawn = scores + rng.gumbel(size=len(found))  # which samples in proportion to exp(score)
        if attempt == 0 and state.claim is not None:  # a value's theorems are too dear to run after each point
            end = _one_by_one(search, state, best(found, drawn), saturate)
        else:
            end = with_points(search, state, best(found, drawn), saturate)
        if not end.finished and attempt % DEEPER_EVERY == DEEPER_EVERY - 1:
            added = end.figure.at.keys() - state.figure.at.keys()
            further = [one for one in proposals(end.figure) if not added.isdisjoint(one.points)]
            noise = rng.gumbel(size=len(further))
            end = with_points(search, end, best(further, ranking(end, further) + noise), saturate)
        yield end
        work += end.work - state.work
        if state.claim is None and work > WORK_FOR_A_VALUE:
            return


def best(found: Sequence[Proposal], scores: np.ndarray, count: int = AT_ONCE) -> list[Proposal]:
    """The highest scores, at different places."""
    chosen: dict[int, Proposal] = {}
    for number in np.argsort(-scores):
        chosen.setdefault(found[number].spot, found[number])
        if len(chosen) == count:
            break
    return list(chosen.values())


def with_points(search: Search, state: State, chosen: Sequence[Proposal], saturate: Saturate) -> State:
    """All that follows once these points are added."""
    taken = set(state.figure.at)
    definitions = []
    for proposal in chosen:
        name = new_name(proposal.kind, taken)
        taken.add(name)
        definitions.append(let(name, proposal.kind, proposal.points))
    return _after(search, state, definitions, saturate)


def _one_by_one(search: Search, state: State, chosen: Sequence[Proposal], saturate: Saturate) -> State:
    """A good ranking's first point or two often do, so each of the others is added only if it is still needed."""
    for proposal in chosen:
        if not state.finished:
            state = with_points(search, state, [proposal], saturate)
    return state


def _after(search: Search, state: State, definitions: Sequence[Relation], saturate: Saturate) -> State:
    first = search.apply(state, adding(*definitions))
    state.children.clear()  # or it would keep every attempt in memory
    return saturate(first)


def _fewest(search: Search, state: State, solved: State, saturate: Saturate) -> State:
    """Solve again without each point in turn, and last with the names that the dropped ones had taken."""

    def is_enough(definitions: list[Relation]) -> bool:
        renamed = _renamed(state, definitions)
        if renamed and (end := _after(search, state, renamed, saturate)).solved:
            search.solutions[:] = [end]
            return True
        return False

    kept = solved.related("let")
    used = {fact.statement for fact in _behind_the_goal(solved)}
    if is_enough(cited := [one for one in kept if one in used]):
        kept = cited
    for one in kept[::-1]:
        if is_enough(rest := [other for other in kept if other != one]):
            kept = rest
    return search.solutions[-1]


def _one_instead(search: Search, state: State, saturate: Saturate, ranking: Ranking) -> State | None:
    """The first attempt stops as soon as its points are enough together, though a later one may do alone."""
    found = proposals(state.figure)
    for proposal in best(found, np.array(ranking(state, found))):
        if (end := with_points(search, state, [proposal], saturate)).solved:
            search.solutions[:] = [end]
            return end
    return None


def _with_one_point(search: Search, state: State, solved: State, saturate: Saturate, ranking: Ranking) -> None:
    """The first points that work are seldom the neatest. So if the proof is long, try the best ones singly."""
    found = proposals(state.figure)
    for proposal in best(found, np.array(ranking(state, found)), TRIED_SINGLY):
        if len(_behind_the_goal(solved)) <= SHORT:
            return
        end = with_points(search, state, [proposal], saturate)
        if end.solved and len(_behind_the_goal(end)) < len(_behind_the_goal(solved)):
            solved = end
        search.solutions[:] = [solved]


def _behind_the_goal(solved: State) -> list[Fact]:
    return solved.behind(facts_in(solved.algebra.support_of(solved.goal)))


def _renamed(state: State, definitions: list[Relation]) -> list[Relation]:
    """With the first free names. Empty if a point is made from one that is not there."""
    names = {name: name for name in state.figure.at}
    renamed = []
    for _, (name, kind, points) in definitions:
        if not names.keys() >= set(points):
            return []
        names[name] = new_name(kind, names.values())
        renamed.append(let(names[name], kind, map(names.__getitem__, points)))
    return renamed
