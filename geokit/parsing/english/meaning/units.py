"""Bring all the lengths of a problem to one unit and its angles to degrees, and work out the answer's form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from geokit.answer_form import AnswerForm
from geokit.language import LanguageError, Node, Term, parse_literal, subterms
from geokit.language.predicates import GOALS, PREDICATES
from geokit.language.terms import PI
from geokit.parsing.english.grammar.instructions import Instruction
from geokit.parsing.english.lexicon import GREEK
from geokit.parsing.english.meaning.things import MeaningError, head, rewrite, spelled, term, variables
from geokit.problem import Problem
from geokit.units import UNITS, raised, size

_SYMBOLS = {"meter": "m", "inch": "in", "mile": "mi", "unit": "units", "degree": "°", "radian": "rad"}
_SYMBOLS |= {"hectare": "ha", "acre": "acres"}
_ANGLES = ("MeasureOf", "InteriorAngleOf", "ExteriorAngleOf", "CentralAngleOf", "AngleSumOf")
_NUMBERS = ("ScaleFactorOf", "SinOf", "CosOf", "TanOf", "CotOf", "Pi")
_ALIKE = ("Add", "Sub", "SumOf", "AverageOf", "MaxOf", "MinOf", "GeometricMeanOf", "Neg", "HalfOf")


class Conversion:
    """The units of one text, beside the diagram that it may have."""

    def __init__(self, facts: list[Term], instructions: Sequence[Instruction], diagram: Problem) -> None:
        self.facts = facts
        self.instructions = instructions
        self.drawn = list(_terms(diagram.literals))
        parts = [part for part in subterms(*facts) if isinstance(part, Term)]
        written = [symbol_of(*part.args[1:]) for part in parts if _has_a_unit(part)]
        self.given = list(dict.fromkeys(UNITS[symbol].base for symbol in written if UNITS[symbol].power))
        if len(self.given) > 1 and "units" in self.given:
            self.given.remove("units")
        self.of_bare_numbers = diagram.answer_form.lengths or UNITS.get(self._named("lengths"), ("",))[0]
        self.asked = self._named("unit") or self._named("nearest")
        self.working = self._working()

    def _named(self, kind: str) -> str:
        """The unit in the last instruction of a kind."""
        units = [each.unit for each in self.instructions if each.kind == kind and each.unit]
        if not units:
            return ""
        return symbol_of(*units[-1])

    def _working(self) -> str:
        """The asked unit saves converting the answer, but a bare number is in the unit of those around it."""
        if self.of_bare_numbers:
            return self.of_bare_numbers
        asked = UNITS.get(self.asked, ("",))[0]
        has_bare_lengths = any(self._bare_lengths([*self.facts, *self.drawn], variables=True))
        if asked and (asked in self.given or not self.given or not has_bare_lengths):
            return asked
        return next(iter(self.given), "")

    def _bare_lengths(self, facts: list[Term], *, variables: bool) -> Iterator[Node]:
        """Lengths and areas that are given with no unit."""
        for fact in facts:
            if fact.head != "Equals":
                continue
            for measure, amount in (fact.args, reversed(fact.args)):
                parts = list(subterms(amount))
                if not self.power(measure) or _has_a_unit(measure) or any(map(_is_measured, parts)):
                    continue
                if variables or not any(isinstance(part, str) for part in parts):
                    yield measure

    @property
    def notes(self) -> list[str]:
        if len({*self.given, self.working} - {"units", ""}) > 1 and not self.asked:
            return [f"The units are mixed: lengths were converted to {self.working}."]
        return []

    def plain(self, fact: Term) -> Term:
        """A fact with no units in it, or a goal in the answer's unit. Raises MeaningError."""
        if fact.head in GOALS and len(self.given) > 1 and not self.of_bare_numbers:
            for measure in self._bare_lengths([*self.facts, *self.drawn], variables=False):
                name = spelled(measure.args[0] if isinstance(measure, Term) else measure)
                raise MeaningError(f"the units are mixed ({', '.join(self.given)}), and none is given for {name}")
        if fact.head != "Find":
            return rewrite(fact, self._without_unit)
        goal = rewrite(fact, self._without_unit).args[0]
        form = self.form(fact)
        if form.unit == "rad":
            goal = term("Mul", term("Div", PI, Fraction(180)), goal)
        elif form.is_converted:
            goal = Term("Mul", (1 / size(form.unit, self.working), goal))
        return term("Find", goal)

    def _without_unit(self, node: Node) -> Node:
        if not isinstance(node, Term) or node.head != "Unit":
            return node
        amount, symbol = node.args[0], symbol_of(*node.args[1:])
        if symbol == "rad":
            return term("Div", term("Mul", amount, Fraction(180)), PI)
        if symbol == "°" or (factor := size(symbol, self.working)) == 1:
            return amount
        if isinstance(amount, Fraction):
            return amount * factor
        return term("Mul", factor, amount)

    def form(self, question: Term) -> AnswerForm:
        """How the answer to a `Find` is to be given. Raises MeaningError."""
        if question.head == "Prove":
            return AnswerForm(self.working)
        goal = question.args[0]
        form = AnswerForm(self.working, self._unit_of(goal))
        for each in self.instructions:
            if each.kind == "pi":
                form = replace(form, pi=each.amount)
            elif each.kind == "exact":
                form = replace(form, exact=True)
            elif each.kind == "variables":
                form = replace(form, variables=each.letters or form.variables or self._variables(goal))
        rounding = self._rounding(goal, form.unit)
        if rounding is None:
            return form
        if rounding.kind == "figures":
            return replace(form, figures=int(rounding.amount))
        step = rounding.amount
        if rounding.unit and UNITS.get(form.unit, ("",))[0] and UNITS[symbol_of(*rounding.unit)].base:
            step *= size(_with_power(symbol_of(*rounding.unit), UNITS[form.unit].power), self.working)
            step /= size(form.unit, self.working)
        try:
            return replace(form, nearest=step)
        except ValueError as error:
            raise MeaningError(str(error)) from error

    def _variables(self, goal: Node) -> tuple[str, ...]:
        used = set().union(*map(variables, [*self.facts, *self.drawn])) - variables(goal)
        return tuple(sorted(name for name in used if name.islower() and (len(name) == 1 or name in GREEK)))

    def _unit_of(self, goal: Node) -> str:
        power = self.power(goal)
        if self.asked == "rad" and not power:
            return "rad"
        if self.asked == "rad":
            raise MeaningError("a length or an area cannot be given in radians")
        if self.asked in ("ha", "acres") and not (self.given or self.of_bare_numbers):
            raise MeaningError(f"the lengths have no unit to convert to {self.asked}")
        if _is_angle(goal):
            is_alone = sum(fact.head in GOALS for fact in self.facts) == 1
            if is_alone and self._named("unit") and UNITS[self.asked].power and "Arc" in map(head, subterms(goal)):
                raise MeaningError(f'an arc is measured in degrees: for {self.asked}, say "the length of the arc"')
            return "°"
        if isinstance(goal, str):
            power = self._power_of_variable(goal)
        if power is None and self.asked and not self.given:
            return self.asked
        if power not in (1, 2) or not self.working:
            return ""
        if self._named("unit") and UNITS[self.asked].power > power:
            raise MeaningError(f"a length cannot be given in {self.asked}")
        return _with_power(self.asked or self.working, power)

    def _rounding(self, goal: Node, unit: str) -> Instruction | None:
        """The last that is meant for this kind of answer."""
        scope = "lengths"
        if unit in ("°", "rad") or any(map(_is_angle, self._equal_to(goal))):
            scope = "angles"
        found = [each for each in self.instructions if each.kind in ("nearest", "figures")]
        for wanted in (scope, ""):
            if suitable := [each for each in found if each.scope == wanted]:
                return suitable[-1]
        return None

    def _equal_to(self, variable: Node) -> Iterator[Node]:
        for fact in (*self.facts, *self.drawn):
            if fact.head == "Equals":
                for one, other in (fact.args, reversed(fact.args)):
                    if one in (variable, Term("Unit", (variable, "degree", Fraction(1)))):
                        yield other

    def _power_of_variable(self, name: str) -> int | None:
        """The x of "AB = x" is a length, and that of "AB = x cm" a plain number."""
        if any(_has_a_unit(part) and name in subterms(part) for part in subterms(*self.facts)):
            return 0
        for other in self._equal_to(name):
            if (power := self.power(other)) is not None:
                return power
        if self._named("unit"):
            return UNITS[self.asked].power
        return None

    def power(self, node: Node) -> int | None:
        """1 for a length, 2 for an area and 0 for an angle or a number. None where a variable leaves it open."""
        if not isinstance(node, Term):
            return 0 if isinstance(node, Fraction) else None
        if node.head == "Unit":
            return UNITS[symbol_of(*node.args[1:])].power
        if head(node) == "Line" or (node.head == "MeasureOf" and head(node.args[0]) == "Line"):
            return 1
        if node.head in _ANGLES + _NUMBERS:
            return 0
        if _kind(node) == "measure":
            return 2 if node.head == "AreaOf" else 1
        powers = [self.power(argument) for argument in node.args]
        known = [power for power in powers if power is not None]
        if node.head in _ALIKE:
            return max(known, default=None) or (0 if known == powers else None)
        if known != powers:
            return None
        match node.head, known, node.args[-1]:
            case "Mul", _, _:
                return sum(known)
            case "Div" | "RatioOf", [above, below], _:
                return above - below
            case "SquareOf", [power], _:
                return 2 * power
            case "SqrtOf", [0 | 2 as power], _:
                return power // 2
            case "Pow", [power, _], Fraction(denominator=1) as exponent:
                return power * int(exponent)
        return None


def _terms(literals: Sequence[str]) -> Iterator[Term]:
    for literal in literals:
        with suppress(LanguageError):  # the engine reports it
            yield parse_literal(literal)


def symbol_of(name: Node, power: Node) -> str:
    symbol = _SYMBOLS.get(str(name), str(name))
    if UNITS[symbol].power == 1 and power == 2:
        return raised(symbol, 2)
    return symbol


def _with_power(symbol: str, power: int) -> str:
    """ "The area, to the nearest centimetre" is in square centimetres."""
    if UNITS[symbol].power == power:
        return symbol
    return raised(UNITS[symbol].base, power)


def _kind(node: Node) -> str:
    if isinstance(node, Term) and node.head in PREDICATES:
        return PREDICATES[node.head].kind
    return ""


def _has_a_unit(node: Node) -> bool:
    return isinstance(node, Term) and node.head == "Unit"


def _is_measured(node: Node) -> bool:
    return _has_a_unit(node) or _kind(node) in ("measure", "shape")


def _is_angle(node: Node) -> bool:
    if not isinstance(node, Term):
        return False
    if node.head in _ALIKE or node.head == "Mul":
        return any(map(_is_angle, node.args))
    if node.head == "Div":
        return _is_angle(node.args[0]) and isinstance(node.args[1], Fraction)
    return node.head in _ANGLES and head(node.args[0]) != "Line"
