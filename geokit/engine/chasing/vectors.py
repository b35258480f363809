"""Statements as linear equations: in the directions of lines, the logarithms of lengths, or their squares.

An angle is the difference of two directions, but for its sign and some half turns. Those two things are a matter of
order and side, and are all that is taken from the model.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import combinations

from geokit import geometry
from geokit.engine.chasing.table import ONE, Vector, add_into
from geokit.engine.figure import Figure
from geokit.engine.operators import OPERATORS
from geokit.engine.statements import IN_DEGREES, Equation, Line, Operation, Quantity, Statement, Value, quantities

Leaf = Callable[[Value], Vector | None]


class NotLinear(Exception):
    pass


def line_of(figure: Figure, a: str, b: str) -> Line:
    """The unknown that stands for the direction of ab, drawn or not."""
    return figure.line(a, b) or ((a, b) if a < b else (b, a))


def number(value: Value) -> float:
    if type(value) is Operation:
        return OPERATORS[value.operator](*map(number, value.operands))
    if type(value) is Quantity:
        raise NotLinear
    return float(value)  # type: ignore[arg-type]


def _linear(value: Value, leaf: Leaf) -> Vector:
    if (found := leaf(value)) is not None:
        return found
    if type(value) is Operation and any(quantities(value)):
        first, last = value.operands[0], value.operands[-1]
        match value.operator:
            case "+" | "-":
                return add_into(_linear(first, leaf), _linear(last, leaf), 1 if value.operator == "+" else -1)
            case "*" if not any(quantities(first)):
                return add_into({}, _linear(last, leaf), number(first))
            case "*":
                return add_into({}, _linear(first, leaf), number(last))
            case "/":
                return add_into({}, _linear(first, leaf), 1 / number(last))
    return add_into({}, {ONE: number(value)})


def _difference(equation: Equation, read: Callable[[Value], Vector]) -> list[Vector]:
    try:
        return [add_into(read(equation.left), read(equation.right), -1)]
    except (NotLinear, ArithmeticError, ValueError):
        return []


def _turn(figure: Figure, first: Line, second: Line) -> tuple[Vector, float]:
    """The difference of two lines' directions, and roughly what it is, to count the half turns by."""
    at = figure.at
    degrees = geometry.bearing(at[second[0]], at[second[-1]]) - geometry.bearing(at[first[0]], at[first[-1]])
    return add_into({second: 1.0}, {first: -1.0}), degrees


def _but_for_half_turns(vector: Vector, measured: float, degrees: float = 0) -> Vector:
    """The sum that is zero if a difference of directions is so many degrees, but for half turns."""
    return add_into(vector, {ONE: -degrees - 180 * round((measured - degrees) / 180)})


def angle_vector(figure: Figure, a: str, vertex: str, b: str) -> Vector:
    """The measure of an angle, from 0° to 180°."""
    vector, measured = _turn(figure, line_of(figure, vertex, a), line_of(figure, vertex, b))
    turn = geometry.turn(figure.at[a], figure.at[vertex], figure.at[b])
    add_into(vector, {ONE: 180 * round((turn - measured) / 180)})
    return add_into({}, vector, math.copysign(1, turn))


def in_directions(figure: Figure, statement: Statement) -> list[Vector]:
    """The sums that a statement makes zero; none if it is not about angles."""

    def leaf(value: Value) -> Vector | None:
        if type(value) is not Quantity:
            return None
        if value.kind != "angle":
            return {value: 1.0} if value.kind in (*IN_DEGREES, "variable") else None
        if figure.is_flat(*value.names) and any(quantities(statement[1])):
            raise NotLinear  # it has no sign, so it may only be said to be straight
        return angle_vector(figure, *value.names)

    def between(first: Line, second: Line) -> tuple[Vector, float]:
        return _turn(figure, line_of(figure, *first[:2]), line_of(figure, *second[:2]))

    match statement:
        case Equation():
            return _difference(statement, lambda side: _linear(side, leaf))
        case "parallel", lines:
            return [_but_for_half_turns(*between(*lines))]
        case "perpendicular", lines:
            return [_but_for_half_turns(*between(*lines), 90)]
        case "collinear", points:
            first, *others = combinations(points, 2)
            return [_but_for_half_turns(*between(first, other)) for other in others]
        case "directed angles", lines:
            (one, measured), (other, other_measured) = between(*lines[:2]), between(*lines[2:])
            return [_but_for_half_turns(add_into(one, other, -1), measured - other_measured)]
    return []


def is_magnitude(quantity: Quantity) -> bool:
    return quantity.kind in ("length", "radius", "area", "perimeter", "diameter")


def _logarithm(value: Value) -> Vector:
    if type(value) is Quantity and is_magnitude(value):
        return {value: 1.0}
    if type(value) is Operation and any(quantities(value)):
        first, last = value.operands[0], value.operands[-1]
        match value.operator:
            case "*" | "/":
                return add_into(_logarithm(first), _logarithm(last), 1 if value.operator == "*" else -1)
            case "^":
                return add_into({}, _logarithm(first), number(last))
            case "sqrt":
                return add_into({}, _logarithm(first), 0.5)
    return add_into({}, {ONE: math.log(number(value))})


def in_logarithms(statement: Statement) -> list[Vector]:
    """AB/CD = EF/GH is log AB − log CD − log EF + log GH = 0."""
    return _difference(statement, _logarithm) if isinstance(statement, Equation) else []


def in_squares(statement: Statement) -> list[Vector]:
    """An equation that is linear in the squares of lengths, as AB = 2·CD is too."""

    def leaf(value: Value) -> Vector | None:
        match value:
            case Operation(operator="^", operands=(Quantity(kind="length" | "radius") as side, 2)):
                return {side: 1.0}
        return None

    for vector in in_logarithms(statement):
        factor = math.exp(2 * vector.pop(ONE, 0))
        if all(key.kind in ("length", "radius") for key in vector):  # type: ignore[attr-defined]
            match sorted(vector.items(), key=lambda item: -item[1]):
                case [(side, power)]:
                    return [{side: factor ** (1 / power), ONE: -1.0}]
                case [(side, power), (other, other_power)] if power == -other_power:
                    return [{side: factor ** (1 / power), other: -1.0}]
    return _difference(statement, lambda side: _linear(side, leaf)) if isinstance(statement, Equation) else []
