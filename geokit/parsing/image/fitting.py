"""Fit straight strokes and circles to the detector's maps."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from geokit.geometry import Point
from geokit.parsing.image.detection import Detection, Peak
from geokit.parsing.image.marks import Array, Mask, Pixels, Points
from geokit.parsing.image.raster import arc, as_points, cuts, in_frame, normal, pixel_centres, pixels_at

SURE_POINT = 0.33
LEAST_TIP = 0.25
MOST_CIRCLES = 12
MOST_STRETCH = 0.13  # of the radius
TRIALS = 150  # of RANSAC, for each circle
WHOLE = 0.85  # a circle counts as whole when more than this share of it is drawn


class FittedStroke(NamedTuple):
    """A fitted segment. Its measures take one point, or an array of them."""

    start: Point
    end: Point

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def along(self, points: Any) -> Any:
        return in_frame(points, *self).real

    def off(self, points: Any) -> Any:
        return abs(in_frame(points, *self).imag)

    def gap(self, points: Any) -> Any:
        local = in_frame(points, *self)
        return abs(local - np.clip(local.real, 0, self.length))


class Disc(NamedTuple):
    """A fitted circle."""

    centre: Point
    radius: float
    drawn: float  # the share of its circumference that is
    stretch: complex = 0  # a picture that was resized or taken at a slant makes it a little oval

    def radius_towards(self, points: Any) -> Any:
        return self.radius + (self.stretch * np.exp(-2j * np.angle(points - self.centre))).real

    def gap(self, points: Any) -> Any:
        return abs(abs(points - self.centre) - self.radius_towards(points))

    def rim(self) -> Points:
        directions = arc(0, 1)
        return self.centre + directions * self.radius_towards(self.centre + directions)

    def cuts(self, a: Point, b: Point) -> list[Point]:
        rough = cuts(a, b, self.centre, self.radius)
        return [cuts(a, b, self.centre, self.radius_towards(cut))[n] for n, cut in enumerate(rough)]


def fit_circles(detection: Detection) -> list[Disc]:
    """RANSAC on the circle map, the best-supported circle first."""
    cell = detection.cell
    cells = pixel_centres(detection.maps["circle"] > 0.4) * cell
    rng = np.random.default_rng(0)
    discs = []
    for _ in range(MOST_CIRCLES):
        if len(cells) < 25:
            break
        inliers = _best_consensus(cells, cell, rng)
        if inliers.sum() < 15:
            break
        for _ in range(4):
            (centre,), (radius,) = _circles_through(cells[inliers][None])
            error = abs(abs(as_points(cells) - centre) - radius)
            inliers = error < max(1.3 * cell, np.sort(error)[5])
        disc = _with_drawn_share(Disc(centre, float(radius), 0), detection)
        if disc.drawn > 0.34 and radius > 5 * cell:
            oval = _with_drawn_share(_oval(disc, as_points(cells), cell), detection)
            if oval.drawn > max(WHOLE, disc.drawn - 0.01) and 0.4 * cell < abs(oval.stretch) < MOST_STRETCH * radius:
                disc = oval
        error = disc.gap(as_points(cells))
        new = (error < 1.3 * cell).sum() * cell / (2 * np.pi * radius)
        if disc.drawn > 0.34 and new > 0.3 and radius > 5 * cell:
            discs.append(disc)
        cells = cells[error > 2 * cell]
    return discs


def _with_drawn_share(disc: Disc, detection: Detection) -> Disc:
    return disc._replace(drawn=float((detection.sample("circle", disc.rim()) > 0.3).mean()))


def _oval(disc: Disc, cells: Points, cell: float) -> Disc:
    """Fit the first two harmonics of the radius, to the cells in an ever narrower band."""
    for band in (0.25, 0.2, 0.15, 0.1, 0.06, 0, 0):
        near = cells[disc.gap(cells) < max(band * disc.radius, 1.5 * cell)] - disc.centre
        if len(near) < 15:
            break
        once = np.exp(1j * np.angle(near))
        terms = np.column_stack([np.ones(len(near)), once.real, once.imag, (once**2).real, (once**2).imag])
        radius, x, y, *stretch = np.linalg.lstsq(terms, abs(near))[0]
        disc = Disc(disc.centre + complex(x, y), float(radius), 0, complex(*stretch))
    return disc


def _best_consensus(cells: Array, cell: float, rng: np.random.Generator) -> Any:
    """Which cells lie on the best of the circles through three random ones."""
    first = cells[rng.integers(len(cells), size=TRIALS), None]
    nearest = np.argsort(np.linalg.norm(first - cells, axis=2), axis=1)
    # Neighbours are likely to share a circle, so draw the other two from neighbourhoods of all sizes.
    reach = np.geomspace(25, len(cells), TRIALS)[:, None] * rng.uniform(0.3, 1, (TRIALS, 2))
    others = cells[np.take_along_axis(nearest, reach.astype(int), axis=1)]
    centres, radii = _circles_through(np.concatenate([first, others], axis=1))
    support = abs(abs(centres[:, None] - as_points(cells)) - radii[:, None]) < cell
    return support[np.argmax(support.sum(axis=1) / np.maximum(radii, cell) ** 0.5)]


def _circles_through(pairs: Array) -> tuple[Points, Array]:
    """Kåsa's least-squares circle through each row of (x, y) pairs."""
    mean = pairs.mean(axis=1, keepdims=True)
    local = pairs - mean
    squares = (local**2).sum(axis=2, keepdims=True)
    centres = np.linalg.solve(local.mT @ local + 1e-6 * np.eye(2), local.mT @ squares / 2)[..., 0]
    radii = np.sqrt((centres**2).sum(axis=1) + squares.mean(axis=(1, 2)))
    return as_points(centres + mean[:, 0]), radii


def fit_lines(detection: Detection, peaks: list[Peak], pixels: Pixels) -> list[FittedStroke]:
    """Join the points that the line map joins, the longest first, as long as each explains something new."""
    cell = detection.cell
    pairs = list(combinations(peaks, 2))
    if not pairs:
        return []
    starts, ends = np.array([(a.at, b.at) for a, b in pairs]).T
    steps = (ends - starts)[:, None]
    lengths = abs(ends - starts)
    paths = starts[:, None] + np.linspace(0.02, 0.98, 64) * steps
    across = 1j * cell * steps / abs(steps)
    beside = [detection.sample("line", paths + shift * across) for shift in (-0.6, 0, 0.6)]
    values = np.max(beside, axis=0)
    hidden = detection.sample("circle", paths) > 0.4  # where a tangent runs into its circle
    is_an_edge = (values.mean(axis=1) > 0.35) & (hidden.mean(axis=1) < 0.3) & _bounds_a_fill(paths, 2 * across, pixels)
    values[is_an_edge] = np.maximum(values[is_an_edge], 0.6)  # the map fades on an outline in the fill's own hue
    doubt = np.array([sum(max(0, SURE_POINT - peak.score) for peak in pair) for pair in pairs])
    merit = lengths * values.mean(axis=1) ** 2 - 40 * cell * doubt
    broken = (values < 0.2) & ~hidden
    joined = (values.mean(axis=1) > 0.55) & (broken.mean(axis=1) < 0.06)
    strokes: list[FittedStroke] = []
    for n in sorted(np.flatnonzero(joined), key=lambda n: -merit[n]):
        fresh = np.ones(paths.shape[1], bool)
        for stroke in strokes:
            fresh &= stroke.gap(paths[n]) > 1.7 * cell
        if fresh.mean() * lengths[n] > (2 + 20 * doubt[n]) * cell and values[n][fresh].mean() > 0.5:
            strokes = _with(strokes, FittedStroke(starts[n], ends[n]), detection)
    return strokes


def _bounds_a_fill(paths: Points, across: Points, pixels: Pixels) -> Mask:
    """For each path, whether it has a tint on one side and paper on the other, nearly all the way."""
    left, right = (pixels_at(pixels, paths + way * across).min(axis=-1) < 236 for way in (1, -1))
    return abs(left.mean(axis=1) - right.mean(axis=1)) > 0.9


def _with(strokes: list[FittedStroke], new: FittedStroke, detection: Detection) -> list[FittedStroke]:
    """Add a stroke, or lengthen the one that it continues."""
    new = _refit(new, detection)
    for old in strokes:
        ends = np.array([*old, *new])
        first, *_, last = sorted(ends, key=old.along)
        whole = FittedStroke(first, last)
        touching = min(*old.gap(ends[2:]), *new.gap(ends[:2])) < 2 * detection.cell
        if touching and whole.off(ends).max() < 1.2 * detection.cell:
            return _with([other for other in strokes if other is not old], whole, detection)
    return [*strokes, new]


def _refit(stroke: FittedStroke, detection: Detection) -> FittedStroke:
    """Move a stroke on to the ridge of the line map."""
    start, end = stroke
    across = normal(end - start)
    shares = np.linspace(0.08, 0.92, 30)
    shifts = np.linspace(-1.5, 1.5, 7) * detection.cell
    path = start + shares[:, None] * (end - start)
    values = detection.sample("line", path + shifts * across) + 1e-6
    ridge = values @ shifts / values.sum(axis=1)
    # Other lines nearby would pull it aside.
    alone = np.maximum(1.02 - values[:, 0] - values[:, -1], 0.02)
    slope, offset = np.polyfit(shares, ridge, 1, w=alone * values.max(axis=1))
    return FittedStroke(start + offset * across, end + (offset + slope) * across)


def without_arrows(
    strokes: list[FittedStroke], discs: list[Disc], detection: Detection, pixels: Pixels
) -> list[FittedStroke]:
    """Drop the arrows and dimension lines that passed for lines. In a coloured figure, being black gives them away."""
    paths = [np.linspace(*stroke, 24)[2:-2] for stroke in strokes]
    rims = [disc.centre + disc.radius * np.exp(1j * np.arange(20)) for disc in discs]
    black = [_is_black(path, pixels, detection.cell) for path in paths + rims]
    lengths = [stroke.length for stroke in strokes] + [6 * disc.radius for disc in discs]
    coloured = np.dot(black, lengths) < 0.5 * sum(lengths)
    most_likeness = 0.1 if coloured else 0.4
    tips = [peak.at for peak in detection.peaks("tip", LEAST_TIP)]
    kept = []
    for stroke, path, dark in zip(strokes, paths, black):
        has_a_head = coloured and any(stroke.gap(tip) < 2.5 * detection.cell for tip in tips)
        if not (dark and (has_a_head or detection.sample("leader", path).mean() > most_likeness)):
            kept.append(stroke)
    return kept


def _is_black(path: Points, pixels: Pixels, cell: float) -> bool:
    offsets = np.arange(-2, 3) * cell / 2
    around = path[:, None] + np.add.outer(offsets, 1j * offsets).ravel()
    colours = pixels_at(pixels, around).astype(int)
    darkest = colours[np.arange(len(path)), colours.sum(axis=2).argmin(axis=1)]
    return bool(np.median(np.ptp(darkest, axis=1)) < 35)
