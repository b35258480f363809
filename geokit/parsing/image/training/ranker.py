"""Train the attachment ranker on what the detector finds in Geometry3K's train split."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import torch
from torch import nn

from geokit.parsing.image.attachment import NOTHING, Item, new_ranker
from geokit.parsing.image.marks import Array
from geokit.parsing.image.stages import Stages
from geokit.parsing.image.targets import Target
from geokit.parsing.image.training.truth import Fact, Facts, match_points

Choice = tuple[Array, list[bool]]  # a row of features for each target, and whether the labels agree with it
HEADS = {"segment": "Line", "angle": "Angle", "arc": "Arc"}


def choices(stages: Stages, forms: Mapping[str, Any], text: str) -> list[Choice]:
    places = np.array([stages.picture.to_original(at) for at in stages.sketch.points])
    names = match_points(places, forms["point_positions"], 0.8 * stages.em * stages.picture.scale)
    facts = Facts(forms)
    known = facts.of(forms["diagram_logic_forms"])
    found = []
    for item in (item for item in stages.items(text) if not item.scored):
        right = [_agrees(item, target, [names[n] for n in target.points], facts, known) for target in item.targets]
        # A value that the labels put on a part which we did not find teaches nothing about where labels go.
        misplaced = item.label and (
            item.label.name in forms["point_positions"] or any(fact[-1] == item.label.value for fact in known)
        )
        if len(right) > 1 and (any(right) or not misplaced):
            found.append((item.rows, [not any(right), *right[1:]]))
    return found


def _agrees(item: Item, target: Target, names: list[str], facts: Facts, known: set[Fact]) -> bool:
    if target == NOTHING:
        return False
    if target.kind == "point":
        return item.label is not None and item.label.name == names[0]
    part = facts.part(HEADS[target.kind], names[1:] if target.kind == "arc" else names)
    if item.label:
        return any(fact[1:] == (part, item.label.value) for fact in known)
    if item.symbol.kind == "right angle":
        return ("perpendicular", frozenset(facts.line(names[1], end) for end in names[::2])) in known
    if item.symbol.kind == "parallel":
        return any(fact[0] == "parallel" and facts.line(*names) in fact[1] for fact in known)
    return any(fact[0].startswith("equal") and part in fact[1] for fact in known)


def train_ranker(examples: Iterable[Choice], *, epochs: int = 30, seed: int = 0) -> nn.Sequential:
    """Raise the total probability of the right targets, since the labels may fit several."""
    torch.manual_seed(seed)
    if not (ordered := list(examples)):
        raise ValueError("the detector found nothing for the ranker to learn from: train it for more steps")
    ranker, size = new_ranker(), 48
    optimiser = torch.optim.AdamW(ranker.parameters(), weight_decay=0.1, fused=True)
    steps = epochs * -(-len(ordered) // size)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    rows = [torch.from_numpy(table).float() for table, _ in ordered]
    right = [torch.tensor(flags) for _, flags in ordered]
    for _ in range(epochs):
        for batch in map(torch.Tensor.tolist, torch.randperm(len(ordered)).split(size)):
            scores = ranker(torch.cat([rows[n] for n in batch]))[:, 0].split([len(rows[n]) for n in batch])
            logits = nn.utils.rnn.pad_sequence(list(scores), True, -1e4).log_softmax(1)
            wanted = nn.utils.rnn.pad_sequence([right[n] for n in batch], True)
            # The small floor keeps a wrong label from pulling hard.
            loss = (
                -(logits.exp().mul(wanted).sum(1) + 0.002).log().mean()
                - 0.05 * logits.masked_fill(~wanted, -1e4).logsumexp(1).mean()
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return ranker.eval()
