"""The grammar of noun phrases: "the longer diagonal of a rhombus with side 5"."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from geokit.parsing.english import lexicon
from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, listed, operation, rule
from geokit.parsing.english.lexicon import wordings
from geokit.parsing.english.syntax import (
    Facts,
    Group,
    Item,
    Link,
    Name,
    Phrase,
    VerbPhrase,
    is_amount,
    is_operation,
    members,
)

NUMERIC = {*lexicon.MEASURES.values()}
WHOLES = {*lexicon.SHAPES.values()}
_PARTS = {*lexicon.ROLES.values(), *lexicon.SLANTED.values(), "angle", "arc", "sector", "shadow"}
_REACH = {"segment": (), "ray": ("one-ended",), "line": ("endless",)}
_VERBS = {"is", "are", "has", "have", *(words[0] for words in lexicon.RELATIONS if words[0].isalpha())}
_MAX_LABEL = 25  # a larger number after "angle" is its size
_IMPLIED: dict[str, list[str]] = {"plain": [], "larger": ["largest", "of two"], "smaller": ["smallest", "of two"]}
_IMPLIED |= {word: ["other", word] for word in lexicon.ORDINALS[1:]}
_IMPLIED |= {"second largest": ["largest", "but one"], "second smallest": ["smallest", "but one"]}
_IMPLIED |= {"outer": [*_IMPLIED["larger"], "nested"], "inner": [*_IMPLIED["smaller"], "nested"]}
_IMPLIED |= {colour: ["shaded", colour] for colour in lexicon.COLOURS}
_IMPLIED |= {"middle": ["largest", "but one"]}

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
add("Quantity -> Count of (the | its)", when=lambda n: n > 1)
add("Adjective -> (Count | Letter) sided", lambda n: f"{n}-sided")


@rule("Head -> Noun")
def head(noun: tuple[str, bool]) -> Phrase:
    """A segment, a ray and a line are all lines, and differ in how far they reach."""
    phrase = Phrase(*noun)
    return phrase._replace(noun="line", adjectives=_REACH[phrase.noun]) if phrase.noun in _REACH else phrase


add("Head -> (Count | Letter) gon", lambda n: Phrase("polygon", adjectives=(f"{n}-sided",)))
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
add("Modifier -> Amount (long | in length)")
add("Modifier -> Extents", saying("has"))
add("Modifier -> [measuring] Dimensions", lambda x: VerbPhrase("has", Phrase("dimension", True, size=x)))
add("Modifier -> (subtended | intercepted | cut off) by Things [at the (center | centre)]", after("by"))
add("Modifier -> formed by Things", after("between"))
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
def modified(phrase: Phrase, modifiers: list[Item | Link | VerbPhrase]) -> Phrase | None:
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
            phrase = phrase._replace(predicates=(*phrase.predicates, modifier))
        elif phrase.noun in ("complement", "supplement") and phrase.determiner == "the" and not phrase.links:
            phrase = phrase._replace(links=(Link("of", modifier),))  # "the complement of 35°"
        elif phrase.size is None and phrase.noun in _PARTS and not isinstance(modifier, str):
            phrase = phrase._replace(size=modifier)
        else:
            return None
    return phrase


def _extension(segment: Item, end: Item | None) -> Phrase:
    beyond = () if end is None else (Link("beyond", end),)
    return Phrase("extension", links=(Link("of", segment), *beyond))


def _meeting_point(lines: Item, _: bool, others: Item | None) -> Phrase:
    return owned("intersection")(lines if others is None else Group((lines, others)))


def _projection(point: Item, floor: Item) -> Phrase:
    return owned("foot")(Phrase("perpendicular", links=(Link("from", point), Link("to", floor))))


def _is_apposition(_: Item, role: Phrase, __: bool) -> bool:
    """As in "M, the midpoint of BC"."""
    return role.determiner == "the" and not role.names and role.noun in ("midpoint", "center", "foot", "intersection")


def _largest_within(inner: Phrase, _: bool, outer: Item) -> Phrase | None:
    """It is the inscribed one, for these pairs."""
    pair = inner.noun, getattr(outer, "noun", "")
    if pair not in (("square", "circle"), ("circle", "square"), ("circle", "triangle")):
        return None
    return inner._replace(determiner="a", predicates=(VerbPhrase("inscribed in", outer),))


def _filling(angles: Phrase, degrees: int) -> Phrase:
    return angles._replace(predicates=(VerbPhrase("sum to", Fraction(degrees)),))


def _chosen_from(selector: str, things: Item) -> Phrase | None:
    """As in "the shorter of BD and DC" and "the larger of two concentric circles"."""
    is_listed = isinstance(things, Group) or (isinstance(things, Phrase) and (things.number or things.names[1:]))
    if not is_listed or selector not in ("larger", "smaller", "largest", "smallest"):
        return None
    return core("the", None, [selector], Phrase("one", links=(Link("among", things),)))


def _of_a_linear_pair(angle: Phrase) -> Phrase | None:
    if angle.noun != "angle" or angle.names:
        return None
    return angle._replace(adjectives=(*angle.adjectives, "supplementary"))


def _named_last(phrase: Phrase, owner: Item, name: Item) -> Phrase:
    """As in "the bisector of angle A AD", which is how translations put it."""
    return phrase._replace(names=(name,), links=(Link("of", owner),))


def _named_between_commas(phrase: Phrase, owners: Item, names: Item, _: bool) -> Phrase | None:
    """As in "the bisectors of angles B and C, BE and CD, meet at F"."""
    if not phrase.plural or phrase.names or not phrase.noun.endswith("bisector"):
        return None
    return phrase._replace(names=members(names), links=(Link("of", owners),))


add("Phrase -> (Core | Name) 's Phrase", lambda owner, it: it._replace(links=(Link("of", owner), *it.links)))
add("Phrase -> Name (of | in) Phrase", lambda name, owner: Phrase("", names=(name,), links=(Link("of", owner),)))
add("Phrase -> (Name | NamedLine) (produced | extended) [(beyond | past | through) Name]", _extension)
add("NamedLine -> Core", when=lambda it: it.names and it.noun in ("line", "side", "chord", "diameter", "base"))
add("Phrase -> [the] angle measures of Things", lambda it: Phrase("interior angle", True, links=(Link("of", it),)))
add("Across -> between [two] opposite (corners | vertices) | from (a | one) corner to (the | its) opposite corner")
add("Phrase -> the distance Across", lambda _: Phrase("diagonal", determiner="the"))
add("Phrase -> Labelled (marked | labeled | labelled) Letter", lambda _, x: Phrase("value", links=(Link("of", x),)))
add("Labelled -> [the] (angle | side | length | segment | line | arc)")
add("Phrase -> Name arc", lambda name: Phrase("arc", names=(name,)))  # AB⌢
add("Phrase -> Labels [Count] points", lambda names, _: Phrase("point", True, names=members(names)))
add("Phrase -> Core of Thing Name", _named_last, when=lambda it, *_: it.noun.endswith("bisector") and not it.names)
add(
    "Phrase -> the angle ([that | which] Thing (makes | forms) | (made | formed) by Thing) with Thing",
    lambda *arms: Phrase("angle", determiner="the", links=(Link("between", Group(arms)),)),
)
add(
    "Item -> [the | its] (semiperimeter | semi perimeter) [of Thing]",
    lambda it: operation("Div", owned("perimeter")(it) if it else Phrase("perimeter"), Fraction(2)),
)
add("Phrase -> the supplementary angle of Thing", owned("supplement"))
add("Phrase -> the complementary angle of Thing", owned("complement"))
add("Phrase -> the number of degrees in Things", owned("measure"))
add("Phrase -> [the] point (where | at which) Things Meeting [Things]", _meeting_point)
add("Phrase -> the (largest | biggest) Head [that | which] Fits Thing", _largest_within)
add("Fits -> can be (inscribed | drawn) (in | inside) | (can fit | fits) (in | inside) | can be cut (from | out of)")
add("Phrase -> Angles (around | round | at | about) a point", lambda it: _filling(it, 360))
add("Phrase -> Angles on a [straight] line", lambda it: _filling(it, 180))
add("Phrase -> Core (of | in) a linear pair", _of_a_linear_pair)
add("Angles -> Core", when=lambda it: it.noun == "angle" and it.plural)
add("Phrase -> the [orthogonal] projection of Name (on | onto) Thing", _projection)
add("Phrase -> Core of Things , Labels , BeforeVerb", _named_between_commas)
add("Phrase -> Name , Phrase End", lambda name, role, _: role._replace(names=(name,)), when=_is_apposition)
add("Phrase -> it", lambda: Phrase("it"))
add("Phrase -> they | them", lambda: Phrase("it", plural=True))
add("Phrase -> that of Things", owned("that"))
add("Phrase -> one [of them]", lambda: Phrase("one", determiner="a"))
add(
    "Core -> [the] Selector of (the two | these [two] | those [two]) Head",
    lambda word, it: core("the", None, [word], it._replace(plural=False)),
)
add("Phrase -> the other Count", lambda count: core("the", count, ["other"], Phrase("one", plural=True)))
add("Phrase -> the Selector of Things", _chosen_from)
add("Phrase -> [the] Selector [one | of the two | of them]", lambda word: core("the", None, [word], Phrase("one")))
add(
    "Phrase -> the Adjective [one]",
    lambda colour: core("the", None, [colour], Phrase("figure")),
    when=lambda adjective: adjective in lexicon.COLOURS,
)
add("Phrase -> (the value | the measure) of Sum", owned("value"))
add("Thing -> Phrase | Name | Letter")
add("Things -> Thing")
add("Things -> [both] Thing {, Thing} [,] and Thing", listed)
add("Row -> [the] [points] Names", when=lambda it: len(it.items) > 2 and len(it.items[0].points) == 1)
add("Things -> Row [,] and Row", lambda first, second: Group(first.items + second.items))
add("Things -> Names")


# Attributes: what follows "has", "with" and "whose"


@rule(
    "Attribute -> Core [of | = | equal to | measuring | of length | of lengths | of measure] Amounts [long | each]",
    "Attribute -> Core [of | =] Ratio",
)
def sized(phrase: Phrase, size: Item) -> Phrase | None:
    if is_operation(size, "Neg") and any(isinstance(name, str) for name in phrase.names):
        return None  # "width x − 1"
    fits = phrase.size is None and phrase.noun in _PARTS | NUMERIC and is_amount(size)
    return phrase._replace(size=size) if fits else None


@rule("Attribute -> Phrase")
def part(phrase: Phrase) -> Phrase | None:
    informative = phrase.names or phrase.size is not None or phrase.predicates or phrase.number or phrase.adjectives
    informative = informative or phrase.noun in ("incircle", "circumcircle")
    return phrase if informative and phrase.noun in _PARTS else None


@rule("SizedNames -> Core Label = Amount {, Label = Amount} ([,] and | ,) Label = Amount")
def labelled(phrase: Phrase, first: Item, size: Item, middle: list[Item], last: Item, last_size: Item) -> Phrase | None:
    """Names with their sizes: "legs a = 5 and b = 12"."""
    if not phrase.plural or phrase.names:
        return None
    names = (first, *middle[::2], last)
    if phrase.number not in (None, len(names)) or len({len(getattr(name, "points", "")) for name in names}) > 1:
        return None
    sizes = Group((size, *middle[1::2], last_size))
    return phrase._replace(names=names, size=sizes, number=len(names))


def _with_size(thing: Item, size: Item) -> Phrase | None:
    phrase = Phrase("", names=(thing,)) if isinstance(thing, Name) else thing
    if not isinstance(phrase, Phrase) or len(phrase.names) != 1 or phrase.plural or phrase.size is not None:
        return None
    return phrase._replace(size=size)


# A name with its size may be a subject: "AC = 25 is a diameter", "chords AB = 6 and CD = 8 are parallel".
GRAMMAR.peek("BeforeBe", lambda tokens, at: tokens[at].word in ("is", "are"))
add("Sized -> (Name | Core) = Amount", _with_size)
add("Phrase -> Sized BeforeBe")
add("Phrase -> SizedNames BeforeVerb")
add("Attribute -> SizedNames")
add("Items -> Sized and Sized BeforeBe", lambda first, last, _: Group((first, last)))
add(
    "Attribute -> [[the] (point | side | [line] segment)] Name as Phrase",
    lambda name, role: role._replace(names=(name,)),
)
add(
    "Attribute -> Phrase as [the | a | its] diameter",
    lambda it: Phrase("diameter", names=(it,)),
    when=lambda it: it.noun in ("side", "leg", "hypotenuse", "base"),
)
add("Attribute -> Core equal to Item", lambda it, x: it._replace(predicates=(VerbPhrase("equal", x),)))
add("Attribute -> [interior] angles [that | which] AddUp to Amount", lambda _, x: Phrase("angle sum", size=x))
add("AddUp -> sum | summing | add up | adding up")
add(
    "Attributes -> [both] an inscribed [circle] and a circumscribed circle",
    lambda: Group((Phrase("incircle"), Phrase("circumcircle"))),
)
add("Attribute -> Count diagonals", lambda n: Phrase("number of diagonals", size=Fraction(n)), when=lambda n: n > 2)
add("Attribute -> [a | the | its] (center | centre) at Thing", lambda at: Phrase("center", names=(at,)))
add(
    "Attribute -> [a] diameter of Name",
    lambda name: Phrase("diameter", names=(name,)),
    when=lambda name: name.points[1:],
)
add("Attribute -> (center | centre) Located", lambda at: Phrase("center", names=(at,)))
add("Attribute -> Core Shares", lambda phrase, shares: phrase._replace(predicates=(shares,)))
add("Attribute -> Letter sides", lambda n: Phrase("number of sides", size=n))
add("Attributes -> Attribute")
add("Attributes -> Attribute {, Attribute} ([,] and | ,) Attribute", listed)
add("Possession -> Phrase Predicate", lambda it, predicate: it._replace(predicates=(*it.predicates, predicate)))
add("Possessions -> Possession")
add("Possessions -> Possession {, [whose] Possession} [,] and [whose] Possession", listed)
GRAMMAR.words("Direction", wordings("length: long, in length; width: wide, in width; altitude: high, tall, in height"))
add("Direction -> in Head", lambda it: it.noun, when=lambda it: it.noun in ("diameter", "radius", "area"))
add("Direction -> on (a | each) side", lambda: "side")
add("Extent -> Amount Direction", lambda size, noun: Phrase(noun, size=size))
add("Extents -> Extent {(and | by | ,) Extent}", lambda first, more: Group((first, *more)))


# A point with its coordinates

add("Coordinates -> '(' Amount , Amount ')'", lambda x, y: VerbPhrase("located", Group((x, y))))
add("Located -> [point] Name [= | at] Coordinates", lambda name, at: Phrase("point", names=(name,), predicates=(at,)))
add("Located -> Coordinates", lambda at: Phrase("point", determiner="a", predicates=(at,)))
add("Locations -> Located {[,] [and] Located}", lambda first, more: Group((first, *more)))
add("Phrase -> Located")
add("Things -> [[the] [Count] points] Locations", lambda _, points: points, when=lambda _, points: points.items[1:])
add("Middles -> Phrase", when=lambda it: it.plural and it.noun in ("center", "midpoint"))
add(
    "Vertices -> [its | the] (vertices | corners) [at | are | are at] (Locations | Labels | Middles)",
    saying("with vertices"),
)
add("Modifier -> [,] (with | having | whose) Vertices")
