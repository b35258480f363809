"""The experience memory, and the values that the network is trained toward (GeoDRL, section 4.2.4)."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import torch
from torch import Tensor
from torch_geometric.data import Data

from geokit.engine import State, Theorem, apply, start
from geokit.learning.agent import Agent
from geokit.learning.environment import Reward
from geokit.problem import Problem

__all__ = ["Memory", "bellman_target"]

Place: TypeAlias = tuple[int, tuple[str, ...]]  # a problem's number, and the steps from its start


def bellman_target(reward: Tensor, best_next: Tensor, terminated: Tensor, gamma: float) -> Tensor:
    """Eq. 7: Q(s, a) = r + γ·max Q(s′, a′). Nothing follows a finished problem; a step limit finishes nothing."""
    return reward + gamma * torch.where(terminated, 0.0, best_next)


class Experience(NamedTuple):
    """The transitions from one state. They are replayed together, since one pass gives all of its Q-values."""

    inputs: Data
    rewards: list[float]  # for each action; NaN if it was not tried
    successors: dict[int, Data | float]  # unless the action finished the problem: the next state, or its known value


class Memory:
    """It holds the network's inputs rather than the engine's states, and forgets the oldest state when full."""

    def __init__(
        self, agent: Agent, theorems: Sequence[Theorem], reward: Reward, *, capacity: int, probe: bool
    ) -> None:
        self.agent, self.theorems, self.reward = agent, theorems, reward
        self.capacity, self.probe = capacity, probe
        self.experiences: dict[Place, Experience] = {}

    def add(self, problem: int, state: State, actions: Iterable[int]) -> None:
        """Remember what these actions do to a state; if the memory probes, what every action does."""
        actions = range(len(self.theorems)) if self.probe else actions
        place = (problem, state.steps)
        if place not in self.experiences:
            if len(self.experiences) >= self.capacity:
                del self.experiences[next(iter(self.experiences))]
            self.experiences[place] = Experience(self.agent.encode(state), [math.nan] * len(self.theorems), {})
        inputs, rewards, successors = self.experiences[place]
        reached = {action: apply(state, self.theorems[action]) for action in actions if math.isnan(rewards[action])}
        # Facts only accumulate, so a theorem that solves this state would solve the next: that one needs no graph.
        wins = [self.reward(state, after) for after in reached.values() if self.probe and after.solved]
        for action, after in reached.items():
            rewards[action] = self.reward(state, after)
            if not after.finished:
                successors[action] = max(wins) if wins else inputs if after is state else self.agent.encode(after)

    def targets(self, gamma: float) -> tuple[list[Data], Tensor]:
        """Every state's input, and a target for each action that was tried on it (else NaN).

        These stay fixed for a round of training, which is what a frozen target network would give.
        """
        experiences = list(self.experiences.values())
        following = (after for one in experiences for _, after in sorted(one.successors.items()))
        graphs = {id(after): after for after in following if not isinstance(after, float)}
        best = dict(zip(graphs, self.agent.predict(list(graphs.values())).amax(1).tolist()))
        values = [[math.nan] * len(self.theorems) for _ in experiences]
        for row, one in zip(values, experiences):
            for action, after in one.successors.items():
                row[action] = after if isinstance(after, float) else best[id(after)]
        rewards, best_next = torch.tensor([one.rewards for one in experiences]), torch.tensor(values)
        return [one.inputs for one in experiences], bellman_target(rewards, best_next, best_next.isnan(), gamma)

    def to_lines(self) -> list[str]:
        """Enough for `restore` to build it all again: each problem's number, which actions were tried, the steps."""
        return [
            " ".join([str(problem), "".join("01"[not math.isnan(reward)] for reward in one.rewards), *steps])
            for (problem, steps), one in self.experiences.items()
        ]

    def restore(self, lines: Iterable[str], problems: Sequence[Problem]) -> None:
        by_name = {theorem.name: theorem for theorem in self.theorems}
        for number, tried, *steps in map(str.split, lines):
            state = start(problems[int(number)])
            for name in steps:
                state = apply(state, by_name[name])
            self.add(int(number), state, [action for action, mark in enumerate(tried) if mark == "1"])
