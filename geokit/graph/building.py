"""From a state to its logic graph: the figure's primitives, their relations, and their attributes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, permutations, product

from geokit.engine import State
from geokit.engine.figure import Figure
from geokit.engine.figure.circles import Circle
from geokit.engine.proof.notation import parts_of
from geokit.engine.statements import (
    OF_A_CIRCLE,
    OF_A_POLYGON,
    OF_AN_ARC,
    Line,
    Polygon,
    Quantity,
    Relation,
    area,
    canonical,
    length,
)
from geokit.geometry import sides
from geokit.graph.attributes import Attributes, overall_words
from geokit.graph.structure import LogicGraph, Node
from geokit.graph.truncation import truncated
from geokit.graph.vocabulary import CENTRES, INVERSE, MARKED_EDGES, SHAPES, WORDS

MOST_NODES = 256  # as in section 5.1.1
KNOWN_WORDS = frozenset(WORDS)


def logic_graph(state: State, *, most_nodes: int = MOST_NODES) -> LogicGraph:
    """The primitives of a state's figure, what is known of each, how they are related, and the goal."""
    if most_nodes < 2:
        raise ValueError(f"most_nodes must be at least 2, for [GRAPH] and the goal, not {most_nodes}")
    builder = _with_primitives(state.figure).copy()
    for relation in state.related(*state.relations):
        builder.add_relation(relation)
    if isinstance(state.claim, Relation):
        builder.add_claim(state.claim)
    builder.add_attributes(state)
    builder.add_measured_edges(state)
    builder.add_edge_words()
    graph = LogicGraph([primitive.to_node() for primitive in builder.primitives], builder.edges)
    if len(graph.nodes) > most_nodes:
        graph = truncated(graph, most_nodes)
    for node in range(1, len(graph.nodes)):
        graph.edges[node, 0] = "PartOfGraph"  # [GRAPH] attends to every node
    return graph


@lru_cache(maxsize=4)
def _with_primitives(figure: Figure) -> GraphBuilder:
    """Half of the work is the same for every state of a search."""
    builder = GraphBuilder(figure)
    builder.add_figure()
    return builder


@dataclass
class Primitive:
    """A node while it is being built."""

    kind: str
    points: tuple[str, ...]
    quantity: Quantity | None = None  # its attribute in Table 5
    value: float | None = None
    words: set[str] = field(default_factory=set)

    def to_node(self) -> Node:
        return Node(self.kind, self.points, tuple(sorted(self.words)), self.value)


class GraphBuilder:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.primitives = [Primitive("[GRAPH]", ())]
        self.numbers: dict[Hashable, int] = {}  # of the nodes, by quantity, or for a point by (name,)
        self.edges: dict[tuple[int, int], str] = {}
        self.arms: dict[int, tuple[list[int], list[int]]] = {}  # the segments along an angle's rays

    def copy(self) -> GraphBuilder:
        twin = GraphBuilder(self.figure)
        twin.primitives = [Primitive(p.kind, p.points, p.quantity, None, set(p.words)) for p in self.primitives]
        twin.numbers = dict(self.numbers)
        twin.edges = dict(self.edges)
        twin.arms = dict(self.arms)
        return twin

    def add_figure(self) -> None:
        """Table 5's primitives, with the edges of Table 6 that say what is part of what."""
        figure = self.figure
        for point in figure.points:
            self.point(point)
        for line in figure.lines:
            self.segments(line)
        for vertex in figure.rays:
            for a, b in figure.angles_at(vertex):
                angle = figure.angle(a, vertex, b)
                if isinstance(angle, Quantity):
                    self.angle(angle)
        for circle in figure.circles:
            self.circle(circle)
        for polygon in (*figure.triangles, *figure.polygons):
            self.polygon(polygon)

    def add_relation(self, relation: Relation) -> None:
        """A relation is an edge where Table 6 has one for it, and otherwise a word."""
        kind, parts = relation
        if kind in ("parallel", "perpendicular"):
            for segment in self.segments(parts[1]):
                self._join(self.segments(parts[0]), kind.capitalize(), segment)
        elif kind in ("similar", "congruent"):
            first, second = map(self.polygon, parts)
            if self.edges.get((first, second)) != "Congruent":
                self._join([first], kind.capitalize(), second)
        elif kind == "tangent":
            line, centre = parts[:2]
            circle = self.numbers[Quantity("radius", (centre,))]
            self._join(self.segments(line), "TangentTo", circle)
        elif kind in SHAPES:
            self._mark(self.polygon(parts), kind)
        elif kind in CENTRES:
            point = self.point(parts[0])
            self._mark(point, kind)
            self._join([point], "CenterOfPolygon", self.polygon(parts[1]))
        elif kind == "midpoint":
            self._mark(self.point(parts[0]), kind)
            self._mark(self.line(*parts[1:]), "bisected")
        elif kind == "bisector":
            angle = self.figure.angle(*parts[:3])
            if isinstance(angle, Quantity):
                self._mark(self.angle(angle), "bisected")

    def add_claim(self, claim: Relation) -> None:
        """A relation that is to be proved has no quantity, so the goal is the primitives that it names."""
        for kind, points in parts_of(claim):
            if kind == "point":
                self._mark(self.point(*points), "goal")
            elif kind == "segment":
                self._mark(self.line(*points), "goal")
            elif kind == "polygon" and len(points) > 2 and area(*points) in self.numbers:
                self._mark(self.polygon(points), "goal")

    def add_attributes(self, state: State) -> None:
        """The paper's l(v), with the goal as a special attribute of the primitives that it concerns."""
        attributes = Attributes(state)
        for quantity in state.mentioned:
            node = self.owner(quantity)
            if node is not None:
                self._mark(node, *attributes.mention_words(quantity))
        for primitive in self.primitives:
            if primitive.quantity is not None:
                primitive.value = state.known(primitive.quantity)
                primitive.words.add(attributes.value_word(primitive.quantity, primitive.value))
        self._mark(0, *KNOWN_WORDS.intersection(overall_words(state)))

    def add_measured_edges(self, state: State) -> None:
        """Perpendicular between the arms of a right angle, and Equal between equal measures."""
        equal = defaultdict(list)
        for node, primitive in enumerate(self.primitives):
            if primitive.kind == "Angle" and "90" in primitive.words:
                for a, b in product(*self.arms[node]):
                    self._join([a], "Perpendicular", b)
            if primitive.kind in ("Line", "Angle", "Arc") and "unknown" not in primitive.words:
                assert primitive.quantity is not None
                equal[primitive.kind, state.algebra.key(primitive.quantity)].append(node)
        for group in equal.values():
            for pair in permutations(group, 2):
                self.edges[pair] = "Equal" + self.edges.get(pair, "")  # or a joint type: EqualParallel

    def add_edge_words(self) -> None:
        """What attention's mean would hide: that a node has an edge of some type, or how many."""
        parts = {"SideOf": "sides", "InteriorAngleOf": "angles"}
        known: Counter[tuple[int, str]] = Counter()
        for (source, target), name in self.edges.items():
            if name in MARKED_EDGES:
                self._mark(source, f"has {name}")
            elif name in parts and self.primitives[source].value is not None:
                known[target, parts[name]] += 1
        for (polygon, part), count in known.items():
            amount = count if count < 3 else "more"
            self._mark(polygon, f"{amount} {part} known")

    # Each primitive's method gives its node's number, and first adds the node and its edges if it is new.

    def point(self, name: str) -> int:
        return self.numbers.get((name,)) or self._add("Point", (name,))

    def line(self, a: str, b: str) -> int:
        quantity = length(a, b)
        if quantity not in self.numbers:
            node = self._add("Line", quantity.names, quantity)
            self._join((self.point(a), self.point(b)), "EndPointOf", node)
            self._join(map(self.point, self.figure.between(a, b)), "LiesOnLine", node)
            if not self.figure.line(a, b):
                self._mark(node, "undrawn")
        return self.numbers[quantity]

    def segments(self, line: Line) -> list[int]:
        return [self.line(a, b) for a, b in combinations(line, 2)]

    def angle(self, quantity: Quantity) -> int:
        if quantity not in self.numbers:
            node = self._add("Angle", quantity.names, quantity)
            a, vertex, b = quantity.names
            first, second = self._ray(vertex, a), self._ray(vertex, b)
            self.arms[node] = [self.line(vertex, p) for p in first], [self.line(vertex, p) for p in second]
            self._join([self.point(vertex)], "VertexOfAngle", node)
            self._join(map(self.point, first + second), "SidePoint", node)
            self._join(self.arms[node][0] + self.arms[node][1], "SideOfAngle", node)
        return self.numbers[quantity]

    def _ray(self, vertex: str, towards: str) -> Line:
        line = self.figure.line(vertex, towards) or (vertex, towards)
        at = line.index(vertex)
        return line[:at] if towards in line[:at] else line[at + 1 :]

    def polygon(self, points: Polygon) -> int:
        quantity = area(*points)
        if quantity not in self.numbers:
            node = self._add("Triangle" if len(points) == 3 else "Polygon", canonical(points), quantity)
            lines = [self.line(*side) for side in sides(points)]
            angles = [self.figure.angle(points[i - 2], points[i - 1], points[i]) for i in range(len(points))]
            corners = [self.angle(angle) for angle in angles if isinstance(angle, Quantity)]
            self._join(map(self.point, points), "Vertex", node)
            self._join(lines, "SideOf", node)
            self._join(corners, "InteriorAngleOf", node)
            if len(points) > 3:
                self._mark(node, "4 sides" if len(points) == 4 else "more sides")
        return self.numbers[quantity]

    def circle(self, circle: Circle) -> None:
        node = self._add("Circle", (circle.centre,), circle.radius)
        centre = self.point(circle.centre)
        radii = [self.line(circle.centre, point) for point in circle.points if self.figure.line(circle.centre, point)]
        self._join(map(self.point, circle.points), "LiesOnCircle", node)
        self._join([centre], "CenterOf", node)
        self._join(radii, "RadiusOf", node)
        for a, b in combinations(circle.points, 2):
            self.arc(circle, a, b)
            if self.figure.line(a, b):
                self._mark(self.line(a, b), "chord")

    def arc(self, circle: Circle, a: str, b: str) -> int:
        quantity = circle.measure("arc", a, b)
        if quantity not in self.numbers:
            node = self._add("Arc", (circle.centre, a, b), quantity)
            self._join([self.point(circle.centre)], "CenterOfArc", node)
            self._join((self.point(a), self.point(b)), "EndPointOfArc", node)
        return self.numbers[quantity]

    def owner(self, quantity: Quantity) -> int | None:
        """The primitive that a quantity measures. A variable measures none."""
        kind, names = quantity.kind, quantity.names
        if kind == "length":
            return self.line(*names)
        if kind == "angle":
            return self.angle(quantity)
        if kind in OF_A_POLYGON and len(names) > 2:
            return self.polygon(names)
        if kind in OF_AN_ARC and len(names) == 3:
            return self.arc(self.figure.circle(names[0]), *names[1:])
        if kind in OF_A_CIRCLE:
            return self.numbers.get(Quantity("radius", names))
        return None

    def _add(self, kind: str, points: tuple[str, ...], quantity: Quantity | None = None) -> int:
        node = self.numbers[quantity or points] = len(self.primitives)
        self.primitives.append(Primitive(kind, points, quantity))
        return node

    def _mark(self, node: int, *words: str) -> None:
        self.primitives[node].words.update(words)

    def _join(self, sources: Iterable[int], name: str, target: int) -> None:
        """An edge from each source, and its inverse."""
        for source in sources:
            if source != target:
                self.edges[source, target] = name
                self.edges[target, source] = INVERSE[name]
