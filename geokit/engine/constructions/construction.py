"""What a construction is, and the table of them all."""

from __future__ import annotations

from collections.abc import Callable
from inspect import signature
from typing import Any, NamedTuple

from geokit.engine.constructions.loci import Array

Places = tuple[Array, ...]


class Construction(NamedTuple):
    arguments: tuple[str, ...]  # in the order in which a statement lists them
    inputs: tuple[str, ...]  # what `place` takes: the old points, and perhaps `degrees` and `chance`
    facts: tuple[str, ...]
    place: Callable[..., Any]

    @property
    def new(self) -> tuple[str, ...]:
        return tuple(name for name in self.arguments if name not in self.inputs)

    @property
    def is_a_shape(self) -> bool:
        """Whether all its points are new."""
        return self.inputs == ("chance",)

    @property
    def is_a_locus(self) -> bool:
        """Only then can a second construction place the same point."""
        return self.place.__annotations__["return"] == "Locus"


CONSTRUCTIONS: dict[str, Construction] = {}


def construction(usage: str, facts: str = "") -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """`usage` is its name and arguments. Those that the function does not take are the new points, which it returns."""
    names, *arguments = usage.split()

    def register(place: Callable[..., Any]) -> Callable[..., Any]:
        stated = tuple(filter(None, facts.split(", ")))
        for name in names.split("|"):
            CONSTRUCTIONS[name] = Construction(tuple(arguments), tuple(signature(place).parameters), stated, place)
        return place

    return register
