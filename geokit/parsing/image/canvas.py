"""A pen that draws in a textbook's style and keeps exact labels of all that it draws."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from geokit.parsing.image.marks import Annotation, Array, Symbol, bearing, distance, normal, unit

Colour = tuple[int, int, int]
BLACK: Colour = (25, 25, 25)
OVERSAMPLING = 2  # Pillow does not smooth lines, so draw large and shrink


@dataclass(frozen=True)
class Style:
    ink: Colour = (0, 110, 185)
    mark: Colour = (230, 0, 125)
    fill: Colour = (160, 198, 222)
    paper: Colour = (255, 255, 255)
    stroke: float = 2.5
    text_size: int = 24
    font: str = ""  # a TrueType file; Pillow's own font where it is missing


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
        self._image = Image.new("RGB", (width * OVERSAMPLING, height * OVERSAMPLING), style.paper)
        self._pen = ImageDraw.Draw(self._image)
        self._font = _font(style.font, style.text_size * OVERSAMPLING)
        self._inked: list[Array] = []

    def image(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLING)

    def stroke(self, path: Array, colour: Colour, weight: float = 1.0) -> None:
        width = max(1, round(self.style.stroke * weight * OVERSAMPLING))
        self._pen.line((path * OVERSAMPLING).ravel().tolist(), colour, width, joint="curve" if len(path) < 9 else None)
        self._inked += [path] if len(path) > 8 else [np.linspace(a, b, 40) for a, b in pairwise(path)]

    def fill(self, outline: Array, colour: Colour) -> None:
        self._pen.polygon((outline * OVERSAMPLING).ravel().tolist(), colour)

    def point(self, at: Array, dot: float = 0.0, colour: Colour | None = None) -> None:
        self.truth.points.append(at)
        if dot:
            self.fill(arc(at, dot * self.style.stroke, 0, 2 * np.pi), colour or self.style.ink)

    def segment(self, a: Array, b: Array, *, dashed: bool = False, colour: Colour | None = None) -> None:
        self.truth.segments.append(np.array([a, b]))
        dashes = max(1, round(distance(a, b) / (0.6 * self.style.text_size))) if dashed else 1
        for start in range(dashes):
            shares = np.array([[start], [start + 0.65]]) / (dashes - 0.35)
            self.stroke(a + shares * (b - a), colour or self.style.ink)

    def circle(self, centre: Array, radius: float) -> None:
        self.truth.circles.append((centre, radius))
        reach = radius + self.style.stroke / 2
        corners = np.array([centre - reach, centre + reach]) * OVERSAMPLING
        self._pen.ellipse(corners.ravel().tolist(), None, self.style.ink, round(self.style.stroke * OVERSAMPLING))
        self._inked.append(arc(centre, radius, 0, 2 * np.pi))

    def arrowhead(self, tip: Array, heading: Array, colour: Colour, length: float, width: float = 0.3) -> Array:
        base, side = tip - unit(heading) * length, normal(heading) * length * width
        corners = np.array([tip, base + side, base - side])
        self.fill(corners, colour)
        return corners

    def right_angle(self, a: Array, vertex: Array, b: Array) -> None:
        u, v = (unit(end - vertex) * 0.6 * self.style.text_size for end in (a, b))
        self.stroke(vertex + np.array([u, u + v, v]), self.style.mark, 0.75)
        self._record("right angle", vertex + np.array([0 * u, u, u + v, v]))

    def ticks(self, a: Array, b: Array, strokes: int) -> None:
        across = normal(b - a) * 0.36 * self.style.text_size
        centres = self._spaced(a, b, strokes, 0.22)
        for centre in centres:
            self.stroke(np.array([centre - across, centre + across]), self.style.mark, 0.75)
        self._record("tick", np.vstack([centres - across, centres + across]), strokes)

    def parallel(self, a: Array, b: Array, strokes: int) -> None:
        length = 0.5 * self.style.text_size
        tips = self._spaced(a, b, strokes, 0.5) + unit(b - a) * length / 2
        heads = [self.arrowhead(tip, b - a, self.style.mark, length, 0.5) for tip in tips]
        self._inked += heads
        self._record("parallel", np.vstack(heads), strokes)

    def angle_arcs(self, a: Array, vertex: Array, b: Array, strokes: int, radius: float = 0.9) -> None:
        start = bearing(a - vertex)
        sweep = (bearing(b - vertex) - start + np.pi) % (2 * np.pi) - np.pi
        paths = [arc(vertex, (radius + 0.22 * n) * self.style.text_size, start, sweep) for n in range(strokes)]
        for path in paths:
            self.stroke(path, self.style.mark, 0.7)
        self._record("arc", np.vstack(paths), strokes)

    def leader(self, tail: Array, tip: Array, bend: float = 0.0, *, boxed: bool = True) -> None:
        """A thin arrow, from a label to the thing that it names."""
        control = (tail + tip) / 2 + normal(tip - tail) * bend * distance(tail, tip)
        t = np.linspace(0, 1, 24)[:, None]
        path = (1 - t) ** 2 * tail + 2 * t * (1 - t) * control + t**2 * tip
        self.stroke(path[:-1], BLACK, 0.45)
        self.arrowhead(tip, tip - path[-4], BLACK, 0.42 * self.style.text_size, 0.27)
        self.truth.tips.append(tip)
        self.truth.leaders.append(path)
        if boxed:
            self._record("arrow", path)

    def dimension(self, a: Array, b: Array, offset: Array, text: str, overhang: float = 0.35) -> None:
        """A label between two arrows that span the segment from a to b."""
        middle, along = (a + b) / 2 + offset, unit(b - a)
        gap = float(np.abs(along) @ self.text_size(text)) / 2 + 4
        for end, heading in ((a, -along), (b, along)):
            self.leader(middle + heading * gap, end + offset, boxed=False)
            self.stroke(end + offset * np.array([[0.3], [1 + overhang]]), BLACK, 0.45)
        self.text(middle, text)

    def text_size(self, text: str) -> Array:
        sizes = np.array([self._piece_size(piece) for piece in _pieces(text)])
        return np.array([sizes[:, 0].sum(), sizes[:, 1].max()])

    def clearance(self, centre: Array, text: str) -> float:
        """How far the text would stay from everything drawn so far, and from the edges."""
        half = self.text_size(text) / 2
        edge = min(*(centre - half), *(self.size - centre - half))
        return float(min(edge, (np.abs(np.vstack(self._inked) - centre) - half).max(axis=1).min()))

    def text(self, centre: Array, text: str) -> None:
        r"""Write a label, in which `\frac{a}{b}` is stacked and `\sqrt{a}` gets its radical sign."""
        half, em = self.text_size(text) / 2, self.style.text_size
        at = centre - [half[0], 0]
        for piece in _pieces(text):
            width, parts = self._piece_size(piece)[0], re.findall(r"\{(.*?)\}", piece)
            if piece.startswith(r"\frac"):
                for part, rise in zip(parts, (-0.55, 0.55), strict=True):
                    self._write(at + np.array([width / 2, rise * em]), part)
                self.stroke(at + np.array([[2, 0], [width - 2, 0]]), BLACK, 0.6)
            elif piece.startswith(r"\sqrt"):
                sign = [[0.08, 0.1], [0.2, 0.02], [0.35, 0.42], [0.6, -0.55], [width / em, -0.55]]
                self.stroke(at + em * np.array(sign), BLACK, 0.6)
                self._write(at + np.array([width / 2 + 0.3 * em, 0]), parts[0])
            else:
                self._write(at + np.array([width / 2, 0]), piece)
            at = at + np.array([width, 0])
        self._inked.append(centre + half * np.array([[x, y] for x in np.linspace(-1, 1, 9) for y in (-1, 0, 1)]))
        self._record("text", np.array([centre - half, centre + half]))

    def _write(self, centre: Array, text: str) -> None:
        x, y = (centre + np.array([0, 0.36 * self.style.text_size])) * OVERSAMPLING
        self._pen.text((x, y), text, BLACK, self._font, anchor="ms")

    def _piece_size(self, piece: str) -> tuple[float, float]:
        em = self.style.text_size
        width = max(self._font.getlength(part) for part in re.findall(r"\{(.*?)\}", piece) or [piece]) / OVERSAMPLING
        extra, height = {r"\frac": (0.3, 1.9), r"\sqrt": (0.7, 1.1)}.get(piece[:5], (0, 0.8))
        return width + extra * em, height * em

    def _spaced(self, a: Array, b: Array, count: int, gap: float) -> Array:
        steps = (np.arange(count) - (count - 1) / 2)[:, None]
        return (a + b) / 2 + steps * unit(b - a) * gap * self.style.text_size

    def _record(self, kind: str, extent: Array, strokes: int = 1) -> None:
        margin = 0.13 * self.style.text_size
        (left, top), (right, bottom) = extent.min(axis=0) - margin, extent.max(axis=0) + margin
        self.truth.symbols.append(Symbol(kind, (left, top, right, bottom), strokes))


def arc(centre: Array, radius: float, start: float, sweep: float) -> Array:
    angles = start + np.linspace(0, sweep, max(10, int(abs(sweep) * 14)))
    return centre + radius * np.column_stack([np.cos(angles), np.sin(angles)])


def _pieces(text: str) -> list[str]:
    return [piece for piece in re.split(r"(\\frac\{[^{}]*\}\{[^{}]*\}|\\sqrt\{[^{}]*\})", text) if piece]
