"""Where the points go. Given coordinates are kept; the rest are fitted to the givens. No solver sees the result."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from statistics import fmean, median
from time import perf_counter
from typing import NamedTuple

import numpy as np

from geokit import geometry
from geokit.display.svg import Box
from geokit.engine import Relation, State
from geokit.engine.figure import Circle, Figure
from geokit.engine.figure.circles import centre_of
from geokit.engine.model.fitting import Fit
from geokit.engine.statements import Quantity, length
from geokit.problem import Problem
from geokit.search.base import OutOfTries, Search
from geokit.search.baselines import saturate
from geokit.theorems import THEOREMS

__all__ = ["Layout", "lay_out"]

IMPLIED_BY_INCIDENCE = ("segment addition", "vertical angles", "linear pair", "arc addition")
MOST_STATEMENTS = 120
MOST_FITTED = 40  # points; a fit costs the cube of their number
MOST_CACHED = 64
_cache: dict[Hashable, Layout] = {}


class Layout(NamedTuple):
    points: dict[str, complex]
    radii: dict[str, float]  # by the circle's name
    faithful: bool = True  # False when no drawing that obeys the givens was found, or none that could be read


def lay_out(state: State) -> Layout:
    """The same layout for every state of a problem."""
    drawing = state.figure.drawing
    givens = tuple(fact.statement for fact in state.facts if not fact.step)
    key = (givens, state.goal, repr(drawing))
    if key not in _cache:
        if len(_cache) >= MOST_CACHED:
            del _cache[next(iter(_cache))]
        figure = Figure(drawing, drawing.lines())
        complete = all(point in figure.at for piece in _pieces(state, figure) for point in piece)
        with np.errstate(all="ignore"):
            _cache[key] = _as_given(state, figure) if complete else _fitted(state, figure)
    return _cache[key]


def _as_given(state: State, figure: Figure) -> Layout:
    return Layout(dict(figure.at), {circle.name: _drawn_radius(state, figure, circle) for circle in figure.circles})


def _drawn_radius(state: State, figure: Figure, circle: Circle) -> float:
    at, centre = figure.at, figure.at[circle.centre]
    if circle.points:
        return fmean(abs(at[point] - centre) for point in circle.points)
    scales = [abs(at[a] - at[b]) / n for a, b in figure.drawing.segments if (n := state.known(length(a, b)))]
    if scales and (radius := state.known(circle.radius)):
        return radius * median(scales)
    sides = [(at[line[0]], at[line[-1]]) for line in figure.lines if circle.centre not in line]
    gaps = [abs(geometry.cross(a, b, centre)) / abs(a - b) for a, b in sides if a != b]
    return min(gaps, default=0) or max(abs(place - centre) for place in at.values()) / 2 or 1.0


def _fitted(state: State, figure: Figure) -> Layout:
    pieces = _pieces(state, figure)
    names = [point for piece in pieces for point in piece]
    middle = geometry.middle(list(figure.at.values()) or [0])
    reach = max((abs(place - middle) for place in figure.at.values()), default=0.0)
    fixed = {point: (place - middle) / reach for point, place in figure.at.items()} if reach else {}
    facts = [fact for fact in state.facts if not fact.step and fact.reason not in IMPLIED_BY_INCIDENCE]
    statements = [fact.statement for fact in facts[:MOST_STATEMENTS]]
    fit = Fit(figure, [names] if fixed else pieces, statements, _known_values(state), fixed)
    if len(names) > MOST_FITTED:
        row, miss = fit.guess(np.random.default_rng(0), 0.0), 1.0
    else:
        row, miss = fit.best(seed=0)
        if miss > 1e-5 and not fixed and state.conflict is None:
            # What the theorems found may rest on an arrangement that was only assumed: try the givens alone.
            plain = Fit(figure, pieces, statements, _values_in(state, state), fixed)
            if (second := plain.best(seed=1))[1] < miss:
                fit, (row, miss) = plain, second
    trial = fit.trial(row)
    points = {name: complex(place) for name, place in trial.at.items()}
    layout = Layout(points, {name: float(radius) for name, radius in trial.radii.items()}, bool(fixed) or miss < 1e-3)
    return layout if fixed else _arranged(layout, figure, pieces)


def _known_values(state: State) -> dict[Quantity, float]:
    """Every value that the engine can work out is one fewer for the fit to find."""
    if state.conflict is not None:
        return {}
    search = Search(Problem(), state, list(THEOREMS.values()), tries=120, deadline=perf_counter() + 1)
    with suppress(OutOfTries, TimeoutError):
        saturate(search, state)
    return _values_in(state, search.solutions[0] if search.solutions else search.furthest)


def _values_in(state: State, end: State) -> dict[Quantity, float]:
    sure = [q for q in state.mentioned if q.kind != "arc"]  # which of two arcs is the minor one was only assumed
    return {quantity: number for quantity in sure if (number := end.known(quantity)) is not None}


def _pieces(state: State, figure: Figure) -> list[list[str]]:
    """The parts of the figure that can be moved and turned apart from each other, largest first."""
    ties = [*figure.lines, *((circle.centre, *circle.points) for circle in figure.circles), *figure.drawing.polygons]
    for fact in state.facts:
        if isinstance(fact.statement, Relation) and fact.statement.kind not in ("similar", "congruent"):
            parts = [part if isinstance(part, tuple) else (part,) for part in fact.statement.parts]
            ties.append(tuple(centre_of(name) for part in parts for name in part if isinstance(name, str)))
    pieces: list[set[str]] = []
    for tie in filter(None, [*ties, *((point,) for point in figure.points)]):
        touching = [piece for piece in pieces if not piece.isdisjoint(tie)]
        pieces = [*(piece for piece in pieces if piece.isdisjoint(tie)), set(tie).union(*touching)]
    return sorted(map(sorted, pieces), key=lambda piece: (-len(piece), piece))


def _arranged(layout: Layout, figure: Figure, pieces: list[list[str]]) -> Layout:
    """Each piece upright, two to a row."""
    points: dict[str, complex] = {}
    upright = [_upright({point: layout.points[point] for point in p}, figure, layout.radii) for p in sorted(pieces)]
    gap = 0.3 * max((abs(_extent(at, layout.radii).size) for at in upright), default=0)
    for i, at in enumerate(upright):
        box = _extent(at, layout.radii)
        if i % 2 == 0:
            corner = complex(0, _extent(points, layout.radii).high.imag + gap + box.size.imag)
        points |= {point: corner + place - complex(box.low.real, box.high.imag) for point, place in at.items()}
        corner += box.size.real + gap
    return layout._replace(points=points)


def _extent(at: dict[str, complex], radii: dict[str, float]) -> Box:
    rims = [(at[centre_of(name)], radius) for name, radius in radii.items() if centre_of(name) in at]
    return Box.around([*at.values(), *(centre + way * radius for centre, radius in rims for way in (1 + 1j, -1 - 1j))])


def _upright(at: dict[str, complex], figure: Figure, radii: dict[str, float]) -> dict[str, complex]:
    """Turned as a textbook would have it: wide, resting on a long side, with the letters running left to right."""
    ends = [(line[0], line[-1]) for line in figure.lines if line[0] in at and at[line[0]] != at[line[-1]]]

    def merit(turned: dict[str, complex]) -> float:
        box = _extent(turned, radii)
        size, score = abs(box.size) or 1, 0.0
        for a, b in ends:
            step = turned[b] - turned[a]
            if abs(step.imag) < 0.01 * abs(step):
                score += abs(step) / size * (1.6 if box.high.imag - turned[a].imag < 0.01 * size else 1)
                score += 0.1 * (turned[a].imag > box.middle.imag)
            score += 0.5 * abs(step) / size * (abs(step.real) < 0.01 * abs(step))
        first, *rest = turned.values()
        lean = first - geometry.middle(rest or [0])
        mirrored = [complex(2 * box.middle.real - place.real, place.imag) for place in turned.values()]
        symmetric = all(min(abs(image - place) for place in turned.values()) < 0.01 * size for image in mirrored)
        return score + box.size.real / size + 0.9 * symmetric + 0.02 * (lean.real < 0) + 0.01 * (lean.imag > 0)

    turns = [way * abs(at[b] - at[a]) / (at[b] - at[a]) for a, b in ends for way in (1, -1)] or [1]
    options = [{point: place * turn for point, place in at.items()} for turn in turns]
    options += [{point: -place.conjugate() for point, place in option.items()} for option in options]
    return max(options, key=lambda option: round(merit(option), 4))
