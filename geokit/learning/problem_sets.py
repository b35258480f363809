"""The problems to train on."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import geokit
from geokit.datasets.geometry3k import SPLITS
from geokit.engine import start
from geokit.language import LanguageError
from geokit.problem import Problem, ProblemError
from geokit.solver import prepare


def problems_in(sets: str) -> list[Problem]:
    """The problems of a description such as "train+generated:1000"."""
    if Path(sets).is_file():  # its name may hold a "+"
        return _one_set(sets)
    return [problem for name in sets.split("+") for problem in _one_set(name)]


def _one_set(name: str) -> list[Problem]:
    kind, _, detail = name.partition(":")
    if kind == "generated" and detail.isdecimal():
        # Every fifth chains two constructions. The seeds are words, so that no problem of
        # `geokit.generate(number)` was trained on.
        return [geokit.generate(f"training {i}", steps=2 if i % 5 == 4 else 1) for i in range(int(detail))]
    if kind == "chains" and detail.isdecimal():
        return [geokit.generate(f"training {i}", steps=1 + i % 5) for i in range(int(detail))]
    if kind == "textbook" and detail.isdecimal():  # of 1 to 5 steps, and every fourth is to prove
        kinds = ("find", "find", "find", "prove")
        return [geokit.generate(f"training {i}", steps=1 + i % 5, kind=kinds[i % 4]) for i in range(int(detail))]
    if kind in SPLITS:
        return geokit.load_geometry3k(kind, detail or "annotated")
    if kind == "formalgeo":  # some of its problems are in Geometry3K's test split
        return geokit.load_formalgeo(detail, with_geometry3k=False)
    if name == "builtin":
        return geokit.load_builtin()
    if name and Path(name).exists():
        return geokit.load_problems(name)
    raise ValueError(
        f"{name!r} is not a file, 'builtin', 'generated:N', 'textbook:N', "
        "or a split such as 'train' or 'formalgeo:train'"
    )


def open_problems(problems: Iterable[Problem]) -> list[Problem]:
    """The problems that can be read and need a theorem, without their ids, choices and keys."""
    found = []
    for problem in problems:
        with suppress(ProblemError, LanguageError):
            problem, _ = prepare(problem.blind())
            if not start(problem).finished:
                found.append(problem)
    if not found:
        raise ValueError("no problem to learn from: each is invalid, or is finished before any theorem is applied")
    return found
