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


def node_features(graphs: Batch) -> Tensor:
    """PyG's `x`: each node's type, one-hot, and its words, unless the agent's features have an `x` of their own."""
    if graphs.x is not None:
        return graphs.x
    return torch.cat([one_hot(graphs.node_type, len(NODE_TYPES)), graphs.attributes], dim=1).float()


class Pooled(nn.Module):
    """`gnn(x, edge_index)` gives each node a score for each theorem. A theorem's Q-value is its highest score.

    A network that takes `edge_type`, `edge_attr` or `batch` gets those too, and may do its own pooling.
    """

    def __init__(self, gnn: nn.Module) -> None:
        super().__init__()
        self.gnn = gnn
        parameters = inspect.signature(gnn.forward).parameters
        self.takes = set(parameters)
        # PyG's layers all accept `edge_attr`, but one that was made with no `edge_dim` has no weights for it.
        widths = [layer.edge_dim for layer in gnn.modules() if hasattr(layer, "edge_dim")]
        if widths and not any(widths) and "edge_attr" in parameters and parameters["edge_attr"].default is None:
            self.takes.remove("edge_attr")

    def forward(self, graphs: Batch) -> Tensor:
        extras = {}
        if "batch" in self.takes:
            extras["batch"] = graphs.batch
        if "edge_type" in self.takes:
            extras["edge_type"] = graphs.edge_type
        if "edge_attr" in self.takes and graphs.edge_attr is not None:
            extras["edge_attr"] = graphs.edge_attr
        elif "edge_attr" in self.takes and "edge_type" in graphs:
            extras["edge_attr"] = one_hot(graphs.edge_type, EDGE_FEATURES).float()
        scores = self.gnn(node_features(graphs), graphs.edge_index, **extras)
        if len(scores) == graphs.num_graphs:
            return scores
        return global_max_pool(scores, graphs.batch, size=graphs.num_graphs)
