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
    on_part: dict[Term, dict[Node, list[str]]] = {}
    for literal in literals:
        if found := _label(literal):
            on_part.setdefault(found[0], {}).setdefault(found[1], []).append(literal)
    doubled = {part: labels for part, labels in on_part.items() if len(labels) > 1}
    dropped = {literal for labels in doubled.values() for same in labels.values() for literal in same}
    advice = "if they are meant to be equal, say so in the text"
    warnings = [
        f"set aside the {len(labels)} labels that the diagram puts on {part}: {advice}"
        for part, labels in doubled.items()
    ]
    return [literal for literal in literals if literal not in dropped], warnings


def _label(literal: str) -> tuple[Term, Node] | None:
    """The angle or arc that a literal labels, under one name, and the size written on it."""
    try:
        term = parse_literal(literal) if "MeasureOf" in literal else None
    except LanguageError:
        return None
    match term:
        case Term("Equals", (Term("MeasureOf", (Term("Angle" | "Arc" as kind, points),)), size)) if len(points) > 1:
            if not (isinstance(size, Term) and size.head == "MeasureOf"):
                return Term(kind, min(points, points[::-1], key=str)), size
    return None
