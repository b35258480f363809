"""From literals to a figure, givens and a goal: first what is drawn, then what is said about it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from geokit.engine.figure import Figure
from geokit.engine.figure.circles import SUBSCRIPTS
from geokit.engine.givens.context import Context, UnclearError
from geokit.engine.givens.incidences import add_incidences, as_drawn, sketch
from geokit.engine.givens.measures import measure
from geokit.engine.givens.relations import descriptions, statements
from geokit.engine.statements import Relation, Statement, Value, quantities
from geokit.language import Node, Term, read_literals, subterms
from geokit.problem import Problem, ProblemError

__all__ = ["Reading", "read"]

_NAMES = re.compile(r"(?<=[(,])\s*[A-Z][0-9']*(?=[,)])")


class Reading(NamedTuple):
    figure: Figure
    givens: list[tuple[Statement, str]]  # each with the reason that a proof cites
    goal: Value
    warnings: list[str]


def read(problem: Problem) -> Reading:
    terms, warnings = read_literals(problem.literals)
    terms = _concentric_apart(terms)
    goals = list(dict.fromkeys(term for term in terms if term.head == "Find"))
    if not goals:
        advice = "ask for something, as in “Find x.”" if problem.text.strip() else "add a literal such as Find(x)"
        raise ProblemError("; ".join([f"there is no goal: {advice}", *warnings]))
    if len(goals) > 1:
        warnings.append(f"there are {len(goals)} goals, and only the last, {goals[-1]}, is answered")
    # Rounded givens can disagree a little. Neither the file's order nor the points' names should pick the winner.
    facts = sorted(
        {term for term in terms if term.head != "Find"}, key=lambda t: (_NAMES.sub("", text := str(t)), text)
    )
    context = Context(sketch(problem, [*facts, goals[-1]]), [*facts, goals[-1]])
    add_incidences(context)

    givens: list[tuple[Statement, str]] = []
    for term in facts:
        try:
            givens += [(statement, "given") for statement in statements(context, term)]
        except UnclearError as error:
            warnings.append(f"set aside {term}: {error}")
    try:
        goal = measure(context, goals[-1].args[0])
    except UnclearError as error:
        raise ProblemError("; ".join([f"the goal {goals[-1]} is unclear: {error}", *warnings])) from None
    givens += [(statement, "given") for statement in [*descriptions(context), *context.implied]]
    givens += as_drawn(context, [statement for statement, _ in givens])
    givens.sort(key=lambda given: _plainness(given[0]))
    warnings += islice(_out_of_order(context.figure), 1)
    for circle in context.figure.circles:
        if circle.assumed and len(circle.points) > 2:
            warnings.append(
                f"with no coordinates, {', '.join(circle.points)} are taken to go round the circle in order"
            )
    return Reading(context.figure, givens, goal, [*warnings, *dict.fromkeys(context.doubts)])


def _concentric_apart(terms: list[Term]) -> list[Term]:
    """Circle(O, 5) and Circle(O, 3) are two circles: the larger keeps the name, and the next is O₂."""
    radii: dict[Node, set[Fraction]] = {}
    for part in (part for term in terms for part in subterms(term)):
        match part:
            case Term("Circle", (centre, Fraction() as radius)):
                radii.setdefault(centre, set()).add(radius)

    def renamed(term: Term) -> Term:
        match term:
            case Term("Circle", (str(centre), Fraction() as radius)):
                larger = sum(other > radius for other in radii[centre])
                return Term("Circle", (centre + SUBSCRIPTS[larger - 1 : larger], radius))
        return Term(term.head, tuple(renamed(arg) if isinstance(arg, Term) else arg for arg in term.args))

    return list(map(renamed, terms)) if any(len(found) > 1 for found in radii.values()) else terms


def _out_of_order(figure: Figure) -> Iterator[str]:
    for a, point, b in figure.drawing.betweens:
        if point in figure.line(a, b) and point not in figure.between(a, b):
            source = "the coordinates" if figure.placed(a, point, b) else "other givens"
            yield f"{point} is said to lie between {a} and {b}, but {source} put it outside"


def _plainness(statement: Statement) -> int:
    """Plain values go first, so that later equations meet as few unknowns as can be."""
    if isinstance(statement, Relation):
        return 0
    return len(list(quantities(*statement)))
