"""The vocabulary: every predicate, its kind and how many arguments it takes."""

from difflib import get_close_matches
from typing import Literal, NamedTuple

Kind = Literal["shape", "wrapper", "measure", "arithmetic", "relation"]
MANY = 64
GOALS = ("Find", "Prove")

POLYGON_NAMES = {
    3: "Triangle",
    4: "Quadrilateral",
    5: "Pentagon",
    6: "Hexagon",
    7: "Heptagon",
    8: "Octagon",
    9: "Nonagon",
    10: "Decagon",
    12: "Dodecagon",
}
PARALLELOGRAMS = ("Parallelogram", "Rectangle", "Rhombus", "Square")
QUADRILATERALS = (*PARALLELOGRAMS, "Trapezoid", "Kite")
SIDE_COUNTS = {name: count for count, name in POLYGON_NAMES.items()} | dict.fromkeys(QUADRILATERALS, 4)
POLYGONS = frozenset({*SIDE_COUNTS, "Polygon", "Shape"})  # the last two have any number of sides


class Predicate(NamedTuple):
    kind: Kind
    arities: frozenset[int]

    def wanted(self) -> str:
        """The number of arguments, in words."""
        counts = sorted(self.arities)
        if counts == [1]:
            return "1 argument"
        if len(counts) <= 3:
            return " or ".join(map(str, counts)) + " arguments"
        if counts[1] > counts[0] + 1:
            del counts[0]  # a lone label, as in Polygon($)
        return f"{counts[0]} to {counts[-1]} arguments"


def _group(kind: Kind, names: str, *arities: int) -> dict[str, Predicate]:
    return dict.fromkeys(names.split(), Predicate(kind, frozenset(arities)))


_ADJECTIVES = "Regular Equilateral Equiangular Isosceles Right Major Minor Directed Shaded Blue Green Red"
_MEASURES = """
    LengthOf MeasureOf AreaOf PerimeterOf CircumferenceOf RadiusOf DiameterOf
    SideOf HeightOf AltitudeOf BaseOf HypotenuseOf MedianOf LegOf WidthOf DiagonalOf
    ApothemOf InteriorAngleOf ExteriorAngleOf CentralAngleOf AngleSumOf
"""
_RELATIONS = """
    Equals PointLiesOnLine PointLiesOnCircle Parallel Perpendicular Congruent Similar
    Tangent Secant BisectsAngle InscribedIn CircumscribedTo Complementary Supplementary
    IsMidpointOf IsCentroidOf IsIncenterOf IsCircumcenterOf IsOrthocenterOf IsCenterOf
    IsRadiusOf IsDiameterOf IsChordOf IsMedianOf IsAltitudeOf IsMidsegmentOf IsDiagonalOf
    IsHypotenuseOf IsPerpendicularBisectorOf IsSideOf IsBaseOf IsLegOf
    PointLiesOnRay PointLiesOnArc Inside Outside LessThan GreaterThan AtMost AtLeast
"""

# A shape with one argument is known by a label, as in Angle(1), or is left for the figure to say, as in Triangle($).
PREDICATES: dict[str, Predicate] = {
    **_group("shape", "Point", 1),
    **_group("shape", "Line Circle", 1, 2),
    **_group("shape", "Arc", 1, 2, 3),
    **_group("shape", "Angle Sector CircularSegment Semicircle", 1, 3),
    **{name: Predicate("shape", frozenset({1, count})) for name, count in SIDE_COUNTS.items()},
    **_group("shape", "Polygon Shape", 1, *range(3, MANY + 1)),
    **_group("wrapper", _ADJECTIVES, 1),
    **_group("measure", _MEASURES, 1),
    **_group("measure", "ScaleFactorOf IntersectionOf", 2),
    **_group("arithmetic", "Pi", 0),
    **_group("arithmetic", "Neg HalfOf SquareOf SqrtOf SinOf CosOf TanOf CotOf", 1),
    **_group("arithmetic", "ArcSinOf ArcCosOf ArcTanOf", 1),
    **_group("arithmetic", "RatioOf", 1, 2),
    **_group("arithmetic", "Sub Div Pow GeometricMeanOf", 2),
    **_group("arithmetic", "Add Mul SumOf AverageOf MaxOf MinOf", *range(2, MANY + 1)),
    **_group("relation", "Find Prove UseTheorem RightAngle Acute Obtuse Convex Concave Whole", 1),
    **_group("relation", "SameSide OppositeSides NotCollinear", 3),
    **_group("relation", _RELATIONS, 2),
    **_group("relation", "NotOnCircle", 2),
    **_group("relation", "IntersectAt Collinear Concurrent InOrder Anticlockwise", *range(3, MANY + 1)),
    **_group("relation", "Concyclic", *range(4, MANY + 1)),
    **_group("relation", "EqualDirectedAngles", 4),
    **_group("relation", "And", *range(2, MANY + 1)),
}

SHAPES = frozenset(name for name in PREDICATES if PREDICATES[name].kind == "shape")
WRAPPERS = frozenset(_ADJECTIVES.split())
BY_LOWER_CASE = {name.lower(): name for name in PREDICATES}


def nearest_predicate(word: str) -> str | None:
    """The predicate that a misspelt word most resembles, if any does."""
    matches = get_close_matches(word[:40].lower(), BY_LOWER_CASE, n=1, cutoff=0.7)
    return BY_LOWER_CASE[matches[0]] if matches else None


def only_predicate_one_slip_from(word: str) -> str | None:
    """The predicate that one wrong, missing, extra or swapped letter explains, when there is just one."""
    matches = [name for lower, name in BY_LOWER_CASE.items() if _one_slip_apart(word.lower(), lower)]
    return matches[0] if len(matches) == 1 and len(word) > 4 else None


def _one_slip_apart(a: str, b: str) -> bool:
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    swapped = a[1::-1] + a[2:]
    return b in (a[1:], swapped) or b[1:] in (a, a[1:])
