"""Compare a parse with IMP-Geometry3K's labels, whose unlabelled points have other names than ours."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from geokit.parsing.image.stages import Stages

ImpFact = tuple[Any, ...]  # it starts with its kind
NAME = r"[A-Z][\d']*"
PART = re.compile(r"\b(Line|Angle|Arc)\(([A-Z][^()]*)\)")
BETWEEN = re.compile(rf"OnLine\(({NAME}), Line\(({NAME}), ({NAME})")
INCIDENCE = re.compile(rf"PointLiesOn(Line|Circle)\(({NAME}), \w+\(({NAME})")
VALUE = re.compile(r"\), (MeasureOf\(angle )?(.+?)(?(1)\))\)$")  # or an angle's number
MEASURES = {"Line": "length", "Angle": "angle", "Arc": "arc"}


def match_points(stages: Stages, forms: Mapping[str, Any]) -> list[str]:
    """For each of our points, the labelled point that it is, or a name that matches nothing."""
    theirs = forms["point_positions"]
    ours = [stages.picture.to_original(at) for at in stages.sketch.points]
    slack = 0.8 * stages.em * stages.picture.scale
    names = [f"Z9{n}" for n in range(len(ours))]
    gaps = [(math.dist(at, theirs[name]), n, name) for n, at in enumerate(ours) for name in theirs]
    for gap, n, name in sorted(gaps):
        if gap < slack and names[n] not in theirs and name not in names:
            names[n] = name
    return names


class Facts:
    """Literals in a form that does not depend on which point of a ray names an angle, or on order."""

    def __init__(self, forms: Mapping[str, Any]) -> None:
        self.points = set(forms["point_positions"])
        self.between = []
        for middle, a, b in BETWEEN.findall(" ".join(forms["diagram_logic_forms"])):
            self.between += [(a, middle, b), (b, middle, a)]

    def ray(self, vertex: str, through: str) -> frozenset[str]:
        beyond = [rest for start, *rest in self.between if start == vertex and through in rest]
        return frozenset({through}.union(*beyond))

    def line(self, a: str, b: str) -> frozenset[str]:
        triples = [triple for triple in self.between if a in triple and b in triple]
        return frozenset({a, b}.union(*triples))

    def part(self, head: str, names: Sequence[str]) -> ImpFact:
        if head == "Angle" and len(names) == 3:
            return head, names[1], frozenset(self.ray(names[1], end) for end in names[::2])
        return head, frozenset((names[0], names[-1]))

    def of(self, literals: Iterable[str]) -> set[ImpFact]:
        return set(filter(None, map(self._fact, literals)))

    def _fact(self, literal: str) -> ImpFact | None:
        found = [(head, names.split(", ")) for head, names in PART.findall(literal)]
        parts = [self.part(*one) for one in found]
        if incidence := INCIDENCE.match(literal):
            curve, point, centre = incidence.groups()
            return f"on {curve.lower()}", point, parts[0] if parts else centre
        if literal.startswith(("Parallel", "Perpendicular")):
            lines = frozenset(self.line(*names) for _, names in found)
            return literal.partition("(")[0].lower(), lines
        if not parts:
            return None
        head = parts[0][0]
        if len(parts) == 2:
            return "equal angles" if head == "Angle" else "equal lengths", frozenset(parts)
        if stated := VALUE.search(literal):
            numbered, value = stated.groups()
            kind = "angle number" if numbered else MEASURES[head]
            return kind, parts[0], value.replace(" ", "").lower()
        return None
