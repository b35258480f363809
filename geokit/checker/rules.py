"""A definition or a theorem, checked by matching its rule again where nothing is known but the cited lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import product

from geokit.checker import algebra, numeric
from geokit.engine import Equation, Relation, State
from geokit.engine.algebra import Contradiction
from geokit.engine.auxiliary.kinds import is_let, with_points
from geokit.engine.figure import Figure
from geokit.engine.proof.entailment import same_crossing
from geokit.engine.proof.shortcuts import at_a_glance, chain_of, rewordings
from geokit.engine.statements import Operation, Statement, Value, claim_of, quantities
from geokit.engine.theorem import Rule
from geokit.geometry import Box
from geokit.geometry.tolerances import FLAT


def objection(
    rule: Rule, figures: Sequence[Figure], cited: Sequence[Statement], conclusion: Statement, goal: Value = 0
) -> str | None:
    """Why the rule does not give the conclusion in any of the figures; None if it does."""
    form = _unordered(conclusion)
    why = f"“{rule.reason}” does not give this from the cited lines"
    for figure, order in product(figures, (cited, cited[::-1])):  # a rule may take a pair of facts in either order
        known = [*order, *(right for statement in order for right in same_crossing(statement, figure))]
        try:
            state = _knowing(figure, known, conclusion, goal)
        except Contradiction:
            return "the cited lines contradict each other"
        try:
            matches = [
                premises
                for statement, premises in rule.match(state)
                if form in map(_unordered, (statement, *rewordings(statement, figure), *at_a_glance(statement)))
            ]
        except (LookupError, StopIteration, TypeError, ValueError, AttributeError):
            continue  # the line names a point, a circle or a shape that the figure lacks
        for premises in matches:
            if all(_holds(premise, known) for premise in premises):
                if not (needless := _needless(cited, premises, figure)):
                    return None
                why = algebra.padded_with(needless[0])
    return why


def objection_to_a_point(figure: Figure, definition: Statement, cited: Sequence[Statement]) -> str | None:
    """Any point may be added, if it has a new name and a place of its own."""
    try:
        name = definition[1][0]  # type: ignore[index]
        if name in figure.points:
            return f"there is already a point {name}"
        place = with_points(figure.at, [definition])[name]
    except (LookupError, TypeError, ValueError):
        return "it is no construction from the points that there are"
    if needless := [one for one in cited if not is_let(one)]:
        return algebra.padded_with(needless[0])
    gaps = [abs(place - other) for other in figure.at.values()]
    size = abs(Box.around(figure.at.values()).size)
    if not (figure.is_exact and FLAT * size < min(gaps) < size / FLAT):
        return "there is no such point, or it is one of the figure's own"
    return None


def _unordered(item: Statement | Value) -> Hashable:
    """Without the order of an equation's sides, terms and factors, which a mirror image of the figure may change."""
    if isinstance(item, Equation):
        return frozenset(map(_unordered, item))
    if not isinstance(item, Operation):
        return item
    if item.operator in ("+", "*"):
        return item.operator, frozenset(Counter(map(_unordered, chain_of(item.operator, item))).items())
    return item.operator, *map(_unordered, item.operands)


def draws_a_segment(statement: Statement) -> bool:
    return isinstance(statement, Relation) and statement.kind == "segment"


def _adds_to_the_figure(statement: Statement) -> bool:
    return draws_a_segment(statement) or is_let(statement)


def _needless(cited: Sequence[Statement], premises: Sequence[Statement], figure: Figure) -> list[Statement]:
    """The cited lines that are none of the rule's premises, and have no bearing on any."""
    wanted = [*premises, *(right for premise in premises for right in same_crossing(premise, figure))]
    return [one for one in algebra.unrelated(cited, wanted) if one not in premises and not _adds_to_the_figure(one)]


def _knowing(figure: Figure, cited: Sequence[Statement], conclusion: Statement, goal: Value) -> State:
    state = State(figure, goal if claim_of(goal) else 0)  # a definition is read backward only from a claim
    state.checking = True
    if isinstance(conclusion, Equation):
        state.mentioned.update(dict.fromkeys(quantities(*conclusion)))
    for statement in cited:
        state.record(statement, "given", "given")
    state.algebra.settle()
    return state


def _holds(premise: Statement, cited: Sequence[Statement]) -> bool:
    """The engine's algebra helped the rule to match, so its premises are confirmed without it."""
    if premise in cited or not isinstance(premise, Equation):
        return premise in cited
    return premise.left == premise.right or premise[::-1] in cited or numeric.objection(cited, [premise]) is None
