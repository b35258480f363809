"""The looks of the programs that people draw with, and what printing, scanning and compressing do to a picture."""

from colorsys import hsv_to_rgb
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import matplotlib
import numpy as np

from geokit.parsing.image.canvas import BLACK, Style
from geokit.parsing.image.marks import Pixels
from geokit.parsing.image.raster import resized

_FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
SANS, OBLIQUE, BOLD, SERIF, TIMES, ITALIC, BOLD_ITALIC, TEX_ITALIC = (
    str(_FONTS / f"{name}.ttf")
    for name in (
        *("DejaVuSans", "DejaVuSans-Oblique", "DejaVuSans-Bold", "DejaVuSerif"),
        *("STIXGeneral", "STIXGeneralItalic", "STIXGeneralBolIta", "cmmi10"),
    )
)
INKS = [(0, 110, 185), (0, 110, 185), (0, 90, 150), BLACK, (200, 150, 60), (90, 140, 70), (120, 70, 140)]
FILLS = [(160, 198, 222), (255, 225, 170), (180, 212, 150), (200, 200, 200), (200, 175, 205)]


def _textbook(rng: Random) -> Style:
    ink = rng.choice(INKS)
    mark = rng.choice([Style.mark, Style.mark, (220, 30, 30), ink])
    font = rng.choice(["", SANS, SERIF, OBLIQUE])
    return Style(ink, mark, rng.choice(FILLS), stroke=rng.uniform(1.2, 3), font=font, dots=rng.choice([0, 0, 1.6]))


def _exam(rng: Random) -> Style:
    """Black on white with italic names, as from TikZ or a word processor."""
    ink = rng.choice([BLACK, BLACK, (0, 0, 0), (70, 70, 70), (10, 10, 130)])
    names = rng.choice([ITALIC, ITALIC, ITALIC, TEX_ITALIC, BOLD_ITALIC, SANS, ""])
    font = rng.choice([TIMES, TIMES, SANS, ""])
    stroke = rng.choice([rng.uniform(0.7, 1.5), rng.uniform(1.2, 2.6)])
    return Style(ink, ink, (200, 200, 200), stroke=stroke, font=font, name_font=names, chevrons=True)


def _geogebra(rng: Random) -> Style:
    ink, fill = rng.choice([((153, 51, 0), (244, 233, 228)), ((21, 101, 192), (225, 235, 247)), (BLACK, (235,) * 3)])
    dot = rng.choice([(77, 77, 255), (21, 101, 192), (90, 90, 90)])
    style = Style(ink, (0, 100, 0), fill, stroke=rng.uniform(1.2, 2.6), font=rng.choice([SANS, ""]), chevrons=True)
    text = rng.choice([ink, style.mark, BLACK])
    return replace(style, text=text, names=dot, dot=dot, dots=rng.uniform(1.8, 3.4), wedge=(215, 230, 212))


def _matplotlib(rng: Random) -> Style:
    ink = rng.choice([(31, 119, 180), (31, 119, 180), (0, 0, 255), (44, 160, 44), BLACK])
    style = Style(ink, rng.choice([BLACK, (214, 39, 40)]), rng.choice(FILLS), stroke=rng.uniform(1, 2.4), font=SANS)
    return replace(style, dot=rng.choice([(214, 39, 40), BLACK, ink]), dots=rng.choice([0, 1.8]), chevrons=True)


def _office(rng: Random) -> Style:
    ink, fill = rng.choice(
        [((47, 82, 143), (110, 150, 215)), ((174, 90, 33), (245, 170, 110)), (BLACK, (255, 230, 120))]
    )
    mark = rng.choice([ink, BLACK, (255, 0, 0)])
    style = Style(ink, mark, fill, stroke=rng.uniform(1, 3.2), font=rng.choice(["", SANS, BOLD, TIMES]))
    return replace(style, chevrons=rng.random() < 0.7, wedge=rng.choice([None, None, (255, 200, 200)]))


def _web(rng: Random) -> Style:
    """A practice site's: one bright colour, with heavy red marks."""
    red, green, blue = (round(255 * part) for part in hsv_to_rgb(rng.uniform(0.06, 0.85), rng.uniform(0.45, 1), 0.87))
    font = rng.choice([OBLIQUE, SANS])
    style = Style((red, green, blue), (255, 0, 0), rng.choice(FILLS), stroke=rng.uniform(1.4, 3.2), font=font)
    return replace(style, dots=rng.choice([0, rng.uniform(1.6, 2.4)]))


def random_style(rng: Random) -> Style:
    (look,) = rng.choices([_textbook, _exam, _geogebra, _matplotlib, _office, _web], [4, 6, 2, 1, 1.5, 1.5])
    style = replace(look(rng), text_size=rng.randint(14, 30), dash=rng.uniform(0.3, 0.7))
    return replace(style, mark_weight=rng.uniform(0.6, 1.15), mark_size=rng.uniform(0.75, 1.5))


def worn(pixels: Pixels, rng: Random) -> Pixels:
    """Perhaps with few pixels, JPEG's ringing or a scanner's grain. Its size stays the same."""
    size = pixels.shape[1::-1]
    image = pixels
    if rng.random() < 0.4:
        image = resized(image, rng.uniform(130, 230) / max(size))
    if rng.random() < 0.08:  # a fax's, or an old GIF's: no greys
        image = np.where(image < rng.uniform(150, 200), 0, 255).astype(np.uint8) if image.mean() > 235 else image
    if rng.random() < 0.12:
        grain = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(2, 9), (*image.shape[:2], 1))
        image = np.clip(image + grain, 0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        _, content = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(20, 80)])
        image = np.asarray(cv2.imdecode(content, cv2.IMREAD_COLOR), np.uint8)
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_CUBIC), np.uint8)
