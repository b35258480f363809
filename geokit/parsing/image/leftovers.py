"""What a reading did not use. Each piece is known to be harmless, or is pointed out, or stands in the way."""

import re
from collections import Counter
from itertools import pairwise

from geokit.geometry import Box, distance_to_segment
from geokit.parsing.image.attachment import NOTHING, Attached
from geokit.parsing.image.labels import Label, angle_numbers_in
from geokit.parsing.image.stages import Stages

HARMLESS = re.compile(
    r"\?|\d+\.|(diagram)?not?(drawn)?(to|accurately)?(scale|drawn)?|(drawn|accurately|to|scale)+|diagram|fig(ure)?[\d.]*"
)
MOST_QUOTED = 3
SURE = 0.6
CORNER = 0.09  # of the picture's longer side, with its margin
CLEAR = 3  # ems from the figure


def leftovers(
    stages: Stages, attached: list[Attached], used: set[Box | None], text: str
) -> tuple[tuple[str, ...], list[str]]:
    """The unused labels that may be measures, and a warning for each thing that was left out."""
    unused = [
        one.item.label
        for one in attached
        if one.item.label and one.target == NOTHING and one.item.symbol.box not in used
    ]
    unused = [label for label in unused if not _is_harmless(label.text)]
    warnings = [f'the label "{label.text}" in the image was not used' for label in unused]
    marks = [
        one.item.symbol for one in attached if one.item.symbol.kind in ("tick", "parallel") and one.target != NOTHING
    ]
    for (kind, _), count in Counter((mark.kind, mark.strokes) for mark in marks).items():
        if count == 1:
            warnings.append(f"a {kind} mark in the image was not used, as no other like it was found")
    for one in attached:
        mark = one.item.symbol
        if mark.kind not in ("text", "arc") and one.target == NOTHING and mark.confidence > SURE:
            warnings.append(f"a {mark.kind} mark in the image was not used, as it fits no part of the figure")
    warnings += [f"nothing was measured on the image's {name}" for name in stages.picture.removed]
    if quoted := [f'"{row}"' for row in stages.asides if not _is_harmless(row)][:MOST_QUOTED]:
        warnings.append(f"the text beside the figure was not used: {', '.join(quoted)}")
    # Among numbered angles, a bare number is only one more name.
    numbering = bool(angle_numbers_in(text))
    measures = [label for label in unused if _may_be_a_measure(label, text) and not _is_off_in_a_corner(label, stages)]
    unread = tuple(label.text for label in measures if not (numbering and label.text.isdigit()))
    return unread, list(dict.fromkeys(warnings))


def _is_harmless(words: str) -> bool:
    return bool(HARMLESS.fullmatch(re.sub(r"[ ()]", "", words.lower())))


def _is_off_in_a_corner(label: Label, stages: Stages) -> bool:
    """A loose crop keeps the number of the next exercise, or the end of a heading, above the figure and clear of it."""
    is_pointing = any(arrows for other, arrows in zip(stages.labels, stages.arrows) if other.symbol == label.symbol)
    if is_pointing or label.degrees or label.unit or "=" in label.text or (label.value and not label.text.isdigit()):
        return False
    box = label.symbol.box
    height, width = stages.picture.pixels.shape[:2]
    in_a_corner = max(box.low.imag, min(box.low.real, width - box.high.real)) < CORNER * max(height, width)
    gaps = [distance_to_segment(box.middle, *piece) for path in stages.sketch.paths() for piece in pairwise(path)]
    return in_a_corner and min(gaps) > CLEAR * stages.em


def _may_be_a_measure(label: Label, text: str) -> bool:
    """It is clearly written, has a number in it, and the English does not give that number itself."""
    numbers = set(re.findall(r"\d+", label.text))
    return label.symbol.confidence > SURE and not label.name and not numbers <= set(re.findall(r"\d+", text))
