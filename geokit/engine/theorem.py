"""A theorem is a name, a statement for students, and rules. One action applies its rules wherever they match."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from geokit.engine.statements import Statement

if TYPE_CHECKING:
    from geokit.engine.state import State

# What a rule yields: a conclusion, and the premises for it that hold in the state.
Conclusions: TypeAlias = Iterator[tuple[Statement, Sequence[Statement]]]
Matcher: TypeAlias = Callable[["State"], Conclusions]


class Rule(NamedTuple):
    reason: str  # what a line of a proof cites
    match: Matcher


@dataclass(frozen=True, eq=False)
class Theorem:
    """`cost` is 1 for what a student tries first, 2 for the next resort, and 3 or more for heavy machinery.

    A theorem that `chases` is matched on an exact model, and its premises may be shown by a chase.
    """

    name: str
    title: str
    statement: str
    cost: int = 1
    rules: list[Rule] = field(default_factory=list, repr=False)
    chases: bool = False

    def rule(self, reason: str) -> Callable[[Matcher], Matcher]:
        """Decorate a generator of conclusions. A rule with the same reason is replaced, so a cell can run twice."""

        def register(match: Matcher) -> Matcher:
            self.rules[:] = [rule for rule in self.rules if rule.reason != reason]
            self.rules.append(Rule(reason, match))
            return match

        return register
