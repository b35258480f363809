"""What the rest of the picture says about a label's place. The ranker sees each label alone.

How wide an angle is drawn helps to place a label. It never gives a measure.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from geokit.parsing.image.attachment import NOTHING, Attached, Item, Ranking
from geokit.parsing.image.raster import clockwise, gap_to_box, in_frame, sine
from geokit.parsing.image.sketch import FittedSketch, Indexes
from geokit.parsing.image.targets import Target

SIZE_SPREAD = 20  # degrees


def reweighed(weights: dict[Target, float]) -> Ranking:
    total = sum(weights.values()) or 1
    return sorted(((target, weight / total) for target, weight in weights.items()), key=lambda pair: -pair[1])


def with_sizes(sketch: FittedSketch, items: list[Item], rankings: list[Ranking]) -> list[Ranking]:
    """A size in degrees is for an angle or arc, and most likely for one that is drawn about so wide."""
    revised = []
    for item, ranking in zip(items, rankings):
        weights = dict(ranking)
        label = item.label
        if label and label.degrees and label.value:
            for target in weights:
                if target.kind == "segment":
                    weights[target] *= 0.02
                elif target.kind in ("angle", "arc") and label.number:
                    weights[target] = _by_size(sketch, item, target, weights[target], label.number)
        revised.append(reweighed(weights))
    return revised


def _by_size(sketch: FittedSketch, item: Item, target: Target, weight: float, degrees: float) -> float:
    first, vertex, *_, last = sketch.points[list(target.points)]
    if target.kind == "arc":
        first, vertex = vertex, first
    drawn = clockwise(first, vertex, last)
    miss = min(abs(drawn - degrees), abs(360 - drawn - degrees) if degrees > 180 else 360)
    if (
        target.kind == "angle"
        and not item.arrows
        and miss < 10
        and clockwise(first, vertex, item.symbol.centre) < drawn
    ):
        weight = max(weight, 0.02)  # a narrow angle has room for its label only far from its vertex
    return weight * (0.05 + np.exp(-0.5 * (miss / SIZE_SPREAD) ** 2))


def with_habits(sketch: FittedSketch, items: list[Item], rankings: list[Ranking]) -> list[Ranking]:
    """Nobody measures the stub of a line that runs on, or a whole and its part without a dimension line."""
    firsts = [ranking[0][0] for ranking in rankings]
    named = {target.points[0] for target in firsts if target.kind == "point"}
    placed = named | {n for ring in sketch.rings for n in (ring.centre, *ring.points)}
    loose = {n for n in range(len(sketch.points)) if len(sketch.rays(n)) == 1} - placed
    measured = [item.label is not None and first.kind == "segment" for item, first in zip(items, firsts)]
    revised = []
    for n, (item, ranking) in enumerate(zip(items, rankings)):
        weights = dict(ranking)
        parts = [first for k, first in enumerate(firsts) if measured[k] and k != n]
        for target in weights:
            if item.label and target.kind == "segment" and not item.arrows:
                if len(loose) >= 4 and not loose.isdisjoint(target.points):
                    weights[target] *= 0.002
                elif any(_is_part_of(part, target, sketch) for part in parts):
                    weights[target] *= 0.08
                elif _runs_past_a_centre(target, sketch):
                    weights[target] *= 0.1
                elif len(loose) >= 4 and _is_level_with(item, target, sketch):
                    weights[target] = max(weights[target], 0.02)
        if measured[n] and not item.arrows:
            neighbours = [(items[k], firsts[k]) for k in range(len(items)) if measured[k] and k != n]
            for rest in _left_over(item, firsts[n], neighbours, sketch):
                if rest in weights:
                    weights[rest] = max(weights[rest], 4 * weights[firsts[n]])
        if len(loose) >= 4 and item.label and len(item.label.value) > 1:
            weights[NOTHING] *= 0.002
        revised.append(reweighed(weights))
    return revised


def _left_over(item: Item, whole: Target, others: list[tuple[Item, Target]], sketch: FittedSketch) -> Iterator[Target]:
    """Labels in a row along one side of a line are for its parts: the rest of the whole, beside a labelled part."""
    ends = sketch.points[list(whole.points)]
    side = in_frame(item.symbol.centre, *ends).imag
    for other, part in others:
        is_in_the_row = not other.arrows and side * in_frame(other.symbol.centre, *ends).imag > 0
        rest = set(whole.points) ^ set(part.points)
        if is_in_the_row and len(rest) == 2 and _is_part_of(part, whole, sketch):
            yield Target("segment", tuple(n for n in sketch.line_through(*rest) if n in rest))


def _runs_past_a_centre(segment: Target, sketch: FittedSketch) -> bool:
    """Whether it goes from a circle, through its centre, and stops short of being a diameter."""
    line = sketch.line_through(*segment.points)
    start, end = sorted(map(line.index, segment.points))
    for ring in sketch.rings:
        loose = [n for n in segment.points if n not in ring.points]
        if ring.centre in line[start + 1 : end] and len(loose) == 1:
            return bool(abs(sketch.points[loose[0]] - sketch.points[ring.centre]) < ring.radius)
    return False


def _is_level_with(item: Item, segment: Target, sketch: FittedSketch) -> bool:
    """Whether a wide label ends at the segment's middle. The ranker goes by its centre, which is far off."""
    box = item.symbol.box
    middle = sketch.points[list(segment.points)].mean()
    level = abs((middle - box.middle).imag) < 0.5 * box.size.imag
    return level and box.size.real > box.size.imag and gap_to_box(middle, box) < 0.6 * box.size.real


def _is_part_of(part: Target, whole: Target, sketch: FittedSketch) -> bool:
    line = sketch.line_through(*whole.points)
    start, end = sorted(map(line.index, whole.points))
    return set(part.points) != set(whole.points) and set(part.points) <= set(line[start : end + 1])


def with_arc_lengths(sketch: FittedSketch, items: list[Item], rankings: list[Ranking]) -> list[Ranking]:
    """A length that is written outside a circle, where the figure has nothing else, is an arc's."""
    if len(sketch.rings) != 1 or any(sketch.rings[0].centre not in line for line in sketch.lines):
        return rankings
    (ring,) = sketch.rings
    if len(sketch.points) > len(ring.points) + 1:
        return rankings
    revised = []
    for item, ranking in zip(items, rankings):
        arcs = [target for target, _ in ranking if target.kind == "arc"]
        is_outside = abs(item.symbol.centre - sketch.points[ring.centre]) > ring.radius
        if arcs and is_outside and item.label and item.label.unit and not (item.arrows or item.label.subject):
            ranking = reweighed(dict(ranking) | {arcs[0]: 10})
        revised.append(ranking)
    return revised


def with_paired_arrowheads(sketch: FittedSketch, attached: list[Attached]) -> list[Attached]:
    """Arrowheads come in pairs. Two that each lack a partner, and point the same way, differ only by a miscount."""
    heads = [n for n, one in enumerate(attached) if one.item.symbol.kind == "parallel" and one.target != NOTHING]
    strokes = {n: attached[n].item.symbol.strokes for n in heads}
    lines = {n: sketch.line_through(*attached[n].target.points) for n in heads}
    ways = {n: sketch.points[line[-1]] - sketch.points[line[0]] for n, line in lines.items()}
    pairs = [(a, b) for a, b in combinations(heads, 2) if lines[a] != lines[b] and sine(ways[a], ways[b]) < 0.1]
    paired = {n for a, b in pairs if strokes[a] == strokes[b] for n in (a, b)}
    attached = attached.copy()
    for a, b in pairs:
        if paired.isdisjoint((a, b)):
            for n in (a, b):
                item = attached[n].item
                symbol = replace(item.symbol, strokes=max(strokes[a], strokes[b]))
                attached[n] = replace(attached[n], item=replace(item, symbol=symbol))
    return attached


def with_marks(items: list[Item], rankings: list[Ranking], em: float) -> list[Ranking]:
    """A label beside a tick is for the ticked segment."""
    marks = [(item.symbol, ranking[0][0]) for item, ranking in zip(items, rankings) if item.label is None]
    revised = []
    for item, ranking in zip(items, rankings):
        weights = dict(ranking)
        if item.label and item.label.value and not item.arrows:
            for mark, target in marks:
                if mark.kind == "tick" and target in weights and gap_to_box(mark.centre, item.symbol.box) < 1.6 * em:
                    weights[target] = weights[target] if target == NOTHING else 30 * max(weights[target], 0.01)
        revised.append(reweighed(weights))
    return revised


def with_right_angles(sketch: FittedSketch, items: list[Item], rankings: list[Ranking]) -> list[Ranking]:
    """Where two lines are marked perpendicular, no angle between them has another number."""

    def arms(corner: Target) -> frozenset[Indexes]:
        a, vertex, b = corner.points
        return frozenset((sketch.line_through(vertex, a), sketch.line_through(vertex, b)))

    squares = [ranking[0][0] for item, ranking in zip(items, rankings) if _is_a_square(item)]
    right = {arms(target) for target in squares if target != NOTHING}
    revised = []
    for item, ranking in zip(items, rankings):
        weights = dict(ranking)
        if item.label and item.label.number not in (None, 90) and not item.arrows:
            for target in weights:
                is_excluded = item.label.degrees or target in squares  # a bare number may name the angle beside it
                if target.kind == "angle" and is_excluded and arms(target) in right:
                    weights[target] *= 0.01
        revised.append(reweighed(weights))
    return revised


def _is_a_square(item: Item) -> bool:
    return item.symbol.kind == "right angle" and item.symbol.confidence > 0.4


def with_reflex_angles(sketch: FittedSketch, items: list[Item], rankings: list[Ranking], em: float) -> list[Ranking]:
    """A size that is over 180°, or is at a circle's centre, may be written in a reflex angle with no arc."""
    rankings = rankings.copy()
    centres = {ring.centre for ring in sketch.rings}
    for n, item in enumerate(items):
        if not (item.label and item.label.degrees and item.label.value) or item.arrows:
            continue
        vertex = int(abs(sketch.points - item.symbol.centre).argmin())
        at, rays = sketch.points[vertex], sketch.rays(vertex)
        number = item.label.number
        if (
            len(rays) < 2
            or gap_to_box(at, item.symbol.box) > 1.5 * em
            or (number < 180 if number else vertex not in centres)
        ):
            continue
        for first, second in zip(rays, rays[1:] + rays[:1]):
            a, b = sketch.points[[first[-1], second[-1]]]
            if 25 < clockwise(a, at, item.symbol.centre) < clockwise(a, at, b) - 25 and clockwise(a, at, b) > 185:
                rankings[n] = reweighed(dict(rankings[n]) | {Target("reflex", (first[0], vertex, second[0])): 5})
    return rankings
