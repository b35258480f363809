"""The syntax tree, and how it prints."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple


class Term(NamedTuple):
    """A predicate and its arguments. Arithmetic is terms too: 2x+3 is Add(Mul(2, x), 3)."""

    head: str
    args: tuple[Node, ...] = ()

    def __str__(self) -> str:
        return show(self)


Node = Term | str | Fraction  # a str names a point, a variable or a line

PI = Term("Pi")

# How tightly each form binds. A part is bracketed when it binds less tightly than its place needs.
_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)


def subterms(node: Node) -> Iterator[Node]:
    """The node and everything inside it, outermost first."""
    yield node
    if isinstance(node, Term):
        for argument in node.args:
            yield from subterms(argument)


def show(node: Node) -> str:
    """The node as text that parses back to it."""
    return _layout(node)[0]


def _within(node: Node, needed: int) -> str:
    text, binding = _layout(node)
    return text if binding >= needed else f"({text})"


def _after_operator(node: Node, needed: int) -> str:
    text = _within(node, needed)
    return f"({text})" if text.startswith("-") else text


def _layout(node: Node) -> tuple[str, int]:
    if isinstance(node, str):
        return node, _ATOM
    if not isinstance(node, Term):
        return _number(Fraction(node))
    match node:
        case ("Pi", ()):
            return "pi", _ATOM
        case ("Add", (first, *rest)) if rest:
            nested = isinstance(first, Term) and first.head == "Add"
            parts = [_within(first, _PRODUCT if nested else _SUM), *(_after_operator(a, _PRODUCT) for a in rest)]
            return "+".join(parts), _SUM
        case ("Sub", (left, right)):
            return f"{_within(left, _SUM)}-{_after_operator(right, _PRODUCT)}", _SUM
        case ("Mul", (Fraction() as factor, str(variable))) if len(variable) == 1 and variable.isalpha():
            return _within(factor, _SIGNED) + variable, _PRODUCT
        case ("Mul", (first, *rest)) if rest:
            return "*".join([_within(first, _SIGNED), *(_within(a, _POWER) for a in rest)]), _PRODUCT
        case ("Div", (left, right)):
            return f"{_within(left, _PRODUCT)}/{_within(right, _POWER)}", _PRODUCT
        case ("Neg", (operand,)) if not isinstance(operand, Fraction):
            return "-" + _within(operand, _POWER), _SIGNED
        case ("Pow", (base, exponent)):
            return f"{_within(base, _ATOM)}^{_within(exponent, _ATOM)}", _POWER
    return f"{node.head}({','.join(map(show, node.args))})", _ATOM


def _number(value: Fraction) -> tuple[str, int]:
    """A decimal where the value has one, otherwise a quotient."""
    decimal = Decimal(value.numerator) / value.denominator
    if Fraction(decimal) != value:
        return str(value), _PRODUCT
    return f"{decimal:f}", _SIGNED if value < 0 else _ATOM
