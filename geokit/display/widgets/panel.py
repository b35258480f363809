"""What the widgets share: a frame with a still picture for where no kernel runs, and what they start from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import ipywidgets as ui
from IPython.display import display
from markupsafe import Markup

from geokit.display.figures import Source
from geokit.display.pages import question
from geokit.display.templating import macros
from geokit.display.theme import STYLE
from geokit.display.widgets.style import CONTENT, CONTROLS
from geokit.engine import State, write
from geokit.engine.proof.notation import is_angle, parts_of, write_number, write_value
from geokit.engine.statements import Equation
from geokit.problem import Problem, ProblemError
from geokit.scene import Part
from geokit.solution import Solution
from geokit.solver import solve

if TYPE_CHECKING:
    from geokit.learning.agent import Agent

HTML = macros("panel.html")
MOST_FACTS = 7
SECONDS = 3  # for any one search that a click starts; only a huge figure comes near it
Model: TypeAlias = "str | Path | Agent"


class Panel(ui.VBox):
    """A widget under its problem's question. Its output also holds `still()`, for wherever no kernel runs."""

    _watching = True

    def __init__(self, name: str, problem: Problem | None, *children: ui.Widget) -> None:
        self._question = Screen()
        self._question.show(question(problem))
        heading = [ui.HTML(f"<style>{STYLE}{CONTENT}{CONTROLS}</style>", layout={"display": "none"})]
        if problem is not None:
            heading.append(self._question)
        super().__init__([*heading, *children])
        self._name = name
        self._key = self.model_id[:8]  # pairs it with its still picture
        self.add_class("gk-panel").add_class("gk-" + name.replace(" ", "-")).add_class(f"gk-live-{self._key}")

    def watch(self, action: Callable[[], object], *controls: ui.Widget) -> None:
        """Call `action` whenever one of the controls changes."""

        def react(_change: object) -> None:
            if self._watching:
                action()

        for control in controls:
            control.observe(react, "value")

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Controls that are changed within this block do not call their actions."""
        watching, self._watching = self._watching, False
        try:
            yield
        finally:
            self._watching = watching

    @contextmanager
    def working(self) -> Iterator[None]:
        """If this block takes long enough to notice, the panel says that it is working."""
        self.add_class("gk-working")
        try:
            yield
        finally:
            self.remove_class("gk-working")

    def offer(self, menu: ui.Dropdown, options: Sequence[tuple[str, Any]], default: Any) -> None:
        """Change a menu's options without calling its action, and keep the choice if it is still among them."""
        chosen = menu.value
        if chosen not in [value for _, value in options]:
            chosen = default
        with self.quietly():
            if tuple(options) != menu.options:
                menu.options = options
            menu.value = chosen

    def offer_cases(self, menu: ui.Dropdown, solution: Solution | None) -> None:
        """The menu's value is a place in `cases_of(solution)`. It shows only if there are several."""
        cases = solution.cases if solution else []
        self.offer(menu, [(heading, i) for i, (heading, _) in enumerate(cases)] or [("", 0)], 0)
        menu.layout.display = None if cases else "none"

    def still(self) -> Markup:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{self._name}: run this cell to use it>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        live = super()._repr_mimebundle_(**options) or {}
        still = HTML.still(self._name, self._key, CONTENT, self._question.markup + self.still())
        return live | {"text/html": str(still), "text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        """Two outputs, of which CSS shows one. JupyterLab never falls back from a dead widget to its other forms."""
        bundle = self._repr_mimebundle_()
        display(bundle | {"text/html": "<div></div>"}, raw=True)
        display({form: bundle[form] for form in ("text/html", "text/plain")}, raw=True)


class Screen(ui.HTML):
    """Shows markup in the kit's style."""

    markup = Markup()

    def show(self, *pieces: Markup) -> None:
        self.markup = Markup().join(pieces)
        self.value = f'<div class="geokit">{self.markup}</div>'


def solution_of(source: Source, **options: Any) -> Solution:
    """Raises `ProblemError` for a problem that cannot be read, since there would be nothing to show."""
    solution = source if isinstance(source, Solution) else solve(source, **options)
    if solution.status == "invalid" or solution.problem is None:
        raise ProblemError(solution.message or "this solution does not hold its problem")
    return solution


def cases_of(solution: Solution) -> list[Solution]:
    """An ambiguous problem's solution in each case; or else just the solution."""
    return [replace(answer, id=solution.id, problem=solution.problem) for answer in solution.answers] or [solution]


def agent_of(model: Model | None) -> Agent | None:
    """Without a model, torch is not loaded."""
    if model is None:
        return None
    from geokit.learning.agent import load_agent

    return load_agent(model)


def news(before: State, after: State) -> tuple[Markup, list[Part], list[Part]]:
    """What an action added, as markup; the parts of the figure that this is about, and those that it rests on."""
    facts = [fact for fact in after.facts[len(before.facts) :] if fact.new]
    rows = [(write(fact.statement), fact.reason) for fact in facts]
    markup = HTML.news(rows, list(_new_values(before, after)), MOST_FACTS)
    if not facts:
        return markup, [], []
    # Lighting every new fact would light the whole figure, so the one nearest the goal stands for them.
    goal = set(parts_of(Equation(after.goal, 0)))
    lead = min(facts, key=lambda fact: goal.isdisjoint(parts_of(fact.statement)))
    premises = [part for premise, _ in lead.premises for part in parts_of(premise)]
    return markup, list(parts_of(lead.statement)), premises


def _new_values(before: State, after: State) -> Iterator[str]:
    if after.conflict is not None:
        return
    for quantity in after.mentioned:
        number = after.known(quantity)
        if number is not None and before.known(quantity) is None:
            unit = "°" if is_angle(quantity) else ""
            yield f"{write_value(quantity)} = {write_number(number)}{unit}"
