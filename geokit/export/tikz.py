"""A scene in TikZ."""

from __future__ import annotations

import math

from geokit.export.typesetting import text
from geokit.geometry import Point
from geokit.scene import Scene
from geokit.scene.colours import PAPER, SHADE
from geokit.scene.primitives import ITALIC, Arc, Curve, Dot, Lettering, Primitive, Shading, Stroke

PIXEL = 0.6  # in points, so that a name is about the size of the text around the figure


def to_tikz(scene: Scene) -> str:
    options = f"x={PIXEL}pt, y=-{PIXEL}pt, line cap=round, line join=round, inner sep=0.5pt"
    commands = [_command(primitive) for primitive in scene.under() + scene.over()]
    return "\n".join([rf"\begin{{tikzpicture}}[{options}]", *commands, r"\end{tikzpicture}"])


def _command(primitive: Primitive) -> str:
    match primitive:
        case Stroke(curves, pen):
            options = f"color={_colour(pen.colour)}, line width={_points(pen.width)}"
            if pen.dash:
                options += ", dashed"
            return rf"\draw[{options}] {' '.join(map(_path, curves))};"
        case Dot(place, radius, colour):
            return rf"\fill[color={_colour(colour)}] {_pair(place)} circle ({_points(radius)});"
        case Lettering(middle, words, size, colour, halo, is_formula):
            options = f"text={_colour(colour)}, scale={size * PIXEL / 10:.2f}"
            if halo:
                options += ", fill=white"
            content = _formula(words) if is_formula else text(words)
            return rf"\node[{options}] at {_pair(middle)} {{{content}}};"
        case Shading(regions):
            commands = []
            for (edge, apex), adds in regions:
                outline = _path(edge)
                if apex is not None:
                    outline += f" -- {_pair(apex)}"
                commands.append(rf"\fill[color={_colour(SHADE if adds else PAPER)}] {outline} -- cycle;")
            return "\n".join(commands)
    raise ValueError(f"a printed figure has no highlights: {primitive}")


def _formula(words: str) -> str:
    content = ""
    for i, piece in enumerate(ITALIC.split(words)):
        escaped = " ".join(map(text, piece.split(" ")))  # `text` would drop the spaces at its ends
        content += rf"\textit{{{escaped}}}" if i % 2 else escaped
    return content


def _path(curve: Curve) -> str:
    if not isinstance(curve, Arc):
        return " -- ".join(map(_pair, curve))
    start, end = (math.degrees(curve.bearing(share)) for share in (0, 1))
    return f"{_pair(curve.at(0))} arc ({start:.1f}:{end:.1f}:{curve.radius:.1f})"


def _pair(place: Point) -> str:
    return f"({place.real:.1f},{place.imag:.1f})"


def _points(pixels: float) -> str:
    return f"{pixels * PIXEL:.2f}pt"


def _colour(code: str) -> str:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
