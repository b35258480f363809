"""Follow the thin black arrows that tie a label to a distant part: a pointer, or the two arms of a dimension line."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from geokit.parsing.image.detection import Detection
from geokit.parsing.image.marks import Array, Pixels, Symbol, distance, normal, unit
from geokit.parsing.image.sketch import Ring, Sketch

EM = 16  # pixels to the height of the lettering, at the size where arrows are traced


@dataclass(frozen=True)
class Arrow:
    tail: Array
    tip: Array


def find_arrows(
    pixels: Pixels, detection: Detection, sketch: Sketch, texts: list[Symbol], em: float
) -> list[list[Arrow]]:
    """For each piece of text: no arrow, its pointer, or the two arms of its dimension line."""
    scale = min(EM / em, 900 / max(pixels.shape))
    ink = _spare_ink(pixels, sketch, texts, scale)
    headings = [np.array([1.0, 0]), np.array([0, 1.0])]
    headings += [unit(sketch.points[line[-1]] - sketch.points[line[0]]) for line in sketch.lines]
    found = [_dimension(ink, text, headings, scale) for text in texts]
    arms = [arm for pair in found for arm in pair]
    zoom = detection.cell * scale  # the detector's map carries a shaft across the lines that hide it
    shafts = (
        cv2.warpAffine(detection.maps["leader"], np.array([[zoom, 0, zoom / 2], [0, zoom, zoom / 2]]), ink.shape[::-1])
        > 0.4
    )
    _, blots = cv2.connectedComponents(np.maximum(cv2.dilate(ink, np.ones((5, 5), np.uint8)), shafts))
    tips = [tip for tip, _ in detection.peaks("tip", 0.25)]
    for blot in range(1, blots.max() + 1):
        path = (np.argwhere((blots == blot) & (ink > 0))[:, ::-1] + 0.5) / scale
        if len(path) < 12 or any(np.linalg.norm(path - arm.tip, axis=1).min() < 0.2 * em for arm in arms):
            continue
        heads = [tip for tip in tips if np.linalg.norm(path - tip, axis=1).min() < 0.3 * em]
        if len(heads) == 2 and distance(*heads) > em and texts:  # a dimension line with its text beside it
            middle = (heads[0] + heads[1]) / 2
            gap, nearest = min((_gap(middle, text), n) for n, text in enumerate(texts))
            if gap < 1.3 * em and np.linalg.norm(path - middle, axis=1).min() < 0.15 * em:
                found[nearest] = found[nearest] or [Arrow(middle, head) for head in heads]
                continue
        if pointer := _pointer(path, detection, texts, em):
            found[pointer[0]] = found[pointer[0]] or [pointer[1]]
    return found


def _spare_ink(pixels: Pixels, sketch: Sketch, texts: list[Symbol], scale: float) -> Any:
    """Black ink that is neither text nor a line of the figure."""
    brightest = pixels.max(axis=2)
    reach = round(9 / scale) | 1
    paper = cv2.morphologyEx(brightest, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    tint = cv2.medianBlur(np.ptp(pixels, axis=2), 2 * reach + 1)  # of the fill that the ink lies on
    black = (brightest < 0.78 * paper) & (np.ptp(pixels, axis=2) < 0.8 * tint + 45)
    ink = (cv2.resize(black.astype(np.float32), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) > 0.15).astype(
        np.uint8
    )
    at = np.round(sketch.points * scale - 0.5).astype(int).tolist()
    strokes: list[tuple[int, ...] | Ring] = [*sketch.lines, *sketch.rings]
    for stroke in strokes:
        thin, thick = np.zeros_like(ink), np.zeros_like(ink)
        for layer, width in ((thin, 3), (thick, 5)):
            if isinstance(stroke, tuple):
                cv2.line(layer, at[stroke[0]], at[stroke[-1]], 1, width)
            else:
                cv2.circle(layer, at[stroke.centre], round(stroke.radius * scale), 1, width)
        if (ink * thin).sum() > 0.15 * thin.sum():  # it is drawn in black
            ink[thick > 0] = 0
    for text in texts:
        left, top, right, bottom = np.maximum(np.array(text.box) * scale + [-1, -1, 2, 2], 0).astype(int)
        ink[top:bottom, left:right] = 0
    return ink


def _dimension(ink: Any, text: Symbol, headings: list[Array], scale: float) -> list[Arrow]:
    """Two straight runs of ink that leave the text in opposite directions."""
    thick = np.pad(cv2.dilate(ink, np.ones((3, 3), np.uint8)), 1)
    steps = np.arange(max(ink.shape))[:, None]
    shifts = np.array([0, 2, -2, 4, -4])[:, None, None]
    best, longest = [], 0.0
    for heading in headings:
        edge = min(text.size * scale / 2 / np.maximum(np.abs(heading), 1e-6))
        paths = [text.centre * scale + shifts * normal(heading) + (edge + steps) * way for way in (heading, -heading)]
        cells = np.clip(np.array(paths).astype(int) + 1, 0, np.array(thick.shape[::-1]) - 1)
        inked = thick[cells[..., 1], cells[..., 0]] > 0
        starts = inked.argmax(axis=2)
        ends = (~inked & (steps[:, 0] > starts[..., None])).argmax(axis=2)
        lengths = np.where(inked.any(axis=2) & (starts < 0.8 * EM), ends - starts, 0)
        shift = lengths.min(axis=0).argmax()
        balanced = lengths[:, shift].min() > max(0.35 * EM, 0.4 * lengths[:, shift].max())
        if balanced and lengths[:, shift].sum() > longest:
            longest = lengths[:, shift].sum()
            best = [
                Arrow(p[shift, starts[n, shift]] / scale, p[shift, ends[n, shift] - 2] / scale)
                for n, p in enumerate(paths)
            ]
    return best


def _pointer(path: Array, detection: Detection, texts: list[Symbol], em: float) -> tuple[int, Arrow] | None:
    """The text at this stroke's tail, if it has an arrowhead at the other end."""
    first = path[np.linalg.norm(path - path.mean(axis=0), axis=1).argmax()]
    ends = [first, path[np.linalg.norm(path - first, axis=1).argmax()]]
    if distance(*ends) < 0.6 * em or not texts:
        return None
    reach = [np.linalg.norm(path - end, axis=1) < 0.5 * em for end in ends]
    heads = [float(detection.sample("tip", path[near]).max()) for near in reach]
    gaps = [[_gap(end, text) / em for text in texts] for end in ends]
    merits = [heads[n] * 3 + reach[n].sum() / EM - min(gaps[1 - n]) for n in (0, 1)]
    head = int(np.argmax(merits))
    boxed = any(s.kind == "arrow" and distance(s.centre, path.mean(axis=0)) < em for s in detection.symbols)
    shaft = detection.sample("leader", path).mean()
    if min(gaps[1 - head]) > 1.1 or heads[head] + shaft + 0.3 * boxed < 0.25:
        return None
    return int(np.argmin(gaps[1 - head])), Arrow(ends[1 - head], ends[head])


def _gap(point: Array, text: Symbol) -> float:
    return float(np.hypot(*np.maximum(np.abs(point - text.centre) - text.size / 2, 0)))
