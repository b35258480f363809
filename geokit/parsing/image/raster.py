"""What pictures need beyond `geokit.geometry`: arrays of points, and the pixels under them.

A point is a complex number here too. Its y runs downward, so bearings run clockwise.
"""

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


def pixel_centres(mask: Mask) -> Array:
    """As (x, y) pairs."""
    return np.argwhere(mask)[:, ::-1] + 0.5


def resized(image: Any, scale: float, method: int = cv2.INTER_AREA) -> Any:
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=method)


def square(side: int) -> Pixels:
    """A kernel for OpenCV's morphology."""
    return np.ones((side, side), np.uint8)
