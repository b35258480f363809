"""Rewrite a clause or a phrase into the one form that `compose` gives a meaning. No figure is needed."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeGuard

from geokit.parsing.english import lexicon
from geokit.parsing.english.meaning import heads
from geokit.parsing.english.meaning.things import MeaningError, unclear, without
from geokit.parsing.english.syntax import (
    Assertion,
    Group,
    Item,
    Link,
    Math,
    Name,
    Phrase,
    VerbPhrase,
    is_operation,
    members,
)

_DESCRIBING = {"", *heads.SHAPE_NOUNS, *lexicon.ROLES.values()}


def rearranged(sentence: Assertion) -> Assertion:
    """Put the name first in "the median is AD", and the two things first in "AB : BC is 2 : 3"."""
    subject, predicates = sentence
    if not predicates:
        return sentence
    relation, item, _ = predicates[0]
    if relation == "is" and item is not None and is_description(subject) and all(map(_is_named, members(item))):
        return Assertion(item, (VerbPhrase("is", subject), *predicates[1:]))
    if relation == "with vertices" and isinstance(subject, Phrase) and subject.determiner == "a":
        return Assertion(subject._replace(predicates=(*subject.predicates, predicates[0])), predicates[1:])
    if relation == "sum to" and _are_all_angles(subject):
        return Assertion(Math("Sum", (subject,)), (VerbPhrase("equal", item), *predicates[1:]))
    if relation == "meets" and item is not None and _lacks_floor(subject):  # "a perpendicular from A meets BC"
        return Assertion(subject._replace(links=(*subject.links, Link("to", item))), predicates)
    match item, subject:
        case Phrase("vertex", plural=True, links=(Link("of", Phrase(names=()) as shape),)), Group() | Phrase("point"):
            return rearranged(Assertion(shape, (VerbPhrase("with vertices", subject), *predicates[1:])))
    if is_operation(subject, "Ratio"):
        predicates = tuple(map(_as_shares, predicates))
        if predicates[0].relation == "ratio":
            subject = Group(subject.operands)
    return Assertion(subject, predicates)


def _are_all_angles(item: Item) -> bool:
    """A polygon whose sides are not counted has no angles to list, but it has their sum."""
    if not isinstance(item, Phrase) or item.adjectives or item.names or item.number:
        return False
    return item.plural and item.noun in ("interior angle", "exterior angle", "angle")


def _lacks_floor(item: Item) -> TypeGuard[Phrase]:
    return isinstance(item, Phrase) and item.noun == "perpendicular" and [word for word, _ in item.links] == ["from"]


def _as_shares(predicate: VerbPhrase) -> VerbPhrase:
    if is_operation(predicate.item, "Ratio") and predicate.relation in ("is", "equal", "ratio"):
        return VerbPhrase("ratio", predicate.item)
    return predicate


def is_description(item: Item) -> bool:
    """Whether it says what something is ("a median of ABC") and does not name it."""
    if isinstance(item, Group):
        return all(map(is_description, item.items))
    return isinstance(item, Phrase) and not item.names and item.noun in _DESCRIBING


def _is_named(item: Item) -> bool:
    return isinstance(item, Name) or (isinstance(item, Phrase) and bool(item.names))


def counted(item: Item, values: Item | None) -> Item:
    """Here "the sides are 3 and 4" speaks of two sides."""
    if isinstance(item, Group) and len(item.items) == 1:
        return counted(item.items[0], values)
    return counted_phrase(item, values) if isinstance(item, Phrase) else item


def counted_phrase(phrase: Phrase, values: Item | None) -> Phrase:
    if is_operation(values, "Ratio"):
        values = Group(values.operands)
    count = len(members(values or ""))
    if count < 2 or phrase.names or phrase.noun in lexicon.SIDE_COUNTS:
        return phrase
    if phrase.noun in ("length", "measure") and len(phrase.links) == 1:
        return phrase._replace(links=(Link("of", counted(phrase.links[0].item, values)),))
    if phrase.number is None and (phrase.plural or phrase.size):
        return phrase._replace(number=count, plural=True)
    return phrase


def sharing_owner(items: Sequence[Item]) -> Sequence[Item]:
    """In "the base and the height of a triangle", the triangle owns both."""
    match items:
        case (Phrase() as first, *middle, Phrase() as last) if all(map(_lacks_owner, items[:-1])):
            return [first._replace(links=last.links), *middle, last._replace(links=())]
    return items


def _lacks_owner(item: Item) -> bool:
    return isinstance(item, Phrase) and not (item.links or item.names or item.noun in heads.SHAPE_NOUNS)


def as_external(phrase: Phrase) -> Phrase:
    """Here "the bisector of the exterior angle at B" is the external bisector of angle B."""
    match phrase:
        case Phrase("bisector", links=(Link("of", Phrase("exterior angle", names=(), links=(_, *_)) as outer),)):
            return phrase._replace(adjectives=("external",), links=(Link("of", outer._replace(noun="angle")),))
    return phrase


def with_side_count(phrase: Phrase) -> Phrase:
    """Here "a polygon with 9 sides" is a 9-sided polygon."""
    if phrase.noun != "polygon":
        return phrase
    for predicate in phrase.predicates:
        part = predicate.item
        if isinstance(part, Phrase) and part.noun == "side" and part.number and part.size is None:
            rest = tuple(other for other in phrase.predicates if other is not predicate)
            return phrase._replace(adjectives=(*phrase.adjectives, f"{part.number}-sided"), predicates=rest)
    return phrase


def has_parts(predicate: VerbPhrase) -> bool:
    """Whether it gives its subject what only a shape has."""
    nouns = [getattr(each, "noun", "") for each in members(predicate.item or "")]
    return predicate.relation == "has" and not {"length", "measure", "midpoint", "end"}.intersection(nouns)


def left_out(earlier: Phrase, phrase: Phrase) -> Phrase:
    """The noun of "that of the square" or "that at B" is the one before."""
    if phrase.links[0].preposition == "at" and not earlier.noun.endswith("angle"):
        raise unclear("angle")
    return earlier._replace(links=phrase.links)


def reflex_itself(phrase: Phrase) -> Phrase:
    """The reflex angle that a shape has is its own angle, and not what that leaves of a whole turn."""
    if phrase.links and phrase.links[0].preposition != "of":  # "at B", "between the lines"
        return phrase
    size = phrase.size.operands[0] if is_operation(phrase.size, "Unit") else phrase.size
    if size is None or (isinstance(size, Fraction) and size <= 180):
        raise MeaningError("a reflex angle is given by its size, as in ∠C = 200°")
    return phrase._replace(adjectives=tuple(without(phrase.adjectives, "reflex")))
