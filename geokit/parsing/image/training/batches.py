"""An endless stream of training batches: half real pictures, half generated ones."""

from collections import deque
from collections.abc import Iterable, Iterator
from random import Random
from statistics import median

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from geokit.parsing.image.network import PADDING
from geokit.parsing.image.training.examples import Example, augment
from geokit.parsing.image.training.looks import worn
from geokit.parsing.image.training.synthetic import random_figure

Batch = dict[str, Tensor]  # the pictures and their targets, named as by `augment`
SIDE = 256
REAL_PER_ROUND = 384
USES_OF_A_FIGURE = 4  # drawing one takes several times as long as augmenting it
WORN_SHARE = 0.25  # of the real pictures


def _proportion(example: Example) -> float:
    height, width = example[0].shape[:2]
    return height / width


def _generated(rng: Random) -> Example:
    image, truth = random_figure(rng.getrandbits(32))
    return np.asarray(image), truth


def _perhaps_worn(example: Example, rng: Random) -> Example:
    pixels, truth = example
    if rng.random() < WORN_SHARE:
        return worn(pixels, rng), truth
    return example


def as_batch(examples: list[Example], rng: Random) -> Batch:
    """The examples, augmented into one frame of their usual proportions."""
    ratio = median(map(_proportion, examples))
    height, width = (round(0.9 * SIDE * ratio**power / PADDING) * PADDING for power in (0.6, -0.4))
    augmented = [augment(example, height, width, rng) for example in examples]
    batch = {key: torch.from_numpy(np.stack([one[key] for one in augmented])) for key in augmented[0]}
    for key in ("maps", "heat"):  # the bulk of what passes between processes
        batch[key] = batch[key].half()
    return batch


class BatchStream(IterableDataset[Batch]):
    """Pictures of like proportions go together, so that little of the work goes into padding."""

    def __init__(self, real: list[Example], batch_size: int, seed: int) -> None:
        self.real = real
        self.batch_size = batch_size
        self.seed = seed

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        rng = Random(f"{self.seed} {worker.id if worker else 0}")
        count = min(len(self.real), max(REAL_PER_ROUND, self.batch_size))
        figures = deque((_generated(rng) for _ in range(count)), maxlen=count)
        real = set(map(id, self.real))
        while True:
            chosen = [*rng.sample(self.real, count), *figures]
            chosen.sort(key=lambda example: _proportion(example) + rng.gauss(0, 0.05))
            groups = [chosen[start : start + self.batch_size] for start in range(0, len(chosen), self.batch_size)]
            for group in rng.sample(groups, len(groups)):
                examples = []
                for example in group:
                    if id(example) in real:
                        example = _perhaps_worn(example, rng)
                    elif rng.random() < 1 / USES_OF_A_FIGURE:
                        figures.append(_generated(rng))  # in place of the oldest
                    examples.append(example)
                yield as_batch(examples, rng)


def _use_one_thread(_worker: int) -> None:
    cv2.setNumThreads(1)


def batches(real: list[Example], *, batch_size: int, workers: int, seed: int, pinned: bool = False) -> Iterable[Batch]:
    """Made by so many worker processes, or by this one if there are none. A GPU copies faster from `pinned` memory."""
    stream = BatchStream(real, batch_size, seed)
    start = "spawn" if workers else None  # a forked worker can hang on OpenCV's threads
    return DataLoader(
        stream,
        batch_size=None,
        num_workers=workers,
        pin_memory=pinned,
        worker_init_fn=_use_one_thread,
        multiprocessing_context=start,
    )
