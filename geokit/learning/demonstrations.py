"""What an agent learns from: sets of problems, and the solutions that a plain search finds for them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import geokit
from geokit.datasets.geometry3k import SPLITS
from geokit.engine import State, Theorem, apply, start
from geokit.problem import Problem
from geokit.search.base import OutOfTries, Search, Strategy
from geokit.search.baselines import prune

__all__ = ["demonstrations", "problems_in"]


def problems_in(sets: str) -> list[Problem]:
    """The problems of a description such as "train+generated:1000"."""
    problems: list[Problem] = []
    for name in [sets] if Path(sets).is_file() else sets.split("+"):
        kind, _, detail = name.partition(":")
        if kind == "generated" and detail.isdecimal():
            # These seeds are words, so that no problem of `geokit.generate(number)` was trained on.
            problems += [geokit.generate(f"training {i}", steps=1 + (i % 5 == 4)) for i in range(int(detail))]
        elif kind in SPLITS:
            problems += geokit.load_geometry3k(kind, detail or "annotated")
        elif name == "builtin":
            problems += geokit.load_builtin()
        elif name and Path(name).exists():
            problems += geokit.load_problems(name)
        else:
            raise ValueError(
                f"{name!r} is not a file, 'builtin', 'generated:N', or a split such as 'train' or 'val:text'"
            )
    return problems


def demonstrations(
    problems: Iterable[Problem], theorems: Sequence[Theorem], strategy: Strategy, seed: int
) -> Iterator[tuple[State, int]]:
    """Each step of each solution that the strategy finds, as a state and an action. Needless steps are cut."""
    actions = {theorem.name: action for action, theorem in enumerate(theorems)}
    for number, problem in enumerate(problems):
        search = Search(problem, start(problem), theorems, seed=seed + number)
        with suppress(OutOfTries):
            strategy(search)
        if search.solutions:
            search.tries, state = None, search.start
            for name in prune(search, search.solutions[0]).steps:
                yield state, actions[name]
                state = apply(state, theorems[actions[name]])
