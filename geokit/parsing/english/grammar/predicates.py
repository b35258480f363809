"""The grammar of predicates: "is tangent to circle O at P", "has an area of 12", "are in the ratio 2:3"."""

from __future__ import annotations

from fractions import Fraction

from geokit.parsing.english import lexicon
from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, operation, rule
from geokit.parsing.english.grammar.phrases import saying
from geokit.parsing.english.syntax import Group, Item, Link, Math, Phrase, VerbPhrase

_PARTICIPLES = lexicon.wordings("""
    inscribed in; circumscribed about; centered at; right-angled at; tangent; parallel; perpendicular;
    outside; inside; passes through; joins; away; subtends
""").values()

GRAMMAR.words("Quality", lexicon.QUALITIES)
GRAMMAR.words("Relation", lexicon.RELATIONS)

add("Be -> (is | are | be | was | were | being | must be | will be) [also | both | all | each | known to be]")
add("Be -> (is | are) (located | situated | drawn | taken | chosen | placed | about | approximately | exactly)")


# A relation with its objects, which may or may not follow "is"

add("Related -> Subtending")


@rule("Related -> [both | all] Relation [each other | one another] [Items] {Link}")
def related(relation: str, item: Item | None, links: list[Link]) -> VerbPhrase | None:
    if isinstance(item, Phrase) and item.plural and not (item.names or item.determiner or item.number):
        return None  # "are similar triangles" says what they are
    if len({link.preposition for link in links}) < len(links):
        return None
    if relation == "measures":
        return VerbPhrase("equal", item) if item is not None and not links else None
    if isinstance(item, Math | Fraction) and relation not in ("equal", "sum to", "differ by"):
        return None
    return VerbPhrase(relation, item, tuple(links))


@rule("Related -> Relation Thing Link [,] and Thing Link")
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

# Extended lines
add("Related -> Extended [Things] Link", lambda _, others, at: VerbPhrase("reach", others, (at,)))
add("Extended -> [when] (produced | extended) (to meet | to intersect | meet | meets | intersect)")

# Circles
add(
    "Related -> [lie | lies] on (the | its) circumference", lambda: VerbPhrase("on", Phrase("circle", determiner="the"))
)
add("Related -> [lie | lies] on the circumference of Thing", saying("on"))
add(
    "Related -> (meet | intersect) (inside | within) (the | a) circle Link", lambda at: VerbPhrase("meets", None, (at,))
)
add("Related -> (meet | intersect) outside (the | a) circle Link", lambda at: VerbPhrase("reach", None, (at,)))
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
add("Predicate -> (has | have) (the same | equal) Head [as Things]", lambda it, to: VerbPhrase(f"same {it.noun}", to))
