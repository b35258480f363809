"""What the input says is drawn, and the maximal straight lines that this adds up to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations

from geokit import geometry
from geokit.engine import clock
from geokit.engine.statements import Line, Polygon, Relation
from geokit.geometry.tolerances import CROOKED, ON_A_LINE, STRAIGHT, STRAIGHT_THROUGH

Segment = tuple[str, str]
Triple = tuple[str, str, str]  # an end, a point or vertex, and the other end

MOST_PERMUTED = 5  # up to this many points on a line with no coordinates, every order is tried


def segment(a: str, b: str) -> Segment:
    """One name for AB and BA."""
    return (a, b) if a < b else (b, a)


def adjacency(segments: Iterable[Segment]) -> dict[str, list[str]]:
    """The points that each point is joined to."""
    joined: dict[str, list[str]] = {}
    for a, b in segments:
        joined.setdefault(a, []).append(b)
        joined.setdefault(b, []).append(a)
    return joined


@dataclass
class Drawing:
    """Filled in while the literals are read. Dictionaries serve as sets that keep their order."""

    coordinates: dict[str, geometry.Point] = field(default_factory=dict)
    segments: dict[Segment, None] = field(default_factory=dict)
    betweens: dict[Triple, None] = field(default_factory=dict)
    corners: dict[Triple, None] = field(default_factory=dict)  # named as angles or in polygons
    polygons: dict[Polygon, None] = field(default_factory=dict)
    on_circle: dict[str, dict[str, None]] = field(default_factory=dict)  # by the circle's name
    circle_names: dict[tuple[str, ...], str] = field(default_factory=dict)  # by centre and radius label
    aligned: dict[Triple, None] = field(default_factory=dict)  # in line, in an order that nothing states
    loose: dict[str, None] = field(default_factory=dict)  # points that are named, but perhaps on nothing
    spokes: list[Segment] = field(default_factory=list)  # worth drawing, as from a triangle's centres to its vertices
    arrangement: list[Relation] = field(default_factory=list)  # what else is said of where the points lie
    conventions: list[Relation] = field(default_factory=list)  # the same, but only unless the givens forbid it
    bent: list[frozenset[str]] = field(default_factory=list)  # three points that are not in line, however they look
    off_circle: set[tuple[str, str]] = field(default_factory=set)  # likewise a point, and a circle's name
    is_constructed: bool = False  # its givens are about lines and have no measures, so it is all a matter for a chase
    # What only the coordinates show. A proof takes none of it, or it could show a collinearity by looking.
    shows_incidences: bool = True
    seen_between: list[Triple] = field(default_factory=list)
    seen_on_circle: list[tuple[str, str]] = field(default_factory=list)

    def connect(self, a: str, b: str) -> None:
        if a != b:
            self.segments[segment(a, b)] = None

    def put_between(self, a: str, point: str, b: str) -> None:
        self.connect(a, b)
        if len({a, point, b}) == 3:
            self.betweens[a, point, b] = None

    def align(self, a: str, point: str, b: str) -> None:
        self.connect(a, b)
        if len({a, point, b}) == 3:
            self.aligned[a, point, b] = None

    def said_between(self, a: str, b: str) -> set[str]:
        """The points that are said outright to be between two others."""
        return {point for first, point, last in self.betweens if {first, last} == {a, b}}

    def lines(self) -> list[Line]:
        """Maximal lines, each with its points in order. Without coordinates, that order is only one that may be."""
        # Straightest first, so that when two incidences clash, names do not pick the winner.
        stated = sorted(self.betweens, key=self._bend)
        seen = sorted(self.betweens_as_drawn(), key=self._bend)
        line_of: dict[Segment, Line] = {}  # its points are in alphabetical order as yet
        self.seen_between = []
        for points in [*stated, *self.aligned, *seen, *self.segments]:
            clock.check()
            if set(points).issubset(line_of.get((min(points), max(points)), ())):
                continue
            merged = _merged(points, line_of)
            is_stated = points in self.betweens or points in self.aligned
            slack = CROOKED if is_stated else 2 * ON_A_LINE
            if len(merged) > len(points) > 2 and self._along(merged, slack) is None:
                continue  # one stray incidence would fold two lines into one
            if len(points) == 3 and not is_stated:
                self.seen_between.append(points)
            line_of.update(dict.fromkeys(combinations(merged, 2), merged))
        return sorted(self._in_order(points, stated + seen) for points in set(line_of.values()))

    def betweens_as_drawn(self) -> Iterator[Triple]:
        """Points drawn on a segment, and then segments that meet end to end in a straight line."""
        at = self.coordinates if self.shows_incidences else {}
        distances = {(a, b): abs(at[a] - at[b]) for a, b in combinations(sorted(at), 2)}
        near = ON_A_LINE * max(distances.values(), default=0)
        # Of two points drawn on top of each other, coordinates cannot tell which lies on what.
        twins = {point for pair in distances if distances[pair] < near for point in pair}
        drawn = list(filter(distances.get, self.segments))
        for a, b in drawn:
            clock.check()
            start, span = at[a], at[b] - at[a]
            reach = near / abs(span)
            for point, place in at.items():
                offset = (place - start) / span  # along the segment, and across it
                if abs(offset.imag) >= reach or not 0 < offset.real < 1 or point in (a, b):
                    continue
                if point not in twins and self._is_straight((a, point, b), STRAIGHT_THROUGH):
                    yield a, point, b
        for point, ends in adjacency(drawn).items():
            for a, b in combinations(ends, 2):
                if self._is_straight((a, point, b), STRAIGHT):
                    yield a, point, b

    def _is_straight(self, path: Triple, tolerance: float) -> bool:
        """What the problem names as a corner is never straight."""
        clock.check()
        if path in self.corners or path[::-1] in self.corners:
            return False
        return self._bend(path) < tolerance and frozenset(path) not in self.bent

    def _bend(self, path: Triple) -> float:
        """How far from straight three points are drawn, in degrees; 0 without coordinates."""
        a, middle, b = map(self.coordinates.get, path)
        if a is None or middle is None or b is None:
            return 0.0
        return geometry.angle(middle - a, 0, b - middle)

    def _along(self, points: Line, slack: float = CROOKED) -> list[str] | None:
        """The points that have coordinates, in order; None if they are plainly not in line."""
        at = self.coordinates
        placed = [point for point in points if point in at]
        if len(placed) < 3:
            return []
        start, end = max(combinations(placed, 2), key=lambda pair: abs(at[pair[0]] - at[pair[1]]))
        span = at[end] - at[start] or 1
        offsets = {point: (at[point] - at[start]) / span for point in placed}
        if any(abs(offset.imag) >= slack for offset in offsets.values()):
            return None
        return sorted(placed, key=lambda point: offsets[point].real)

    def _in_order(self, points: Line, betweens: list[Triple]) -> Line:
        """By coordinates, and for points that have none, so as to agree best with the betweens."""
        if len(points) == 2:
            return points
        order = tuple(self._along(points) or ())
        rest = [point for point in points if point not in order]
        stated = list(filter(set(points).issuperset, betweens))
        if not order and len(points) <= MOST_PERMUTED:
            order = max(permutations(points), key=lambda trial: _agreement(trial, stated))
        else:
            middles = [point for _, point, _ in stated]
            for point in sorted(rest, key=middles.count):
                clock.check()
                trials = [(*order[:i], point, *order[i:]) for i in range(len(order), -1, -1)]
                order = max(trials, key=lambda trial: _agreement(trial, stated))
        return min(order, order[::-1])


def _merged(points: Sequence[str], line_of: dict[Segment, Line]) -> Line:
    """The points with every line that they are on: lines that share two points are one line."""
    merged = set(points)
    while True:
        line = tuple(sorted(merged))
        for pair in combinations(line, 2):
            merged.update(line_of.get(pair, ()))
        if len(merged) == len(line):
            return line


def _agreement(order: Line, betweens: list[Triple]) -> int:
    """How many of the betweens an order satisfies."""
    index = {point: i for i, point in enumerate(order)}
    present = filter(set(order).issuperset, betweens)
    return sum((index[a] < index[point]) == (index[point] < index[b]) for a, point, b in present)
