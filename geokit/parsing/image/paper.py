"""Make the paper white: undo a tint, a dark background, and the uneven light of a photograph or a scan."""

import cv2
import numpy as np

from geokit.parsing.image.marks import Array, Mask, Pixels
from geokit.parsing.image.raster import resized, square

DARK = 110  # paper is brighter than this
EVEN_SHARE = 0.9  # of a drawing's border has the one colour of its background
COARSE_SIDE = 160  # light varies slowly, so it is estimated on a picture of this size


def whiten(pixels: Pixels) -> Pixels:
    """Dark ink on white. Chalk on a dark board is inverted."""
    if _is_light_on_dark(pixels):
        pixels = 255 - pixels
    border = _border(pixels)
    paper = np.percentile(border, 70, axis=0)
    if paper.max() < DARK:  # a dark frame around light paper
        paper = np.percentile(pixels.reshape(-1, 3)[::7], 70, axis=0)
    if _is_unevenly_lit(pixels, border):
        return _sharpened(_divided(pixels, _light(pixels)))
    return _divided(pixels, paper)


def thin_ink(pixels: Pixels, width: int) -> Pixels:
    """How much darker than its surroundings each pixel is. What is wider than `width`, as a fill is, counts as none."""
    return np.asarray(cv2.morphologyEx(darkest_channel(pixels), cv2.MORPH_BLACKHAT, square(width | 1)), np.uint8)


def darkest_channel(pixels: Pixels) -> Pixels:
    return np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def _border(pixels: Pixels) -> Pixels:
    edges = [pixels[:3], pixels[-3:], pixels[:, :3], pixels[:, -3:]]
    return np.concatenate(edges, axis=None).reshape(-1, 3)


def _is_light_on_dark(pixels: Pixels) -> bool:
    """Dim paper, or paper on a dark desk, is dark too, but its fine detail is darker still."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    if np.median(grey[::4, ::4]) >= DARK or np.median(_border(pixels)) >= DARK + 40:
        return False
    detail = grey.astype(np.int16) - cv2.medianBlur(grey, 15)
    return bool((detail > 25).sum() > (detail < -25).sum())


def _is_unevenly_lit(pixels: Pixels, border: Pixels) -> bool:
    """A program paints its background in one exact colour, which no camera sees."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)[::3, ::3]
    edge = border.mean(axis=1)
    even_border = (abs(edge - np.median(edge)) < 4).mean() > EVEN_SHARE and np.median(edge) > DARK
    return not even_border and (grey > 250).mean() < 0.3


def _light(pixels: Pixels) -> Array:
    """The colour that bare paper would have at each pixel."""
    width = max(7, round(max(pixels.shape) / 70)) | 1
    smooth = np.asarray(cv2.blur(pixels, (3, 3)), np.uint8)
    closed = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, square(width))
    scale = min(1, COARSE_SIDE / max(pixels.shape))
    ink = thin_ink(smooth, width) > 0.15 * darkest_channel(np.asarray(closed, np.uint8))
    fills = _fills(resized(closed, scale), resized(ink.astype(np.float32), scale) > 0.04)
    light = np.asarray(closed, np.float32)
    if fills.any():
        behind = cv2.inpaint(resized(closed, scale), fills.astype(np.uint8), 3, cv2.INPAINT_TELEA)
        size = pixels.shape[1::-1]
        covered = cv2.resize(fills.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST) > 0
        light[covered] = cv2.resize(behind, size)[covered]
    return light


def _fills(closed: Pixels, ink: Mask) -> Mask:
    """Shading, which is told from a shadow by ending at the ink that encloses it."""
    count, regions = cv2.connectedComponents((~ink).astype(np.uint8), connectivity=4)
    grey = darkest_channel(closed)
    outside = {*regions[[0, -1]].ravel().tolist(), *regions[:, [0, -1]].ravel().tolist()}
    fills = np.zeros(ink.shape, bool)
    for n in set(np.flatnonzero(np.bincount(regions.ravel(), minlength=count) > 12).tolist()) - outside - {0}:
        region = (regions == n).astype(np.uint8)
        around = (cv2.dilate(region, square(9)) > region) & ~ink
        if around.any() and np.median(grey[region > 0]) < 0.88 * np.percentile(grey[around], 60):
            fills |= cv2.dilate(region, square(5)) > 0
    return fills


def _divided(pixels: Pixels, paper: Array) -> Pixels:
    if np.all(paper == 255):
        return pixels
    gain = (255 / np.maximum(paper, 1)).astype(np.float32)
    return np.minimum(pixels * gain, 255).astype(np.uint8)


def _sharpened(pixels: Pixels) -> Pixels:
    """Stretch the greys, so that the grain is white and the ink is black."""
    grey = darkest_channel(pixels)
    grain = np.clip(3 * (255 - np.median(grey[::3, ::3])) + 8, 10, 45)
    white = 255 - grain
    inked = grey[grey < white - 25]
    black = min(np.percentile(inked, 3), 150) if inked.size else 0
    levels = np.interp(np.arange(256), [black, white], [min(black, 25), 255]).astype(np.uint8)
    return levels[pixels]
