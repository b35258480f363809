"""Everything that a model of a problem must obey, gathered from the problem's reading."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from statistics import median

from geokit import geometry
from geokit.engine.algebra import Algebra, Contradiction
from geokit.engine.algebra.misses import ROUNDED_GIVENS
from geokit.engine.figure import Figure, centre_of
from geokit.engine.givens import Reading
from geokit.engine.model.conditions import Condition, Conditions, conditions, equal, in_atoms, positive, radius
from geokit.engine.statements import (
    IN_DEGREES,
    OF_A_POLYGON,
    Equation,
    Operation,
    Quantity,
    Relation,
    Statement,
    Value,
    area,
    asked_about,
    canonical,
    length,
    of_polygon,
    quantities,
    quantities_in,
    substitute,
    total,
)

AREAS = ("area", "disc", "sector", "segment", "region")
DISTINCT = Relation("distinct", ())  # the convention that points with different names are different points
PLAINLY_OFF = 8  # degrees: a point that is drawn this far off a line is on that side of it


class Demands:
    """`arrangement` and `statements` must hold; `conventions` hold unless the givens forbid it."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.figure = figure = reading.figure
        self.statements = [statement for statement, _ in reading.givens]
        self.arrangement = [*_incidences(figure), *figure.drawing.arrangement]
        self.points = reading.points
        self.mentioned = [q for statement in self.statements for q in quantities_in(statement)]
        self.mentioned = list(dict.fromkeys([*self.mentioned, *asked_about(reading.goal)]))
        self.known = self._known()
        self.size = self._size()
        self.conventions = list(dict.fromkeys(self._conventions()))

    def _conventions(self) -> Iterator[Relation]:
        drawing = self.figure.drawing
        yield from drawing.conventions
        dented = [parts for kind, parts in drawing.arrangement if kind == "concave"]
        dented += [parts[0] for kind, parts in drawing.arrangement if kind == "reflex"]
        for polygon in drawing.polygons:
            if (
                len(polygon) > 3
                and canonical(polygon) not in map(canonical, dented)
                and not self.figure.placed(*polygon)
            ):
                yield Relation("convex", polygon)
        for statement in self.statements:
            match statement:
                case Relation("trapezoid", (a, b, c, d)):
                    yield Relation("not parallel", (a, d, b, c))
        for angle in self._given_angles():  # equal angles are not both nothing
            a, vertex, b = angle.names
            if b not in self.figure.line(vertex, a):
                yield Relation("not parallel", (vertex, a, vertex, b))
        yield DISTINCT

    def _given_angles(self) -> list[Quantity]:
        """Those that are spoken of, but have no value."""
        spoken = [quantity for statement in self.statements for quantity in quantities_in(statement)]
        return [angle for angle in dict.fromkeys(spoken) if angle.kind == "angle" and angle not in self.known]

    def _known(self) -> dict[Quantity, float]:
        """The values that the given equations have by algebra alone."""
        algebra = Algebra()
        with suppress(Contradiction):
            for statement in self.statements:
                if isinstance(statement, Equation):
                    algebra.add(statement, 0)
            algebra.settle(combine=False)
        values = {quantity: algebra.value(quantity) for quantity in self.mentioned}
        return {quantity: number for quantity, number in values.items() if number is not None}

    def _size(self) -> float:
        """A typical length."""
        lengths = []
        for quantity, number in self.known.items():
            if quantity.kind in AREAS:
                lengths.append(math.sqrt(abs(number)))
            elif quantity.kind in ("perimeter", "circumference"):
                lengths.append(number / 4)
            elif quantity.kind not in (*IN_DEGREES, "variable"):
                lengths.append(number)
        return median([number for number in lengths if number > 0] or self._lengths_in_variables() or [10.0])

    def _lengths_in_variables(self) -> list[float]:
        """About how long 51x + 100 is: the variables of an exercise are a few units."""
        guesses: dict[Quantity, Value] = {q: 3 for q in self.mentioned if q.kind == "variable"}
        lengths = []
        for statement in self.statements:
            match statement:
                case Equation(Quantity(kind="length"), expression) if any(quantities(expression)):
                    lengths.append(Algebra().value(substitute(expression, guesses)))
        return [abs(number) for number in lengths if number]

    @property
    def margin(self) -> float:
        """How nearly a figure may collapse, as a share of its size. Givens that are far apart in size lower it."""
        shares = [1.0]
        for quantity, number in self.known.items():
            if quantity.kind in IN_DEGREES:
                shares.append(math.radians(abs(math.remainder(number, 180))) or 1.0)
            elif quantity.kind in ("length", "radius") and number > 0:
                shares.append(min(number / self.size, self.size / number) ** 2)
        return min(1e-3, 0.1 * min(shares))

    @property
    def numbers(self) -> list[Quantity]:
        """The numbers that a model needs beside its points."""
        own = [q for q in self.mentioned if q.kind in ("variable", "label", "region", "base", "height", "median")]
        return [*(radius(circle.name) for circle in self.figure.circles), *own]

    def measures(self, rounded: bool) -> Conditions:
        """What the statements demand. If `rounded`, a given number may be off by what rounding it would hide."""
        variables: dict[Quantity, Value] = {q: n for q, n in self.known.items() if q.kind == "variable" and not rounded}
        yield from (equal(variable, number) for variable, number in variables.items())
        whole: list[Value] = []
        for number, statement in enumerate(self.statements):
            if rounded and isinstance(statement, Equation) and (slack := self._slack(statement)):
                up, down = Quantity("slack", (number, "up")), Quantity("slack", (number, "down"))
                yield equal(in_atoms(statement[0]), statement[1] + slack * (up - down))
                yield from (Condition(0, "≤", up), Condition(0, "≤", down), Condition(up + down, "<", 1))
                if isinstance(statement[1], int):
                    whole += [up, down]
            else:
                for left, sign, right in conditions(statement):
                    yield Condition(substitute(left, variables), sign, substitute(right, variables))
        if whole:  # between them they may be off by under half a unit, so that 100 is never 101
            yield Condition(total(whole), "<", 1)
        yield from self._meanings()

    @property
    def may_be_rounded(self) -> bool:
        return any(map(self._slack, self.statements))

    def _slack(self, statement: Statement) -> float:
        """Half a unit in the last place. Right angles are exact, and so are whole lengths beside decimal ones."""
        match statement:
            case Equation(Quantity() as quantity, int() | Fraction() as number):
                places = next((n for n in range(13) if (number * 10**n).denominator == 1), None)
                if places is None or (quantity.kind in IN_DEGREES and number % 90 == 0):
                    return 0.0
                if quantity.kind in IN_DEGREES:
                    return 0.5 / 10**places
                if places == 0 and any(self._is_decimal_length(other) for other in self.statements):
                    return 0.0
                return min(0.5 / 10**places, ROUNDED_GIVENS.share * abs(float(number)))
        return 0.0

    @staticmethod
    def _is_decimal_length(statement: Statement) -> bool:
        left, right = statement
        return isinstance(left, Quantity) and left.kind == "length" and isinstance(right, Fraction)

    def _meanings(self) -> Conditions:
        """What ties the numbers of their own to the points."""
        for number in self.numbers:
            if number.kind != "variable":
                yield positive(number)
            if number.kind == "label":
                yield Condition(number, "<", 360)
        for statement in self.statements:
            if isinstance(statement, Equation):
                yield from (positive(Operation("abs", in_atoms(divisor))) for divisor in _divisors(*statement))
        for polygon in dict.fromkeys(q.names for q in self.mentioned if q.kind in OF_A_POLYGON):
            base, height, middle = (of_polygon(kind, polygon) for kind in ("base", "height", "median"))
            if not {base, height, middle} & {*self.mentioned}:
                continue
            kinds = {s.kind: s.parts for s in self.statements if isinstance(s, Relation) and {*s.parts} == {*polygon}}
            if "trapezoid" in kinds:
                a, b, c, d = kinds["trapezoid"]
                yield equal(middle, (length(a, b) + length(c, d)) / 2)
                yield equal(middle * height, in_atoms(area(*polygon)))
            elif len(polygon) == 3:
                yield equal(base * height, 2 * in_atoms(area(*polygon)))
            elif kinds.keys() & {"parallelogram", "rhombus"}:
                yield equal(base * height, in_atoms(area(*polygon)))
            if kinds.keys() & {"equilateral", "rhombus"}:
                yield equal(base, length(*polygon[:2]))
        for statement in self.statements:
            match statement:
                case Relation("similar", (one, other)):  # "the height" of each is the corresponding one
                    first, second = of_polygon("height", one), of_polygon("height", other)
                    if first in self.mentioned and second in self.mentioned:
                        yield equal(first * length(*other[:2]), second * length(*one[:2]))

    def as_drawn(self) -> Iterator[Relation]:
        """The arrangement that a diagram shows: the side of each line that the points next to it are plainly on."""
        figure = self.figure
        at = {point: place.conjugate() for point, place in figure.at.items()}
        triples = []
        for line in figure.lines:
            near = {point for own in line for point in figure.neighbours[own]}
            triples += [(line[0], line[-1], point) for point in sorted(near) if point not in line]
        for circle in figure.circles:
            triples += combinations((*circle.points, circle.centre), 3)
        for triple in dict.fromkeys(map(canonical, triples)):
            a, b, c = (at[point] for point in triple)
            if min(geometry.slant(a, b, a, c), geometry.slant(b, a, b, c), geometry.slant(c, a, c, b)) > PLAINLY_OFF:
                yield Relation("anticlockwise", triple if geometry.cross(a, b, c) > 0 else triple[::-1])


def _divisors(*values: Value) -> Iterator[Value]:
    """The denominators that a variable could make zero."""
    for value in values:
        if isinstance(value, Operation):
            yield from _divisors(*value.operands)
            if value.operator == "/" and any(q.kind == "variable" for q in quantities(value.operands[1])):
                yield value.operands[1]


def _incidences(figure: Figure) -> Iterator[Relation]:
    drawing = figure.drawing
    for line in figure.lines:
        yield Relation("collinear", line)
        if figure.placed(*line):
            yield from (Relation("between", line[i : i + 3]) for i in range(len(line) - 2))
    yield from (
        Relation("between", triple) for triple in drawing.betweens if not figure.placed(*figure.line(*triple[:2]))
    )
    for name, points in drawing.on_circle.items():
        yield from (Relation("on circle", (point, name)) for point in points if point != centre_of(name))
    for polygon in drawing.polygons:
        yield Relation("polygon", figure.without_straight_corners(polygon))
