""" "△ABC ≅ △DEF" says which vertices correspond. "Triangles ABC and DEF are congruent" often does not mean to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from geokit.language import Term, parse_literal
from geokit.language.terms import head, names
from geokit.parsing.questions import Version


def other_orders(version: Version) -> Iterator[Version]:
    """A claim in words that two triangles are alike, with each other order of the second one's vertices."""
    if not version.goal.startswith(("Prove(Similar(", "Prove(Congruent(")):
        return
    (claim,) = parse_literal(version.goal).args
    assert isinstance(claim, Term)
    first, second = claim.args
    problem = version.problem
    mentions = list(re.finditer(r"\s*".join(map(re.escape, names(second))), problem.text))
    if head(second) != "Triangle" or not mentions:
        return
    before, after = problem.text[: mentions[-1].start()], problem.text[mentions[-1].end() :]
    sentence = before.rpartition(".")[2] + after.partition(".")[0]
    if f"are {claim.head.lower()}" not in sentence.lower():  # "is similar to" keeps the order, as the symbol does
        return
    for order in list(permutations(names(second)))[1:]:
        goal = str(Term("Prove", (Term(claim.head, (first, Term("Triangle", order))),)))
        literals = tuple(goal if literal == version.goal else literal for literal in problem.literals)
        note = f"{''.join(names(first))} corresponds to {''.join(order)}, and not to {''.join(names(second))} in order"
        reordered = replace(problem, literals=literals, text=before + "".join(order) + after)
        yield version._replace(problem=reordered, warnings=(*version.warnings, note), goal=goal)
