"""The small arcs in a figure's angles. One may show which angle a label is for, or say that two angles are equal."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from geokit.geometry import Box, angle, bearing
from geokit.parsing.image.attachment import NOTHING, Attached, Item, Ranking
from geokit.parsing.image.evidence import reweighed
from geokit.parsing.image.labels import Label, angle_numbers_in
from geokit.parsing.image.marks import Array, Mask, Pixels, Symbol
from geokit.parsing.image.paper import darkest_channel, thin_ink
from geokit.parsing.image.raster import arc, arc_between, clockwise, gap_to_box, pixels_at, square, under, window
from geokit.parsing.image.sketch import FittedSketch
from geokit.parsing.image.stages import Stages
from geokit.parsing.image.targets import Target

RADII = np.arange(0.55, 5, 0.06)  # in ems
INKED = 0.85  # of an arc's length, at least
# Degrees by which angles that are marked equal may be drawn apart. The less sure the marks, the fewer.
UNLIKE, ALIKE, VERY_ALIKE = 30, 15, 5
MAY_ONLY_POINT = 0.7  # how sure it is that such arcs mean equality
TRACED = 0.85  # how sure a traced arc is
OTHER_COLOUR = 70


class TracedArc(NamedTuple):
    """It runs clockwise around a vertex, over one gap between rays or several."""

    points: tuple[int, int, int]  # as an angle's
    radius: float
    sweep: float
    gaps: int
    strokes: int

    @property
    def target(self) -> Target:
        return Target("angle" if self.sweep < 180 else "reflex", self.points)


def following_arcs(
    stages: Stages, arcs: list[TracedArc], items: list[Item], rankings: list[Ranking], text: str
) -> list[Ranking]:
    """Favour, for each label, the angle whose arc it is written at."""
    angular = [n for n, item in enumerate(items) if item.label and _may_be_an_angle(item.label) and not item.arrows]
    rankings = rankings.copy()
    for traced in arcs:
        beside = [n for n in angular if _is_beside(items[n], traced, stages)]
        if len(beside) != 1 or abs(traced.sweep - 180) < 4:
            continue
        (n,) = beside
        label = items[n].label
        assert label is not None
        if label.degrees and label.number and not 0.6 < label.number / traced.sweep < 1.7:
            continue
        weights = dict(rankings[n])
        if traced.sweep > 180:
            weights[traced.target] = 20 if label.degrees else 3
        elif label.degrees or label.value.startswith("\\") or label.value in angle_numbers_in(text):
            weights[traced.target] = 30 * max(weights.get(traced.target, 0), 0.1 if traced.gaps == 1 else 0.005)
        else:
            weights[traced.target] = 8 * weights.get(traced.target, 0)
        rankings[n] = reweighed(weights)
    return rankings


def with_traced_marks(
    stages: Stages, arcs: list[TracedArc], items: list[Item], rankings: list[Ranking]
) -> tuple[list[Item], list[Ranking]]:
    """Add the arcs that the detector missed. One that runs on across a ray is two only in a book's colour for marks."""
    found = [ranking[0][0] for item, ranking in zip(items, rankings) if item.symbol.kind in ("arc", "right angle")]
    items, rankings = items.copy(), rankings.copy()
    for traced in arcs:
        if traced.gaps > 1 or not 15 < traced.sweep < 175 or traced.target in found:
            continue
        first, vertex, last = stages.sketch.points[list(traced.points)]
        box = Box.around(arc_between(first, vertex, last, traced.radius), 0.15 * stages.em)
        runs_on = any(other.gaps > 1 and other.points[1] == traced.points[1] for other in arcs)
        if not runs_on or _has_its_own_colour(stages, box):
            mark = Symbol("arc", box, traced.strokes, TRACED)
            items.append(Item(mark, None, (NOTHING, traced.target), np.zeros((2, 1))))
            rankings.append([(traced.target, TRACED), (NOTHING, 1 - TRACED)])
    return items, rankings


def _may_be_an_angle(label: Label) -> bool:
    is_a_name = label.name and label.text[0].isupper()
    return bool(label.value) and not (label.unit or label.subject or label.names_a_line or is_a_name)


def _is_beside(item: Item, traced: TracedArc, stages: Stages) -> bool:
    """Within the angle, and near the middle of its arc. A narrow angle has room for a label only further out."""
    first, vertex, _ = stages.sketch.points[list(traced.points)]
    middle = arc(vertex, traced.radius, bearing(vertex, first) + traced.sweep / 2, 0)[0]
    within = 0.12 < clockwise(first, vertex, item.symbol.centre) / traced.sweep < 0.88
    return within and gap_to_box(middle, item.symbol.box) < (1.2 + 25 / traced.sweep) * stages.em


def trace_arcs(stages: Stages) -> Iterator[TracedArc]:
    """Each arc between two neighbouring rays, and each longest run of such arcs with one radius."""
    sketch, radii = stages.sketch, RADII * stages.em
    ink, hidden = _spare_ink(stages)
    for n, vertex in enumerate(sketch.points):
        rays = sketch.rays(n)
        if len(rays) < 2:
            continue
        ends = sketch.points[[ray[-1] for ray in rays]]
        sweeps = [clockwise(a, vertex, b) for a, b in zip(ends, np.roll(ends, -1))]
        inked = np.zeros((len(rays), len(radii)), bool)
        for gap, (end, sweep) in enumerate(zip(ends, sweeps)):
            paths = vertex + np.outer(radii, arc(0, 1, bearing(vertex, end), sweep))
            seen = ~pixels_at(hidden, paths)
            shown = seen.sum(axis=1)
            inked[gap] = ((pixels_at(ink, paths) & seen).sum(axis=1) > INKED * shown) & (shown > 0.45 * paths.shape[1])
        for first in range(len(rays)):
            shared = inked[first].copy()
            for gaps in range(1, len(rays)):
                last = (first + gaps) % len(rays)
                if not shared.any():
                    break
                whole = not (shared & (inked[first - 1] | inked[last])).any()
                if gaps == 1 or whole:
                    sweep = sum(np.roll(sweeps, -first)[:gaps])
                    strokes = int(np.diff(shared, prepend=False, append=False).sum() // 2)
                    yield TracedArc((rays[first][0], n, rays[last][0]), radii[shared][-1], sweep, gaps, strokes)
                shared &= inked[last]


def _spare_ink(stages: Stages) -> tuple[Mask, Mask]:
    """The thin ink, a little thickened, and where the figure or its text would hide an arc."""
    em = stages.em
    ink = (thin_ink(stages.picture.pixels, max(5, round(0.5 * em))) > 45).astype(np.uint8)
    hidden = under(stages.sketch.paths(), ink.shape, max(2, 0.3 * em))
    for label in stages.labels:
        hidden[window(*label.symbol.box)] = True
    return cv2.dilate(ink, square(max(1, round(0.1 * em)))) > 0, hidden


def without_pointing_arcs(stages: Stages, attached: list[Attached]) -> list[Attached]:
    """Single arcs that only point at their angles are given to nothing, and those that may are made less sure."""
    arcs = [one for one in attached if one.item.symbol.kind == "arc" and one.target != NOTHING]
    groups = defaultdict(list)
    for one in arcs:
        groups[one.item.symbol.strokes].append(one)
    labels = {one.target: one.item.label for one in attached if one.item.label and one.target.kind == "angle"}
    # A picture that labels an angle with no arc does not use arcs for pointing.
    has_bare_labels = not set(labels) <= {one.target for one in arcs}
    numbers_angles = any(label.value.isdigit() and not label.degrees for label in labels.values())
    changed = {}
    for strokes, group in groups.items():
        written = [labels[one.target] for one in group if one.target in labels]
        coloured = _has_its_own_colour(stages, group[0].item.symbol.box)
        meant = has_bare_labels or not written or coloured
        certainty = _certainty(written, len(group), meant, strokes)
        if numbers_angles and strokes == 1 and not coloured:
            certainty = 0
        sizes = [angle(*stages.sketch.points[list(one.target.points)]) for one in group]
        is_trivial = len(written) == len(group) and any(label.number for label in written)
        leeway = ALIKE if meant and not is_trivial else VERY_ALIKE
        if coloured and not written and len(group) == 2:
            leeway = UNLIKE
        for one, size in zip(group, sizes):
            if certainty and sum(abs(size - other) < leeway for other in sizes) > 1:
                changed[id(one)] = replace(one, probability=min(one.probability, certainty))
            else:
                changed[id(one)] = replace(one, target=NOTHING)
        kept = [size for one, size in zip(group, sizes) if changed[id(one)].target != NOTHING]
        if kept and np.ptp(kept) > 1.5 * leeway:  # two pairs, as a parallelogram has: the arcs cannot all be equal
            changed |= {id(one): replace(one, target=NOTHING) for one in group}
    return [changed.get(id(one), one) for one in attached]


def _certainty(written: list[Label], arcs: int, meant: bool, strokes: int) -> float:
    """How sure it is that so many like arcs, with these labels among them, say that their angles are equal."""
    if len({label.number for label in written if label.degrees and label.number}) > 1:
        return 0
    if meant:
        return 1
    if len(written) == arcs and strokes == 1:
        return 0
    return MAY_ONLY_POINT


def _has_its_own_colour(stages: Stages, mark: Box) -> bool:
    """Books print marks of equality in a colour that neither the lines nor the text have."""
    pixels, sketch = stages.picture.pixels, stages.sketch
    others = [_ink_colour(pixels[window(*label.symbol.box)]) for label in stages.labels]
    others += _line_colours(pixels, sketch)
    box = pixels[window(*mark)].reshape(-1, 3)
    inks = _hue(box[darkest_channel(box) < 130])
    if not others:
        return False
    distances = np.linalg.norm(inks[:, None] - _hue(np.array(others)), axis=2).min(axis=1)
    return bool(len(inks) and (distances > OTHER_COLOUR).mean() > 0.15)


def _line_colours(pixels: Pixels, sketch: FittedSketch) -> list[Array]:
    around = np.array([0, 1, -1, 1j, -1j])
    return [_ink_colour(pixels_at(pixels, np.linspace(a, b, 20)[:, None] + around)) for a, b in sketch.ends]


def _ink_colour(patch: Pixels) -> Array:
    colours = patch.reshape(-1, 3)
    darkest = np.argsort(darkest_channel(colours))[: 1 + len(colours) // 10]
    return np.median(colours[darkest], axis=0) if len(colours) else np.zeros(3)


def _hue(colours: Array | Pixels) -> Array:
    """What is left of a colour without its grey."""
    return colours - colours.mean(axis=-1, keepdims=True)
