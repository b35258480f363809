"""`train`: what surrounds the loop of dqn.py. It loads the problems, validates, shows progress and saves."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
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
from geokit.learning.agent import Agent, Features, load_agent
from geokit.learning.checkpoints import choose_device
from geokit.learning.config import PRESETS, TrainingConfig
from geokit.learning.dqn import Round, Trainer
from geokit.learning.environment import GeometryEnv, Reward
from geokit.learning.loading import some_of
from geokit.learning.problem_sets import Opening, openings
from geokit.learning.resuming import identity_of_run, resume_run, save_results, save_run, settings_of_run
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
    features: Features | None = None,
    reward: Reward | None = None,
    out: str | Path | None = None,
    tensorboard: str | Path | None = None,
    device: str = "auto",
    progress: bool = True,
    callback: Callable[[Row], object] | None = None,
) -> TrainingRun:
    """Train an agent by a config or a preset's name. It never sees a key: its reward is for reaching any answer.

    `problems`, `validation`, `theorems`, `features` and `reward` replace the config's with your own objects. Training
    begins from a copy of `agent`, whatever its shape: one with your own network, or a trained one to fine-tune. The
    folder `out` gets agent.safetensors, metrics.jsonl, and a checkpoint from which the same call carries on.
    `callback` gets each row of the metrics, and so does the folder `tensorboard`.
    """
    if isinstance(config, str):
        if config not in PRESETS:
            raise ValueError(f"unknown preset {config!r}: choose from {', '.join(PRESETS)}")
        config = PRESETS[config]
    if agent is not None and features is not None:
        raise ValueError("an agent has its features already: make it with Agent(features=...)")
    began = time.process_time()
    processor = choose_device(device)
    folder = None if out is None else Path(out)
    with exclusive(folder), _logging_to(tensorboard) as log, torch.random.fork_rng(devices=[]):
        config, upgraded = settings_of_run(config, folder)
        student, actions, config = _student(agent, features, theorems or config.theorems, config)
        lessons = openings(config.problems if problems is None else problems)
        held_out = openings(config.validation if validation is None else validation)
        torch.default_generator.manual_seed(config.seed)
        student.forward([student.encode(lessons[0].start())])  # a lazy layer makes its weights on its first pass
        identity = identity_of_run(config, student, lessons + held_out, agent, reward)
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
    agent: Agent | str | Path | None,
    features: Features | None,
    theorems: Iterable[str | Theorem] | None,
    config: TrainingConfig,
) -> tuple[Agent, list[Theorem], TrainingConfig]:
    """The agent to train, its actions, and the config with that agent's shape."""
    if agent is None:
        actions = select(theorems)
        shape = {name: getattr(config, name) for name in ("reads", "layers", "heads", "width", "votes")}
        names = [theorem.name for theorem in actions]
        return Agent(names, **shape, seed=config.seed, features=features), actions, config
    agent = load_agent(agent)
    is_trained = "training" in agent.card
    if theorems is None and ("network" in agent.own or not is_trained):
        theorems = agent.theorems
    elif theorems is None:
        theorems = THEOREMS  # it learns those that came after it
        if lost := [name for name in agent.theorems if name not in THEOREMS]:
            cause = f"the library has no {some_of(lost)}, so the fine-tuned agent does without"
            warnings.warn(f"{cause}: to keep your own theorems, pass them among `theorems`", stacklevel=3)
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
