"""The grammar of figures that vary: "the radius is doubled", "the greatest possible length"."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, applying, operation, rule
from geokit.parsing.english.grammar.phrases import after
from geokit.parsing.english.grammar.sentences import question, statement
from geokit.parsing.english.lexicon import wordings
from geokit.parsing.english.syntax import Assertion, Clause, Item, Link, Math, Phrase, Query, VerbPhrase

# Changes

GRAMMAR.words("Grows", wordings("""
    Add: increased, increases, increase, lengthened, grows, grow;
    Sub: decreased, decreases, decrease, reduced, shortened, diminished, shrinks, shrink
"""))  # fmt: skip
GRAMMAR.words("Scaled", {("doubled",): 2, ("doubles",): 2, ("tripled",): 3, ("trebled",): 3, ("quadrupled",): 4})
add("Change -> Scaled", lambda factor: Link("Mul", Fraction(factor)))
add("Change -> halved", lambda: Link("Div", Fraction(2)))
add("Change -> multiplied by Number", after("Mul"))
add("Change -> (increased | enlarged | scaled | dilated) by a [scale] factor of Number", after("Mul"))
add("Change -> Grows by Percent", lambda sign, share: Link("Mul", operation(sign, Fraction(1), share)))
add("Change -> Grows by Amount", Link)
add("Fact -> Amount is added to Things", lambda x, it: statement(it, VerbPhrase("changed", None, (Link("Add", x),))))
add("Outcome -> [,] (forming | to form | giving) [a new Head [,]] Thing", lambda _, image: image)
add("Related -> Change [Outcome]", lambda change, image: VerbPhrase("changed", image, (change,)))


def growth(sign: str, measure: Item) -> Item:
    old, new = operation("Before", measure), operation("After", measure)
    return operation("Sub", new, old) if sign == "Add" else operation("Sub", old, new)


@rule("Item -> [the] (percent | percentage) Grows (in | of) Phrase")
def relative_growth(sign: str, measure: Item) -> Item:
    return operation("Mul", Fraction(100), operation("Div", growth(sign, measure), operation("Before", measure)))


@rule("Asking -> by what factor Does Phrase (increase | change | grow | multiplied | increased)")
def factor_of_growth(_: bool, measure: Item) -> Clause:
    return question(operation("Div", operation("After", measure), operation("Before", measure)))


add("Asking -> Phrase is multiplied by what [number | factor]", lambda it: factor_of_growth(True, it))
add("Does -> does | will | is")
add("Item -> the Grows in Phrase", growth)
add("Asking -> [by] how [much] Does Phrase Grows", lambda _, it, sign: question(growth(sign, it)))
add(
    "Asking -> by what (percent | percentage) Does Phrase Grows",
    lambda _, it, sign: question(relative_growth(sign, it)),
)


@rule("Clause -> Asking (when | if) Fact")
def asked_first(asking: Clause, change: Clause) -> Clause | None:
    """In "by what factor does the area of a square grow when its side is doubled", the question brings in the shape."""
    match asking, change:
        case (Query(goal),), (Assertion(Phrase(determiner="its"), (VerbPhrase("changed"), *_)),):
            shapes = set(_new_shapes(goal))
            if len(shapes) == 1:
                return statement(shapes.pop()) + change + question(_of_that_shape(goal))
    return None


def _new_shapes(goal: Item) -> Iterator[Phrase]:
    match goal:
        case Math(_, operands):
            for operand in operands:
                yield from _new_shapes(operand)
        case Phrase(links=(Link("of", Phrase(determiner="a") as shape),)):
            yield shape


def _of_that_shape(goal: Item) -> Item:
    if isinstance(goal, Math):
        return goal._replace(operands=tuple(map(_of_that_shape, goal.operands)))
    if isinstance(goal, Phrase) and any(_new_shapes(goal)):
        return goal._replace(links=(), determiner="its")
    return goal


# The whole lengths that a triangle's sides may have

add("Bound -> (greatest | largest | longest | biggest) possible | maximum [possible]", lambda: "Greatest")
add("Bound -> (least | smallest | shortest) possible | minimum [possible]", lambda: "Least")
add("Integral -> integer | integral | whole number")
add("Integral -> whole UnitName")
add("Related -> (a whole | an integer | an integral) number of UnitName", lambda _: VerbPhrase("whole"))
add("Varying -> Integral Phrase", lambda _, it: operation("Integer", it))
add(
    "Varying -> Phrase",
    when=lambda it: it.noun in ("length", "value", "measure", "perimeter", "side", "area", "distance"),
)
add("Item -> [the | its] Bound Varying", operation)
add("Item -> [the] sum of [all] [of] [the] possible Varying", applying("SumOfAll"))
add("Item -> [the] number of possible Varying", applying("CountOf"))
add(
    "Asking -> how many [different] [possible] Varying (are possible | are there)",
    lambda it: question(operation("CountOf", it)),
)
add("Predicate -> (has | have) [a | an] Integral (length | lengths | measure)", lambda _: VerbPhrase("whole"))


@rule("Item -> [the] [positive] difference between [the] Bound and [the] Bound Varying")
def spread(first: str, second: str, measure: Item) -> Item | None:
    return operation("SpreadOf", measure) if first != second else None


@rule(
    "Asking -> how many [different] [possible] Integral (values | lengths) are (possible | there) for Thing",
    "Asking -> how many [different] [possible] Integral (values | lengths) can Thing (take | have)",
)
def count_of(_: bool, thing: Item) -> Clause:
    return question(operation("CountOf", operation("Integer", thing)))


@rule("Asking -> for how many Numbers Letter (does there exist | is there) Phrase")
def count_for_which(kind: str, letter: str, triangle: Phrase) -> Clause:
    return statement(triangle) + statement(letter, VerbPhrase(kind)) + question(operation("CountOf", letter))


add("Numbers -> positive integers | positive integer values of", lambda: "counting")
add("Numbers -> integers | integer values of", lambda: "whole")


@rule("Attribute -> Integral (sides | side lengths | dimensions)")
def whole_sides(_: bool) -> Phrase:
    return Phrase("side", plural=True, determiner="the", predicates=(VerbPhrase("whole"),))


add("Integral -> positive integer")
