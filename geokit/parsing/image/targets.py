"""The parts of a sketch that a label or mark could belong to, each described by where it lies from the label."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations
from math import hypot, log, log1p, pi, sin
from typing import Any

import cv2
import numpy as np

from geokit.parsing.image.marks import Array, Pixels, bearing, distance, normal, polar, unit
from geokit.parsing.image.sketch import Sketch

FEATURES = 17  # the most that any kind of target has


@dataclass(frozen=True)
class Target:
    """`points` are (P,), a segment's (A, B), an angle's (A, vertex, B), or an arc's (centre, from, ..., to)."""

    kind: str
    points: tuple[int, ...] = ()


@dataclass(frozen=True)
class Spot:
    """Where a label points: its own box, or the tip of its arrow. `number` is its value, when that is a plain one."""

    at: Array
    half: Array
    number: float | None = None
    mark: bool = False


Described = Iterator[tuple[Target, float, list[Any]]]  # a target, its distance, and its features


class Layout:
    """Measures a sketch in ems, the height of its lettering, so that the picture's size does not matter."""

    def __init__(self, sketch: Sketch, em: float, pixels: Pixels) -> None:
        reach = np.ones((round(0.4 * em) | 1,) * 2, np.uint8)
        self.ink = cv2.morphologyEx(np.ascontiguousarray(pixels[..., 1]), cv2.MORPH_BLACKHAT, reach) > 45
        self.sketch, self.em, self.at = sketch, em, sketch.points
        self.rays = [sketch.rays(vertex) for vertex in range(len(self.at))]
        self.ends = np.array([self.at[[line[0], line[-1]]] for line in sketch.lines]).reshape(-1, 2, 2)
        self.on_ring = {n for ring in sketch.rings for n in ring.points}
        self.centres = {ring.centre for ring in sketch.rings}

    def near(self, kind: str, spot: Spot) -> Described:
        return {"point": self.points, "segment": self.segments, "angle": self.angles, "arc": self.arcs}[kind](spot)

    def points(self, spot: Spot) -> Described:
        for n, at in enumerate(self.at):
            if (gap := self._gap(spot, at)) < 4:
                features = [log1p(gap), self._ems(distance(spot.at, at)), self.sketch.scores[n], self._loose(n)]
                features += [min(len(self.rays[n]), 4) / 4, n in self.centres, n in self.on_ring]
                yield Target("point", (n,)), gap, [*features, self._crossings(spot.at, at)]

    def segments(self, spot: Spot) -> Described:
        for line in self.sketch.lines:
            along = unit(self.at[line[-1]] - self.at[line[0]])
            across, steps = normal(along), (self.at[list(line)] - spot.at) @ along
            off = float((spot.at - self.at[line[0]]) @ across)
            clear = (abs(off) - np.abs(across) @ spot.half) / self.em
            if clear > 4:
                continue
            foot = spot.at - off * across
            # A line that leaves on the label's side parts the segment, as a reader sees it.
            parts = [
                any((self.at[ray[-1]] - self.at[n]) @ across * np.sign(off) > self.em / 2 for ray in self.rays[n])
                for n in line
            ]
            for i, j in combinations(range(len(line)), 2):
                a, b, length, shift = line[i], line[j], steps[j] - steps[i] + 1e-6, abs(steps[i] + steps[j]) / 2
                if shift > length / 2 + 1.5 * self.em:
                    continue
                middle, inner = (self.at[a] + self.at[b]) / 2, np.abs(steps[i + 1 : j])
                features = [np.arcsinh(clear), self._ems(abs(off)), min(2 * shift / length, 2), self._ems(shift)]
                features += [self._ems(length), min(j - i - 1, 2), any(parts[i + 1 : j]), len(line) == 2]
                features += [self._ems(inner.min()) if len(inner) else 0, self._loose(a) + self._loose(b)]
                features += [self._crossings(spot.at, middle), self._crossings(spot.at, foot)]
                features += [self._ems(2 * np.abs(along) @ spot.half), j - i == len(line) - 1]
                features += [any(n in self.centres for n in line[i + 1 : j]), (a in self.centres) + (b in self.centres)]
                yield Target("segment", (a, b)), self._gap(spot, middle), features

    def angles(self, spot: Spot) -> Described:
        for vertex, rays in enumerate(self.rays):
            offset, gap = spot.at - self.at[vertex], self._gap(spot, self.at[vertex])
            if gap > 8 or len(rays) < 2:
                continue
            reach, crossings = hypot(*offset), self._crossings(spot.at, self.at[vertex])
            arms = [self.at[ray[-1]] - self.at[vertex] for ray in rays]
            for i, j in permutations(range(len(rays)), 2):
                sweep = (bearing(arms[j]) - bearing(arms[i])) % (2 * pi)
                aside = abs((bearing(offset) - bearing(arms[i]) - sweep / 2 + pi) % (2 * pi) - pi)
                if not 0.02 < sweep < pi - 0.06 or (aside > sweep / 2 + 0.9 and gap > 1):
                    continue
                first = min(distance(self.at[rays[k][0]], self.at[vertex]) for k in (i, j))
                features = [log1p(gap), self._ems(reach), sweep / pi, min(2 * aside / sweep, 3), aside, crossings]
                features += [min((j - i) % len(rays) - 1, 2), self._ems(reach * sin(sweep / 2))]
                features += [min(reach / min(hypot(*arms[i]), hypot(*arms[j])), 2), min(reach / (first + 1e-6), 2)]
                features += [min(abs(sweep - pi / 2) * 3, 2), _misfit(spot.number, sweep), vertex in self.centres]
                features += [np.arcsinh(reach * sin(np.clip(sweep / 2 - aside, -1.5, 1.5)) / self.em), len(rays) == 2]
                features += self._traced(spot, vertex, bearing(arms[i]), sweep) if spot.mark else []
                yield Target("angle", (rays[i][0], vertex, rays[j][0])), gap, features

    def arcs(self, spot: Spot) -> Described:
        for ring in self.sketch.rings:
            centre, count = self.at[ring.centre], len(ring.points)
            outward = unit(spot.at - centre)
            off = distance(spot.at, centre) - ring.radius
            clear = (abs(off) - np.abs(outward) @ spot.half) / self.em
            for i, j in permutations(range(count), 2) if clear < 3 else ():
                start, end = (bearing(self.at[ring.points[k]] - centre) for k in (i, j))
                sweep = (end - start) % (2 * pi) + 1e-6
                aside = abs((bearing(outward) - start - sweep / 2 + pi) % (2 * pi) - pi)
                if aside > sweep / 2 + 0.3 or (j - i) % count > 3:
                    continue
                run = tuple(ring.points[(i + k) % count] for k in range((j - i) % count + 1))
                gap = self._gap(spot, centre + ring.radius * polar(start + sweep / 2))
                features = [np.arcsinh(clear), np.arcsinh(off / self.em), min(2 * aside / sweep, 2), aside, sweep / pi]
                features += [len(run) - 2, _misfit(spot.number, sweep), log1p(gap)]
                features += [self._crossings(spot.at, centre + ring.radius * outward)]
                features += [
                    sum(not self.rays[n] for n in (run[0], run[-1])),
                    sum(bool(self.rays[n]) for n in run[1:-1]),
                ]
                yield Target("arc", (ring.centre, *run)), gap, features

    def _traced(self, spot: Spot, vertex: int, start: float, sweep: float) -> list[float]:
        """How much of an arc across this angle is inked within the mark's box, and how nearly it fills the box."""
        turn = np.array([polar(start + share * sweep) for share in np.linspace(0.1, 0.9, 12)])
        reach, slack = distance(spot.at, self.at[vertex]), hypot(*spot.half)
        paths = (
            self.at[vertex] + np.linspace(max(reach - slack, 0.4 * self.em), reach + slack, 40)[:, None, None] * turn
        )
        x, y = np.clip(paths.astype(int), 0, np.array(self.ink.shape[::-1]) - 1).transpose(2, 0, 1)
        near = self.ink[y, x] & (np.abs(paths - spot.at) < 1.15 * spot.half).all(axis=2)
        inked = (near[:-2] | near[1:-1] | near[2:]).mean(axis=1)
        return [2 * inked.max(), min(np.ptp(paths[inked.argmax() + 1], axis=0).max() / spot.half.max(), 2)]

    def _ems(self, length: float) -> float:
        return log1p(length / self.em)

    def _gap(self, spot: Spot, point: Array) -> float:
        return hypot(*np.maximum(np.abs(point - spot.at) - spot.half, 0)) / self.em

    def _loose(self, point: int) -> float:
        """Whether the point is merely where a line stops."""
        return len(self.rays[point]) == 1 and point not in self.on_ring and point not in self.centres

    def _crossings(self, start: Array, end: Array) -> float:
        """How many lines and circles part a label from a place, up to two."""
        end = end + unit(start - end) * min(0.35 * self.em, distance(start, end))
        along, path = self.ends[:, 1] - self.ends[:, 0], end - start
        sides = [_cross(along, point - self.ends[:, 0]) for point in (start, end)]
        spans = [_cross(path, self.ends[:, k] - start) for k in (0, 1)]
        count = int(((sides[0] * sides[1] < 0) & (spans[0] * spans[1] < 0)).sum())
        for ring in self.sketch.rings:
            count += len({distance(point, self.at[ring.centre]) < ring.radius for point in (start, end)}) - 1
        return min(count, 2)


def _cross(a: Array, b: Array) -> Array:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def _misfit(degrees: float | None, sweep: float) -> float:
    """How unlike its label an angle is drawn. This helps to place the label, and never gives a measure."""
    return min(abs(log(degrees / np.degrees(sweep))) * 2, 2) if degrees else 0.0
