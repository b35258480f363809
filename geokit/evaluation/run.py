"""Solving a set of problems and scoring the answers."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import geokit
from geokit.datasets.geometry3k import SPLITS, Case, load_cases
from geokit.evaluation.report import Evaluation
from geokit.evaluation.scoring import Result, matches_key, nearest_is_key
from geokit.files import load_problems
from geokit.parallel import parallel_map
from geokit.problem import Problem
from geokit.resources import resource

Problems = str | Path | Iterable[Problem | Case]


def evaluate(
    problems: Problems = "builtin",
    *,
    strategy: str = "exhaustive",
    every: int = 1,
    jobs: int = 1,
    cluster: str | None = None,
    checkpoints: str | Path | None = None,
    progress: bool = False,
    **options: Any,
) -> Evaluation:
    """Solve the problems, or every n-th of them, and score the answers. Other options go to `geokit.solve`.

    `problems` is "builtin", a part of Geometry3K such as "val" or "test:text", a file, or the problems
    themselves. The work is spread over `jobs` processes, or over the Dask `cluster` at that address. With
    a `checkpoints` folder, a run that was stopped carries on from where it was when it is started again.
    """
    cases = cases_of(problems, every)
    options = {"strategy": strategy, **options}
    name = str(problems) if isinstance(problems, str | Path) else f"{len(cases)} problems"
    settings = {"problems": name, "every": every, **options, "geokit": geokit.__version__}
    settings = json.loads(json.dumps(settings, default=str))
    journal = Path(checkpoints, f"evaluation-{_fingerprint(cases, settings)}.jsonl") if checkpoints else None
    questions = (case.problem for case in cases)
    outcomes = parallel_map(partial(_solve, options), questions, jobs=jobs, cluster=cluster, journal=journal)
    if progress:
        from tqdm.auto import tqdm

        outcomes = iter(tqdm(outcomes, total=len(cases), unit="problem", leave=False))
    results = [_score(case, outcome) for case, outcome in zip(cases, outcomes, strict=True)]
    if journal:
        journal.unlink(missing_ok=True)
    return Evaluation(settings, results)


def cases_of(problems: Problems, every: int = 1) -> list[Case]:
    if every < 1:
        raise ValueError(f"every must be at least 1, not {every}")
    if isinstance(problems, str) and problems.partition(":")[0] in SPLITS:
        split, _, inputs = problems.partition(":")
        return load_cases(split, inputs or "annotated", every=every)
    if problems == "builtin":
        problems = geokit.load_builtin()
    elif isinstance(problems, str | Path):
        if not Path(problems).exists():
            raise ValueError(f"{problems} is not a file, 'builtin', or a split such as 'val' or 'test:text'")
        problems = load_problems(problems)
    cases = [problem if isinstance(problem, Case) else Case.of(problem) for problem in problems][::every]
    if all(case.problem.answer is None for case in cases):
        raise ValueError("no problem has an 'answer' to score against")
    return cases


def _solve(options: dict[str, Any], problem: Problem) -> dict[str, Any]:
    try:  # the solver is not shown what would give the answer away
        return geokit.solve(replace(problem, id=None, choices=(), answer=None), **options).to_result()
    except Exception as error:
        error.add_note(f"while solving problem {problem.id}")
        raise


def _score(case: Case, outcome: dict[str, Any]) -> Result:
    value = outcome["value"] if outcome["status"] == "solved" else None
    return Result(
        id=case.problem.id,
        status=outcome["status"],
        value=value,
        exact=outcome["exact"],
        theorems=list(outcome["theorems"]),
        tried=outcome["tried"],
        seconds=round(outcome["seconds"], 6),
        message=outcome["message"] or "",
        strict=value is not None and matches_key(case.problem, value, whole_units=case.whole_units),
        nearest=value is not None and nearest_is_key(case.problem, value),
        categories=list(case.categories),
    )


def _fingerprint(cases: list[Case], settings: dict[str, Any]) -> str:
    """Changes with the problems, the settings, the code and the models, so that no stale result is resumed."""
    digest = hashlib.sha256(json.dumps([settings, [case.problem.to_dict() for case in cases]]).encode())
    named = [Path(value) for value in settings.values() if isinstance(value, str) and len(value) < 255]
    images = [Path(case.problem.image) for case in cases if case.problem.image]
    for path in sorted([*Path(geokit.__file__).parent.rglob("*.py"), *resource("models").rglob("*"), *named, *images]):
        if path.is_file():
            digest.update(f"{path} {path.stat().st_size} {path.stat().st_mtime_ns}".encode())
    return digest.hexdigest()[:16]
