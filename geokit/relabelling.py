"""A diagram whose labels cannot all be where they were read: one belongs to a neighbouring angle.

Only labels that conflict are doubted. The drawing then says which angle such a label is on, and never what it measures.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from geokit import geometry
from geokit.engine import Equation
from geokit.engine.figure import Figure
from geokit.engine.givens import read
from geokit.engine.proof import diagnosis
from geokit.engine.statements import Value
from geokit.language import Term
from geokit.misreading import to_the_end
from geokit.parsing.labels import Label, doubled, labels_in
from geokit.problem import Problem

DEGREES_OFF = 12  # how far a textbook's drawing may be from its labels
CLOSE = 4  # a reading that fits at most this many degrees worse than the best is its rival
MOST_MOVES = 40


class Move(NamedTuple):
    problem: Problem
    warning: str
    answer: float | None
    misfit: float  # in degrees, of the label that fits worst


def relabelled(problem: Problem, drawn: Sequence[str]) -> Move | None:
    """The one move of a label that ends the conflict and fits the drawing. `drawn` are the diagram's literals."""
    labels = labels_in(drawn)
    whole = replace(problem, literals=tuple(dict.fromkeys([*drawn, *problem.literals])))
    figure = read(whole).figure
    if figure.lacks_places or figure.model is not None:
        return None
    suspects = doubled(labels) or _in_conflict(whole, figure, labels)
    taken = {_quantity(figure, label.part) for label in labels}
    options = [
        (label, part)
        for label in suspects
        for part in _neighbours(figure, label.part)
        if _quantity(figure, part) not in taken
        and (label.number is None or _misfit(figure, part, label.number) < DEGREES_OFF)
    ]
    if len(options) > MOST_MOVES:
        return None
    moves = [move for label, part in options if (move := _moved(whole, labels, label, part))]
    best = min(moves, key=lambda move: move.misfit, default=None)
    if best is None or best.answer is None:
        return None
    for rival in moves:
        is_same = rival.answer is not None and math.isclose(rival.answer, best.answer, rel_tol=1e-6)
        if not is_same and rival.misfit < best.misfit + CLOSE:
            return None
    return best


def _in_conflict(problem: Problem, figure: Figure, labels: list[Label]) -> list[Label]:
    end = to_the_end(read(problem), frozenset())
    if end.conflict is None:
        return []
    statements = [fact.statement for fact in diagnosis.behind_conflict(end) if fact.kind == "given"]
    measured = {side for statement in statements if isinstance(statement, Equation) for side in statement}
    return [label for label in labels if _quantity(figure, label.part) in measured]


def _quantity(figure: Figure, part: Term) -> Value | None:
    names = [str(name) for name in part.args]
    if part.head == "Arc" or len(names) != 3 or not all(name in figure.at for name in names):
        return None
    return figure.angle(*names)


def _neighbours(figure: Figure, part: Term) -> Iterator[Term]:
    """The angles at its points, and at the points that are joined to them."""
    for vertex in figure.points:
        if any(vertex == name or figure.line(vertex, str(name)) for name in part.args):
            yield from (Term("Angle", (a, vertex, b)) for a, b in figure.angles_at(vertex))


def _misfit(figure: Figure, angle: Term, size: float) -> float:
    return abs(size - geometry.angle(*figure.placed(*map(str, angle.args))))


def _moved(problem: Problem, labels: list[Label], label: Label, part: Term) -> Move | None:
    """None if the label still conflicts there, or if some label does not fit the drawing."""
    moved = label.on(part)
    labels = [moved if each == label else each for each in labels]
    literals = tuple(moved.literal if literal == label.literal else literal for literal in problem.literals)
    problem = replace(problem, literals=literals)
    reading = read(problem)
    end = to_the_end(reading, frozenset())
    if end.conflict is not None or doubled(labels):
        return None
    misfits = {}
    for each in labels:
        quantity = _quantity(end.figure, each.part)
        if quantity is not None and (size := end.known(quantity)) is not None:
            misfits[each.part] = _misfit(end.figure, each.part, size)
    if part not in misfits or max(misfits.values()) > DEGREES_OFF:
        return None
    warning = f"the label {label.size} cannot be on {label.part}: took it to be on {part}, which is drawn to fit it"
    return Move(problem, warning, end.known(reading.goal), max(misfits.values()))
