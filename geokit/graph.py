"""A state as GeoDRL's Geometry Logic Graph (section 4.1, Tables 5 and 6).

Nothing in a node's type, words or edges depends on what the points are called, or on how large anything is drawn.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, permutations, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from geokit.engine import State
from geokit.engine.figure.circles import Circle
from geokit.engine.proof.notation import OF_A_POLYGON
from geokit.engine.statements import (
    Line,
    Operation,
    Polygon,
    Quantity,
    Relation,
    Value,
    area,
    canonical,
    length,
    quantities,
    sides,
)
from geokit.theorems import THEOREMS

if TYPE_CHECKING:
    from torch_geometric.data import Data

__all__ = ["EDGE_TYPES", "MOST_NODES", "NODE_TYPES", "WORDS", "LogicGraph", "Node", "logic_graph"]

MOST_NODES = 256
NODE_TYPES = ("[GRAPH]", "Point", "Line", "Angle", "Arc", "Circle", "Triangle", "Polygon")

# Table 6, and two types for what it cannot say: TangentTo and CenterOfPolygon.
DIRECTED = (
    *("EndPointOf", "LiesOnLine", "VertexOfAngle", "SidePoint", "CenterOfArc", "EndPointOfArc", "CenterOf"),
    *("LiesOnCircle", "Vertex", "SideOfAngle", "SideOf", "RadiusOf", "InteriorAngleOf", "TangentTo", "CenterOfPolygon"),
)
# Eq. 6 has one edge for a pair of nodes, so two lines that are related in two ways get a joint type.
SYMMETRIC = ("Equal", "Parallel", "Perpendicular", "EqualParallel", "EqualPerpendicular", "Congruent", "Similar")
INVERSE = {name: f"{name}⁻¹" for name in DIRECTED} | {name: name for name in SYMMETRIC}
EDGE_TYPES = ("PartOfGraph", *DIRECTED, *INVERSE.values())

# A node's attribute is a few words. Only these angles keep their value; a replacement word stands for any other.
COMMON_ANGLES = (30, 45, 60, 90, 120, 180)
REPLACEMENTS = ("number", "expression", "related", "unknown")
GOAL_ROLES = ("goal", "decides goal", "linked to goal")
OF_CIRCLE = ("radius", "diameter", "circumference", "disc")
OF_ARC = ("arc", "arc_length", "sector", "segment")
MEASURES = (*OF_A_POLYGON, *OF_CIRCLE, *OF_ARC)
QUADRILATERALS = ("parallelogram", "rectangle", "rhombus", "square", "trapezoid", "isosceles trapezoid", "kite")
SHAPES = (*QUADRILATERALS, "equilateral", "regular")
CENTRES = ("centre", "centroid", "incentre", "circumcentre", "orthocentre")
# Attention takes a mean, which hides whether a node has an edge of some type at all. For these, a word says so.
MARKED_EDGES = (*SYMMETRIC, "LiesOnLine", "LiesOnLine⁻¹", "LiesOnCircle", "CenterOf", "RadiusOf", "TangentTo")
WORDS = (
    *map(str, COMMON_ANGLES),
    *REPLACEMENTS,
    *GOAL_ROLES,
    *(f"{kind} {status}" for kind in MEASURES for status in ("known", "unknown")),
    *SHAPES,
    *CENTRES,
    *("midpoint", "bisected", "undrawn", "chord", "4 sides", "more sides"),
    *(f"{count} {parts} known" for parts in ("sides", "angles") for count in ("1", "2", "more")),
    *(f"has {name}" for name in MARKED_EDGES),
    *(f"find {kind}" for kind in ("length", "angle", "variable", "label", "region", *MEASURES, "ratio", "function")),
    *(f"used {name}" for name in THEOREMS),
)
_NODE_NUMBER, _EDGE_NUMBER, _WORD_NUMBER = ({x: i for i, x in enumerate(xs)} for xs in (NODE_TYPES, EDGE_TYPES, WORDS))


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
        prefix = {"[GRAPH]": "[GRAPH]", "Angle": "∠", "Arc": "arc ", "Circle": "⊙", "Triangle": "△"}.get(self.kind, "")
        return prefix + "".join(self.points[1:] if self.kind == "Arc" else self.points)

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
        marks = [(i, _WORD_NUMBER[word]) for i, node in enumerate(self.nodes) for word in node.words]
        attributes[[i for i, _ in marks], [column for _, column in marks]] = True
        return {
            "node_type": np.array([_NODE_NUMBER[node.kind] for node in self.nodes], dtype=np.int64),
            "attributes": attributes,
            "edge_index": np.array(list(zip(*self.edges)), dtype=np.int64).reshape(2, -1),
            "edge_type": np.array([_EDGE_NUMBER[name] for name in self.edges.values()], dtype=np.int64),
        }

    def to_data(self) -> Data:
        """The graph for PyTorch Geometric."""
        import torch
        from torch_geometric.data import Data

        tensors = {name: torch.from_numpy(array) for name, array in self.to_arrays().items()}
        return Data(**tensors, num_nodes=len(self.nodes))


def logic_graph(state: State, *, most_nodes: int = MOST_NODES) -> LogicGraph:
    """The primitives of a state's figure, what is known of each, how they are related, and the goal."""
    if most_nodes < 2:
        raise ValueError(f"most_nodes must be at least 2, for [GRAPH] and the goal, not {most_nodes}")
    builder = _Builder(state)
    builder.add_figure()
    for relation in state.related(*state.relations):
        builder.add_relation(relation)
    nodes, edges = builder.described(), builder.edges
    total = len(nodes)
    if total > most_nodes:
        kept = {old: new for new, old in enumerate(_nearest_the_goal(nodes, edges, most_nodes))}
        nodes = [nodes[old] for old in kept]
        edges = {(kept[a], kept[b]): name for (a, b), name in edges.items() if a in kept and b in kept}
    return LogicGraph(nodes, edges | {(i, 0): "PartOfGraph" for i in range(1, len(nodes))}, total - len(nodes))


def _nearest_the_goal(nodes: list[Node], edges: dict[tuple[int, int], str], limit: int) -> list[int]:
    """Keep [GRAPH], the goal, what has a value, and then whatever is fewest edges from the goal.

    Nodes that tie stay or go together, since only their names could part them.
    """
    distance: dict[int, int] = {}
    for depth, roles in enumerate([GOAL_ROLES[:1], GOAL_ROLES[:2]]):
        distance = {i: depth for i, node in enumerate(nodes) if set(roles) & set(node.words)} | distance
    distance = distance or {i: 1 for i, node in enumerate(nodes) if "linked to goal" in node.words}
    depth = 1
    while further := {b for a, b in edges if a in distance and b not in distance}:
        depth += 1
        distance |= dict.fromkeys(further, depth)
    degree = Counter(a for a, _ in edges)
    ranks = []
    for i, node in enumerate(nodes):
        far = distance.get(i, len(nodes))
        ranks.append((i > 0, min(far, 2), node.value is None, far, _NODE_NUMBER[node.kind], node.words, degree[i]))
    order = sorted(range(len(nodes)), key=ranks.__getitem__)
    return sorted(i for i in order[:limit] if ranks[i] != ranks[order[limit]] or nodes[i].is_goal)


class _Builder:
    """Each primitive's method returns its node's number, and first adds the node and its edges if they are new."""

    def __init__(self, state: State) -> None:
        self.state, self.figure = state, state.figure
        self.numbers: dict[Hashable, int] = {}
        self.primitives: list[tuple[str, tuple[str, ...], Quantity | None]] = []
        self.words: list[set[str]] = []
        self.edges: dict[tuple[int, int], str] = {}
        self.arms: dict[int, tuple[list[int], list[int]]] = {}  # the segments along each ray of an angle
        self._add("[GRAPH]", (), None)

    def _add(self, kind: str, points: tuple[str, ...], quantity: Quantity | None) -> int:
        number = self.numbers[quantity or points] = len(self.primitives)
        self.primitives.append((kind, points, quantity))
        self.words.append(set())
        return number

    def _join(self, sources: Iterable[int], name: str, target: int) -> None:
        for source in sources:
            if source != target:
                self.edges[source, target], self.edges[target, source] = name, INVERSE[name]

    def point(self, name: str) -> int:
        return self.numbers.get((name,)) or self._add("Point", (name,), None)

    def line(self, a: str, b: str) -> int:
        if not (node := self.numbers.get(quantity := length(a, b))):
            node = self._add("Line", quantity.names, quantity)
            self._join((self.point(a), self.point(b)), "EndPointOf", node)
            self._join(map(self.point, self.figure.between(a, b)), "LiesOnLine", node)
            if not self.figure.line(a, b):
                self.words[node].add("undrawn")
        return node

    def segments(self, line: Line) -> list[int]:
        return [self.line(a, b) for a, b in combinations(line, 2)]

    def angle(self, quantity: Quantity) -> int:
        if not (node := self.numbers.get(quantity)):
            node = self._add("Angle", quantity.names, quantity)
            a, vertex, b = quantity.names
            first, second = self._ray(vertex, a), self._ray(vertex, b)
            self.arms[node] = [self.line(vertex, p) for p in first], [self.line(vertex, p) for p in second]
            self._join([self.point(vertex)], "VertexOfAngle", node)
            self._join(map(self.point, first + second), "SidePoint", node)
            self._join(self.arms[node][0] + self.arms[node][1], "SideOfAngle", node)
        return node

    def _ray(self, vertex: str, towards: str) -> Line:
        line = self.figure.line(vertex, towards) or (vertex, towards)
        at = line.index(vertex)
        return line[:at] if towards in line[:at] else line[at + 1 :]

    def polygon(self, points: Polygon) -> int:
        if not (node := self.numbers.get(quantity := area(*points))):
            node = self._add("Triangle" if len(points) == 3 else "Polygon", canonical(points), quantity)
            lines = [self.line(*side) for side in sides(points)]
            angles = [self.figure.angle(points[i - 2], points[i - 1], points[i]) for i in range(len(points))]
            corners = [self.angle(angle) for angle in angles if isinstance(angle, Quantity)]
            self._join(map(self.point, points), "Vertex", node)
            self._join(lines, "SideOf", node)
            self._join(corners, "InteriorAngleOf", node)
            if len(points) > 3:
                self.words[node].add("4 sides" if len(points) == 4 else "more sides")
        return node

    def circle(self, circle: Circle) -> None:
        node, centre = self._add("Circle", (circle.centre,), circle.radius), self.point(circle.centre)
        radii = [self.line(circle.centre, point) for point in circle.points if self.figure.line(circle.centre, point)]
        self._join(map(self.point, circle.points), "LiesOnCircle", node)
        self._join([centre], "CenterOf", node)
        self._join(radii, "RadiusOf", node)
        for a, b in combinations(circle.points, 2):
            self.arc(circle, a, b)
            if self.figure.line(a, b):
                self.words[self.line(a, b)].add("chord")

    def arc(self, circle: Circle, a: str, b: str) -> int:
        if not (node := self.numbers.get(quantity := circle.measure("arc", a, b))):
            node = self._add("Arc", (circle.centre, a, b), quantity)
            self._join([self.point(circle.centre)], "CenterOfArc", node)
            self._join((self.point(a), self.point(b)), "EndPointOfArc", node)
        return node

    def owner(self, quantity: Quantity) -> int | None:
        """The primitive that a quantity measures. A variable measures none."""
        kind, names = quantity.kind, quantity.names
        if kind == "length":
            return self.line(*names)
        if kind == "angle":
            return self.angle(quantity)
        if kind in OF_A_POLYGON and len(names) > 2:
            return self.polygon(names)
        if kind in OF_ARC and len(names) == 3:
            return self.arc(self.figure.circle(names[0]), *names[1:])
        return self.numbers.get(Quantity("radius", names)) if kind in OF_CIRCLE else None

    def add_figure(self) -> None:
        figure = self.figure
        for point in figure.points:
            self.point(point)
        for line in figure.lines:
            self.segments(line)
        for vertex in figure.rays:
            for a, b in figure.angles_at(vertex):
                if isinstance(angle := figure.angle(a, vertex, b), Quantity):
                    self.angle(angle)
        for circle in figure.circles:
            self.circle(circle)
        for polygon in (*figure.triangles, *figure.polygons):
            self.polygon(polygon)

    def add_relation(self, relation: Relation) -> None:
        kind, parts = relation
        if kind in ("parallel", "perpendicular"):
            for segment in self.segments(parts[1]):
                self._join(self.segments(parts[0]), kind.capitalize(), segment)
        elif kind in ("similar", "congruent"):
            first, second = map(self.polygon, parts)
            if self.edges.get((first, second)) != "Congruent":
                self._join([first], kind.capitalize(), second)
        elif kind == "tangent":
            self._join(self.segments(parts[0]), "TangentTo", self.numbers[Quantity("radius", (parts[1],))])
        elif kind in SHAPES:
            self.words[self.polygon(parts)].add(kind)
        elif kind in CENTRES:
            self.words[self.point(parts[0])].add(kind)
            self._join([self.point(parts[0])], "CenterOfPolygon", self.polygon(parts[1]))
        elif kind == "midpoint":
            self.words[self.point(parts[0])].add(kind)
            self.words[self.line(*parts[1:])].add("bisected")
        elif kind == "bisector" and isinstance(angle := self.figure.angle(*parts[:3]), Quantity):
            self.words[self.angle(angle)].add("bisected")

    def described(self) -> list[Node]:
        """Add what the algebra knows: each node's attribute, and the Perpendicular and Equal edges."""
        state, words, knowledge = self.state, self.words, _Knowledge(self.state)
        for quantity in state.mentioned:
            if node := self.owner(quantity):
                words[node].update(knowledge.goal_role(quantity))
                if quantity.kind in MEASURES:
                    words[node].add(f"{quantity.kind} {'unknown' if state.known(quantity) is None else 'known'}")
        values = [None if quantity is None else state.known(quantity) for _, _, quantity in self.primitives]
        equal: dict[Hashable, list[int]] = {}
        for node, (kind, _, measure) in enumerate(self.primitives):
            if measure is not None:
                words[node].add(word := knowledge.value_word(measure, values[node]))
                if word != "unknown" and kind in ("Line", "Angle", "Arc"):
                    equal.setdefault((kind, state.algebra.key(measure)), []).append(node)
                if word == "90" and kind == "Angle":
                    for a, b in product(*self.arms[node]):
                        self._join([a], "Perpendicular", b)
        for group in equal.values():
            for pair in permutations(group, 2):
                self.edges[pair] = "Equal" + self.edges.get(pair, "")
        known: Counter[tuple[int, str]] = Counter()
        for (source, target), name in self.edges.items():
            if name in MARKED_EDGES:
                words[source].add(f"has {name}")
            elif name in ("SideOf", "InteriorAngleOf") and values[source] is not None:
                known[target, "sides" if name == "SideOf" else "angles"] += 1
        for (node, parts), count in known.items():
            words[node].add(f"{count if count < 3 else 'more'} {parts} known")
        words[0] = {*_goal_words(state.goal), *(f"used {name}" for name in state.steps)} & _WORD_NUMBER.keys()
        described = zip(self.primitives, words, values)
        return [Node(kind, points, tuple(sorted(said)), value) for (kind, points, _), said, value in described]


class _Knowledge:
    """How the equations tie quantities together, in terms that do not depend on which ones were solved for."""

    def __init__(self, state: State) -> None:
        algebra = self.algebra = state.algebra
        ties = [{quantity, *algebra.free_in(quantity)} for quantity in algebra.rows]
        ties += [set(waiting.depends_on) for waiting in algebra.waiting.values()]
        self.related = set().union(*ties)
        self.goals = {quantity for quantity in quantities(state.goal) if state.known(quantity) is None}
        self.asked = set(quantities(state.goal))
        self.directions = {self._direction(quantity) for quantity in self.goals}
        self.linked = set(self.goals)
        while touching := [tie for tie in ties if not tie.isdisjoint(self.linked) and not tie <= self.linked]:
            self.linked.update(*touching)

    def _direction(self, quantity: Quantity) -> Hashable:
        """The same for two quantities of which each is a linear function of the other."""
        terms = sorted((term[0].key, factor) for term, factor in self.algebra.fraction(quantity)[0].items() if term)
        return tuple((name, round(factor / terms[0][1], 6)) for name, factor in terms)

    def goal_role(self, quantity: Quantity) -> list[str]:
        if quantity in self.asked:
            return ["goal"]
        if quantity in self.linked:
            return ["decides goal" if self._direction(quantity) in self.directions else "linked to goal"]
        return []

    def value_word(self, quantity: Quantity, value: float | None) -> str:
        if value is not None:
            common = quantity.kind in ("angle", "arc") and round(value, 6) in COMMON_ANGLES
            return str(round(value)) if common else "number"
        if quantity not in self.related:
            return "unknown"
        return "expression" if all(free.kind == "variable" for free in self.algebra.free_in(quantity)) else "related"


def _goal_words(goal: Value) -> Iterator[str]:
    if isinstance(goal, Quantity):
        yield f"find {goal.kind}"
    elif isinstance(goal, Operation):
        if goal.operator in ("/", "sin", "cos", "tan"):
            yield "find ratio" if goal.operator == "/" else "find function"
        for operand in goal.operands:
            yield from _goal_words(operand)
