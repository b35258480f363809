"""The value of a constant as a computer algebra system prints it, such as `180*acos(3/5)/pi`."""

import math
import operator
import re
from collections.abc import Callable
from functools import reduce

from geokit import limits
from geokit.language.parser import parse_expression
from geokit.language.terms import PI, Node, Term

_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "": float,
    **{name: getattr(math, name) for name in ("sqrt", "sin", "cos", "tan", "asin", "acos", "atan")},
}
_OPERATORS = {"Add": operator.add, "Sub": operator.sub, "Mul": operator.mul, "Div": operator.truediv, "Pow": math.pow}
_INNERMOST_CALL = re.compile(r"([a-z]*)\(([^()]*)\)")
_FRACTIONAL_POWER = re.compile(r"\*\*\(([0-9]+/[0-9]+)\)")


def constant_value(text: str) -> float | None:
    """None unless it is a real number. Unlike in a literal, angles are in radians."""
    values: dict[Node, float] = {PI: math.pi}

    def value(node: Node) -> float:
        if isinstance(node, str) or node == PI:
            return values[node]
        if not isinstance(node, Term):
            return float(node)
        if node.head == "Neg":
            return -value(node.args[0])
        return reduce(_OPERATORS[node.head], map(value, node.args))

    def named(call: re.Match[str]) -> str:
        """Literals have no inverse functions, so each call is worked out, and replaced by a name for its value."""
        name = f"v_{len(values)}"
        values[name] = _FUNCTIONS[call[1]](value(parse_expression(call[2])))
        return f" {name} "

    if len(text) > limits.LITERAL_LENGTH:
        return None
    text = _FRACTIONAL_POWER.sub(r"^{\1}", text)
    try:
        while _INNERMOST_CALL.search(text):
            text = _INNERMOST_CALL.sub(named, text)
        number = value(parse_expression(text))
    except (ValueError, KeyError, ArithmeticError):
        return None
    return number if math.isfinite(number) else None
