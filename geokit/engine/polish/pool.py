"""Every line that a proof might have. The search stopped at the first way to the goal, so the rules run on past it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from geokit.engine import clock
from geokit.engine.algebra import Contradiction
from geokit.engine.criteria import CRITERIA
from geokit.engine.definitions import ARRANGEMENT, MEANINGS
from geokit.engine.figure import Figure
from geokit.engine.givens.incidences import AS_DRAWN
from geokit.engine.polish import costs
from geokit.engine.proof.entailment import same_crossing
from geokit.engine.proof.lines import Proof, conjuncts
from geokit.engine.proof.notation import segments_in
from geokit.engine.proof.shortcuts import (
    CIRCLE_DEFINITION,
    SHORTCUTS,
    WORDING,
    meaning,
    rewordings,
    takes_the_circle_as_read,
)
from geokit.engine.state import State
from geokit.engine.statements import Equation, Relation, Statement, quantities
from geokit.engine.theorem import Theorem

ROUNDS = 3
MOST_CONCLUSIONS = 2500  # weighed in all; a count and not a time, so that the proof is the same on every run
MOST_TRIANGLES = 40  # in a larger figure, one round of the rules is too much
DEAREST = 3  # by `Theorem.cost`. Dearer theorems are matched only if the search needed them
FREE = (MEANINGS, ARRANGEMENT, SHORTCUTS, CRITERIA)
DRAWING = "connect_points"


class Line(NamedTuple):
    """As a line of a proof, but its premises are statements, which may be shown in any way."""

    statement: Statement
    kind: str
    reason: str
    theorem: Theorem | None
    premises: tuple[Statement, ...]
    cost: int


def _in_any_wording(statements: Sequence[Statement], figure: Figure) -> set[Statement]:
    meant = [*statements, *(meaning(statement, figure) for statement in statements)]
    turned = [Equation(one.right, one.left) for one in meant if isinstance(one, Equation)]
    return {*meant, *turned, *(right for one in meant for right in same_crossing(one, figure))}


def is_reordered(statement: Statement, claim: Statement) -> bool:
    """Whether two equations tie the same three or more quantities, as a·b = c·d and a/c = d/b do."""
    if not (isinstance(statement, Equation) and isinstance(claim, Equation)):
        return False
    tied = set(quantities(*claim))
    return len(tied) > 2 and tied == set(quantities(*statement))


class Pool:
    def __init__(self, start: State, solved: State, found: Proof, theorems: Sequence[Theorem]) -> None:
        self.state = solved.fork()  # it comes to know every value that the rules give
        self.state.algebra.cut_short = set()
        self.lines: dict[Line, None] = {}
        self.seen: set[tuple[Statement, str, tuple[Statement, ...]]] = set()
        self.takes_a_root = False
        self.left = MOST_CONCLUSIONS
        self.by_name = {theorem.name: theorem for theorem in theorems}
        self.claims = _in_any_wording(conjuncts(start.claim) if start.claim else (), start.figure)
        self.givens = _in_any_wording([fact.statement for fact in start.facts if fact.kind == "given"], start.figure)
        self.undrawn: dict[frozenset[str], Relation] = {}
        drawing = self.by_name.get(DRAWING)
        if drawing and drawing.rules:
            if len(start.figure.connected.triangles) <= MOST_TRIANGLES:
                self.state.figure = start.figure.connected
            if self.state.figure is not start.figure:
                self.undrawn = {frozenset(ends): Relation("segment", ends) for ends in start.figure.auxiliary}
                for segment in self.undrawn.values():
                    self._add(segment, "theorem", drawing.rules[0].reason, drawing, ())
        for fact in start.facts:  # what a diagram only seems to show counts if the proof that was found needed it
            if fact.kind == "given" and not fact.reason.endswith(AS_DRAWN):
                self._add(fact.statement, fact.kind, fact.reason, None, ())
        self.take(found)
        if len(self.state.figure.triangles) <= MOST_TRIANGLES:
            used = {line.theorem for line in found}
            wanted = [one for one in theorems if not one.chases and (one.cost <= DEAREST or one.name in used)]
            self._gather(sorted((one for one in wanted if one is not drawing), key=lambda one: one.cost))

    def take(self, proof: Proof) -> None:
        """The lines of a proof that was found, so that the cheapest way is never worse."""
        for line in proof:
            cited = [proof.lines[number].statement for number in line.premises]
            if line.reason not in WORDING:
                self._add(line.statement, line.kind, line.reason, self.by_name.get(line.theorem or ""), cited)

    def take_a_root(self) -> bool:
        """Sides of 5 and 12, or of 12 and 5, give one area. The way to it from either root needs the same lines."""
        algebra = self.state.algebra
        with suppress(Contradiction):
            algebra.settle()
            for unknown, roots in list(self.state.open_roots.items())[:1]:
                algebra.add(Equation(unknown, roots[0]), 0)
                algebra.settle()
                self.takes_a_root = True
        return self.takes_a_root

    def forget(self, theorem: str) -> None:
        self.lines = {line: None for line in self.lines if not line.theorem or line.theorem.name != theorem}

    def _gather(self, theorems: list[Theorem]) -> None:
        """Go round the theorems until a whole turn of them brings no news."""
        turn = [*FREE, *theorems]
        quiet = 0
        for theorem in turn * ROUNDS:
            quiet += 1
            for reason, statement, premises in self._conclusions(theorem):
                if self._take(statement, reason, None if theorem in FREE else theorem, premises):
                    quiet = 0
            with suppress(Contradiction):
                self.state.algebra.settle(combine=False)
            if self.left <= 0 or quiet == len(turn):
                return

    def _conclusions(self, theorem: Theorem) -> Iterator[tuple[str, Statement, Sequence[Statement]]]:
        """A rule holds back a match that is known, so it is shown a state that has forgotten those."""
        state = self.state
        known = {state.claim} & state.index.keys()
        if theorem is CRITERIA or theorem.name.endswith("_prove"):
            known.update(state.related("similar", "congruent"))
        if known:
            state = copy(state)
            state.index = {statement: n for statement, n in state.index.items() if statement not in known}
        for reason, match in theorem.rules:
            if reason not in WORDING:
                for statement, premises in list(match(state)):
                    self.left -= 1
                    if self.left < 0:
                        return
                    yield reason, statement, premises

    def _take(self, statement: Statement, reason: str, theorem: Theorem | None, premises: Sequence[Statement]) -> bool:
        clock.check()
        kind = "theorem" if theorem else "definition"
        if (statement, reason) in self.state.denied or statement[0] == statement[1]:
            return False
        conclusion = statement, reason, tuple(premises)
        if conclusion in self.seen or not self.state.holds(*premises):
            return False
        self.seen.add(conclusion)
        try:
            is_news = self.state.record(statement, kind, reason)
        except Contradiction:  # rounded or misread givens, of which the proof that was found has no need
            return False
        self._add(statement, kind, reason, theorem, premises)
        for wording in rewordings(statement, self.state.figure):
            if CIRCLE_DEFINITION in self.by_name or not takes_the_circle_as_read(wording):
                self._add(wording, kind, reason, theorem, premises, costs.REWORDING)
        return is_news

    def _begs_the_question(self, statement: Statement, premises: Sequence[Statement]) -> bool:
        is_a_test = statement[0] in ("similar", "congruent")
        says_it = statement in self.claims or any(is_reordered(statement, claim) for claim in self.claims)
        return says_it and self.givens.issuperset(premises) and not is_a_test

    def _add(
        self,
        statement: Statement,
        kind: str,
        reason: str,
        theorem: Theorem | None,
        premises: Sequence[Statement],
        extra: int = 0,
    ) -> None:
        premises = [premise for premise in premises if premise[0] != "segment"]
        cost = costs.of_algebra(premises) if kind == "algebra" else costs.of_a_rule(kind, reason, theorem)
        cost += extra + costs.TWO_TRIANGLES * (kind == "theorem" and statement[0] in ("similar", "congruent"))
        if kind == "theorem" and self._begs_the_question(statement, premises):
            cost += costs.BEGGING
        if statement[0] == "segment":
            cost = costs.DEFINITION
        elif self.undrawn and kind in ("theorem", "definition"):
            used = dict.fromkeys(segments_in(statement, *premises))
            premises += [self.undrawn[ends] for ends in used if ends in self.undrawn]
        self.lines[Line(statement, kind, reason, theorem, tuple(premises), cost)] = None
