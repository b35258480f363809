"""Decide what each label and mark belongs to. A small network ranks the targets near it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np
import torch
from torch import nn

from geokit.geometry import Box, angle, unit
from geokit.parsing.image.arrows import Arrow
from geokit.parsing.image.labels import (
    Label,
    angle_numbers_in,
    names_in,
    settled,
    speaks_of_lines,
    variables_in,
)
from geokit.parsing.image.marks import Array, Symbol
from geokit.parsing.image.ocr import SAME_SHAPE
from geokit.parsing.image.targets import FEATURES, Candidate, Target, TargetFinder
from geokit.parsing.image.weights import RANKER_FILE, read_weights
from geokit.resources import resource

NOTHING = Target("nothing")
TARGET_KINDS = ("point", "segment", "angle", "arc")
MARK_TARGETS = {
    "right angle": ["angle"],
    "arc": ["angle"],
    "tick": ["segment", "arc"],
    "parallel": ["segment"],
}
LINE_LETTERS = set("lmnpqrstjk")
MOST_CANDIDATES = 14  # of each kind
MOST_SKEW = 20  # degrees
DOUBTFUL = 0.6  # a reading that is less sure than this is pointed out

# A row of the ranker's input: a mark's features, a label's, then a block for each kind of target.
MARK_FEATURES = 6
SYMBOL_FEATURES = 25
BLOCK = FEATURES + 3
WIDTH = SYMBOL_FEATURES + len(TARGET_KINDS) * BLOCK

Ranking = list[tuple[Target, float]]  # with probabilities, the likeliest first


@dataclass(frozen=True)
class Item:
    """A label or a mark, with the targets that it might belong to and a row of features for each.

    A label that has a pointer needs no learning, and the IMP labels mostly overlook pointers: its rows are scores.
    """

    symbol: Symbol
    label: Label | None
    targets: tuple[Target, ...]
    rows: Array
    arrows: tuple[Arrow, ...] = ()

    @property
    def scored(self) -> bool:
        return len(self.arrows) == 1


@dataclass(frozen=True)
class Attached:
    """A label or mark, and the part of the figure that it was given to."""

    item: Item
    target: Target
    probability: float

    def clashes(self, other: "Attached") -> bool:
        """A part has one label at most, and one mark of each kind."""
        same_kind = self.item.symbol.kind == other.item.symbol.kind
        return same_kind and self.target == other.target != NOTHING


def new_ranker() -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(WIDTH, 96),
        nn.ReLU(),
        nn.Linear(96, 48),
        nn.ReLU(),
        nn.Linear(48, 1),
    )


@cache
def load_ranker(path: Path | None = None) -> nn.Sequential:
    ranker = new_ranker()
    ranker.load_state_dict(read_weights(path or resource("models", RANKER_FILE)))
    return ranker.eval()


def describe_label(finder: TargetFinder, label: Label, arrows: list[Arrow], labels: list[Label], text: str) -> Item:
    label = settled(label, text)
    kinds = []
    if label.name:
        kinds += ["point"]
    if label.value and not (label.subject or label.names_a_line):
        kinds += ["segment", "angle", "arc"]
    if len(arrows) == 1:
        angular = label.degrees or _numbers_an_angle(label, labels, text)
        targets, rows = _pointed_at(finder, label, arrows[0], kinds, angular)
    else:
        measure = label.number if label.degrees else None
        targets, rows = _table(finder.near(kind, label.symbol.box, measure) for kind in kinds)
        features = _label_features(label, labels, finder.em, text)
        rows[:, MARK_FEATURES:SYMBOL_FEATURES] = [*features, bool(arrows)]
    return Item(label.symbol, label, targets, rows, tuple(arrows))


def describe_mark(finder: TargetFinder, mark: Symbol, marks: list[Symbol]) -> Item:
    kinds = MARK_TARGETS[mark.kind]
    targets, rows = _table(finder.near(kind, mark.box, mark=True) for kind in kinds)
    if mark.kind == "right angle":  # no square is drawn in an angle that looks nothing like right
        sizes = [angle(*finder.sketch.points[list(target.points)]) for target in targets[1:]]
        fitting = [True, *(abs(size - 90) < MOST_SKEW for size in sizes)]
        targets, rows = tuple(compress(targets, fitting)), rows[fitting]
    others = {other.kind for other in marks if other is not mark and other.confidence > 0.3}
    one_hot = [mark.kind == kind for kind in MARK_TARGETS]
    rows[:, :MARK_FEATURES] = [*one_hot, 2 * mark.confidence, mark.kind in others]
    return Item(mark, None, targets, rows)


def _label_features(label: Label, labels: list[Label], em: float, text: str) -> list[float]:
    number = label.number
    bare = {other.number for other in labels if other.number and not (other.degrees or other.unit)}
    run_of_numbers = 0.0  # as when angles are numbered
    if number and number in bare and number <= 20 and {number - 1, number + 1} & bare:
        run_of_numbers = min(len(bare) / 4, 1.5)
    letter = ""
    tallness = 0.0
    if label.name:
        letter = label.text[0]
        tallness = 3 * (label.symbol.height / em - 1)
    letters = [other.text[0].lower() for other in labels if other.name and other is not label]
    plain_names = sum(other not in SAME_SHAPE for other in letters)
    numbered = angle_numbers_in(text)
    return [
        bool(label.name),
        label.degrees,
        bool(label.unit),
        number is not None,
        len(label.value) > 1 and number is None,
        letter.isupper(),
        letter.lower() in SAME_SHAPE,
        letter.lower() == "x",
        letter in LINE_LETTERS,
        tallness,
        label.name in names_in(text),
        label.value in variables_in(text),
        run_of_numbers,
        {1, 2} <= bare and number in bare,
        bool(numbered),
        label.value in numbered,
        label.symbol.confidence,
        min(plain_names, 2) / 2,
    ]


def _table(groups: Iterable[Iterable[Candidate]]) -> tuple[tuple[Target, ...], Array]:
    """The nearest candidates of each kind, and their rows with the symbol's own features left blank."""
    targets = [NOTHING]
    rows = [np.zeros(WIDTH)]
    for group in groups:
        nearest = sorted(group, key=lambda candidate: candidate.gap)[:MOST_CANDIDATES]
        for target, gap, features in nearest:
            further = gap - nearest[0].gap
            block = [1, np.log1p(further), further == 0, *features.values()]
            start = SYMBOL_FEATURES + TARGET_KINDS.index(target.kind) * BLOCK
            row = np.zeros(WIDTH)
            row[start : start + len(block)] = block
            targets.append(target)
            rows.append(row)
    return tuple(targets), np.array(rows)


def _numbers_an_angle(label: Label, labels: list[Label], text: str) -> bool:
    if not label.value.isdigit():
        return False
    bare = {other.value for other in labels if not (other.degrees or other.unit)}
    in_a_run = {"1", "2"} <= bare and str(int(label.value) - 1) in bare | {"0"}
    return in_a_run or label.value in angle_numbers_in(text)


def _pointed_at(
    finder: TargetFinder, label: Label, arrow: Arrow, kinds: list[str], angular: bool
) -> tuple[tuple[Target, ...], Array]:
    tip = arrow.tip
    if angular and abs(finder.sketch.points - tip).min() < 0.4 * finder.em:
        # A tip on the vertex itself is in none of its angles.
        tip += unit(arrow.tail - tip) * 0.5 * finder.em
    costs = {NOTHING: 3.5}
    for kind in kinds:
        for candidate in finder.near(kind, Box(tip, tip)):
            costs[candidate.target] = _distance_cost(candidate) + _kind_cost(kind, label, angular)
    return tuple(costs), -4 * np.array([*costs.values()])[:, None]


def _distance_cost(candidate: Candidate) -> float:
    """How far a tip is from a point, the middle of a segment or arc, or an angle's inside."""
    target, gap, features = candidate
    if target.kind == "point":
        return gap
    off_middle = features["off middle"]
    if target.kind == "angle":
        off = features["reach"] + 1.5 * max(off_middle - 1, 0) + 0.2 * off_middle
        return off + features["crossings"] + 0.5 * features["rays inside"]
    return 3 * abs(features["off"]) + 0.5 * (off_middle + features["points inside"])


def _kind_cost(kind: str, label: Label, angular: bool) -> float:
    """How odd it would be for this label to belong to this kind of target."""
    if kind == "point" and label.value in ("x", "y", "z"):
        return 0.8
    if kind == "segment" and angular:
        return 3
    if kind == "angle" and not angular:
        return 1.5
    if kind == "arc":
        return 0.3 if label.degrees else 1.2
    return 0


def rank(item: Item, ranker: nn.Sequential) -> Ranking:
    scores = torch.from_numpy(item.rows).float()
    if not item.scored:
        with torch.inference_mode():
            scores = ranker(scores)
    return sorted(zip(item.targets, scores[:, 0].softmax(0).tolist()), key=lambda pair: -pair[1])


def assign(items: list[Item], rankings: list[Ranking], text: str) -> list[Attached]:
    """Give each item its likeliest target that is still free, the surest items first."""
    bids = []
    for n, (item, ranking) in enumerate(zip(items, rankings)):
        for target, probability in ranking:
            option = Attached(item, target, probability)
            if target == NOTHING:
                bids.append((probability * _prior_of_unused(item, text), n, option))
            elif probability > 0.01:
                bids.append((probability, n, option))
    chosen: dict[int, Attached] = {}
    for _, n, option in sorted(bids, key=lambda bid: -bid[0]):
        if n not in chosen and not any(map(option.clashes, chosen.values())):
            chosen[n] = option
    return [chosen[n] for n in range(len(items))]


def _prior_of_unused(item: Item, text: str) -> float:
    """A mark may be a false alarm and a letter may name a line, but a value is nearly always there to be used."""
    if item.label is None:
        return 1.0
    variable = item.label.value in variables_in(text) and not speaks_of_lines(text)
    if item.label.name and not variable:
        return 0.3
    return 0.02
