"""Whether a statement of the engine's is true of exact coordinates."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from geokit import geometry
from geokit.datasets.generator.construction import Points
from geokit.engine import Equation, State
from geokit.engine.statements import Operation, Polygon, Quantity, Statement, Value, rotations

TOLERANCE = 1e-6
OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "sqrt": math.sqrt,
    "pi": lambda: math.pi,
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
    "tan": lambda degrees: math.tan(math.radians(degrees)),
    "asin": lambda ratio: math.degrees(math.asin(ratio)),
    "acos": lambda ratio: math.degrees(math.acos(ratio)),
    "atan": lambda ratio: math.degrees(math.atan(ratio)),
}


def same(*values: complex) -> bool:
    return all(abs(a - b) <= TOLERANCE * max(1, abs(a)) for a, b in pairwise(values))


def _angle(a: complex, vertex: complex, b: complex) -> float:
    return abs(geometry.turn(a, vertex, b))


def _parallel(a: complex, b: complex, c: complex, d: complex) -> bool:
    return same(math.sin(math.radians(_angle(b - a, 0, d - c))), 0)


def _perpendicular(a: complex, b: complex, c: complex, d: complex) -> bool:
    return same(_angle(b - a, 0, d - c), 90)


def _lengths(z: Sequence[complex]) -> list[float]:
    return [abs(b - a) for a, b in geometry.sides(z)]


def _corners(z: Sequence[complex]) -> list[float]:
    return [_angle(z[i - 2], z[i - 1], z[i]) for i in range(len(z))]


class Oracle:
    """Measures on the exact points. From the state it takes only what its quantities' names refer to."""

    def __init__(self, state: State, points: Points) -> None:
        self.points = points
        self.parallels = [fact.parts for fact in state.related("parallel")]
        self.circles = {circle.name: self.at([circle.centre, circle.points[0]]) for circle in state.figure.circles}
        self.variables: dict[Quantity, float] = {}
        for fact in state.facts:
            match fact.statement:
                case Equation(measure, Quantity(kind="variable") as name) if fact.kind == "given":
                    self.variables[name] = self.value(measure)

    def at(self, names: Iterable[str]) -> list[complex]:
        return [self.points[name] for name in names]

    def value(self, value: Value) -> float:
        if isinstance(value, Operation):
            return OPERATIONS[value.operator](*map(self.value, value.operands))
        if not isinstance(value, Quantity):
            return float(value)  # type: ignore[arg-type]
        if value.kind == "variable":
            return self.variables[value]
        if value.kind in ("radius", "diameter", "circumference", "disc", "arc", "arc_length", "sector", "segment"):
            return self._of_circle(value.kind, *value.names)
        names = self._bases_first(value.names) if value.kind in ("median", "height") else value.names
        return self._of_points(value.kind, self.at(names))

    def _bases_first(self, polygon: Polygon) -> Polygon:
        """A trapezoid's bases are the first sides known to be parallel: it may turn out to be a parallelogram."""
        for one, other in self.parallels if len(polygon) == 4 else ():
            for a, b, c, d in rotations(polygon):
                if {a, b} <= set(one) and {c, d} <= set(other):
                    return a, b, c, d
        return polygon

    def _of_circle(self, kind: str, name: str, *ends: str) -> float:
        centre, point = self.circles[name]
        r = abs(point - centre)
        turn = math.radians(_angle(self.points[ends[0]], centre, self.points[ends[1]])) if ends else math.tau
        lengths = {"radius": r, "diameter": 2 * r, "circumference": r * turn, "arc_length": r * turn}
        areas = {"disc": r * r * turn / 2, "sector": r * r * turn / 2, "segment": r * r * (turn - math.sin(turn)) / 2}
        return {"arc": math.degrees(turn), **lengths, **areas}[kind]

    def _of_points(self, kind: str, z: list[complex]) -> float:
        match kind:
            case "length":
                return abs(z[0] - z[1])
            case "angle":
                return _angle(*z)
            case "area":
                return geometry.area(z)
            case "perimeter":
                return geometry.perimeter(z)
            case "circumradius":
                return abs(z[0] - sum(z) / len(z))
            case "apothem":
                return 2 * geometry.area(z) / geometry.perimeter(z)
            case "base":
                return abs(z[0] - z[1])
            case "median":
                return (abs(z[0] - z[1]) + abs(z[2] - z[3])) / 2
            case "height":
                return geometry.area(z) / (abs(z[0] - z[1]) / 2 if len(z) == 3 else self._of_points("median", z))
        raise NotImplementedError(f"cannot measure a quantity of the kind {kind!r}")

    def is_true(self, statement: Statement) -> bool:
        if isinstance(statement, Equation):
            return same(self.value(statement.left), self.value(statement.right))
        kind, parts = statement
        if kind in ("acute", "obtuse"):
            degrees = self.value(parts[0])
            return same(degrees, 90) or (degrees < 90) == (kind == "acute")
        if kind == "tangent":
            (centre, on), (a, b), touch = self.circles[parts[1]], self.at(parts[0][:2]), self.points[parts[2]]
            return same(geometry.foot(centre, a, b), touch) and same(abs(touch - centre), abs(on - centre))
        if all(isinstance(part, str) for part in parts):
            return _describes(kind, self.at(parts))
        return _relates(kind, *(self.at([part] if isinstance(part, str) else part) for part in parts))


def _describes(kind: str, z: list[complex]) -> bool:
    match kind:
        case "segment":
            return True
        case "midpoint":
            return same(z[0], (z[1] + z[2]) / 2)
        case "bisector":
            return same(geometry.turn(z[0], z[1], z[3]), geometry.turn(z[3], z[1], z[2]))
        case "trapezoid":
            return _parallel(*z)
        case "isosceles trapezoid":
            return _parallel(*z) and same(abs(z[0] - z[2]), abs(z[1] - z[3]))
        case "kite":
            return same(*_lengths(z)[::3]) and same(*_lengths(z)[1:3])
        case "parallelogram":
            return same(z[0] + z[2], z[1] + z[3])
        case "rectangle":
            return same(90, *_corners(z))
        case "rhombus":
            return same(*_lengths(z))
        case "equilateral" | "square" | "regular":
            return same(*_lengths(z)) and same(180 - 360 / len(z), *_corners(z))
    raise NotImplementedError(f"cannot check a relation of the kind {kind!r}")


def _relates(kind: str, first: list[complex], z: list[complex]) -> bool:
    p = first[0]
    match kind:
        case "parallel":
            return _parallel(p, first[-1], z[0], z[-1])
        case "perpendicular":
            return _perpendicular(p, first[-1], z[0], z[-1])
        case "perpendicular bisector":
            return all(same(abs(q - z[0]), abs(q - z[1])) for q in first)
        case "centroid" | "centre":
            return same(p, sum(z) / len(z))
        case "incentre":
            return same(p, geometry.incentre(*z))
        case "circumcentre":
            return same(p, geometry.circumcentre(*z))
        case "orthocentre":
            return same(p, sum(z) - 2 * geometry.circumcentre(*z))
        case "similar" | "congruent":
            ratios = [abs(first[i] - first[j]) / abs(z[i] - z[j]) for i in range(len(z)) for j in range(i)]
            return same(*ratios, *[1] * (kind == "congruent"))
    raise NotImplementedError(f"cannot check a relation of the kind {kind!r}")
