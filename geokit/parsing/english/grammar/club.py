"""Wordings of proofs and club problems that other problems seldom have."""

from __future__ import annotations

from itertools import takewhile

from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, listed
from geokit.parsing.english.grammar.instructions import Instruction
from geokit.parsing.english.grammar.phrases import saying
from geokit.parsing.english.grammar.sentences import statement
from geokit.parsing.english.syntax import Facts, Item, Link, Phrase, VerbPhrase, members
from geokit.parsing.english.tokens import Token


def _in_terms_of(letters: Item) -> Instruction:
    return Instruction("variables", letters=tuple(map(str, members(letters))))


def with_capital_variables(tokens: list[Token]) -> list[Token]:
    """The R of "in terms of R and r" is a variable throughout, unless it is part of some name."""
    words = [token.word for token in tokens]
    if "terms" not in words:
        return tokens
    after = takewhile(lambda token: token.points or len(token.word) < 4, tokens[words.index("terms") + 1 :])
    in_names = {point for token in tokens if len(token.points) > 1 for point in token.points}
    capitals = {token.points for token in takewhile(lambda token: token.word != ".", after) if len(token.points) == 1}
    variables = {name for name in capitals if name[0] not in in_names and name != ("A",)}
    return [token._replace(word=token.points[0], points=()) if token.points in variables else token for token in tokens]


def _circle_through(circle: Phrase, points: Item) -> Phrase | None:
    """Three points define it, so it need not have been mentioned."""
    if circle.noun != "circle" or circle.plural or len(members(points)) < 2:
        return None
    return circle._replace(determiner="a", predicates=(VerbPhrase("passes through", points),))


add("Phrase -> Core [drawn | passing | (that | which) passes] through Things", _circle_through)

# Distinct names are distinct points, so the second meeting point needs no word for it.
add("Remark -> again | [for] (a | the) second time")
GRAMMAR.token("Letter", lambda token: token.word if token.word.isupper() else None)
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
add("Fact -> let Items Predicate", statement)  # "let AI meet the circle", where the verb need not agree
add("Predicate -> can be Related")
add(
    "Related -> (bisect | bisects) [each other | one another] [Things] at right angles",
    saying("perpendicularly bisects"),
)
add("Halves -> [two | 2] (congruent triangles | triangles that are congruent)", lambda: "congruent")
add("Halves -> [two | 2] (similar triangles | triangles that are similar)", lambda: "similar")
add("Halves -> [two | 2] (triangles | parts) (of | with) (equal | the same) (area | areas)", lambda: "equal")
add(
    "Related -> (divides | splits | cuts) Thing into Halves", lambda whole, how: VerbPhrase(f"into {how} halves", whole)
)
add("Items -> [the] [Count] points Locations", lambda _, points: points, when=lambda _, points: points.items[1:])
