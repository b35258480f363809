"""Plurals that speak of pairs: "the opposite sides are equal" does not make all four equal."""

from __future__ import annotations

from collections.abc import Callable

from geokit.parsing.english.meaning.things import MeaningError, Things
from geokit.parsing.english.syntax import Item, Phrase, VerbPhrase

PAIRING = ("opposite", "adjacent")


def referred(item: Item, predicate: VerbPhrase, refer: Callable[[Item], Things]) -> list[Things]:
    """The pairs of a polygon's sides or angles that a predicate relates. None, unless the item speaks of such pairs."""
    if not isinstance(item, Phrase) or item.names or item.number or item.predicates or not item.plural:
        return []
    is_mutual = predicate.item is None or predicate.relation == "sum to"
    is_mutual = is_mutual or (isinstance(predicate.item, Phrase) and not predicate.item.noun)
    if not (is_mutual and item.noun in ("side", "angle", "interior angle") and item.says(*PAIRING)):
        return []
    parts = refer(item._replace(adjectives=tuple(word for word in item.adjectives if word not in PAIRING)))
    count = len(parts)
    if count == 2:
        return [parts]
    if item.says("adjacent"):
        return [[part, parts[(at + 1) % count]] for at, part in enumerate(parts)]
    if count % 2:
        raise MeaningError(f"it is not clear which {item.noun}s are opposite")
    return [[parts[at], parts[at + count // 2]] for at in range(count // 2)]
