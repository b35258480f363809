"""Premises that several of these theorems cite."""

from geokit.engine import Equation, State, length
from geokit.engine.chasing import same
from geokit.engine.statements import Statement, collinear


def is_in_line(s: State, a: str, b: str, c: str) -> bool:
    direction = s.chase.direction
    return same(direction(a, b), direction(b, c)) and same(direction(a, b), direction(a, c))


def in_line(s: State, a: str, b: str, c: str) -> list[Statement]:
    """No premise is needed if the problem puts them on one line."""
    return [] if c in s.figure.line(a, b) else [collinear(a, b, c)]


def is_open(s: State, difference: float) -> bool:
    """Whether a conclusion would be news, by its fingerprint. The checker wants it even if it is not."""
    return s.checking or not same(difference)


def equidistant(point: str, a: str, b: str) -> Equation:
    return Equation(length(point, a), length(point, b))


def equal_or_supplementary(s: State, first: tuple[str, ...], second: tuple[str, ...], equal: bool | None) -> Equation:
    one, other = s.angle(*first), s.angle(*second)
    return Equation(one, other) if equal else Equation(one + other, 180)


def inscribed(s: State, a: str, b: str, p: str, q: str) -> Equation:
    """What P and Q see of AB, if the four are on a circle."""
    return equal_or_supplementary(s, (a, p, b), (a, q, b), s.figure.same_side(a, b, p, q))


def bisects(s: State, a: str, vertex: str, b: str, point: str) -> Equation:
    """That the line from a vertex to a point bisects the angle there, or the one outside it."""
    inner = not s.figure.same_side(vertex, point, a, b)
    return equal_or_supplementary(s, (a, vertex, point), (point, vertex, b), inner)


def off_bisector(s: State, a: str, vertex: str, b: str, point: str) -> float:
    direction = s.chase.direction
    return direction(vertex, a) + direction(vertex, b) - 2 * direction(vertex, point)
