"""What evolution records, for the widgets to replay: every sequence that it tried, and its descent."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple


class Intervention(NamedTuple):
    point: int  # counted from 0
    old: str | None  # None at the end of the sequence, which makes it longer
    new: str


def interventions_between(parent: tuple[str, ...], child: tuple[str, ...]) -> tuple[Intervention, ...]:
    steps = enumerate(zip_longest(parent, child))
    return tuple(Intervention(point, old, new) for point, (old, new) in steps if old != new)


@dataclass(frozen=True)
class Individual:
    """A trial, and where it came from. `gain` is its fitness less its parent's: above 0, the intervention helped.

    To make it, the parent's steps at the `dropped` points were taken out, and then the `interventions` were made.
    """

    number: int
    generation: int
    theorems: tuple[str, ...]
    applied: tuple[bool, ...]
    solved: bool
    fitness: float
    parent: int | None = None
    interventions: tuple[Intervention, ...] = ()
    gain: float = 0.0
    dropped: tuple[int, ...] = ()


class Generation(NamedTuple):
    born: tuple[Individual, ...]
    survivors: tuple[Individual, ...]  # the fittest first


@dataclass
class History:
    """The `record` of a solution by `gan` or `cer`. Generation 0 is the first population."""

    generations: list[Generation] = field(default_factory=list)

    @property
    def individuals(self) -> list[Individual]:
        """Every sequence that was tried, by number."""
        return [individual for generation in self.generations for individual in generation.born]

    @property
    def survivors(self) -> tuple[Individual, ...]:
        """Those of the last generation, the fittest first."""
        return self.generations[-1].survivors if self.generations else ()

    @property
    def best(self) -> Individual | None:
        return next(iter(self.survivors), None)

    def lineage(self, individual: Individual) -> list[Individual]:
        """Its ancestor in the first population, and each descendant down to itself."""
        everyone = self.individuals
        line = [individual]
        while line[0].parent is not None:
            line.insert(0, everyone[line[0].parent])
        return line

    def __repr__(self) -> str:
        return f"<History: {len(self.individuals)} sequences in {len(self.generations)} generations>"
