"""Polygons with any number of sides."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from geokit import geometry
from geokit.engine import Conclusions, Equation, Relation, State, Theorem, cos, length, sin, tan
from geokit.engine.algebra.exact import as_number
from geokit.engine.givens.incidences import AS_DRAWN
from geokit.engine.statements import Operation, Polygon, Value, of_polygon, rotations, sides, total
from geokit.theorems.patterns import equal_lengths, feet, midpoints, trapezoids

polygon_angle_sum = Theorem(
    "polygon_angle_sum",
    "Polygon angle sum",
    "The interior angles of a polygon with n sides add up to (n − 2)·180°, and its exterior angles to 360°.",
)
regular_polygon = Theorem(
    "regular_polygon",
    "Regular polygons",
    "A regular polygon with n sides is n equal isosceles triangles round its centre, each with an apex of 360°/n.",
)
polygon_projection = Theorem(
    "polygon_projection",
    "Projection of a polygon",
    "Going round a polygon, the steps in any one direction cancel out. This finds the missing sides of L-shapes "
    "and trapezoids.",
    cost=3,
)

CENTRAL = 0.12  # a marked point this near the middle, as a share of the radius, is the one meant as the centre


@polygon_angle_sum.rule("the interior angles of an n-gon add up to (n − 2)·180°")
def interior_angles(s: State) -> Conclusions:
    for polygon in s.figure.polygons:
        angles = [s.figure.interior_angle(polygon, vertex) for vertex in polygon]
        yield Equation(total(angles), 180 * (len(polygon) - 2)), ()


@polygon_angle_sum.rule("the exterior angles of a convex polygon add up to 360°")
def exterior_angles(s: State) -> Conclusions:
    for polygon in (p for p in s.figure.polygons if not any(s.figure.is_reflex(p, vertex) for vertex in p)):
        for loop in (polygon, polygon[::-1]):
            turns = [(s.figure.beyond(a, b), b, c) for a, b, c, *_ in rotations(loop)]
            if all(outer for outer, _, _ in turns):
                yield Equation(total(s.angle(outer or a, a, b) for outer, a, b in turns), 360), ()


def regular_polygons(s: State) -> list[Relation]:
    return s.related("regular", "equilateral")


def half_apex(polygon: Polygon) -> Value:
    return 180 // len(polygon) if 180 % len(polygon) == 0 else Operation("/", 180, len(polygon))


@regular_polygon.rule("a polygon with equal sides is regular if it is inscribed in a circle or has equal angles")
def recognise(s: State) -> Conclusions:
    for polygon in s.figure.polygons:
        first, *rest = sides(polygon)
        if len(polygon) > 4 and all(equal := [equal_lengths(s, *first, *side) for side in rest]):
            angles = [Equation(*(s.figure.interior_angle(polygon, p) for p in side)) for side in rest]
            inscribed = any(set(polygon) <= set(circle.points) for circle in s.figure.circles)
            if inscribed or s.holds(*angles):
                yield Relation("regular", polygon), [*filter(None, equal), *([] if inscribed else angles)]


@regular_polygon.rule("each angle of a regular n-gon is (n − 2)·180°/n")
def each_angle(s: State) -> Conclusions:
    for fact in s.related("regular"):
        n = len(fact.parts)
        for a, b, c, *_ in rotations(fact.parts):
            yield Equation(s.angle(a, b, c), Operation("/", 180 * (n - 2), n) if 360 % n else 180 - 360 // n), [fact]


@regular_polygon.rule("the centre of a regular polygon is that of its two circles, and lies on its long diagonals")
def find_centre(s: State) -> Conclusions:
    figure = s.figure
    for fact in regular_polygons(s):
        polygon, half = fact.parts, len(fact.parts) // 2
        for circle in figure.circles:
            touching = [t for t in s.related("tangent") if t.parts[1] == circle.name]
            touching = [t for t in touching if any(t.parts[2] in figure.between(*side) for side in sides(polygon))]
            if sum(vertex in circle.points for vertex in polygon) > 2:
                yield Relation("centre", (circle.centre, polygon)), [fact]
            elif len(touching) > 2:
                yield Relation("centre", (circle.centre, polygon)), [fact, *touching[:3]]
        for i, j in combinations(range(half), 2) if len(polygon) % 2 == 0 else ():
            if point := figure.meet(
                figure.line(polygon[i], polygon[i + half]), figure.line(polygon[j], polygon[j + half])
            ):
                yield Relation("centre", (point, polygon)), [fact]


@regular_polygon.rule(f"a regular polygon's centre, as {AS_DRAWN}")
def marked_centre(s: State) -> Conclusions:
    for fact in regular_polygons(s):
        if (places := s.figure.placed(*fact.parts)) and all(c.parts[1] != fact.parts for c in s.related("centre")):
            middle = geometry.middle(places)
            # Any two cevians cross near a triangle's middle, so there the point must be nearer still.
            reach = CENTRAL * abs(places[0] - middle) / (3 if len(places) == 3 else 1)
            near = [p for p, place in s.figure.at.items() if abs(place - middle) < reach]
            if len(near) == 1 and near[0] in s.figure.rays:
                yield Relation("centre", (near[0], fact.parts)), [fact]


def centred(s: State) -> Iterator[tuple[str, Polygon, list[Relation]]]:
    for fact in regular_polygons(s):
        yield from ((c.parts[0], fact.parts, [fact, c]) for c in s.related("centre") if c.parts[1] == fact.parts)


@regular_polygon.rule("a regular n-gon's radii make angles of 360°/n")
def central_angles(s: State) -> Conclusions:
    for centre, polygon, premises in centred(s):
        n = len(polygon)
        for a, b in sides(polygon):
            apex = 360 // n if 360 % n == 0 else Operation("/", 360, n)
            if s.figure.line(centre, a) and s.figure.line(centre, b):
                yield Equation(s.angle(a, centre, b), apex), premises
            for circle in (c for c in s.figure.circles if a in c.points and b in c.points and c.centre == centre):
                yield Equation(s.figure.arc(circle, a, b), apex), premises


@regular_polygon.rule("radius and apothem of a regular polygon")
def radius_and_apothem(s: State) -> Conclusions:
    figure = s.figure
    for centre, polygon, premises in centred(s):
        radius, apothem = of_polygon("circumradius", polygon), of_polygon("apothem", polygon)
        yield from ((Equation(length(centre, p), radius), premises) for p in polygon if figure.line(centre, p))
        for circle in (circle for circle in figure.circles if circle.centre == centre):
            if any(vertex in circle.points for vertex in polygon):
                yield Equation(circle.radius, radius), premises
        for a, b in sides(polygon):
            for foot, sign in [*feet(s, centre, figure.line(a, b)), *midpoints(s, a, b)]:
                yield Equation(length(centre, foot), apothem), [*premises, sign]
                yield Equation(length(a, foot), length(foot, b)), [*premises, sign]
            for tangent in s.related("tangent"):
                if (
                    tangent.parts[0] == figure.line(a, b)
                    and (circle := figure.circle(tangent.parts[1])).centre == centre
                ):
                    yield Equation(circle.radius, apothem), [*premises, tangent]


@regular_polygon.rule("half a side of a regular n-gon faces 180°/n at the centre")
def side_from_radius(s: State) -> Conclusions:
    for fact in regular_polygons(s):
        polygon = fact.parts
        side, half = length(*polygon[:2]), half_apex(polygon)
        for kind, function in (("circumradius", sin), ("apothem", tan)):
            if of_polygon(kind, polygon) in s.mentioned:
                yield Equation(side, 2 * of_polygon(kind, polygon) * function(half)), [fact]


@regular_polygon.rule("diagonal of a regular polygon")
def diagonals(s: State) -> Conclusions:
    for fact in s.related("regular"):
        polygon, half = fact.parts, half_apex(fact.parts)
        for (i, a), (j, b) in combinations(enumerate(polygon), 2):
            if (span := min(j - i, len(polygon) - j + i)) > 1 and length(a, b) in s.mentioned:
                yield Equation(length(a, b), length(*polygon[:2]) * sin(span * half) / sin(half)), [fact]


def headings(s: State, polygon: Polygon) -> tuple[list[float], list[Equation]] | None:
    """The direction of each side, measured from the first, and the angles that say so; None unless those are known."""
    directions, premises = [0.0], []
    for vertex in polygon[1:]:
        angle = s.figure.interior_angle(polygon, vertex)
        number = s.known(angle)
        if number is None or abs(number - round(number, 3)) > 1e-7:
            return None
        directions.append(round(directions[-1] + 180 - number, 3) % 360)
        premises.append(Equation(angle, as_number(number)))
    return directions, premises


@polygon_projection.rule("going round a polygon, the steps along a side's direction cancel, and so do those across it")
def steps_cancel(s: State) -> Conclusions:
    for polygon in s.figure.polygons:
        for turned in rotations(polygon):
            if found := headings(s, turned):
                for quarter in (0, 90):
                    forward: list[Value] = []
                    back: list[Value] = []
                    for side, heading in zip(sides(turned), found[0], strict=True):
                        off = abs((heading - quarter + 180) % 360 - 180)
                        slope = min(off, 180 - off)
                        if slope != 90:
                            step = length(*side) * cos(as_number(slope)) if slope else length(*side)
                            (forward if off < 90 else back).append(step)
                    if forward and back:
                        yield Equation(total(forward), total(back)), found[1]
                break


@polygon_projection.rule("a trapezoid's legs and the difference of its bases make a triangle")
def legs_and_overhang(s: State) -> Conclusions:
    for a, b, c, d, bases in trapezoids(s):
        across = length(a, b) - length(c, d)
        if s.nearly_known(across, length(a, d), length(b, c)) and s.known(across) != 0:
            leg = length(a, d)
            yield Equation(length(b, c) ** 2, leg**2 + across**2 - 2 * leg * across * cos(s.angle(d, a, b))), [bases]


@polygon_projection.rule("a right trapezoid's slanted leg spans its height and the difference of its bases")
def right_trapezoid(s: State) -> Conclusions:
    for p, q, r, t, bases in trapezoids(s):
        for a, b, c, d in ((p, q, r, t), (q, p, t, r)):
            if (right := s.right_angle(d, a, b) or s.right_angle(a, d, c)) and not s.right_angle(a, b, c):
                across = length(a, b) - length(c, d)
                yield Equation(length(b, c) ** 2, length(a, d) ** 2 + across**2), [bases, right]
