"""Which runs the tables need. The rows of a table have one budget, and a run serves every table that it can."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

from geokit.evaluation.comparison import CONTENDERS
from geokit.evaluation.racing import SECONDS
from geokit.reproduction.models import VARIANTS, seeds_of

BEAMS = (1, 5)
AS_PRINTED = "dqn, beam 5 as printed"  # round by round. Until its first solution, the default beam 5 is beam 1
TRIES = 100  # Inter-GPS's limit: for GeoDRL's tables, the deep set and the chains
FEW_TRIES = 20  # read off the same runs
CAP = 300  # for the variants of evolution, which is slow to start
AMPLE = 50_000  # for the evolution paper's tables, in which its method must be able to run to its end
BASELINES = ("low-first", "random", "predicted", "gan", "cer", "cer-printed", "untrained")
# The option by which a strategy is given its weights, and the model that ships for it.
WEIGHTS = {
    "dqn": ("model", "dqn"),
    "gan": ("generator", "gan"),
    "cer": ("generator", "gan"),
    "cer-printed": ("generator", "gan-printed"),
    "predicted": ("predictor", "predictor"),
}

Options = dict[str, Any]
Models = Mapping[str, str]  # each model's name, and that name or the path of its retrained weights


def plan(models: Models, seeds: Sequence[int], inputs: Container[str]) -> Iterator[tuple[str, Options]]:
    """Each run's name, which begins with its inputs, and its options for `evaluate` or for `compare`.

    The longest come first, so that several processes finish together.
    """
    whole = agents(seeds_of("dqn", models))
    rivals = baselines(models)
    shared = {"seeds": seeds, "tries": TRIES}
    yield "deep-comparison", shared | {"contenders": whole | rivals | ablations(models)}
    contenders = {label: _with_weights(options, models) for label, options in CONTENDERS.items()}
    yield "annotated-comparison", {"contenders": contenders, "seeds": seeds, "tries": CAP}
    if "image" in inputs:
        yield "image-exhaustive", {"strategy": "exhaustive"}
    theirs = {label: rivals[label] for label in ("predicted", "low-first")}
    papers = {label: whole[label] for label in ("dqn, beam 1", AS_PRINTED)}
    yield "annotated-agents-comparison", shared | {"contenders": theirs | papers | ablations(models, seeds=1)}
    yield "chains-comparison", shared | {"contenders": whole | rivals}
    for seed in seeds:
        yield f"chains-cer-seed{seed}", rivals["cer"] | {"seed": seed}
    yield from _evolution(rivals, seeds)
    for name in ("annotated", "pgdp"):
        yield f"{name}-dqn-beam5", {"strategy": "dqn", "model": models["dqn"], "beam": 5, "tries": TRIES}
        yield f"{name}-low-first", {"strategy": "low-first", "tries": TRIES}
    for name in ("annotated", "text", "pgdp"):
        if name in inputs:
            yield f"{name}-exhaustive", {"strategy": "exhaustive"}


def agents(models: Sequence[str]) -> dict[str, Options]:
    """Contenders for each kind of beam. `models` has an agent for each seed."""
    contenders = {f"dqn, beam {beam}": _agent(models, beam) for beam in BEAMS}
    return contenders | {AS_PRINTED: _agent(models, max(BEAMS)) | {"monotone": False}}


def _agent(models: Sequence[str], beam: int) -> Options:
    return {"strategy": "dqn", "models": list(models), "beam": beam}


def ablations(models: Models, seeds: int | None = None) -> dict[str, Options]:
    """Table 4's rows, with the paper's order of search."""
    contenders: dict[str, Options] = {}
    for name, model in VARIANTS.items():
        for beam in BEAMS:
            contenders[f"{name}, beam {beam}"] = _agent(seeds_of(model, models)[:seeds], beam) | {"monotone": False}
    return contenders


def baselines(models: Models) -> dict[str, Options]:
    untrained = {"strategy": "dqn", "model": "untrained", "beam": 1}
    contenders = {name: _with_weights({"strategy": name}, models) for name in BASELINES if name != "untrained"}
    return contenders | {"untrained": untrained}


def _evolution(rivals: Mapping[str, Options], seeds: Sequence[int]) -> Iterator[tuple[str, Options]]:
    """The paper's setting, in which low-first search finishes what is left; and with one seed, without that."""
    ample = {"tries": AMPLE, "seconds": SECONDS}
    for strategy in ("cer-printed", "cer", "gan"):
        options = rivals[strategy] | ample
        for seed in seeds:
            yield f"pgdp-{strategy}-fallback-seed{seed}", options | {"seed": seed, "fallback": "low-first"}
        yield f"pgdp-{strategy}", options
    for strategy in ("predicted", "low-first"):
        yield f"pgdp-{strategy}-ample", rivals[strategy] | ample


def _with_weights(options: Mapping[str, Any], models: Models) -> Options:
    if options["strategy"] not in WEIGHTS:
        return dict(options)
    option, shipped = WEIGHTS[options["strategy"]]
    name = options.get(option, shipped)
    return {**options, option: models.get(name, name)}
