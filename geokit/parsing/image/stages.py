"""The steps from a picture to labels and marks that are ready to be attached."""

from dataclasses import dataclass, replace
from itertools import permutations, product
from statistics import median

import numpy as np

from geokit.engine import clock
from geokit.geometry import Box, distance_to_segment, unit
from geokit.parsing.image.arrows import Arrow, find_arrows
from geokit.parsing.image.attachment import MARK_TARGETS, Item, describe_label, describe_mark
from geokit.parsing.image.detection import Detection
from geokit.parsing.image.furniture import Aside
from geokit.parsing.image.labels import Label, interpret
from geokit.parsing.image.marks import Symbol
from geokit.parsing.image.naming import with_line_names, with_missing_names
from geokit.parsing.image.ocr import Transcript, read_label, read_row, read_sloped
from geokit.parsing.image.paper import darkest_channel
from geokit.parsing.image.picture import FramedPicture
from geokit.parsing.image.raster import blots, gap_to_box, in_box
from geokit.parsing.image.sketch import FittedSketch, fit_sketch
from geokit.parsing.image.targets import TargetFinder
from geokit.problem import NoDiagramError, ProblemError

MOST_LABELS = 60
MOST_ASIDES = 6
SURE_TEXT = 0.4
OFF_CENTRE = 0.12  # of the radius
ROUND = set("OoQ0°.Dae")
ONE_STROKE = set("1lI/()-")


@dataclass(frozen=True)
class Stages:
    """What each step found. All positions are in the pixels of `picture`."""

    picture: FramedPicture
    detection: Detection
    sketch: FittedSketch
    labels: list[Label]
    arrows: list[list[Arrow]]  # for each label
    marks: list[Symbol]
    em: float  # the height of the lettering
    asides: tuple[str, ...] = ()  # the text that stands apart from the figure

    def items(self, text: str) -> list[Item]:
        finder = TargetFinder(self.sketch, self.em, self.picture.pixels)
        read = with_line_names(self.sketch, self.labels, self.em, text)
        read = with_missing_names(self.sketch, read, self.em, text)
        labels = [describe_label(finder, label, arrows, read, text) for label, arrows in zip(read, self.arrows)]
        return labels + [describe_mark(finder, mark, self.marks) for mark in self.marks]


def read_stages(picture: FramedPicture, detection: Detection) -> Stages:
    texts = [symbol for symbol in detection.symbols if symbol.kind == "text"]
    clock.check()
    sketch = fit_sketch(detection, picture.pixels)
    if not sketch.rings and len(sketch.lines) < 2 and all(len(line) < 3 for line in sketch.lines):
        raise NoDiagramError("no diagram found: the image shows no figure of lines or circles")
    if len(texts) > MOST_LABELS:
        raise ProblemError(f"the image has over {MOST_LABELS} pieces of text: crop it to one diagram")
    labels = [label for label in _labels(picture, texts) if not _is_a_stroke(label, detection)]
    em = _lettering_height(labels, texts, detection.cell)
    labels += _overlooked_labels(picture, detection, labels, em)
    labels = _with_sloped_text(picture, sketch, [label for label in labels if not _is_a_dot(label, sketch)], em)
    _refuse_axes(labels, em)
    sketch = _with_named_centres(_without_rings_of_arcs(sketch, em), labels, em)
    boxes = [label.symbol.box for label in labels]
    clock.check()
    arrows = find_arrows(picture.pixels, detection, sketch, boxes, em)
    sketch = sketch.without(_false_points(sketch, labels, em))
    asides = [_read_aside(row) for row in picture.asides[:MOST_ASIDES]]
    statements = [label for label in asides if label.value and (label.subject or label.variable)]
    words = tuple(label.text for label in asides if label not in statements)
    arrows += [[] for _ in statements]
    return Stages(picture, detection, sketch, labels + statements, arrows, _marks(detection), em, words)


def _read_aside(row: Aside) -> Label:
    height, width = row.pixels.shape[:2]
    return interpret(read_row(row.pixels, Box(row.corner, row.corner + complex(width, height))))


def _labels(picture: FramedPicture, texts: list[Symbol]) -> list[Label]:
    """Read the surest boxes first. A label may outgrow its box, and take in the doubtful ones beside it."""
    labels: list[Label] = []
    for text in texts:
        taken = [label.symbol.box for label in labels]
        if any(in_box(text.centre, box) for box in taken):
            continue
        others = [other.box for other in texts if other is not text and other.confidence > SURE_TEXT]
        if transcript := read_label(picture.pixels, text.box, others + taken):
            label = interpret(transcript)
            legible = transcript.confidence > 0.8 and (label.name or label.value)
            if text.confidence > SURE_TEXT or legible:
                labels.append(label)
    return _with_units_joined(labels)


def _overlooked_labels(picture: FramedPicture, detection: Detection, labels: list[Label], em: float) -> list[Label]:
    """Characters that the detector missed: loose ink of a letter's size, which reads clearly as one."""
    taken = [label.symbol.box for label in labels]
    found = []
    for blot in blots(darkest_channel(picture.pixels) < 170)[:MOST_LABELS]:
        box = Box(complex(blot.left, blot.top), complex(blot.right, blot.bottom))
        fits = 0.6 * em < blot.height < 1.4 * em and 0.2 * em < blot.width < 1.4 * em
        if not fits or any(gap_to_box(box.middle, other) < 0.5 * em for other in taken):
            continue
        if transcript := read_label(picture.pixels, Box.around(box, 0.1 * em), taken):
            label = interpret(transcript)
            is_clear = transcript.confidence > 0.9 and len(label.text) == 1 and label.text.isalnum()
            if is_clear and not _is_a_stroke(label, detection):
                found.append(label)
                taken.append(label.symbol.box)
    return found


def _with_units_joined(labels: list[Label]) -> list[Label]:
    """A wide space can part a number from its unit."""
    for first, second in permutations(labels, 2):
        before, after = first.symbol.box, second.symbol.box
        step = complex(after.low.real - before.high.real, after.high.imag - before.high.imag) / before.size.imag
        if first.value and not first.unit and second.text.isalpha() and abs(step - 0.4) < 0.6:
            whole = Transcript(f"{first.text} {second.text}", first.symbol.confidence, Box.around([*before, *after]))
            if (joined := interpret(whole)).unit:
                return _with_units_joined([joined, *(label for label in labels if label not in (first, second))])
    return labels


def _lettering_height(labels: list[Label], texts: list[Symbol], cell: float) -> float:
    """That of the capitals and digits, or else a guess from the detector's boxes."""
    sure = [label for label in labels if (label.name and not label.value) or label.number]
    if sure:
        return median(label.symbol.height for label in sure)
    return 0.75 * median([text.height for text in texts] or [10 * cell])


def _is_a_stroke(label: Label, detection: Detection) -> bool:
    """A piece of an arrow or of a dashed line can pass for a character of one stroke."""
    centre = label.symbol.centre
    is_drawn = detection.sample("leader", centre) > 0.08 or detection.sample("line", centre) > 0.5
    return label.text in ONE_STROKE and is_drawn


def _is_a_dot(label: Label, sketch: FittedSketch) -> bool:
    """A fat dot on a line can pass for an O."""
    within = np.flatnonzero(in_box(sketch.points, label.symbol.box, 0.6))
    return label.text in ROUND and any(sketch.rays(n) for n in within)


def _with_sloped_text(picture: FramedPicture, sketch: FittedSketch, labels: list[Label], em: float) -> list[Label]:
    """A label that reads badly beside a sloping line may run along it."""
    for label in labels:
        centre = label.symbol.centre
        is_clear = label.symbol.confidence > 0.9 and (label.value or abs(sketch.points - centre).min() < 2 * em)
        if is_clear or label not in labels or not sketch.lines:
            continue
        a, b = min(sketch.ends, key=lambda ends: distance_to_segment(centre, *ends))
        heading = unit(b - a) if b.real > a.real else unit(a - b)
        if abs(heading.imag) < 0.15 or distance_to_segment(centre, a, b) > 1.6 * em:
            continue
        for way in (heading, -heading) if heading.real < 0.1 else (heading,):
            transcript = read_sloped(picture.pixels, label.symbol.box, way, em)
            if transcript and transcript.confidence > 0.93 and (turned := interpret(transcript)).number:
                apart = [other for other in labels if not in_box(other.symbol.centre, transcript.box, 1.1)]
                labels = [*(other for other in apart if other is not label), turned]
                break
    return labels


def _refuse_axes(labels: list[Label], em: float) -> None:
    """Numbers that rise evenly along a row or a column number an axis, and measure nothing."""
    numbers = [label for label in labels if label.number and not (label.degrees or label.unit)]
    for label, way in product(numbers, (1, 1j)):
        places = {other: (other.symbol.centre - label.symbol.centre) / way for other in numbers}
        row = sorted(
            (other for other in numbers if abs(places[other].imag) < 0.4 * em), key=lambda one: places[one].real
        )
        steps = np.diff([(places[one].real, one.number) for one in row], axis=0)
        is_even = len(row) >= 4 and np.ptp(steps[:, 0]) < 0.2 * em and np.ptp(steps[:, 1]) == 0 and steps[0, 1]
        if is_even and (len(row) > 6 or abs(steps[0, 1]) > 1):  # a few in a row may number angles
            raise ProblemError("the image has a numbered axis that could not be told from its figure: hide the axes")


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


def _marks(detection: Detection) -> list[Symbol]:
    """The marks, keeping the surest kind where one was taken for several."""
    kept: list[Symbol] = []
    for mark in sorted(detection.symbols, key=lambda symbol: -symbol.confidence):
        if mark.kind in MARK_TARGETS and not any(_is_centred_on(mark, other) for other in kept):
            kept.append(mark)
    return kept


def _is_centred_on(mark: Symbol, other: Symbol) -> bool:
    return abs(mark.centre - other.centre) <= 0.25 * min(other.box.size.real, other.height)
