"""New problems from exact random figures.

`triangles`, `polygons` and `circles` hold the constructions, in the words of `phrases`. `chain` plans a question for
each step and joins their figures in a `sketch`, and `writing` turns the result into a `Problem`.
"""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Integral
from random import Random

from geokit.datasets.generator.chain import THEOREM_NAMES, Draft, plan, realise
from geokit.datasets.generator.construction import Question
from geokit.datasets.generator.sketch import LETTERS
from geokit.datasets.generator.writing import write
from geokit.problem import Problem

__all__ = ["generate"]

MAX_STEPS = 5
MOST_PLANS = 300
PLANS_IN_PLAIN_LETTERS = 20  # the first plans must do without names such as A1
PATIENCE = 0.8  # after this share of the attempts, steps that will not join are drawn apart


def generate(
    seed: int | str = 0,
    *,
    theorems: str | Iterable[str] | None = None,
    steps: int | None = None,
    variant: int | str | None = None,
) -> Problem:
    """A new problem, with English, literals, coordinates and a key measured on its exact figure.

    `theorems` are what the steps practise (default: any); each gets a step, as far as `steps` allows. `steps` is how
    many constructions are chained, 1 to 5 (default: one for each theorem, or at random). A `variant`, such as a
    student's name, poses the seed's questions with other numbers, letters and wording. Equal arguments give equal
    problems.
    """
    draft = compose(seed, theorems=theorems, steps=steps)
    name = f"generated-{seed}"
    if variant is not None:
        name += f"-{variant}"
    rng = Random(name)
    if variant is not None:
        draft = _realise(rng, draft.questions, attempts=400) or draft
    return replace(write(rng, draft), id=name)


def compose(seed: int | str, *, theorems: str | Iterable[str] | None = None, steps: int | None = None) -> Draft:
    """The exact figure and the questions behind `generate`'s problem."""
    if isinstance(theorems, str):
        theorems = [theorems]
    names = _checked(sorted(theorems or (), key=str))
    if not isinstance(seed, Integral | str):
        raise ValueError(f"seed must be a whole number or a string, not {seed!r}")
    rng = Random(f"draft {seed}")
    if steps is None:
        steps = min(len(names), MAX_STEPS) or rng.randint(1, MAX_STEPS)
    if not isinstance(steps, Integral) or not 1 <= steps <= MAX_STEPS:
        raise ValueError(f"steps must be a whole number from 1 to {MAX_STEPS}, not {steps!r}")
    for attempt in range(MOST_PLANS):
        questions = plan(rng, names, steps)
        points = sum(len(question.construction.typical) - 1 for question in questions)
        if attempt < PLANS_IN_PLAIN_LETTERS and points > len(LETTERS) - steps:
            continue
        if draft := _realise(rng, questions, attempts=6):
            return draft
    raise ValueError(f"found no legible figure of {steps} steps on {', '.join(names)}; ask for fewer steps")


def _realise(rng: Random, questions: Sequence[Question], attempts: int) -> Draft | None:
    for attempt in range(attempts):
        if draft := realise(rng, questions, insist=attempt >= PATIENCE * attempts):
            return draft
    return None


def _checked(written: list[str]) -> list[str]:
    names = [str(name).strip().lower().replace("-", "_").replace(" ", "_") for name in written]
    for name in names:
        if name not in THEOREM_NAMES:
            close = difflib.get_close_matches(name, THEOREM_NAMES, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(THEOREM_NAMES)}"
            raise ValueError(f"no construction for the theorem {name!r}; {hint}")
    return list(dict.fromkeys(names))
