"""The `dqn` strategy: beam search under the agent's Q-values (GeoDRL, section 5.1.3)."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from geokit.engine import State
from geokit.learning.agent import Agent, load_agent
from geokit.search.base import Search
from geokit.search.options import require_whole
from geokit.theorems import THEOREMS

PATIENCE = 2  # rounds after the first solution, in which to find a shorter or a different one

# From a state and its Q-values, to what each theorem adds to a sequence's score.
Scorer: TypeAlias = Callable[[State, Mapping[str, float]], Mapping[str, float]]


class Action(NamedTuple):
    """A theorem, and what the agent expects of it in some state."""

    theorem: str
    q: float
    log_probability: float


def log_probabilities(q: np.ndarray) -> np.ndarray:
    """Eq. 8, in logarithms: the softmax of each state's Q-values."""
    shifted = q - q.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def beam_search(
    search: Search,
    *,
    beam: int = 5,
    model: str | Path | Agent = "dqn",
    monotone: bool = True,
    scorer: Scorer | None = None,
) -> None:
    """Each round has `beam` places, and each place goes to the best continuation that is left, by Eq. 9.

    The paper fills them round by round. A wide beam then pays for all its places in every round, and may crowd out the
    sequence that a narrow one would have finished. A `monotone` search fills the first place of every round, then the
    second of every round, and so on. It begins with all that a narrower one does, so it never does worse.
    """
    agent = _warm_up(beam=beam, model=model, scorer=scorer)
    rounds = Rounds(search, agent, scorer)
    if monotone:
        for _ in range(beam):
            for number in count():
                if not rounds.fill_a_place(number):
                    break
            if not search.solutions and scorer is None:  # facts only accumulate, so where one sequence runs dry, all do
                return
    else:
        for number in count():
            places = beam - len(search.solutions)  # each solution so far takes up a place
            filled = [rounds.fill_a_place(number) for _ in range(places)]
            if not any(filled):
                return


class Rounds:
    """`scores[n]` is the beam after n rounds: its nodes, each with the score of a sequence that leads there.

    As in the MDP, a useless theorem is a step that leaves the state as it was, so its sequence stays in the beam, pays
    that step's log-probability, and goes on with the next best theorem. No theorem is tried twice on a state.
    """

    def __init__(self, search: Search, agent: Agent, scorer: Scorer | None) -> None:
        self.search = search
        self.agent = agent
        self.scorer = scorer
        self.theorems = {theorem.name: theorem for theorem in search.theorems}
        self.tree = search.record = BeamTree.rooted_at(search.start)
        self.scores: list[dict[int, float]] = [{0: 0.0}]
        self.untried: dict[int, list[Action]] = {}  # for each node, best first
        self.last_round = math.inf
        if search.start.finished or not self.theorems:
            self.last_round = 0

    def fill_a_place(self, number: int) -> bool:
        """Try the best continuation of the beam after so many rounds. Says whether that sequence can go on."""
        if number >= self.last_round or self.search.contradiction is not None:
            return False
        scores = self.scores[number]
        self._ask_about([node for node in scores if node not in self.untried])
        candidates = {
            node: score + self.untried[node][0].log_probability for node, score in scores.items() if self.untried[node]
        }
        if not candidates:
            return False
        node = max(candidates, key=candidates.__getitem__)
        action = self.untried[node].pop(0)
        after = self.search.apply(self.tree.nodes[node].state, self.theorems[action.theorem])
        self.tree.add(node, number + 1, action, candidates[node], after)
        if after.finished:
            self.last_round = min(self.last_round, number + 1 + PATIENCE)
            return False
        if number + 1 == len(self.scores):
            self.scores.append({})
        # Sequences that meet in one state merge: the first node to reach it stands for it.
        self.scores[number + 1].setdefault(self.tree.first_node[after.key], candidates[node])
        self.tree.beams[number] = list(self.scores[number + 1])
        return True

    def _ask_about(self, nodes: list[int]) -> None:
        """The states that are new to the beam go through the network in one batch."""
        if not nodes:
            return
        names = list(self.theorems)
        states = [self.tree.nodes[node].state for node in nodes]
        q = self.agent.q_table(states, names)
        for node, state, q_values, logs in zip(nodes, states, q.tolist(), log_probabilities(q).tolist()):
            if self.scorer is not None:
                logs = _scored(self.scorer, state, dict(zip(names, q_values)))
            actions = [action for action in map(Action, names, q_values, logs) if action.log_probability > -math.inf]
            self.untried[node] = sorted(actions, key=attrgetter("log_probability"), reverse=True)


def _scored(scorer: Scorer, state: State, q_values: dict[str, float]) -> list[float]:
    """A theorem that the scorer leaves out is not tried, nor is one that the search may not use."""
    scores = scorer(state, q_values)
    if not isinstance(scores, Mapping):
        raise ValueError("a scorer must return a dict from the names of theorems to their scores")
    for name in scores:
        if name not in q_values and name not in THEOREMS:
            raise ValueError(f"the scorer gave a score to {name!r}, which is no theorem's name")
    return [float(scores.get(name, -math.inf)) for name in q_values]


def _warm_up(*, beam: int = 5, model: str | Path | Agent = "dqn", scorer: Scorer | None = None, **_: object) -> Agent:
    """The solver calls this before its clock starts."""
    require_whole("beam", beam, 1)
    if scorer is not None and not callable(scorer):
        raise ValueError(f"scorer must be a function of a state and its Q-values, not {scorer!r}")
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
    beams: list[list[int]] = field(default_factory=list)  # the nodes kept after each round, by place
    first_node: dict[Hashable, int] = field(default_factory=dict)  # for each state's key

    @classmethod
    def rooted_at(cls, state: State) -> BeamTree:
        root = BeamNode(0, None, 0, None, q=0.0, probability=1.0, score=0.0, outcome="start", state=state)
        return cls([root], [], {state.key: root.id})

    def add(self, parent: int, this_round: int, action: Action, score: float, state: State) -> None:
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
        probability = math.exp(min(action.log_probability, 0))  # a scorer's own numbers may be no logarithms
        if this_round > len(self.beams):
            self.beams.append([])
        self.nodes.append(
            BeamNode(number, parent, this_round, action.theorem, action.q, probability, score, outcome, state)
        )

    def __repr__(self) -> str:
        return f"<BeamTree: {len(self.nodes) - 1} tries in {len(self.beams)} rounds>"
