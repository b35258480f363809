"""Which runs the papers' tables need, and making them. Each is saved as it finishes."""

from __future__ import annotations

import json
import os
import platform
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import geokit
from geokit.datasets.geometry3k import Case
from geokit.evaluation import Evaluation, evaluate
from geokit.evaluation.comparison import CONTENDERS, SECONDS, Comparison, compare
from geokit.evaluation.run import _fingerprint, cases_of
from geokit.learning.checkpoints import write_atomically
from geokit.parallel import parallel_map
from geokit.problem import Problem
from geokit.reproduction.models import ABLATED, AGENTS, MODELS, describe, retrain

__all__ = ["DATA", "Results", "reproduce"]

FORMAT, VERSION = "geokit-reproduction", 1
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
        paths = {name: Path(folder, f"{name}.json") for name in about["runs"]}
        evaluations = {name: Evaluation.load(path) for name, path in paths.items() if "comparison" not in name}
        comparisons = {name: Comparison.load(path) for name, path in paths.items() if "comparison" in name}
        return cls(about, evaluations, comparisons)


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
    folder.mkdir(parents=True, exist_ok=True)
    models = {name: name for name in MODELS}
    if retrain_into:
        training = partial(retrain, folder=Path(retrain_into).resolve(), tiny=data == "practice")
        models = dict(zip(MODELS, map(str, parallel_map(training, MODELS, jobs=jobs, cluster=cluster)), strict=True))
    plan = dict(_plan(models, range(seeds), list(cases), CAP if data == "practice" else None))
    weights = {name: describe(name, model) for name, model in models.items()}
    stamp = _fingerprint(cases["annotated"], {"weights": weights, "seeds": seeds})
    kept = {name: run for name, run in earlier.get("runs", {}).items() if name.startswith("image") and not images}
    resumed = earlier.get("stamp") == stamp and not earlier["finished"]  # a finished one is made again, not believed
    runs = kept | (earlier["runs"] if resumed else {})
    about = {"format": FORMAT, "version": VERSION, "data": data, "every": every, "seeds": seeds, **_machine()}
    about |= {"retrained": bool(retrain_into), "models": weights, "stamp": stamp, "earlier": list(kept), "runs": runs}

    def note(finished: bool) -> None:
        write_atomically(folder / "manifest.json", json.dumps(about | {"finished": finished}, indent=1).encode())

    note(finished=False)
    due = {name: name.partition("-")[0] for name in plan if name not in runs or not (folder / f"{name}.json").exists()}
    outcomes = parallel_map(
        _run, [(cases[inputs], plan[name]) for name, inputs in due.items()], jobs=jobs, cluster=cluster
    )
    for (name, inputs), (outcome, times) in zip(due.items(), outcomes, strict=True):
        outcome.settings.update(problems=DATA[data][inputs], every=every)
        outcome.save(folder / f"{name}.json")
        runs[name] = times
        note(finished=False)
        if progress:
            print(f"{name}: {times['seconds']} s", flush=True)
    note(finished=True)
    return Results.load(folder)


def _plan(
    models: Mapping[str, str], seeds: Sequence[int], kinds: Sequence[str], cap: int | None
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
        yield from ((f"annotated-dqn-beam{beam}-seed{seed}", agent(model, beam)) for seed, model in zip(seeds, AGENTS))
        yield from ((f"annotated-{model}-beam{beam}", agent(model, beam)) for model in ABLATED.values())
    for strategy in ("gan", "cer"):
        options = {"strategy": strategy, "generator": models["gan"], "seconds": SECONDS}
        yield from ((f"{inputs}-{strategy}", options) for inputs in ("annotated", "pgdp"))
        for seed in seeds:
            yield f"pgdp-{strategy}-fallback-seed{seed}", options | {"seed": seed, "fallback": "low-first"}
    weights = {
        "dqn": {"model": models["dqn"]},
        "gan": {"generator": models["gan"]},
        "cer": {"generator": models["gan"]},
    }
    contenders = {label: {**options, **weights.get(options["strategy"], {})} for label, options in CONTENDERS.items()}
    yield "annotated-comparison", {"contenders": contenders, "seeds": list(seeds), "tries": cap}
    yield "pgdp-comparison", {"contenders": contenders, "seeds": list(seeds), "tries": CAP, "fallback": "low-first"}


def _run(job: tuple[list[Case], dict[str, Any]]) -> tuple[Evaluation | Comparison, dict[str, float]]:
    (cases, options), began, cpu = job, time.perf_counter(), time.process_time()
    outcome = compare(cases, **options) if "contenders" in options else evaluate(cases, **options)
    if isinstance(outcome, Evaluation):  # messages quote the problems
        outcome = replace(outcome, results=[replace(result, message="") for result in outcome.results])
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    return outcome, {"seconds": round(seconds, 1), "cpu_seconds": round(cpu, 1)}


def _cases(data: str, inputs: str, every: int) -> list[Case]:
    if data != "practice":
        return cases_of(DATA[data][inputs], every)
    problems = [*geokit.load_builtin()[2::8], *(geokit.generate(seed, steps=1 + seed % 2) for seed in range(4))]
    return cases_of(problems if inputs == "annotated" else map(_in_english, problems), every)


def _in_english(problem: Problem) -> Problem:
    """Of its literals, only those that say where points lie, which is the diagram's job."""
    return replace(problem, literals=tuple(one for one in problem.literals if one.startswith("PointLiesOn")))


def _machine() -> dict[str, Any]:
    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    processor = named[1] if named else platform.processor() or platform.machine()
    versions = {"geokit": geokit.__version__, "Python": platform.python_version()}
    versions |= {name: version(name) for name in ("torch", "torch-geometric", "numpy", "sympy")}
    return {"hardware": f"{processor}, {os.cpu_count()} cores, {platform.system()}", "versions": versions}


def _read_manifest(folder: Path) -> dict[str, Any]:
    if not (path := folder / "manifest.json").exists():
        return {}
    try:
        about = dict(json.loads(path.read_bytes()))
        if about["format"] != FORMAT:
            raise ValueError(f"its format is {about['format']!r}")
        if about["version"] <= VERSION:
            return about
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(f"{path} is damaged or is not a reproduction's ({error}): delete it to start again") from error
    raise ValueError(f"{path} was written by a newer geokit (format version {about['version']}): upgrade to read it")
