"""Expert sequences: the shortest solutions that our own search finds. No key is read."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tqdm.auto import tqdm

import geokit
from geokit.engine import start
from geokit.learning.condition import count_details, count_predicates
from geokit.parallel import parallel_map
from geokit.problem import Problem

MOST_TRIES = 1000  # ends a hopeless search at the same place on every machine


class Expert(NamedTuple):
    id: str | None
    predicates: dict[str, int]  # how often the problem's literals use each
    theorems: tuple[str, ...]
    details: Mapping[str, int] = {}  # the rest of the condition


def find_experts(
    problems: Iterable[Problem],
    *,
    jobs: int = 1,
    cluster: str | None = None,
    checkpoints: str | Path | None = None,
    progress: bool = False,
    on_problem: Callable[[float], object] | None = None,
) -> list[Expert]:
    """One for each problem that `exhaustive` solves and that needs a theorem.

    `jobs`, `cluster` and `checkpoints` are as for `geokit.evaluate`. The checkpoint is kept, as a cache.
    `on_problem` is given the CPU seconds that each problem took, wherever and whenever it was searched.
    """
    problems = list(problems)
    journal = Path(checkpoints, f"experts-{_fingerprint(problems)}.jsonl") if checkpoints else None
    questions = (problem.blind() for problem in problems)
    found = parallel_map(_demonstrate, questions, jobs=jobs, cluster=cluster, journal=journal, on_killed=_no_expert)
    bar = tqdm(found, desc="expert sequences", total=len(problems), unit="problem", leave=False, disable=not progress)
    experts = []
    for problem, result in zip(problems, bar, strict=True):
        if result["theorems"]:
            experts.append(Expert(problem.id, result["predicates"], tuple(result["theorems"]), result["details"]))
        if on_problem:
            on_problem(result["seconds"])
    return experts


def _demonstrate(problem: Problem) -> dict[str, Any]:
    began = time.process_time()
    solution = geokit.solve(problem, tries=MOST_TRIES, polish=False)
    result = _no_expert(problem)
    if solution.theorems and solution.problem:
        read = solution.problem
        result["theorems"] = solution.theorems
        result["predicates"] = count_predicates(read)
        result["details"] = count_details(read, start(read))
    return result | {"seconds": time.process_time() - began}


def _no_expert(problem: Problem) -> dict[str, Any]:
    return {"predicates": {}, "details": {}, "theorems": [], "seconds": 0.0}


def _fingerprint(problems: list[Problem]) -> str:
    """Changes with the problems and with the code that solves and describes them."""
    digest = hashlib.sha256(json.dumps([problem.to_dict() for problem in problems]).encode())
    digest.update(Path(__file__).with_name("condition.py").read_bytes())
    for folder in ("geometry", "language", "parsing", "engine", "theorems", "search"):
        for path in sorted(Path(geokit.__file__).with_name(folder).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
