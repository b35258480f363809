"""What the input says is drawn, and the maximal straight lines that this adds up to."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, permutations

from geokit import geometry
from geokit.engine import clock
from geokit.engine.statements import Line, Polygon

STRAIGHT = 176.5  # degrees; a bend that opens wider than this is an unsteady hand
ON_A_LINE = 0.015  # how far a point may be from a segment that it lies on, as a share of the figure's size
CROOKED = 0.15  # the same for points said to be in line, as a share of that line's length


@dataclass
class Drawing:
    """Filled in while the literals are read. Dictionaries serve as sets that keep their order."""

    coordinates: dict[str, geometry.Point] = field(default_factory=dict)
    segments: dict[tuple[str, str], None] = field(default_factory=dict)
    betweens: dict[tuple[str, str, str], None] = field(default_factory=dict)  # (end, point, end)
    corners: dict[tuple[str, str, str], None] = field(default_factory=dict)  # named as angles or polygons' corners
    polygons: dict[Polygon, None] = field(default_factory=dict)
    on_circle: dict[str, dict[str, None]] = field(default_factory=dict)  # a circle's name → its points
    parallels: list[tuple[tuple[str, str], tuple[str, str]]] = field(default_factory=list)
    insides: list[tuple[str, str, str, str]] = field(default_factory=list)  # (a, vertex, b, a point inside the angle)
    reflex: list[tuple[Polygon, str]] = field(default_factory=list)  # corners that are given as more than 180°
    # For each circle, what given measures show: (end, point, end) → whether the point is on the minor arc.
    on_minor_arc: dict[str, dict[tuple[str, str, str], bool]] = field(default_factory=dict)

    def connect(self, a: str, b: str) -> None:
        if a != b:
            self.segments[(a, b) if a < b else (b, a)] = None

    def put_between(self, a: str, point: str, b: str) -> None:
        self.connect(a, b)
        if len({a, point, b}) == 3:
            self.betweens[a, point, b] = None

    def lines(self) -> list[Line]:
        """Maximal lines, each with its points in order."""
        # Straightest first, so that when two incidences clash, the points' names do not pick the winner.
        betweens = [*sorted(self.betweens, key=self._bend), *sorted(self._betweens_as_drawn(), key=self._bend)]
        line_of: dict[tuple[str, str], frozenset[str]] = {}
        for points in [*betweens, *self.segments]:
            clock.check()
            merged = frozenset(points)
            if merged <= line_of.get((min(points), max(points)), frozenset()):
                continue
            while True:  # lines that share two points are one line
                grown = merged.union(*(line_of.get(pair, ()) for pair in combinations(sorted(merged), 2)))
                if grown == merged:
                    break
                merged = grown
            slack = CROOKED if points in self.betweens else 2 * ON_A_LINE
            if len(merged) > len(points) > 2 and self._along(sorted(merged), slack) is None:
                continue  # one stray incidence would fold two lines into one
            line_of.update(dict.fromkeys(combinations(sorted(merged), 2), merged))
        return sorted(self._in_order(sorted(points), betweens) for points in set(line_of.values()))

    def _betweens_as_drawn(self) -> Iterator[tuple[str, str, str]]:
        at = self.coordinates
        size = max((abs(a - b) for a, b in combinations(at.values(), 2)), default=0.0)
        # Of two points drawn on top of each other, coordinates cannot tell which lies on what.
        twins = {p for pair in combinations(at, 2) if abs(at[pair[0]] - at[pair[1]]) < ON_A_LINE * size for p in pair}
        drawn = [(a, b) for a, b in self.segments if a in at and b in at and at[a] != at[b]]
        neighbours: dict[str, list[str]] = {}
        candidates = []
        for a, b in drawn:
            clock.check()
            neighbours.setdefault(a, []).append(b)
            neighbours.setdefault(b, []).append(a)
            start, span = at[a], at[b] - at[a]
            reach = ON_A_LINE * size / abs(span)
            for point, place in at.items():
                along = (place - start) / span
                if abs(along.imag) < reach and 0 < along.real < 1 and point not in (a, b) and point not in twins:
                    candidates.append((a, point, b, STRAIGHT - 3))
        for point, ends in neighbours.items():
            candidates += [(a, point, b, STRAIGHT) for a, b in combinations(ends, 2)]
        for a, point, b, straight in candidates:
            clock.check()
            named = (a, point, b) in self.corners or (b, point, a) in self.corners
            if not named and self._bend((a, point, b)) < 180 - straight:
                yield a, point, b

    def _bend(self, path: tuple[str, str, str]) -> float:
        """How far from straight three points are drawn, in degrees; 0 without coordinates."""
        if not all(point in self.coordinates for point in path):
            return 0.0
        a, middle, b = (self.coordinates[point] for point in path)
        return abs(math.degrees(cmath.phase((b - middle) * (middle - a).conjugate())))

    def _along(self, points: list[str], slack: float = CROOKED) -> list[str] | None:
        """Those of the points that have coordinates, in order; None if they are plainly not in line."""
        at = self.coordinates
        placed = [point for point in points if point in at]
        if len(placed) < 3:
            return []
        start, end = max(combinations(placed, 2), key=lambda pair: abs(at[pair[0]] - at[pair[1]]))
        along = {point: (at[point] - at[start]) / (at[end] - at[start] or 1) for point in placed}
        return sorted(placed, key=lambda p: along[p].real) if all(abs(z.imag) < slack for z in along.values()) else None

    def _in_order(self, points: list[str], betweens: list[tuple[str, str, str]]) -> Line:
        if len(points) == 2:
            return tuple(points)
        order = self._along(points) or []
        rest = [point for point in points if point not in order]
        stated = list(filter(set(points).issuperset, betweens)) if rest else []
        if len(rest) == len(points) <= 5:
            order = list(max(permutations(points), key=lambda trial: _agreement(list(trial), stated)))
        else:
            for point in sorted(rest, key=lambda point: sum(point == triple[1] for triple in stated)):
                clock.check()
                trials = [[*order[:i], point, *order[i:]] for i in range(len(order), -1, -1)]
                order = max(trials, key=lambda trial: _agreement(trial, stated))
        return min(tuple(order), tuple(reversed(order)))


def _agreement(order: list[str], betweens: list[tuple[str, str, str]]) -> int:
    index = {point: i for i, point in enumerate(order)}
    present = [triple for triple in betweens if all(point in index for point in triple)]
    return sum((index[a] < index[point]) == (index[point] < index[b]) for a, point, b in present)
