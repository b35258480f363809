"""The strategies `gan` and `cer`: their options, and the variants that show what each part of the method adds."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from geokit.learning.gan import SequenceGan
from geokit.learning.loading import load_shared
from geokit.search.base import Search
from geokit.search.evolution import PENALTY, Names, Trial, Weigher, evolve, goal_fitness, printed_fitness
from geokit.search.options import require_whole
from geokit.search.successors import END, Successors
from geokit.theorems import THEOREMS

CHOICES = {
    "first": ("gan", "frequency", "random"),
    "intervention": ("counterfactual", "argmax", "uniform"),
    "fitness": ("goal", "printed"),
}
LEAST = {"population": 1, "length": 1, "points": 1, "generations": 0, "patience": 0}
DRAWS = 10  # for each place in the first population, since the same sequence often comes up again

First: TypeAlias = str | Iterable[Sequence[str]]
Model: TypeAlias = str | Path | SequenceGan


def gan(
    search: Search, *, population: int = 20, length: int = 30, first: First = "gan", generator: Model = "gan"
) -> None:
    """The first population of `cer`, with no evolution."""
    cer(search, population=population, generations=0, length=length, first=first, generator=generator)


def cer(
    search: Search,
    *,
    population: int = 20,
    generations: int = 50,
    length: int = 30,
    points: int = 1,
    patience: int | None = 1,
    first: First = "gan",
    intervention: str | Weigher = "counterfactual",
    reward: Mapping[str, float] | None = None,
    fitness: str | Callable[[Trial], float] = "goal",
    penalty: float = PENALTY,
    generator: Model = "gan",
) -> None:
    """Sequences from the cGAN, improved by counterfactual evolution. docs/evolution.md describes the options."""
    limits = {"population": population, "generations": generations, "length": length, "points": points}
    parts = {"first": first, "intervention": intervention, "fitness": fitness}
    model = _warm_up(generator, patience=patience, reward=reward, penalty=penalty, **limits, **parts)
    if fitness == "printed":
        fitness = partial(printed_fitness, penalty=penalty)
    elif not callable(fitness):
        fitness = goal_fitness
    names = tuple(theorem.name for theorem in search.theorems)
    weigh = _weigher(intervention, model.successors, reward or {}, names)
    if isinstance(first, str):
        drawn = _draw(first, model, search, names, DRAWS * population)
        counts = Counter(sequence[:length] for sequence in drawn)
        sequences = [sequence for sequence, _ in counts.most_common(population)]
    else:
        sequences = [_known(sequence, names, "a sequence of `first`")[:length] for sequence in first]
    evolve(search, sequences, weigh, fitness, patience=patience, **limits)


def cer_as_printed(search: Search, *, generator: Model = "gan-printed") -> None:
    """The paper's method with none of our changes: Eq. 1's arg max, Eq. 3, and every sequence replayed in full."""
    cer(search, intervention="argmax", fitness="printed", patience=None, generator=generator)


def _draw(source: str, model: SequenceGan, search: Search, names: Names, n: int) -> list[Names]:
    if source == "gan":
        return model.sample(search.problem, n, seed=search.seed, theorems=names, first=search.start)
    return model.successors.sample(names, n, Random(f"first {search.seed}"), uniform=source == "random")


def _weigher(intervention: str | Weigher, successors: Successors, reward: Mapping[str, float], names: Names) -> Weigher:
    """Eq. 1's P{b̂ | b} · R(b̂), or a variant of it."""
    _known(reward, names, "reward")

    def weigh(sequence: Names, point: int, theorems: Names) -> Mapping[str, float]:
        if callable(intervention):
            weights = intervention(sequence, point, theorems)
            theorems = _known(weights, theorems, "the intervention")
        elif intervention == "uniform":
            weights = dict.fromkeys(theorems, 1.0)
        else:
            replaced = (*sequence, END)[point]
            weights = successors.counterfactual(replaced, theorems)
        rewarded = {name: weights[name] * reward.get(name, 1) for name in theorems}
        if intervention == "argmax" and rewarded:  # Eq. 1 as printed
            return {max(rewarded, key=rewarded.__getitem__): 1}
        return rewarded

    return weigh


def _warm_up(generator: Model = "gan", **options: Any) -> SequenceGan:
    """Check the options that were given, and load the model. The solver calls this before its clock starts."""
    for name, value in options.items():
        _check(name, value)
    if isinstance(generator, SequenceGan):
        return generator
    return load_shared(SequenceGan.load, generator, "gan")


gan.warm_up = cer.warm_up = _warm_up  # type: ignore[attr-defined]
cer_as_printed.warm_up = partial(_warm_up, generator="gan-printed")  # type: ignore[attr-defined]


def _check(name: str, value: Any) -> None:
    if name == "patience" and value is None:
        return
    if name in LEAST:
        require_whole(name, value, LEAST[name])
    if name in CHOICES and value not in CHOICES[name]:
        own_type = Iterable if name == "first" else Callable
        if isinstance(value, str) or not isinstance(value, own_type):  # type: ignore[arg-type]
            raise ValueError(f"unknown {name} {value!r}: choose from {', '.join(CHOICES[name])}, or give your own")
    if name == "penalty" and not -1 < value < 0:
        raise ValueError(f"penalty must lie between -1 and 0, not {value}")
    if name == "reward" and value and not all(0 <= reward < math.inf for reward in value.values()):
        raise ValueError(f"each reward must be a number from 0 up, not {value}")


def _known(used: Iterable[str], names: Names, where: str) -> Names:
    used = (used,) if isinstance(used, str) else tuple(used)
    for name in used:
        needs_exact_figure = name in THEOREMS and THEOREMS[name].chases  # so the solver may have left it out
        if name not in names and not needs_exact_figure:
            raise ValueError(f"{where} names {name!r}, which is not among the theorems of this search")
    return tuple(name for name in used if name in names)
