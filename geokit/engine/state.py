"""A state is everything known about a problem so far. Rules read it; `apply` makes a new one."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from geokit.engine import clock
from geokit.engine.algebra import Algebra
from geokit.engine.algebra.system import RANGES
from geokit.engine.figure import Figure
from geokit.engine.statements import Equation, Quantity, Relation, Statement, Value, quantities


class Fact(NamedTuple):
    statement: Statement
    kind: str  # "given", "definition" or "theorem"
    reason: str
    theorem: str | None
    premises: tuple[tuple[Statement, int], ...]  # each with its support: the facts, as bits, from which it follows
    step: int  # how many actions had been applied, this one included
    new: bool  # False if it already followed; such a fact is kept, as it may shorten a proof


class State:
    """Treat a state as immutable: only the engine calls `fork` and `record`, while it builds the next one."""

    def __init__(self, figure: Figure, goal: Value, warnings: Sequence[str] = ()) -> None:
        self.figure = figure
        self.goal = goal
        self.warnings = tuple(warnings)
        self.facts: list[Fact] = []
        self.index: dict[Statement, int] = {}
        self.relations: dict[str, tuple[Any, ...]] = {}
        self.mentioned: dict[Quantity, None] = dict.fromkeys(quantities(goal))
        self.algebra = Algebra()
        self.steps: tuple[str, ...] = ()  # the actions that led here, useless ones left out
        self.conflict: int | None = None  # the support of a contradiction
        self.work = 0  # conclusions weighed so far: a measure of time that is the same on every run
        self.checking = False  # the checker's states skip the rules' "is this of any use yet?" tests
        self.children: dict[Hashable, State | None] = {}

    def fork(self) -> State:
        twin = State.__new__(State)
        twin.__dict__.update(self.__dict__, children={}, algebra=self.algebra.fork(), facts=list(self.facts))
        twin.index, twin.relations, twin.mentioned = dict(self.index), dict(self.relations), dict(self.mentioned)
        twin.__dict__.pop("key", None)
        return twin

    @property
    def value(self) -> float | None:
        """The goal's value, once it is known."""
        return self.algebra.value(self.goal) if self.conflict is None else None

    @property
    def solved(self) -> bool:
        return self.value is not None

    @property
    def finished(self) -> bool:
        return self.conflict is not None or self.solved

    @cached_property
    def key(self) -> Hashable:
        """The same for two states of a problem that hold the same statements, however they were reached."""
        return frozenset(self.index), self.conflict is None

    def behind(self, numbers: Iterable[int]) -> list[Fact]:
        """Some facts, and all that they rest on."""
        pending = list(numbers)
        found = set(pending)
        while pending:
            for _, support in self.facts[pending.pop()].premises:
                pending += [number for number in facts_in(support) if number not in found]
                found.update(pending)
        return [self.facts[number] for number in sorted(found)]

    def steps_behind_goal(self) -> list[int]:
        """Which actions, counted from 1, the goal's value rests on. Drawing segments counts whenever it was done."""
        facts = self.behind(
            [*facts_in(self.algebra.support_of(self.goal)), *map(self.index.__getitem__, self.related("segment"))]
        )
        return sorted({fact.step for fact in facts if fact.step})

    def __repr__(self) -> str:
        status = "contradictory" if self.conflict is not None else "solved" if self.solved else "open"
        return f"<State: {status}, {sum(fact.new for fact in self.facts)} facts after {list(self.steps)}>"

    # What rules ask.

    def angle(self, a: str, vertex: str, b: str) -> Value:
        return self.figure.angle(a, vertex, b)

    def known(self, value: Value) -> float | None:
        """The number that an expression equals, or None."""
        return self.algebra.value(value)

    def equal(self, first: Value, second: Value) -> bool:
        return first is second or self.algebra.key(first) == self.algebra.key(second)

    def holds(self, *statements: Statement) -> bool:
        return all(self.why(statement) is not None for statement in statements)

    def right_angle(self, a: str, vertex: str, b: str) -> Equation | None:
        """The premise that an angle is right, if it is."""
        angle = self.figure.angle(a, vertex, b)
        number = self.algebra.value(angle)
        return Equation(angle, 90) if number is not None and abs(number - 90) < 1e-7 else None

    def parallel(self, a: str, b: str, c: str, d: str) -> Relation | None:
        """The premise that ab is parallel to cd, if it is."""
        if "parallel" not in self.relations:
            return None
        relation = parallel(self.figure, a, b, c, d)
        return relation if relation in self.index else None

    def related(self, *kinds: str) -> list[Relation]:
        return [relation for kind in kinds for relation in self.relations.get(kind, ())]

    def measured(self, kind: str) -> list[Quantity]:
        """The quantities of a kind, such as "area", that the goal or a fact mentions."""
        return [quantity for quantity in self.mentioned if quantity.kind == kind]

    def nearly_known(self, *values: Value, unknowns: int = 0) -> bool:
        """Whether so few unknowns are left in these values that an equation about them would be of use."""
        if self.checking or all(self.algebra.value(value) is not None for value in values):
            return True
        return unknowns > 0 and self.algebra.count_unknowns(*values) <= unknowns

    worth = nearly_known  # its name in release 0.1

    def why(self, statement: Statement) -> int | None:
        """The support of a statement that holds; None if it is not known to."""
        if (number := self.index.get(statement)) is not None:
            return 1 << number
        return self.algebra.why(statement) if isinstance(statement, Equation) else None

    # What the engine does to a fork.

    def record(
        self, statement: Statement, kind: str, reason: str, theorem: str | None, premises: Iterable[Statement] = ()
    ) -> bool:
        """Add a fact, and say whether it was news. Raises `Contradiction`."""
        clock.check()
        self.work += 1
        if statement in self.index or (isinstance(statement, Equation) and statement.left == statement.right):
            return False
        supports = []
        for premise in premises:
            support = self.why(premise)
            if support is None:
                return False
            if support:
                supports.append((premise, support))
        number = self.index[statement] = len(self.facts)
        fact = Fact(statement, kind, reason, theorem, tuple(supports), len(self.steps), True)
        self.facts.append(fact)
        if isinstance(statement, Relation):
            self.relations[statement.kind] = (*self.relations.get(statement.kind, ()), statement)
            if statement.kind in RANGES:
                self.algebra.restrict(statement, 1 << number)
            return True
        self.mentioned.update(dict.fromkeys(quantities(*statement)))
        if self.algebra.add(statement, 1 << number):
            return True
        self.facts[number] = fact._replace(new=False)
        return False


def parallel(figure: Figure, a: str, b: str, c: str, d: str) -> Relation:
    """The statement that ab is parallel to cd."""
    first, second = figure.line(a, b) or tuple(sorted((a, b))), figure.line(c, d) or tuple(sorted((c, d)))
    return Relation("parallel", (first, second) if first < second else (second, first))


def facts_in(support: int) -> list[int]:
    """The numbers of the facts in a support."""
    return [number for number, bit in enumerate(reversed(bin(support))) if bit == "1"]
