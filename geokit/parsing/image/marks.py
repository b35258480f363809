"""The vocabulary that drawing, training and detection share."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from geokit.geometry import Box, Point

Array = NDArray[np.floating]
Points = NDArray[np.complexfloating]
Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Colour = tuple[int, int, int]

KINDS = ("text", "right angle", "tick", "parallel", "arc", "arrow")
COUNTED_KINDS = ("tick", "parallel", "arc")  # those that may have several strokes
MOST_STROKES = 4


@dataclass(frozen=True)
class Symbol:
    """A piece of text or a mark. `strokes` tells a double tick from a single one."""

    kind: str
    box: Box
    strokes: int = 1
    confidence: float = 1.0

    @property
    def centre(self) -> Point:
        return self.box.middle

    @property
    def height(self) -> float:
        return self.box.size.imag


@dataclass
class Annotation:
    """What a picture shows, in its pixels: the truth that the detector learns from."""

    points: list[Point] = field(default_factory=list)
    segments: list[Points] = field(default_factory=list)
    circles: list[tuple[Point, float]] = field(default_factory=list)
    curves: list[Points] = field(default_factory=list)  # parts of circles, as polylines
    symbols: list[Symbol] = field(default_factory=list)
    tips: list[Point] = field(default_factory=list)  # of pointing arrows and dimension lines
    leaders: list[Points] = field(default_factory=list)  # their shafts, as polylines
    unknown: tuple[str, ...] = ()  # the maps that these labels say nothing about
