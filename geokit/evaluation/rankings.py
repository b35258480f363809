"""The rankings of auxiliary points side by side: how many points each adds before a proof, at equal CPU time."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from geokit.datasets.alphageometry import load_alphageometry
from geokit.datasets.constructed import chased
from geokit.engine.auxiliary.ranking import Ranking, ranking_from
from geokit.engine.effort import counted
from geokit.search.auxiliary import attempts
from geokit.search.baselines import saturate

__all__ = ["compare_rankings", "until_proved"]

Row = dict[str, Any]
SECONDS = {"generated": 0.5, "jgex": 1.0, "imo": 3.0}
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
    `both_prove` counts the runs that "heuristic" also proved, and `own_points` and `heuristic_points` are the two
    totals on those. `runs` has every run.
    """
    contenders = rankings or dict(zip(RANKINGS, RANKINGS))
    loaded = {label: ranking_from(choice) for label, choice in contenders.items()}
    rows = []
    for name, limit in seconds.items():
        statements = {key: one for key, one in _statements(name).items() if not chased(one)[1].finished}
        runs: dict[str, list[Row]] = {label: [] for label in loaded}
        for (key, statement), seed in product(statements.items(), seeds):
            for label, ranking in loaded.items():  # in turn, so that a busy machine slows them alike
                runs[label].append({"id": key, "seed": seed} | until_proved(statement, ranking, seed, limit))
        for label, own in runs.items():
            row = {"set": name, "ranking": label, "statements": len(statements), "limit": limit}
            for total in ("proved", "points", "seconds", "passes"):
                row[total] = round(sum(run[total] for run in own) / len(seeds), 2)
            rows.append(row | paired(own, runs.get("heuristic", [])) | {"runs": own})
    return rows


def _statements(name: str) -> dict[str, str]:
    if name == "generated":
        held_out = ranking_from("learned").training["held_out"]  # type: ignore[attr-defined]
        return {f"generated-{number}": statement for number, statement in enumerate(held_out)}
    return {str(problem.id): problem.constructions for problem in load_alphageometry(name)}


def until_proved(statement: str, ranking: Ranking | str | Path, seed: int = 0, limit: float = math.inf) -> Row:
    """The search for points, from where the chase stops to the first proof. Proposing and ranking are on the clock.

    `points` is how many it added in all its attempts. One that ends after the `limit`, in CPU seconds, does not count.
    """
    rank = ranking_from(ranking)
    search, state = chased(statement)
    search.seed = seed
    is_proved, points = False, 0
    began = time.process_time()
    with counted() as effort:
        for end in attempts(search, state, partial(saturate, search), rank):
            if time.process_time() - began > limit:
                break
            points += len(end.related("let"))
            if is_proved := end.solved:
                break
    spent = min(time.process_time() - began, limit)
    return {"proved": is_proved, "points": points, "seconds": round(spent, 3), "passes": effort.passes}


def paired(runs: list[Row], heuristic: list[Row]) -> Row:
    """A slow ranking adds few points before its time is up, so points are compared where both found a proof."""
    both = [
        (own["points"], other["points"]) for own, other in zip(runs, heuristic) if own["proved"] and other["proved"]
    ]
    return {
        "both_prove": len(both),
        "own_points": sum(own for own, _ in both),
        "heuristic_points": sum(other for _, other in both),
    }
