"""Correct a sketch once its lettering is known: false circles and points go, and a named centre is believed."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np

from geokit.geometry import distance_to_segment
from geokit.parsing.image.labels import Label
from geokit.parsing.image.raster import gap_to_box
from geokit.parsing.image.sketch import FittedSketch, Indexes

OFF_CENTRE = 0.12  # of the radius


def tidied(sketch: FittedSketch, labels: list[Label], em: float) -> FittedSketch:
    sketch = _without_rings_of_arcs(sketch, em)
    sketch = _with_named_centres(sketch, labels, em)
    sketch = _without_doubled_points(sketch, labels, em)
    return sketch.without(_false_points(sketch, labels, em))


def bent_at_the_incentre(sketch: FittedSketch, feet: set[int], text: str) -> FittedSketch:
    """From an incentre, the line to a vertex and the perpendicular to the far side may only look like one line.

    `feet` are the points with a right-angle mark.
    """
    if not re.search("in-?cent(er|re)", text, re.IGNORECASE):
        return sketch
    lines = []
    for line in sketch.lines:
        hubs = [place for place in range(1, len(line) - 1) if len(sketch.rays(line[place])) >= 5]
        if len(hubs) == 1 and not feet.isdisjoint((line[0], line[-1])):
            lines += [line[: hubs[0] + 1], line[hubs[0] :]]
        else:
            lines.append(line)
    return replace(sketch, lines=tuple(lines))


def parted_at_centres(sketch: FittedSketch, measured: list[int]) -> FittedSketch:
    """Two radii may only look like a diameter. The engine takes them for one, unless the sizes around them forbid it.

    `measured` has the vertex of each angle whose size is written.
    """
    hubs = {ring.centre for ring in sketch.rings if measured.count(ring.centre) > 1}
    lines: list[Indexes] = []
    for line in sketch.lines:
        if len(line) == 3 and line[1] in hubs:
            lines += [line[:2], line[1:]]
        else:
            lines.append(line)
    return replace(sketch, lines=tuple(lines))


def _without_rings_of_arcs(sketch: FittedSketch, em: float) -> FittedSketch:
    """The arcs of the angles around a point can pass for a small circle, which lines leave and none touches."""
    for ring in sketch.rings:
        centre = sketch.points[ring.centre]
        through = [ends for ends in sketch.ends if distance_to_segment(centre, *ends) < 0.5 * ring.radius]
        near = [ends for ends in sketch.ends if distance_to_segment(centre, *ends) < 1.2 * ring.radius]
        long = all(abs(a - b) > 2 * ring.radius for a, b in through)
        if ring.radius < 3.2 * em and len(through) == len(near) > 1 and long:
            rest = replace(sketch, rings=tuple(other for other in sketch.rings if other is not ring))
            needless = {n for n in (ring.centre, *ring.points) if sum(n in line for line in sketch.lines) < 2}
            needless -= {n for line in sketch.lines for n in (line[0], line[-1])}
            needless -= {n for other in rest.rings for n in (other.centre, *other.points)}
            return _without_rings_of_arcs(rest.without(needless), em)
    return sketch


def _with_named_centres(sketch: FittedSketch, labels: list[Label], em: float) -> FittedSketch:
    """A point called O is the centre, though it is drawn a little off the middle of its circle."""
    names = [label.symbol.box for label in labels if label.name == "O"]
    for ring in sketch.rings:
        gaps = abs(sketch.points - sketch.points[ring.centre])
        gaps[ring.centre] = np.inf
        nearest = int(gaps.argmin())
        is_named = any(gap_to_box(sketch.points[nearest], box) < em for box in names)
        is_free = not sketch.scores[ring.centre] and sum(other.centre == ring.centre for other in sketch.rings) == 1
        if is_free and is_named and gaps[nearest] < OFF_CENTRE * ring.radius:
            rings = tuple(replace(other, centre=nearest) if other is ring else other for other in sketch.rings)
            return replace(sketch, rings=rings).without({ring.centre})
    return sketch


def _without_doubled_points(sketch: FittedSketch, labels: list[Label], em: float) -> FittedSketch:
    """Where lines end in a fat dot or just miss each other, one corner can pass for two."""
    centres = {ring.centre for ring in sketch.rings}
    for pair in combinations(set(range(len(sketch.points))) - centres, 2):
        kept, dropped = sorted(pair, key=lambda n: -sketch.scores[n])
        at = sketch.points[kept]
        if abs(at - sketch.points[dropped]) < 0.5 * em:
            names = [label for label in labels if label.name and gap_to_box(at, label.symbol.box) < 1.5 * em]
            if len(names) < 2:
                return _without_doubled_points(sketch.joining(kept, dropped), labels, em)
    return sketch


def _false_points(sketch: FittedSketch, labels: list[Label], em: float) -> set[int]:
    """Faint points that nothing meets at and nothing names, as where an arrow or a tick crosses a line."""
    needed = {ring.centre for ring in sketch.rings}
    for line in sketch.lines:
        needed |= {line[0], line[-1]}
    for label in labels:
        gaps = abs(sketch.points - label.symbol.centre)
        if label.name and gaps.min() < 1.8 * em:
            needed.add(int(gaps.argmin()))
    curves = [*sketch.lines, *(ring.points for ring in sketch.rings)]
    faint = {n for n, score in enumerate(sketch.scores) if score < 0.6}
    return {n for n in faint - needed if sum(n in curve for curve in curves) < 2}
