"""Run the detector, and turn its maps into peaks and boxes."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import torch

from geokit.geometry import Box, Point
from geokit.parsing.image.marks import COUNTED_KINDS, KINDS, Array, Pixels, Symbol
from geokit.parsing.image.network import (
    BOX_CHANNELS,
    BOX_STRIDE,
    MAP_STRIDE,
    MAPS,
    PADDING,
    Detector,
    as_input,
    detector_from,
)
from geokit.parsing.image.raster import as_pairs, resized, square
from geokit.parsing.image.weights import DETECTOR_FILE, read_weights
from geokit.resources import resource

USUAL_SIDE = 200  # the geometric mean of width and height that the detector was trained near
USUAL_TEXT = 20  # and the height of a text box
LONGEST_SIDE = 640
# The axes to flip, counted from the end. The views' errors differ, so their mean is better.
MIRRORS: list[tuple[int, ...]] = [(), (-1,), (-2,), (-2, -1)]
LEAST_SCORE = dict.fromkeys(KINDS, 0.2) | {"text": 0.25, "arrow": 0.25}

# Torch keeps its kernels for each size of picture that it has seen, which adds up to hundreds of megabytes.
os.environ.setdefault("LRU_CACHE_CAPACITY", "64")
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")


class Peak(NamedTuple):
    at: Point
    score: float


@dataclass(frozen=True)
class Detection:
    maps: dict[str, Array]  # for each name in MAPS, a probability in each cell
    cell: float  # the side of a cell, in the picture's pixels
    symbols: tuple[Symbol, ...]

    def peaks(self, name: str, least: float) -> list[Peak]:
        """The map's local maxima, the highest first."""
        heat = np.pad(self.maps[name], 1)
        found = []
        for row, column in _maxima(heat, least):
            patch = heat[row - 1 : row + 2, column - 1 : column + 2] ** 2
            moment = complex(patch.sum(axis=0) @ [-1, 0, 1], patch.sum(axis=1) @ [-1, 0, 1])
            centroid = complex(column - 0.5, row - 0.5) + moment / float(patch.sum())
            found.append(Peak(centroid * self.cell, float(heat[row, column])))
        return found

    def sample(self, name: str, points: Any) -> Any:
        """The map's value at a point of the picture, or at each of an array of them."""
        grid = (as_pairs(np.atleast_2d(points)) / self.cell - 0.5).astype(np.float32)
        values = cv2.remap(self.maps[name], grid[..., 0], grid[..., 1], cv2.INTER_LINEAR)
        return values.reshape(np.shape(points))


@cache
def load_detector(path: Path | None = None) -> Detector:
    return detector_from(read_weights(path or resource("models", DETECTOR_FILE))).eval()


def detect(pixels: Pixels, model: Detector | None = None) -> Detection:
    """A first glance gives the size of the print. The second look is at the size that the detector knows best."""
    model = model or load_detector()
    height, width = pixels.shape[:2]
    scale = min(USUAL_SIDE / np.sqrt(height * width), LONGEST_SIDE / max(height, width))
    glance = _detect_at(pixels, scale, model, MIRRORS[:1])
    heights = [one.height for one in glance.symbols if one.kind == "text" and one.confidence > 0.35]
    if heights:
        scale = float(np.clip(USUAL_TEXT / np.median(heights), 0.7 * scale, 2.2 * scale))
    return _detect_at(pixels, scale, model, MIRRORS)


def _detect_at(pixels: Pixels, scale: float, model: Detector, mirrors: list[tuple[int, ...]]) -> Detection:
    small = resized(pixels, scale, cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    height, width = small.shape[:2]
    margins = [(0, -height % PADDING), (0, -width % PADDING), (0, 0)]
    small = np.pad(small, margins, constant_values=255)
    views = np.stack([np.flip(small, tuple(axis - 1 for axis in axes)) for axes in mirrors])
    with torch.inference_mode():
        maps, boxes = (_unmirrored(output.numpy(), mirrors) for output in model(as_input(np.ascontiguousarray(views))))
    heat, geometry, strokes = np.split(boxes, np.cumsum(BOX_CHANNELS)[:-1], axis=1)
    for view, axes in zip(geometry, mirrors):
        view[[-1 - axis for axis in axes]] *= -1  # a mirror reverses the offset across it
    symbols = _symbols(_mean_probability(heat), geometry.mean(0), strokes.mean(0), BOX_STRIDE / scale)
    return Detection(dict(zip(MAPS, _mean_probability(maps))), MAP_STRIDE / scale, symbols)


def _unmirrored(views: Array, mirrors: list[tuple[int, ...]]) -> Array:
    return np.stack([np.flip(view, axes) for view, axes in zip(views, mirrors)])


def _mean_probability(logits: Array) -> Array:
    sigmoid = 0.5 + 0.5 * np.tanh(logits / 2)
    return sigmoid.mean(axis=0)


def _maxima(heat: Array, least: float) -> list[tuple[int, ...]]:
    cells = np.argwhere((heat >= cv2.dilate(heat, square(3))) & (heat > least))
    return sorted(map(tuple, cells.tolist()), key=lambda cell: -heat[cell])


def _symbols(heat: Array, geometry: Array, strokes: Array, cell: float) -> tuple[Symbol, ...]:
    symbols: list[Symbol] = []
    for kind, scores in zip(KINDS, heat):
        for row, column in _maxima(scores, LEAST_SCORE[kind]):
            centre = (complex(column + 0.5, row + 0.5) + complex(*geometry[:2, row, column])) * cell
            half = complex(*np.exp(geometry[2:, row, column]) * cell / 2)
            box = Box(centre - half, centre + half)
            count = 1
            if kind in COUNTED_KINDS:
                count += int(strokes[:, row, column].argmax())
            if all(other.kind != kind or _overlap(box, other.box) < 0.6 for other in symbols):
                symbols.append(Symbol(kind, box, count, float(scores[row, column])))
    return tuple(symbols)


def _overlap(a: Box, b: Box) -> float:
    """The share of the smaller box that lies in the other."""
    lows, highs = as_pairs([a.low, b.low]), as_pairs([a.high, b.high])
    shared = np.maximum(highs.min(axis=0) - lows.max(axis=0), 0)
    return shared.prod() / (highs - lows).prod(axis=1).min()
