"""The widgets' controls, in one style."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as ui

LABEL_STYLE = {"description_width": "initial"}


def row(*children: ui.Widget) -> ui.HBox:
    return ui.HBox(children).add_class("gk-row")


def columns(*children: ui.Widget) -> ui.HBox:
    return ui.HBox(children).add_class("gk-columns")


def button(label: str, action: Callable[[], object], tooltip: str = "", **options: Any) -> ui.Button:
    control = ui.Button(description=label, tooltip=tooltip or label, layout={"width": "auto"}, **options)
    control.on_click(lambda _: action())
    return control


def menu(label: str, options: Sequence[Any] = (), width: int = 230) -> ui.Dropdown:
    return ui.Dropdown(description=label, options=options, style=LABEL_STYLE, layout={"width": f"{width}px"})


def switch(label: str, value: bool) -> ui.Checkbox:
    return ui.Checkbox(value, description=label, indent=False, layout={"width": "auto"})


def slider(label: str, least: int, most: int, value: int, width: int = 280) -> ui.IntSlider:
    return ui.IntSlider(value, least, most, description=label, style=LABEL_STYLE, layout={"width": f"{width}px"})


def player(position: ui.IntSlider, interval: int = 1200) -> list[ui.Widget]:
    """Play, back and next, for a slider."""
    play = ui.Play(position.value, position.min, position.max, interval=interval, show_repeat=False)
    for name in ("max", "value"):
        ui.link((position, name), (play, name))

    def move(by: int) -> None:
        position.value += by  # the slider stops at its ends

    return [play, button("Back", lambda: move(-1)), button("Next", lambda: move(1)), position]
