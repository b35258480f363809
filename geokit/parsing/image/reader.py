"""Attach the labels and marks, write the literals, and let the engine reject a reading that contradicts itself."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from torch import nn

from geokit.engine import clock
from geokit.parsing.image.attachment import DOUBTFUL, NOTHING, Attached, assign, load_ranker, rank
from geokit.parsing.image.checking import revisions, verdict
from geokit.parsing.image.literals import LiteralWriter
from geokit.parsing.image.naming import name_points
from geokit.parsing.image.result import DiagramParse, ReadLiteral
from geokit.parsing.image.shading import SignedRegions, read_shading
from geokit.parsing.image.stages import Stages
from geokit.problem import Problem

LEAST_SHADING_FIT = 0.85
MOST_REVISIONS = 6
LEAST_ODDS = {"contradictory": 0.01, "open": 0.1}
FAULTS = {"contradictory": "is contradictory", "open": "leaves the problem open"}


def read_diagram(stages: Stages, text: str, ranker: nn.Sequential | None = None) -> DiagramParse:
    """The likeliest reading, unless it is contradictory, or leaves open what a close rival solves.

    A sure reading is never replaced: then the fault is in the problem, and its author should hear of it.
    """
    items = stages.items(text)
    rankings = [rank(item, ranker or load_ranker()) for item in items]
    attached = assign(items, rankings, text)
    clock.check()
    terms, fit = read_shading(stages.picture.pixels, stages.sketch, text)
    first = _write(stages, text, attached, terms, fit)
    fault = verdict(first.problem)
    if fault == "solved":
        return first
    rivals = (
        _write(stages, text, revised, terms, fit)
        for odds, revised in revisions(attached, rankings)[:MOST_REVISIONS]
        if odds > LEAST_ODDS[fault]
    )
    better = _better((rival for rival in rivals if rival.problem != first.problem), fault)
    if better is None:
        return first
    warning = f"took a less likely reading of the image, as the first {FAULTS[fault]}"
    rejected = [literal for literal in first.problem.literals if literal not in better.problem.literals]
    if rejected:
        warning += f": {rejected[0]}"
    return replace(better, warnings=(*better.warnings, warning))


def _better(rivals: Iterable[DiagramParse], fault: str) -> DiagramParse | None:
    """The first rival that solves the problem, or else the first that removes a contradiction."""
    consistent = None
    for rival in rivals:
        outcome = verdict(rival.problem)
        if outcome == "solved":
            return rival
        if fault == "contradictory" and outcome == "open":
            consistent = consistent or rival
    return consistent


def _write(stages: Stages, text: str, attached: list[Attached], terms: SignedRegions, fit: float) -> DiagramParse:
    clock.check()
    sketch, picture = stages.sketch, stages.picture
    labels = [(one.target, one.item.label) for one in attached if one.item.label]
    point_labels = [(target.points[0], label) for target, label in labels if target.kind == "point"]
    names = name_points(sketch, point_labels, text)
    writer = LiteralWriter(sketch, names, stages.em, text)
    written = [*writer.incidences(), *writer.marks(attached), *writer.values(attached)]
    used = {box for _, _, box in written}
    warnings = [
        f'the label "{label.text}" in the image was not used'
        for target, label in labels
        if target == NOTHING and label.symbol.box not in used
    ]
    if terms and fit >= LEAST_SHADING_FIT:
        written.append((f"Equals(AreaOf(Shaded(Shape($))), {writer.shaded_area(terms)})", fit, None))
    elif terms:
        terms = []
        warnings.append("the shaded region is no sum of the polygons, circles and sectors that were found")
    literals = {}
    for literal, confidence, box in written:
        edges = None
        if box:
            edges = picture.to_original(box.low) + picture.to_original(box.high)
        literals[literal] = ReadLiteral(literal, round(float(confidence), 3), edges)
    for read in literals.values():
        if read.confidence < DOUBTFUL:
            warnings.append(f"doubtful reading of the image: {read.literal}")
    problem = Problem(
        literals=tuple(literals),
        text=text,
        points={name: picture.to_original(at) for name, at in zip(names, sketch.points)},
        lines=tuple(names[a] + names[b] for line in sketch.lines for a, b in combinations(line, 2)),
        circles=tuple(dict.fromkeys(names[ring.centre] for ring in sketch.rings)),
    )
    confidences = {name: round(score, 3) for name, score in zip(names, sketch.scores)}
    return DiagramParse(problem, tuple(literals.values()), confidences, tuple(warnings), stages, attached, terms)
