"""Where a constructed point may be. Each number is an array, with an entry for each of many trial figures.

A trial in which something does not exist, such as the crossing of two circles that are apart, gets NaN.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from geokit import geometry

Array = Any


class Chance:
    """The free choices of the trials. With `about`, they are an earlier trial's, each moved by up to `spread`."""

    def __init__(self, seed: int, trials: int, about: Sequence[float] = (), spread: Array = 0.0) -> None:
        self.rng = np.random.default_rng(seed)
        self.trials = trials
        self.about = about
        self.spread = spread
        self.drawn: list[Array] = []

    def _share(self, spread: Array) -> Array:
        share = self.rng.random(self.trials)
        if self.about:
            share = self.about[len(self.drawn)] + spread * (2 * share - 1)
        self.drawn.append(share)
        return share

    def between(self, low: float, high: float) -> Array:
        return low + (high - low) * self._share(self.spread)

    def sign(self) -> Array:
        return np.where(self._share(0.0) < 0.5, -1, 1)

    def turn(self) -> Array:
        return np.exp(1j * self.between(0, 2 * np.pi))

    def point(self) -> Array:
        return self.between(-5, 5) + 1j * self.between(-5, 5)


class Line(NamedTuple):
    start: Array
    step: Array
    is_ray: bool = False

    def any_point(self, chance: Chance) -> Array:
        return self.start + self.step * chance.between(0 if self.is_ray else -0.8, 1.8)

    def kept(self, point: Array) -> Array:
        if not self.is_ray:
            return point
        return np.where(((point - self.start) / self.step).real > 0, point, np.nan)


class Circle(NamedTuple):
    centre: Array
    radius: Array

    def any_point(self, chance: Chance) -> Array:
        return self.centre + self.radius * chance.turn()

    def kept(self, point: Array) -> Array:
        return point


Locus = Line | Circle


def crossings(first: Locus, second: Locus) -> list[Array]:
    """One point for two lines, and otherwise two."""
    if isinstance(first, Circle) and isinstance(second, Line):
        first, second = second, first
    if isinstance(second, Line):
        assert isinstance(first, Line)
        points = [geometry.meet(first.start, first.start + first.step, second.start, second.start + second.step)]
    else:
        line = first if isinstance(first, Line) else radical_axis(first, second)
        foot = geometry.foot(second.centre, line.start, line.start + line.step)
        half = np.sqrt(second.radius**2 - abs(foot - second.centre) ** 2) * line.step / abs(line.step)
        points = [foot + half, foot - half]
    return [first.kept(second.kept(point)) for point in points]


def radical_axis(first: Circle, second: Circle) -> Line:
    step = second.centre - first.centre
    share = 0.5 + (first.radius**2 - second.radius**2) / (2 * abs(step) ** 2)
    return Line(first.centre + share * step, 1j * step)


def reflection(point: Array, a: Array, b: Array) -> Array:
    return 2 * geometry.foot(point, a, b) - point


def unit(step: Array) -> Array:
    return step / abs(step)
