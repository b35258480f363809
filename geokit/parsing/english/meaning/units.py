"""Bring all the lengths of a problem to one unit, and its angles to degrees."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term, subterms
from geokit.parsing.english.meaning.things import rewrite, term

_INCH = Fraction(254, 10)
SIZES = {"mm": Fraction(1), "cm": Fraction(10), "dm": Fraction(100), "meter": Fraction(1000), "km": Fraction(10**6)}
SIZES |= {"inch": _INCH, "ft": 12 * _INCH, "yd": 36 * _INCH, "mile": 63_360 * _INCH}
_PI = Term("Pi")
_POWERS = {"AreaOf": 2, "MeasureOf": 0, "RatioOf": 0, "ScaleFactorOf": 0, "SinOf": 0, "CosOf": 0, "TanOf": 0}


def convert(facts: list[Term], asked: str, *, figure_has_lengths: bool) -> tuple[list[Term], list[str]]:
    """The facts without units, with the goal in the unit asked for, and a note if units were mixed."""
    tagged = [part for fact in facts for part in subterms(fact) if isinstance(part, Term) and part.head == "Unit"]
    given = [str(part.args[1]) for part in tagged if part.args[1] in SIZES]
    # A figure's numbers are in the text's own unit, so then it is the answer that is converted.
    working = asked if asked in given or (asked in SIZES and not figure_has_lengths) or not given else given[0]

    def plain(node: Node) -> Node:
        if not isinstance(node, Term) or node.head != "Unit":
            return node
        amount, unit, power = node.args
        if unit == "radian":
            return term("Div", term("Mul", amount, Fraction(180)), _PI)
        return _scaled(amount, (SIZES[str(unit)] / SIZES[working]) ** int(str(power))) if unit in SIZES else amount

    def goal(node: Node) -> Node:
        if asked == "radian":
            return term("Div", term("Mul", node, _PI), Fraction(180))
        power = _POWERS.get(node.head, 1) if isinstance(node, Term) else 1
        return _scaled(node, (SIZES[working] / SIZES[asked]) ** power) if asked in SIZES and given else node

    converted = [Term(fact.head, tuple(rewrite(part, plain) for part in fact.args)) for fact in facts]
    converted = [term("Find", goal(fact.args[0])) if fact.head == "Find" else fact for fact in converted]
    mixed = len(set(given)) > 1 and asked not in SIZES
    return converted, [f"The units are mixed: lengths were converted to {working}."] if mixed else []


def _scaled(amount: Node, factor: Fraction) -> Node:
    if factor == 1:
        return amount
    return amount * factor if isinstance(amount, Fraction) else term("Mul", factor, amount)
