"""Making the runs that the tables need. Each is saved as it finishes."""

from __future__ import annotations

import json
import os
import platform
import re
import time
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import geokit
from geokit.datasets import alphageometry
from geokit.datasets.deep import load_chains
from geokit.datasets.formalgeo import PROBLEMS, formalgeo_folder
from geokit.datasets.geometry3k import Case
from geokit.evaluation import Evaluation, evaluate
from geokit.evaluation.comparison import Comparison, compare
from geokit.evaluation.rankings import SECONDS, compare_rankings
from geokit.evaluation.run import cases_of, fingerprint
from geokit.parallel import parallel_map
from geokit.problem import Problem
from geokit.reproduction import older
from geokit.reproduction.first_steps import best_first_steps
from geokit.reproduction.models import SEEDS, describe, retrain, shipped
from geokit.reproduction.plan import plan
from geokit.storage import REPRODUCTION, Format, write_whole
from geokit.tables import data_frame

if TYPE_CHECKING:
    import pandas

__all__ = ["DATA", "Results", "reproduce"]

MANIFEST = "manifest.json"
TRAINING_OPTIONS = "training-options.json"  # takes hours of training, so it is kept and not made again
# What stands for each kind of input. PGDPNet's reading of the diagrams exists for the test split only.
DATA = {
    "practice": {"annotated": "literals", "pgdp": "English"},
    "val": {"annotated": "val:annotated", "pgdp": "val:text", "image": "val:image"},
    "test": {"annotated": "test:annotated", "text": "test:text", "pgdp": "test:pgdp", "image": "test:image"},
}
NO_FORMALGEO = "FormalGeo7K was not found, so the deep set is Geometry3K's part alone: run `geokit fetch formalgeo`."
NO_STATEMENTS = "JGEX and IMO were not found, so points are ranked on generated figures alone: run `geokit fetch jgex`."


@dataclass(frozen=True)
class Results:
    """Evaluations and comparisons, by names such as "pgdp-cer-fallback-seed0", and how they were made."""

    about: dict[str, Any] = field(repr=False)
    evaluations: dict[str, Evaluation] = field(repr=False)
    comparisons: dict[str, Comparison] = field(repr=False)
    training_options: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def agents(self) -> Comparison:
        """The runs behind GeoDRL's Tables 3 and 4."""
        if self.about["equal_budgets"]:
            return self.comparisons["annotated-agents-comparison"]
        return older.as_comparison(self.evaluations)

    def seeds_of(self, name: str) -> list[Evaluation]:
        """A run under each of its seeds; nothing if it was not made."""
        return [one for key, one in self.evaluations.items() if re.fullmatch(rf"{name}(-seed\d+)?", key)]

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each problem of each `run`; in a comparison, for each contender and seed too."""
        runs: dict[str, Evaluation | Comparison] = {**self.evaluations, **self.comparisons}
        return data_frame({"run": name} | record for name, run in runs.items() for record in run.records())

    @classmethod
    def load(cls, folder: str | Path) -> Results:
        about = _read_manifest(Path(folder))
        if not about.get("finished"):
            raise ValueError(f"{folder} holds no finished reproduction: run it, or run it again to carry on")
        results = cls(about, {}, {}, _read_training_options(Path(folder, TRAINING_OPTIONS)))
        for name in about["runs"]:
            path = Path(folder, f"{name}.json")
            if "comparison" in name:
                results.comparisons[name] = Comparison.load(path)
            else:
                results.evaluations[name] = Evaluation.load(path)
        return results


def reproduce(
    data: str,
    folder: str | Path,
    *,
    every: int = 1,
    seeds: int = 3,
    retrain_into: str | Path | None = None,
    images: bool = False,
    jobs: int = 1,
    cluster: str | None = None,
    progress: bool = False,
) -> Results:
    """Make every run on "practice" problems, which need no download, or on Geometry3K's "val" or "test".

    The folder gets each problem's result, and nothing of the problems themselves. The runs are spread over `jobs`
    processes or a Dask `cluster`. If they are stopped, the same call carries on. `images` adds the slow run from the
    pictures; without it, an earlier one is kept. `retrain_into` is a folder in which to train every model first.
    The deep set needs FormalGeo7K too. Without it, that part is skipped, and the page says so.
    """
    if data not in DATA or seeds < 1 or (images and "image" not in DATA[data]):
        raise ValueError(f"data must be one of {list(DATA)}, with seeds from 1 up; practice has no images")
    folder = Path(folder)
    sets, skipped = _sets(data)
    cases = {inputs: _cases(data, name, every) for inputs, name in sets.items() if images or inputs != "image"}
    earlier = _read_manifest(folder)
    if earlier and (earlier["data"], earlier["every"]) != (data, every):
        raise ValueError(f"{folder} holds results for {earlier['data']}, every={earlier['every']}: name another folder")
    folder.mkdir(parents=True, exist_ok=True)  # found out now, not after the training
    _read_training_options(folder / TRAINING_OPTIONS)  # and so is this
    spread = partial(parallel_map, jobs=jobs, cluster=cluster)
    models = {name: name for name in shipped(seeds)}
    if retrain_into:
        training = partial(retrain, folder=Path(retrain_into).resolve(), tiny=data == "practice")
        models = dict(zip(models, map(str, spread(training, list(models))), strict=True))
    planned = dict(plan(models, range(seeds), cases))
    weights = {name: describe(name, model) for name, model in models.items()}
    stamp = fingerprint(cases["annotated"], {"weights": weights, "seeds": seeds, "sets": sets})
    kept = {name: run for name, run in earlier.get("runs", {}).items() if name.startswith("image") and not images}
    runs = dict(kept)
    if earlier.get("stamp") == stamp and not earlier["finished"]:  # a finished one is made again, not believed
        runs |= earlier["runs"]
    statements = _statement_sets(data, every, skipped)
    about = REPRODUCTION.header | {
        "data": data,
        "every": every,
        "seeds": seeds,
        **_machine(),
        "retrained": bool(retrain_into),
        "models": weights,
        "stamp": stamp,
        "earlier": list(kept),
        "equal_budgets": True,
        "skipped": skipped,
        "first_steps": _first_steps(data, every, models),
        "rankings": [row for rows in spread(_rankings, statements) for row in rows],
        "runs": runs,
    }

    def write_manifest(finished: bool) -> None:
        write_whole(folder / MANIFEST, json.dumps(about | {"finished": finished}, indent=1))

    write_manifest(finished=False)
    due = [name for name in planned if name not in runs or not (folder / f"{name}.json").exists()]
    outcomes = spread(_run, [(cases[_inputs(name)], planned[name]) for name in due])
    for name, (outcome, times) in zip(due, outcomes, strict=True):
        outcome.settings.update(problems=sets[_inputs(name)], every=every)
        outcome.save(folder / f"{name}.json")
        runs[name] = times
        write_manifest(finished=False)
        if progress:
            print(f"{name}: {times['seconds']} s", flush=True)
    write_manifest(finished=True)
    for name in earlier.get("runs", {}).keys() - runs.keys():  # made by an earlier plan, and now out of date
        (folder / Path(f"{name}.json").name).unlink(missing_ok=True)
    return Results.load(folder)


def _inputs(run: str) -> str:
    return run.partition("-")[0]


def _sets(data: str) -> tuple[dict[str, str], list[str]]:
    """The name of the set for each kind of run, and what had to be left out."""
    if data == "practice":
        return DATA[data] | {"deep": "three steps", "chains": "a few chains"}, []
    sets = DATA[data] | {"deep": f"deep:{data}", "chains": "chains"}
    if (formalgeo_folder() / PROBLEMS).exists():
        return sets, []
    return sets | {"deep": f"deep:{data}:geometry3k"}, [NO_FORMALGEO]


def _first_steps(data: str, every: int, models: dict[str, str]) -> dict[str, list[int]]:
    """For each seed's agent: on how many built-in problems its first step is a best one, and of how many."""
    problems = _practice("literals") if data == "practice" else geokit.load_builtin()
    names = [f"dqn{seed}" for seed in SEEDS if f"dqn{seed}" in models]
    verdicts = best_first_steps([problem.blind() for problem in problems[::every]], [models[name] for name in names])
    return {name: [sum(row), len(row)] for name, row in zip(names, verdicts)}


def _statement_sets(data: str, every: int, skipped: list[str]) -> list[str]:
    """For the rankings of auxiliary points, which only a whole run compares. Adds a note if some must be left out."""
    if data == "practice" or every > 1:
        return []
    if data == "val":
        return ["generated"]
    if all((alphageometry.alphageometry_folder() / source.name).exists() for source in alphageometry.SETS.values()):
        return ["imo", "jgex", "generated"]
    skipped.append(NO_STATEMENTS)
    return ["generated"]


def _rankings(name: str) -> list[dict[str, Any]]:
    rows = compare_rankings({name: SECONDS[name]})
    return [{key: value for key, value in row.items() if key != "runs"} for row in rows]


def _run(job: tuple[list[Case], dict[str, Any]]) -> tuple[Evaluation | Comparison, dict[str, float]]:
    cases, options = job
    began = time.perf_counter()
    cpu_began = time.process_time()
    outcome = compare(cases, **options) if "contenders" in options else evaluate(cases, **options)
    if isinstance(outcome, Evaluation):
        outcome = outcome.without_messages()  # they quote the problems
    return outcome, {
        "seconds": round(time.perf_counter() - began, 1),
        "cpu_seconds": round(time.process_time() - cpu_began, 1),
    }


def _cases(data: str, name: str, every: int) -> list[Case]:
    return cases_of(_practice(name) if data == "practice" else name, every)


def _practice(name: str) -> list[Problem]:
    if name == "a few chains":
        return load_chains()[:2]
    if name == "three steps":
        return [geokit.generate(seed, steps=3) for seed in range(6)]
    problems = geokit.load_builtin()[2::8]
    problems += [geokit.generate(seed, steps=1 + seed % 2) for seed in range(4)]
    if name == "English":
        return list(map(_in_english, problems))
    return problems


def _in_english(problem: Problem) -> Problem:
    """Of its literals, only those that say where points lie, which is the diagram's job."""
    return replace(problem, literals=tuple(one for one in problem.literals if one.startswith("PointLiesOn")))


def _machine() -> dict[str, Any]:
    versions = {"geokit": geokit.__version__, "Python": platform.python_version()}
    versions |= {name: version(name) for name in ("torch", "torch-geometric", "numpy", "sympy")}
    return {"hardware": f"{_processor()}, {os.cpu_count()} cores, {platform.system()}", "versions": versions}


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    if cpuinfo.exists() and (named := re.search(r"model name\s*: (.*)", cpuinfo.read_text())):
        return named[1]
    return platform.processor() or platform.machine()


def _read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).exists():
        return {}
    with REPRODUCTION.opening(folder / MANIFEST) as about:
        return about


def _read_training_options(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    with Format("record of training options", 1, "restore it, or delete it to go without its table").reading(path):
        record = json.loads(path.read_bytes())
        variants = {}
        for label, variant in record["variants"].items():
            runs = [{name: float(run[name]) for name in ("solved", "tries", "seconds")} for run in variant["runs"]]
            if not runs:
                raise ValueError(f"{label!r} has no runs")
            variants[label] = {"changes": dict(variant["changes"]), "runs": runs}
        return {"validation": record["validation"], "tries": record["tries"], "variants": variants}
