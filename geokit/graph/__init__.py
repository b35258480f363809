"""A state as GeoDRL's Geometry Logic Graph (section 4.1, Tables 5 and 6).

Nothing in a node's type, words or edges depends on what the points are called, or on how large anything is drawn.
"""

from geokit.graph.building import MOST_NODES, logic_graph
from geokit.graph.structure import LogicGraph, Node
from geokit.graph.vocabulary import DIRECTED, EDGE_TYPES, INVERSE, NODE_TYPES, SYMMETRIC, WORDS

__all__ = [
    "DIRECTED",
    "EDGE_TYPES",
    "INVERSE",
    "MOST_NODES",
    "NODE_TYPES",
    "SYMMETRIC",
    "WORDS",
    "LogicGraph",
    "Node",
    "logic_graph",
]
