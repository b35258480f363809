"""Checks on the literals of a diagram, whoever read them from the picture."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from geokit.language import Node, Term
from geokit.language.repair import read_literals
from geokit.problem import Problem


class Label(NamedTuple):
    """A size that is written on a segment, an angle or an arc. The part has one name, whichever way it was written."""

    literal: str
    part: Term
    size: Node


def without_stray_labels(diagram: Problem) -> tuple[list[str], list[str]]:
    """The literals, less the labels that cannot belong where they are; and a warning for each such part.

    A diagram writes one size on an angle. When it seems to have two, or a size besides its number, one
    belongs to a neighbour, and equating them gives a confident wrong answer.
    """
    labels = [label for label in labels_in(diagram.literals) if label.part.head != "Line"]
    numbered = _numbered_angles(diagram)
    stray: list[Label] = []
    sums, warnings = [], []
    for part in dict.fromkeys(label.part for label in labels):
        own = [label for label in labels if label.part == part]
        sizes = list(dict.fromkeys(label.size for label in own))
        if len(sizes) > 1:
            stray += own
            warning = f"set aside the {len(sizes)} labels that the diagram puts on {part}: "
            warnings.append(warning + "if they are meant to be equal, say so in the text")
            if len(sizes) == 2 and (bare := _only_bare_corner(diagram, labels, part)):
                pair = Term("Add", (Term("MeasureOf", (part,)), Term("MeasureOf", (bare,))))
                sums.append(str(Term("Equals", (pair, Term("Add", tuple(sizes))))))
                warnings.append(f"took one of them, whichever it is, to belong to {bare}, the one corner with none")
        elif part in numbered:
            stray += own
            warnings.append(f"set aside the size that the diagram puts on {part}, which is labelled with a number")
    left_out = {label.literal for label in stray}
    return [literal for literal in diagram.literals if literal not in left_out] + sums, warnings


def repeated_labels(drawn: Iterable[str], written: Iterable[str]) -> list[str]:
    """The diagram's labels whose number the text gives to another part of the same kind."""
    stated = [label for label in labels_in(written) if isinstance(label.size, Fraction)]
    labels = labels_in(drawn)
    placed = {(label.part, label.size) for label in labels}
    numbers = {(one.part.head, one.size) for one in stated if (one.part, one.size) not in placed}
    return [label.literal for label in labels if (label.part.head, label.size) in numbers]


def labels_in(literals: Iterable[str]) -> list[Label]:
    labels = []
    for literal in literals:
        match read_literals([literal])[0] if literal.startswith("Equals") else []:
            case [Term("Equals", (_, Term("MeasureOf" | "LengthOf")))]:
                pass
            case [Term("Equals", (Term("MeasureOf" | "LengthOf" as measure, (Term(kind, points),)), size))]:
                if len(points) > 1 and (measure == "LengthOf") == (kind == "Line"):
                    labels.append(Label(literal, _part(kind, points), size))
    return labels


def _numbered_angles(diagram: Problem) -> set[Term]:
    """Those that are labelled 1, 2, 3 and so on, in place of a size."""
    numbered = set()
    for term in read_literals(one for one in diagram.literals if one.count("MeasureOf") == 2)[0]:
        match term:
            case Term("Equals", (Term(_, (Term("Angle", points),)), Term(_, (Term("Angle", (str(name),)),)))):
                if name.isdigit():
                    numbered.add(_part("Angle", points))
    return numbered


def _part(kind: str, points: Sequence[Node]) -> Term:
    return Term(kind, min(tuple(points), tuple(points[::-1]), key=str))


def _only_bare_corner(diagram: Problem, labels: list[Label], doubled: Term) -> Term | None:
    """In a diagram that is one polygon and its angles' labels, the only place that a stray label can be from."""
    if diagram.circles or len(labels) != len(diagram.literals):
        return None
    corners = set()
    for vertex in diagram.points:
        ends = {line.replace(vertex, "") for line in diagram.lines if vertex in line}
        if len(ends) != 2:
            return None
        corners.add(_part("Angle", (min(ends), vertex, max(ends))))
    labelled = {label.part for label in labels}
    if doubled in corners and labelled < corners and len(corners - labelled) == 1 and len(labels) == len(corners):
        return (corners - labelled).pop()
    return None
