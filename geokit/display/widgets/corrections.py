"""What a reader changed in the literals that were read from a problem, and whether that still applies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from geokit.language.repair import is_goal

MOST_CHANGED = 1  # of the literals that were read; with more gone, it is another problem


@dataclass(frozen=True)
class Corrections:
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    read: tuple[str, ...] = ()  # the reading that was corrected

    @classmethod
    def between(cls, read: Sequence[str], corrected: Sequence[str]) -> Corrections:
        return cls(_without(corrected, read), _without(read, corrected), tuple(read))

    def __bool__(self) -> bool:
        return bool(self.added or self.removed)

    def fit(self, read: Sequence[str], pictured: Sequence[str] = ()) -> bool:
        """Whether a new reading is of the same problem, with the same mistakes. A picture may be asked anything."""
        if _without(self.removed, read):
            return False
        if _goals(self.added) and _without(_goals(read), self.read + self.added):
            return False
        return bool(pictured) or len(_without(self.read, [*read, *self.added])) <= MOST_CHANGED

    def made_to(self, read: Sequence[str]) -> tuple[str, ...]:
        return _without([*read, *self.added], self.removed)


def _without(literals: Iterable[str], others: Sequence[str]) -> tuple[str, ...]:
    return tuple(literal for literal in dict.fromkeys(literals) if literal not in others)


def _goals(literals: Iterable[str]) -> list[str]:
    return [literal for literal in literals if is_goal(literal)]
