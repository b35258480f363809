"""Run the detector, and turn its maps into peaks and boxes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import torch
from safetensors import safe_open

from geokit.parsing.image.marks import KINDS, Array, Pixels, Symbol
from geokit.parsing.image.network import BOX_CHANNELS, BOX_STRIDE, MAP_STRIDE, MAPS, PADDING, Detector, as_input
from geokit.resources import resource

FORMAT_VERSION = 1
USUAL_SIDE = 200  # the geometric mean of width and height that the detector was trained near
USUAL_TEXT = 20  # and the height of a text box
MIRRORS: list[list[int]] = [[], [1], [0], [0, 1]]  # flipped axes; the views' errors differ, so their mean is better
LEAST_SCORE = {"text": 0.25, "arrow": 0.25}


@dataclass(frozen=True)
class Detection:
    maps: dict[str, Array]  # for each name in MAPS, a probability in each cell
    cell: float  # the side of a cell, in the picture's pixels
    symbols: tuple[Symbol, ...]

    def peaks(self, name: str, least: float) -> list[tuple[Array, float]]:
        """The map's local maxima as (position, height), the highest first."""
        heat, found = np.pad(self.maps[name], 1), []
        for row, column in _maxima(heat, least):
            patch = heat[row - 1 : row + 2, column - 1 : column + 2] ** 2
            shift = np.array([patch.sum(axis=0) @ [-1, 0, 1], patch.sum(axis=1) @ [-1, 0, 1]]) / patch.sum()
            found.append(((np.array([column, row]) + shift - 0.5) * self.cell, float(heat[row, column])))
        return found

    def sample(self, name: str, points: Array) -> Array:
        """The map's values at points of the picture, given in an array of any shape that ends in (x, y)."""
        grid = (points.reshape(-1, points.shape[-2], 2) / self.cell - 0.5).astype(np.float32)
        return cv2.remap(self.maps[name], grid[..., 0], grid[..., 1], cv2.INTER_LINEAR).reshape(points.shape[:-1])  # type: ignore[return-value]

    def cells(self, name: str, least: float) -> Array:
        """The centres of the cells where the map is high."""
        return (np.argwhere(self.maps[name] > least)[:, ::-1] + 0.5) * self.cell


def read_weights(path: Path) -> dict[str, torch.Tensor]:
    with safe_open(path, "pt") as file:
        if int((file.metadata() or {}).get("version", 0)) > FORMAT_VERSION:
            raise ValueError(f"{path.name} was written by a newer geokit: please upgrade")
        return {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118


@cache
def load_detector(path: Path | None = None) -> Detector:
    model = Detector()
    model.load_state_dict(read_weights(path or resource("models", "diagram-detector.safetensors")))
    return model.eval()


def detect(pixels: Pixels, model: Detector | None = None) -> Detection:
    model = model or load_detector()
    height, width = pixels.shape[:2]
    scale = min(USUAL_SIDE / np.sqrt(height * width), 640 / max(height, width))
    # A first glance gives the size of the print; the second look brings it to the size that the detector knows best.
    glance = _detect_at(pixels, scale, model, MIRRORS[:1])
    if heights := [symbol.size[1] for symbol in glance.symbols if symbol.kind == "text" and symbol.confidence > 0.35]:
        scale = float(np.clip(USUAL_TEXT / np.median(heights), 0.7 * scale, 2.2 * scale))
    return _detect_at(pixels, scale, model, MIRRORS)


def _detect_at(pixels: Pixels, scale: float, model: Detector, mirrors: list[list[int]]) -> Detection:
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    small = np.pad(small, [(0, -side % PADDING) for side in small.shape[:2]] + [(0, 0)], constant_values=255)
    with torch.inference_mode():
        outputs = model(as_input(np.stack([np.flip(small, tuple(axes)) for axes in mirrors]).astype(np.uint8)))
    maps, boxes = (
        np.stack([np.flip(view, tuple(a + 1 for a in axes)) for view, axes in zip(output.numpy(), mirrors)])
        for output in outputs
    )
    heat, geometry, strokes = np.split(boxes, np.cumsum(BOX_CHANNELS)[:-1], axis=1)
    for view, axes in zip(geometry, mirrors):
        view[[1 - axis for axis in axes]] *= -1
    symbols = _symbols(_sigmoid(heat).mean(axis=0), geometry.mean(axis=0), strokes.mean(axis=0), BOX_STRIDE / scale)
    return Detection(dict(zip(MAPS, _sigmoid(maps).mean(axis=0))), MAP_STRIDE / scale, symbols)


def _sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _maxima(heat: Array, least: float) -> list[tuple[int, int]]:
    cells = np.argwhere((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > least))
    return sorted(((row, column) for row, column in cells.tolist()), key=lambda cell: -heat[cell])


def _symbols(heat: Array, geometry: Array, strokes: Array, cell: float) -> tuple[Symbol, ...]:
    symbols: list[Symbol] = []
    for kind, scores in zip(KINDS, heat):
        for row, column in _maxima(scores, LEAST_SCORE.get(kind, 0.2)):
            centre = (np.array([column, row]) + 0.5 + geometry[:2, row, column]) * cell
            half = np.exp(geometry[2:, row, column]) * cell / 2
            count = int(strokes[:, row, column].argmax()) + 1 if kind in ("tick", "parallel", "arc") else 1
            left, top, right, bottom = (float(edge) for edge in (*(centre - half), *(centre + half)))
            symbol = Symbol(kind, (left, top, right, bottom), count, float(scores[row, column]))
            if all(other.kind != kind or _overlap(symbol, other) < 0.6 for other in symbols):
                symbols.append(symbol)
    return tuple(symbols)


def _overlap(a: Symbol, b: Symbol) -> float:
    """The share of the smaller box that lies in the other."""
    shared = np.maximum(np.minimum(a.box[2:], b.box[2:]) - np.maximum(a.box[:2], b.box[:2]), 0)
    return float(shared.prod() / min(a.size.prod(), b.size.prod()))
