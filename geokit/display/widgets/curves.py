"""Training curves that grow while a cell runs."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from time import perf_counter
from typing import Any, Self

from IPython import get_ipython
from IPython.display import display
from plotly.subplots import make_subplots

from geokit.display.charts import PLOTLY, PlotlyChart, chart, line_chart, plotly_json
from geokit.display.static_chart import sketch

PAUSE = 2  # seconds between redraws, so that drawing takes little of the training's time
PANEL_WIDTH, PANEL_HEIGHT = 320, 240
ACROSS = 3


def training_curves(*names: str, x: str = "step") -> Curves:
    """A callback for a training loop that plots the named numbers of each row, or with no names all of them."""
    return Curves(names, x)


class Curves:
    """Call it with each row: a mapping, a named tuple or a dataclass. `rows` keeps them.

    While rows arrive the browser draws them. The still picture is slow, so it waits for the cell's end, or `close`.
    """

    def __init__(self, names: tuple[str, ...], x: str) -> None:
        self.names = names
        self.x = x
        self.rows: list[dict[str, Any]] = []
        self._handle: Any = None
        self._drawn = -math.inf

    def __call__(self, row: Any) -> None:
        self.rows.append(_as_dict(row))
        shell = get_ipython()
        if shell is None or perf_counter() - self._drawn < PAUSE:
            return
        if self._handle is None:
            self._handle = display(self.live(), raw=True, display_id=True)
            shell.events.register("post_run_cell", self.close)
        else:
            self._handle.update(self.live(), raw=True)
        self._drawn = perf_counter()

    def close(self, *_: object) -> None:
        if self._handle is not None:
            get_ipython().events.unregister("post_run_cell", self.close)
            self._handle.update(self._repr_mimebundle_(), raw=True)
            self._handle = None
            self._drawn = -math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return "<training curves>"

    def _numeric_names(self) -> list[str]:
        names = []
        for row in self.rows:
            names += [name for name, value in row.items() if isinstance(value, int | float)]
        return [name for name in dict.fromkeys(names) if name not in (self.x, "seconds")]

    def _panels(self) -> list[PlotlyChart]:
        xs = [row.get(self.x, i) for i, row in enumerate(self.rows)]
        panels = []
        for name in self.names or self._numeric_names():
            title = name
            if not any(name in row for row in self.rows):
                title = f"no row has {name!r}"
            panel = line_chart({name: [row.get(name) for row in self.rows]}, xs, title=title, x_title=self.x)
            panels.append(panel.update_layout(width=PANEL_WIDTH, height=PANEL_HEIGHT))
        return panels

    def picture(self) -> str:
        """The curves so far, as HTML."""
        return " ".join(sketch(panel).image for panel in self._panels())

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return self.live() | {"text/html": self.picture()}

    def live(self) -> dict[str, Any]:
        """The curves so far, for plotly to draw."""
        panels = self._panels()
        down = math.ceil(len(panels) / ACROSS) or 1
        across = min(len(panels), ACROSS) or 1
        figure = make_subplots(down, across, subplot_titles=[panel.layout.title.text for panel in panels])
        for i, panel in enumerate(panels):
            figure.add_trace(panel.data[0], i // ACROSS + 1, i % ACROSS + 1)
        figure.update_layout(showlegend=False, height=(PANEL_HEIGHT + 40) * down)
        figure.update_xaxes(title_text=self.x, title_standoff=6)
        return {PLOTLY: plotly_json(chart(figure)), "text/plain": repr(self)}


def _as_dict(row: Any) -> dict[str, Any]:
    if is_dataclass(row) and not isinstance(row, type):
        row = asdict(row)
    elif hasattr(row, "_asdict"):
        row = row._asdict()
    if not isinstance(row, Mapping):
        raise TypeError(f"a row is a mapping, a named tuple or a dataclass, not {type(row).__name__}")
    plain = dict(row)
    for name, value in row.items():
        if getattr(value, "ndim", None) == 0:  # a scalar of NumPy's or torch's
            plain[name] = value.item()
    return plain
