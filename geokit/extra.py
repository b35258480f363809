"""A user's own fields on a problem, such as its source or its difficulty. They come back on its result."""

import math
import re
from collections.abc import Mapping
from typing import Any

DEEPEST = 20  # lists and objects within each other
_ABOUT_A_PROBLEM = re.compile(r"(topic|mark|level|difficulty|source|author|date|chapter|tag)s?")
_STATEMENT = re.compile(r"[=∠⊥∥]|\w\(|\w \S+ \w")  # an equation, a literal, or three words in a row


def as_json(value: Any, depth: int = 0) -> Any:
    """As JSON can hold it: NaN becomes null, and other objects their text. Raises `ValueError`."""
    if depth > DEEPEST:
        raise ValueError(f"an extra field is nested over the limit of {DEEPEST} levels")
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(name): as_json(item, depth + 1) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item, depth + 1) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, str | int | float | None):
        return value
    return str(value)


def may_be_a_given(name: str, value: Any) -> bool:
    """No solver reads an extra field. If it looks like part of the problem, its author must hear of that."""
    if _ABOUT_A_PROBLEM.fullmatch(name):
        return False
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return any(may_be_a_given(name, item) for item in value)
    return isinstance(value, str) and bool(_STATEMENT.search(value))


def flattened(row: Mapping[str, Any]) -> dict[str, Any]:
    """A result with each of its extra fields as a column. One whose name is taken, as "status" is, gets a prefix."""
    columns = {name: value for name, value in row.items() if name != "extra"}
    for name, value in row.get("extra", {}).items():
        while name in columns:
            name = f"extra.{name}"
        columns[name] = value
    return columns
