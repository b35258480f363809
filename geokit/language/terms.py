"""The syntax tree: how to take it apart, and how it prints."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from geokit.language.predicates import WRAPPERS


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


def subterms(*nodes: Node) -> Iterator[Node]:
    """The nodes and everything inside them, outermost first."""
    pending = list(reversed(nodes))
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Term):
            pending += node.args[::-1]


def rewrite(node: Node, change: Callable[[Node], Node]) -> Node:
    """Apply a change to every part of a term, innermost first."""
    if isinstance(node, Term):
        node = Term(node.head, tuple(rewrite(argument, change) for argument in node.args))
    return change(node)


def argument_of(node: Node, *heads: str) -> Node:
    """The x of LengthOf(x), if LengthOf is among the heads. Any other node is left as it is."""
    if isinstance(node, Term) and node.head in heads:
        return node.args[0]
    return node


def conjuncts(node: Node) -> list[Node]:
    """The statements that And joins, or else the statement itself."""
    if isinstance(node, Term) and node.head == "And":
        return [part for argument in node.args for part in conjuncts(argument)]
    return [node]


def unwrap(node: Node) -> Node:
    """Without its adjectives: Regular(Blue(Hexagon($))) is Hexagon($)."""
    while isinstance(node, Term) and node.head in WRAPPERS:
        node = node.args[0]
    return node


def adjectives(node: Node) -> set[str]:
    """What `unwrap` takes off."""
    if isinstance(node, Term) and node.head in WRAPPERS:
        return {node.head} | adjectives(node.args[0])
    return set()


def head(node: Node) -> str:
    """The predicate under the adjectives; empty for a name or a number."""
    node = unwrap(node)
    return node.head if isinstance(node, Term) else ""


def names(node: Node) -> tuple[str, ...]:
    """The points or the label that a shape is named by."""
    node = unwrap(node)
    if not isinstance(node, Term):
        return ()
    return tuple(argument for argument in node.args if isinstance(argument, str))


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
            parts = [_within(first, _PRODUCT if nested else _SUM)]
            parts += [_after_operator(part, _PRODUCT) for part in rest]
            return "+".join(parts), _SUM
        case ("Sub", (left, right)):
            return f"{_within(left, _SUM)}-{_after_operator(right, _PRODUCT)}", _SUM
        case ("Mul", (Fraction() as factor, str(variable))) if len(variable) == 1 and variable.isalpha():
            return _within(factor, _SIGNED) + variable, _PRODUCT
        case ("Mul", (first, *rest)) if rest:
            factors = [_within(first, _SIGNED), *(_within(part, _POWER) for part in rest)]
            return "*".join(factors), _PRODUCT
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
