"""A plain SVG sketch of a plotly figure. Plotly's own export needs a browser, which a student may not have."""

from __future__ import annotations

import html
import math
from collections.abc import Sequence
from itertools import groupby
from numbers import Real
from typing import Any

import numpy as np

from geokit.display import svg
from geokit.display.svg import Box, Picture, text_width
from geokit.display.theme import BLUE, GOLD, GREEN, INK, MUTED, ORANGE, PINK, RULE, SKY

SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, GOLD, MUTED)
RAMP = ("#00224e", "#35456c", "#666970", "#948e77", "#c8b866", "#fee838")  # cividis, made for colour-blind readers
DASHES = {"dash": "7 6", "dot": "1 5", "dashdot": "8 5 1 5"}
MOST_POINTS = 600  # of one trace; there are no more pixels than that
SMALL = 11.5


def _number(value: float) -> str:
    return (f"{value:,.0f}" if 1000 <= abs(value) < 1e9 else f"{value:.4g}").replace("-", "−")


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


class Axis:
    """Maps values, or the names of categories, to pixels between `start` and `end`."""

    def __init__(self, values: Sequence[Any], layout: Any, from_zero: bool = False, padding: float = 0) -> None:
        self.start, self.end = 0.0, 1.0
        self.log = layout.type == "log"
        self.title = html.unescape(layout.title.text or "")
        named = layout.type == "category" or any(isinstance(value, str) for value in values)
        self.names = {name: i for i, name in enumerate(dict.fromkeys(values))} if named else {}
        numbers = [number for value in values if (number := self.scaled(value)) is not None] or [0.0]
        low, high = min(numbers) - padding, max(numbers) + padding
        if self.names:
            low, high = -0.5, len(self.names) - 0.5
            self.ticks = [(float(i), html.unescape(str(name))[:40]) for name, i in self.names.items()]
        elif self.log:
            low, high = math.floor(low - 0.05 * from_zero), math.floor(high) + 1
            self.ticks = [(n, _number(10.0**n)) for n in range(int(low), int(high) + 1, 1 + int(high - low) // 8)]
        else:
            low, high = (min(low, 0), max(high, 0)) if from_zero else (low, high)
            span = high - low or abs(high) or 1
            low, high = low - 0.04 * span * (not from_zero or low < 0), high + 0.06 * span
            power = 10.0 ** math.floor(math.log10(span / 7))
            step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= span / 7)
            step = max(step, 1) if all(number % 1 == 0 for number in numbers) and span >= 1 else step
            self.ticks = [(n * step, _number(n * step)) for n in range(math.ceil(low / step), int(high // step) + 1)]
        self.low, self.high = (high, low) if layout.autorange == "reversed" else (low, high)

    def scaled(self, value: Any) -> float | None:
        if self.names:
            return self.names.get(value)
        if not _is_number(value) or (self.log and value <= 0):
            return None
        return math.log10(value) if self.log else float(value)

    def pixel(self, scaled: float) -> float:
        return self.start + (self.end - self.start) * (scaled - self.low) / (self.high - self.low)

    @property
    def widest(self) -> float:
        return max((text_width(words, SMALL) for _, words in self.ticks), default=0)


def _values(trace: Any) -> tuple[list[Any], list[Any]]:
    xs, ys = (None if values is None else list(values) for values in (trace.x, trace.y))
    if trace.type == "heatmap":
        return xs or list(range(len(trace.z[0]) if len(trace.z) else 0)), ys or list(range(len(trace.z)))
    return xs or list(range(len(ys or ()))), ys or list(range(len(xs or ())))


def _gap(values: list[Any]) -> float:
    """The distance between neighbouring bars."""
    return float(min(np.diff(sorted(set(filter(_is_number, values)))), default=1))


def sketch(figure: Any) -> Picture:
    layout = figure.layout
    title = html.unescape(layout.title.text or "")
    traces = [trace for trace in figure.data if trace.type in ("scatter", "scattergl", "bar", "heatmap")]
    if len(traces) < len(figure.data) or any(
        trace.xaxis not in (None, "x") or trace.yaxis not in (None, "y") for trace in traces
    ):
        words = f"{title or 'Chart'}: run this cell to see it"
        return Picture(
            svg.text(10 + 15j, words, 13, MUTED, "start"), Box(0j, complex(text_width(words, 13) + 20, 30)), words
        )
    bars = [trace for trace in traces if trace.type == "bar"]
    heat = any(trace.type == "heatmap" for trace in traces)
    flat = any(bar.orientation == "h" for bar in bars)
    xs, ys = ([value for trace in traces for value in _values(trace)[i]] for i in (0, 1))
    gap = _gap(ys if flat else xs) if bars or heat else 0
    x = Axis(xs, layout.xaxis, bool(bars) and flat, gap / 2 * (not flat))
    y = Axis(ys, layout.yaxis, bool(bars) and not flat, gap / 2 * (flat or heat))

    names = [html.unescape(trace.name or f"trace {i}") for i, trace in enumerate(traces)]
    key = len(traces) > 1 and layout.showlegend is not False
    width, height = layout.width or 720, layout.height or 360
    x.start = 1.15 * y.widest + 18 + 20 * bool(y.title)  # room for a font as wide as DejaVu Sans
    x.end = width - 24 - (max(text_width(name, 12) for name in names) + 40 if key else 60 * heat)
    slanted = bool(x.names) and (x.widest + 6) * len(x.ticks) > x.end - x.start
    x.start = max(x.start, 0.6 * x.widest * slanted)
    y.start, y.end = height - 14 - 20 * bool(x.title) - (0.72 * x.widest + 10 if slanted else 16), 14 + 30 * bool(title)

    body = svg.text(12 + 20j, title, 15, INK, "start") + _frame(x, y, height, slanted, grid=not heat)
    for i, trace in enumerate(traces):
        colour = SERIES[i % len(SERIES)]
        dash = DASHES.get(trace.line.dash) if trace.type.startswith("scatter") else None
        if trace.type == "heatmap":
            body += _cells(trace, x, y)
        elif trace.type == "bar":
            body += _bars(trace, x, y, colour, [bar is trace for bar in bars].index(True), len(bars), gap)
        else:
            body += _curve(trace, x, y, colour, dash)
        if key:
            place = complex(x.end + 14, y.end + 8 + 20 * i)
            body += svg.stroke(svg.through([place, place + 20]), colour, 8 if bars else 2.4, stroke_dasharray=dash)
            body += svg.text(place + 28, names[i], 12, INK, "start")
    return Picture(body, Box(0j, complex(width, height)), f"Chart: {title or y.title or ', '.join(names)}")


def _frame(x: Axis, y: Axis, height: float, slanted: bool, grid: bool) -> str:
    rules = labels = ""
    for value, words in y.ticks[:: 1 + int(12 * len(y.ticks) // abs(y.start - y.end))]:
        level = y.pixel(value)
        rules += svg.through([complex(x.start, level), complex(x.end, level)]) * (not y.names)
        labels += svg.text(complex(x.start - 8, level), words, SMALL, MUTED, "end")
    for value, words in x.ticks[:: 1 + int(12 * len(x.ticks) // abs(x.end - x.start))]:
        foot = complex(x.pixel(value), y.start)
        rules += svg.through([foot, complex(foot.real, y.end)]) * (not x.names)
        turn = f"rotate(-45 {svg.pair(foot + 10j)})" if slanted else None
        labels += svg.text(foot + 12j, words, SMALL, MUTED, "end" if slanted else "middle", transform=turn)
    side = complex(14, (y.start + y.end) / 2)
    labels += svg.text(side, y.title, 12.5, INK, transform=f"rotate(-90 {svg.pair(side)})")
    labels += svg.text(complex((x.start + x.end) / 2, height - 14), x.title, 12.5, INK)
    return svg.stroke(rules * grid, RULE, 0.8) + labels


def _points(trace: Any, x: Axis, y: Axis) -> list[tuple[float, float]]:
    pairs = [(x.scaled(a), y.scaled(b)) for a, b in zip(*_values(trace))]
    return [(a, b) for a, b in pairs if a is not None and b is not None]


def _curve(trace: Any, x: Axis, y: Axis, colour: str, dash: str | None) -> str:
    places = [complex(x.pixel(a), y.pixel(b)) for a, b in _points(trace, x, y)]
    places = places[:-1][:: 1 + len(places) // MOST_POINTS] + places[-1:]
    mode = trace.mode or "lines+markers"
    line = svg.stroke(svg.through(places), colour, 2, stroke_dasharray=dash) if "lines" in mode and places else ""
    dots = "".join(f"M{svg.pair(place)}h0" for place in places) if "markers" in mode or len(places) == 1 else ""
    return line + svg.stroke(dots, colour, 6.5)


def _bars(trace: Any, x: Axis, y: Axis, colour: str, index: int, count: int, gap: float) -> str:
    flat, points = trace.orientation == "h", _points(trace, x, y)
    across, up = (y, x) if flat else (x, y)
    thickness = 0.8 * (1 if across.names else gap) / count
    data = labels = ""
    for place, value in (point[::-1] if flat else point for point in points):
        near, far = (across.pixel(place + thickness * (index - count / 2 + side)) for side in (0.03, 0.97))
        foot, top = up.pixel(up.low if up.log else 0), up.pixel(value)
        corners = [(near, foot), (near, top), (far, top), (far, foot)]
        data += svg.through(complex(b, a) if flat else complex(a, b) for a, b in corners) + "Z"
        words = _number(float(f"{10**value if up.log else value:.3g}") if value % 1 else 10**value if up.log else value)
        if across.names and flat:
            labels += svg.text(complex(max(top, foot) + 4, (near + far) / 2), words, 10.5, MUTED, "start")
        elif across.names and text_width(words, 10.5) < abs(far - near) + 4:
            labels += svg.text(complex((near + far) / 2, min(top, foot) - 8), words, 10.5, MUTED)
    return svg.fill(data, colour) + labels if data else ""


def _ramp(share: float) -> str:
    stops = [[int(colour[i : i + 2], 16) for colour in RAMP] for i in (1, 3, 5)]
    return "#" + "".join(f"{round(np.interp(share, np.linspace(0, 1, len(RAMP)), each)):02x}" for each in stops)


def _cells(trace: Any, x: Axis, y: Axis) -> str:
    """One path for each of 32 shades, and one rectangle for each run of a shade, which keeps the file small."""
    numbers = [value for row in trace.z for value in row if _is_number(value)] or [0]
    low, high = min(numbers), max(numbers)
    xs, ys = _values(trace)
    paths: dict[int, str] = {}
    for name, row in zip(ys, trace.z):
        top, bottom = (round(y.pixel((y.scaled(name) or 0) + side)) for side in (-0.5, 0.5))
        shades = [round(31 * (value - low) / (high - low or 1)) if _is_number(value) else None for value in row]
        for shade, group in groupby(zip(xs, shades), key=lambda cell: cell[1]):
            run = [x.scaled(column) or 0 for column, _ in group]
            left, right = round(x.pixel(run[0] - 0.5)), round(x.pixel(run[-1] + 0.5))
            if shade is not None:
                paths[shade] = paths.get(shade, "") + f"M{left} {top}H{right}V{bottom}H{left}z"
    body = "".join(svg.fill(data, _ramp(shade / 31), shape_rendering="crispEdges") for shade, data in paths.items())
    rung = (y.start - y.end) / 16
    for i in range(16):
        body += svg.rectangle(complex(x.end + 14, y.end + i * rung), complex(12, rung + 0.5), _ramp(1 - i / 15))
    ends = ((y.end + 6, high), (y.start - 6, low))
    return body + "".join(
        svg.text(complex(x.end + 31, at), f"{value:.3g}", SMALL, MUTED, "start") for at, value in ends
    )
