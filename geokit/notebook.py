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
from geokit.tables import Table

__all__ = ["builtin", "one_of", "source", "table", "within"]

_MARKUP = re.compile(r"[\\`*<>\[\]|$&~]")
_FEW = 8  # choices that a message can list in full


@dataclass(frozen=True, repr=False)
class _Markdown:
    text: str

    def __repr__(self) -> str:
        return self.text

    _repr_markdown_ = __repr__


def source(*objects: Any) -> _Markdown:
    """The real source of some functions or classes."""
    code = "\n\n".join(textwrap.dedent(inspect.getsource(one)) for one in objects)
    return _Markdown(f"````python\n{code}````")


def table(rows: Iterable[Mapping[str, Any]]) -> _Markdown:
    """Rows with the same keys, which become the headings. Floats are shown to two decimals."""
    rows = list(rows)
    if not rows:
        return _Markdown("(no rows)")
    cells = [list(map(_cell, row.values())) for row in rows]
    return _Markdown(Table(list(map(_cell, rows[0])), cells).unpadded())


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    if isinstance(value, float):
        return f"{value:.2f}"
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))


def one_of(name: str, value: Any, choices: Iterable[Any]) -> None:
    """Raise `ValueError` unless a parameter is one of its choices."""
    choices = list(choices)
    if value in choices:
        return
    if len(choices) > _FEW:
        choices = get_close_matches(str(value), list(map(str, choices)), cutoff=0.4) or choices[:3]
    raise ValueError(f"the parameter {name} cannot be {value!r}; try {', '.join(map(repr, choices))}")


def within(name: str, value: Any, low: float, high: float) -> None:
    """Raise `ValueError` unless a parameter is in range, and is a whole number if both ends are."""
    whole = isinstance(low, int) and isinstance(high, int)
    allowed = int if whole else int | float
    if isinstance(value, bool) or not isinstance(value, allowed) or not low <= value <= high:
        kind = "whole number" if whole else "number"
        raise ValueError(f"the parameter {name} must be a {kind} from {low} to {high}, not {value!r}")


def builtin(problem_id: str) -> Problem:
    """A built-in problem by its id, such as "ladder"."""
    problems = {problem.id: problem for problem in load_builtin()}
    one_of("problem_id", problem_id, problems)
    return problems[problem_id]
