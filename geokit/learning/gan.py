"""The conditional GAN of the evolution paper's section 3.2, which proposes whole theorem sequences for a problem.

A sequence fills a row of slots, each with a theorem or, once it has ended, a blank.
"""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, leaky_relu, one_hot

from geokit.engine import State, start
from geokit.engine.effort import count_passes
from geokit.learning.checkpoints import load_checkpoint, save_checkpoint
from geokit.learning.condition import count_details, count_predicates
from geokit.learning.ordered_generator import OrderedGenerator, draw_symbols
from geokit.problem import Problem
from geokit.search.successors import Successors
from geokit.solver import prepare

LEAK = 0.2  # the slope of LeakyReLU below zero
UNLIKELY = -1e9  # as a logit: chosen only if all else is forbidden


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
    """The paper's generator. It turns a purely random sequence into one that suits the problem."""

    def __init__(self, predicates: int, symbols: int, slots: int, width: int) -> None:
        super().__init__()
        self.reader = SlotEncoder(predicates, symbols, slots, width)
        self.head = nn.Sequential(nn.Linear(width, 2 * width), nn.LeakyReLU(LEAK), nn.Linear(2 * width, symbols))
        self.symbols = symbols
        self.slots = slots
        self.width = width

    def forward(self, condition: Tensor, chance: torch.Generator) -> Tensor:
        """The logits of each symbol in each slot: (batch, slots, symbols)."""
        noise = torch.randint(self.symbols, (len(condition), self.slots), generator=chance)
        random_sequence = one_hot(noise.to(condition.device), self.symbols).float()
        return self.head(self.reader(condition, random_sequence))

    def draw(self, condition: Tensor, chance: torch.Generator, penalty: Tensor) -> tuple[Tensor, Tensor]:
        """Logits and symbols for each slot. `penalty`, (slots, symbols), is added to the logits."""
        logits = self(condition, chance) + penalty
        return logits, draw_symbols(logits, chance)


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


@dataclass
class SequenceGan:
    """A trained generator, the names of its inputs and outputs, and its experts' statistics for Eq. 2."""

    generator: Generator | OrderedGenerator = field(repr=False)
    predicates: tuple[str, ...] = field(repr=False)  # and after them, the details
    theorems: tuple[str, ...] = field(repr=False)  # the blank comes after the last
    successors: Successors = field(repr=False)
    training: dict[str, Any] = field(default_factory=dict)

    @property
    def plain_predicates(self) -> tuple[str, ...]:
        """Without the details, whose names have spaces or brackets."""
        return tuple(name for name in self.predicates if name.isalnum())

    def condition(self, counts: Mapping[str, int]) -> Tensor:
        """The problem as the networks see it: its count of each predicate and detail that the model knows."""
        return torch.tensor([math.log2(1 + counts.get(name, 0)) ** 0.5 for name in self.predicates])

    def condition_of(self, problem: Problem, first: State | None = None) -> Tensor:
        """A caller who has the problem's `first` state, and so its literals, saves the work of reading it again."""
        if first is None:
            problem, _ = prepare(problem)
        counts = count_predicates(problem)
        if self.predicates != self.plain_predicates:
            counts |= count_details(problem, first or start(problem))
        return self.condition(counts)

    @torch.inference_mode()
    def sample(
        self,
        problem: Problem,
        n: int = 20,
        *,
        seed: int = 0,
        theorems: Sequence[str] | None = None,
        first: State | None = None,
    ) -> list[tuple[str, ...]]:
        """Draw n sequences for a problem, using only `theorems` if given. They may repeat."""
        chance = torch.Generator().manual_seed(seed % 2**63)
        conditions = self.condition_of(problem, first).expand(n, -1)
        _, symbols = self.generator.draw(conditions, chance, self.penalty(theorems))
        count_passes(n)
        return [self.names(row) for row in symbols.tolist()]

    def penalty(self, theorems: Sequence[str] | None = None) -> Tensor:
        """For each slot, what to add to the logits so that only these theorems are drawn, and at least one."""
        penalty = torch.zeros(self.generator.slots, self.generator.symbols)
        if theorems is not None:
            banned = [i for i, name in enumerate(self.theorems) if name not in theorems]
            penalty[:, banned] = -math.inf
        penalty[0, -1] = UNLIKELY
        return penalty

    def names(self, symbols: Sequence[int]) -> tuple[str, ...]:
        """The theorems before the first blank."""
        blank = len(self.theorems)
        end = [*symbols, blank].index(blank)
        return tuple(self.theorems[symbol] for symbol in symbols[:end])

    # The rest says what it does not know, and saves and loads it.

    def warn_of_unknown(self, problem: Problem, theorems: Iterable[str]) -> None:
        """For a strategy that relies on its proposals. Evolution does not, as an intervention can reach any theorem."""
        if unknown := [name for name in theorems if name not in self.theorems]:
            cause = f"this generator was trained without {len(unknown)} of the theorems, such as {unknown[0]}"
            warnings.warn(f"{cause}, and never proposes them: train it again", stacklevel=1)
        known = self.plain_predicates
        if len(known) < self.training.get("top_predicates", 0):  # else the rare ones were left out on purpose
            for name in sorted(count_predicates(problem).keys() - known):
                warnings.warn(f"this generator never met the predicate {name}, and ignores it", stacklevel=1)

    def save(self, path: str | Path) -> Path:
        config = {
            "predicates": self.predicates,
            "ordered": isinstance(self.generator, OrderedGenerator),
            "slots": self.generator.slots,
            "width": self.generator.width,
            "successors": self.successors.counts,
            "training": self.training,
        }
        halved = {name: weights.half() for name, weights in self.generator.state_dict().items()}
        return save_checkpoint(path, "gan", halved, self.theorems, config)

    @classmethod
    def load(cls, model: str | Path = "gan") -> SequenceGan:
        """Read a file, or by default the shipped model. Raises `ValueError` if it is missing or damaged."""
        tensors, theorems, config = load_checkpoint(model, "gan")
        try:
            network = OrderedGenerator if config.get("ordered") else Generator
            with torch.random.fork_rng(devices=[]):  # loading must not disturb the caller's seeded draws
                generator = network(len(config["predicates"]), len(theorems) + 1, config["slots"], config["width"])
            generator.load_state_dict(tensors)
            successors = Successors(config["successors"])
            return cls(generator.eval(), tuple(config["predicates"]), theorems, successors, config["training"])
        except (AttributeError, LookupError, TypeError, RuntimeError) as error:
            raise ValueError(f"the model {model} is damaged: its config does not fit its weights ({error})") from error
