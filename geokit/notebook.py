"""Small helps for the course's notebooks: checking parameters and exercises, and showing source code and tables."""

from __future__ import annotations

import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from types import FrameType
from typing import Any

from geokit.datasets.builtin import load_builtin
from geokit.problem import Problem
from geokit.tables import Table

__all__ = ["builtin", "one_of", "source", "table", "within", "without"]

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


@contextmanager
def without(*forbidden: str | Callable[..., Any]) -> Iterator[None]:
    """Raise `AssertionError` if the block calls one of these functions, or anything in a module named here.

    An exercise's check uses it to see that the student did the work. It watches the calls, so an alias hides nothing.
    """
    names = [_full_name(one) for one in forbidden]
    used: list[str] = []
    importer: FrameType | None = None  # while a module is being imported, what it runs is not the student's doing

    def watch(frame: FrameType, event: str, function: Any) -> None:
        nonlocal importer
        module = frame.f_globals.get("__name__")
        if importer is not None:
            if event == "return" and frame is importer:
                importer = None
        elif event == "call" and module == "importlib._bootstrap":
            importer = frame
        elif event == "call":
            note(f"{module}.{frame.f_code.co_qualname}")
        elif event == "c_call":
            note(_full_name(function))

    def note(called: str) -> None:
        used.extend(name for name in names if f"{called}.".startswith(f"{name}."))

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(previous)
        if used:  # this is the cause to report, even if the call then failed
            raise AssertionError(f"Your code calls {used[0]}. Write this part yourself.") from None


def _full_name(thing: str | Callable[..., Any]) -> str:
    if isinstance(thing, str):
        return thing
    return f"{thing.__module__}.{thing.__qualname__}"
