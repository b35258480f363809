"""Read a shaded region from the pixels, as a sum and difference of the figure's shapes."""

from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import Any

import cv2
import numpy as np

from geokit.parsing.image.canvas import arc
from geokit.parsing.image.marks import Array, Pixels, bearing, normal, unit
from geokit.parsing.image.sketch import Ring, Sketch

GRID = 200  # samples across the picture
MOST_TERMS, MOST_POLYGONS, BEAM = 9, 150, 12
HUES = {
    "red": (340, 380),
    "orange": (20, 45),
    "yellow": (35, 70),
    "green": (70, 170),
    "blue": (170, 255),
    "purple": (255, 340),
}


@dataclass(frozen=True)
class Region:
    """A polygon by its corners; or a ring and, for a "half", "sector" or "segment", its ends, clockwise."""

    kind: str
    points: tuple[int, ...]
    outline: Array
    ring: Ring | None = None
    sweep: float = 0.0


def read_shading(pixels: Pixels, sketch: Sketch, colour: str = "") -> tuple[list[tuple[int, Region]], float]:
    """Signed regions that add up to the shading (of this colour), and how well they cover it, from 0 to 1."""
    sketch = _with_diameters(sketch)
    scale = GRID / max(pixels.shape)
    shaded, flat = _fill(
        np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8), colour
    )
    if (shaded & flat).sum() < 25 or not (regions := [*polygons(sketch), *_round_regions(sketch)]):
        return [], 0.0
    masks = np.zeros((len(regions), *shaded.shape), np.uint8)
    for mask, region in zip(masks, regions):
        cv2.fillPoly(mask, [np.round((region.outline * scale - 0.5) * 16).astype(np.int32)], 1, shift=4)
    signs, error = _fewest_terms(masks[:, flat].astype(np.float32), shaded[flat].astype(np.float32))
    terms = sorted(((sign, regions[n]) for n, sign in enumerate(signs) if sign), key=lambda term: -term[0])
    return terms, max(0.0, 1 - error)


def _with_diameters(sketch: Sketch) -> Sketch:
    """A half disc is often drawn without the diameter that parts it from the rest of the figure."""
    at = sketch.points
    diameters = [
        (a, ring.centre, b)
        for ring in sketch.rings
        for a, b in combinations(ring.points, 2)
        if not ring.whole and unit(at[a] - at[ring.centre]) @ unit(at[b] - at[ring.centre]) < -0.995
        if not sketch.rays(ring.centre) and not sketch.line_through(a, b)
    ]
    return replace(sketch, lines=(*sketch.lines, *diameters))


def _fill(small: Pixels, colour: str) -> tuple[Any, Any]:
    """Where the picture is tinted, and where it is flat enough to tell: away from strokes and text."""
    flat = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((4, 4), np.uint8)).max(axis=2) < 16
    shaded = small.min(axis=2) < 236
    if colour in HUES:
        hue = cv2.cvtColor(small, cv2.COLOR_RGB2HSV)[..., 0] * 2.0
        low, high = HUES[colour]
        shaded &= ((hue - low) % 360 <= high - low) & (np.ptp(small, axis=2) > 15)
    return shaded, flat & (small.max(axis=2) > 70)


def _fewest_terms(masks: Any, wanted: Any) -> tuple[tuple[int, ...], float]:
    """Beam search for signs in {-1, 0, 1} that bring the sum of the masks nearest to the shading."""
    gram, overlap, total = masks @ masks.T / wanted.sum(), masks @ wanted / wanted.sum(), 1.0
    beam = [(total, (0,) * len(masks))]
    best, price = beam[0], np.inf
    for terms in range(1, MOST_TERMS + 1):
        grown = {}
        for error, signs in beam:
            pull = overlap - gram @ np.array(signs)
            for sign in (1, -1):
                errors = np.where(np.array(signs) == 0, error - 2 * sign * pull + gram.diagonal(), np.inf)
                for n in np.argsort(errors)[:BEAM]:
                    grown[(*signs[:n], sign, *signs[n + 1 :])] = float(errors[n])
        # Shapes larger than the shading start badly and end well, so all first terms are kept.
        if terms == 1:
            grown = {
                tuple(int(k == n) for k in range(len(masks))): total - 2 * overlap[n] + gram[n, n]
                for n in range(len(masks))
            }
        beam = sorted((round(error, 4), signs) for signs, error in grown.items() if np.isfinite(error))
        beam = beam if terms == 1 else beam[: 3 * BEAM]
        if beam and beam[0][0] + 0.015 * terms < price:
            best, price = beam[0], beam[0][0] + 0.015 * terms
        if best[0] < 0.015:
            break
    return best[1], best[0]


def _round_regions(sketch: Sketch) -> list[Region]:
    regions = []
    for ring in sketch.rings:
        centre = sketch.points[ring.centre]
        regions.append(Region("circle", (), arc(centre, ring.radius, 0, 2 * np.pi), ring))
        for pair in combinations(ring.points, 2):
            for a, b in (pair, pair[::-1]):
                start = bearing(sketch.points[a] - centre)
                sweep = (bearing(sketch.points[b] - centre) - start) % (2 * np.pi)
                rim = arc(centre, ring.radius, start, sweep)
                if ring.centre in sketch.line_through(a, b):
                    regions.append(Region("half", (a, b), rim, ring, sweep))
                elif sketch.line_through(ring.centre, a) and sketch.line_through(ring.centre, b):
                    regions.append(Region("sector", (a, b), np.vstack([rim, centre]), ring, sweep))
                elif sketch.line_through(a, b) and sweep < np.pi + 0.05:
                    regions.append(Region("segment", (a, b), rim, ring, sweep))
    return regions


def polygons(sketch: Sketch) -> list[Region]:
    """Each face and outline of the drawn lines, and every triangle and convex quadrilateral."""
    at, cycles = sketch.points, _faces(sketch)
    joined = [{other for line in sketch.lines if n in line for other in line if other > n} for n in range(len(at))]
    for a, later in enumerate(joined):
        for b, d in combinations(sorted(later), 2):
            if sketch.line_through(a, b) == sketch.line_through(a, d):
                continue
            cycles += [(a, b, d)] if d in joined[b] else []
            fourth = (
                c
                for c in range(a + 1, len(at))
                if c not in (b, d) and sketch.line_through(b, c) and sketch.line_through(c, d)
            )
            cycles += [(a, b, c, d) for c in fourth if cv2.isContourConvex(at[[a, b, c, d]].astype(np.float32))]
    corners = {frozenset(kept): kept for cycle in cycles if len(kept := _corners(cycle, at)) > 2}
    return [Region("polygon", points, at[list(points)]) for points in list(corners.values())[:MOST_POLYGONS]]


def _faces(sketch: Sketch) -> list[tuple[int, ...]]:
    """Walk along each edge, always taking the next turn, until the walk closes."""
    around = [[ray[0] for ray in sketch.rays(n)] for n in range(len(sketch.points))]
    while stubs := [n for n, neighbours in enumerate(around) if len(neighbours) == 1]:
        around = [[] if n in stubs else [m for m in near if m not in stubs] for n, near in enumerate(around)]
    seen, faces = set(), []
    for edge in [(a, b) for a, neighbours in enumerate(around) for b in neighbours]:
        walk = []
        while edge not in seen:
            seen.add(edge)
            a, b = edge
            walk.append(a)
            edge = (b, around[b][around[b].index(a) - 1])
        faces += [tuple(walk)] if len(set(walk)) == len(walk) > 2 else []
    return faces


def _corners(cycle: tuple[int, ...], at: Array) -> tuple[int, ...]:
    sides = [unit(at[b] - at[a]) for a, b in pairwise((cycle[-1], *cycle, cycle[0]))]
    return tuple(n for n, (before, after) in zip(cycle, pairwise(sides)) if abs(normal(before) @ after) > 0.08)
