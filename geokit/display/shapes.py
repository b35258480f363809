"""A layout in pixels, and the outline of each thing that a statement can be about."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

from geokit import geometry
from geokit.display import svg
from geokit.display.layout import Layout
from geokit.engine.figure import Figure
from geokit.engine.figure.circles import centre_of
from geokit.engine.statements import Quantity, rotations

Part = tuple[str, tuple[str, ...]]  # as in `ProofLine.parts`
PART_SIZES = {"point": 1, "segment": 2, "angle": 3, "arc": 3, "sector": 3, "circle": 1, "polygon": 0}
SQUARE = 11  # the side of a right angle's mark
ROOMY = 70  # pixels; a figure with many segments shorter than this is enlarged, to make room for its labels
MOST_ZOOM = 1.65


def direction(step: complex) -> complex:
    return step / abs(step) if step else 1


class Shapes:
    def __init__(self, figure: Figure, layout: Layout, room: complex) -> None:
        rims = [(layout.points[centre_of(name)], radius) for name, radius in layout.radii.items()]
        corners = [centre + way * radius for centre, radius in rims for way in (1 + 1j, -1 - 1j)]
        box = svg.Box.around([*layout.points.values(), *corners])
        scale = 1 / (max(box.size.real / room.real, box.size.imag / room.imag) or 1)
        steps = sorted(abs(layout.points[a] - layout.points[b]) for line in figure.lines for a, b in pairwise(line))
        short = scale * steps[len(steps) // 4] if steps else ROOMY
        scale *= min(max(ROOMY / (short or ROOMY), 1), MOST_ZOOM)
        self.figure = figure
        self.at = {name: (place - box.low) * scale for name, place in layout.points.items()}
        self.radii = {name: radius * scale for name, radius in layout.radii.items()}
        self.middle = box.size * scale / 2

    def opening(self, a: str, vertex: str, b: str, *, reflex: bool = False) -> tuple[float, float]:
        """The bearing at which an angle starts and how far it sweeps, in radians."""
        start = cmath.phase(self.at[a] - self.at[vertex])
        sweep = math.remainder(cmath.phase(self.at[b] - self.at[vertex]) - start, math.tau)
        return start, sweep - math.copysign(math.tau, sweep) * reflex

    def arm(self, a: str, vertex: str, b: str) -> float:
        """The length of an angle's shorter side, out to the end of its line."""
        ends = (self.figure.beyond(vertex, end) or end for end in (a, b))
        return min(abs(self.at[end] - self.at[vertex]) for end in ends)

    def square(self, a: str, vertex: str, b: str) -> list[complex]:
        side = min(SQUARE, self.arm(a, vertex, b) / 2.5)
        first, second = (side * direction(self.at[end] - self.at[vertex]) for end in (a, b))
        return [self.at[vertex] + step for step in (first, first + second, second)]

    def rim(self, circle: str, a: str, b: str, *, reflex: bool = False) -> tuple[complex, float, float, float]:
        """An arc's centre, radius, start and sweep. `circle` may be just the centre's name."""
        centre = centre_of(circle)
        radii = [radius for name, radius in self.radii.items() if centre_of(name) == centre]
        reach = abs(self.at[a] - self.at[centre])
        radius = min(radii, key=lambda radius: abs(radius - reach), default=reach)
        return self.at[centre], radius, *self.opening(a, centre, b, reflex=reflex)

    def region(self, quantity: Quantity) -> str:
        """Path data for the region whose area a quantity is."""
        names = quantity.names
        if quantity.kind == "area":
            return svg.through(self.at[name] for name in names)
        centre = self.at[centre_of(names[0])]
        if quantity.kind == "disc":
            return svg.arc(centre, self.radii[names[0]], 0, math.tau)
        return svg.arc(*self.rim(*names)) + f"L{svg.pair(centre)}" * (quantity.kind == "sector")

    def height(self, polygon: tuple[str, ...], kind: str) -> tuple[complex, complex] | None:
        """The top and the foot of an apothem, or of a trapezoid's height; None where it could stand on any side."""
        corners = [[self.at[point] for point in turned] for turned in rotations(polygon)]
        if kind == "apothem":
            return geometry.middle(corners[0]), max(((a + b) / 2 for a, b, *_ in corners), key=lambda foot: foot.imag)
        bases = [four for four in corners if len(four) == 4 and geometry.slant(*four) < 3]
        if len(bases) != 2:
            return None
        a, b, c, d = max(bases, key=lambda four: abs(four[1] - four[0]))
        top = min((c, d), key=lambda place: abs(((place - a) / (b - a)).real - 0.5))
        return top, a + (b - a) * ((top - a) / (b - a)).real

    def shows(self, names: Sequence[str]) -> bool:
        return all(centre_of(name) in self.at for name in names)

    def highlight(self, part: Part, colour: str, width: float, radius: float | None, square: bool) -> str:
        """One part in colour. An angle is a wedge of the given radius, or a square if it is known to be right."""
        kind, names = part
        if kind not in PART_SIZES or (len(names) != PART_SIZES[kind] if PART_SIZES[kind] else len(names) < 3):
            raise ValueError(f"{part!r} is not a part, such as ('segment', ('A', 'B')); kinds: {', '.join(PART_SIZES)}")
        if not self.shows(names):
            return ""
        places = [self.at[centre_of(name)] for name in names]
        match kind:
            case "point":
                return svg.dot(places[0], 2 * width, colour)
            case "segment":
                return svg.stroke(svg.through(places), colour, width)
            case "arc":
                return svg.stroke(svg.arc(*self.rim(*names)), colour, width)
            case "circle":
                radii = [radius for name, radius in self.radii.items() if centre_of(name) == names[0]]
                return svg.stroke("".join(svg.arc(places[0], r, 0, math.tau) for r in radii), colour, width - 0.6)
            case "angle":
                reach = radius or min(24, self.arm(*names) / 2.5)
                edge = svg.through(self.square(*names)) if square else svg.arc(places[1], reach, *self.opening(*names))
                wedge = svg.fill(f"{edge}L{svg.pair(places[1])}", colour, fill_opacity=0.28)
                return wedge + svg.stroke(edge, colour, width - 1)
        outline = svg.through(places) if kind == "polygon" else self.region(Quantity("sector", names))
        return svg.fill(outline, colour, fill_opacity=0.11, stroke=colour, stroke_width=width - 1)
