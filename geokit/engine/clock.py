"""A time limit that needs no signal or thread: the engine's loops look at the clock as they go."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter

GRACE = 0.25  # seconds past a search's deadline, to write up what it found

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class _Deadline:
    """A class, since every try enters one, and `contextmanager` is slower."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline

    def __enter__(self) -> None:
        self.token = _deadline.set(self.deadline)

    def __exit__(self, *_: object) -> None:
        _deadline.reset(self.token)


def until(deadline: float) -> _Deadline:
    """Within this block, `check` raises `TimeoutError` once `time.perf_counter()` passes the deadline."""
    return _Deadline(min(deadline, _deadline.get()))


def in_grace() -> _Deadline:
    """For writing up: within this block the deadline is a little later."""
    return _Deadline(_deadline.get() + GRACE)


@contextmanager
def paused() -> Iterator[None]:
    """For start-up, such as loading a model: the deadline moves on by the time that this block takes."""
    remaining = left()
    _deadline.set(math.inf)
    try:
        yield
    finally:
        _deadline.set(perf_counter() + remaining)


def left() -> float:
    """The seconds until the deadline."""
    return _deadline.get() - perf_counter()


def check() -> None:
    if perf_counter() > _deadline.get():
        raise TimeoutError
