"""Read a shaded region from the pixels, as a sum and difference of the figure's shapes."""

import re

import cv2
import numpy as np
from numpy.typing import NDArray

from geokit.language.predicates import PREDICATES
from geokit.parsing.image.marks import Mask, Pixels
from geokit.parsing.image.raster import as_pairs, resized, square
from geokit.parsing.image.regions import InkRegion, polygons, round_regions, with_diameters
from geokit.parsing.image.sketch import FittedSketch

GRID = 200  # samples across the picture
MOST_TERMS = 9
BEAM = 12
TERM_COST = 0.015  # a further region must remove this much of the error
SPEAKS_OF_SHADING = re.compile("shad|colou?r|gr[ae]y", re.IGNORECASE)
MEASURES_A_SHAPE = re.compile(r"area of the figure|(area|perimeter) of the triangle\.", re.IGNORECASE)
HUES = {
    "red": (340, 380),
    "orange": (20, 45),
    "yellow": (35, 70),
    "green": (70, 170),
    "blue": (170, 255),
    "purple": (255, 340),
}
SignedRegions = list[tuple[int, InkRegion]]


def hues_in(text: str) -> list[str]:
    return [name for name in HUES if re.search(rf"\b{name}\b", text, re.IGNORECASE)]


def coloured_shapes(pixels: Pixels, sketch: FittedSketch, text: str) -> list[tuple[str, InkRegion, float]]:
    """Where the English tells shapes apart by colour: each colour that fills just one, the shape, and how well."""
    hues = hues_in(text)
    found = []
    if len(hues) > 1:
        for hue in hues:
            terms, fit = read_shading(pixels, sketch, hue)
            if len(terms) == 1 and terms[0][1].kind in ("polygon", "circle") and hue.title() in PREDICATES:
                found.append((hue, terms[0][1], fit))
    return found


def read_shading(pixels: Pixels, sketch: FittedSketch, text: str) -> tuple[SignedRegions, float]:
    """Regions that add up to the shading, and how well they cover it, from 0 to 1.

    There are none when the English shows that the colour is only decoration, or speaks of several colours.
    """
    colour, *more = hues_in(text) or [""]
    if more:
        return [], 0.0
    composite = "area" in text.lower() and not all(ring.whole for ring in sketch.rings)
    is_wanted = bool(not text.strip() or colour or composite or SPEAKS_OF_SHADING.search(text))
    if not (is_wanted or MEASURES_A_SHAPE.search(text)):
        return [], 0.0
    scale = GRID / max(pixels.shape)
    shaded, flat = _fill(resized(pixels, scale), colour)
    if (shaded & flat).sum() < 25:
        return [], 0.0
    sketch = with_diameters(sketch)
    regions = [*polygons(sketch), *round_regions(sketch)]
    if not regions:
        return [], 0.0
    masks = np.zeros((len(regions), *shaded.shape), np.uint8)
    for mask, region in zip(masks, regions):
        sixteenths = np.round((as_pairs(region.outline) * scale - 0.5) * 16).astype(np.int32)
        cv2.fillPoly(mask, [sixteenths], 1, shift=4)
    if not is_wanted and shaded[flat & masks.any(axis=0)].mean() > 0.97:
        return [], 0.0  # the figure is all of what is drawn
    error, signs = _fewest_terms(masks[:, flat].astype(np.float32), shaded[flat].astype(np.float32))
    terms = [(sign, region) for sign, region in zip(signs, regions) if sign]
    return sorted(terms, key=lambda term: -term[0]), max(0.0, 1 - error)


def _fill(small: Pixels, colour: str) -> tuple[Mask, Mask]:
    """Where the picture is tinted, and where it is flat enough to tell: away from strokes and text."""
    flat = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, square(4)).max(axis=2) < 16
    shaded = small.min(axis=2) < 236
    if colour:
        hue = cv2.cvtColor(small, cv2.COLOR_RGB2HSV)[..., 0] * 2.0
        low, high = HUES[colour]
        shaded &= ((hue - low) % 360 <= high - low) & (np.ptp(small, axis=2) > 15)
    return shaded, flat & (small.max(axis=2) > 70)


def _fewest_terms(masks: NDArray, wanted: NDArray) -> tuple[float, tuple[int, ...]]:
    """Beam search for signs in {-1, 0, 1} that bring the sum of the masks nearest to the shading, with their error."""
    gram = masks @ masks.T / wanted.sum()
    overlap = masks @ wanted / wanted.sum()
    # Shapes larger than the shading start badly and end well, so all first terms are kept.
    singles = map(tuple, np.eye(len(masks), dtype=int).tolist())
    beam = sorted(zip(np.round(1 - 2 * overlap + gram.diagonal(), 4), singles))
    best = beam[0]
    best_terms = 1
    for terms in range(2, MOST_TERMS + 1):
        if best[0] < TERM_COST:
            break
        grown = {}
        for error, signs in beam:
            pull = overlap - gram @ signs
            for sign in (1, -1):
                errors = np.where(signs, np.inf, error - 2 * sign * pull + gram.diagonal())
                for n in np.argsort(errors)[:BEAM]:
                    if not signs[n]:
                        grown[(*signs[:n], sign, *signs[n + 1 :])] = round(float(errors[n]), 4)
        beam = sorted((error, signs) for signs, error in grown.items())[: 3 * BEAM]
        if beam and beam[0][0] + TERM_COST * terms < best[0] + TERM_COST * best_terms:
            best = beam[0]
            best_terms = terms
    return best
