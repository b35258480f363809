"""Constructions on quadrilaterals and other polygons."""

from geokit.datasets.generator.construction import Pick, Points, construction, lettered
from geokit.geometry import along, apex, meet, polar, sides


def _quadrilateral(pick: Pick) -> dict[str, complex]:
    return lettered(0, 1, 1 + polar(pick(0.45, 0.6), pick(98, 118)), polar(pick(0.65, 0.85), pick(68, 100)))


def _parallelogram(side: complex) -> dict[str, complex]:
    return lettered(0, 1, 1 + side, side)


def _trapezoid(left: float, right: float, height: float) -> dict[str, complex]:
    """The top base starts `left` in from A and ends `right` in from B."""
    return lettered(0, 1, complex(1 - right, height), complex(left, height))


def _with_diagonals(corners: dict[str, complex]) -> Points:
    return corners | {"E": meet(*(corners[name] for name in "ACBD"))}


def _regular(count: int) -> dict[str, complex]:
    return lettered(*(polar(0.7, (360 * i - 180) / count - 90) for i in range(count)))


@construction("ABCDA", "quadrilateral ABCD", "polygon_angle_sum: ∠DAB, ∠ABC, ∠BCD, ∠CDA")
def quadrilateral(pick: Pick) -> Points:
    return _quadrilateral(pick)


@construction("ABCDEA", "pentagon ABCDE", "polygon_angle_sum: ∠EAB, ∠ABC, ∠BCD, ∠CDE, ∠DEA")
def pentagon(pick: Pick) -> Points:
    c = 0.8 + polar(0.55, pick(55, 85))
    e = polar(pick(0.45, 0.65), pick(95, 125))
    return lettered(0, 0.8, c, apex(e, c, pick(22, 45), pick(22, 45)), e)


@construction(
    "ABCDA",
    "parallelogram ABCD",
    "parallelogram: AB, CD",
    "parallelogram: ∠DAB, ∠BCD",
    "parallelogram: ∠DAB, ∠ABC",
    "parallelogram: AB, BC, perimeter parallelogram ABCD",
)
def parallelogram(pick: Pick) -> Points:
    return _parallelogram(polar(pick(0.5, 0.85), pick(48, 80)))


@construction("ABCDA AC BD", "parallelogram ABCD, cross AC BD E", "parallelogram: AE, AC", "parallelogram: BE, ED")
def parallelogram_diagonals(pick: Pick) -> Points:
    return _with_diagonals(_parallelogram(polar(pick(0.55, 0.85), pick(52, 78))))


@construction(
    "ABCDA DE", "parallelogram ABCD, on E AB, perpendicular DE AB", "area_equation: AB, DE, area parallelogram ABCD"
)
def parallelogram_height(pick: Pick) -> Points:
    side = polar(pick(0.55, 0.85), pick(48, 70))
    return _parallelogram(side) | {"E": side.real}


@construction("ABCDA", "rectangle ABCD", "area_equation: AB, BC, area rectangle ABCD")
def rectangle(pick: Pick) -> Points:
    return _parallelogram(1j * pick(0.4, 0.85))


@construction("ABCDA AC BD", "rectangle ABCD, cross AC BD E", "special_parallelograms: AC, BD")
def rectangle_diagonals(pick: Pick) -> Points:
    return _with_diagonals(_parallelogram(1j * pick(0.45, 0.8)))


@construction("ABCDA AC", "square ABCD", "pythagoras: AB, AC", "area_equation: AB, area square ABCD")
def square(pick: Pick) -> Points:
    return _parallelogram(1j)


@construction(
    "ABCDA AC BD",
    "rhombus ABCD, cross AC BD E",
    "special_parallelograms: ∠DAB, ∠CAB",
    "special_parallelograms pythagoras: AE, BE, AB",
    "area_equation: AC, BD, area rhombus ABCD",
)
def rhombus(pick: Pick) -> Points:
    return _with_diagonals(_parallelogram(polar(1, pick(48, 80))))


@construction(
    "ABCDA",
    "trapezoid ABCD, parallel AB CD",
    "parallel_lines: ∠DAB, ∠CDA",
)
def trapezoid(pick: Pick) -> Points:
    return _trapezoid(pick(0.08, 0.22), pick(0.26, 0.42), pick(0.4, 0.7))


@construction("ABCDA MN", "trapezoid ABCD, parallel AB CD, midpoint M AD, midpoint N BC", "median_line: AB, CD, MN")
def trapezoid_median(pick: Pick) -> Points:
    z = _trapezoid(pick(0.08, 0.22), pick(0.26, 0.42), pick(0.45, 0.7))
    return z | {"M": (z["A"] + z["D"]) / 2, "N": (z["B"] + z["C"]) / 2}


@construction(
    "ABCDA MN",
    "on M AD, on N BC, parallel AB MN, parallel MN DC",
    "proportional_segments: AM, MD, BN, NC",
)
def three_parallels(pick: Pick) -> Points:
    z = _trapezoid(pick(0, 0.15), pick(0.25, 0.6), pick(0.55, 0.9))
    share = pick(0.28, 0.46)
    return z | {"M": along(z["A"], z["D"], share), "N": along(z["B"], z["C"], share)}


@construction(
    "ABCDA",
    "trapezoid ABCD, parallel AB CD, right DAB",
    "polygon_projection: AB, CD, AD | BC",
    "polygon_projection: AB, CD, BC | AD",
    "area_equation: AB, CD, AD, area trapezoid ABCD",
)
def right_trapezoid(pick: Pick) -> Points:
    return _trapezoid(0, pick(0.25, 0.55), pick(0.4, 0.75))


@construction("ABCDA", "isosceles ABCD", "trapezoid_kite: ∠DAB, ∠ABC")
def isosceles_trapezoid(pick: Pick) -> Points:
    inset = pick(0.14, 0.32)
    return _trapezoid(inset, inset, pick(0.35, 0.7))


@construction("ABCDA AC BD", "isosceles ABCD, cross AC BD E", "trapezoid_kite: AC, BD")
def isosceles_trapezoid_diagonals(pick: Pick) -> Points:
    inset = pick(0.12, 0.26)
    return _with_diagonals(_trapezoid(inset, inset, pick(0.5, 0.75)))


@construction(
    "ABCDA AC BD",
    "kite ABCD, equal AB AD, equal CB CD, cross AC BD E",
    "trapezoid_kite: ∠ABC, ∠ADC",
    "trapezoid_kite pythagoras: AE, BE, AB",
    "area_equation: AC, BD, area kite ABCD",
)
def kite(pick: Pick) -> Points:
    b = complex(pick(0.25, 0.42), pick(0.25, 0.45))
    return _with_diagonals(lettered(0, b, 1.1, b.conjugate()))


@construction(
    "ABCDA EFGHE",
    "similar ABCD EFGH",
    "polygon_similarity: AB, BC, EF, FG",
    "polygon_similarity: AB, EF, perimeter quadrilateral ABCD | perimeter quadrilateral EFGH",
)
def similar_quadrilaterals(pick: Pick) -> Points:
    corners = _quadrilateral(pick).values()
    scale = pick(0.5, 0.85)
    return lettered(*corners, *(1.35 + scale * corner for corner in corners))


@construction("ABCDEA AF", "regular pentagon ABCDE, on F CD", "regular_polygon: ∠BAF, ∠FAE")
def regular_pentagon(pick: Pick) -> Points:
    z = _regular(5)
    return z | {"F": along(z["C"], z["D"], pick(0.2, 0.8))}


@construction("ABCDEFA", "regular hexagon ABCDEF", "regular_polygon area_equation: AB | area hexagon ABCDEF")
def regular_hexagon(pick: Pick) -> Points:
    return _regular(6)


@construction("ABCDEFA AC", "regular hexagon ABCDEF", "regular_polygon: AB, AC")
def hexagon_diagonal(pick: Pick) -> Points:
    return _regular(6)


@construction(
    "ABCDEFA",
    "hexagon ABCDEF, right FAB, right ABC, right BCD, right CDE, right DEF",
    "polygon_projection: AB, CD, EF",
    "polygon_projection: AF, BC, DE",
    "polygon_projection: AB, AF | perimeter hexagon ABCDEF",
)
def l_shape(pick: Pick) -> Points:
    x, y, top = pick(0.3, 0.65), pick(0.25, 0.45), pick(0.7, 1)
    return lettered(0, 1, complex(1, y), complex(x, y), complex(x, top), complex(0, top))


@construction("ABCDA", "quadrilateral ABCD", "polygon_angle_sum: ∠DAB, ∠ABC, ∠CDA, ∠BCD")
def dart(pick: Pick) -> Points:
    d = polar(pick(0.8, 1.1), pick(50, 75))
    return lettered(0, 1, (1 + d) * pick(0.22, 0.34), d)


@construction(
    "AE BF CG DH",
    "quadrilateral ABCD, on B AE, on C BF, on D CG, on A DH",
    "polygon_angle_sum: ∠EBC, ∠FCD, ∠GDA, ∠HAB",
)
def exterior_angles(pick: Pick) -> Points:
    corners = list(_quadrilateral(pick).values())
    return lettered(*corners, *(b + 0.35 * (b - a) / abs(b - a) for a, b in sides(corners)))


@construction(
    "ABCDEA APM",
    "regular pentagon ABCDE, center P ABCDE, on M AB, perpendicular PM AB",
    "regular_polygon: AB, PM",
    "regular_polygon: AB, PA",
)
def apothem(pick: Pick) -> Points:
    z = _regular(5)
    return z | {"P": 0, "M": (z["A"] + z["B"]) / 2}


@construction("ABCDEFA AD BE", "regular hexagon ABCDEF, cross AD BE P", "regular_polygon: AB, AP")
def long_diagonals(pick: Pick) -> Points:
    return _regular(6) | {"P": 0}
