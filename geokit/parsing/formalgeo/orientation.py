"""Which way round the triangles of a figure go. FormalGeo says so many times over, and now and then both ways."""

from collections.abc import Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise

from geokit.geometry import sides
from geokit.problem import ProblemError

Points = tuple[str, ...]


def _turned(triangle: Points) -> Points:
    """One name for ABC, BCA and CAB."""
    first = triangle.index(min(triangle))
    return triangle[first:] + triangle[:first]


def whole_lines(lines: Sequence[Points]) -> list[Points]:
    """Lines that share two points, made one. Raises ProblemError if that leaves the order open: a letter is wrong."""
    whole: list[Points] = []
    for line in sorted(lines, key=len, reverse=True):
        while other := next((known for known in whole if len({*known} & {*line}) > 1), None):
            whole.remove(other)
            line = _joined(other, line)
        whole.append(line)
    return whole


def _joined(first: Points, second: Points) -> Points:
    for direction in (second, second[::-1]):
        steps = [*pairwise(first), *pairwise(direction)]
        sorter: TopologicalSorter[str] = TopologicalSorter()
        for before, after in steps:
            sorter.add(after, before)
        with suppress(CycleError):
            order = tuple(sorter.static_order())
            if all(step in steps for step in pairwise(order)):
                return order
    shared = " and ".join(point for point in first if point in second)
    raise ProblemError(
        f"Collinear({''.join(first)}) and Collinear({''.join(second)}) share {shared}, so they are one line, "
        "but they do not put its points in one order: correct a letter, or list them in one Collinear"
    )


def outline(faces: Sequence[Points], orientation: "Orientation") -> Points:
    """The way round several faces that lie side by side; empty unless they make one piece with no hole."""
    steps = [step for face in faces for a, b in sides(face) for step in pairwise(orientation.path(a, b))]
    outer = [(a, b) for a, b in steps if (b, a) not in steps]
    following = dict(outer)
    if len(faces) < 2 or not outer or len(following) < len(outer):
        return ()
    loop = [outer[0][0]]
    while (point := following.pop(loop[-1], None)) is not None:
        loop.append(point)
    if following or loop[0] != loop[-1]:
        return ()
    return tuple(loop[1:])


class Orientation:
    """`stated` holds the polygons that go round anticlockwise, but none that follows from those before it."""

    def __init__(self, lines: Sequence[Points]) -> None:
        self.stated: list[Points] = []
        self._known: set[Points] = set()
        self._lines: dict[Points, Points] = {}  # the line through two points, in their direction
        for line in sorted(lines, key=len):
            for direction in (line, line[::-1]):
                self._lines.update(dict.fromkeys(combinations(direction, 2), direction))

    def is_straight(self, a: str, b: str, c: str) -> bool:
        return c in self._lines.get((a, b), (a, b))

    def path(self, a: str, b: str) -> Points:
        """The points from a to b."""
        line = self._lines.get((a, b), (a, b))
        return line[line.index(a) : line.index(b) + 1]

    def add(self, polygon: Points) -> bool:
        """Say that it goes round anticlockwise. False, and nothing is said, if it is known to go the other way."""
        if len(set(polygon)) < len(polygon):
            return True
        turns = zip(polygon[-1:] + polygon, polygon, polygon[1:] + polygon)
        corners = tuple(b for a, b, c in turns if not self.is_straight(a, b, c))
        if len(corners) == 3:
            return self._add_triangle(corners)
        if len(corners) > 3:
            if all(_turned(three[::-1]) in self._known for three in combinations(corners, 3)):
                return False
            if _turned(corners) not in self.stated:
                self.stated.append(_turned(corners))
        return True

    def _add_triangle(self, triangle: Points) -> bool:
        """A point to the left of a segment is to the left of its whole line."""
        if _turned(triangle) in self._known:
            return True
        following = {_turned(triangle)}
        pending = [triangle]
        while pending:
            a, b, c = pending.pop()
            for p, q, apex in ((a, b, c), (b, c, a), (c, a, b)):
                line = self._lines.get((p, q), ())
                new = {_turned((*pair, apex)) for pair in combinations(line, 2) if apex not in line} - following
                following |= new
                pending += new
        if any(_turned(one[::-1]) in self._known for one in following):
            return False
        self._known |= following
        self.stated.append(triangle)
        return True
