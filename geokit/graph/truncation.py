"""Cutting a huge graph down to the nodes that matter most."""

from __future__ import annotations

from collections import Counter

from geokit.graph.structure import LogicGraph
from geokit.graph.vocabulary import NODE_TYPES


def truncated(graph: LogicGraph, limit: int) -> LogicGraph:
    """Keep [GRAPH], the goal, what has a value, and then whatever is fewest edges from the goal.

    Nodes that tie stay or go together, since only their names could part them.
    """
    nodes = graph.nodes
    distances = _distances_from_goal(graph)
    degree = Counter(source for source, _ in graph.edges)
    ranks = []  # the lowest are kept
    for i, node in enumerate(nodes):
        distance = distances.get(i, len(nodes))
        tie_breaks = NODE_TYPES.index(node.kind), node.words, degree[i]
        ranks.append((i > 0, min(distance, 2), node.value is None, distance, tie_breaks))
    order = sorted(range(len(nodes)), key=ranks.__getitem__)
    first_dropped = ranks[order[limit]]
    kept = sorted(i for i in order[:limit] if ranks[i] != first_dropped or nodes[i].is_goal)

    number = {old: new for new, old in enumerate(kept)}
    edges = {(number[a], number[b]): name for (a, b), name in graph.edges.items() if a in number and b in number}
    return LogicGraph([nodes[i] for i in kept], edges, dropped=len(nodes) - len(kept))


def _distances_from_goal(graph: LogicGraph) -> dict[int, int]:
    """0 for the goal, 1 for what decides it, and from 2 up along the edges."""

    def marked(word: str, distance: int) -> dict[int, int]:
        return {i: distance for i, node in enumerate(graph.nodes) if word in node.words}

    distances = marked("decides goal", 1) | marked("goal", 0)
    if not distances:
        distances = marked("linked to goal", 1)
    depth = 2
    while further := {b for a, b in graph.edges if a in distances and b not in distances}:
        distances |= dict.fromkeys(further, depth)
        depth += 1
    return distances
