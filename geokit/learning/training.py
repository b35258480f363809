"""Training as in GeoDRL's section 5.1.2: a teacher, imitation of the teacher, then deep Q-learning."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, TypeAlias

import torch
from torch import Tensor
from torch.nn import functional
from torch_geometric.data import Data
from tqdm.auto import tqdm

from geokit.engine import Theorem, start
from geokit.learning.agent import Agent
from geokit.learning.checkpoints import choose_device, load_checkpoint, save_checkpoint
from geokit.learning.config import PRESETS, TrainingConfig
from geokit.learning.demonstrations import demonstrations, problems_in
from geokit.learning.environment import open_problems, reward
from geokit.learning.memory import Memory
from geokit.learning.rollouts import play
from geokit.problem import Problem
from geokit.search.baselines import at_random, low_first
from geokit.storage import write_whole
from geokit.theorems import select

__all__ = ["PRESETS", "TrainingConfig", "TrainingRun", "train"]

VALIDATION_TRIES = 5
EPISODES_AT_ONCE = 128
WARM_UP_STEPS = 30

Row: TypeAlias = dict[str, Any]
Loss: TypeAlias = Callable[[Tensor, Tensor], Tensor]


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
    began, where, actions = time.process_time(), choose_device(device), select(theorems or config.theorems)
    folder = None if out is None else Path(out)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    practice = open_problems(problems_in(config.problems) if problems is None else problems)
    held_out = open_problems(problems_in(config.validation) if validation is None else validation)
    trainer = Trainer(config, practice, held_out, actions, where, began)
    if folder and (folder / "checkpoint.safetensors").exists():
        trainer.resume(folder / "checkpoint")
    with tqdm(total=config.steps, initial=trainer.steps_done, unit="step", disable=not progress) as bar:
        trainer.on_step = bar.update
        for row in trainer.rounds():
            if folder:
                trainer.save(folder)
            bar.set_postfix({name: row[name] for name in ("phase", "loss", "validation")})
            if callback:
                callback(row)
    if folder:
        trainer.publish(folder)
    return TrainingRun(trainer.agent, trainer.metrics)


def q_loss(q: Tensor, targets: Tensor) -> Tensor:
    """SmoothL1 between Q(s, a) and Eq. 7's target, over the actions that were tried."""
    tried = ~targets.isnan()
    return functional.smooth_l1_loss(q[tried], targets[tried])


class Trainer:
    """Each round draws its lots from the seed and its own number, so a resumed run is the same as an unbroken one."""

    def __init__(
        self,
        config: TrainingConfig,
        problems: list[Problem],
        validation: list[Problem],
        theorems: list[Theorem],
        device: torch.device,
        began: float,
    ) -> None:
        self.config, self.theorems, self.device, self.began = config, theorems, device, began
        self.problems = Random(config.seed).sample(problems, len(problems))
        self.validation = [start(problem) for problem in validation]
        self.agent, self.optimizer = self._learner(config.seed)
        self.reward = partial(reward, alpha=config.alpha, sigma=config.sigma, as_printed=config.penalty_as_printed)
        self.memory = Memory(self.agent, theorems, self.reward, capacity=config.memory, probe=config.probe)
        self.metrics: list[Row] = []
        self.steps_done = 0
        self.on_step: Callable[[], object] = lambda: None
        data = json.dumps([problem.to_dict() for problem in (*problems, *validation)], sort_keys=True)
        identity = asdict(config) | {"theorems": self.agent.theorems, "data": hashlib.sha256(data.encode()).hexdigest()}
        self.agent.card = {"training": json.loads(json.dumps(identity)), "metrics": self.metrics}

    def rounds(self) -> Iterator[Row]:
        return self._reinforcement() if self.config.reinforcement else self._supervision()

    def _reinforcement(self) -> Iterator[Row]:
        config = self.config
        if not self.metrics:
            chance, (teacher, optimizer) = self._chance("teacher"), self._learner(config.seed + 1)
            examples = self._examples(self.problems[: config.teacher_problems], low_first)
            loss = self._fit(teacher, optimizer, *examples, functional.cross_entropy, config.teacher_steps, chance)
            outcome = self._explore(teacher, range(config.imitation_episodes), chance)
            yield self._row("teacher", teacher, loss, outcome)
        for number in range(len(self.metrics) - 1, config.rounds + 1):
            chance, outcome = self._chance(number), {}
            if number:  # in round 0 the memory holds only what the teacher did
                last = config.imitation_episodes + number * config.episodes_per_round
                outcome = self._explore(self.agent, range(last - config.episodes_per_round, last), chance)
            steps = config.steps_per_round if number else config.imitation_steps
            loss = self._fit(self.agent, self.optimizer, *self.memory.targets(config.gamma), q_loss, steps, chance)
            yield self._row("dqn" if number else "imitation", self.agent, loss, outcome)

    def _supervision(self) -> Iterator[Row]:
        """Table 4's "w/o RL": as many steps on as many problems, spent on predicting random search's next theorem."""
        config = self.config
        episodes = config.imitation_episodes + config.rounds * config.episodes_per_round
        examples = self._examples(self.problems[:episodes], at_random)
        while left := config.steps - self.steps_done:
            steps, chance = min(left, config.steps_per_round), self._chance(len(self.metrics))
            loss = self._fit(self.agent, self.optimizer, *examples, functional.cross_entropy, steps, chance)
            yield self._row("supervised", self.agent, loss, {})

    def _explore(self, actor: Agent, episodes: range, chance: Random) -> Row:
        """Play episodes, going round the problems, and put their transitions in the memory."""
        config, returns, solved = self.config, [], []
        for first in range(0, len(episodes), EPISODES_AT_ONCE):
            numbers = [episode % len(self.problems) for episode in episodes[first : first + EPISODES_AT_ONCE]]
            starts = [start(self.problems[number]) for number in numbers]
            played = play(actor, starts, self.theorems, epsilon=config.epsilon, steps=config.step_limit, chance=chance)
            for number, episode in zip(numbers, played):
                for before, action, _ in episode.transitions:
                    self.memory.add(number, before, [action])
                returns.append(sum(self.reward(before, after) for before, _, after in episode.transitions))
                solved.append(episode.state.solved)
        return {"reward": round(fmean(returns), 4), "solved": round(fmean(solved), 4)}

    def _examples(self, problems: list[Problem], strategy: Callable[..., None]) -> tuple[list[Data], Tensor]:
        steps = demonstrations(problems, self.theorems, strategy, self.config.seed)
        examples = [(self.agent.encode(state), action) for state, action in steps]
        if not examples:
            raise ValueError(f"search solved none of the {len(problems)} problems, so there is nothing to imitate")
        return [inputs for inputs, _ in examples], torch.tensor([action for _, action in examples])

    def _fit(
        self,
        agent: Agent,
        optimizer: torch.optim.Optimizer,
        inputs: list[Data],
        targets: Tensor,
        loss_of: Loss,
        steps: int,
        chance: Random,
    ) -> float:
        losses = []
        for rows in islice(_batches(inputs, self.config.batch_size, chance), steps):
            optimizer.param_groups[0]["lr"] = self._learning_rate(agent)
            loss = loss_of(agent.forward([inputs[row] for row in rows]), targets[rows].to(self.device))
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(agent.network.parameters(), 1.0)
            optimizer.step()
            losses.append(loss.detach())
            self.steps_done += 1
            self.on_step()
        mean = torch.stack(losses).mean()
        if not mean.isfinite():
            raise RuntimeError(f"training diverged by step {self.steps_done}: lower the learning rate")
        return mean.item()

    def _learning_rate(self, agent: Agent) -> float:
        config = self.config
        first = config.teacher_steps if config.reinforcement and agent is self.agent else 0
        last = config.steps if agent is self.agent else config.teacher_steps
        share = min((self.steps_done - first + 1) / WARM_UP_STEPS, (last - self.steps_done) / (last - first))
        return config.learning_rate * (share if config.anneal else 1)

    def _learner(self, seed: int) -> tuple[Agent, torch.optim.Optimizer]:
        config = self.config
        shape = {name: getattr(config, name) for name in ("reads", "layers", "heads", "width")}
        agent = Agent([theorem.name for theorem in self.theorems], **shape, seed=seed)
        parameters = agent.network.to(self.device).parameters()
        return agent, torch.optim.AdamW(parameters, config.learning_rate, weight_decay=config.weight_decay, fused=True)

    def _chance(self, purpose: object) -> Random:
        return Random(f"{self.config.seed} {purpose}")

    def _row(self, phase: str, agent: Agent, loss: float, outcome: Row) -> Row:
        episodes = play(agent, self.validation, self.theorems, epsilon=0, steps=VALIDATION_TRIES, chance=Random(0))
        row = {"phase": phase, "step": self.steps_done, "loss": round(loss, 5), "reward": None, "solved": None}
        row |= outcome | {"validation": round(fmean(episode.state.solved for episode in episodes), 4)}
        row |= {"memory": len(self.memory.experiences), "seconds": round(time.process_time() - self.began, 1)}
        self.metrics.append(row)
        return row

    def publish(self, folder: Path) -> None:
        self.agent.save(folder / "agent")
        write_whole(folder / "metrics.jsonl", "".join(json.dumps(row) + "\n" for row in self.metrics).encode())

    def save(self, folder: Path) -> None:
        tensors, theorems, config = self.agent.to_checkpoint()
        for number, moments in self.optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer.{number}.{name}": tensor for name, tensor in moments.items()}
        save_checkpoint(folder / "checkpoint", "dqn", tensors, theorems, config | {"memory": self.memory.to_lines()})
        self.publish(folder)

    def resume(self, path: Path) -> None:
        checkpoint = load_checkpoint(path, "dqn")
        saved, now = checkpoint.config.get("training", {}), self.agent.card["training"]
        if changed := [name for name in now if saved.get(name) != now[name]]:
            raise ValueError(f"{path.parent} holds a run that differs in {', '.join(changed)}: train in another folder")
        self.agent.network.load_state_dict(Agent.from_checkpoint(checkpoint).network.state_dict())
        moments: dict[int, dict[str, Tensor]] = {}
        for key, tensor in checkpoint.tensors.items():
            if key.startswith("optimizer."):
                _, number, name = key.split(".")
                moments.setdefault(int(number), {})[name] = tensor
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": moments})
        self.metrics += checkpoint.config["metrics"]
        self.steps_done, self.began = self.metrics[-1]["step"], self.began - self.metrics[-1]["seconds"]
        if self.steps_done < self.config.steps:
            self.memory.restore(checkpoint.config["memory"], self.problems)


def _batches(inputs: Sequence[Data], size: int, chance: Random) -> Iterator[list[int]]:
    """Random batches without end. Sixteen are drawn at a time and dealt by graph size, so that little is padding."""
    while True:
        rows = chance.sample(range(len(inputs)), min(len(inputs), 16 * size))
        rows.sort(key=lambda row: inputs[row].num_nodes)
        batches = [rows[first : first + size] for first in range(0, len(rows), size)]
        yield from chance.sample(batches, len(batches))
