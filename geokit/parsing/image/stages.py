"""The steps from a picture to labels and marks that are ready to be attached."""

from dataclasses import dataclass
from statistics import median

from geokit.engine import clock
from geokit.parsing.image.arrows import Arrow, find_arrows
from geokit.parsing.image.attachment import MARK_TARGETS, Item, describe_label, describe_mark
from geokit.parsing.image.detection import Detection
from geokit.parsing.image.labels import Label, interpret
from geokit.parsing.image.marks import Symbol
from geokit.parsing.image.ocr import read_label
from geokit.parsing.image.picture import FramedPicture
from geokit.parsing.image.raster import in_box
from geokit.parsing.image.sketch import FittedSketch, fit_sketch
from geokit.parsing.image.targets import TargetFinder
from geokit.problem import ProblemError

MOST_LABELS = 60
SURE_TEXT = 0.4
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

    def items(self, text: str) -> list[Item]:
        finder = TargetFinder(self.sketch, self.em, self.picture.pixels)
        labels = [
            describe_label(finder, label, arrows, self.labels, text) for label, arrows in zip(self.labels, self.arrows)
        ]
        return labels + [describe_mark(finder, mark, self.marks) for mark in self.marks]


def read_stages(picture: FramedPicture, detection: Detection) -> Stages:
    texts = [symbol for symbol in detection.symbols if symbol.kind == "text"]
    clock.check()
    sketch = fit_sketch(detection, picture.pixels)
    if not sketch.rings and len(sketch.lines) < 2 and all(len(line) < 3 for line in sketch.lines):
        raise ProblemError("no diagram found: the image shows no figure of lines or circles")
    if len(texts) > MOST_LABELS:
        raise ProblemError(f"the image has over {MOST_LABELS} pieces of text: crop it to one diagram")
    labels = [label for label in _labels(picture, texts) if not _is_shaft(label, detection)]
    em = _lettering_height(labels, texts, detection.cell)
    boxes = [label.symbol.box for label in labels]
    clock.check()
    arrows = find_arrows(picture.pixels, detection, sketch, boxes, em)
    sketch = sketch.without(_false_points(sketch, labels, em))
    return Stages(picture, detection, sketch, labels, arrows, _marks(detection), em)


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
    return labels


def _lettering_height(labels: list[Label], texts: list[Symbol], cell: float) -> float:
    """That of the capitals and digits, or else a guess from the detector's boxes."""
    sure = [label for label in labels if (label.name and not label.value) or label.number]
    if sure:
        return median(label.symbol.height for label in sure)
    return 0.75 * median([text.height for text in texts] or [10 * cell])


def _is_shaft(label: Label, detection: Detection) -> bool:
    """A piece of an arrow can pass for a character of one stroke."""
    return label.text in ONE_STROKE and detection.sample("leader", label.symbol.centre) > 0.08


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
