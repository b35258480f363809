"""A construction: a family of exact figures, what is true of them all, and the questions that they can pose."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from geokit.datasets.generator.phrases import Phrase, read

Pick = Callable[[float, float], float]  # pick(low, high) is one free choice in a figure
Points = Mapping[str, complex]


@dataclass(frozen=True, eq=False)
class Construction:
    build: Callable[[Pick], Points]  # a figure about one unit across
    segments: tuple[tuple[str, str], ...]
    facts: tuple[Phrase, ...]

    @property
    def name(self) -> str:
        return self.build.__name__

    @cached_property
    def circles(self) -> dict[str, list[str]]:
        """Each centre, with the points on its circle."""
        circles: dict[str, list[str]] = {}
        literals = " ".join(literal for fact in self.facts for literal in fact.literals)
        for point, centre in re.findall(r"PointLiesOnCircle\((\w),Circle\((\w)", literals):
            circles.setdefault(centre, []).append(point)
        return circles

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

    def figure(self, size: float, choices: Sequence[float]) -> Points:
        """The figure for these choices, each from 0 (the low end of its range) to 1."""
        remaining = iter(choices)
        points = self.build(lambda low, high: low + (high - low) * next(remaining))
        return {name: complex(size * point) for name, point in points.items()}

    def fit(self, targets: Mapping[Phrase, float], size: float, choices: Sequence[float]) -> Points | None:
        """A figure near the given one whose quantities have exactly the target values, by Newton's method."""

        def errors(settings: list[float]) -> list[float]:
            points = self.figure(size * settings[0], settings[1:])
            return [quantity.measure(points) / target - 1 for quantity, target in targets.items()]

        settings, nudge = [1.0, *choices], 1e-7
        for _ in range(12):
            if not (0.4 < settings[0] < 2.5 and all(-0.1 < choice < 1.1 for choice in settings[1:])):
                break
            error = errors(settings)
            if max(map(abs, error), default=0) < 1e-13:
                return self.figure(size * settings[0], settings[1:])
            nudged = [errors([*settings[:i], value + nudge, *settings[i + 1 :]]) for i, value in enumerate(settings)]
            slopes = (np.array(nudged) - error).T / nudge
            settings = (settings - np.linalg.lstsq(slopes, error, rcond=1e-6)[0]).tolist()
        return None


@dataclass(frozen=True, eq=False)
class Question:
    construction: Construction
    givens: tuple[Phrase, ...]
    goal: Phrase
    theorems: tuple[str, ...]


CONSTRUCTIONS: list[Construction] = []
QUESTIONS: list[Question] = []


def construction(paths: str, facts: str, *questions: str) -> Callable[[Callable[[Pick], Points]], Construction]:
    """Register a figure.

    `paths` are drawn without lifting the pen ("ABCA AD"), and `facts` are phrases. The question
    "law_of_cosines: AB, BC | AC, ∠ABC" always gives AB and BC; it asks for any one of the rest, and gives the others.
    """

    def phrases(text: str) -> tuple[Phrase, ...]:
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
