"""A time limit that needs no signal or thread: the engine's loops look at the clock as they go."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter

GRACE = 0.25  # seconds past a search's deadline, to write up what it found

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


@contextmanager
def until(deadline: float) -> Iterator[None]:
    """Within this block, `check` raises `TimeoutError` once `time.perf_counter()` passes the deadline."""
    token = _deadline.set(min(deadline, _deadline.get()))
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def in_grace() -> Iterator[None]:
    """For writing up: within this block the deadline is a little later."""
    token = _deadline.set(_deadline.get() + GRACE)
    try:
        yield
    finally:
        _deadline.reset(token)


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
