"""Whether a conclusion needs nothing but its premises.

A rule that the model guides concludes only what is true of the model, even if it has left out a premise. So shake the
figure, let it settle where the premises alone hold, and measure the conclusion there.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from geokit.engine.auxiliary.kinds import is_let
from geokit.engine.figure import Figure
from geokit.engine.model.measuring import Array, Model
from geokit.engine.statements import Statement, collinear

SHAKE = 0.002  # as a share of the least gap between two points: little enough to keep the arrangement
NUDGE = 1e-7
ITERATIONS = 40
SETTLED = 1e-12
FALSE_BEYOND = 1e-5  # where two roots meet, a figure settles to only half the digits


def needs_more(figure: Figure, premises: Sequence[Statement], conclusion: Statement) -> bool:
    """True if a figure was found that obeys the premises, and has its lines straight, but not the conclusion."""
    names = list(figure.at)
    places = np.array(list(figure.at.values()))
    gaps = abs(places[:, None] - places)
    if not gaps.any() or is_let(conclusion):
        return False
    unit = gaps[gaps > 0].min()
    kept = [collinear(*line) for line in figure.lines if len(line) > 2]
    kept += [premise for premise in premises if not is_let(premise)]

    def misses(statements: Sequence[Statement], trials: Array) -> Array:
        model = Model(dict(zip(names, trials.T)), {})
        found = [miss + np.zeros(len(trials)) for statement in statements for miss in model.misses(statement)]
        return np.array(found).reshape(-1, len(trials))

    moves = unit * np.concatenate([np.eye(len(names)), 1j * np.eye(len(names))])
    places = places + np.random.default_rng(0).normal(0, SHAKE, len(moves)) @ moves
    try:
        with np.errstate(all="ignore"):
            for _ in range(ITERATIONS):
                found = misses(kept, np.vstack([places, places + NUDGE * moves]))
                if abs(found[:, 0]).max(initial=0) < SETTLED:
                    return bool(abs(misses([conclusion], places[None])).max(initial=0) > FALSE_BEYOND)
                slopes = (found[:, 1:] - found[:, :1]) / NUDGE
                places = places - np.linalg.lstsq(slopes, found[:, 0], rcond=1e-5)[0] @ moves
    except (NotImplementedError, KeyError, np.linalg.LinAlgError):  # it speaks of a variable or a circle
        pass
    return False
