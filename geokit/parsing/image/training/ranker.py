"""Train the attachment ranker on what the detector finds in Geometry3K's train split."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from geokit.parsing.image.attachment import Item, new_ranker
from geokit.parsing.image.marks import Array
from geokit.parsing.image.stages import Stages
from geokit.parsing.image.targets import Target
from geokit.parsing.image.training.second_opinion import HEADS, SecondOpinion
from geokit.parsing.image.training.truth import Facts, ImpFact, match_points

# A row of features for each target, and whether the labels agree with it.
RankerExample = tuple[Array, list[bool]]
BATCH = 48
IMPOSSIBLE = -1e4  # as a logit


def examples_in(
    stages: Stages, forms: Mapping[str, Any], text: str, second: SecondOpinion | None = None
) -> Iterator[RankerExample]:
    names = match_points(stages, forms)
    facts = Facts(forms)
    known = facts.of(forms["diagram_logic_forms"])
    for item in stages.items(text):
        if item.scored:
            continue
        right = [_agrees(item, target, names, facts, known) for target in item.targets[1:]]
        label = item.label
        is_a_name = any(agrees and target.kind == "point" for agrees, target in zip(right, item.targets[1:]))
        if second and label and label.value and not is_a_name:
            right = second.revised(item, right) or []
        # A value that the labels put on a part which we did not find teaches nothing about where labels go.
        used = label and (label.name in facts.points or any(fact[-1] == label.value for fact in known))
        if right and (any(right) or not used):
            yield item.rows, [not any(right), *right]  # the first target is nothing


def _agrees(item: Item, target: Target, names: list[str], facts: Facts, known: set[ImpFact]) -> bool:
    names = [names[n] for n in target.points]
    if target.kind == "point":
        return item.label is not None and item.label.name == names[0]
    if target.kind == "arc":
        names = names[1:]  # without the centre
    part = facts.part(HEADS[target.kind], names)
    if item.label:
        return any(fact[1:] == (part, item.label.value) for fact in known)
    if item.symbol.kind == "right angle":
        arms = frozenset(facts.line(names[1], end) for end in names[::2])
        return ("perpendicular", arms) in known
    if item.symbol.kind == "parallel":
        return any(fact[0] == "parallel" and facts.line(*names) in fact[1] for fact in known)
    return any(fact[0].startswith("equal") and part in fact[1] for fact in known)


def train_ranker(examples: Iterable[RankerExample], *, epochs: int = 30, seed: int = 0) -> nn.Sequential:
    """Raise the total probability of the right targets, since the labels may fit several."""
    torch.manual_seed(seed)
    ordered = list(examples)
    if not ordered:
        raise ValueError("the detector found nothing for the ranker to learn from: train it for more steps")
    ranker = new_ranker()
    optimiser = torch.optim.AdamW(ranker.parameters(), weight_decay=0.1, fused=True)
    steps = epochs * math.ceil(len(ordered) / BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    rows = [torch.from_numpy(table).float() for table, _ in ordered]
    right = [torch.tensor(flags) for _, flags in ordered]
    for _ in range(epochs):
        for batch in torch.randperm(len(ordered)).split(BATCH):
            tables = [rows[n] for n in batch]
            scores = ranker(torch.cat(tables))[:, 0].split([len(table) for table in tables])
            logits = pad_sequence(list(scores), True, IMPOSSIBLE).log_softmax(1)
            wanted = pad_sequence([right[n] for n in batch], True)
            log_right = logits.masked_fill(~wanted, IMPOSSIBLE).logsumexp(1)
            # The small floor keeps a wrong label from pulling hard.
            loss = -((log_right.exp() + 0.002).log() + 0.05 * log_right).mean()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return ranker.eval()
