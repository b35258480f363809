"""Just enough SVG. A place is a complex number, in pixels, with y growing downward."""

from __future__ import annotations

import base64
import html
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from geokit.display.theme import DARK, INK, PAPER, SANS, SERIF, THEMES, adaptive
from geokit.geometry import Box
from geokit.scene.labels import text_width as text_width
from geokit.scene.primitives import ITALIC

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_COLOUR_ATTRIBUTE = re.compile(r'(?<=")#[0-9a-f]{6}(?=")')


def escape(value: object) -> str:
    """Anything as plain text, safe inside an element or an attribute."""
    return html.escape(_NOT_IN_XML.sub("\ufffd", str(value)))


def element(tag: str, content: str = "", /, **attributes: object) -> str:
    """`content` is markup. In attribute names `_` stands for `-`, and None leaves the attribute out."""
    written = ""
    for name, value in attributes.items():
        if value is None:
            continue
        if isinstance(value, float):
            value = f"{round(value, 2):g}"
        shown = escape(value).replace("&#x27;", "'")
        written += f' {name.rstrip("_").replace("_", "-")}="{shown}"'
    return f"<{tag}{written}>{content}</{tag}>"


def pair(place: complex) -> str:
    return f"{place.real:.1f} {place.imag:.1f}"


def through(places: Iterable[complex]) -> str:
    """Path data for straight lines through some places."""
    return "M" + "L".join(map(pair, places))


def stroke(data: str, colour: str = INK, width: float = 1.6, **attributes: object) -> str:
    if not data:
        return ""
    return element("path", d=data, fill="none", stroke=colour, stroke_width=width, **attributes)


def fill(data: str, colour: str, **attributes: object) -> str:
    return element("path", d=data + "Z", fill=colour, **attributes)


def dot(place: complex, radius: float, colour: str = INK, **attributes: object) -> str:
    return element("circle", cx=place.real, cy=place.imag, r=radius, fill=colour, **attributes)


def rectangle(corner: complex, size: complex, colour: str, **attributes: object) -> str:
    return element("rect", x=corner.real, y=corner.imag, width=size.real, height=size.imag, fill=colour, **attributes)


def text(
    place: complex, words: str, size: float = 12, colour: str = INK, anchor: str = "middle", **more: object
) -> str:
    """Words whose middle, from top to bottom, is level with `place`."""
    return _text(place, escape(words), size, colour, anchor, **more)


def formula(place: complex, words: str, size: float, colour: str = INK, **more: object) -> str:
    """Like `text`, as mathematics is set: serif, with the names of points and variables in italics."""
    content = ""
    for i, piece in enumerate(ITALIC.split(words)):
        if i % 2:
            content += element("tspan", escape(piece), font_style="italic")
        else:
            content += escape(piece).replace(" ", "\u00a0")
    return _text(place, content, size, colour, "middle", font_family=SERIF, **more)


def _text(place: complex, content: str, size: float, colour: str, anchor: str, **more: object) -> str:
    baseline = place.imag + 0.34 * size
    return element("text", content, x=place.real, y=baseline, font_size=size, fill=colour, text_anchor=anchor, **more)


@dataclass(frozen=True)
class Picture:
    """An SVG image that displays itself in a notebook. `description` is what a screen reader says."""

    body: str = field(repr=False)
    box: Box = field(repr=False)
    description: str
    theme: str = field(default="auto", repr=False)

    def __post_init__(self) -> None:
        if self.theme not in THEMES:
            raise ValueError(f"theme must be one of {', '.join(THEMES)}, not {self.theme!r}")

    @property
    def svg(self) -> str:
        """A whole SVG file. It brings its own background, so it can be read on a page of any colour."""
        background = rectangle(self.box.low, self.box.size, PAPER, rx=6)
        return self._document(background, "svg:root{color-scheme:light dark}")

    @property
    def inline(self) -> str:
        """Markup for a page whose own CSS has to reach inside the picture."""
        return self._document("", "")

    @property
    def image(self) -> str:
        """An <img> tag, which survives where inline SVG is stripped: on GitHub, and in an untrusted notebook."""
        data = base64.b64encode(self.svg.encode()).decode()
        width = math.ceil(self.box.size.real)
        return f'<img src="data:image/svg+xml;base64,{data}" width="{width}" alt="{escape(self.description)}">'

    def save(self, path: str | Path) -> None:
        if Path(path).suffix.lower() != ".svg":
            raise ValueError(f"a picture is saved as SVG, so its name must end in .svg: {path}")
        Path(path).write_text(self.svg, encoding="utf-8")

    def _document(self, background: str, style: str) -> str:
        body = background + self.body
        if self.theme == "dark":
            body = _COLOUR_ATTRIBUTE.sub(lambda found: DARK.get(found[0], found[0]), body)
        elif self.theme == "auto":
            for use, colour in product(("fill", "stroke"), DARK):
                if f' {use}="{colour}"' in body:
                    style += f'.gk-auto [{use}="{colour}"]{{{use}:{adaptive(colour)}}}'
            body = element("style", style) + body
        width = math.ceil(self.box.size.real)
        height = math.ceil(self.box.size.imag)
        return element(
            "svg",
            body,
            xmlns="http://www.w3.org/2000/svg",
            class_=f"gk-{self.theme}",
            viewBox=f"{pair(self.box.low)} {width} {height}",
            width=width,
            height=height,
            role="img",
            aria_label=self.description,
            font_family=SANS,
            stroke_linecap="round",
            stroke_linejoin="round",
        )

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": self.image}
