"""The grammar of figures that vary: "the radius is doubled", "the greatest possible length"."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, applying, operation, rule
from geokit.parsing.english.grammar.phrases import after
from geokit.parsing.english.grammar.sentences import question, statement
from geokit.parsing.english.lexicon import word_set, wordings
from geokit.parsing.english.syntax import Assertion, Clause, Item, Link, Math, Phrase, Query, VerbPhrase

# Changes

GRAMMAR.words("Grows", wordings("""
    Add: increased, increases, increase, lengthened, grows, grow;
    Sub: decreased, decreases, decrease, reduced, shortened, diminished, shrinks, shrink
"""))  # fmt: skip
_FACTORS = {"doubl": Fraction(2), "tripl": Fraction(3), "trebl": Fraction(3), "quadrupl": Fraction(4)}
_FACTORS["halv"] = Fraction(1, 2)
GRAMMAR.words("Scaled", {(stem + end,): factor for stem, factor in _FACTORS.items() for end in ("ed", "es")})
GRAMMAR.words("Rescale", {(stem + end,): factor for stem, factor in _FACTORS.items() for end in ("e", "ing")})
add("Change -> Scaled | made Scale as (long | large | big)", after("Mul"))
add("Change -> multiplied by Number", after("Mul"))
add("Change -> (increased | enlarged | scaled | dilated) by a [scale] factor of Number", after("Mul"))
add("Change -> Grows by Percent", lambda sign, share: Link("Mul", operation(sign, Fraction(1), share)))
add("Change -> Grows by Amount", Link)
add("Fact -> Amount is added to Things", lambda step, it: _changing(it, Link("Add", step)))
add("Fact -> (you | we) Rescale Things", lambda factor, it: _changing(it, Link("Mul", factor)))
add("Outcome -> [,] (forming | to form | giving) [a new Head [,]] Thing", lambda _, image: image)
add("Related -> Change [Outcome]", lambda change, image: VerbPhrase("changed", image, (change,)))


def _changing(things: Item, change: Link) -> Clause:
    return statement(things, VerbPhrase("changed", None, (change,)))


@rule("Fact -> Things [is | are] Grows from Amount to Amount")
def from_one_size_to_another(things: Item, sign: str, old: Item, new: Item) -> Clause:
    step = operation("Sub", new, old) if sign == "Add" else operation("Sub", old, new)
    return (Assertion(things, (VerbPhrase("equal", old), VerbPhrase("changed", None, (Link(sign, step),)))),)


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
add("Asking -> Phrase becomes how many times Sizeable", lambda it, _: factor_of_growth(True, it))
add(
    "Clause -> Rescale Things multiplies Phrase by what [number | factor]",
    lambda factor, changed, it: _changing(changed, Link("Mul", factor)) + factor_of_growth(True, it),
)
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

_VARYING = word_set("maximum minimum possible integer integral whole")  # "the longest side" is no bound
_whole = applying("Integer")
add("Extreme -> greatest | largest | longest | biggest | maximum", lambda: "Greatest")
add("Extreme -> least | smallest | shortest | minimum", lambda: "Least")
GRAMMAR.peek("Varies", lambda tokens, at: not _VARYING.isdisjoint([tokens[at - 1].word, tokens[at].word]))
add("Bound -> Extreme Varies [possible]", lambda extreme, _: extreme)
add("Integral -> integer | integral | whole number")
add("Integral -> whole UnitName")
add("Related -> (a whole | an integer | an integral) number of UnitName", lambda _: VerbPhrase("whole"))
add("Varying -> Integral Phrase", lambda _, it: _whole(it))
add(
    "Varying -> Phrase",
    when=lambda it: it.noun in ("length", "value", "measure", "perimeter", "side", "area", "distance"),
)
add("Item -> [the | its] Bound Varying", operation)
add("Item -> the Bound Integral that (can | could) be Phrase", lambda bound, _, it: operation(bound, _whole(it)))
add("Item -> [the] sum of [all] [of] [the] possible Varying", applying("SumOfAll"))
add("Item -> [the] number of possible Varying", applying("CountOf"))
add(
    "Asking -> how many [different | distinct] [possible] Varying (are possible | are there)",
    lambda it: question(operation("CountOf", it)),
)
add("Predicate -> (has | have) [a | an] Integral (length | lengths | measure)", lambda _: VerbPhrase("whole"))


@rule("Item -> [the] [positive] difference between [the] Bound and [the] Bound Varying")
def spread(first: str, second: str, measure: Item) -> Item | None:
    return operation("SpreadOf", measure) if first != second else None


add("Values -> [different | distinct] [possible] [Integral] (values | lengths)", bool)
add("Values -> [different | distinct] (integers | whole numbers)", lambda: True)


@rule(
    "Asking -> how many Values are (possible | there) for Thing",
    "Asking -> how many Values (can | could | might) Thing (take | have | be)",
    "Asking -> for how many Values [of] Letter is (this | such a triangle) possible",
)
def count_of(are_whole: bool, thing: Item) -> Clause:
    return question(operation("CountOf", _whole(thing) if are_whole else thing))


@rule("Asking -> for how many Numbers Letter (does there exist | is there) Phrase")
def count_for_which(kind: str, letter: str, triangle: Phrase) -> Clause:
    return statement(triangle) + statement(letter, VerbPhrase(kind)) + question(operation("CountOf", letter))


add("Numbers -> positive integers | positive integer values of", lambda: "counting")
add("Numbers -> integers | integer values of", lambda: "whole")


@rule("Attribute -> Integral (sides | side lengths | dimensions)")
def whole_sides(_: bool) -> Phrase:
    return Phrase("side", plural=True, determiner="the", predicates=(VerbPhrase("whole"),))


add("Integral -> positive integer")
