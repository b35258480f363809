"""What a name in a literal refers to: "angle B", "the triangle", "arc AB", "line m"."""

from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from itertools import count, permutations
from string import ascii_uppercase
from typing import Any, TypeVar

from geokit import geometry
from geokit.engine.figure import Circle, Drawing, Figure, Segment, Triple, centre_of, corner_at
from geokit.engine.givens import appearance
from geokit.engine.statements import Polygon, Statement
from geokit.language.predicates import POLYGONS, SIDE_COUNTS
from geokit.language.terms import Node, Term, adjectives, conjuncts, head, names, show, subterms, unwrap

ARCS = ("Arc", "Sector", "CircularSegment", "Semicircle")

Option = TypeVar("Option")


class UnclearError(ValueError):
    """A literal that is well formed, but names nothing in this figure."""


def point(node: Node) -> str:
    if isinstance(node, str):
        return node
    if head(node) != "Point":
        raise UnclearError(f"{show(node)} is not a point")
    return names(node)[0]


def is_named_line(node: Node) -> bool:
    """True of Line(A, B), but not of Line(m)."""
    return head(node) == "Line" and len(names(node)) == 2


def other_end(ends: Segment, end: str) -> str:
    return ends[1] if ends[0] == end else ends[0]


def settled_once(function: Callable[..., Option]) -> Callable[..., Option]:
    """What a name means is decided before there is a model, so that nothing is read off the model."""

    @wraps(function)
    def remembered(context: "Context", *arguments: Hashable) -> Option:
        key = (function.__name__, *arguments)
        if key not in context.roles:
            context.roles[key] = function(context, *arguments)
        return context.roles[key]

    return remembered


class Context:
    def __init__(self, drawing: Drawing, terms: list[Term], choices: Sequence[int] = ()) -> None:
        self.drawing = drawing
        self.choices = choices
        self.questions: dict[Hashable, list[str]] = {}  # what the literals leave open, and each one's options
        self.roles: dict[Hashable, Any] = {}  # what has been settled, so that it stays so once the points are placed
        self.terms = terms  # the goal is the last
        self.subterms = [part for part in dict.fromkeys(subterms(*terms)) if isinstance(part, Term)]
        self.described = _described(self.subterms, terms)
        self.implied: list[Statement] = []  # said in passing, as a scale factor says "similar"
        self.doubts: list[str] = []
        self._polygons: dict[Node, Polygon] = {}
        self._drawn: object = None
        self.redraw()

    def redraw(self) -> None:
        """Bring the figure up to date. Its lines are slow to find, so they are kept if they can be."""
        drawing = self.drawing
        drawn = (len(drawing.segments), len(drawing.betweens), len(drawing.aligned), len(drawing.corners))
        lines = self.figure.lines if drawn == self._drawn else drawing.lines()
        self.figure: Figure = Figure(drawing, lines)
        self._drawn = drawn

    def choose(self, options: dict[str, Option]) -> Option:
        """One of the things that the literals leave open, each under its description. Every choice is read in turn."""
        ordered = sorted(options)
        self.questions.setdefault(tuple(ordered), ordered)
        number = list(self.questions).index(tuple(ordered))
        return options[ordered[self.choices[number] if number < len(self.choices) else 0]]

    def stated(self, *heads: str) -> list[tuple[Node, ...]]:
        """The arguments of each literal with one of these predicates."""
        return [term.args for term in self.terms if term.head in heads]

    def spelling(self, letter: str) -> str:
        """A variable's name. An X is an x when the goal asks for x and nothing else mentions it."""
        goal = self.terms[-1].args[0]
        if not isinstance(goal, str) or letter == goal or letter.lower() != goal.lower():
            return letter
        mentioned = any(goal in term.args for term in self.subterms if term.head != "Find")
        return letter if mentioned else goal

    def new_point(self, prefer: str = "") -> str:
        used = set(self.figure.points).union(self.drawing.on_circle, *self.drawing.segments, *map(names, self.subterms))
        fresh = (f"{letter}{n or ''}" for n in count() for letter in prefer + ascii_uppercase)
        name = next(name for name in fresh if name not in used)
        self.figure.lines_through[name] = []
        del self.figure.points  # it is cached
        return name

    def segment(self, node: Node) -> Segment:
        """Its two ends. Line(m) has them only if a literal equates it with a line that does."""
        if head(node) == "Line":
            ends = names(node)
            if len(set(ends)) == 2:
                return ends[0], ends[1]
            for pair in self.stated("Equals"):
                for name, other in permutations(pair):
                    if name == node and head(other) == "Line" and len(set(names(other))) == 2:
                        return self.segment(other)
        raise UnclearError(f"the figure does not say which segment {show(node)} is")

    def corner(self, node: Node) -> Triple:
        """An angle's three points."""
        match names(node):
            case a, vertex, b if len({a, vertex, b}) == 3:
                return a, vertex, b
            case (vertex,) if len(corners := self._corners_at(vertex)) == 1:
                return corners[0]
        raise UnclearError(f"the figure does not say which angle {show(node)} is")

    @settled_once
    def _corners_at(self, vertex: str) -> list[Triple]:
        """What ∠B may mean: the only angle there, a polygon's, or the widest of a triangle's."""
        figure = self.figure
        corners = [(a, vertex, b) for a, b in figure.angles_at(vertex)]
        if len(corners) < 2:
            return corners
        for polygon in [*self.drawing.polygons, *figure.outlines]:
            if vertex in polygon:
                return [corner_at(polygon, vertex)]
        # Sides that enclose nothing, such as an extension, do not count.
        closed = [(b, c) for a, b, c in figure.corners if a == vertex]
        corners = [corner for corner in corners if _has_sides_of(figure, corner, closed)]

        def is_inner(ray: str) -> bool:
            return any(figure.inside_angle(*corner, ray) for corner in corners)

        return [(a, vertex, b) for a, _, b in corners if not is_inner(a) and not is_inner(b)]

    def circle_name(self, node: Node) -> str:
        """The circle that Circle(O) or Circle($) means. It is added to the drawing if need be."""
        if isinstance(node, str):
            name = node
        elif head(node) == "Circle":
            name = self.drawing.circle_names.get(names(node), names(node)[0])
        else:
            raise UnclearError(f"{show(node)} is not a circle")
        if name.startswith("$"):
            name = self._unnamed_circle(name)
        self.drawing.on_circle.setdefault(name, {})
        return name

    def _unnamed_circle(self, label: str) -> str:
        """$ is the only circle, and $2 the second in alphabetical order."""
        circles = sorted(self.drawing.on_circle)
        if len(circles) > 1 and label == "$":
            raise UnclearError("there are several circles")
        number = int(label[1:] or 1)
        if 1 <= number <= len(circles):
            return circles[number - 1]
        return self.new_point("OP")

    def circle(self, node: Node) -> Circle:
        name = self.circle_name(node)
        if all(circle.name != name for circle in self.figure.circles):
            self.redraw()
        return self.figure.circle(name)

    def arc_points(self, node: Node) -> tuple[str, Polygon]:
        """The circle of an arc or a sector, and its ends, with a point between them if one is named."""
        points = names(node)
        circles = self.drawing.on_circle
        is_region = head(node) != "Arc"
        one_arc = [name for name in circles if len(circles[name]) == 2]
        centred = [name for name in circles if centre_of(name) in points]

        def held(name: str) -> int:
            return sum(p in circles[name] for p in points)

        best = max(sorted(circles), key=held, default="")
        on_one_circle = best and held(best) == len(points)
        centre_for_an_end = len(points) == 2 and centred and not on_one_circle
        if len(points) == 1 and is_region and len(one_arc) == 1:
            return one_arc[0], tuple(circles[one_arc[0]])
        if centre_for_an_end and centred[0] in one_arc:
            return centred[0], tuple(circles[centred[0]])
        if len(set(points)) != len(points) or len(points) < 2 or centre_for_an_end:
            raise UnclearError(f"the figure does not say which arc {show(node)} is")
        if not on_one_circle and (centred or is_region):  # named by its centre and its ends
            name = max(sorted(centred), key=held, default=points[0])
            return name, tuple(p for p in points if p != centre_of(name))
        return best or self.circle_name("$"), points

    def polygon(self, node: Node) -> Polygon:
        """A polygon's vertices in order round it."""
        if head(node) not in POLYGONS:
            raise UnclearError(f"{show(node)} is not a polygon")
        shape = unwrap(node)
        if shape not in self._polygons:
            points = names(shape)
            if len(set(points)) != len(points):
                raise UnclearError(f"{show(shape)} repeats a vertex")
            if len(points) > 2:
                self._polygons[shape] = appearance.in_order(self.figure, points)
            else:
                self._polygons[shape] = self._unnamed_polygon(node)
        return self._polygons[shape]

    def _unnamed_polygon(self, node: Node) -> Polygon:
        """The largest that fits the description; with none, one of new points."""
        figure = self.figure
        kind = head(node)
        size = SIDE_COUNTS.get(kind, 0)
        (label,) = names(node)
        regular = "Regular" in adjectives(node)
        if kind == "Shape" and "Shaded" in adjectives(node):
            raise UnclearError("nothing says which region is shaded")
        if label in ("$1", "$2"):
            if pair := appearance.most_alike(figure, size):
                return pair[int(label[1]) - 1]
            raise UnclearError("the figure does not show two such shapes")
        named = appearance.of_size(size, self.drawing.polygons)
        if kind == "Shape" and not named and not regular and appearance.has_curved_edge(figure):
            raise UnclearError("the figure has both straight and curved edges, and nothing says which bound the shape")
        if candidates := named or appearance.candidates(figure, kind, size, regular):
            return max(candidates, key=lambda polygon: geometry.area(figure.placed(*polygon)))
        if not size:
            raise UnclearError(f"the figure shows no {kind.lower()}")
        return tuple(self.new_point() for _ in range(size))


def _described(parts: list[Term], terms: list[Term]) -> list[Term]:
    """The parts whose names may be believed. Prove(Rhombus(…)) gives no rhombus."""
    *facts, question = terms
    if question.head != "Prove":
        return parts
    others = [claim for claim in conjuncts(question.args[0]) if head(claim) not in POLYGONS]
    return [part for part in dict.fromkeys(subterms(*facts, *others)) if isinstance(part, Term)]


def _has_sides_of(figure: Figure, corner: Triple, ends: list[Segment]) -> bool:
    """Whether an angle's rays run through one of these pairs of points."""
    a, vertex, b = corner

    def on_ray(end: str, point: str) -> bool:
        return point in figure.line(vertex, end) and vertex not in figure.between(end, point)

    return any(on_ray(a, p) and on_ray(b, q) for pair in ends for p, q in permutations(pair))
