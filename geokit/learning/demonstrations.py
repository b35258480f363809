"""What a teacher learns from (GeoDRL, section 5.1.2): the solutions that a plain search finds."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import torch
from torch import Tensor
from torch_geometric.data import Data

from geokit.engine import Theorem, apply
from geokit.learning.agent import Agent
from geokit.learning.problem_sets import Opening
from geokit.search.base import OutOfTries, Search, Strategy
from geokit.search.baselines import prune

MOST_TRIES = 300


def demonstrations(
    agent: Agent, problems: Sequence[Opening], theorems: Sequence[Theorem], strategy: Strategy, seed: int
) -> tuple[list[Data], Tensor]:
    """Each step of each solution, as the agent's input and the action taken. Needless steps are cut."""
    names = [theorem.name for theorem in theorems]
    inputs, actions = [], []
    for number, opening in enumerate(problems):
        first = opening.start()
        allowed = [theorem for theorem in theorems if first.figure.is_exact or not theorem.chases]
        search = Search(opening.problem, first, allowed, MOST_TRIES, seed=seed + number)
        with suppress(OutOfTries):
            strategy(search)
        if not search.solutions:
            continue
        search.tries = None  # pruning is free
        state = search.start
        for action in map(names.index, prune(search, search.solutions[0]).steps):
            inputs.append(agent.encode(state))
            actions.append(action)
            state = apply(state, theorems[action])
    if not inputs:
        raise ValueError(f"search solved none of the {len(problems)} problems, so there is nothing to imitate")
    return inputs, torch.tensor(actions)
