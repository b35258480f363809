"""New problems from exact random figures.

`triangles`, `polygons` and `circles` hold the constructions, in the words of `phrases`. `chain` plans a question for
each step and joins their figures in a `sketch`, and `writing` turns the result into a `Problem`. `textbook` poses
problems of one figure.
"""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from numbers import Integral
from pathlib import Path
from random import Random

from geokit.datasets.generator import textbook
from geokit.datasets.generator.chain import THEOREM_NAMES, Draft, plan, realise
from geokit.datasets.generator.construction import Question
from geokit.datasets.generator.sketch import LETTERS
from geokit.datasets.generator.writing import write
from geokit.engine import start
from geokit.problem import Problem
from geokit.search.base import Search
from geokit.search.baselines import saturate
from geokit.syllabus import Syllabus, syllabus_from
from geokit.theorems import THEOREMS, select

__all__ = ["generate"]

KINDS = ("chain", "find", "prove")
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
    kind: str = "chain",
    syllabus: Syllabus | str | Path | None = None,
) -> Problem:
    """A new problem, with English, literals, coordinates and a key measured on its exact figure.

    The `kind` "find" or "prove" is a textbook's problem on one figure, and `steps`, 1 to 5, is the length of its
    solution. A "chain" joins that many figures. `theorems` are what the steps practise (default: any), and the
    `syllabus` is what they keep to. A `variant`, such as a student's name, poses the seed's question with other
    numbers, letters and wording. Equal arguments give equal problems.
    """
    if kind not in KINDS:
        raise ValueError(f"kind must be one of {', '.join(KINDS)}, not {kind!r}")
    name = f"{'generated' if kind == 'chain' else kind}-{seed}"
    if variant is not None:
        name += f"-{variant}"
    if kind != "chain":
        taught = syllabus_from(syllabus)
        names = _checked(seed, theorems, steps, taught)
        return replace(textbook.pose(seed, variant, kind, names, steps, taught), id=name)
    draft = compose(seed, theorems=theorems, steps=steps, syllabus=syllabus)
    rng = Random(name)
    if variant is not None:
        draft = _realise(rng, draft.questions, attempts=400) or draft
    return replace(write(rng, draft), id=name)


def compose(
    seed: int | str,
    *,
    theorems: str | Iterable[str] | None = None,
    steps: int | None = None,
    syllabus: Syllabus | str | Path | None = None,
) -> Draft:
    """The exact figure and the questions behind a chain."""
    taught = syllabus_from(syllabus)
    names = _checked(seed, theorems, steps, taught)
    rng = Random(f"draft {seed}")
    if steps is None:
        steps = min(len(names), MAX_STEPS) or rng.randint(1, MAX_STEPS)
    among = _in(taught)
    for attempt in range(MOST_PLANS if among else 0):
        questions = plan(rng, names, steps, among)
        points = sum(len(question.construction.typical) - 1 for question in questions)
        if attempt < PLANS_IN_PLAIN_LETTERS and points > len(LETTERS) - steps:
            continue
        if taught.excluded and not all(_is_within(question, taught) for question in questions):
            continue
        if draft := _realise(rng, questions, attempts=6):
            return draft
    on = ", ".join(names) or "any theorem"
    within = f" within {taught.title}" if taught.excluded else ""
    raise ValueError(f"found no legible figure of {steps} steps on {on}{within}; ask for fewer steps")


def _in(syllabus: Syllabus) -> list[str]:
    return [name for name in THEOREM_NAMES if any(rule.reason in syllabus for rule in THEOREMS[name].rules)]


@lru_cache(maxsize=4096)
def _is_within(question: Question, syllabus: Syllabus) -> bool:
    """A question names its theorems, and not their rules. So the engine tries it, with two sets of numbers."""
    theorems = syllabus.restrict(select(question.theorems))
    for seed in range(2):
        if draft := _realise(Random(seed), [question], attempts=20):
            problem = write(Random(seed), draft)
            first = start(problem)
            if not saturate(Search(problem, first, theorems), first).solved:
                return False
    return True


def _realise(rng: Random, questions: Sequence[Question], attempts: int) -> Draft | None:
    for attempt in range(attempts):
        if draft := realise(rng, questions, insist=attempt >= PATIENCE * attempts):
            return draft
    return None


def _checked(seed: object, theorems: str | Iterable[str] | None, steps: object, syllabus: Syllabus) -> list[str]:
    """The theorems' names. Raises `ValueError` for any bad argument."""
    if isinstance(theorems, str):
        theorems = [theorems]
    written = sorted(theorems or (), key=str)
    names = [str(name).strip().lower().replace("-", "_").replace(" ", "_") for name in written]
    for name in names:
        if name not in THEOREM_NAMES:
            close = difflib.get_close_matches(name, THEOREM_NAMES, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(THEOREM_NAMES)}"
            raise ValueError(f"no construction for the theorem {name!r}; {hint}")
        if name not in _in(syllabus):
            raise ValueError(f"the theorem {name!r} is not in {syllabus.title}")
    if not isinstance(seed, Integral | str):
        raise ValueError(f"seed must be a whole number or a string, not {seed!r}")
    if steps is not None and not (isinstance(steps, Integral) and 1 <= int(steps) <= MAX_STEPS):
        raise ValueError(f"steps must be a whole number from 1 to {MAX_STEPS}, not {steps!r}")
    return list(dict.fromkeys(names))
