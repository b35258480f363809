"""A figure that grows by joining constructions, and stays legible."""

from __future__ import annotations

import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, count, product

from geokit.datasets.generator.construction import Construction, Points
from geokit.datasets.generator.phrases import FigurePhrase, Names, phrase
from geokit.geometry import Box, angle, cross, distance_to_segment, turn, unit
from geokit.geometry.tolerances import EXACT

LETTERS = string.ascii_uppercase.replace("I", "")  # I reads like 1 and l
CLEAR = 1e-6  # more than this is no rounding error
# A reader takes what nearly touches for touching, and what is nearly straight for straight. The gaps are shares of
# the figure's extent, for a figure of one construction.
POINT_GAP = 0.08
LINE_GAP = 0.04
BEND = 9.0  # degrees
CROWDING = 0.55  # the gaps shrink by this power of the number of constructions


@dataclass(frozen=True)
class Sketch:
    points: Points = field(default_factory=dict)
    lines: tuple[tuple[str, ...], ...] = ()  # each drawn segment: its two ends, then the points between them
    circles: Mapping[str, Sequence[str]] = field(default_factory=dict)  # centre -> points on the circle
    facts: tuple[FigurePhrase, ...] = ()
    parts: int = 0

    @classmethod
    def of(cls, construction: Construction, points: Points) -> Sketch:
        lines = tuple(line_through(a, b, points) for a, b in construction.segments)
        return cls(points, lines, construction.circles, construction.facts, parts=1)

    def radius(self, centre: str) -> float:
        return abs(self.points[self.circles[centre][0]] - self.points[centre])

    def encloses(self, places: Iterable[complex]) -> bool:
        """Whether one of the places is inside a circle."""
        pairs = product(places, self.circles)
        return any(abs(z - self.points[centre]) < self.radius(centre) - CLEAR for z, centre in pairs)

    def segments(self) -> list[tuple[complex, complex]]:
        return [(self.points[a], self.points[b]) for a, b, *_ in self.lines]

    def in_line(self, *names: str) -> bool:
        return any(all(name in line for name in names) for line in self.lines)

    def box(self) -> Box:
        places = list(self.points.values())
        for centre in self.circles:
            reach = self.radius(centre) * (1 + 1j)
            places += [self.points[centre] + reach, self.points[centre] - reach]
        return Box.around(places)

    def extent(self) -> float:
        size = self.box().size
        return max(size.real, size.imag)

    def moved(self, source: complex, target: complex, rotation: complex = 1, mirror: bool = False) -> Sketch:
        """A congruent copy, turned about `source`, which lands on `target`."""
        points = {}
        for name, z in self.points.items():
            step = z - source
            if mirror:
                step = step.conjugate()
            points[name] = target + unit(rotation) * step
        return replace(self, points=points)

    def renamed(self, names: Names) -> Sketch:
        return Sketch(
            {names[name]: z for name, z in self.points.items()},
            tuple(tuple(names[name] for name in line) for line in self.lines),
            {names[centre]: [names[name] for name in on] for centre, on in self.circles.items()},
            tuple(fact.renamed(names) for fact in self.facts),
            self.parts,
        )

    def __or__(self, other: Sketch) -> Sketch:
        drawn = [set(line) for line in self.lines]
        new = tuple(line for line in other.lines if not any(set(line) <= old for old in drawn))
        points = {**other.points, **self.points}
        circles = {**self.circles, **other.circles}
        return Sketch(points, self.lines + new, circles, self.facts + other.facts, self.parts + other.parts)

    def is_exposed(self, quantity: FigurePhrase) -> bool:
        """Whether this is an outer side or corner, where another figure could be joined."""
        if not quantity.is_joint:
            return False
        a, b, *_ = (self.points[name] for name in quantity.points)
        others = [z for z in self.points.values() if z != b]
        if quantity.unit == "angle":
            turns = [turn(a, b, z) for z in others]
            return max(turns) - min(turns) < 180 - BEND and not self.encloses([b])
        sides = [cross(b, a, z) for z in others]
        outermost = min(sides) > -EXACT or max(sides) < EXACT
        drawn = any(set(quantity.points) == set(line[:2]) for line in self.lines)
        return drawn and outermost and not self.encloses([a, b])

    def overlaps(self, other: Sketch) -> bool:
        def straddles(a: complex, b: complex, c: complex, d: complex) -> bool:
            return cross(a, b, c) * cross(a, b, d) < -CLEAR  # segments that only touch do not cross

        for mine, theirs in product(self.segments(), other.segments()):
            if straddles(*mine, *theirs) and straddles(*theirs, *mine):
                return True
        return self.encloses(other.points.values()) or other.encloses(self.points.values())

    def is_legible(self) -> bool:
        """Whether the picture suggests no incidence that is not stated."""
        z = self.points
        size = self.extent() / self.parts**CROWDING
        if any(abs(p - q) < POINT_GAP * size for p, q in combinations(z.values(), 2)):
            return False
        for centre, on in self.circles.items():
            for p in z:
                if p not in on and abs(abs(z[p] - z[centre]) - self.radius(centre)) < LINE_GAP * size:
                    return False  # nearly on the circle
            for line, p in product(self.lines, on):
                if p in line and CLEAR < abs(self._angle_between(line[0], line[1], centre, p) - 90) < BEND:
                    return False  # nearly a tangent
        for p, (a, b, *_) in product(z, self.lines):
            if distance_to_segment(z[p], z[a], z[b]) < LINE_GAP * size and not self.in_line(p, a, b):
                return False  # nearly on the line
        for one, other in combinations(self.lines, 2):
            if set(one).isdisjoint(other):
                continue
            ends = one[:2] + other[:2]
            if not BEND < self._angle_between(*ends) < 180 - BEND and not self.in_line(*ends):
                return False  # nearly one line
        return True

    def _angle_between(self, a: str, b: str, c: str, d: str) -> float:
        """From 0 to 180, between the directions ab and cd."""
        z = self.points
        return angle(z[b] - z[a], 0, z[d] - z[c])


def line_through(a: str, b: str, points: Points) -> tuple[str, ...]:
    between = (p for p, z in points.items() if distance_to_segment(z, points[a], points[b]) < EXACT)
    return (a, b, *(p for p in between if p not in (a, b)))


def fresh_names(old: Sketch, new: Sketch, shared: Names, first: int) -> Names:
    """Unused names for the new part's points, in alphabetical order from the `first` letter; O is kept for a centre."""
    letters = (LETTERS[first:] + LETTERS[:first]).replace("O", "")
    spare = (letter + str(number or "") for number in count() for letter in letters)
    unused = (name for name in spare if name not in old.points)
    if "O" in new.circles and "O" not in old.points:
        shared = {"O": "O", **shared}
    return {name: shared.get(name) or next(unused) for name in sorted(new.points)}


def joinings(
    old: Sketch, result: FigurePhrase, new: Sketch, given: FigurePhrase, first: int
) -> Iterator[tuple[Sketch, Names]]:
    """The legible ways to make `given` the same side as `result`, or the angle vertical to it, with the new names."""
    on_side = result.unit == "length"
    # Both kinds of joint turn about the second point: an end of the side, or the vertex.
    tip, source, *_ = (new.points[name] for name in given.points)
    for ends in (result.points, result.points[::-1]):
        end, pivot, *_ = (old.points[name] for name in ends)
        shared = {given.points[1]: ends[1]}
        heading = end - pivot
        if on_side:
            shared[given.points[0]] = ends[0]
        else:
            heading = -heading
        names = fresh_names(old, new, shared, first)
        for mirror, arm in ((False, tip - source), (True, (tip - source).conjugate())):
            part = new.moved(source, pivot, heading / arm, mirror).renamed(names)
            if old.overlaps(part):
                continue
            if not on_side:
                joined = _cross_at_vertex(old | part, ends, given.renamed(names).points)
            elif _lean(old, pivot, end) * _lean(part, pivot, end) < 0:
                joined = old | part
            else:
                continue
            if joined and joined.is_legible():
                yield joined, names


def _lean(sketch: Sketch, a: complex, b: complex) -> float:
    """Its sign says which side of the line ab the sketch is on."""
    return sum(cross(a, b, z) for z in sketch.points.values())


def _cross_at_vertex(joined: Sketch, corner: Sequence[str], vertical: Sequence[str]) -> Sketch | None:
    """Both parts, with the sides of the two angles drawn as two straight lines; None if they are not straight."""
    vertex = corner[1]

    def far_end(near: str) -> str:
        line = next(line for line in joined.lines if {vertex, near} <= set(line))
        z = joined.points
        return max(line, key=lambda name: ((z[name] - z[vertex]) / (z[near] - z[vertex])).real)

    lines = [line_through(far_end(corner[i]), far_end(vertical[i]), joined.points) for i in (0, 2)]
    if not all(vertex in line for line in lines):
        return None
    crossing = phrase("cross", *lines[0][:2], *lines[1][:2], vertex)
    kept = [line for line in joined.lines if not any(set(line) <= set(longer) for longer in lines)]
    return replace(joined, lines=(*kept, *lines), facts=(*joined.facts, crossing))


def beside(old: Sketch, new: Sketch, first: int) -> tuple[Sketch, Names]:
    """The new part set apart from the old: to its right, or below it if it is already wide."""
    box, new_box = old.box(), new.box()
    gap = 0.25 * new.extent()
    if box.size.real < 1.6 * box.size.imag:
        moved = new.moved(new_box.low, complex(box.high.real + gap, box.low.imag))
    else:
        moved = new.moved(complex(new_box.low.real, new_box.high.imag), box.low - gap * 1j)
    names = fresh_names(old, new, {}, first)
    return old | moved.renamed(names), names
