"""What the ranking of auxiliary points learns from: generated statements, and which added points prove them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import TypeAlias

import numpy as np

from geokit.datasets.constructed import chased, signature, unreached_statements
from geokit.engine.auxiliary.proposing import Proposal, proposals
from geokit.engine.auxiliary.ranking import Ranking
from geokit.problem import ProblemError
from geokit.search.auxiliary import best, with_points
from geokit.search.baselines import saturate

Label: TypeAlias = tuple[str, str, bool]  # a proposal's kind, its points in one string, and whether a proof needed it

ENOUGH = 6  # useful points, after which a statement is left for the next
MOST_WORK = 4000  # conclusions weighed for a statement, since a few crowded figures would take most of the time


def statements_of(figure: int) -> list[str]:
    """Those of the generated figure with this number."""
    return unreached_statements(Random(f"figure {figure}"))


def distinct(figures: Iterable[list[str]]) -> Iterator[list[str]]:
    """Each figure's statements, less those that may be an earlier one under other names."""
    seen: set[tuple[str, ...]] = set()
    for statements in figures:
        new = {signature(one): one for one in statements if signature(one) not in seen}
        seen.update(new)
        if new:
            yield list(new.values())


def labels_for(ranking: Ranking, draws: int, statement: str) -> list[Label]:
    """Add points as the search does, a few at a time. Where that gives a proof, hide them again to see which it needs.

    A point is useful if it does alone. If none does, the useful ones are a set from which none can be hidden.
    """
    try:
        search, state = chased(statement)
    except ProblemError:
        return []
    if state.finished or not (found := proposals(state.figure)):
        return []
    work = 0

    def proves(chosen: list[Proposal]) -> bool:
        nonlocal work
        end = with_points(search, state, chosen, partial(saturate, search))
        work += end.work - state.work
        return end.solved

    rng = np.random.default_rng(len(found))
    scores = np.array(ranking(state, found))
    labels: dict[Proposal, bool] = {}
    for _ in range(draws):
        is_tried = np.array([one in labels for one in found])
        chosen = best(found, np.where(is_tried, -np.inf, scores + rng.gumbel(size=len(found))))
        useful = []
        if proves(chosen):
            useful = [one for one in chosen if proves([one])]
            if not useful:
                useful = chosen
                for one in reversed(chosen):
                    rest = [other for other in useful if other != one]
                    if len(rest) > 1 and proves(rest):
                        useful = rest
        labels |= {one: one in useful for one in chosen}
        if sum(labels.values()) >= ENOUGH or work > MOST_WORK:
            break
    return [(one.kind, " ".join(one.points), is_useful) for one, is_useful in labels.items()]
