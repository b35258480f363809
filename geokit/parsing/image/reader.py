"""Attach the labels and marks, and write the likeliest reading that is possible, with its close rivals."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

from torch import nn

from geokit.answer_form import AnswerForm
from geokit.engine import clock
from geokit.parsing.image.arcs import following_arcs, trace_arcs, with_traced_marks, without_pointing_arcs
from geokit.parsing.image.attachment import DOUBTFUL, Attached, Ranking, assign, load_ranker, rank
from geokit.parsing.image.checking import is_contradictory, revisions
from geokit.parsing.image.evidence import (
    with_arc_lengths,
    with_habits,
    with_marks,
    with_paired_arrowheads,
    with_reflex_angles,
    with_right_angles,
    with_sizes,
)
from geokit.parsing.image.labels import Label
from geokit.parsing.image.leftovers import leftovers
from geokit.parsing.image.literals import LiteralWriter
from geokit.parsing.image.naming import name_points
from geokit.parsing.image.result import DiagramParse, ReadLiteral
from geokit.parsing.image.shading import SignedRegions, coloured_shapes, read_shading
from geokit.parsing.image.stages import Stages
from geokit.parsing.image.tidying import bent_at_the_incentre, parted_at_centres
from geokit.parsing.image.wording import in_words
from geokit.problem import Problem, ProblemError
from geokit.units import LENGTHS, UNITS

LEAST_SHADING_FIT = 0.85
MOST_READINGS = 7
POSSIBLE = 0.01  # the least odds of a reading that may replace a contradictory one
CLOSE = 0.5  # and of one that is too likely to pass over


def read_diagram(stages: Stages, text: str, ranker: nn.Sequential | None = None) -> DiagramParse:
    """Readings are ranked by what the picture shows. Whether one gives an answer counts for nothing.

    One that contradicts itself gives way to the next, but a sure reading is never replaced: then the fault is in the
    problem, and its author should hear of it.
    """
    items = stages.items(text)
    rankings = [rank(item, ranker or load_ranker()) for item in items]
    traced = list(trace_arcs(stages))
    rankings = following_arcs(stages, traced, items, rankings, text)
    rankings = with_reflex_angles(stages.sketch, items, rankings, stages.em)
    rankings = with_marks(items, rankings, stages.em)
    rankings = with_sizes(stages.sketch, items, rankings)
    rankings = with_right_angles(stages.sketch, items, rankings)
    rankings = with_habits(stages.sketch, items, rankings)
    rankings = with_arc_lengths(stages.sketch, items, rankings)
    items, rankings = with_traced_marks(stages, traced, items, rankings)
    attached = without_pointing_arcs(stages, assign(items, rankings, text))
    attached = with_paired_arrowheads(stages.sketch, attached)
    readings = list(islice(_readings(stages, text, attached, rankings), MOST_READINGS))
    first = readings[0][1]
    possible = _possible(readings)
    if not possible:
        return first
    best, *rivals = possible
    if best is not first:
        rejected = [given for given in first.givens if given not in best.givens]
        warning = "took a less likely reading of the image, as the first is contradictory"
        best = replace(best, warnings=(*best.warnings, ": ".join([warning, *rejected[:1]])))
    return replace(best, rivals=tuple(rivals))


def _readings(
    stages: Stages, text: str, attached: list[Attached], rankings: list[Ranking]
) -> Iterator[tuple[float, DiagramParse]]:
    """Each distinct reading with its odds against the first, the likeliest first."""
    clock.check()
    shading = read_shading(stages.picture.pixels, stages.sketch, text)
    first = _write(stages, text, attached, *shading)
    yield 1.0, first
    seen = [set(first.problem.literals)]
    for odds, revised in revisions(attached, rankings, stages.sketch)[: 3 * MOST_READINGS]:
        if odds < POSSIBLE:
            return
        try:
            parse = _write(stages, text, without_pointing_arcs(stages, revised), *shading)
        except ProblemError:
            continue
        if set(parse.problem.literals) not in seen:
            seen.append(set(parse.problem.literals))
            yield min(odds, 1.0), parse


def _possible(readings: list[tuple[float, DiagramParse]]) -> list[DiagramParse]:
    """The likeliest reading that is not contradictory, and any others that are close to it."""
    for n, (odds, parse) in enumerate(readings):
        close = [other for its_odds, other in readings[n:] if its_odds > CLOSE * odds]
        if not is_contradictory(parse.problem):
            if len(close) == 1:
                return close
            sound = [other for other in close if not is_contradictory(other.problem, thorough=True)]
            return sound or [parse]
    return []


def _write(stages: Stages, text: str, attached: list[Attached], terms: SignedRegions, fit: float) -> DiagramParse:
    clock.check()
    sketch, picture = stages.sketch, stages.picture
    labels = [(one.target, one.item.label) for one in attached if one.item.label]
    point_labels = [(target.points[0], label) for target, label in labels if target.kind == "point"]
    names = name_points(sketch, point_labels, text)
    lengths = [label for target, label in labels if target.kind == "segment" or (label.unit and label.value)]
    unit, warnings = _common_unit(lengths)
    writer = LiteralWriter(sketch, names, stages.em, text, unit)
    squares = [one.target for one in attached if one.item.symbol.kind == "right angle" and one.target.points]
    bent = bent_at_the_incentre(sketch, {square.points[1] for square in squares}, text)
    corners = replace(writer, sketch=bent).corners(sketch)
    measured = [target.points[1] for target, label in labels if target.kind == "angle" and label.degrees]
    bent = parted_at_centres(bent, measured)
    written = [*replace(writer, sketch=bent).incidences(), *corners, *writer.marks(attached), *writer.values(attached)]
    for hue, shape, share in coloured_shapes(picture.pixels, sketch, text):
        if share >= LEAST_SHADING_FIT:
            written.append((writer.coloured(hue, shape), share, None))
    unread, remarks = leftovers(stages, attached, {box for _, _, box in written}, text)
    warnings += remarks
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
    doubtful = [read.literal for read in literals.values() if read.confidence < DOUBTFUL]
    warnings += [f"doubtful reading of the image: {given}" for given in in_words(doubtful, unit)]
    problem = Problem(
        literals=tuple(literals),
        text=text,
        points={name: picture.to_original(at) for name, at in zip(names, sketch.points)},
        lines=tuple(names[a] + names[b] for line in bent.lines for a, b in combinations(line, 2)),
        circles=tuple(dict.fromkeys(names[ring.centre] for ring in sketch.rings)),
        answer_form=AnswerForm(lengths=unit),
    )
    confidences = {name: round(score, 3) for name, score in zip(names, sketch.scores)}
    return DiagramParse(
        problem, tuple(literals.values()), confidences, tuple(warnings), stages, attached, terms, unread
    )


def _common_unit(lengths: list[Label]) -> tuple[str, list[str]]:
    """The unit to write all lengths in, and a warning if they have several. "x cm" decides, or else the smallest."""
    with_units = [label for label in lengths if label.unit]
    bases = sorted({UNITS[label.unit].base for label in with_units} - {"units"}, key=LENGTHS.__getitem__)
    if len(bases) < 2:
        return next(iter(bases), "units" if with_units else ""), []
    for label in lengths:
        if not label.unit and label.number is not None:
            raise ProblemError(f'the units in the image are mixed ({", ".join(bases)}), and "{label.text}" has none')
    unit = next((UNITS[label.unit].base for label in with_units if label.value.isalpha()), bases[0])
    return unit, [f"the units in the image are mixed: lengths were converted to {unit}"]
