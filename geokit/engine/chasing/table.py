"""Gaussian elimination that knows exactly which equations each consequence is a sum of.

The engine's own table only knows which equations a row has met. A chase runs through hundreds, of which most cancel.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple, TypeAlias
from zlib import crc32

from geokit.engine.statements import Statement

Vector: TypeAlias = dict[Hashable, float]  # a sum of multiples of unknowns, and of ONE

ONE = ()  # the key of the constant term
ZERO = 1e-9


class Row(NamedTuple):
    value: Vector  # of an unknown, in those that are still free
    used: Vector  # the multiple of each source that shows it, by the source's number


def add_into(total: Vector, vector: Vector, factor: float = 1.0) -> Vector:
    for key, coefficient in vector.items():
        new = total.get(key, 0.0) + factor * coefficient
        if abs(new) > ZERO:
            total[key] = new
        else:
            total.pop(key, None)
    return total


@lru_cache(maxsize=8192)
def _generic(unknown: Hashable) -> float:
    """A number for a free unknown that is the same on every run, and unrelated to any other."""
    return (1 + crc32(repr(unknown).encode()) / 2**32) ** 2.718 % 1


class Table:
    def __init__(self) -> None:
        self.rows: dict[Hashable, Row] = {}
        self.sources: list[Statement] = []
        self._fingerprints: dict[Hashable, float] = {}

    def fork(self) -> Table:
        twin = Table()
        twin.rows = dict(self.rows)
        twin.sources = list(self.sources)
        twin._fingerprints = dict(self._fingerprints)
        return twin

    def reduced(self, vector: Vector) -> Vector:
        """The same sum, in the free unknowns."""
        total: Vector = {}
        for key, coefficient in vector.items():
            row = self.rows.get(key)
            add_into(total, {key: 1.0} if row is None else row.value, coefficient)
        return total

    def _used(self, vector: Vector) -> Vector:
        used: Vector = {}
        for key, coefficient in vector.items():
            if row := self.rows.get(key):
                add_into(used, row.used, coefficient)
        return used

    def add(self, vector: Vector, source: Statement) -> None:
        """Take in that a sum is zero."""
        rest = self.reduced(vector)
        unknowns = [key for key in rest if key != ONE]
        if not unknowns:
            return
        pivot = max(unknowns, key=lambda key: (abs(rest[key]) > 0.99, key in vector))
        used = add_into({len(self.sources): 1.0}, self._used(vector), -1)
        self.sources.append(source)
        slope = rest.pop(pivot)
        solved = Row(add_into({}, rest, -1 / slope), add_into({}, used, 1 / slope))
        for key, (value, used) in self.rows.items():
            if factor := value.get(pivot):
                value = add_into(dict(value), solved.value, factor)
                del value[pivot]
                self.rows[key] = Row(value, add_into(dict(used), solved.used, factor))
                self._fingerprints.pop(key, None)
        self.rows[pivot] = solved
        self._fingerprints.pop(pivot, None)

    def why(self, vector: Vector) -> list[Statement] | None:
        """The sources from which it follows that a sum is zero; None if it does not."""
        rest = self.reduced(vector)
        if abs(rest.pop(ONE, 0)) > 100 * ZERO or rest:
            return None
        return [self.sources[number] for number in sorted(self._used(vector))]  # type: ignore[call-overload, type-var]

    def constant(self, vector: Vector) -> float | None:
        """The number that a sum equals, if it is fixed."""
        rest = self.reduced(vector)
        number = rest.pop(ONE, 0.0)
        return None if rest else number

    def fingerprint(self, unknown: Hashable) -> float:
        """A sum of unknowns is fixed just when the same sum of their fingerprints is zero."""
        found = self._fingerprints.get(unknown)
        if found is None:
            row = self.rows.get(unknown)
            value = {unknown: 1.0} if row is None else row.value
            found = sum(coefficient * _generic(key) for key, coefficient in value.items() if key != ONE)
            self._fingerprints[unknown] = found
        return found
