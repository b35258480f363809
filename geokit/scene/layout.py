"""Where the points go. Given coordinates are kept; the rest are fitted to the givens.

No solver sees the result.
"""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from statistics import fmean, median
from time import perf_counter
from typing import NamedTuple

import numpy as np

from geokit import geometry
from geokit.engine import Relation, State
from geokit.engine.figure import Circle, Figure
from geokit.engine.figure.circles import centre_of
from geokit.engine.model.fitting import Fit
from geokit.engine.statements import Quantity, length
from geokit.problem import Problem
from geokit.scene.arranging import Places, arranged
from geokit.scene.grouping import connected
from geokit.search.base import OutOfTries, Search
from geokit.search.baselines import saturate
from geokit.theorems import THEOREMS

IMPLIED_BY_INCIDENCE = ("segment addition", "vertical angles", "linear pair", "arc addition")
MOST_STATEMENTS = 120
MOST_FITTED = 40  # points; a fit costs the cube of their number
MOST_CACHED = 64
EXACT_FIT = 1e-5  # a fit that misses by more is tried again
FAITHFUL_FIT = 1e-3  # a fit that misses by more is not to scale
_cache: dict[Hashable, Layout] = {}


class Layout(NamedTuple):
    points: Places
    radii: dict[str, float]  # by the circle's name
    faithful: bool = True  # False when no legible drawing that obeys the givens was found


def lay_out(state: State) -> Layout:
    """The same layout for every state of a problem."""
    drawing = state.figure.drawing
    givens = tuple(fact.statement for fact in state.facts if not fact.step)
    key = (givens, state.goal, repr(drawing))
    if key not in _cache:
        if len(_cache) >= MOST_CACHED:
            del _cache[next(iter(_cache))]
        with np.errstate(all="ignore"):
            _cache[key] = _new_layout(state, Figure(drawing, drawing.lines()))
    return _cache[key]


def _new_layout(state: State, figure: Figure) -> Layout:
    pieces = _pieces(state, figure)
    if any(point not in figure.at for piece in pieces for point in piece):
        return _fitted(state, figure, pieces)
    radii = {circle.name: _drawn_radius(state, figure, circle) for circle in figure.circles}
    return Layout(dict(figure.at), radii)


def _drawn_radius(state: State, figure: Figure, circle: Circle) -> float:
    """Through the circle's points; or else its radius, to scale; or else touching the nearest line."""
    at = figure.at
    centre = at[circle.centre]
    if circle.points:
        return fmean(abs(at[point] - centre) for point in circle.points)
    lengths = {(a, b): state.known(length(a, b)) for a, b in figure.drawing.segments}
    scales = [abs(at[a] - at[b]) / known for (a, b), known in lengths.items() if known]
    radius = state.known(circle.radius)
    if scales and radius:
        return radius * median(scales)
    sides = [(at[line[0]], at[line[-1]]) for line in figure.lines if circle.centre not in line]
    gaps = [abs(geometry.cross(a, b, centre)) / abs(a - b) for a, b in sides if a != b]
    return min(gaps, default=0) or max(abs(place - centre) for place in at.values()) / 2 or 1.0


def _fitted(state: State, figure: Figure, pieces: list[list[str]]) -> Layout:
    names = [point for piece in pieces for point in piece]
    fixed = _in_unit_circle(figure.at)
    facts = [fact for fact in state.facts if not fact.step and fact.reason not in IMPLIED_BY_INCIDENCE]
    statements = [fact.statement for fact in facts[:MOST_STATEMENTS]]
    fit = Fit(figure, [names] if fixed else pieces, statements, _known_values(state), fixed)
    if len(names) > MOST_FITTED:
        row = fit.guess(np.random.default_rng(0), 0.0)
        miss = 1.0
    else:
        row, miss = fit.best(seed=0)
        if miss > EXACT_FIT and not fixed and state.conflict is None:
            # The theorems may have used an arrangement that was only assumed: try the givens alone.
            plain = Fit(figure, pieces, statements, _values_in(state, state), fixed)
            plain_row, plain_miss = plain.best(seed=1)
            if plain_miss < miss:
                fit, row, miss = plain, plain_row, plain_miss
    trial = fit.trial(row)
    points = {name: complex(place) for name, place in trial.at.items()}
    radii = {name: float(radius) for name, radius in trial.radii.items()}
    if fixed:
        return Layout(points, radii)
    return Layout(arranged(points, radii, figure, pieces), radii, faithful=miss < FAITHFUL_FIT)


def _in_unit_circle(at: Places) -> Places:
    """Nothing, unless two of the points are apart."""
    middle = geometry.middle(list(at.values()) or [0])
    reach = max((abs(place - middle) for place in at.values()), default=0.0)
    return {point: (place - middle) / reach for point, place in at.items() if reach}


def _known_values(state: State) -> dict[Quantity, float]:
    """Every value that the engine can work out is one fewer for the fit to find."""
    if state.conflict is not None:
        return {}
    search = Search(Problem(), state, list(THEOREMS.values()), tries=120, deadline=perf_counter() + 1)
    with suppress(OutOfTries, TimeoutError):
        saturate(search, state)
    return _values_in(state, search.solutions[0] if search.solutions else search.furthest)


def _values_in(state: State, end: State) -> dict[Quantity, float]:
    # Which of two arcs is the minor one was only assumed.
    values = {quantity: end.known(quantity) for quantity in state.mentioned if quantity.kind != "arc"}
    return {quantity: number for quantity, number in values.items() if number is not None}


def _pieces(state: State, figure: Figure) -> list[list[str]]:
    """The parts of the figure that can be moved and turned apart from each other, largest first."""
    ties = [*figure.lines, *figure.drawing.polygons]
    ties += [(circle.centre, *circle.points) for circle in figure.circles]
    ties += [(point,) for point in figure.points]
    for fact in state.facts:
        if isinstance(fact.statement, Relation) and fact.statement.kind not in ("similar", "congruent"):
            ties.append(_points_in(fact.statement))
    return sorted(map(sorted, connected(ties)), key=lambda piece: (-len(piece), piece))


def _points_in(relation: Relation) -> tuple[str, ...]:
    names: list[object] = []
    for part in relation.parts:
        names += part if isinstance(part, tuple) else [part]
    return tuple(centre_of(name) for name in names if isinstance(name, str))
