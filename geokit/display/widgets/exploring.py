"""The theorem explorer: solve a problem by choosing the theorems yourself, beside the agent's opinion of each."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

import ipywidgets as ui

from geokit.display.diagram import Diagram
from geokit.display.figures import SECONDS_TO_READ, Source, problem_of
from geokit.display.pages import beside, paragraph, question
from geokit.display.svg import element, escape
from geokit.display.widgets.panel import Panel, Screen, button, chips, columns, meter, news, row, switch, table, watch
from geokit.engine import State, Theorem, apply, start, trace
from geokit.engine.proof import diagnosis
from geokit.engine.proof.spelling import respelt, spellings
from geokit.search.base import OutOfTries, Search
from geokit.search.baselines import exhaustive
from geokit.search.shortest import breadth_first
from geokit.theorems import select

if TYPE_CHECKING:
    from geokit.learning.agent import Agent

SECONDS = 3  # for any one thing that the reader asks for; only a huge figure comes near it
EFFORT = 20_000  # tries × points², for shortening a path: quick on any figure, and the same on every machine
AGENT_TRIES = 100


def explorer(
    problem: Source, *, model: str | Path | Agent | None = "dqn", theorems: Iterable[str | Theorem] | None = None
) -> Explorer:
    """`model` gives the Q-values; with None there are none, and torch is not loaded. Raises `ProblemError`."""
    return Explorer(problem, model, select(theorems))


def _shortest(search: Search) -> None:
    """A path is found whatever it costs; only the hunt for a shorter one is rationed."""
    exhaustive(search)
    search.tries = 2 * search.tried + EFFORT // max(len(search.start.figure.points), 5) ** 2
    breadth_first(search)  # which begins by repeating those tries, from the cache


class Explorer(Panel):
    """What the buttons do can be done from code too: `apply`, `undo`, `restart`, `hint`, `compare` and `allow`."""

    def __init__(self, source: Source, model: str | Path | Agent | None, theorems: list[Theorem]) -> None:
        self.problem = problem_of(source)
        self.states = [start(self.problem, deadline=perf_counter() + SECONDS_TO_READ)]
        self.theorems = {theorem.name: theorem for theorem in theorems}
        self.agent = None
        if model is not None:
            from geokit.learning.agent import load_agent

            self.agent = load_agent(model)
        self.buttons = {t.name: button(t.title, partial(self.apply, t.name), t.statement) for t in theorems}
        self.switches = {name: switch("", True) for name in self.theorems}
        self._meters = {name: ui.HTML(layout={"flex": "none"}) for name in self.theorems}
        for name, control in self.buttons.items():
            control.layout.flex, self.switches[name].layout.width = "1", "20px"
            self.switches[name].tooltip = f"Allow {control.description}"
        cells = [ui.HBox([self.switches[name], self.buttons[name], self._meters[name]]) for name in self.theorems]
        self._undo = button("Undo", self.undo, "Take back the last theorem")
        actions = row(
            self._undo,
            button("Restart", self.restart, "Go back to the givens"),
            button("Hint", self.hint, "Name a theorem that leads to the goal"),
            button("Compare paths", self.compare, "Your path, the agent's and the shortest"),
        )
        self._question, self._figure, self._report, key = Screen(), Screen(), Screen(), Screen()
        self._question.show(question(self.problem, self.state))
        scores = " The number is the agent's Q-value." * (self.agent is not None)
        key.show(
            paragraph(f"Click a theorem: those in bold add a fact. Untick one to do without it.{scores}", "gk-muted")
        )
        left = ui.VBox([actions, self._figure, self._report], layout={"flex": "2 1 380px"})
        right = ui.VBox([key, ui.Box(cells).add_class("gk-theorems")], layout={"flex": "3 1 560px"})
        super().__init__("theorem explorer", self._question, columns(left, right))
        watch(self._offer, *self.switches.values())
        self._refresh()

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def allowed(self) -> list[Theorem]:
        return [theorem for name, theorem in self.theorems.items() if self.switches[name].value]

    def allow(self, theorem: str, allowed: bool = True) -> None:
        self.switches[self._known(theorem).name].value = allowed

    def apply(self, theorem: str) -> bool:
        """Apply a theorem by name, and say whether it added anything."""
        chosen = self._known(theorem)
        if chosen not in self.allowed:
            raise ValueError(f"{theorem} is switched off")
        try:
            after = apply(self.state, chosen, deadline=perf_counter() + SECONDS)
        except TimeoutError:
            self._say(paragraph(f"{chosen.title} took over {SECONDS} s on this figure, and was stopped.", "gk-note"))
            return False
        if after is self.state:
            why = "The problem is finished." if after.finished else f"It says: {chosen.statement}"
            self._say(paragraph(f"{chosen.title} adds nothing here. {why}", "gk-note"))
            return False
        self.states.append(after)
        self._refresh()
        return True

    def undo(self) -> None:
        del self.states[max(len(self.states) - 1, 1) :]
        self._refresh()

    def restart(self) -> None:
        del self.states[1:]
        self._refresh()

    def hint(self) -> str | None:
        """The next theorem on the shortest path that can be found from here, if there is a path."""
        path, complete = self._path(self.state, _shortest)
        if self.state.finished or path is None:
            trouble = "No theorem that is switched on leads" if complete else "The search found no way"
            self._say(
                paragraph("Nothing is left to do." if self.state.finished else f"{trouble} to the goal.", "gk-note")
            )
            return None
        name, left = path[len(self.state.steps)], len(path) - len(self.state.steps)
        theorem, distance = self.theorems[name], "one step" if left == 1 else f"{left} steps"
        self._say(paragraph(f"Try {theorem.title}. {theorem.statement} The goal is {distance} away.", "gk-note"))
        self.buttons[name].add_class("gk-hinted")
        return name

    def compare(self) -> dict[str, tuple[str, ...] | None]:
        """Your path, and the agent's and the shortest with the same theorems allowed; None where none is found."""
        paths: dict[str, tuple[str, ...] | None] = {"Yours": self.state.steps}
        if self.agent is not None:
            from geokit.search.beam import beam_search

            paths["The agent's"] = self._path(
                self.states[0], partial(beam_search, beam=1, model=self.agent), AGENT_TRIES
            )[0]
        shortest, complete = self._path(self.states[0], _shortest)
        found = [path for path in (shortest, paths.get("The agent's")) if path is not None]
        paths["Shortest" if complete else "Shortest found"] = min(found, key=len, default=None)
        rows = [
            (element("b", escape(name)), "", "none found")
            if path is None
            else (element("b", escape(name)), str(len(path)), chips(path))
            for name, path in paths.items()
        ]
        self._report.show(self._outcome(), table(rows))
        return paths

    def _known(self, name: str) -> Theorem:
        if name not in self.theorems:
            select([name])  # which suggests a spelling
            raise ValueError(f"{name} is not among this explorer's theorems")
        return self.theorems[name]

    def _path(
        self, state: State, strategy: Callable[[Search], None], tries: int | None = None
    ) -> tuple[tuple[str, ...] | None, bool]:
        """The shortest that a strategy finds, and whether it ran to its end."""
        search, complete = Search(self.problem, state, self.allowed, tries, perf_counter() + SECONDS), False
        with suppress(OutOfTries, TimeoutError):
            strategy(search)
            complete = True
        return min((end.steps for end in search.solutions), key=len, default=None), complete

    def _refresh(self) -> None:
        self._news, parts, premises = news(*self.states[-2:]) if len(self.states) > 1 else ("", [], [])
        diagram = Diagram(self.state, found=True, literals=self.problem.literals)
        self._figure.show(diagram.picture(highlight=parts, premises=premises).image if diagram.at else "")
        self._undo.disabled = len(self.states) == 1
        self.q_values: dict[str, float] = {}
        if self.agent is not None and not self.state.finished:
            names = list(self.theorems)
            self.q_values = dict(zip(names, self.agent.q_table([self.state], names)[0].tolist()))
        self.applicable: list[str] = []
        deadline = perf_counter() + SECONDS
        for name, theorem in self.theorems.items():
            with suppress(TimeoutError):
                self.applicable += [name] * (apply(self.state, theorem, deadline=deadline) is not self.state)
        self._offer()
        self._say("")

    def _offer(self) -> None:
        for name, control in self.buttons.items():
            control.disabled = not self.switches[name].value
            control.remove_class("gk-hinted")
            (control.add_class if name in self.applicable else control.remove_class)("gk-applies")
            self._meters[name].value = self._meter(name)

    def _meter(self, name: str) -> str:
        return meter(self.q_values[name], (self.q_values[name] + 1) / 2) if self.q_values else ""

    def _outcome(self) -> str:
        if self.state.conflict is not None:
            return paragraph(f"Contradictory: {diagnosis.conflict(self.state)}", "gk-note")
        if self.state.solved:
            proof = respelt(trace(self.state).proof, spellings(self.problem.literals, self.state.figure))
            answer = element("b", escape(proof.lines[-1].text), class_="gk-conclusion")
            return element("p", f"✓ Solved: {answer}")
        return "" if self.applicable else paragraph("No theorem adds anything more.", "gk-note")

    def _say(self, message: str) -> None:
        path = element("p", "Your path: " + chips(self.state.steps)) if self.state.steps else ""
        self._report.show(message, self._outcome(), path, self._news)

    def still(self) -> str:
        ranked = sorted(self.theorems, key=lambda name: (name not in self.applicable, -self.q_values.get(name, 0)))
        rows = [
            (escape(self.theorems[name].title), "adds a fact" * (name in self.applicable), self._meter(name))
            for name in ranked[: max(len(self.applicable), 6)]
        ]
        heading = ("<b>Theorem</b>", "", "<b>Q</b>" * bool(self.q_values))
        words = self._report.markup + table([heading, *rows]) * (not self.state.finished)
        return self._question.markup + beside(self._figure.markup, words)
