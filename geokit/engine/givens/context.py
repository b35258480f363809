"""What a name in a literal refers to: "angle B", "the triangle", "arc AB", "line m"."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations, count
from string import ascii_uppercase

from geokit import geometry
from geokit.engine.figure import Circle, Drawing, Figure
from geokit.engine.figure.circles import centre_of
from geokit.engine.statements import Polygon, Statement, canonical, rotations, sides
from geokit.language import PREDICATES, Node, Term, show, subterms

SIZES = {
    "Triangle": 3,
    **dict.fromkeys(("Quadrilateral", "Parallelogram", "Rectangle", "Rhombus", "Square", "Trapezoid", "Kite"), 4),
    **{"Pentagon": 5, "Hexagon": 6, "Heptagon": 7, "Octagon": 8, "Nonagon": 9, "Decagon": 10, "Dodecagon": 12},
    **{"Polygon": 0, "Shape": 0},
}
ARCS = ("Arc", "Sector", "CircularSegment", "Semicircle")
NEARLY_PARALLEL = 6  # degrees; only ever used to tell which lines or which shape a literal means


class UnclearError(ValueError):
    """A literal that is well formed, but names nothing in this figure."""


def unwrap(node: Node) -> tuple[Node, set[str]]:
    """Regular(Blue(Hexagon(…))) is a hexagon and two adjectives."""
    adjectives = set()
    while isinstance(node, Term) and PREDICATES[node.head].kind == "wrapper":
        adjectives.add(node.head)
        node = node.args[0]
    return node, adjectives


def head(node: Node) -> str:
    node, _ = unwrap(node)
    return node.head if isinstance(node, Term) else ""


def names(node: Node) -> tuple[str, ...]:
    node, _ = unwrap(node)
    return tuple(arg for arg in node.args if isinstance(arg, str)) if isinstance(node, Term) else ()


def point(node: Node) -> str:
    if isinstance(node, str):
        return node
    if head(node) != "Point":
        raise UnclearError(f"{show(node)} is not a point")
    return names(node)[0]


class Context:
    def __init__(self, drawing: Drawing, terms: list[Term]) -> None:
        self.drawing = drawing
        self.terms = terms
        self.subterms = list(dict.fromkeys(sub for term in terms for sub in subterms(term) if isinstance(sub, Term)))
        self.implied: list[Statement] = []  # what a literal says in passing, as Find(AreaOf(Square(…))) does
        self.doubts: list[str] = []
        self._polygons: dict[Term, Polygon] = {}
        self._drawn: object = None
        self.redraw()

    def redraw(self) -> None:
        drawing = self.drawing
        drawn = (len(drawing.segments), len(drawing.betweens), len(drawing.corners))
        self.figure: Figure = Figure(drawing, self.figure.lines if drawn == self._drawn else drawing.lines())
        self._drawn = drawn

    def stated(self, *heads: str) -> list[Term]:
        return [term for term in self.terms if term.head in heads]

    def spelling(self, letter: str) -> str:
        """A variable's name. An X is an x when the goal asks for x and nothing else mentions it."""
        goal = self.terms[-1].args[0]
        if isinstance(goal, str) and letter != goal and letter.lower() == goal.lower():
            return letter if any(goal in term.args for term in self.subterms if term.head != "Find") else goal
        return letter

    def new_point(self, prefer: str = "") -> str:
        used = {*self.figure.points, *self.drawing.on_circle, *(p for side in self.drawing.segments for p in side)}
        used |= {name for term in self.subterms for name in names(term)}
        fresh = (f"{letter}{n or ''}" for n in count() for letter in prefer + ascii_uppercase)
        name = next(name for name in fresh if name not in used)
        self.figure.lines_through[name] = []
        self.figure.__dict__.pop("points", None)
        return name

    def segment(self, node: Node) -> tuple[str, str]:
        ends = names(node)
        if head(node) == "Line" and len(ends) == 2 and ends[0] != ends[1]:
            return ends[0], ends[1]
        if head(node) == "Line":
            for term in self.stated("Equals"):
                for name, other in (term.args, term.args[::-1]):
                    if name == node and head(other) == "Line" and len(set(names(other))) == 2:
                        return self.segment(other)
        raise UnclearError(f"the figure does not say which segment {show(node)} is")

    def corner(self, node: Node) -> tuple[str, str, str]:
        """An angle's three points. Named by its vertex alone, it is the polygon's angle there."""
        points, figure = names(node), self.figure
        if len(points) == 3 and len(set(points)) == 3:
            return points[0], points[1], points[2]
        if len(points) == 1:
            vertex = points[0]
            pairs = list(figure.angles_at(vertex))
            for polygon in [] if len(pairs) < 2 else [*self.drawing.polygons, *figure.outlines]:
                if vertex in polygon:
                    turned = rotations(polygon)[polygon.index(vertex)]
                    return turned[-1], vertex, turned[1]
            if len(pairs) > 1:
                # Sides that enclose nothing, such as an extension, do not count.
                pairs = [(a, b) for a, b in pairs if self._closes(a, vertex, b)]
                pairs = [
                    (a, b)
                    for a, b in pairs
                    if not any(figure.inside_angle(c, vertex, d, p) for c, d in pairs for p in (a, b))
                ]
            if len(pairs) == 1:
                return pairs[0][0], vertex, pairs[0][1]
        raise UnclearError(f"the figure does not say which angle {show(node)} is")

    def _closes(self, a: str, vertex: str, b: str) -> bool:
        angle = self.figure.angle(a, vertex, b)
        return any(p == vertex and self.figure.angle(q, p, r) == angle for p, q, r in self.figure.corners)

    def circle_name(self, node: Node) -> str:
        """The circle that Circle(O) or Circle($) means, which is added to the drawing if it is not there."""
        if head(node) != "Circle" and not isinstance(node, str):
            raise UnclearError(f"{show(node)} is not a circle")
        centre, circles = node if isinstance(node, str) else names(node)[0], self.drawing.on_circle
        if centre.startswith("$"):
            index = int(centre[1:]) - 1 if centre[1:].isdigit() else 0
            if len(circles) > 1 and centre == "$":
                raise UnclearError("there are several circles")
            centre = sorted(circles)[index] if 0 <= index < len(circles) else self.new_point("OP")
        circles.setdefault(centre, {})
        return centre

    def circle(self, node: Node) -> Circle:
        name = self.circle_name(node)
        if all(circle.name != name for circle in self.figure.circles):
            self.redraw()
        return self.figure.circle(name)

    def arc_points(self, node: Node) -> tuple[str, tuple[str, ...]]:
        """The circle of an arc or a sector, and its two ends, with a point between them if one is named."""
        points, circles = names(node), self.drawing.on_circle
        if len(points) == 1 and head(node) != "Arc":
            found = [(name, tuple(on)) for name, on in circles.items() if len(on) == 2]
            if len(found) == 1:
                return found[0]
        centres = [name for name in circles if centre_of(name) in points]
        about_an_end = len(points) == 2 and centres and not any(all(p in on for p in points) for on in circles.values())
        if about_an_end and len(on := circles[centres[0]]) == 2:
            return centres[0], tuple(on)  # it names the centre for one end, but the circle has only one arc
        if len(set(points)) != len(points) or len(points) < 2 or about_an_end:
            raise UnclearError(f"the figure does not say which arc {show(node)} is")
        holding = [name for name in sorted(circles) if all(p in circles[name] for p in points)]
        centred = [name for name in sorted(circles) if centre_of(name) in points and len(points) == 3]
        if holding:
            return holding[0], points
        if centred or head(node) != "Arc":
            name = max(centred, key=lambda name: sum(p in circles[name] for p in points), default=points[0])
            return name, tuple(p for p in points if p != centre_of(name))
        name = max(sorted(circles), key=lambda name: sum(p in circles[name] for p in points), default="")
        return name or self.circle_name("$"), points

    def polygon(self, node: Node) -> Polygon:
        """A polygon's vertices in order round it."""
        shape, adjectives = unwrap(node)
        if not isinstance(shape, Term) or shape.head not in SIZES:
            raise UnclearError(f"{show(node)} is not a polygon")
        if shape not in self._polygons:
            points = names(shape)
            if len(points) > 1 and len(set(points)) != len(points):
                raise UnclearError(f"{show(shape)} repeats a vertex")
            if len(points) == 1 and "Shaded" in adjectives and shape.head == "Shape":
                raise UnclearError("nothing says which region is shaded")
            self._polygons[shape] = self._in_order(points) if len(points) > 2 else self._unnamed(shape, adjectives)
        return self._polygons[shape]

    def _in_order(self, points: Polygon) -> Polygon:
        figure, places = self.figure, self.figure.placed(*points)
        if len(points) == 3 or not places:
            return points
        drawn = all(figure.line(a, b) for a, b in sides(points))
        if drawn and figure.is_polygon(points):
            return points
        for loop in [*figure.outlines, *figure.faces]:
            if set(loop) == set(points) or set(loop) <= set(points) <= set(figure.boundary(loop)):
                return loop
        if geometry.is_simple(places):
            corners = figure.without_straight_corners(points)
            return corners if len(corners) > 2 else points
        return tuple(sorted(points, key=lambda p: geometry.bearing(geometry.middle(places), figure.at[p])))

    def _unnamed(self, shape: Term, adjectives: set[str]) -> Polygon:
        size, label = SIZES[shape.head], names(shape)[0]
        named = [polygon for polygon in self.drawing.polygons if size in (0, len(polygon))]
        if label in ("$1", "$2"):
            return self._pair(size)[int(label[1]) - 1]
        if shape.head == "Shape" and not named and "Regular" not in adjectives and self._has_curved_edge():
            raise UnclearError("the figure has both straight and curved edges, and nothing says which bound the shape")
        candidates = named or self._candidates(shape.head, size, adjectives)
        if candidates:
            return max(candidates, key=self.drawn_area)
        if not size or (self.figure.at and self.figure.triangles and size == 3):
            raise UnclearError(f"the figure shows no {shape.head.lower()}")
        return tuple(self.new_point() for _ in range(size))

    def _has_curved_edge(self) -> bool:
        """Whether there is a circle that is not plainly inside an outline."""
        centres = self.figure.placed(*map(centre_of, self.drawing.on_circle))
        outlines = [
            outline
            for outline in self.figure.outlines
            if not set(self.drawing.on_circle) & set(self.figure.boundary(outline))
        ]
        return not all(any(geometry.contains(self.figure.placed(*o), centre) for o in outlines) for centre in centres)

    def _candidates(self, kind: str, size: int, adjectives: set[str]) -> list[Polygon]:
        figure = self.figure
        everything = [polygon for polygon in (*figure.triangles, *figure.polygons) if size in (0, len(polygon))]
        if "Regular" in adjectives or kind in ("Square", "Rhombus"):
            return [polygon for polygon in everything if self._is_even(polygon)] or everything
        if kind in ("Parallelogram", "Rectangle", "Trapezoid"):
            wanted = 1 if kind == "Trapezoid" else 2
            return [polygon for polygon in everything if self._parallel_pairs(polygon) == wanted] or everything
        return [outline for outline in figure.outlines if size in (0, len(outline))] or everything

    def _is_even(self, polygon: Polygon) -> bool:
        spans = [abs(a - b) for side in sides(polygon) for a, b in combinations(self.figure.placed(*side), 2)]
        return bool(spans) and max(spans) < 1.25 * min(spans)

    def _parallel_pairs(self, polygon: Polygon) -> int:
        return sum(self.slant(*turned) < NEARLY_PARALLEL for turned in rotations(polygon)[:2])

    def slant(self, *ends: str) -> float:
        places = self.figure.placed(*ends)
        return geometry.slant(*places) if places else math.inf

    def drawn_area(self, polygon: Polygon) -> float:
        return abs(geometry.signed_area(self.figure.placed(*polygon)))

    def _pair(self, size: int) -> tuple[Polygon, Polygon]:
        """The two shapes of "the two polygons": separate pieces of the figure, else the two most alike."""
        figure = self.figure
        pools = [list(self.drawing.polygons), figure.outlines, figure.faces, [*figure.triangles, *figure.polygons]]
        for pool in pools:
            pool = list({canonical(polygon): None for polygon in pool if size in (0, len(polygon))})[:40]
            if pairs := [pair for pair in combinations(pool, 2) if len(pair[0]) == len(pair[1])]:
                pair = min(pairs, key=lambda pair: min(self.unlikeness(pair[0], p) for p in orderings(pair[1])))
                first, second = sorted(pair, key=lambda p: geometry.middle(figure.placed(*p) or [0]).real)
                return first, second
        raise UnclearError("the figure does not show two such shapes")

    def unlikeness(self, first: Polygon, second: Polygon) -> float:
        """How badly a correspondence of vertices fits the drawing, in degrees; 0 with no coordinates."""
        a, b = self.figure.placed(*first), self.figure.placed(*second)
        if not a or not b:
            return 0.0
        turns = [(i - 2, i - 1, i) for i in range(len(a))] + [(i - 2, i, i - 1) for i in range(len(a))]
        return sum(abs(geometry.angle(a[i], a[j], a[k]) - geometry.angle(b[i], b[j], b[k])) for i, j, k in turns) / len(
            turns
        )


def orderings(polygon: Polygon) -> Iterator[Polygon]:
    """Every way to list a polygon's vertices."""
    yield from rotations(polygon)
    yield from rotations(polygon[::-1])
