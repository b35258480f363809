"""A pen that draws in a textbook's style and keeps exact labels of all that it draws."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from geokit.geometry import Box, Point, along, bearing, unit
from geokit.parsing.image.marks import Annotation, Array, Colour, Points, Symbol
from geokit.parsing.image.raster import arc, as_pairs, as_points, clockwise, half_width, normal

BLACK = (25, 25, 25)
OVERSAMPLING = 2  # Pillow does not smooth lines, so draw large and shrink
FRACTION_OR_ROOT = re.compile(r"(\\frac\{[^{}]*\}\{[^{}]*\}|\\sqrt\{[^{}]*\})")
ARGUMENT = re.compile(r"\{(.*?)\}")
RADICAL_SIGN = (0.08 + 0.1j, 0.2 + 0.02j, 0.35 + 0.42j, 0.6 - 0.55j)  # in ems, up to its roof


@dataclass(frozen=True)
class Style:
    ink: Colour = (0, 110, 185)
    mark: Colour = (230, 0, 125)
    fill: Colour = (160, 198, 222)
    paper: Colour = (255, 255, 255)
    stroke: float = 2.5
    text_size: int = 24
    font: str = ""  # a TrueType file; Pillow's own font where it is missing
    name_font: str = ""  # for the names of points, if it differs
    text: Colour = BLACK
    names: Colour = BLACK
    dot: Colour | None = None
    dots: float = 0.0  # the radius of a point's dot, in strokes
    wedge: Colour | None = None  # the fill of an angle's mark
    mark_weight: float = 0.75  # of a mark's pen, in strokes
    mark_size: float = 1.0
    dash: float = 0.6  # from one dash to the next, in ems
    chevrons: bool = False  # parallel marks are open, not filled


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    try:
        return ImageFont.truetype(name, size)
    except OSError:
        return ImageFont.load_default(size)


class Canvas:
    def __init__(self, width: int, height: int, style: Style) -> None:
        self.style = style
        self.size = np.array([width, height])
        self.truth = Annotation()
        self._em = style.text_size
        self._image = Image.new("RGB", (width * OVERSAMPLING, height * OVERSAMPLING), style.paper)
        self._pen = ImageDraw.Draw(self._image)
        self._font = _font(style.font, style.text_size * OVERSAMPLING)
        self._inked: list[Points] = []

    def image(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLING)

    def stroke(self, path: Points | Sequence[Point], colour: Colour, weight: float = 1.0) -> None:
        width = max(1, round(self.style.stroke * weight * OVERSAMPLING))
        if len(path) > 8:  # a smooth curve
            self._pen.line(_coordinates(path), colour, width)
            self._inked.append(np.array(path))
        else:
            self._pen.line(_coordinates(path), colour, width, joint="curve")
            self._inked += [np.linspace(a, b, 40) for a, b in pairwise(path)]

    def fill(self, outline: Points | Sequence[Point], colour: Colour) -> None:
        self._pen.polygon(_coordinates(outline), colour)

    def point(self, at: Point, dot: float = 0.0, colour: Colour | None = None) -> None:
        self.truth.points.append(at)
        if dot:
            self.fill(arc(at, dot * self.style.stroke), colour or self.style.ink)
            if self.style.wedge:  # as GeoGebra outlines it
                self.stroke(arc(at, dot * self.style.stroke), BLACK, 0.4)

    def segment(self, a: Point, b: Point, *, dashed: bool = False, colour: Colour | None = None) -> None:
        self.truth.segments.append(np.array([a, b]))
        dashes = 1
        if dashed:
            dashes = max(1, round(abs(b - a) / (self.style.dash * self._em)))
        for start in range(dashes):
            dash = [along(a, b, end / (dashes - 0.35)) for end in (start, start + 0.65)]
            self.stroke(dash, colour or self.style.ink)

    def circle(self, centre: Point, radius: float) -> None:
        self.truth.circles.append((centre, radius))
        corners = _coordinates(Box.around([centre], radius + self.style.stroke / 2))
        self._pen.ellipse(corners, None, self.style.ink, round(self.style.stroke * OVERSAMPLING))
        self._inked.append(arc(centre, radius))

    def curve(self, centre: Point, radius: float, start: float, sweep: float) -> None:
        """A part of a circle."""
        path = arc(centre, radius, start, sweep)
        self.truth.curves.append(path)
        self.stroke(path, self.style.ink)

    def grid(self, step: float, colour: Colour) -> None:
        """Graph paper, which is no part of the figure."""
        width, height = self.size
        for offset in np.arange(step / 3, max(width, height), step):
            self._pen.line(_coordinates([offset, offset + 1j * height]), colour, OVERSAMPLING)
            self._pen.line(_coordinates([1j * offset, width + 1j * offset]), colour, OVERSAMPLING)

    def arrowhead(self, tip: Point, heading: Point, colour: Colour, length: float, width: float = 0.3) -> Points:
        corners = tip - unit(heading) * length * np.array([0, 1 - width * 1j, 1 + width * 1j])
        self.fill(corners, colour)
        return corners

    def right_angle(self, a: Point, vertex: Point, b: Point, side: float = 0.6) -> None:
        u, v = (unit(end - vertex) * side * self._em for end in (a, b))
        corners = vertex + np.array([0, u, u + v, v])
        if self.style.wedge:
            self.fill(corners + 0.08 * (u + v) * np.array([1, 0, 0, 0]), self.style.wedge)
        self.stroke(corners[1:], self.style.mark, self.style.mark_weight)
        self._record("right angle", corners)

    def ticks(self, a: Point, b: Point, strokes: int) -> None:
        across = normal(b - a) * 0.36 * self._em * self.style.mark_size
        paths = [(centre - across, centre + across) for centre in self._spaced(a, b, strokes, 0.22)]
        for path in paths:
            self.stroke(path, self.style.mark, self.style.mark_weight)
        self._record("tick", paths, strokes)

    def parallel(self, a: Point, b: Point, strokes: int) -> None:
        length = 0.5 * self._em * self.style.mark_size
        wing = 0.6j * self.style.mark_size if self.style.chevrons else 0.5j
        tips = self._spaced(a, b, strokes, 0.5) + unit(b - a) * length / 2
        heads = [tip - unit(b - a) * length * np.array([1 - wing, 0, 1 + wing]) for tip in tips]
        for head in heads:
            if self.style.chevrons:
                self.stroke(head, self.style.mark, self.style.mark_weight)
            else:
                self.fill(head, self.style.mark)
        self._inked += heads
        self._record("parallel", heads, strokes)

    def angle_arcs(self, a: Point, vertex: Point, b: Point, strokes: int, radius: float = 0.9) -> None:
        """They run clockwise from a to b."""
        start, sweep = bearing(vertex, a), clockwise(a, vertex, b)
        paths = [arc(vertex, (radius + 0.22 * n) * self._em, start, sweep) for n in range(strokes)]
        if self.style.wedge:
            self.fill([*paths[0][1:-1], vertex + 0.15 * (paths[0].mean() - vertex)], self.style.wedge)
        for path in paths:
            self.stroke(path, self.style.mark, self.style.mark_weight)
        self._record("arc", paths, strokes)

    def leader(self, tail: Point, tip: Point, bend: float = 0.0, *, boxed: bool = True) -> None:
        """A thin arrow, from a label to the thing that it names: a quadratic Bézier curve."""
        control = tail + (tip - tail) * complex(0.5, bend)
        t = np.linspace(0, 1, 24)
        path = (1 - t) ** 2 * tail + 2 * t * (1 - t) * control + t**2 * tip
        self.stroke(path[:-1], BLACK, 0.45)
        self.arrowhead(tip, tip - path[-4], BLACK, 0.42 * self._em, 0.27)
        self.truth.tips.append(tip)
        self.truth.leaders.append(np.array(path))
        if boxed:
            self._record("arrow", path)

    def dimension(self, a: Point, b: Point, offset: Point, text: str, overhang: float = 0.35) -> None:
        """A label between two arrows that span the segment from a to b."""
        middle = (a + b) / 2 + offset
        heading = unit(b - a)
        gap = heading * (half_width(as_points(self.text_size(text)), heading) + 4)
        for end, tail in ((a, middle - gap), (b, middle + gap)):
            self.leader(tail, end + offset, boxed=False)
            self.stroke([end + offset * 0.3, end + offset * (1 + overhang)], BLACK, 0.45)
        self.text(middle, text)

    def text_size(self, text: str) -> Array:
        widths, heights = zip(*map(self._piece_size, _pieces(text)))
        return np.array([sum(widths), max(heights)])

    def clearance(self, centre: Point, text: str) -> float:
        """How far the text would stay from everything drawn so far, and from the edges."""
        half = self.text_size(text) / 2
        to_edges = np.minimum(as_pairs(centre), self.size - as_pairs(centre)) - half
        to_ink = abs(as_pairs(np.concatenate(self._inked) - centre)) - half
        return float(min(to_edges.min(), to_ink.max(axis=1).min()))

    def text(self, centre: Point, text: str) -> None:
        r"""Write a label, in which `\frac{a}{b}` is stacked and `\sqrt{a}` gets its radical sign."""
        half = as_points(self.text_size(text)) / 2
        em = self._em
        at = centre - half.real
        for piece in _pieces(text):
            width, _ = self._piece_size(piece)
            middle = at + width / 2
            if piece.startswith(r"\frac"):
                numerator, denominator = ARGUMENT.findall(piece)
                self._write(middle - 0.55j * em, numerator)
                self._write(middle + 0.55j * em, denominator)
                self.stroke([at + 2, at + width - 2], BLACK, 0.6)
            elif piece.startswith(r"\sqrt"):
                self.stroke(at + em * np.array([*RADICAL_SIGN, width / em - 0.55j]), BLACK, 0.6)
                self._write(middle + 0.3 * em, ARGUMENT.findall(piece)[0])
            else:
                self._write(middle, piece)
            at += width
        grid = np.add.outer(np.linspace(-1, 1, 9) * half.real, np.array([-1j, 0, 1j]) * half.imag)
        self._inked.append(centre + grid.ravel())
        self._record("text", [centre - half, centre + half])

    def sloped_text(self, centre: Point, text: str, heading: Point) -> None:
        """Plain text that runs along a line."""
        half = as_points(self.text_size(text)) / 2
        side = round(2.4 * abs(half) * OVERSAMPLING)
        stamp = Image.new("L", (side, side))
        ImageDraw.Draw(stamp).text((side / 2, side / 2), text, 255, self._font, anchor="mm")
        left, top = (round(at - side / 2) for at in _coordinates(centre))
        self._image.paste(self.style.text, (left, top), stamp.rotate(-bearing(0, heading), Image.Resampling.BICUBIC))
        corners = centre + unit(heading) * np.array([half, -half, half.conjugate(), -half.conjugate()])
        self._inked.append(np.append(corners, centre))
        self._record("text", centre + 0.9 * (corners - centre))

    def _write(self, centre: Point, text: str) -> None:
        x, y = _coordinates(centre + 0.36j * self._em)
        colour = self.style.names if _is_a_name(text) else self.style.text
        self._pen.text((x, y), text, colour, self._font_for(text), anchor="ms")

    def _font_for(self, text: str) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
        if self.style.name_font and len(text) == 1 and text.isalpha():
            return _font(self.style.name_font, self._em * OVERSAMPLING)
        return self._font

    def _piece_size(self, piece: str) -> tuple[float, float]:
        width = max(map(self._font_for(piece).getlength, ARGUMENT.findall(piece) or [piece])) / OVERSAMPLING
        margin, height = {r"\frac": (0.3, 1.9), r"\sqrt": (0.7, 1.1)}.get(piece[:5], (0, 0.8))
        return width + margin * self._em, height * self._em

    def _spaced(self, a: Point, b: Point, count: int, gap: float) -> Points:
        steps = np.arange(count) - (count - 1) / 2
        return (a + b) / 2 + steps * unit(b - a) * gap * self._em

    def _record(self, kind: str, extent: Any, strokes: int = 1) -> None:
        self.truth.symbols.append(Symbol(kind, Box.around(np.ravel(extent), 0.13 * self._em), strokes))


def _coordinates(points: Any) -> list[float]:
    return (as_pairs(points) * OVERSAMPLING).ravel().tolist()


def _is_a_name(text: str) -> bool:
    return text[:1].isupper()


def _pieces(text: str) -> list[str]:
    return [piece for piece in FRACTION_OR_ROOT.split(text) if piece]
