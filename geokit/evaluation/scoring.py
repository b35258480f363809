"""When an answer counts, and the measures over many.

strict   solved, nearest to the key among the choices, and within 1% of it or equal once rounded as it is
         for a statement: proved if it is true, and refuted if it is false
choice   the papers' measure: the nearest choice is the key, plus a quarter of the unanswered (GeoDRL, Table 2)
wrong    answered, and not strict
steps    the mean number of theorems in a strict solution
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any

from geokit.problem import Problem
from geokit.spreadsheet import EFFORT

MOST_PLACES = 10  # a key's decimals beyond these are floating-point noise
VERDICTS = {"true": "proved", "false": "refuted"}
GUESS = 1 / 4  # what the papers credit for a problem that is not answered


@dataclass(frozen=True)
class Result:
    """One problem's outcome: the fields that `geokit solve --json` prints, and how they score."""

    id: str | None
    status: str
    value: float | None
    exact: str | None
    theorems: list[str]
    tried: int
    seconds: float
    message: str
    strict: bool
    nearest: bool
    categories: list[str]
    unit: str | None = None
    rounded: str | None = None
    parts: list[dict[str, Any]] = field(default_factory=list)
    fresh: int | None = None  # these three are None in a file from before they were counted
    work: int | None = None
    passes: int | None = None
    extra: dict[str, Any] = field(default_factory=dict)

    @property
    def answered(self) -> bool:
        return self.status in VERDICTS.values() or (self.status == "solved" and self.value is not None)


def verdict_on(problem: Problem) -> str | None:
    """The right status for a statement whose `answer` is true or false. Constructions are true unless it says not."""
    if problem.answer is None and problem.constructions:
        return "proved"
    return VERDICTS.get(str(problem.answer).lower())


def nearest_is_key(problem: Problem, value: float) -> bool:
    """Whether the value is nearer to the problem's answer than to any other of its choices."""
    key = problem.answer
    if key is None or isinstance(key, str) or not math.isfinite(value):
        return False
    rivals = (choice for choice in problem.choices if not isinstance(choice, str) and choice != key)
    return all(abs(value - key) < abs(value - rival) for rival in rivals)


def matches_key(problem: Problem, value: float, *, whole_units: bool = False) -> bool:
    """Whether the value is right by the strict measure. `whole_units` says that a whole-number key is rounded."""
    key = problem.answer
    if key is None or isinstance(key, str) or not nearest_is_key(problem, value):
        return False
    tolerance = abs(key) / 100
    places = next((n for n in range(MOST_PLACES) if round(key, n) == round(key, MOST_PLACES)), MOST_PLACES)
    if places or whole_units:
        tolerance = max(tolerance, 10**-places / 2)
    return abs(value - key) <= tolerance + 1e-9


def measures(results: Sequence[Result]) -> dict[str, float]:
    """Strict, choice and wrong in percent; the mean steps and effort of the strict solutions; the time of all."""
    answered = [result for result in results if result.answered]
    right = [result for result in answered if result.strict]
    nearest = sum(result.nearest for result in answered)
    milliseconds = [1000 * result.seconds for result in results] or [0]

    def percent(count: float) -> float:
        return round(100 * count / max(len(results), 1), 1)

    found = {
        "n": len(results),
        "strict": percent(len(right)),
        "choice": percent(nearest + GUESS * (len(results) - len(answered))),
        "wrong": percent(len(answered) - len(right)),
        "steps": round(fmean([len(result.theorems) for result in right] or [0]), 2),
        "no_step": sum(not result.theorems for result in right),
        "tried": round(fmean([result.tried for result in right] or [0]), 1),
        "median_ms": round(median(milliseconds), 1),
        "mean_ms": round(fmean(milliseconds), 1),
        "max_ms": round(max(milliseconds), 1),
    }
    if all(result.work is not None for result in results):
        found |= {name: round(fmean([getattr(result, name) for result in right] or [0]), 1) for name in EFFORT}
    return found
