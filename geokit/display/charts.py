"""Plotly charts that carry a static picture of themselves, for GitHub and anywhere else that runs no JavaScript."""

from __future__ import annotations

import html
import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import plotly.graph_objects as go

from geokit.display.static_chart import HEIGHT, SERIES, sketch
from geokit.display.theme import SANS

Numbers = Iterable[float | None]
PLOTLY = "application/vnd.plotly.v1+json"
DASHES = ("solid", "dash", "dot", "dashdot")  # so that colour is not all that tells two lines apart
SYMBOLS = ("circle", "square", "diamond", "triangle-up")
RAMP = ("#00224e", "#35456c", "#666970", "#948e77", "#c8b866", "#fee838")  # cividis, for colour-blind readers
MOST_MARKERS = 20  # a line of more points has none
MOST_WRITTEN = 8  # a heatmap of more rows or columns has no numbers in its cells
# Plotly cannot follow the page's theme, so its text is the one grey that can be read on both white and black.
_AXIS = {"gridcolor": "rgba(128,136,148,0.22)", "zeroline": False, "automargin": True}
TEMPLATE = {
    "layout": {
        "colorway": SERIES,
        "font": {"family": SANS, "size": 13, "color": "#737c89"},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 60, "r": 20, "t": 50, "b": 50},
        # A chart is as wide as its cell. Under it, the legend wraps to that width.
        "legend": {"orientation": "h", "x": 0, "yref": "container", "y": 0, "yanchor": "bottom"},
        "title": {"x": 0.01, "font": {"size": 16}},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}


class PlotlyChart(go.Figure):
    """A plotly figure like any other, but for how it displays."""

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(self._repr_mimebundle_(), raw=True)

    def _repr_mimebundle_(self, *_: Any, **__: Any) -> dict[str, Any]:
        picture = sketch(self)
        return {PLOTLY: plotly_json(self), "text/html": picture.image, "text/plain": f"<{picture.description}>"}


def plotly_json(figure: go.Figure) -> dict[str, Any]:
    return {**json.loads(figure.to_json()), "config": {"displaylogo": False}}


def chart(figure: go.Figure) -> PlotlyChart:
    """Your own figure of scatter, bar or heatmap traces, with the kit's colours and a static picture."""
    styled = PlotlyChart(figure)
    styled.layout.template = TEMPLATE
    return styled.update_layout(height=figure.layout.height or HEIGHT)


def _titled(traces: list[Any], title: str, x_title: str, y_title: str, **layout: Any) -> PlotlyChart:
    titles = {"title_text": title, "xaxis_title_text": x_title, "yaxis_title_text": y_title}
    figure = PlotlyChart(traces, {"template": TEMPLATE, "height": HEIGHT, "showlegend": len(traces) > 1})
    return figure.update_layout(**{name: _plain(words) for name, words in titles.items() if words}, **layout)


def _plain(words: object) -> str:
    """Plotly reads tags in its labels, and these labels may be a user's text."""
    return html.escape(str(words), quote=False)


def _number(value: float | None) -> float | None:
    """Six digits are more than a chart can show, and keep a stored notebook small."""
    if value is None or not np.isfinite(float(value)):
        return None
    return float(f"{float(value):.6g}")


def _numbers(values: Numbers) -> list[float | None]:
    return list(map(_number, values))


def _places(values: Iterable[Any]) -> list[Any]:
    return [_plain(value) if isinstance(value, str) else _number(value) for value in values]


def line_chart(
    series: Mapping[str, Numbers],
    x: Iterable[Any] | None = None,
    *,
    log_y: bool = False,
    title: str = "",
    x_title: str = "",
    y_title: str = "",
) -> PlotlyChart:
    """One line for each name, against `x` or else against 0, 1, 2 and so on."""
    xs = None if x is None else _places(x)
    traces = []
    for (name, values), dash in zip(series.items(), cycle(DASHES)):
        ys = _numbers(values)
        if xs is not None and len(xs) != len(ys):
            raise ValueError(f"{name!r} has {len(ys)} values, but x has {len(xs)}")
        mode = "lines"
        if len(ys) - ys.count(None) <= MOST_MARKERS:
            mode = "lines+markers"
        traces.append(go.Scatter(x=xs, y=ys, name=_plain(name), mode=mode, line_dash=dash, connectgaps=True))
    return _titled(traces, title, x_title, y_title, yaxis_type="log" if log_y else "linear")


def scatter_chart(
    series: Mapping[str, tuple[Numbers, Numbers]], *, title: str = "", x_title: str = "", y_title: str = ""
) -> PlotlyChart:
    """One cloud of points for each name, from its xs and its ys."""
    traces = []
    for (name, (xs, ys)), symbol in zip(series.items(), cycle(SYMBOLS)):
        cloud = go.Scatter(x=_places(xs), y=_numbers(ys), name=_plain(name), mode="markers")
        traces.append(cloud.update(marker_symbol=symbol, marker_size=8))
    return _titled(traces, title, x_title, y_title)


def bar_chart(
    values: Mapping[Any, Any],
    *,
    horizontal: bool = False,
    log: bool = False,
    title: str = "",
    x_title: str = "",
    y_title: str = "",
) -> PlotlyChart:
    """Bars from `{label: value}`, or groups of them from `{series: {label: value}}`."""
    series = values
    if not any(isinstance(value, Mapping) for value in values.values()):
        series = {"": values}
    across, up, orientation = "x", "y", "v"
    layout: dict[str, Any] = {}
    if horizontal:
        across, up, orientation = "y", "x", "h"
        labels = set().union(*series.values())
        layout["height"] = 120 + len(labels) * (10 + 14 * len(series))
        layout["yaxis_autorange"] = "reversed"
    layout[f"{across}axis_type"] = "category"
    layout[f"{up}axis_type"] = "log" if log else "linear"
    traces = []
    for name, bars in series.items():
        data = {across: list(map(_plain, bars)), up: _numbers(bars.values())}
        traces.append(go.Bar(data, name=_plain(name), orientation=orientation))
    return _titled(traces, title, x_title, y_title, **layout)


def histogram(
    values: Numbers | Mapping[str, Numbers],
    *,
    bins: int = 20,
    title: str = "",
    x_title: str = "",
    y_title: str = "count",
) -> PlotlyChart:
    """How often values fall in each of some equal ranges. Whole numbers get a bar each, if that takes few enough."""
    if not isinstance(values, Mapping):
        values = {"": values}
    series = {}
    for name, each in values.items():
        series[name] = [number for number in _numbers(each) if number is not None]
    pooled = np.concatenate([[], *series.values()])
    if len(pooled) and all(pooled % 1 == 0) and np.ptp(pooled) < 2 * bins:
        edges = np.arange(pooled.min() - 0.5, pooled.max() + 1)
    else:
        edges = np.histogram_bin_edges(pooled, bins)
    middles = _numbers((edges[1:] + edges[:-1]) / 2)
    traces = []
    for name, numbers in series.items():
        counts, _ = np.histogram(numbers, edges)
        traces.append(go.Bar(x=middles, y=counts.tolist(), name=_plain(name)))
    return _titled(traces, title, x_title, y_title, bargap=0.08)


def heatmap(
    matrix: Iterable[Numbers],
    *,
    rows: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
    title: str = "",
    x_title: str = "",
    y_title: str = "",
) -> PlotlyChart:
    """A matrix as colours, with its first row on top."""
    cells = [_numbers(row) for row in matrix]
    ys = _distinct(rows, len(cells))
    xs = _distinct(columns, max(map(len, cells), default=0))
    if len(ys) != len(cells) or any(len(row) != len(xs) for row in cells):
        raise ValueError("the matrix needs a row for each of `rows`, and in each a value for each of `columns`")
    trace = go.Heatmap(z=cells, x=xs, y=ys, colorscale=list(RAMP))
    if max(len(xs), len(ys)) <= MOST_WRITTEN:
        trace.texttemplate = "%{z:.3~r}"
    axis = {"type": "category", "dtick": 1, "title": {"standoff": 12}}  # or long labels run into the title
    height = min(max(HEIGHT, 220 + 16 * len(cells)), 900)
    figure = _titled([trace], title, x_title, y_title, height=height, xaxis=axis, yaxis=axis)
    return figure.update_yaxes(autorange="reversed")


def _distinct(labels: Iterable[object] | None, count: int) -> list[str]:
    """Plotly merges rows of one name, so a repeated name gets a space after it. Without labels, they are numbered."""
    if labels is None:
        labels = range(count)
    seen: list[str] = []
    for label in map(_plain, labels):
        while label in seen:
            label += " "
        seen.append(label)
    return seen
