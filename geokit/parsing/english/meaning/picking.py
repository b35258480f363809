"""How "one leg", "the other" and "the largest" pick among the parts of a shape."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from geokit.language import Node, Term
from geokit.language.predicates import PARALLELOGRAMS
from geokit.parsing.english.lexicon import ORDINALS
from geokit.parsing.english.meaning import shapes
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import quantity, rank
from geokit.parsing.english.meaning.symmetry import are_interchangeable
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    corners,
    facing,
    interior_angle,
    is_among,
    kind,
    letters,
    linked,
    name_of,
    same,
    sides,
    term,
    unclear,
    vertex_of,
)
from geokit.parsing.english.syntax import Phrase, VerbPhrase, is_operation


@dataclass(frozen=True)
class Request:
    """A role to fill: "the longer leg of triangle ABC"."""

    discourse: Discourse
    phrase: Phrase
    owner: Term
    links: Links

    @property
    def vertices(self) -> tuple[str, ...]:
        return corners(self.owner)

    @property
    def is_anonymous(self) -> bool:
        return self.discourse.is_anonymous(self.owner)

    @property
    def is_blank(self) -> bool:
        return self.discourse.is_blank(self.owner)

    @property
    def is_asked(self) -> bool:
        """Not the given of "find the area of a rectangle with width 5"."""
        return self.discourse.asking and self.phrase.size is None and not self.phrase.predicates

    def right_vertex(self) -> str:
        return shapes.right_vertex(self.discourse, self.owner)

    def apex(self) -> str:
        return shapes.apex(self.discourse, self.owner)

    def hypotenuse(self) -> Term:
        return facing(self.vertices, self.right_vertex())

    def angles_at(self, names: Sequence[str]) -> Things:
        return [interior_angle(self.vertices, name) for name in names]

    def says(self, *adjectives: str) -> bool:
        return self.phrase.says(*adjectives)

    def linked(self, *prepositions: str) -> Things:
        return linked(self.links, *prepositions)

    def linked_points(self, *prepositions: str) -> list[str]:
        return [name_of(each) for each in self.linked(*prepositions)]

    def owner_is(self, *qualities: str) -> bool:
        is_typed_triangle = self.owner.head == "Triangle" and letters(self.owner) and not self.discourse.has_figure
        if "Right" in qualities and is_typed_triangle and self.discourse.figure.right_vertices(self.vertices):
            return True
        return self.owner.head in qualities or any(self.discourse.says(each, self.owner) for each in qualities)

    def pick(self, candidates: Sequence[Node], *, alike: bool = False) -> Things:
        are_twins = len(self.owner.args) == 3 and len(candidates) == 2 and not self.discourse.has_figure
        are_alike = self._has_only_sides_named(candidates) or (are_twins and not self._are_told_apart(list(candidates)))
        free = (self.is_anonymous or are_alike) and self._is_symmetric(candidates)
        picked = pick(self.discourse, self.phrase, candidates, alike=alike, free=free)
        is_any = self.phrase.determiner != "the" and not (alike or self.says("other", "largest", "smallest"))
        if is_any and kind(picked[0]) == "line" and len(picked) < len(candidates):
            self.discourse.known["any side", self.owner] = picked[0]
        are_parts = len(picked) > 1 and kind(picked[0]) != "quantity"
        if are_parts and not alike and not self.discourse.has_figure and self._are_told_apart(picked):
            self.discourse.known["unordered", *picked] = self.owner
        return picked

    def _has_only_sides_named(self, candidates: Sequence[Node]) -> bool:
        """A parallelogram's mirror image has the same sides, so they do not tell which of its angles is which."""
        if self.owner.head not in PARALLELOGRAMS or self.discourse.has_figure or kind(candidates[0]) != "angle":
            return False
        neutral = [set(self.vertices), *(set(letters(side)) for side in sides(self.vertices))]
        return all(set(name) in neutral for name in self.discourse.names)

    def _are_told_apart(self, picked: Things) -> bool:
        """Whether it matters which of these parts is which, because the text names something that tells."""
        vertices = set(letters(self.owner))
        neutral = [vertices]
        if self.owner.head == "Rhombus":
            neutral += [set(letters(side)) for side in sides(self.vertices)]
        elif len(vertices) == 3 and len(picked) == 2:  # the third side and the third angle are the same either way
            if kind(picked[0]) == "line":
                top = set(letters(picked[0])).intersection(letters(picked[1]))
            else:
                top = vertices.difference(map(vertex_of, picked))
            neutral += [top, vertices - top]
        # An angle's name starts with "", and its vertex is what tells.
        named = [{name[len(name) // 2]} if name[0] == "" else set(name) for name in self.discourse.names]
        if len(vertices) == 3 and not self.is_anonymous:  # side a is opposite A
            named += [{letter.upper()} for letter in self.discourse.letters]
        return any(points & vertices and points not in neutral for points in named)

    def _is_symmetric(self, candidates: Sequence[Node]) -> bool:
        """Whether parts of another kind, already given, leave these candidates interchangeable."""
        own = [part for part in self.discourse.memory.used if set(letters(part)) <= set(letters(self.owner))]
        others = [part for part in own if letters(part) and not is_among(part, candidates)]
        if self.owner.head in PARALLELOGRAMS:  # its sides say nothing of which angle or diagonal is which
            edges = sides(self.vertices)
            return all(is_among(part, edges) for part in others) or candidates[0] in edges
        if self.owner_is("Right"):
            return all(same(part, self.hypotenuse()) for part in others)
        return not others


def pick(
    discourse: Discourse, phrase: Phrase, candidates: Sequence[Node], *, alike: bool = False, free: bool
) -> Things:
    """Those that the determiner and adjectives ask for. `alike`: all are equal. `free`: any may be the first."""
    memory = discourse.memory
    memory.picks += 1
    are_two_of_them = len(memory.plural) == 2 and all(each in candidates for each in memory.plural)
    if phrase.says("of two") and len(candidates) > 2 and are_two_of_them:
        candidates = memory.plural
    memory.candidates = list(candidates)
    spoken_of = [each for each in candidates if is_among(each, memory.used)]
    unused = [each for each in candidates if each not in spoken_of]
    wanted = _how_many(phrase)

    extremes = [word for word in phrase.adjectives if word in ("largest", "smallest")]
    count = max(len(candidates), 3 if phrase.noun == "interior angle" else 0)  # a right angle is no candidate
    if ordinal(phrase) > count or (phrase.says("of two") and len(candidates) == 1):
        raise unclear(phrase.noun or "one")
    if phrase.says("but one") and not alike:
        return [_middle(discourse, phrase, candidates)]
    if (place := ordinal(phrase)) and place <= len(spoken_of) and wanted == 1:
        return [[each for each in dict.fromkeys(memory.used) if is_among(each, candidates)][place - 1]]
    if extremes and not alike and len(candidates) > 1 and wanted == 1:
        return [_extreme(discourse, extremes[0], candidates, free and not spoken_of)]
    if extremes and not alike and len(candidates) == 3 and wanted == 2:  # "the two largest"
        return [_extreme(discourse, extremes[0], candidates, free=False), middle_size(discourse, candidates)]
    definite = phrase.determiner in ("the", "its", "their") and wanted == 1 and not phrase.says("other", "first")
    if (
        definite
        and not alike
        and len(spoken_of) == 1
        and (kind(spoken_of[0]) == "angle" or discourse.words & {"this", "that"})
    ):
        return spoken_of  # "that angle"

    points_back = not phrase.adjectives and discourse.asking and not discourse.words.isdisjoint(["these", "those"])
    if points_back and phrase.plural and wanted == len(memory.plural) and set(memory.plural) <= set(candidates):
        return list(memory.plural)  # "these three angles"
    if phrase.says("first") or (definite and alike):
        pool = candidates
    elif phrase.says("other") and not unused and len(candidates) == 2 and not place:
        pool = candidates[1:]  # "one is twice the other; find the other"
    elif phrase.says("other") or (wanted and wanted <= len(unused)):
        pool = unused
    else:
        pool = candidates

    if definite:
        settled = len(candidates) == wanted
    else:
        is_free = free and not (discourse.asking and spoken_of)
        is_free = is_free and all(are_interchangeable(discourse, pool[0], other) for other in pool[1:])
        settled = len(pool) == wanted or is_free
    is_clear = not wanted or (len(pool) >= wanted and (settled or alike))
    if not pool or not is_clear or (extremes and wanted != 1):
        raise unclear(phrase.noun or "one")
    memory.used += pool[:wanted]
    return list(pool[:wanted])


def ordinal(phrase: Phrase) -> int:
    """2 for "the second", and 0 if the phrase does not count."""
    return next((place for place, word in enumerate(ORDINALS, 1) if phrase.says(word)), 0)


def _middle(discourse: Discourse, phrase: Phrase, candidates: Sequence[Node]) -> Node:
    if len(candidates) != 3 or phrase.plural:
        raise MeaningError("only of three things is the second largest or second smallest found")
    return middle_size(discourse, candidates)


def middle_size(discourse: Discourse, three: Sequence[Node]) -> Node:
    """The second largest of three is what the largest and the smallest leave of their sum."""
    sizes = [quantity(discourse, each) for each in three]
    return term("Sub", term("Sub", term("Add", *sizes), term("MaxOf", *sizes)), term("MinOf", *sizes))


def _how_many(phrase: Phrase) -> int | None:
    """None stands for all of them."""
    if phrase.plural or phrase.determiner == "each":
        return phrase.number
    return phrase.number or 1


def _extreme(discourse: Discourse, word: str, candidates: Sequence[Node], free: bool) -> Node:
    known = discourse.known
    if free and not discourse.asking:
        known.setdefault(("largest", *candidates), candidates[0])
        known.setdefault(("smallest", *candidates), candidates[-1])
    measures = [quantity(discourse, each) for each in candidates]
    given = {left: right for left, right in discourse.figure.stated("Equals") if isinstance(right, Fraction)}
    by_size = {given[measure]: each for measure, each in zip(measures, candidates) if measure in given}
    if len(by_size) == len(candidates) and min(by_size) > 0:
        return by_size[max(by_size) if word == "largest" else min(by_size)]
    if chosen := known.get((word, *candidates)):
        discourse.memory.used.append(chosen)
        rank(discourse, [chosen], list(candidates), largest=word == "largest")
        return chosen
    return term("MaxOf" if word == "largest" else "MinOf", *measures)


def means_two_of_a_parallelogram(ask: Request) -> bool:
    """Opposite sides and angles are equal, so "a side" and "two angles" choose among two."""
    is_all = ask.phrase.plural and ask.phrase.number != 2 and not ask.says("adjacent")
    return ask.owner.head in PARALLELOGRAMS and not is_all


def of_that_size(ask: Request, measure: str, parts: Sequence[Node]) -> Things:
    """As in "the side of length 15" and "the 30° angle"."""
    if ask.phrase.determiner != "the" or ask.phrase.plural:
        return []
    size = ask.phrase.size
    match ask.phrase.predicates:
        case (VerbPhrase("has", Phrase("length" | "measure") as stated), *_):
            size = stated.size
    if is_operation(size, "Unit"):
        size = size.operands[0]
    sized = [part for part, given in ask.discourse.figure.measured(measure) if given == size]
    return [part for part in sized if is_among(part, parts)][:1]


def latest_part(ask: Request, wanted: str) -> Node | None:
    """The side or the angle of the polygon that was spoken of last, which "the opposite" one is opposite."""
    parts = [each for each in ask.discourse.memory.used if kind(each) == wanted]
    return next((each for each in reversed(parts) if set(letters(each)) <= set(ask.vertices)), None)


def may_be_any_way_up(ask: Request) -> bool:
    """Whether a part is asked of an isosceles triangle whose apex is left open. Its middle part is an equal one."""
    discourse = ask.discourse
    if not discourse.asking or discourse.has_figure or len(ask.vertices) != 3 or not ask.owner_is("Isosceles"):
        return False
    try:
        ask.apex()
    except MeaningError:
        return True
    return False
