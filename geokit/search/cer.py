"""The strategies `gan`, `cer` and `cer-printed`, with the options that show what each part of the method adds."""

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
    "reward": ("gan", None),
    "fitness": ("goal", "printed"),
    "place": ("idle", "random"),
}
OWN_TYPES: dict[str, Any] = {"first": Iterable, "intervention": Callable, "reward": Mapping, "fitness": Callable}
LEAST = {"population": 1, "length": 1, "points": 1, "generations": 0, "patience": 0, "repetition": 0}
DRAWS = 10  # for each place in the first population, since the same sequence often comes up again
FEWEST_DRAWS = 100  # so that the reward can tell a theorem's share

# Every option in which `cer` departs from the paper, as printed. The paper gives no population or generations.
PRINTED: dict[str, Any] = {
    "population": 20,
    "generations": 50,
    "patience": None,
    "intervention": "argmax",
    "reward": None,
    "repetition": 0,
    "fitness": "printed",
    "place": "random",
    "drop_idle": False,
    "replay": True,
}

First: TypeAlias = str | Iterable[Sequence[str]]
Model: TypeAlias = str | Path | SequenceGan


def gan(
    search: Search, *, population: int = 20, length: int = 30, first: First = "gan", generator: Model = "gan"
) -> None:
    """A first population, with no evolution."""
    if first == "gan":
        _warm_up(generator).warn_of_unknown(search.problem, (theorem.name for theorem in search.theorems))
    cer(search, population=population, generations=0, length=length, first=first, generator=generator)


def cer(
    search: Search,
    *,
    population: int = 3,
    generations: int = 200,
    length: int = 30,
    points: int = 1,
    patience: int | None = 1,
    first: First = "gan",
    intervention: str | Weigher = "counterfactual",
    reward: str | Mapping[str, float] | None = "gan",
    repetition: int = 2,
    fitness: str | Callable[[Trial], float] = "goal",
    penalty: float = PENALTY,
    place: str = "idle",
    drop_idle: bool = True,
    replay: bool = False,
    generator: Model = "gan",
) -> None:
    """Sequences from the cGAN, improved by counterfactual evolution. docs/evolution.md describes the options."""
    limits = {"population": population, "generations": generations, "length": length, "points": points}
    parts = {"first": first, "intervention": intervention, "reward": reward, "fitness": fitness, "place": place}
    model = _warm_up(generator, patience=patience, repetition=repetition, penalty=penalty, **limits, **parts)
    if fitness == "printed":
        fitness = partial(printed_fitness, penalty=penalty)
    elif not callable(fitness):
        fitness = goal_fitness
    names = tuple(theorem.name for theorem in search.theorems)

    drawn: list[Names] = []
    if isinstance(first, str):
        drawn = _draw(first, model, search, names, max(DRAWS * population, FEWEST_DRAWS))
        counts = Counter(sequence[:length] for sequence in drawn)
        sequences = [sequence for sequence, _ in counts.most_common(population)]
    else:
        sequences = [_known(sequence, names, "a sequence of `first`")[:length] for sequence in first]

    rewards: Mapping[str, float] = {}
    if isinstance(reward, Mapping):
        _known(reward, names, "reward")
        rewards = reward
    if callable(intervention):
        weigh = partial(_own_weights, intervention, rewards)
    else:
        if reward == "gan" and first == "gan":
            rewards = _rewards(drawn, model.successors.frequency(names), relative=intervention != "uniform")
        weigh = partial(_weights, intervention, model.successors, rewards, repetition)
    evolve(
        search, sequences, weigh, fitness, patience=patience, place=place, drop_idle=drop_idle, replay=replay, **limits
    )


def cer_as_printed(search: Search, *, generator: Model = "gan-printed") -> None:
    """The paper's method with none of our changes: its own cGAN, Eq. 1's arg max, Eq. 3, and every replay."""
    cer(search, generator=generator, **PRINTED)


def _draw(source: str, model: SequenceGan, search: Search, names: Names, n: int) -> list[Names]:
    if source == "gan":
        return model.sample(search.problem, n, seed=search.seed, theorems=names, first=search.start)
    return model.successors.sample(names, n, Random(f"first {search.seed}"), uniform=source == "random")


def _rewards(drawn: list[Names], frequency: Mapping[str, float], relative: bool) -> dict[str, float]:
    """Eq. 1's R: how many of the cGAN's draws for this problem use each theorem, smoothed so that none is ruled out.

    Eq. 2 already favours the theorems that are common everywhere, so beside it R is `relative` to their frequency.
    """
    uses = Counter(name for sequence in drawn for name in set(sequence))
    rewards = {}
    for name, share in frequency.items():
        rewards[name] = uses[name] + 2 * share + 1 / len(frequency)
        if relative and share:
            rewards[name] /= share
    return rewards


def _weights(
    intervention: str,
    successors: Successors,
    rewards: Mapping[str, float],
    repetition: int,
    sequence: Names,
    point: int,
    theorems: Names,
) -> Mapping[str, float]:
    """Eq. 1's P{b̂ | b} · R(b̂), or a variant of it. A theorem counts for less each time that the sequence holds it."""
    if intervention == "uniform":
        chances = dict.fromkeys(theorems, 1.0)
    else:
        replaced = (*sequence, END)[point]
        chances = successors.counterfactual(replaced, theorems)
    weights = {}
    for name in theorems:
        weights[name] = chances[name] * rewards.get(name, 1) / (1 + sequence.count(name)) ** repetition
    if intervention == "argmax" and weights:  # Eq. 1 as printed
        return {max(weights, key=weights.__getitem__): 1}
    return weights


def _own_weights(
    intervention: Weigher, rewards: Mapping[str, float], sequence: Names, point: int, theorems: Names
) -> Mapping[str, float]:
    weights = intervention(sequence, point, theorems)
    if not isinstance(weights, Mapping):
        raise ValueError(f"the intervention must return a weight for each theorem's name, not {weights!r}")
    return {name: weights[name] * rewards.get(name, 1) for name in _known(weights, theorems, "the intervention")}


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
        if isinstance(value, str) or not isinstance(value, OWN_TYPES.get(name, ())):
            choices = ", ".join(map(str, CHOICES[name]))
            if name in OWN_TYPES:
                choices += ", or give your own"
            raise ValueError(f"unknown {name} {value!r}: choose from {choices}")
        if name == "reward" and not all(0 <= reward < math.inf for reward in value.values()):
            raise ValueError(f"each reward must be a number from 0 up, not {value}")
    if name == "penalty" and not -1 < value < 0:
        raise ValueError(f"penalty must lie between -1 and 0, not {value}")


def _known(used: Iterable[str], names: Names, where: str) -> Names:
    used = (used,) if isinstance(used, str) else tuple(used)
    for name in used:
        needs_exact_figure = name in THEOREMS and THEOREMS[name].chases  # so the solver may have left it out
        if name not in names and not needs_exact_figure:
            raise ValueError(f"{where} names {name!r}, which is not among the theorems of this search")
    return tuple(name for name in used if name in names)
