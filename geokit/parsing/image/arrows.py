"""Follow the thin black arrows that tie a label to a distant part: a pointer, or the two arms of a dimension line."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from geokit.geometry import Box, Point, middle, unit
from geokit.parsing.image.detection import Detection
from geokit.parsing.image.fitting import LEAST_TIP
from geokit.parsing.image.marks import Mask, Pixels, Points
from geokit.parsing.image.raster import (
    as_pairs,
    as_points,
    gap_to_box,
    in_box,
    in_frame,
    normal,
    pixel_centres,
    pixels_at,
    resized,
    square,
    steps_to_edge,
    under,
    window,
)
from geokit.parsing.image.sketch import FittedSketch

EM = 16  # pixels to the height of the lettering, at the size where arrows are traced
LONGEST_SIDE = 900
MOST_TIPS = 40


@dataclass(frozen=True)
class Arrow:
    tail: Point
    tip: Point


Owned = tuple[int, list[Arrow]]  # a piece of text, by its index, and its arrows


def find_arrows(
    pixels: Pixels, detection: Detection, sketch: FittedSketch, texts: list[Box], em: float
) -> list[list[Arrow]]:
    """For each piece of text: no arrow, its pointer, or the two arms of its dimension line."""
    if not texts:
        return []
    scale = min(EM / em, LONGEST_SIDE / max(pixels.shape))
    ink = _spare_ink(pixels, sketch, texts, scale)
    headings = [1, 1j, *(unit(end - start) for start, end in sketch.ends)]
    tips = [peak.at for peak in detection.peaks("tip", LEAST_TIP)[:MOST_TIPS]]
    found = [_dimension_through(text, ink, headings, scale) for text in texts]
    for owner, arrows in _dimensions_between(tips, texts, ink, scale, em):
        found[owner] = found[owner] or arrows
    arms = [arm for pair in found for arm in pair]
    for blot in _blots(ink, detection, scale):
        path = as_points(pixel_centres(blot & (ink > 0)) / scale)
        if len(path) < 12 or any(_gap(path, arm.tip) < 0.2 * em for arm in arms):
            continue
        if traced := _pointer(path, _ends(blot, ink, scale), detection, texts, em):
            owner, arrows = traced
            found[owner] = found[owner] or arrows
    return found


def _spare_ink(pixels: Pixels, sketch: FittedSketch, texts: list[Box], scale: float) -> Pixels:
    """Black ink that is neither text nor a line of the figure."""
    brightest, saturation = pixels.max(axis=2), np.ptp(pixels, axis=2)
    reach = round(9 / scale) | 1
    paper = cv2.morphologyEx(brightest, cv2.MORPH_CLOSE, square(reach))
    tint = cv2.medianBlur(saturation, 2 * reach + 1)  # of the fill that the ink lies on
    black = (brightest < 0.78 * paper) & (saturation < 0.8 * tint + 45)
    ink = (resized(black.astype(np.float32), scale) > 0.15).astype(np.uint8)
    for path in sketch.paths():
        thin = under([path * scale], ink.shape, 3)
        if ink[thin].sum() > 0.15 * thin.sum():  # it is drawn in black
            ink[under([path * scale], ink.shape, 5)] = 0
    for text in texts:
        ink[window(text.low * scale - (1 + 1j), text.high * scale + (2 + 2j))] = 0
    return ink


def _blots(ink: Pixels, detection: Detection, scale: float) -> Iterator[Mask]:
    """Each connected piece of ink. The detector's map carries a shaft across the lines that hide it."""
    zoom = detection.cell * scale
    to_ink = np.array([[zoom, 0, zoom / 2], [0, zoom, zoom / 2]])
    shafts = cv2.warpAffine(detection.maps["leader"], to_ink, ink.shape[::-1]) > 0.4
    count, blots = cv2.connectedComponents(np.maximum(cv2.dilate(ink, square(5)), shafts))
    for blot in range(1, count):
        yield blots == blot


def _ends(blot: Mask, ink: Pixels, scale: float) -> tuple[Point, Point]:
    """The two inked places that are furthest apart along a stroke. A hook's are not the furthest in a straight line."""
    left, top, width, height = cv2.boundingRect(blot.astype(np.uint8))
    frame = np.s_[top : top + height, left : left + width]
    stroke, inked = blot[frame], blot[frame] & (ink[frame] > 0)
    ends = [np.argwhere(inked)[0]]
    for _ in range(2):
        reached = np.zeros(stroke.shape, np.uint8)
        reached[tuple(ends[-1])] = 1
        last = ends[-1][None]
        while (front := (cv2.dilate(reached, square(3)) > reached) & stroke).any():
            reached[front] = 1
            if (front & inked).any():
                last = np.argwhere(front & inked)
        ends.append(last[len(last) // 2])
    first, second = (complex(left + column + 0.5, top + row + 0.5) / scale for row, column in ends[1:])
    return first, second


def _dimension_through(text: Box, ink: Pixels, headings: list[Point], scale: float) -> list[Arrow]:
    """Two straight runs of ink that leave the text in opposite directions."""
    thick = np.pad(cv2.dilate(ink, square(3)), 1)
    steps = np.arange(max(ink.shape))
    shifts = np.array([0, 2, -2, 4, -4])[:, None]
    best: list[Arrow] = []
    longest = 0
    for heading in headings:
        origins = text.middle * scale + shifts * normal(heading)
        outward = (steps_to_edge(text.size * scale, heading) + steps) * heading
        paths = np.array([origins + outward, origins - outward])  # by direction, shift and step
        cells = np.clip(as_pairs(paths).astype(int) + 1, 0, np.array(thick.shape[::-1]) - 1)
        inked = thick[cells[..., 1], cells[..., 0]] > 0
        starts = inked.argmax(axis=2)
        ends = (~inked & (steps > starts[..., None])).argmax(axis=2)
        lengths = np.where(inked.any(axis=2) & (starts < 0.8 * EM), ends - starts, 0)
        shift = lengths.min(axis=0).argmax()
        short, long = sorted(lengths[:, shift])
        if short > max(0.35 * EM, 0.4 * long) and short + long > longest:
            longest = short + long
            arms = zip(paths[:, shift] / scale, starts[:, shift], ends[:, shift])
            best = [Arrow(path[start], path[end - 2]) for path, start, end in arms]
    return best


def _dimensions_between(tips: list[Point], texts: list[Box], ink: Pixels, scale: float, em: float) -> Iterator[Owned]:
    """Each straight run of ink from one arrowhead to the next, at any slope, with the text at its middle."""
    thick = cv2.dilate(ink, square(5))
    for a, b in combinations(tips, 2):
        span = abs(b - a)
        gap, owner = _nearest(middle([a, b]), texts)
        others = in_frame(np.array(tips), a, b)
        is_a_chain = ((abs(others.imag) < 0.3 * em) & (abs(others.real - span / 2) < span / 2 - 0.7 * em)).any()
        if span <= em or gap > 1.3 * em or is_a_chain:
            continue
        path = np.linspace(a, b, 60)
        text = texts[owner]
        if in_box(path, text).any():  # it breaks off for the text
            path = path[~in_box(path, Box.around(text, 0.7 * em))]
        halves = [path[abs(path - tip) < span / 2] for tip in (a, b)]
        if all(len(half) > 4 and pixels_at(thick, half * scale).mean() > 0.85 for half in halves):
            yield owner, [Arrow(middle([a, b]), tip) for tip in (a, b)]


def _pointer(
    path: Points, ends: tuple[Point, Point], detection: Detection, texts: list[Box], em: float
) -> Owned | None:
    """The text at this stroke's tail, if it has an arrowhead at the other end."""
    first, last = ends
    if abs(last - first) < 0.6 * em:
        return None

    def head(arrow: Arrow) -> Points:
        return path[abs(path - arrow.tip) < 0.5 * em]

    def tip_score(arrow: Arrow) -> float:
        return float(detection.sample("tip", head(arrow)).max())

    def merit(arrow: Arrow) -> float:
        return 3 * tip_score(arrow) + len(head(arrow)) / EM - _nearest(arrow.tail, texts)[0] / em

    arrow = max(Arrow(last, first), Arrow(first, last), key=merit)
    evidence = tip_score(arrow) + detection.sample("leader", path).mean()
    if any(one.kind == "arrow" and abs(one.centre - path.mean()) < em for one in detection.symbols):
        evidence += 0.3
    gap, owner = _nearest(arrow.tail, texts)
    if gap > 1.1 * em or evidence < 0.25:
        return None
    neck = path[abs(abs(path - arrow.tip) - 0.7 * em).argmin()]  # a hook arrives from here, and not from its label
    return owner, [Arrow(complex(neck), arrow.tip)]


def _gap(path: Points, point: Point) -> float:
    return abs(path - point).min()


def _nearest(point: Point, texts: list[Box]) -> tuple[float, int]:
    return min((gap_to_box(point, text), n) for n, text in enumerate(texts))
