"""Decide what each label and mark belongs to. A small network ranks the targets near it."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import nn

from geokit.parsing.image.arrows import Arrow
from geokit.parsing.image.detection import read_weights
from geokit.parsing.image.labels import SAME_SHAPE, Label, names_in, settled, speaks_of_lines, variables_in
from geokit.parsing.image.marks import Array, Symbol, unit
from geokit.parsing.image.targets import FEATURES, Layout, Spot, Target
from geokit.resources import resource

NOTHING = Target("nothing")
TARGET_KINDS = ("point", "segment", "angle", "arc")
MARK_TARGETS = {"right angle": ("angle",), "arc": ("angle",), "tick": ("segment", "arc"), "parallel": ("segment",)}
LABEL_FEATURES = 25
WIDTH = LABEL_FEATURES + len(TARGET_KINDS) * (FEATURES + 3)


@dataclass(frozen=True)
class Item:
    """A label or a mark, with the targets that it might belong to and a row of features for each.

    A label that has a pointer needs no learning, and the IMP labels mostly overlook pointers: its rows are scores.
    """

    symbol: Symbol
    label: Label | None
    targets: tuple[Target, ...]
    rows: Array
    scored: bool = False


def new_ranker() -> nn.Sequential:
    return nn.Sequential(nn.Linear(WIDTH, 96), nn.ReLU(), nn.Linear(96, 48), nn.ReLU(), nn.Linear(48, 1))


@cache
def load_ranker(path: Path | None = None) -> nn.Sequential:
    ranker = new_ranker()
    ranker.load_state_dict(read_weights(path or resource("models", "diagram-ranker.safetensors")))
    return ranker.eval()


def describe(
    layout: Layout, labels: list[Label], arrows: list[list[Arrow]], marks: list[Symbol], text: str
) -> list[Item]:
    items = []
    for label, own in zip(labels, arrows):
        label = settled(label, text)
        kinds = ["point"] * bool(label.name) + ["segment", "angle", "arc"] * bool(label.value and not label.subject)
        if len(own) == 1:
            items.append(_pointing(layout, label, own[0], kinds, _numbers_an_angle(label, labels, text)))
            continue
        spot = Spot(label.symbol.centre, label.symbol.size / 2, label.number if label.degrees else None)
        features = [0.0] * 6 + _label_features(label, labels, layout.em, text) + [len(own) > 1]
        items.append(_item(layout, label.symbol, label, spot, kinds, features))
    for mark in marks:
        fellows = sum(other.kind == mark.kind and other.confidence > 0.3 for other in marks if other is not mark)
        features = [*(float(mark.kind == kind) for kind in MARK_TARGETS), 2 * mark.confidence, min(fellows, 1)]
        items.append(
            _item(
                layout, mark, None, Spot(mark.centre, mark.size / 2, mark=True), list(MARK_TARGETS[mark.kind]), features
            )
        )
    return items


def _label_features(label: Label, labels: list[Label], em: float, text: str) -> list[float]:
    small = {other.number for other in labels if other.number and not (other.degrees or other.unit)}
    counted = label.number in small and label.number <= 20 and {label.number - 1, label.number + 1} & small  # type: ignore[operator]
    mentioned = re.findall(r"(?:angle|∠) ?(\d+)", text)
    letter = label.text[0] if label.name else ""
    return [
        bool(label.name),
        label.degrees,
        label.unit,
        label.number is not None,
        len(label.value) > 1 and label.number is None,
        letter.isupper(),
        bool(letter) and letter.lower() in SAME_SHAPE,
        letter.lower() == "x",
        bool(letter) and letter in "lmnpqrstjk",  # as lines are named
        3 * (label.symbol.size[1] / em - 1) if letter else 0,
        label.name in names_in(text),
        label.value in variables_in(text),
        bool(counted) * min(len(small) / 4, 1.5),
        {1, 2} <= small and label.number in small,
        bool(mentioned),
        label.value in mentioned,
        label.symbol.confidence,
        min(
            sum(bool(other.name) and other.text[0].lower() not in SAME_SHAPE for other in labels if other is not label),
            2,
        )
        / 2,
    ]


def _item(
    layout: Layout, symbol: Symbol, label: Label | None, spot: Spot, kinds: list[str], features: list[float]
) -> Item:
    targets, rows = [NOTHING], [np.zeros(WIDTH)]
    for kind in kinds:
        nearest = sorted(layout.near(kind, spot), key=lambda found: found[1])[:14]
        start = LABEL_FEATURES + TARGET_KINDS.index(kind) * (FEATURES + 3)
        for target, gap, own in nearest:
            row = np.zeros(WIDTH)
            row[start : start + 3 + len(own)] = [1, np.log1p(gap - nearest[0][1]), gap == nearest[0][1], *own]
            targets.append(target)
            rows.append(row)
    table = np.array(rows)
    table[:, : len(features)] = features
    return Item(symbol, label, tuple(targets), table)


def _numbers_an_angle(label: Label, labels: list[Label], text: str) -> bool:
    plain = {other.value for other in labels if not (other.degrees or other.unit)}
    in_a_run = {"1", "2"} <= plain and str(int(label.number or 0) - 1) in plain | {"0"}
    return label.value.isdigit() and (in_a_run or label.value in re.findall(r"(?:angle|∠) ?(\d+)", text))


def _pointing(layout: Layout, label: Label, arrow: Arrow, kinds: list[str], numbered: bool) -> Item:
    """Score the targets by how near the tip is to a point, the middle of a segment or arc, or an angle's inside."""
    angular, tip = label.degrees or numbered, arrow.tip
    if angular and np.linalg.norm(layout.at - tip, axis=1).min() < 0.4 * layout.em:
        tip = tip + unit(arrow.tail - tip) * 0.5 * layout.em  # a tip on the vertex itself is in none of its angles
    costs = {NOTHING: 3.5}
    for kind in kinds:
        for target, gap, features in layout.near(kind, Spot(tip, np.zeros(2))):
            if kind == "point":
                costs[target] = gap + 0.8 * (label.value in ("x", "y", "z"))
            elif kind == "segment":
                _, off, off_middle, _, _, points_inside, *_ = features
                costs[target] = 3 * off + 0.5 * (off_middle + points_inside) + 3 * angular
            elif kind == "angle":
                _, reach, _, off_middle, _, crossings, rays_inside, *_ = features
                outside = max(off_middle - 1, 0)
                costs[target] = (
                    reach + 1.5 * outside + 0.2 * off_middle + crossings + 0.5 * rays_inside + 1.5 * (not angular)
                )
            else:
                _, off, off_middle, _, _, points_inside, *_ = features
                costs[target] = 3 * abs(off) + 0.5 * (off_middle + points_inside) + (0.3 if label.degrees else 1.2)
    return Item(label.symbol, label, tuple(costs), -4 * np.array([*costs.values()])[:, None], scored=True)


def rank(item: Item, ranker: nn.Sequential) -> list[tuple[Target, float]]:
    """The item's targets with their probabilities, the likeliest first."""
    with torch.inference_mode():
        rows = torch.from_numpy(item.rows).float()
        probabilities = (rows if item.scored else ranker(rows))[:, 0].softmax(0).tolist()
    return sorted(zip(item.targets, probabilities), key=lambda pair: -pair[1])


def assign(items: list[Item], rankings: list[list[tuple[Target, float]]], text: str) -> list[tuple[Target, float]]:
    """Give each item its likeliest free target: a part has one label at most, and one mark of each kind."""
    bids = [
        (probability * (_reluctance(item, text) if target == NOTHING else 1), n, target, probability)
        for n, (item, ranking) in enumerate(zip(items, rankings))
        for target, probability in ranking
        if probability > 0.01 or target == NOTHING
    ]
    chosen: dict[int, tuple[Target, float]] = {}
    taken = set()
    for _, n, target, probability in sorted(bids, key=lambda bid: -bid[0]):
        if n not in chosen and (target == NOTHING or (items[n].symbol.kind, target) not in taken):
            chosen[n] = (target, probability)
            taken.add((items[n].symbol.kind, target))
    return [chosen[n] for n in range(len(items))]


def _reluctance(item: Item, text: str) -> float:
    """A mark may be a false alarm and a letter may name a line, but a value is nearly always there to be used."""
    if item.label is None:
        return 1.0
    variable = item.label.value in variables_in(text) and not speaks_of_lines(text)
    return 0.3 if item.label.name and not variable else 0.02
