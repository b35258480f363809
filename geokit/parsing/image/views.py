"""Pictures of a parse and of the steps towards it."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from geokit.geometry import Point, unit
from geokit.parsing.image.attachment import DOUBTFUL, NOTHING, Attached
from geokit.parsing.image.marks import Colour, Points, Symbol
from geokit.parsing.image.raster import arc_between, as_pairs, resized, steps_to_edge
from geokit.parsing.image.shading import SignedRegions
from geokit.parsing.image.stages import Stages
from geokit.parsing.image.targets import Target

SIDE = 560
FIGURE = (0, 70, 160)
SURE = (0, 130, 70)
DOUBT = (210, 40, 30)
UNUSED = (120, 120, 120)
SHADING = (255, 190, 0)
MAP_COLOURS = {
    "line": FIGURE,
    "circle": SURE,
    "leader": (150, 60, 190),
    "tip": (230, 140, 0),
    "point": DOUBT,
}


class Overlay:
    """Tracing paper laid over the picture. It is twice as large as its result, for smooth lines."""

    def __init__(self, stages: Stages, fade: float = 0.6) -> None:
        self.stages = stages
        pixels = stages.picture.pixels
        self.scale = 2 * SIDE / max(pixels.shape)
        size = (round(pixels.shape[1] * self.scale), round(pixels.shape[0] * self.scale))
        picture = Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC)
        self.paper = Image.blend(picture, Image.new("RGB", size, "white"), fade)
        self.pen = ImageDraw.Draw(self.paper, "RGBA")

    def image(self) -> Image.Image:
        return self.paper.reduce(2)

    def line(self, path: Points | list[Point], colour: Colour, width: int = 4) -> None:
        self.pen.line((as_pairs(path) * self.scale).tolist(), colour, width)

    def write(self, at: Point, text: str, colour: Colour, anchor: str) -> None:
        """Text that would run off the paper is moved back on to it."""
        font = ImageFont.load_default(28)
        place = as_pairs(at) * self.scale
        low, high = np.reshape(self.pen.textbbox(tuple(place), text, font, anchor), (2, 2))
        place += np.maximum(2 - low, 0) - np.maximum(high + 2 - self.paper.size, 0)
        self.pen.text(tuple(place), text, colour, font, anchor, stroke_width=3, stroke_fill="white")

    def box(self, symbol: Symbol, caption: str, colour: Colour) -> None:
        corners = as_pairs(symbol.box) * self.scale + [[-5], [5]]
        self.pen.rounded_rectangle(corners.ravel().tolist(), 6, outline=colour, width=3)
        self.write(symbol.box.low - (5 + 8j) / self.scale, caption, colour, "ld")

    def figure(self, names: Sequence[str] = ()) -> None:
        sketch = self.stages.sketch
        for path in sketch.paths():
            self.line(path, FIGURE)
        for pair in as_pairs(sketch.points):
            self.pen.circle(tuple(pair * self.scale), 8, FIGURE)
        for name, at in zip(names, sketch.points):
            outward = unit(at - sketch.points.mean() - 1j)
            self.write(at + outward * 26 / self.scale, name, FIGURE, "mm")

    def tie(self, symbol: Symbol, target: Target, colour: Colour) -> None:
        """Trace a segment, angle or arc, and join its middle to a label."""
        at = self.stages.sketch.points[list(target.points)]
        if target.kind in ("angle", "reflex"):
            path = arc_between(at[0], at[1], at[2], 1.1 * self.stages.em)
        elif target.kind == "arc":
            path = arc_between(at[1], at[0], at[-1], abs(at[1] - at[0]))
        else:
            path = at[0] + np.linspace(0.08, 0.92, 3) * (at[1] - at[0])
        middle = path[len(path) // 2]
        way = middle - symbol.centre
        self.line(path, colour, 5)
        edge = symbol.centre + way * min(1, steps_to_edge(symbol.box.size, way))
        self.line([edge, middle], colour, 2)


def overlay(stages: Stages, names: list[str], attached: list[Attached], shading: SignedRegions) -> Image.Image:
    sheet = Overlay(stages)
    cover = np.zeros(sheet.paper.size[::-1], np.int16)
    for sign, region in shading:
        corners = np.round(as_pairs(region.outline) * sheet.scale).astype(np.int32)
        cover += sign * cv2.fillPoly(np.zeros_like(cover), [corners], 1)
    sheet.paper.paste(SHADING, mask=Image.fromarray((cover > 0).astype(np.uint8) * 70))
    labelled = {one.target.points[0] for one in attached if one.target.kind == "point"}
    sheet.figure(["" if n in labelled else name for n, name in enumerate(names)])
    for one in attached:
        label, symbol = one.item.label, one.item.symbol
        caption = _caption(one, names)
        if len(one.item.arrows) == 2:
            sheet.line([arrow.tip for arrow in one.item.arrows], SURE, 2)
            sheet.box(symbol, caption, SURE)
        elif one.target != NOTHING:
            colour = SURE if one.probability > DOUBTFUL else DOUBT
            if label and one.target.kind != "point":
                sheet.tie(symbol, one.target, colour)
            sheet.box(symbol, caption, colour)
        elif label:
            sheet.box(symbol, caption, SURE if label.subject else UNUSED)
    return sheet.image()


def _caption(one: Attached, names: list[str]) -> str:
    label = one.item.label
    if label is None:
        return ""
    if one.target.kind == "point":
        return names[one.target.points[0]]
    if label.degrees and label.value:
        return _plain(label.value) + "°"
    return _plain(label.value or label.text)


def _plain(latex: str) -> str:
    for old, new in (("}{", "/"), (r"\frac", ""), ("\\", ""), ("{", "("), ("}", ")")):
        latex = latex.replace(old, new)
    return latex


def steps(stages: Stages) -> dict[str, Image.Image]:
    maps = Overlay(stages, 0.85)
    zoom = stages.detection.cell * maps.scale
    for name, colour in MAP_COLOURS.items():
        heat = resized(stages.detection.maps[name], zoom, cv2.INTER_LINEAR)
        if name in ("point", "tip"):  # peaks are fainter than strokes
            heat *= 2
        mask = Image.fromarray((255 * np.clip(heat, 0, 1)).astype(np.uint8))
        maps.paper.paste(colour, mask=mask.crop((0, 0, *maps.paper.size)))
    fitted = Overlay(stages, 0.75)
    fitted.figure()
    symbols = Overlay(stages, 0.4)
    for label in stages.labels:
        symbols.box(label.symbol, _plain(label.text), SURE)
    for mark in stages.marks:
        caption = mark.kind
        if mark.strokes > 1:
            caption += f" x{mark.strokes}"
        symbols.box(mark, caption, DOUBT)
    return {
        "Picture": Overlay(stages, 0).image(),
        "Detector's maps": maps.image(),
        "Fitted figure": fitted.image(),
        "Text and marks": symbols.image(),
    }
