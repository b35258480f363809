"""What a generated problem can say, as literals and in English.

Each entry is written for example letters. `read("midpoint D BC")` finds the entry "midpoint M AB" and puts D, B and C
for M, A and B.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from geokit import geometry

POLYGONS = {"triangle": 3, "quadrilateral": 4, "pentagon": 5, "hexagon": 6, "octagon": 8} | dict.fromkeys(
    ("parallelogram", "rectangle", "rhombus", "square", "trapezoid", "kite"), 4
)


@dataclass(frozen=True, eq=False)
class Entry:
    letters: str
    literals: tuple[str, ...]
    wordings: tuple[str, ...]
    unit: str = ""  # of a quantity: "length", "angle", "arc", "distance" (a length that is no segment) or "area"
    formula: Callable[..., float] | None = None


@dataclass(frozen=True)
class Phrase:
    """A fact or a quantity, about particular points."""

    entry: Entry
    points: tuple[str, ...]

    def renamed(self, names: Mapping[str, str]) -> Phrase:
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
        return (
            math.pi if re.match(r"LengthOf\(Arc|Circumference|AreaOf\((Circle|Sector)", self.entry.literals[0]) else 1
        )

    @property
    def literals(self) -> list[str]:
        return [self._fill(literal, ",") for literal in self.entry.literals]

    @property
    def wordings(self) -> list[str]:
        return [self._fill(wording, "") for wording in self.entry.wordings]

    def _fill(self, template: str, separator: str) -> str:
        names = dict(zip(self.entry.letters, self.points, strict=True))
        return re.sub(r"\b[A-Z]+\b", lambda word: separator.join(names[letter] for letter in word[0]), template)


ENTRIES: dict[tuple[str, int], Entry] = {}


def _split(text: str) -> tuple[str, str]:
    return " ".join(re.findall("[a-z]+|∠", text)), "".join(re.findall("[A-Z]", text))


def phrase(words: str, *points: str) -> Phrase:
    return Phrase(ENTRIES[words, len(points)], points)


def read(text: str) -> Phrase:
    words, letters = _split(text)
    return phrase(words, *letters)


def _fact(example: str, literals: str, *wordings: str) -> None:
    words, letters = _split(example)
    ENTRIES[words, len(letters)] = Entry(letters, tuple(literals.split()), wordings)


def _quantity(example: str, unit: str, formula: Callable[..., float], literal: str, *wordings: str) -> None:
    words, letters = _split(example)
    ENTRIES[words, len(letters)] = Entry(letters, (literal,), wordings, unit, formula)


def _angle(a: complex, vertex: complex, b: complex) -> float:
    return abs(geometry.turn(a, vertex, b))


def _arc_length(o: complex, a: complex, b: complex) -> float:
    return abs(a - o) * math.radians(_angle(a, o, b))


def _on_line(point: str, line: str) -> str:
    return f" PointLiesOnLine({point},Line({line}))"


def _on_circle(points: str) -> str:
    return "".join(f" PointLiesOnCircle({point},Circle(O))" for point in points)


# fmt: off
_quantity("AB", "length", lambda a, b: abs(a - b), "LengthOf(Line(AB))", "AB", "the length of AB")
_quantity("∠ABC", "angle", _angle, "MeasureOf(Angle(ABC))", "m∠ABC", "the measure of angle ABC")
_quantity("arc OAB", "arc", lambda o, a, b: _angle(a, o, b), "MeasureOf(Arc(AB))", "the measure of arc AB")
_quantity("arc length OAB", "distance", _arc_length, "LengthOf(Arc(AB))", "the length of arc AB")
_quantity("radius OA", "distance", lambda o, a: abs(a - o), "RadiusOf(Circle(O))", "the radius of circle O")
_quantity("circumference OA", "distance", lambda o, a: math.tau * abs(a - o), "CircumferenceOf(Circle(O))",
          "the circumference of circle O")
_quantity("area circle OA", "area", lambda o, a: math.pi * abs(a - o) ** 2, "AreaOf(Circle(O))", "the area of circle O")
_quantity("area sector OAB", "area", lambda o, a, b: _arc_length(o, a, b) * abs(a - o) / 2, "AreaOf(Sector(OAB))",
          "the area of sector AOB")

for _name, _count in POLYGONS.items():
    _corners = "ABCDEFGH"[:_count]
    _words, _shape = f"{_name} {_corners}", f"{_name.title()}({_corners})"
    _fact(_words, _shape, f"{_corners} is {'an' if _name == 'octagon' else 'a'} {_name}")
    _fact(f"regular {_words}", f"Regular({_shape})", f"{_corners} is a regular {_name}")
    _quantity(f"area {_words}", "area", lambda *z: geometry.area(z), f"AreaOf({_shape})", f"the area of {_words}")
    _quantity(f"perimeter {_words}", "distance", lambda *z: geometry.perimeter(z), f"PerimeterOf({_shape})",
              f"the perimeter of {_words}")

_fact("on P AB", _on_line("P", "AB"), "P lies on AB", "P is on AB", "P is a point on AB")
_fact("cross AB CD P", _on_line("P", "AB") + _on_line("P", "CD"), "AB and CD intersect at P", "AB and CD meet at P")
_fact("midpoint M AB", "IsMidpointOf(Point(M),Line(AB))" + _on_line("M", "AB"), "M is the midpoint of AB")
_fact("right ABC", "Equals(MeasureOf(Angle(ABC)),90)", "m∠ABC = 90°", "angle ABC is a right angle")
_fact("perpendicular AB CD", "Perpendicular(Line(AB),Line(CD))", "AB ⊥ CD", "AB is perpendicular to CD")
_fact("parallel AB CD", "Parallel(Line(AB),Line(CD))", "AB ∥ CD", "AB is parallel to CD")
_fact("equal AB CD", "Equals(LengthOf(Line(AB)),LengthOf(Line(CD)))", "AB = CD", "AB ≅ CD", "AB is congruent to CD")
_fact("equal ABC DEF", "Equals(MeasureOf(Angle(ABC)),MeasureOf(Angle(DEF)))", "∠ABC ≅ ∠DEF", "m∠ABC = m∠DEF",
      "angle ABC is congruent to angle DEF")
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
_fact("chord O AB", "IsChordOf(Line(AB),Circle(O))" + _on_circle("AB"), "AB is a chord of circle O")
_fact("diameter O AB", "IsDiameterOf(Line(AB),Circle(O))" + _on_circle("AB") + _on_line("O", "AB"),
      "AB is a diameter of circle O")
_fact("tangent O AB T", "Tangent(Line(AB),Circle(O))" + _on_circle("T") + _on_line("T", "AB"),
      "AB is tangent to circle O at T")
_fact("tangent O PT", "Tangent(Line(PT),Circle(O))" + _on_circle("T"), "PT is tangent to circle O at T")
_fact("inscribed O ABCD", "InscribedIn(Quadrilateral(ABCD),Circle(O))" + _on_circle("ABCD"),
      "quadrilateral ABCD is inscribed in circle O")
# fmt: on
