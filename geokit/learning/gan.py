"""The conditional GAN of the evolution paper's section 3.2, which proposes whole theorem sequences for a problem.

A sequence fills a row of slots, each with a theorem or, once it has ended, a blank.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, leaky_relu, one_hot

from geokit.learning.checkpoints import load_checkpoint, save_checkpoint
from geokit.learning.experts import count_predicates
from geokit.problem import Problem
from geokit.search.successors import Successors
from geokit.solver import prepare

LEAK = 0.2  # the slope of LeakyReLU below zero


class SlotEncoder(nn.Module):
    """What both networks begin with: the condition beside each slot, convolutions, and attention over positions."""

    positions: Tensor

    def __init__(self, predicates: int, symbols: int, slots: int, width: int) -> None:
        super().__init__()
        self.condition = nn.Linear(predicates, width)
        self.symbol = nn.Linear(symbols, width, bias=False)
        self.convolutions = nn.ModuleList([nn.Conv1d(2 * width, width, 1), nn.Conv1d(width, width, 3, padding=1)])
        self.attention = nn.MultiheadAttention(width, num_heads=2, batch_first=True)
        # The paper's "positioning encoding": sines and cosines of a slot's number.
        angles = torch.arange(slots)[:, None] / 100 ** torch.linspace(0, 1, width // 2)
        self.register_buffer("positions", torch.cat([angles.sin(), angles.cos()], dim=1), persistent=False)

    def forward(self, condition: Tensor, sequence: Tensor) -> Tensor:
        """(batch, predicates) and one-hot (batch, slots, symbols) give (batch, slots, width)."""
        symbols = _rescaled(self.symbol(sequence))
        conditions = _rescaled(self.condition(condition)).unsqueeze(1).expand_as(symbols)
        x = torch.cat([conditions, symbols], dim=2)
        for convolution in self.convolutions:
            x = convolution(x.mT).mT  # along the slots
            x = leaky_relu(_rescaled(x), LEAK)
        placed = x + self.positions
        attended, _ = self.attention(placed, placed, placed, need_weights=False)
        return placed + attended


def _rescaled(x: Tensor) -> Tensor:
    """Without this, weights clamped to ±0.01 would shrink the signal at every layer, until positions drowned it."""
    return layer_norm(x, x.shape[-1:], eps=1e-8)


class Generator(nn.Module):
    """Turns a purely random sequence into one that suits the problem: it returns logits for each slot."""

    def __init__(self, predicates: int, symbols: int, slots: int, width: int) -> None:
        super().__init__()
        self.reader = SlotEncoder(predicates, symbols, slots, width)
        self.head = nn.Sequential(nn.Linear(width, 2 * width), nn.LeakyReLU(LEAK), nn.Linear(2 * width, symbols))
        self.symbols = symbols
        self.slots = slots

    def forward(self, condition: Tensor, chance: torch.Generator) -> Tensor:
        noise = torch.randint(self.symbols, (len(condition), self.slots), generator=chance)
        random_sequence = one_hot(noise.to(condition.device), self.symbols).float()
        return self.head(self.reader(condition, random_sequence))


class Critic(nn.Module):
    """The discriminator of a Wasserstein GAN: a score with no last activation, higher for an expert's sequence."""

    def __init__(self, predicates: int, symbols: int, slots: int, width: int) -> None:
        super().__init__()
        self.reader = SlotEncoder(predicates, symbols, slots, width)
        self.pool = nn.AvgPool1d(2, ceil_mode=True)  # over neighbouring theorems
        self.head = nn.Linear(width * math.ceil(slots / 2), 1)

    def forward(self, condition: Tensor, sequence: Tensor) -> Tensor:
        pooled = self.pool(self.reader(condition, sequence).mT)
        return self.head(pooled.flatten(1))[:, 0]


def draw_symbols(logits: Tensor, chance: torch.Generator) -> Tensor:
    """A draw from each slot's softmax, as the arg max of its logits plus Gumbel noise."""
    # The noise is drawn on the CPU, so that a seed means the same on every device.
    gumbel = -torch.empty(logits.shape).exponential_(generator=chance).clamp_min(1e-20).log()
    return (logits + gumbel.to(logits.device)).argmax(dim=2)


@dataclass
class SequenceGan:
    """A trained generator, the names of its inputs and outputs, and its experts' statistics for Eq. 2."""

    generator: Generator = field(repr=False)
    predicates: tuple[str, ...] = field(repr=False)
    theorems: tuple[str, ...] = field(repr=False)  # the blank comes after the last
    successors: Successors = field(repr=False)
    training: dict[str, Any] = field(default_factory=dict)

    def condition(self, counts: Mapping[str, int]) -> Tensor:
        """The problem as the networks see it: how often it uses each of the k most frequent predicates."""
        return torch.tensor([math.log2(1 + counts.get(name, 0)) ** 0.5 for name in self.predicates])

    @torch.inference_mode()
    def sample(
        self, problem: Problem, n: int = 20, *, seed: int = 0, theorems: Sequence[str] | None = None
    ) -> list[tuple[str, ...]]:
        """Draw n sequences for a problem, using only `theorems` if given. They may repeat."""
        chance = torch.Generator().manual_seed(seed % 2**63)
        problem, _ = prepare(problem)
        condition = self.condition(count_predicates(problem))
        logits = self.generator(condition.expand(n, -1), chance)
        if theorems is not None:
            banned = [i for i, name in enumerate(self.theorems) if name not in theorems]
            logits[:, :, banned] = -math.inf
        blank = len(self.theorems)
        logits[:, 0, blank] = -1e9  # an empty sequence only if no theorem is allowed
        sequences = []
        for row in draw_symbols(logits, chance).tolist():
            end = [*row, blank].index(blank)
            sequences.append(tuple(self.theorems[symbol] for symbol in row[:end]))
        return sequences

    # The rest saves and loads it.

    def save(self, path: str | Path) -> Path:
        config = {
            "predicates": self.predicates,
            "slots": self.generator.slots,
            "width": self.generator.reader.condition.out_features,
            "successors": self.successors.counts,
            "training": self.training,
        }
        return save_checkpoint(path, "gan", self.generator.state_dict(), self.theorems, config)

    @classmethod
    def load(cls, model: str | Path = "gan") -> SequenceGan:
        """Read a file, or by default the shipped model. Raises `ValueError` if it is missing or damaged."""
        tensors, theorems, config = load_checkpoint(model, "gan")
        try:
            with torch.random.fork_rng(devices=[]):  # loading must not disturb the caller's seeded draws
                generator = Generator(len(config["predicates"]), len(theorems) + 1, config["slots"], config["width"])
            generator.load_state_dict(tensors)
            successors = Successors(config["successors"])
            return cls(generator.eval(), tuple(config["predicates"]), theorems, successors, config["training"])
        except (LookupError, TypeError, RuntimeError) as error:
            raise ValueError(f"the model {model} is damaged: its config does not fit its weights ({error})") from error
