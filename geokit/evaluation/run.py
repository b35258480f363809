"""Solving a set of problems and scoring the answers."""

import hashlib
import json
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import geokit
from geokit.datasets.alphageometry import SETS, load_alphageometry
from geokit.datasets.deep import deep_cases, load_chains
from geokit.datasets.formalgeo import load_formalgeo
from geokit.datasets.geometry3k import SPLITS, Case, load_cases
from geokit.evaluation.report import Evaluation
from geokit.evaluation.scoring import Result, matches_key, nearest_is_key, verdict_on
from geokit.files import load_problems
from geokit.parallel import KILLED, parallel_map
from geokit.problem import Problem
from geokit.resources import resource
from geokit.solution import Solution

Problems = str | Path | Iterable[Problem | Case]
LONGEST_PATH = 255  # a longer setting is not a model's file, and asking the disk would raise
UNSCORED = ("answers", "estimate", "from_picture")  # fields of a result that an evaluation does not keep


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

    `problems` is "builtin", a part of Geometry3K such as "val" or "test:text", a split of FormalGeo7K such as
    "formalgeo:val", their problems of three theorems or more ("deep:val", "deep:test:formalgeo"), the generated
    "chains", the statements of "jgex" or "imo", a file, or the problems themselves.

    The work is spread over `jobs` processes, or over the Dask `cluster` at that address. With
    a `checkpoints` folder, a run that was stopped carries on from where it was when it is started again.
    """
    cases = cases_of(problems, every)
    options = {"strategy": strategy, **options}
    settings = settings_of(problems, cases, {"every": every, **options})
    journal = journal_in(checkpoints, "evaluation", cases, settings)
    questions = [case.problem for case in cases]
    outcomes = run_all(partial(_solve, options), questions, jobs, cluster, journal, progress, _killed)
    return Evaluation(settings, list(map(_score, cases, outcomes)))


def settings_of(problems: Problems, cases: list[Case], options: dict[str, Any]) -> dict[str, Any]:
    """What identifies a run, as a saved file will hold it."""
    name = problems if isinstance(problems, str | Path) else f"{len(cases)} problems"
    settings = {"problems": name, **options, "geokit": geokit.__version__}
    return json.loads(json.dumps(settings, default=str))


def journal_in(folder: str | Path | None, kind: str, cases: list[Case], settings: dict[str, Any]) -> Path | None:
    return Path(folder, f"{kind}-{fingerprint(cases, settings)}.jsonl") if folder else None


def run_all(
    function: Callable,
    items: list,
    jobs: int,
    cluster: str | None,
    journal: Path | None,
    progress: bool,
    on_killed: Callable,
) -> list:
    """`parallel_map` to its end, after which the journal has done its job."""
    outcomes = parallel_map(function, items, jobs=jobs, cluster=cluster, journal=journal, on_killed=on_killed)
    if progress:
        from tqdm.auto import tqdm

        outcomes = iter(tqdm(outcomes, total=len(items), unit="problem", leave=False))
    finished = list(outcomes)
    if journal:
        journal.unlink(missing_ok=True)
    return finished


def cases_of(problems: Problems, every: int = 1) -> list[Case]:
    if every < 1:
        raise ValueError(f"every must be at least 1, not {every}")
    if isinstance(problems, str) and problems.partition(":")[0] in SPLITS:
        split, _, inputs = problems.partition(":")
        return load_cases(split, inputs or "annotated", every=every)
    if isinstance(problems, str) and problems.partition(":")[0] == "formalgeo":
        return [Case(problem) for problem in load_formalgeo(problems.partition(":")[2], every=every)]
    if isinstance(problems, str) and problems.partition(":")[0] in SETS:
        return [Case(problem) for problem in load_alphageometry(problems, every=every)]
    if isinstance(problems, str) and problems.partition(":")[0] == "deep":
        return deep_cases(problems, every=every)
    if problems == "builtin":
        problems = geokit.load_builtin()
    elif problems == "chains":
        problems = load_chains()
    elif isinstance(problems, str | Path):
        if not Path(problems).exists():
            splits = "a split such as 'val', 'test:text', 'formalgeo:val' or 'deep:val'"
            raise ValueError(f"{problems} is not a file, 'builtin', 'chains', 'jgex', 'imo', or {splits}")
        problems = load_problems(problems)
    cases = [problem if isinstance(problem, Case) else Case.of(problem) for problem in problems][::every]
    if all(case.problem.answer is None and not case.problem.constructions for case in cases):
        raise ValueError("no problem has an 'answer' to score against")
    return cases


def _solve(options: dict[str, Any], problem: Problem) -> dict[str, Any]:
    options = {"polish": False, **options}
    try:
        return geokit.solve(problem.blind(), **options).to_result()
    except Exception as error:
        error.add_note(f"while solving problem {problem.id}")
        raise


def _killed(problem: Problem) -> dict[str, Any]:
    return Solution(None, "unsolved", message=KILLED).to_result()


def _score(case: Case, outcome: dict[str, Any]) -> Result:
    outcome.update(id=case.problem.id, seconds=round(outcome["seconds"], 6), extra=dict(case.problem.extra))
    value = outcome["value"]  # None unless solved
    outcome = {name: field for name, field in outcome.items() if name not in UNSCORED}
    is_decided = outcome["status"] == verdict_on(case.problem)
    return Result(
        **outcome,
        strict=is_decided or (value is not None and matches_key(case.problem, value, whole_units=case.whole_units)),
        nearest=is_decided or (value is not None and nearest_is_key(case.problem, value)),
        categories=list(case.categories),
    )


def fingerprint(cases: list[Case], settings: dict[str, Any]) -> str:
    """Changes with the problems, the settings, the code and the models, so that no stale result is resumed."""
    digest = hashlib.sha256(json.dumps([settings, [case.problem.to_dict() for case in cases]]).encode())
    named = [Path(value) for value in settings.values() if isinstance(value, str) and len(value) < LONGEST_PATH]
    images = [Path(case.problem.image) for case in cases if case.problem.image]
    code = Path(geokit.__file__).parent.rglob("*.py")
    for path in sorted([*code, *resource("models").rglob("*"), *named, *images]):
        if path.is_file():
            digest.update(f"{path} {path.stat().st_size} {path.stat().st_mtime_ns}".encode())
    return digest.hexdigest()[:16]
