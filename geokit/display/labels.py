"""Put each label at the best of its possible places: one where it touches no line and no other label."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from geokit.display.svg import Box, text_width

SPACING = 2.5  # pixels between the samples that stand for a stroke
CLEARANCE = 1.5
COLLISION = 100.0  # more than any place's own cost


class Spot(NamedTuple):
    middle: complex
    cost: float  # how much less natural this place is than the best
    pointer: complex | None = None  # what a thin line must lead to, when the label is too far away to speak for itself


def half_size(words: str, size: float) -> complex:
    return complex(text_width(words, size) / 2, 0.42 * size)


def beside(place: complex, direction: complex, gap: float, half: complex) -> complex:
    """The middle of a label that stands off from a place, or from a line through it at right angles to `direction`."""
    return place + direction * (gap + abs(direction.real) * half.real + abs(direction.imag) * half.imag)


def ring(count: int) -> list[complex]:
    return [cmath.rect(1, math.tau * i / count) for i in range(count)]


def afar(place: complex, half: complex) -> list[Spot]:
    """The last resort."""
    return [Spot(beside(place, way, gap, half), 20 + gap / 4, place) for gap in (18, 30, 46, 66) for way in ring(16)]


class Space:
    """What is taken so far."""

    def __init__(self) -> None:
        self.samples: list[complex] = []
        self.boxes: list[Box] = []

    def add_stroke(self, places: Iterable[complex]) -> None:
        for a, b in pairwise(places):
            count = max(1, math.ceil(abs(b - a) / SPACING))
            self.samples += [a + (b - a) * i / count for i in range(count + 1)]

    def add_arc(self, centre: complex, radius: float, start: float = 0, sweep: float = math.tau) -> None:
        count = max(1, math.ceil(abs(sweep) * radius / SPACING))
        self.samples += [centre + cmath.rect(radius, start + sweep * i / count) for i in range(count + 1)]

    def best(self, spots: Sequence[Spot], half: complex) -> tuple[Spot, bool]:
        """The cheapest spot, and whether it is clear."""
        middles = np.array([spot.middle for spot in spots])[:, None]
        samples = np.array(self.samples, dtype=complex)
        samples = samples[abs(samples - middles.mean()) < abs(middles - middles.mean()).max() + abs(half) + 4]
        away = middles - samples
        hits = ((abs(away.real) < half.real + CLEARANCE) & (abs(away.imag) < half.imag + CLEARANCE)).sum(1)
        away = middles - np.array([box.middle for box in self.boxes], dtype=complex)
        reach = np.array([box.size / 2 for box in self.boxes], dtype=complex) + half + complex(5, 2)
        overlaps = ((abs(away.real) < reach.real) & (abs(away.imag) < reach.imag)).sum(1)
        costs = np.array([spot.cost for spot in spots]) + COLLISION * ((hits > 0) + 5 * overlaps) + hits
        chosen = int(costs.argmin())
        return spots[chosen], not (hits[chosen] or overlaps[chosen])

    def hides(self, places: Iterable[complex]) -> bool:
        """Whether a label is over any of these places."""
        return any(a.real < p.real < b.real and a.imag < p.imag < b.imag for p in places for a, b in self.boxes)

    def take(self, spot: Spot, half: complex) -> None:
        self.boxes.append(Box(spot.middle - half, spot.middle + half))
        if spot.pointer is not None:
            self.add_stroke(leader(spot, half))

    @property
    def extent(self) -> Box:
        return Box.around([*self.samples, *(corner for box in self.boxes for corner in box)], margin=12)


def leader(spot: Spot, half: complex) -> list[complex]:
    """From the edge of a label to what it points at."""
    assert spot.pointer is not None
    step = spot.pointer - spot.middle
    share = min((half.real + 2) / (abs(step.real) or 1e-9), (half.imag + 2) / (abs(step.imag) or 1e-9), 1)
    return [spot.middle + share * step, spot.pointer]
