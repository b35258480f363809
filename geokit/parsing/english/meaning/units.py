"""Bring all the lengths of a problem to one unit, and its angles to degrees."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term, subterms
from geokit.language.terms import PI
from geokit.parsing.english.meaning.things import head, rewrite, term

_INCH = Fraction(254, 10)
SIZES = {"mm": Fraction(1), "cm": Fraction(10), "dm": Fraction(100), "meter": Fraction(1000), "km": Fraction(10**6)}
SIZES |= {"inch": _INCH, "ft": 12 * _INCH, "yd": 36 * _INCH, "mile": 63_360 * _INCH}
_POWERS = {"AreaOf": 2, "MeasureOf": 0, "RatioOf": 0, "ScaleFactorOf": 0, "SinOf": 0, "CosOf": 0, "TanOf": 0}


def convert(facts: list[Term], asked: str, *, figure_has_lengths: bool) -> tuple[list[Term], list[str]]:
    """The facts without units, with the goal in the unit asked for, and a note if units were mixed."""
    parts = [part for fact in facts for part in subterms(fact) if isinstance(part, Term)]
    given = [str(part.args[1]) for part in parts if part.head == "Unit" and part.args[1] in SIZES]
    # A figure's numbers are in the text's own unit, so then it is the answer that is converted.
    works_in_asked = asked in given or (asked in SIZES and not figure_has_lengths)
    working = given[0] if given and not works_in_asked else asked

    def plain(node: Node) -> Node:
        match node:
            case Term("Unit", (amount, "radian", _)):
                return term("Div", term("Mul", amount, Fraction(180)), PI)
            case Term("Unit", (amount, str(unit), Fraction() as power)) if unit in SIZES:
                return _scaled(amount, (SIZES[unit] / SIZES[working]) ** int(power))
            case Term("Unit", (amount, _, _)):
                return amount
        return node

    def in_asked_unit(goal: Node) -> Node:
        if asked == "radian":
            return term("Div", term("Mul", goal, PI), Fraction(180))
        if asked in SIZES and given:
            return _scaled(goal, (SIZES[working] / SIZES[asked]) ** _POWERS.get(head(goal), 1))
        return goal

    converted = [rewrite(fact, plain) for fact in facts]
    for at, fact in enumerate(converted):
        if fact.head == "Find":
            converted[at] = term("Find", in_asked_unit(fact.args[0]))
    if len(set(given)) > 1 and asked not in SIZES:
        return converted, [f"The units are mixed: lengths were converted to {working}."]
    return converted, []


def _scaled(amount: Node, factor: Fraction) -> Node:
    if factor == 1:
        return amount
    if isinstance(amount, Fraction):
        return amount * factor
    return term("Mul", factor, amount)
