"""Table 4's "w/o GLG": the state as a sequence of literals, read by an ordinary transformer."""

from __future__ import annotations

import math
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any, ClassVar

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch, Data
from torch_geometric.utils import to_dense_batch

from geokit.engine import Equation, State
from geokit.engine.definitions import ARRANGEMENT
from geokit.engine.statements import Operation, Quantity
from geokit.graph.vocabulary import CENTRES, COMMON_ANGLES, MEASURES, SHAPES
from geokit.learning.network import feed_forward, in_full_precision
from geokit.theorems import THEOREMS

MOST_TOKENS = 128
TOKENS = (
    *("[GRAPH]", "[other]", "Find", "Line", "Circle", "=", "number", *map(str, COMMON_ANGLES)),
    *("+", "-", "*", "/", "^", "sqrt", "pi", "sin", "cos", "tan", "length", "angle", "variable", "label", "region"),
    *("parallel", "perpendicular", "similar", "congruent", "tangent", "midpoint", "bisector"),
    *dict.fromkeys([*MEASURES, *SHAPES, *CENTRES]),
    *ascii_uppercase,
    *ascii_uppercase.lower(),
    *(f"used {name}" for name in THEOREMS),
)
_NUMBER = {token: number for number, token in enumerate(TOKENS)}


def tokens_of(state: State) -> list[str]:
    """The goal, the theorems used, the givens, the drawing and what was concluded, each in prefix form."""
    implied = {rule.reason for rule in ARRANGEMENT.rules}  # the lines and circles say as much
    facts = [fact for fact in state.facts if fact.new and fact.reason not in implied]
    drawing = [("Line", line) for line in state.figure.lines]
    drawing += [("Circle", (circle.centre, *circle.points)) for circle in state.figure.circles]
    givens = [fact.statement for fact in facts if fact.kind == "given"]
    concluded = [fact.statement for fact in reversed(facts) if fact.kind != "given"]
    used = [f"used {name}" for name in state.steps]
    return list(_tokens(["[GRAPH]", "Find", state.goal, used, givens, drawing, concluded]))[:MOST_TOKENS]


def _tokens(item: Any) -> Iterator[str]:
    if isinstance(item, Quantity):
        yield from _tokens([item.kind, item.names])
    elif isinstance(item, Operation):
        yield from _tokens([item.operator, item.operands])
    elif isinstance(item, tuple | list):
        if isinstance(item, Equation):
            yield "="
        for part in item:
            yield from _tokens(part)
    elif isinstance(item, str):
        yield item if item in _NUMBER else "[other]"
    elif item in COMMON_ANGLES:
        yield str(int(item))
    else:
        yield "number"


class LiteralNetwork(nn.Module):
    """The same size and use as `QNetwork`, but every token attends to every other, and points have names."""

    VOCABULARY: ClassVar = {"tokens.weight": TOKENS}

    def __init__(self, actions: int, *, layers: int, heads: int, width: int, votes: bool = False) -> None:
        super().__init__()
        self.tokens = nn.Embedding(len(TOKENS), width)
        self.positions = nn.Embedding(MOST_TOKENS, width)
        for table in (self.tokens, self.positions):
            nn.init.normal_(table.weight, std=0.2)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(width, heads, width, dropout=0, batch_first=True, norm_first=True)
            for _ in range(layers)
        )
        self.head = feed_forward(width, actions)
        self.votes = feed_forward(width, actions) if votes else None

    @staticmethod
    def encode(state: State) -> Data:
        tokens = torch.tensor([_NUMBER[token] for token in tokens_of(state)])
        return Data(tokens=tokens, num_nodes=len(tokens))

    def forward(self, sequences: Batch) -> Tensor:
        x, real = to_dense_batch(self.tokens(sequences.tokens), sequences.batch)
        x = x + self.positions.weight[: x.size(1)]
        for layer in self.layers:
            x = layer(x, src_key_padding_mask=~real)
        q = in_full_precision(self.head, x[:, 0])
        if self.votes is None:
            return q
        return q + in_full_precision(self.votes, x).masked_fill(~real[..., None], -math.inf).amax(dim=1)
