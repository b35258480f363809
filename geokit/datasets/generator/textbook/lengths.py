"""Diagrams for lengths and areas in polygons. Sums along a line need not be written: a diagram finds them."""

import math
from random import Random

from geokit.datasets.generator.construction import Points, lettered
from geokit.datasets.generator.textbook.diagram import diagram
from geokit.geometry import along, polar

# The legs of right triangles with whole sides that are not too thin to draw, each both ways round.
LEGS = [
    (a, b) for a in range(3, 37) for b in range(3, 37) if math.hypot(a, b).is_integer() and max(a, b) <= 2.4 * min(a, b)
]
SHARED_LEGS = [(height, a, b) for height, a in LEGS for same, b in LEGS if same == height and a < b]
RATIOS = ((1, 2), (1, 3), (2, 3), (2, 5), (3, 4), (3, 5), (4, 7), (5, 8))


def corner(ab: float, ac: float, bc: float) -> complex:
    """A, when B is 0 and C is on the axis to its right."""
    x = (ab**2 - ac**2 + bc**2) / (2 * bc)
    return complex(x, math.sqrt(ab**2 - x**2))


def three_sides(rng: Random, low: int, high: int) -> list[int]:
    """Different whole numbers, the longest last. They close if `high` is at most twice `low`."""
    return sorted(rng.sample(range(low, high + 1), 3))


@diagram(
    """
    ABC: ABCA: triangle ABC
    D: AD: on D BC, perpendicular AD BC
    """,
    """
    pythagoras by D: AB, AD, BD; AC, AD, CD
    triangle area by D: BC, AD, area triangle ABC; BD, AD, area triangle ABD; CD, AD, area triangle ACD
    definition: AB, BC, AC, perimeter triangle ABC
    """,
)
def triangle_with_altitude(rng: Random) -> Points:
    height, left, right = rng.choice(SHARED_LEGS)
    return lettered(1j * height, -left, right, 0)


@diagram(
    """
    ABC: ABCA: triangle ABC
    D: AD: on D BC
    """,
    """
    converse of pythagoras: AB, AD, BD | right ADB
    straight line: right ADB | right ADC
    pythagoras: right ADC | AC, AD, CD
    triangle area: right ADB | BC, AD, area triangle ABC
    """,
)
def hidden_altitude(rng: Random) -> Points:
    return triangle_with_altitude.build(rng)


@diagram(
    """
    ABC: ABCA: triangle ABC, equal AB AC
    D: AD: on D BC, perpendicular AD BC
    """,
    """
    given by A: AB, AC
    axis by A D: BC ~ BD ~ CD
    pythagoras by D: AB, AD, BD; AC, AD, CD
    triangle area by D: BC, AD, area triangle ABC
    definition by A: AB, BC, perimeter triangle ABC
    """,
)
def isosceles_with_altitude(rng: Random) -> Points:
    height, half = rng.choice([(a, b) for a, b in LEGS if 3 * a >= 2 * b])
    return lettered(1j * height, -half, half, 0)


@diagram(
    """
    ABC: ABCA: triangle ABC, right BAC
    D: AD: on D BC, perpendicular AD BC
    """,
    """
    altitude mean by A D: BD, CD, AD
    leg mean by A D: BD, BC, AB; CD, BC, AC
    pythagoras by A: AB, AC, BC
    pythagoras by D: AB, AD, BD; AC, AD, CD
    triangle area by A: AB, AC, area triangle ABC
    triangle area by D: BC, AD, area triangle ABC
    definition: AB, BC, AC, perimeter triangle ABC
    AA by A D: similar ABC DBA
    similar parts: similar ABC DBA | mean AB BD BC; similar ABC DBA | equal BAD ACB
    AA by D: equal BAD ACB | similar DBA DAC
    similar parts: similar DBA DAC | mean AD BD DC
    """,
)
def altitude_to_hypotenuse(rng: Random) -> Points:
    m, n = rng.choice([(3, 4), (4, 3), (3, 4), (4, 3), (1, 2), (2, 3), (3, 2), (3, 5)])
    k = rng.randint(1, 4)
    return lettered(1j * k * m * n, -k * m * m, k * n * n, 0)


@diagram(
    """
    ABC: ABCA: triangle ABC, right ABC
    D: : midpoint D AC
    E: DE: midpoint E BC
    """,
    """
    pythagoras by A: AB, BC, AC; AB, BE, AE
    definition by D: AC ~ AD ~ CD
    definition by E: BC ~ BE ~ CE
    median to hypotenuse by A D: AC, BD
    midsegment by D E: AB, DE
    triangle area by A: AB, BC, area triangle ABC
    definition: AB, BC, AC, perimeter triangle ABC; CD, DE, CE, perimeter triangle CDE
    """,
)
def right_triangle_with_midpoints(rng: Random) -> Points:
    height, base = rng.choice([(a, b) for a, b in LEGS if a < b < 25])
    return lettered(2j * height, 0, 2 * base, complex(base, height), base)


@diagram(
    """
    ABC: ABCA: triangle ABC
    DE: DE: on D AB, on E AC, parallel DE BC
    """,
    """
    corresponding angles by D: equal ADE ABC
    AA: equal ADE ABC | similar ADE ABC
    similar parts: similar ADE ABC | AD, AB, DE, BC; similar ADE ABC | AE, AC, DE, BC
    similar parts: similar ADE ABC | product AD BC AB DE
    side splitter by D: AD, BD, AE, CE; AD, AB, AE, AC
    definition: AB, BC, AC, perimeter triangle ABC; AD, DE, AE, perimeter triangle ADE
    """,
)
def nested_triangles(rng: Random) -> Points:
    part, whole = rng.choice(RATIOS)
    ab, ac, bc = (whole * side for side in three_sides(rng, 3, 6))
    a = corner(ab, ac, bc)
    return lettered(a, 0, bc, along(a, 0, part / whole), along(a, bc, part / whole))


@diagram(
    """
    ABC: ABCA: triangle ABC, right ABC
    DE: DE: on D BC, on E AC, perpendicular ED BC
    """,
    """
    AA by A D: similar EDC ABC
    similar parts: similar EDC ABC | CD, BC, DE, AB; similar EDC ABC | CE, AC, DE, AB; similar EDC ABC | CD, BC, CE, AC
    similar areas: similar EDC ABC | CD, BC, area triangle CDE, area triangle ABC
    pythagoras by A: AB, BC, AC
    pythagoras by D: DE, CD, CE
    triangle area by A: AB, BC, area triangle ABC
    triangle area by D: DE, CD, area triangle CDE
    """,
)
def post_and_shadow(rng: Random) -> Points:
    part, whole = rng.choice(RATIOS[:6])
    height, base = rng.choice([(3, 4), (4, 3), (6, 8), (5, 12), (8, 15), (9, 12)])
    d = (whole - part) * base
    return lettered(1j * whole * height, 0, whole * base, d, complex(d, part * height))


@diagram(
    """
    ABCDE: AB CD AD BC: parallel AB CD, cross AD BC E
    """,
    """
    alternate angles by A: equal BAE CDE
    vertical angles: equal AEB DEC
    AA: equal BAE CDE, equal AEB DEC | similar ABE DCE
    similar parts: similar ABE DCE | AB, CD, AE, DE; similar ABE DCE | AB, CD, BE, CE; similar ABE DCE | AE, DE, BE, CE
    similar parts: similar ABE DCE | product AE CE BE DE; similar ABE DCE | product AB DE CD AE
    """,
)
def hourglass(rng: Random) -> Points:
    top, bottom = rng.choice([(2, 3), (3, 4), (3, 5), (1, 2), (4, 5)])
    left, right, base = three_sides(rng, 4, 8)
    e = corner(left, right, base)
    return lettered(top * (e - base), top * e, -bottom * e, bottom * (base - e), 0)


@diagram(
    """
    ABC: ABCA: triangle ABC
    D: AD: on D BC, bisects AD BAC
    """,
    """
    bisector by D: AB, AC, BD, CD
    definition: AB, BC, AC, perimeter triangle ABC
    """,
)
def triangle_with_bisector(rng: Random) -> Points:
    m, n = rng.choice([(2, 3), (3, 4), (3, 5), (4, 5), (5, 7)])
    sides, parts = rng.choice([(2, 1), (3, 2), (4, 2), (4, 3), (5, 3), (6, 4), (7, 4)])
    return lettered(corner(sides * m, sides * n, parts * (m + n)), 0, parts * (m + n), parts * m)


@diagram(
    """
    ABC: ABCA: triangle ABC
    DEG: AD BE: midpoint D BC, midpoint E AC, cross AD BE G
    """,
    """
    centroid by D: AD ~ AG ~ DG; BE ~ BG ~ EG
    midsegment by D: AB, DE
    definition: DE, DG, EG, perimeter triangle DEG; AB, AG, BG, perimeter triangle ABG
    """,
)
def two_medians(rng: Random) -> Points:
    eg, dg = rng.sample(range(4, 10), 2)
    b = 2 * round((eg + dg) * rng.uniform(0.75, 0.87))
    g = corner(2 * dg, 2 * eg, b)
    c = 3 * g - b
    return lettered(0, b, c, (b + c) / 2, c / 2, G=g)


@diagram(
    """
    ABC: ABCA: triangle ABC, right ABC
    D: BD: midpoint D AC
    """,
    """
    given by A: ∠ABC
    sine or cosine by A: ∠ACB, AB, AC; ∠BAC, AB, AC; ∠ACB, BC, AC; ∠BAC, BC, AC
    median to hypotenuse by A D: AC, BD
    """,
)
def half_an_equilateral_triangle(rng: Random) -> Points:
    z = polar(2 * rng.randint(3, 15), rng.choice((30, 60)))
    return lettered(1j * z.imag, 0, z.real, z / 2)


@diagram(
    """
    ABC: ABCA: triangle ABC
    D: CD: extended CB D
    """,
    """
    law of cosines: AB, BC | AC, ∠ABC
    definition: AB, BC, AC, perimeter triangle ABC
    """,
)
def sixty_degrees(rng: Random) -> Points:
    """Or 120°: these triangles have whole sides."""
    ab, ac, bc = rng.choice([(5, 7, 8), (3, 7, 8), (8, 13, 15), (7, 13, 15), (3, 7, 5), (7, 13, 8), (5, 7, 3)])
    k = rng.randint(1, 3)
    return lettered(k * corner(ab, ac, bc), 0, k * bc, -k * ab / 2**0.5)  # so BD is never given


@diagram(
    """
    ABCD: ABCDA: rectangle ABCD
    E: : on E CD
    """,
    """
    opposite sides by A: AB, CD; AD, BC
    pythagoras by A: AB, BC, AC; CD, AD, AC; AB, AD, BD; CD, BC, BD; AD, DE, AE; BC, CE, BE
    rectangle diagonals by A: AC, BD
    rectangle area by A: AB, BC, area rectangle ABCD; AB, AD, area rectangle ABCD
    rectangle area by A: CD, BC, area rectangle ABCD; CD, AD, area rectangle ABCD
    triangle area by A: AD, DE, area triangle ADE; BC, CE, area triangle BCE
    """,
)
def rectangle_lengths(rng: Random) -> Points:
    height, short, long = rng.choice(SHARED_LEGS)
    width = rng.choice((long, short + long))
    return lettered(0, width, complex(width, height), 1j * height, complex(short, height))


@diagram(
    """
    ABCD: ABCDA: rhombus ABCD
    E: AC BD: cross AC BD E
    """,
    """
    rhombus diagonals by A: AC ~ AE ~ CE; BD ~ BE ~ DE; right AEB; right BEC; right CED; right AED
    pythagoras: right AEB | AE, BE, AB; right BEC | CE, BE, BC; right CED | CE, DE, CD; right AED | AE, DE, AD
    given by A: AB ~ BC ~ CD ~ AD
    rhombus area by A: AC, BD, area rhombus ABCD
    definition by A: AB, perimeter rhombus ABCD
    """,
)
def rhombus_lengths(rng: Random) -> Points:
    up, across = rng.choice([(a, b) for a, b in LEGS if a < b < 25])
    return lettered(-across, -1j * up, across, 1j * up, 0)


@diagram(
    """
    ABCD: ABCDA: parallelogram ABCD
    E: DE: on E AB, perpendicular DE AB
    """,
    """
    opposite sides by A: AB, CD; AD, BC; AB, AD, perimeter parallelogram ABCD
    pythagoras by E: AD, AE, DE; BD, BE, DE
    parallelogram area by A E: AB, DE, area parallelogram ABCD
    """,
)
def parallelogram_lengths(rng: Random) -> Points:
    height, left, right = rng.choice(SHARED_LEGS)
    return lettered(-left, right, complex(left + right, height), 1j * height, 0)


@diagram(
    """
    ABCD: ABCDA: isosceles ABCD
    E: DE: on E AB, perpendicular DE AB
    """,
    """
    overhang by A E: AB, CD, AE
    isosceles trapezoid by A: AD, BC; AB, CD, AD, perimeter trapezoid ABCD
    pythagoras by E: AD, AE, DE; BD, BE, DE
    trapezoid area by A E: AB, CD, DE, area trapezoid ABCD
    """,
)
def trapezoid_lengths(rng: Random) -> Points:
    height, left, right = rng.choice(SHARED_LEGS)
    right += rng.choice((0, 0, 2, 4, 5))
    return lettered(-left, right, complex(right - left, height), 1j * height, 0)
