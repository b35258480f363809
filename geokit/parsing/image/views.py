"""Pictures of a parse and of the steps towards it."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from geokit.parsing.image.attachment import NOTHING
from geokit.parsing.image.canvas import Colour, arc
from geokit.parsing.image.literals import Attached
from geokit.parsing.image.marks import Array, Symbol, bearing, distance, unit
from geokit.parsing.image.shading import Region
from geokit.parsing.image.stages import Stages
from geokit.parsing.image.targets import Target

SIDE = 560
FIGURE, SURE, DOUBT, UNUSED = (0, 70, 160), (0, 130, 70), (210, 40, 30), (120, 120, 120)
MAP_COLOURS = {"line": FIGURE, "circle": SURE, "leader": (150, 60, 190), "tip": (230, 140, 0), "point": DOUBT}


class Sheet:
    """Tracing paper laid over the picture. It is twice as large as its result, for smooth lines."""

    def __init__(self, stages: Stages, fade: float = 0.6) -> None:
        self.stages, pixels = stages, stages.picture.pixels
        self.scale = 2 * SIDE / max(pixels.shape)
        size = (round(pixels.shape[1] * self.scale), round(pixels.shape[0] * self.scale))
        picture = Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC)
        self.paper = Image.blend(picture, Image.new("RGB", size, "white"), fade)
        self.pen = ImageDraw.Draw(self.paper, "RGBA")

    def image(self) -> Image.Image:
        return self.paper.reduce(2)

    def line(self, path: Array, colour: Colour, width: int = 4) -> None:
        self.pen.line((path * self.scale).ravel().tolist(), colour, width)

    def write(self, at: Array, text: str, colour: Colour, anchor: str) -> None:
        font = ImageFont.load_default(28)
        left, top, right, bottom = self.pen.textbbox(tuple(at * self.scale), text, font, anchor)
        shift = np.maximum([2 - left, 2 - top], 0) - np.maximum(np.array([right, bottom]) + 2 - self.paper.size, 0)
        self.pen.text(tuple(at * self.scale + shift), text, colour, font, anchor, stroke_width=3, stroke_fill="white")

    def box(self, symbol: Symbol, caption: str, colour: Colour) -> None:
        corners = np.reshape(symbol.box, (2, 2)) + np.array([[-5], [5]]) / self.scale
        self.pen.rounded_rectangle((corners * self.scale).ravel().tolist(), 6, outline=colour, width=3)
        self.write(corners[0] - [0, 3 / self.scale], caption, colour, "ld")

    def figure(self, names: Sequence[str] = ()) -> None:
        sketch = self.stages.sketch
        for line in sketch.lines:
            self.line(sketch.points[[line[0], line[-1]]], FIGURE)
        for ring in sketch.rings:
            self.line(arc(sketch.points[ring.centre], ring.radius, 0, 2 * np.pi), FIGURE)
        for at in sketch.points:
            self.pen.circle(tuple(at * self.scale), 8, FIGURE)
        for name, at in zip(names, sketch.points):
            self.write(at + unit(at - sketch.points.mean(axis=0) + [0, -1]) * 26 / self.scale, name, FIGURE, "mm")

    def outline(self, target: Target) -> Array:
        """A path along the target, whose middle a tie can go to."""
        at = self.stages.sketch.points[list(target.points)]
        if target.kind == "angle":
            centre, radius, start, end = at[1], 1.1 * self.stages.em, at[0], at[2]
        elif target.kind == "arc":
            centre, radius, start, end = at[0], distance(at[0], at[1]), at[1], at[-1]
        else:
            return at[0] + np.linspace(0.08, 0.92, 3)[:, None] * (at[-1] - at[0])
        return arc(
            centre, radius, bearing(start - centre), (bearing(end - centre) - bearing(start - centre)) % (2 * np.pi)
        )


def overlay(
    stages: Stages, names: list[str], attached: Sequence[Attached], shading: Sequence[tuple[int, Region]]
) -> Image.Image:
    sheet = Sheet(stages)
    cover = np.zeros(sheet.paper.size[::-1], np.int16)
    for sign, region in shading:
        corners = np.round(region.outline * sheet.scale).astype(np.int32)
        cover += sign * cv2.fillPoly(np.zeros_like(cover), [corners], 1)
    sheet.paper.paste((255, 190, 0), mask=Image.fromarray((cover > 0).astype(np.uint8) * 70))
    labelled = {one.target.points[0] for one in attached if one.target.kind == "point"}
    sheet.figure(["" if n in labelled else name for n, name in enumerate(names)])
    for one in attached:
        label, symbol = one.item.label, one.item.symbol
        caption = _plain(label.value or label.text) + "°" * bool(label.degrees and label.value) if label else ""
        if one.target.kind == "point":
            caption = names[one.target.points[0]]
        if len(one.arrows) == 2:
            sheet.line(np.array([arrow.tip for arrow in one.arrows]), SURE, 2)
            sheet.box(symbol, caption, SURE)
        elif one.target != NOTHING:
            colour, path = SURE if one.probability > 0.6 else DOUBT, sheet.outline(one.target)
            if label and one.target.kind != "point":
                way = path[len(path) // 2] - symbol.centre
                edge = min(1, *(symbol.size / 2 / np.maximum(abs(way), 1e-6)))
                sheet.line(path, colour, 5)
                sheet.line(symbol.centre + way * np.array([[edge], [1]]), colour, 2)
            sheet.box(symbol, caption, colour)
        elif label:
            sheet.box(symbol, caption, SURE if label.subject else UNUSED)
    return sheet.image()


def _plain(latex: str) -> str:
    return latex.replace("}{", "/").replace(r"\frac", "").replace("\\", "").replace("{", "(").replace("}", ")")


def steps(stages: Stages) -> dict[str, Image.Image]:
    maps, fitted, symbols = (Sheet(stages, fade) for fade in (0.85, 0.75, 0.4))
    for name, colour in MAP_COLOURS.items():
        zoom = stages.detection.cell * maps.scale
        heat = cv2.resize(stages.detection.maps[name], None, fx=zoom, fy=zoom, interpolation=cv2.INTER_LINEAR)
        strength = np.clip(heat * (2 if name in ("point", "tip") else 1), 0, 1)
        maps.paper.paste(colour, mask=Image.fromarray((255 * strength).astype(np.uint8)).crop((0, 0, *maps.paper.size)))
    fitted.figure()
    for label in stages.labels:
        symbols.box(label.symbol, _plain(label.text), SURE)
    for mark in stages.marks:
        symbols.box(mark, mark.kind + f" x{mark.strokes}" * (mark.strokes > 1), DOUBT)
    sheets = {"Picture": Sheet(stages, 0), "Detector's maps": maps, "Fitted figure": fitted, "Text and marks": symbols}
    return {title: sheet.image() for title, sheet in sheets.items()}
