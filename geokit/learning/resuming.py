"""A training run's folder: the agent, its metrics, and a checkpoint from which a stopped run carries on."""

from __future__ import annotations

import json
from pathlib import Path

from torch import Tensor

from geokit.engine import apply, start
from geokit.learning.agent import Agent
from geokit.learning.checkpoints import load_checkpoint, save_checkpoint
from geokit.learning.dqn import Trainer
from geokit.learning.loading import in_vocabulary
from geokit.storage import write_whole
from geokit.theorems import THEOREMS

CHECKPOINT = "checkpoint.safetensors"
FEWEST_RELEASED = 34  # theorems, in release 0.1


def save_results(agent: Agent, folder: Path) -> None:
    agent.save(folder / "agent")
    write_whole(folder / "metrics.jsonl", "".join(json.dumps(row) + "\n" for row in agent.card["metrics"]))


def save_run(trainer: Trainer, folder: Path) -> None:
    agent, optimizer, _ = trainer.student
    tensors, theorems, config = agent.to_checkpoint()
    for number, moments in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer.{number}.{name}": tensor for name, tensor in moments.items()}
    save_checkpoint(folder / CHECKPOINT, "dqn", tensors, theorems, config | {"memory": _memory_lines(trainer)})
    save_results(agent, folder)


def theorems_of_run(folder: Path | None) -> list[str] | None:
    """A run that began with all of the library's theorems keeps just those, though the library has gained more."""
    if folder is None or not (folder / CHECKPOINT).exists():
        return None
    saved = load_checkpoint(folder / CHECKPOINT, "dqn").theorems
    if len(saved) >= FEWEST_RELEASED and list(saved) == list(THEOREMS)[: len(saved)]:
        return list(saved)
    return None


def resume_run(trainer: Trainer, folder: Path) -> None:
    """Bring a new trainer to where the folder's run stopped, if it holds one."""
    if not (folder / CHECKPOINT).exists():
        return
    agent, optimizer, _ = trainer.student
    checkpoint = load_checkpoint(folder / CHECKPOINT, "dqn")
    saved = checkpoint.config.get("training", {})
    changed = [name for name, value in agent.card["training"].items() if saved.get(name) != value]
    if changed:
        raise ValueError(f"{folder} holds a run that differs in {', '.join(changed)}: train in another folder")

    agent.network.load_state_dict(Agent.from_checkpoint(checkpoint).network.state_dict())
    moments: dict[int, dict[str, Tensor]] = {}
    parameters = [name for name, _ in agent.network.named_parameters()]
    vocabularies = checkpoint.config["vocabulary"], agent.network.VOCABULARY
    for key, tensor in checkpoint.tensors.items():
        if key.startswith("optimizer."):
            _, number, name = key.split(".")
            if tensor.dim():  # a moment has a row for each word, as its weights do
                tensor = in_vocabulary(parameters[int(number)], tensor, *vocabularies)
            moments.setdefault(int(number), {})[name] = tensor
    optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})
    agent.card["metrics"] = checkpoint.config["metrics"]
    trainer.steps_done = agent.card["metrics"][-1]["step"]
    if trainer.steps_done < trainer.config.steps:
        _refill_memory(trainer, checkpoint.config["memory"])


def _memory_lines(trainer: Trainer) -> list[str]:
    """For each state: its problem's number, a 1 for each action that was tried, and its steps."""
    lines = []
    for (problem, steps), experience in trainer.memory.experiences.items():
        tried = "".join("1" if action in experience.transitions else "0" for action in range(len(trainer.theorems)))
        lines.append(" ".join([str(problem), tried, *steps]))
    return lines


def _refill_memory(trainer: Trainer, lines: list[str]) -> None:
    by_name = {theorem.name: theorem for theorem in trainer.theorems}
    for problem, tried, *steps in map(str.split, lines):
        state = start(trainer.problems[int(problem)])
        for name in steps:
            state = apply(state, by_name[name])
        trainer.memory.add(int(problem), state, [action for action, mark in enumerate(tried) if mark == "1"])
