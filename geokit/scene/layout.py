"""Where the points go. Given coordinates are kept; a model's are made legible and upright. No solver sees that."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from geokit import geometry
from geokit.engine import Relation, State
from geokit.engine.figure import Circle, Figure
from geokit.engine.figure.circles import centre_of
from geokit.engine.model.families import WITHIN
from geokit.engine.model.measuring import Model
from geokit.engine.statements import length
from geokit.scene.arranging import Places, arranged
from geokit.scene.grouping import connected
from geokit.scene.legible import completed, legible

MOST_CACHED = 64
_cache: dict[Hashable, Layout] = {}


class Layout(NamedTuple):
    points: Places
    radii: dict[str, float]  # by the circle's name
    faithful: bool = True  # False when no legible drawing that obeys the givens was found


def as_given(figure: Figure) -> Figure:
    """Without any auxiliary segments or points."""
    given = Figure(figure.drawing, figure.drawing.lines())
    if figure.model is None:
        return given
    return given.placed_at({name: at for name, at in figure.model.items() if name not in figure.added}, is_exact=True)


def lay_out(state: State) -> Layout:
    """The same layout for every state of a problem's case. It is empty if no model was found."""
    givens = tuple(fact.statement for fact in state.facts if not fact.step)
    key = (givens, state.goal, repr(state.figure.drawing), repr(state.figure.model))
    if key not in _cache:
        if len(_cache) >= MOST_CACHED:
            del _cache[next(iter(_cache))]
        with np.errstate(all="ignore"):
            _cache[key] = _new_layout(state, as_given(state.figure))
    return _cache[key]


def _new_layout(state: State, figure: Figure) -> Layout:
    if figure.lacks_places:
        return Layout({}, {})
    givens = [fact.statement for fact in state.facts if fact.kind == "given"]
    if figure.model is not None and figure.drawing.coordinates:
        figure = figure.placed_at(_mirrored(completed(figure, givens)), is_exact=False)
    circles = [circle for circle in figure.circles if circle.centre in figure.at]
    radii = {circle.name: _drawn_radius(state, figure, circle) for circle in circles}
    if figure.model is None or figure.drawing.coordinates:
        return Layout(dict(figure.at), radii)
    pieces = _pieces(state, figure)
    points = dict(figure.at)
    if figure.drawing.is_constructed or _is_a_counterexample(state, figure, radii):
        return Layout(arranged(points, radii, figure, [list(points)]), radii)
    if moved := legible(figure, givens, state.goal, pieces):
        points = _mirrored(moved.points)
        radii = dict(moved.radii)
    faithful = moved is not None and moved.fit != "approximate" and state.conflict is None
    return Layout(arranged(points, radii, figure, pieces), radii, faithful)


def _is_a_counterexample(state: State, figure: Figure, radii: dict[str, float]) -> bool:
    """Then it is drawn as it was measured."""
    if state.claim is None:
        return False
    with suppress(NotImplementedError):  # a claim about a variable, which no drawing shows
        return not Model(figure.at, radii, within=WITHIN["exact"]).holds(state.claim)
    return False


def _mirrored(points: Mapping[str, complex]) -> Places:
    """In a model y grows upward, and in a picture downward."""
    return {name: place.conjugate() for name, place in points.items()}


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


def _pieces(state: State, figure: Figure) -> list[list[str]]:
    """The parts of the figure that can be moved and turned apart from each other, largest first."""
    ties = [*figure.lines, *figure.drawing.polygons]
    ties += [(circle.centre, *circle.points) for circle in figure.circles]
    ties += [(point,) for point in figure.points]
    relations = [fact.statement for fact in state.facts if not fact.step and isinstance(fact.statement, Relation)]
    for kind, parts in [*relations, *figure.drawing.arrangement]:
        if kind not in ("similar", "congruent"):
            ties.append(tuple(_points_in(parts)))
    return sorted(map(sorted, connected(ties)), key=lambda piece: (-len(piece), piece))


def _points_in(part: object) -> Iterator[str]:
    if isinstance(part, str):
        yield centre_of(part)
    elif isinstance(part, tuple):
        for item in part:
            yield from _points_in(item)
