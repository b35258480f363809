"""Expert sequences: the shortest solutions that our own search finds. No key is read."""

from __future__ import annotations

import hashlib
import json
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from tqdm.auto import tqdm

import geokit
from geokit.language import LanguageError, Term, read_literals, subterms
from geokit.parallel import parallel_map
from geokit.problem import Problem


class Expert(NamedTuple):
    id: str | None
    predicates: dict[str, int]  # how often the problem's literals use each
    theorems: tuple[str, ...]


def count_predicates(problem: Problem) -> dict[str, int]:
    try:
        literals, _ = read_literals(problem.literals)
    except LanguageError:
        return {}
    nodes = (node for literal in literals for node in subterms(literal))
    return dict(Counter(node.head for node in nodes if isinstance(node, Term)))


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
            experts.append(Expert(problem.id, result["predicates"], tuple(result["theorems"])))
        if on_problem:
            on_problem(result["seconds"])
    return experts


def _demonstrate(problem: Problem) -> dict[str, Any]:
    began = time.process_time()
    solution = geokit.solve(problem, polish=False)
    predicates = count_predicates(solution.problem or problem)
    return {"predicates": predicates, "theorems": solution.theorems, "seconds": time.process_time() - began}


def _no_expert(problem: Problem) -> dict[str, Any]:
    return {"predicates": {}, "theorems": [], "seconds": 0.0}


def _fingerprint(problems: list[Problem]) -> str:
    """Changes with the problems and with the code that solves them."""
    digest = hashlib.sha256(json.dumps([problem.to_dict() for problem in problems]).encode())
    for folder in ("geometry", "language", "parsing", "engine", "theorems", "search"):
        for path in sorted(Path(geokit.__file__).with_name(folder).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
