"""The steps from a picture to labels and marks that are ready to be attached."""

from dataclasses import dataclass

import numpy as np

from geokit.parsing.image.arrows import Arrow, find_arrows
from geokit.parsing.image.attachment import MARK_TARGETS, Item, describe
from geokit.parsing.image.detection import Detection
from geokit.parsing.image.labels import Label, interpret
from geokit.parsing.image.marks import Symbol, distance
from geokit.parsing.image.ocr import read_label
from geokit.parsing.image.picture import Picture
from geokit.parsing.image.sketch import Sketch, fit_sketch
from geokit.parsing.image.targets import Layout
from geokit.problem import ProblemError

MOST_LABELS = 60
SURE_TEXT = 0.4


@dataclass(frozen=True)
class Stages:
    """What each step found. All positions are in the pixels of `picture`."""

    picture: Picture
    detection: Detection
    sketch: Sketch
    labels: list[Label]
    arrows: list[list[Arrow]]  # for each label
    marks: list[Symbol]
    em: float  # the height of the lettering

    def items(self, text: str) -> list[Item]:
        return describe(Layout(self.sketch, self.em, self.picture.pixels), self.labels, self.arrows, self.marks, text)


def read_stages(picture: Picture, detection: Detection) -> Stages:
    boxes = [symbol for symbol in detection.symbols if symbol.kind == "text"]
    sketch = fit_sketch(detection, picture.pixels)
    if not sketch.rings and len(sketch.lines) < 2 and all(len(line) < 3 for line in sketch.lines):
        raise ProblemError("no diagram found: the image shows no figure of lines or circles")
    if len(boxes) > MOST_LABELS:
        raise ProblemError(f"the image has over {MOST_LABELS} pieces of text: crop it to one diagram")
    labels = [label for label in _labels(picture, boxes) if not _is_shaft(label, detection)]
    heights = [label.symbol.size[1] for label in labels if (label.name and not label.value) or label.number]
    em = (
        float(np.median(heights))
        if heights
        else 0.75 * np.median([box.size[1] for box in boxes] or [10 * detection.cell])
    )
    arrows = find_arrows(picture.pixels, detection, sketch, [label.symbol for label in labels], em)
    marks = _marks(detection)
    sketch = sketch.without(_false_points(sketch, labels, em))
    return Stages(picture, detection, sketch, labels, arrows, marks, em)


def _labels(picture: Picture, boxes: list[Symbol]) -> list[Label]:
    """Read the surest boxes first. A label may outgrow its box, and take in the doubtful ones beside it."""
    labels: list[Label] = []
    for box in boxes:
        if any((abs(box.centre - label.symbol.centre) < label.symbol.size / 2).all() for label in labels):
            continue
        others = [other.box for other in boxes if other is not box and other.confidence > SURE_TEXT]
        if reading := read_label(picture.pixels, box.box, others + [label.symbol.box for label in labels]):
            label = interpret(reading)
            if box.confidence > SURE_TEXT or (reading.confidence > 0.8 and (label.name or label.value)):
                labels.append(label)
    return labels


def _is_shaft(label: Label, detection: Detection) -> bool:
    """A piece of an arrow can pass for a character of one stroke."""
    one_stroke = label.text in ("1", "l", "I", "/", "(", ")", "-")
    return one_stroke and detection.sample("leader", label.symbol.centre[None])[0] > 0.08


def _false_points(sketch: Sketch, labels: list[Label], em: float) -> set[int]:
    """Faint points that nothing meets at and nothing names, as where an arrow or a tick crosses a line."""
    false = set()
    for n, at in enumerate(sketch.points):
        lines = [line for line in sketch.lines if n in line]
        rings = [ring for ring in sketch.rings if n in ring.points]
        needed = any(n in (line[0], line[-1]) for line in lines) or any(ring.centre == n for ring in sketch.rings)
        near = [label.symbol.centre for label in labels if label.name and distance(label.symbol.centre, at) < 1.8 * em]
        named = any(np.linalg.norm(sketch.points - centre, axis=1).argmin() == n for centre in near)
        if len(lines) + len(rings) < 2 and not needed and not named and sketch.scores[n] < 0.6:
            false.add(n)
    return false


def _marks(detection: Detection) -> list[Symbol]:
    """The marks, keeping the surest kind where one was taken for several."""
    kept: list[Symbol] = []
    for mark in sorted(detection.symbols, key=lambda symbol: -symbol.confidence):
        if mark.kind in MARK_TARGETS and all(
            distance(mark.centre, other.centre) > 0.25 * min(other.size) for other in kept
        ):
            kept.append(mark)
    return kept
