"""What every strategy is handed: the first state, the theorems it may use, and a budget that really stops it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, TypeAlias

from geokit.engine import State, Theorem, apply
from geokit.engine.effort import Effort, charging, counted, is_charging
from geokit.problem import Problem


class OutOfTries(Exception):
    """Raised in place of a try that is over the limit. A strategy need not catch it: what was found so far is kept."""


@dataclass
class Search:
    """One strategy's run on one problem. It holds no id, choices or key."""

    problem: Problem
    start: State
    theorems: Sequence[Theorem]
    tries: int | None = None
    deadline: float = math.inf  # on the clock of `time.perf_counter`
    seed: int = 0
    tried: int = 0
    solutions: list[State] = field(default_factory=list)  # every solved state that was reached
    contradiction: State | None = None
    record: Any = None  # whatever the strategy keeps for a widget to replay
    effort: Effort = field(default_factory=Effort)  # what was spent while it was `running`

    def __post_init__(self) -> None:
        self.furthest = self.start  # the unfinished state with the most facts
        self._note(self.start)

    def apply(self, state: State, theorem: Theorem) -> State:
        """One try. Useless tries and cache hits count like any other.

        The solver leaves the chases out where they are of no use. One that is tried all the same adds nothing.
        """
        if theorem.chases and all(theorem.name != allowed.name for allowed in self.theorems):
            self._charge()
            return state
        if not is_charging(self._charge):  # else the engine will do it
            self._charge()
        after = apply(state, theorem, deadline=self.deadline)
        if after is not state:
            self._note(after)
        return after

    def follow(self, theorems: Iterable[Theorem]) -> State:
        """Try a sequence from the start, until the problem is finished."""
        state = self.start
        for theorem in theorems:
            if state.finished:
                break
            state = self.apply(state, theorem)
        return state

    @contextmanager
    def running(self) -> Iterator[None]:
        """Within this block every try is this search's, even one that goes straight to the engine."""
        with counted(self.effort), charging(self._charge):
            yield

    def _charge(self) -> None:
        if self.tries is not None and self.tried >= self.tries:
            raise OutOfTries
        if perf_counter() > self.deadline:
            raise TimeoutError
        self.tried += 1

    def _note(self, state: State) -> None:
        if state.conflict is not None:
            self.contradiction = self.contradiction or state
        elif state.solved:
            if all(state is not other for other in self.solutions):
                self.solutions.append(state)
        elif len(state.facts) > len(self.furthest.facts):
            self.furthest = state


# A strategy calls `search.apply` until it is content; the shortest of `search.solutions` becomes the answer.
Strategy: TypeAlias = Callable[..., None]
