"""From a solved state to a short proof: walk back from the goal, and work the algebra again in exact numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from geokit.engine.algebra import Algebra, Contradiction
from geokit.engine.algebra.exact import Exact, as_expression
from geokit.engine.notation import parts_of
from geokit.engine.proof import Proof, ProofLine
from geokit.engine.state import State, facts_in
from geokit.engine.statements import Equation, Quantity, Relation, Statement, Value, quantities, substitute

T = TypeVar("T")
MOST_PRUNED = 40  # trying to drop each premise in turn is quadratic, so a longer list is left as it is


class Traced(NamedTuple):
    proof: Proof
    exact: str
    theorems: tuple[str, ...]


def trace(state: State) -> Traced:
    value = state.value
    if value is None:
        raise ValueError("the state is not solved")
    writer = _Writer(state)
    last = writer.derive(Equation(state.goal, value), state.algebra.support_of(state.goal), is_goal=True)
    needed = {last}
    for number in range(last, -1, -1):
        if number in needed:
            needed.update(writer.lines[number].premises)
    order = sorted(needed, key=lambda n: (n == last, writer.lines[n].kind != "given", n))
    position = {number: i for i, number in enumerate(order)}
    lines = [replace(line := writer.lines[n], premises=tuple(sorted(position[p] for p in line.premises))) for n in order]
    steps = {state.facts[fact].step for fact, n in writer.line_of.items() if n in needed and writer.lines[n].theorem}
    form = writer.answer.form if writer.answer is not None else value
    exact = f"{form:.12g}" if isinstance(form, float) else str(form)
    return Traced(Proof(tuple(lines)), exact, tuple(state.steps[step - 1] for step in sorted(steps)))


def solved_together(statements: Iterable[Statement], number: Callable[[Any], float] = float) -> Algebra:
    """A new algebra that knows just these statements; bit i of a support is the i-th. Raises `Contradiction`."""
    algebra = Algebra(number)
    for i, statement in sorted(enumerate(statements), key=lambda item: isinstance(item[1], Equation)):
        if isinstance(statement, Equation):
            algebra.add(statement, 1 << i)
        else:
            algebra.restrict(statement, 1 << i)
    algebra.settle()
    return algebra


def entails(statements: Iterable[Statement], claim: Equation) -> bool:
    try:
        return solved_together(statements).why(claim) is not None
    except Contradiction:
        return False


def minimal(items: Sequence[T], enough: Callable[[list[T]], bool]) -> list[T]:
    """Drop each item in turn, latest first, if the rest are still enough."""
    kept = list(items)
    for i in reversed(range(len(kept)) if len(kept) <= MOST_PRUNED else ()):
        if enough(rest := kept[:i] + kept[i + 1 :]):
            kept = rest
    return kept


class _Writer:
    def __init__(self, state: State) -> None:
        self.state = state
        self.lines: list[ProofLine] = []
        self.line_of: dict[int, int] = {}  # a fact's number → its line
        self.claims: dict[Statement, int] = {}
        self.values: dict[Quantity, tuple[Exact, int]] = {}  # with the line that gives each
        self.answer: Exact | None = None

    def add(self, line: ProofLine) -> int:
        self.lines.append(line)
        return len(self.lines) - 1

    def fact(self, number: int) -> int:
        if number not in self.line_of:
            fact = self.state.facts[number]
            premises = [self.derive(claim, support, before=number) for claim, support in fact.premises]
            premises += [self.fact(drawn) for drawn in self.auxiliary_lines(number)]
            line = ProofLine(fact.statement, fact.kind, fact.reason, fact.theorem, tuple(dict.fromkeys(premises)))
            self.line_of[number] = self.add(line)
        return self.line_of[number]

    def auxiliary_lines(self, number: int) -> list[int]:
        """The facts that drew the segments which this fact speaks of."""
        state, fact = self.state, self.state.facts[number]
        drawn = [r for r in state.related("segment") if state.index[r] < number]
        if not drawn or fact.statement in state.related("segment"):
            return []
        used = set()
        for statement in (fact.statement, *(claim for claim, _ in fact.premises)):
            for kind, points in parts_of(statement):
                loop = points + points[:1] if kind == "polygon" else points if kind in ("angle", "segment") else ()
                used |= {frozenset(pair) for pair in zip(loop, loop[1:], strict=False)}
        return [state.index[relation] for relation in drawn if frozenset(relation.parts) in used]

    def derive(self, claim: Statement, support: int, before: int | None = None, is_goal: bool = False) -> int:
        """The line that states a claim, after the lines that it needs."""
        numbers, facts = facts_in(support), self.state.facts
        if isinstance(claim, Relation) or (len(numbers) == 1 and not is_goal and _same(facts[numbers[0]].statement, claim)):
            return self.fact(numbers[0])
        if claim not in self.claims or is_goal:

            def enough(some: list[int]) -> bool:
                return entails([facts[n].statement for n in some], claim)

            numbers = minimal(numbers, enough)
            while shorter := self.shortcut(numbers, claim, len(facts) if before is None else before, enough):
                numbers = shorter
            self.claims[claim] = self.work_out(claim, [self.fact(n) for n in numbers], is_goal)
        return self.claims[claim]

    def shortcut(
        self, numbers: list[int], claim: Equation, before: int, enough: Callable[[list[int]], bool]
    ) -> list[int] | None:
        """Replace several facts by one that the search passed over as nothing new."""
        facts = self.state.facts
        if not 1 < len(numbers) <= MOST_PRUNED:
            return None
        equations = [statement for n in numbers if isinstance(statement := facts[n].statement, Equation)]
        involved = {quantity for equation in (*equations, claim) for quantity in quantities(*equation)}
        steps = {0, *(facts[n].step for n in numbers)}
        cited = {premise for n in numbers for premise in facts[n].premises}
        spare = [
            n
            for n, fact in enumerate(facts[:before])
            if not fact.new and fact.step in steps and n not in numbers and isinstance(fact.statement, Equation)
            if involved.issuperset(quantities(*fact.statement)) and cited.issuperset(fact.premises)
        ]
        for n in spare[:6]:
            pool = [m for m in numbers if facts[m].kind != "given" and facts[m].step in (0, facts[n].step)]
            kept = [m for m in numbers if m not in pool]
            if len(pool) > 1:
                rest = minimal(pool, lambda some, kept=kept, n=n: enough([*kept, n, *some]))  # type: ignore[misc]
                if len(rest) + 1 < len(pool):
                    return minimal(sorted([*kept, n, *rest]), enough)
        return None

    def work_out(self, claim: Equation, cited: list[int], is_goal: bool) -> int:
        """Find one value at a time, as a student would, until the claim follows."""
        left = list(cited)
        while True:
            wanted = [q for q in quantities(*claim) if q not in self.values]
            if is_goal and (direct := self.naming(claim.left, left)) is not None:
                left = [direct]
                break
            if not wanted or not (self.solve_alone(left) or self.solve_jointly(left, wanted)):
                break
        if isinstance(claim.left, Quantity) and claim.left in self.values and not list(quantities(claim.right)):
            number, line = self.values[claim.left]
            if abs(number - (Algebra().value(claim.right) or 0)) <= 1e-7 * abs(number):
                self.answer = number
                return line
        return self.conclude(claim, left, cited, is_goal)

    def naming(self, goal: Value, lines: list[int]) -> int | None:
        """A line such as sin ∠A = BC/AB that gives a compound goal outright, once its other side is known."""
        for line in lines if not isinstance(goal, Quantity) else ():
            statement = self.lines[line].statement
            if isinstance(statement, Equation) and statement.left == goal and not self.unknown_in(statement.right):
                return line
        return None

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

    def solve_alone(self, left: list[int]) -> bool:
        for line in left:
            statement = self.lines[line].statement
            if isinstance(statement, Equation) and len(unknown := self.unknown_in(*statement)) == 1:
                bounds = [other for other in left if self.lines[other].statement[1] == (unknown[0],)]
                if self.solve_for(unknown[0], [line, *bounds]):
                    left.remove(line)
                    return True
        return False

    def solve_jointly(self, left: list[int], wanted: list[Quantity]) -> bool:
        useful = [n for n in left if isinstance(s := self.lines[n].statement, Relation) or self.unknown_in(*s)]
        statements, _ = self.with_values(useful)
        try:
            algebra = solved_together(statements)
        except Contradiction:
            return False
        found = {q: facts_in(row.support) for q, row in algebra.rows.items() if algebra.value(q) is not None}
        if not found:
            return False
        first = min(found, key=lambda q: (len(found[q]), q.kind != "variable", q not in wanted))
        claim = Equation(first, algebra.value(first) or 0)
        needed = minimal(found[first], lambda some: entails([statements[i] for i in some], claim))
        return self.solve_for(first, [useful[i] for i in needed]) or self.solve_for(first, useful)

    def solve_for(self, unknown: Quantity, lines: list[int]) -> bool:
        statements, value_lines = self.with_values(lines)
        try:
            found = solved_together(statements, Exact).value(unknown)
        except Contradiction:
            return False
        if found is None:
            return False
        number, first = Exact(found), self.lines[lines[0]].statement
        if len(lines) == 1 and not value_lines and first[0] is unknown and not list(quantities(first[1])):
            self.values[unknown] = number, lines[0]  # the line states the value as it is
            return True
        value = Equation(unknown, as_expression(number.form))
        equations = [line for line in lines if isinstance(self.lines[line].statement, Equation)]
        worked = self.worked(equations)
        reason = "solving together" if len(equations) > 1 and worked is None else "solving"
        if len(equations) == 1 and worked and unknown in worked and isinstance(first, Equation):
            reason = "substitution"
        self.values[unknown] = number, self.add(ProofLine(value, "algebra", reason, None, (*lines, *value_lines), worked))
        return True

    def worked(self, lines: list[int]) -> Equation | None:
        """One equation in one unknown, if putting the other lines into one of them gives that: 3x + 1 = 5x − 7."""
        equations = [s for line in lines if isinstance(s := self.lines[line].statement, Equation)]
        known = {q: as_expression(self.values[q][0].form) for s in equations for q in quantities(*s) if q in self.values}
        labels = [s for s in equations if isinstance(s.left, Quantity) and all(q.kind == "variable" for q in quantities(s.right))]
        main = [s for s in equations if s not in labels] if len(equations) > 1 else equations
        if len(main) != 1:
            return None
        known |= {s.left: substitute(s.right, known) for s in labels if s not in main}  # type: ignore[misc]
        result = Equation(*(substitute(side, known) for side in main[0]))
        return result if known and len(set(quantities(*result))) == 1 else None

    def conclude(self, claim: Equation, left: list[int], cited: list[int], is_goal: bool) -> int:
        """The claim itself, from the lines that are left and the values found."""
        pool = [*left, *self.with_values(left, claim)[1]]

        def enough(some: list[int]) -> bool:
            return entails([self.lines[n].statement for n in some], claim)

        premises = minimal(list(dict.fromkeys(pool)), enough) if enough(pool) else cited
        statements = [self.lines[n].statement for n in premises]
        if len(premises) == 1 and _same(statements[0], claim) and not is_goal:
            return premises[0]
        if is_goal:
            try:
                found = solved_together(statements, Exact).value(claim.left)
            except Contradiction:
                found = None
            self.answer = Exact(claim.right if found is None else found)
            claim = Equation(claim.left, as_expression(self.answer.form))
        return self.add(ProofLine(claim, "algebra", "substitution", None, tuple(premises)))


def _same(statement: Statement, claim: Equation) -> bool:
    return statement in (claim, claim[::-1])
