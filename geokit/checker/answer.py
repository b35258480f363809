"""The number that an exact form such as `6*sqrt(2)` stands for. The text is parsed, and never run."""

from __future__ import annotations

import ast
import math

from geokit.engine.operators import INVERSE_TRIGONOMETRY, OPERATORS, TRIGONOMETRY

LONGEST = 5000
SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
FUNCTIONS = ("sqrt", *TRIGONOMETRY, *INVERSE_TRIGONOMETRY)


def value_of(exact: str) -> float:
    """NaN if the text is no exact form. Its trigonometry is in radians, as in SymPy."""
    if len(exact) > LONGEST:
        return math.nan
    try:
        return _value(ast.parse(exact, mode="eval").body)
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
        case ast.BinOp(left, sign, right) if type(sign) in SYMBOLS:
            return OPERATORS[SYMBOLS[type(sign)]](_value(left), _value(right))
        case ast.Call(ast.Name(name), [operand], []) if name in FUNCTIONS:
            return getattr(math, name)(_value(operand))
    return math.nan
