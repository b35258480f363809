"""A line of a chase: as a linear equation, it must be a sum of multiples of those that it cites.

Least squares decides that, with none of the engine's tables.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from geokit.engine.chasing import sums
from geokit.engine.figure import Figure
from geokit.engine.statements import Statement

WITHIN = 1e-7


def objection(reason: str, figure: Figure, cited: Sequence[Statement], conclusion: Statement) -> str | None:
    """Why the chase does not give the conclusion; None if it does."""
    why = f"“{reason}” does not give this from the cited lines"
    try:
        claimed = sums(reason, figure, conclusion)
        known = [vector for statement in cited for vector in sums(reason, figure, statement)]
    except (LookupError, TypeError, ValueError):  # it names a point that the figure lacks
        return why
    if not claimed:
        return why
    unknowns = list({unknown: None for vector in [*claimed, *known] for unknown in vector})
    matrix = np.array([[vector.get(unknown, 0.0) for vector in [*claimed, *known]] for unknown in unknowns])
    if not unknowns:
        return None
    wanted, given = np.split(matrix, [len(claimed)], axis=1)
    multiples = np.linalg.lstsq(given, wanted, rcond=1e-10)[0]
    return why if abs(given @ multiples - wanted).max() > WITHIN else None
