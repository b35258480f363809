"""The figure as points, and the lines and circles that they lie on."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from geokit.parsing.image.detection import Detection
from geokit.parsing.image.fitting import SURE_POINT, Disc, Peaks, Stroke, fit_circles, fit_lines, without_arrows
from geokit.parsing.image.marks import Array, Pixels, bearing, distance, normal, unit

POSSIBLE_POINT = 0.1
MOST_POINTS = 60


@dataclass(frozen=True)
class Ring:
    """A circle. Its centre and the points on it, in order of bearing, are indexes into the sketch's points."""

    centre: int
    radius: float
    points: tuple[int, ...]
    drawn: float  # the share of its circumference that is

    @property
    def whole(self) -> bool:
        return self.drawn > 0.85


@dataclass(frozen=True)
class Sketch:
    """The figure before any label is read."""

    points: Array
    scores: tuple[float, ...]
    lines: tuple[tuple[int, ...], ...]  # maximal, with their points in order
    rings: tuple[Ring, ...]

    def rays(self, vertex: int) -> list[tuple[int, ...]]:
        """The points along each ray from a vertex, the nearest first; the rays in order of bearing."""
        halves = [
            half
            for line in self.lines
            if vertex in line
            for half in (line[: line.index(vertex)][::-1], line[line.index(vertex) + 1 :])
        ]
        return sorted(filter(None, halves), key=lambda ray: bearing(self.points[ray[-1]] - self.points[vertex]))

    def line_through(self, a: int, b: int) -> tuple[int, ...]:
        return next((line for line in self.lines if a in line and b in line), ())

    def without(self, dropped: set[int]) -> "Sketch":
        kept = [n for n in range(len(self.points)) if n not in dropped]

        def renumber(points: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(kept.index(n) for n in points if n in kept)

        rings = tuple(
            replace(ring, centre=kept.index(ring.centre), points=renumber(ring.points)) for ring in self.rings
        )
        return Sketch(self.points[kept], tuple(self.scores[n] for n in kept), tuple(map(renumber, self.lines)), rings)


def fit_sketch(detection: Detection, pixels: Pixels) -> Sketch:
    cell = detection.cell
    peaks = _distinct(detection.peaks("point", POSSIBLE_POINT), 2.5 * cell)[:MOST_POINTS]
    discs = fit_circles(detection)
    strokes = without_arrows(fit_lines(detection, peaks), discs, detection, pixels)
    sure = [peak for peak in peaks if peak[1] > SURE_POINT]
    for touch, reach in _contacts(strokes, discs, cell):
        # The point map cannot tell where along a tangent the contact is, unless another line ends there.
        blurred = [peak for peak in sure if distance(peak[0], touch) < reach and _is_on(peak[0], [], discs, cell)]
        if not any(_is_corner(at, strokes, cell) or score > 0.6 for at, score in blurred):
            sure = [peak for peak in sure if not any(peak is other for other in blurred)] + [(touch, 0.5)]
    implied = [(at, SURE_POINT) for at in _implied_points(strokes, discs, cell)]
    points = _distinct(sure, 2.5 * cell, then=implied, then_apart=4 * cell)
    points = [
        (_snap(at, strokes, cell), score) for at, score in points if score > 0.5 or _is_on(at, strokes, discs, cell)
    ]
    centres = []
    for centre, _, _ in discs:
        near = [n for n, (at, _) in enumerate(points) if distance(at, centre) < 1.8 * cell]
        centres.append(near[0] if near else len(points))
        points += [] if near else [(centre, 0.0)]
    at = np.array([position for position, _ in points]).reshape(-1, 2)
    lines = [_points_along(stroke, at, cell) for stroke in strokes]
    rings = []
    for index, (centre, radius, drawn) in zip(centres, discs):
        rim = [n for n in range(len(at)) if abs(distance(at[n], centre) - radius) < 1.6 * cell and n != index]
        rings.append(Ring(index, radius, tuple(sorted(rim, key=lambda n: bearing(at[n] - centre))), drawn))
    return Sketch(at, tuple(score for _, score in points), _merged(lines, at), tuple(rings))


def _distinct(peaks: Peaks, apart: float, then: Peaks | None = None, then_apart: float = 0) -> Peaks:
    kept: Peaks = []
    for group, least in ((peaks, apart), (then or [], then_apart)):
        for peak in group:
            if all(distance(peak[0], other) > least for other, _ in kept):
                kept.append(peak)
    return kept


def _crossing(strokes: list[Stroke]) -> Array | None:
    """The point nearest to all the strokes' lines, unless they are close to parallel."""
    normals = np.array([normal(stroke.end - stroke.start) for stroke in strokes]).reshape(-1, 2)
    if np.linalg.det(normals.T @ normals) < 0.04:
        return None
    return np.linalg.lstsq(normals, [n @ stroke.start for n, stroke in zip(normals, strokes)])[0]


def _implied_points(strokes: list[Stroke], discs: list[Disc], cell: float) -> list[Array]:
    """Crossings and ends, which are points whether or not the point map noticed them."""
    found = []
    for pair in combinations(strokes, 2):
        if (at := _crossing(list(pair))) is not None and all(stroke.gap(at) < 1.5 * cell for stroke in pair):
            found.append(at)
    found += [end for stroke in strokes for end in (stroke.start, stroke.end)]
    for stroke in strokes:
        for centre, radius, drawn in discs:
            if drawn > 0.85 and stroke.off(centre) < 0.93 * radius:
                half = np.sqrt(radius**2 - stroke.off(centre) ** 2)
                cuts = (
                    stroke.start + unit(stroke.end - stroke.start) * (stroke.along(centre) + s) for s in (-half, half)
                )
                found += [cut for cut in cuts if stroke.gap(cut) < cell]
    return found


def _contacts(strokes: list[Stroke], discs: list[Disc], cell: float) -> list[tuple[Array, float]]:
    """Where a line or another circle touches a circle, and how far from there the two still look like one."""
    found = []
    for n, (centre, radius, _) in enumerate(discs):
        reach = np.sqrt(4 * radius * cell)
        for stroke in strokes:
            foot = stroke.start + unit(stroke.end - stroke.start) * stroke.along(centre)
            if abs(stroke.off(centre) - radius) < 0.9 * cell and stroke.gap(foot) < cell:
                found.append((foot, reach))
        for other, size, _ in discs[:n]:
            for way in (1, -1):
                touch = centre + way * radius * unit(other - centre)
                if distance(centre, other) > 4 * cell and abs(distance(touch, other) - size) < 1.2 * cell:
                    found.append((touch, reach))
    return found


def _is_corner(at: Array, strokes: list[Stroke], cell: float) -> bool:
    near = [stroke for stroke in strokes if stroke.gap(at) < 1.5 * cell]
    return len(near) > 1 or any(distance(at, end) < 2 * cell for stroke in near for end in (stroke.start, stroke.end))


def _is_on(at: Array, strokes: list[Stroke], discs: list[Disc], cell: float) -> bool:
    gaps = [stroke.gap(at) for stroke in strokes] + [abs(distance(at, centre) - radius) for centre, radius, _ in discs]
    return any(gap < 2 * cell for gap in gaps)


def _snap(at: Array, strokes: list[Stroke], cell: float) -> Array:
    crossing = _crossing([stroke for stroke in strokes if stroke.gap(at) < 1.5 * cell])
    return crossing if crossing is not None and distance(crossing, at) < 2 * cell else at


def _points_along(stroke: Stroke, points: Array, cell: float) -> tuple[int, ...]:
    on = set(np.nonzero(stroke.gap(points) < 1.5 * cell)[0].tolist())
    for end in (stroke.start, stroke.end):
        gaps = np.linalg.norm(points - end, axis=1)
        on |= {int(gaps.argmin())} if gaps.min() < 4.5 * cell else set()
    return tuple(sorted(on, key=lambda n: float(stroke.along(points[n]))))


def _merged(lines: list[tuple[int, ...]], points: Array) -> tuple[tuple[int, ...], ...]:
    """Two points fix a line, so lines that share two are one."""
    kept: list[tuple[int, ...]] = []
    for line in sorted((line for line in lines if len(line) > 1), key=len, reverse=True):
        twin = next((other for other in kept if len(set(line) & set(other)) > 1), None)
        if twin is None:
            kept.append(line)
            continue
        heading = points[twin[-1]] - points[twin[0]]
        if abs(unit(points[line[-1]] - points[line[0]]) @ normal(heading)) < 0.06:
            kept[kept.index(twin)] = tuple(sorted({*line, *twin}, key=lambda n: points[n] @ heading))
        else:  # a narrow angle: the point that they seem to share, further from its vertex, stays on the first line
            shared = [n for n in line[1:-1] if n in twin]
            kept.append(tuple(n for n in line if n not in shared))
    return tuple(kept)
