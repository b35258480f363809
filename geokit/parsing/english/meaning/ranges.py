"""The whole values that the triangle inequality leaves to a triangle's one unknown, found by trying each."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from geokit.language import Node, Term, subterms
from geokit.parsing.english.lexicon import UNITS
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.things import MeaningError, head, letters, only, same, sides, term, total, variables

QUESTIONS = ("Greatest", "Least", "SumOfAll", "CountOf", "SpreadOf")
LARGEST_TRIED = 500
_MOST_GAPS = 3  # a scalene triangle has no more
_ARITHMETIC = {"Add": operator.add, "Sub": operator.sub, "Mul": operator.mul}
_ORDERS = {"LessThan": operator.lt, "AtMost": operator.le, "GreaterThan": operator.gt, "AtLeast": operator.ge}
_BEYOND = "possible values are found only for a triangle with one unknown whole number, and nothing else given"

Measure = Callable[[Node, int], Fraction]  # a quantity, when the unknown has this value


def possible(discourse: Discourse, question: str, goal: Node) -> Node:
    """The goal to find. For the greatest or the least, the unknown is set to the value that gives it."""
    unknown, measure = _unknown(discourse)
    values = _values(discourse, measure)
    discourse.known["tried",] = unknown
    name = unknown if isinstance(unknown, str) else "the third side"
    note = f"The triangle inequality lets {name} be whole from {values[0]} to {values[-1]}"
    if gaps := [str(value) for value in range(values[0], values[-1]) if value not in values]:
        note += f", and the givens rule out {', '.join(gaps)}"
    discourse.memory.notes.append(note + ".")
    sizes = {measure(goal, value): value for value in values}
    if question in ("Greatest", "Least"):
        discourse.state("Equals", unknown, Fraction(sizes[max(sizes) if question == "Greatest" else min(sizes)]))
        return goal
    low, high = min(sizes), max(sizes)
    if question == "SpreadOf":
        return term("Sub", high, low)
    if sorted(sizes) != [low + step for step in range(len(sizes))]:
        return total([Fraction(1) if question == "CountOf" else size for size in sorted(sizes)])
    count = term("Add", term("Sub", high, low), Fraction(1))
    return count if question == "CountOf" else term("Div", term("Mul", term("Add", low, high), count), Fraction(2))


def _unknown(discourse: Discourse) -> tuple[Node, Measure]:
    facts = discourse.facts
    if discourse.has_figure or any(fact.head not in ("Triangle", "Equals", "Whole", *_ORDERS) for fact in facts):
        raise MeaningError(_BEYOND)
    edges = sides(letters(only(discourse.mentioned("polygon"), "triangle")))
    equations = discourse.figure.stated("Equals")
    given = discourse.figure.measured("LengthOf")
    sizes = {edge: size for edge in edges for part, size in given if same(part, edge)}
    free: list[Node] = [term("LengthOf", edge) for edge in edges if edge not in sizes]
    free += set().union(*map(variables, sizes.values()))
    units = {UNITS[word,] for word in discourse.words - {"in", "unit", "units"} if (word,) in UNITS}
    units |= {str(part.args[1]) for part in subterms(*facts) if isinstance(part, Term) and part.head == "Unit"}
    if len(sizes) != len(equations) or len(free) != 1 or len(units) > 1:
        raise MeaningError(_BEYOND)
    (unknown,) = free

    def measure(node: Node, value: int) -> Fraction:
        match node:
            case Fraction():
                return node
            case str() if node == unknown:
                return Fraction(value)
            case Term("LengthOf", (part,)) if edge := next((each for each in edges if same(each, part)), None):
                return measure(sizes[edge], value) if edge in sizes else Fraction(value)
            case Term("PerimeterOf"):
                return sum((measure(term("LengthOf", edge), value) for edge in edges), Fraction(0))
            case Term("Unit", (amount, *_)):
                return measure(amount, value)
            case Term("Pow", (base, 2)):
                return measure(base, value) ** 2
            case Term(name, operands) if name in _ARITHMETIC:
                return reduce(_ARITHMETIC[name], [measure(each, value) for each in operands])
        raise MeaningError(_BEYOND)

    if not any(measure(each, 1) == 1 and measure(each, 2) == 2 for each in discourse.figure.subjects("Whole")):
        raise MeaningError("nothing says that the unknown is a whole number")
    return unknown, measure


def _values(discourse: Discourse, measure: Measure) -> list[int]:
    lengths = [term("LengthOf", edge) for edge in sides(letters(discourse.mentioned("polygon")[0]))]
    bounds = [fact for fact in discourse.facts if fact.head in _ORDERS]
    wholes = discourse.figure.subjects("Whole")

    def fits(value: int) -> bool:
        short, middle, long = sorted(measure(each, value) for each in lengths)
        if "scalene" in discourse.words and middle in (short, long):
            return False
        if short + middle <= long or any(measure(each, value).denominator > 1 for each in wholes):
            return False
        return all(_ORDERS[head(bound)](*(measure(side, value) for side in bound.args)) for bound in bounds)

    values = list(filter(fits, range(-LARGEST_TRIED, LARGEST_TRIED + 1)))
    if not values or LARGEST_TRIED in map(abs, values):
        raise MeaningError(f"no whole number fits, or some are over {LARGEST_TRIED}")
    if values[-1] - values[0] + 1 - len(values) > _MOST_GAPS:
        raise MeaningError(_BEYOND)
    return values


def settle(discourse: Discourse, earlier: int) -> None:
    if ("tried",) in discourse.known and not discourse.asking and len(discourse.facts) > earlier:
        raise MeaningError("give all the conditions before the question")
