"""Fit straight strokes and circles to the detector's maps."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from geokit.parsing.image.detection import Detection
from geokit.parsing.image.marks import Array, Pixels, distance, normal, polar, unit

SURE_POINT = 0.33
Peaks = list[tuple[Array, float]]


@dataclass(frozen=True)
class Stroke:
    """A fitted segment."""

    start: Array
    end: Array

    def along(self, points: Array) -> Array:
        return (points - self.start) @ unit(self.end - self.start)

    def off(self, points: Array) -> Array:
        return np.abs((points - self.start) @ normal(self.end - self.start))

    def gap(self, points: Array) -> Array:
        along = self.along(points)
        return np.hypot(self.off(points), along - np.clip(along, 0, distance(self.start, self.end)))


Disc = tuple[Array, float, float]  # centre, radius and the share that is drawn


def fit_circles(detection: Detection) -> list[Disc]:
    """RANSAC on the circle map, the best-supported circle first."""
    cell, cells = detection.cell, detection.cells("circle", 0.4)
    rng, discs = np.random.default_rng(0), []
    turn = np.array([polar(angle) for angle in np.linspace(0, 2 * np.pi, 90, endpoint=False)])
    for _ in range(12):
        if len(cells) < 25:
            break
        first = cells[rng.integers(len(cells), size=150)]
        nearest = np.argsort(np.linalg.norm(first[:, None] - cells, axis=2), axis=1)
        # Neighbours are likely to share a circle, so draw the other two from neighbourhoods of all sizes.
        reach = np.geomspace(25, len(cells), 150)[:, None] * rng.uniform(0.3, 1, (150, 2))
        others = cells[np.take_along_axis(nearest, reach.astype(int), axis=1)]
        centres, radii = _circles_through(np.concatenate([first[:, None], others], axis=1))
        support = np.abs(np.linalg.norm(centres[:, None] - cells, axis=2) - radii[:, None]) < cell
        inliers = support[np.argmax(support.sum(axis=1) / np.maximum(radii, cell) ** 0.5)]
        if inliers.sum() < 15:
            break
        for _ in range(4):
            (centre,), (radius,) = _circles_through(cells[inliers][None])
            error = np.abs(np.linalg.norm(cells - centre, axis=1) - radius)
            inliers = error < max(1.3 * cell, np.sort(error)[5])
        drawn = float((detection.sample("circle", centre + radius * turn) > 0.3).mean())
        new = inliers.sum() * cell / (2 * np.pi * radius)
        if drawn > 0.34 and new > 0.3 and radius > 5 * cell:
            discs.append((centre, float(radius), drawn))
        cells = cells[error > 2 * cell]
    return discs


def _circles_through(points: Array) -> tuple[Array, Array]:
    """Kåsa's least-squares circle through each row of points."""
    mean = points.mean(axis=1, keepdims=True)
    local = points - mean
    squares = (local**2).sum(axis=2, keepdims=True)
    centres = np.linalg.solve(local.mT @ local + 1e-6 * np.eye(2), local.mT @ squares / 2)[..., 0]
    return centres + mean[:, 0], np.sqrt((centres**2).sum(axis=1) + squares.mean(axis=(1, 2)))


def fit_lines(detection: Detection, peaks: Peaks) -> list[Stroke]:
    """Join the points that the line map joins, the longest first, as long as each explains something new."""
    cell, pairs = detection.cell, list(combinations(peaks, 2))
    if not pairs:
        return []
    ends = np.array([[a, b] for (a, _), (b, _) in pairs])
    paths = ends[:, :1] + np.linspace(0.02, 0.98, 64)[:, None] * (ends[:, 1:] - ends[:, :1])
    lengths = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)
    across = ((ends[:, 1] - ends[:, 0]) / lengths[:, None])[:, None, ::-1] * [-cell, cell]
    values = np.max([detection.sample("line", paths + shift * across) for shift in (-0.6, 0, 0.6)], axis=0)
    doubt = np.array([sum(max(0, SURE_POINT - score) for _, score in pair) for pair in pairs])
    merit = lengths * values.mean(axis=1) ** 2 - 40 * cell * doubt
    hidden = detection.sample("circle", paths) > 0.4  # where a tangent runs into its circle
    joined = (values.mean(axis=1) > 0.55) & (((values < 0.2) & ~hidden).mean(axis=1) < 0.06)
    strokes: list[Stroke] = []
    for n in sorted(np.nonzero(joined)[0], key=lambda n: -merit[n]):
        fresh = np.min([stroke.gap(paths[n]) for stroke in strokes] + [np.full(64, np.inf)], axis=0) > 1.7 * cell
        if fresh.mean() * lengths[n] > (2 + 20 * doubt[n]) * cell and values[n][fresh].mean() > 0.5:
            strokes = _with(strokes, _refit(Stroke(*ends[n]), detection), detection)
    return strokes


def without_arrows(strokes: list[Stroke], discs: list[Disc], detection: Detection, pixels: Pixels) -> list[Stroke]:
    """Drop the arrows and dimension lines that passed for lines. In a coloured figure, being black gives them away."""
    paths = [np.linspace(stroke.start, stroke.end, 24)[2:-2] for stroke in strokes]
    rims = [centre + radius * np.array([polar(angle) for angle in range(20)]) for centre, radius, _ in discs]
    black = [_is_black(path, pixels, detection.cell) for path in paths + rims]
    lengths = [distance(stroke.start, stroke.end) for stroke in strokes] + [6 * radius for _, radius, _ in discs]
    coloured = np.dot(black, lengths) < 0.5 * sum(lengths)
    likeness = [detection.sample("leader", path).mean() for path in paths]
    return [s for s, dark, like in zip(strokes, black, likeness) if not (dark and like > (0.1 if coloured else 0.4))]


def _is_black(path: Array, pixels: Pixels, cell: float) -> bool:
    around = path[:, None] + np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3)]) * cell / 2
    x, y = np.clip(around.astype(int), 0, np.array(pixels.shape[1::-1]) - 1).transpose(2, 0, 1)
    colours = pixels[y, x].astype(int)
    darkest = colours[np.arange(len(path)), colours.sum(axis=2).argmin(axis=1)]
    return bool(np.median(np.ptp(darkest, axis=1)) < 35)


def _with(strokes: list[Stroke], new: Stroke, detection: Detection) -> list[Stroke]:
    """Add a stroke, or lengthen the one that it continues."""
    for old in strokes:
        ends = np.array([old.start, old.end, new.start, new.end])
        whole = Stroke(*ends[np.argsort(old.along(ends))[[0, -1]]])
        touching = min(*old.gap(ends[2:]), *new.gap(ends[:2])) < 2 * detection.cell
        if touching and whole.off(ends).max() < 1.2 * detection.cell:
            return _with([other for other in strokes if other is not old], _refit(whole, detection), detection)
    return [*strokes, new]


def _refit(stroke: Stroke, detection: Detection) -> Stroke:
    """Move a stroke on to the ridge of the line map."""
    shares, shifts = np.linspace(0.08, 0.92, 30), np.linspace(-1.5, 1.5, 7) * detection.cell
    across = normal(stroke.end - stroke.start)
    path = stroke.start + shares[:, None] * (stroke.end - stroke.start)
    values = detection.sample("line", path[:, None] + shifts[:, None] * across) + 1e-6
    alone = np.maximum(1.02 - values[:, 0] - values[:, -1], 0.02)  # other lines nearby would pull it aside
    slope, offset = np.polyfit(shares, values @ shifts / values.sum(axis=1), 1, w=alone * values.max(axis=1))
    return Stroke(stroke.start + offset * across, stroke.end + (offset + slope) * across)
