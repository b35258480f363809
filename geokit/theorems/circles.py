"""Radii, central and inscribed angles, and the lengths of arcs."""

from collections.abc import Iterator
from itertools import combinations

from geokit.engine import PI, Conclusions, Equation, Relation, State, Theorem, length
from geokit.engine.figure import Circle
from geokit.engine.statements import Quantity
from geokit.theorems.patterns import HALF, equal_lengths, joined_to, midpoints, right_triangles

circle_definition = Theorem(
    "circle_definition",
    "Circle definition",
    "All radii of a circle are equal, and a central angle measures its arc.",
)
thales = Theorem(
    "thales",
    "Thales' theorem",
    "An angle inscribed on a diameter is right, and conversely.",
)
inscribed_angle = Theorem(
    "inscribed_angle",
    "Inscribed angle theorem",
    "An inscribed angle is half its arc, so opposite angles of a cyclic quadrilateral are supplementary.",
)
arc_length = Theorem(
    "arc_length",
    "Circumference and arc length",
    "A circle's circumference is 2πr, and an arc has its share of it.",
)
connect_points = Theorem(
    "connect_points",
    "Connect points",
    "Draw the segments that help: radii, a line from the centre to an outside point, a quadrilateral's diagonals.",
    cost=2,
)


@circle_definition.rule("all radii of a circle are equal")
def radii(s: State) -> Conclusions:
    for circle in s.figure.circles:
        for point in circle.points:
            yield Equation(length(circle.centre, point), circle.radius), ()


@circle_definition.rule("a central angle measures its arc")
def central_angle(s: State) -> Conclusions:
    for circle in s.figure.circles:
        for a, b in combinations(joined_to(s, circle.centre, circle), 2):
            angle = s.angle(a, circle.centre, b)
            if not isinstance(angle, Quantity):
                continue  # a straight angle is a number already
            arc = s.figure.arc(circle, a, b)
            degrees = s.known(arc)
            if degrees and degrees > 180:  # the arc that is drawn shorter turns out to be longer
                yield Equation(angle, 360 - arc), [Equation(arc, degrees)]
            else:
                yield Equation(angle, arc), ()


def inscribed_angles(s: State) -> Iterator[tuple[Circle, str, str, str]]:
    """(circle, a, vertex, b): two chords from a vertex."""
    for circle in s.figure.circles:
        for vertex in circle.points:
            for a, b in combinations(joined_to(s, vertex, circle), 2):
                if b not in s.figure.line(vertex, a):
                    yield circle, a, vertex, b


@thales.rule("an angle inscribed on a diameter is right")
def angle_on_diameter(s: State) -> Conclusions:
    for circle, a, vertex, b in inscribed_angles(s):
        if s.figure.is_diameter(circle, a, b):
            yield Equation(s.angle(a, vertex, b), 90), ()


@thales.rule("an inscribed right angle stands on a diameter")
def diameter_under_right_angle(s: State) -> Conclusions:
    for circle, a, vertex, b in inscribed_angles(s):
        if right := s.right_angle(a, vertex, b):
            yield Equation(length(a, b), 2 * circle.radius), [right]


@thales.rule("the median to the hypotenuse is half of it")
def median_to_hypotenuse(s: State) -> Conclusions:
    """∠C = 90° puts C on the circle with diameter AB."""
    for c, a, b, right in right_triangles(s):
        for middle, halves in midpoints(s, a, b):
            if s.figure.line(c, middle):
                yield Equation(length(c, middle), length(a, middle)), [right, halves]


@thales.rule("a median that is half its side comes from a right angle")
def right_angle_from_median(s: State) -> Conclusions:
    for c, a, b in s.figure.corners:
        for middle, halves in midpoints(s, a, b):
            if median := equal_lengths(s, c, middle, a, middle):
                yield Equation(s.angle(a, c, b), 90), [halves, median]


@inscribed_angle.rule("an inscribed angle is half its arc")
def half_its_arc(s: State) -> Conclusions:
    for circle, a, vertex, b in inscribed_angles(s):
        arc = s.figure.arc_avoiding(circle, a, vertex, b)
        yield Equation(s.angle(a, vertex, b), HALF * arc), ()


@inscribed_angle.rule("inscribed angles on the same arc are equal")
def same_arc(s: State) -> Conclusions:
    """P and Q on one side of AB give ∠APB = ∠AQB."""
    for (circle, a, p, b), (other, c, q, d) in combinations(inscribed_angles(s), 2):
        if circle is not other or (a, b) != (c, d):
            continue
        if circle.on_minor_arc(a, p, b) == circle.on_minor_arc(a, q, b):
            yield Equation(s.angle(a, p, b), s.angle(a, q, b)), ()


@inscribed_angle.rule("opposite angles of a cyclic quadrilateral are supplementary")
def cyclic_quadrilateral(s: State) -> Conclusions:
    for circle in s.figure.circles:
        if len(circle.points) < 4:
            continue
        for a, b, c, d in s.figure.quadrilaterals:
            if {a, b, c, d} <= set(circle.points):
                yield Equation(s.angle(a, b, c) + s.angle(c, d, a), 180), ()
                yield Equation(s.angle(b, c, d) + s.angle(d, a, b), 180), ()


@arc_length.rule("circumference of a circle")
def circumference(s: State) -> Conclusions:
    for whole in s.measured("circumference"):
        yield Equation(whole, 2 * PI * s.figure.circle(*whole.names).radius), ()


@arc_length.rule("length of an arc")
def length_of_arc(s: State) -> Conclusions:
    for curve in s.measured("arc_length"):
        name, a, b = curve.names
        circle = s.figure.circle(name)
        share = s.figure.arc(circle, a, b) / 360
        yield Equation(curve, share * (2 * PI * circle.radius)), ()


@arc_length.rule("the arcs of a circle have lengths in the ratio of their measures")
def arcs_in_proportion(s: State) -> Conclusions:
    for one, other in combinations(s.measured("arc_length"), 2):
        if one.names[0] != other.names[0]:
            continue
        circle = s.figure.circle(one.names[0])
        measures = s.figure.arc(circle, *one.names[1:]) / s.figure.arc(circle, *other.names[1:])
        if s.nearly_known(one / other) or s.nearly_known(measures):
            yield Equation(one / other, measures), ()


@connect_points.rule("two points determine a segment")
def auxiliary_segments(s: State) -> Conclusions:
    for ends in s.figure.auxiliary:
        yield Relation("segment", ends), ()
