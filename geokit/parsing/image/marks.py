"""The vocabulary that drawing, training and detection share."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Pixels = NDArray[np.uint8]
Box = tuple[float, float, float, float]  # left, top, right, bottom

KINDS = ("text", "right angle", "tick", "parallel", "arc", "arrow")
MOST_STROKES = 4


@dataclass(frozen=True)
class Symbol:
    """A piece of text or a mark. `strokes` tells a double tick from a single one."""

    kind: str
    box: Box
    strokes: int = 1
    confidence: float = 1.0

    @property
    def centre(self) -> Array:
        return (np.array(self.box[:2]) + self.box[2:]) / 2

    @property
    def size(self) -> Array:
        return np.array(self.box[2:]) - self.box[:2]


@dataclass
class Annotation:
    """What a picture shows, in its pixels: the truth that the detector learns from."""

    points: list[Array] = field(default_factory=list)
    segments: list[Array] = field(default_factory=list)
    circles: list[tuple[Array, float]] = field(default_factory=list)
    symbols: list[Symbol] = field(default_factory=list)
    tips: list[Array] = field(default_factory=list)  # of pointing arrows and dimension lines
    leaders: list[Array] = field(default_factory=list)  # their shafts, as polylines
    unknown: tuple[str, ...] = ()  # the maps that these labels say nothing about


def unit(vector: Array) -> Array:
    return vector / max(float(np.hypot(*vector)), 1e-9)


def normal(vector: Array) -> Array:
    return unit(np.array([-vector[1], vector[0]]))


def polar(angle: float) -> Array:
    return np.array([np.cos(angle), np.sin(angle)])


def bearing(vector: Array) -> float:
    return float(np.arctan2(vector[1], vector[0]) % (2 * np.pi))


def distance(a: Array, b: Array) -> float:
    return float(np.hypot(*(a - b)))
