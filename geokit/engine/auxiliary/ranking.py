"""How promising each proposed point is: by a rule of thumb, by chance, or by a trained network."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TypeAlias

from geokit.engine.auxiliary.proposing import Proposal
from geokit.engine.proof.notation import points_of
from geokit.engine.state import State
from geokit.engine.statements import Equation

# A score for each proposal: the logarithm of how often it should be tried, but for a constant.
Ranking: TypeAlias = Callable[[State, Sequence[Proposal]], list[float]]

# How much of the effort each kind deserves.
SHARES = {"midpoint": 5, "foot": 3, "mirror": 2, "crossing": 3, "chord": 2, "circumcircle": 2, "circumcentre": 2}
OTHER_SHARE = 0.7
MOST_LANDINGS = 3


def by_landings(state: State, proposals: Sequence[Proposal]) -> list[float]:
    """A point is promising if it is a rare coincidence, and is made from the points that the goal is about."""
    asked = points_of(Equation(state.goal, 0))
    sorts = [(proposal.kind, min(proposal.landings, MOST_LANDINGS)) for proposal in proposals]
    counts = Counter(sorts)
    scores = []
    for proposal, (kind, landings) in zip(proposals, sorts):
        share = SHARES.get(kind, OTHER_SHARE) / counts[kind, landings] ** 0.7
        nearness = len(asked.intersection(proposal.points)) / len(proposal.points)
        scores.append(math.log(share) + 0.5 * landings + nearness + 0.5 * proposal.is_drawn)
    return scores


def by_chance(state: State, proposals: Sequence[Proposal]) -> list[float]:
    """No preference, so that the search draws them all alike."""
    return [0.0] * len(proposals)


def ranking_from(choice: Ranking | str | Path) -> Ranking:
    """One's own function, "heuristic", "random", "learned" or a checkpoint's path. Raises `ValueError`."""
    if callable(choice):
        return choice
    if choice == "heuristic":
        return by_landings
    if choice == "random":
        return by_chance
    if not isinstance(choice, str | Path) or (choice != "learned" and not _is_a_checkpoint(Path(choice))):
        raise ValueError(f"unknown ranking {str(choice)!r}: choose heuristic, learned, random or a checkpoint's path")
    # Named rather than imported, so that torch loads only for the ranking that needs it.
    load = resolve_name("geokit.learning.point_ranker:load_point_ranker")
    return load("points" if choice == "learned" else choice)


def _is_a_checkpoint(path: Path) -> bool:
    return path.is_file() or Path(f"{path}.safetensors").is_file()
