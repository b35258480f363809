"""The figure as points, and the lines and circles that they lie on."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product

import numpy as np

from geokit.geometry import Box, Point, bearing, foot, meet, unit
from geokit.parsing.image.detection import Detection, Peak
from geokit.parsing.image.fitting import SURE_POINT, WHOLE, Disc, FittedStroke, fit_circles, fit_lines, without_arrows
from geokit.parsing.image.marks import Pixels, Points
from geokit.parsing.image.raster import arc, as_pairs, gap_to_box, in_frame, normal, sine

POSSIBLE_POINT = 0.1
MOST_POINTS = 60
Indexes = tuple[int, ...]  # into a sketch's points


@dataclass(frozen=True)
class FittedCircle:
    centre: int
    radius: float
    points: Indexes  # in order of bearing
    drawn: float  # the share of its circumference that is
    oval: Disc | None = None  # as it is drawn, if that is not round

    @property
    def whole(self) -> bool:
        return self.drawn > WHOLE


@dataclass(frozen=True)
class FittedSketch:
    """The figure before any label is attached."""

    points: Points
    scores: tuple[float, ...]
    lines: tuple[Indexes, ...]  # maximal, with their points in order
    rings: tuple[FittedCircle, ...]

    @cached_property
    def ends(self) -> list[list[Point]]:
        """Of each line."""
        return [self.points[[line[0], line[-1]]].tolist() for line in self.lines]

    def paths(self) -> list[Points]:
        """Each line and circle, as it is drawn."""
        rims = [ring.oval.rim() if ring.oval else arc(self.points[ring.centre], ring.radius) for ring in self.rings]
        return [*map(np.array, self.ends), *rims]

    def rays(self, vertex: int) -> list[Indexes]:
        """The points along each ray from a vertex, the nearest first; the rays in order of bearing."""
        halves = []
        for line in self.lines:
            if vertex in line:
                place = line.index(vertex)
                halves += [line[:place][::-1], line[place + 1 :]]
        at = self.points
        return sorted(filter(None, halves), key=lambda ray: bearing(at[vertex], at[ray[-1]]))

    def line_through(self, a: int, b: int) -> Indexes:
        return next((line for line in self.lines if a in line and b in line), ())

    def without(self, dropped: set[int]) -> "FittedSketch":
        kept = [n for n in range(len(self.points)) if n not in dropped]

        def renumber(points: Indexes) -> Indexes:
            return tuple(kept.index(n) for n in points if n in kept)

        scores = tuple(self.scores[n] for n in kept)
        lines = tuple(map(renumber, self.lines))
        rings = tuple(
            replace(ring, centre=kept.index(ring.centre), points=renumber(ring.points)) for ring in self.rings
        )
        return FittedSketch(self.points[kept], scores, lines, rings)

    def joining(self, kept: int, dropped: int) -> "FittedSketch":
        """The sketch with two of its points made one."""

        def moved(points: Indexes) -> Indexes:
            return tuple(dict.fromkeys(kept if n == dropped else n for n in points))

        lines = _merged([moved(line) for line in self.lines], self.points)
        rings = tuple(replace(ring, points=moved(ring.points)) for ring in self.rings)
        return replace(self, lines=lines, rings=rings).without({dropped})


def fit_sketch(detection: Detection, pixels: Pixels, names: Sequence[Box] = ()) -> FittedSketch:
    """`names` are the boxes of the capital letters, each of which has a point beside it."""
    cell = detection.cell
    peaks = _spaced([], detection.peaks("point", POSSIBLE_POINT), 2.5 * cell)[:MOST_POINTS]
    discs = fit_circles(detection)
    strokes = without_arrows(fit_lines(detection, peaks, pixels), discs, detection, pixels)
    ink = Linework(strokes, discs, cell)
    points = ink.points(peaks)
    points += ink.named_points(points, peaks, names)
    centres = []
    for disc in discs:
        gaps = [abs(point.at - disc.centre) for point in points]
        if gaps and min(gaps) < max(1.8 * cell, 0.05 * disc.radius) + abs(disc.stretch):
            centres.append(int(np.argmin(gaps)))
        else:
            centres.append(len(points))
            points.append(Peak(disc.centre, 0.0))
    at = np.array([point.at for point in points], complex)
    rings = []
    for centre, disc in zip(centres, discs):
        rim = [n for n in range(len(at)) if disc.gap(at[n]) < 1.6 * cell and n != centre]
        rim.sort(key=lambda n: bearing(disc.centre, at[n]))
        rings.append(FittedCircle(centre, disc.radius, tuple(rim), disc.drawn, disc if disc.stretch else None))
    lines = _merged([_points_along(stroke, at, cell) for stroke in strokes], at)
    return FittedSketch(at, tuple(point.score for point in points), lines, tuple(rings))


@dataclass(frozen=True)
class Linework:
    """The fitted strokes and circles, which place points more exactly than the point map does."""

    strokes: list[FittedStroke]
    discs: list[Disc]
    cell: float

    def points(self, peaks: list[Peak]) -> list[Peak]:
        sure = [peak for peak in peaks if peak.score > SURE_POINT]
        for touch, radius in self._contacts():
            # The point map cannot tell where along a tangent the contact is, unless another line ends there.
            reach = math.sqrt(4 * radius * self.cell)
            near = [peak for peak in sure if abs(peak.at - touch) < reach]
            blurred = [peak for peak in near if self._is_on(peak.at, self.discs)]
            if not any(self._is_corner(at) or score > 0.6 for at, score in blurred):
                sure = [peak for peak in sure if peak not in blurred] + [Peak(touch, 0.5)]
        sure = _spaced([], [peak for peak in sure if self._is_borne_out(peak)], 2.5 * self.cell)
        implied = [Peak(at, SURE_POINT) for at in self._implied_points()]
        return [Peak(self._snapped(at), score) for at, score in _spaced(sure, implied, 4 * self.cell)]

    def _is_borne_out(self, peak: Peak) -> bool:
        return peak.score > 0.5 or self._is_on(peak.at, self.strokes) or self._is_on(peak.at, self.discs)

    def named_points(self, points: list[Peak], peaks: list[Peak], names: Sequence[Box]) -> list[Peak]:
        """For each name with no point beside it, the best of the faint peaks on a line there."""
        found: list[Peak] = []
        for box in names:
            reach = 1.2 * box.size.imag
            if all(gap_to_box(point.at, box) > reach for point in points + found):
                places = [peak.at for peak in peaks]
                if len(self.strokes) == 1 and not self.discs:  # points in a row need no peak
                    places.append(foot(box.middle, *self.strokes[0]))
                near = [at for at in places if gap_to_box(at, box) < reach and self._through(at)]
                found += [Peak(at, SURE_POINT) for at in near[:1]]
        return found

    def _implied_points(self) -> Iterator[Point]:
        """Crossings and ends, which are points whether or not the point map noticed them."""
        for first, second in combinations(self.strokes, 2):
            if sine(first.end - first.start, second.end - second.start) >= 0.2:
                at = meet(*first, *second)
                if max(first.gap(at), second.gap(at)) < 1.5 * self.cell:
                    yield at
        for stroke in self.strokes:
            yield from stroke
        for stroke, disc in product(self.strokes, self.discs):
            if disc.drawn > WHOLE and stroke.off(disc.centre) < 0.93 * disc.radius - abs(disc.stretch):
                for cut in disc.cuts(*stroke):
                    if stroke.gap(cut) < self.cell:
                        yield cut

    def _contacts(self) -> Iterator[tuple[Point, float]]:
        """Where a line or another circle touches a circle, and that circle's radius."""
        for n, disc in enumerate(self.discs):
            for stroke in self.strokes:
                touch = foot(disc.centre, *stroke)
                if disc.gap(touch) < 0.9 * self.cell and stroke.gap(touch) < self.cell:
                    yield touch, disc.radius
            for other, way in product(self.discs[:n], (1, -1)):
                apart = other.centre - disc.centre
                touch = disc.centre + way * disc.radius * unit(apart)
                if abs(apart) > 4 * self.cell and other.gap(touch) < 1.2 * self.cell:
                    yield touch, disc.radius

    def _through(self, at: Point) -> list[FittedStroke]:
        return [stroke for stroke in self.strokes if stroke.gap(at) < 1.5 * self.cell]

    def _is_corner(self, at: Point) -> bool:
        near = self._through(at)
        at_an_end = any(abs(at - end) < 2 * self.cell for stroke in near for end in stroke)
        return len(near) > 1 or at_an_end

    def _is_on(self, at: Point, curves: list[FittedStroke] | list[Disc]) -> bool:
        return any(curve.gap(at) < 2 * self.cell for curve in curves)

    def _snapped(self, at: Point) -> Point:
        """The point nearest to all the lines that pass by, unless they are close to parallel."""
        near = self._through(at)
        normals = as_pairs([normal(end - start) for start, end in near])
        if np.linalg.det(normals.T @ normals) < 0.04:
            return at
        misses = [in_frame(at, *stroke).imag for stroke in near]
        shift = -complex(*np.linalg.lstsq(normals, misses)[0])
        return at + shift if abs(shift) < 2 * self.cell else at


def _spaced(kept: list[Peak], more: list[Peak], apart: float) -> list[Peak]:
    """The peaks that are kept already, and each further one that is clear of all before it."""
    for peak in more:
        if all(abs(peak.at - other.at) > apart for other in kept):
            kept = [*kept, peak]
    return kept


def _points_along(stroke: FittedStroke, points: Points, cell: float) -> Indexes:
    on = set(np.flatnonzero(stroke.gap(points) < 1.5 * cell).tolist())
    for end in stroke:
        gaps = abs(points - end)
        if gaps.min() < 4.5 * cell:
            on.add(int(gaps.argmin()))
    return tuple(sorted(on, key=lambda n: stroke.along(points[n])))


def _merged(lines: list[Indexes], at: Points) -> tuple[Indexes, ...]:
    """Two points fix a line, so lines that share two are one."""
    kept: list[Indexes] = []
    for line in sorted((line for line in lines if len(line) > 1), key=len, reverse=True):
        twin = next((other for other in kept if len(set(line) & set(other)) > 1), None)
        if twin is None:
            kept.append(line)
            continue
        start, end = at[twin[0]], at[twin[-1]]
        if sine(at[line[-1]] - at[line[0]], end - start) < 0.06:
            steps = in_frame(at, start, end).real
            kept[kept.index(twin)] = tuple(sorted({*line, *twin}, key=lambda n: steps[n]))
        else:  # a narrow angle: a point that they seem to share, away from its vertex, stays on the first line
            shared = [n for n in line[1:-1] if n in twin]
            kept.append(tuple(n for n in line if n not in shared))
    return tuple(kept)
