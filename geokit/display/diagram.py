"""A scene in SVG."""

from __future__ import annotations

from collections.abc import Iterable
from hashlib import sha256

from geokit.display import svg
from geokit.display.svg import Picture
from geokit.scene import ROOM, Part, Scene
from geokit.scene.colours import PAPER, SHADE
from geokit.scene.primitives import Arc, Curve, Dot, Lettering, Primitive, Region, Shading, Stroke, Tint
from geokit.scene.sheet import LAST

__all__ = ["ROOM", "Diagram"]

HALO = {"stroke": PAPER, "stroke_width": 4, "paint_order": "stroke"}


class Diagram(Scene):
    def picture(
        self,
        step: int = LAST,
        highlight: Iterable[Part] = (),
        premises: Iterable[Part] = (),
        *,
        theme: str = "auto",
        extra: str = "",
    ) -> Picture:
        """`extra` is markup that goes with the highlights: over the lines, and under the labels."""
        lit = self.highlights(highlight, premises, step) + extra
        body = _markup(self.under(step)) + lit + _markup(self.over(step))
        return Picture(body, self.box, f"Figure with points {', '.join(sorted(self.at))}", theme)

    def highlights(self, conclusion: Iterable[Part], premises: Iterable[Part] = (), step: int = LAST) -> str:
        return _markup(self.lit(conclusion, premises, step))


def _markup(primitives: list[Primitive]) -> str:
    return "".join(map(_element, primitives))


def _element(primitive: Primitive) -> str:
    match primitive:
        case Stroke(curves, pen):
            dashes = f"{pen.dash} {pen.dash}" if pen.dash else None
            return svg.stroke("".join(map(_path, curves)), pen.colour, pen.width, stroke_dasharray=dashes)
        case Dot(place, radius, colour):
            return svg.dot(place, radius, colour)
        case Lettering(middle, words, size, colour, is_formula=False):
            return svg.text(middle, words, size, colour)
        case Lettering(middle, words, size, colour, halo):
            return svg.formula(middle, words, size, colour, **(HALO if halo else {}))
        case Tint(region, colour, opacity, outline):
            edge = {"stroke": colour, "stroke_width": outline} if outline else {}
            return svg.fill(_outline(region), colour, fill_opacity=opacity, **edge)
    return _masked(primitive)


def _masked(shading: Shading) -> str:
    """A mask rubs out without painting, so the page shows through whatever its colour."""
    mask = ""
    for region, adds in shading.regions:
        mask += svg.fill(_outline(region), "white" if adds else "black")
    name = "gk" + sha256(mask.encode()).hexdigest()[:8]
    margin = 5 + 5j
    paint = svg.rectangle(shading.box.low - margin, shading.box.size + 2 * margin, SHADE, mask=f"url(#{name})")
    return svg.element("mask", mask, id=name) + paint


def _path(curve: Curve) -> str:
    if not isinstance(curve, Arc):
        return svg.through(curve)
    # In two halves, since no single arc of SVG's can be a whole circle.
    start, middle, end = map(svg.pair, curve.places(2))
    arc_to = f"A{curve.radius:.1f} {curve.radius:.1f} 0 0 {int(curve.sweep > 0)} "
    return f"M{start}{arc_to}{middle}{arc_to}{end}"


def _outline(region: Region) -> str:
    if region.apex is None:
        return _path(region.edge)
    return f"{_path(region.edge)}L{svg.pair(region.apex)}"
