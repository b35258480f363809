"""What the givens demand of a drawing, as numbers that are zero when it obeys.

Every measure here is an array, with one entry for each of many trial drawings, so that NumPy does the looping.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import Any, TypeAlias

import numpy as np

from geokit.engine.figure.circles import centre_of
from geokit.engine.proof.notation import is_angle
from geokit.engine.statements import Equation, Operation, Quantity, Statement, Value, rotations, sides

Array: TypeAlias = Any

OF_A_CIRCLE = ("radius", "diameter", "circumference", "disc", "arc", "arc_length", "sector", "segment")
MEASURABLE = frozenset({"length", "angle", "area", "perimeter", "apothem", "circumradius", "height", *OF_A_CIRCLE})
TINY = 1e-9
OPERATIONS: dict[str, Callable[..., Array]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "pi": lambda: np.pi,
    "sqrt": lambda x: np.sqrt(abs(x)),
    "sin": lambda x: np.sin(np.radians(x)),
    "cos": lambda x: np.cos(np.radians(x)),
    "tan": lambda x: np.tan(np.radians(x)),
    "max": lambda *xs: reduce(np.maximum, xs),
    "min": lambda *xs: reduce(np.minimum, xs),
}


def unit(step: Array) -> Array:
    return step / (abs(step) + TINY)


def shortfall(value: Array, least: float) -> Array:
    return np.maximum(least - value, 0)


class Trial:
    """Places for the points, radii for the circles, and values for what no drawing shows, such as x."""

    def __init__(
        self, at: Mapping[str, Array], radii: Mapping[str, Array], scale: Array, values: dict[Quantity, Array]
    ) -> None:
        self.at, self.radii, self.scale, self.values = at, radii, scale, values

    def turn(self, a: str, b: str, c: str, d: str) -> Array:
        """From the direction ab to the direction cd: the cosine is the real part, and the sine the imaginary."""
        return unit((self.at[d] - self.at[c]) * (self.at[b] - self.at[a]).conjugate())

    def offset(self, point: Array, a: str, b: str) -> Array:
        """How far a place is from the line ab, with a sign for the side."""
        return ((point - self.at[a]) * unit(self.at[b] - self.at[a]).conjugate()).imag

    def middle(self, points: tuple[str, ...]) -> Array:
        return sum(self.at[point] for point in points) / len(points)

    def signed_area(self, polygon: tuple[str, ...]) -> Array:
        return sum((self.at[a].conjugate() * self.at[b]).imag for a, b in sides(polygon)) / 2

    def evaluate(self, value: Value) -> Array:
        if isinstance(value, Operation):
            return OPERATIONS.get(value.operator, lambda *_: np.nan)(*map(self.evaluate, value.operands))
        if not isinstance(value, Quantity):
            return float(value)  # type: ignore[arg-type]
        if value not in self.values:
            measure = self._of_a_circle if value.kind in OF_A_CIRCLE else self._of_points
            self.values[value] = measure(value.kind, value.names)
        return self.values[value]

    def _of_points(self, kind: str, names: tuple[str, ...]) -> Array:
        at, scale = self.at, self.scale
        match kind:
            case "length":
                return scale * abs(at[names[0]] - at[names[1]])
            case "angle":
                return abs(np.angle((at[names[0]] - at[names[1]]) * (at[names[2]] - at[names[1]]).conjugate(), True))
            case "area":
                return scale**2 * abs(self.signed_area(names))
            case "perimeter":
                return scale * sum(abs(at[a] - at[b]) for a, b in sides(names))
            case "apothem":
                return scale * abs(self.offset(self.middle(names), *names[:2]))
            case "circumradius":
                return scale * abs(self.middle(names) - at[names[0]])
        # What is left is a trapezoid's height. Its bases are the two sides that are nearer to parallel.
        first, second = ((abs(self.turn(*t).imag), abs(self.offset(at[t[2]], *t[:2]))) for t in rotations(names)[:2])
        return scale * np.where(first[0] < second[0], first[1], second[1])

    def _of_a_circle(self, kind: str, names: tuple[str, ...]) -> Array:
        radius = self.scale * self.radii[names[0]]
        if len(names) == 1:
            return np.pi * radius**2 if kind == "disc" else radius * {"radius": 1, "diameter": 2}.get(kind, 2 * np.pi)
        degrees = self._of_points("angle", (names[1], centre_of(names[0]), names[2]))
        sweep = np.radians(degrees)
        if kind in ("arc", "arc_length"):
            return degrees if kind == "arc" else radius * sweep
        return radius**2 * (sweep - np.sin(sweep) * (kind == "segment")) / 2

    def mismatch(self, left: Value, right: Value) -> Array:
        """In radians for angles, and otherwise relative, so that the problem's units do not matter."""
        first, second = self.evaluate(left), self.evaluate(right)
        if is_angle(left) or is_angle(right):
            return np.radians(first - second)
        return (first - second) / (np.hypot(first, second) + TINY) * 1.4

    def misses(self, statement: Statement) -> Iterator[Array]:
        """Shapes such as a rhombus need no case here: their definitions are among the statements."""
        if isinstance(statement, Equation):
            yield self.mismatch(*statement)
            return
        at, (kind, parts) = self.at, statement
        match kind:
            case "parallel" | "perpendicular" | "perpendicular bisector":
                first, second = ((line[0], line[-1]) for line in parts)
                turn = self.turn(*first, *second)
                yield turn.imag if kind == "parallel" else turn.real
                if kind == "perpendicular bisector":
                    yield self.offset(self.middle(second), *first)
            case "tangent":
                yield self.turn(parts[0][0], parts[0][-1], centre_of(parts[1]), parts[2]).real
            case "similar" | "congruent":
                one, other = ([abs(at[a] - at[b]) for a, b in _struts(polygon)] for polygon in parts)
                ratio = 1 if kind == "congruent" else sum(one) / sum(other)
                yield from (np.log((a + TINY) / (ratio * b + TINY)) for a, b in zip(one, other))
            case "equilateral":
                yield from (abs(at[a] - at[b]) - abs(at[a] - at[c]) for a, b, c in rotations(parts))
            case "acute" | "obtuse":
                yield shortfall(np.radians(self.evaluate(parts[0]) - 90) * (1 if kind == "obtuse" else -1), 0.01)
            case "centroid" | "centre":
                away = at[parts[0]] - self.middle(parts[1])
                yield from (away.real, away.imag)
            case "circumcentre":
                yield from (abs(at[parts[0]] - at[a]) - abs(at[parts[0]] - at[b]) for a, b in sides(parts[1]))
            case "incentre":
                yield from (
                    self.offset(at[parts[0]], a, b) - self.offset(at[parts[0]], b, c) for a, b, c in rotations(parts[1])
                )
            case "orthocentre":
                for a, b, c in rotations(parts[1]):
                    yield ((at[parts[0]] - at[a]) * unit(at[b] - at[c]).conjugate()).real


def _struts(polygon: tuple[str, ...]) -> list[tuple[str, str]]:
    """The sides and enough diagonals to fix a polygon's shape."""
    return [*sides(polygon), *((polygon[0], far) for far in polygon[2:-1])]
