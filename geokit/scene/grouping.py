"""Things that are tied to each other, directly or through others."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def connected(ties: Iterable[Sequence[T]]) -> list[list[T]]:
    """The groups that remain when ties with a member in common are joined."""
    groups: list[list[T]] = []
    for tie in filter(None, ties):
        touching = [group for group in groups if not set(group).isdisjoint(tie)]
        members = [member for group in [*touching, tie] for member in group]
        groups = [group for group in groups if group not in touching]
        groups.append(list(dict.fromkeys(members)))
    return groups
