"""The experience memory, or replay buffer, and the Bellman target (GeoDRL, section 4.2.4)."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
import torch
from torch import Tensor
from torch_geometric.data import Data

from geokit.engine import State, apply
from geokit.learning.config import TrainingConfig
from geokit.learning.environment import GeometryEnv
from geokit.learning.padding import BATCHES_AT_ONCE, batches_by_size

Place: TypeAlias = tuple[int, tuple[str, ...]]  # a problem's number, and the steps from its start

CORRECTION = 0.5  # Schaul et al.'s β: how much of the bias that priorities bring is undone


def bellman_target(reward: Tensor, best_next: Tensor, terminated: Tensor, gamma: float | Tensor) -> Tensor:
    """Eq. 7: Q(s, a) = r + γ·max Q(s′, a′).

    Nothing follows a finished problem, so its target is the reward alone. A step limit finishes nothing.
    """
    return reward + gamma * torch.where(terminated, 0.0, best_next)


class Move(NamedTuple):
    """Algorithm 1's (s, a, s′, r)."""

    before: State
    action: int
    after: State
    reward: float


@dataclass
class Experience:
    """One state's transitions, by action. They are replayed together, since one pass gives all of its Q-values."""

    inputs: Data  # s, as the network reads it: far smaller than the engine's state
    rewards: np.ndarray  # r, or NaN where the action was not tried
    terminated: np.ndarray
    next_inputs: dict[int, Data] = field(default_factory=dict)  # s′, where it is open and is not s
    moves: dict[int, tuple[int, ...]] = field(default_factory=dict)  # the actions that were played on the way to s′
    priority: float = 1.0
    plan: tuple[int, ...] = ()  # the shortest way to the goal that hindsight has found
    best: tuple[int, ...] = ()  # the actions that begin a way as short


class ReplayBuffer:
    """Algorithm 1's M. When it is full, it forgets the state that was visited longest ago."""

    def __init__(self, env: GeometryEnv, config: TrainingConfig) -> None:
        self.env = env
        self.config = config
        self.experiences: dict[Place, Experience] = {}

    def __len__(self) -> int:
        return len(self.experiences)

    def append(self, problem: int, moves: Sequence[Move]) -> None:
        """Remember a transition. Of several moves, it has their discounted rewards and goes to where the last ends."""
        state, action, *_ = moves[0]
        after = moves[-1].after
        experience = self.visit(problem, state)
        experience.rewards[action] = sum(self.config.gamma**i * move.reward for i, move in enumerate(moves))
        experience.terminated[action] = after.finished
        experience.moves[action] = tuple(move.action for move in moves)
        experience.next_inputs.pop(action, None)
        if not after.finished and after is not state:
            known = self.experiences.get((problem, after.steps))
            experience.next_inputs[action] = known.inputs if known else self.env.observe(after)

    def visit(self, problem: int, state: State) -> Experience:
        place = (problem, state.steps)
        experience = self.experiences.pop(place, None) or self._new_experience(state)
        if len(self.experiences) >= self.config.memory:
            del self.experiences[next(iter(self.experiences))]
        self.experiences[place] = experience
        return experience

    def _new_experience(self, state: State) -> Experience:
        """Probing tries every theorem, and keeps the outcomes that need no further graph: nothing new, or the end."""
        env = self.env
        rewards = np.full(len(env.theorems), math.nan, np.float32)
        terminated = np.zeros(len(env.theorems), bool)
        if self.config.probe:
            for action, theorem in enumerate(env.theorems):
                after = apply(state, theorem)
                if after is state or after.finished:
                    rewards[action] = env.reward(state, after)
                    terminated[action] = after.finished
        return Experience(env.observe(state), rewards, terminated)

    def batches(self, chance: Random) -> Iterator[tuple[list[Experience], Tensor]]:
        """Random batches without end, and each state's weight in the loss. Several are drawn at a time, and dealt by
        size. With priorities, a state is drawn more often if its last TD error was large, and so it weighs less.
        """
        size = self.config.batch_size
        while True:
            experiences = list(self.experiences.values())
            odds = np.array([one.priority for one in experiences]) ** self.config.priorities
            count = size * min(BATCHES_AT_ONCE, math.ceil(len(experiences) / size))
            drawn = chance.choices(range(len(experiences)), odds.tolist(), k=count)
            weights = odds**-CORRECTION
            weights /= weights[drawn].mean()
            batches = batches_by_size([one.inputs for one in experiences], drawn, size)
            for rows in chance.sample(batches, len(batches)):
                yield [experiences[row] for row in rows], torch.tensor(weights[rows], dtype=torch.float32)


def targets_of(batch: Sequence[Experience], value_of: Callable[[list[Data]], Tensor], gamma: float) -> Tensor:
    """Eq. 7 for each [state, action], NaN where it was not tried. `value_of` gives max Q(s′, a′) for some graphs."""
    rewards = np.stack([one.rewards for one in batch])
    terminated = np.stack([one.terminated for one in batch])
    discounts = np.full_like(rewards, gamma)
    graphs = [one.inputs for one in batch]
    leads_to = np.indices(rewards.shape)[0]  # for each action, which of the graphs is s′. A useless one stays at s
    for row, experience in enumerate(batch):
        for action, moves in experience.moves.items():
            discounts[row, action] = gamma ** len(moves)
        for action, inputs in experience.next_inputs.items():
            leads_to[row, action] = len(graphs)
            graphs.append(inputs)
    values = value_of(graphs)

    def beside_values(array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=values.device)

    best_next = values[beside_values(leads_to)]
    return bellman_target(beside_values(rewards), best_next, beside_values(terminated), beside_values(discounts))
