"""The agent at work on many problems at once (GeoDRL, Algorithm 1)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from geokit.engine import State, Theorem, apply
from geokit.learning.agent import Agent

__all__ = ["Episode", "play"]


@dataclass
class Episode:
    state: State  # the latest
    transitions: list[tuple[State, int, State]] = field(default_factory=list)  # (before, action, after)

    def untried(self, actions: int) -> list[int]:
        """The engine is deterministic, so an action that added nothing to this state is not worth a second try."""
        useless = {action for before, action, _ in self.transitions if before is self.state}
        return [action for action in range(actions) if action not in useless]


def play(
    agent: Agent, starts: Sequence[State], theorems: Sequence[Theorem], *, epsilon: float, steps: int, chance: Random
) -> list[Episode]:
    """An ε-greedy episode from each start. They go in step, so that the network sees one batch for each move."""
    episodes = [Episode(state) for state in starts]
    for _ in range(steps):
        going = [episode for episode in episodes if not episode.state.finished and episode.untried(len(theorems))]
        for episode, q in zip(going, agent.q_table([episode.state for episode in going])):
            actions = episode.untried(len(theorems))
            action = chance.choice(actions) if chance.random() < epsilon else max(actions, key=q.__getitem__)
            after = apply(episode.state, theorems[action])
            episode.transitions.append((episode.state, action, after))
            episode.state = after
    return episodes
