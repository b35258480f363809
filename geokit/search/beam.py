"""The `dqn` strategy: beam search under the agent's Q-values (GeoDRL, section 5.1.3)."""

from __future__ import annotations

import heapq
from collections.abc import Hashable
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from geokit.engine import State
from geokit.learning.agent import Agent, load_agent
from geokit.search.base import Search
from geokit.search.options import require_whole

PATIENCE = 2  # rounds after the first solution, in which to find a shorter or a different one


class Action(NamedTuple):
    """A theorem, and what the agent expects of it in some state."""

    theorem: str
    q: float
    log_probability: float


def log_probabilities(q: np.ndarray) -> np.ndarray:
    """Eq. 8, in logarithms: the softmax of each state's Q-values."""
    shifted = q - q.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def beam_search(search: Search, *, beam: int = 5, model: str | Path | Agent = "dqn") -> None:
    """Each round, try the `beam` best continuations by Eq. 9: the sum of a sequence's log-probabilities.

    As in the MDP, a useless theorem is a step that leaves the state as it was, so its sequence stays
    in the beam, pays that step's log-probability, and goes on with the next best theorem. No theorem is tried
    twice on a state. A state that none of a round's tries lands on leaves the beam.
    """
    agent = _warm_up(beam=beam, model=model)
    theorems = {theorem.name: theorem for theorem in search.theorems}
    tree = search.record = BeamTree.rooted_at(search.start)
    if search.start.finished or not theorems:
        return

    scores = {0: 0.0}  # the beam: each node in it, and the score of the best sequence that leads there
    untried: dict[int, list[Action]] = {}
    patience = PATIENCE
    while scores and patience >= 0 and search.contradiction is None:
        # Ask the agent about the states that are new to the beam, in one batch.
        new = [node for node in scores if node not in untried]
        q = agent.q_table([tree.nodes[node].state for node in new], list(theorems))
        for node, q_values, logs in zip(new, q.tolist(), log_probabilities(q).tolist()):
            untried[node] = [Action(*expected) for expected in zip(theorems.keys(), q_values, logs)]

        # Score every continuation, and take the best. Each solution so far takes up a place.
        candidates = []
        for node, score in scores.items():
            candidates += [(score + action.log_probability, node, action) for action in untried[node]]
        best = heapq.nlargest(beam - len(search.solutions), candidates, key=itemgetter(0))

        # Try them. What they reach is the next beam, where sequences that meet in one state merge.
        scores = {}
        for score, node, action in best:
            untried[node].remove(action)
            after = search.apply(tree.nodes[node].state, theorems[action.theorem])
            tree.add(node, action, score, after)
            if not after.finished:
                # The first node to reach a state stands for it, and `best` is sorted, so the highest score stays.
                scores.setdefault(tree.first_node[after.key], score)
        tree.beams.append(list(scores))
        if search.solutions:
            patience -= 1


def _warm_up(*, beam: int = 5, model: str | Path | Agent = "dqn") -> Agent:
    """The solver calls this before its clock starts."""
    require_whole("beam", beam, 1)
    return load_agent(model)


beam_search.warm_up = _warm_up  # type: ignore[attr-defined]


class BeamNode(NamedTuple):
    """One try."""

    id: int
    parent: int | None  # None at the root
    round: int
    theorem: str | None
    q: float
    probability: float
    score: float
    outcome: str  # "start", "progress", "useless", "repeat" (of a state), "solved" or "contradiction"
    state: State


@dataclass(frozen=True)
class BeamTree:
    """The `record` of a solution by `dqn`."""

    nodes: list[BeamNode] = field(default_factory=list)  # the root, then every try in order
    beams: list[list[int]] = field(default_factory=list)  # the nodes kept after each round, best first
    first_node: dict[Hashable, int] = field(default_factory=dict)  # for each state's key

    @classmethod
    def rooted_at(cls, state: State) -> BeamTree:
        root = BeamNode(0, None, 0, None, q=0.0, probability=1.0, score=0.0, outcome="start", state=state)
        return cls([root], [], {state.key: root.id})

    def add(self, parent: int, action: Action, score: float, state: State) -> None:
        number = len(self.nodes)
        if state.finished:
            outcome = "solved" if state.solved else "contradiction"
        elif state is self.nodes[parent].state:
            outcome = "useless"
        elif state.key in self.first_node:
            outcome = "repeat"
        else:
            outcome = "progress"
            self.first_node[state.key] = number
        probability = float(np.exp(action.log_probability))
        this_round = len(self.beams) + 1
        self.nodes.append(
            BeamNode(number, parent, this_round, action.theorem, action.q, probability, score, outcome, state)
        )

    def __repr__(self) -> str:
        return f"<BeamTree: {len(self.nodes) - 1} tries in {self.nodes[-1].round} rounds>"
