"""What is drawn so far, and where a label would touch none of it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from geokit.geometry import Box, Point
from geokit.scene.primitives import Arc, Curve, Pen, Primitive, Stroke

LAST = 10**6  # a step after every other
SPACING = 2.5  # pixels between the samples that stand for a stroke
CLEARANCE = 1.5 + 1.5j  # between a label and a stroke
LABEL_GAP = 5 + 2j  # between two labels
COLLISION = 100.0  # more than any spot's own cost


class Cue(NamedTuple):
    """A primitive that shows from one step until just before another."""

    primitive: Primitive
    since: int = 0
    until: int = LAST + 1


class Spot(NamedTuple):
    middle: Point
    cost: float  # how much less natural this place is than the best
    pointer: Point | None = None  # what a leader must point at, when the label is far from it
    inset: Point | None = None  # as in `Lettering`


class Sheet:
    def __init__(self) -> None:
        self.under: list[Cue] = []  # highlights go between these two
        self.over: list[Cue] = []
        self.samples: list[Point] = []
        self.labels: list[Box] = []

    def draw(self, curves: list[Curve], pen: Pen, since: int = 0) -> None:
        """Add lines of the figure."""
        self.reserve(*curves)
        self.under.append(Cue(Stroke(curves, pen), since))

    def mark(self, curves: list[Curve], pen: Pen, since: int = 0) -> None:
        """Add a mark, which no highlight may cover."""
        self.reserve(*curves)
        self.over.append(Cue(Stroke(curves, pen), since))

    def reserve(self, *curves: Curve) -> None:
        """Keep labels off these."""
        for curve in curves:
            if isinstance(curve, Arc):
                self.samples += curve.places(_steps(abs(curve.sweep) * curve.radius))
                continue
            for a, b in pairwise(curve):
                steps = _steps(abs(b - a))
                self.samples += [a + (b - a) * i / steps for i in range(steps + 1)]

    def best(self, spots: Sequence[Spot], half: complex) -> tuple[Spot, bool]:
        """The cheapest spot for a label of twice this size, and whether it is clear."""
        middles = np.array([spot.middle for spot in spots])[:, None]
        samples = np.array(self.samples, dtype=complex)
        reach = abs(middles - middles.mean()).max() + abs(half) + 4
        nearby = samples[abs(samples - middles.mean()) < reach]
        hits = _count_within(middles - nearby, half + CLEARANCE)

        others = np.array([box.middle for box in self.labels], dtype=complex)
        halves = np.array([box.size / 2 for box in self.labels], dtype=complex)
        overlaps = _count_within(middles - others, halves + half + LABEL_GAP)

        collisions = np.minimum(hits, 1) + 5 * overlaps
        costs = np.array([spot.cost for spot in spots]) + COLLISION * collisions + hits
        chosen = int(costs.argmin())
        return spots[chosen], not collisions[chosen]

    def hides(self, places: Iterable[Point]) -> bool:
        """Whether a label is over any of these places."""
        for place in places:
            for low, high in self.labels:
                if low.real < place.real < high.real and low.imag < place.imag < high.imag:
                    return True
        return False

    @property
    def extent(self) -> Box:
        corners = [corner for box in self.labels for corner in box]
        return Box.around(self.samples + corners, margin=12)


def _steps(length: float) -> int:
    return max(1, math.ceil(length / SPACING))


def _count_within(offsets: np.ndarray, half: complex | np.ndarray) -> np.ndarray:
    """How many offsets of each row lie in the box from -half to half."""
    return ((abs(offsets.real) < half.real) & (abs(offsets.imag) < half.imag)).sum(1)
