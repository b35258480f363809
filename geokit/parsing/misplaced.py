"""Labels that another program put where none can stand: on a right angle's mark, a circle's centre or a line's stub.

Such a program gives a label to whatever is nearest. One is moved only if a single place is left for it, by what lies
on what. How large a part is drawn, and whether the problem then has an answer, count for nothing.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from geokit.engine.figure import Figure, Segment
from geokit.engine.figure.circles import Circle
from geokit.engine.givens import read
from geokit.engine.givens.context import Context
from geokit.engine.givens.shapes import right_angles
from geokit.engine.statements import Line, length, rotations
from geokit.language import LanguageError, Term
from geokit.language.terms import head, names, subterms
from geokit.parsing.labels import Label, labels_in
from geokit.problem import Problem, ProblemError

POINT_NAME = re.compile(r"[A-Z][\d']*(?![a-z])")
RUNGS = 3  # so many lines across one make a ladder


class Correction(NamedTuple):
    label: Label
    part: Term | None  # where it belongs, if that is known
    reason: str


def with_labels_in_place(diagram: Problem) -> tuple[Problem, list[str]]:
    """The diagram with such labels moved or set aside, and a warning for each."""
    labels = [label for label in labels_in(diagram.literals) if set(names(label.part)) <= set(diagram.points)]
    if not labels:
        return diagram, []
    try:
        context = read(replace(diagram, literals=(*diagram.literals, "Find(0)"))).context
    except (ProblemError, LanguageError):
        return diagram, []  # solving will name the fault
    corrections = [
        *_on_right_angles(context, labels),
        *_on_arcs_to_a_centre(context, labels),
        *_on_stubs(context, labels, diagram.text),
    ]
    wrong = {correction.label.literal for correction in corrections}
    literals = [literal for literal in diagram.literals if literal not in wrong]
    warnings = []
    for label, part, reason in corrections:
        if part is None:
            warnings.append(f"set aside the size that the diagram puts on {label.part}, {reason}")
            continue
        measure = "LengthOf" if part.head == "Line" else "MeasureOf"
        literals.append(str(Term("Equals", (Term(measure, (part,)), label.size))))
        warnings.append(f"took the size that the diagram puts on {label.part}, {reason}, to be for {part}")
    return replace(diagram, literals=tuple(literals)), warnings


def _on_right_angles(context: Context, labels: list[Label]) -> Iterator[Correction]:
    """The number is for another angle. In the one triangle with that corner, 45° fits both the others alike.

    The conflict stands if another size is where several angles meet, since that one may be misplaced too.
    """
    figure = context.figure
    marked = right_angles(context)
    angles = [label for label in labels if label.part.head == "Angle" and len(names(label.part)) == 3]
    for label in angles:
        corner = figure.angle(*names(label.part))
        if corner not in marked or not isinstance(label.size, Fraction) or label.size == 90:
            continue
        vertices = [names(other.part)[1] for other in angles if other != label]
        if _has_a_rival(label, labels) or any(len(figure.rays[vertex]) > 2 for vertex in vertices):
            continue
        turns = [turned for triangle in figure.triangles for turned in rotations(triangle)]
        acute = [Term("Angle", (b, c, a)) for a, b, c in turns if figure.angle(a, b, c) == corner]
        part = acute[0] if label.size == 45 and len(acute) == 1 else None
        yield Correction(label, part, "which is marked as a right angle")


def _has_a_rival(label: Label, labels: list[Label]) -> bool:
    return any(other.part == label.part and other.size != label.size for other in labels)


def _on_arcs_to_a_centre(context: Context, labels: list[Label]) -> Iterator[Correction]:
    """No arc ends at the centre. The size is for one of the two that meet at its other end: the one that has none."""
    figure = context.figure
    if len(figure.circles) != 1:
        return
    (circle,) = figure.circles
    if len(circle.bearings) < 3 or set(figure.points) - {circle.centre, *circle.bearings}:
        return  # with more points, it could be for an angle between chords or secants
    sized = {frozenset(_rim_points(label, circle)) for label in labels if label.part.head != "Line"}
    for label in labels:
        ends = _rim_points(label, circle)
        if label.part.head != "Arc" or len(ends) != 1 or len(names(label.part)) != 2 or _has_a_rival(label, labels):
            continue
        bare = [arc for arc in _neighbouring_arcs(circle) if ends[0] in arc and frozenset(arc) not in sized]
        if len(bare) != 1:
            continue
        ((start, end),) = bare
        is_major = (circle.bearings[end] - circle.bearings[start]) % 360 > 180
        if isinstance(label.size, Fraction) and is_major != (label.size > 180):
            continue  # the two ends and this size would name the arc on the other side
        sized.add(frozenset((start, end)))
        arc = Term("Arc", (start, end))
        if is_major:
            arc = Term("Major", (arc,))
        yield Correction(label, arc, "which ends at the centre")


def _rim_points(label: Label, circle: Circle) -> list[str]:
    """The points that name its part, other than the centre."""
    return [point for point in names(label.part) if point != circle.centre]


def _neighbouring_arcs(circle: Circle) -> list[Segment]:
    return [(start, end) for start, end, *_ in rotations(tuple(circle.bearings))]


def _on_stubs(context: Context, labels: list[Label], text: str) -> Iterator[Correction]:
    """Where lines run on past a transversal, a length beside a stub is for a piece of the transversal there."""
    figure = context.figure
    taken = {length(*names(label.part)) for label in labels if label.part.head == "Line"}
    spoken_of = set(POINT_NAME.findall(text))
    for pair in context.stated("Equals"):
        if all(head(side) == "LengthOf" for side in pair):  # ticks
            spoken_of.update(point for part in subterms(*pair) if head(part) == "Line" for point in names(part))
    options = {}
    for label in labels:
        if label.part.head != "Line":
            continue
        for end, crossing in rotations(names(label.part)):
            if _is_loose(figure, end) and end not in spoken_of:
                options[label] = _rungs_apart(figure, end, crossing)
    for label in sorted(options, key=lambda label: len(options[label])):
        free = [piece for piece in options[label] if length(*piece) not in taken]
        if len(free) == 1:
            taken.add(length(*free[0]))
            yield Correction(label, Term("Line", free[0]), "where a line only runs on")


def _rungs_apart(figure: Figure, end: str, crossing: str) -> list[Segment]:
    """The pieces of a transversal from the foot of a stub to the next lines across it, if there are several."""
    rung = figure.line(end, crossing)
    others = [line for line in figure.lines_through[crossing] if line != rung]
    if len(others) != 1 or figure.between(end, crossing) or not _runs_on(figure, rung):
        return []
    (transversal,) = others
    crossings = [point for point in transversal if len(figure.lines_through[point]) > 1]
    is_a_ladder = all(_runs_on(figure, line) for point in crossings for line in figure.lines_through[point])
    if len(crossings) < RUNGS or not is_a_ladder:
        return []
    return [piece for piece in pairwise(crossings) if crossing in piece]


def _runs_on(figure: Figure, line: Line) -> bool:
    return bool(line) and _is_loose(figure, line[0]) and _is_loose(figure, line[-1])


def _is_loose(figure: Figure, point: str) -> bool:
    """Whether it is merely where a line stops."""
    on_a_circle = any(point in (circle.centre, *circle.points) for circle in figure.circles)
    return len(figure.rays.get(point, ())) == 1 and not on_a_circle
