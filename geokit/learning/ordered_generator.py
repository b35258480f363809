"""A generator for long sequences, which writes one theorem after another.

The paper's generator fills all its slots at once, so it cannot see that it has already used a theorem, or that
"prove similar" stands in the slot before. This one reads each theorem back before it chooses the next.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn


def draw_symbols(logits: Tensor, chance: torch.Generator) -> Tensor:
    """A draw from each softmax, as the arg max of its logits plus Gumbel noise."""
    # The noise is drawn on the CPU, so that a seed means the same on every device.
    gumbel = -torch.empty(logits.shape).exponential_(generator=chance).clamp_min(1e-20).log()
    return (logits + gumbel.to(logits.device)).argmax(dim=-1)


class OrderedGenerator(nn.Module):
    """A recurrent network (a GRU). The last symbol is the blank, which also stands before the first theorem."""

    def __init__(self, predicates: int, symbols: int, slots: int, width: int) -> None:
        super().__init__()
        self.condition = nn.Sequential(nn.Linear(predicates, width), nn.ReLU())
        self.symbol = nn.Embedding(symbols, width // 2)
        self.memory = nn.GRUCell(width // 2, width)
        self.head = nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, symbols))
        self.symbols = symbols
        self.slots = slots
        self.width = width

    def forward(self, condition: Tensor, written: Tensor) -> Tensor:
        """Each slot's logits, had the slots before it held what is `written` there: (batch, slots, symbols)."""
        problem, memory, previous = self.begin(condition)
        logits = []
        for slot in range(written.shape[1]):
            choice, memory = self.step(problem, memory, previous)
            logits.append(choice)
            previous = written[:, slot]
        return torch.stack(logits, dim=1)

    def draw(self, condition: Tensor, chance: torch.Generator, penalty: Tensor) -> tuple[Tensor, Tensor]:
        """Logits and symbols for each slot. `penalty`, (slots, symbols), is added to the logits."""
        problem, memory, previous = self.begin(condition)
        logits = []
        symbols = []
        for slot in range(self.slots):
            choice, memory = self.step(problem, memory, previous)
            logits.append(choice + penalty[slot])
            previous = draw_symbols(logits[-1], chance)
            symbols.append(previous)
        return torch.stack(logits, dim=1), torch.stack(symbols, dim=1)

    def begin(self, condition: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The problem as a vector, the first memory, and the blank."""
        problem = self.condition(condition)
        blank = torch.full((len(condition),), self.symbols - 1, device=condition.device)
        return problem, problem.tanh(), blank

    def step(self, problem: Tensor, memory: Tensor, previous: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the next symbol, and the memory once it has taken in the previous one."""
        memory = self.memory(self.symbol(previous), memory)
        return self.head(torch.cat([problem, memory], dim=1)), memory
