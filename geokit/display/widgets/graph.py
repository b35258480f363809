"""The logic graph viewer: GeoDRL's view of a state, beside the figure that it stands for."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import ipywidgets as ui

from geokit.display import svg
from geokit.display.diagram import ROOM, Diagram
from geokit.display.figures import Source, first_state, problem_of
from geokit.display.pages import beside, paragraph, question, title_of
from geokit.display.svg import Box, Picture, element, escape
from geokit.display.theme import BLUE, CONCLUSION, GOLD, GREEN, INK, MUTED, PAPER, PINK, RULE
from geokit.display.widgets.panel import (
    Panel,
    Screen,
    menu,
    offer,
    player,
    row,
    slider,
    solution_of,
    switch,
    table,
    watch,
)
from geokit.engine import apply
from geokit.engine.proof.notation import write_number
from geokit.graph import DIRECTED, NODE_TYPES, SYMMETRIC, LogicGraph, Node, logic_graph
from geokit.theorems import THEOREMS

if TYPE_CHECKING:
    from geokit.learning.agent import Agent

COLOURS = {"[GRAPH]": INK, "Point": INK, "Line": BLUE, "Angle": GREEN, "Arc": PINK, "Circle": PINK}
EDGE_FILTERS = [("all", (*DIRECTED, *SYMMETRIC)), ("relations only", SYMMETRIC), ("structure only", DIRECTED)]
PITCH = 15  # pixels of the ring for each node
MOST_LISTED = 8
Key = tuple[str, tuple[str, ...]]  # what stays the same about a node from step to step


def graph_viewer(problem: Source, *, model: str | Path | Agent | None = "dqn") -> GraphViewer:
    """The graph after each step of a solution. `model` gives the attention; with None torch is not loaded."""
    return GraphViewer(problem, model)


class GraphViewer(Panel):
    """`step`, `node`, `edges`, `layer` and `kinds` are the controls; `graphs` holds the graph at each step."""

    def __init__(self, source: Source, model: str | Path | Agent | None) -> None:
        solution = solution_of(source)
        self.states = [first_state(problem_of(solution))]
        for name in solution.theorems:
            if name in THEOREMS:
                self.states.append(apply(self.states[-1], THEOREMS[name]))
        self.graphs = [logic_graph(state) for state in self.states]
        self.agent = None
        if model is not None:
            from geokit.learning.agent import load_agent

            self.agent = load_agent(model)
        layers = len(self.agent.attention(self.states[0])) if self.agent else 0
        present = {node.kind for graph in self.graphs for node in graph.nodes}
        types = {name for graph in self.graphs for name in graph.edges.values()}
        self.step = slider("Step", 0, len(self.states) - 1, 0, 220)
        self.kinds = {kind: switch(kind, True) for kind in NODE_TYPES[1:] if kind in present}
        self.node = menu("Node", width=190)
        self.edges = menu(
            "Edges", EDGE_FILTERS + [(name, (name,)) for name in EDGE_FILTERS[0][1] if name in types], 200
        )
        self.layer = menu("Attention", [("off", -1), *((f"layer {i + 1}", i) for i in range(layers))], 170)
        self.layer.value = layers - 1
        self._question, self._screen = Screen(), Screen()
        self._question.show(question(solution.problem))
        self._diagrams: dict[int, Diagram] = {}
        controls = row(*player(self.step, 1800), self.node, *[self.layer] * bool(layers))
        filters = row(ui.Label("Show"), *self.kinds.values(), self.edges)
        super().__init__("logic graph viewer", self._question, controls, filters, self._screen)
        self._busy = False
        watch(self._refresh, self.step, self.node, self.edges, self.layer, *self.kinds.values())
        self._refresh()

    def _refresh(self) -> None:
        if not self._busy:  # changing the menu's options would call this again
            self._busy = True
            nodes = self.graphs[self.step.value].nodes
            offer(self.node, [(node.label, _key(node)) for node in nodes], _key(nodes[0]))
            self._busy = False
            self._screen.show(self._page(live=True))

    def still(self) -> str:
        return self._question.markup + self._page(live=False)

    def _page(self, live: bool) -> str:
        step = self.step.value
        graph = self.graphs[step]
        chosen = [_key(node) for node in graph.nodes].index(self.node.value)
        changed, new_edges = _changes(self.graphs[max(step - 1, 0)], graph)
        weights = []
        if self.agent is not None and self.layer.value >= 0:
            weights = self.agent.attention(self.states[step])[self.layer.value, :, chosen].mean(0).tolist()
        shown = [i for i, node in enumerate(graph.nodes) if i and self.kinds[node.kind].value]
        ring = Ring(graph, shown, self.edges.value)
        if step not in self._diagrams:
            self._diagrams[step] = Diagram(self.states[step], found=True, room=0.8 * ROOM)
        diagram = self._diagrams[step]
        # Pointing at a node lights it in both pictures at once, by CSS alone: there is no call to the kernel.
        lit = [element("g", diagram.highlights([graph.nodes[i].part]), class_=f"gk-lit l{i}") for i in shown if live]
        rules = "".join(f".gk-linked:has(.n{i}:hover) .l{i}{{display:inline}}" for i in shown)
        figure = diagram.picture(premises=[graph.nodes[chosen].part] if chosen else [], extra="".join(lit))
        picture = ring.picture(chosen, changed, new_edges, weights, live)
        summary = f"{len(graph.nodes)} nodes and {len(graph.edges)} edges"
        summary += f"; {graph.dropped} more nodes did not fit" * bool(graph.dropped)
        if step:
            theorem = title_of(self.states[step].steps[-1])
            summary += f". In orange, what {theorem} changed (nodes: {len(changed)}, links: {len(new_edges)})"
        key = "A filled node has a known value, and ★ marks the goal. Thick links are relations, such as Equal. "
        key += "Halos show attention. " * bool(weights)
        key = paragraph(f"{summary}. {key}{'Point at a node to find it in the figure.' * live}", "gk-muted")
        details = _details(graph, chosen, weights)
        if not live:
            return beside(picture.image, figure.image + details) + key
        style = element("style", f".gk-lit{{display:none;pointer-events:none}}{rules}")
        return style + element("div", beside(picture.inline, figure.inline + details), class_="gk-linked") + key


def _key(node: Node) -> Key:
    return node.kind, node.points


def _changes(before: LogicGraph, after: LogicGraph) -> tuple[set[int], set[tuple[int, int]]]:
    """The nodes that are new or have just got a value, and the pairs of nodes whose edge is new."""
    values = {_key(node): node.value for node in before.nodes}
    old = {(_key(before.nodes[a]), _key(before.nodes[b]), name) for (a, b), name in before.edges.items()}
    keys = [_key(node) for node in after.nodes]
    nodes = {
        i for i, key in enumerate(keys) if key not in values or (values[key] is None) != (after.nodes[i].value is None)
    }
    return nodes, {(a, b) for (a, b), name in after.edges.items() if a < b and (keys[a], keys[b], name) not in old}


def _caption(node: Node) -> str:
    value = "" if node.value is None else f" = {write_number(node.value)}" + "°" * (node.kind in ("Angle", "Arc"))
    return node.label + value * (node.kind in ("Line", "Angle", "Arc")) + " ★" * ("goal" in node.words)


def _details(graph: LogicGraph, chosen: int, weights: list[float]) -> str:
    """What the network is told about one node, and what it looks at from there."""
    node, neighbours = graph.nodes[chosen], dict[str, list[str]]()
    for (source, target), name in graph.edges.items():
        if source == chosen and target:
            neighbours.setdefault(name, []).append(graph.nodes[target].label)
    rows = {"words": list(node.words), **neighbours}
    strongest = sorted(range(len(weights)), key=lambda i: -weights[i])[:5]
    rows["attends to"] = [f"{graph.nodes[i].label} {weights[i]:.0%}" for i in strongest]
    cells = [
        (
            element("span", escape(name), class_="gk-muted"),
            escape(", ".join(items[:MOST_LISTED]) + ", …" * (len(items) > MOST_LISTED)),
        )
        for name, items in rows.items()
        if items
    ]
    return element("p", element("b", escape(_caption(node)))) + table(cells)


class Ring:
    """Nodes round a circle, type by type, with [GRAPH] in the middle: so no edge runs through a node."""

    def __init__(self, graph: LogicGraph, shown: list[int], edge_types: Iterable[str]) -> None:
        self.graph = graph
        order = sorted(shown, key=lambda i: (NODE_TYPES.index(graph.nodes[i].kind), graph.nodes[i].points))
        kinds = list(dict.fromkeys(graph.nodes[i].kind for i in order))
        slots = len(order) + len(kinds) or 1
        self.radius = max(165, PITCH * slots / math.tau)
        turns = {i: (n + kinds.index(graph.nodes[i].kind)) / slots for n, i in enumerate(order)}
        self.at = {i: cmath.rect(self.radius, math.tau * (turn - 0.24)) for i, turn in turns.items()}
        wanted = set(edge_types)
        self.edges = {
            (min(pair), max(pair)): name
            for pair, name in graph.edges.items()
            if name in wanted and pair[0] in self.at and pair[1] in self.at
        }

    def _curves(self, pairs: Iterable[tuple[int, int]]) -> str:
        ends = [(self.at[a], self.at[b]) for a, b in pairs]
        places = [(a, (a + b) * 0.22, b) for a, b in ends]
        return "".join("M{}Q{} {}".format(*(f"{p.real:.0f} {p.imag:.0f}" for p in three)) for three in places)

    def picture(
        self, chosen: int, changed: set[int], new: set[tuple[int, int]], weights: list[float], live: bool
    ) -> Picture:
        touching: dict[int, list[tuple[int, int]]] = {i: [] for i in (0, chosen, *self.at)}
        for pair in self.edges:
            for end in pair:
                touching[end].append(pair)
        body = svg.stroke(self._curves(p for p, name in self.edges.items() if name in DIRECTED), RULE, 0.8)
        body += svg.stroke(self._curves(p for p, name in self.edges.items() if name in SYMMETRIC), PINK, 1.5)
        body += svg.stroke(self._curves(pair for pair in self.edges if pair in new), CONCLUSION, 2.2)
        body += svg.stroke(self._curves(touching[chosen]), BLUE, 1.8)
        for i in self.at if live else ():
            body += svg.stroke(self._curves(touching[i]), INK, 1.8, class_=f"gk-lit l{i}")
        for i, place in {0: 0j, **self.at}.items():
            if weights and weights[i] > 0.02 * max(weights):
                body += svg.dot(place, 5 + 9 * math.sqrt(weights[i] / max(weights)), GOLD, fill_opacity=0.4)
        body += svg.dot(0j, 5.0) + svg.text(22j, "[GRAPH]", 11, MUTED)
        corners = [self.radius * way for way in (1 + 1j, -1 - 1j)]
        for i, place in self.at.items():
            node = self.graph.nodes[i]
            body += element("g", self._node(node, place, i in changed, i == chosen), class_=f"n{i}" if live else None)
            corners.append(place * (1 + (18 + svg.text_width(_caption(node), 12)) / self.radius))
        return Picture(body, Box.around(corners, 14), f"Logic graph of {len(self.at)} nodes")

    def _node(self, node: Node, place: complex, changed: bool, chosen: bool) -> str:
        colour, right = CONCLUSION if changed else COLOURS.get(node.kind, MUTED), place.real >= 0
        start = place * (1 + 14 / self.radius)
        turn = f"rotate({math.degrees(cmath.phase(place if right else -place)):.0f} {svg.pair(start)})"
        weight = "bold" if changed or chosen or "goal" in node.words else None
        mark = svg.dot(place, 5.0, PAPER if node.value is None else colour, stroke=colour, stroke_width=1.6)
        if len(words := _caption(node)) <= 2:  # short enough to stand upright
            return mark + svg.text(place * (1 + 21 / self.radius), words, 12, colour, font_weight=weight)
        return mark + svg.text(
            start, words, 12, colour, "start" if right else "end", transform=turn, font_weight=weight
        )
