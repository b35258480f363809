"""A training run's folder: the agent, its metrics, and a checkpoint from which a stopped run carries on."""

from __future__ import annotations

import hashlib
import json
import warnings
from dataclasses import asdict
from pathlib import Path
from typing import Any

from torch import Tensor

from geokit.engine import apply
from geokit.learning.agent import Agent, name_of
from geokit.learning.checkpoints import find_checkpoint, load_checkpoint, save_checkpoint
from geokit.learning.config import PRESETS, TrainingConfig
from geokit.learning.dqn import Trainer
from geokit.learning.environment import Reward
from geokit.learning.loading import in_vocabulary
from geokit.learning.memory import Move, ReplayBuffer
from geokit.learning.problem_sets import Opening
from geokit.storage import write_whole

CHECKPOINT = "checkpoint.safetensors"
OWN_PARTS = "your network, features, reward or first weights"


def identity_of_run(
    config: TrainingConfig, student: Agent, lessons: list[Opening], origin: object, reward: Reward | None
) -> dict[str, Any]:
    """What tells one run from another: its settings, its theorems, its problems, and the parts that are the user's."""
    data = [opening.problem.to_dict() for opening in lessons]
    identity = asdict(config) | {"theorems": list(student.theorems), "data": _digest(data)}
    own = dict(student.own)
    if reward is not None:
        own["reward"] = name_of(reward)
    if isinstance(origin, str | Path) and origin != "untrained":
        own["from"] = find_checkpoint(origin).name
    weights = student.network.state_dict()
    if "training" in student.card:
        own["weights"] = hashlib.sha256(b"".join(one.numpy().tobytes() for one in weights.values())).hexdigest()
    elif "network" in own:  # its first weights are drawn afresh by each call
        own["shapes"] = _digest({name: one.shape for name, one in weights.items()})
    return identity | {"own": own or None}


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def save_results(agent: Agent, folder: Path) -> None:
    agent.save(folder / "agent")
    write_whole(folder / "metrics.jsonl", "".join(json.dumps(row) + "\n" for row in agent.card["metrics"]))


def save_run(trainer: Trainer, folder: Path) -> None:
    student = trainer.student
    tensors, theorems, config = student.agent.to_checkpoint()
    for number, moments in student.optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer.{number}.{name}": tensor for name, tensor in moments.items()}
    if trainer.steps_done < trainer.config.steps:
        config["memory"] = _memory_entries(trainer.memory)
    save_checkpoint(folder / CHECKPOINT, "dqn", tensors, theorems, config, readable=False)
    save_results(student.agent, folder)


def settings_of_run(config: TrainingConfig, folder: Path | None) -> tuple[TrainingConfig, bool]:
    """A run that release 0.1 began keeps its theorems and its presets' values, wherever `config` has today's.

    Also says whether the folder holds such a run.
    """
    if folder is None or not (folder / CHECKPOINT).exists():
        return config, False
    _, theorems, saved = load_checkpoint(folder / CHECKPOINT, "dqn")
    if not saved.get("upgraded"):
        return config, False
    kept = {"theorems": config.theorems or theorems}
    for name, value in asdict(config).items():
        is_preset = any(getattr(preset, name) == value for preset in PRESETS.values())
        if is_preset and name not in ("seed", "theorems"):
            kept[name] = saved["training"][name]
    return config.but(**kept), True


def resume_run(trainer: Trainer, folder: Path) -> None:
    """Bring a new trainer to where the folder's run stopped, if it holds one."""
    if not (folder / CHECKPOINT).exists():
        return
    student, agent = trainer.student, trainer.student.agent
    tensors, _, config = load_checkpoint(folder / CHECKPOINT, "dqn")
    saved = config.get("training", {})
    changed = [name for name, value in agent.card["training"].items() if saved.get(name) != value]
    if changed:
        causes = ", ".join(OWN_PARTS if name == "own" else name for name in changed)
        raise ValueError(f"{folder} holds a run that differs in {causes}: train in another folder")
    if code := [part for part in ("network", "features", "reward") if part in (saved.get("own") or {})]:
        cause = f"{folder} holds a run, which is taken up, and its {' and '.join(code)} cannot be compared with yours"
        warnings.warn(f"{cause}: if you changed that code, train in another folder", stacklevel=3)

    agent.load_weights(tensors, config["vocabulary"], agent.vocabulary)
    moments: dict[int, dict[str, Tensor]] = {}
    parameters = [name for name, _ in agent.network.named_parameters()]
    for key, tensor in tensors.items():
        if key.startswith("optimizer."):
            _, number, name = key.split(".")
            if tensor.dim():  # a moment has a row for each word, as its weights do
                tensor = in_vocabulary(parameters[int(number)], tensor, config["vocabulary"], agent.vocabulary)
            moments.setdefault(int(number), {})[name] = tensor
    student.optimizer.load_state_dict(student.optimizer.state_dict() | {"state": moments})
    agent.card["metrics"] = config["metrics"]
    last = config["metrics"][-1]
    trainer.teacher.done = trainer.config.student_steps.start
    student.done = last["step"] - trainer.teacher.done
    trainer.episodes = last.get("episodes", 0)
    if trainer.steps_done < trainer.config.steps:
        _refill(trainer.memory, config["memory"])


def _memory_entries(memory: ReplayBuffer) -> list[dict[str, Any]]:
    """Enough to play each transition again."""
    entries = []
    for (problem, steps), one in memory.experiences.items():
        learned = {"plan": one.plan, "best": one.best, "priority": one.priority}
        entries.append({"problem": problem, "steps": steps, "moves": list(one.moves.values()), **learned})
    return entries


def _refill(memory: ReplayBuffer, entries: list[dict[str, Any]]) -> None:
    env = memory.env
    by_name = {theorem.name: theorem for theorem in env.theorems}
    for entry in entries:
        state = env.openings[entry["problem"]].start()
        for name in entry["steps"]:
            state = apply(state, by_name[name])
        experience = memory.visit(entry["problem"], state)
        experience.plan = tuple(entry["plan"])
        experience.best = tuple(entry["best"])
        experience.priority = entry["priority"]
        for actions in entry["moves"]:
            moves, before = [], state
            for action in actions:
                after = apply(before, env.theorems[action])
                moves.append(Move(before, action, after, env.reward(before, after)))
                before = after
            memory.append(entry["problem"], moves)
