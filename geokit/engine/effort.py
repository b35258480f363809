"""What a strategy spends, counted where it is spent, so that no strategy can leave any of it out.

The blocks below may be nested, as when a strategy runs a search of its own. What is spent then counts in all of them.
A block covers its own thread alone.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Effort:
    """Tries differ in cost, and a network's advice is not free. Unlike time, these are the same on every run."""

    fresh: int = 0  # tries that the engine had to work out, as the state did not remember the outcome
    work: int = 0  # conclusions that the engine has weighed
    passes: int = 0  # inputs that a network has read


_efforts: ContextVar[tuple[Effort, ...]] = ContextVar("efforts", default=())
_charges: ContextVar[tuple[Callable[[], None], ...]] = ContextVar("charges", default=())


@contextmanager
def counted(effort: Effort | None = None) -> Iterator[Effort]:
    """All that is spent within this block, added to an earlier count if one is given."""
    effort = effort or Effort()
    others = [other for other in _efforts.get() if other is not effort]
    token = _efforts.set((effort, *others))
    try:
        yield effort
    finally:
        _efforts.reset(token)


@contextmanager
def charging(charge: Callable[[], None]) -> Iterator[None]:
    """Within this block the engine calls `charge` before every try. To refuse the try, it raises."""
    token = _charges.set((charge, *_charges.get()))
    try:
        yield
    finally:
        _charges.reset(token)


def is_charging(charge: Callable[[], None]) -> bool:
    return charge in _charges.get()


def count_try() -> None:
    for charge in _charges.get():
        charge()


def count_fresh() -> None:
    for effort in _efforts.get():
        effort.fresh += 1


def count_work(conclusions: int) -> None:
    for effort in _efforts.get():
        effort.work += conclusions


def count_passes(inputs: int) -> None:
    for effort in _efforts.get():
        effort.passes += inputs
