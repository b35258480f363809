"""What happens to hold on an exact model: the points that are in line or on a circle, the triangles that are alike.

These are proposals, by which a rule need not match all tuples of points. None is a fact until a theorem proves it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations, permutations
from typing import Any

import numpy as np

from geokit.engine.figure.drawing import Segment, Triple
from geokit.engine.statements import Line
from geokit.geometry.tolerances import FLAT

Array = Any


def groups(keys: Array, within: float, least: int = 2) -> Iterator[list[int]]:
    """The places of the keys that are nearly equal, in order, where there are at least so many."""
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-np.inf, append=np.inf) > within)
    for place in np.flatnonzero(np.diff(starts) >= least):
        yield sorted(order[starts[place] : starts[place + 1]].tolist())


class Coincidences:
    """Points keep the model's order, in which the auxiliary ones come last."""

    def __init__(self, model: Mapping[str, complex]) -> None:
        self.names = list(model)
        places = np.array(list(model.values()), dtype=complex)
        self.middle = places.mean() if len(places) else 0j
        self.size = float(np.median(abs(places - self.middle))) if len(places) > 1 else 1.0
        self.at = (places - self.middle) / (self.size or 1)
        self.within = 1e-4 / max(len(places), 4) ** 2  # the more points, the more near misses
        self.spans = abs(self.at[:, None] - self.at)
        self.pairs = self._tuples(2)
        triples = self._tuples(3)
        a, b, c = self.at[triples.T]
        sides = np.sort([abs(b - c), abs(c - a), abs(a - b)], axis=0)
        twice_area = abs(((b - a).conjugate() * (c - a)).imag)
        apart = sides[0] > FLAT
        self._flat = triples[apart & (twice_area <= self.within * sides[2])]
        self.triangles = triples[apart & (twice_area > FLAT * sides[2] * sides[1])]

    def _tuples(self, size: int) -> Array:
        """Those of the earlier points come first."""
        backward = np.array(list(combinations(reversed(range(len(self.names))), size)), dtype=int)
        return backward.reshape(-1, size)[::-1, ::-1]

    def _named(self, numbers: Any) -> Any:
        return tuple([self.names[number] for number in numbers])

    def _by_sides(self, triples: Array) -> tuple[Array, Array]:
        """Each triple with the vertex opposite its shortest side first; and those sides."""
        a, b, c = triples.T
        sides = np.stack([self.spans[b, c], self.spans[c, a], self.spans[a, b]], axis=1)
        order = np.argsort(sides, axis=1)
        return np.take_along_axis(triples, order, axis=1), np.take_along_axis(sides, order, axis=1)

    @cached_property
    def betweens(self) -> list[Triple]:
        """Three points in line, in order."""
        return [self._named(triple) for triple in self._by_sides(self._flat)[0][:, [0, 2, 1]].tolist()]

    @cached_property
    def lines(self) -> list[Line]:
        """Three or more points in line."""
        through: dict[tuple[int, int], set[int]] = {}
        for triple in self._flat.tolist():
            for pair in combinations(triple, 2):
                through.setdefault(pair, set()).update(triple)
        return list(dict.fromkeys(self._named(sorted(points)) for points in through.values()))

    @cached_property
    def _circumcentres(self) -> Array:
        a, b, c = self.at[self.triangles.T]
        u, v = b - a, c - a
        return a + (abs(u) ** 2 * v - abs(v) ** 2 * u) / (2j * (u.conjugate() * v).imag)

    @cached_property
    def circles(self) -> list[tuple[str, ...]]:
        """Four or more points on a circle."""
        centres = self._circumcentres
        keys = centres.real + 0.618 * centres.imag + 0.371 * abs(centres - self.at[self.triangles[:, 0]])
        return [self._named(np.unique(self.triangles[group])) for group in groups(keys, self.within, 4)]

    @cached_property
    def fans(self) -> list[tuple[str, tuple[str, ...]]]:
        """A point, and two or more that are equally far from it."""
        count = len(self.names)
        keys = self.spans + (self.spans.max(initial=0) + 1) * np.arange(count)[:, None]
        found = [group for group in groups(keys.ravel(), self.within) if self.spans.flat[group[0]] > FLAT]
        return [(self.names[group[0] // count], self._named(place % count for place in group)) for group in found]

    @cached_property
    def equal_segments(self) -> list[list[Segment]]:
        found = groups(self.spans[tuple(self.pairs.T)], self.within)
        return [[self._named(pair) for pair in self.pairs[group].tolist()] for group in found]

    @cached_property
    def perpendiculars(self) -> list[tuple[list[Segment], list[Segment]]]:
        """The segments of one direction, and those at right angles to them."""
        a, b = self.at[self.pairs.T]
        quarters, keys = np.divmod(np.angle(b - a) + 0.123, np.pi / 2)
        found = []
        for group in groups(keys, self.within):
            ways: tuple[list[Segment], list[Segment]] = ([], [])
            for place in group:
                ways[int(quarters[place]) % 2].append(self._named(self.pairs[place]))
            if all(ways):
                found.append(ways)
        return found

    def _alike(self, triples: Array) -> list[list[Triple]]:
        """Triples with their sides in proportion, vertex for vertex. A symmetric one is there in each order."""
        ordered, sides = self._by_sides(triples)
        shapes = np.log(sides[:, :2] / sides[:, 2:])
        found = []
        for group in groups(shapes @ [1, 0.618], self.within):
            own = sides[group[0]]
            orders = [[0, 1, 2]]
            if np.diff(own).min() < self.within:
                orders = [[*order] for order in permutations(range(3)) if abs(own[[*order]] - own).max() < self.within]
            found.append([self._named(triple) for triple in ordered[group][:, orders].reshape(-1, 3).tolist()])
        return found

    @cached_property
    def similar_triangles(self) -> list[list[Triple]]:
        return self._alike(self.triangles)

    @cached_property
    def similar_divisions(self) -> list[list[Triple]]:
        """Points in line that divide their segments in one ratio: an end, the inner point and the other end."""
        return [[(a, inner, b) for a, b, inner in group] for group in self._alike(self._flat)]

    def _centres(self, places: Array) -> list[tuple[str, Triple]]:
        """The points that are at these places, of which there is one for each triangle."""
        triangles, points = np.nonzero(abs(places[:, None] - self.at) < self.within)
        pairs = zip(points.tolist(), self.triangles[triangles].tolist())
        return [(self.names[point], self._named(triangle)) for point, triangle in pairs if point not in triangle]

    @cached_property
    def orthocentres(self) -> list[tuple[str, Triple]]:
        """Each of the four points is the orthocentre of the others, and is listed once."""
        found = self._centres(self.at[self.triangles].sum(axis=1) - 2 * self._circumcentres)
        return [(point, triangle) for point, triangle in found if point > max(triangle)]

    @cached_property
    def tritangent_centres(self) -> list[tuple[str, Triple]]:
        """Incentres and excentres."""
        corners = self.at[self.triangles]
        sides = abs(np.roll(corners, 1, axis=1) - np.roll(corners, 2, axis=1))
        weights = [sides * signs for signs in ([1, 1, 1], [-1, 1, 1], [1, -1, 1], [1, 1, -1])]
        return [found for w in weights for found in self._centres((w * corners).sum(axis=1) / w.sum(axis=1))]

    @cached_property
    def bisectors(self) -> list[tuple[str, str, str, str]]:
        """(a, b, c, d): D is on the line BC, and AD bisects the angle at A or the one outside it."""
        found = []
        for turn in range(3):
            b, c, d = np.roll(self._flat, turn, axis=1).T
            misses = self.spans[b] * self.spans[c, d, None] - self.spans[c] * self.spans[b, d, None]
            aside = abs(((self.at - self.at[b, None]) / (self.at[c] - self.at[b])[:, None]).imag) > FLAT
            for row, a in zip(*np.nonzero((abs(misses) < self.within) & aside)):
                found.append(self._named((a, b[row], c[row], d[row])))
        return found
