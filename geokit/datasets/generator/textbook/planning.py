"""Choose what a problem gives and what it asks, so that its shortest solution has just so many steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from geokit.datasets.generator.textbook.diagram import Diagram, Piece, Step
from geokit.datasets.generator.textbook.reasons import GIVEN
from geokit.syllabus import Syllabus
from geokit.theorems import THEOREMS

MOST_GIVENS = 4
INDEPENDENT = 1e-6  # the least share of a quantity's values that others must leave unexplained

THEOREM_OF = {rule.reason: name for name, theorem in THEOREMS.items() for rule in theorem.rules}


def theorems_in(steps: Sequence[Step]) -> set[str]:
    return {THEOREM_OF[rule] for step in steps for rule in step.rules}


@dataclass(frozen=True)
class Plan:
    """A problem without its numbers and letters. Variants share it."""

    diagram: Diagram
    steps: tuple[Step, ...]  # of its solution
    goal: str

    @cached_property
    def givens(self) -> list[str]:
        concluded = {step.conclusion for step in self.steps}
        return sorted({node for step in self.steps for node in step.premises} - concluded)

    @cached_property
    def pieces(self) -> list[Piece]:
        return self.diagram.pieces_with(point for step in self.steps for point in step.points)

    def is_tight(self) -> bool:
        """Whether all that it states is needed, and at least half of its steps use a theorem."""
        stated = {piece.points[0] for piece in self.pieces} & self.diagram.hypotheses
        if not stated <= {letter for step in self.steps for letter in step.cites}:
            return False
        counted = [step for step in self.steps if step.reason != GIVEN]
        if 2 * sum(bool(step.rules) for step in counted) < len(counted):
            return False
        if self.goal not in self.diagram.measures:
            return True
        # An angle may be needed on the way, and yet cancel out of the answer.
        others = ([given for given in self.givens if given != idle] for idle in self.givens)
        return bool(self.givens) and not any(_follows(self.diagram, self.goal, rest) for rest in others)


def _follows(diagram: Diagram, quantity: str, givens: Sequence[str]) -> bool:
    """Whether it is the same sum of multiples of the givens in every figure."""
    values = diagram.measures[quantity]
    columns = np.column_stack([np.ones(len(values)), *(diagram.measures[given] for given in givens)])
    left = values - columns @ np.linalg.lstsq(columns, values, rcond=None)[0]
    return bool(np.linalg.norm(left) < INDEPENDENT * np.linalg.norm(values))


class _Derivations:
    """For each node that is known, the fewest steps that were found to give it, as the bits of an integer."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = steps
        self.counted = sum(1 << number for number, step in enumerate(steps) if step.reason != GIVEN)
        self.users: dict[str, list[int]] = {}
        for number, step in enumerate(steps):
            for node in step.premises:
                self.users.setdefault(node, []).append(number)
        self.best: dict[str, int] = {}

    def length(self, bits: int) -> int:
        return (bits & self.counted).bit_count()

    def restart(self) -> None:
        self.best = {}
        self._spread([number for number, step in enumerate(self.steps) if not step.premises])

    def give(self, node: str) -> None:
        self.best[node] = 0
        self._spread(list(self.users.get(node, ())))

    def _spread(self, pending: list[int]) -> None:
        for number in pending:  # which grows, so this is breadth first
            step = self.steps[number]
            if not all(node in self.best for node in step.premises):
                continue
            bits = 1 << number
            for node in step.premises:
                bits |= self.best[node]
            if step.conclusion not in self.best or self.length(bits) < self.length(self.best[step.conclusion]):
                self.best[step.conclusion] = bits
                pending += self.users.get(step.conclusion, ())

    def solution(self, node: str) -> tuple[Step, ...]:
        return tuple(step for number, step in enumerate(self.steps) if self.best[node] >> number & 1)


def plans(rng: Random, diagram: Diagram, to_prove: bool, length: int, syllabus: Syllabus, draws: int) -> Iterator[Plan]:
    """Give random quantities, and see what is then `length` steps away. The figure is cut down to what that uses."""
    steps = [step for step in diagram.steps if all(rule in syllabus for rule in step.rules)]
    quantities = diagram.givable
    if to_prove:  # only the converse of a theorem on lengths takes numbers to a statement
        useful = {node for step in steps if step.conclusion not in diagram.measures for node in step.premises}
        quantities = [node for node in quantities if node in useful]
    known = _Derivations(steps)
    for _ in range(draws if quantities else 1):
        known.restart()
        givens: list[str] = []
        for quantity in rng.sample(quantities, len(quantities)):
            if len(givens) < MOST_GIVENS and quantity not in known.best and not _follows(diagram, quantity, givens):
                givens.append(quantity)
                known.give(quantity)
        goals = [node for node, bits in known.best.items() if known.length(bits) == length]
        goals = [goal for goal in goals if (goal not in diagram.measures) == to_prove]
        for goal in rng.sample(goals, len(goals)):
            plan = Plan(diagram, known.solution(goal), goal)
            if plan.is_tight():
                yield plan
