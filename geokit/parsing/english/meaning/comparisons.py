"""The relations of amounts: sums, differences, inequalities and sequences."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from geokit.language import Node, Term
from geokit.parsing.english.meaning import measures, shapes
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import equate, quantity
from geokit.parsing.english.meaning.relations import RelationMeaning, pairs_of, relate, relation
from geokit.parsing.english.meaning.symmetry import are_interchangeable
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    absolute,
    as_angle,
    head,
    kind,
    letters,
    only,
    paired,
    sides,
    term,
    total,
)


def _adding_to(degrees: int) -> RelationMeaning:
    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        groups: Sequence[Sequence[Node]] = pairs_of(subjects, objects)
        if not objects:
            groups = [subjects]
        for group in groups:
            angles = [as_angle(each) if kind(each) == "point" else each for each in group]
            sum_to(discourse, angles, [Fraction(degrees)], {})
            for size in angles:
                if kind(size) == "quantity":  # it measures an angle
                    discourse.state("GreaterThan", size, Fraction(0))

    return state


relation("complementary")(_adding_to(90))
relation("supplementary", "linear pair")(_adding_to(180))


@relation("sum to")
def sum_to(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    equate(discourse, [total([quantity(discourse, each) for each in subjects])], [only(objects)])


@relation("differ by")
def differ(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    equate(discourse, [difference(discourse, subjects)], [only(objects)])


def difference(discourse: Discourse, things: Things) -> Node:
    if len(things) != 2:
        raise MeaningError("a difference is between two things")
    sizes = [quantity(discourse, each) for each in things]
    for rectangle in discourse.mentioned("Rectangle"):
        length_and_width = [quantity(discourse, each) for each in sides(letters(rectangle))[:2]]
        if set(sizes) == set(length_and_width) and ("oriented", rectangle) in discourse.known:
            return term("Sub", *length_and_width)
    are_named = all(letters(each) in discourse.names or ("", *letters(each)) in discourse.names for each in things)
    if not (are_named or discourse.asking) and _are_twins(discourse, things):
        return term("Sub", *sizes)
    return absolute(term("Sub", *sizes))  # either may be the larger


def _are_twins(discourse: Discourse, pair: Things) -> bool:
    """Two parts of one kind, or one measure of two shapes, of which the first may as well be the larger."""
    candidates = discourse.memory.candidates
    if pair == [term(head(pair[0]), shape) for shape in candidates]:
        return not any(shapes.is_measured(discourse, shape) for shape in candidates)
    return set(pair) <= set(candidates) and are_interchangeable(discourse, *pair)


def _comparing(predicate: str) -> RelationMeaning:
    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        for a, b in paired(subjects, objects):
            discourse.state(predicate, measures.compared(discourse, a, b), measures.compared(discourse, b, a))

    return state


for _words in ("less than", "greater than", "at most", "at least"):
    relation(_words)(_comparing(_words.title().replace(" ", "")))


@relation("unequal")
def unequal(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for a, b in pairs_of(subjects, objects):
        gap = term("Sub", measures.compared(discourse, a, b), measures.compared(discourse, b, a))
        discourse.state("GreaterThan", absolute(gap), Fraction(0))


@relation("whole")
def whole(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if objects:
        raise MeaningError("")
    for each in subjects:
        discourse.state("Whole", quantity(discourse, each))


@relation("counting")
def counting(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    whole(discourse, subjects, objects, links)
    relate(discourse, "at least", subjects, [Fraction(1)], {})


@relation("consecutive")
def consecutive(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if ("unordered", *subjects) in discourse.known or len(subjects) < 2:
        raise MeaningError("nothing says in which order they come")
    for smaller, larger in pairwise(quantity(discourse, each) for each in subjects):
        discourse.state("Equals", larger, term("Add", smaller, only(objects)))


@relation("evenly spaced")
def evenly_spaced(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(subjects) < 3 or ("unordered", *subjects) in discourse.known:
        raise MeaningError("nothing says in which order they come")
    parts = [each.args[0] if isinstance(each, Term) and kind(each) == "quantity" else each for each in subjects]
    if all(map(letters, parts)) and discourse.are_unnamed(parts) and not discourse.figure.stated("Equals"):
        discourse.known["smallest", *parts] = parts[0]  # they may as well rise
        discourse.known["largest", *parts] = parts[-1]
    for step, next_step in pairwise(
        term("Sub", *(quantity(discourse, x) for x in pair)) for pair in pairwise(subjects)
    ):
        discourse.state("Equals", step, next_step)
