"""Surveying: any three points are a triangle, joined or not, and each that is solved helps to solve the next.

It is the last resort for a figure whose shape the givens fix. Only an exact model can say which three are in line.
"""

from collections.abc import Iterator
from itertools import combinations

from geokit.engine import Conclusions, Equation, State, Theorem, length, sin
from geokit.engine.statements import Polygon, Quantity, Value, rotations, total
from geokit.theorems.trigonometry import cosine_rule

triangulation = Theorem(
    "triangulation",
    "Solving triangles anywhere",
    "The angle sum and the laws of sines and cosines hold for any three points that are not in line.",
    cost=6,
)

MOST_POINTS = 12  # 220 triangles


def points(s: State) -> list[str]:
    return sorted(s.figure.at) if s.figure.is_exact and len(s.figure.at) <= MOST_POINTS else []


def corners(s: State) -> Iterator[Polygon]:
    for triangle in combinations(points(s), 3):
        if not s.figure.is_flat(*triangle):
            yield from rotations(triangle)


def is_open(s: State, value: Value) -> bool:
    return s.checking or s.known(value) is None


def gives_the_last(s: State, *angles: Value) -> bool:
    return s.checking or [s.known(angle) for angle in angles].count(None) == 1


@triangulation.rule("the angles between three lines from a point add up")
def angles_at_a_point(s: State) -> Conclusions:
    side = s.figure.same_side
    for vertex in points(s):
        for ends in combinations([point for point in points(s) if point != vertex], 3):
            a, b, c = ends
            angles = s.angle(a, vertex, b), s.angle(b, vertex, c), s.angle(c, vertex, a)
            if not gives_the_last(s, *angles):
                continue
            if side(vertex, a, b, c) is False and side(vertex, b, a, c) is False:
                yield Equation(total(angles), 360), ()
            for p, inner, q in rotations(ends):
                is_straight = vertex in s.figure.between(p, q) and not s.figure.is_flat(p, q, inner)
                if is_straight or s.figure.inside_angle(p, vertex, q, inner):
                    yield Equation(s.angle(p, vertex, inner) + s.angle(inner, vertex, q), s.angle(p, vertex, q)), ()


@triangulation.rule("the angles between three points add up to 180°")
def angle_sum(s: State) -> Conclusions:
    for a, b, c in corners(s):
        angles = s.angle(c, a, b), s.angle(a, b, c), s.angle(b, c, a)
        if a < min(b, c) and gives_the_last(s, *angles):
            yield Equation(total(angles), 180), ()


@triangulation.rule("law of sines, for any three points")
def sines(s: State) -> Conclusions:
    for a, b, c in corners(s):
        at_a, at_b = s.angle(b, a, c), s.angle(a, b, c)
        if s.nearly_known(at_a, at_b) and is_open(s, length(b, c) / length(a, c)):
            yield Equation(length(b, c) / sin(at_a), length(a, c) / sin(at_b)), ()


@triangulation.rule("law of cosines, for any three points")
def cosines(s: State) -> Conclusions:
    """Ratios are enough, so the figure may have any scale."""
    for c, a, b in corners(s):
        angle = s.angle(a, c, b)
        ab, ca, cb = length(a, b), length(c, a), length(c, b)
        ratios = sum(map(s.nearly_known, (ca / cb, ab / ca, ab / cb)))
        if s.checking or ratios == (1 if s.nearly_known(angle) else 3):
            yield cosine_rule(ab, ca, cb, angle), ()


@triangulation.rule("the distances from a point to the corners of an equilateral triangle give its side")
def point_and_equilateral_triangle(s: State) -> Conclusions:
    for fact in s.related("equilateral"):
        side = length(*fact.parts[:2])
        for p in points(s):
            spans: list[Quantity] = [side, *(length(p, corner) for corner in fact.parts)]
            if (
                p not in fact.parts
                and all(span in s.mentioned for span in spans)
                and s.nearly_known(*spans, unknowns=1)
            ):
                yield Equation(3 * total(span**4 for span in spans), total(span**2 for span in spans) ** 2), [fact]
