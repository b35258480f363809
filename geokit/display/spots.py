"""Where each kind of label may go, and how natural each place is."""

from __future__ import annotations

import cmath
import math
from itertools import pairwise

from geokit.display.labels import Spot, beside, ring
from geokit.display.shapes import Shapes, direction

DOUBTFUL = 30  # the cost of a place where a label could be taken for another line's: more than a short leader's


def for_a_point(shapes: Shapes, name: str, half: complex, busy: list[complex]) -> list[Spot]:
    """In the widest gap between the lines that leave the point, and outside the figure if there is a choice."""
    place = shapes.at[name]
    ways = [direction(shapes.at[ray] - place) for ray in shapes.figure.rays.get(name, ())] + busy
    for circle in shapes.figure.circles:
        if name in circle.points:
            outward = direction(place - shapes.at[circle.centre])
            ways += [outward * 1j, outward * -1j, -outward]
    away = direction(place - shapes.middle) if abs(place - shapes.middle) > 8 else 1j

    def cost(way: complex) -> float:
        nearest = min((abs(cmath.phase(way / other)) for other in ways), default=math.pi)
        return 3 * (math.pi - nearest) + 0.5 * abs(cmath.phase(way / away))

    costs = [(way, cost(way)) for way in ring(24)]
    return [Spot(beside(place, way, gap, half * 0.8), c + gap / 2) for way, c in costs for gap in (6, 10, 15)]


def along_a_segment(shapes: Shapes, a: complex, b: complex, half: complex, named: bool) -> list[Spot]:
    """Near the middle, on the side with less of the figure, and nearest to this line. A name in it helps."""
    normal = emptier_side(shapes, a, b)
    ends = [(shapes.at[line[0]], shapes.at[line[-1]]) for line in shapes.figure.lines]
    rivals = [line for line in ends if max(distance(a, *line), distance(b, *line)) > 4]
    spots = []
    for shift in (0, 0.05, -0.05, 0.1, -0.1, 0.16, -0.16, 0.22, -0.22, 0.3, -0.3):
        for side, gap in ((1, 4), (-1, 4), (1, 8), (-1, 8)):
            middle = beside(a + (b - a) * (0.5 + shift), normal * side, gap, half)
            doubtful = any(distance(middle, *line) < 1.25 * distance(middle, a, b) for line in rivals)
            spots.append(
                Spot(middle, 30 * abs(shift) + 2 * (side < 0) + gap / 4 + (6 if named else DOUBTFUL) * doubtful)
            )
    return spots


def distance(place: complex, a: complex, b: complex) -> float:
    """From a place to a segment."""
    return abs(a + (b - a) * min(1, max(0, ((place - a) / (b - a or 1)).real)) - place)


def emptier_side(shapes: Shapes, a: complex, b: complex) -> complex:
    normal = direction(b - a) * 1j
    joined = [p for p, place in shapes.at.items() if abs(((place - a) / normal).real) < 2]
    near = [shapes.at[ray] for point in joined for ray in shapes.figure.rays.get(point, ())]
    lean = sum(((place - a) / normal).real for place in [*near, shapes.middle])
    return -normal if lean > 1 or (lean > -1 and normal.imag > 0) else normal


def is_on_the_outside(shapes: Shapes, a: complex, b: complex) -> bool:
    """Whether nothing at all is drawn on the emptier side of a line."""
    normal = emptier_side(shapes, a, b)
    rims = [shapes.at[circle.centre] + normal * shapes.radii[circle.name] for circle in shapes.figure.circles]
    return all(((place - a) / normal).real < 4 for place in [*shapes.at.values(), *rims])


def in_an_angle(vertex: complex, start: float, sweep: float, radius: float, arm: float, half: complex) -> list[Spot]:
    """On the bisector, just past the arc; further out where the angle is too narrow there."""
    spots = []
    for share in (0.5, 0.42, 0.58, 0.3, 0.7, 0.2, 0.8):
        way = cmath.rect(1, start + sweep * share)
        for extra in range(0, int(max(12, min(48, 0.6 * arm - radius))), 3):
            spots.append(Spot(beside(vertex, way, radius + 2 + extra, half * 0.9), extra / 3 + 14 * abs(share - 0.5)))
    return spots


def outside_an_arc(centre: complex, radius: float, start: float, sweep: float, half: complex) -> list[Spot]:
    return [
        Spot(beside(centre + radius * way, way * side, 5, half), 20 * abs(shift) + 6 * (side < 0))
        for shift in (0, 0.08, -0.08, 0.16, -0.16, 0.25, -0.25)
        for way in [cmath.rect(1, start + sweep * (0.5 + shift))]
        for side in (1, -1)
    ]


def on_a_line(places: list[complex], taken: list[complex], share: float) -> complex:
    """Where a tick or an arrow goes: that share of the way along, unless a point or another mark is there."""
    options = [places[0] + (places[-1] - places[0]) * share]
    pieces = sorted(pairwise(places), key=lambda piece: -abs(piece[0] - piece[1]))
    options += [a + (b - a) * part for part in (0.5, 0.7, 0.3) for a, b in pieces]
    return max(options, key=lambda place: min(28, *(abs(place - other) for other in [*places, *taken])))
