"""From literals to a figure, givens and a goal: first what is drawn, then what is said about it."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple, cast

from geokit.engine.figure import Figure, corner_at
from geokit.engine.figure.circles import SUBSCRIPTS
from geokit.engine.givens import shapes
from geokit.engine.givens.claims import claim
from geokit.engine.givens.context import Context, UnclearError
from geokit.engine.givens.descriptions import descriptions
from geokit.engine.givens.incidences import add_incidences, as_drawn, sketch
from geokit.engine.givens.measures import measure
from geokit.engine.givens.misplaced import misplaced
from geokit.engine.givens.relations import statements
from geokit.engine.model.configuration import Configuration
from geokit.engine.statements import (
    Equation,
    Quantity,
    Relation,
    Statement,
    Value,
    claim_of,
    quantities,
    rotations,
    truth,
)
from geokit.language.predicates import GOALS
from geokit.language.repair import read_literals
from geokit.language.terms import Node, Term, argument_of, conjuncts, names, rewrite, subterms
from geokit.problem import Problem, ProblemError

_POINT_NAME = re.compile(r"(?<=[(,])\s*[A-Z][0-9']*(?=[,)])")


class Reading(NamedTuple):
    """Until its figure has all its points placed, only the model may rely on it: the order on its lines is a guess."""

    figure: Figure
    givens: list[tuple[Statement, str]]  # each with the reason that a proof cites
    goal: Value
    warnings: list[str]
    context: Context
    places: dict[Statement, int]  # where each given stands in the question

    @property
    def points(self) -> list[str]:
        return sorted({*self.figure.points, *(circle.centre for circle in self.figure.circles)})

    def placed_at(self, configuration: Configuration) -> "Reading":
        """The same problem, in the arrangement of a model's points."""
        context = copy(self.context)
        model = {name: place.conjugate() for name, place in configuration.points.items()}  # y grows downward
        context.figure = self.figure.placed_at(model, configuration.fit == "exact")
        return _stated(context)


def read(problem: Problem, choices: Sequence[int] = ()) -> Reading:
    """`choices` settle what the literals leave open: see `Context.choose`."""
    terms, warnings = read_literals(problem.literals)
    terms = _concentric_apart(terms)
    question = _question(problem, terms, warnings)
    given = {part for term in terms if term.head not in GOALS for part in conjuncts(term) if isinstance(part, Term)}
    facts = sorted(given, key=_nameless_order)
    places = {term: place for place, term in enumerate(dict.fromkeys(terms))}
    terms = [*facts, question]
    context = Context(sketch(problem, terms), terms, choices)
    context.doubts += warnings
    context.places = places
    add_incidences(context)
    if problem.points and (point := misplaced(context.drawing)) in problem.points:
        others = {name: place for name, place in problem.points.items() if name != point}
        reading = read(replace(problem, points=others), choices)
        reading.context.doubts.append(f"{point} is placed as stated, and not where the diagram shows it")
        return _stated(reading.context)
    return _stated(context)


def _stated(context: Context) -> Reading:
    *facts, question = context.terms
    warnings = list(context.doubts)
    stated: list[Statement] = []
    places: dict[Statement, int] = {}
    for term in facts:
        try:
            own = list(statements(context, term))
            stated += own
            warnings += _flat_angles(term, own)
            places |= dict.fromkeys(own, context.places.get(term, len(facts)))
        except UnclearError as error:
            warnings.append(f"set aside {term}: {error}")
    try:
        if question.head == "Prove":
            goal: Value = truth(claim(context, question.args[0]))
        else:
            goal = _asked(context, question.args[0])
    except UnclearError as error:
        raise ProblemError("; ".join([f"the goal {question} is unclear: {error}", *warnings])) from None
    stated += descriptions(context)
    stated += dict.fromkeys(context.implied)

    context.drawing.spokes += _closing_chords(context.figure, claim_of(goal))
    givens = [(statement, "given") for statement in stated]
    givens += as_drawn(context.figure, stated)
    givens.sort(key=lambda given: _count_quantities(given[0]))  # plain values spare later algebra
    warnings += _doubts_about(context.figure)
    return Reading(context.figure, givens, goal, warnings, context, places)


def _closing_chords(figure: Figure, claim: Statement | None) -> list[tuple[str, str]]:
    """PA·PB = PC·PD is shown by similar triangles, which the chords between those ends close."""
    if not isinstance(claim, Equation):
        return []
    segments = [set(part.names) for part in set(quantities(*claim)) if part.kind == "length"]
    if len(segments) < 3 or not (shared := set.intersection(*segments)):
        return []
    ends = set.union(*segments) - shared
    if not any(ends <= set(circle.points) for circle in figure.circles):
        return []
    return list(combinations(sorted(ends), 2))


def _flat_angles(term: Term, own: list[Statement]) -> Iterator[str]:
    """A straight angle is read as 180, so a conflict about one would not say which it is."""
    for left, right in own:
        if left in (0, 180) and left != right and "Angle(" in str(term):
            yield f"{left} is the angle in {term}, whose points are in line"


def _asked(context: Context, node: Node) -> Value:
    """An angle that is given as over 180° is asked for as that. With no diagram, a polygon's ∠D is inside it."""
    goal = measure(context, node)
    if not isinstance(goal, Quantity) or goal.kind != "angle":
        return goal
    if 180 < shapes.numbers(context).get(goal, 0) < 360:
        return 360 - goal
    vertex, *others = names(argument_of(node, "MeasureOf"))
    if others or context.drawing.coordinates:
        return goal
    figure = context.figure
    for polygon in context.drawing.polygons:
        if len(polygon) > 3 and vertex in polygon and figure.angle(*corner_at(polygon, vertex)) == goal:
            if figure.placed(*polygon):
                return figure.interior_angle(polygon, vertex)
            (turned,) = (turned for turned in rotations(polygon) if turned[0] == vertex)
            return 180 - Quantity("corner", turned) * (180 - goal)
    return goal


def _question(problem: Problem, terms: list[Term], warnings: list[str]) -> Term:
    goals = list(dict.fromkeys(term for term in terms if term.head in GOALS))
    if not goals:
        cause = "there is no goal: add a literal such as Find(x) or Prove(Equals(AB,CD))"
        if problem.text.strip():  # the parser's warnings say why
            cause = "the text is not answered"
        raise ProblemError("; ".join([cause, *warnings]))
    if len(goals) > 1:
        warnings.append(f"there are {len(goals)} goals, and only the last, {goals[-1]}, is answered")
    return goals[-1]


def _nameless_order(term: Term) -> tuple[str, str]:
    """Rounded givens can disagree. Neither the file's order nor names should pick the winner."""
    text = str(term)
    return _POINT_NAME.sub("", text), text


def _concentric_apart(terms: list[Term]) -> list[Term]:
    """Circle(O, 5) and Circle(O, 3) are two circles: the larger keeps the name, the next is O₂."""
    radii: dict[Node, set[Fraction]] = {}
    for part in subterms(*terms):
        match part:
            case Term("Circle", (centre, Fraction() as radius)):
                radii.setdefault(centre, set()).add(radius)
    if all(len(found) == 1 for found in radii.values()):
        return terms

    def renamed(node: Node) -> Node:
        match node:
            case Term("Circle", (str(centre), Fraction() as radius)):
                larger = sum(other > radius for other in radii[centre])
                return Term("Circle", (centre + SUBSCRIPTS[larger - 1 : larger], radius))
        return node

    return [cast(Term, rewrite(term, renamed)) for term in terms]


def _doubts_about(figure: Figure) -> Iterator[str]:
    for a, point, b in figure.drawing.betweens:
        is_drawn = figure.drawing.coordinates.keys() >= {a, point, b}
        if is_drawn and point in figure.line(a, b) and point not in figure.between(a, b):
            yield f"{point} is said to lie between {a} and {b}, but the coordinates put it outside"
            break


def _count_quantities(statement: Statement) -> int:
    if isinstance(statement, Relation):
        return 0
    return len(list(quantities(*statement)))
