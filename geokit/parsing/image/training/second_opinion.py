"""Geometry3K's original labels, as a second opinion on which part a value is written on.

Both sets of labels often give a value to the wrong part, and a ranker that learns from one takes on its habits.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from geokit.geometry import Point, angle
from geokit.language import parse_expression
from geokit.language.terms import Node, names
from geokit.parsing.image.attachment import Item
from geokit.parsing.image.checking import worked_out
from geokit.parsing.image.marks import Points
from geokit.parsing.image.stages import Stages
from geokit.parsing.image.targets import Target
from geokit.parsing.labels import labels_in
from geokit.problem import Problem

HEADS = {"segment": "Line", "angle": "Angle", "arc": "Arc"}
SAME_RAY = 7  # degrees


class Placed(NamedTuple):
    """An original label, with its part's points in the pixels of the image."""

    head: str
    places: list[Point]
    size: Node


class SecondOpinion:
    """`imp` and `original` are one problem with each set of labels."""

    def __init__(self, stages: Stages, imp: Problem, original: Problem) -> None:
        self.points = np.array([complex(*stages.picture.to_original(at)) for at in stages.sketch.points])
        self.slack = 0.8 * stages.em * stages.picture.scale
        self.labels = list(self._placed(original))
        self.trusts_imp = _is_enough(imp)
        self.trusts_original = _is_enough(replace(original, text=""))

    def revised(self, item: Item, by_imp: list[bool]) -> list[bool] | None:
        """Which targets of a value count as right; None if no labels can be trusted on it.

        Labels that contradict themselves or leave the question open have a fault somewhere. No key is consulted.
        """
        assert item.label is not None
        size = parse_expression(item.label.value)
        own = [label for label in self.labels if label.size == size]
        by_original = [any(self._is_on(label, target) for label in own) for target in item.targets[1:]]
        pairs = list(zip(by_imp, by_original))
        if self.trusts_imp or any(map(all, pairs)):
            return list(map(any, pairs))
        if self.trusts_original and any(by_original):
            return by_original
        return None

    def _placed(self, original: Problem) -> Iterator[Placed]:
        """Their coordinates are those of a tighter crop, so find the shift that puts their points on ours."""
        at = {name: complex(*place) for name, place in original.points.items()}
        if len(at) < 3:
            return
        theirs = np.array([*at.values()])
        shift = min((self.points[:, None] - theirs).ravel(), key=lambda shift: self._misfit(theirs + shift))
        if self._misfit(theirs + shift) >= 0.6 * self.slack:
            return
        for label in labels_in(original.literals):
            if set(names(label.part)) <= set(at):
                yield Placed(label.part.head, [at[name] + shift for name in names(label.part)], label.size)

    def _misfit(self, theirs: Points) -> float:
        return np.minimum(abs(theirs[:, None] - self.points).min(axis=1), self.slack).mean()

    def _is_on(self, label: Placed, target: Target) -> bool:
        if label.head != HEADS.get(target.kind):
            return False
        ours = self.points[list(target.points)]
        if target.kind == "arc":
            ours = ours[1:]  # without the centre
        for theirs in (label.places, label.places[::-1]):
            if target.kind != "angle":
                if max(abs(ours[0] - theirs[0]), abs(ours[-1] - theirs[-1])) < self.slack:
                    return True
            elif len(theirs) == 3 and abs(ours[1] - theirs[1]) < self.slack:
                shift = theirs[1] - ours[1]
                if all(angle(ours[end] + shift, theirs[1], theirs[end]) < SAME_RAY for end in (0, 2)):
                    return True
        return False


def _is_enough(problem: Problem) -> bool:
    state = worked_out(problem)
    return state is not None and state.solved and state.conflict is None
