"""Where each kind of label may go, and how natural each place is. `half` is half a label's size."""

from __future__ import annotations

import cmath
import math
from itertools import pairwise, product

from geokit.geometry import Point, along, distance_to_segment
from geokit.scene.primitives import Arc
from geokit.scene.shapes import Shapes, direction
from geokit.scene.sheet import Spot

DOUBTFUL = 30  # the cost of a spot that could be taken for another line's: more than a short leader's
SIDES = (1, -1)  # the better first


def beside(place: Point, way: complex, gap: float, half: complex) -> Point:
    """The middle of a label that stands off from a place, or from a line across `way` there."""
    return place + way * (gap + abs(way.real) * half.real + abs(way.imag) * half.imag)


def ring(count: int) -> list[complex]:
    return [cmath.rect(1, math.tau * i / count) for i in range(count)]


def afar(place: Point, half: complex) -> list[Spot]:
    """The last resort."""
    options = product((18, 30, 46, 66), ring(16))
    return [Spot(beside(place, way, gap, half), 20 + gap / 4, place) for gap, way in options]


def for_a_point(shapes: Shapes, name: str, half: complex, busy: list[complex]) -> list[Spot]:
    """In the widest gap between the lines that leave the point; outside the figure, given a choice."""
    place = shapes.at[name]
    taken = [direction(shapes.at[ray] - place) for ray in shapes.figure.rays.get(name, ())] + busy
    for circle in shapes.figure.circles:
        if name in circle.points:
            outward = direction(place - shapes.at[circle.centre])
            taken += [outward * 1j, outward * -1j, -outward]
    away = place - shapes.box.middle
    away = direction(away) if abs(away) > 8 else 1j

    spots = []
    for way in ring(24):
        nearest = min((abs(cmath.phase(way / other)) for other in taken), default=math.pi)
        cost = 3 * (math.pi - nearest) + 0.5 * abs(cmath.phase(way / away))
        spots += [Spot(beside(place, way, gap, half * 0.8), cost + gap / 2) for gap in (6, 10, 15)]
    return spots


def along_a_segment(shapes: Shapes, a: Point, b: Point, half: complex, named: bool) -> list[Spot]:
    """Near the middle, on the emptier side, and nearest to this line. A name in the label helps."""
    normal = emptier_side(shapes, a, b)
    lines = [shapes.places((line[0], line[-1])) for line in shapes.figure.lines]
    rivals = [line for line in lines if any(distance_to_segment(end, *line) > 4 for end in (a, b))]
    spots = []
    for shift, gap, side in product(_either_way(0.05, 0.1, 0.16, 0.22, 0.3), (4, 8), SIDES):
        middle = beside(along(a, b, 0.5 + shift), normal * side, gap, half)
        cost = 30 * abs(shift) + (1 - side) + gap / 4
        reach = 1.25 * distance_to_segment(middle, a, b)
        if any(distance_to_segment(middle, *line) < reach for line in rivals):
            cost += 6 if named else DOUBTFUL
        spots.append(Spot(middle, cost))
    return spots


def along_a_dimension(a: Point, b: Point, outward: complex, half: complex) -> list[Spot]:
    spots = []
    for shift in _either_way(0.15, 0.3):
        place = along(a, b, 0.5 + shift)
        spots.append(Spot(beside(place, outward, 3, half), abs(shift), inset=place))
    return spots


def in_an_angle(arc: Arc, arm: float, half: complex) -> list[Spot]:
    """On the bisector, just past the arc; further out where the angle is too narrow there."""
    furthest = int(max(12, min(48, 0.6 * arm - arc.radius)))
    spots = []
    for share, extra in product((0.5, 0.42, 0.58, 0.3, 0.7, 0.2, 0.8), range(0, furthest, 3)):
        middle = beside(arc.centre, arc.outward(share), arc.radius + 2 + extra, half * 0.9)
        spots.append(Spot(middle, extra / 3 + 14 * abs(share - 0.5)))
    return spots


def outside_an_arc(arc: Arc, half: complex) -> list[Spot]:
    spots = []
    for shift, side in product(_either_way(0.08, 0.16, 0.25), SIDES):
        middle = beside(arc.at(0.5 + shift), arc.outward(0.5 + shift) * side, 5, half)
        spots.append(Spot(middle, 20 * abs(shift) + 3 * (1 - side)))
    return spots


def on_a_line(places: list[Point], taken: list[Point], share: float) -> Point:
    """Where a tick or an arrow goes: that share of the way along, unless a point or a mark is there."""
    pieces = sorted(pairwise(places), key=lambda piece: -abs(piece[0] - piece[1]))
    options = [along(places[0], places[-1], share)]
    options += [along(a, b, part) for part, (a, b) in product((0.5, 0.7, 0.3), pieces)]
    return max(options, key=lambda place: min(28, *(abs(place - other) for other in places + taken)))


def emptier_side(shapes: Shapes, a: Point, b: Point) -> complex:
    """The normal of a line that points away from what is joined to it; upward, if that is even."""
    normal = direction(b - a) * 1j
    on_it = [point for point, place in shapes.at.items() if abs(((place - a) / normal).real) < 2]
    joined = [shapes.at[ray] for point in on_it for ray in shapes.figure.rays.get(point, ())]
    lean = sum(((place - a) / normal).real for place in [*joined, shapes.box.middle])
    if lean > 1 or (lean > -1 and normal.imag > 0):
        return -normal
    return normal


def is_on_the_outside(shapes: Shapes, a: Point, b: Point) -> bool:
    """Whether nothing at all is drawn on the emptier side of a line."""
    normal = emptier_side(shapes, a, b)
    rims = [circle.centre + normal * circle.radius for circle in shapes.circles.values()]
    return all(((place - a) / normal).real < 4 for place in [*shapes.at.values(), *rims])


def _either_way(*shifts: float) -> list[float]:
    return [0, *(side * shift for shift, side in product(shifts, SIDES))]
