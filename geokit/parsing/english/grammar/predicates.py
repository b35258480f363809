"""The grammar of predicates: "is tangent to circle O at P", "has an area of 12", "are in the ratio 2:3"."""

from __future__ import annotations

from fractions import Fraction

from geokit.parsing.english import lexicon
from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, operation, rule
from geokit.parsing.english.grammar.phrases import saying
from geokit.parsing.english.syntax import Group, Item, Link, Math, Phrase, VerbPhrase

_PARTICIPLES = lexicon.wordings("""
    inscribed in; circumscribed about; centered at; right-angled at; tangent; parallel; perpendicular;
    outside; inside; passes through; joins; away; subtends; same side; opposite sides
""").values()

_OF_NUMBERS = ("equal", "unequal", "sum to", "differ by", "greater than", "less than", "at least", "at most")

GRAMMAR.words("Quality", lexicon.QUALITIES)
GRAMMAR.words("Relation", lexicon.RELATIONS)

add("Be -> (is | are | be | was | were | being | must be | will be) [also | both | all | each | mutually]")
add("Be -> (is | are) (located | situated | taken | chosen | selected | marked | placed | known to be)")
add("Be -> (is | are) (about | approximately | exactly) | should be | shall be")
add("Built -> (is | are) (constructed | drawn | erected | built | described)")
add("Be -> Built")


# A relation with its objects, which may or may not follow "is"

add("Related -> Subtending")
add("Related -> [lie | lies | lying] Sided")


@rule("Related -> [both | all | just | exactly] Relation [each other | one another] [Items] {Link}")
def related(relation: str, item: Item | None, links: list[Link]) -> VerbPhrase | None:
    if (
        isinstance(item, Phrase)
        and item.plural
        and item.noun != "it"
        and not (item.names or item.determiner or item.number)
    ):
        return None  # "are similar triangles" says what they are
    if len({link.preposition for link in links}) < len(links):
        return None
    if relation == "measures":
        return VerbPhrase("equal", item) if item is not None and not links else None
    if isinstance(item, Math | Fraction) and relation not in _OF_NUMBERS:
        return None
    return VerbPhrase(relation, item, tuple(links))


@rule("Related -> Relation Thing Link ([,] and | ,) [to] Thing Link")
def gapped(relation: str, first: Item, here: Link, second: Item, there: Link) -> VerbPhrase | None:
    """Two objects, each with its own place: "meets AB at D and AC at E"."""
    if here.preposition != there.preposition:
        return None
    places = Link(here.preposition, Group((here.item, there.item)))
    return VerbPhrase(relation, Group((first, second)), (places,))


add("Related -> Away | Shares")
add("Related -> exceeds Item by Amount", lambda x, more: VerbPhrase("equal", operation("Add", x, more)))
add("Related -> More than Item by Amount", lambda sign, x, step: VerbPhrase("equal", operation(sign, x, step)))
add("Related -> (an enlargement | a dilation | a scaled copy) of Thing", saying("similar"))
add("Shares -> in [the | a] ratio [of] Ratio", saying("ratio"))

# Distances
add(
    "Away -> [at [a] distance [of]] Amount [away] from Things", lambda far, x: VerbPhrase("away", x, (Link("by", far),))
)
add("Related -> Amount apart", lambda far: VerbPhrase("away", None, (Link("by", far),)))
add("Related -> Amount Upward", lambda height, _: VerbPhrase("reaches up", height))
add("Related -> reaches [a height of] Amount [high] [Upward]", lambda height, _: VerbPhrase("reaches up", height))
add("Upward -> above the ground | (up | on) the wall")

add("Related -> (closer | nearer) to Thing than to Thing", lambda a, b: VerbPhrase("nearer", a, (Link("to", b),)))
add("Related -> (closer | nearer) to Thing than Thing is", lambda a, b: VerbPhrase("nearer", a, (Link("than", b),)))

# Extended lines
add("Related -> Extended [Things] Link", lambda _, others, at: VerbPhrase("reach", others, (at,)))
add("Extended -> [,] [when] (produced | extended) [,] [to | and] Meeting")
add("Meeting -> meet | meets | meeting | intersect | intersects | intersecting | cut | cuts | cutting")

# Sides of a line, and segments of a circle
GRAMMAR.words("Sides", lexicon.wordings("""
    same side: the same side, one side; opposite sides: different sides, the opposite sides, either side,
        the opposite side, the other side, the far side
"""))  # fmt: skip
GRAMMAR.words("Segments", lexicon.wordings("""
    same side: the same segment, the same arc; opposite sides: opposite segments, different segments,
        alternate segments, the alternate segment, the opposite segment, the other segment, opposite arcs;
    in the minor segment: the minor segment; in the major segment: the major segment
"""))  # fmt: skip


@rule(
    "Sided -> on Sides of Thing [(as | from | to) Thing]",
    "Sided -> (in | on) Segments [(of | cut off by) Thing] [(as | from | to) Thing]",
)
def sided(relation: str, divider: Item | None, other: Item | None) -> VerbPhrase:
    return VerbPhrase(relation, divider, () if other is None else (Link("as", other),))


@rule("Related -> [lie | lies | lying] on Things [,] Sided")
def on_and_sided(place: Item, predicate: VerbPhrase) -> VerbPhrase:
    return predicate._replace(links=(Link("on", place), *predicate.links))


@rule("Related -> on Things Way [Things]")
def built_on(base: Item, way: str, host: Item | None) -> VerbPhrase:
    """As in "is constructed on AB, outside the square"."""
    return VerbPhrase(way, host, (Link("on", base),))


GRAMMAR.words("Facing", lexicon.wordings("outward: outwards, externally, outside; inward: inwards, internally, inside"))
add("Way -> [,] Facing [of]")

# Circles
add(
    "Related -> [lie | lies] on (the | its) circumference", lambda: VerbPhrase("on", Phrase("circle", determiner="the"))
)
add("Related -> [lie | lies] on the circumference of Thing", saying("on"))
add("Related -> (meet | intersect) Where Link", lambda where, at: VerbPhrase("meets", None, (at, where)))
add("Related -> (meet | intersect) Link Where", lambda at, where: VerbPhrase("meets", None, (at, where)))
add("Where -> (inside | within) (the | a) circle", lambda: Link("inside", Phrase("circle", determiner="the")))
add("Where -> outside (the | a) circle", lambda: Link("outside", Phrase("circle", determiner="the")))
add("Touches -> (tangent | touch | touches | touching) [to] [each other | one another]")
add("Manner -> externally | from (outside | the outside)", lambda: "externally tangent")
add("Manner -> internally | from (inside | the inside | within)", lambda: "internally tangent")
add("Related -> Touches [Things] Manner {Link}", lambda _, it, how, links: VerbPhrase(how, it, tuple(links)))
add("Related -> Touches [Things] Link Manner", lambda _, it, at, how: VerbPhrase(how, it, (at,)))
add("Related -> Touches Manner to Things {Link}", lambda _, how, it, links: VerbPhrase(how, it, tuple(links)))
add("Related -> (touching | touch | touches) it Link", lambda at: VerbPhrase("tangent", None, (at,)))
add("Opening -> (an angle [of] | a central angle of) Amount | a Size angle")
add("Opening -> a right angle", lambda: Fraction(90))


@rule("Subtending -> (subtends | subtending) Opening [at the (center | centre) [of Thing]]")
def subtending(size: Item, circle: Item | None) -> VerbPhrase:
    links = () if circle is None else (Link("of", circle),)
    return VerbPhrase("subtends at the center", size, links)


@rule("Participle -> Related")
def participle(predicate: VerbPhrase) -> VerbPhrase | None:
    """A predicate without "is", as in "a square inscribed in a circle"."""
    has_object = predicate.relation in _PARTICIPLES and predicate.item is not None
    return predicate if has_object or predicate.relation == "linear pair" else None


# Whole predicates

add("Predicate -> [Be] Related", lambda _, predicate: predicate)
add("Predicate -> (is | are) End", lambda _: VerbPhrase("drawn"))  # what is left of "is shown below"
add("Predicate -> (is | are | measures) Dimensions", lambda x: VerbPhrase("has", Phrase("dimension", True, size=x)))
add("Predicate -> (makes | forms) Opening with Thing", lambda x, it: VerbPhrase("inclined", it, (Link("by", x),)))
add("Predicate -> (is | lies) Side (and | but) Side", lambda *sides: VerbPhrase("is", Phrase("figure", links=sides)))
add("Predicate -> Be Quality {[and] Quality}", lambda _, a, more: VerbPhrase("is", Phrase("", adjectives=(a, *more))))
add("Predicate -> Be Items [long | in length | each]", lambda _, items: VerbPhrase("is", items))
add("Predicate -> (form | forms) Phrase", saying("is"))
add("Predicate -> (is | are | measures) Extents", saying("has"))
add("Predicate -> [each | both] (has | have) Attributes", saying("has"))
add("Predicate -> (has | have) [a | the] ratio [of] Ratio", saying("ratio"))
add("Predicate -> each (measure | measures | equal) Amount", saying("equal"))
add("Predicate -> (has | have) Vertices")
add("Predicate -> (has | have) coordinates Coordinates | (is | lies) [located] at Coordinates")
add("Alike -> the same | equal", lambda: Fraction(1))
add("Alike -> Scale (the | its)")


@rule("Predicate -> (has | have) Alike Head [(as | of) Things]")
def alike(scale: Fraction, part: Phrase, other: Item | None) -> VerbPhrase:
    """As in "have equal areas" and "has twice the radius"."""
    return VerbPhrase("alike", other, (Link("in", part._replace(plural=False, determiner="the")), Link("by", scale)))
