"""The learned ranking of auxiliary points: the Q-network's layers read the figure, and each proposal reads them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import scatter

from geokit.engine import State, clock
from geokit.engine.auxiliary.proposing import Proposal
from geokit.engine.auxiliary.ranking import by_landings
from geokit.engine.effort import count_passes
from geokit.learning.checkpoints import load_checkpoint, save_checkpoint
from geokit.learning.loading import load_shared
from geokit.learning.network import EdgeBiasAttention, TransformerLayer, feed_forward
from geokit.learning.point_graph import EDGES, LINKS, NODE_FEATURES, PROPOSAL_FEATURES, RELATED, Encoder
from geokit.storage import CHECKPOINT

KIND = "points"
VOCABULARY = {"nodes": NODE_FEATURES, "edges": EDGES, "proposals": PROPOSAL_FEATURES, "links": LINKS}
HEADS = 4
CELLS = 100_000  # proposals times the figure's nodes in one pass, to bound the memory
MOST_PASSES = 3  # in a crowded figure, more would cost more than they save, so the heuristic's worst are not read
UNREAD = -100.0  # their score


class PointNetwork(nn.Module):
    """From a batch of `PointGraph`s to a score for each proposal."""

    def __init__(self, layers: int, width: int) -> None:
        super().__init__()
        self.nodes = nn.Linear(len(NODE_FEATURES), width)
        self.layers = nn.ModuleList(TransformerLayer(width, HEADS) for _ in range(layers))
        for layer in self.layers:
            layer.attention = EdgeBiasAttention(width, HEADS, len(EDGES))
        self.norm = nn.LayerNorm(width)
        self.links = nn.Embedding(len(LINKS), width)
        nn.init.normal_(self.links.weight, mean=0.5, std=0.2)
        self.proposals = nn.Linear(len(PROPOSAL_FEATURES), width)
        self.merge = nn.Linear(2 * width, width)
        self.head = feed_forward(width, 1)

    def forward(self, graphs: Batch) -> Tensor:
        x = self.nodes(graphs.x)
        for layer in self.layers:
            x = layer(x, graphs)
        # A proposal takes two means: of what it is made from, and of what it would be related to. A link's type says
        # which of a node's features pass along it.
        source, target = graphs.link_index
        messages = self.norm(x).index_select(0, source) * self.links(graphs.link_type)
        slots = 2 * target + (graphs.link_type < len(RELATED))
        count = len(graphs.proposals)
        means = scatter(messages, slots, dim_size=2 * count, reduce="mean").view(count, -1)
        return self.head(self.proposals(graphs.proposals) + self.merge(means)).squeeze(1)


@dataclass(eq=False)
class PointRanker:
    """A ranking, to pass as `ranking=`. `training` records how it was made."""

    network: PointNetwork
    training: dict[str, Any] = field(default_factory=dict)

    @torch.no_grad()
    def __call__(self, state: State, proposals: Sequence[Proposal]) -> list[float]:
        encoder = Encoder(state, proposals)
        at_a_time = CELLS // encoder.nodes
        rows = np.arange(len(proposals))
        if len(rows) > MOST_PASSES * at_a_time:
            rows = np.argsort(by_landings(state, proposals))[-MOST_PASSES * at_a_time :]
        scores = np.full(len(proposals), UNREAD)
        for first in range(0, len(rows), at_a_time):
            clock.check()
            some = rows[first : first + at_a_time]
            graphs = Batch.from_data_list([encoder.graph([proposals[row] for row in some])])
            count_passes(1)
            scores[some] = self.network(graphs.to(self.network.nodes.weight.device)).tolist()
        return scores.tolist()

    def save(self, path: str | Path) -> Path:
        sizes = {"layers": len(self.network.layers), "width": self.network.nodes.out_features}
        config = {"network": sizes, "vocabulary": VOCABULARY, "training": self.training}
        return save_checkpoint(path, KIND, self.network.state_dict(), (), config)


def load_point_ranker(model: str | Path = KIND) -> PointRanker:
    """The shipped one, or a checkpoint of `geokit train points`. Raises `ValueError`."""
    return load_shared(_read, model, KIND)


def _read(path: Path) -> PointRanker:
    tensors, _, config = load_checkpoint(path, KIND)
    with CHECKPOINT.reading(path):
        changed = [name for name, words in VOCABULARY.items() if tuple(config["vocabulary"][name]) != words]
    if changed:
        raise ValueError(f"{path} has other words for the graph's {changed[0]}: run `geokit train points` again")
    with CHECKPOINT.reading(path, RuntimeError), torch.random.fork_rng(devices=[]):
        network = PointNetwork(**config["network"])
        network.load_state_dict(tensors)
        return PointRanker(network.eval(), config["training"])
