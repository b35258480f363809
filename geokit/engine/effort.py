"""What a strategy spends, counted where it is spent, so that no strategy can leave any of it out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Effort:
    passes: int = 0  # inputs that a network has read


_effort: ContextVar[Effort | None] = ContextVar("effort", default=None)


@contextmanager
def counted() -> Iterator[Effort]:
    """All that is spent within this block."""
    effort = Effort()
    token = _effort.set(effort)
    try:
        yield effort
    finally:
        _effort.reset(token)


def count_passes(inputs: int) -> None:
    if effort := _effort.get():
        effort.passes += inputs
