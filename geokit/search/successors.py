"""The evolution paper's Eq. 2: what might have stood in a theorem's place, by the experts' solutions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

START = "<start>"  # so that a first theorem has a parent too
END = "<end>"  # so that a sequence's end can be replaced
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
        after_u = self.counts.get(u, {})
        return _normalised({b: after_u.get(b, 0) + self.smoothing for b in (*theorems, END)})

    def occurrences(self, u: str) -> int:
        return sum(self.counts.get(u, {}).values())

    def frequency(self, theorems: Sequence[str]) -> dict[str, float]:
        """P{b}: each theorem's share of the experts' steps."""
        return _normalised({b: self.occurrences(b) + self.smoothing for b in theorems})

    def counterfactual(self, b: str, theorems: Sequence[str]) -> dict[str, float]:
        """Eq. 2, summed over the common parent u: P{b̂ | b} = Σ P{u} P{b | u} P{b̂ | u} / P{b}."""
        key = (b, *theorems)
        if key not in self._cache:
            joint = dict.fromkeys((*theorems, END), 0.0)
            for u in self.counts:
                p_u = self.occurrences(u)  # up to a constant, which cancels
                p_given_u = self.successor(u, theorems)
                for b_hat in joint:
                    joint[b_hat] += p_u * p_given_u[b] * p_given_u[b_hat]
            self._cache[key] = _normalised(joint)  # the sum over b̂ is P{b}
        return dict(self._cache[key])

    def sample(
        self, theorems: Sequence[str], n: int, chance: Random, *, uniform: bool = False
    ) -> list[tuple[str, ...]]:
        """The baselines for the cGAN: as long as the experts' on average, but blind to the problem and to order."""
        if not theorems:
            return [()] * n
        sequences = self.occurrences(START)
        steps = sum(map(self.occurrences, self.counts)) - sequences
        p_end = sequences / max(steps, 1) or 1  # the share of steps that are a sequence's last
        weights = None if uniform else list(self.frequency(theorems).values())

        def draw() -> tuple[str, ...]:
            size = 1
            while chance.random() > p_end:
                size += 1
            return tuple(chance.choices(theorems, weights, k=size))

        return [draw() for _ in range(n)]


def _normalised(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values()) or 1
    return {name: weight / total for name, weight in weights.items()}
