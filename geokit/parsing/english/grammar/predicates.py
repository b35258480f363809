"""The grammar of predicates: "is tangent to circle O at P", "has an area of 12", "are in the ratio 2:3"."""

from __future__ import annotations

from fractions import Fraction

from geokit.parsing.english import lexicon
from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, operation, rule
from geokit.parsing.english.grammar.phrases import saying
from geokit.parsing.english.syntax import Group, Item, Link, Math, Phrase, VerbPhrase, members

_PARTICIPLES = lexicon.wordings("""
    inscribed in; circumscribed about; centered at; right-angled at; tangent; parallel; perpendicular;
    outside; inside; passes through; joins; away; subtends; same side; opposite sides; part way; equidistant
""").values()

_OF_NUMBERS = ("equal", "unequal", "sum to", "differ by", "greater than", "less than", "at least", "at most")

GRAMMAR.words("Quality", lexicon.QUALITIES)
GRAMMAR.words("Relation", lexicon.RELATIONS)

add("Be -> (is | are | be | was | were | being | must be | will be) [also | both | all | each | mutually]")
add("Be -> (is | are) (located | situated | taken | chosen | selected | marked | placed)")
add("Be -> (is | are) (known | measured | found | defined) to [be]")
add("Be -> (is | are) (about | approximately | exactly) | should be | shall be")
add("Be -> can be (written | expressed) (as | in the form)")
add("Be -> denote | denotes | happens to [be] | (is | are) (called | named | labeled | labelled | denoted [by])")
add("Built -> (is | are) (constructed | drawn | erected | built | described)")
add("Be -> Built")


# A relation with its objects, which may or may not follow "is"

add("Related -> Subtending")
add("Related -> [lie | lies | lying | made | drawn] Sided")


add("Remark -> AfterLanding (exactly | just)", lambda _: True)
GRAMMAR.peek("AfterLanding", lambda tokens, at: tokens[at - 1].word in ("falls", "fall", "lands", "lies"))


@rule("Related -> [both | all | just | exactly] Relation [each other | one another] [Items] {Link}")
def related(relation: str, item: Item | None, links: list[Link]) -> VerbPhrase | None:
    is_bare = isinstance(item, Phrase) and item.plural and not (item.names or item.determiner or item.number)
    if is_bare and item != Phrase("it", plural=True):
        return None  # "are similar triangles" says what they are
    if len({link.preposition for link in links}) < len(links):
        return None
    if relation == "measures":
        return VerbPhrase("equal", item) if item is not None and not links else None
    if isinstance(item, Math | Fraction) and relation not in _OF_NUMBERS:
        return None
    return VerbPhrase(relation, item, tuple(links))


@rule("Related -> Relation Thing Link ([,] and | ,) [to] Things Link")
def gapped(relation: str, first: Item, here: Link, second: Item, there: Link) -> VerbPhrase | None:
    """Two objects, each with its own place: "meets AB at D and AC at E"."""
    if here.preposition != there.preposition:
        return None
    places = Link(here.preposition, Group((here.item, there.item)))
    if isinstance(second, Group):  # "touches BC at P, and AB and AC produced at Q and R"
        if len(second.items) != len(members(there.item)):
            return None
        places = Link(here.preposition, Group((here.item, *members(there.item))))
    return VerbPhrase(relation, Group((first, *members(second))), (places,))


add("Related -> [lie | lies] Away | Shares")
add("Related -> (joined | connected) to form Thing", saying("vertices of"))
add("Related -> (in | form an | forms an) arithmetic (progression | sequence)", lambda: VerbPhrase("evenly spaced"))


@rule("Related -> (bisects | bisect) Thing and Thing Link")
def bisects_and_meets(whole: Item, other: Item, at: Link) -> VerbPhrase | None:
    """Translations drop the second verb of "bisects angle A and meets CD at E"."""
    is_angle = [isinstance(each, Phrase) and each.noun == "angle" for each in (whole, other)]
    return VerbPhrase("bisects and meets", Group((whole, other)), (at,)) if is_angle == [True, False] else None


add("Dividing -> divides | divide | dividing | splits | splitting | cuts | cutting")
add("InHalf -> in half | into two (equal | congruent) (parts | segments | angles)")
add("InHalf -> into two (parts | segments) of equal length")
add("Related -> Dividing Thing InHalf", lambda _, whole, __: VerbPhrase("bisects", whole))
add("Related -> (divided | split) into three (equal | congruent) (parts | segments) by Things", saying("trisected by"))
add("Related -> (divide | split) Thing into three (equal | congruent) (parts | segments)", saying("trisects"))
add("Related -> halfway along Thing", saying("bisects"))
add("Squarely -> at right angles | at a right angle | perpendicularly")
add("Related -> Meeting Thing Squarely Link", lambda _, line, __, at: VerbPhrase("perpendicular", line, (at,)))
add("Related -> exceeds Item by Amount", lambda x, more: VerbPhrase("equal", operation("Add", x, more)))
add("Related -> More than Item by Amount", lambda sign, x, step: VerbPhrase("equal", operation(sign, x, step)))
add("Related -> (an enlargement | a dilation | a scaled copy) of Thing", saying("similar"))
add("Shares -> in [the | a] ratio [of] Ratio", saying("ratio"))
add("Related -> [relate | related] [to each other] as Ratio", saying("ratio"))
add(
    "Related -> [Count] consecutive [Parity] (integers | [whole] numbers)",
    lambda _, step: VerbPhrase("consecutive", step or Fraction(1)),
)
add("Parity -> even | odd", lambda: Fraction(2))
add("Pieces -> [two] (segments | parts | pieces) [of | of (length | lengths) | measuring | with lengths] Amounts")
add(
    "Related -> Dividing Thing into Pieces",
    lambda _, it, x: VerbPhrase("cuts", it, (Link("into", x),)),
)
add(
    "Related -> Dividing Thing into two (segments | parts) Shares",
    lambda _, it, x: VerbPhrase("divides", it, (Link("ratio", x.item),)),
)
add(
    "Related -> Share of the way from Name to Name",
    lambda x, *ends: VerbPhrase("part way", Group(ends), (Link("by", x),)),
)
add(
    "Related -> [lies] (halfway | midway) between Things",
    lambda ends: VerbPhrase("part way", ends, (Link("by", Fraction(1, 2)),)),
)
add(
    "Related -> (share | shares | sharing | have) [the | a] [common] (side | edge | base) Name",
    saying("share"),
)

# Distances


def _as_far(scale: Fraction, first: Item, second: Item) -> VerbPhrase:
    return VerbPhrase("equidistant", Group((first, second)), (Link("scale", scale),))


add(
    "Away -> [at [a] distance [of]] Amount [away] from Things", lambda far, x: VerbPhrase("away", x, (Link("by", far),))
)
add(
    "Related -> Amount apart | separated by [a distance of] Amount",
    lambda far: VerbPhrase("away", None, (Link("by", far),)),
)

add("Related -> the same distance from Thing as from Thing", lambda *two: VerbPhrase("equidistant", Group(two)))
add("Related -> Scale as far from Thing as [it is] from Thing", _as_far)
add("Related -> (closer | nearer) to Thing than to Thing", lambda a, b: VerbPhrase("nearer", a, (Link("to", b),)))
add("Related -> (closer | nearer) to Thing than Thing is", lambda a, b: VerbPhrase("nearer", a, (Link("than", b),)))

# Extended lines
add("Related -> Extended [Things] Link", lambda _, others, at: VerbPhrase("reach", others, (at,)))
add("Extended -> [,] [when] (produced | extended) [,] [to | and] Meeting")
add("Meeting -> meet | meets | meeting | intersect | intersects | intersecting | cut | cuts | cutting")

# Sides of a line, and segments of a circle
GRAMMAR.words("Sides", lexicon.wordings("""
    same side: the same side, one side; opposite sides: different sides, the opposite sides, either side,
        both sides, the both sides,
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
add("Opening -> ([an] angle [of] | a central angle of) Amount | a Size angle")
add("Opening -> Size", when=lambda size: isinstance(size, Math) and "degree" in size.operands)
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


def inclined(other: Item | None, size: Item) -> VerbPhrase:
    return VerbPhrase("inclined", other, (Link("by", size),))


def proportioned(by: Item, first: str, second: str, how: str = "Mul") -> VerbPhrase:
    """As in "is twice as long as it is wide"."""
    size = VerbPhrase("equal", operation(how, by, Phrase(second, determiner="its")))
    return VerbPhrase("has", Phrase(first, predicates=(size,)))


def _share_of(_: bool, share: Fraction, whole: Phrase) -> VerbPhrase | None:
    """As in "a sector is a third of a circle", which is its own circle."""
    if whole.noun != "circle" or share >= 1:
        return None
    return VerbPhrase("share of", whole._replace(determiner="the"), (Link("by", 360 * share),))


# Whole predicates

add("Predicate -> [Be] Related [each]", lambda _, predicate: predicate)
GRAMMAR.peek("BeforeSuch", lambda tokens, at: tokens[at].word == "such")
add("Predicate -> (is | are) BeforeSuch", lambda _: VerbPhrase("drawn"))
add("Predicate -> (is | are) End", lambda _: VerbPhrase("drawn"))  # what is left of "is shown below"
add("Predicate -> (is | are | measures) Dimensions", lambda x: VerbPhrase("has", Phrase("dimension", True, size=x)))
add("Related -> (makes | forms | making | forming) Opening with Thing", lambda x, it: inclined(it, x))
add("Related -> inclined at (Opening | Amount) (to | with) Thing", lambda x, it: inclined(it, x))
add("Related -> inclined to (each other | one another) at (Opening | Amount)", lambda x: inclined(None, x))
add("Related -> Enclosing Opening", lambda _, x: inclined(None, x))
add("Enclosing -> form | make | enclose | (meet | intersect | cross) (at | [,] forming | [,] making)")
add("Related -> inclined to Thing at (Opening | Amount)", lambda it, x: inclined(it, x))
add("Predicate -> (is | are) of Attributes", saying("has"))
add("Predicate -> is Scale as Direction as it is Direction", proportioned)
add("Predicate -> is Amount longer than it is Direction", lambda more, noun: proportioned(more, "length", noun, "Add"))
add("Predicate -> (is | lies) Side (and | but) Side", lambda *sides: VerbPhrase("is", Phrase("figure", links=sides)))
add("Predicate -> Be Quality {[and] Quality}", lambda _, a, more: VerbPhrase("is", Phrase("", adjectives=(a, *more))))
add("Predicate -> Be Items [long | in length | each]", lambda _, items: VerbPhrase("is", items))
add("Predicate -> Be Scale of Phrase", _share_of)
add("Predicate -> (form | forms) Phrase", saying("is"))
add("Predicate -> (is | are | measures) Extents", saying("has"))
add("Predicate -> [each | both] (has | have | contains) Attributes", saying("has"))
add("Predicate -> (has | have) [a | the] ratio [of] Ratio", saying("ratio"))
add("Predicate -> each (measure | measures | equal) Amount", saying("equal"))
add("Predicate -> (has | have) Vertices")
add("Predicate -> (has | have) coordinates Coordinates | (is | lies) [located] at Coordinates")
add("Concentric -> (the same | a common) (center | centre)", lambda: Phrase("", adjectives=("concentric",)))
add("Predicate -> (have | share) Concentric", saying("is"))
add("Modifier -> with Concentric", saying("is"))
add("Alike -> the same | equal", lambda: Fraction(1))
add("Alike -> Scale (the | its)")


@rule("Predicate -> (has | have) Alike Head [(as | of) Things]", "Modifier -> (with | having) Alike Head [as Things]")
def alike(scale: Fraction, part: Phrase, other: Item | None) -> VerbPhrase | None:
    """As in "have equal areas" and "has twice the radius"."""
    if part.noun in ("center", "vertex", "midpoint"):
        return None
    return VerbPhrase("alike", other, (Link("in", part._replace(plural=False, determiner="the")), Link("by", scale)))


@rule("Related -> (passes | passing | goes) through (all | the | all the | each of the) Count vertices of Phrase")
def through_vertices(count: int, polygon: Phrase) -> VerbPhrase | None:
    return VerbPhrase("circumscribed about", polygon) if lexicon.SIDE_COUNTS.get(polygon.noun) == count else None


def _alternating(first: Item, second: Item) -> VerbPhrase:
    return VerbPhrase("alternates", Group((first, second)))


add("Alternation -> [that | which] (alternate | alternating | alternately) [in length] [between]")
add(
    "Predicate -> (has | have) (sides | side lengths) Alternation Amount and Amount", lambda _, a, b: _alternating(a, b)
)
add(
    "Predicate -> (has | have) alternating (sides | side lengths) of [length | lengths] Amount and Amount", _alternating
)
add("InTurn -> alternately | alternating | in alternation")
add("InTurn -> (so | such) that no two (consecutive | adjacent) sides (have the same length | are equal)")


@rule("Predicate -> has Count sides of length Amount and Count sides of length Amount [,] [arranged] InTurn")
def counted_alternation(count: int, first: Item, other_count: int, second: Item, _: bool) -> VerbPhrase | None:
    if count != other_count:
        return None
    return _alternating(first, second)._replace(links=(Link("by", Fraction(2 * count)),))
