"""What is stated beats what is drawn.

A tangent, a straight line, a point on a circle, a polygon's centre or an acute angle may be read off the coordinates
alone. Such an appearance gives way when the theorems find it in conflict with the stated measures.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from geokit import geometry
from geokit.attempts import Attempt
from geokit.engine import State, write
from geokit.engine.actions import first_state
from geokit.engine.algebra.misses import ROUNDED_GIVENS, Allowance
from geokit.engine.figure import Figure, centre_of
from geokit.engine.givens import Reading, read
from geokit.engine.givens.incidences import AS_DRAWN
from geokit.engine.model.families import read_in
from geokit.engine.model.measuring import Model
from geokit.engine.state import Claim, Fact, facts_in
from geokit.language.repair import is_goal, read_literals
from geokit.language.terms import conjuncts, head
from geokit.misreading import Revision, to_the_end
from geokit.parsing.questions import Question
from geokit.problem import Problem, ProblemError

# A stated 91° is no right angle, though givens may miss each other by as much.
CLOSELY = Allowance(share=0.005, degrees=0.25, overshoot=0.001)
DEAD_STRAIGHT = 0.1  # degrees
LOOKS_TRUE = 0.08  # by how much a claim may miss in a diagram that was drawn to fit it
INCIDENCES = (
    *("Collinear", "Concyclic", "Concurrent", "PointLiesOnLine", "PointLiesOnCircle", "IntersectAt", "Tangent"),
    *("InscribedIn", "CircumscribedTo", "IsChordOf", "IsDiameterOf"),
)
DRAWN_REASONS = (AS_DRAWN, "the figure shows this one")


class Appearance(NamedTuple):
    """It is denied by literals if it shapes the figure, and as a claim if it is a line of a proof."""

    words: str
    literals: tuple[str, ...] = ()
    claims: tuple[Claim, ...] = ()
    dead_straight: bool = False  # once it is denied, the diagram does not show which way the line bends


def overruled(problem: Problem, attempt: Attempt) -> Revision | None:
    """The problem without the appearances that its givens exclude; None if they exclude none."""
    state = attempt.solved or attempt.search.contradiction
    if state is None or not problem.points:
        return None
    appearances = [*_incidences(state.figure), *_claims(_grounds(state))]
    if not appearances:
        return None
    for rounding in (CLOSELY, ROUNDED_GIVENS):
        trial = _Trial(problem, appearances, rounding)
        end = trial.without([])
        if end.conflict is None:
            return None
        trial.appearances = list(dict.fromkeys([*appearances, *_claims(_grounds(end))]))
        if false := trial.culprits():
            revised, denied = _without(problem, false)
            seen = ", and that ".join(one.words for one in false)
            warning = f"the figure seems to show that {seen}, which the givens rule out"
            if not revised.points:
                warning += ", so its coordinates are set aside"
            reading, _ = read_in(revised)
            return Revision(revised, first_state(reading, denied=denied), warning)
    return None


@dataclass
class _Trial:
    problem: Problem
    appearances: list[Appearance]
    rounding: Allowance

    def without(self, false: list[Appearance]) -> State:
        """All that follows if these appearances are false and the others true."""
        revised, denied = _without(self.problem, false)
        believed = [claim for one in self.appearances for claim in one.claims]
        return to_the_end(read_in(revised)[0], denied, believed, self.rounding)

    def clears(self, false: list[Appearance]) -> bool:
        try:
            return self.without(false).conflict is None
        except ProblemError:  # the goal made sense only in the figure as it was drawn
            return False

    def culprits(self) -> list[Appearance]:
        """Where denying either of two would end the conflict, neither can be relied on."""
        everything = self.appearances
        if alone := [one for one in everything if self.clears([one])]:
            return alone
        if len(everything) < 2 or not self.clears(everything):
            return []
        needed = [one for one in everything if not self.clears([other for other in everything if other != one])]
        return needed if self.clears(needed) else everything


def _grounds(state: State) -> list[Fact]:
    """The facts behind a state's conflict, or else behind its answer."""
    support = state.algebra.support_of(state.goal) if state.conflict is None else state.conflict
    return state.behind(facts_in(support))


def _claims(facts: Iterable[Fact]) -> Iterator[Appearance]:
    for fact in facts:
        if fact.reason.endswith(DRAWN_REASONS):
            yield Appearance(write(fact.statement), claims=((fact.statement, fact.reason),))


def _incidences(figure: Figure) -> Iterator[Appearance]:
    drawing = figure.drawing
    for point, name in drawing.seen_on_circle:
        yield Appearance(f"{point} is on ⊙{name}", (f"NotOnCircle({point},Circle({centre_of(name)}))",))
    straight = list(drawing.betweens_as_drawn()) if drawing.seen_between else []
    for a, point, b in drawing.seen_between:
        line = set(figure.line(a, b))
        triples = {",".join(sorted(triple)) for triple in straight if point in triple and line.issuperset(triple)}
        literals = tuple(f"NotCollinear({triple})" for triple in sorted(triples))
        bend = 180 - geometry.angle(*figure.placed(a, point, b))
        yield Appearance(f"{point} is on {a}{b}", literals, dead_straight=bend < DEAD_STRAIGHT)


def _without(problem: Problem, appearances: list[Appearance]) -> tuple[Problem, frozenset[Claim]]:
    literals = dict.fromkeys(literal for one in appearances for literal in one.literals)
    denied = frozenset(claim for one in appearances for claim in one.claims)
    if any(one.dead_straight for one in appearances):
        problem = replace(problem, points={})
    return replace(problem, literals=(*problem.literals, *literals)), denied


def unstated(problem: Problem) -> list[str]:
    """The incidences that a diagram seems to show and no literal states, which a proof does without."""
    if not problem.points:
        return []
    literals = tuple(literal for literal in problem.literals if not is_goal(literal))
    reading = read(replace(problem, literals=(*literals, "Find(0)")))
    tangents = [write(statement) for statement, reason in reading.givens if reason == AS_DRAWN]
    figure = read(problem).figure  # which has only what is stated, as by naming where two lines meet
    stated = {f"{p} is on {a}{b}" for a, p, b in reading.figure.drawing.seen_between if p in figure.line(a, b)}
    return [*(seen.words for seen in _incidences(reading.figure) if seen.words not in stated), *tangents]


def looks_true(reading: Reading) -> bool:
    """Whether a diagram was drawn to fit the claim. That proves nothing, but it casts doubt on a counterexample."""
    at = reading.figure.drawing.coordinates
    size = abs(geometry.Box.around(at.values()).size) or 1
    places = {name: np.complex128(place / size) for name, place in at.items()}
    circles = [circle for circle in reading.figure.circles if circle.points and circle.centre in at]
    try:
        radii = {circle.name: abs(places[circle.centre] - places[circle.points[0]]) for circle in circles}
        return bool(Model(places, radii, within=LOOKS_TRUE, least=0).evaluate(reading.goal))
    except (KeyError, NotImplementedError):  # it is about a variable, or a point that is not drawn
        return False


def without_seeing(question: Question, seen: Iterable[str]) -> Question:
    """A proof may not take from the picture what it is to prove. `seen` are the literals that the picture gave."""
    versions = {}
    for name in ("stated", "alone", "supposed"):
        if version := getattr(question, name):
            only_seen = [literal for literal in seen if version.problem.literals.count(literal) == 1]
            problem, doubts = _for_a_proof(version.problem, only_seen)
            versions[name] = version._replace(problem=problem, warnings=(*version.warnings, *doubts))
    return question._replace(**versions)


def _for_a_proof(problem: Problem, seen: Iterable[str]) -> tuple[Problem, list[str]]:
    """A picture's points on lines and circles are givens, as in a textbook, unless such a thing is to be proved."""
    incidences = {literal for literal in seen if literal.startswith("PointLiesOn")}
    claims = [term.args[0] for term in read_literals(filter(is_goal, problem.literals))[0] if term.head == "Prove"]
    if not claims or not incidences:
        return problem, []
    if all(head(claim) not in INCIDENCES for claim in conjuncts(claims[-1])):
        return problem, ["which points lie on which lines and circles is taken from the picture"]
    return replace(problem, literals=tuple(one for one in problem.literals if one not in incidences)), []
