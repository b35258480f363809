"""The beam tree: every theorem that beam search tried, round by round."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from markupsafe import Markup

from geokit.display import svg
from geokit.display.diagram import ROOM
from geokit.display.figures import Source, diagram_of, problem_of
from geokit.display.pages import COMMON, image_of
from geokit.display.svg import Picture
from geokit.display.templating import formatted, macros, title_of
from geokit.display.theme import BLUE, CONCLUSION, GREEN, INK, MUTED, PAPER, PINK
from geokit.display.widgets.controls import menu, player, row, slider, switch
from geokit.display.widgets.panel import SECONDS, Model, Panel, Screen, news, solution_of
from geokit.geometry import Box
from geokit.search.beam import BeamNode, BeamTree
from geokit.solution import Solution

HTML = macros("beam.html")
CARD = complex(192, 60)
GAP = complex(8, 30)  # between two cards of a round, and between two rounds
TEXT_SIZE = 13
WIDEST_BEAM = 20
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
        first_round = sum(node.round == 1 for node in problem.record.nodes)  # which fills the beam
        return BeamViewer(problem, first_round or beam, model)
    return BeamViewer(solution_of(problem_of(problem), strategy="dqn", beam=beam, model=model), beam, model)


class BeamViewer(Panel):
    """`round`, `beam`, `node` and `useless` are the controls. Moving `beam` searches again, and changes `solution`."""

    def __init__(self, solution: Solution, beam: int, model: Model) -> None:
        self.solution = solution
        self._model = model
        self.round = slider("Round", 0, 0, 0, 230)
        self.beam = slider("Beam width", 1, max(beam, WIDEST_BEAM), beam, 260)
        self.beam.continuous_update = False  # each move is a whole search
        self.node = menu("Look at", width=300)
        self.useless = switch("Show useless tries", len(self._nodes) <= FEW + 1)
        self._screen = Screen()
        controls = [*player(self.round), self.beam, self.useless, self.node]
        super().__init__("beam tree", solution.problem, row(*controls), self._screen)
        self.watch(self._refresh, self.round, self.node, self.useless)
        self.watch(self._search_again, self.beam)
        self._restart()

    @property
    def _nodes(self) -> list[BeamNode]:
        return self.solution.record.nodes if self.solution.record else []

    def _search_again(self) -> None:
        options = {"beam": self.beam.value, "model": self._model, "seconds": SECONDS}
        with self.working():
            self.solution = solution_of(problem_of(self.solution), strategy="dqn", **options)
        self._restart()

    def _restart(self) -> None:
        self._previous = _previous_tries(self._nodes)
        self.offer(self.node, [], None)
        with self.quietly():
            self.round.max = max((node.round for node in self._nodes), default=0)
            self.round.value = self.round.max
        self._refresh()

    def _refresh(self) -> None:
        so_far = [node for node in self._nodes if node.round <= self.round.value]
        # A useless try that a sequence went on from is part of its score, so it cannot be hidden.
        needed = self._leading_to([node for node in so_far if self.useless.value or node.outcome not in IDLE])
        shown = [node for node in so_far if node.id in needed]
        options = [(_title(node), node.id) for node in shown]
        self.offer(self.node, [("the best so far", BEST), *options], BEST)
        if not shown:
            return self._screen.show(HTML.settled(self.solution))
        path = self._path_to(self._chosen(shown))
        tree = _tree(shown, self._previous, self._kept(), self._leading_to(path))
        pieces = [HTML.tree(tree, len(so_far) - 1, len(so_far) - len(shown)), _last_try(path)]
        if self.round.value == self.round.max:
            pieces.append(self._verdict(shown))
        self._screen.show(*pieces)

    def still(self) -> Markup:
        return self._screen.markup

    def _kept(self) -> list[int]:
        """The tries of this round that the next can go on from, by place. Before the first, that is the root."""
        best: dict[object, int] = {}
        for node in self._nodes:
            if node.round == self.round.value and not node.state.finished:
                best.setdefault(node.state.key, node.id)
        return list(best.values())

    def _chosen(self, shown: list[BeamNode]) -> BeamNode:
        if self.node.value != BEST:
            return self._nodes[self.node.value]
        kept = self._kept()
        return self._answer(shown) or next((node for node in shown if node.id in kept), shown[0])

    def _answer(self, shown: list[BeamNode]) -> BeamNode | None:
        """The try that the proof was written from, or until that is shown, the shortest way to the goal."""
        used = set(self.solution.theorems)
        solved = [node for node in shown if node.outcome == "solved"]
        return min(solved, key=lambda node: (not used <= set(node.state.steps), len(node.state.steps)), default=None)

    def _verdict(self, shown: list[BeamNode]) -> Markup:
        """The answer as the search reached it. Its proof may do without some of those steps."""
        answer = self._answer(shown)
        if answer is None or self.solution.proof is None:
            return COMMON.verdict(self.solution)
        return HTML.verdict_by(replace(self.solution, theorems=answer.state.steps), self.solution)

    def _leading_to(self, nodes: list[BeamNode]) -> set[int]:
        """Some tries, and all that came before them in their sequences."""
        found = {node.id for node in nodes}
        for number in reversed(self._previous):
            if number in found:
                found.add(self._previous[number].id)
        return found

    def _path_to(self, node: BeamNode) -> list[BeamNode]:
        path = [node]
        while path[0].parent is not None:
            path.insert(0, self._nodes[path[0].parent])
        return path


def _previous_tries(nodes: list[BeamNode]) -> dict[int, BeamNode]:
    """For each try, the one whose score it adds to: the first of the round before that ended in the state it tried."""
    best: dict[tuple[int, object], BeamNode] = {}
    previous = {}
    for node in nodes:
        best.setdefault((node.round, node.state.key), node)
        if node.parent is not None:
            previous[node.id] = best[node.round - 1, nodes[node.parent].state.key]
    return previous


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


def _tree(nodes: list[BeamNode], previous: dict[int, BeamNode], kept: list[int], path: set[int]) -> Picture:
    """A row for each round. Its tries are in the order of those that they follow, so that no links cross."""
    root, *tries = nodes
    corners = {root.id: 0j}
    bottom, top = CARD.real / 2 + CARD.imag * 1j, CARD.real / 2  # the middles of a card's edges
    path_links = other_links = ""
    cards = _card(root, None, 0j, True)
    for number, its_tries in groupby(sorted(tries, key=attrgetter("round")), attrgetter("round")):
        in_order = sorted(its_tries, key=lambda node: corners[previous[node.id].id].real)
        for place, node in enumerate(in_order):
            corner = corners[node.id] = complex(place * (CARD + GAP).real, number * (CARD + GAP).imag)
            link = svg.through([corners[previous[node.id].id] + bottom, corner + top])
            if node.id in path:
                path_links += link
            else:
                other_links += link
            cards += _card(node, previous[node.id], corner, node.id in path)
    dots = "".join(svg.dot(corners[number] + bottom, 4.5, BLUE) for number in kept if number in corners)
    body = svg.stroke(other_links, MUTED, 1) + svg.stroke(path_links, CONCLUSION, 2.4) + cards + dots
    box = Box.around([0j, *(corner + CARD for corner in corners.values())], 8)
    return Picture(body, box, f"Beam search tree of {len(tries)} tries")


def _card(node: BeamNode, previous: BeamNode | None, corner: complex, on_path: bool) -> str:
    colour, outcome = OUTCOMES[node.outcome]
    idle = node.outcome in IDLE
    border = {"stroke": colour, "stroke_width": 1}
    if on_path:
        border = {"stroke": CONCLUSION, "stroke_width": 2}
    card = svg.rectangle(corner, CARD, PAPER, rx=6, stroke_dasharray="3 3" if idle else None, **border)
    if previous is None:
        return card + svg.text(corner + CARD / 2, "Givens: score 0", TEXT_SIZE)
    if not idle:
        card += svg.rectangle(corner, CARD, colour, rx=6, fill_opacity=0.1)
    title = _title(node)
    while svg.text_width(title, TEXT_SIZE) > 0.82 * CARD.real:  # the reader's font may be a wide one
        title = title[:-2] + "…"
    card += svg.text(corner + 8 + 13j, title, TEXT_SIZE, MUTED if idle else INK, "start")
    card += svg.text(corner + 8 + 30j, _addition(previous.score, node.score), TEXT_SIZE, INK, "start")
    card += svg.text(corner + 8 + 47j, f"Q {formatted(node.q, 'z.2f')}", TEXT_SIZE, MUTED, "start")
    return card + svg.text(corner + CARD.real - 8 + 47j, outcome, TEXT_SIZE, colour, "end")


def _addition(before: float, after: float) -> str:
    """The step is the difference of the scores as they are printed, so that rounding cannot spoil the sum."""
    before, after = round(before, 2), round(after, 2)
    return f"{formatted(before, 'z.2f')} − {before - after:z.2f} = {formatted(after, 'z.2f')}"
