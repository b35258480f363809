"""A state is everything known about a problem so far. Rules read it; `apply` makes a new one.

Facts are numbered in the order found. A *support* is the set of facts from which something follows, held as the bits
of an integer: 0b101 is facts 0 and 2.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from geokit.engine import clock
from geokit.engine.algebra import Algebra
from geokit.engine.chasing import ANGLES, CHASES, RATIOS, Chase, stays_in_tables
from geokit.engine.figure import Figure
from geokit.engine.statements import (
    BOUNDS,
    Equation,
    Quantity,
    Relation,
    Statement,
    Value,
    asked_about,
    claim_of,
    quantities,
)

Claim = tuple[Statement, str]  # a statement, and the reason for it


class Fact(NamedTuple):
    statement: Statement
    kind: str  # "given", "definition", "theorem" or "chase"
    reason: str
    theorem: str | None
    premises: tuple[tuple[Statement, int], ...]  # each with its support
    step: int  # how many actions had been applied, this one included
    new: bool  # False if it already followed; such a fact is kept, as it may shorten a proof


class State:
    """Treat a state as immutable: only the engine calls `fork` and `record`, while it builds the next one."""

    def __init__(self, figure: Figure, goal: Value, warnings: Sequence[str] = ()) -> None:
        self.figure = figure
        self.goal = goal
        self.warnings = tuple(warnings)
        self.facts: list[Fact] = []
        self.index: dict[Statement, int] = {}  # each fact's number
        self.relations: dict[str, tuple[Any, ...]] = {}  # by kind
        self.mentioned: dict[Quantity, None] = dict.fromkeys(asked_about(goal))  # a set that keeps its order
        self.algebra = Algebra()
        self.steps: tuple[str, ...] = ()  # the actions that led here, useless ones left out
        self.conflict: int | None = None  # the support of a contradiction
        self.work = 0  # conclusions weighed so far: a measure of time that is the same on every run
        self.checking = False  # in the checker's states, no rule waits for its equation to be of use
        self.denied: frozenset[Claim] = frozenset()  # labels and appearances that are not to be believed
        self.places: Mapping[Statement, int] = {}  # where each given stands in the question
        self.children: dict[Hashable, State | None] = {}  # what each action led to
        self._chase: Chase | None = None

    @property
    def claim(self) -> Statement | None:
        """What is to be proved, if that is the goal."""
        return claim_of(self.goal)

    @property
    def value(self) -> float | None:
        """The goal's value, once it is known. That of a claim is 1."""
        if self.conflict is not None:
            return None
        return self.algebra.value(self.goal)

    @property
    def solved(self) -> bool:
        return self.value is not None

    @property
    def finished(self) -> bool:
        return self.conflict is not None or self.solved

    @property
    def open_roots(self) -> dict[Quantity, list[float]]:
        """The unknowns for which an equation leaves a choice of values."""
        choices = self.algebra.choices
        return {one: roots for one, (roots, _) in choices.items() if len(roots) > 1 and self.known(one) is None}

    @property
    def cut_short(self) -> list[str]:
        """The limits that the search on this problem has reached. Without them, more might have followed."""
        return sorted([*self.algebra.cut_short, *self.figure.cut_short])

    @cached_property
    def key(self) -> Hashable:
        """The same for two states of a problem that hold the same statements, however they were reached."""
        return frozenset(self.index), self.conflict is None

    def behind(self, numbers: Iterable[int]) -> list[Fact]:
        """Some facts, and all that they rest on."""
        pending = set(numbers)
        found = set()
        while pending:
            number = pending.pop()
            found.add(number)
            for _, support in self.facts[number].premises:
                pending |= set(facts_in(support)) - found
        return [self.facts[number] for number in sorted(found)]

    def steps_behind_goal(self) -> list[int]:
        """Which actions, counted from 1, the goal's value rests on. Drawing segments counts whenever it was done."""
        numbers = facts_in(self.algebra.support_of(self.goal))
        numbers += [self.index[segment] for segment in self.related("segment")]
        return sorted({fact.step for fact in self.behind(numbers) if fact.step})

    def __repr__(self) -> str:
        status = "open"
        if self.conflict is not None:
            status = "contradictory"
        elif self.solved:
            status = "solved"
        count = sum(fact.new for fact in self.facts)
        return f"<State: {status}, {count} facts after {list(self.steps)}>"

    # What rules ask.

    @property
    def chase(self) -> Chase:
        """The tables of directions, ratios and squares. Only a figure with an exact model has them."""
        chase = self._chase
        if chase is None:
            chase = self._chase = Chase(self.figure)
        if len(chase) < len(self.facts) or chase.figure is not self.figure:
            chase.figure = self.figure
            for fact in self.facts[len(chase) :]:
                chase.take_in(fact.statement, is_news=fact.reason not in (ANGLES, RATIOS))
        chase.take_from(self.algebra)
        return chase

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
        degrees = self.algebra.value(angle)
        if degrees is not None and abs(degrees - 90) < 1e-7:
            return Equation(angle, 90)
        return None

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
        number = self.index.get(statement)
        if number is not None:
            return 1 << number
        if isinstance(statement, Equation):
            return self.algebra.why(statement)
        return None

    # What the engine does to build the next state.

    def fork(self) -> State:
        """A copy that can be added to. The figure and the facts themselves are shared."""
        twin = State.__new__(State)
        vars(twin).update(vars(self))
        vars(twin).pop("key", None)
        twin.facts = list(self.facts)
        twin.index = dict(self.index)
        twin.relations = dict(self.relations)
        twin.mentioned = dict(self.mentioned)
        twin.algebra = self.algebra.fork()
        twin.children = {}
        twin._chase = None if self._chase is None else self._chase.fork()
        return twin

    def record(
        self,
        statement: Statement,
        kind: str,
        reason: str,
        theorem: str | None = None,
        premises: Iterable[Statement] = (),
        in_tables: bool = False,
    ) -> bool:
        """Add a fact if its premises hold, and say whether it was news. Raises `Contradiction`."""
        clock.check()
        self.work += 1
        trivial = isinstance(statement, Equation) and statement.left == statement.right
        if trivial or statement in self.index or (self.denied and (statement, reason) in self.denied):
            return False
        supports: list[tuple[Statement, int]] = []
        for premise in premises:
            if isinstance(premise, Equation) and premise.left == premise.right:  # a common side or angle
                supports.append((premise, 0))
                continue
            support = self.why(premise)
            if support is None:
                return False
            if support:
                supports.append((premise, support))

        number = len(self.facts)
        fact = Fact(statement, kind, reason, theorem, tuple(supports), len(self.steps), True)
        self.facts.append(fact)
        self.index[statement] = number
        if isinstance(statement, Relation):
            self.relations[statement.kind] = (*self.related(statement.kind), statement)
            if statement.kind in BOUNDS:
                self.algebra.restrict(statement, 1 << number)
            return True
        if in_tables:
            return True
        self.mentioned.update(dict.fromkeys(quantities(*statement)))
        if self.algebra.add(statement, 1 << number):
            return True
        self.facts[number] = fact._replace(new=False)
        return False

    def deduce(self, statement: Statement, reason: str, theorem: str | None, premises: Sequence[Statement]) -> bool:
        """As `record`, but a premise may be shown by a chase, and what a chase shows already is no news."""
        if statement in self.index:
            return False
        in_tables = stays_in_tables(statement) and reason not in CHASES
        if reason not in CHASES and self.chase.why(statement):
            return False
        return all(map(self._chased, premises)) and self.record(
            statement, "theorem", reason, theorem, premises, in_tables
        )

    def _chased(self, statement: Statement) -> bool:
        """Whether it holds, once a chase has been recorded if it takes one."""
        if self.why(statement) is not None:
            return True
        found = self.chase.why(statement)
        if found is None or not all(map(self._chased, found[1])):
            return False
        self.record(statement, "chase", found[0], None, found[1], stays_in_tables(statement))
        return True


def parallel(figure: Figure, a: str, b: str, c: str, d: str) -> Relation:
    """The statement that ab is parallel to cd."""
    first = figure.line(a, b) or tuple(sorted((a, b)))
    second = figure.line(c, d) or tuple(sorted((c, d)))
    return Relation("parallel", (min(first, second), max(first, second)))


def perpendicular(figure: Figure, a: str, b: str, c: str, d: str) -> Statement:
    """The statement that ab is perpendicular to cd: a right angle, if their crossing has a name."""
    first, second = parallel(figure, a, b, c, d).parts
    foot = figure.meet(first, second)
    if foot is None:
        return Relation("perpendicular", (first, second))
    return Equation(figure.angle(b if a == foot else a, foot, d if c == foot else c), 90)


def facts_in(support: int) -> list[int]:
    """The numbers of the facts in a support."""
    return [number for number, bit in enumerate(reversed(bin(support))) if bit == "1"]
