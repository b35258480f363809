"""Constructions on circles, the first with centre O."""

import math

from geokit.datasets.generator.construction import Pick, Points, construction
from geokit.geometry import apex, foot, incentre, meet, polar

RADIUS = 0.6


def _circle(**degrees: float) -> dict[str, complex]:
    return {"O": 0j} | {name: polar(RADIUS, direction) for name, direction in degrees.items()}


def _tangents_meet(half_arc: float) -> complex:
    """Where the tangents at `half_arc` and `-half_arc` degrees meet."""
    return RADIUS / math.cos(math.radians(half_arc))


@construction(
    "OABO",
    "circle O AB",
    "circle_definition: OA, OB",
    "circle_definition: ∠AOB, arc OAB",
    "circle_definition isosceles_angles triangle_angle_sum: ∠AOB, ∠OAB",
)
def two_radii(pick: Pick) -> Points:
    return _circle(A=200, B=200 + pick(65, 130))


@construction(
    "AOB",
    "circle O AB",
    "arc_length: radius OA, arc OAB, arc length OAB",
    "arc_length: radius OA, circumference OA",
    "circle_definition arc_length: OA, ∠AOB, arc length OAB",
    "area_equation: radius OA, area circle OA",
    "circle_definition area_equation: OA, ∠AOB, area sector OAB",
)
def sector(pick: Pick) -> Points:
    return _circle(A=15, B=15 + pick(40, 150))


@construction(
    "ABCA",
    "diameter O AB, circle O C",
    "thales triangle_angle_sum: ∠CAB, ∠ABC",
    "thales pythagoras: AB, BC, AC",
)
def semicircle(pick: Pick) -> Points:
    return _circle(A=180, B=0, C=pick(42, 82))


@construction("ABCA CD", "diameter O AB, circle O C, on D AB", "thales: ∠ACD, ∠DCB")
def split_right_angle(pick: Pick) -> Points:
    return _circle(A=180, B=0, C=pick(50, 120)) | {"D": pick(0.18, 0.4)}


@construction(
    "ACBOA", "circle O ABC", "inscribed_angle: ∠ACB, arc OAB", "circle_definition inscribed_angle: ∠ACB, ∠AOB"
)
def inscribed_angle(pick: Pick) -> Points:
    half = pick(32, 70)
    return _circle(A=270 - half, B=270 + half, C=pick(75, 105))


@construction("ACB ADB", "circle O ABCD", "inscribed_angle: ∠ACB, ∠ADB")
def angles_on_one_arc(pick: Pick) -> Points:
    half = pick(28, 58)
    return _circle(A=270 - half, B=270 + half, C=pick(125, 150), D=pick(35, 60))


@construction("ABCDA", "inscribed O ABCD", "inscribed_angle: ∠DAB, ∠BCD", "inscribed_angle: ∠ABC, ∠CDA")
def cyclic_quadrilateral(pick: Pick) -> Points:
    return _circle(A=pick(185, 220), B=pick(315, 350), C=pick(35, 70), D=pick(105, 135))


@construction("AC BD", "circle O ABCD, cross AC BD E", "chords: AE, EC, BE, ED", "chords: arc OAB, arc OCD, ∠AEB")
def crossing_chords(pick: Pick) -> Points:
    z = _circle(A=165, B=pick(95, 125), C=pick(15, 45), D=pick(235, 275))
    return z | {"E": meet(z["A"], z["C"], z["B"], z["D"])}


def _chord_and_foot(pick: Pick) -> Points:
    half = pick(38, 66)
    z = _circle(A=270 - half, B=270 + half)
    return z | {"M": (z["A"] + z["B"]) / 2}


@construction("BAOM", "chord O AB, on M AB, perpendicular OM AB", "chords: AM, AB", "chords pythagoras: OA, OM, AB")
def chord_and_radius(pick: Pick) -> Points:
    return _chord_and_foot(pick)


@construction(
    "AB OM",
    "chord O AB, midpoint M AB, perpendicular OM AB",
    "connect_points circle_definition pythagoras: AB, OM, radius OA",
)
def chord_without_radius(pick: Pick) -> Points:
    return _chord_and_foot(pick)


@construction("AB CD", "chord O AB, chord O CD, equal AB CD", "chords: arc OAB, arc OCD")
def equal_chords(pick: Pick) -> Points:
    arc, start = pick(60, 115), pick(250, 290)
    return _circle(A=90, B=90 + arc, C=start, D=start + arc)


@construction(
    "OTPO", "tangent O PT", "tangent_secant pythagoras: OT, PT, OP", "tangent_secant triangle_angle_sum: ∠TOP, ∠TPO"
)
def tangent_and_radius(pick: Pick) -> Points:
    angle = pick(48, 68)
    return _circle(T=angle) | {"P": _tangents_meet(angle)}


@construction("APB", "tangent O PA, tangent O PB", "tangent_secant: PA, PB", "tangent_secant: arc OAB, ∠APB")
def two_tangents(pick: Pick) -> Points:
    half = pick(52, 70)
    return _circle(A=half, B=-half) | {"P": _tangents_meet(half)}


@construction("TPB", "tangent O PT, circle O AB, on A PB", "tangent_secant: PT, PA, PB")
def tangent_and_secant(pick: Pick) -> Points:
    z = _circle(T=90, A=pick(-5, 10), B=pick(225, 250))
    return z | {"P": meet(z["T"], z["T"] + 1, z["A"], z["B"])}


@construction(
    "BPD",
    "circle O ABCD, on A PB, on C PD",
    "tangent_secant: PA, PB, PC, PD",
    "tangent_secant: arc OBD, arc OAC, ∠BPD",
)
def two_secants(pick: Pick) -> Points:
    z = _circle(A=pick(158, 168), B=pick(48, 72), C=pick(192, 204), D=pick(295, 325))
    return z | {"P": meet(z["A"], z["B"], z["C"], z["D"])}


@construction("PTA", "tangent O PT, circle O A", "tangent_secant: ∠PTA, arc OTA")
def tangent_and_chord(pick: Pick) -> Points:
    z = _circle(T=270, A=270 + pick(70, 145))
    return z | {"P": z["T"] + 0.9}


@construction(
    "AB OC", "chord O AB, circle O C, cross AB OC M, perpendicular OC AB", "chords: arc OAC, arc OCB", "chords: AM, MB"
)
def bisected_arc(pick: Pick) -> Points:
    return {**_chord_and_foot(pick), "C": polar(RADIUS, 270)}


@construction(
    "AB CD MON",
    "chord O AB, chord O CD, on M AB, on N CD, perpendicular OM AB, perpendicular ON CD, equal OM ON",
    "chords: AB, CD",
)
def equidistant_chords(pick: Pick) -> Points:
    arc, start = pick(85, 115), pick(225, 245)
    z = _circle(A=90, B=90 + arc, C=start, D=start + arc)
    return z | {"M": (z["A"] + z["B"]) / 2, "N": (z["C"] + z["D"]) / 2}


@construction(
    "ABCA",
    "triangle ABC, tangent O BC D, tangent O AC E, tangent O AB F",
    "tangent_secant: BD, CE, BC",
    "tangent_secant: AB, BC, AC | BD",
)
def incircle(pick: Pick) -> Points:
    a = apex(0, 1, pick(58, 85), pick(38, 54))
    o = incentre(a, 0, 1)
    return {"A": a, "B": 0, "C": 1, "O": o, "D": foot(o, 0, 1), "E": foot(o, a, 1), "F": foot(o, a, 0)}


@construction("OABPO", "tangent O BA, tangent P AB", "circle_definition tangent_secant: OA, PB | AB, OP")
def common_tangent(pick: Pick) -> Points:
    return {"A": 0, "B": 1, "O": 1j * pick(0.42, 0.58), "P": complex(1, pick(0.16, 0.3))}
