"""Polygons with any number of sides."""

from collections.abc import Iterator
from itertools import combinations

from geokit import geometry
from geokit.engine import Conclusions, Equation, Relation, State, Theorem, cos, length, sin, tan
from geokit.engine.algebra.exact import as_number
from geokit.engine.givens.incidences import AS_DRAWN
from geokit.engine.statements import Operation, Polygon, Value, of_polygon, rotations, total
from geokit.geometry import sides
from geokit.theorems.patterns import (
    crossing,
    feet,
    is_convex,
    midpoints,
    side_lengths,
    tangents_to,
    trapezoids,
)
from geokit.theorems.trigonometry import cosine_rule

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

DECIMALS = 3  # an angle with more than these is no use in a projection
CENTRAL = 0.12  # a marked point this near the middle, as a share of the radius, is the one meant as the centre


@polygon_angle_sum.rule("the interior angles of an n-gon add up to (n − 2)·180°")
def interior_angles(s: State) -> Conclusions:
    for polygon in s.figure.polygons:
        angles = [s.figure.interior_angle(polygon, vertex) for vertex in polygon]
        yield Equation(total(angles), 180 * (len(polygon) - 2)), ()


@polygon_angle_sum.rule("the exterior angles of a convex polygon add up to 360°")
def exterior_angles(s: State) -> Conclusions:
    for polygon in s.figure.polygons:
        if not is_convex(s, polygon):
            continue
        for loop in (polygon, polygon[::-1]):
            angles = []
            for a, b, c, *_ in rotations(loop):
                if outer := s.figure.beyond(a, b):
                    angles.append(s.angle(outer, b, c))
            if len(angles) == len(loop):
                yield Equation(total(angles), 360), ()


def regular_polygons(s: State) -> list[Relation]:
    return s.related("regular", "equilateral")


def quotient(degrees: int, n: int) -> Value:
    """A whole number if it can be; else the division, which a proof then shows."""
    return Operation("/", degrees, n) if degrees % n else degrees // n


def half_apex(polygon: Polygon) -> Value:
    return quotient(180, len(polygon))


@regular_polygon.rule("a polygon with equal sides is regular if it is inscribed in a circle or has equal angles")
def recognise(s: State) -> Conclusions:
    for polygon in s.figure.polygons:
        if len(polygon) < 5:
            continue
        first, *rest = side_lengths(polygon)
        equal_sides = [Equation(first, side) for side in rest]
        if not all(s.equal(*pair) for pair in equal_sides):
            continue
        angles = [s.figure.interior_angle(polygon, vertex) for vertex in polygon]
        equal_angles = [Equation(*pair) for pair in sides(angles)[1:]]
        if any(set(polygon) <= set(circle.points) for circle in s.figure.circles):
            yield Relation("regular", polygon), equal_sides
        elif s.holds(*equal_angles):
            yield Relation("regular", polygon), equal_sides + equal_angles


@regular_polygon.rule("each angle of a regular n-gon is (n − 2)·180°/n")
def each_angle(s: State) -> Conclusions:
    for fact in s.related("regular"):
        n = len(fact.parts)
        for a, b, c, *_ in rotations(fact.parts):
            yield Equation(s.angle(a, b, c), quotient(180 * (n - 2), n)), [fact]


@regular_polygon.rule("the centre of a regular polygon is that of its two circles, and lies on its long diagonals")
def find_centre(s: State) -> Conclusions:
    for fact in regular_polygons(s):
        polygon = fact.parts
        on_sides = [point for a, b in sides(polygon) for point in s.figure.between(a, b)]
        for circle in s.figure.circles:
            centre = Relation("centre", (circle.centre, polygon))
            touching = [tangent for _, touch, tangent in tangents_to(s, circle) if touch in on_sides]
            if sum(vertex in circle.points for vertex in polygon) > 2:
                yield centre, [fact]
            elif len(touching) > 2:
                yield centre, [fact, *touching[:3]]
        if len(polygon) % 2 == 0:
            long_diagonals = zip(polygon, polygon[len(polygon) // 2 :])
            for one, other in combinations(long_diagonals, 2):
                if point := crossing(s, *one, *other):
                    yield Relation("centre", (point, polygon)), [fact]


def centres_of(s: State, polygon: Polygon) -> list[Relation]:
    return [fact for fact in s.related("centre") if fact.parts[1] == polygon]


@regular_polygon.rule(f"a regular polygon's centre, as {AS_DRAWN}")
def marked_centre(s: State) -> Conclusions:
    if not s.figure.drawing.shows_incidences:
        return
    for fact in regular_polygons(s):
        drawn = s.figure.drawing.coordinates  # never a model's
        places = [drawn[vertex] for vertex in fact.parts if vertex in drawn]
        if len(places) < len(fact.parts) or centres_of(s, fact.parts):
            continue
        middle = geometry.middle(places)
        reach = CENTRAL * abs(places[0] - middle)
        if len(places) == 3:
            reach /= 3  # any two cevians cross near a triangle's middle
        near = [point for point, place in drawn.items() if abs(place - middle) < reach]
        if len(near) == 1 and near[0] in s.figure.rays:
            yield Relation("centre", (near[0], fact.parts)), [fact]


def centred(s: State) -> Iterator[tuple[str, Polygon, list[Relation]]]:
    """(centre, regular polygon, premises)"""
    for fact in regular_polygons(s):
        for centre in centres_of(s, fact.parts):
            yield centre.parts[0], fact.parts, [fact, centre]


@regular_polygon.rule("a regular n-gon's radii make angles of 360°/n")
def central_angles(s: State) -> Conclusions:
    for centre, polygon, premises in centred(s):
        apex = quotient(360, len(polygon))
        for a, b in sides(polygon):
            if s.figure.line(centre, a) and s.figure.line(centre, b):
                yield Equation(s.angle(a, centre, b), apex), premises
            for circle in s.figure.circles:
                if circle.centre == centre and a in circle.points and b in circle.points:
                    yield Equation(s.figure.arc(circle, a, b), apex), premises


@regular_polygon.rule("radius and apothem of a regular polygon")
def radius_and_apothem(s: State) -> Conclusions:
    for centre, polygon, premises in centred(s):
        radius = of_polygon("circumradius", polygon)
        apothem = of_polygon("apothem", polygon)
        for vertex in polygon:
            if s.figure.line(centre, vertex):
                yield Equation(length(centre, vertex), radius), premises
        for circle in s.figure.circles:
            if circle.centre == centre and set(polygon) & set(circle.points):
                yield Equation(circle.radius, radius), premises
        for a, b in sides(polygon):
            side = s.figure.line(a, b)
            for foot, sign in [*feet(s, centre, side), *midpoints(s, a, b)]:
                yield Equation(length(centre, foot), apothem), [*premises, sign]
                yield Equation(length(a, foot), length(foot, b)), [*premises, sign]
            for tangent in s.related("tangent"):
                line, name, _ = tangent.parts
                if line == side and s.figure.circle(name).centre == centre:
                    yield Equation(s.figure.circle(name).radius, apothem), [*premises, tangent]


@regular_polygon.rule("half a side of a regular n-gon faces 180°/n at the centre")
def side_from_radius(s: State) -> Conclusions:
    for fact in regular_polygons(s):
        side = length(*fact.parts[:2])
        for kind, function in (("circumradius", sin), ("apothem", tan)):
            radius = of_polygon(kind, fact.parts)
            if radius in s.mentioned:
                yield Equation(side, 2 * radius * function(half_apex(fact.parts))), [fact]


@regular_polygon.rule("diagonal of a regular polygon")
def diagonals(s: State) -> Conclusions:
    for fact in s.related("regular"):
        polygon = fact.parts
        side = length(*polygon[:2])
        half = half_apex(polygon)
        for (i, a), (j, b) in combinations(enumerate(polygon), 2):
            span = min(j - i, len(polygon) - j + i)  # how many sides it cuts off
            if span > 1 and length(a, b) in s.mentioned:
                yield Equation(length(a, b), side * sin(span * half) / sin(half)), [fact]


def headings(s: State, polygon: Polygon) -> tuple[list[float], list[Equation]]:
    """The direction of each side from the first, and the angles that say so; empty unless all are known."""
    directions = [0.0]
    premises = []
    for vertex in polygon[1:]:
        angle = s.figure.interior_angle(polygon, vertex)
        degrees = s.known(angle)
        if degrees is None or abs(degrees - round(degrees, DECIMALS)) > 1e-7:
            return [], []
        directions.append(round(directions[-1] + 180 - degrees, DECIMALS) % 360)
        premises.append(Equation(angle, as_number(degrees)))
    return directions, premises


def projected(side: Value, slope: float) -> Value:
    return side * cos(as_number(slope)) if slope else side


@polygon_projection.rule("going round a polygon, the steps along a side's direction cancel, and so do those across it")
def steps_cancel(s: State) -> Conclusions:
    for polygon in s.figure.polygons:
        for turned in rotations(polygon):  # the angle at the first vertex is not needed
            directions, angles = headings(s, turned)
            if not directions:
                continue
            for axis in (0, 90):
                forward, back = [], []
                for side, direction in zip(side_lengths(turned), directions):
                    off_axis = abs((direction - axis + 180) % 360 - 180)
                    if off_axis < 90:
                        forward.append(projected(side, off_axis))
                    elif off_axis > 90:
                        back.append(projected(side, 180 - off_axis))
                if forward and back:
                    yield Equation(total(forward), total(back)), angles
            break


@polygon_projection.rule("a trapezoid's legs and the difference of its bases make a triangle")
def legs_and_overhang(s: State) -> Conclusions:
    for a, b, c, d, bases in trapezoids(s):
        across = length(a, b) - length(c, d)
        leg = length(a, d)
        if s.nearly_known(across, leg, length(b, c)) and s.known(across) != 0:
            yield cosine_rule(length(b, c), leg, across, s.angle(d, a, b)), [bases]


@polygon_projection.rule("a right trapezoid's slanted leg spans its height and the difference of its bases")
def right_trapezoid(s: State) -> Conclusions:
    for p, q, r, t, bases in trapezoids(s):
        for a, b, c, d in ((p, q, r, t), (q, p, t, r)):
            right = s.right_angle(d, a, b) or s.right_angle(a, d, c)
            if right and not s.right_angle(a, b, c):
                across = length(a, b) - length(c, d)
                yield Equation(length(b, c) ** 2, length(a, d) ** 2 + across**2), [bases, right]
