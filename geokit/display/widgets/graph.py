"""The logic graph viewer: GeoDRL's view of a state, beside the figure that it stands for."""

from __future__ import annotations

import cmath
import math
from collections.abc import Collection
from functools import cache

import ipywidgets as ui
from markupsafe import Markup

from geokit.display import svg
from geokit.display.diagram import ROOM
from geokit.display.figures import Source, diagram_of, first_state, problem_of
from geokit.display.svg import Picture, element
from geokit.display.templating import macros, title_of
from geokit.display.theme import BLUE, CONCLUSION, GOLD, GREEN, INK, MUTED, PAPER, PINK, RULE
from geokit.display.widgets.controls import menu, player, row, slider, switch
from geokit.display.widgets.panel import Model, Panel, Screen, agent_of, cases_of, solution_of
from geokit.engine import apply
from geokit.engine.proof.notation import write_number
from geokit.geometry import Box
from geokit.graph import DIRECTED, NODE_TYPES, SYMMETRIC, LogicGraph, Node, logic_graph
from geokit.theorems import THEOREMS

HTML = macros("graph.html")
COLOURS = {"[GRAPH]": INK, "Point": INK, "Line": BLUE, "Angle": GREEN, "Arc": PINK, "Circle": PINK}
EDGE_TYPES = (*DIRECTED, *SYMMETRIC)
EDGE_FILTERS = [("all", EDGE_TYPES), ("relations only", SYMMETRIC), ("structure only", DIRECTED)]
PITCH = 15  # pixels of the ring for each node
UNITS = {"Line": "", "Angle": "°", "Arc": "°"}  # the kinds of node whose values are shown
MOST_ATTENDED = 5
NO_LAYER = -1
Pair = tuple[int, int]
Key = tuple[str, tuple[str, ...]]  # what stays the same about a node from step to step


def graph_viewer(problem: Source, *, model: Model | None = "dqn") -> GraphViewer:
    """The graph after each step of a solution. `model` gives the attention; with None torch is not loaded."""
    return GraphViewer(problem, model)


class GraphViewer(Panel):
    """`step`, `node`, `edges`, `layer` and `kinds` are the controls; `graphs` holds the graph at each step."""

    def __init__(self, source: Source, model: Model | None) -> None:
        solution, *_ = cases_of(solution_of(source))
        self.states = [first_state(problem_of(solution), solution)]
        for name in solution.theorems:
            if name in THEOREMS:
                self.states.append(apply(self.states[-1], THEOREMS[name]))
        self.graphs = [logic_graph(state) for state in self.states]
        self.agent = agent_of(model)
        layers = len(self.agent.attention(self.states[0])) if self.agent else 0
        present = {node.kind for graph in self.graphs for node in graph.nodes}
        types = {name for graph in self.graphs for name in graph.edges.values()}
        self.step = slider("Step", 0, len(self.states) - 1, 0, 220)
        self.kinds = {kind: switch(kind, True) for kind in NODE_TYPES[1:] if kind in present}
        self.node = menu("Node", width=190)
        one_type = [(name, (name,)) for name in EDGE_TYPES if name in types]
        self.edges = menu("Edges", EDGE_FILTERS + one_type, 200)
        one_layer = [(f"layer {i + 1}", i) for i in range(layers)]
        self.layer = menu("Attention", [("off", NO_LAYER), *one_layer], 170)
        self._screen = Screen()
        self._diagram = cache(lambda step: diagram_of(self.states[step], 0.8 * ROOM))
        controls = [*player(self.step, 1800), self.node]
        if layers:
            self.layer.value = layers - 1
            controls.append(self.layer)
        filters = row(ui.Label("Show"), *self.kinds.values(), self.edges)
        super().__init__("logic graph viewer", solution.problem, row(*controls), filters, self._screen)
        self.watch(self._refresh, self.step, self.node, self.edges, self.layer, *self.kinds.values())
        self._refresh()

    def _refresh(self) -> None:
        nodes = self.graphs[self.step.value].nodes
        self.offer(self.node, [(node.label, _key(node)) for node in nodes], _key(nodes[0]))
        self._screen.show(self._page(live=True))

    def still(self) -> Markup:
        return self._page(live=False)

    def _page(self, live: bool) -> Markup:
        step = self.step.value
        graph = self.graphs[step]
        chosen = [_key(node) for node in graph.nodes].index(self.node.value)
        changed, new_edges = _changes(self.graphs[max(step - 1, 0)], graph)
        weights = []
        if self.agent is not None and self.layer.value != NO_LAYER:
            attention = self.agent.attention(self.states[step])
            weights = attention[self.layer.value, :, chosen].mean(0).tolist()
        shown = [i for i, node in enumerate(graph.nodes) if i and self.kinds[node.kind].value]
        ring = Ring(graph, shown, self.edges.value).picture(chosen, changed, new_edges, weights, live)
        details = _details(graph, chosen, weights)

        legend = f"{len(graph.nodes)} nodes and {len(graph.edges)} edges"
        if graph.dropped:
            legend += f"; {graph.dropped} more nodes did not fit"
        if step:
            theorem = title_of(self.states[step].steps[-1])
            legend += f". In orange, what {theorem} changed (nodes: {len(changed)}, links: {len(new_edges)})"
        legend += ". A filled node has a known value, and ★ marks the goal. Thick links are relations, such as Equal. "
        if weights:
            legend += "Halos show attention. "

        if live:
            return HTML.live(ring, self._figure(chosen, shown), details, legend, shown)
        return HTML.still(ring, self._figure(chosen, []), details, legend)

    def _figure(self, chosen: int, linked: list[int]) -> Picture:
        """With the chosen node lit, and a hidden layer that lights each of the linked ones."""
        diagram = self._diagram(self.step.value)
        nodes = self.graphs[self.step.value].nodes
        layers = [element("g", diagram.highlights([nodes[i].part]), class_=f"gk-lit l{i}") for i in linked]
        lit = [nodes[chosen].part] if chosen else []
        return diagram.picture(premises=lit, extra="".join(layers))


def _key(node: Node) -> Key:
    return node.kind, node.points


def _changes(before: LogicGraph, after: LogicGraph) -> tuple[set[int], set[Pair]]:
    """The nodes that are new or have just got a value, and the pairs of nodes whose edge is new."""
    was_unknown = {_key(node): node.value is None for node in before.nodes}
    nodes = {i for i, node in enumerate(after.nodes) if was_unknown.get(_key(node)) != (node.value is None)}
    old = {(_key(before.nodes[a]), _key(before.nodes[b]), name) for (a, b), name in before.edges.items()}
    keys = [_key(node) for node in after.nodes]
    edges = {(a, b) for (a, b), name in after.edges.items() if a < b and (keys[a], keys[b], name) not in old}
    return nodes, edges


def _caption(node: Node) -> str:
    caption = node.label
    if node.value is not None and node.kind in UNITS:
        caption += f" = {write_number(node.value)}{UNITS[node.kind]}"
    if "goal" in node.words:
        caption += " ★"
    return caption


def _details(graph: LogicGraph, chosen: int, weights: list[float]) -> Markup:
    """What the network is told about one node, and what it looks at from there."""
    node = graph.nodes[chosen]
    rows = {"words": list(node.words)}
    for (source, target), name in graph.edges.items():
        if source == chosen and target:
            rows.setdefault(name, []).append(graph.nodes[target].label)
    strongest = sorted(range(len(weights)), key=lambda i: -weights[i])[:MOST_ATTENDED]
    rows["attends to"] = [f"{graph.nodes[i].label} {weights[i]:.0%}" for i in strongest]
    return HTML.details(_caption(node), rows)


class Ring:
    """Nodes round a circle, type by type, with [GRAPH] in the middle: so no edge runs through a node."""

    def __init__(self, graph: LogicGraph, shown: list[int], edge_types: Collection[str]) -> None:
        self.nodes = graph.nodes
        order = sorted(shown, key=lambda i: (NODE_TYPES.index(self.nodes[i].kind), self.nodes[i].points))
        kinds = list(dict.fromkeys(self.nodes[i].kind for i in order))
        slots = len(order) + len(kinds)  # an empty one follows each kind
        self.radius = max(165, PITCH * slots / math.tau)
        self.at = {}
        for position, i in enumerate(order):
            turn = (position + kinds.index(self.nodes[i].kind)) / slots
            self.at[i] = cmath.rect(self.radius, math.tau * (turn - 0.24))  # from just past the top
        self.edges = {}
        for (a, b), name in graph.edges.items():
            if name in edge_types and a in self.at and b in self.at:
                self.edges[min(a, b), max(a, b)] = name
        self.touching = {i: [pair for pair in self.edges if i in pair] for i in range(len(self.nodes))}

    def picture(self, chosen: int, changed: set[int], new: set[Pair], weights: list[float], live: bool) -> Picture:
        structure = [pair for pair, name in self.edges.items() if name in DIRECTED]
        relations = [pair for pair, name in self.edges.items() if name in SYMMETRIC]
        body = self._links(structure, RULE, 0.8) + self._links(relations, PINK, 1.5)
        body += self._links([pair for pair in self.edges if pair in new], CONCLUSION, 2.2)
        body += self._links(self.touching[chosen], BLUE, 1.8)
        if live:
            for i in self.at:
                body += self._links(self.touching[i], INK, 1.8, class_=f"gk-lit l{i}")
        if weights:
            body += self._halos(weights)
        body += svg.dot(0j, 5.0) + svg.text(22j, "[GRAPH]", 11, MUTED)
        corners = [self.radius * way for way in (1 + 1j, -1 - 1j)]
        for i, place in self.at.items():
            node = self.nodes[i]
            mark = self._node(node, place, i in changed, i == chosen)
            body += element("g", mark, class_=f"n{i}" if live else None)
            corners.append(self._beyond(place, 18 + svg.text_width(_caption(node), 12)))
        return Picture(body, Box.around(corners, 14), f"Logic graph of {len(self.at)} nodes")

    def _beyond(self, place: complex, pixels: float) -> complex:
        return place * (1 + pixels / self.radius)

    def _links(self, pairs: list[Pair], colour: str, width: float, **attributes: object) -> str:
        """Curves that bend toward the middle."""
        data = ""
        for a, b in pairs:
            places = self.at[a], 0.22 * (self.at[a] + self.at[b]), self.at[b]
            data += "M{}Q{} {}".format(*(f"{place.real:.0f} {place.imag:.0f}" for place in places))
        return svg.stroke(data, colour, width, **attributes)

    def _halos(self, weights: list[float]) -> str:
        strongest = max(weights)
        halos = ""
        for i, place in {0: 0j, **self.at}.items():
            if weights[i] > 0.02 * strongest:
                halos += svg.dot(place, 5 + 9 * math.sqrt(weights[i] / strongest), GOLD, fill_opacity=0.4)
        return halos

    def _node(self, node: Node, place: complex, changed: bool, chosen: bool) -> str:
        colour = CONCLUSION if changed else COLOURS.get(node.kind, MUTED)
        fill = PAPER if node.value is None else colour
        mark = svg.dot(place, 5.0, fill, stroke=colour, stroke_width=1.6)
        caption = _caption(node)
        weight = None
        if changed or chosen or "goal" in node.words:
            weight = "bold"
        if len(caption) <= 2:  # short enough to stand upright
            return mark + svg.text(self._beyond(place, 21), caption, 12, colour, font_weight=weight)
        anchor, direction = "start", place
        if place.real < 0:  # or it would be upside down
            anchor, direction = "end", -place
        start = self._beyond(place, 14)
        turn = f"rotate({math.degrees(cmath.phase(direction)):.0f} {svg.pair(start)})"
        return mark + svg.text(start, caption, 12, colour, anchor, transform=turn, font_weight=weight)
