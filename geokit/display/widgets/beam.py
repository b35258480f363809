"""The beam tree: every theorem that beam search tried, round by round."""

from __future__ import annotations

from collections import defaultdict

from markupsafe import Markup

from geokit.display import svg
from geokit.display.diagram import ROOM
from geokit.display.figures import Source, diagram_of, problem_of
from geokit.display.pages import COMMON, image_of
from geokit.display.svg import Picture
from geokit.display.templating import formatted, macros, title_of
from geokit.display.theme import BLUE, CONCLUSION, GREEN, INK, MUTED, PAPER, PINK, RULE
from geokit.display.widgets.controls import menu, player, row, slider, switch
from geokit.display.widgets.panel import Model, Panel, Screen, news, solution_of
from geokit.geometry import Box
from geokit.search.beam import BeamNode, BeamTree
from geokit.solution import Solution

HTML = macros("beam.html")
CARD = complex(196, 36)
ROOT_CARD = complex(64, 36)
GAP = complex(32, 7)  # between two columns of cards, and between two rows
LONGEST_TITLE = 32
BEST = -1  # in the menu of nodes
OUTCOMES = {
    "start": (INK, ""),
    "progress": (BLUE, "new facts"),
    "solved": (GREEN, "✓ solved"),
    "useless": (MUTED, "adds nothing"),
    "repeat": (MUTED, "seen before"),
    "contradiction": (PINK, "✗ conflict"),
}
IDLE = ("useless", "repeat")
FEW = 12  # tries; a larger tree starts with its useless ones hidden


def beam_tree(problem: Source, *, beam: int = 5, model: Model = "dqn") -> BeamViewer:
    """Search a problem, or show the search behind a solution by the strategy "dqn". Raises `ProblemError`."""
    if isinstance(problem, Solution) and isinstance(problem.record, BeamTree):
        return BeamViewer(problem, None, model)
    return BeamViewer(solution_of(problem_of(problem), strategy="dqn", beam=beam, model=model), beam, model)


class BeamViewer(Panel):
    """`round`, `beam`, `node` and `useless` are the controls. Moving `beam` searches again, and changes `solution`."""

    def __init__(self, solution: Solution, beam: int | None, model: Model) -> None:
        self.solution = solution
        self._model = model
        self.round = slider("Round", 0, 0, 0, 230)
        self.beam = slider("Beam", 1, max(beam or 1, 10), beam or 1, 210)
        self.node = menu("Look at", width=300)
        self.useless = switch("Show useless tries", len(self._nodes) <= FEW + 1)
        self._screen = Screen()
        controls = player(self.round)
        if beam is not None:
            controls.append(self.beam)
        controls += [self.useless, self.node]
        super().__init__("beam tree", solution.problem, row(*controls), self._screen)
        self.watch(self._refresh, self.round, self.node, self.useless)
        self.watch(self._search_again, self.beam)
        self._restart()

    @property
    def _nodes(self) -> list[BeamNode]:
        return self.solution.record.nodes if self.solution.record else []

    def _search_again(self) -> None:
        self.solution = solution_of(problem_of(self.solution), strategy="dqn", beam=self.beam.value, model=self._model)
        self._restart()

    def _restart(self) -> None:
        self.offer(self.node, [], None)
        self.round.max = max((node.round for node in self._nodes), default=0)
        self.round.value = self.round.max
        self._refresh()

    def _refresh(self) -> None:
        so_far = [node for node in self._nodes if node.round <= self.round.value]
        shown = [node for node in so_far if self.useless.value or node.outcome not in IDLE]
        options = [(_title(node), node.id) for node in shown]
        self.offer(self.node, [("the best so far", BEST), *options], BEST)
        if not shown:
            return self._screen.show(HTML.settled(self.solution))
        path = self._path_to(self._chosen(shown))
        tree = _tree(shown, self._kept(), {node.id for node in path})
        pieces = [HTML.tree(tree, len(so_far) - 1, len(so_far) - len(shown)), _last_try(path)]
        if self.round.value == self.round.max:
            pieces.append(COMMON.verdict(self.solution))
        self._screen.show(*pieces)

    def still(self) -> Markup:
        return self._screen.markup

    def _kept(self) -> list[int]:
        """The nodes that are in the beam after this round. Before the first, that is the root."""
        beams = dict(enumerate([[0], *self.solution.record.beams]))
        return beams.get(self.round.value, [])

    def _chosen(self, shown: list[BeamNode]) -> BeamNode:
        if self.node.value != BEST:
            return self._nodes[self.node.value]
        solved = [node for node in shown if node.outcome == "solved"]
        if solved:
            return min(solved, key=lambda node: len(node.state.steps))
        kept = self._kept() or [0]
        return self._nodes[kept[0]]

    def _path_to(self, node: BeamNode) -> list[BeamNode]:
        path = [node]
        while path[0].parent is not None:
            path.insert(0, self._nodes[path[0].parent])
        return path


def _title(node: BeamNode) -> str:
    if node.theorem is None:
        return "the givens"
    return f"{node.id}. {title_of(node.theorem)}"


def _last_try(path: list[BeamNode]) -> Markup:
    node = path[-1]
    parent = path[-2] if len(path) > 1 else node
    facts, parts, premises = news(parent.state, node.state)
    figure = image_of(diagram_of(node.state, 0.75 * ROOM), highlight=parts, premises=premises)
    return HTML.one_try(node, [step.theorem for step in path[1:]], figure, facts)


def _tree(nodes: list[BeamNode], kept: list[int], path: set[int]) -> Picture:
    """A column for each depth. A node is level with its first child, so the agent's favourite line runs straight."""
    children = defaultdict(list)
    for node in nodes:
        children[node.parent].append(node)
    outlets: dict[int, complex] = {}  # the middle of each card's right side
    path_links = other_links = cards = ""
    top = 0.0
    pending = [(nodes[0], 0.0)]
    while pending:
        node, left = pending.pop()
        size = ROOT_CARD if node.parent is None else CARD
        corner = complex(left, top)
        inlet = corner + 0.5j * size.imag
        outlets[node.id] = inlet + size.real
        if node.parent is not None:
            start = outlets[node.parent]
            link = "M{}C{} {} {}".format(*map(svg.pair, (start, start + 20, inlet - 24, inlet)))
            if node.id in path:
                path_links += link
            else:
                other_links += link
        cards += _card(node, corner, size, node.id in path)
        if node.id in kept:
            cards += svg.dot(outlets[node.id], 4.5, BLUE)
        for child in reversed(children[node.id]):
            pending.append((child, left + size.real + GAP.real))
        if not children[node.id]:
            top += CARD.imag + GAP.imag
    body = svg.stroke(other_links, RULE, 1.6) + svg.stroke(path_links, CONCLUSION, 2.4) + cards
    corners = [0j, *(place + 0.5j * CARD.imag for place in outlets.values())]
    return Picture(body, Box.around(corners, 8), f"Beam search tree of {len(nodes) - 1} tries")


def _card(node: BeamNode, corner: complex, size: complex, on_path: bool) -> str:
    colour, outcome = OUTCOMES[node.outcome]
    idle = node.outcome in IDLE
    border = {"stroke": colour, "stroke_width": 1}
    if on_path:
        border = {"stroke": CONCLUSION, "stroke_width": 2}
    card = svg.rectangle(corner, size, PAPER, rx=6, stroke_dasharray="3 3" if idle else None, **border)
    if node.theorem is None:
        return card + svg.text(corner + size / 2, "Givens", 12.5)
    title = _title(node)
    if len(title) > LONGEST_TITLE:
        title = title[: LONGEST_TITLE - 1] + "…"
    scores = f"Q {formatted(node.q, '.2f')}  ·  score {formatted(node.score, '.1f')}"
    if not idle:
        card += svg.rectangle(corner, size, colour, rx=6, fill_opacity=0.1)
    card += svg.text(corner + 8 + 11j, title, 12, MUTED if idle else INK, "start")
    card += svg.text(corner + 8 + 26j, scores, 10.5, MUTED, "start")
    return card + svg.text(corner + size.real - 8 + 26j, outcome, 10.5, colour, "end")
