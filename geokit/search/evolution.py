"""Counterfactual evolutionary reasoning (section 3.3): change a sequence's step, and keep what does better."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeAlias

from geokit.engine import State
from geokit.search.base import Search
from geokit.search.history import Generation, History, Individual, interventions_between

PENALTY = -0.5  # k_p, of which the paper says only that it lies between -1 and 0
STEPS_PER_POINT = 10  # in `goal_fitness`, this many steps cost as much as one applicable step earns

Names: TypeAlias = tuple[str, ...]
# Given a sequence, a point in it and the allowed theorems: the weight of putting each theorem there.
Weigher: TypeAlias = Callable[[Names, int, Names], Mapping[str, float]]


class Trial(NamedTuple):
    """A sequence carried out on a problem, as far as the step that solves it."""

    theorems: Names
    applied: tuple[bool, ...]  # whether each added a fact
    solved: bool


def printed_fitness(trial: Trial, penalty: float = PENALTY) -> float:
    """Eq. 3: fit = n_a / N + k_p · n_r / N. It does not ask whether the goal was reached."""
    n = len(trial.theorems)
    if n == 0:
        return 0.0
    n_applicable = sum(trial.applied)
    n_repeated = max(Counter(trial.theorems).values())
    return (n_applicable + penalty * n_repeated) / n


def goal_fitness(trial: Trial) -> float:
    """Above 1 once the goal is reached, and the shorter the better. Until then, the more steps apply the better.

    Eq. 3 divides by the length, so one idle step undoes several useful ones, which works against long solutions.
    """
    if trial.solved:
        return 1 + 1 / (1 + len(trial.theorems))
    progress = sum(trial.applied) - len(trial.theorems) / STEPS_PER_POINT
    return progress / (1 + abs(progress))  # squeezed to below 1


def intervene(
    sequence: Names, point: int, weights: Mapping[str, float], chance: Random, seen: Container[Names] = ()
) -> Names:
    """Eq. 1: replace b, the theorem at this point, with a b̂ drawn by its weight, P{b̂ | b} · R(b̂).

    Neither b itself nor a sequence that was seen before is drawn. If that leaves nothing, nothing changes.
    """
    children = {}
    for theorem, weight in weights.items():
        child = (*sequence[:point], theorem, *sequence[point + 1 :])
        if weight > 0 and child != sequence and child not in seen:
            children[child] = weight
    if not children:
        return sequence
    return chance.choices(list(children), weights=list(children.values()))[0]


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
    place: str = "random",
    drop_idle: bool = False,
    replay: bool = True,
) -> None:
    """Algorithm 1. Once solved, it goes on for `patience` generations, or with None to the last.

    `place`, `drop_idle` and `replay` are the paper's by default. The strategy `cer` changes all three.
    """
    chance = Random(search.seed)
    solutions = Population(search, fitness, size=population, replay=replay)
    theorems = tuple(solutions.theorems)
    with solutions.new_generation():
        for sequence in first:  # line 1
            solutions.add(sequence)

    since_solved = 0
    for _ in range(generations):  # line 2
        if search.contradiction is not None:
            break
        if search.solutions:
            if since_solved == patience:
                break
            since_solved += 1
        with solutions.new_generation() as parents:  # line 9 selects when this block ends
            for parent in parents:  # line 4
                dropped = idle_points(parent) if drop_idle else ()
                inherited = without(parent, dropped)
                child = inherited.theorems
                for point in intervention_points(inherited, place, points, length, chance):  # line 5
                    weights = weigh(child, point, theorems)  # Eq. 2
                    child = intervene(child, point, weights, chance, solutions.seen)  # line 6
                solutions.add(child, parent, dropped)  # line 7
        if place == "idle" and not search.solutions and not solutions.history.generations[-1].born:
            break  # every theorem has been tried in each survivor's place


def idle_points(parent: Individual) -> tuple[int, ...]:
    """The steps that added nothing, except the last step: that one is left for an intervention to replace."""
    return tuple(point for point, applied in enumerate(parent.applied[:-1]) if not applied)


def without(parent: Individual, dropped: Container[int]) -> Trial:
    """An idle step leaves the state as it was, so the other steps go as before, and need not be tried again."""
    kept = [point for point in range(len(parent.theorems)) if point not in dropped]
    theorems = tuple(parent.theorems[point] for point in kept)
    return Trial(theorems, tuple(parent.applied[point] for point in kept), parent.solved)


def intervention_points(trial: Trial, place: str, count: int, length: int, chance: Random) -> list[int]:
    """Random places in a sequence. The end of an unsolved one is a place too, so it may grow to `length`.

    If `place` is "idle", one of them is where an unsolved sequence first adds nothing: an idle step, or else its end.
    """
    places = len(trial.theorems)
    if not trial.solved:
        places += 1
    places = min(places, length)
    chosen = chance.sample(range(places), min(count, places))
    first_idle = (*trial.applied, False).index(False)
    if place == "idle" and not trial.solved and first_idle < places and first_idle not in chosen:
        chosen[0] = first_idle
    return sorted(chosen)


class Population:
    """Algorithm 1's Solutions: it evaluates each new sequence, selects, and keeps the history."""

    def __init__(self, search: Search, fitness: Callable[[Trial], float], size: int, replay: bool) -> None:
        self.search = search
        self.fitness = fitness
        self.size = size
        self.replay = replay
        self.reached: dict[tuple[State, str], State] = {}  # what each theorem made of each state
        self.theorems = {theorem.name: theorem for theorem in search.theorems}
        self.seen: set[Names] = set()
        self.born: list[Individual] = []  # in all generations
        self.history = search.record = History()

    @contextmanager
    def new_generation(self) -> Iterator[tuple[Individual, ...]]:
        """Gives the parents. After the block, the fittest of them and of those added survive."""
        parents = self.history.survivors
        first_child = len(self.born)
        try:
            yield parents
        finally:  # a generation that the budget cuts short counts too
            children = tuple(self.born[first_child:])
            ranked = sorted(parents + children, key=lambda one: (one.fitness, one.generation), reverse=True)
            self.history.generations.append(Generation(children, tuple(ranked[: self.size])))

    def add(self, sequence: Names, parent: Individual | None = None, dropped: tuple[int, ...] = ()) -> None:
        """Evaluate a sequence, unless it has been seen."""
        if sequence in self.seen:
            return
        trial = self.carry_out(sequence)
        if trial.theorems not in self.seen:  # cut at the goal, it may be an old solution again
            child = Individual(len(self.born), len(self.history.generations), *trial, self.fitness(trial))
            if parent is not None:
                changes = interventions_between(without(parent, dropped).theorems, sequence)
                gain = child.fitness - parent.fitness
                child = replace(child, parent=parent.number, interventions=changes, gain=gain, dropped=dropped)
            self.born.append(child)
        self.seen |= {sequence, trial.theorems}

    def carry_out(self, sequence: Names) -> Trial:
        state = self.search.start
        applied = []
        for name in sequence:
            if state.finished:
                break
            after = self.step(state, name)
            applied.append(after is not state)
            state = after
        return Trial(sequence[: len(applied)], tuple(applied), state.solved)

    def step(self, state: State, name: str) -> State:
        """Without `replay`, a theorem is matched against a state once, and a child goes on from its parent's states."""
        if self.replay or (state, name) not in self.reached:
            self.reached[state, name] = self.search.apply(state, self.theorems[name])
        return self.reached[state, name]
