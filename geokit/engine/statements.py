"""What the engine can say: quantities, arithmetic on them, equations and relations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from typing import Any, ClassVar, NamedTuple, TypeAlias
from weakref import WeakValueDictionary


class Expression:
    """Arithmetic builds a tree, so a rule can write `a**2 + b**2`."""

    __slots__ = ()

    def __add__(self, other: Value) -> Operation:
        return Operation("+", self, other)

    def __radd__(self, other: Value) -> Operation:
        return Operation("+", other, self)

    def __sub__(self, other: Value) -> Operation:
        return Operation("-", self, other)

    def __rsub__(self, other: Value) -> Operation:
        return Operation("-", other, self)

    def __mul__(self, other: Value) -> Operation:
        return Operation("*", self, other)

    def __rmul__(self, other: Value) -> Operation:
        return Operation("*", other, self)

    def __truediv__(self, other: Value) -> Operation:
        return Operation("/", self, other)

    def __rtruediv__(self, other: Value) -> Operation:
        return Operation("/", other, self)

    def __pow__(self, other: Value) -> Operation:
        return Operation("^", self, other)


Value: TypeAlias = Expression | int | Fraction | float


class Operation(Expression):
    """One of + - * / ^, neg, sqrt, pi, or sin, cos, tan and their inverses in degrees."""

    __slots__ = ("operands", "operator")

    def __init__(self, operator: str, *operands: Value) -> None:
        self.operator = operator
        self.operands = operands

    def __eq__(self, other: object) -> bool:
        return type(other) is Operation and self.operator == other.operator and self.operands == other.operands

    def __hash__(self) -> int:
        return hash((self.operator, self.operands))

    def __repr__(self) -> str:
        return f"({' '.join([self.operator, *map(repr, self.operands)])})"


class Quantity(Expression):
    """A number of the problem, such as `Quantity("length", ("A", "B"))`.

    There is one object for each quantity, so comparing and hashing them is as cheap as it can be.
    """

    __slots__ = ("__weakref__", "key", "kind", "names")
    _instances: ClassVar[WeakValueDictionary[tuple[str, tuple[Any, ...]], Quantity]] = WeakValueDictionary()
    kind: str
    names: tuple[Any, ...]
    key: str

    def __new__(cls, kind: str, names: tuple[Any, ...]) -> Quantity:
        found = cls._instances.get((kind, names))
        if found is None:
            found = cls._instances[kind, names] = super().__new__(cls)
            found.kind = kind
            found.names = names
            found.key = f"{kind}({','.join(map(str, names))})"
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        return Quantity, (self.kind, self.names)

    def __repr__(self) -> str:
        return self.key


class Equation(NamedTuple):
    left: Value
    right: Value


class Relation(NamedTuple):
    """A fact that is no equation, such as `Relation("rhombus", ("A", "B", "C", "D"))`."""

    kind: str
    parts: tuple[Any, ...]


Statement: TypeAlias = Equation | Relation
Polygon: TypeAlias = tuple[str, ...]
Line: TypeAlias = tuple[str, ...]

PI = Operation("pi")
DEEPEST_CHAIN = 40
SUBSCRIPTS = "₂₃₄₅₆₇₈₉"  # a second circle about O is O₂

ORDERS = ("less", "at most")
BOUNDS = ("acute", "obtuse", *ORDERS, "whole")  # the relations whose parts are values

# Kinds of quantity. A circle's are named by the circle, and an arc's by the circle and the two ends.
IN_DEGREES = frozenset({"angle", "arc", "label"})
OF_A_POLYGON = ("area", "perimeter", "height", "base", "median", "apothem", "circumradius")
OF_A_CIRCLE = ("radius", "diameter", "circumference", "disc")
OF_AN_ARC = ("arc", "arc_length", "sector", "segment")


@lru_cache(maxsize=4096)
def length(a: str, b: str) -> Quantity:
    return Quantity("length", (min(a, b), max(a, b)))


def variable(name: str) -> Quantity:
    return Quantity("variable", (name,))


def canonical(polygon: Polygon) -> Polygon:
    """One name for a polygon, wherever its vertex list starts and whichever way it runs."""
    start = polygon.index(min(polygon))
    turned = polygon[start:] + polygon[:start]
    backward = turned[:1] + turned[:0:-1]
    return min(turned, backward)


@lru_cache(maxsize=4096)
def of_polygon(kind: str, polygon: Polygon) -> Quantity:
    """A polygon's area, perimeter, height, base, median or apothem."""
    return Quantity(kind, canonical(polygon))


def altitude_from(apex: str, a: str, b: str) -> Quantity:
    """A triangle's height on the side AB, where its foot has no name."""
    return Quantity("altitude", (apex, min(a, b), max(a, b)))


def area(*polygon: str) -> Quantity:
    return of_polygon("area", polygon)


def perimeter(*polygon: str) -> Quantity:
    return of_polygon("perimeter", polygon)


def rotations(polygon: Polygon) -> list[Polygon]:
    return [polygon[i:] + polygon[:i] for i in range(len(polygon))]


def sin(angle: Value) -> Operation:
    return Operation("sin", angle)


def cos(angle: Value) -> Operation:
    return Operation("cos", angle)


def tan(angle: Value) -> Operation:
    return Operation("tan", angle)


def sqrt(value: Value) -> Operation:
    return Operation("sqrt", value)


def total(values: Iterable[Value]) -> Value:
    return chained("+", list(values))


def chained(operator: str, values: Sequence[Value]) -> Value:
    """a + b + c + …, from the left. A long one is split in halves, as whatever reads it does so by recursion."""
    if len(values) <= 2 or len(values) + depth(*values) <= DEEPEST_CHAIN:
        return reduce(partial(Operation, operator), values)
    half = len(values) // 2
    return Operation(operator, chained(operator, values[:half]), chained(operator, values[half:]))


def depth(*values: Value) -> int:
    return max((1 + depth(*value.operands) for value in values if type(value) is Operation), default=0)


def matched(kind: str, first: Polygon, second: Polygon) -> Relation:
    """Similar or congruent polygons, vertex for vertex, under one name for each correspondence."""
    if canonical(second) < canonical(first):
        first, second = second, first
    partner = dict(zip(first, second, strict=True))
    first = canonical(first)
    return Relation(kind, (first, tuple(partner[point] for point in first)))


def collinear(*points: str) -> Relation:
    return Relation("collinear", tuple(sorted(points)))


def concyclic(*points: str) -> Relation:
    return Relation("concyclic", tuple(sorted(points)))


def concurrent(*lines: Line) -> Relation:
    return Relation("concurrent", tuple(sorted(tuple(sorted(line)) for line in lines)))


def alternatives(words: str, shape: Polygon, angle: Callable[[str, str, str], Value]) -> list[Statement]:
    """The ways to be a kind of shape, when nothing says which part has which role."""
    turns = rotations(canonical(shape))
    if words == "isosceles triangle":
        return [Equation(length(a, b), length(a, c)) for a, b, c in turns]
    if words == "right triangle":
        return [Equation(angle(*corner), 90) for corner in turns]
    if words == "touching circles":
        apart = length(*(name.rstrip(SUBSCRIPTS) for name in shape))
        r, s = (Quantity("radius", (name,)) for name in shape)
        return [Equation(apart, r + s), Equation(apart, r - s), Equation(apart, s - r)]
    return [Relation(words, turned) for turned in turns[:2]]


def truth(claim: Statement) -> Quantity:
    """The goal of a proof. It becomes 1 once the claim is shown, so every search ends in the same way."""
    return Quantity("truth", (claim,))


def claim_of(goal: Value) -> Statement | None:
    """What is to be proved; None if the goal is to be found."""
    return goal.names[0] if type(goal) is Quantity and goal.kind == "truth" else None


def quantities(*values: Value) -> Iterator[Quantity]:
    """The quantities in some expressions, from left to right. For an equation: `quantities(*equation)`."""
    for value in values:
        if type(value) is Quantity:
            yield value
        elif type(value) is Operation:
            yield from quantities(*value.operands)


def asked_about(goal: Value) -> Iterator[Quantity]:
    """The quantities of a goal, or of its claim."""
    claim = claim_of(goal)
    return quantities(goal) if claim is None else quantities_in(claim)


def quantities_in(statement: Statement) -> Iterator[Quantity]:
    """Those of an equation, or of a relation such as "∠A is acute"."""
    if isinstance(statement, Equation):
        return quantities(*statement)
    if statement.kind == "all":
        return (quantity for part in statement.parts for quantity in quantities_in(part))
    return quantities(*statement.parts)


def substitute(value: Value, replacements: dict[Quantity, Value]) -> Value:
    if type(value) is Operation:
        return Operation(value.operator, *(substitute(operand, replacements) for operand in value.operands))
    if type(value) is Quantity:
        return replacements.get(value, value)
    return value
