"""`train`: what surrounds the loop of dqn.py. It loads the problems, validates, shows progress and saves."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, Any, TypeAlias

import torch
from tqdm.auto import tqdm

from geokit.engine import State, Theorem
from geokit.learning import environment
from geokit.learning.ablations import supervised_rounds
from geokit.learning.agent import Agent, load_agent, name_of
from geokit.learning.checkpoints import choose_device, find_checkpoint
from geokit.learning.config import PRESETS, TrainingConfig
from geokit.learning.dqn import Round, Trainer
from geokit.learning.environment import GeometryEnv, Reward
from geokit.learning.problem_sets import Opening, openings
from geokit.learning.resuming import resume_run, save_results, save_run, settings_of_run
from geokit.learning.rollouts import play
from geokit.problem import Problem
from geokit.storage import exclusive
from geokit.tables import data_frame
from geokit.theorems import THEOREMS, select

if TYPE_CHECKING:
    import pandas

__all__ = ["PRESETS", "TrainingConfig", "TrainingRun", "train"]

Row: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class TrainingRun:
    """`metrics` has a row for each round. `solved` and `reward` are of its episodes. `validation` is the share of the
    validation problems that the agent solves within the config's tries, and `tries` is how many it takes on average.
    `seconds` is CPU time so far."""

    agent: Agent
    metrics: list[Row] = field(repr=False)

    def to_pandas(self) -> pandas.DataFrame:
        return data_frame(self.metrics)


def train(
    config: TrainingConfig | str = "small",
    *,
    problems: Iterable[Problem | Opening] | None = None,
    validation: Iterable[Problem | Opening] | None = None,
    theorems: Iterable[str | Theorem] | None = None,
    agent: Agent | str | Path | None = None,
    reward: Reward | None = None,
    out: str | Path | None = None,
    tensorboard: str | Path | None = None,
    device: str = "auto",
    progress: bool = True,
    callback: Callable[[Row], object] | None = None,
) -> TrainingRun:
    """Train an agent by a config or a preset's name. It never sees a key: its reward is for reaching any answer.

    `problems`, `validation`, `theorems` and `reward` replace the config's with your own objects. Training begins from
    a copy of `agent`: one with your own network or features, or a trained one to fine-tune. The folder `out` gets
    agent.safetensors, metrics.jsonl, and a checkpoint from which the same call carries on if it is stopped.
    `callback` gets each row of the metrics, and so does the folder `tensorboard`.
    """
    if isinstance(config, str):
        if config not in PRESETS:
            raise ValueError(f"unknown preset {config!r}: choose from {', '.join(PRESETS)}")
        config = PRESETS[config]
    began = time.process_time()
    processor = choose_device(device)
    folder = None if out is None else Path(out)
    with exclusive(folder), _logging_to(tensorboard) as log, torch.random.fork_rng(devices=[]):
        config, upgraded = settings_of_run(config, folder)
        student, actions, config = _student(agent, theorems or config.theorems, config)
        lessons = openings(config.problems if problems is None else problems)
        held_out = openings(config.validation if validation is None else validation)
        identity = _identity(config, student, lessons + held_out, agent, reward)
        student.card = {"training": identity, "device": processor.type, "metrics": []}
        if upgraded:
            student.card["upgraded"] = True
        env = GeometryEnv(
            Random(config.seed).sample(lessons, len(lessons)),
            theorems=actions,
            reward=reward or _reward_of(config),
            step_limit=config.step_limit,
            observation=student.encode,
        )
        env.theorems = actions  # in the agent's order
        trainer = Trainer(config, student, env, processor)
        if folder:
            resume_run(trainer, folder)
        metrics = student.card["metrics"]
        if metrics:
            began -= metrics[-1]["seconds"]
        rounds = Trainer.rounds if config.reinforcement else supervised_rounds

        with tqdm(total=config.steps, initial=trainer.steps_done, unit="step", disable=not progress) as bar:
            trainer.teacher.on_step = trainer.student.on_step = bar.update
            for report in rounds(trainer, len(metrics)):
                row = _measure(trainer, report, [opening.start() for opening in held_out], began)
                metrics.append(row)
                if folder:
                    save_run(trainer, folder)
                log(row)
                bar.set_postfix({name: row[name] for name in ("phase", "loss", "validation")})
                if callback:
                    callback(row)
        if folder:
            save_results(student, folder)
    return TrainingRun(student, metrics)


def _student(
    agent: Agent | str | Path | None, theorems: Iterable[str | Theorem] | None, config: TrainingConfig
) -> tuple[Agent, list[Theorem], TrainingConfig]:
    """The agent to train, its actions, and the config with that agent's shape."""
    if agent is None:
        actions = select(theorems)
        shape = {name: getattr(config, name) for name in ("reads", "layers", "heads", "width", "votes")}
        return Agent([theorem.name for theorem in actions], **shape, seed=config.seed), actions, config
    agent = load_agent(agent)
    is_trained = "training" in agent.card
    if theorems is None and ("network" in agent.own or not is_trained):
        theorems = agent.theorems
    elif theorems is None:
        theorems = {**THEOREMS, **dict.fromkeys(agent.theorems)}.keys()  # it learns those that came after it
    actions = select(theorems)
    if {theorem.name for theorem in actions} == set(agent.theorems):
        actions.sort(key=lambda theorem: agent.theorems.index(theorem.name))  # its outputs keep their order
    config = config.but(**agent.shape)
    if is_trained:
        config = config.but(teacher_steps=0)  # it is its own teacher
    return agent.copy(theorem.name for theorem in actions), actions, config


def _reward_of(config: TrainingConfig) -> Reward:
    return partial(
        environment.reward,
        alpha=config.alpha,
        sigma=config.sigma,
        as_printed=config.penalty_as_printed,
        useless=config.useless,
    )


def _identity(
    config: TrainingConfig, student: Agent, lessons: list[Opening], origin: object, reward: Reward | None
) -> dict[str, Any]:
    """What tells one run from another: its settings, its theorems, its problems, and the parts that are the user's."""
    data = json.dumps([opening.problem.to_dict() for opening in lessons], sort_keys=True)
    identity = asdict(config) | {"theorems": list(student.theorems), "data": hashlib.sha256(data.encode()).hexdigest()}
    own = dict(student.own)
    if reward is not None:
        own["reward"] = name_of(reward)
    if isinstance(origin, str | Path) and origin != "untrained":
        own["from"] = find_checkpoint(origin).name
    return identity | {"own": own or None}


def _measure(trainer: Trainer, report: Round, held_out: list[State], began: float) -> Row:
    tries = trainer.config.validation_tries
    episodes = play(report.agent, held_out, trainer.env.theorems, epsilon=0, steps=tries, chance=Random(0))
    return {
        "phase": report.phase,
        "step": trainer.steps_done,
        "episodes": trainer.episodes,
        "loss": report.loss,
        "reward": report.reward,
        "solved": report.solved,
        "validation": round(fmean(episode.state.solved for episode in episodes), 4),
        "tries": round(fmean(len(episode.transitions) for episode in episodes), 2),
        "memory": len(trainer.memory),
        "seconds": round(time.process_time() - began, 1),
    }


@contextmanager
def _logging_to(folder: str | Path | None) -> Iterator[Callable[[Row], object]]:
    """A function that writes a row's numbers for TensorBoard, if there is a folder for them."""
    if folder is None:
        yield lambda _: None
        return
    try:
        from torch.utils.tensorboard import SummaryWriter
    except ImportError as error:
        raise RuntimeError("run `pip install tensorboard`, or install geokit with its extra `research`") from error

    def log(row: Row) -> None:
        for name, value in row.items():
            if name != "step" and isinstance(value, int | float):
                writer.add_scalar(name, value, row["step"])
        writer.flush()

    with SummaryWriter(str(folder)) as writer:
        yield log
