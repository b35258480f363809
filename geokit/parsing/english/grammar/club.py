"""Wordings of proofs and club problems that other problems seldom have."""

from __future__ import annotations

from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, listed
from geokit.parsing.english.grammar.instructions import Instruction
from geokit.parsing.english.syntax import Facts, Item, Link, Phrase, VerbPhrase, members


def _in_terms_of(letters: Item) -> Instruction:
    return Instruction("variables", letters=tuple(map(str, members(letters))))


def _circle_through(circle: Phrase, points: Item) -> Phrase | None:
    """Three points define it, so it need not have been mentioned."""
    if circle.noun != "circle" or circle.plural or len(members(points)) < 2:
        return None
    return circle._replace(determiner="a", predicates=(VerbPhrase("passes through", points),))


add("Phrase -> Core [drawn | passing | (that | which) passes] through Things", _circle_through)

# Distinct names are distinct points, so the second meeting point needs no word for it.
add("Remark -> again | [for] (a | the) second time")
add("Letters -> Letter")
add("Letters -> Letter {, Letter} ([,] and | ,) Letter", listed)
add("Aside -> (in terms of | as a function of) Letters [only] [and pi]", _in_terms_of)
add("Aside -> in terms of pi (and | ,) Letters", _in_terms_of)
add("Aside -> AfterAsking , in terms of Letters ,", lambda _, letters: _in_terms_of(letters))
GRAMMAR.peek("AfterAsking", lambda tokens, at: tokens[at - 1].word in ("find", "out", "calculate", "express", "down"))
add("Formula -> (an | a) [simplified | algebraic] (expression | formula)")
add("Aside -> Formula [,] for", lambda _: Instruction("variables"))
add("Aside -> Formula [,] Aside [,] for", lambda _, terms: terms, when=lambda _, terms: getattr(terms, "letters", ()))

add(
    "Modifier -> (with | where | in which) Chains [,] [and] whose Possessions",
    lambda facts, parts: VerbPhrase("has", listed(Facts(facts), [], parts)),
)
add(
    "Predicate -> (has | have) [their] (centers | centres) [that are] Amount apart",
    lambda far: VerbPhrase("away", None, (Link("by", far),)),
)
