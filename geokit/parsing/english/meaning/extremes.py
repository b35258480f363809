"""Two extremes that need no calculus: the nearest point of a line, and the squarest rectangle."""

from __future__ import annotations

import math
from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import quantity
from geokit.parsing.english.meaning.things import all_letters, head, letters, line, sides, term, without

_LARGEST_GIVEN = 10**6


def reached(discourse: Discourse, question: str, thing: Node) -> Node | None:
    """The goal, once the figure has been put where it is greatest or least. None if neither rule says where."""
    goal = quantity(discourse, thing)
    if not isinstance(goal, Term):
        return None
    if goal.head == "LengthOf" and head(goal.args[0]) == "Line" and question == "Least":
        note = _nearest_point(discourse, letters(goal.args[0]))
    elif goal.head in ("AreaOf", "PerimeterOf") and head(goal.args[0]) == "Rectangle" and not discourse.has_figure:
        is_squarest = (goal.head == "AreaOf") == (question == "Greatest")
        note = _rectangle(discourse, goal, is_squarest=is_squarest)
    else:
        return None
    if not note:
        return None
    discourse.memory.notes.append(note)
    discourse.known["tried",] = goal
    return goal


def _nearest_point(discourse: Discourse, segment: tuple[str, ...]) -> str:
    """One end must be free to move along a line, with nothing else said of it."""
    measured = all_letters(*(fact for fact in discourse.drawn if fact.head in ("Equals", "Perpendicular", "Parallel")))
    found = []
    for moving in without(segment, *measured):
        facts = [fact for fact in discourse.facts if moving in fact.args or moving in all_letters(fact)]
        if (
            len(facts) == 1
            and facts[0].head in ("PointLiesOnLine", "PointLiesOnRay")
            and moving not in letters(facts[0].args[1])
        ):
            found.append((moving, letters(facts[0].args[1])))
    if len(found) != 1 or len(found[0][1]) != 2 or set(segment) & set(found[0][1]):
        return ""
    moving, track = found[0]
    discourse.state("Perpendicular", line(*segment), line(*track))
    return f"The distance is least when {moving} is the foot of the perpendicular to {''.join(track)}."


def _rectangle(discourse: Discourse, goal: Term, *, is_squarest: bool) -> str:
    """Only its area or its perimeter is given, and the other is asked."""
    (shape,) = goal.args
    lengths = [term("LengthOf", side) for side in sides(letters(shape))]
    wholes = [term("Whole", each) for each in lengths]
    others = [fact for fact in discourse.facts if fact != shape and fact not in wholes]
    given = term("PerimeterOf" if goal.head == "AreaOf" else "AreaOf", shape)
    if len(others) != 1 or others[0].head != "Equals" or others[0].args[0] != given:
        return ""
    count = sum(fact in discourse.facts for fact in wholes)
    if not count and is_squarest:
        discourse.state("Equals", *lengths[:2])
        return "Of such rectangles, the square is the one that is asked for."
    widths = _whole_widths(given.head, others[0].args[1])
    if count < len(wholes) or not widths:
        return ""
    size = others[0].args[1]
    width: Node = Fraction(widths[-1] if is_squarest else widths[0])
    if isinstance(size, Term):
        width = term("Unit", width, size.args[1], Fraction(1))
    discourse.state("Equals", lengths[1], width)
    return f"The shorter side may be whole from {widths[0]} to {widths[-1]}, and the extreme is at one end."


def _whole_widths(measure: str, size: Node) -> list[int]:
    if isinstance(size, Term) and size.head == "Unit" and size.args[1] not in ("acre", "hectare"):
        size = size.args[0]
    if not isinstance(size, Fraction) or size.denominator > 1 or not 0 < size <= _LARGEST_GIVEN:
        return []
    if measure == "AreaOf":
        return [width for width in range(1, math.isqrt(int(size)) + 1) if size % width == 0]
    return [] if size % 2 else list(range(1, int(size) // 4 + 1))
