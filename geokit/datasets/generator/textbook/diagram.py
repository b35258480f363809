"""A diagram: one figure, built up in pieces, and the steps that lead from one thing in it to another.

A *node* is a quantity or a statement, written as a phrase: "AB", "∠ABC", "congruent ABD ACE".
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise, permutations
from random import Random

import numpy as np

from geokit.datasets.generator.chain import is_whole
from geokit.datasets.generator.construction import Points
from geokit.datasets.generator.phrases import FigurePhrase, read
from geokit.datasets.generator.sketch import line_through
from geokit.datasets.generator.textbook.reasons import RULES
from geokit.geometry import angle, sides

Segment = tuple[str, str]
Build = Callable[[Random], Points]  # a figure whose measures are mostly whole numbers

SAMPLES = 24  # figures, on which quantities are tested for depending on each other
SAME_ANGLE = 1e-4  # degrees
SHAPE = re.compile(r"(\w+)\(([A-Z](?:,[A-Z])+)\)")


@dataclass(frozen=True)
class Piece:
    """Some new points, what is drawn with them, and what is said of them."""

    points: str
    segments: tuple[Segment, ...]
    facts: tuple[FigurePhrase, ...]


@dataclass(frozen=True)
class Step:
    reason: str
    premises: tuple[str, ...]
    conclusion: str
    cites: str = ""  # the first point of each piece whose facts it rests on
    triangle: str = ""  # that it looks at, where its nodes may not name the corners

    @property
    def rules(self) -> tuple[str, ...]:
        return RULES[self.reason]

    @cached_property
    def segments(self) -> list[Segment]:
        named = [segment for node in (*self.premises, self.conclusion) for segment in segments_of(node)]
        return named + sides(self.triangle)

    @cached_property
    def points(self) -> frozenset[str]:
        return frozenset(re.findall("[A-Z]", " ".join([*self.premises, self.conclusion, self.cites, self.triangle])))


def segments_of(node: str) -> Iterator[Segment]:
    """What must be drawn for a node to be seen."""
    for shape, letters in SHAPE.findall(read(node).literals[0]):
        points = letters.split(",")
        if shape in ("Line", "Angle"):
            yield from pairwise(points)
        elif shape not in ("Arc", "Sector"):
            yield from sides(points)


def drawn_by(*parts: Piece | Step) -> list[tuple[str, str]]:
    return [segment for part in parts for segment in part.segments]


def lines_through(segments: Iterable[Segment], points: Points) -> tuple[tuple[str, ...], ...]:
    """The segments with the points on them, less those that are part of another."""
    lines = {frozenset(line): line for line in (line_through(a, b, points) for a, b in segments)}
    return tuple(line for on, line in lines.items() if not any(on < other for other in lines))


@dataclass(frozen=True, eq=False)
class Diagram:
    build: Build
    pieces: tuple[Piece, ...]
    written: tuple[Step, ...]

    @property
    def name(self) -> str:
        return self.build.__name__

    @cached_property
    def figures(self) -> list[Points]:
        rng = Random(self.name)
        return [self.build(rng) for _ in range(SAMPLES)]

    @cached_property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """All that any of its problems may draw."""
        segments = drawn_by(*self.pieces, *self.written)
        return lines_through(segments, self.figures[0])

    @cached_property
    def steps(self) -> list[Step]:
        """The written ones, with one name for each quantity, and those that hold in any figure of these lines."""
        steps = []
        for step in self.written:
            premises = tuple(map(self._node, step.premises))
            steps.append(Step(step.reason, premises, self._node(step.conclusion), step.cites))
        units = {read(node).unit for step in steps for node in (*step.premises, step.conclusion)}
        if "angle" in units:
            steps += [*self._in_triangles(), *self._at_points()]
        if "length" in units:
            steps += self._along_lines()
        return list(dict.fromkeys(steps))

    @cached_property
    def measures(self) -> dict[str, np.ndarray]:
        """Each quantity, in every sample figure."""
        nodes = dict.fromkeys(node for step in self.steps for node in (*step.premises, step.conclusion))
        quantities = {node: read(node) for node in nodes if read(node).unit}
        return {node: np.array([one.measure(z) for z in self.figures]) for node, one in quantities.items()}

    @cached_property
    def givable(self) -> list[str]:
        """The quantities that are whole in some of its figures."""
        return [node for node, values in self.measures.items() if any(map(is_whole, values / read(node).grain))]

    @cached_property
    def hypotheses(self) -> set[str]:
        """The pieces that say more than where a point lies, so that a problem which has one should use it."""
        return {letter for step in self.written for letter in step.cites}

    def pieces_with(self, points: Iterable[str]) -> list[Piece]:
        """Those that bring in these points, and the earlier ones that they are built on."""
        needed = set(points)
        kept = []
        for piece in reversed(self.pieces):
            if needed & set(piece.points):
                kept.append(piece)
                needed.update(*(fact.points for fact in piece.facts), *piece.segments)
        return kept[::-1]

    def _size(self, a: str, vertex: str, b: str) -> float:
        z = self.figures[0]
        return angle(z[a], z[vertex], z[b])

    def _joined(self, a: str, b: str) -> bool:
        return any(a in line and b in line for line in self.lines)

    @cached_property
    def _rays(self) -> dict[str, list[str]]:
        """At each point, the lines that leave it, each named by the point on it that is brought in first."""
        points = "".join(piece.points for piece in self.pieces)
        rays: dict[str, list[str]] = {vertex: [] for vertex in points}
        for vertex, end in permutations(points, 2):
            if self._joined(vertex, end) and all(self._size(end, vertex, old) > SAME_ANGLE for old in rays[vertex]):
                rays[vertex].append(end)
        return rays

    def _angle(self, a: str, vertex: str, b: str) -> str:
        first, second = sorted(min(self._rays[vertex], key=lambda ray: self._size(end, vertex, ray)) for end in (a, b))
        return f"∠{first}{vertex}{second}"

    def _node(self, written: str) -> str:
        phrase = read(written)
        if phrase.unit == "angle":
            return self._angle(*phrase.points)
        if phrase.unit == "length":
            return "".join(sorted(phrase.points))
        return written

    def _is_straight(self, a: str, vertex: str, b: str) -> bool:
        return self._size(a, vertex, b) > 180 - SAME_ANGLE

    def _in_triangles(self) -> Iterator[Step]:
        for triangle in map("".join, combinations(self._rays, 3)):
            if not all(self._joined(*side) for side in sides(triangle)):
                continue
            if not SAME_ANGLE < self._size(*triangle) < 180 - SAME_ANGLE:
                continue
            inner = {b: self._angle(a, b, c) for a, b, c in permutations(triangle)}
            yield from each_way("angle sum", list(inner.values()), triangle=triangle)
            for a, b, c in permutations(triangle):
                for outer in self._rays[b]:
                    if self._is_straight(a, b, outer):
                        nodes = [inner[a], inner[c], self._angle(outer, b, c)]
                        yield from each_way("exterior angle", nodes, triangle=triangle)

    def _at_points(self) -> Iterator[Step]:
        for vertex, rays in self._rays.items():
            for (a, b), inner in ((pair, ray) for pair in combinations(rays, 2) for ray in rays if ray not in pair):
                parts = [self._angle(a, vertex, inner), self._angle(inner, vertex, b)]
                gap = self._size(a, vertex, inner) + self._size(inner, vertex, b) - self._size(a, vertex, b)
                if self._is_straight(a, vertex, b):
                    yield from each_way("straight line", parts)
                    for opposite in rays:
                        if self._is_straight(inner, vertex, opposite):
                            yield from each_way("vertical angles", [parts[0], self._angle(b, vertex, opposite)])
                elif gap < SAME_ANGLE:
                    yield from each_way("addition", [*parts, self._angle(a, vertex, b)])

    def _along_lines(self) -> Iterator[Step]:
        for line in self.lines:
            for three in combinations(line, 3):
                yield from each_way("addition", ["".join(sorted(pair)) for pair in combinations(three, 2)])


def each_way(
    reason: str, nodes: list[str], always: Iterable[str] = (), cites: str = "", triangle: str = ""
) -> Iterator[Step]:
    """Any one of the nodes follows from the others."""
    for node in nodes:
        yield Step(reason, (*always, *(other for other in nodes if other != node)), node, cites, triangle)


DIAGRAMS: list[Diagram] = []


def diagram(pieces: str, steps: str) -> Callable[[Build], Diagram]:
    """Register a figure. Both arguments have one entry to a line.

    The piece "D: AD: on D BC, bisects AD BAC" brings in D, draws AD and states two facts. The step
    "bisector by D: AB, AC, BD, DC" rests on that piece, and gives any one of the nodes from the others. Nodes before a
    "|" are always premises. Of "AB ~ AM ~ MB", any one gives any other. A ";" starts another step with the same reason.
    """

    def register(build: Build) -> Diagram:
        found = [step for line in steps.strip().splitlines() for step in _steps(line.strip())]
        DIAGRAMS.append(Diagram(build, tuple(map(_piece, pieces.strip().splitlines())), tuple(found)))
        return DIAGRAMS[-1]

    return register


def _listed(text: str, separator: str = ",") -> list[str]:
    return [part.strip() for part in text.split(separator) if part.strip()]


def _piece(line: str) -> Piece:
    points, paths, facts = line.split(":")
    segments = tuple(pair for path in paths.split() for pair in pairwise(path))
    return Piece(points.strip(), segments, tuple(map(read, _listed(facts))))


def _steps(line: str) -> Iterator[Step]:
    heading, clauses = line.split(":")
    reason, cites = re.split(r" by (?=[A-Z]\b)|$", heading, maxsplit=1)
    for clause in clauses.split(";"):
        always, _, nodes = clause.rpartition("|")
        groups = map(list, combinations(_listed(nodes, "~"), 2)) if "~" in nodes else [_listed(nodes)]
        for group in groups:
            yield from each_way(reason, group, _listed(always), cites.replace(" ", ""))
