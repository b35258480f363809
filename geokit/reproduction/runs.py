"""Which runs the papers' tables need, and making them. Each is saved as it finishes."""

from __future__ import annotations

import json
import os
import platform
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import geokit
from geokit.datasets.geometry3k import Case
from geokit.evaluation import Evaluation, evaluate
from geokit.evaluation.comparison import CONTENDERS, Comparison, compare
from geokit.evaluation.racing import SECONDS
from geokit.evaluation.run import cases_of, fingerprint
from geokit.parallel import parallel_map
from geokit.problem import Problem
from geokit.reproduction.models import ABLATED, AGENTS, MODELS, describe, retrain
from geokit.storage import REPRODUCTION, write_whole

__all__ = ["DATA", "Results", "reproduce"]

MANIFEST = "manifest.json"
# What stands for each kind of input. PGDPNet's reading of the diagrams exists for the test split only.
DATA = {
    "practice": {"annotated": "literals", "pgdp": "English"},
    "val": {"annotated": "val:annotated", "pgdp": "val:text", "image": "val:image"},
    "test": {"annotated": "test:annotated", "text": "test:text", "pgdp": "test:pgdp", "image": "test:image"},
}
BEAMS = {1: 10, 5: 100}  # each width's cap on tries
CAP = 300  # tries, for the comparison wherever many problems are hopeless and evolution would run to its end


@dataclass(frozen=True)
class Results:
    """Evaluations and comparisons, by names such as "pgdp-cer-fallback-seed0", and how they were made."""

    about: dict[str, Any] = field(repr=False)
    evaluations: dict[str, Evaluation] = field(repr=False)
    comparisons: dict[str, Comparison] = field(repr=False)

    def seeds_of(self, name: str) -> list[Evaluation]:
        """A run under each of its seeds; nothing if it was not made."""
        return [one for key, one in self.evaluations.items() if re.fullmatch(rf"{name}(-seed\d+)?", key)]

    @classmethod
    def load(cls, folder: str | Path) -> Results:
        about = _read_manifest(Path(folder))
        if not about.get("finished"):
            raise ValueError(f"{folder} holds no finished reproduction: run it, or run it again to carry on")
        results = cls(about, {}, {})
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
    """
    if data not in DATA or seeds < 1 or (images and "image" not in DATA[data]):
        raise ValueError(f"data must be one of {list(DATA)}, with seeds from 1 up; practice has no images")
    folder = Path(folder)
    cases = {inputs: _cases(data, inputs, every) for inputs in DATA[data] if images or inputs != "image"}
    earlier = _read_manifest(folder)
    if earlier and (earlier["data"], earlier["every"]) != (data, every):
        raise ValueError(f"{folder} holds results for {earlier['data']}, every={earlier['every']}: name another folder")
    folder.mkdir(parents=True, exist_ok=True)  # found out now, not after the training
    spread = partial(parallel_map, jobs=jobs, cluster=cluster)
    models = {name: name for name in MODELS}
    if retrain_into:
        training = partial(retrain, folder=Path(retrain_into).resolve(), tiny=data == "practice")
        models = dict(zip(MODELS, map(str, spread(training, MODELS)), strict=True))
    plan = dict(_plan(data, models, range(seeds), cases))
    weights = {name: describe(name, model) for name, model in models.items()}
    stamp = fingerprint(cases["annotated"], {"weights": weights, "seeds": seeds})
    kept = {name: run for name, run in earlier.get("runs", {}).items() if name.startswith("image") and not images}
    runs = dict(kept)
    if earlier.get("stamp") == stamp and not earlier["finished"]:  # a finished one is made again, not believed
        runs |= earlier["runs"]
    about = REPRODUCTION.header | {
        "data": data,
        "every": every,
        "seeds": seeds,
        **_machine(),
        "retrained": bool(retrain_into),
        "models": weights,
        "stamp": stamp,
        "earlier": list(kept),
        "runs": runs,
    }

    def write_manifest(finished: bool) -> None:
        write_whole(folder / MANIFEST, json.dumps(about | {"finished": finished}, indent=1))

    write_manifest(finished=False)
    due = [name for name in plan if name not in runs or not (folder / f"{name}.json").exists()]
    outcomes = spread(_run, [(cases[_inputs(name)], plan[name]) for name in due])
    for name, (outcome, times) in zip(due, outcomes, strict=True):
        outcome.settings.update(problems=DATA[data][_inputs(name)], every=every)
        outcome.save(folder / f"{name}.json")
        runs[name] = times
        write_manifest(finished=False)
        if progress:
            print(f"{name}: {times['seconds']} s", flush=True)
    write_manifest(finished=True)
    return Results.load(folder)


def _inputs(run: str) -> str:
    return run.partition("-")[0]


def _plan(
    data: str, models: Mapping[str, str], seeds: range, kinds: Iterable[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each run's name, which begins with its inputs, and its options for `evaluate` or for `compare`."""

    def agent(model: str, beam: int) -> dict[str, Any]:
        return {"strategy": "dqn", "model": models[model], "beam": beam, "tries": BEAMS[beam]}

    for inputs in kinds:
        yield f"{inputs}-exhaustive", {"strategy": "exhaustive"}
    for inputs in ("annotated", "pgdp"):
        yield f"{inputs}-low-first", {"strategy": "low-first"}
    yield "annotated-shortest", {"strategy": "shortest"}
    yield "pgdp-dqn-beam5", agent("dqn", 5)
    for beam in BEAMS:
        for seed, model in zip(seeds, AGENTS):
            yield f"annotated-dqn-beam{beam}-seed{seed}", agent(model, beam)
        for model in ABLATED.values():
            yield f"annotated-{model}-beam{beam}", agent(model, beam)
    weights = {"dqn": {"model": models["dqn"]}}
    for strategy in ("gan", "cer"):
        weights[strategy] = {"generator": models["gan"]}
        options = {"strategy": strategy, **weights[strategy], "seconds": SECONDS}
        yield f"annotated-{strategy}", options
        yield f"pgdp-{strategy}", options
        for seed in seeds:
            yield f"pgdp-{strategy}-fallback-seed{seed}", options | {"seed": seed, "fallback": "low-first"}
    contenders = {label: {**options, **weights.get(options["strategy"], {})} for label, options in CONTENDERS.items()}
    shared = {"contenders": contenders, "seeds": seeds}
    yield "annotated-comparison", shared | {"tries": CAP if data == "practice" else None}
    yield "pgdp-comparison", shared | {"tries": CAP, "fallback": "low-first"}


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


def _cases(data: str, inputs: str, every: int) -> list[Case]:
    if data != "practice":
        return cases_of(DATA[data][inputs], every)
    problems = geokit.load_builtin()[2::8]
    problems += [geokit.generate(seed, steps=1 + seed % 2) for seed in range(4)]
    if inputs != "annotated":
        problems = map(_in_english, problems)
    return cases_of(problems, every)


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
