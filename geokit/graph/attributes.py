"""What the algebra knows of a quantity, as the words of a node's attribute (GeoDRL, section 4.2.3)."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from geokit.engine import State
from geokit.engine.statements import Equation, Operation, Quantity, Value, asked_about
from geokit.graph.vocabulary import CLAIMS, COMMON_ANGLES, MEASURES


class Attributes:
    """How the equations tie quantities together, in terms that do not depend on which were solved for."""

    def __init__(self, state: State) -> None:
        algebra = self.algebra = state.algebra
        equations = [{quantity, *algebra.free_in(quantity)} for quantity in algebra.rows]
        equations += [set(waiting.depends_on) for waiting in algebra.waiting.values()]
        self.related = set().union(*equations)
        self.asked = set(asked_about(state.goal))
        wanted = {quantity for quantity in self.asked if state.known(quantity) is None}
        self.deciding = set(map(self._direction, wanted))
        self.linked = _linked_to(wanted, equations)

    def value_word(self, quantity: Quantity, value: float | None) -> str:
        """A common angle's measure, or else a replacement word."""
        if value is not None:
            if quantity.kind in ("angle", "arc") and round(value, 6) in COMMON_ANGLES:
                return str(round(value))
            return "number"
        if quantity not in self.related:
            return "unknown"
        if all(free.kind == "variable" for free in self.algebra.free_in(quantity)):
            return "expression"
        return "related"

    def mention_words(self, quantity: Quantity) -> Iterator[str]:
        """For a quantity that a fact or the goal mentions: its role for the goal, and whether it is known."""
        if quantity in self.asked:
            yield "goal"
        elif quantity in self.linked:
            yield "decides goal" if self._direction(quantity) in self.deciding else "linked to goal"
        if quantity.kind in MEASURES:
            status = "unknown" if self.algebra.value(quantity) is None else "known"
            yield f"{quantity.kind} {status}"

    def _direction(self, quantity: Quantity) -> Hashable:
        """The same for two quantities of which each is a linear function of the other."""
        numerator, _ = self.algebra.fraction(quantity)
        terms = sorted((term[0].key, factor) for term, factor in numerator.items() if term)
        return tuple((name, round(factor / terms[0][1], 6)) for name, factor in terms)


def _linked_to(wanted: set[Quantity], equations: list[set[Quantity]]) -> set[Quantity]:
    """These quantities, and every one that a chain of equations joins to them."""
    linked = set(wanted)
    while further := [equation for equation in equations if equation & linked and equation - linked]:
        linked.update(*further)
    return linked


def overall_words(state: State) -> Iterator[str]:
    """What [GRAPH] says: the kind of goal, the kind of figure, and the steps so far."""
    claim = state.claim
    if claim is None:
        yield from _goal_words(state.goal)
    elif isinstance(claim, Equation):
        yield "prove equation"
    elif claim.kind in CLAIMS:
        yield f"prove {claim.kind}"
    else:
        yield "prove other"
    if state.figure.is_exact:
        yield "exact figure"
    for name in state.steps:
        yield f"used {name}"
    if state.steps:
        yield f"just used {state.steps[-1]}"


def _goal_words(goal: Value) -> Iterator[str]:
    if isinstance(goal, Quantity):
        yield f"find {goal.kind}"
    elif isinstance(goal, Operation):
        if goal.operator == "/":
            yield "find ratio"
        elif goal.operator in ("sin", "cos", "tan"):
            yield "find function"
        for operand in goal.operands:
            yield from _goal_words(operand)
