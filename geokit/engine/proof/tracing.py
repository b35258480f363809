"""From a solved state to a short proof: walk back from the goal, and work the algebra again in exact numbers."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from geokit.engine.algebra import Algebra, Contradiction
from geokit.engine.algebra.exact import Exact
from geokit.engine.proof.entailment import entails, needed_for, solved_together
from geokit.engine.proof.forms import recognised, written
from geokit.engine.proof.lines import Proof, ProofLine
from geokit.engine.proof.notation import parts_of
from geokit.engine.proof.routes import Route, Routes
from geokit.engine.proof.working import explain, is_label, size, valued_by
from geokit.engine.state import State, facts_in
from geokit.engine.statements import Equation, Quantity, Relation, Statement, Value, quantities, substitute

MOST_MERGED = 6  # lines cited at once; past this, a step of its own is easier to follow


class Traced(NamedTuple):
    proof: Proof
    exact: str
    theorems: tuple[str, ...]


def trace(state: State) -> Traced:
    """The proof of a solved state, its answer in exact form, and the actions that it uses."""
    if (value := state.value) is None:
        raise ValueError("the state is not solved")
    writer = _Writer(state)
    last, answer = writer.finish(value)
    lines = writer.lines
    _merge_copies(lines, _reading_order(lines, last))
    order = _reading_order(lines, last)
    position = {number: i for i, number in enumerate(order)}
    proof = []
    for line in map(lines.__getitem__, order):
        reason, worked = line.reason, None
        if line.kind == "algebra" and isinstance(line.statement, Equation):
            reason, worked = explain(line.statement, [lines[n].statement for n in line.premises])
        premises = tuple(sorted({position[n] for n in line.premises}))
        proof.append(ProofLine(line.statement, line.kind, reason, line.theorem, premises, worked))
    steps = {state.facts[fact].step for fact, n in writer.line_of.items() if n in position and lines[n].theorem}
    exact = f"{answer.form:.12g}" if isinstance(answer.form, float) else str(answer.form)
    return Traced(Proof(tuple(proof)), exact, tuple(state.steps[step - 1] for step in sorted(steps)))


def _reading_order(lines: list[ProofLine], last: int) -> list[int]:
    """The lines that the last one needs: the givens first, and then each just before it is used."""
    order: dict[int, None] = {}
    pending = [last]
    while pending:
        if missing := [n for n in lines[pending[-1]].premises if n not in order]:
            pending.append(min(missing, key=lambda n: (lines[n].kind != "algebra", n)))
        else:
            order[pending.pop()] = None
    return sorted(order, key=lambda n: (0, n) if lines[n].kind == "given" else (1, 0))


def _merge_copies(lines: list[ProofLine], order: list[int]) -> None:
    """Leave out a value that is only passed on: with AB = 5 and AB = CD, no line need say CD = 5 before it is used.

    Likewise with AB = x, solve for x at once, and not for AB first.
    """
    uses = Counter(premise for number in order for premise in lines[number].premises)

    def is_copy(line: ProofLine) -> bool:
        if line.kind != "algebra" or len(line.premises) != 2 or not valued_by(line.statement):
            return False
        return any(all(type(side) is Quantity for side in lines[n].statement) for n in line.premises)

    for number in (n for n in order if lines[n].kind == "algebra" and type(lines[n].statement[0]) is Quantity):
        premises = set(lines[number].premises)
        renames = is_copy(lines[number]) and all(is_label(lines[n].statement) for n in premises)
        for n in lines[number].premises:
            passed_on = uses[n] == 1 and (is_copy(lines[n]) or (renames and lines[n].kind == "algebra"))
            if passed_on and len(merged := premises - {n} | set(lines[n].premises)) <= MOST_MERGED:
                premises = merged
        lines[number] = replace(lines[number], premises=tuple(sorted(premises)))


class _Writer:
    """Writes lines as they are called for. Some turn out not to be needed, and are left behind."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.routes = Routes(state)
        self.lines: list[ProofLine] = []
        self.line_of: dict[int, int] = {}  # a fact's number → its line
        self.claims: dict[Statement, int] = {}
        self.values: dict[Quantity, tuple[Exact, int]] = {}  # with the line that gives each

    def finish(self, value: float) -> tuple[int, Exact]:
        """The line that answers the question, and the answer."""
        goal = self.state.goal
        claim, support = Equation(goal, value), self.state.algebra.support_of(goal)
        cited = self.lines_for(claim, self.routes.to(claim, support), support)
        left = self.work_out(claim, cited)
        if (stated := self.stated(claim)) is not None:
            return stated[1], stated[0]
        premises = self.premises_for(claim, left, cited)
        answer = self.exactly(goal, [self.lines[n].statement for n in premises])
        answer = recognised(Exact(value)) if answer is None else answer
        match [self.lines[n].statement for n in premises]:
            case [Equation(subject, number)] if subject == goal and not any(quantities(number)):
                return premises[0], answer
        return self.add_algebra(Equation(goal, written(answer)), premises), answer

    def add_algebra(self, claim: Equation, premises: Iterable[int]) -> int:
        self.lines.append(ProofLine(claim, "algebra", "", None, tuple(premises)))
        return len(self.lines) - 1

    def fact(self, number: int) -> int:
        """The line that states a fact, after the lines that it needs."""
        if number not in self.line_of:
            fact = self.state.facts[number]
            premises = [self.derive(*premise) for premise in self.routes.premises[number]]
            premises += map(self.fact, self.auxiliary_lines(number))
            self.line_of[number] = len(self.lines)
            self.lines.append(ProofLine(fact.statement, fact.kind, fact.reason, fact.theorem, tuple(premises)))
        return self.line_of[number]

    def auxiliary_lines(self, number: int) -> list[int]:
        """The facts that drew the segments which this fact speaks of."""
        state, fact = self.state, self.state.facts[number]
        drawn = [relation for relation in state.related("segment") if state.index[relation] < number]
        if not drawn or fact.statement in state.related("segment"):
            return []
        used = set()
        for statement in (fact.statement, *(claim for claim, _ in fact.premises)):
            for kind, points in parts_of(statement):
                loop = points + points[:1] if kind == "polygon" else points if kind in ("angle", "segment") else ()
                used |= set(map(frozenset, pairwise(loop)))
        return [state.index[relation] for relation in drawn if frozenset(relation.parts) in used]

    def derive(self, claim: Statement, route: Route, support: int) -> int:
        """The line that states a theorem's premise."""
        first, *rest = facts_in(route.facts)
        if isinstance(claim, Relation) or (not rest and self.state.facts[first].statement in (claim, claim[::-1])):
            return self.fact(first)
        if (stated := self.stated(claim)) is not None:
            return stated[1]
        if claim not in self.claims:
            cited = self.lines_for(claim, route, support)
            left = self.work_out(claim, cited)
            if (stated := self.stated(claim)) is not None:
                return stated[1]
            premises = self.premises_for(claim, left, cited)
            if len(premises) == 1 and self.lines[premises[0]].statement in (claim, claim[::-1]):
                return premises[0]
            self.claims[claim] = self.add_algebra(self.made_exact(claim, premises), premises)
        return self.claims[claim]

    def lines_for(self, claim: Equation, route: Route, support: int) -> list[int]:
        """The facts of a route. It can fail where givens are rounded or a root is open: then the search's own."""
        facts = self.state.facts
        statements = {n: facts[n].statement for n in facts_in(route.facts)}
        if route.facts != support and not entails(statements.values(), claim):
            return [self.fact(n) for n in needed_for(claim, {n: facts[n].statement for n in facts_in(support)})]
        return [self.fact(n) for n in (statements if route.stepwise else needed_for(claim, statements))]

    def stated(self, claim: Equation) -> tuple[Exact, int] | None:
        """The value and its line, if the claim is a value that has been found."""
        found = self.values.get(quantity) if (quantity := valued_by(claim)) else None
        return found if found and math.isclose(found[0], Algebra().value(claim.right) or 0, rel_tol=1e-7) else None

    def work_out(self, claim: Equation, cited: list[int]) -> list[int]:
        """Find one value at a time, as a student would, until the claim follows. Returns the lines not used up."""
        left = sorted(cited, key=lambda n: size(*self.lines[n].statement))  # the simplest equation goes first
        while wanted := self.unknown_in(*claim):
            for line in left if not isinstance(claim.left, Quantity) else ():
                match self.lines[line].statement:
                    case Equation(subject, other) if subject == claim.left and not self.unknown_in(other, claim.right):
                        return [line]  # sin ∠A = BC/AB gives sin ∠A outright
            if not (self.solve_alone(left, wanted) or self.solve_jointly(left, wanted)):
                break
        return left

    def premises_for(self, claim: Equation, left: list[int], cited: list[int]) -> list[int]:
        """What the claim itself follows from: the lines that are left, and the values found."""
        pool = {
            n: self.lines[n].statement for n in (*self.with_values([], claim)[1], *self.with_values(left)[1], *left)
        }
        return needed_for(claim, pool) if entails(pool.values(), claim) else cited

    def made_exact(self, claim: Equation, premises: list[int]) -> Equation:
        """A rule may ask for AB/CD = 1.1547…, which a proof writes as 2√3/3."""
        if not isinstance(claim.right, float):
            return claim
        number = self.exactly(claim.left, [self.lines[n].statement for n in premises])
        return claim if number is None else Equation(claim.left, written(number))

    def unknown_in(self, *values: Value) -> list[Quantity]:
        return list({quantity: None for quantity in quantities(*values) if quantity not in self.values})

    def with_values(self, lines: Iterable[int], also: Iterable[Value] = ()) -> tuple[list[Statement], list[int]]:
        """The statements of some lines with known values put in, and the lines that give those values."""
        statements = [self.lines[line].statement for line in lines]
        mentioned = quantities(*also, *(side for s in statements if isinstance(s, Equation) for side in s))
        known = {quantity: self.values[quantity] for quantity in mentioned if quantity in self.values}
        numbers: dict[Quantity, Value] = {quantity: number for quantity, (number, _) in known.items()}
        filled = [Equation(*(substitute(x, numbers) for x in s)) if isinstance(s, Equation) else s for s in statements]
        return filled, [line for _, line in known.values()]

    def solve_alone(self, left: list[int], wanted: list[Quantity]) -> bool:
        """Use up an equation that has one unknown, a wanted one if possible."""
        equations = {n: self.unknown_in(*s) for n in left if isinstance(s := self.lines[n].statement, Equation)}
        ready = [(line, unknowns[0]) for line, unknowns in equations.items() if len(unknowns) == 1]
        for line, unknown in sorted(ready, key=lambda pair: pair[1] not in wanted):
            bounds = [other for other in left if self.lines[other].statement[1] == (unknown,)]
            if self.solve_for(unknown, [line, *bounds]):
                left.remove(line)
                return True
        return False

    def solve_jointly(self, left: list[int], wanted: list[Quantity]) -> bool:
        """Find the value that takes the fewest equations."""
        useful = [n for n in left if isinstance(s := self.lines[n].statement, Relation) or self.unknown_in(*s)]
        statements, _ = self.with_values(useful)
        try:
            algebra = solved_together(statements)
        except Contradiction:
            return False
        found = {q: facts_in(row.support) for q, row in algebra.rows.items() if algebra.value(q) is not None}
        if not found:
            return False
        first = min(found, key=lambda q: (len(found[q]), q.kind != "variable", q not in wanted, q.kind != "radius"))
        needed = needed_for(
            Equation(first, algebra.value(first) or 0), {useful[i]: statements[i] for i in found[first]}
        )
        return self.solve_for(first, needed) or self.solve_for(first, useful)

    def solve_for(self, unknown: Quantity, lines: list[int]) -> bool:
        first = self.lines[lines[0]].statement
        if valued_by(first) is unknown and isinstance(first, Equation):  # the line states the value as it is
            plain = isinstance(first.right, int | Fraction)
            number = Exact(first.right) if plain else self.exactly(first.right, [])
            if number is not None:
                self.values[unknown] = number, lines[0]
            return number is not None
        statements, value_lines = self.with_values(lines)
        if (number := self.exactly(unknown, statements)) is not None:
            line = self.add_algebra(Equation(unknown, written(number)), (*lines, *value_lines))
            self.values[unknown] = number, line
        return number is not None

    @staticmethod
    def exactly(value: Value, statements: list[Statement]) -> Exact | None:
        try:
            found = solved_together(statements, Exact).value(value)
        except Contradiction:
            return None
        return None if found is None else recognised(Exact(found))
