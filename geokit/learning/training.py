"""`train`: what surrounds the loop of dqn.py. It loads the problems, validates, shows progress and saves."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, TypeAlias

from tqdm.auto import tqdm

from geokit.engine import State, Theorem, start
from geokit.learning.ablations import supervised_rounds
from geokit.learning.agent import Agent
from geokit.learning.checkpoints import choose_device
from geokit.learning.config import PRESETS, TrainingConfig
from geokit.learning.dqn import Round, Trainer
from geokit.learning.problem_sets import open_problems, problems_in
from geokit.learning.resuming import resume_run, save_results, save_run, theorems_of_run
from geokit.learning.rollouts import play
from geokit.problem import Problem
from geokit.storage import exclusive
from geokit.theorems import select

__all__ = ["PRESETS", "TrainingConfig", "TrainingRun", "train"]

VALIDATION_TRIES = 5

Row: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class TrainingRun:
    """`metrics` has a row for each round. `solved` and `reward` are of its episodes, and `validation` is the share
    of the validation problems that the agent finishes in five tries. `seconds` is CPU time so far."""

    agent: Agent
    metrics: list[Row] = field(repr=False)


def train(
    config: TrainingConfig | str = "small",
    *,
    problems: Iterable[Problem] | None = None,
    validation: Iterable[Problem] | None = None,
    theorems: Iterable[str | Theorem] | None = None,
    out: str | Path | None = None,
    device: str = "auto",
    progress: bool = True,
    callback: Callable[[Row], object] | None = None,
) -> TrainingRun:
    """Train an agent by a config or a preset's name. It never sees a key: its reward is for reaching any answer.

    `problems`, `validation` and `theorems` replace the config's with your own objects. The folder `out` gets
    agent.safetensors, metrics.jsonl, and a checkpoint from which the same call carries on if it is stopped.
    `callback` gets each row of the metrics.
    """
    if isinstance(config, str):
        if config not in PRESETS:
            raise ValueError(f"unknown preset {config!r}: choose from {', '.join(PRESETS)}")
        config = PRESETS[config]
    began = time.process_time()
    processor = choose_device(device)
    folder = None if out is None else Path(out)
    with exclusive(folder):
        actions = select(theorems or config.theorems or theorems_of_run(folder))
        problems = open_problems(problems_in(config.problems) if problems is None else problems)
        validation = open_problems(problems_in(config.validation) if validation is None else validation)
        held_out = [start(problem) for problem in validation]

        trainer = Trainer(config, problems, actions, processor)
        agent = trainer.student.agent
        agent.card = {"training": _identity(config, agent, problems + validation), "metrics": []}
        if folder:
            resume_run(trainer, folder)
        metrics = agent.card["metrics"]
        if metrics:
            began -= metrics[-1]["seconds"]
        rounds = Trainer.rounds if config.reinforcement else supervised_rounds

        with tqdm(total=config.steps, initial=trainer.steps_done, unit="step", disable=not progress) as bar:
            trainer.on_step = bar.update
            for report in rounds(trainer, len(metrics)):
                row = _measure(trainer, report, held_out, began)
                metrics.append(row)
                if folder:
                    save_run(trainer, folder)
                bar.set_postfix({name: row[name] for name in ("phase", "loss", "validation")})
                if callback:
                    callback(row)
        if folder:
            save_results(agent, folder)
    return TrainingRun(agent, metrics)


def _identity(config: TrainingConfig, agent: Agent, problems: list[Problem]) -> dict[str, Any]:
    """What tells one run from another: its settings, its theorems and its problems."""
    data = json.dumps([problem.to_dict() for problem in problems], sort_keys=True)
    digest = hashlib.sha256(data.encode()).hexdigest()
    return asdict(config) | {"theorems": list(agent.theorems), "data": digest}


def _measure(trainer: Trainer, report: Round, held_out: list[State], began: float) -> Row:
    episodes = play(report.agent, held_out, trainer.theorems, epsilon=0, steps=VALIDATION_TRIES, chance=Random(0))
    return {
        "phase": report.phase,
        "step": trainer.steps_done,
        "loss": round(report.loss, 5),
        "reward": report.reward,
        "solved": report.solved,
        "validation": round(fmean(episode.state.solved for episode in episodes), 4),
        "memory": len(trainer.memory.experiences),
        "seconds": round(time.process_time() - began, 1),
    }
