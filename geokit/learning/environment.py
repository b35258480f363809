"""Solving a problem as a Markov decision process (GeoDRL, section 4.2.1)."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Literal, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces

from geokit.engine import State, Theorem, apply
from geokit.graph import EDGE_TYPES, NODE_TYPES, WORDS, logic_graph
from geokit.graph.building import MOST_NODES
from geokit.learning.config import SIGMA
from geokit.learning.problem_sets import Opening, openings
from geokit.problem import Problem
from geokit.theorems import select

__all__ = ["GeometryEnv", "reward"]

Reward: TypeAlias = Callable[[State, State], float]


def reward(
    before: State,
    after: State,
    *,
    alpha: float = 1.0,
    sigma: float = SIGMA,
    as_printed: bool = False,
    useless: float = -1.0,
) -> float:
    """Eq. 1–2: −1 for a theorem that adds nothing; otherwise 1 if it solves the problem, less a penalty for time.

    Time is a count of the conclusions that the step weighed, so that a seeded run repeats. The paper prints the
    penalty as α·exp(−t/σ), which favours slow steps; its text means α·(1 − exp(−t/σ)).
    """
    if after is before:
        return useless
    time = after.work - before.work
    decay = math.exp(-time / sigma)
    penalty = decay if as_printed else 1 - decay
    return float(after.solved) - alpha * penalty


class GeometryEnv(gymnasium.Env[Any, SupportsIndex]):
    """An episode is one problem, an action is the number of a theorem, and an observation is the logic graph.

    A node's features are its type, one-hot, and then its words. For libraries that take no graphs, the "vector"
    observation is log(1 + the sum of the nodes' features). An observation may also be any function of the state.

    `reset(options={"problem": i})` picks from `self.problems`, and `self.state` is the engine's state.
    """

    def __init__(
        self,
        problems: Iterable[Problem | Opening] | str,
        *,
        theorems: Iterable[str | Theorem] | None = None,
        reward: Reward = reward,
        step_limit: int = 30,
        observation: Literal["graph", "vector"] | Callable[[State], Any] = "graph",
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise TypeError("this environment has no render_mode: pass its `state` to geokit.display.draw")
        self.openings = openings(problems)
        self.problems = [opening.problem for opening in self.openings]
        self.theorems = select(theorems)
        self.reward = reward
        self.step_limit = step_limit
        self.action_space = spaces.Discrete(len(self.theorems))  # type: ignore[assignment]
        features = spaces.Box(0, 1, (len(NODE_TYPES) + len(WORDS),), np.float32)
        self.observe: Callable[[State], Any]
        if observation == "graph":
            self.observe = _as_graph
            self.observation_space = spaces.Graph(features, spaces.Discrete(len(EDGE_TYPES)))
        elif observation == "vector":
            self.observe = _as_vector
            self.observation_space = spaces.Box(0, math.log1p(MOST_NODES), features.shape, np.float32)
        elif callable(observation):
            self.observe = observation
            self.observation_space = spaces.Space()
        else:
            raise ValueError(f"an observation is 'graph', 'vector' or a function of the state, not {observation!r}")
        self.state = self.openings[0].start()
        self.steps = 0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        drawn = int(self.np_random.integers(len(self.problems)))
        number = (options or {}).get("problem", drawn)
        self.state = self.openings[number].start()
        self.steps = 0
        return self.observe(self.state), {"problem": number}

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """An episode terminates with an answer or a contradiction, and is truncated at the step limit."""
        theorem = self._theorem(action)
        if self.state.finished:
            raise gymnasium.error.ResetNeeded("this problem is finished: call reset() for another")
        before = self.state
        self.state = after = apply(before, theorem)
        self.steps += 1
        terminated = after.finished
        truncated = not terminated and self.steps >= self.step_limit
        info = {"theorem": theorem.name, "changed": after is not before, "solved": after.solved}
        return self.observe(after), self.reward(before, after), terminated, truncated, info

    def action_masks(self) -> np.ndarray:
        """Which actions add a fact: all of them, if none does. Finding out is a try of every theorem."""
        useful = np.array([apply(self.state, theorem) is not self.state for theorem in self.theorems])
        return useful if useful.any() else ~useful

    def _theorem(self, action: SupportsIndex) -> Theorem:
        """An action may be an integer of Python's, NumPy's or torch's, or an array of one."""
        with suppress(TypeError):
            number = operator.index(action.squeeze() if isinstance(action, np.ndarray) else action)
            if 0 <= number < len(self.theorems):
                return self.theorems[number]
        raise ValueError(f"an action is a whole number from 0 to {len(self.theorems) - 1}, not {action!r}")


def _as_graph(state: State) -> spaces.GraphInstance:
    arrays = logic_graph(state).to_arrays()
    types = np.eye(len(NODE_TYPES))[arrays["node_type"]]
    nodes = np.hstack([types, arrays["attributes"]]).astype(np.float32)
    return spaces.GraphInstance(nodes, arrays["edge_type"], arrays["edge_index"].T)


def _as_vector(state: State) -> np.ndarray:
    return np.log1p(np.asarray(_as_graph(state).nodes).sum(axis=0))


# With no wrappers, which would hide `action_masks` and `state`.
gymnasium.register(
    "geokit/Geometry-v0",
    f"{__name__}:GeometryEnv",
    kwargs={"problems": "builtin"},
    order_enforce=False,
    disable_env_checker=True,
)
