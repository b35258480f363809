"""How promising each proposed point is. It is a rule of thumb, which a learned ranking can replace."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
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
