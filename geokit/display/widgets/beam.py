"""The beam tree: every theorem that beam search tried, round by round."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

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


def beam_tree(problem: Source, *, beam: int = 5, model: Model = "dqn", **options: Any) -> BeamViewer:
    """Search a problem, or show the search behind a solution by the strategy "dqn". Raises `ProblemError`.

    The options are those of `solve`, such as `monotone`, `scorer`, `syllabus` and `tries`.
    """
    options = {"strategy": "dqn", "beam": beam, "model": model, "monotone": True, **options}
    if not (isinstance(problem, Solution) and isinstance(problem.record, BeamTree)):
        return BeamViewer(solution_of(problem_of(problem), **options), options)
    first_round = sum(node.round == 1 for node in problem.record.nodes)  # which fills the beam
    options["beam"] = first_round or beam
    # A solution does not hold its options, so these are trusted only if they make the same tries.
    for monotone in (options["monotone"], not options["monotone"]):
        options["monotone"] = monotone
        if _tries_of(_search(problem, options)) == _tries_of(problem):
            return BeamViewer(problem, options)
    return BeamViewer(problem, options, repeatable=False)


def _search(solution: Solution, options: dict[str, Any]) -> Solution:
    return solution_of(problem_of(solution), **{"seconds": SECONDS, **options})


def _nodes_of(solution: Solution) -> list[BeamNode]:
    return solution.record.nodes if solution.record else []


def _tries_of(solution: Solution) -> list[tuple[int | None, str | None, float]]:
    return [(node.parent, node.theorem, round(node.score, 3)) for node in _nodes_of(solution)]


class BeamViewer(Panel):
    """`round`, `beam`, `monotone`, `node` and `useless` are the controls.

    Changing `beam` or `monotone` searches again with the same other options, and changes `solution`.
    """

    def __init__(self, solution: Solution, options: dict[str, Any], repeatable: bool = True) -> None:
        self.solution = solution
        self._options = options
        self._repeatable = repeatable
        self._by_softmax = repeatable and options.get("scorer") is None
        self.round = slider("Round", 0, 0, 0, 230)
        self.beam = slider("Beam width", 1, max(options["beam"], WIDEST_BEAM), options["beam"], 260)
        self.beam.continuous_update = False  # each move is a whole search
        self.monotone = switch("Fill place by place", bool(options["monotone"]))
        self.node = menu("Look at", width=300)
        self.useless = switch("Show useless tries", len(self._nodes) <= FEW + 1)
        self._screen = Screen()
        searching = [self.beam, self.monotone] if repeatable else []
        controls = [*player(self.round), *searching, self.useless, self.node]
        super().__init__("beam tree", solution.problem, row(*controls), self._screen)
        self.watch(self._refresh, self.round, self.node, self.useless)
        self.watch(self._search_again, *searching)
        self._restart()

    @property
    def _nodes(self) -> list[BeamNode]:
        return _nodes_of(self.solution)

    def _search_again(self) -> None:
        self._options |= {"beam": self.beam.value, "monotone": self.monotone.value}
        with self.working():
            self.solution = _search(self.solution, self._options)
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
        ends = [node for node in so_far if self.useless.value or node.outcome not in IDLE]
        needed = {step.id for node in ends for step in self._path_to(node)}
        shown = [node for node in so_far if node.id in needed]
        options = [(_title(node), node.id) for node in shown]
        self.offer(self.node, [("the best so far", BEST), *options], BEST)
        if not shown:
            return self._screen.show(HTML.settled(self.solution))
        path = self._path_to(self._chosen(shown))
        kept = [number for number in self._kept() if number in needed]
        tree = _tree(shown, self._previous, kept, {node.id for node in path})
        hidden = len(so_far) - len(shown)
        pieces = [HTML.tree(tree, len(so_far) - 1, hidden, self._by_softmax, bool(kept)), self._last_try(path)]
        if self.round.value == self.round.max:
            pieces.append(self._verdict(shown))
        if not self._repeatable:
            pieces.append(HTML.unknown_options())
        self._screen.show(*pieces)

    def still(self) -> Markup:
        return self._screen.markup

    def _kept(self) -> list[int]:
        """The tries of this round that the next can go on from, by place. Before the first, that is the root."""
        first: dict[object, int] = {}
        for node in self._nodes:
            if node.round == self.round.value and not node.state.finished:
                first.setdefault(node.state.key, node.id)
        return list(first.values())

    def _chosen(self, shown: list[BeamNode]) -> BeamNode:
        if self.node.value != BEST:
            return self._nodes[self.node.value]
        kept = self._kept()
        in_the_beam = [node for node in shown if node.id in kept]
        return self._answer(shown) or max(in_the_beam, key=attrgetter("score"), default=shown[0])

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
        searched = replace(self.solution, theorems=_steps_of(self._path_to(answer)))
        return HTML.verdict_by(searched, self.solution, merged=searched.theorems != answer.state.steps)

    def _path_to(self, node: BeamNode) -> list[BeamNode]:
        """The root, and then the tries whose scores add up to this one's: one for each round."""
        path = [node]
        while path[-1].id in self._previous:
            path.append(self._previous[path[-1].id])
        return path[::-1]

    def _last_try(self, path: list[BeamNode]) -> Markup:
        node = path[-1]
        parent = node if node.parent is None else self._nodes[node.parent]
        facts, parts, premises = news(parent.state, node.state)
        figure = image_of(diagram_of(node.state, 0.75 * ROOM), highlight=parts, premises=premises)
        return HTML.one_try(node, _steps_of(path), figure, facts, self._by_softmax)


def _steps_of(path: list[BeamNode]) -> tuple[str, ...]:
    """The theorems that added something."""
    return tuple(node.theorem for node in path if node.theorem and node.outcome != "useless")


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
    dots = "".join(svg.dot(corners[number] + bottom, 4.5, BLUE) for number in kept)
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
    sign = "+" if after > before else "−"  # a scorer's own numbers may be positive
    return f"{formatted(before, 'z.2f')} {sign} {abs(after - before):.2f} = {formatted(after, 'z.2f')}"
