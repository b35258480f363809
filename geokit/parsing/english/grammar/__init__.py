"""From tokens to structure. `rules.py` explains the notation of the rules.

"In triangle ABC, the median AM is 3 cm longer than BC" is a setting and an Assertion, whose subject is a Phrase and
whose VerbPhrase holds an Item. Any Phrase fits wherever another does, so each rule serves many sentences.
"""

from geokit.parsing.english.grammar import (
    arithmetic,
    attributes,
    clocks,
    club,
    coordinates,
    descriptions,
    motions,
    phrases,
    predicates,
    questions,
    sentences,
    stories,
    variation,
)
from geokit.parsing.english.grammar.arithmetic import GRAMMAR
from geokit.parsing.english.grammar.asides import with_headed_question, without_asides
from geokit.parsing.english.grammar.clauses import Piece, divisions
from geokit.parsing.english.grammar.order import with_order_apart

__all__ = [
    "GRAMMAR",
    "Piece",
    "arithmetic",
    "attributes",
    "clocks",
    "club",
    "coordinates",
    "descriptions",
    "divisions",
    "motions",
    "phrases",
    "predicates",
    "questions",
    "sentences",
    "stories",
    "variation",
    "with_headed_question",
    "with_order_apart",
    "without_asides",
]
