"""Take away what a page or a plot has besides its figure: a grid, axes, frames, banners and rows of text.

Each is known by being regular or far off, so that a picture without them is left exactly as it is.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from geokit.geometry import Point
from geokit.parsing.image.marks import Mask, Pixels
from geokit.parsing.image.paper import darkest_channel, thin_ink
from geokit.parsing.image.raster import Blot, blots, square

INK = 45  # so much darker than its surroundings, at least
LEAST_GRID_LINES = 5
LEAST_TICKS = 3
FAR = 4  # in heights of a letter: no label is so far from its figure, unless an arrow joins them
PROSE = 12  # characters in a row, at least


class Aside(NamedTuple):
    """A row of text that stands apart from the figure."""

    pixels: Pixels
    corner: Point


class Cleared(NamedTuple):
    pixels: Pixels
    removed: tuple[str, ...]
    asides: tuple[Aside, ...]


class Rule(NamedTuple):
    """A long level line, and the ticks and numerals under it. Upright ones are found on the picture turned."""

    line: Blot
    scale: list[Blot]


def without_furniture(pixels: Pixels) -> Cleared:
    pixels = pixels.copy()
    width = max(7, round(max(pixels.shape) / 70))
    _erase_banners(pixels, width)
    erased = {"grid": _erase_grid(pixels, width), "axes": _erase_axes(pixels, width)}
    _erase_specks(pixels, width)
    _erase_frames(pixels)
    asides = _erase_asides(pixels)
    return Cleared(pixels, tuple(name for name in erased if erased[name]), tuple(asides))


def _erase_banners(pixels: Pixels, width: int) -> None:
    """A solid bar right across the top or the bottom, as a window's title is."""
    for view in (pixels, pixels[::-1]):
        solid = (darkest_channel(view[: len(view) // 4]) < 200).mean(axis=1) > 0.6
        depth = int(solid.argmin())
        if depth > width and darkest_channel(view[:depth, [0, -1]]).max() < 200:
            view[: depth + 2] = 255


def _erase_grid(pixels: Pixels, width: int) -> bool:
    """Many long parallel lines that are much paler than the figure, as on squared or ruled paper."""
    ink = thin_ink(pixels, width)
    strong = ink > 0.5 * np.percentile(ink, 99.95)
    clear = cv2.dilate(strong.astype(np.uint8), square(3)) == 0
    pale = ((ink > 6) & clear).astype(np.uint8)
    length = max(40, min(ink.shape) // 4)
    if not LEAST_GRID_LINES * length < pale.sum() < 0.3 * pale.size:
        return False
    found = cv2.HoughLines(pale, 2, np.pi / 240, round(length + 5 * pale.mean() * max(pale.shape)))
    if found is None:
        return False
    offsets, directions = found.reshape(-1, 2).T  # the best supported first
    parallel = (np.sort(offsets[abs(directions - direction) < 0.03]) for direction in directions[:12])
    if all(1 + (np.diff(places) > 1.5 * width).sum() < LEAST_GRID_LINES for places in parallel):
        return False
    level = np.percentile(ink[pale > 0], 90)
    grid = (ink > 0) & (ink < 2 * level) & clear
    pixels[grid] = cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, square(width | 1))[grid]
    return True


def _erase_specks(pixels: Pixels, width: int) -> None:
    """Dust: faint, tiny, and far from any ink."""
    grey = darkest_channel(pixels)
    for blot in blots(cv2.dilate((grey < 235).astype(np.uint8), square(width | 1)) > 0):
        if max(blot.width, blot.height) < width + 6 and (grey[blot.window()] < 130).sum() < 3:
            pixels[blot.window()] = 255


def _middles(flags: Mask) -> NDArray:
    """Of each run of true flags."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return (edges[::2] + edges[1::2]) / 2


def _evenly_spaced(places: NDArray, least: int) -> bool:
    if len(places) < least:
        return False
    gaps = np.diff(np.sort(places))
    usual = np.median(gaps)
    even = abs(gaps - usual) < 1.1 + 0.05 * usual
    return bool(usual > 5 and even.sum() >= max(least - 1, 0.65 * len(gaps)))


def _erase_axes(pixels: Pixels, width: int) -> bool:
    """Two lines that are numbered at even steps, and any box that they are sides of. One alone is a number line."""
    ink = thin_ink(pixels, width) > INK
    views = [pixels, np.rot90(pixels)]  # a quarter turn brings the numerals on the left underneath
    rules = [list(_rules(ink)), list(_rules(np.ascontiguousarray(np.rot90(ink))))]
    if not all(any(rule.scale for rule in found) for found in rules):
        return False
    axes = [max(found, key=lambda rule: len(rule.scale)) for found in rules]
    for view, found, axis in zip(views, rules, axes):
        for mark in axis.scale:
            view[mark.window(1)] = 255
        for line, _ in found:
            if abs(line.left - axis.line.left) + abs(line.right - axis.line.right) < 3 * width:
                _erase_line(view, line)
    _erase_crumbs(pixels, [axis.line for axis in axes], width)
    return True


def _rules(ink: Mask) -> Iterator[Rule]:
    columns = np.flatnonzero(ink.any(axis=0))
    if len(columns) < 30:
        return
    length = int(0.6 * np.ptp(columns)) | 1
    level = cv2.morphologyEx(ink.astype(np.uint8), cv2.MORPH_OPEN, np.ones((1, length), np.uint8)) > 0
    for line in blots(level)[:8]:
        yield Rule(line, _scale_under(line, ink))


def _scale_under(line: Blot, ink: Mask) -> list[Blot]:
    """Ticks at even steps with a numeral under nearly each; none if the line has no such."""
    top = line.bottom + 1
    if top + 6 > len(ink) or line.top < 2:
        return []
    ticks = _middles(ink[top, line.left : line.right]) + line.left
    if not _evenly_spaced(ticks, LEAST_TICKS):
        return []
    step = float(np.median(np.diff(ticks)))
    reach = 0.045 * max(ink.shape) + 8
    under = [blot.moved(top) for blot in blots(ink[top : top + round(2 * reach)])]
    small = [blot for blot in under if max(blot.width, blot.height) < reach and blot.top < top + reach]
    aligned = [blot for blot in small if abs(ticks - blot.middle.real).min() < min(0.4 * step, reach / 2)]
    stubs = [blot for blot in aligned if blot.top == top]
    numerals = [blot for blot in aligned if blot.top > top or blot.width > line.height + 3]  # one may touch its tick
    if len(stubs) < LEAST_TICKS or len(numerals) < max(LEAST_TICKS, 0.4 * len(stubs)):
        return []
    # The numerals start level with each other. A name that stands among them does not, or is between two ticks.
    start = np.median([blot.top for blot in numerals])
    size = np.median([max(blot.width, blot.height) for blot in numerals])
    numerals = [blot for blot in numerals if start - 0.7 * size < blot.top < start + 2 * size]
    above = blots(ink[: line.top - 1])
    tops = [blot for blot in above if blot.bottom == line.top - 1 and max(blot.width, blot.height) < size]
    return [*numerals, *stubs, *(blot for blot in tops if abs(ticks - blot.middle.real).min() < 2)]


def _erase_line(view: Pixels, line: Blot) -> None:
    """Paint over a level line from both sides, so that what crosses it stays whole."""
    rows, columns = line.window(1)
    above, below = view[max(rows.start - 1, 0), columns], view[min(rows.stop, len(view) - 1), columns]
    band = view[rows, columns]
    own = np.median(band, axis=1, keepdims=True)
    other_ink = (band.astype(int) - own).min(axis=2) < -60
    other_ink |= np.ptp(band, axis=2) > np.ptp(own, axis=2) + 60
    band[~other_ink] = np.broadcast_to(np.maximum(above, below), band.shape)[~other_ink]


def _erase_crumbs(pixels: Pixels, axes: list[Blot], width: int) -> None:
    """What is left where the axes were: their arrowheads, the letters at their ends, and the origin's 0."""
    across, upright = axes
    x = pixels.shape[1] - upright.top  # it was found on the picture turned
    ends = [complex(across.right, across.top), complex(x, upright.left), complex(x, across.top)]
    for blot in blots(darkest_channel(pixels) < 255 - INK):
        if max(blot.width, blot.height) < 2 * width and min(abs(blot.middle - end) for end in ends) < 2 * width:
            pixels[blot.window(1)] = 255


def _erase_frames(pixels: Pixels) -> None:
    """A bare rectangle that is clear of the figure within it, and is paler than that or has nothing around it."""
    grey = darkest_channel(pixels)
    found = blots(grey < 240)
    for frame in [blot for blot in found if blot.width * blot.height > 0.3 * grey.size]:
        edge = max(4, round(0.02 * min(frame.width, frame.height)))
        inner = frame.mask[edge:-edge, edge:-edge]
        if not inner.size or inner.mean() > 0.002 or frame.mask[:edge].any(axis=0).mean() < 0.9:
            continue
        within = [blot for blot in found if blot is not frame and frame.holds(blot)]
        figure = max(within, key=lambda blot: blot.width + blot.height, default=None)
        if figure is None or max(figure.width / frame.width, figure.height / frame.height) < 0.25:
            continue
        own, others = (np.percentile(grey[blot.window()][blot.mask], 10) for blot in (frame, figure))
        fills_picture = min(frame.width / grey.shape[1], frame.height / grey.shape[0]) > 0.9
        if own > others + 70 or (fills_picture and len(within) == len(found) - 1):
            pixels[frame.window()][frame.mask] = 255


def _erase_asides(pixels: Pixels) -> list[Aside]:
    """Rows of text that stand apart from the figure, such as the question or its choices."""
    ink = darkest_channel(pixels) < 200
    found = [blot for blot in blots(ink) if blot.width + blot.height > 5]
    if not found:
        return []
    largest = max(max(blot.width, blot.height) for blot in found)
    letters = [blot for blot in found if max(blot.width, blot.height) < 0.25 * largest]
    if not letters:
        return []
    em = float(np.percentile([blot.height for blot in letters], 75))
    small = np.zeros(ink.shape, np.uint8)
    for letter in letters:
        if max(letter.width, letter.height) < 2.5 * em:
            small[letter.window()] |= letter.mask
    drawn = [blot for blot in found if max(blot.width, blot.height) >= min(2.5 * em, 0.25 * largest)]
    chained = cv2.dilate(ink.astype(np.uint8), square(round(1.2 * em) | 1))  # as dashes are, and a label to its arrow
    figure = Blot.around([blot for blot in blots(chained > 0) if any(map(blot.holds, drawn))])
    asides = []
    for row in blots(cv2.dilate(small, np.ones((max(1, round(0.2 * em)) | 1, round(2 * em) | 1), np.uint8)) > 0):
        characters = sum(map(row.holds, letters))
        if figure.gap(row) > (0 if characters >= PROSE else (FAR - 1) * em):
            if row.height > 0.6 * em:
                asides.append(Aside(pixels[row.window(2)].copy(), complex(row.left, row.top)))
            pixels[row.window(2)] = 255
    return asides
