"""A logic graph, and its form as the network's input."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from geokit.graph.vocabulary import EDGE_TYPES, NODE_TYPES, WORDS

if TYPE_CHECKING:
    from torch_geometric.data import Data

_NODE_NUMBER = {name: number for number, name in enumerate(NODE_TYPES)}
_EDGE_NUMBER = {name: number for number, name in enumerate(EDGE_TYPES)}
_WORD_NUMBER = {word: number for number, word in enumerate(WORDS)}


class Node(NamedTuple):
    kind: str  # one of NODE_TYPES
    points: tuple[str, ...]  # where it is in the figure; the network never sees these
    words: tuple[str, ...]  # its attribute, from WORDS
    value: float | None  # its length, measure, radius or area, once known

    @property
    def is_goal(self) -> bool:
        return "goal" in self.words or "decides goal" in self.words

    @property
    def label(self) -> str:
        if self.kind == "Arc":
            return "arc " + "".join(self.points[1:])  # without its centre
        prefixes = {"[GRAPH]": "[GRAPH]", "Angle": "∠", "Circle": "⊙", "Triangle": "△"}
        return prefixes.get(self.kind, "") + "".join(self.points)

    @property
    def part(self) -> tuple[str, tuple[str, ...]]:
        """What to highlight in the figure, as in `ProofLine.parts`."""
        kinds = {"[GRAPH]": "graph", "Line": "segment", "Triangle": "polygon"}
        return kinds.get(self.kind, self.kind.lower()), self.points


@dataclass(frozen=True)
class LogicGraph:
    nodes: list[Node]  # the first is [GRAPH]
    edges: dict[tuple[int, int], str]  # (source, target) → one of EDGE_TYPES; the target attends to the source
    dropped: int = 0  # how many nodes were left out to keep within the limit

    def to_arrays(self) -> dict[str, np.ndarray]:
        """`attributes` has a row for each node and a column for each of WORDS."""
        attributes = np.zeros((len(self.nodes), len(WORDS)), dtype=bool)
        for row, node in enumerate(self.nodes):
            for word in node.words:
                attributes[row, _WORD_NUMBER[word]] = True
        ends = np.fromiter(chain.from_iterable(self.edges), np.int64)
        return {
            "node_type": np.array([_NODE_NUMBER[node.kind] for node in self.nodes], dtype=np.int64),
            "attributes": attributes,
            "edge_index": ends.reshape(-1, 2).T.copy(),
            "edge_type": np.fromiter(map(_EDGE_NUMBER.__getitem__, self.edges.values()), np.int64),
        }

    def to_data(self) -> Data:
        """The graph for PyTorch Geometric."""
        import torch
        from torch_geometric.data import Data

        tensors = {name: torch.from_numpy(array) for name, array in self.to_arrays().items()}
        return Data(**tensors, num_nodes=len(self.nodes))
