"""What lies on what, from the diagram and the facts read so far.

Coordinates only ever choose between things that the text says exist: which lines are "the parallel lines", which
segment is "the tangent". They never supply a fact that the text does not state.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations

from geokit.language import Node, Term, subterms
from geokit.parsing.english.meaning.things import kind, letters, sides

SLACK = 8.0  # degrees by which a drawing may miss what it depicts
_MAX_CORNERS = 40  # past this many points, the figure's polygons are not listed
_ON_CIRCLE = ("IsChordOf", "IsDiameterOf", "InscribedIn", "PointLiesOnCircle")
_CEVIANS = ("IsMedianOf", "IsAltitudeOf")

Pair = tuple[str, str]


class Layout:
    def __init__(
        self,
        places: Mapping[str, tuple[float, float]],
        segments: Iterable[Pair],
        centres: Iterable[str],
        facts: list[Term],
    ) -> None:
        self.places, self.facts = places, facts
        self._segments, self._centres = list(segments), list(centres)

    def stated(self, *heads: str) -> list[tuple[Node, ...]]:
        """The arguments of each fact with one of these heads."""
        return [fact.args for fact in self.facts if fact.head in heads]

    @cached_property
    def lines(self) -> list[list[str]]:
        """Each straight line with all its points, in order where there are coordinates."""
        pieces = [set(pair) for pair in self._segments]
        for fact in self.facts:
            if fact.head in ("PointLiesOnLine", "IsMidpointOf") and kind(fact.args[1]) == "line":
                pieces.append({*(letters(fact.args[0]) or [str(fact.args[0])]), *letters(fact.args[1])})
            elif fact.head in _CEVIANS and len(triangle := set(letters(fact.args[1]))) == 3:
                pieces.append(triangle ^ set(letters(fact.args[0])))
            for part in subterms(fact) if not self._segments and fact.head != "Find" else ():
                names = letters(part)
                if kind(part) in ("line", "angle", "polygon") and len(names) > 1:
                    edges = sides(names)
                    pieces += [set(letters(edge)) for edge in (edges if kind(part) == "polygon" else edges[:-1])]
        merged: list[set[str]] = []
        for piece in sorted(pieces, key=len, reverse=True):
            while overlapping := [known for known in merged if len(known & piece) > 1]:
                merged = [known for known in merged if known not in overlapping]
                piece = piece.union(*overlapping)
            merged.append(piece)
        return sorted(self._in_order(sorted(piece)) for piece in merged if len(piece) > 1)

    def _in_order(self, names: list[str]) -> list[str]:
        if len(names) < 3 or not self.placed(*names):
            return names
        first = max(names, key=lambda name: self.distance(names[0], name))
        return sorted(names, key=lambda name: self.distance(first, name))

    @cached_property
    def _line_of(self) -> dict[Pair, list[str]]:
        return {(a, b): names for names in self.lines for a in names for b in names if a != b}

    def through(self, a: str, b: str) -> list[str]:
        """All points of the line through two points; none when it is not drawn."""
        return self._line_of.get((a, b), [])

    def neighbours(self, name: str) -> list[str]:
        return sorted({other for names in self.lines if name in names for other in names} - {name})

    @cached_property
    def circles(self) -> dict[str, list[str]]:
        """Each centre, with the points on its circle."""
        found: dict[str, list[str]] = defaultdict(list, {centre: [] for centre in self._centres})
        for centre, *_ in self.stated("Circle"):
            if centre != "$":
                found.setdefault(str(centre), [])
        for thing, circle in self.stated(*_ON_CIRCLE):
            if kind(circle) == "circle" and letters(circle):
                known = found[letters(circle)[0]]
                known += [name for name in letters(thing) or [str(thing)] if name not in known]
        return dict(found)

    # Facts that the marks or the text have stated

    def is_right(self, a: str, vertex: str, b: str) -> bool:
        arms = [set(self.through(vertex, a) or (vertex, a)), set(self.through(vertex, b) or (vertex, b))]
        for first, second in self._perpendiculars:
            if any(first <= arms[i] and second <= arms[1 - i] for i in (0, 1)):
                return True
        return ({vertex}, {vertex}) in self._perpendiculars

    @cached_property
    def _perpendiculars(self) -> list[tuple[set[str], set[str]]]:
        found = [(set(letters(a)), set(letters(b))) for a, b in self.stated("Perpendicular") if letters(a)]
        angles = [args[0] for args in self.stated("RightAngle")]
        for measured, value in self.stated("Equals"):
            if value == 90 and isinstance(measured, Term) and measured.head == "MeasureOf":
                angles.append(measured.args[0])
        for names in (letters(each) for each in angles if kind(each) == "angle"):
            found.append((set(names[:2]), set(names[-2:])))
        return found

    def is_parallel(self, first: Sequence[str], second: Sequence[str]) -> bool:
        wanted = [set(self.through(pair[0], pair[-1]) or pair) for pair in (first, second)]
        marked = [[set(letters(each)) for each in pair] for pair in self.stated("Parallel")]
        return any(a <= wanted[i] and b <= wanted[1 - i] for a, b in marked for i in (0, 1))

    # Arrangement

    def placed(self, *names: str) -> bool:
        return all(name in self.places for name in names)

    def distance(self, a: str, b: str) -> float:
        return math.dist(self.places[a], self.places[b])

    def _bearing(self, a: str, b: str) -> float:
        (ax, ay), (bx, by) = self.places[a], self.places[b]
        return math.degrees(math.atan2(by - ay, bx - ax))

    def opening(self, a: str, vertex: str, b: str) -> float:
        return abs((self._bearing(vertex, a) - self._bearing(vertex, b) + 180) % 360 - 180)

    def tilt(self, first: Sequence[str], second: Sequence[str]) -> float:
        """The angle, 0° to 90°, between two lines as drawn."""
        return abs((self._bearing(first[0], first[-1]) - self._bearing(second[0], second[-1]) + 90) % 180 - 90)

    def area(self, vertices: Sequence[str]) -> float:
        if not self.placed(*vertices):
            return 0.0
        spots = [self.places[name] for name in vertices]
        return abs(sum(x * v - u * y for (x, y), (u, v) in zip(spots, [*spots[1:], spots[0]]))) / 2

    def encloses(self, vertices: Sequence[str], name: str) -> bool:
        """Whether a point is well inside a convex polygon."""
        if not self.placed(name, *vertices):
            return False
        pieces = [self.area((name, *letters(side))) for side in sides(vertices)]
        return min(pieces) > 0.02 * sum(pieces) and sum(pieces) < 1.01 * self.area(vertices)

    def parallel_families(self) -> list[list[list[str]]]:
        """The lines that are drawn side by side, in groups."""
        families: list[list[list[str]]] = []
        for names in (names for names in self.lines if self.placed(*names)):
            fitting = (f for f in families if all(self.tilt(names, x) < SLACK and not {*names} & {*x} for x in f))
            family = next(fitting, None)
            if family is None:
                families.append([names])
            else:
                family.append(names)
        return [family for family in families if len(family) > 1]

    def touching(self) -> list[tuple[str, str, str]]:
        """Each line drawn as a tangent: a point on it, its point of contact, and the circle's centre."""
        found = []
        for centre, rim in self.circles.items():
            for names in self.lines:
                contacts = [name for name in names if name in rim]
                if len(contacts) == 1 and self.placed(centre, *names) and self.tilt(names, (centre, *contacts)) > 75:
                    far = max(names, key=lambda name: self.distance(name, contacts[0]))
                    found.append((far, contacts[0], centre))
        return found

    def polygons(self, count: int) -> list[tuple[str, ...]]:
        """The drawn polygons with this many sides, largest first. Past four sides, only the outline."""
        if count > 4:
            return [self.outline] if len(self.outline) == count else []
        names = sorted({name for names in self.lines for name in names})
        found: list[tuple[str, ...]] = []
        for first in names if len(names) <= _MAX_CORNERS else ():
            for second, last in combinations([name for name in self.neighbours(first) if name > first], 2):
                middles = [(name,) for name in self.neighbours(second) if name > first] if count == 4 else [()]
                found += filter(self._is_polygon, ((first, second, *middle, last) for middle in middles))
        return sorted(found, key=self.area, reverse=True)

    def in_order(self, vertices: tuple[str, ...]) -> tuple[str, ...]:
        """A quadrilateral's vertices in order round it, though the text may list them otherwise."""
        if len(vertices) != 4 or not self.placed(*vertices):
            return vertices
        a, b, c, d = vertices
        return next(filter(self._is_polygon, [vertices, (a, b, d, c), (a, c, b, d)]), vertices)

    def _is_polygon(self, vertices: tuple[str, ...]) -> bool:
        for at, vertex in enumerate(vertices):
            edge = self.through(vertices[at - 1], vertex)
            if not edge or vertices[at - 2] in edge:
                return False
        if len(vertices) == 3 or not self.placed(*vertices):
            return True
        turns = [
            (self._bearing(vertices[i - 1], vertices[i]) - self._bearing(vertices[i - 2], vertices[i - 1]) + 180) % 360
            - 180
            for i in range(4)
        ]
        return abs(sum(turns)) > 180  # a bow tie turns by nothing in all

    @cached_property
    def outline(self) -> tuple[str, ...]:
        """The corners of the convex polygon that is drawn around everything else, if there is one."""
        tips = sorted({names[at] for names in self.lines for at in (0, -1) if self.placed(*names)})
        while strays := [name for name in tips if len(set(self.neighbours(name)) & set(tips)) < 2]:
            tips = [name for name in tips if name not in strays]
        if len(tips) < 3:
            return ()
        walk = [min(tips, key=lambda name: self.places[name])]
        heading = -90.0
        for _ in tips:  # gift wrapping, along drawn lines only
            here = walk[-1]
            options = [name for name in self.neighbours(here) if name in tips]
            turn = min(options, key=lambda name: (self._bearing(here, name) - heading + 1) % 360)
            step = max(
                (name for name in options if name in self.through(here, turn)), key=lambda n: self.distance(here, n)
            )
            if step == walk[0]:
                return tuple(walk) if len(set(walk)) == len(walk) > 2 else ()
            heading = self._bearing(here, step)
            walk.append(step)
        return ()
