"""The problems to train on."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import geokit
from geokit.datasets.deep import load_deep
from geokit.datasets.geometry3k import SPLITS
from geokit.engine import State, start
from geokit.engine.model.configuration import Configuration
from geokit.engine.model.families import families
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
    if kind == "deep":
        return load_deep(name)
    if name == "builtin":
        return geokit.load_builtin()
    if name and Path(name).exists():
        return geokit.load_problems(name)
    raise ValueError(
        f"{name!r} is not a file, 'builtin', 'generated:N', 'chains:N', 'textbook:N', "
        "or a split such as 'train', 'formalgeo:train' or 'deep:val'"
    )


class Opening(NamedTuple):
    """A problem in literals, with the figure that was drawn for it. Drawing takes far longer than an episode."""

    problem: Problem
    configuration: Configuration | None

    def start(self) -> State:
        return start(self.problem, configuration=self.configuration)


def openings(problems: Iterable[Problem | Opening] | str) -> list[Opening]:
    """The problems that can be read and need a theorem, without their ids, choices and keys."""
    if isinstance(problems, str):
        problems = problems_in(problems)
    found = [opening for opening in map(_opening, problems) if opening is not None]
    if not found:
        raise ValueError("no problem to learn from: each is invalid, or is finished before any theorem is applied")
    return found


def _opening(problem: Problem | Opening) -> Opening | None:
    if isinstance(problem, Opening):
        return problem
    try:
        problem, _ = prepare(problem.blind())
        state = start(problem)
    except (ProblemError, LanguageError):
        return None
    if state.finished:
        return None
    if state.figure.model is None or problem.constructions:
        return Opening(problem, None)
    return Opening(problem, families(problem)[0].configuration(0))
