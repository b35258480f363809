"""Diagrams for finding angles. Sums in triangles, on lines and at points need not be written: a diagram finds them."""

from random import Random

from geokit.datasets.generator.construction import Points, lettered
from geokit.datasets.generator.textbook.diagram import diagram
from geokit.geometry import along, apex, foot, incentre, meet, polar


def even(rng: Random, low: int, high: int) -> int:
    """So that a bisector's halves are whole too."""
    return rng.randrange(low, high + 1, 2)


def acute_triangle(rng: Random) -> tuple[complex, complex, complex]:
    """On the base from 0 to 1, apex first."""
    return apex(0, 1, even(rng, 60, 78), even(rng, 36, 54)), 0, 1


def bisector_foot(a: complex, b: complex, c: complex) -> complex:
    """Where the bisector from a meets bc."""
    return meet(a, incentre(a, b, c), b, c)


def on_a_circle(**degrees: float) -> dict[str, complex]:
    return {"O": 0j} | {name: polar(1, direction) for name, direction in degrees.items()}


@diagram(
    """
    ABC: ABCA: triangle ABC, equal AB AC
    D: BD: extended BC D
    E: BE: on E AC, bisects BE ABC
    F: CF: on F AB, perpendicular CF AB
    """,
    """
    base angles by A: ∠ABC, ∠ACB
    apex angle by A: ∠BAC, ∠ABC; ∠BAC, ∠ACB
    definition by E: ∠ABC ~ ∠ABE ~ ∠EBC
    given by F: ∠AFC; ∠BFC
    """,
)
def isosceles_triangle(rng: Random) -> Points:
    base = rng.choice([52, 54, 56, 58, 62, 64, 65, 66, 68, 70, 74])
    a = apex(0, 1, base, base)
    return lettered(a, 0, 1, 1.6, bisector_foot(0, a, 1), foot(1, a, 0))


@diagram(
    """
    ABC: ABCA: triangle ABC, equal AC BC
    D: BD AD: extended BC D, equal AC AD
    E: BE: extended BA E
    """,
    """
    base angles by A: ∠ABC, ∠BAC
    apex angle by A: ∠ACB, ∠ABC; ∠ACB, ∠BAC
    base angles by D: ∠ACD, ∠ADC
    apex angle by D: ∠CAD, ∠ACD; ∠CAD, ∠ADC
    """,
)
def two_isosceles_triangles(rng: Random) -> Points:
    base = rng.randint(21, 38)
    a = apex(0, 1, base, 180 - 2 * base)
    return lettered(a, 0, 1, 2 * a.real - 1, 1.3 * a)


@diagram(
    """
    ABC: ABCA: equilateral ABC
    D: AD: on D BC
    E: DE: on E AC, equal AD AE
    """,
    """
    equilateral by A: ∠ABC; ∠ACB; ∠BAC
    base angles by E: ∠ADE, ∠AED
    apex angle by E: ∠DAE, ∠ADE; ∠DAE, ∠AED
    """,
)
def equilateral_triangle(rng: Random) -> Points:
    a = polar(1, 60)
    d = meet(a, a + polar(1, 240 + rng.randint(12, 38)), 0, 1)
    return lettered(a, 0, 1, d, along(a, 1, abs(a - d)))


@diagram(
    """
    ABC: ABCA: triangle ABC
    D: AD: on D BC, perpendicular AD BC
    E: AE: on E BC, bisects AE BAC
    F: BF: extended BC F
    """,
    """
    given by D: ∠ADB; ∠ADC
    definition by E: ∠BAC ~ ∠BAE ~ ∠EAC
    """,
)
def altitude_and_bisector(rng: Random) -> Points:
    a = apex(0, 1, even(rng, 62, 76), even(rng, 26, 42))
    return lettered(a, 0, 1, a.real, bisector_foot(a, 0, 1), 1.35)


@diagram(
    """
    ABC: ABCA: triangle ABC
    D: AD: on D BC, perpendicular AD BC
    E: BE: on E AC, perpendicular BE AC
    F: : cross AD BE F
    """,
    """
    given by D: ∠ADB; ∠ADC
    given by E: ∠AEB; ∠BEC
    polygon sum: ∠ADC, ∠BEC, ∠DFE, ∠ACB
    AA by D E: similar ADC BEC
    similar parts: similar ADC BEC | product AC CE BC CD; similar ADC BEC | equal CAD CBE
    vertical angles: equal AFE BFD
    AA by D E: equal AFE BFD | similar AEF BDF
    similar parts: similar AEF BDF | product AF FD BF FE
    """,
)
def two_altitudes(rng: Random) -> Points:
    a = apex(0, 1, rng.randint(60, 72), rng.randint(48, 62))
    e = foot(0, a, 1)
    return lettered(a, 0, 1, a.real, e, meet(a, a.real, 0, e))


@diagram(
    """
    ABC: ABCA: triangle ABC
    D: BD: on D AC, bisects BD ABC
    E: CE: on E AB, bisects CE ACB
    F: : cross BD CE F
    """,
    """
    definition by D: ∠ABC ~ ∠ABD ~ ∠DBC
    definition by E: ∠ACB ~ ∠ACE ~ ∠ECB
    """,
)
def two_bisectors(rng: Random) -> Points:
    a, b, c = acute_triangle(rng)
    return lettered(a, b, c, bisector_foot(b, a, c), bisector_foot(c, a, b), incentre(a, b, c))


@diagram(
    """
    ABCD: ABCA: incenter D ABC
    """,
    """
    incentre by A: ∠BAC ~ ∠BAD ~ ∠CAD; ∠ABC ~ ∠ABD ~ ∠CBD; ∠ACB ~ ∠ACD ~ ∠BCD
    """,
)
def incentre_angles(rng: Random) -> Points:
    a, b, c = acute_triangle(rng)
    return lettered(a, b, c, incentre(a, b, c))


@diagram(
    """
    ABC: ABCA: triangle ABC
    D: BD: on D AC, bisects BD ABC
    E: DE: on E AB, parallel ED BC
    """,
    """
    definition by D: ∠ABC ~ ∠ABD ~ ∠DBC
    alternate angles by E: ∠EDB, ∠DBC; equal EDB DBC
    corresponding angles by E: ∠AED, ∠ABC; ∠ADE, ∠ACB
    consecutive angles by E: ∠BED, ∠ABC; ∠CDE, ∠ACB
    substitution by D: equal EDB DBC | equal EBD EDB
    equal legs: equal EBD EDB | equal BE ED
    """,
)
def bisector_and_parallel(rng: Random) -> Points:
    a, b, c = acute_triangle(rng)
    d = bisector_foot(b, a, c)
    return lettered(a, b, c, d, meet(a, b, d, d + 1))


@diagram(
    """
    ABCD: AB CD: parallel AB CD
    EF: EF: on E AB, on F CD
    G: EG: on G FD, equal EF EG
    H: FH: on H EG, bisects FH EFG
    """,
    """
    alternate angles by A: ∠AEF, ∠EFD; ∠BEF, ∠EFC; ∠BEG, ∠EGC; ∠AEG, ∠EGD
    consecutive angles by A: ∠AEF, ∠EFC; ∠BEF, ∠EFD; ∠AEG, ∠EGC; ∠BEG, ∠EGD
    base angles by G: ∠EFG, ∠EGF
    apex angle by G: ∠FEG, ∠EFG; ∠FEG, ∠EGF
    definition by H: ∠EFG ~ ∠EFH ~ ∠HFG
    """,
)
def triangle_between_parallels(rng: Random) -> Points:
    base = rng.choice([48, 50, 52, 54, 55, 56, 58, 62, 64, 66, 68])
    e = apex(0, 1, base, base)
    return lettered(e - 1, e + 1, -0.5, 1.5, e, 0, 1, bisector_foot(0, e, 1))


@diagram(
    """
    ABCD: ABCDA: parallelogram ABCD
    E: DE: on E AB, bisects DE ADC
    F: AF: extended AB F
    """,
    """
    opposite angles by A: ∠DAB, ∠BCD; ∠ABC, ∠ADC
    consecutive angles by A: ∠DAB, ∠ABC; ∠DAB, ∠ADC; ∠BCD, ∠ABC; ∠BCD, ∠ADC; ∠BED, ∠EDC
    alternate angles by A: ∠BAC, ∠ACD; ∠CAD, ∠ACB; ∠AED, ∠EDC; ∠CBF, ∠BCD
    corresponding angles by A: ∠DAB, ∠CBF
    definition by E: ∠ADC ~ ∠ADE ~ ∠EDC
    """,
)
def parallelogram_angles(rng: Random) -> Points:
    c = apex(0, 1, rng.randint(20, 27), even(rng, 104, 124))
    return lettered(0, 1, c, c - 1, abs(c - 1), 1.4)


@diagram(
    """
    ABCD: ABCDA: rhombus ABCD
    E: AC BD: cross AC BD E
    F: AF: extended AB F
    """,
    """
    rhombus diagonals by A: ∠AEB; ∠BEC; ∠CED; ∠AED
    rhombus angles by A: ∠DAB ~ ∠DAC ~ ∠BAC; ∠BCD ~ ∠ACB ~ ∠ACD; ∠ABC ~ ∠ABD ~ ∠CBD; ∠ADC ~ ∠ADB ~ ∠BDC
    opposite angles by A: ∠DAB, ∠BCD; ∠ABC, ∠ADC
    consecutive angles by A: ∠DAB, ∠ABC; ∠DAB, ∠ADC; ∠BCD, ∠ABC; ∠BCD, ∠ADC
    alternate angles by A: ∠BAC, ∠ACD; ∠CAD, ∠ACB; ∠ABD, ∠BDC; ∠CBD, ∠ADB; ∠CBF, ∠BCD
    corresponding angles by A: ∠DAB, ∠CBF
    """,
)
def rhombus_angles(rng: Random) -> Points:
    d = polar(1, rng.choice([50, 52, 54, 56, 58, 62, 64, 66, 68, 70, 72, 74, 76]))
    return lettered(0, 1, 1 + d, d, (1 + d) / 2, 1.6)


@diagram(
    """
    ABCD: ABCDA: rectangle ABCD
    E: AC BD: cross AC BD E
    F: DF: on F AC, perpendicular DF AC
    """,
    """
    given by A: ∠DAB; ∠ABC; ∠BCD; ∠ADC
    given by F: ∠AFD; ∠CFD
    rectangle base angles by A E: ∠EAB, ∠EBA; ∠EBC, ∠ECB; ∠ECD, ∠EDC; ∠EAD, ∠EDA
    rectangle apex angle by A E: ∠AEB, ∠EAB; ∠AEB, ∠EBA; ∠BEC, ∠EBC; ∠BEC, ∠ECB
    rectangle apex angle by A E: ∠CED, ∠ECD; ∠CED, ∠EDC; ∠AED, ∠EAD; ∠AED, ∠EDA
    alternate angles by A: ∠BAC, ∠ACD; ∠CAD, ∠ACB; ∠ABD, ∠BDC; ∠CBD, ∠ADB
    """,
)
def rectangle_angles(rng: Random) -> Points:
    c = polar(1, rng.randint(24, 37))
    d = 1j * c.imag
    return lettered(0, c.real, c, d, c / 2, foot(d, 0, c))


@diagram(
    """
    ABCD: ABCDA: isosceles ABCD
    E: AE: extended AB E
    """,
    """
    isosceles trapezoid by A: ∠DAB, ∠ABC; ∠ADC, ∠BCD
    consecutive angles by A: ∠DAB, ∠ADC; ∠ABC, ∠BCD
    alternate angles by A: ∠BAC, ∠ACD; ∠CBE, ∠BCD
    """,
)
def trapezoid_angles(rng: Random) -> Points:
    c = apex(0, 1, rng.randint(27, 40), rng.randint(62, 78))
    return lettered(0, 1, c, 1 - c.conjugate(), 1.35)


@diagram(
    """
    ABCDE: ABCDEA: regular pentagon ABCDE
    F: AF: on F CD
    G: CG: extended CD G
    """,
    """
    regular angle by A: ∠EAB; ∠ABC; ∠BCD; ∠CDE; ∠DEA
    polygon sum: ∠BAF, ∠ABC, ∠BCD, ∠AFC; ∠EAF, ∠DEA, ∠CDE, ∠AFD
    """,
)
def pentagon_angles(rng: Random) -> Points:
    a, b, c, d, e = (polar(1, 90 + 72 * corner) for corner in range(5))
    f = meet(a, a + polar(1, 216 + rng.choice([*range(42, 52), *range(57, 67)])), c, d)
    return lettered(a, b, c, d, e, f, along(c, d, 1.6))


@diagram(
    """
    OABC: ABCA: around O ABC
    D: : minor O D AB
    """,
    """
    angle at the centre by O: ∠AOB, ∠ACB; ∠BOC, ∠BAC; ∠AOC, ∠ABC
    base angles of radii by O: ∠OAB, ∠OBA; ∠OBC, ∠OCB; ∠OAC, ∠OCA
    apex angle of radii by O: ∠AOB, ∠OAB; ∠AOB, ∠OBA; ∠BOC, ∠OBC; ∠BOC, ∠OCB; ∠AOC, ∠OAC; ∠AOC, ∠OCA
    cyclic quadrilateral by O D: ∠ACB, ∠ADB
    """,
)
def angles_at_the_centre(rng: Random) -> Points:
    half = rng.randint(48, 68)
    return on_a_circle(A=270 - half, B=270 + half, C=270 + half + even(rng, 100, 136), D=270 + even(rng, -14, 14))


@diagram(
    """
    OABCD: : in order O ABCD
    E: AC BD: cross AC BD E
    F: AF: extended AB F
    """,
    """
    same arc by O: ∠BAC, ∠BDC; ∠ABD, ∠ACD; ∠CAD, ∠CBD; ∠ADB, ∠ACB; equal BAC BDC
    cyclic quadrilateral by O: ∠DAB, ∠BCD; ∠ABC, ∠ADC
    vertical angles: equal AEB DEC
    AA: equal BAC BDC, equal AEB DEC | similar ABE DCE
    similar parts: similar ABE DCE | product AE EC BE ED; similar ABE DCE | product AB CE CD BE
    """,
)
def cyclic_quadrilateral(rng: Random) -> Points:
    half = rng.randint(52, 68)
    b = 270 + half
    z = on_a_circle(A=270 - half, B=b, C=b + even(rng, 54, 76), D=270 - half - even(rng, 84, 104))
    return z | {"E": meet(z["A"], z["C"], z["B"], z["D"]), "F": along(z["A"], z["B"], 1.45)}


@diagram(
    """
    OAB: AB: diameter O AB
    C: : circle O C
    D: : circle O D, opposite CD AB
    """,
    """
    semicircle by O C: ∠ACB
    semicircle by O D: ∠ADB
    same arc by C D: ∠BAC, ∠BDC; ∠ABC, ∠ADC; ∠ABD, ∠ACD; ∠BAD, ∠BCD
    cyclic quadrilateral by C D: ∠CAD, ∠CBD
    angle at the centre by O C: ∠BOC, ∠BAC; ∠AOC, ∠ABC
    base angles of radii by O C: ∠OAC, ∠OCA; ∠OBC, ∠OCB
    apex angle of radii by O C: ∠AOC, ∠OAC; ∠BOC, ∠OBC
    """,
)
def angles_on_a_diameter(rng: Random) -> Points:
    return on_a_circle(A=180, B=0, C=even(rng, 46, 76), D=even(rng, 276, 306))


@diagram(
    """
    OPA: PA: tangent O PA
    B: PB: tangent O PB
    C: : major O C AB
    """,
    """
    tangent and radius by O: ∠OAP
    tangent and radius by B: ∠OBP
    polygon sum: ∠OAP, ∠APB, ∠OBP, ∠AOB
    base angles of tangents by O B: ∠PAB, ∠PBA
    apex angle of tangents by O B: ∠APB, ∠PAB; ∠APB, ∠PBA
    apex angle of radii: ∠AOB, ∠OAB; ∠AOB, ∠OBA
    angle at the centre by C: ∠AOB, ∠ACB
    alternate segment by O C: ∠PAB, ∠ACB
    alternate segment by B C: ∠PBA, ∠ACB
    """,
)
def two_tangents(rng: Random) -> Points:
    half = rng.randint(52, 68)
    z = on_a_circle(A=half, B=-half, C=180 + half % 2 + even(rng, -16, 16))
    return z | {"P": 1 / z["A"].real}


@diagram(
    """
    OPT: PT: tangent O PT
    AB: PB: circle O AB, on A PB
    """,
    """
    alternate segment by O A: ∠PTA, ∠ABT; equal PTA PBT
    AA: equal PTA PBT | similar PTA PBT
    similar parts: similar PTA PBT | mean PT PA PB; similar PTA PBT | equal PAT PTB
    """,
)
def tangent_and_secant(rng: Random) -> Points:
    z = on_a_circle(T=270, A=270 + even(rng, 62, 80), B=270 - even(rng, 140, 170))
    return z | {"P": meet(z["T"], z["T"] + 1, z["A"], z["B"])}
