"""Compare a parse with IMP-Geometry3K's labels, whose unlabelled points have other names than ours."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from geokit.parsing.image.marks import Array

Fact = tuple[Any, ...]
NAME = r"[A-Z][\d']*"


def match_points(ours: Array, theirs: Mapping[str, Sequence[float]], slack: float) -> list[str]:
    """For each of our points, the labelled point that it is, or a name that matches nothing."""
    names = [f"Z9{n}" for n in range(len(ours))]
    gaps = sorted(
        (float(np.hypot(*(at - place))), n, name) for n, at in enumerate(ours) for name, place in theirs.items()
    )
    for gap, n, name in gaps:
        if gap < slack and names[n] not in theirs and name not in names:
            names[n] = name
    return names


class Facts:
    """Literals in a form that does not depend on which point of a ray names an angle, or on order."""

    def __init__(self, forms: Mapping[str, Any]) -> None:
        self.at = {name: np.array(place) for name, place in forms["point_positions"].items()}
        between = re.findall(rf"OnLine\(({NAME}), Line\(({NAME}), ({NAME})", " ".join(forms["diagram_logic_forms"]))
        self.between = [(a, middle, b) for middle, *ends in between for a, b in (ends, ends[::-1])]

    def ray(self, vertex: str, through: str) -> frozenset[str]:
        return frozenset({through}.union(*({m, b} for a, m, b in self.between if a == vertex and through in (m, b))))

    def line(self, a: str, b: str) -> frozenset[str]:
        return frozenset({a, b}.union(*(triple for triple in self.between if a in triple and b in triple)))

    def part(self, head: str, names: Sequence[str]) -> Fact:
        if head == "Angle" and len(names) == 3:
            return head, names[1], frozenset(self.ray(names[1], end) for end in names[::2])
        return head, frozenset((names[0], names[-1]))

    def of(self, literals: Iterable[str]) -> set[Fact]:
        """Each fact starts with its kind."""
        facts: set[Fact] = set()
        for literal in literals:
            found = [
                (head, names.split(", ")) for head, names in re.findall(r"\b(Line|Angle|Arc)\(([A-Z][^()]*)\)", literal)
            ]
            parts = [self.part(*one) for one in found]
            if on := re.match(rf"PointLiesOn(Line|Circle)\(({NAME}), \w+\(({NAME})", literal):
                facts.add((f"on {on[1].lower()}", on[2], parts[0] if parts else on[3]))
            elif literal.startswith(("Parallel", "Perpendicular")):
                facts.add((literal.partition("(")[0].lower(), frozenset(self.line(*names) for _, names in found)))
            elif len(parts) == 2:
                facts.add(("equal angles" if found[0][0] == "Angle" else "equal lengths", frozenset(parts)))
            elif parts and (stated := re.search(r"\), (MeasureOf\(angle )?(.+?)(?(1)\))\)$", literal)):
                kind = "angle number" if stated[1] else {"Line": "length", "Angle": "angle", "Arc": "arc"}[found[0][0]]
                facts.add((kind, parts[0], stated[2].replace(" ", "").lower()))
        return facts
