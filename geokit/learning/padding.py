"""Speed only: small graphs are faster as padded matrices, and graphs of like size need little padding."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from random import Random

import torch
from torch import Tensor
from torch_geometric.data import Batch, Data

CELLS_PER_EDGE = 16  # passing one message costs about as much as this many cells of a dense matrix
BATCHES_AT_ONCE = 16


def batches_by_size(inputs: Sequence[Data], rows: Iterable[int], size: int) -> list[list[int]]:
    """Deal these rows of the inputs into batches, the smallest graphs first."""
    rows = sorted(rows, key=lambda row: inputs[row].num_nodes)
    return [rows[first : first + size] for first in range(0, len(rows), size)]


def minibatches(inputs: Sequence[Data], size: int, chance: Random) -> Iterator[list[int]]:
    """Random batches of rows, without end. Several are drawn at a time, and dealt by size."""
    while True:
        rows = chance.sample(range(len(inputs)), min(len(inputs), BATCHES_AT_ONCE * size))
        batches = batches_by_size(inputs, rows, size)
        if len(batches[-1]) == 1 < len(batches[0]):  # batch normalisation cannot learn from one graph
            last = batches.pop()
            batches[-1] += last
        yield from chance.sample(batches, len(batches))


def dense_is_faster(graphs: Data) -> bool:
    if not isinstance(graphs, Batch):
        return True
    return graphs.num_graphs * _most_nodes(graphs) ** 2 < CELLS_PER_EDGE * graphs.num_edges


def dense_attention(projected: Tensor, edge_bias: Tensor, graphs: Data) -> Tensor:
    """Eq. 5–6 with one padded matrix for each graph and head.

    `projected` is [node, query or key or value, head, d], and `edge_bias` is [edge type, head].
    """
    nodes, _, heads, d = projected.shape
    source, target = graphs.edge_index
    if not isinstance(graphs, Batch):
        return _attend(projected, edge_bias, graphs, source, target, nodes)
    count, size = graphs.num_graphs, _most_nodes(graphs)
    in_graph = torch.arange(nodes, device=projected.device) - graphs.ptr[graphs.batch]
    in_batch = graphs.batch * size + in_graph
    padded = projected.new_zeros(count * size, 3, heads, d).index_copy_(0, in_batch, projected)
    return _attend(padded, edge_bias, graphs, in_graph[source], in_batch[target], size).index_select(0, in_batch)


def _attend(padded: Tensor, edge_bias: Tensor, graphs: Data, columns: Tensor, rows: Tensor, size: int) -> Tensor:
    """Each graph has `size` of the nodes. An edge's row counts through the batch, and its column through its graph."""
    nodes, _, heads, d = padded.shape
    query, key, value = padded.permute(1, 2, 0, 3).reshape(3, -1, size, d)
    bias = edge_bias.new_full((heads, nodes // size, size, size), -math.inf)
    bias.diagonal(dim1=2, dim2=3).zero_()
    bias = bias.flatten(1).index_copy_(1, rows * size + columns, edge_bias.T.index_select(1, graphs.edge_type))
    scores = torch.baddbmm(bias.view(-1, size, size), query, key.mT, alpha=1 / math.sqrt(d))
    mixed = (scores.softmax(-1) @ value).view(heads, nodes, d)
    return mixed.transpose(0, 1).flatten(1)


def _most_nodes(graphs: Batch) -> int:
    return int(graphs.ptr.diff().max())
