"""The grammar of noun phrases: "the longer diagonal of a rhombus with side 5"."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from geokit.parsing.english import lexicon
from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, listed, rule
from geokit.parsing.english.syntax import (
    Facts,
    Group,
    Item,
    Link,
    Phrase,
    VerbPhrase,
    is_operation,
    members,
)

Modifier = Item | Link | VerbPhrase

NUMERIC = {*lexicon.MEASURES.values()}
WHOLES = {*lexicon.SHAPES.values()}
PARTS = {*lexicon.ROLES.values(), *lexicon.SLANTED.values(), "angle", "arc", "sector", "shadow"}
_REACH = {"segment": (), "ray": ("one-ended",), "line": ("endless",)}
_VERBS = {"is", "are", "has", "have", *(words[0] for words in lexicon.RELATIONS if words[0].isalpha())}
_KINDS_OF_TRIANGLE = ("isosceles", "acute", "obtuse", "right", "scalene")
_MAX_LABEL = 25  # a larger number after "angle" is its size
_IMPLIED: dict[str, list[str]] = {"plain": [], "larger": ["largest", "of two"], "smaller": ["smallest", "of two"]}
_IMPLIED |= {word: ["other", word] for word in lexicon.ORDINALS[1:]}
_IMPLIED |= {"second largest": ["largest", "but one"], "second smallest": ["smallest", "but one"]}
_IMPLIED |= {"outer": [*_IMPLIED["larger"], "nested"], "inner": [*_IMPLIED["smaller"], "nested"]}
_IMPLIED |= {colour: ["shaded", colour] for colour in lexicon.COLOURS}
_IMPLIED |= {"middle": ["largest", "but one"]}
_OPPOSITES = ({"largest", "smallest"}, {"larger", "smaller"}, {"inner", "outer"}, {"inscribed", "circumscribed"})

# The nouns that take each preposition; all take "of". This rules out most wrong attachments before meaning is sought.
_ANGLES = "angle, exterior angle, interior angle, vertex angle, base angle, central angle, inscribed angle, sector"
_SPANS = "distance, scale factor, line, altitude, median, perpendicular, tangent, secant"
_SPANS += ", angle of elevation, angle of depression"
_SEGMENTS = "side, leg, altitude, median, bisector, midsegment, diagonal, chord, diameter, radius"
_TAKEN_BY = {
    "from": f"{_SPANS}, bisector",
    "to": f"{_SPANS}, radius",
    "through": "line, altitude, median, perpendicular, tangent, radius, secant",
    "between": "distance, scale factor, figure, ring, angle, point",
    "beyond": "extension, point",
    "at": f"{_ANGLES}, bisector, tangent",
    "by": f"{_ANGLES}, arc",
    "in": f"{_ANGLES}, {_SEGMENTS}, arc, point",
    "on": "point, arc, altitude, median, midsegment, perpendicular",
    "corresponding to": "altitude, median",
    "opposite": "angle, side, leg",
    "adjacent": "side, leg",
    "containing": "arc",
    "not containing": "arc",
    "inside": "figure",
    "outside": "figure, square, rectangle, triangle, circle",
}

GRAMMAR.words("Noun", lexicon.NOUNS)
GRAMMAR.words("Determiner", lexicon.DETERMINERS)
GRAMMAR.words("Selector", lexicon.SELECTORS)
GRAMMAR.words("Adjective", lexicon.QUALITIES | lexicon.SELECTORS)
GRAMMAR.words("Preposition", lexicon.PREPOSITIONS)


def owned(noun: str) -> Callable[[Item], Phrase]:
    """The meaning of a rule whose one part owns this noun."""
    return lambda owner: Phrase(noun, links=(Link("of", owner),))


def saying(relation: str) -> Callable[..., VerbPhrase]:
    """The meaning of a rule whose one part is the object of this relation."""
    return partial(VerbPhrase, relation)


def after(preposition: str) -> Callable[[Item], Link]:
    return partial(Link, preposition)


# The noun, and what stands before it

add("Label -> Name | Letter")
add("Label -> Digits", when=lambda n: n.denominator == 1 and n < _MAX_LABEL)
add("Labels -> Label {, Label} ([,] and | ,) Label", listed)
add("Quantity -> Count")
add("Quantity -> [a] pair of", lambda: 2)
add("Quantity -> Count of (the | its) [three | four]", when=lambda n: n > 1)
GRAMMAR.peek("BeforeKind", lambda tokens, at: tokens[at].word in _KINDS_OF_TRIANGLE)
add("Adjective -> Quality , BeforeKind", when=lambda first, _: first in _KINDS_OF_TRIANGLE)  # "an isosceles, acute"
add("Adjective -> (Count | Letter) sided", lambda n: f"{n}-sided")


@rule("Head -> Noun")
def head(noun: tuple[str, bool]) -> Phrase:
    """A segment, a ray and a line are all lines, and differ in how far they reach."""
    phrase = Phrase(*noun)
    return phrase._replace(noun="line", adjectives=_REACH[phrase.noun]) if phrase.noun in _REACH else phrase


@rule("Head -> Noun Noun")
def with_its_measure(noun: tuple[str, bool], measure: tuple[str, bool]) -> Phrase | None:
    """As in "side lengths" and "interior angle measure". A segment stands for its length already."""
    is_length = measure[0] == "length" and noun[0] in (*_SEGMENTS.split(", "), "base", "hypotenuse", "shadow")
    is_size = measure[0] == "measure" and noun[0].endswith(" angle")
    return Phrase(noun[0], measure[1]) if (is_length or is_size) and not noun[1] else None


def _unit_shape(noun: tuple[str, bool]) -> Phrase:
    part = Phrase("radius" if noun[0] == "circle" else "side", size=Fraction(1))
    return Phrase(*noun, predicates=(VerbPhrase("has", part),))


add("Head -> (Count | Letter) gon", lambda n: Phrase("polygon", adjectives=(f"{n}-sided",)))
add("Head -> unit Noun", _unit_shape, when=lambda noun: noun[0] in ("square", "circle"))
add("Head -> (top | upper) base", lambda: Phrase("base", adjectives=("upper",)))
add("Head -> (bottom | lower) base", lambda: Phrase("base", adjectives=("lower",)))
add("Head -> interior point", lambda: Phrase("point", adjectives=("internal",)))
add("Head -> exterior point", lambda: Phrase("point", adjectives=("external",)))
add("Head -> (perimeter or circumference | circumference or perimeter)", lambda: Phrase("perimeter"))


@rule("Named -> Head (Label | Labels | , Labels ,)", "Named -> Head (triangle | angle | arc | segment | circle) Name")
def named(phrase: Phrase, labels: Item) -> Phrase | None:
    names = members(labels)
    if phrase.plural and len(names) == 1 and phrase.noun == "exterior angle":  # "one of its exterior angles ∠DCE"
        return phrase._replace(names=names)
    if phrase.plural != (len(names) > 1) and phrase.noun not in ("point", "side", "angle", "diagonal"):
        return None
    if any(isinstance(name, Fraction) for name in names) and "angle" not in phrase.noun:
        return None
    return phrase._replace(names=names)


GRAMMAR.peek("BeforeOf", lambda tokens, at: tokens[at].word == "of")


@rule("Named -> Head , Label (, BeforeVerb | , BeforeOf | End)")
def named_after_a_comma(phrase: Phrase, label: Item, _: bool) -> Phrase | None:
    """As in "the hypotenuse, AC, is 10". After a whole shape the comma ends a setting: "in the circle, O is"."""
    return named(phrase, label) if phrase.noun not in WHOLES and not phrase.plural else None


@rule("Core -> [Determiner] [Quantity] {Adjective} (Named | Head)")
def core(determiner: str | None, number: int | None, adjectives: list[str], phrase: Phrase) -> Phrase | None:
    if number and (number > 1) != phrase.plural:
        return None
    if determiner == "a" and phrase.plural:  # "one of the legs"
        phrase = phrase._replace(plural=False)
    adjectives = [word for adjective in adjectives for word in _IMPLIED.get(adjective, [adjective])]
    if set(adjectives) & set(lexicon.ORDINALS) and {"largest", "smallest"} & set(adjectives):
        return None  # "the second largest" is one adjective
    if phrase.plural and set(adjectives) & set(lexicon.ORDINALS[1:]):
        return None
    if "nested" in adjectives and phrase.noun not in ("one", "circle", "semicircle", "polygon", *lexicon.SIDE_COUNTS):
        return None
    if number == 1 and not determiner:
        determiner = "a"
    return phrase._replace(determiner=determiner or "", number=number, adjectives=(*adjectives, *phrase.adjectives))


@rule("Core -> [Determiner] Selector Quantity {Adjective} Head")
def selected(determiner: str | None, selector: str, number: int, more: list[str], phrase: Phrase) -> Phrase | None:
    """As in "the other two angles"."""
    return core(determiner, number, [selector, *more], phrase)


@rule("Core -> [Determiner] (Size | Dimensions) [long | tall | high] {Adjective} (Named | Head)")
def sized_first(determiner: str | None, size: Item, adjectives: list[str], phrase: Phrase) -> Phrase | None:
    """As in "a 30° angle", "5-inch sides", "a 3 by 4 rectangle"."""
    if not isinstance(size, Group) and not is_operation(size, "Unit"):
        return None
    if phrase.names and not determiner:
        return None
    if not set(adjectives).isdisjoint(lexicon.COLOURS):
        adjectives = ["shaded", *adjectives]
    return phrase._replace(determiner=determiner or "", adjectives=tuple(adjectives), size=size)


@rule("Core -> [Determiner] Count Size [long] Head")
def counted_and_sized(determiner: str | None, count: int, size: Item, noun: Phrase) -> Phrase | None:
    """As in "two 55° angles"."""
    sized = sized_first(determiner, size, [], noun)
    return sized._replace(number=count) if sized and noun.plural and count > 1 else None


@rule("Core -> Determiner Number - Number - Number {Adjective} (Named | Head)")
def by_its_sides(determiner: str, a: Fraction, b: Fraction, c: Fraction, more: list[str], it: Phrase) -> Phrase | None:
    """As in "a 3-4-5 triangle". Three numbers that add up to 180 may be its angles."""
    if it.noun != "triangle" or a + b + c == 180:
        return None
    return sized_first(determiner, Group((a, b, c)), more, it)


add("Core -> another of (the | its) Head", lambda it: core(None, None, ["other"], it._replace(plural=False)))


# What follows it

add("Link -> Preposition Things", Link)
add("Link -> in [the | a] ratio [of] Ratio", after("ratio"))
add("Modifier -> [drawn | dropped] Link")
add("Modifier -> adjacent to Thing", after("adjacent"))
add("Modifier -> [that | which] Holds Thing", lambda _, it: Link("containing", it))
add("Modifier -> [that | which] ([does] not Holds) Thing", lambda _, it: Link("not containing", it))
add("Holds -> containing | contains | contain | including | includes | include | [passing | passes | pass] through")
add("Modifier -> , Away")
add("Modifier -> , (center | centre) Name", saying("centered at"))
add("Modifier -> on the circumference [of Thing]", lambda it: Link("on", it or Phrase("circle", determiner="the")))
add("Modifier -> ([,] (with | having) | of) Attributes", saying("has"))
add("Modifier -> [,] whose Possessions", saying("has"))
add("Modifier -> [,] (that | which) Predicate")
add("Modifier -> , (that | which) Predicate , BeforeVerb")
add("Modifier -> Participle")
add("Modifier -> , Participle BeforeComma", when=lambda predicate, _: predicate.relation != "passes through")
add("Modifier -> , (with | where | in which) Chains , BeforeVerb", lambda facts, _: VerbPhrase("where", Facts(facts)))
add("Chains -> Chain {(, | [,] and) Chain}", lambda first, more: sum(more, first))
GRAMMAR.peek("BeforeComma", lambda tokens, at: tokens[at].word == ",")
GRAMMAR.peek("BeforeVerb", lambda tokens, at: tokens[at].word in _VERBS)
add("Modifier -> (of | measuring) Amounts")
add("Modifier -> , (of | with | having) Attributes , BeforeVerb", lambda it, _: VerbPhrase("has", it))
add("Modifier -> Amount (long | in length)")
add("Modifier -> Extents", saying("has"))
add("Modifier -> [measuring] Dimensions", lambda x: VerbPhrase("has", Phrase("dimension", True, size=x)))
add("Modifier -> (subtended | intercepted | cut off) by Things [at the (center | centre)]", after("by"))
add("Modifier -> formed by Things", after("between"))
add("Modifier -> [that] they (form | make | enclose)", lambda: Link("between", Phrase("it", plural=True)))
add("Modifier -> Subtending")
add("Modifier -> (bounded | enclosed | formed) (by | between) Things", after("of"))
add("Modifier -> [that (is | lies)] Side")
add("Modifier -> (and | but) Side")
add("Modifier -> [that is] not covered by Things", after("outside"))
add("Side -> inside [of] Things", after("inside"))
add("Side -> (outside [of] | not inside) Things", after("outside"))


@rule("Phrase -> Core of [the | an] (exterior | external) angle Link")
def external_bisector(bisector: Phrase, corner: Link) -> Phrase | None:
    if bisector.noun != "bisector" or bisector.adjectives or corner.preposition not in ("of", "at"):
        return None
    return bisector._replace(adjectives=("external",), links=(corner,))


def _takes_the_path(circle: Item) -> bool:
    """In "the tangent of circle O passing through C", it is the tangent that passes."""
    if not isinstance(circle, Phrase) or not circle.names:
        return False
    return any(predicate.relation == "passes through" for predicate in circle.predicates)


@rule("Phrase -> Core {Modifier}")
def modified(phrase: Phrase, modifiers: list[Modifier]) -> Phrase | None:
    for modifier in modifiers:
        if isinstance(modifier, Link):
            if modifier.preposition != "of" and phrase.noun not in _TAKEN_BY.get(modifier.preposition, "").split(", "):
                return None
            if any(link.preposition == modifier.preposition for link in phrase.links):
                return None
            if any(getattr(each, "noun", "") == phrase.noun for each in members(modifier.item)[1:]):
                return None  # "the bisector of angle A and the bisector of angle B" are two
            if phrase.noun in ("tangent", "secant") and _takes_the_path(modifier.item):
                return None
            phrase = phrase._replace(links=(*phrase.links, modifier))
        elif phrase.noun in NUMERIC:
            return None
        elif isinstance(modifier, VerbPhrase):
            if phrase.noun == "side" and getattr(modifier.item, "noun", "") == "angle":
                return None  # "the sides containing the right angle" do not pass through it
            phrase = phrase._replace(predicates=(*phrase.predicates, modifier))
        elif phrase.noun in ("complement", "supplement") and phrase.determiner == "the" and not phrase.links:
            phrase = phrase._replace(links=(Link("of", modifier),))  # "the complement of 35°"
        elif phrase.size is None and phrase.noun in PARTS and not isinstance(modifier, str):
            phrase = phrase._replace(size=modifier)
        else:
            return None
    return phrase


# One thing, or several

add("Thing -> Phrase | Name | Letter")
add("Things -> Thing")
add("Things -> Either")
add("Things -> [both] Thing {, Thing} [,] and Thing", listed)
add("Items -> both Item and Item", lambda first, last: listed(first, [], last))
add("Row -> [the] [points] Names", when=lambda it: len(it.items) > 2 and len(it.items[0].points) == 1)
add("Things -> Row [,] and Row", lambda first, second: Group(first.items + second.items))
add("Things -> Names")


@rule("Either -> Determiner Adjective and [Determiner] Adjective Head {Modifier}")
def sharing_a_noun(determiner: str, first: str, _: str, second: str, noun: Phrase, more: list[Modifier]) -> Item | None:
    """As in "the longest and shortest sides", which are one of each."""
    if not any({first, second} == pair for pair in _OPPOSITES):
        return None
    bare = noun._replace(plural=False)
    one, other = (core(determiner, None, [word], bare) for word in (first, second))
    last = other and modified(other, more)
    return Group((one, last)) if one and last and not last.predicates and last.size is None else None


add("Items -> Either")
