"""What pictures need beyond `geokit.geometry`: arrays of points, and the pixels under them.

A point is a complex number here too. Its y runs downward, so bearings run clockwise.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from geokit.geometry import Box, Point, bearing, foot, turn, unit
from geokit.parsing.image.marks import Array, Mask, Pixels, Points


def as_pairs(points: Any) -> Array:
    """Points with a last axis of (x, y), as OpenCV and Pillow take them."""
    return np.stack([np.real(points), np.imag(points)], axis=-1)


def as_points(pairs: Any) -> Any:
    return np.dot(pairs, [1, 1j])


def in_frame(points: Any, start: Point, end: Point) -> Any:
    """Points as seen from a segment's start: the real part is along it, and the imaginary part across."""
    return (points - start) * unit(end - start).conjugate()


def normal(step: Point) -> Point:
    return unit(step) * 1j


def sine(first: Point, second: Point) -> float:
    """Of the angle between two directions: 0 where they are parallel."""
    return abs(in_frame(unit(first), 0, second).imag)


def clockwise(a: Point, vertex: Point, b: Point) -> float:
    """The angle from the ray through a to the ray through b, from 0 to 360."""
    return turn(a, vertex, b) % 360


def arc(centre: Point, radius: float, start: float = 0, sweep: float = 360) -> Points:
    count = max(10, int(np.radians(abs(sweep)) * 14))
    return centre + radius * np.exp(1j * np.radians(np.linspace(start, start + sweep, count)))


def arc_between(a: Point, centre: Point, b: Point, radius: float) -> Points:
    return arc(centre, radius, bearing(centre, a), clockwise(a, centre, b))


def cuts(a: Point, b: Point, centre: Point, radius: float) -> tuple[Point, Point]:
    """Where the line ab meets a circle. If it misses, both are its nearest point."""
    middle = foot(centre, a, b)
    half_chord = unit(b - a) * max(radius**2 - abs(middle - centre) ** 2, 0) ** 0.5
    return middle - half_chord, middle + half_chord


def in_box(points: Any, box: Box, zoom: float = 1) -> Any:
    return (abs(as_pairs(points - box.middle)) < zoom * as_pairs(box.size) / 2).all(axis=-1)


def gap_to_box(point: Point, box: Box) -> float:
    offset, half = point - box.middle, box.size / 2
    return abs(complex(max(abs(offset.real) - half.real, 0), max(abs(offset.imag) - half.imag, 0)))


def half_width(size: Point, heading: Point) -> float:
    """Half the shadow that a box of this size casts on a line with this unit heading."""
    return (size.real * abs(heading.real) + size.imag * abs(heading.imag)) / 2


def steps_to_edge(size: Point, step: Point) -> float:
    """How many such steps lead from the middle of a box of this size to its edge."""
    return min(size.real / max(abs(step.real), 1e-6), size.imag / max(abs(step.imag), 1e-6)) / 2


def window(low: Point, high: Point) -> tuple[slice, slice]:
    """The rows and columns between two corners."""
    (left, top), (right, bottom) = np.maximum(as_pairs([low, high]), 0).astype(int)
    return np.s_[top:bottom, left:right]


def pixels_at(image: Any, points: Points) -> Any:
    rows = np.clip(points.imag.astype(int), 0, image.shape[0] - 1)
    columns = np.clip(points.real.astype(int), 0, image.shape[1] - 1)
    return image[rows, columns]


def under(paths: Sequence[Points], shape: tuple[int, ...], width: float) -> Mask:
    """The pixels that a pen of this width covers along the paths."""
    layer = np.zeros(shape[:2], np.uint8)
    sixteenths = [np.round((as_pairs(path) - 0.5) * 16).astype(np.int32) for path in paths]
    cv2.polylines(layer, sixteenths, False, 1, max(1, round(width)), shift=4)
    return layer > 0


def pixel_centres(mask: Mask) -> Array:
    """As (x, y) pairs."""
    return np.argwhere(mask)[:, ::-1] + 0.5


def resized(image: Any, scale: float, method: int = cv2.INTER_AREA) -> Any:
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=method)


def square(side: int) -> Pixels:
    """A kernel for OpenCV's morphology."""
    return np.ones((side, side), np.uint8)


@dataclass(frozen=True, eq=False)
class Blot:
    """One connected piece of ink: its bounds, and which pixels within them are its own."""

    mask: Mask
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, parts: Sequence["Blot"]) -> "Blot":
        """Only the bounds."""
        lefts, tops, rights, bottoms = zip(*((part.left, part.top, part.right, part.bottom) for part in parts))
        return cls(np.zeros((0, 0), bool), min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def window(self, margin: int = 0) -> tuple[slice, slice]:
        return window(
            complex(self.left - margin, self.top - margin), complex(self.right + margin, self.bottom + margin)
        )

    def moved(self, down: int) -> "Blot":
        return replace(self, top=self.top + down, bottom=self.bottom + down)

    def holds(self, other: "Blot") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def gap(self, other: "Blot") -> int:
        """Between their bounds; negative where those overlap."""
        return max(other.left - self.right, self.left - other.right, other.top - self.bottom, self.top - other.bottom)


def blots(mask: Mask, most: int = 1500) -> list[Blot]:
    """The largest pieces of a mask, from the top down."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    found = []
    for n in np.sort(np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:most]) + 1:  # the first is the background
        x, y, width, height, _ = stats[n].tolist()
        found.append(Blot(labels[y : y + height, x : x + width] == n, x, y, x + width, y + height))
    return found
