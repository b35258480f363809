"""The `dqn` strategy: beam search under the agent's Q-values (GeoDRL, section 5.1.3)."""

from __future__ import annotations

import heapq
from collections.abc import Hashable
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import NamedTuple

import numpy as np

from geokit.engine import State
from geokit.learning.agent import Agent, load_agent
from geokit.search.base import Search

__all__ = ["BeamNode", "BeamTree", "beam_search", "log_probabilities"]

PATIENCE = 2  # rounds after the first solution, in which to find a shorter or a different one


class BeamNode(NamedTuple):
    """One try. Its outcome is "progress", "useless", "repeat" (of a state met before), "solved" or "contradiction"."""

    id: int
    parent: int | None  # None at the root, whose outcome is "start"
    round: int
    theorem: str | None
    q: float
    probability: float
    score: float
    outcome: str
    state: State


@dataclass(frozen=True)
class BeamTree:
    nodes: list[BeamNode] = field(default_factory=list)  # the root, then every try in order
    beams: list[list[int]] = field(default_factory=list)  # the nodes that were kept after each round, best first

    def __repr__(self) -> str:
        return f"<BeamTree: {len(self.nodes) - 1} tries in {self.nodes[-1].round} rounds>"


def log_probabilities(q: np.ndarray) -> np.ndarray:
    """Eq. 8, in logarithms: the softmax of each state's Q-values."""
    shifted = q - q.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def beam_search(search: Search, *, beam: int = 5, model: str | Path | Agent = "dqn") -> None:
    """Each round, try the `beam` best continuations by Eq. 9: a sequence scores the sum of its log-probabilities.

    As in the MDP, a useless theorem is a step that leaves the state as it was, so its sequence stays in the beam
    and goes on with the next best theorem. No theorem is tried twice on a state. A solution takes up one place.
    """
    agent, names = _agent(beam=beam, model=model), [theorem.name for theorem in search.theorems]
    root = BeamNode(0, None, 0, None, 0.0, 1.0, 0.0, "start", search.start)
    tree = search.record = BeamTree([root])
    met: dict[Hashable, BeamNode] = {root.state.key: root}
    untried: dict[int, dict[int, tuple[float, float]]] = {}  # node → action → (Q, log-probability)
    scores = {} if root.state.finished or not names else {root.id: 0.0}
    patience = PATIENCE
    while scores and search.contradiction is None and patience >= 0:
        new = [node for node in scores if node not in untried]
        q = agent.q_table([tree.nodes[node].state for node in new], names)
        for node, row, logs in zip(new, q.tolist(), log_probabilities(q).tolist()):
            untried[node] = dict(enumerate(zip(row, logs)))
        candidates = [(scores[node] + log, node, a) for node in scores for a, (_, log) in untried[node].items()]
        scores = {}
        for score, parent, action in heapq.nlargest(beam - len(search.solutions), candidates, key=lambda c: c[0]):
            (value, log), before = untried[parent].pop(action), tree.nodes[parent].state
            after = search.apply(before, search.theorems[action])
            outcome = _outcome(before, after, met)
            probability, number = float(np.exp(log)), len(tree.beams) + 1
            child = BeamNode(len(tree.nodes), parent, number, names[action], value, probability, score, outcome, after)
            tree.nodes.append(child)
            if not after.finished:
                scores.setdefault(met.setdefault(after.key, child).id, score)
        tree.beams.append(list(scores))
        patience -= bool(search.solutions)


def _outcome(before: State, after: State, met: dict[Hashable, BeamNode]) -> str:
    if after.finished:
        return "solved" if after.solved else "contradiction"
    return "useless" if after is before else "repeat" if after.key in met else "progress"


def _agent(*, beam: int = 5, model: str | Path | Agent = "dqn") -> Agent:
    if not isinstance(beam, Integral) or beam < 1:
        raise ValueError(f"beam must be a whole number from 1 up, not {beam!r}")
    return load_agent(model)


beam_search.warm_up = _agent  # type: ignore[attr-defined]
