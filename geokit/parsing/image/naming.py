"""Name a sketch's points from their labels, with the English settling what is doubtful."""

import re
from itertools import count
from string import ascii_uppercase

from geokit.parsing.image.labels import Label, names_in
from geokit.parsing.image.sketch import Sketch

MISTAKEN_FOR = {"O": "QDC", "Q": "O", "D": "O", "I": "JLT", "J": "I", "C": "G", "G": "C", "U": "V", "V": "UY", "Y": "V"}


def name_points(sketch: Sketch, labelled: list[tuple[int, Label]], text: str) -> list[str]:
    """A name for each point. Those without a label get letters that neither the picture nor the text uses."""
    mentioned = names_in(text)
    names: dict[int, str] = {}
    read = {label.name for _, label in labelled}
    for point, label in sorted(labelled, key=lambda pair: -pair[1].symbol.confidence):
        runners_up = [other.upper() for other, _ in label.others] + list(MISTAKEN_FOR.get(label.name, ""))
        wanted = [name for name in (*runners_up, label.name + "'") if name in mentioned - read - set(names.values())]
        if wanted and (label.name not in mentioned or label.name in names.values()):
            names[point] = wanted[0]
        elif label.name not in names.values():
            names[point] = label.name
        elif label.name + "'" not in names.values():
            names[point] = label.name + "'"
    missing = sorted(mentioned - set(names.values()))
    centres = [ring.centre for ring in sketch.rings if ring.centre not in names]
    vertices = [n for n in range(len(sketch.points)) if n not in names and len(sketch.rays(n)) > 1]
    circles = [name for name in re.findall(r"(?:odot|⊙|[Cc]ircle) ?([A-Z])\b", text) if name in missing]
    if circles and len(centres) == 1:
        names[centres[0]] = circles[0]
    elif names and len(missing) == len(vertices) == 1 and len(mentioned) > 2:
        names[vertices[0]] = missing[0]
    taken = mentioned | set(names.values())
    spare = (name for n in count() for letter in ascii_uppercase if (name := f"{letter}{n or ''}") not in taken)
    return [names.get(n) or next(spare) for n in range(len(sketch.points))]
