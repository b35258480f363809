"""Attach the labels and marks, write the literals, and let the engine reject a reading that contradicts itself."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import combinations, takewhile

import numpy as np
from torch import nn

from geokit.parsing.image.attachment import NOTHING, assign, load_ranker, rank
from geokit.parsing.image.checking import revisions, verdict
from geokit.parsing.image.literals import Attached, Writer
from geokit.parsing.image.naming import name_points
from geokit.parsing.image.result import DiagramParse, ReadLiteral
from geokit.parsing.image.shading import HUES, Region, read_shading
from geokit.parsing.image.stages import Stages
from geokit.problem import Problem

LEAST_SHADING_FIT = 0.85
DOUBTFUL = 0.6
MOST_REVISIONS = 6
LEAST_ODDS = {"contradictory": 0.01, "open": 0.1}
Shading = tuple[list[tuple[int, Region]], float]


def read_diagram(stages: Stages, text: str, ranker: nn.Sequential | None = None) -> DiagramParse:
    items = stages.items(text)
    rankings = [rank(item, ranker or load_ranker()) for item in items]
    arrows = [*stages.arrows, *[[]] * len(stages.marks)]
    attached = [
        Attached(item, *choice, tuple(own)) for item, choice, own in zip(items, assign(items, rankings, text), arrows)
    ]
    shading = _shading(stages, text)
    first = _write(stages, text, attached, shading)
    others = revisions(attached, rankings)[:MOST_REVISIONS]
    return _checked(first, ((odds, partial(_write, stages, text, revised, shading)) for odds, revised in others))


def _checked(first: DiagramParse, others: Iterable[tuple[float, Callable[[], DiagramParse]]]) -> DiagramParse:
    """The likeliest reading, unless it is contradictory, or leaves open what a close rival solves.

    A sure reading is never replaced: then the fault is in the problem, and its author should hear of it.
    """
    found = verdict(first.problem)
    if found == "solved":
        return first
    best = first
    for _, write in takewhile(lambda other: other[0] > LEAST_ODDS[found], others):
        rival = write()
        outcome = verdict(rival.problem) if rival.problem != first.problem else found
        if outcome == "solved" or (outcome != found == "contradictory" and best is first):
            best = rival
        if outcome == "solved":
            break
    if best is first:
        return first
    rejected = [literal for literal in first.problem.literals if literal not in best.problem.literals]
    reason = "is contradictory" if found == "contradictory" else "leaves the problem open"
    warning = f"took a less likely reading of the image, as the first {reason}" + "".join(
        f": {x}" for x in rejected[:1]
    )
    return replace(best, warnings=(*best.warnings, warning))


def _shading(stages: Stages, text: str) -> Shading:
    """The shaded region, unless the English shows that the colour is only decoration."""
    colour = next((name for name in HUES if re.search(rf"\b{name}\b", text, re.IGNORECASE)), "")
    composite = "area" in text.lower() and any(not ring.whole for ring in stages.sketch.rings)  # as with a half disc
    if text.strip() and not colour and not composite and not re.search("shad|colou?r|gr[ae]y", text, re.IGNORECASE):
        return [], 1.0
    return read_shading(stages.picture.pixels, stages.sketch, colour)


def _write(stages: Stages, text: str, attached: list[Attached], shading: Shading) -> DiagramParse:
    sketch, picture = stages.sketch, stages.picture
    labelled = [
        (one.target.points[0], one.item.label) for one in attached if one.item.label and one.target.kind == "point"
    ]
    names = name_points(sketch, labelled, text)
    writer = Writer(sketch, names, stages.em, text)
    found = [*writer.incidences(), *writer.marks(attached), *writer.values(attached)]
    used = {read.box for read in found}
    warnings = [
        f'the label "{one.item.label.text}" in the image was not used'
        for one in attached
        if one.item.label and one.target == NOTHING and one.item.symbol.box not in used
    ]
    terms, fit = shading
    if terms and fit >= LEAST_SHADING_FIT:
        found.append(ReadLiteral(f"Equals(AreaOf(Shaded(Shape($))), {writer.area(terms)})", fit))
    elif terms:
        terms = []
        warnings.append("the shaded region is no sum of the polygons, circles and sectors that were found")
    literals = {}
    for read in found:
        corners = [picture.to_original(corner) for corner in np.reshape(read.box or [], (-1, 2))]
        box = (*corners[0], *corners[1]) if corners else None
        literals[read.literal] = replace(read, confidence=round(float(read.confidence), 3), box=box)
    warnings += [
        f"doubtful reading of the image: {read.literal}" for read in literals.values() if read.confidence < DOUBTFUL
    ]
    problem = Problem(
        literals=tuple(literals),
        text=text,
        points={name: picture.to_original(at) for name, at in zip(names, sketch.points)},
        lines=tuple(names[a] + names[b] for line in sketch.lines for a, b in combinations(line, 2)),
        circles=tuple(dict.fromkeys(names[ring.centre] for ring in sketch.rings)),
    )
    confidences = {name: round(score, 3) for name, score in zip(names, sketch.scores)}
    return DiagramParse(
        problem, tuple(literals.values()), confidences, tuple(warnings), stages, tuple(attached), tuple(terms)
    )
