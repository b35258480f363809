"""Name a sketch's points from their labels, with the English settling what is doubtful."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from string import ascii_uppercase

from geokit.parsing.image.labels import Label, angle_numbers_in, lines_in, names_in
from geokit.parsing.image.raster import gap_to_box
from geokit.parsing.image.sketch import FittedSketch

MISTAKEN_FOR = {
    "O": "QDC",
    "Q": "O",
    "D": "O",
    "I": "JLT",
    "J": "I",
    "C": "G",
    "G": "C",
    "U": "V",
    "V": "UY",
    "Y": "V",
    "1": "IJ",
    "2": "Z",
    "3": "B",
    "4": "A",
    "5": "S",
    "6": "G",
    "8": "BS",
}
LINE_LOOK_ALIKES = {"6": "b", "9": "q", "g": "q", "1": "l", "I": "l", "e": "l"}
CIRCLE_NAME = re.compile(r"(?:odot|⊙|[Cc]ircle) ?([A-Z])\b")


def with_missing_names(sketch: FittedSketch, labels: list[Label], em: float, text: str) -> list[Label]:
    """A name that the English uses, and no label has, may be the "1" or "8" that stands by an unnamed point.

    So may the I between an H and a J, or at the end of such a run of letters.
    """
    read = {label.name for label in labels}
    missing = names_in(text) - read
    if "I" not in read and ({"G", "H"} <= read or {"J", "K"} <= read) and "2" not in (one.text for one in labels):
        missing.add("I")
    gaps = [abs(sketch.points - label.symbol.centre) for label in labels]
    named = {int(gap.argmin()) for label, gap in zip(labels, gaps) if label.name and gap.min() < 2 * em}
    labels = labels.copy()
    for n in sorted(range(len(labels)), key=lambda n: labels[n].symbol.confidence):
        label, point = labels[n], int(gaps[n].argmin())
        is_wanted = label.text in angle_numbers_in(text) and sum(other.text == label.text for other in labels) == 1
        is_odd = len(label.text) <= 2 and not (label.name or label.degrees or is_wanted)
        if is_odd and point not in named and gaps[n].min() < 1.8 * em:
            look_alikes = [*(other for other, _ in label.others), *MISTAKEN_FOR.get(label.text, "")]
            if label.text != "1" and "I" not in names_in(text):
                look_alikes = [other for other in look_alikes if other != "I"]
            if name := next((other for other in look_alikes if other in missing), None):
                labels[n] = label.reread(name)
                missing.remove(name)
                named.add(point)
    return labels


def with_line_names(sketch: FittedSketch, labels: list[Label], em: float, text: str) -> list[Label]:
    """A letter that the English uses for a line, written where a line stops, is no point's name and no measure."""
    ends = [at for n, at in enumerate(sketch.points) if len(sketch.rays(n)) == 1]
    missing = lines_in(text)
    spoken_for = {*names_in(text), *angle_numbers_in(text)}
    labels = labels.copy()
    for n in sorted(range(len(labels)), key=lambda n: labels[n].text not in missing):
        label = labels[n]
        letter = LINE_LOOK_ALIKES.get(label.text, label.value)
        if label.text in missing:
            letter = label.text
        at_an_end = any(gap_to_box(end, label.symbol.box) < 1.5 * em for end in ends)
        if letter in missing and at_an_end and label.text not in spoken_for and not label.degrees:
            labels[n] = replace(label, text=letter, name="", value=letter, names_a_line=True)
            missing.remove(letter)
    return labels


def name_points(sketch: FittedSketch, labelled: list[tuple[int, Label]], text: str) -> list[str]:
    """A name for each point. Those without a label get letters that neither the picture nor the text uses."""
    mentioned = names_in(text)
    names = _read_names(labelled, mentioned)
    missing = sorted(mentioned - set(names.values()))
    centres = [ring.centre for ring in sketch.rings if ring.centre not in names]
    vertices = [n for n in range(len(sketch.points)) if n not in names and len(sketch.rays(n)) > 1]
    circles = [name for name in CIRCLE_NAME.findall(text) if name in missing]
    if circles and len(centres) == 1:
        names[centres[0]] = circles[0]
    elif names and len(missing) == len(vertices) == 1 and len(mentioned) > 2:
        names[vertices[0]] = missing[0]
    taken = mentioned | set(names.values())
    spare = (name for name in _all_names() if name not in taken)
    return [names.get(n) or next(spare) for n in range(len(sketch.points))]


def _read_names(labelled: list[tuple[int, Label]], mentioned: set[str]) -> dict[int, str]:
    """A label gives way to a look-alike that the English mentions, if its own name is unmentioned or taken."""
    names: dict[int, str] = {}
    unread = mentioned - {label.name for _, label in labelled}
    for point, label in sorted(labelled, key=lambda pair: -pair[1].symbol.confidence):
        name, primed = label.name, label.name + "'"
        taken = set(names.values())
        runners_up = [other.upper() for other, _ in label.others]
        look_alikes = [*runners_up, *MISTAKEN_FOR.get(name, ""), primed]
        wanted = [other for other in look_alikes if other in unread - taken]
        if wanted and name not in mentioned - taken:
            names[point] = wanted[0]
        elif name not in taken:
            names[point] = name
        elif primed not in taken:
            names[point] = primed
    return names


def _all_names() -> Iterator[str]:
    yield from ascii_uppercase
    for n in count(1):
        yield from (f"{letter}{n}" for letter in ascii_uppercase)
