"""Rough figures for a fit to start from, built as a person would: shape by shape, each on what is there already."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from geokit.engine.figure import centre_of
from geokit.engine.model.measuring import Array
from geokit.engine.statements import Relation

LOOSE = 1e-3  # the pull of a random position and turn, which decides only what no placed point does
STRETCH = 0.7  # at most: a circle becomes an ellipse whose axes are 1 + this and 1 − this
DENTS = {"polygon": 1.0, "anticlockwise": 0.3}  # how many one has on average
# Which shape is drawn first, of those that are equally well attached.
ORDER = ("anticlockwise", "convex", "polygon", "circle", "between", "collinear")


class Shape(NamedTuple):
    kind: str  # one of ORDER
    points: list[int]  # a circle's centre is its first


def shapes_of(points: Sequence[str], arrangement: Iterable[Relation]) -> list[Shape]:
    """In the order of drawing."""
    index = {point: i for i, point in enumerate(points)}
    pending = []
    circles: dict[str, list[int]] = {}
    for kind, parts in arrangement:
        if kind == "on circle":
            circles.setdefault(parts[1], [index[centre_of(parts[1])]]).append(index[parts[0]])
        elif kind in ORDER:
            pending.append(Shape(kind, [index[point] for point in parts]))
    pending += [Shape("circle", members) for members in circles.values()]

    drawn: set[int] = set()
    ordered = []
    while pending:
        shape = min(pending, key=lambda s: (-min(2, len(drawn & {*s.points})), ORDER.index(s.kind), -len(s.points)))
        ordered.append(shape)
        drawn.update(shape.points)
        pending.remove(shape)
    return ordered


def construct(shapes: Sequence[Shape], at: Array, kept: Array, chance: np.random.Generator) -> Array:
    """[trial, point]: the points that are `kept` where they are, and new places for the rest."""
    if not at.size:  # a problem of algebra alone
        return at
    at = np.where(kept, at, at.mean(axis=1, keepdims=True) + _scatter(chance, at.shape))
    is_new = ~kept.any(axis=1, keepdims=True)
    kept = kept.copy()
    for kind, points in shapes:
        placed = kept[:, points]
        if not placed.all():
            template = _template(kind, (len(at), len(points)), chance)
            moved = _moved_onto(template, at[:, points], placed, kind != "anticlockwise", chance)
            at[:, points] = np.where(placed, at[:, points], moved + 0.03 * _scatter(chance, moved.shape))
            kept[:, points] = True
    return np.where(is_new, _distorted(at, chance), at)


def _distorted(at: Array, chance: np.random.Generator) -> Array:
    """Stretched and resized, since a fit that starts from a well-proportioned figure misses the long, thin ones."""
    at = at - at.mean(axis=1, keepdims=True)
    strength, way = chance.random((2, len(at), 1))
    stretch = STRETCH * strength * np.exp(1j * math.tau * way)
    return (at + stretch * at.conjugate()) * chance.lognormal(0.1, 0.5, (len(at), 1))


def _scatter(chance: np.random.Generator, shape: tuple[int, ...]) -> Array:
    return chance.normal(0, 0.7, (*shape, 2)).view(complex)[..., 0]


def _template(kind: str, shape: tuple[int, int], chance: np.random.Generator) -> Array:
    shares = chance.random(shape)
    if kind == "collinear":
        return 1.5 * shares + 0j
    if kind == "between":
        return [0, 0.15, 1] + shares * [0, 0.7 + 0j, 0]
    if kind == "circle":
        rim = 0.7 * np.exp(1j * math.tau * shares)
        rim[:, 0] = 0
        return rim
    gaps = np.cumsum(0.25 + shares, axis=1)
    corners = 0.7 * np.exp(1j * math.tau * gaps / gaps[:, -1:])
    if kind != "convex" and shape[1] > 3:  # it may have dents
        chords = (np.roll(corners, 1, axis=1) + np.roll(corners, -1, axis=1)) / 2
        dented = chance.random(shape) < DENTS[kind] / shape[1]
        corners = np.where(dented, chords - 0.5 * corners, corners)
    return corners


def _moved_onto(template: Array, at: Array, placed: Array, may_flip: bool, chance: np.random.Generator) -> Array:
    """By the similarity that best takes the template's placed points to where they are."""
    weights = placed + LOOSE**2
    weights /= weights.sum(axis=1, keepdims=True)
    middle = (weights * at).sum(axis=1, keepdims=True)
    template = template - (weights * template).sum(axis=1, keepdims=True)
    offsets = placed * (at - middle)
    spin = LOOSE * np.exp(1j * math.tau * chance.random((2, len(at), 1)))
    straight = (template.conjugate() * offsets).sum(axis=1, keepdims=True) + spin[0]
    flipped = (template * offsets).sum(axis=1, keepdims=True) + spin[1]
    spread = (placed * abs(template) ** 2).sum(axis=1, keepdims=True) + LOOSE
    flip = may_flip & (abs(flipped) > abs(straight) * chance.uniform(0.9, 1.1, straight.shape))
    return middle + np.where(flip, template.conjugate() * flipped, template * straight) / spread
