"""Self-imitation (after Oh et al., 2018): once the agent has solved a problem, it looks back for the short way.

The reward cannot tell a step that the proof needs from one that merely adds facts, until the goal's value has been
passed back to both. The engine can, since every fact knows why it holds.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import torch
from torch import Tensor

from geokit.engine import State, Theorem, apply
from geokit.learning.memory import Experience, Move, ReplayBuffer

Plan: TypeAlias = tuple[int, ...]  # actions that reach the goal

TEMPERATURE = 0.1  # Q-values lie close together, so their softmax is sharpened
SHORT = 3  # steps. Any theorem is tried as a way into a plan so short; for a longer one, only its own are


def look_back(memory: ReplayBuffer, problem: int, moves: Sequence[Move]) -> None:
    """From the goal backward, mark each state of a solved episode with its best actions."""
    plan: Plan = ()
    for before, action, after, _ in reversed(moves):
        if after is before:
            continue
        plan = (action, *plan)
        experience = memory.visit(problem, before)
        if not experience.plan or len(plan) < len(experience.plan):
            plans = shortest_plans(before, plan, memory.env.theorems)
            experience.plan = plans[0]
            experience.best = tuple(dict.fromkeys(one[0] for one in plans))
        plan = experience.plan


def shortest_plans(state: State, plan: Plan, theorems: Sequence[Theorem]) -> list[Plan]:
    """Put each other action in front of a plan, drop what the goal then does not rest on, and keep the shortest."""
    number = {theorem.name: action for action, theorem in enumerate(theorems)}

    def follow(actions: Plan) -> State:
        end = state
        for action in actions:
            end = apply(end, theorems[action])
        return end

    while follow(plan[1:]).solved:
        plan = plan[1:]
    plans = [plan]
    for first in range(len(theorems)) if len(plan) <= SHORT else sorted(set(plan)):
        if follow((first,)) is not state and (end := follow((first, *plan))).solved:
            used = tuple(number[end.steps[step - 1]] for step in end.steps_behind_goal() if step > len(state.steps))
            if len(used) <= len(plan) and follow(used).solved:
                plans.append(used)
    fewest = min(map(len, plans))
    return [one for one in plans if len(one) == fewest]


def imitation_loss(q: Tensor, batch: Sequence[Experience]) -> Tensor:
    """For each state, the cross-entropy from the softmax of its Q-values to its best actions. 0 if none is known."""
    shares = torch.zeros(q.shape)
    for row, experience in enumerate(batch):
        if experience.best:
            shares[row, list(experience.best)] = 1 / len(experience.best)
    return -(shares.to(q.device) * (q / TEMPERATURE).log_softmax(dim=1)).sum(dim=1)
