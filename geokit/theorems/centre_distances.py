"""How far a triangle's four centres are from its vertices, its sides and each other."""

from collections.abc import Iterator

from geokit.engine import Conclusions, Equation, Relation, State, Theorem, area, length, sin
from geokit.engine.state import perpendicular
from geokit.engine.statements import Polygon, collinear, total
from geokit.theorems.centres import centres
from geokit.theorems.patterns import HALF, crossing, feet, midpoints, side_lengths

four_centres = Theorem(
    "four_centres",
    "Distances of the four centres",
    "The sides give the distances of the centroid, incentre, circumcentre and orthocentre. The centroid lies a third "
    "of the way from the circumcentre to the orthocentre, on Euler's line.",
    cost=4,
)


def sharing_a_triangle(s: State, first: str, second: str) -> Iterator[tuple[str, str, Polygon, list[Relation]]]:
    """Two centres of one triangle, that triangle, and the premises."""
    for one in s.related(first):
        for other in s.related(second):
            if one.parts[1] == other.parts[1] and one.parts[0] != other.parts[0]:
                yield one.parts[0], other.parts[0], one.parts[1], [one, other]


@four_centres.rule("the centroid is two thirds of a median from its vertex")
def centroid_to_vertex(s: State) -> Conclusions:
    for g, a, b, c, fact in centres(s, "centroid"):
        if length(a, g) in s.mentioned:
            squares = 2 * length(a, b) ** 2 + 2 * length(a, c) ** 2 - length(b, c) ** 2
            yield Equation(9 * length(a, g) ** 2, squares), [fact]


@four_centres.rule("the incentre divides a bisector as the two sides beside it are to the third")
def incentre_divides(s: State) -> Conclusions:
    for i, a, b, c, fact in centres(s, "incentre"):
        if d := crossing(s, a, i, b, c):
            yield Equation(length(a, i) / length(i, d), (length(a, b) + length(a, c)) / length(b, c)), [fact]


@four_centres.rule("the inradius is the area over half the perimeter")
def inradius(s: State) -> Conclusions:
    for i, a, b, c, fact in centres(s, "incentre"):
        for foot, right in feet(s, i, s.figure.line(b, c)):
            yield Equation(area(a, b, c), HALF * total(side_lengths((a, b, c))) * length(i, foot)), [fact, right]


@four_centres.rule("a side over the sine of the opposite angle is twice the circumradius")
def circumradius(s: State) -> Conclusions:
    for o, a, b, c, fact in centres(s, "circumcentre"):
        if o not in (a, b, c) and s.nearly_known(s.angle(b, a, c)):
            yield Equation(length(b, c) / sin(s.angle(b, a, c)), 2 * length(o, a)), [fact]


@four_centres.rule("the line from a vertex to the orthocentre is perpendicular to the opposite side")
def orthocentre(s: State) -> Conclusions:
    for h, a, b, c, fact in centres(s, "orthocentre"):
        if h != a:
            yield perpendicular(s.figure, a, h, b, c), [fact]


@four_centres.rule("a vertex's distance from the orthocentre and the opposite side are the legs of a circumdiameter")
def orthocentre_to_vertex(s: State) -> Conclusions:
    for h, a, b, c, fact in centres(s, "orthocentre"):
        if h not in (a, b, c) and length(a, h) in s.mentioned and s.nearly_known(s.angle(b, a, c)):
            diameter = length(b, c) / sin(s.angle(b, a, c))
            yield Equation(length(a, h) ** 2 + length(b, c) ** 2, diameter**2), [fact]


@four_centres.rule("a vertex is twice as far from the orthocentre as the opposite side is from the circumcentre")
def twice_as_far(s: State) -> Conclusions:
    for h, o, triangle, premises in sharing_a_triangle(s, "orthocentre", "circumcentre"):
        for a in triangle:
            b, c = (vertex for vertex in triangle if vertex != a)
            for middle, halves in midpoints(s, b, c):
                if middle != o and a != h:
                    yield Equation(length(a, h), 2 * length(o, middle)), [*premises, halves]


@four_centres.rule("Euler's line")
def euler_line(s: State) -> Conclusions:
    for o, h, triangle, premises in sharing_a_triangle(s, "circumcentre", "orthocentre"):
        for fact in s.related("centroid"):
            g, own = fact.parts
            if own == triangle and g not in (o, h):
                yield collinear(o, g, h), [*premises, fact]
                yield Equation(length(g, h), 2 * length(o, g)), [*premises, fact]
                yield Equation(length(o, h), 3 * length(o, g)), [*premises, fact]


@four_centres.rule("OH² = 9R² − (a² + b² + c²)")
def circumcentre_to_orthocentre(s: State) -> Conclusions:
    for o, h, triangle, premises in sharing_a_triangle(s, "circumcentre", "orthocentre"):
        if length(o, h) in s.mentioned and o not in triangle:
            squares = total(side**2 for side in side_lengths(triangle))
            yield Equation(length(o, h) ** 2, 9 * length(o, triangle[0]) ** 2 - squares), premises


@four_centres.rule("Euler's formula, with the radius of the incircle")
def euler_with_incircle(s: State) -> Conclusions:
    for o, i, (a, b, c), premises in sharing_a_triangle(s, "circumcentre", "incentre"):
        for foot, right in feet(s, i, s.figure.line(b, c)):
            if length(o, i) in s.mentioned:
                yield (
                    Equation(length(o, i) ** 2, length(o, a) ** 2 - 2 * length(o, a) * length(i, foot)),
                    [*premises, right],
                )


@four_centres.rule("Euler's formula OI² = R² − 2Rr, where 2Rr = abc/(a + b + c)")
def circumcentre_to_incentre(s: State) -> Conclusions:
    for o, i, triangle, premises in sharing_a_triangle(s, "circumcentre", "incentre"):
        if length(o, i) in s.mentioned and o not in triangle:
            a, b, c = side_lengths(triangle)
            yield Equation(length(o, i) ** 2, length(o, triangle[0]) ** 2 - a * b * c / (a + b + c)), premises
