"""Small helps for the course's notebooks: checking parameters, and showing source code and tables."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from geokit.datasets.builtin import load_builtin
from geokit.problem import Problem

__all__ = ["builtin", "one_of", "source", "table", "within"]


@dataclass(frozen=True, repr=False)
class _Markdown:
    text: str

    def _repr_markdown_(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text


def source(*objects: Any) -> _Markdown:
    """The real source of some functions or classes."""
    code = "\n\n".join(textwrap.dedent(inspect.getsource(one)) for one in objects)
    return _Markdown(f"````python\n{code}````")


def table(rows: Iterable[Mapping[str, Any]]) -> _Markdown:
    """Rows with the same keys, which become the headings. Floats are shown to two decimals."""
    rows = list(rows)
    if not rows:
        return _Markdown("(no rows)")
    lines = [list(rows[0]), *(row.values() for row in rows)]
    head, *body = ("| " + " | ".join(map(_cell, line)) + " |" for line in lines)
    return _Markdown("\n".join([head, "|" + " :-- |" * len(rows[0]), *body]))


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    text = f"{value:.2f}" if isinstance(value, float) else " ".join(str(value).split())
    return re.sub(r"([\\`*<>\[\]|$&~])", r"\\\1", text)


def one_of(name: str, value: Any, choices: Iterable[Any]) -> None:
    """Raise `ValueError` unless a parameter is one of its choices."""
    choices = list(choices)
    if value not in choices:
        near = get_close_matches(str(value), list(map(str, choices)), n=3, cutoff=0.4) if len(choices) > 8 else choices
        hint = f"; try {', '.join(map(repr, near or choices[:3]))}"
        raise ValueError(f"the parameter {name} cannot be {value!r}{hint}")


def within(name: str, value: Any, low: float, high: float) -> None:
    """Raise `ValueError` unless a parameter is in range, and is a whole number if both ends are."""
    whole = isinstance(low, int) and isinstance(high, int)
    if isinstance(value, bool) or not isinstance(value, int if whole else int | float) or not low <= value <= high:
        kind = "whole number" if whole else "number"
        raise ValueError(f"the parameter {name} must be a {kind} from {low} to {high}, not {value!r}")


def builtin(problem_id: str) -> Problem:
    """A built-in problem by its id, such as "ladder"."""
    problems = {problem.id: problem for problem in load_builtin()}
    one_of("problem_id", problem_id, problems)
    return problems[problem_id]
