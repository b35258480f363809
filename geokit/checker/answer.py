"""The number that an exact form such as `6*sqrt(2)` stands for. The text is parsed, and never run."""

from __future__ import annotations

import ast
import math
import operator
from collections.abc import Callable

LONGEST = 5000
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
_FUNCTIONS = {name: getattr(math, name) for name in ("sqrt", "sin", "cos", "tan", "asin", "acos", "atan")}


def value_of(exact: str) -> float:
    """NaN if the text is no exact form. Its trigonometry is in radians, as in SymPy."""
    try:
        return _value(ast.parse(exact, mode="eval").body) if len(exact) <= LONGEST else math.nan
    except (SyntaxError, ArithmeticError, ValueError, RecursionError, MemoryError):
        return math.nan


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.Name("pi"):
            return math.pi
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), [operand], []) if name in _FUNCTIONS:
            return float(_FUNCTIONS[name](_value(operand)))
    return math.nan
