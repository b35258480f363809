"""What a generator of sequences is told about a problem: counts, in which no name or position plays a part."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from geokit.engine import State, length
from geokit.engine.statements import Polygon, Value, asked_about
from geokit.geometry import sides
from geokit.language import LanguageError, Node, Term, read_literals, subterms
from geokit.problem import Problem

ARITHMETIC = ("Add", "Sub", "Mul", "Div", "Pow", "Neg")


def count_predicates(problem: Problem) -> dict[str, int]:
    """The paper's condition: how often the literals use each predicate."""
    return dict(Counter(term.head for term in _terms(problem)))


def count_details(problem: Problem, first: State) -> dict[str, int]:
    """Our addition: what each predicate is applied to, and what the first state knows. No theorem is matched."""
    details = Counter(_outline(term) for term in _terms(problem) if term.head not in ARITHMETIC)
    details.update(_in_the_state(first))
    return dict(details)


def _terms(problem: Problem) -> list[Term]:
    with suppress(LanguageError):
        literals, _ = read_literals(problem.literals)
        return [node for node in subterms(*literals) if isinstance(node, Term)]
    return []


def _outline(term: Term) -> str:
    """Such as Equals(LengthOf,number) or AreaOf(Triangle)."""
    return f"{term.head}({','.join(map(_kind, term.args))})"


def _kind(node: Node) -> str:
    if node == 90:
        return "90"
    if isinstance(node, Fraction):
        return "number"
    if isinstance(node, str):
        return "name"
    if node.head in ARITHMETIC:
        return "arithmetic"
    return node.head


def _in_the_state(state: State) -> Iterator[str]:
    goal = set(asked_about(state.goal))
    for quantity in goal:
        yield f"goal: {quantity.kind}"
    for kind, relations in state.relations.items():
        yield from [f"relation: {kind}"] * len(relations)
    for circle in state.figure.circles:
        yield f"circle with {min(len(circle.points), 5)} points"
        if state.known(circle.radius) is not None:
            yield "known radius"
    for line in state.figure.lines:
        yield f"line with {min(len(line), 4)} points"
    for triangle in state.figure.triangles:
        yield from _of_a_triangle(state, triangle, goal)
    if state.figure.is_exact:
        yield "exact figure"


def _of_a_triangle(state: State, triangle: Polygon, goal: set) -> Iterator[str]:
    a, b, c = triangle
    lengths = [length(*side) for side in sides(triangle)]
    angles = [state.angle(b, a, c), state.angle(a, b, c), state.angle(a, c, b)]
    known_lengths = [number for number in map(state.known, lengths) if number is not None]
    known_angles = [number for number in map(state.known, angles) if number is not None]
    name = "triangle"
    if 90 in known_angles:
        name = "right triangle"
    yield f"{name} with {len(known_lengths)} sides and {len(known_angles)} angles known"
    if goal.intersection(lengths):
        yield f"goal: side of a {name} with {len(known_lengths)} sides known"
    if goal.intersection(angles):
        yield f"goal: angle of a {name} with {len(known_angles)} angles known"
    kinds: dict[str, Sequence[Value]] = {"sides": lengths, "angles": angles}
    for kind, parts in kinds.items():
        if any(state.equal(parts[i], parts[i - 1]) for i in range(3)):
            yield f"triangle with equal {kind}"
