"""Episodes: how the agent chooses a move, and how it plays many problems at once to be measured."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from geokit.engine import State, Theorem, apply
from geokit.learning.agent import Agent


@dataclass
class Episode:
    state: State  # the latest
    transitions: list[tuple[State, int, State]] = field(default_factory=list)  # (before, action, after)

    def add(self, action: int, after: State) -> None:
        self.transitions.append((self.state, action, after))
        self.state = after

    def untried(self, actions: int) -> list[int]:
        """The engine is deterministic, so an action that added nothing to this state never will."""
        useless = {action for before, action, after in self.transitions if before is after is self.state}
        return [action for action in range(actions) if action not in useless]


def epsilon_greedy(q_values: np.ndarray, actions: Sequence[int], epsilon: float, chance: Random) -> int:
    """Explore with probability ε, and otherwise exploit."""
    if chance.random() < epsilon:
        return chance.choice(actions)
    return actions[int(q_values[actions].argmax())]


def play(
    agent: Agent, starts: Sequence[State], theorems: Sequence[Theorem], *, epsilon: float, steps: int, chance: Random
) -> list[Episode]:
    """An ε-greedy episode from each start, with no learning.

    The episodes go in step, so that the network sees one batch for each move.
    """
    names = [theorem.name for theorem in theorems]
    episodes = [Episode(state) for state in starts]
    for _ in range(steps):
        running = [one for one in episodes if not one.state.finished and one.untried(len(theorems))]
        q_table = agent.q_table([episode.state for episode in running], names)
        for episode, q_values in zip(running, q_table):
            action = epsilon_greedy(q_values, episode.untried(len(theorems)), epsilon, chance)
            episode.add(action, apply(episode.state, theorems[action]))
    return episodes
