"""What the grammar builds: the structure of a clause, before any of its words is looked up in the figure."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple, TypeAlias, TypeGuard


class Name(NamedTuple):
    """Capital letters: "AB"."""

    points: tuple[str, ...]


class Math(NamedTuple):
    """An operation, named as in the formal language: "2x" is Math("Mul", (2, "x"))."""

    operation: str
    operands: tuple[Item, ...]


class Group(NamedTuple):
    """A list: "AB, BC and CD"."""

    items: tuple[Item, ...]


class Phrase(NamedTuple):
    """A noun with all that depends on it: "the longer diagonal of a rhombus with side 5"."""

    noun: str
    plural: bool = False
    determiner: str = ""
    number: int | None = None  # "two sides"
    adjectives: tuple[str, ...] = ()
    names: tuple[Item, ...] = ()
    size: Item | None = None  # "a radius of 5"
    links: tuple[Link, ...] = ()  # "of a rhombus"
    predicates: tuple[VerbPhrase, ...] = ()  # "with side 5", "that touches AB"

    @property
    def least(self) -> int:
        """How many things it speaks of, if a bare plural means two."""
        return self.number or (2 if self.plural else 1)

    def says(self, *adjectives: str) -> bool:
        return any(adjective in self.adjectives for adjective in adjectives)


class Link(NamedTuple):
    """A preposition and its object."""

    preposition: str
    item: Item


class VerbPhrase(NamedTuple):
    """What is said of a subject: "is tangent to circle O at P". Also "is", "has" and "quality"."""

    relation: str
    item: Item | None = None
    links: tuple[Link, ...] = ()


class Assertion(NamedTuple):
    """A subject and what is said of it. With nothing said, it only sets the scene: "In triangle ABC"."""

    subject: Item
    predicates: tuple[VerbPhrase, ...] = ()


class Query(NamedTuple):
    goal: Item


class Claim(NamedTuple):
    """An assertion that is to be proved."""

    assertion: Assertion


class Facts(NamedTuple):
    """Whole statements inside a phrase: "trapezoid ABCD, with AB ∥ CD,"."""

    clause: Clause


Item: TypeAlias = Name | Math | Group | Phrase | Facts | Fraction | str  # a str is a lower-case letter
Clause: TypeAlias = tuple[Assertion | Query | Claim, ...]


def is_operation(item: Item | None, name: str) -> TypeGuard[Math]:
    return isinstance(item, Math) and item.operation == name


def members(item: Item) -> tuple[Item, ...]:
    return item.items if isinstance(item, Group) else (item,)


def is_amount(item: Item) -> bool:
    """Whether it is made of numbers and variables alone, as "2x + 3 cm" is."""
    if isinstance(item, Math):
        return all(map(is_amount, item.operands))
    if isinstance(item, Group):
        return all(map(is_amount, item.items))
    return isinstance(item, Fraction | str)
