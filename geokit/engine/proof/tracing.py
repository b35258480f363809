"""From a solved state to a short proof: walk back from the goal, and work the algebra again in exact numbers."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from geokit.engine import clock
from geokit.engine.algebra import Algebra
from geokit.engine.algebra.exact import Exact
from geokit.engine.proof.entailment import Values, entails, filled_in, needed_for, solved_together
from geokit.engine.proof.folding import fold, without_renaming
from geokit.engine.proof.forms import recognised, written
from geokit.engine.proof.lines import Proof, ProofLine
from geokit.engine.proof.notation import points_of, segments_in
from geokit.engine.proof.rearranging import size
from geokit.engine.proof.routes import Route, Routes
from geokit.engine.proof.shortcuts import COMMON, radii_drawn
from geokit.engine.proof.working import explain, is_label, valued_by
from geokit.engine.state import State, facts_in
from geokit.engine.statements import (
    ORDERS,
    Equation,
    Quantity,
    Relation,
    Statement,
    Value,
    quantities,
    quantities_in,
    substitute,
)

SAME_VALUE = 1e-7  # relative: between the search's floating point and the proof's exact number
MOST_RIVALS = 8  # unknowns of a system that are compared, to solve first for the easiest
MOST_MERGED = 6  # lines cited at once; past this, a step of its own is easier to follow


class Traced(NamedTuple):
    proof: Proof
    exact: str | None  # a claim has none
    theorems: tuple[str, ...]


class Found(NamedTuple):
    """A value, and the line that gives it."""

    number: Exact
    line: int


def trace(state: State, *, working: bool = True) -> Traced:
    """The proof of a solved state, its answer in exact form, and the actions that it uses.

    A proof that no one will read can do without the `working` beside its algebra.
    """
    value = state.value
    if value is None:
        raise ValueError("the state is not solved")
    writer = _ProofWriter(state, MOST_RIVALS if working else 1)
    exact = None
    if state.claim is None:
        answer, last = writer.finish(value)
        exact = f"{answer.form:.12g}" if isinstance(answer.form, float) else str(answer.form)
    else:
        last = writer.conclude(state.claim)
    lines = writer.lines
    moved = fold(lines, _reading_order(lines, last, state.places)) if working else []
    _merge_copies(lines, _reading_order(lines, last, state.places))
    order = _reading_order(lines, last, state.places)
    position = {number: i for i, number in enumerate(order)}
    finished = [_finished(lines[number], position) for number in order]
    proof = Proof(tuple([_with_working(line, finished) for line in finished] if working else finished))
    proof = without_renaming(proof, radii_drawn(state.goal, state.figure))
    used = [state.facts[fact] for fact, number in writer.line_of.items() if number in position or number in moved]
    steps = sorted({fact.step for fact in used if fact.theorem})
    return Traced(proof, exact, tuple(state.steps[step - 1] for step in steps))


def _finished(line: ProofLine, position: dict[int, int]) -> ProofLine:
    """Citing the lines by their places in the proof."""
    premises = tuple(sorted({position[n] for n in line.premises}))
    return ProofLine(line.statement, line.kind, line.reason, line.theorem, premises, line.worked, formula=line.formula)


def _with_working(line: ProofLine, lines: list[ProofLine]) -> ProofLine:
    if line.kind != "algebra" or not isinstance(line.statement, Equation):
        return line
    return replace(line, **explain(line.statement, [lines[n].statement for n in line.premises])._asdict())


def _reading_order(lines: list[ProofLine], last: int, places: Mapping[Statement, int]) -> list[int]:
    """The lines that the last one needs: the givens as asked, what is drawn, and then each just before it is used."""
    depths: list[int] = []  # the longest argument goes first, so that a short one is not left waiting
    for line in lines:
        depths.append(max((depths[n] for n in line.premises), default=0) + (line.kind != "given"))
    order: dict[int, None] = {}
    pending = [last]
    while pending:
        if missing := [n for n in lines[pending[-1]].premises if n not in order]:
            pending.append(
                min(missing, key=lambda n: (lines[n].kind != "algebra" and not lines[n].formula, -depths[n], n))
            )
        else:
            order[pending.pop()] = None
    givens = [n for n in order if lines[n].kind == "given"]
    givens.sort(key=lambda n: (places.get(lines[n].statement, math.inf), n))
    first = givens + [n for n in order if lines[n].statement[0] == "segment"]
    return first + [n for n in order if n not in first]


def _merge_copies(lines: list[ProofLine], order: list[int]) -> None:
    """Leave out a value that is only passed on: with AB = 5 and AB = CD, no line need say CD = 5 before it is used.

    Likewise with AB = x, solve for x at once, and not for AB first.
    """
    uses = Counter(premise for number in order for premise in lines[number].premises)
    variables = {q for n in order for q in quantities_in(lines[n].statement) if q.kind == "variable"}

    def is_copy(line: ProofLine) -> bool:
        if line.kind != "algebra" or len(line.premises) != 2 or not valued_by(line.statement):
            return False
        return any(all(type(side) is Quantity for side in lines[n].statement) for n in line.premises)

    for number in order:
        line = lines[number]
        if line.kind != "algebra" or type(line.statement[0]) is not Quantity:
            continue
        premises = set(line.premises)
        renames = is_copy(line) and all(is_label(lines[n].statement) for n in premises)
        for n in line.premises:
            if lines[n].kind != "algebra" or lines[n].statement[0] in variables:
                continue  # the question's own unknowns are always shown
            passed_on = is_copy(lines[n]) or renames
            merged = (premises - {n}) | set(lines[n].premises)
            if passed_on and uses[n] == 1 and len(merged) <= MOST_MERGED:
                premises = merged
        if premises != set(line.premises):
            lines[number] = replace(line, premises=tuple(sorted(premises)))


class _ProofWriter:
    """Writes lines as they are called for. Some turn out not to be needed, and are left behind."""

    def __init__(self, state: State, rivals: int) -> None:
        self.state = state
        self.rivals = rivals
        self.rounded = state.algebra.rounded
        self.routes = Routes(state)
        self.lines: list[ProofLine] = []
        self.line_of: dict[int, int] = {}  # a fact's number → its line
        self.claims: dict[Statement, int] = {}
        self.values: dict[Quantity, Found] = {}

    def finish(self, value: float) -> Found:
        """The answer, and the line that gives it."""
        goal = self.state.goal
        claim = Equation(goal, value)
        support = self.state.algebra.support_of(goal)
        cited = self.lines_for(claim, self.routes.to(claim, support), support)
        left = self.work_out(claim, cited)
        if stated := self.stated(claim):
            return stated
        premises = self.premises_for(claim, left, cited)
        statements = self.statements(premises)
        answer = _exactly(goal, statements, self.rounded)
        if answer is None:
            answer = recognised(Exact(value))
        match statements:
            case [Equation(subject, number)] if subject == goal and not any(quantities(number)):
                return Found(answer, premises[0])
        return Found(answer, self.add_algebra(Equation(goal, written(answer)), premises))

    def conclude(self, claim: Statement) -> int:
        """The line that states the claim, in the very words of the goal."""
        support = self.state.algebra.support_of(self.state.goal)
        if not support and isinstance(claim, Equation):
            return self.add_algebra(claim, ())
        line = self.derive(claim, self.routes.to(claim, support), support)
        if isinstance(claim, Equation) and self.lines[line].statement != claim:
            if self.lines[line].kind == "given":
                return self.add_algebra(claim, [line])
            if self.lines[line].kind == "algebra" or self.lines[line].statement == claim[::-1]:
                self.lines[line] = replace(self.lines[line], statement=claim)
                return line
            return self.add_algebra(claim, [line])
        return line

    def statements(self, lines: Iterable[int]) -> list[Statement]:
        return [self.lines[n].statement for n in lines]

    def add_algebra(self, claim: Equation, premises: Iterable[int]) -> int:
        self.lines.append(ProofLine(claim, "algebra", "substitution", None, tuple(premises)))
        return len(self.lines) - 1

    def fact(self, number: int) -> int:
        """The line that states a fact, after the lines that it needs."""
        if number not in self.line_of:
            fact = self.state.facts[number]
            premises = []
            for premise in self.routes.premises[number]:
                if premise.support:
                    premises.append(self.derive(*premise))
                elif fact.statement[0] in ("similar", "congruent"):
                    premises += self.in_common(premise.claim)
            premises += map(self.fact, self.auxiliary_lines(number))
            premises += map(self.fact, self.auxiliary_points(number))
            self.line_of[number] = len(self.lines)
            self.lines.append(ProofLine(fact.statement, fact.kind, fact.reason, fact.theorem, tuple(premises)))
        return self.line_of[number]

    def in_common(self, claim: Statement) -> list[int]:
        """A test of two triangles names the side or the angle that they share, too."""
        part = claim[0]
        if not isinstance(part, Quantity) or part.kind not in COMMON:
            return []
        if claim not in self.claims:
            self.claims[claim] = len(self.lines)
            self.lines.append(ProofLine(claim, "definition", COMMON[part.kind]))
        return [self.claims[claim]]

    def auxiliary_lines(self, number: int) -> list[int]:
        """The facts that drew the segments which this fact speaks of."""
        fact = self.state.facts[number]
        drawn = {self.state.index[relation]: relation for relation in self.state.related("segment")}
        if not drawn or number in drawn:
            return []
        used = set(segments_in(fact.statement, *(claim for claim, _ in fact.premises)))
        return [n for n in drawn if n < number and frozenset(drawn[n].parts) in used]

    def auxiliary_points(self, number: int) -> list[int]:
        """The facts that added the points which this fact speaks of, unless it rests on them already."""
        added = {one.parts[0]: self.state.index[one] for one in self.state.related("let")}
        if not added:
            return []
        unmet = {added[point] for point in points_of(self.state.facts[number].statement) if point in added}
        return sorted(n for n in unmet if not self.routes.behind[number] >> n & 1)

    def derive(self, claim: Statement, route: Route, support: int) -> int:
        """The line that states a theorem's premise."""
        first, *rest = facts_in(route.facts)
        is_a_fact = not rest and self.state.facts[first].statement in (claim, claim[::-1])
        if is_a_fact or isinstance(claim, Relation):
            return self.fact(first)
        if stated := self.stated(claim):
            return stated.line
        if claim not in self.claims:
            cited = self.lines_for(claim, route, support)
            left = self.work_out(claim, cited)
            if stated := self.stated(claim):
                return stated.line
            premises = self.premises_for(claim, left, cited)
            if self.statements(premises) in ([claim], [claim[::-1]]):
                return premises[0]
            self.claims[claim] = self.add_algebra(self.made_exact(claim, premises), premises)
        return self.claims[claim]

    def lines_for(self, claim: Equation, route: Route, support: int) -> list[int]:
        """The facts of a route, or the search's own if rounded givens or an open root spoil it."""

        def numbered(bits: int) -> dict[int, Statement]:
            return {n: self.state.facts[n].statement for n in facts_in(bits)}

        facts = numbered(route.facts)
        if route.facts != support and not entails(facts.values(), claim, rounded=self.rounded):
            needed = needed_for(claim, numbered(support), rounded=self.rounded)
        elif route.stepwise:
            needed = list(facts)
        else:
            needed = needed_for(claim, facts, rounded=self.rounded)
        return list(map(self.fact, needed))

    def stated(self, claim: Equation) -> Found | None:
        """The value that a claim gives a quantity, if it has been found."""
        quantity = valued_by(claim)
        if quantity not in self.values:
            return None
        found = self.values[quantity]
        claimed = Algebra().value(claim.right) or 0
        return found if math.isclose(found.number, claimed, rel_tol=SAME_VALUE) else None

    def work_out(self, claim: Equation, cited: list[int]) -> list[int]:
        """Find one value at a time, as a student would, until the claim follows. Returns the rest."""
        left = sorted(cited, key=lambda n: size(*self.lines[n].statement))  # the simplest goes first
        while wanted := self.unknown_in(*claim):
            clock.check()
            for line in left:
                if self.gives_outright(self.lines[line].statement, claim):
                    return [line]
            if not (self.solve_alone(left, wanted) or self.solve_jointly(left, wanted)):
                break
        return left

    def gives_outright(self, statement: Statement, claim: Equation) -> bool:
        """With BC and AB known, sin ∠A = BC/AB gives sin ∠A with no need to find ∠A."""
        if isinstance(claim.left, Quantity) or isinstance(statement, Relation):
            return False
        return statement.left == claim.left and not self.unknown_in(statement.right, claim.right)

    def premises_for(self, claim: Equation, left: list[int], cited: list[int]) -> list[int]:
        """What the claim itself follows from: the lines that are left, and the values found."""
        lines = self.value_lines([claim, *self.statements(left)]) + left
        pool = dict(zip(lines, self.statements(lines)))
        if entails(pool.values(), claim, rounded=self.rounded):
            return needed_for(claim, pool, rounded=self.rounded)
        return cited

    def made_exact(self, claim: Equation, premises: list[int]) -> Equation:
        """A rule may ask for AB/CD = 1.1547…, which a proof writes as 2√3/3."""
        if isinstance(claim.right, float):
            number = _exactly(claim.left, self.statements(premises), self.rounded)
            if number is not None:
                return Equation(claim.left, written(number))
        return claim

    def unknown_in(self, *values: Value) -> list[Quantity]:
        return [q for q in dict.fromkeys(quantities(*values)) if q not in self.values]

    def value_lines(self, statements: list[Statement]) -> list[int]:
        """The lines that give the values found so far for these statements' quantities."""
        comparisons = [one for one in statements if isinstance(one, Equation) or one.kind in ORDERS]
        mentioned = dict.fromkeys(chain(*map(quantities_in, comparisons)))
        return [self.values[quantity].line for quantity in mentioned if quantity in self.values]

    def with_values(self, line: int) -> Statement:
        """A line's statement with the values found so far put in."""
        statement = self.lines[line].statement
        values: Values = {quantity: found.number for quantity, found in self.values.items()}
        if isinstance(statement, Equation):
            return filled_in(statement, values)
        if statement.kind in ORDERS:
            return Relation(statement.kind, tuple(substitute(part, values) for part in statement.parts))
        return statement

    def solve_alone(self, left: list[int], wanted: list[Quantity]) -> bool:
        """Use up an equation that has one unknown, a wanted one if possible."""
        unknowns = {n: self.unknown_in(*self.lines[n].statement) for n in left}
        ready = {n: unknowns[n][0] for n in left if len(unknowns[n]) == 1}
        for line in sorted(ready, key=lambda n: ready[n] not in wanted):
            bounds = [n for n in left if _bounds(self.lines[n].statement, ready[line])]
            if self.solve_for(ready[line], [line, *bounds]):
                left.remove(line)
                return True
        return False

    def solve_jointly(self, left: list[int], wanted: list[Quantity]) -> bool:
        """Find the value that takes the fewest equations."""
        useful = [
            line
            for line, statement in zip(left, self.statements(left))
            if isinstance(statement, Relation) or self.unknown_in(*statement)
        ]
        statements = list(map(self.with_values, useful))
        algebra = solved_together(statements, rounded=self.rounded)
        if algebra is None:
            return False
        rows = algebra.rows
        supports = {q: facts_in(rows[q].support) for q in rows if algebra.value(q) is not None}
        if not supports:
            return False

        def priority(q: Quantity) -> tuple[int, ...]:
            return len(supports[q]), q.kind != "variable", q not in wanted, q.kind != "radius"

        def needs(q: Quantity) -> list[int]:
            claim = Equation(q, algebra.value(q) or 0)
            return needed_for(claim, {useful[i]: statements[i] for i in supports[q]}, rounded=self.rounded)

        # A support may have equations to spare, so another unknown may turn out to be the easier.
        options = {q: needs(q) for q in sorted(supports, key=priority)[: self.rivals]}
        first = min(options, key=lambda q: (len(options[q]), q.kind != "variable", q not in wanted))
        needed = options[first]
        return self.solve_for(first, needed) or self.solve_for(first, useful)

    def solve_for(self, unknown: Quantity, lines: list[int]) -> bool:
        first = self.lines[lines[0]].statement
        stated = valued_by(first) is unknown
        if stated and isinstance(first, Equation):
            number = _exact_number(first.right)
        else:
            number = _exactly(unknown, list(map(self.with_values, lines)), self.rounded)
        if number is None:
            return False
        line = lines[0]
        if not stated:
            premises = lines + self.value_lines(self.statements(lines))
            line = self.add_algebra(Equation(unknown, written(number)), premises)
        self.values[unknown] = Found(number, line)
        return True


def _exact_number(value: Value) -> Exact | None:
    if isinstance(value, int | Fraction):
        return Exact(value)
    return _exactly(value, [])


def _exactly(value: Value, statements: list[Statement], rounded: bool = True) -> Exact | None:
    """What the statements make of a value, in exact numbers."""
    algebra = solved_together(statements, Exact, rounded=rounded)
    found = None if algebra is None else algebra.value(value)
    return None if found is None else recognised(Exact(found))


def _bounds(statement: Statement, quantity: Quantity) -> bool:
    """Whether it says that the quantity is acute, or is under some number, and the like."""
    return isinstance(statement, Relation) and quantity in statement.parts
