"""An agent with its optimizer: what turns a loss into a gradient step."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch_geometric.data import Data

from geokit.learning.agent import Agent
from geokit.learning.config import TrainingConfig
from geokit.learning.padding import minibatches

WARM_UP_STEPS = 30
MOST_GRADIENT_NORM = 1.0


class Learner:
    """It is to take `steps` gradient steps in all, and has taken `done`."""

    def __init__(self, agent: Agent, config: TrainingConfig, steps: int, device: torch.device) -> None:
        self.agent = agent
        self.config = config
        self.steps = steps
        self.done = 0
        self.on_step: Callable[[], object] = lambda: None
        self.losses: list[Tensor] = []
        parameters = agent.network.to(device).parameters()
        self.optimizer = torch.optim.AdamW(
            parameters, config.learning_rate, weight_decay=config.weight_decay, fused=True
        )

    def q_values(self, inputs: list[Data]) -> Tensor:
        """A pass to learn from. Layers such as dropout are on for this alone."""
        with self._training():
            return self.agent.forward(inputs)

    def descend(self, loss: Tensor) -> None:
        self.optimizer.param_groups[0]["lr"] = self.learning_rate()
        self.optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.agent.network.parameters(), MOST_GRADIENT_NORM)
        self.optimizer.step()
        self.losses.append(loss.detach())
        self.done += 1
        self.on_step()

    def imitate(self, inputs: list[Data], actions: Tensor, steps: int, chance: Random) -> None:
        """Supervised learning: the outputs are then class scores, not Q-values."""
        for rows in islice(minibatches(inputs, self.config.batch_size, chance), steps):
            scores = self.q_values([inputs[row] for row in rows])
            self.descend(cross_entropy(scores, actions[rows].to(scores.device)))

    def learning_rate(self) -> float:
        """With `anneal`, it warms up and then falls in a straight line."""
        if not self.config.anneal:
            return self.config.learning_rate
        rising = (self.done + 1) / WARM_UP_STEPS
        falling = 1 - self.done / self.steps
        return self.config.learning_rate * min(rising, falling)

    def mean_loss(self) -> float | None:
        """Since it was last asked for. A GPU has to stop and report it, so that is once in a round."""
        losses, self.losses = self.losses, []
        if not losses:
            return None
        mean = torch.stack(losses).mean()
        if not mean.isfinite():
            raise RuntimeError(f"training diverged by step {self.done}: lower the learning rate")
        return round(mean.item(), 5)

    @contextmanager
    def _training(self) -> Iterator[None]:
        self.agent.network.train()
        try:
            yield
        finally:
            self.agent.network.eval()
