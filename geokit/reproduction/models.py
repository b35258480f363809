"""The models that a reproduction uses: the shipped ones, or the same ones trained again."""

import hashlib
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from geokit.learning.agent import load_agent
from geokit.learning.checkpoints import find_checkpoint
from geokit.learning.config import ABLATIONS, PRESETS
from geokit.learning.gan import SequenceGan
from geokit.learning.gan_training import GanConfig, train_gan_on
from geokit.learning.training import train
from geokit.resources import resource

# Table 4's agents. They share a smaller budget than `dqn` has, so they have a whole method of their own.
VARIANTS = {
    "Whole": "dqn-reference",
    "No logic graph": "dqn-no-glg",
    "No RL": "dqn-no-rl",
    "No time penalty": "dqn-no-time-penalty",
}
SEEDS = ("", "-seed1", "-seed2")  # how the names end, for the same training under three seeds
SEQUENCE_MODELS = ("gan", "gan-printed", "predictor")


def shipped(seeds: int = len(SEEDS)) -> list[str]:
    """The names of the models that a reproduction with so many seeds uses."""
    agents = [model + seed for model in ("dqn", *VARIANTS.values()) for seed in SEEDS[:seeds]]
    return [name for name in agents if resource("models", f"{name}.safetensors").exists()] + list(SEQUENCE_MODELS)


def seeds_of(model: str, models: Mapping[str, str]) -> list[str]:
    """An agent's weights under each seed that there is."""
    return [models[model + seed] for seed in SEEDS if model + seed in models]


def changes_of(name: str) -> dict[str, Any]:
    """The seed and the ablation that an agent's name stands for, as changes to a preset."""
    model, _, seed = name.partition("-seed")
    return {"seed": int(seed or 0), **ABLATIONS.get(model.removeprefix("dqn-"), {})}


def retrain(name: str, folder: Path, *, tiny: bool) -> Path:
    """Train a model as the shipped one of its name was, or if `tiny`, for seconds on generated problems.

    What is finished is kept in the folder, and a stopped run carries on.
    """
    if name in SEQUENCE_MODELS:
        return _retrain_gan(name, folder / name / "gan.safetensors", tiny)
    settings = load_agent(name).config
    if tiny:
        settings = PRESETS["tiny"].but(**changes_of(name))
    train(settings, out=folder / name, progress=False)
    return folder / name / "agent.safetensors"


def _retrain_gan(name: str, path: Path, tiny: bool) -> Path:
    if path.exists():
        return path
    training = SequenceGan.load(name).training
    problems = training["problems"]
    config = GanConfig(**{field.name: training[field.name] for field in fields(GanConfig) if field.name != "device"})
    if tiny:
        problems = "generated:200"
        config = replace(config, steps=300)
    return train_gan_on(problems, config, checkpoints=path.parent).save(path)


def describe(name: str, model: str | Path) -> dict[str, Any]:
    """Which weights these are, and what they cost."""
    digest = {"sha256": hashlib.sha256(find_checkpoint(model).read_bytes()).hexdigest()[:12]}
    if name in SEQUENCE_MODELS:
        return digest | SequenceGan.load(model).training
    agent = load_agent(model)
    return digest | {
        "steps": agent.config.steps,
        "cpu_seconds": agent.card["metrics"][-1]["seconds"],
        "seed": agent.config.seed,
        "problems": agent.config.problems,
        "parameters": sum(weights.numel() for weights in agent.network.parameters()),
    }
