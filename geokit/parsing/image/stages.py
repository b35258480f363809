"""The steps from a picture to labels and marks that are ready to be attached."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from geokit.engine import clock
from geokit.geometry import Box
from geokit.parsing.image import lettering
from geokit.parsing.image.arrows import Arrow, find_arrows
from geokit.parsing.image.attachment import Item, describe_label, describe_mark
from geokit.parsing.image.detection import Detection
from geokit.parsing.image.furniture import Aside
from geokit.parsing.image.labels import Label, interpret
from geokit.parsing.image.marks import Symbol
from geokit.parsing.image.naming import with_line_names, with_missing_names
from geokit.parsing.image.ocr import read_row
from geokit.parsing.image.picture import FramedPicture
from geokit.parsing.image.sketch import FittedSketch, fit_sketch
from geokit.parsing.image.targets import TargetFinder
from geokit.parsing.image.tidying import tidied
from geokit.problem import NoDiagramError, ProblemError

MOST_ASIDES = 6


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
    if len(texts) > lettering.MOST_LABELS:
        raise ProblemError(f"the image has over {lettering.MOST_LABELS} pieces of text: crop it to one diagram")
    labels = [label for label in lettering.read_labels(picture, texts) if not lettering.is_a_stroke(label, detection)]
    labels = lettering.without_stubs(labels, detection)
    em = lettering.lettering_height(labels, texts, detection.cell)
    labels = lettering.joined(labels + lettering.overlooked_labels(picture, detection, labels, em))
    labels, marks = lettering.one_thing_in_each_place(labels, detection)
    names = [label.symbol.box for label in labels if label.name and not label.value]
    sketch = fit_sketch(detection, picture.pixels, names)
    if not sketch.rings and len(sketch.lines) < 2 and all(len(line) < 3 for line in sketch.lines):
        raise NoDiagramError("no diagram found: the image shows no figure of lines or circles")
    labels = [label for label in labels if not lettering.is_a_dot(label, sketch)]
    labels = lettering.with_sloped_text(picture, sketch, labels, em)
    _refuse_axes(labels, em)
    sketch = tidied(sketch, labels, em)
    boxes = [label.symbol.box for label in labels]
    clock.check()
    arrows = find_arrows(picture.pixels, detection, sketch, boxes, em)
    marks = [mark for mark in marks if not lettering.shows_a_point(mark, sketch, labels, em)]
    asides = [_read_aside(row) for row in picture.asides[:MOST_ASIDES]]
    statements = [label for label in asides if label.value and (label.subject or label.variable)]
    words = tuple(label.text for label in asides if label not in statements)
    arrows += [[] for _ in statements]
    return Stages(picture, detection, sketch, labels + statements, arrows, marks, em, words)


def _read_aside(row: Aside) -> Label:
    height, width = row.pixels.shape[:2]
    return interpret(read_row(row.pixels, Box(row.corner, row.corner + complex(width, height))))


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
