"""What the widgets share: their style, a few controls, and a still picture for where no kernel runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as ui

from geokit.display.figures import Source
from geokit.display.pages import paragraph, styled, title_of, unbroken
from geokit.display.svg import element, escape
from geokit.display.theme import CONCLUSION, FOUND, GOLD, MUTED, PREMISE, RULE, STYLE, adaptive, tint
from geokit.engine import State, write
from geokit.engine.proof.notation import is_angle, parts_of, write_number, write_value
from geokit.engine.statements import Equation
from geokit.problem import ProblemError
from geokit.scene import Part
from geokit.solution import Solution
from geokit.solver import solve

MOST_FACTS = 7
CONTENT_STYLE = f"""
.geokit tr.gk-now td{{background:{tint(CONCLUSION, 17)}}}
.geokit tr.gk-now td:first-child{{box-shadow:inset 4px 0 {adaptive(CONCLUSION)}}}
.geokit tr.gk-cited td{{background:{tint(PREMISE, 12)}}}
.geokit tr.gk-later{{opacity:.38}}
.gk-chip{{display:inline-block;margin:1px 3px 1px 0;padding:0 7px;border-radius:9px;font-size:12.5px;\
border:1px solid {tint(PREMISE, 50)};background:{tint(PREMISE, 13)}}}
.gk-chip.gk-idle{{background:none;border:1px dashed {adaptive(MUTED)};color:{adaptive(MUTED)}}}
.gk-chip.gk-changed{{outline:2px solid {adaptive(CONCLUSION)};outline-offset:-1px}}
.gk-meter{{display:inline-block;box-sizing:border-box;width:52px;padding:0 4px;border-radius:3px;text-align:right;\
font-size:12px;font-variant-numeric:tabular-nums}}
.gk-read{{background:{tint(FOUND, 16)}}}
.gk-unread{{background:{tint(GOLD, 30)};text-decoration:underline wavy {adaptive(CONCLUSION)}}}
""".replace("\n", "")
CONTROL_STYLE = f"""
.gk-panel.gk-panel{{border:1px solid {adaptive(RULE)};border-radius:8px;padding:10px 14px;max-width:1180px}}
.gk-row.gk-row{{flex-wrap:wrap;gap:2px 6px;align-items:center;overflow:visible}}
.gk-columns.gk-columns{{flex-wrap:wrap;gap:8px 20px;align-items:flex-start}}
.gk-panel .jupyter-button{{border-radius:4px}}
.gk-panel .widget-play .jupyter-button{{width:34px;padding:0}}
.gk-panel .widget-play{{width:auto}}
.gk-panel .widget-slider .widget-readout{{min-width:28px}}
.gk-panel .widget-checkbox input{{vertical-align:middle;margin-top:0}}
.gk-theorems .gk-meter{{line-height:19px}}
.gk-panel .widget-html-content{{min-width:0}}
.gk-code textarea{{font-family:monospace;font-size:12px;white-space:pre}}
.gk-theorems.gk-theorems{{display:block;columns:270px;column-gap:22px}}
.gk-theorems .jupyter-widgets{{margin:0;height:23px;line-height:23px;align-items:center;overflow:hidden}}
.gk-theorems .jupyter-button{{height:21px;line-height:19px;padding:0 6px;text-align:left;background:none;\
color:{adaptive(MUTED)}}}
.gk-theorems .jupyter-button.gk-applies{{background:{tint(PREMISE, 16)};color:inherit;font-weight:600}}
.gk-theorems .jupyter-button:disabled{{text-decoration:line-through}}
.gk-theorems .jupyter-button.gk-hinted{{outline:2px solid {adaptive(CONCLUSION)};outline-offset:-2px}}
""".replace("\n", "")


class Panel(ui.VBox):
    """A widget whose output also holds `still()`, which is what GitHub shows."""

    def __init__(self, name: str, *children: ui.Widget) -> None:
        style = ui.HTML(f"<style>{STYLE}{CONTENT_STYLE}{CONTROL_STYLE}</style>", layout={"display": "none"})
        super().__init__([style, *children])
        self._name = name
        self.add_class("gk-panel").add_class("gk-" + name.replace(" ", "-"))

    def still(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{self._name}: run this cell to use it>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        note = paragraph(f"A still picture of the {self._name}. Run this cell to use it.", "gk-muted")
        still = styled(element("style", CONTENT_STYLE), self.still(), note)
        return {**(super()._repr_mimebundle_(**options) or {}), "text/html": still, "text/plain": repr(self)}


class Screen(ui.HTML):
    """Shows markup in the kit's style."""

    markup = ""

    def show(self, *pieces: str) -> None:
        self.markup = "".join(pieces)
        self.value = f'<div class="geokit">{self.markup}</div>'


def row(*children: ui.Widget) -> ui.HBox:
    return ui.HBox(children).add_class("gk-row")


def columns(*children: ui.Widget) -> ui.HBox:
    return ui.HBox(children).add_class("gk-columns")


def button(label: str, action: Callable[[], object], tooltip: str = "", **options: Any) -> ui.Button:
    control = ui.Button(description=label, tooltip=tooltip or label, layout={"width": "auto"}, **options)
    control.on_click(lambda _: action())
    return control


def menu(label: str, options: Sequence[Any] = (), width: int = 230) -> ui.Dropdown:
    style = {"description_width": "initial"}
    return ui.Dropdown(description=label, options=options, style=style, layout={"width": f"{width}px"})


def switch(label: str, value: bool) -> ui.Checkbox:
    return ui.Checkbox(value, description=label, indent=False, layout={"width": "auto"})


def slider(label: str, least: int, most: int, value: int, width: int = 280) -> ui.IntSlider:
    style = {"description_width": "initial"}
    return ui.IntSlider(value, least, most, description=label, style=style, layout={"width": f"{width}px"})


def player(position: ui.IntSlider, interval: int = 1200) -> list[ui.Widget]:
    """Play, back and next, for a slider."""
    play = ui.Play(position.value, position.min, position.max, interval=interval, show_repeat=False)
    for name in ("max", "value"):
        ui.link((position, name), (play, name))

    def move(by: int) -> None:
        position.value = min(max(position.value + by, position.min), position.max)

    return [play, button("Back", lambda: move(-1)), button("Next", lambda: move(1)), position]


def watch(action: Callable[[], object], *controls: ui.Widget) -> None:
    for control in controls:
        control.observe(lambda _: action(), "value")


def offer(control: ui.Dropdown, options: Sequence[tuple[str, Any]], default: Any) -> None:
    """Change a menu's options, and keep the choice if it is still among them."""
    if tuple(options) != tuple(control.options):
        chosen = control.value if control.value in [value for _, value in options] else default
        control.options = options
        control.value = chosen


def solution_of(source: Source, **options: Any) -> Solution:
    """Raises `ProblemError` for a problem that cannot be read, since there would be nothing to show."""
    solution = source if isinstance(source, Solution) else solve(source, **options)
    if solution.status == "invalid" or solution.problem is None:
        raise ProblemError(solution.message or "this solution does not hold its problem")
    return solution


def chips(theorems: Iterable[str], applied: Sequence[bool] = (), changed: Iterable[int] = ()) -> str:
    """A sequence of theorems. Those that added nothing are dashed, and those that were changed are ringed."""
    marked, markup = set(changed), []
    for i, name in enumerate(theorems):
        style = "gk-chip" + " gk-idle" * (i < len(applied) and not applied[i]) + " gk-changed" * (i in marked)
        markup.append(element("span", escape(title_of(name)), class_=style))
    return '<span class="gk-muted">› </span>'.join(markup) or element("span", "no theorem", class_="gk-muted")


def meter(number: float, share: float) -> str:
    end = f"{100 * min(max(share, 0), 1):.0f}%"
    bar = f"background:linear-gradient(90deg,{tint(FOUND, 42)} {end},{tint(MUTED, 9)} {end})"
    return element("span", f"{number:z.2f}".replace("-", "−"), class_="gk-meter", style=bar)


def table(rows: Iterable[Sequence[str]]) -> str:
    """Each cell is markup."""
    return element("table", "".join(element("tr", "".join(element("td", cell) for cell in cells)) for cells in rows))


def news(before: State, after: State) -> tuple[str, list[Part], list[Part]]:
    """What an action added, as markup; the parts of the figure that this is about, and those that it rests on."""
    facts = [fact for fact in after.facts[len(before.facts) :] if fact.new]
    rows = [(unbroken(write(f.statement)), element("span", escape(f.reason), class_="gk-muted")) for f in facts]
    values = [
        f"{write_value(quantity)} = {write_number(number)}{'°' * is_angle(quantity)}"
        for quantity in (after.mentioned if after.conflict is None else ())
        if before.known(quantity) is None and (number := after.known(quantity)) is not None
    ]
    more = paragraph(f"and {len(rows) - MOST_FACTS} more" * (len(rows) > MOST_FACTS), "gk-muted")
    known = ", ".join(values[: 2 * MOST_FACTS]) + ", …" * (len(values) > 2 * MOST_FACTS)
    # Lighting every new fact would light the whole figure, so the one nearest the goal stands for them.
    goal = set(parts_of(Equation(after.goal, 0)))
    lead = sorted(facts, key=lambda fact: goal.isdisjoint(parts_of(fact.statement)))[:1]
    return (
        table(rows[:MOST_FACTS]) + more + paragraph(known and f"Now known: {known}", "gk-found"),
        [part for fact in lead for part in parts_of(fact.statement)],
        [part for fact in lead for premise, _ in fact.premises for part in parts_of(premise)],
    )
