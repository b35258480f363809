"""Counterfactual evolutionary reasoning (section 3.3): change one step of a sequence, and keep what does better."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, TypeAlias

from geokit.search.base import Search

__all__ = [
    "Generation",
    "History",
    "Individual",
    "Intervention",
    "Trial",
    "evolve",
    "goal_fitness",
    "intervene",
    "printed_fitness",
]

PENALTY = -0.5  # k_p, of which the paper says only that it lies between -1 and 0

Names: TypeAlias = tuple[str, ...]
# Given a sequence, a point in it and the allowed theorems: the weight of putting each theorem there.
Weigher: TypeAlias = Callable[[Names, int, Names], Mapping[str, float]]


class Trial(NamedTuple):
    """A sequence carried out on a problem, as far as the step that solves it."""

    theorems: Names
    applied: tuple[bool, ...]  # whether each added a fact
    solved: bool


class Intervention(NamedTuple):
    point: int  # counted from 0
    old: str | None  # None at the end of the sequence, which makes it longer
    new: str


@dataclass(frozen=True)
class Individual:
    """A trial, and where it came from. `gain` is its fitness less its parent's: above 0, the intervention helped."""

    number: int
    generation: int
    theorems: Names
    applied: tuple[bool, ...]
    solved: bool
    fitness: float
    parent: int | None = None
    interventions: tuple[Intervention, ...] = ()
    gain: float = 0.0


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
    def best(self) -> Individual | None:
        return next(iter(self.generations[-1].survivors), None) if self.generations else None

    def lineage(self, individual: Individual) -> list[Individual]:
        """Its ancestor in the first population, and each descendant down to itself."""
        everyone, line = self.individuals, [individual]
        while line[0].parent is not None:
            line.insert(0, everyone[line[0].parent])
        return line

    def __repr__(self) -> str:
        return f"<History: {len(self.individuals)} sequences in {len(self.generations)} generations>"


def printed_fitness(trial: Trial, penalty: float = PENALTY) -> float:
    """Eq. 3: fit = n_a / N + k_p · n_r / N. It does not ask whether the goal was reached."""
    n = len(trial.theorems)
    n_applicable = sum(trial.applied)
    n_repeated = max(Counter(trial.theorems).values(), default=0)
    return (n_applicable + penalty * n_repeated) / n if n else 0.0


def goal_fitness(trial: Trial) -> float:
    """Above 1 once the goal is reached, and the shorter the better. Until then, the more steps apply the better.

    Eq. 3 divides by the length, so one idle step undoes several useful ones, which works against long solutions.
    """
    if trial.solved:
        return 1 + 1 / (1 + len(trial.theorems))
    progress = sum(trial.applied) - len(trial.theorems) / 10
    return progress / (1 + abs(progress))


def intervene(
    sequence: Names, point: int, weights: Mapping[str, float], chance: Random, seen: Container[Names] = ()
) -> Names:
    """Eq. 1: replace b, the theorem at this point, with a b̂ drawn by its weight, P{b̂ | b} · R(b̂).

    Neither b itself nor a sequence that was seen before is drawn. If that leaves nothing, nothing changes.
    """
    before, after = sequence[:point], sequence[point + 1 :]
    children = {(*before, theorem, *after): weight for theorem, weight in weights.items() if weight > 0}
    fresh = {child: weight for child, weight in children.items() if child != sequence and child not in seen}
    return chance.choices(list(fresh), list(fresh.values()))[0] if fresh else sequence


def evolve(
    search: Search,
    first: Iterable[Names],
    weigh: Weigher,
    fitness: Callable[[Trial], float] = goal_fitness,
    *,
    population: int = 20,
    generations: int = 50,
    length: int = 30,
    points: int = 1,
    patience: int | None = 1,
) -> None:
    """Algorithm 1. Once the problem is solved it goes on for `patience` generations, or with None to the last."""
    colony = _Colony(search, fitness, population)
    solutions = colony.add_generation((sequence, None, ()) for sequence in dict.fromkeys(first))
    chance, names = Random(search.seed), tuple(colony.theorems)

    def child_of(parent: Individual) -> _Birth:
        sequence, changes = parent.theorems, []
        places = range(min(len(sequence) + (not parent.solved), length))  # an unsolved sequence may also grow
        for point in sorted(chance.sample(places, min(points, len(places)))):
            before, sequence = sequence, intervene(sequence, point, weigh(sequence, point, names), chance, colony.seen)
            if sequence != before:
                changes.append(Intervention(point, before[point] if point < len(before) else None, sequence[point]))
        return sequence, parent, tuple(changes)

    since_solved = 0
    for _ in range(generations):
        if search.contradiction is not None or (search.solutions and since_solved == patience):
            break
        since_solved += bool(search.solutions)
        solutions = colony.add_generation(child_of(parent) for parent in solutions)


_Birth: TypeAlias = tuple[Names, Individual | None, tuple[Intervention, ...]]


class _Colony:
    """Evaluation, selection and the record: lines 7 and 9 of Algorithm 1."""

    def __init__(self, search: Search, fitness: Callable[[Trial], float], size: int) -> None:
        self.search, self.fitness, self.size = search, fitness, size
        self.theorems = {theorem.name: theorem for theorem in search.theorems}
        self.seen: set[Names] = set()
        self.count = 0
        self.history = search.record = History()

    def add_generation(self, births: Iterable[_Birth]) -> tuple[Individual, ...]:
        """Try the new sequences, and return the fittest of them and their elders together."""
        generations, born = self.history.generations, []
        try:
            for sequence, parent, changes in births:
                if sequence in self.seen:
                    continue
                trial = self._try(sequence)
                if trial.theorems not in self.seen:  # cut at the goal, it may be an old solution again
                    fitness = self.fitness(trial)
                    descent = (parent.number, changes, fitness - parent.fitness) if parent else (None, (), 0.0)
                    born.append(Individual(self.count, len(generations), *trial, fitness, *descent))
                    self.count += 1
                self.seen.update((sequence, trial.theorems))
        finally:  # a generation that the budget cuts short is recorded too
            elders = generations[-1].survivors if generations else ()
            ranked = sorted([*elders, *born], key=lambda one: (one.fitness, one.generation), reverse=True)
            generations.append(Generation(tuple(born), tuple(ranked[: self.size])))
        return generations[-1].survivors

    def _try(self, sequence: Sequence[str]) -> Trial:
        """Each state keeps its successors, so a shared prefix is worked out once. It counts as tries every time."""
        state, applied = self.search.start, []
        for name in sequence:
            if state.finished:
                break
            before, state = state, self.search.apply(state, self.theorems[name])
            applied.append(state is not before)
        return Trial(tuple(sequence[: len(applied)]), tuple(applied), state.solved)
