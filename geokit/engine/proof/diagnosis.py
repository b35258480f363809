"""Why there is no answer: which givens conflict, or what is known and what is missing."""

import math

from geokit.engine.algebra.polynomials import unknowns
from geokit.engine.proof.entailment import minimal, solved_together
from geokit.engine.proof.lines import with_unit
from geokit.engine.proof.notation import write, write_value
from geokit.engine.state import Fact, State, facts_in
from geokit.engine.statements import Quantity, quantities

MOST_LISTED = 8


def behind_conflict(state: State) -> list[Fact]:
    """The facts that a contradiction cannot do without, and all that they rest on."""

    def conflicting(numbers: list[int]) -> bool:
        statements = [state.facts[number].statement for number in numbers]
        return solved_together(statements, rounded=state.algebra.rounded) is None

    return state.behind(minimal(facts_in(state.conflict or 0), conflicting))


def conflict(state: State) -> str:
    """The givens behind a contradiction, and the theorems that brought it out."""
    facts = behind_conflict(state)
    givens = [write(fact.statement) for fact in facts if fact.kind == "given"]
    reasons = list(dict.fromkeys(fact.reason for fact in facts if fact.kind != "given"))
    if len(givens) > 1:
        message = f"these givens conflict: {', '.join(givens)}"
    elif givens:
        message = f"this given is impossible: {givens[0]}"
    else:
        message = "the figure is impossible"
    if reasons:
        message += f" (using: {'; '.join(reasons)})"
    return message


def shortfall(state: State) -> str:
    """What the search found, and which values would have been enough to finish."""
    if state.claim is not None:
        return "; ".join([f"the theorems do not show that {write(state.claim)}", *state.cut_short])
    if _is_undefined(state):
        return f"{write_value(state.goal)} has no value: it divides by zero, or takes the root of a negative number"
    parts = [f"{write_value(state.goal)} is still unknown"]
    if missing := list(map(write_value, _missing(state))):
        parts.append(f"it depends on {_some(missing)}, also unknown")
    else:
        parts.append("no fact ties it to the givens")
    if known := _known(state):
        parts.append(f"known: {_some(known)}")
    if state.cut_short:
        parts.append(f"the search was cut short: {', and '.join(state.cut_short)}")
    return "; ".join(parts)


def _is_undefined(state: State) -> bool:
    try:
        above, _ = state.algebra.fraction(state.goal)
        if not all(map(math.isfinite, above.values())):
            raise OverflowError
    except OverflowError as error:
        state.algebra.note_overflow(error)
    except (ZeroDivisionError, ValueError):
        return True
    return False


def _missing(state: State) -> list[Quantity]:
    """The unknown quantities that share an unknown with the goal."""
    algebra = state.algebra

    def unknowns_of(quantity: Quantity) -> set[Quantity]:
        return set(unknowns(algebra.fraction(quantity)[0]))

    own = set(quantities(state.goal))
    free = set().union(*map(unknowns_of, own))
    linked = [quantity for quantity in state.mentioned if free & unknowns_of(quantity)]
    for waiting in algebra.waiting.values():
        if not free.isdisjoint(waiting.depends_on):
            linked += quantities(*waiting.equation)
    return [q for q in dict.fromkeys(linked) if q not in own and algebra.value(q) is None]


def _known(state: State) -> list[str]:
    """The values that were worked out, and then those that were given."""
    given = {fact.statement[0] for fact in state.facts if fact.kind == "given"}
    known = []
    for quantity in sorted(state.mentioned, key=lambda quantity: quantity in given):
        number = state.known(quantity)
        if number is not None:
            known.append(f"{write_value(quantity)} = {with_unit(number, quantity)}")
    return known


def _some(items: list[str]) -> str:
    text = ", ".join(items[:MOST_LISTED])
    if len(items) > MOST_LISTED:
        text += f" and {len(items) - MOST_LISTED} more"
    return text
