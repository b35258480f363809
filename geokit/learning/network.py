"""The Q-network: a transformer that attends along the logic graph's edges (GeoDRL, section 4.2.3)."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import ClassVar, cast

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch, Data
from torch_geometric.nn import MessagePassing, global_max_pool
from torch_geometric.utils import softmax

from geokit.engine import State
from geokit.graph import EDGE_TYPES, NODE_TYPES, WORDS, logic_graph
from geokit.learning.padding import dense_attention, dense_is_faster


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
        """PyG calls this with the value at each edge's source, and adds up the results at its target."""
        return weight.unsqueeze(-1) * value_j

    def _projected(self, x: Tensor) -> Tensor:
        """[node, query or key or value, head, d]"""
        return self.project(x).view(len(x), 3, self.heads, -1)

    def _weights(self, query: Tensor, key: Tensor, edge_index: Tensor, edge_type: Tensor) -> tuple[Tensor, Tensor]:
        """The edges, with a loop added at each node, and softmax(QKᵀ/√d + B) along them."""
        nodes, _, d = query.shape
        loops = torch.arange(nodes, device=query.device).expand(2, -1)
        edge_index = torch.cat([edge_index, loops], dim=1)
        bias = nn.functional.pad(self.edge_bias(edge_type), (0, 0, 0, nodes))  # 0 for the loops
        source, target = edge_index
        scores = (query.index_select(0, target) * key.index_select(0, source)).sum(-1) / math.sqrt(d)
        # A pair with no edge has no score, which is what a bias of −∞ comes to.
        return edge_index, softmax(scores + bias, target, num_nodes=nodes)

    def weights(self, x: Tensor, edge_index: Tensor, edge_type: Tensor) -> Tensor:
        """For display, [head, i, j]: the share of its attention that node i gives to node j."""
        query, key, _ = self._projected(x).unbind(1)
        (source, target), weight = self._weights(query, key, edge_index, edge_type)
        matrix = weight.new_zeros(len(x), len(x), self.heads).index_put((target, source), weight)
        return matrix.permute(2, 0, 1)

    def dense(self, x: Tensor, graphs: Data) -> Tensor:
        """What `forward` computes, twice as fast for small graphs."""
        return self.merge(dense_attention(self._projected(x), self.edge_bias.weight, graphs))


class TransformerLayer(nn.Module):
    """Attention and then a feed-forward network, each normalised first and added to its input."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.attention = EdgeBiasAttention(width, heads)
        self.feed_forward = feed_forward(width, width)

    def forward(self, x: Tensor, graphs: Data, dense: bool = False) -> Tensor:
        if dense:
            x = x + self.attention.dense(self.norm(x), graphs)
        else:
            x = x + self.attention(self.norm(x), graphs.edge_index, graphs.edge_type)
        return x + self.feed_forward(x)


def feed_forward(width: int, outputs: int) -> nn.Sequential:
    """As wide inside as outside, which is what gives the paper's 44 M parameters."""
    return nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, outputs))


def in_full_precision(head: nn.Module, x: Tensor) -> Tensor:
    """bfloat16 keeps under three digits, too few to rank close Q-values."""
    kind = "cuda" if x.is_cuda else "cpu"
    if not torch.is_autocast_enabled(kind):
        return head(x)
    with torch.autocast(kind, enabled=False):
        return head(x.float())


class QNetwork(nn.Module):
    """From a batch of logic graphs, or just one, to a Q-value for each graph and each action.

    The paper reads the Q-values off [GRAPH]. With `votes`, every node also scores every action, and the highest score
    is added: a theorem is worth trying if any one place calls for it, however large the rest of the figure is.
    """

    # The tables whose rows have names, by the end of their parameter's name. A checkpoint lists the names.
    VOCABULARY: ClassVar = {"node_types.weight": NODE_TYPES, "words.weight": WORDS, "edge_bias.weight": EDGE_TYPES}

    def __init__(self, actions: int, *, layers: int, heads: int, width: int, votes: bool = False) -> None:
        super().__init__()
        self.node_types = nn.Embedding(len(NODE_TYPES), width)
        self.words = nn.Embedding(len(WORDS), width)
        for table in (self.node_types, self.words):
            nn.init.normal_(table.weight, std=0.2)
        self.layers = nn.ModuleList(TransformerLayer(width, heads) for _ in range(layers))
        self.head = feed_forward(width, actions)
        self.votes = feed_forward(width, actions) if votes else None

    @staticmethod
    def encode(state: State) -> Data:
        return logic_graph(state).to_data()

    def embed(self, graphs: Data) -> Tensor:
        """Eq. 4: a node is the embedding of its type plus those of its attribute's words."""
        return self.node_types(graphs.node_type) + graphs.attributes.float() @ self.words.weight

    def forward(self, graphs: Data) -> Tensor:
        """Embed the nodes, let them attend to each other, and read off the Q-values."""
        x = self.embed(graphs)
        # The short cut depends on the graphs' sizes, for which a GPU would have to stop and report.
        dense = x.is_cpu and dense_is_faster(graphs)
        for layer in self.layers:
            x = layer(x, graphs, dense)
        is_batch = isinstance(graphs, Batch)
        q = in_full_precision(self.head, x[graphs.ptr[:-1]] if is_batch else x[:1])  # [GRAPH] is the first node
        if self.votes is None:
            return q
        return q + global_max_pool(in_full_precision(self.votes, x), graphs.batch, size=len(q))

    def attention(self, graph: Data) -> Tensor:
        """For display, [layer, head, i, j]."""
        weights = []
        x = self.embed(graph)
        for layer in cast(Iterable[TransformerLayer], self.layers):
            weights.append(layer.attention.weights(layer.norm(x), graph.edge_index, graph.edge_type))
            x = layer(x, graph)
        return torch.stack(weights)
