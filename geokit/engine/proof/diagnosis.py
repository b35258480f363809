"""Why there is no answer: which givens conflict, or what is known and what is missing."""

from __future__ import annotations

from geokit.engine.algebra import Contradiction
from geokit.engine.algebra.polynomials import unknowns
from geokit.engine.proof.entailment import minimal, solved_together
from geokit.engine.proof.notation import is_angle, write, write_number, write_value
from geokit.engine.state import State, facts_in
from geokit.engine.statements import Equation, quantities

MOST_LISTED = 8


def conflict(state: State) -> str:
    """The givens behind a contradiction, and the theorems that brought it out."""

    def conflicting(numbers: list[int]) -> bool:
        try:
            solved_together([state.facts[number].statement for number in numbers])
        except Contradiction:
            return True
        return False

    facts = state.behind(minimal(facts_in(state.conflict or 0), conflicting))
    givens = [write(fact.statement) for fact in facts if fact.kind == "given"]
    reasons = list(dict.fromkeys(fact.reason for fact in facts if fact.kind != "given"))
    if not state.figure.at and any("n-gon add up" in reason for reason in reasons):
        reasons.append("with no coordinates, taking the polygon to be convex")
    opening = (
        "these givens conflict"
        if len(givens) > 1
        else "this given is impossible"
        if givens
        else "the figure is impossible"
    )
    return f"{opening}: {', '.join(givens)}".rstrip(": ") + (f" (by {'; '.join(reasons)})" if reasons else "")


def shortfall(state: State) -> str:
    """What the search found, and which values would have been enough to finish."""
    algebra, goal = state.algebra, state.goal
    given = {
        fact.statement.left for fact in state.facts if fact.kind == "given" and isinstance(fact.statement, Equation)
    }
    found = [
        f"{write_value(quantity)} = {write_number(number)}{'°' * is_angle(quantity)}"
        for quantity in sorted(state.mentioned, key=lambda quantity: quantity in given)
        if (number := algebra.value(quantity)) is not None
    ]
    own = set(quantities(goal))
    free = {unknown for quantity in own for unknown in unknowns(algebra.fraction(quantity)[0])}
    linked = [q for q in state.mentioned if q not in own and not free.isdisjoint(unknowns(algebra.fraction(q)[0]))]
    linked += [
        q
        for waiting in algebra.waiting.values()
        if not free.isdisjoint(waiting.depends_on)
        for q in quantities(*waiting.equation)
    ]
    missing = [write_value(q) for q in dict.fromkeys(linked) if q not in own and algebra.value(q) is None]
    parts = [f"{write_value(goal)} is still unknown"]
    parts.append(f"it depends on {_some(missing)}, also unknown" if missing else "no fact ties it to the givens")
    return "; ".join(parts + [f"known: {_some(found)}"] * bool(found))


def _some(items: list[str]) -> str:
    return ", ".join(items[:MOST_LISTED]) + (
        f" and {len(items) - MOST_LISTED} more" if len(items) > MOST_LISTED else ""
    )
