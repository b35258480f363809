"""What a generated problem can say, as literals and in English.

Each entry is written for example letters. `read("midpoint D BC")` finds the entry "midpoint M AB" and puts D, B and C
for M, A and B.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from string import ascii_uppercase

from geokit.geometry import angle, area, perimeter
from geokit.geometry.circles import arc_length, disc_area, sector_area
from geokit.language.predicates import SIDE_COUNTS

Names = Mapping[str, str]  # each point's new name

IN_PI = ("LengthOf(Arc", "Circumference", "AreaOf(Circle", "AreaOf(Sector")
POINT_NAMES = re.compile(r"\b[A-Z]+\b", re.ASCII)


@dataclass(frozen=True, eq=False)
class Entry:
    letters: str
    literals: tuple[str, ...]
    wordings: tuple[str, ...]
    unit: str = ""  # of a quantity: "length", "angle", "arc", "distance" (a length that is no segment) or "area"
    formula: Callable[..., float] | None = None


@dataclass(frozen=True)
class FigurePhrase:
    """A fact or a quantity, about particular points."""

    entry: Entry
    points: tuple[str, ...]

    def renamed(self, names: Names) -> FigurePhrase:
        return replace(self, points=tuple(names[point] for point in self.points))

    def measure(self, coordinates: Mapping[str, complex]) -> float:
        assert self.entry.formula, "only a quantity can be measured"
        return self.entry.formula(*(coordinates[point] for point in self.points))

    @property
    def unit(self) -> str:
        return self.entry.unit

    @property
    def grain(self) -> float:
        """What a textbook counts this quantity in: it gives a circle's area as 49π, not as 154."""
        return math.pi if self.entry.literals[0].startswith(IN_PI) else 1

    def count(self, coordinates: Mapping[str, complex]) -> float:
        """The measure, in grains."""
        return self.measure(coordinates) / self.grain

    @property
    def in_degrees(self) -> bool:
        return self.unit in ("angle", "arc")

    @property
    def is_joint(self) -> bool:
        """Whether it is a segment or an angle, which two figures can share."""
        return self.unit in ("length", "angle")

    @property
    def literals(self) -> list[str]:
        return [self._fill(literal, ",") for literal in self.entry.literals]

    @property
    def wordings(self) -> list[str]:
        return [self._fill(wording, "") for wording in self.entry.wordings]

    def _fill(self, template: str, separator: str) -> str:
        names = dict(zip(self.entry.letters, self.points, strict=True))
        return POINT_NAMES.sub(lambda word: separator.join(names[letter] for letter in word[0]), template)


ENTRIES: dict[tuple[str, int], Entry] = {}


def _split(text: str) -> tuple[str, str]:
    """A phrase's words, and its points."""
    return " ".join(re.findall("[a-z]+|∠", text)), "".join(re.findall("[A-Z]", text))


def phrase(words: str, *points: str) -> FigurePhrase:
    return FigurePhrase(ENTRIES[words, len(points)], points)


def read(text: str) -> FigurePhrase:
    words, letters = _split(text)
    return phrase(words, *letters)


def _fact(example: str, literals: str, *wordings: str) -> None:
    words, letters = _split(example)
    ENTRIES[words, len(letters)] = Entry(letters, tuple(literals.split()), wordings)


def _quantity(example: str, unit: str, formula: Callable[..., float], literal: str, *wordings: str) -> None:
    words, letters = _split(example)
    ENTRIES[words, len(letters)] = Entry(letters, (literal,), wordings, unit, formula)


def _on_line(point: str, line: str) -> str:
    return f" PointLiesOnLine({point},Line({line}))"


def _on_circle(points: str) -> str:
    return "".join(f" PointLiesOnCircle({point},Circle(O))" for point in points)


def _times(first: str, second: str) -> str:
    return f"Mul(LengthOf(Line({first})),LengthOf(Line({second})))"


# fmt: off
_quantity("AB", "length", lambda a, b: abs(a - b), "LengthOf(Line(AB))", "AB", "the length of AB")
_quantity("∠ABC", "angle", angle, "MeasureOf(Angle(ABC))", "m∠ABC", "the measure of angle ABC")
_quantity("arc OAB", "arc", lambda o, a, b: angle(a, o, b), "MeasureOf(Arc(AB))", "the measure of arc AB")
_quantity("arc length OAB", "distance", lambda o, a, b: arc_length(abs(a - o), angle(a, o, b)),
          "LengthOf(Arc(AB))", "the length of arc AB")
_quantity("radius OA", "distance", lambda o, a: abs(a - o), "RadiusOf(Circle(O))", "the radius of circle O")
_quantity("circumference OA", "distance", lambda o, a: arc_length(abs(a - o), 360), "CircumferenceOf(Circle(O))",
          "the circumference of circle O")
_quantity("area circle OA", "area", lambda o, a: disc_area(abs(a - o)), "AreaOf(Circle(O))", "the area of circle O")
_quantity("area sector OAB", "area", lambda o, a, b: sector_area(abs(a - o), angle(a, o, b)),
          "AreaOf(Sector(OAB))", "the area of sector AOB")

for _predicate, _count in SIDE_COUNTS.items():
    _name = _predicate.lower()
    _corners = ascii_uppercase[:_count]
    _words = f"{_name} {_corners}"
    _shape = f"{_predicate}({_corners})"
    _fact(_words, _shape, f"{_corners} is {'an' if _name == 'octagon' else 'a'} {_name}")
    _fact(f"regular {_words}", f"Regular({_shape})", f"{_corners} is a regular {_name}")
    _quantity(f"area {_words}", "area", lambda *z: area(z), f"AreaOf({_shape})", f"the area of {_words}")
    _quantity(f"perimeter {_words}", "distance", lambda *z: perimeter(z), f"PerimeterOf({_shape})",
              f"the perimeter of {_words}")

_fact("on P AB", _on_line("P", "AB"), "P lies on AB", "P is on AB", "P is a point on AB")
_fact("cross AB CD P", _on_line("P", "AB") + _on_line("P", "CD"), "AB and CD intersect at P", "AB and CD meet at P")
_fact("extended AB P", _on_line("B", "AP"), "AB is extended to P")
_fact("midpoint M AB", "IsMidpointOf(Point(M),Line(AB))" + _on_line("M", "AB"), "M is the midpoint of AB")
_fact("right ABC", "Equals(MeasureOf(Angle(ABC)),90)", "m∠ABC = 90°", "angle ABC is a right angle")
_fact("perpendicular AB CD", "Perpendicular(Line(AB),Line(CD))", "AB ⊥ CD", "AB is perpendicular to CD")
_fact("parallel AB CD", "Parallel(Line(AB),Line(CD))", "AB ∥ CD", "AB is parallel to CD")
_fact("equal AB CD", "Equals(LengthOf(Line(AB)),LengthOf(Line(CD)))", "AB = CD", "AB ≅ CD", "AB is congruent to CD")
_fact("equal ABC DEF", "Equals(MeasureOf(Angle(ABC)),MeasureOf(Angle(DEF)))", "∠ABC ≅ ∠DEF", "m∠ABC = m∠DEF",
      "angle ABC is congruent to angle DEF")
_fact("product AB CD EF GH", f"Equals({_times('AB', 'CD')},{_times('EF', 'GH')})", "AB · CD = EF · GH")
_fact("mean AB CD EF", f"Equals(Pow(LengthOf(Line(AB)),2),{_times('CD', 'EF')})", "AB² = CD · EF")
_fact("bisects PQ ABC", "BisectsAngle(Line(PQ),Angle(ABC))", "PQ bisects ∠ABC", "PQ is the bisector of angle ABC")
_fact("perpendicular bisector PQ AB", "IsPerpendicularBisectorOf(Line(PQ),Line(AB))",
      "PQ is the perpendicular bisector of AB")
_fact("equilateral ABC", "Equilateral(Triangle(ABC))", "ABC is an equilateral triangle", "triangle ABC is equilateral")
_fact("isosceles ABCD", "Isosceles(Trapezoid(ABCD)) Parallel(Line(AB),Line(CD))",
      "ABCD is an isosceles trapezoid with AB ∥ CD")
_fact("median PQ ABC", "IsMedianOf(Line(PQ),Triangle(ABC))", "PQ is a median of triangle ABC")
for _centre in ("centroid", "incenter", "circumcenter", "orthocenter"):
    _fact(f"{_centre} P ABC", f"Is{_centre.title()}Of(Point(P),Triangle(ABC))", f"P is the {_centre} of triangle ABC")
_fact("center P ABCDE", "IsCenterOf(Point(P),Pentagon(ABCDE))", "P is the center of pentagon ABCDE")
_fact("congruent ABC DEF", "Congruent(Triangle(ABC),Triangle(DEF))", "△ABC ≅ △DEF",
      "triangle ABC is congruent to triangle DEF")
_fact("similar ABC DEF", "Similar(Triangle(ABC),Triangle(DEF))", "△ABC ~ △DEF",
      "triangle ABC is similar to triangle DEF")
_fact("similar ABCD EFGH", "Similar(Quadrilateral(ABCD),Quadrilateral(EFGH))",
      "quadrilateral ABCD is similar to quadrilateral EFGH")

_fact("circle O A", _on_circle("A"), "A lies on circle O", "A is a point on circle O")
_fact("circle O AB", _on_circle("AB"), "A and B lie on circle O", "points A and B are on circle O")
_fact("circle O ABC", _on_circle("ABC"), "A, B and C lie on circle O", "points A, B and C are on circle O")
_fact("circle O ABCD", _on_circle("ABCD"), "A, B, C and D lie on circle O", "points A, B, C and D are on circle O")
_fact("in order O ABCD", _on_circle("ABCD") + " InOrder(ABCD)", "A, B, C and D lie on circle O, in that order")
_fact("around O ABC", _on_circle("ABC") + " Inside(O,Triangle(ABC))",
      "A, B and C lie on circle O, and O is inside triangle ABC")
_fact("minor O P AB", _on_circle("P") + " PointLiesOnArc(P,Arc(AB))", "P lies on the minor arc AB")
_fact("major O P AB", _on_circle("P") + " PointLiesOnArc(P,Major(Arc(AB)))", "P lies on the major arc AB")
_fact("opposite PQ AB", "OppositeSides(PQ,Line(AB))", "P and Q are on opposite sides of AB")
_fact("same side PQ AB", "SameSide(PQ,Line(AB))", "P and Q are on the same side of AB")
_fact("chord O AB", "IsChordOf(Line(AB),Circle(O))" + _on_circle("AB"), "AB is a chord of circle O")
_fact("diameter O AB", "IsDiameterOf(Line(AB),Circle(O))" + _on_circle("AB") + _on_line("O", "AB"),
      "AB is a diameter of circle O")
_fact("tangent O AB T", "Tangent(Line(AB),Circle(O))" + _on_circle("T") + _on_line("T", "AB"),
      "AB is tangent to circle O at T")
_fact("tangent O PT", "Tangent(Line(PT),Circle(O))" + _on_circle("T"), "PT is tangent to circle O at T")
_fact("inscribed O ABCD", "InscribedIn(Quadrilateral(ABCD),Circle(O))" + _on_circle("ABCD"),
      "quadrilateral ABCD is inscribed in circle O")
# fmt: on
