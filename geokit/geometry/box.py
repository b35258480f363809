"""An upright rectangle around some points."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from geokit.geometry.measuring import Point


class Box(NamedTuple):
    low: Point
    high: Point

    @classmethod
    def around(cls, places: Iterable[Point], margin: float = 0) -> Box:
        places = list(places) or [0j]
        xs = [place.real for place in places]
        ys = [place.imag for place in places]
        return cls(complex(min(xs) - margin, min(ys) - margin), complex(max(xs) + margin, max(ys) + margin))

    @property
    def size(self) -> Point:
        return self.high - self.low

    @property
    def middle(self) -> Point:
        return (self.low + self.high) / 2
