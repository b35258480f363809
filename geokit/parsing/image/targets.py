"""The parts of a sketch that a label or mark could belong to, each described by where it lies from the label.

The ranker's weights depend on the features' values and order. Their angles are in radians.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations
from math import asinh, degrees, log, log1p, pi, radians, sin
from typing import NamedTuple

import cv2
import numpy as np

from geokit.geometry import Box, Point, angle, bearing, crosses, polar, unit
from geokit.parsing.image.marks import Pixels
from geokit.parsing.image.raster import (
    as_pairs,
    clockwise,
    gap_to_box,
    half_width,
    in_box,
    in_frame,
    pixels_at,
    square,
)
from geokit.parsing.image.sketch import FittedSketch, Indexes

FEATURES = 17  # the most that any kind of target has


@dataclass(frozen=True)
class Target:
    """`points` are (P,), a segment's (A, B), an angle's (A, vertex, B), or an arc's (centre, from, ..., to)."""

    kind: str
    points: Indexes = ()


class Candidate(NamedTuple):
    target: Target
    gap: float  # from the label's box, in ems
    features: dict[str, float]


class TargetFinder:
    """Finds the targets near a box: a label's, a mark's, or the tip of an arrow.

    It measures in ems, the height of the lettering, so that the picture's size does not matter.
    """

    def __init__(self, sketch: FittedSketch, em: float, pixels: Pixels) -> None:
        self.sketch = sketch
        self.em = em
        self.at: list[Point] = sketch.points.tolist()
        green = np.ascontiguousarray(pixels[..., 1])
        self.ink = cv2.morphologyEx(green, cv2.MORPH_BLACKHAT, square(round(0.4 * em) | 1)) > 45
        self.rays = [sketch.rays(vertex) for vertex in range(len(self.at))]
        self.on_ring = {n for ring in sketch.rings for n in ring.points}
        self.centres = {ring.centre for ring in sketch.rings}

    def near(self, kind: str, box: Box, measure: float | None = None, *, mark: bool = False) -> Iterator[Candidate]:
        """`measure` is the label's value, when that is a plain number of degrees."""
        if kind == "point":
            return self._points(box)
        if kind == "segment":
            return self._segments(box)
        if kind == "angle":
            return self._angles(box, measure, mark)
        return self._arcs(box, measure)

    def _points(self, box: Box) -> Iterator[Candidate]:
        for n, at in enumerate(self.at):
            gap = self._gap(box, at)
            if gap >= 4:
                continue
            features = {
                "gap": log1p(gap),
                "distance": self._log_ems(abs(box.middle - at)),
                "score": self.sketch.scores[n],
                "loose": self._loose(n),
                "rays": min(len(self.rays[n]), 4) / 4,
                "centre": n in self.centres,
                "on ring": n in self.on_ring,
                "crossings": self._crossings(box, at),
            }
            yield Candidate(Target("point", (n,)), gap, features)

    def _segments(self, box: Box) -> Iterator[Candidate]:
        for line, (start, end) in zip(self.sketch.lines, self.sketch.ends):
            heading = unit(end - start)
            local = in_frame(self.sketch.points - box.middle, 0, heading)
            off = local[line[0]].imag
            clearance = (abs(off) - half_width(box.size, heading * 1j)) / self.em
            if clearance > 4:
                continue
            foot = box.middle + off * heading * 1j
            # A line that leaves on the label's side parts the segment, as a reader sees it.
            depth = local.imag * np.sign(off)
            parting = {n for n in line for ray in self.rays[n] if depth[n] - depth[ray[-1]] > self.em / 2}
            for i, j in combinations(range(len(line)), 2):
                a, *inner, b = line[i : j + 1]
                length = (local[b] - local[a]).real + 1e-6
                shift = abs((local[a] + local[b]).real) / 2
                if shift > length / 2 + 1.5 * self.em:
                    continue
                middle = (self.at[a] + self.at[b]) / 2
                features = {
                    "clearance": asinh(clearance),
                    "off": self._log_ems(abs(off)),
                    "off middle": min(2 * shift / length, 2),
                    "shift": self._log_ems(shift),
                    "length": self._log_ems(length),
                    "points inside": min(len(inner), 2),
                    "parted": not parting.isdisjoint(inner),
                    "plain line": len(line) == 2,
                    "nearest inside": self._log_ems(min(abs(local[inner].real), default=0)),
                    "loose ends": self._loose(a) + self._loose(b),
                    "crossings": self._crossings(box, middle),
                    "crossings to foot": self._crossings(box, foot),
                    "label's width": self._log_ems(2 * half_width(box.size, heading)),
                    "whole line": len(inner) == len(line) - 2,
                    "through centre": not self.centres.isdisjoint(inner),
                    "ends at centres": len(self.centres & {a, b}),
                }
                yield Candidate(Target("segment", (a, b)), self._gap(box, middle), features)

    def _angles(self, box: Box, measure: float | None, mark: bool) -> Iterator[Candidate]:
        for n, (vertex, rays) in enumerate(zip(self.at, self.rays)):
            gap = self._gap(box, vertex)
            if gap > 14 or len(rays) < 2:
                continue
            reach = abs(box.middle - vertex)
            crossings = self._crossings(box, vertex)
            for (i, first), (j, second) in permutations(enumerate(rays), 2):
                a, b = self.at[first[-1]], self.at[second[-1]]
                sweep = radians(clockwise(a, vertex, b))
                aside = radians(angle(box.middle, vertex, vertex + _bisector(a, vertex, b)))
                if not 0.02 < sweep < pi - 0.06 or (aside > sweep / 2 + 0.9 and gap > 1):
                    continue
                if gap > 8 and (sweep > 0.5 or aside > sweep / 2 or crossings):  # only a narrow angle's label is so far
                    continue
                shorter_arm = min(abs(a - vertex), abs(b - vertex))
                first_point = min(abs(self.at[ray[0]] - vertex) for ray in (first, second))
                features = {
                    "gap": log1p(gap),
                    "reach": self._log_ems(reach),
                    "sweep": sweep / pi,
                    "off middle": min(2 * aside / sweep, 3),
                    "aside": aside,
                    "crossings": crossings,
                    "rays inside": min((j - i) % len(rays) - 1, 2),
                    "room": self._log_ems(reach * sin(sweep / 2)),
                    "share of arm": min(reach / shorter_arm, 2),
                    "share of first piece": min(reach / (first_point + 1e-6), 2),
                    "off right angle": min(abs(sweep - pi / 2) * 3, 2),
                    "misfit": _misfit(measure, sweep),
                    "centre": n in self.centres,
                    "depth": asinh(reach * sin(np.clip(sweep / 2 - aside, -1.5, 1.5)) / self.em),
                    "corner": len(rays) == 2,
                }
                if mark:
                    features |= self._traced(box, vertex, radians(bearing(vertex, a)), sweep)
                yield Candidate(Target("angle", (first[0], n, second[0])), gap, features)

    def _arcs(self, box: Box, measure: float | None) -> Iterator[Candidate]:
        for ring in self.sketch.rings:
            centre = self.at[ring.centre]
            outward = unit(box.middle - centre)
            off = abs(box.middle - centre) - ring.radius
            clearance = (abs(off) - half_width(box.size, outward)) / self.em
            if clearance >= 3:
                continue
            for i, j in permutations(range(len(ring.points)), 2):
                run = (ring.points[i:] + ring.points[:i])[: (j - i) % len(ring.points) + 1]
                first, *inner, last = run
                a, b = self.at[first], self.at[last]
                sweep = radians(clockwise(a, centre, b)) + 1e-6
                middle = centre + ring.radius * _bisector(a, centre, b)
                aside = radians(angle(box.middle, centre, middle))
                if aside > sweep / 2 + 0.3 or len(inner) > 2:
                    continue
                gap = self._gap(box, middle)
                features = {
                    "clearance": asinh(clearance),
                    "off": asinh(off / self.em),
                    "off middle": min(2 * aside / sweep, 2),
                    "aside": aside,
                    "sweep": sweep / pi,
                    "points inside": len(inner),
                    "misfit": _misfit(measure, sweep),
                    "gap": log1p(gap),
                    "crossings": self._crossings(box, centre + ring.radius * outward),
                    "bare ends": sum(not self.rays[n] for n in (first, last)),
                    "joined inside": sum(bool(self.rays[n]) for n in inner),
                }
                yield Candidate(Target("arc", (ring.centre, *run)), gap, features)

    def _traced(self, box: Box, vertex: Point, start: float, sweep: float) -> dict[str, float]:
        """How much of an arc across this angle is inked within the mark's box, and how nearly it fills the box."""
        reach = abs(box.middle - vertex)
        half = box.size / 2
        radii = np.linspace(max(reach - abs(half), 0.4 * self.em), reach + abs(half), 40)
        paths = vertex + np.outer(radii, np.exp(1j * (start + sweep * np.linspace(0.1, 0.9, 12))))
        near = pixels_at(self.ink, paths) & in_box(paths, box, 1.15)
        inked = (near[:-2] | near[1:-1] | near[2:]).mean(axis=1)
        extent = np.ptp(as_pairs(paths[inked.argmax() + 1]), axis=0).max()
        return {"inked": 2 * inked.max(), "fills box": min(extent / max(half.real, half.imag), 2)}

    def _log_ems(self, length: float) -> float:
        return log1p(length / self.em)

    def _gap(self, box: Box, point: Point) -> float:
        return gap_to_box(point, box) / self.em

    def _loose(self, point: int) -> bool:
        """Whether the point is merely where a line stops."""
        return len(self.rays[point]) == 1 and point not in self.on_ring | self.centres

    def _crossings(self, box: Box, end: Point) -> int:
        """How many lines and circles part a label from a place, up to two."""
        start = box.middle
        end += unit(start - end) * min(0.35 * self.em, abs(start - end))
        count = sum(crosses(start, end, *ends) for ends in self.sketch.ends)
        for ring in self.sketch.rings:
            centre = self.at[ring.centre]
            if (abs(start - centre) < ring.radius) != (abs(end - centre) < ring.radius):
                count += 1
        return min(count, 2)


def _bisector(a: Point, vertex: Point, b: Point) -> Point:
    return polar(1, bearing(vertex, a) + clockwise(a, vertex, b) / 2)


def _misfit(measure: float | None, sweep: float) -> float:
    """How unlike its label an angle is drawn. This helps to place the label, and never gives a measure."""
    if not measure:
        return 0.0
    return min(abs(log(measure / degrees(sweep))) * 2, 2)
