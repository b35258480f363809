"""The models that a reproduction uses: the shipped ones, or the same ones trained again."""

import hashlib
from dataclasses import fields
from pathlib import Path
from typing import Any

from geokit.learning.agent import load_agent
from geokit.learning.checkpoints import find_checkpoint
from geokit.learning.config import ABLATIONS, PRESETS
from geokit.learning.gan import SequenceGan
from geokit.learning.gan_training import GanConfig, train_gan_on
from geokit.learning.training import train

AGENTS = ("dqn", "dqn-seed1", "dqn-seed2")  # the same training under three seeds
ABLATED = {
    "Whole": "dqn-reference",
    "No logic graph": "dqn-no-glg",
    "No RL": "dqn-no-rl",
    "No time penalty": "dqn-no-time-penalty",
}
MODELS = (*AGENTS, *ABLATED.values(), "gan")


def retrain(name: str, folder: Path, *, tiny: bool) -> Path:
    """Train a model as the shipped one of its name was, or if `tiny`, for seconds on generated problems.

    What is finished is kept in the folder, and a stopped run carries on.
    """
    if name == "gan":
        return _retrain_gan(folder / "gan" / "gan.safetensors", tiny)
    settings = load_agent(name).config
    if tiny:
        settings = PRESETS["tiny"].but(seed=settings.seed, **ABLATIONS.get(name.removeprefix("dqn-"), {}))
    train(settings, out=folder / name, progress=False)
    return folder / name / "agent.safetensors"


def _retrain_gan(path: Path, tiny: bool) -> Path:
    if path.exists():
        return path
    if tiny:
        problems = "generated:200"
        config = GanConfig(steps=300)
    else:
        shipped = SequenceGan.load().training
        problems = shipped["problems"]
        config = GanConfig(**{field.name: shipped[field.name] for field in fields(GanConfig) if field.name != "device"})
    return train_gan_on(problems, config, checkpoints=path.parent).save(path)


def describe(name: str, model: str | Path) -> dict[str, Any]:
    """Which weights these are, and what they cost."""
    digest = {"sha256": hashlib.sha256(find_checkpoint(model).read_bytes()).hexdigest()[:12]}
    if name == "gan":
        return digest | SequenceGan.load(model).training
    agent = load_agent(model)
    return digest | {
        "steps": agent.config.steps,
        "cpu_seconds": agent.card["metrics"][-1]["seconds"],
        "seed": agent.config.seed,
        "problems": agent.config.problems,
        "parameters": sum(weights.numel() for weights in agent.network.parameters()),
    }
