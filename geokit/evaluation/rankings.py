"""The rankings of auxiliary points side by side: how many points each adds before a proof, at equal CPU time."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from geokit.datasets.alphageometry import load_alphageometry
from geokit.datasets.constructed import chased
from geokit.engine.auxiliary.ranking import Ranking, ranking_from
from geokit.engine.effort import counted
from geokit.search.auxiliary import attempts
from geokit.search.baselines import saturate

__all__ = ["compare_rankings"]

Row = dict[str, Any]
SECONDS = {"generated": 0.5, "jgex": 1.0, "imo": 4.0}
RANKINGS = ("learned", "heuristic", "random")


def compare_rankings(
    seconds: Mapping[str, float] = SECONDS,
    rankings: Mapping[str, Ranking | str | Path] | None = None,
    seeds: Sequence[int] = (0,),
) -> list[Row]:
    """A row for each set and ranking, over those of the set's statements that a chase alone does not prove.

    `seconds` names the sets, with the CPU time for each statement. "generated" is the statements that the shipped
    ranking was not trained on. `rankings` gives each contender a label. In a row, `proved`, `points`, `seconds` and
    `passes` are totals over the statements and means over the seeds; a run with no proof counts what it spent.
    `typical_points` is the geometric mean of a run's points, and `runs` has every run.
    """
    contenders = rankings or dict(zip(RANKINGS, RANKINGS))
    loaded = {label: ranking_from(choice) for label, choice in contenders.items()}
    rows = []
    for name, limit in seconds.items():
        statements = {key: one for key, one in _statements(name).items() if not chased(one)[1].finished}
        for label, ranking in loaded.items():
            runs = [
                {"id": key, "seed": seed} | until_proved(statement, ranking, seed, limit)
                for key, statement in statements.items()
                for seed in seeds
            ]
            row = {"set": name, "ranking": label, "statements": len(statements), "limit": limit}
            rows.append(row | summary(runs) | {"runs": runs})
    return rows


def _statements(name: str) -> dict[str, str]:
    if name == "generated":
        held_out = ranking_from("learned").training["held_out"]  # type: ignore[attr-defined]
        return {f"generated-{number}": statement for number, statement in enumerate(held_out)}
    return {str(problem.id): problem.constructions for problem in load_alphageometry(name)}


def until_proved(statement: str, ranking: Ranking, seed: int, limit: float) -> Row:
    """The search for points, from where the chase stops to the first proof. Proposing and ranking are on the clock.

    An attempt that ends after the limit counts for nothing.
    """
    search, state = chased(statement)
    search.seed = seed
    is_proved, points = False, 0
    began = time.process_time()
    with counted() as effort:
        for end in attempts(search, state, partial(saturate, search), ranking):
            if time.process_time() - began > limit:
                break
            points += len(end.related("let"))
            if is_proved := end.solved:
                break
    spent = min(time.process_time() - began, limit)
    return {"proved": is_proved, "points": points, "seconds": round(spent, 3), "passes": effort.passes}


def summary(runs: Iterable[Row]) -> Row:
    runs = list(runs)
    seeds = len({run["seed"] for run in runs}) or 1
    row = {name: round(sum(run[name] for run in runs) / seeds, 2) for name in ("proved", "points", "seconds", "passes")}
    return row | {"typical_points": round(geometric_mean([max(run["points"], 1) for run in runs] or [1]), 1)}
