"""When a part may be chosen freely: only while nothing that has been said tells it from the others."""

from __future__ import annotations

from geokit.language import Node, Term, subterms
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.things import MeaningError, head, kind, letters, rewrite

_COMMUTING = ("Equals", "Add", "Mul", "MaxOf", "MinOf")


def are_interchangeable(discourse: Discourse, first: Node, second: Node) -> bool:
    """Whether the equations so far would say the same with the two swapped, as their sum does and their ratio not."""
    if head(first) != head(second):
        return False
    equations = {_in_one_order(fact) for fact in discourse.facts if fact.head == "Equals"}
    swap = {first: second, second: first}
    return all(_in_one_order(rewrite(each, lambda node: swap.get(node, node))) in equations for each in equations)


def _in_one_order(equation: Term) -> Term:
    def sort(node: Node) -> Node:
        if isinstance(node, Term) and node.head in _COMMUTING:
            return Term(node.head, tuple(sorted(node.args, key=str)))
        return node

    return Term("Equals", tuple(sorted(rewrite(equation, sort).args, key=str)))


def require_matched_sides(discourse: Discourse) -> None:
    """What is called "a side" of one polygon may be any, until a similar polygon has a side given too."""
    equations = [fact for fact, _ in discourse.memory.facts if fact.head == "Equals"]
    for fact, _ in discourse.memory.facts:
        if fact.head not in ("Similar", "Congruent") or any(key[0] == "corresponding" for key in discourse.known):
            continue
        given = [set(letters(part)) for part in subterms(*equations) if kind(part) == "line"]
        are_both_given = all(any(side < set(letters(shape)) for side in given) for shape in fact.args)
        if are_both_given and any(("any side", shape) in discourse.known for shape in fact.args):
            raise MeaningError("it is not clear which sides correspond")
