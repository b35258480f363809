"""The possible values in a right or isosceles triangle, when the text does not say which part is which."""

from __future__ import annotations

import math
from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import quantity
from geokit.parsing.english.meaning.things import head, is_among, letters, sides, term, total

Cases = dict[float, Node]  # each possible value, and how it is written


def answer(discourse: Discourse, question: str, thing: Node) -> Node | None:
    """None unless one angle or two sides are all that is given."""
    shapes = discourse.mentioned("Triangle")
    rest = [fact for fact in discourse.facts if fact.head not in ("Triangle", "Equals")]
    if discourse.has_figure or len(shapes) != 1 or len(rest) != 1 or not discourse.is_anonymous(shapes[0]):
        return None
    goal = quantity(discourse, thing)
    given: dict[Node, Fraction] = {}
    units: set[tuple[Node, ...]] = set()
    for measure, size in discourse.figure.stated("Equals"):
        if isinstance(size, Term) and size.head == "Unit":
            units.add(size.args[1:])
            size = size.args[0]
        if isinstance(size, Fraction) and size > 0 and measure not in given:
            given[measure] = size
        elif size == goal:  # "the third side is x"
            goal = measure
        elif not isinstance(size, str) or head(goal) != "PerimeterOf":
            return None
    cases = _cases(rest[0].head, shapes[0], given, goal) if len(units) < 2 and goal not in given else {}
    if not cases or question not in ("Greatest", "Least", "SumOfAll"):
        return None
    discourse.known["tried",] = goal
    discourse.memory.notes.append(f"The possible values are {', '.join(f'{each:.4g}' for each in sorted(cases))}.")
    chosen = {"Greatest": [max(cases)], "Least": [min(cases)], "SumOfAll": sorted(cases)}[question]
    result = total([cases[each] for each in chosen])
    return term("Unit", result, *units.pop()) if units else result


def _cases(quality: str, triangle: Term, given: dict[Node, Fraction], goal: Node) -> Cases:
    sizes = sorted(given.values())
    parts = [each.args[0] for each in (*given, goal) if isinstance(each, Term)]
    if len(parts) != len(sizes) + 1 or any(not set(letters(part)) <= set(letters(triangle)) for part in parts):
        return {}
    if quality == "Isosceles" and [head(part) for part in parts] == ["Angle", "Angle"] and head(goal) == "MeasureOf":
        (known,) = sizes
        angles = [(180 - known) / 2, known, 180 - 2 * known] if known < 90 else [(180 - known) / 2]
        return {float(each): each for each in angles if each > 0}
    edges = sides(letters(triangle))
    if len(sizes) != 2 or not all(is_among(part, edges) for part in parts[:2]):
        return {}
    thirds = _third_sides(quality, *sizes)
    if head(goal) == "PerimeterOf":
        return {third + float(sum(sizes)): term("Add", *sizes, written) for third, written in thirds.items()}
    return thirds if head(goal) == "LengthOf" and is_among(parts[2], edges) else {}


def _third_sides(quality: str, short: Fraction, long: Fraction) -> Cases:
    if quality == "Right":
        return {math.sqrt(each): term("SqrtOf", each) for each in (long**2 + short**2, long**2 - short**2) if each}
    if quality == "Isosceles" and short < long:
        return {float(each): each for each in (short, long) if short + each > long}
    return {}
