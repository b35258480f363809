"""Arithmetic on what the operands refer to."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term, subterms
from geokit.language.terms import PI
from geokit.parsing.english.meaning import changes, extremes, few_cases, measures, ranges
from geokit.parsing.english.meaning.comparisons import difference
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import quantity
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    absolute,
    as_arc,
    kind,
    only,
    product,
    term,
    total,
)

OF_A_LIST = ("Sum", "SumOfSquares", "Product", "AverageOf", "GeometricMeanOf", "Ratio", "Difference")
_RECIPROCALS = {"SecOf": "CosOf", "CscOf": "SinOf"}
_OF_AN_ANGLE = ("SinOf", "CosOf", "TanOf", "CotOf", *_RECIPROCALS)


def calculate(discourse: Discourse, operation: str, things: Things) -> Node:
    if operation in ("Ratio", "Difference", "GeometricMeanOf") and len(things) != 2:
        raise MeaningError("it takes exactly two things")
    match operation:
        case "Pi":
            return PI
        case "Bracket":
            return only(things)
        case "Unit":
            return term("Unit", quantity(discourse, things[0]), *things[1:])
        case "AreaOf":
            return measures.MEASURES["area"].of(discourse, only(things))
        case "Measure":
            return _measured(discourse, only(things))
        case "Ratio":
            return measures.ratio(discourse, *things)
        case "Portion":
            return measures.portion(discourse, *things)
        case "Difference":
            return difference(discourse, things)
        case "Tiles":
            return changes.tiles(discourse, things[:2], things[2])
        case "Before":
            return changes.before(discourse, quantity(discourse, only(things)))
        case "After":
            return changes.after(discourse, quantity(discourse, only(things)))
        case "Integer":
            discourse.state("Whole", quantity(discourse, only(things)))
            return only(things)
    if operation in ("Greatest", "Least") and (best := extremes.reached(discourse, operation, only(things))):
        return best
    if operation in ranges.QUESTIONS and (found := few_cases.answer(discourse, operation, only(things))):
        return found
    if operation in ranges.QUESTIONS:
        return ranges.possible(discourse, operation, quantity(discourse, only(things)))
    return _of_numbers(operation, [quantity(discourse, thing) for thing in things])


def _measured(discourse: Discourse, thing: Node) -> Node:
    """The m of m∠A and mAB. The arc sign of the latter gets lost in copying."""
    if kind(thing) == "line" and measures.is_chord(discourse, thing):
        return as_arc(thing)
    return thing if kind(thing) in ("line", "arc", "angle") else quantity(discourse, thing)


def _of_numbers(operation: str, numbers: Things) -> Node:
    first = numbers[0]
    if operation == "Sum":
        return total(numbers)
    if operation == "SumOfSquares":
        return total([term("Pow", number, Fraction(2)) for number in numbers])
    if operation == "Product":
        return product(numbers)
    if operation == "Absolute":
        return absolute(first)
    if operation == "Neg" and isinstance(first, Fraction):
        return -first
    if operation in _RECIPROCALS:
        return term("Div", Fraction(1), _of_numbers(_RECIPROCALS[operation], numbers))
    if operation in _OF_AN_ANGLE and PI in subterms(first) and measures.dimension(first) is None:
        return term(operation, term("Unit", first, "radian", Fraction(1)))
    return Term(operation, tuple(numbers))
