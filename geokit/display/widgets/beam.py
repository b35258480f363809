"""The beam tree: every theorem that beam search tried, round by round."""

from __future__ import annotations

from pathlib import Path

from geokit.display import svg
from geokit.display.diagram import ROOM, Diagram
from geokit.display.figures import Source, problem_of
from geokit.display.pages import beside, paragraph, question, title_of, verdict
from geokit.display.svg import Box, Picture, element
from geokit.display.theme import BLUE, CONCLUSION, GREEN, INK, MUTED, PAPER, PINK, RULE
from geokit.display.widgets.panel import (
    Panel,
    Screen,
    chips,
    menu,
    news,
    offer,
    player,
    row,
    slider,
    solution_of,
    switch,
    watch,
)
from geokit.learning.agent import Agent
from geokit.search.beam import BeamNode, BeamTree
from geokit.solution import Solution

CARD, PITCH = complex(196, 36), complex(228, 43)
OUTCOMES = {
    "start": (INK, ""),
    "progress": (BLUE, "new facts"),
    "solved": (GREEN, "✓ solved"),
    "useless": (MUTED, "adds nothing"),
    "repeat": (MUTED, "seen before"),
    "contradiction": (PINK, "✗ conflict"),
}
FEW = 12  # tries; a larger tree starts with its useless ones hidden


def beam_tree(problem: Source, *, beam: int = 5, model: str | Path | Agent = "dqn") -> BeamViewer:
    """Search a problem, or show the search behind a solution by the strategy "dqn". Raises `ProblemError`."""
    if isinstance(problem, Solution) and isinstance(problem.record, BeamTree):
        return BeamViewer(problem, None, model)
    return BeamViewer(solution_of(problem_of(problem), strategy="dqn", beam=beam, model=model), beam, model)


class BeamViewer(Panel):
    """`round`, `beam`, `node` and `useless` are the controls. Moving `beam` searches again, and changes `solution`."""

    def __init__(self, solution: Solution, beam: int | None, model: str | Path | Agent) -> None:
        self.solution, self._model = solution, model
        self.round = slider("Round", 0, 0, 0, 230)
        self.beam = slider("Beam", 1, max(beam or 1, 10), beam or 1, 210)
        self.node = menu("Look at", width=300)
        self.useless = switch("Show useless tries", len(self._nodes) <= FEW + 1)
        self._question, self._screen = Screen(), Screen()
        self._question.show(question(solution.problem))
        controls = row(*player(self.round), *[self.beam] * (beam is not None), self.useless, self.node)
        super().__init__("beam tree", self._question, controls, self._screen)
        self._busy = False
        self._restart()
        watch(self._refresh, self.round, self.node, self.useless)
        watch(self._search_again, self.beam)

    @property
    def _nodes(self) -> list[BeamNode]:
        return self.solution.record.nodes if self.solution.record else []

    def _search_again(self) -> None:
        self.solution = solution_of(problem_of(self.solution), strategy="dqn", beam=self.beam.value, model=self._model)
        self._restart()

    def _restart(self) -> None:
        self._busy = True
        self.round.max = self._nodes[-1].round if self._nodes else 0
        self.round.value = self.round.max
        offer(self.node, [], None)
        self._busy = False
        self._refresh()

    def _refresh(self) -> None:
        if not self._busy:  # changing the menu's options would call this again
            self._busy = True
            labels = [(f"{n.id}. {title_of(n.theorem)}" if n.theorem else "the givens", n.id) for n in self._shown()]
            offer(self.node, [("the best so far", -1), *labels], -1)
            self._busy = False
            self._screen.show(self._page())

    def _shown(self) -> list[BeamNode]:
        idle = () if self.useless.value else ("useless", "repeat")
        return [node for node in self._nodes if node.round <= self.round.value and node.outcome not in idle]

    def still(self) -> str:
        return self._question.markup + self._screen.markup

    def _page(self) -> str:
        nodes, shown, now = self._nodes, self._shown(), self.round.value
        if not nodes:
            return paragraph("The givens settle this problem, so there was nothing to search.") + verdict(self.solution)
        beams = self.solution.record.beams
        kept = beams[now - 1] if 0 < now <= len(beams) else [0] * (not now)
        solved = [node for node in shown if node.outcome == "solved"]
        best = min(solved, key=lambda node: len(node.state.steps)) if solved else nodes[(kept or [0])[0]]
        chosen = nodes[self.node.value] if self.node.value >= 0 else best
        path = [chosen]
        while path[-1].parent is not None:
            path.append(nodes[path[-1].parent])
        facts, parts, premises = news(path[min(1, len(path) - 1)].state, chosen.state)
        diagram = Diagram(chosen.state, found=True, room=0.75 * ROOM)
        tree = _tree(shown, kept, {node.id for node in path})
        tries = sum(0 < node.round <= now for node in nodes)
        hidden = f", of which {tries + 1 - len(shown)} useless ones are hidden" * (tries + 1 > len(shown))
        key = f"{tries} tries so far{hidden}. A dot marks the sequences that are in the beam after this round."
        scores = f"Q = {chosen.q:.2f}, probability {chosen.probability:.3f}, sequence's score {chosen.score:.2f}."
        words = element("p", chips(node.theorem for node in path[::-1] if node.theorem))
        words += paragraph(scores.replace("-", "−") * bool(chosen.theorem), "gk-muted") + facts
        frame = element("div", tree.image, style=f"min-width:{0.72 * tree.box.size.real:.0f}px")
        return (
            element("div", frame, style="overflow:auto;max-height:560px")
            + paragraph(key, "gk-muted")
            + beside(diagram.picture(highlight=parts, premises=premises).image if diagram.at else "", words)
            + verdict(self.solution) * (now == self.round.max)
        )


def _tree(nodes: list[BeamNode], kept: list[int], path: set[int]) -> Picture:
    """A column for each depth. A node is level with its first child, so the agent's favourite line runs straight."""
    children: dict[int | None, list[BeamNode]] = {}
    for node in nodes:
        children.setdefault(node.parent, []).append(node)
    at: dict[int, complex] = {}
    links, cards, line = {False: "", True: ""}, "", 0
    pending = [(nodes[0], 0)]
    while pending:
        node, depth = pending.pop()
        size = CARD if depth else complex(64, CARD.imag)
        corner = complex(depth and (depth - 1) * PITCH.real + 96, line * PITCH.imag)
        at[node.id] = corner + complex(size.real, size.imag / 2)
        if node.parent is not None:
            start, end = at[node.parent], corner + 0.5j * size.imag
            links[node.id in path] += "M{}C{} {} {}".format(*map(svg.pair, (start, start + 20, end - 24, end)))
        cards += _card(node, corner, size, node.id in path) + svg.dot(at[node.id], 4.5, BLUE) * (node.id in kept)
        pending += [(child, depth + 1) for child in reversed(children.get(node.id, []))]
        line += node.id not in children
    body = svg.stroke(links[False], RULE, 1.6) + svg.stroke(links[True], CONCLUSION, 2.4) + cards
    corners = [0j, *(place + 0.5j * CARD.imag for place in at.values())]
    return Picture(body, Box.around(corners, 8), f"Beam search tree of {len(nodes) - 1} tries")


def _card(node: BeamNode, corner: complex, size: complex, on_path: bool) -> str:
    colour, outcome = OUTCOMES[node.outcome]
    border = {"stroke": CONCLUSION if on_path else colour, "stroke_width": 2 if on_path else 1}
    card = svg.rectangle(corner, size, PAPER, rx=6, stroke_dasharray="3 3" if colour == MUTED else None, **border)
    if node.theorem is None:
        return card + svg.text(corner + size / 2, "Givens", 12.5)
    title = f"{node.id}. {title_of(node.theorem)}"
    return (
        card
        + svg.rectangle(corner, size, colour, rx=6, fill_opacity=0.1) * (colour != MUTED)
        + svg.text(
            corner + 8 + 11j,
            title if len(title) < 33 else title[:31] + "…",
            12,
            colour if colour == MUTED else INK,
            "start",
        )
        + svg.text(
            corner + 8 + 26j, f"Q {node.q:.2f}  ·  score {node.score:.1f}".replace("-", "−"), 10.5, MUTED, "start"
        )
        + svg.text(corner + size.real - 8 + 26j, outcome, 10.5, colour, "end")
    )
