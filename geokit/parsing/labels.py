"""A check on the literals of a diagram, whoever read them from the picture."""

from __future__ import annotations

from collections.abc import Iterable

from geokit.language import LanguageError, Node, Term, parse_literal


def without_double_labels(literals: Iterable[str]) -> tuple[list[str], list[str]]:
    """The literals, less those that put two different labels on one angle or arc; and a warning for each such part.

    A diagram writes one size on an angle. When it seems to have two, one belongs to a neighbour, and equating them
    gives a confident wrong answer.
    """
    literals = list(literals)
    labelled: dict[str, Term] = {}
    sizes: dict[Term, set[Node]] = {}
    for literal in literals:
        if label := _label(literal):
            part, size = label
            labelled[literal] = part
            sizes.setdefault(part, set()).add(size)
    doubled = [part for part in sizes if len(sizes[part]) > 1]
    warnings = [
        f"set aside the {len(sizes[part])} labels that the diagram puts on {part}: "
        "if they are meant to be equal, say so in the text"
        for part in doubled
    ]
    return [literal for literal in literals if labelled.get(literal) not in doubled], warnings


def _label(literal: str) -> tuple[Term, Node] | None:
    """The angle or arc that a literal labels, under one name, and the size written on it."""
    if "MeasureOf" not in literal:
        return None
    try:
        term = parse_literal(literal)
    except LanguageError:
        return None
    match term:
        case Term("Equals", (_, Term("MeasureOf"))):
            return None
        case Term("Equals", (Term("MeasureOf", (Term("Angle" | "Arc" as kind, points),)), size)) if len(points) > 1:
            return Term(kind, min(points, points[::-1], key=str)), size
    return None
