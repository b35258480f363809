"""A construction: a family of exact figures, what is true of them all, and the questions that they can pose."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from string import ascii_uppercase

import numpy as np

from geokit.datasets.generator.phrases import FigurePhrase, read

Pick = Callable[[float, float], float]  # pick(low, high) is one free choice in a figure
Points = Mapping[str, complex]

ON_A_CIRCLE = re.compile(r"PointLiesOnCircle\((\w),Circle\((\w)")
NEWTON_STEPS = 12
NUDGE = 1e-7  # the step of a finite difference
CONVERGED = 1e-13  # relative error


def lettered(*points: complex, **others: complex) -> dict[str, complex]:
    """The points A, B, C and so on, and others by name."""
    return dict(zip(ascii_uppercase, points)) | others


def circles_in(facts: Sequence[FigurePhrase]) -> dict[str, list[str]]:
    """Each centre, with the points on its circle."""
    circles: dict[str, list[str]] = {}
    literals = " ".join(literal for fact in facts for literal in fact.literals)
    for point, centre in ON_A_CIRCLE.findall(literals):
        circles.setdefault(centre, []).append(point)
    return circles


@dataclass(frozen=True, eq=False)
class Construction:
    build: Callable[[Pick], Points]  # a figure about one unit across
    segments: tuple[tuple[str, str], ...]
    facts: tuple[FigurePhrase, ...]

    @property
    def name(self) -> str:
        return self.build.__name__

    @cached_property
    def circles(self) -> dict[str, list[str]]:
        return circles_in(self.facts)

    @cached_property
    def freedom(self) -> int:
        """How many free choices the figure has, apart from its size."""
        ranges = []

        def pick(low: float, high: float) -> float:
            ranges.append((low, high))
            return (low + high) / 2

        self.build(pick)
        return len(ranges)

    @cached_property
    def typical(self) -> Points:
        return self.figure(1, [0.5] * self.freedom)

    def random_choices(self, rng: Random) -> list[float]:
        return [rng.random() for _ in range(self.freedom)]

    def figure(self, size: float, choices: Sequence[float]) -> Points:
        """The figure for these choices, each from 0 (the low end of its range) to 1."""
        remaining = iter(choices)
        points = self.build(lambda low, high: low + (high - low) * next(remaining))
        return {name: complex(size * point) for name, point in points.items()}

    def fit(self, targets: Mapping[FigurePhrase, float], size: float, choices: Sequence[float]) -> Points | None:
        """A figure near the given one whose quantities have exactly the target values, by Newton's method."""

        def errors(stretch: float, *choices: float) -> list[float]:
            points = self.figure(size * stretch, choices)
            return [quantity.measure(points) / target - 1 for quantity, target in targets.items()]

        settings = np.array([1.0, *choices])
        for _ in range(NEWTON_STEPS):
            stretch, *choices = settings.tolist()
            if not (0.4 < stretch < 2.5 and all(-0.1 < choice < 1.1 for choice in choices)):
                break  # it has strayed from the construction's figures
            error = errors(stretch, *choices)
            if max(map(abs, error), default=0) < CONVERGED:
                return self.figure(size * stretch, choices)
            nudged = settings + NUDGE * np.eye(len(settings))
            slopes = (np.array([errors(*row) for row in nudged.tolist()]) - error).T / NUDGE
            settings -= np.linalg.lstsq(slopes, error, rcond=1e-6)[0]
        return None


@dataclass(frozen=True, eq=False)
class Question:
    construction: Construction
    givens: tuple[FigurePhrase, ...]
    goal: FigurePhrase
    theorems: tuple[str, ...]


CONSTRUCTIONS: list[Construction] = []
QUESTIONS: list[Question] = []


def construction(paths: str, facts: str, *questions: str) -> Callable[[Callable[[Pick], Points]], Construction]:
    """Register a figure.

    `paths` are drawn without lifting the pen ("ABCA AD"), and `facts` are phrases. The question
    "law_of_cosines: AB, BC | AC, ∠ABC" always gives AB and BC; it asks for any one of the rest, and gives the others.
    """

    def phrases(text: str) -> tuple[FigurePhrase, ...]:
        return tuple(read(part) for part in text.split(",") if part.strip())

    def register(build: Callable[[Pick], Points]) -> Construction:
        segments = tuple(pair for path in paths.split() for pair in itertools.pairwise(path))
        made = Construction(build, segments, phrases(facts))
        CONSTRUCTIONS.append(made)
        for question in questions:
            theorems, _, quantities = question.partition(":")
            always, _, askable = quantities.rpartition("|")
            for goal in phrases(askable):
                givens = phrases(always) + tuple(other for other in phrases(askable) if other != goal)
                QUESTIONS.append(Question(made, givens, goal, tuple(theorems.split())))
        return made

    return register
