"""Which theorem follows which in the experts' solutions, and from that, what might have stood in a theorem's place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

__all__ = ["END", "START", "Successors"]

START, END = "<start>", "<end>"  # so that a first theorem has a parent too, and a sequence's end can be replaced
SMOOTHING = 0.25


@dataclass(frozen=True)
class Successors:
    """`counts[u][b]` is how often b came directly after u.

    `smoothing` is added to every count, so that any theorem can be reached, as the paper's Theorem 1 needs.
    """

    counts: Mapping[str, Mapping[str, int]]
    smoothing: float = SMOOTHING
    _cache: dict[tuple[str, ...], dict[str, float]] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def count(cls, sequences: Iterable[Sequence[str]], *, smoothing: float = SMOOTHING) -> Successors:
        pairs = Counter(pair for sequence in sequences for pair in pairwise([START, *sequence, END]))
        counts: dict[str, dict[str, int]] = {}
        for (parent, child), count in sorted(pairs.items()):
            counts.setdefault(parent, {})[child] = count
        return cls(counts, smoothing)

    def successor(self, u: str, theorems: Sequence[str]) -> dict[str, float]:
        """P{b | u}, for each of the theorems and for END."""
        return _normalised({b: self.counts.get(u, {}).get(b, 0) + self.smoothing for b in (*theorems, END)})

    def frequency(self, theorems: Sequence[str]) -> dict[str, float]:
        """P{b}: each theorem's share of the experts' steps."""
        return _normalised({b: sum(self.counts.get(b, {}).values()) + self.smoothing for b in theorems})

    def counterfactual(self, b: str, theorems: Sequence[str]) -> dict[str, float]:
        """Eq. 2, summed over the common parent u: P{b̂ | b} = Σ P{u} P{b | u} P{b̂ | u} / P{b}."""
        if (key := (b, *theorems)) not in self._cache:
            joint = dict.fromkeys((*theorems, END), 0.0)
            for u, children in self.counts.items():
                p_u = sum(children.values())  # up to a constant, which cancels
                p = self.successor(u, theorems)
                for other in joint:
                    joint[other] += p_u * p[b] * p[other]
            self._cache[key] = _normalised(joint)  # the sum over b̂ is P{b}
        return dict(self._cache[key])

    def sample(
        self, theorems: Sequence[str], n: int, chance: Random, *, uniform: bool = False
    ) -> list[tuple[str, ...]]:
        """The baselines for the cGAN: as long as the experts' on average, but blind to the problem and to order."""
        pairs = sum(sum(children.values()) for children in self.counts.values())
        sequences = sum(self.counts.get(START, {}).values())
        ending = sequences / max(pairs - sequences, 1) or 1  # the share of steps that are a sequence's last
        weights = None if uniform else list(self.frequency(theorems).values())

        def draw() -> tuple[str, ...]:
            size = 1
            while chance.random() > ending:
                size += 1
            return tuple(chance.choices(theorems, weights, k=size)) if theorems else ()

        return [draw() for _ in range(n)]


def _normalised(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values()) or 1
    return {name: weight / total for name, weight in weights.items()}
