"""Loading a model once, and fitting its weights to a vocabulary that has grown since it was saved."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import torch
from torch import Tensor

from geokit.learning.checkpoints import find_checkpoint

Model = TypeVar("Model")
Vocabulary: TypeAlias = Mapping[str, Sequence[str]]  # the end of a table's name → its rows' names


def load_shared(read: Callable[[Path], Model], model: str | Path, kind: str) -> Model:
    """Read a checkpoint, given by its path or a shipped model's name, unless it has been read as it is."""
    path = find_checkpoint(model, kind)
    return _cached(read, path.resolve(), path.stat().st_mtime_ns)


@lru_cache(maxsize=32)
def _cached(read: Callable[[Path], Any], path: Path, modified: int) -> Any:
    return read(path)


def warn_of_new_words(path: Path, saved: Vocabulary, current: Vocabulary) -> None:
    new = [word for table, words in current.items() for word in words if word not in saved[table]]
    if new:
        cause = f"{path.name} was trained without {len(new)} of today's words, and is blind to them ({some_of(new)})"
        warnings.warn(f"{cause}: fine-tune it to teach it those", stacklevel=2)


def some_of(names: Sequence[str], most: int = 5) -> str:
    listed = ", ".join(names[:most])
    if len(names) > most:
        listed += f" and {len(names) - most} more"
    return listed


def in_vocabulary(name: str, weights: Tensor, saved: Vocabulary, current: Vocabulary) -> Tensor:
    """A table's rows in the current order, with zeros for new words. Other weights stay as they are."""
    for table, words in current.items():
        if name.endswith(table):
            rows = dict(zip(saved[table], weights, strict=True))
            zeros = torch.zeros_like(weights[0])
            return torch.stack([rows.get(word, zeros) for word in words])
    return weights
