"""What the diagram and the facts read so far show, as far as choosing a word's referent needs it.

Coordinates only ever choose between things that the text says exist: which lines are "the parallel lines", which
segment is "the tangent". They never supply a fact that the text does not state.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from geokit import geometry
from geokit.engine.figure import Figure
from geokit.engine.givens.incidences import sketch
from geokit.engine.statements import Line, Polygon
from geokit.geometry import tolerances
from geokit.language import Node, Term, subterms
from geokit.parsing.english.meaning.things import Things, ends, interior_angle, kind, letters, line, same, without
from geokit.problem import Problem

# A parse should be quick. Past this many points, only stated incidences join lines, and no polygons are listed.
_MAX_POINTS = 40
_CLEAR_OF_A_SIDE = 0.02  # the least triangle between an inner point and a side, as a share of the polygon
_ON_CIRCLE = ("IsChordOf", "IsDiameterOf", "InscribedIn", "PointLiesOnCircle")
_CEVIANS = ("IsMedianOf", "IsAltitudeOf")
_STRAIGHT_SIDED = ("line", "angle", "polygon")
_ON_LINE = ("PointLiesOnLine", "PointLiesOnRay", "Collinear", "IsMidpointOf", *_CEVIANS)


def figure_of(diagram: Problem, terms: tuple[Term, ...]) -> Figure:
    """The engine's figure of a diagram, with these shapes and incidences added."""
    drawing = sketch(diagram, list(terms))
    for each in terms:
        if kind(each) == "polygon" and len(letters(each)) > 2:
            drawing.polygons[letters(each)] = None
            for a, b in geometry.sides(letters(each)):
                drawing.connect(a, b)
        elif each.head in ("Collinear", "PointLiesOnRay"):  # any order will do: the reader only asks what is in line
            first, *middle, last = [name for arg in each.args for name in letters(arg) or [str(arg)]]
            for name in middle:
                drawing.put_between(first, name, last)
        elif each.head in _CEVIANS:
            segment, triangle = map(letters, each.args)
            feet = without(segment, *triangle)
            side = without(triangle, *segment)
            if len(feet) == 1 and len(side) == 2:
                drawing.put_between(side[0], feet[0], side[1])
    if len(diagram.points) > _MAX_POINTS:
        return Figure(drawing, replace(drawing, coordinates={}).lines())
    return Figure(drawing, drawing.lines())


def _without_unit(value: Node) -> Node:
    return value.args[0] if isinstance(value, Term) and value.head == "Unit" else value


class Arrangement:
    """Made anew whenever the facts change. `draw` is `figure_of` for this diagram, and remembers its results."""

    def __init__(self, diagram: Problem, facts: list[Term], draw: Callable[[tuple[Term, ...]], Figure]) -> None:
        self.diagram = diagram
        self.facts = facts
        self._draw = draw

    @cached_property
    def _figure(self) -> Figure:
        drawn = [fact for fact in self.facts if fact.head in _ON_LINE]
        if not self.diagram.lines:  # then whatever a fact names counts as drawn
            parts = [part for fact in self.facts if fact.head != "Find" for part in subterms(fact)]
            drawn += [part for part in parts if isinstance(part, Term) and kind(part) in _STRAIGHT_SIDED]
        return self._draw(tuple(dict.fromkeys(drawn)))

    # What the marks or the text have stated

    def stated(self, *heads: str) -> list[tuple[Node, ...]]:
        """The arguments of each fact with one of these heads."""
        return [fact.args for fact in self.facts if fact.head in heads]

    def subjects(self, *heads: str) -> Things:
        """The first argument of each such fact."""
        return [args[0] for args in self.stated(*heads)]

    def comparable(self, segments: Sequence[Node]) -> list[Fraction]:
        """Their lengths, if all are given as numbers of one unit. In "2 by 3 cm" the last unit is for both."""
        given = {pair[0]: pair[1] for pair in self.stated("Equals")}
        sizes = [given.get(Term("LengthOf", (each,)), "") for each in segments]
        units = {size.args[1:] for size in sizes if isinstance(size, Term)}
        numbers = [number for number in map(_without_unit, sizes) if isinstance(number, Fraction)]
        return numbers if len(numbers) == len(segments) and len(units) < 2 else []

    def nested(self) -> list[tuple[Node, ...]]:
        """Each shape that is inscribed, with the shape round it."""
        return self.stated("InscribedIn") + [args[::-1] for args in self.stated("CircumscribedTo")]

    def subject_of(self, relation: str, whole: Node) -> Node | None:
        """What stands in a relation to a thing, as its midpoint does to a segment."""
        return next((part for part, owner in self.stated(relation) if same(owner, whole)), None)

    def measured(self, measure: str) -> list[tuple[Node, Node]]:
        """Each thing whose measure, such as "AreaOf", is given, with its value in the text's own unit."""
        return [
            (left.args[0], _without_unit(value))
            for left, value in self.stated("Equals")
            if isinstance(left, Term) and left.head == measure
        ]

    @cached_property
    def circles(self) -> dict[str, list[str]]:
        """Each centre, with the points on its circle."""
        centres = [*self.diagram.circles, *map(str, self.subjects("Circle"))]
        rims: dict[str, list[str]] = {centre: [] for centre in without(centres, "$")}
        for thing, circle in self.stated(*_ON_CIRCLE):
            if kind(circle) == "circle" and letters(circle):
                rim = rims.setdefault(letters(circle)[0], [])
                rim += without(letters(thing) or [str(thing)], *rim)
        return rims

    def rims_through(self, names: Sequence[str]) -> list[list[str]]:
        """The points of each circle that passes through all of these."""
        return [rim for rim in self.circles.values() if set(names) <= set(rim)]

    def right_vertices(self, polygon: Polygon) -> list[str]:
        return [vertex for vertex in polygon if self.is_right(*letters(interior_angle(polygon, vertex)))]

    def is_right(self, a: str, vertex: str, b: str) -> bool:
        is_named_by_vertex = ((vertex,), (vertex,)) in self._perpendiculars
        return is_named_by_vertex or self._is_among((vertex, a), (vertex, b), self._perpendiculars)

    @cached_property
    def _perpendiculars(self) -> list[tuple[Line, Line]]:
        found = [(letters(a), letters(b)) for a, b in self.stated("Perpendicular") if letters(a)]
        angles = self.subjects("RightAngle")
        angles += [thing for thing, value in self.measured("MeasureOf") if value == 90]
        corners = [self._spelled_out(letters(each)) for each in angles if kind(each) == "angle"]
        return found + [(names[:2], names[-2:]) for names in corners]

    def _spelled_out(self, names: Line) -> Line:
        """∠B is the angle of a polygon at B, and not of any two lines through B."""
        polygons = [letters(fact) for fact in self.facts if kind(fact) == "polygon" and set(names) < set(letters(fact))]
        if len(names) == 1 and polygons and not self.placed(*names):
            return letters(interior_angle(polygons[0], names[0]))
        return names

    def is_parallel(self, first: Sequence[str], second: Sequence[str]) -> bool:
        marked = [(letters(a), letters(b)) for a, b in self.stated("Parallel")]
        return self._is_among(first, second, marked)

    def _is_among(self, first: Sequence[str], second: Sequence[str], pairs: list[tuple[Line, Line]]) -> bool:
        """Whether one of the pairs names these two lines, by any of their points and in either order."""
        one, other = (set(self.through(names[0], names[-1]) or names) for names in (first, second))
        both_ways = pairs + [pair[::-1] for pair in pairs]
        return any(one.issuperset(a) and other.issuperset(b) for a, b in both_ways)

    # Lines

    @property
    def lines(self) -> Sequence[Line]:
        return self._figure.lines

    @property
    def placed_lines(self) -> list[Line]:
        return [names for names in self.lines if self.placed(*names)]

    def through(self, a: str, b: str) -> Line:
        """All points of the line through two points; none when it is not drawn."""
        return self._figure.line(a, b)

    def along(self, segment: Node) -> Line:
        """All points of a segment's line, drawn or not."""
        return self.through(*ends(segment)) or ends(segment)

    def others_on(self, segment: Node) -> list[str]:
        return without(self.along(segment), *ends(segment))

    def shared(self, first: Node, second: Node) -> list[str]:
        """The points that two segments' lines have in common."""
        one, other = self.along(first), self.along(second)
        return [name for name in one if name in other]

    def neighbours(self, name: str) -> list[str]:
        return self._figure.neighbours.get(name, [])

    def look_parallel(self, first: Sequence[str], second: Sequence[str]) -> bool:
        return self.slant(first, second) < tolerances.PARALLEL

    def parallel_families(self) -> list[list[Line]]:
        """The lines that are drawn side by side, in groups."""
        families: list[list[Line]] = []
        for names in self.placed_lines:
            for family in families:
                if all(self.look_parallel(names, other) and set(names).isdisjoint(other) for other in family):
                    family.append(names)
                    break
            else:
                families.append([names])
        return [family for family in families if len(family) > 1]

    def touching(self) -> list[tuple[Term, str, str]]:
        """Each line drawn as a tangent: the segment, its point of contact, and the circle's centre."""
        found = []
        for centre, rim in self.circles.items():
            for names in self.placed_lines:
                contacts = [name for name in names if name in rim]
                if len(contacts) != 1 or not self.placed(centre):
                    continue
                (contact,) = contacts
                if self.slant(names, (centre, contact)) > 90 - tolerances.STATED_TANGENT:
                    far = max(names, key=lambda name: self.distance(name, contact))
                    found.append((line(far, contact), contact, centre))
        return found

    # Measures of the drawing

    def placed(self, *names: str) -> bool:
        return all(name in self.diagram.points for name in names)

    def distance(self, a: str, b: str) -> float:
        return abs(self._figure.at[a] - self._figure.at[b])

    def opening(self, angle: Node) -> float:
        return geometry.angle(*self._figure.placed(*letters(angle)))

    def slant(self, first: Sequence[str], second: Sequence[str]) -> float:
        return geometry.slant(*self._figure.placed(first[0], first[-1], second[0], second[-1]))

    def area(self, vertices: Sequence[str]) -> float:
        return geometry.area(self._figure.placed(*vertices))

    # Polygons

    def encloses(self, polygon: Polygon, name: str) -> bool:
        """Whether a point is well inside a convex polygon."""
        if not self.placed(name, *polygon):
            return False
        least = min(self.area((name, *side)) for side in geometry.sides(polygon))
        is_inside = geometry.contains(self._figure.placed(*polygon), self._figure.at[name])
        return is_inside and least > _CLEAR_OF_A_SIDE * self.area(polygon)

    def polygons(self, count: int) -> list[Polygon]:
        """The drawn polygons with this many sides, largest first. Past four sides, only the outline."""
        if count > 4:
            return [self.outline] if len(self.outline) == count else []
        if len(self._figure.points) > _MAX_POINTS:
            return []
        found = self._figure.triangles if count == 3 else self._figure.quadrilaterals
        return sorted(found, key=self.area, reverse=True)

    def in_order(self, vertices: Polygon) -> Polygon:
        """A quadrilateral's vertices in order round it, though the text may list them otherwise."""
        if len(vertices) == 4 and self.placed(*vertices):
            a, b, c, d = vertices
            for order in (vertices, (a, b, d, c), (a, c, b, d)):
                if all(self.through(*side) for side in geometry.sides(order)) and self._figure.is_polygon(order):
                    return order
        return vertices

    @cached_property
    def outline(self) -> Polygon:
        """The convex polygon that is drawn around everything else, if there is one."""
        largest = max(self._figure.outlines, key=self.area, default=())
        is_concave = any(self._figure.is_reflex(largest, vertex) for vertex in largest)
        return () if is_concave else largest
