"""Draw a problem as a textbook would: the figure, with its givens as labels and marks."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from PIL import Image

from geokit.language import Node, Term, read_literals, show, subterms
from geokit.parsing.image.canvas import Canvas, Style
from geokit.parsing.image.marks import Array
from geokit.problem import Problem, ProblemError

Part = tuple[str, tuple[str, ...]]  # such as ("Angle", ("A", "B", "C"))
ARITHMETIC = {"Add", "Sub", "Mul", "Div", "Neg", "Pow", "SqrtOf", "Pi"}


def unit(vector: Array) -> Array:
    return vector / max(float(np.hypot(*vector)), 1e-9)


def normal(vector: Array) -> Array:
    return unit(np.array([-vector[1], vector[0]]))


def polar(angle: float) -> Array:
    return np.array([np.cos(angle), np.sin(angle)])


def bearing(vector: Array) -> float:
    return float(np.arctan2(vector[1], vector[0]) % (2 * np.pi))


def distance(a: Array, b: Array) -> float:
    return float(np.hypot(*(a - b)))


def arc(centre: Array, radius: float, start: float, sweep: float) -> Array:
    angles = np.linspace(start, start + sweep, max(10, int(abs(sweep) * 14)))
    return centre + radius * np.array([polar(angle) for angle in angles])


def draw(problem: Problem, size: int) -> Image.Image:
    if len(problem.points) < 2 or len(set(problem.points.values())) < 2:
        raise ProblemError("a problem needs the coordinates of its points to be drawn")
    if not 100 <= size <= 4000:
        raise ValueError(f"size must be from 100 to 4000 pixels, not {size}")
    return Page(problem, size).draw()


class Page:
    def __init__(self, problem: Problem, size: int) -> None:
        self.problem, self.terms = problem, read_literals(problem.literals)[0]
        self.at = {name: np.array(place, float) for name, place in problem.points.items()}
        reaches = [self.at[centre] + way * radius for centre, radius in self._circles().values() for way in (-1, 1)]
        extent = np.array([*self.at.values(), *reaches])
        scale, margin = 0.7 * size / np.ptp(extent, axis=0).max(), 0.15 * size
        self.at = {name: (place - extent.min(axis=0)) * scale + margin for name, place in self.at.items()}
        width, height = np.round(np.ptp(extent, axis=0) * scale + 2 * margin).astype(int).tolist()
        self.em = round(size / (20 if len(self.at) < 9 else 25))
        self.canvas = Canvas(width, height, Style(stroke=size / 180, text_size=self.em))
        self.segments = [(a, b) for a, b in problem.segments if a in self.at and b in self.at]

    def draw(self) -> Image.Image:
        equations = [term.args for term in self.terms if term.head == "Equals" and len(term.args) == 2]
        for left, right in equations:
            if "Shaded" in str(left):
                self._shade(right, True)
        for centre, radius in self._circles().values():
            self.canvas.circle(self.at[centre], radius)
        for a, b in self.segments:
            self.canvas.segment(self.at[a], self.at[b])
        for name, place in self.at.items():
            ways = [
                unit(self.at[other] - place)
                for pair in self.segments
                if name in pair
                for other in pair
                if other != name
            ]
            corner = any(abs(u @ normal(v)) > 0.1 for u, v in combinations(ways, 2))
            self.canvas.point(place, 0 if corner and name not in self.problem.circles else 1.7)
        self._marks()
        labels = [(self._part(part), value) for pair in equations for part, value in (pair, pair[::-1])]
        for part, value in sorted(((part, value) for part, value in labels if part), key=lambda label: label[0][0]):
            self._label(part, value)
        for name, place in self.at.items():
            ways = [polar(angle) for angle in np.arange(24) * np.pi / 12]
            spots = [
                place + way * (0.25 * self.em + abs(way) @ self.canvas.text_size(name) / 2 + 0.1 * self.em)
                for way in ways
            ]
            self.canvas.text(max(spots, key=lambda spot: self.canvas.clearance(spot, name)), name)
        return self.canvas.image()

    def _circles(self) -> dict[Any, tuple[str, float]]:
        circles = {}
        for term in self.terms:
            if term.head == "PointLiesOnCircle" and isinstance(circle := term.args[1], Term):
                point, centre = self._names(term.args[0]) or (str(term.args[0]),), str(circle.args[0])
                if point[0] in self.at and centre in self.at:
                    circles[circle.args] = (centre, distance(self.at[centre], self.at[point[0]]))
        return circles

    def _names(self, node: Node) -> tuple[str, ...]:
        """The points that a shape is named by, if all have a place."""
        known = isinstance(node, Term) and all(argument in self.at for argument in node.args)
        return tuple(map(str, node.args)) if known and isinstance(node, Term) else ()

    def _part(self, node: Node) -> Part | None:
        shape = node.args[0] if isinstance(node, Term) and node.head in ("LengthOf", "MeasureOf") else node
        if not isinstance(shape, Term) or (shape.head == "Arc" and isinstance(node, Term) and node.head == "LengthOf"):
            return None
        names = self._names(shape)
        if shape.head == "Angle" and len(names) == 1:
            ends = [end for pair in self.segments if names[0] in pair for end in pair if end != names[0]]
            widest = sorted(
                combinations(ends, 2), key=lambda pair: self._arm(names[0], pair[0]) @ self._arm(names[0], pair[1])
            )
            names = (widest[0][0], names[0], widest[0][1]) if widest else ()
        if (shape.head, len(names)) not in (("Line", 2), ("Angle", 3), ("Arc", 2), ("Arc", 3)):
            return None
        return shape.head, min(names, names[::-1])

    def _arm(self, vertex: str, end: str) -> Array:
        return unit(self.at[end] - self.at[vertex])

    def _marks(self) -> None:
        pairs = [(term.head, [self._part(side) for side in term.args]) for term in self.terms]
        lines = [(head, [part for part in parts if part]) for head, parts in pairs if len(parts) == 2 and all(parts)]
        for head, parts in lines:
            if head == "Perpendicular":
                self._right_angle(parts[0][1], parts[1][1])
        equal = [parts for head, parts in lines if head in ("Equals", "Congruent")]
        parallel = [parts for head, parts in lines if head == "Parallel"]
        for kind, related in (("Line", equal), ("Angle", equal), ("Line", parallel)):
            for strokes, group in enumerate(
                _classes([parts for parts in related if parts[0][0] == parts[1][0] == kind]), 1
            ):
                for _, names in group:
                    a, *_, b = places = [self.at[name] for name in names]
                    if kind == "Angle":
                        self.canvas.angle_arcs(a, places[1], b, strokes)
                    elif related is equal:
                        self.canvas.ticks(a, b, strokes)
                    else:
                        a, b = (a, b) if (b - a) @ [1, -0.9] > 0 else (b, a)
                        self.canvas.parallel(*self._clear_stretch(a, b, bool(equal)), strokes)

    def _clear_stretch(self, a: Array, b: Array, off_centre: bool) -> tuple[Array, Array]:
        """The longest piece of a segment that has no point in it."""
        on = [p for p in self.at.values() if distance(a, p) + distance(p, b) < 1.0005 * distance(a, b)]
        on.sort(key=lambda p: distance(a, p))
        start, end = max(pairwise(on), key=lambda pair: distance(*pair))
        return start, start + (end - start) * (0.6 if off_centre else 1)

    def _right_angle(self, first: tuple[str, ...], second: tuple[str, ...]) -> None:
        (a, b), (c, d) = ([self.at[name] for name in names] for names in (first, second))
        vertex = a + unit(b - a) * float(((c + d) / 2 - a) @ unit(b - a))
        vertex = min(self.at.values(), key=lambda place: distance(place, vertex))
        u, v = (max(ends, key=lambda end: distance(end, vertex)) for ends in ((a, b), (c, d)))
        self.canvas.right_angle(u, vertex, v)

    def _label(self, part: Part, value: Node) -> None:
        kind, names = part
        places = [self.at[name] for name in names]
        if number := re.fullmatch(r"(?:MeasureOf\()?Angle\((\d+)\)+", str(value)):
            text = number[1]
        elif any(isinstance(node, Term) and node.head not in ARITHMETIC for node in subterms(value)):
            return
        elif kind == "Angle" and value == 90:
            return self.canvas.right_angle(*places)
        else:
            text = _typeset(value)
            text = text if kind == "Line" else f"({text})°" if " " in text else f"{text}°"
        half = self.canvas.text_size(text) / 2
        if kind == "Angle":
            inward = unit(unit(places[0] - places[1]) + unit(places[2] - places[1]))
            anchor = places[1] + inward * 0.9 * self.em
            spots = [
                places[1] + inward * self.em * reach for reach in np.arange(1, 2.2 + 1.5 * half[0] / self.em, 0.15)
            ]
        else:
            anchor, ways = self._beside(kind, names)
            spots = [anchor + way * (abs(way) @ half + gap * self.em) for gap in (0.3, 0.6) for way in ways]
            inner = [
                p
                for p in self.at.values()
                if distance(places[0], p) + distance(p, places[1]) < 1.0005 * distance(*places[:2])
            ]
            if kind == "Line" and len(inner) > 2:
                return self.canvas.dimension(
                    places[0], places[1], ways[0] * (abs(ways[0]) @ half + 1.4 * self.em), text, 0.2
                )
        for spot in spots:
            if self.canvas.clearance(spot, text) > 0.12 * self.em:
                return self.canvas.text(spot, text)
        self._point_to(anchor, text)

    def _beside(self, kind: str, names: tuple[str, ...]) -> tuple[Array, list[Array]]:
        """The middle of a segment or an arc, and the ways off it, outward first."""
        a, b = self.at[names[0]], self.at[names[-1]]
        if kind == "Arc" and self._circles():
            name, radius = min(
                self._circles().values(), key=lambda c: sum(abs(distance(self.at[c[0]], p) - c[1]) for p in (a, b))
            )
            centre, out = self.at[name], normal(b - a)
            out = out if out @ (self.at[names[1]] - a if len(names) == 3 else a - centre) >= 0 else -out
            return centre + radius * out, [out, -out]
        out = normal(b - a)
        out = out if out @ (a - np.mean(list(self.at.values()), axis=0)) >= 0 else -out
        return (a + b) / 2, [out, -out]

    def _point_to(self, tip: Array, text: str) -> None:
        """There is no room beside the part, so write the label further off, with an arrow."""
        half = self.canvas.text_size(text) / 2
        places = [(way, reach * self.em) for reach in (1.5, 2.2, 3) for way in map(polar, np.arange(16) * np.pi / 8)]

        def centre(way: Array, reach: float) -> Array:
            return tip + way * (reach + min((half + 0.15 * self.em) / np.maximum(abs(way), 1e-6)))

        way, reach = max(
            places, key=lambda p: min(self.canvas.clearance(centre(*p), text), 0.7 * self.em) - 0.05 * p[1]
        )
        self.canvas.text(centre(way, reach), text)
        self.canvas.leader(tip + way * reach, tip, 0.2)

    def _shade(self, node: Node, filled: bool) -> None:
        if not isinstance(node, Term):
            return
        if node.head in ("Add", "Sub", "AreaOf"):
            for n, argument in enumerate(node.args):
                self._shade(argument, filled != (node.head == "Sub" and n == 1))
            return
        places = [self.at[name] for name in self._names(node)]
        if node.head == "Circle":
            circles = self._circles()
            same = (
                [circles[node.args]] if node.args in circles else [c for c in circles.values() if c[0] == node.args[0]]
            )
            places = [*arc(self.at[same[0][0]], same[0][1], 0, 2 * np.pi)] if same else []
        elif node.head in ("Sector", "CircularSegment") and len(places) == 3:
            centre, a, b = places
            sweep = (bearing(b - centre) - bearing(a - centre) + np.pi) % (2 * np.pi) - np.pi
            places = [
                *arc(centre, distance(centre, a), bearing(a - centre), sweep),
                *[centre] * (node.head == "Sector"),
            ]
        if len(places) > 2:
            self.canvas.fill(np.array(places), self.canvas.style.fill if filled else self.canvas.style.paper)


def _classes(pairs: list[list[Part]]) -> Iterator[list[Part]]:
    """The groups that pairs of equal parts fall into."""
    groups: list[set[Part]] = []
    for pair in map(set, pairs):
        groups = [group for group in groups if not group & pair] + [
            pair.union(*(group for group in groups if group & pair))
        ]
    return map(sorted, groups)


def _typeset(value: Node) -> str:
    text = show(value) if not isinstance(value, Fraction) else f"{float(value):g}"
    text = re.sub(r"(?:SqrtOf|sqrt)\(([^()]*)\)", r"\\sqrt{\1}", text.replace(" ", "")).replace("*", "")
    text = re.sub(r"(\()?(\d+)/(\d+)(?(1)\))", r"\\frac{\2}{\3}", text)
    return re.sub(r"(?<=[\w})])([+-])", r" \1 ", text)
