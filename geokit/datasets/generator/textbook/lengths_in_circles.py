"""Diagrams for lengths and areas in circles."""

import math
from random import Random

from geokit.datasets.generator.construction import Points, lettered
from geokit.datasets.generator.textbook.diagram import diagram
from geokit.datasets.generator.textbook.lengths import LEGS, corner
from geokit.geometry import along, circumcentre, foot, incentre, polar


@diagram(
    """
    OAB: AB: chord O AB
    C: OC: on C AB, perpendicular OC AB
    D: OD: extended OC D, circle O D
    """,
    """
    bisected chord by C: AB ~ AC ~ BC
    pythagoras by C: OA, OC, AC
    radii by D: OA, OD
    triangle area by C: AB, OC, area triangle OAB; AC, OC, area triangle OAC
    circle area: OA, area circle OA; OD, area circle OA
    circumference: OA, circumference OA; OD, circumference OA
    """,
)
def chord_and_radius(rng: Random) -> Points:
    distance, half = rng.choice([(a, b) for a, b in LEGS if 2 * a <= 3 * b])
    middle = -1j * distance
    return lettered(middle - half, middle + half, middle, -1j * math.hypot(distance, half), O=0)


@diagram(
    """
    OAB: AB: diameter O AB
    C: ACB: circle O C
    """,
    """
    semicircle by O C: right ACB
    pythagoras: right ACB | AC, BC, AB
    triangle area: right ACB | AC, BC, area triangle ABC
    radii by O: AB ~ OA ~ OB
    circle area by O: AB, area circle OA; OA, area circle OA; OB, area circle OA
    circumference by O: AB, circumference OA; OA, circumference OA; OB, circumference OA
    definition: AB, BC, AC, perimeter triangle ABC
    """,
)
def triangle_in_a_semicircle(rng: Random) -> Points:
    ac, bc = rng.choice(LEGS)
    ab = math.hypot(ac, bc)
    return lettered(0, ab, corner(ac, bc, ab), O=ab / 2)


@diagram(
    """
    OPA: PA: tangent O PA
    B: OP: on B OP, circle O B
    C: PC: tangent O PC
    """,
    """
    tangent and radius by O: right OAP
    pythagoras: right OAP | OA, PA, OP
    radii by B: OA, OB
    equal tangents by O C: PA, PC
    triangle area: right OAP | OA, PA, area triangle OAP
    circle area: OA, area circle OA; OB, area circle OA
    tangent and radius by C: right OCP
    HL with radii: right OAP, right OCP | congruent OAP OCP
    congruent parts: congruent OAP OCP | equal APO CPO; congruent OAP OCP | equal AOP COP
    """,
)
def tangent_and_radius(rng: Random) -> Points:
    radius, tangent = rng.choice([(a, b) for a, b in LEGS if a < b])
    far = math.hypot(radius, tangent)
    a = corner(radius, tangent, far)
    return lettered(a, radius, a.conjugate(), O=0, P=far)


@diagram(
    """
    OABCDE: AB CD: circle O ABCD, cross AB CD E
    """,
    """
    crossing chords by O: AE, BE, CE, DE
    """,
)
def crossing_chords(rng: Random) -> Points:
    p, q = rng.sample(range(2, 6), 2)
    r, s = rng.choice([(1, 2), (2, 3), (3, 4), (3, 2), (2, 1)])
    across = polar(1, rng.randint(62, 80))
    a, b, c, d = -p * r, q * s, p * s * across, -q * r * across
    return lettered(a, b, c, d, 0, O=circumcentre(a, b, c))


@diagram(
    """
    OPAB: PB: circle O AB, on A PB
    CD: PD: circle O CD, on C PD
    T: PT: tangent O PT
    """,
    """
    secants by O C: PA, PB, PC, PD
    tangent and secant by O T: PT, PA, PB
    """,
)
def secants(rng: Random) -> Points:
    near, far, other_near, other_far = rng.choice(
        [(4, 9, 3, 12), (9, 16, 8, 18), (8, 18, 9, 16), (3, 12, 4, 9), (6, 24, 8, 18), (4, 10, 5, 8), (5, 12, 6, 10)]
    )
    k = rng.randint(1, 3)
    radius = k * max(far - near, other_far - other_near) * rng.uniform(0.56, 0.66)
    tangent = k * math.sqrt(near * far)
    p = math.hypot(radius, tangent)
    a, c = corner(radius, k * near, p).conjugate(), corner(radius, k * other_near, p)
    b, d = along(p, a, far / near), along(p, c, other_far / other_near)
    return lettered(a, b, c, d, O=0, P=p, T=corner(radius, tangent, p))


@diagram(
    """
    OABCDEF: ABCA: triangle ABC, tangent O BC D, tangent O AC E, tangent O AB F
    """,
    """
    equal tangents by O: AE, AF; BD, BF; CD, CE
    definition: AB, BC, AC, perimeter triangle ABC
    """,
)
def incircle(rng: Random) -> Points:
    x, y, z = rng.sample(range(4, 13), 3)
    a, c = corner(x + y, x + z, y + z), y + z
    o = incentre(a, 0, c)
    return lettered(a, 0, c, y, foot(o, a, c), foot(o, a, 0), O=o)


@diagram(
    """
    OAB: AOB: circle O AB
    C: ACB: major O C AB
    """,
    """
    arc length by O: OA, ∠AOB, arc length OAB
    sector area by O: OA, ∠AOB, area sector OAB
    circumference by O: OA, circumference OA
    circle area by O: OA, area circle OA
    angle at the centre by C: ∠AOB, ∠ACB
    apex angle of radii by O: ∠AOB, ∠OAB
    """,
)
def sector(rng: Random) -> Points:
    radius, half = 3 * rng.randint(2, 8), rng.choice((30, 36, 40, 50, 60, 70))
    a, b, c = (polar(radius, degrees) for degrees in (270 - half, 270 + half, rng.randint(75, 105)))
    return lettered(a, b, c, O=0)
