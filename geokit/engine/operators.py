"""What each operator of an expression computes. Angles are in degrees."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from types import ModuleType
from typing import Any

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
TRIGONOMETRY = ("sin", "cos", "tan")
INVERSE_TRIGONOMETRY = ("asin", "acos", "atan")


def operators(library: ModuleType) -> dict[str, Callable[..., Any]]:
    """On floats with `math`, and on arrays with `numpy`."""
    return {
        **ARITHMETIC,
        "^": library.pow,
        "neg": operator.neg,
        "°": operator.pos,
        "pi": lambda: math.pi,
        "sqrt": library.sqrt,
        "max": max,
        "min": min,
        "sin": lambda degrees: library.sin(library.radians(degrees)),
        "cos": lambda degrees: library.cos(library.radians(degrees)),
        "tan": lambda degrees: library.tan(library.radians(degrees)),
        "asin": lambda ratio: library.degrees(library.asin(ratio)),
        "acos": lambda ratio: library.degrees(library.acos(ratio)),
        "atan": lambda ratio: library.degrees(library.atan(ratio)),
    }


OPERATORS = operators(math)
