"""How far a measured share can be trusted. Problems vary, and so do seeds: each gives an interval of its own."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

# What stands in place of 1.96 when the deviation is itself estimated, from 2, 3, 4, ... values (Student's t).
STUDENT = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26)


class Estimate(NamedTuple):
    """In percent: the mean over problems and seeds, half its 95% interval, and the seeds' standard deviation."""

    mean: float
    margin: float
    spread: float

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return abs(self.mean) > self.margin

    def __str__(self) -> str:
        text = f"{self.mean:.1f}"
        if not math.isnan(self.margin):
            text += f" ± {self.margin:.1f}"
        return text.replace("-", "−")


def estimate(rows: list[list[float]]) -> Estimate:
    """From a row of scores for each seed. Seeds are averaged first: three runs on a problem are not three problems."""
    problems = [fmean(scores) for scores in zip(*rows)]
    margin = 1.96 * stdev(problems) / math.sqrt(len(problems)) if len(problems) > 1 else math.nan
    spread = stdev(map(fmean, rows)) if len(rows) > 1 else 0
    return Estimate(100 * fmean(problems), 100 * margin, 100 * spread)


def over_seeds(shares: Sequence[float]) -> Estimate:
    """From each seed's share. It says what another training might give on these same problems."""
    if len(shares) < 2:
        return Estimate(100 * fmean(shares), math.nan, 0)
    factor = STUDENT[min(len(shares) - 2, len(STUDENT) - 1)]  # past ten seeds, a little too wide
    return Estimate(100 * fmean(shares), 100 * factor * stdev(shares) / math.sqrt(len(shares)), 100 * stdev(shares))
