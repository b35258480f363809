"""Inter-GPS's baseline (Lu et al., 2021): a supervised model predicts the theorems, and low-first search goes on."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from geokit.engine.effort import count_passes
from geokit.learning.gan import SequenceGan
from geokit.learning.loading import load_shared
from geokit.learning.ordered_generator import OrderedGenerator
from geokit.search.base import Search
from geokit.search.baselines import DEFAULT_TRIES, saturate
from geokit.search.options import require_whole


class Beginning(NamedTuple):
    log_probability: float
    symbols: tuple[int, ...]


def predicted(search: Search, *, sequences: int = 5, predictor: str | Path | SequenceGan = "predictor") -> None:
    """Apply the likeliest `sequences`, each where the last left off, and then search low-first from there.

    Like `low-first`, it stops at 100 tries unless told otherwise.
    """
    model = _warm_up(sequences, predictor)
    if search.tries is None:
        search.tries = search.tried + DEFAULT_TRIES
    theorems = {theorem.name: theorem for theorem in search.theorems}
    model.warn_of_unknown(search.problem, theorems)
    condition = model.condition_of(search.problem, search.start)
    search.record = likeliest(model, condition, list(theorems), sequences)

    state = search.start
    idle: set[str] = set()  # on this state
    for sequence in search.record:
        for name in sequence:
            if state.finished:
                return
            if name in idle:
                continue
            after = search.apply(state, theorems[name])
            if after is state:
                idle.add(name)
            else:
                idle.clear()
            state = after
    saturate(search, state, last=())


@torch.inference_mode()
def likeliest(model: SequenceGan, condition: Tensor, theorems: list[str], n: int) -> list[tuple[str, ...]]:
    """The n most probable sequences of these theorems that a beam of that width finds, the best first."""
    blank = len(model.theorems)
    growing = [Beginning(0.0, ())]
    ended: list[Beginning] = []
    for slot, penalty in enumerate(model.penalty(theorems)):
        written = torch.tensor([(*one.symbols, blank) for one in growing])
        logits = model.generator(condition.expand(len(growing), -1), written)[:, slot]
        count_passes(len(growing))
        longer = []
        for one, row in zip(growing, (logits + penalty).log_softmax(dim=1).tolist(), strict=True):
            for symbol, log_probability in enumerate(row):
                if log_probability > -torch.inf:
                    longer.append(Beginning(one.log_probability + log_probability, (*one.symbols, symbol)))
        best = sorted(ended + longer, reverse=True)[:n]
        ended = [one for one in best if one.symbols[-1] == blank]
        growing = [one for one in best if one.symbols[-1] != blank]
        if not growing:
            break
    return [model.names(one.symbols) for one in best]


def _warm_up(sequences: int = 5, predictor: str | Path | SequenceGan = "predictor") -> SequenceGan:
    """Check the options, and load the model. The solver calls this before its clock starts."""
    require_whole("sequences", sequences, 1)
    if not isinstance(predictor, SequenceGan):
        predictor = load_shared(SequenceGan.load, predictor, "predictor")
    if not isinstance(predictor.generator, OrderedGenerator):
        raise ValueError("the predictor must write its theorems in order: train it with `ordered=True`")
    return predictor


predicted.warm_up = _warm_up  # type: ignore[attr-defined]
