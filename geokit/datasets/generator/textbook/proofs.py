"""Diagrams for proofs, mostly by congruence. Others are with the angles and the lengths of their figures."""

from random import Random

from geokit.datasets.generator.construction import Points, lettered
from geokit.datasets.generator.textbook.angles import acute_triangle, bisector_foot, on_a_circle
from geokit.datasets.generator.textbook.diagram import diagram
from geokit.geometry import along, apex, foot, meet, polar, sides


def _isosceles(rng: Random) -> complex:
    """The apex, over the base from 0 to 1."""
    base = rng.choice([52, 54, 56, 65, 68, 70])
    return apex(0, 1, base, base)


def _parallelogram(rng: Random) -> tuple[complex, complex, complex, complex]:
    d = polar(rng.uniform(0.55, 0.75), rng.randint(58, 74))
    return 0, 1, 1 + d, d


@diagram(
    """
    ABC: ABCA: triangle ABC, equal AB AC
    DE: BE CD: on D AB, on E AC, equal AD AE
    F: : cross BE CD F
    """,
    """
    SAS by A D: congruent ABE ACD
    congruent parts: congruent ABE ACD | equal BE CD; congruent ABE ACD | equal ABE ACD
    base angles by A: equal ABC ACB
    addition: equal ABE ACD, equal ABC ACB | equal EBC DCB
    equal legs: equal EBC DCB | equal BF CF
    """,
)
def points_on_the_legs(rng: Random) -> Points:
    a, share = _isosceles(rng), rng.uniform(0.35, 0.44)
    d, e = along(a, 0, share), along(a, 1, share)
    return lettered(a, 0, 1, d, e, meet(0, e, 1, d))


@diagram(
    """
    ABC: ABCA: triangle ABC, equal AB AC
    DE: AD AE: on D BC, on E BC, equal BD CE
    """,
    """
    base angles by A: equal ABC ACB
    SAS by A D: equal ABC ACB | congruent ABD ACE
    congruent parts: congruent ABD ACE | equal AD AE; congruent ABD ACE | equal BAD CAE
    base angles: equal AD AE | equal ADE AED
    addition: equal BAD CAE | equal BAE CAD
    """,
)
def points_on_the_base(rng: Random) -> Points:
    share = rng.uniform(0.22, 0.3)
    return lettered(_isosceles(rng), 0, 1, share, 1 - share)


@diagram(
    """
    ABC: ABCA: triangle ABC
    DE: BD CE: on D AC, perpendicular BD AC, on E AB, perpendicular CE AB, equal BD CE
    F: : cross BD CE F
    """,
    """
    HL by D: congruent BCD CBE
    congruent parts: congruent BCD CBE | equal BCD CBE; congruent BCD CBE | equal CBD BCE
    congruent parts: congruent BCD CBE | equal CD BE
    equal legs: equal CBD BCE | equal BF CF; equal BCD CBE | equal AB AC
    """,
)
def equal_altitudes(rng: Random) -> Points:
    a = _isosceles(rng)
    d, e = foot(0, a, 1), foot(1, a, 0)
    return lettered(a, 0, 1, d, e, meet(0, d, 1, e))


@diagram(
    """
    ABC: ABCA: triangle ABC
    D: AD: on D BC, bisects AD BAC
    EF: DE DF: on E AB, perpendicular DE AB, on F AC, perpendicular DF AC
    G: EF: cross AD EF G
    """,
    """
    AAS by D E: congruent ADE ADF
    congruent parts: congruent ADE ADF | equal AE AF; congruent ADE ADF | equal ADE ADF
    base angles: equal AE AF | equal AEF AFE
    axis by D: equal AE AF | equal EG FG
    """,
)
def distances_from_a_bisector(rng: Random) -> Points:
    a, b, c = acute_triangle(rng)
    d = bisector_foot(a, b, c)
    e, f = foot(d, a, b), foot(d, a, c)
    return lettered(a, b, c, d, e, f, (e + f) / 2)


@diagram(
    """
    ABCD: ABCDA: quadrilateral ABCD, equal AB AD, equal CB CD
    E: AC BD: cross AC BD E
    """,
    """
    SSS by A: congruent ABC ADC
    congruent parts: congruent ABC ADC | equal BAC DAC; congruent ABC ADC | equal ABC ADC
    SAS by A: equal BAC DAC | congruent ABE ADE
    congruent parts: congruent ABE ADE | equal BE DE; congruent ABE ADE | equal AEB AED
    straight line: equal AEB AED | right AEB
    """,
)
def kite(rng: Random) -> Points:
    half = rng.uniform(0.6, 0.8)
    return lettered(1j * rng.uniform(0.35, 0.5), -half, -1j * rng.uniform(1, 1.3), half, 0)


@diagram(
    """
    ABCDE: AC BD: midpoint E AC, midpoint E BD
    """,
    """
    vertical angles: equal AEB CED
    SAS by A: equal AEB CED | congruent ABE CDE
    congruent parts: congruent ABE CDE | equal AB CD; congruent ABE CDE | equal BAE DCE
    parallel by angles: equal BAE DCE | parallel AB CD
    """,
)
def segments_that_bisect_each_other(rng: Random) -> Points:
    a, b, c, d = _parallelogram(rng)
    return lettered(a, b, c, d, c / 2)


@diagram(
    """
    ABCD: ABCDA: quadrilateral ABCD, equal AB CD, parallel AB CD
    """,
    """
    alternate angles by A: equal BAC DCA
    SAS by A: equal BAC DCA | congruent ABC CDA
    congruent parts: congruent ABC CDA | equal BC AD; congruent ABC CDA | equal BCA DAC
    parallel by angles: equal BCA DAC | parallel BC AD
    """,
)
def equal_and_parallel_sides(rng: Random) -> Points:
    return lettered(*_parallelogram(rng))


@diagram(
    """
    ABCD: ABCDA: parallelogram ABCD
    EF: BD AE CF: on E BD, on F BD, equal BE DF
    """,
    """
    opposite sides by A: equal AB CD
    alternate angles by A: equal ABE CDF
    SAS by E: equal AB CD, equal ABE CDF | congruent ABE CDF
    congruent parts: congruent ABE CDF | equal AE CF; congruent ABE CDF | equal AEB CFD
    parallel by angles: equal AEB CFD | parallel AE CF
    """,
)
def points_on_a_diagonal(rng: Random) -> Points:
    a, b, c, d = _parallelogram(rng)
    share = rng.uniform(0.22, 0.32)
    return lettered(a, b, c, d, along(b, d, share), along(d, b, share))


@diagram(
    """
    ABCD: ABCDA: parallelogram ABCD
    E: AC BD: cross AC BD E
    FG: FG: on F AB, on G CD, on E FG
    """,
    """
    diagonals bisect by A: equal AE CE
    alternate angles by A: equal FAE GCE
    vertical angles: equal AEF CEG
    ASA: equal AE CE, equal FAE GCE, equal AEF CEG | congruent AEF CEG
    congruent parts: congruent AEF CEG | equal EF EG; congruent AEF CEG | equal AF CG
    """,
)
def line_through_the_centre(rng: Random) -> Points:
    a, b, c, d = _parallelogram(rng)
    f = rng.uniform(0.35, 0.55)
    return lettered(a, b, c, d, c / 2, f, c - f)


@diagram(
    """
    ABCD: ABCDA: square ABCD
    EF: AE BF: on E BC, on F CD, equal BE CF
    """,
    """
    SAS by A E: congruent ABE BCF
    congruent parts: congruent ABE BCF | equal AE BF; congruent ABE BCF | equal BAE CBF
    """,
)
def square_with_equal_parts(rng: Random) -> Points:
    share = rng.uniform(0.3, 0.42)
    return lettered(0, 1, 1 + 1j, 1j, complex(1, share), complex(1 - share, 1))


@diagram(
    """
    ABCD: ABCDA: quadrilateral ABCD
    EF: EF: midpoint E AB, midpoint F BC
    GH: GH: midpoint G CD, midpoint H DA
    """,
    """
    midsegment by E: parallel EF AC
    midsegment by G: parallel GH AC
    parallel to one line: parallel EF AC, parallel GH AC | parallel EF GH
    parallelogram test: parallel EF GH | parallelogram EFGH
    """,
)
def midpoints_of_the_sides(rng: Random) -> Points:
    corners = [0, 1, polar(rng.uniform(0.95, 1.1), rng.randint(38, 48)), polar(rng.uniform(0.45, 0.55), 75)]
    return lettered(*corners, *((a + b) / 2 for a, b in sides(corners)))


@diagram(
    """
    OABCD: AB CD: chord O AB, chord O CD, equal AB CD
    """,
    """
    SSS with radii by O: congruent OAB OCD
    congruent parts: congruent OAB OCD | equal AOB COD; congruent OAB OCD | equal OAB OCD
    addition: equal AOB COD | equal AOC BOD
    """,
)
def equal_chords(rng: Random) -> Points:
    arc, gap = rng.randint(66, 84), rng.randint(44, 58)
    start = 270 - arc - gap / 2
    return on_a_circle(A=start, B=start + arc, C=start + arc + gap, D=start + 2 * arc + gap)


@diagram(
    """
    ABC: ABCA: triangle ABC, equal AB AC
    OD: AD: diameter O AB, on D BC, circle O D
    """,
    """
    semicircle by O: right ADB
    axis by A: right ADB | equal BD CD; right ADB | equal BAD CAD
    """,
)
def circle_on_a_leg(rng: Random) -> Points:
    a = _isosceles(rng)
    return lettered(a, 0, 1, 0.5, O=a / 2)


@diagram(
    """
    ABC: ABCA: triangle ABC, equal AB AC
    D: : midpoint D BC
    EF: DE DF: on E AB, perpendicular DE AB, on F AC, perpendicular DF AC
    """,
    """
    base angles by A: equal ABC ACB
    AAS by D E: equal ABC ACB | congruent BDE CDF
    congruent parts: congruent BDE CDF | equal DE DF; congruent BDE CDF | equal BE CF
    base angles: equal DE DF | equal DEF DFE; equal AE AF | equal AEF AFE
    addition: equal BE CF | equal AE AF
    """,
)
def distances_from_the_base(rng: Random) -> Points:
    base = rng.randint(48, 57)
    a = apex(0, 1, base, base)
    return lettered(a, 0, 1, 0.5, foot(0.5, a, 0), foot(0.5, a, 1))


@diagram(
    """
    ABC: ABCA: triangle ABC, equal AB AC
    DE: BD AE: extended BA D, bisects AE DAC
    """,
    """
    base angles by A: equal ABC ACB
    exterior angle by D: equal ABC ACB | equal DAE ABC
    parallel by angles: equal DAE ABC | parallel AE BC
    """,
)
def bisector_of_an_exterior_angle(rng: Random) -> Points:
    a = _isosceles(rng)
    return lettered(a, 0, 1, 1.4 * a, a + 0.7)


@diagram(
    """
    ABC: ABCA: equilateral ABC
    DE: BD CED: extended BC D, equilateral CDE, same side AE BD
    """,
    """
    equilateral by A D: equal ACB DCE
    addition: equal ACB DCE | equal BCE ACD
    SAS with equilateral sides: equal BCE ACD | congruent BCE ACD
    congruent parts: congruent BCE ACD | equal BE AD; congruent BCE ACD | equal CBE CAD
    """,
)
def two_equilateral_triangles(rng: Random) -> Points:
    side = rng.uniform(0.55, 0.75)
    return lettered(polar(1, 60), 0, 1, 1 + side, 1 + polar(side, 60))


@diagram(
    """
    ABCD: ABCDA: parallelogram ABCD
    EF: DE BF: midpoint E AB, midpoint F CD
    """,
    """
    opposite sides by A: equal AB CD
    substitution by E: equal AB CD | equal AE CF
    opposite angles by A: equal DAE BCF
    SAS with opposite sides: equal AE CF, equal DAE BCF | congruent ADE CBF
    congruent parts: congruent ADE CBF | equal DE BF; congruent ADE CBF | equal ADE CBF
    """,
)
def midpoints_of_opposite_sides(rng: Random) -> Points:
    a, b, c, d = _parallelogram(rng)
    return lettered(a, b, c, d, (a + b) / 2, (c + d) / 2)


@diagram(
    """
    ABCD: ABCDA: rectangle ABCD
    E: AEB: midpoint E CD
    """,
    """
    opposite sides by A: equal AD BC
    SAS by E: equal AD BC | congruent ADE BCE
    congruent parts: congruent ADE BCE | equal AE BE; congruent ADE BCE | equal AED BEC
    base angles: equal AE BE | equal EAB EBA
    """,
)
def midpoint_of_a_rectangles_side(rng: Random) -> Points:
    up = 1j * rng.uniform(0.58, 0.72)
    return lettered(0, 1, 1 + up, up, 0.5 + up)


@diagram(
    """
    ABCD: ABCDA: parallelogram ABCD
    EF: AED: extended AB E, cross DE BC F
    """,
    """
    opposite angles by A: equal DAE FCD
    alternate angles by A: equal AED CDF
    AA: equal DAE FCD, equal AED CDF | similar ADE CFD
    similar parts: similar ADE CFD | product AD CD AE CF; similar ADE CFD | product DE CF AD DF
    """,
)
def line_from_a_parallelograms_corner(rng: Random) -> Points:
    a, b, c, d = _parallelogram(rng)
    e = rng.uniform(1.55, 1.8)
    return lettered(a, b, c, d, e, meet(d, e, b, c))
