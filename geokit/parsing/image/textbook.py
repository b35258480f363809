"""A scene in pixels, in the style of the textbooks whose pictures the parser learned to read."""

import re
from dataclasses import replace

import numpy as np
from PIL import Image

from geokit.engine import start
from geokit.geometry import Box, Point
from geokit.parsing.image.canvas import BLACK, Canvas, Style
from geokit.problem import Problem, ProblemError
from geokit.scene import Scene
from geokit.scene.labels import VALUE_SIZE
from geokit.scene.primitives import Arc, Curve, Dot, Lettering, Primitive, Shading, Stroke

ROOM = complex(215, 215)  # small, so that the labels come out large
MARGIN = 0.15 / 0.7  # of the figure's longer side, which is then 70% of the picture's
MOST_ZOOM = 1.25
ARC_STEPS = 90
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
# The literals that a textbook prints in the figure. It puts the others, and the question, in words.
PICTURED = ("equals", "congruent", "parallel(", "perpendicular(", "pointlieson")

# The canvas's font has few signs, but it draws radicals and fractions that are written as in LaTeX.
SPELLINGS = (
    (r"√\(([^()]*)\)|√([\w.]+)", r"\\sqrt{\1\2}"),
    (r"\((\d+/\d+)\)(?=·?[a-z])", r"\1"),  # once it is stacked, (2/3)x needs no brackets
    (r"(?<![\w.}])(\d+)/(\d+)", r"\\frac{\1}{\2}"),
    ("½", r"\\frac{1}{2}"),
    (r"·(?!\d)", ""),
    ("−", "-"),
    ("′", "'"),
    ("π", "pi"),
    ("²", "^2"),
    ("³", "^3"),
)


def draw(problem: Problem, size: int) -> Image.Image:
    if len(set(problem.points.values())) < 2:
        raise ProblemError("a problem needs the coordinates of its points to be drawn")
    if not 100 <= size <= 4000:
        raise ValueError(f"size must be from 100 to 4000 pixels, not {size}")
    givens = [literal for literal in problem.literals if literal.lstrip().lower().startswith(PICTURED)]
    state = start(replace(problem, literals=(*givens, "Find(x)")))  # a goal that leaves no mark
    scene = Scene(state, room=ROOM, most_zoom=MOST_ZOOM, literals=givens)
    printer = Printer(scene, size)
    for primitive in scene.under() + scene.over():
        printer.draw(primitive)
    return printer.canvas.image()


class Printer:
    def __init__(self, scene: Scene, size: int) -> None:
        figure = scene.shapes.box
        padded = Box.around(figure, margin=MARGIN * _longer_side(figure))
        self.box = Box.around([*padded, *scene.box])
        self.scale = size / _longer_side(self.box)
        corner = self.pixel(self.box.high)
        style = Style(stroke=size / 180, text_size=max(1, round(VALUE_SIZE * self.scale)))
        self.canvas = Canvas(round(corner.real), round(corner.imag), style)

    def pixel(self, place: Point) -> Point:
        return (place - self.box.low) * self.scale

    def pixels(self, curve: Curve) -> np.ndarray:
        places = curve.places(ARC_STEPS) if isinstance(curve, Arc) else curve
        return np.array([self.pixel(place) for place in places])

    def draw(self, primitive: Primitive) -> None:
        style = self.canvas.style
        match primitive:
            case Stroke([line, *stops], pen) if pen.role == "dimension":
                self._dimension(line, stops)
            case Stroke(curves, pen):
                for curve in curves:
                    self._stroke(curve, pen.role)
            case Dot(place, radius):
                self.canvas.point(self.pixel(place), radius * self.scale / style.stroke)
            case Lettering():
                self._write(primitive)
            case Shading(regions):
                for (edge, apex), adds in regions:
                    outline = self.pixels(edge)
                    if apex is not None:
                        outline = np.append(outline, self.pixel(apex))
                    self.canvas.fill(outline, style.fill if adds else style.paper)

    def _write(self, lettering: Lettering) -> None:
        words = lettering.words
        for pattern, spelling in SPELLINGS:
            words = re.sub(pattern, spelling, words)
        middle = self.pixel(lettering.middle)
        if lettering.inset is not None:
            middle = self.pixel(lettering.inset)
            half = self.canvas.text_size(words) / 2 + 4
            self.canvas.fill(middle + (half * CORNERS) @ [1, 1j], self.canvas.style.paper)
        self.canvas.text(middle, words)

    def _dimension(self, line: Curve, stops: list[Curve]) -> None:
        """Two arrows that point apart, to long stops. A plain line would be read as part of the figure."""
        ends = self.pixels(line)
        middle = ends.mean()
        for end, stop in zip(ends, stops):
            self.canvas.leader(middle, end)
            self.canvas.stroke(end + 3 * (self.pixels(stop) - end), BLACK, 0.45)

    def _stroke(self, curve: Curve, role: str) -> None:
        canvas = self.canvas
        path = self.pixels(curve)
        match role:
            case "line" if isinstance(curve, Arc):
                canvas.circle(self.pixel(curve.centre), curve.radius * self.scale)
            case "line":
                canvas.stroke(path, canvas.style.ink)
            case "equal" | "right angle":
                canvas.stroke(path, canvas.style.mark, 0.75)
            case "parallel":
                canvas.fill(path, canvas.style.mark)
            case "leader":
                canvas.leader(*path)
            case "angle":
                pass  # in these books an arc says that two angles are equal


def _longer_side(box: Box) -> float:
    return max(box.size.real, box.size.imag)
