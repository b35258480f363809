"""A check on the literals of a diagram, whoever read them from the picture."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from geokit.language import LanguageError, Node, Term, parse_literal


class Label(NamedTuple):
    """A size that is written on an angle or an arc."""

    literal: str
    part: Term  # under one of its two spellings
    size: Node

    @property
    def number(self) -> float | None:
        return float(self.size) if isinstance(self.size, Fraction) else None

    def on(self, part: Term) -> Label:
        return Label(str(Term("Equals", (Term("MeasureOf", (part,)), self.size))), part, self.size)


def labels_in(literals: Iterable[str]) -> list[Label]:
    labels = []
    for literal in literals:
        if "MeasureOf" in literal:
            with suppress(LanguageError):  # the engine reports it
                labels += _label(literal, parse_literal(literal))
    return labels


def _label(literal: str, term: Term) -> list[Label]:
    match term:
        case Term("Equals", (_, Term("MeasureOf"))):
            return []
        case Term("Equals", (Term("MeasureOf", (Term("Angle" | "Arc" as kind, points),)), size)) if len(points) > 1:
            return [Label(literal, Term(kind, min(points, points[::-1], key=str)), size)]
    return []


def doubled(labels: list[Label]) -> list[Label]:
    """Those that share an angle or an arc with a different one.

    A diagram writes one size on an angle. When it seems to have two, one belongs to a neighbour, and equating them
    gives a confident wrong answer.
    """
    return [label for label in labels if any(other.part == label.part and other.size != label.size for other in labels)]


def without_double_labels(literals: Iterable[str]) -> tuple[list[str], list[str]]:
    """The literals, less the labels that are doubled; and a warning for each part that had them."""
    literals = list(literals)
    labels = doubled(labels_in(literals))
    sizes: dict[Term, set[Node]] = {}
    for label in labels:
        sizes.setdefault(label.part, set()).add(label.size)
    warnings = [
        f"set aside the {len(sizes[part])} labels that the diagram puts on {part}: "
        "if they are meant to be equal, say so in the text"
        for part in sizes
    ]
    dropped = {label.literal for label in labels}
    return [literal for literal in literals if literal not in dropped], warnings
