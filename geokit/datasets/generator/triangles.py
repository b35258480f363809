"""Constructions on triangles and parallel lines."""

from geokit.datasets.generator.construction import Pick, Points, construction, lettered
from geokit.geometry import along, apex, circumcentre, foot, incentre, meet, polar


def _scalene(pick: Pick) -> tuple[complex, complex, complex]:
    """An acute triangle on the base from 0 to 1, apex first."""
    return apex(0, 1, pick(58, 80), pick(38, 54)), 0, 1


def _with_copy(a: complex, b: complex, c: complex, scale: float) -> Points:
    return lettered(a, b, c, *(1.35 + scale * corner for corner in (a, b, c)))


@construction(
    "ABCA",
    "triangle ABC",
    "triangle_angle_sum: ∠BAC, ∠ABC, ∠ACB",
    "law_of_sines: ∠ABC, ∠ACB | AB, AC",
    "law_of_sines: AB, AC, ∠ABC | ∠ACB",
    "law_of_cosines: AB, BC | AC, ∠ABC",
)
def triangle(pick: Pick) -> Points:
    return lettered(apex(0, 1, pick(52, 108), pick(24, 46)), 0, 1)


@construction("BAC BD", "triangle ABC, on C BD", "triangle_angle_sum: ∠BAC, ∠ABC, ∠ACD")
def exterior_angle(pick: Pick) -> Points:
    return lettered(*_scalene(pick), D=1.45)


@construction(
    "ABCA",
    "triangle ABC, right ABC",
    "pythagoras: AB, BC, AC",
    "trigonometric_ratios: AB, BC, ∠ACB",
    "trigonometric_ratios: AB, AC, ∠ACB",
    "trigonometric_ratios: BC, AC, ∠ACB",
    "triangle_angle_sum: ∠ACB, ∠BAC",
    "area_equation: AB, BC, area triangle ABC",
)
def right_triangle(pick: Pick) -> Points:
    return lettered(apex(0, 1, 90, pick(22, 56)), 0, 1)


def _isosceles(pick: Pick) -> Points:
    angle = pick(32, 74)
    return lettered(apex(0, 1, angle, angle), 0, 1)


@construction(
    "ABCA",
    "triangle ABC, equal AB AC",
    "isosceles_angles: ∠ABC, ∠ACB",
    "isosceles_angles triangle_angle_sum: ∠BAC, ∠ABC",
)
def equal_sides(pick: Pick) -> Points:
    return _isosceles(pick)


@construction(
    "ABCA", "triangle ABC, equal ABC ACB", "isosceles_sides: AB, AC", "isosceles_sides: AB, BC, perimeter triangle ABC"
)
def equal_angles(pick: Pick) -> Points:
    return _isosceles(pick)


@construction("ABCA AD", "triangle ABC, equal AB BC, equal BC AC, on D BC", "equilateral_triangle: ∠BAD, ∠DAC")
def equilateral_with_cevian(pick: Pick) -> Points:
    return lettered(polar(1, 60), 0, 1, D=pick(0.2, 0.45))


@construction("ABCA", "triangle ABC, equal ABC ACB, equal ACB BAC", "equilateral_triangle: AB, BC")
def equiangular(pick: Pick) -> Points:
    return lettered(polar(1, 60), 0, 1)


@construction(
    "ABCA AD",
    "triangle ABC, on D BC, perpendicular AD BC",
    "area_equation: BC, AD, area triangle ABC",
    "pythagoras: AB, BD, DC | AC",
)
def altitude(pick: Pick) -> Points:
    a, b, c = _scalene(pick)
    return lettered(a, b, c, D=a.real)


@construction(
    "ABCA AD",
    "triangle ABC, right BAC, on D BC, perpendicular AD BC",
    "geometric_mean: BD, DC, AD",
    "geometric_mean: BD, BC, AB",
    "geometric_mean: DC, BC, AC",
)
def altitude_to_hypotenuse(pick: Pick) -> Points:
    a = 0.5 + polar(0.5, pick(100, 130))
    return lettered(a, 0, 1, D=a.real)


@construction("ABCA AD", "triangle ABC, on D BC, bisects AD BAC", "angle_bisector: AB, AC, BD, DC")
def bisector(pick: Pick) -> Points:
    a, b, c = _scalene(pick)
    return lettered(a, b, c, D=meet(a, incentre(a, b, c), b, c))


@construction(
    "ABCA AD", "centroid G ABC, midpoint D BC, on G AD", "centroid: AD, AG", "centroid: AG, GD", "centroid: AD, GD"
)
def centroid(pick: Pick) -> Points:
    a, b, c = _scalene(pick)
    return lettered(a, b, c, D=(b + c) / 2, G=(a + b + c) / 3)


@construction("ABCA AD BE", "triangle ABC, midpoint D BC, midpoint E AC, cross AD BE G", "centroid: BG, GE")
def two_medians(pick: Pick) -> Points:
    a, b, c = _scalene(pick)
    return lettered(a, b, c, D=(b + c) / 2, E=(a + c) / 2, G=(a + b + c) / 3)


@construction("ABCA DE", "triangle ABC, midpoint D AB, midpoint E AC", "median_line: DE, BC")
def midsegment(pick: Pick) -> Points:
    a, b, c = _scalene(pick)
    return lettered(a, b, c, D=(a + b) / 2, E=(a + c) / 2)


@construction(
    "ABCA DE",
    "triangle ABC, on D AB, on E AC, parallel DE BC",
    "proportional_segments: AD, DB, AE, EC",
    "parallel_lines: ∠ADE, ∠ABC",
    "parallel_lines similarity_prove similarity_apply: AD, AB, DE, BC",
)
def side_splitter(pick: Pick) -> Points:
    a, b, c = _scalene(pick)
    share = pick(0.35, 0.72)
    return lettered(a, b, c, D=along(a, b, share), E=along(a, c, share))


@construction("ABCA CD", "triangle ABC, on D AB, equal ACD ABC", "similarity_prove similarity_apply: AD, AB, AC")
def nested_similar(pick: Pick) -> Points:
    c = polar(pick(0.5, 0.8), pick(40, 75))
    return lettered(0, 1, c, D=abs(c) ** 2)


@construction("ABDEA", "cross AE BD C, equal BAC DEC", "similarity_prove similarity_apply: AC, CE, AB, DE")
def hourglass(pick: Pick) -> Points:
    a = polar(0.5, pick(140, 160))
    b = polar(pick(0.35, 0.6), pick(205, 225))
    scale = pick(1.2, 2)
    return lettered(a, b, 0, D=-scale * b, E=-scale * a)


@construction(
    "ABDEA",
    "midpoint C AE, midpoint C BD",
    "congruence_prove congruence_apply: AB, DE",
    "congruence_prove congruence_apply: ∠BAC, ∠DEC",
)
def bow_tie(pick: Pick) -> Points:
    a = polar(0.7, pick(135, 160))
    b = polar(pick(0.4, 0.62), pick(200, 225))
    return lettered(a, b, 0, D=-b, E=-a)


@construction(
    "ABCDA AC",
    "equal AB AD, bisects AC BAD",
    "congruence_prove congruence_apply: BC, CD",
    "congruence_prove congruence_apply: ∠ABC, ∠ADC",
)
def folded_triangle(pick: Pick) -> Points:
    b = apex(0, 1, pick(38, 62), pick(20, 34))
    return lettered(0, b, 1, D=b.conjugate())


@construction(
    "ABCA DEFD",
    "congruent ABC DEF",
    "congruence_apply: AB, DF, BC | perimeter triangle DEF",
    "congruence_apply: AB, DE",
    "congruence_apply: BC, EF",
    "congruence_apply: ∠ABC, ∠DEF",
)
def congruent_triangles(pick: Pick) -> Points:
    return _with_copy(*_scalene(pick), scale=1)


@construction(
    "ABCA DEFD",
    "similar ABC DEF",
    "similarity_apply: AB, BC, DE, EF",
    "similarity_apply: ∠ABC, ∠DEF",
    "polygon_similarity: BC, EF, area triangle ABC, area triangle DEF",
)
def similar_triangles(pick: Pick) -> Points:
    return _with_copy(*_scalene(pick), scale=pick(0.45, 0.85))


@construction(
    "ABCA BPC", "incenter P ABC", "triangle_centres: ∠ABC, ∠PBC", "triangle_centres triangle_angle_sum: ∠BAC, ∠BPC"
)
def incircle_centre(pick: Pick) -> Points:
    a, b, c = _scalene(pick)
    return lettered(a, b, c, P=incentre(a, b, c))


@construction("ABCA APB", "circumcenter P ABC", "triangle_centres: PA, PB")
def circumcircle_centre(pick: Pick) -> Points:
    a = apex(0, 1, pick(62, 72), pick(48, 58))
    return lettered(a, 0, 1, P=circumcentre(a, 0, 1))


@construction("ABPA PM", "on M AB, perpendicular bisector PM AB", "triangle_centres: PA, PB")
def perpendicular_bisector(pick: Pick) -> Points:
    return {"A": 0, "B": 1, "M": 0.5, "P": complex(0.5, pick(0.35, 1))}


@construction("ABCPA BP", "bisects BP ABC, right BAP, right BCP", "triangle_centres: PA, PC")
def distances_to_sides(pick: Pick) -> Points:
    a = foot(1, 0, polar(1, pick(20, 40)))
    return lettered(a, 0, a.conjugate(), P=1)


@construction("ABCD", "parallel AB CD", "parallel_lines: ∠ABC, ∠BCD")
def zigzag(pick: Pick) -> Points:
    b = polar(1, pick(30, 75))
    return lettered(b - 0.8, b, 0, D=0.8)


@construction(
    "AB CD GH",
    "parallel AB CD, cross AB GH E, cross CD GH F",
    "parallel_lines: ∠BEF, ∠EFD",
    "parallel_lines: ∠GEB, ∠EFD",
    "parallel_lines: ∠AEG, ∠HFD",
)
def transversal(pick: Pick) -> Points:
    e = polar(0.45, pick(45, 130))
    return lettered(e - 0.5, e + 0.5, -0.5, D=0.5, E=e, F=0, G=1.7 * e, H=-0.7 * e)


@construction("BAEC CD", "parallel AB CD", "parallel_lines: ∠BAE, ∠ECD, ∠AEC")
def bend(pick: Pick) -> Points:
    a = polar(0.6, pick(115, 155))
    c = polar(0.6, pick(205, 245))
    return lettered(a, a + 1, c, D=c + 1, E=0)


@construction("ABCA AD", "triangle ABC, right BAC, midpoint D BC", "thales: AD, BC")
def median_to_hypotenuse(pick: Pick) -> Points:
    return lettered(0.5 + polar(0.5, pick(102, 135)), 0, 1, D=0.5)


@construction("ABCA AD", "triangle ABC, equal AB AC, on D BC, perpendicular AD BC", "isosceles_angles: BD, BC")
def isosceles_altitude(pick: Pick) -> Points:
    return {**_isosceles(pick), "D": 0.5}


@construction("ABCA AD", "orthocenter H ABC, on D BC, on H AD", "triangle_centres triangle_angle_sum: ∠ABC, ∠BAD")
def orthocentre(pick: Pick) -> Points:
    a = apex(0, 1, pick(52, 64), pick(46, 58))
    return lettered(a, 0, 1, D=a.real, H=meet(a, a.real, 0, foot(0, a, 1)))


@construction(
    "ABCA DEFD AG DH",
    "similar ABC DEF, midpoint G BC, midpoint H EF",
    "similarity_apply: AB, DE, AG, DH",
)
def similar_with_medians(pick: Pick) -> Points:
    z = _with_copy(*_scalene(pick), scale=pick(0.6, 0.85))
    return {**z, "G": (z["B"] + z["C"]) / 2, "H": (z["E"] + z["F"]) / 2}


@construction(
    "ABCA",
    "equilateral ABC",
    "equilateral_triangle: AB, perimeter triangle ABC",
    "area_equation: AB | area triangle ABC",
)
def equilateral(pick: Pick) -> Points:
    return lettered(polar(1, 60), 0, 1)
