"""A figure that grows by joining constructions, and stays legible."""

from __future__ import annotations

import itertools
import string
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from geokit import geometry
from geokit.datasets.generator.construction import Construction, Points
from geokit.datasets.generator.phrases import Phrase, phrase

LETTERS = string.ascii_uppercase.replace("I", "")  # I reads like 1 and l
EXACT = 1e-9
# A reader takes what nearly touches for touching, and what is nearly straight for straight. The gaps are shares of
# the figure's extent, for a figure of one construction.
POINT_GAP, LINE_GAP, BEND = 0.08, 0.04, 9.0


@dataclass(frozen=True)
class Sketch:
    points: Points = field(default_factory=dict)
    lines: tuple[tuple[str, ...], ...] = ()  # each drawn segment: its two ends, then the points between them
    circles: Mapping[str, Sequence[str]] = field(default_factory=dict)  # centre -> points on the circle
    facts: tuple[Phrase, ...] = ()
    parts: int = 0

    @classmethod
    def of(cls, construction: Construction, points: Points) -> Sketch:
        lines = tuple(line_through(a, b, points) for a, b in construction.segments)
        return cls(points, lines, construction.circles, construction.facts, parts=1)

    def radius(self, centre: str) -> float:
        return abs(self.points[self.circles[centre][0]] - self.points[centre])

    def in_line(self, *names: str) -> bool:
        return any(all(name in line for name in names) for line in self.lines)

    def box(self) -> tuple[complex, complex]:
        """The lower left and upper right corners."""
        reach = [self.points[o] + self.radius(o) * way for o in self.circles for way in (1 + 1j, -1 - 1j)]
        xs, ys = zip(*((z.real, z.imag) for z in [*self.points.values(), *reach]), strict=True)
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def extent(self) -> float:
        low, high = self.box()
        return max((high - low).real, (high - low).imag)

    def moved(self, source: complex, target: complex, rotation: complex = 1, mirror: bool = False) -> Sketch:
        """A congruent copy, turned about `source`, which lands on `target`."""
        rotation /= abs(rotation)
        points = {
            name: target + rotation * ((z - source).conjugate() if mirror else z - source)
            for name, z in self.points.items()
        }
        return Sketch(points, self.lines, self.circles, self.facts, self.parts)

    def renamed(self, names: Mapping[str, str]) -> Sketch:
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
        points, circles = {**other.points, **self.points}, {**self.circles, **other.circles}
        return Sketch(points, self.lines + new, circles, self.facts + other.facts, self.parts + other.parts)

    def is_exposed(self, quantity: Phrase) -> bool:
        """Whether this is an outer side or corner, where another figure could be joined."""
        if quantity.unit not in ("length", "angle"):
            return False
        a, b, *_ = ends = [self.points[name] for name in quantity.points]
        joint = ends if quantity.unit == "length" else [b]
        if any(abs(z - self.points[o]) < self.radius(o) - EXACT for o in self.circles for z in joint):
            return False
        others = [z for z in self.points.values() if z != b]
        if quantity.unit == "angle":
            turns = [geometry.turn(a, b, z) for z in others]
            return max(turns) - min(turns) < 180 - BEND
        sides = [geometry.cross(0, a - b, z - b) for z in others]
        drawn = any(set(quantity.points) == set(line[:2]) for line in self.lines)
        return drawn and (min(sides) > -EXACT or max(sides) < EXACT)

    def overlaps(self, other: Sketch) -> bool:
        def straddles(a: complex, b: complex, c: complex, d: complex) -> bool:
            return geometry.cross(0, b - a, c - a) * geometry.cross(0, b - a, d - a) < -1e-6

        def encloses(one: Sketch, two: Sketch) -> bool:
            return any(abs(z - one.points[o]) < one.radius(o) - 1e-6 for o in one.circles for z in two.points.values())

        mine, theirs = ([(s.points[a], s.points[b]) for a, b, *_ in s.lines] for s in (self, other))
        crossing = any(straddles(*p, *q) and straddles(*q, *p) for p in mine for q in theirs)
        return crossing or encloses(self, other) or encloses(other, self)

    def is_legible(self) -> bool:
        """Whether the picture suggests no incidence that is not stated."""
        z, unit = self.points, self.extent() / self.parts**0.55
        if any(abs(p - q) < POINT_GAP * unit for p, q in itertools.combinations(z.values(), 2)):
            return False
        for p, (centre, on) in itertools.product(z, self.circles.items()):
            if p not in on and abs(abs(z[p] - z[centre]) - self.radius(centre)) < LINE_GAP * unit:
                return False
        for line, (centre, on) in itertools.product(self.lines, self.circles.items()):
            for p in set(line) & set(on):
                if 1e-6 < abs(abs(geometry.turn(z[line[1]] - z[line[0]], 0, z[p] - z[centre])) - 90) < BEND:
                    return False  # nearly a tangent
        for p, line in itertools.product(z, self.lines):
            close = p not in line and geometry.distance_to_segment(z[p], z[line[0]], z[line[1]]) < LINE_GAP * unit
            if close and not self.in_line(p, *line[:2]):
                return False
        for (a, b, *rest), (c, d, *others) in itertools.combinations(self.lines, 2):
            if {a, b, *rest}.isdisjoint((c, d, *others)):
                continue
            if not (BEND < abs(geometry.turn(z[b] - z[a], 0, z[d] - z[c])) < 180 - BEND or self.in_line(a, b, c, d)):
                return False
        return True


def line_through(a: str, b: str, points: Points) -> tuple[str, ...]:
    between = (p for p, z in points.items() if geometry.distance_to_segment(z, points[a], points[b]) < EXACT)
    return (a, b, *(p for p in between if p not in (a, b)))


def fresh_names(old: Sketch, new: Sketch, shared: Mapping[str, str], first: int) -> dict[str, str]:
    """Unused names for the new part's points, in alphabetical order from the `first` letter; O is kept for a centre."""
    letters = (LETTERS[first:] + LETTERS[:first]).replace("O", "")
    spare = (letter + str(number or "") for number in itertools.count() for letter in letters)
    unused = (name for name in spare if name not in old.points)
    kept = {"O": "O"} if "O" in new.circles and "O" not in old.points else {}
    return {name: shared.get(name) or kept.get(name) or next(unused) for name in sorted(new.points)}


def joinings(old: Sketch, result: Phrase, new: Sketch, given: Phrase, first: int) -> Iterator[tuple[Sketch, dict]]:
    """The legible ways to make `given` the same side as `result`, or the angle vertical to it, with the new names."""
    for ends in (result.points, result.points[::-1]):
        # Both kinds of joint turn about the second point: an end of the side, or the vertex.
        heading, pivot = old.points[ends[0]] - old.points[ends[1]], old.points[ends[1]]
        source = new.points[given.points[1]]
        arm = new.points[given.points[0]] - source
        on_side = result.unit == "length"
        names = fresh_names(old, new, dict(zip(given.points, ends) if on_side else [(given.points[1], ends[1])]), first)
        for mirror in (False, True):
            rotation = (heading if on_side else -heading) / (arm.conjugate() if mirror else arm)
            part = new.moved(source, pivot, rotation, mirror).renamed(names)
            if old.overlaps(part):
                continue
            joined = old | part if on_side else _cross_at_vertex(old, ends, part, given.renamed(names).points)
            if joined and (not on_side or _opposite_sides(old, part, pivot, heading)) and joined.is_legible():
                yield joined, names


def _opposite_sides(old: Sketch, new: Sketch, pivot: complex, heading: complex) -> bool:
    lean = [sum(geometry.cross(0, heading, z - pivot) for z in part.points.values()) for part in (old, new)]
    return lean[0] * lean[1] < 0


def _cross_at_vertex(old: Sketch, angle: Sequence[str], new: Sketch, vertical: Sequence[str]) -> Sketch | None:
    """Both parts, with the sides of the two angles drawn as two straight lines; None if they are not straight."""
    joined, vertex = old | new, angle[1]

    def far_end(near: str) -> str:
        line = next(line for line in joined.lines if {vertex, near} <= set(line))
        z = joined.points
        return max(line, key=lambda name: ((z[name] - z[vertex]) / (z[near] - z[vertex])).real)

    lines = [line_through(far_end(angle[i]), far_end(vertical[i]), joined.points) for i in (0, 2)]
    if not all(vertex in line for line in lines):
        return None
    crossing = phrase("cross", *lines[0][:2], *lines[1][:2], vertex)
    kept = [line for line in joined.lines if not any(set(line) <= set(longer) for longer in lines)]
    return Sketch(joined.points, (*kept, *lines), joined.circles, (*joined.facts, crossing), joined.parts)


def beside(old: Sketch, new: Sketch, first: int) -> tuple[Sketch, dict[str, str]]:
    """The new part set apart from the old: to its right, or below it if it is already wide."""
    (low, high), (new_low, new_high) = old.box(), new.box()
    gap = 0.25 * new.extent()
    if (high - low).real < 1.6 * (high - low).imag:
        moved = new.moved(new_low, complex(high.real + gap, low.imag))
    else:
        moved = new.moved(complex(new_low.real, new_high.imag), low - gap * 1j)
    names = fresh_names(old, new, {}, first)
    return old | moved.renamed(names), names
