"""The Q-network: a transformer that attends along the logic graph's edges (GeoDRL, section 4.2.3)."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import ClassVar, cast

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch, Data
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import softmax

from geokit.engine import State
from geokit.graph import EDGE_TYPES, NODE_TYPES, WORDS, logic_graph

__all__ = ["EdgeBiasAttention", "QNetwork"]

CELLS_PER_EDGE = 30  # passing one message costs about as much as this many cells of a dense attention matrix


class EdgeBiasAttention(MessagePassing):
    """Eq. 5–6: softmax(QKᵀ/√d + B)·V, where B is a learned number for each type of edge and each head.

    B is 0 from a node to itself and −∞ where there is no edge. PyG's `TransformerConv(edge_dim=...)` is a different
    layer: it adds an edge's embedding to the keys and the values.
    """

    def __init__(self, width: int, heads: int, edge_types: int = len(EDGE_TYPES)) -> None:
        super().__init__(aggr="add", node_dim=0)
        self.heads = heads
        self.project = nn.Linear(width, 3 * width)
        self.edge_bias = nn.Embedding(edge_types, heads)
        self.merge = nn.Linear(width, width)

    def forward(self, x: Tensor, edge_index: Tensor, edge_type: Tensor) -> Tensor:
        """By message passing: each node takes a weighted mean of its own value and its neighbours'."""
        query, key, value = self._projected(x).unbind(1)
        edge_index, weight = self._weights(query, key, edge_index, edge_type)
        return self.merge(self.propagate(edge_index, value=value, weight=weight).flatten(1))

    def message(self, value_j: Tensor, weight: Tensor) -> Tensor:
        return weight.unsqueeze(-1) * value_j

    def weights(self, x: Tensor, edge_index: Tensor, edge_type: Tensor) -> Tensor:
        """[head, i, j]: the share of its attention that node i gives to node j."""
        query, key, _ = self._projected(x).unbind(1)
        (source, target), weight = self._weights(query, key, edge_index, edge_type)
        return weight.new_zeros(len(x), len(x), self.heads).index_put((target, source), weight).permute(2, 0, 1)

    def dense(self, x: Tensor, graphs: Batch) -> Tensor:
        """What `forward` computes, as one padded matrix for each graph. For small graphs this is twice as fast."""
        count, size, heads = graphs.num_graphs, int(graphs.ptr.diff().max()), self.heads
        row = torch.arange(len(x), device=x.device) - graphs.ptr[graphs.batch]
        place, (source, target) = graphs.batch * size + row, graphs.edge_index
        projected = self._projected(x)
        padded = projected.new_zeros(count * size, *projected.shape[1:]).index_copy_(0, place, projected)
        query, key, value = padded.permute(1, 2, 0, 3).reshape(3, heads * count, size, -1)
        bias = x.new_full((heads, count, size, size), -math.inf)
        bias.diagonal(dim1=2, dim2=3).zero_()
        edges = self.edge_bias.weight.T.index_select(1, graphs.edge_type)
        bias = bias.flatten(1).index_copy_(1, place[target] * size + row[source], edges)
        scores = torch.baddbmm(bias.view(-1, size, size), query / math.sqrt(key.size(-1)), key.mT)
        mixed = (scores.softmax(-1) @ value).view(heads, count * size, -1)
        return self.merge(mixed.transpose(0, 1).flatten(1).index_select(0, place))

    def _projected(self, x: Tensor) -> Tensor:
        return self.project(x).view(len(x), 3, self.heads, -1)

    def _weights(self, query: Tensor, key: Tensor, edge_index: Tensor, edge_type: Tensor) -> tuple[Tensor, Tensor]:
        loops = torch.arange(len(query), device=query.device).expand(2, -1)
        source, target = edge_index = torch.cat([edge_index, loops], dim=1)
        bias = nn.functional.pad(self.edge_bias(edge_type), (0, 0, 0, len(query)))
        scores = (query.index_select(0, target) * key.index_select(0, source)).sum(-1) / math.sqrt(key.size(-1))
        return edge_index, softmax(scores + bias, target, num_nodes=len(query))


class Layer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.attention = EdgeBiasAttention(width, heads)
        self.feed_forward = feed_forward(width, width)


def feed_forward(width: int, outputs: int) -> nn.Sequential:
    """As wide inside as outside, which is what gives the paper's 44 M parameters."""
    return nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, outputs))


class QNetwork(nn.Module):
    """From a batch of logic graphs to a Q-value for each graph and each action."""

    # The tables whose rows have names, by the end of their parameter's name. A checkpoint lists the names.
    VOCABULARY: ClassVar = {"node_types.weight": NODE_TYPES, "words.weight": WORDS, "edge_bias.weight": EDGE_TYPES}

    def __init__(self, actions: int, *, layers: int, heads: int, width: int) -> None:
        super().__init__()
        self.node_types = nn.Embedding(len(NODE_TYPES), width)
        self.words = nn.Embedding(len(WORDS), width)
        for table in (self.node_types, self.words):
            nn.init.normal_(table.weight, std=0.2)
        self.layers = nn.ModuleList(Layer(width, heads) for _ in range(layers))
        self.head = feed_forward(width, actions)

    @staticmethod
    def encode(state: State) -> Data:
        return logic_graph(state).to_data()

    def embed(self, graphs: Data) -> Tensor:
        """Eq. 4: a node is the embedding of its type plus those of its attribute's words."""
        return self.node_types(graphs.node_type) + graphs.attributes.float() @ self.words.weight

    def forward(self, graphs: Batch) -> Tensor:
        x = self.embed(graphs)
        *layers, last = cast(Iterable[Layer], self.layers)
        small = graphs.num_graphs * int(graphs.ptr.diff().max()) ** 2 < CELLS_PER_EDGE * graphs.num_edges
        for layer in layers:
            attend, y = layer.attention, layer.norm(x)
            x = x + (attend.dense(y, graphs) if small else attend(y, graphs.edge_index, graphs.edge_type))
            x = x + layer.feed_forward(x)
        # Only [GRAPH] is read in the end, so the last layer passes messages to it alone.
        inward = graphs.edge_type == EDGE_TYPES.index("PartOfGraph")
        x = x + last.attention(last.norm(x), graphs.edge_index[:, inward], graphs.edge_type[inward])
        x = x[graphs.ptr[:-1]]
        return self.head(x + last.feed_forward(x))

    def attention(self, graph: Data) -> Tensor:
        """One graph's attention weights, [layer, head, i, j]. In the last layer only row 0, [GRAPH]'s, has effect."""
        x, found = self.embed(graph), []
        for layer in cast(Iterable[Layer], self.layers):
            inputs = layer.norm(x), graph.edge_index, graph.edge_type
            found.append(layer.attention.weights(*inputs))
            x = x + layer.attention(*inputs)
            x = x + layer.feed_forward(x)
        return torch.stack(found)
