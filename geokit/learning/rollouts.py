"""The agent at work on many problems at once (GeoDRL, Algorithm 1)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from geokit.engine import State, Theorem, apply
from geokit.learning.agent import Agent


@dataclass
class Episode:
    state: State  # the latest
    transitions: list[tuple[State, int, State]] = field(default_factory=list)  # (before, action, after)

    def untried(self, actions: int) -> list[int]:
        """The engine is deterministic, so an action that added nothing to this state never will."""
        useless = {action for before, action, after in self.transitions if before is after is self.state}
        return [action for action in range(actions) if action not in useless]


def play(
    agent: Agent, starts: Sequence[State], theorems: Sequence[Theorem], *, epsilon: float, steps: int, chance: Random
) -> list[Episode]:
    """An ε-greedy episode from each start: Algorithm 1, lines 4–10.

    The episodes go in step, so that the network sees one batch for each move.
    """
    episodes = [Episode(state) for state in starts]
    for _ in range(steps):
        running = [one for one in episodes if not one.state.finished and one.untried(len(theorems))]
        q_table = agent.q_table([episode.state for episode in running])
        for episode, q_values in zip(running, q_table):
            actions = episode.untried(len(theorems))
            action = actions[q_values[actions].argmax()]  # exploit
            if chance.random() < epsilon:
                action = chance.choice(actions)  # or explore
            after = apply(episode.state, theorems[action])
            episode.transitions.append((episode.state, action, after))
            episode.state = after
    return episodes
