"""Turn the detector's boxes into labels and marks: find what it missed, and drop what only looks like one."""

import re
from itertools import permutations
from statistics import median

import cv2
import numpy as np

from geokit.geometry import Box, distance_to_segment, unit
from geokit.parsing.image.attachment import MARK_TARGETS
from geokit.parsing.image.detection import Detection
from geokit.parsing.image.labels import Label, interpret
from geokit.parsing.image.marks import Symbol
from geokit.parsing.image.ocr import Transcript, read_label, read_sloped
from geokit.parsing.image.picture import FramedPicture
from geokit.parsing.image.raster import blots, gap_to_box, in_box
from geokit.parsing.image.sketch import FittedSketch

MOST_LABELS = 60
SURE_TEXT = 0.4
SURE_MARK = 0.3
DECIMALS = re.compile(r"\.\d")
STUB_LIKE = set("1lILJT")
ROUND = set("OoQ0°.Dae")
ONE_STROKE = set("1lI/()-")


def read_labels(picture: FramedPicture, texts: list[Symbol]) -> list[Label]:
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


def overlooked_labels(picture: FramedPicture, detection: Detection, labels: list[Label], em: float) -> list[Label]:
    """Characters that the detector missed: loose black ink of a letter's size, which reads clearly as one."""
    taken = [label.symbol.box for label in labels]
    marks = [mark.box for mark in detection.symbols if mark.kind != "text" and mark.confidence > SURE_MARK]
    grey = cv2.cvtColor(picture.pixels, cv2.COLOR_RGB2GRAY)
    found = []
    for blot in blots(grey < 170)[:MOST_LABELS]:
        box = Box(complex(blot.left, blot.top), complex(blot.right, blot.bottom))
        fits = 0.6 * em < blot.height < 1.4 * em and 0.2 * em < blot.width < 1.4 * em
        if not fits or any(gap_to_box(box.middle, other) < 0.5 * em for other in taken):
            continue
        is_coloured = np.median(np.ptp(picture.pixels[blot.window()][blot.mask], axis=1)) > 60
        if is_coloured or any(in_box(box.middle, mark) for mark in marks):
            continue
        if transcript := read_label(picture.pixels, Box.around(box, 0.1 * em), taken):
            label = interpret(transcript)
            is_clear = transcript.confidence > 0.9 and len(label.text) == 1 and label.text.isalnum()
            if is_clear and not is_a_stroke(label, detection):
                found.append(label)
                taken.append(label.symbol.box)
    return found


def joined(labels: list[Label]) -> list[Label]:
    """A number can come apart at its decimal point, and a wide space can part it from its unit or a sign."""
    for first, second in permutations(labels, 2):
        before, after = first.symbol.box, second.symbol.box
        step = complex(after.low.real - before.high.real, after.high.imag - before.high.imag) / before.size.imag
        is_unfinished = len(first.text) > 1 and first.text.endswith(("+", "-"))
        if not (first.value or is_unfinished) or first.unit or abs(step - 0.4) > 0.6:
            continue
        is_decimal = first.text.isdigit() and bool(DECIMALS.match(second.text))
        text = ("" if is_decimal else " ").join([first.text, second.text])
        whole = interpret(Transcript(text, first.symbol.confidence, Box.around([*before, *after])))
        if is_decimal or (second.text.isalpha() and whole.unit) or (is_unfinished and whole.value):
            return joined([whole, *(label for label in labels if label not in (first, second))])
    return labels


def lettering_height(labels: list[Label], texts: list[Symbol], cell: float) -> float:
    """That of the capitals and digits, or else a guess from the detector's boxes."""
    sure = [label for label in labels if (label.name and not label.value) or label.number]
    if sure:
        return median(label.symbol.height for label in sure)
    return 0.75 * median([text.height for text in texts] or [10 * cell])


def is_a_stroke(label: Label, detection: Detection) -> bool:
    """A piece of an arrow, a dashed line or an angle's arc can pass for a character of one stroke."""
    centre = label.symbol.centre
    is_drawn = detection.sample("leader", centre) > 0.08 or detection.sample("line", centre) > 0.5
    arcs = [mark for mark in detection.symbols if mark.kind == "arc" and mark.confidence > SURE_MARK]
    return label.text in ONE_STROKE and (is_drawn or any(_is_centred_on(label.symbol, arc) for arc in arcs))


def without_stubs(labels: list[Label], detection: Detection) -> list[Label]:
    """A short stroke that stands on a line can pass for a small 1 or L."""
    tallest = max((label.symbol.height for label in labels if label.name), default=0)

    def is_a_stub(symbol: Symbol) -> bool:
        ends = symbol.centre + 0.5j * symbol.height * np.array([-1, 1])
        return symbol.height < 0.7 * tallest and detection.sample("line", ends).max() > 0.3

    return [label for label in labels if not (label.text in STUB_LIKE and is_a_stub(label.symbol))]


def is_a_dot(label: Label, sketch: FittedSketch) -> bool:
    """A fat dot on a line can pass for an O."""
    within = np.flatnonzero(in_box(sketch.points, label.symbol.box, 0.6))
    return label.text in ROUND and any(sketch.rays(n) for n in within.tolist())


def shows_a_point(mark: Symbol, sketch: FittedSketch, labels: list[Label], em: float) -> bool:
    """A short stroke across a line may show a named point, and is then no tick."""
    n = int(abs(sketch.points - mark.centre).argmin())
    at = sketch.points[n]
    is_named = any(label.name and not label.value and gap_to_box(at, label.symbol.box) < 1.2 * em for label in labels)
    return mark.kind == "tick" and is_named and len(sketch.rays(n)) <= 2 and abs(at - mark.centre) < 0.4 * em


def with_sloped_text(picture: FramedPicture, sketch: FittedSketch, labels: list[Label], em: float) -> list[Label]:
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


def one_thing_in_each_place(labels: list[Label], detection: Detection) -> tuple[list[Label], list[Symbol]]:
    """The labels and marks, keeping the surest kind where one was taken for several."""
    symbols = [label.symbol for label in labels] + [mark for mark in detection.symbols if mark.kind in MARK_TARGETS]
    kept: list[Symbol] = []
    for symbol in sorted(symbols, key=lambda symbol: -symbol.confidence):
        if not any(_is_centred_on(symbol, other) for other in kept):
            kept.append(symbol)
    return [label for label in labels if label.symbol in kept], [mark for mark in kept if mark.kind != "text"]


def _is_centred_on(mark: Symbol, other: Symbol) -> bool:
    return abs(mark.centre - other.centre) <= 0.25 * min(other.box.size.real, other.height)
