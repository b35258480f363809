"""Any of PyG's graph networks as a Q-network."""

from __future__ import annotations

import inspect

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot
from torch_geometric.data import Batch
from torch_geometric.nn import global_max_pool

from geokit.graph import EDGE_TYPES, NODE_TYPES, WORDS

__all__ = ["EDGE_FEATURES", "NODE_FEATURES", "Pooled"]

NODE_FEATURES = len(NODE_TYPES) + len(WORDS)
EDGE_FEATURES = len(EDGE_TYPES)


class Pooled(nn.Module):
    """`gnn(x, edge_index)` gives each node a score for each theorem. A theorem's Q-value is its highest score.

    `x` is each node's type, one-hot, and its words, unless the agent's features have an `x` of their own. A network
    that takes `edge_type`, `edge_attr` or `batch` gets those too.
    """

    def __init__(self, gnn: nn.Module) -> None:
        super().__init__()
        self.gnn = gnn
        self.takes = set(inspect.signature(gnn.forward).parameters)

    def forward(self, graphs: Batch) -> Tensor:
        x = graphs.x
        if x is None:
            x = torch.cat([one_hot(graphs.node_type, len(NODE_TYPES)), graphs.attributes], dim=1).float()
        extras = {}
        if "batch" in self.takes:
            extras["batch"] = graphs.batch
        if "edge_type" in self.takes:
            extras["edge_type"] = graphs.edge_type
        if "edge_attr" in self.takes and graphs.edge_attr is not None:
            extras["edge_attr"] = graphs.edge_attr
        elif "edge_attr" in self.takes and "edge_type" in graphs:
            extras["edge_attr"] = one_hot(graphs.edge_type, EDGE_FEATURES).float()
        scores = self.gnn(x, graphs.edge_index, **extras)
        return global_max_pool(scores, graphs.batch, size=graphs.num_graphs)
