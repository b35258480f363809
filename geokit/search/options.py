"""Checking a strategy's options."""

from numbers import Integral


def require_whole(name: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}")
