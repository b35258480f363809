"""Asides that say how to give the answer: its unit, its rounding, and the value to take for π."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from geokit.answer_form import MINUTE, MOST_DIGITS
from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, rule
from geokit.parsing.english.tokens import END, Token

NamedUnit = tuple[str, Fraction]  # as the rule `Unit` gives it: a name and a power


class Instruction(NamedTuple):
    kind: str  # "unit", "nearest", "figures", "exact", "pi", or "lengths" for the unit of the bare numbers
    amount: Fraction = Fraction(1)
    unit: NamedUnit | None = None
    scope: str = ""  # "angles" or "lengths", if it is only for those
    letters: tuple[str, ...] = ()  # of the kind "variables": those that the answer may have; with none, any


def _words(tokens: Sequence[Token]) -> list[str]:
    return [token.word for token in tokens]


def _scope(tokens: Sequence[Token], at: int) -> str:
    """What is to be rounded, in "give lengths to 3 s.f. and angles to 1 d.p."."""
    words = _words(tokens[max(at - 2, 0) : at])
    if "angles" in words or words == ["angle", "measures"]:
        return "angles"
    if "lengths" in words or "sides" in words or words == ["side", "measures"]:
        return "lengths"
    return "any"


def _follows_a_blank(tokens: Sequence[Token], at: int) -> bool:
    if tokens[at].word == "in" and tokens[at + 1] is not END:
        return False
    return tokens[at - 1].word == "_" or (tokens[at - 2].word, tokens[at - 1].word) == ("(", ")")


GRAMMAR.peek("Advising", lambda tokens, at: tokens[0].word in ("round", "give") and "to" in _words(tokens[:at]))
GRAMMAR.peek("Scope", _scope)
GRAMMAR.peek("AfterBlank", _follows_a_blank)
_STEPS = {"tenth": "1/10", "hundredth": "1/100", "thousandth": "1/1000", "ten thousandth": "1/10000", "half": "1/2"}
_STEPS |= {"quarter": "1/4", "ten": "10", "hundred": "100", "thousand": "1000"}
_STEPS |= dict.fromkeys(["whole", "whole number", "integer", "number"], "1")
GRAMMAR.words("Step", {tuple(words.split()): Fraction(step) for words, step in _STEPS.items()})
add("Step -> (tenths | tenth) [place]", lambda: Fraction(1, 10))
add("Step -> (hundredths | hundredth) [place]", lambda: Fraction(1, 100))
add("Step -> Digits", when=lambda step: Fraction(1, 10**MOST_DIGITS) <= step <= 10**MOST_DIGITS)
add("Few -> Count", when=lambda count: count <= MOST_DIGITS)
add("RoundTo -> Scope [round | rounded | rounding | correct | accurate] [off] to")
GRAMMAR.peek("NoEquation", lambda tokens, at: tokens[at - 1].word not in ("equal", "up", "sum", "add", "congruent"))
add("Rounding -> NoEquation RoundTo", lambda _, scope: scope)  # "equal to 0.5" is none
add("Places -> [decimal] (place | places) [of decimal | of decimals] | decimal | decimals | dp | d p")
add("Figures -> (significant | sig) (figure | figures | digit | digits | fig | figs) | sf | s f")


@rule("Aside -> RoundTo [the] nearest Step", "Aside -> RoundTo [the] nearest Step (of a | of an) unit")
def nearest(scope: str, step: Fraction) -> Instruction:
    return Instruction("nearest", step, scope=scope.removeprefix("any"))


@rule("Aside -> RoundTo [the] nearest [Step [of a | of an]] Unit", "Aside -> Rounding Step Unit End")
def nearest_of_a_unit(scope: str, step: Fraction | None, unit: NamedUnit, *_: bool) -> Instruction:
    return nearest(scope, step or Fraction(1))._replace(unit=unit)


@rule("Aside -> RoundTo [the] nearest [Step [of a]] Degrees")
def nearest_degree(_: str, step: Fraction | None, __: object) -> Instruction:
    return nearest("angles", step or Fraction(1))


@rule("Aside -> RoundTo Few Places", "Aside -> Scope (keep | keeping | with) Few Places")
def decimal_places(scope: str, count: int, _: object) -> Instruction:
    return nearest(scope, Fraction(1, 10**count))


@rule("Aside -> RoundTo Few Figures", "Aside -> Scope (keep | keeping | with) Few Figures")
def significant_figures(scope: str, count: int, _: object) -> Instruction:
    return Instruction("figures", Fraction(count), scope=scope.removeprefix("any"))


@rule(
    "Aside -> NoFactor [use | using | take | taking | assume | assuming | let] [that] [the value of] PiIs Ratio",
    "Aside -> NoFactor (use | using | take | taking) Ratio (for | as) [the value of | an approximation (for | of)] pi",
)
def value_of_pi(*found: Any) -> Instruction | None:
    value = found[-1]
    if not 3 <= value <= Fraction(16, 5):
        return None
    return Instruction("pi", value)


GRAMMAR.peek("NoFactor", lambda tokens, at: tokens[at].word != "pi" or tokens[at - 1].word in (END.word, ",", "(", "["))
add("PiIs -> pi (= | as | to be | is [taken as | approximately] | equal to)")
add("Ratio -> Quotient")
add("Ratio -> Number")
add("Aside -> RoundTo [the] nearest minute", lambda _: nearest("angles", MINUTE))
add("Aside -> Rounding Step End", lambda scope, step, _: nearest(scope, step), when=lambda _, step, __: step < 1)
GRAMMAR.peek("AfterHow", lambda tokens, at: tokens[at - 1].word == "how")
add("Aside -> AfterHow many Unit", lambda _, unit: Instruction("unit", unit=unit))
GRAMMAR.peek("AfterMore", lambda tokens, at: _words(tokens[max(at - 2, 0) : at]) == ["many", "more"])
add("Aside -> AfterMore Unit", lambda _, unit: Instruction("unit", unit=unit))
add("Aside -> in Unit | the number of Unit in", lambda unit: Instruction("unit", unit=unit))
add("Aside -> AfterBlank Unit", lambda _, unit: Instruction("unit", unit=unit))
add("Exactly -> (in terms of | as a multiple of) pi | in [its] (simplest | lowest) terms")
add("Exactly -> in [its] [simplest | simplified | exact | reduced] [radical | surd | fractional] form")
add("Exactly -> as (a | an) [common | reduced | simplified | improper | exact] (fraction | radical | surd) NoOwner")
GRAMMAR.peek("NoOwner", lambda tokens, at: tokens[at].word != "of")
GRAMMAR.peek("BeforeMeasure", lambda tokens, at: tokens[at].word == "measure")
add("Aside -> radian BeforeMeasure", lambda _: Instruction("unit", unit=("radian", Fraction(1))))
add("Exactly -> (keep | keeping | leave | retain) (pi | the radical [sign]) in (the | your) (result | answer)")
add("Exactly -> [the] (result | answer) (retains | keeps) (pi | the radical [sign])")
add("Exactly -> give (an | the) exact (answer | value)")
add("Aside -> Advising and (angles | sides | [side] lengths | (angle | side) measures)", lambda _: "")
add("Aside -> Exactly", lambda _: Instruction("exact"))
add("Unit -> hectare | hectares | ha", lambda: ("hectare", Fraction(2)))
add("Unit -> acre | acres", lambda: ("acre", Fraction(2)))
