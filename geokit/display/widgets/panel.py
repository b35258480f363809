"""What the widgets share: a frame with a still picture for where no kernel runs, and what they start from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import ipywidgets as ui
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
Model: TypeAlias = "str | Path | Agent"


class Panel(ui.VBox):
    """A widget under its problem's question. Its output also holds `still()`, which is what GitHub shows."""

    def __init__(self, name: str, problem: Problem | None, *children: ui.Widget) -> None:
        self._question = Screen()
        self._question.show(question(problem))
        heading = [ui.HTML(f"<style>{STYLE}{CONTENT}{CONTROLS}</style>", layout={"display": "none"})]
        if problem is not None:
            heading.append(self._question)
        super().__init__([*heading, *children])
        self._name = name
        self._watching = True
        self.add_class("gk-panel").add_class("gk-" + name.replace(" ", "-"))

    def watch(self, action: Callable[[], object], *controls: ui.Widget) -> None:
        """Call `action` whenever one of the controls changes."""

        def react(_change: object) -> None:
            if self._watching:
                action()

        for control in controls:
            control.observe(react, "value")

    def offer(self, menu: ui.Dropdown, options: Sequence[tuple[str, Any]], default: Any) -> None:
        """Change a menu's options without calling its action, and keep the choice if it is still among them."""
        chosen = menu.value
        if chosen not in [value for _, value in options]:
            chosen = default
        self._watching = False
        if tuple(options) != menu.options:
            menu.options = options
        menu.value = chosen
        self._watching = True

    def still(self) -> Markup:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{self._name}: run this cell to use it>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        live = super()._repr_mimebundle_(**options) or {}
        still = HTML.still(self._name, CONTENT, self._question.markup + self.still())
        return live | {"text/html": str(still), "text/plain": repr(self)}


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
