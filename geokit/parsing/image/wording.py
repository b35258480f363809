"""A picture's literals in a few words each, for a person to check against the picture."""

from collections import defaultdict
from collections.abc import Iterable

from geokit.language import Node, Term, parse_literal, subterms
from geokit.language.predicates import SHAPES
from geokit.language.terms import head, show

SIGNS = {"Equals": "=", "Parallel": "∥", "Perpendicular": "⊥", "Add": "+", "Sub": "−"}
PREFIXES = {"Line": "", "Angle": "∠", "Arc": "arc ", "Triangle": "△", "CircularSegment": "segment "}


def in_words(literals: Iterable[str], unit: str = "") -> tuple[str, ...]:
    """`unit` is that of their lengths. The points of one line or circle are listed together, after the rest."""
    stated = []
    carriers: dict[Term, list[str]] = defaultdict(list)
    for term in map(parse_literal, literals):
        if term.head.startswith("PointLiesOn") and isinstance(term.args[1], Term):
            carriers[term.args[1]].append(str(term.args[0]))
        else:
            stated.append(_words(term) + _unit_after(term, unit))
    for carrier, points in carriers.items():
        on_it = {*points, *carrier.args}
        if head(carrier) != "Line" or not any(on_it < {*inner, *line.args} for line, inner in carriers.items()):
            stated.append(f"{', '.join(points)} on {_words(carrier)}")
    return tuple(stated)


def _unit_after(term: Term, unit: str) -> str:
    if term.head != "Equals":
        return ""
    measure, amount = term.args
    if _is_a_value(measure) or not _is_a_value(amount):
        return ""
    if "MeasureOf" in map(head, subterms(measure)):
        return "°"
    if not unit:
        return ""
    return f" {unit}²" if head(measure) == "AreaOf" else f" {unit}"


def _words(node: Node) -> str:
    if not isinstance(node, Term) or (node.head not in ("Equals", "Parallel", "Perpendicular") and _is_a_value(node)):
        return show(node)
    parts = [_words(argument) for argument in node.args]
    if node.head in SIGNS:
        if node.head == "Sub" and head(node.args[1]) in SIGNS:
            parts[1] = f"({parts[1]})"
        return f" {SIGNS[node.head]} ".join(parts)
    if node.head == "LengthOf" and head(node.args[0]) != "Line":
        return f"length of {parts[0]}"
    if node.head in ("LengthOf", "MeasureOf"):
        return parts[0]
    if node.head == "Shaded":
        return "the shading"
    if node.head == "Circle":
        return f"⊙{parts[0]}"
    if node.head.endswith("Of"):
        return f"{node.head.removesuffix('Of').lower()} of {parts[0]}"
    return PREFIXES.get(node.head, f"{node.head.lower()} ") + "".join(parts)


def _is_a_value(node: Node) -> bool:
    """A number or a formula, with no part of the figure in it."""
    return SHAPES.isdisjoint(map(head, subterms(node)))
