"""The points that might be added to a figure, each with the lines and circles that it happens to land on.

The model only proposes: nothing is known of a new point but how it was made. This is the idea of HAGeo (2025).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np

from geokit import geometry
from geokit.engine import clock
from geokit.engine.auxiliary.kinds import KINDS
from geokit.engine.constructions.loci import Array
from geokit.engine.figure import Figure

MOST_POINTS = 30  # in a larger figure there are too many to look through
APART, FAR = 2e-3, 30  # from the figure's points, as a share of its size
ON = 1e-7
AT_A_TIME = 2000  # places that are measured against every line, to bound the memory
MOST_ALIKE = 2  # constructions of one kind that are kept for one place
# A point of these kinds is on curves that are counted already, or is given twice too easily to be a coincidence.
ON_CURVES = ("crossing", "chord", "circumcircle", "two circles", "parallel", "extension", "cut")

Numbers = tuple[int, ...]  # of points


class Proposal(NamedTuple):
    kind: str
    points: tuple[str, ...]
    landings: int  # the lines and circles through it, and the other kinds that give it, beyond what its kind implies
    is_drawn: bool  # whether it is made from lines that the figure has
    spot: int  # the same for proposals at one place


class Curves:
    """A figure's lines and circles, by the numbers of their points."""

    def __init__(self, figure: Figure) -> None:
        seen = figure.coincidences
        self.at = seen.at
        self.count = len(seen.names)
        number = {name: place for place, name in enumerate(seen.names)}

        def numbered(names: tuple[str, ...]) -> Numbers:
            return tuple(number[name] for name in names)

        longer = list(map(numbered, seen.lines))
        within = {pair for line in longer for pair in combinations(line, 2)}
        self.lines = longer + [pair for pair in combinations(range(self.count), 2) if pair not in within]
        self.joined = {pair for line in [*longer, *map(numbered, figure.lines)] for pair in permutations(line, 2)}
        self.drawn = [line for line in self.lines if line[:2] in self.joined]
        self.triangles = [tuple(triangle) for triangle in seen.triangles.tolist()]
        self.outlined = [one for one in self.triangles if self.joined.issuperset(combinations(one, 2))]

        about = [(centre, points) for centre, points in seen.fans if len(points) > 2]
        about += [(one.centre, one.points) for one in figure.circles if one.points]
        self.centred = [(number[centre], numbered(points)) for centre, points in about]
        self.circles = [*map(numbered, seen.circles), *(points for _, points in self.centred if len(points) == 3)]
        named = [numbered(polygon) for polygon in figure.drawing.polygons if len(polygon) == 3]
        self.circles += [one for one in named if not any(set(one) <= set(circle) for circle in self.circles)]

    def through(self, places: Array) -> Array:
        """How many of the lines and circles pass through each place."""
        a, b = self.at[np.array([line[:2] for line in self.lines]).T]
        normal = 1j * (b - a) / abs(b - a)
        count = np.zeros(len(places), dtype=int)
        for start in range(0, len(places), AT_A_TIME):
            clock.check()
            some = places[start : start + AT_A_TIME]
            offsets = np.stack([some.real, some.imag], axis=1) @ [normal.real, normal.imag]
            count[start : start + AT_A_TIME] = (abs(offsets - (a * normal.conjugate()).real) < ON).sum(axis=1)
        circles = [(self.at[centre], self.at[points[0]]) for centre, points in self.centred]
        circles += [(geometry.circumcentre(*self.at[list(points[:3])]), self.at[points[0]]) for points in self.circles]
        distinct = {np.round([centre, abs(point - centre)], 6).tobytes(): (centre, point) for centre, point in circles}
        for centre, point in distinct.values():
            count += abs(abs(places - centre) - abs(point - centre)) < ON
        return count


def _ways(curves: Curves) -> Iterator[tuple[str, int, Sequence[Numbers]]]:
    """For each kind, how many curves its points are on anyway, and the points that they can be made from."""
    points, lines, drawn = range(curves.count), curves.lines, curves.drawn
    yield "midpoint", 1, list(combinations(points, 2))
    yield "mirror", 1, list(permutations(points, 2))
    yield "foot", 1, [(p, *line[:2]) for line in lines for p in points if p not in line]
    yield "reflection", 0, [(p, *line[:2]) for line in drawn for p in points if p not in line]
    yield "circumcentre", 0, curves.triangles
    yield "orthocentre", 0, curves.outlined
    yield "incentre", 0, curves.outlined
    corners = [corner for a, b, c in curves.outlined for corner in ((a, b, c), (b, c, a), (c, a, b))]
    bends = [bend for a, b, c in curves.triangles for bend in ((a, b, c), (b, c, a), (c, a, b))]
    bends = [(a, b, c) for a, b, c in bends if (a, b) in curves.joined and (b, c) in curves.joined]
    yield "parallelogram", 0, bends
    for kind in ("extension", "cut"):
        yield kind, 1, bends + [bend[::-1] for bend in bends]
    for kind in ("apex", "far apex"):
        yield kind, 0, corners
    yield "crossing", 2, [(*one[:2], *other[:2]) for one, other in combinations(lines, 2) if {*one}.isdisjoint(other)]
    slides = product(drawn, points, drawn)
    yield "parallel", 1, [(*one[:2], p, *other[:2]) for one, p, other in slides if p not in one and p not in other]
    onward = {p: [next(q for q in line if q != p) for line in lines if p in line] for p in points}
    yield "chord", 2, [(p, q, centre) for centre, on in curves.centred for p in on for q in onward[p]]
    yield "circumcircle", 2, [(p, q, *_others(on, p)) for on in curves.circles for p in on for q in onward[p]]
    # Two that share more points have no new meeting point, or are one circle listed twice.
    pairs = [(one, other) for one, other in combinations(curves.circles, 2) if len({*one} & {*other}) == 1]
    shared = [(one, other, p) for one, other in pairs for p in one if p in other]
    yield "two circles", 2, [(p, *_others(one, p), *_others(other, p)) for one, other, p in shared]


def _others(circle: Numbers, point: int) -> list[int]:
    return [other for other in circle if other != point][:2]


def proposals(figure: Figure) -> list[Proposal]:
    """Those that land on further lines or circles, and the rest that are made from drawn lines. In no useful order."""
    if not figure.is_exact or not 3 <= len(figure.at) <= MOST_POINTS:
        return []
    curves = Curves(figure)
    alike: dict[complex, dict[str, list[tuple[Numbers, int]]]] = {}
    with np.errstate(all="ignore"):
        for kind, implied, ways in _ways(curves):
            clock.check()
            if not ways:
                continue
            places = KINDS[kind].place(*curves.at[np.array(ways).T])
            new = np.flatnonzero((abs(places) < FAR) & (abs(places[:, None] - curves.at).min(axis=1) > APART))
            rounded = np.round(places[new] + 0.123456789 * (1 + 1j), 6)
            for way, spot, count in zip(new.tolist(), rounded.tolist(), curves.through(places[new]).tolist()):
                alike.setdefault(spot, {}).setdefault(kind, []).append((ways[way], count - implied))
    names = figure.coincidences.names
    found = []
    for spot, kinds in enumerate(alike.values()):
        others = sum(kind not in ON_CURVES for kind in kinds) - 1
        for kind, made in kinds.items():
            for points, count in made[:MOST_ALIKE]:
                landings = count + max(others, 0) + (kind == "circumcentre" and len(made) > 1)
                is_drawn = _is_drawn(curves, kind, points)
                if landings or is_drawn:
                    found.append(Proposal(kind, tuple(names[point] for point in points), landings, is_drawn, spot))
    return found


def _is_drawn(curves: Curves, kind: str, points: Numbers) -> bool:
    match kind:
        case "foot":
            return points[1:] in curves.joined
        case "crossing":
            return points[:2] in curves.joined and points[2:] in curves.joined
        case "mirror" | "chord" | "circumcircle":
            return points[:2] in curves.joined
        case "circumcentre":
            return sum(pair in curves.joined for pair in combinations(points, 2)) > 1
    return True
