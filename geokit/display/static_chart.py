"""A still picture of a plotly figure, drawn by matplotlib. Plotly's own export needs a browser."""

from __future__ import annotations

import html
import io
import math
import re
import warnings
from collections.abc import Iterable, Sequence
from itertools import cycle
from numbers import Real
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

import numpy as np

from geokit.display import svg
from geokit.display.svg import Picture
from geokit.display.templating import formatted
from geokit.display.theme import BLUE, GOLD, GREEN, INK, MUTED, ORANGE, PINK, RULE, SKY
from geokit.geometry import Box

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, GOLD, MUTED)
DASHES = {"dash": "--", "dot": ":", "dashdot": "-."}
ON_LIGHT, ON_DARK = "#000010", "#fffff0"  # a heatmap's numbers, in colours that the dark theme leaves alone
TRACE_TYPES = ("scatter", "scattergl", "bar", "heatmap")
WIDTH, HEIGHT = 720, 360
POINTS_PER_INCH = 72  # matplotlib's SVG is measured in points, which become the picture's pixels
MOST_POINTS = 600  # of one trace; there are no more pixels than that
MOST_LABELS = 24  # on upright bars; more would overlap
LONGEST_NAME = 40
PLOT_SHARE = 0.8  # about how much of the picture's width or height the axes take
FONT_SIZE = 11.5
STYLE = {
    "svg.fonttype": "none",  # text stays text, not outlines
    "svg.hashsalt": "geokit",  # the same ids every time
    "text.parse_math": False,  # a user's dollar signs are not TeX
    "font.size": FONT_SIZE,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.bottom": False,
    "ytick.left": False,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "figure.constrained_layout.w_pad": 0.15,
    "figure.constrained_layout.h_pad": 0.12,
}
_DECLARATION = re.compile(r"([\w-]+): ?([^;]+)")
_NEEDLESS_DIGITS = re.compile(r"(?<=\.\d)\d+")


def sketch(figure: Any) -> Picture:
    """Covers scatter, bar and heatmap traces on one pair of axes. Any other figure gets a line of text."""
    layout = figure.layout
    title = _words(layout.title.text)
    if not all(map(_can_draw, figure.data)):
        words = f"{title or 'Chart'}: run this cell to see it"
        box = Box(0j, svg.text_width(words, 13) + 20 + 30j)
        return Picture(svg.text(10 + 15j, words, 13, MUTED, "start"), box, words)

    import matplotlib.style
    from matplotlib.figure import Figure

    width = layout.width or WIDTH
    height = layout.height or HEIGHT
    names = [_words(trace.name or f"trace {i}") for i, trace in enumerate(figure.data)]
    document = io.StringIO()
    # Matplotlib warns of letters that its own font lacks, but the browser sets the text.
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings(action="ignore"):
        canvas = Figure((width / POINTS_PER_INCH, height / POINTS_PER_INCH), layout="constrained")
        axes = canvas.add_subplot(title=title, frame_on=False)
        artists = _plot(axes, figure)
        if len(artists) > 1 and layout.showlegend is not False:
            axes.legend(artists, names, loc="upper left", bbox_to_anchor=(1, 1))
        canvas.savefig(document, format="svg", dpi=POINTS_PER_INCH, transparent=True)
    body = _compact(ElementTree.fromstring(document.getvalue()))
    subject = title or _words(layout.yaxis.title.text) or ", ".join(names)
    return Picture(body, Box(0j, complex(width, height)), f"Chart: {subject}")


def _can_draw(trace: Any) -> bool:
    return trace.type in TRACE_TYPES and trace.xaxis in (None, "x") and trace.yaxis in (None, "y")


def _words(label: str | None) -> str:
    """Plotly's labels are HTML. Escaping them again replaces the characters that SVG cannot hold."""
    return html.unescape(svg.escape(html.unescape(label or "")))


def _number(value: float, _position: int | None = None) -> str:
    spec = ",.0f" if 1000 <= abs(value) < 1e9 else ".4g"
    return formatted(value, spec)


def _label(value: float) -> str:
    """Three figures, or all those of a whole number."""
    return _number(float(f"{value:.3g}") if value % 1 else value)


def _floats(values: Iterable[Any]) -> np.ndarray:
    """Whatever is not a number is NaN."""
    return np.array([value if isinstance(value, Real) else math.nan for value in values], dtype=float)


def _values(trace: Any, axis: str) -> list[Any]:
    """A trace's "x" or "y". Where it gives none, plotly counts from 0."""
    if trace[axis] is not None:
        return list(trace[axis])
    if trace.type == "heatmap":
        rows, columns = np.atleast_2d(trace.z).shape
        return list(range(columns if axis == "x" else rows))
    other = trace.y if axis == "x" else trace.x
    return [] if other is None else list(range(len(other)))


def _plot(axes: Axes, figure: Any) -> list[Any]:
    """Draw the traces, and return what stands for each in a legend."""
    traces, layout = figure.data, figure.layout
    bar_count = sum(trace.type == "bar" for trace in traces)
    all_xs = _set_up(axes.xaxis, layout.xaxis, traces, layout.width or WIDTH)
    all_ys = _set_up(axes.yaxis, layout.yaxis, traces, layout.height or HEIGHT)
    artists: list[Any] = []
    for trace, xs, ys, colour in zip(traces, all_xs, all_ys, cycle(SERIES)):
        if trace.type == "heatmap":
            artists.append(_cells(axes, trace, xs, ys))
        elif trace.type == "bar":
            artists.append(_bars(axes, trace, xs, ys, colour, bar_count))
        else:
            artists.append(_curve(axes, trace, xs, ys, colour))
    axes.xaxis.set_inverted(layout.xaxis.autorange == "reversed")
    axes.yaxis.set_inverted(layout.yaxis.autorange == "reversed")
    return artists


def _set_up(axis: Any, layout: Any, traces: Sequence[Any], pixels: int) -> list[np.ndarray]:
    """Give an axis its title, scale and ticks, and return where each trace's values lie on it."""
    axis.set_label_text(_words(layout.title.text))
    series = [_values(trace, axis.axis_name) for trace in traces]
    pooled = [value for values in series for value in values]
    if layout.type == "category" or any(isinstance(value, str) for value in pooled):
        places = {name: i for i, name in enumerate(dict.fromkeys(pooled))}
        _name_ticks(axis, [_words(str(name))[:LONGEST_NAME] for name in places], pixels)
        return [_floats(map(places.get, values)) for values in series]
    numbers = _floats(pooled)
    numbers = numbers[np.isfinite(numbers)]
    if layout.type == "log":
        powers = np.log10(numbers[numbers > 0]).tolist() or [0]
        # The least value stays clear of the edge, or its bar would have no height.
        limits = 10.0 ** math.floor(min(powers) - 0.05), 10.0 ** math.floor(max(powers) + 1)
        axis.axes.set(**{f"{axis.axis_name}scale": "log", f"{axis.axis_name}lim": limits})
        axis.minorticks_off()
    else:
        axis.get_major_locator().set_params(steps=[1, 2, 5, 10], integer=all(numbers % 1 == 0))
    axis.set_major_formatter(_number)
    axis.grid(True)
    return [_floats(values) for values in series]


def _name_ticks(axis: Any, names: list[str], pixels: int) -> None:
    """Names that do not fit side by side are slanted, and if need be only every few are shown."""
    room = PLOT_SHARE * pixels
    every = 1 + int(1.1 * FONT_SIZE * len(names) / room)
    axis.set_ticks(range(0, len(names), every), names[::every])
    widest = max((svg.text_width(name, FONT_SIZE) for name in names), default=0)
    if axis.axis_name == "x" and widest * len(names) > room:
        for label in axis.get_ticklabels():
            label.set(rotation=45, horizontalalignment="right", rotation_mode="anchor")


def _finite(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """A row for each point that has both coordinates."""
    points = np.array(list(zip(xs, ys))).reshape(-1, 2)
    return points[np.isfinite(points).all(axis=1)]


def _spacing(places: np.ndarray) -> float:
    return min(np.diff(np.unique(places)), default=1)


def _curve(axes: Axes, trace: Any, xs: np.ndarray, ys: np.ndarray, colour: str) -> Any:
    points = _finite(xs, ys)
    every = 1 + len(points) // MOST_POINTS
    points = np.concatenate([points[:-1:every], points[-1:]])
    (line,) = axes.plot(*points.T, color=colour, linestyle=DASHES.get(trace.line.dash, "-"))
    mode = trace.mode or "lines+markers"
    if "lines" not in mode:
        line.set_linestyle("none")
    if "markers" in mode or len(points) == 1:
        line.set_marker("o")
    return line


def _bars(axes: Axes, trace: Any, xs: np.ndarray, ys: np.ndarray, colour: str, count: int) -> Any:
    """One of `count` traces, whose bars stand side by side. Named bars show their values, where there is room."""
    places, values = _finite(xs, ys).T
    draw: Any = axes.bar
    across = "x"
    if trace.orientation == "h":
        places, values = values, places
        draw, across = axes.barh, "y"
    thickness = 0.8 * _spacing(places) / count
    offset = thickness * (len(axes.containers) - (count - 1) / 2)
    bars = draw(places + offset, values, 0.94 * thickness, color=colour)
    named = any(isinstance(place, str) for place in _values(trace, across))
    if named and (across == "y" or count * len(places) <= MOST_LABELS):
        labels = [_label(value) for value in values]
        axes.bar_label(bars, labels, padding=3, color=MUTED, fontsize=10.5)
    return bars


def _cells(axes: Axes, trace: Any, xs: np.ndarray, ys: np.ndarray) -> Any:
    if not len(xs) or not len(ys):
        return None
    half_width, half_height = _spacing(xs) / 2, _spacing(ys) / 2
    extent = xs[0] - half_width, xs[-1] + half_width, ys[0] - half_height, ys[-1] + half_height
    cells = [_floats(row) for row in trace.z]
    image = axes.imshow(cells, "cividis", extent=extent, origin="lower", aspect="auto", interpolation="nearest")
    axes.grid(False)
    axes.figure.colorbar(image, format="%.3g").outline.set_visible(False)
    if trace.texttemplate:
        halfway = sum(image.get_clim()) / 2
        for y, row in zip(ys, cells):
            for x, value in _finite(xs, row):
                colour = ON_LIGHT if value > halfway else ON_DARK
                axes.text(x, y, _label(value), color=colour, ha="center", va="center")
    return image


def _compact(node: ElementTree.Element) -> str:
    """The SVG without what does not show, and with its styles as attributes, which the dark theme recolours."""
    tag = _local(node.tag)
    if tag in ("metadata", "style"):
        return ""
    attributes = {_local(name): value for name, value in node.items()}
    attributes.update(_DECLARATION.findall(attributes.pop("style", "")))
    attributes.pop("font-family", None)  # the picture has its own
    for name in attributes.keys() & {"d", "x", "y"}:
        attributes[name] = _NEEDLESS_DIGITS.sub("", " ".join(attributes[name].split()))
    if attributes.get("transform", "").startswith("rotate(-0 "):
        del attributes["transform"]
    content = svg.escape((node.text or "").strip()) + "".join(map(_compact, node))
    if tag == "svg" or (tag == "g" and attributes.keys() <= {"id"}):
        return content
    return svg.element(tag, content, **attributes)


def _local(name: str) -> str:
    """Without the namespace that ElementTree puts in front."""
    return name.rpartition("}")[2]
