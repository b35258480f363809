"""GeoDRL's training (section 5.1.2): a teacher, imitation of the teacher, then deep Q-learning.

This is fitted Q-iteration, and not Algorithm 1 to the letter:

- Algorithm 1 takes a gradient step after each move. Here a round plays many episodes, computes the target of every
  transition in the memory once, and then takes many gradient steps. Targets that stay fixed for a round do the job
  of DQN's target network.
- Algorithm 1 remembers the chosen action. A memory that probes remembers every action on a visited state, so ε
  decides which states are met, and not which actions are learned.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, smooth_l1_loss
from torch_geometric.data import Data

from geokit.engine import Theorem, start
from geokit.learning.agent import Agent
from geokit.learning.config import TrainingConfig
from geokit.learning.demonstrations import demonstrations
from geokit.learning.environment import reward
from geokit.learning.memory import ReplayBuffer
from geokit.learning.padding import minibatches
from geokit.learning.rollouts import play
from geokit.problem import Problem
from geokit.search.baselines import low_first

EPISODES_AT_ONCE = 128
WARM_UP_STEPS = 30
MOST_GRADIENT_NORM = 1.0


class Round(NamedTuple):
    """What a round reports: who learned, its mean loss, and the means of the episodes that were played."""

    phase: str
    agent: Agent
    loss: float
    reward: float | None = None
    solved: float | None = None


class Learner(NamedTuple):
    agent: Agent
    optimizer: torch.optim.Optimizer
    steps: range  # which of the run's gradient steps are its own


def q_loss(q: Tensor, targets: Tensor) -> Tensor:
    """SmoothL1 of the TD error, Q(s, a) less Eq. 7's target, over the actions that were tried."""
    tried = ~targets.isnan()
    return smooth_l1_loss(q[tried], targets[tried])


class Trainer:
    """The student network, its memory, and the loop that trains it: begin with `rounds`."""

    def __init__(
        self, config: TrainingConfig, problems: list[Problem], theorems: list[Theorem], device: torch.device
    ) -> None:
        self.config = config
        self.problems = Random(config.seed).sample(problems, len(problems))
        self.theorems = theorems
        self.device = device
        self.student = self.new_learner(config.seed, config.student_steps)
        self.reward = partial(reward, alpha=config.alpha, sigma=config.sigma, as_printed=config.penalty_as_printed)
        self.memory = ReplayBuffer(
            self.student.agent, theorems, self.reward, capacity=config.memory, probe=config.probe
        )
        self.steps_done = 0
        self.on_step: Callable[[], object] = lambda: None

    def rounds(self, done: int = 0) -> Iterator[Round]:
        """The training loop. A resumed run skips the rounds that are `done`."""
        config, student, memory = self.config, self.student, self.memory

        # 1. A teacher learns to predict low-first search's next theorem. Its play fills the memory.
        if done < 1:
            chance = self.chance("teacher")
            teacher = self.new_learner(config.seed + 1, range(config.teacher_steps))
            problems = self.problems[: config.teacher_problems]
            inputs, actions = demonstrations(teacher.agent, problems, self.theorems, low_first, config.seed)
            loss = self.fit(teacher, inputs, actions, cross_entropy, config.teacher_steps, chance)
            # The teacher's outputs are class scores, not Q-values, but to play it needs only the highest.
            mean_reward, solved = self.explore(teacher.agent, range(config.imitation_episodes), chance)
            yield Round("teacher", teacher.agent, loss, mean_reward, solved)

        # 2. Imitation: the student learns Q-values from the teacher's transitions, before it plays.
        if done < 2:
            inputs, targets = memory.targets(config.gamma)
            loss = self.fit(student, inputs, targets, q_loss, config.imitation_steps, self.chance(0))
            yield Round("imitation", student.agent, loss)

        # 3. Q-learning: the student plays, the targets are renewed, and it is fitted to them.
        for number in range(max(done - 2, 0), config.rounds):
            chance = self.chance(number + 1)
            played = config.imitation_episodes + number * config.episodes_per_round
            episodes = range(played, played + config.episodes_per_round)
            mean_reward, solved = self.explore(student.agent, episodes, chance)  # Algorithm 1, lines 5–11
            inputs, targets = memory.targets(config.gamma)  # Eq. 7
            loss = self.fit(student, inputs, targets, q_loss, config.steps_per_round, chance)  # line 13
            yield Round("dqn", student.agent, loss, mean_reward, solved)

    def explore(self, agent: Agent, episodes: range, chance: Random) -> tuple[float, float]:
        """Play ε-greedy episodes, taking the problems in turn, and remember their transitions.

        Returns an episode's mean total reward, and the share of them that were solved.
        """
        config = self.config
        totals, solved = [], []
        for first in range(0, len(episodes), EPISODES_AT_ONCE):
            numbers = [episode % len(self.problems) for episode in episodes[first : first + EPISODES_AT_ONCE]]
            starts = [start(self.problems[number]) for number in numbers]
            played = play(agent, starts, self.theorems, epsilon=config.epsilon, steps=config.step_limit, chance=chance)
            for number, episode in zip(numbers, played):
                for before, action, _ in episode.transitions:
                    self.memory.add(number, before, [action])
                totals.append(sum(self.reward(before, after) for before, _, after in episode.transitions))
                solved.append(episode.state.solved)
        return round(fmean(totals), 4), round(fmean(solved), 4)

    def fit(
        self,
        learner: Learner,
        inputs: list[Data],
        targets: Tensor,
        loss_function: Callable[[Tensor, Tensor], Tensor],
        steps: int,
        chance: Random,
    ) -> float:
        """Gradient steps on an endless stream of random minibatches, each of similar sizes. Returns the mean loss."""
        agent, optimizer, own_steps = learner
        losses = []
        for rows in islice(minibatches(inputs, self.config.batch_size, chance), steps):
            q = agent.forward([inputs[row] for row in rows])
            loss = loss_function(q, targets[rows].to(self.device))
            optimizer.param_groups[0]["lr"] = self.learning_rate(own_steps)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(agent.network.parameters(), MOST_GRADIENT_NORM)
            optimizer.step()
            losses.append(loss.detach())
            self.steps_done += 1
            self.on_step()
        mean = torch.stack(losses).mean()
        if not mean.isfinite():
            raise RuntimeError(f"training diverged by step {self.steps_done}: lower the learning rate")
        return mean.item()

    def learning_rate(self, steps: range) -> float:
        """With `anneal`, it warms up and then falls in a straight line over a learner's steps."""
        if not self.config.anneal:
            return self.config.learning_rate
        rising = (self.steps_done - steps.start + 1) / WARM_UP_STEPS
        falling = (steps.stop - self.steps_done) / len(steps)
        return self.config.learning_rate * min(rising, falling)

    def new_learner(self, seed: int, steps: range) -> Learner:
        config = self.config
        names = [theorem.name for theorem in self.theorems]
        agent = Agent(
            names, reads=config.reads, layers=config.layers, heads=config.heads, width=config.width, seed=seed
        )
        parameters = agent.network.to(self.device).parameters()
        optimizer = torch.optim.AdamW(parameters, config.learning_rate, weight_decay=config.weight_decay, fused=True)
        return Learner(agent, optimizer, steps)

    def chance(self, label: int | str) -> Random:
        """Each round has its own random numbers, so that a resumed run equals an unbroken one."""
        return Random(f"{self.config.seed} {label}")
