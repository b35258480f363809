"""A figure and its proposed points as a graph, for ranking those points.

The logic graph holds what is known. Choosing a point also takes what is true of the model and not yet known, so this
graph has a node for every point and every pair of points, and marks each relation between them as derived or open.
Nothing in it depends on the points' names.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import torch
from torch import Tensor
from torch_geometric.data import Data

from geokit.engine import State
from geokit.engine.auxiliary import relations
from geokit.engine.auxiliary.kinds import KINDS
from geokit.engine.auxiliary.proposing import Proposal
from geokit.engine.auxiliary.ranking import MOST_LANDINGS
from geokit.engine.chasing.vectors import is_magnitude
from geokit.engine.constructions.loci import Array
from geokit.engine.proof.notation import points_of, segments_in
from geokit.engine.statements import Equation, Relation, asked_about

ROLES = "abcde"  # of the points from which a proposal is made
RELATED = tuple(f"{kind}, {status}" for kind in relations.RELATIONS for status in ("derived", "open"))
GOALS = ("goal: collinear", "goal: concyclic", "goal: lengths", "goal: other")

EDGES = (*RELATED, "end of", "ends at")
MADE_FROM = tuple(f"{kind}: {''.join(roles)}" for kind in KINDS for n in (1, 2) for roles in combinations(ROLES, n))
LINKS = (*RELATED, *MADE_FROM)  # from the figure's nodes to a proposal
NODE_FEATURES = ("point", "segment", "drawn", "asked", "direction asked", "length asked", *GOALS, *RELATED)
PROPOSAL_FEATURES = (
    *KINDS,
    *("landings", "drawn", "nearness", "of its sort", "at its place"),
    *GOALS,
    *RELATED,
    *(f"{name}, asked" for name in RELATED),
)


class PointGraph(Data):
    """`x`, `edge_index` and `edge_type` are the figure. `link_index` runs from its nodes to the rows of `proposals`."""

    def __inc__(self, key: str, value: Tensor, *arguments: object, **keywords: object) -> Tensor | int:
        """Tells PyG's batching that the two ends of a link are counted apart."""
        if key == "link_index":
            return torch.tensor([[len(self.x)], [len(self.proposals)]])
        return super().__inc__(key, value, *arguments, **keywords)


class Encoder:
    """The figure's part is made once, and `graph` joins some of the proposals to it. Points are the first nodes."""

    def __init__(self, state: State, proposals: Sequence[Proposal]) -> None:
        self.state = state
        self.seen = seen = state.figure.coincidences
        self.number = {name: place for place, name in enumerate(seen.names)}
        self.points, self.nodes = len(seen.names), len(seen.names) + len(seen.pairs)
        self.between = relations.segment_numbers(seen) + self.points  # the node for each two points
        self.sorts = Counter(map(_sort, proposals))
        self.spots = Counter(proposal.spot for proposal in proposals)
        self.goal = np.array(GOALS) == _goal_kind(state)
        self.asked = self._asked()
        self.edges = self._edges()
        self.x = self._node_features()

    def _asked(self) -> Array:
        """For each node, whether the goal is about it."""
        goal = self.state.claim or Equation(self.state.goal, 0)
        points = points_of(goal) & self.number.keys()
        segments = [ends for ends in segments_in(goal) if len(ends & points) == 2] or combinations(points, 2)
        asked = np.zeros(self.nodes, dtype=bool)
        asked[[self.number[point] for point in points]] = True
        asked[[self.between[self.number[a], self.number[b]] for a, b in segments]] = True
        return asked

    def _edges(self) -> Array:
        """Rows of source, target and type."""
        segments = np.arange(self.points, self.nodes)
        found = []
        for ends in self.seen.pairs.T:
            found += [_rows(ends, segments, EDGES.index("end of")), _rows(segments, ends, EDGES.index("ends at"))]
        for kind, own in enumerate(relations.own_relations(self.seen)):
            types = 2 * kind + relations.is_open(self.state, own)
            for one, other in combinations(own.segments.T + self.points, 2):
                found += [_rows(one, other, types), _rows(other, one, types)]
        edges = _distinct(np.vstack(found))
        return edges[edges[:, 0] != edges[:, 1]]

    def _node_features(self) -> Array:
        seen, points = self.seen, self.points
        x = np.zeros((self.nodes, len(NODE_FEATURES)))
        column = NODE_FEATURES.index
        x[:points, column("point")] = 1
        x[points:, column("segment")] = 1
        x[points:, column("drawn")] = [
            bool(self.state.figure.line(seen.names[a], seen.names[b])) for a, b in seen.pairs
        ]
        x[:, column("asked")] = self.asked
        for name, kind in (("direction asked", "parallel"), ("length asked", "equal")):
            prints = relations.fingerprints(self.state, kind)
            x[points:, column(name)] = np.isclose(prints[:, None], prints[self.asked[points:]], 0, 1e-9).any(axis=1)
        x[:, column(GOALS[0]) : column(RELATED[0])] = self.goal
        degrees = _counts(self.edges, self.nodes, len(EDGES))
        x[:, column(RELATED[0]) :] = degrees[:, : len(RELATED)]
        return x

    def graph(self, proposals: Sequence[Proposal]) -> PointGraph:
        places, made_from = self._constructions(proposals)
        related = self._related(places)
        asked = {name for name, node in self.number.items() if self.asked[node]}
        own = [
            (
                min(one.landings, MOST_LANDINGS),
                one.is_drawn,
                sum(map(asked.__contains__, one.points)) / len(one.points),
                math.log(self.sorts[_sort(one)]) / 3,
                math.log(self.spots[one.spot]),
            )
            for one in proposals
        ]
        features = [
            np.array([one.kind for one in proposals])[:, None] == np.array(list(KINDS)),
            np.array(own),
            np.tile(self.goal, (len(proposals), 1)),
            _counts(related, len(proposals), len(RELATED)),
            _counts(related[self.asked[related[:, 0]]], len(proposals), len(RELATED)),
        ]
        links = np.vstack([related, made_from])
        return PointGraph(
            x=torch.tensor(self.x, dtype=torch.float32),
            edge_index=torch.tensor(self.edges[:, :2].T),
            edge_type=torch.tensor(self.edges[:, 2]),
            proposals=torch.tensor(np.hstack(features), dtype=torch.float32),
            link_index=torch.tensor(links[:, :2].T),
            link_type=torch.tensor(links[:, 2]),
        )

    def _constructions(self, proposals: Sequence[Proposal]) -> tuple[Array, Array]:
        """Where each is, and its links from the points that it is made from and the segments between those."""
        places = np.zeros(len(proposals), dtype=complex)
        links = []
        for kind in dict.fromkeys(one.kind for one in proposals):
            rows = np.array([row for row, one in enumerate(proposals) if one.kind == kind])
            points = np.array([[self.number[point] for point in proposals[row].points] for row in rows]).T
            places[rows] = KINDS[kind].place(*self.seen.at[points])
            roles = list(zip(ROLES, points))
            links += [_rows(point, rows, LINKS.index(f"{kind}: {role}")) for role, point in roles]
            for (one, a), (other, b) in combinations(roles, 2):
                links.append(_rows(self.between[a, b], rows, LINKS.index(f"{kind}: {one}{other}"))[a != b])
        return places, np.vstack(links)

    def _related(self, places: Array) -> Array:
        """Links from whatever a new point would be related to. A segment from it stands for its other end."""
        found = relations.relations_at(self.seen, places)
        links = []
        for kind, (one, is_bridge) in enumerate(zip(found, relations.bridges(self.state, found, len(places)))):
            nodes = (one.segments + self.points) % self.nodes
            links += [_rows(column, one.place, 2 * kind + is_bridge) for column in nodes.T]
        return _distinct(np.vstack(links))


def _sort(proposal: Proposal) -> tuple[str, int]:
    return proposal.kind, min(proposal.landings, MOST_LANDINGS)


def _goal_kind(state: State) -> str:
    if isinstance(state.claim, Relation) and f"goal: {state.claim.kind}" in GOALS:
        return f"goal: {state.claim.kind}"
    if any(map(is_magnitude, asked_about(state.goal))):
        return "goal: lengths"
    return "goal: other"


def _rows(sources: Array, targets: Array, types: Array) -> Array:
    return np.column_stack(np.broadcast_arrays(sources, targets, types))


def _distinct(rows: Array) -> Array:
    """As `np.unique(rows, axis=0)`, which is far slower."""
    shape = rows.max(axis=0, initial=0) + 1
    keys = np.sort(np.ravel_multi_index(rows.T, shape))
    return np.column_stack(np.unravel_index(keys[np.diff(keys, prepend=-1) > 0], shape))


def _counts(edges: Array, targets: int, types: int) -> Array:
    """The edges of each type at each target, on a logarithmic scale. Attention averages, and so cannot count."""
    return np.log1p(np.bincount(edges[:, 1] * types + edges[:, 2], minlength=targets * types).reshape(targets, types))
