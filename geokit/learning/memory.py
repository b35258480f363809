"""The experience memory, or replay buffer, and the Bellman target (GeoDRL, section 4.2.4)."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import torch
from torch import Tensor
from torch_geometric.data import Data

from geokit.engine import State, Theorem, apply
from geokit.learning.agent import Agent
from geokit.learning.environment import Reward

Place: TypeAlias = tuple[int, tuple[str, ...]]  # a problem's number, and the steps from its start


def bellman_target(reward: Tensor, best_next: Tensor, terminated: Tensor, gamma: float) -> Tensor:
    """Eq. 7: Q(s, a) = r + γ·max Q(s′, a′).

    Nothing follows a finished problem, so its target is the reward alone. A step limit finishes nothing.
    """
    return reward + gamma * torch.where(terminated, 0.0, best_next)


class Transition(NamedTuple):
    """What an action did to a state."""

    reward: float
    terminated: bool
    next_inputs: Data | None = None  # s′, if the network must be asked for max Q(s′, a′)
    next_value: float = 0.0  # if it need not be


class Experience(NamedTuple):
    """One state's transitions. They are replayed together, since one pass gives all of its Q-values."""

    inputs: Data
    transitions: dict[int, Transition]  # by action


class ReplayBuffer:
    """It holds the network's inputs rather than the engine's states, and forgets the oldest when full."""

    def __init__(
        self, agent: Agent, theorems: Sequence[Theorem], reward: Reward, *, capacity: int, probe: bool
    ) -> None:
        self.agent = agent
        self.theorems = theorems
        self.reward = reward
        self.capacity = capacity
        self.probe = probe
        self.experiences: dict[Place, Experience] = {}

    def add(self, problem: int, state: State, actions: Iterable[int]) -> None:
        """Remember what these actions do to a state (Algorithm 1, line 11); if probing, what all do."""
        place = (problem, state.steps)
        if place not in self.experiences:
            if len(self.experiences) >= self.capacity:
                oldest = next(iter(self.experiences))
                del self.experiences[oldest]
            self.experiences[place] = Experience(self.agent.encode(state), {})
        inputs, transitions = self.experiences[place]

        if self.probe:
            actions = range(len(self.theorems))
        reached = {action: apply(state, self.theorems[action]) for action in actions if action not in transitions}
        solving_rewards = [self.reward(state, after) for after in reached.values() if after.solved]
        for action, after in reached.items():
            reward = self.reward(state, after)
            if after.finished:
                transitions[action] = Transition(reward, True)
            elif self.probe and solving_rewards:
                # Facts only accumulate, so a theorem that solves s would solve s′ too.
                transitions[action] = Transition(reward, False, next_value=max(solving_rewards))
            elif after is state:
                transitions[action] = Transition(reward, False, inputs)
            else:
                transitions[action] = Transition(reward, False, self.agent.encode(after))

    def targets(self, gamma: float) -> tuple[list[Data], Tensor]:
        """Every state's input, and a table of targets: [state, action], NaN where it was not tried."""
        rows, actions, transitions = [], [], []
        for row, experience in enumerate(self.experiences.values()):
            for action, transition in sorted(experience.transitions.items()):
                rows.append(row)
                actions.append(action)
                transitions.append(transition)
        rewards = torch.tensor([one.reward for one in transitions])
        terminated = torch.tensor([one.terminated for one in transitions])
        table = torch.full((len(self.experiences), len(self.theorems)), math.nan)
        table[rows, actions] = bellman_target(rewards, self._best_next(transitions), terminated, gamma)
        return [experience.inputs for experience in self.experiences.values()], table

    def _best_next(self, transitions: list[Transition]) -> Tensor:
        """max Q(s′, a′) for each, by the network as it is. It reads a shared s′ only once."""
        graphs = {id(one.next_inputs): one.next_inputs for one in transitions if one.next_inputs is not None}
        q = self.agent.predict(list(graphs.values()))
        best = dict(zip(graphs, q.amax(dim=1).tolist()))
        values = [one.next_value if one.next_inputs is None else best[id(one.next_inputs)] for one in transitions]
        return torch.tensor(values)
