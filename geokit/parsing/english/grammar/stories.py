"""The grammar of word problems: things that are bent, cut, fenced, rolled and walked."""

from __future__ import annotations

from fractions import Fraction

from geokit.parsing.english import lexicon
from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, operation, rule
from geokit.parsing.english.grammar.phrases import owned, saying
from geokit.parsing.english.grammar.sentences import question, statement
from geokit.parsing.english.syntax import Clause, Group, Item, Link, Phrase, VerbPhrase

_perimeter, _area = owned("perimeter"), owned("area")
_REST = Phrase("figure", determiner="the", adjectives=("other",))

# Heights and distances. The ground is level, and all that stands, stands on it.
add("Remark -> on [the | a] [level | plane | horizontal | flat] (ground | floor)")
add("Upright -> the Head", when=lambda it: it.noun in lexicon.UPRIGHT.values())
add("Upward -> (up | on) Upright")
add("Upward -> above the ground")
add("HowHigh -> how ((high | far) [up] | up) [on] [Upright]", lambda _: True)  # of "how many feet up"
add("Related -> Amount Upward", lambda height, _: VerbPhrase("reaches up", height))
add("Reaching -> reaches [a height of | a (point | window) [at a height of]] Amount [high]")
add("Related -> Reaching [Upward]", lambda height, _: VerbPhrase("reaches up", height))
add("Asking -> HowHigh (does | will) Thing reach [Upward]", lambda _, it, __: question(owned("altitude")(it)))
add("Approach -> (towards | toward | closer to | nearer to) [the (foot | base) of] Thing", lambda _: "towards")
add("Approach -> [further | farther] (away from | from) [the (foot | base) of] Thing", lambda _: "away from")
add(
    "Fact -> (after | on) (walking | moving | going) Amount Approach",
    lambda far, way: statement(Phrase("ground"), VerbPhrase(f"goes {way}", far)),
)


# An observer whose own height counts
add("Someone -> man | woman | boy | girl | person | student | observer")
add("Observer -> (a | an) Someone [,] [who is] Amount tall [,]", lambda _, height: height)
add("Observer -> a Amount [tall] Someone", lambda height, _: height)
add("Observer -> (a | an) Someone whose (eyes are | eye level is) Amount above the ground", lambda _, height: height)
add("Whose -> his | her")
add("Whose -> the Someone 's")
add("Phrase -> Whose (eye | eyes | eye level)", lambda _: Phrase("eye"))
add(
    "Fact -> Observer (stands | is standing | is) Amount [away] from [the (foot | base) of] Thing",
    lambda height, far, it: statement(it, VerbPhrase("watched", far, (Link("from", height),))),
)

# A tree that breaks, and whose top comes down to the ground
add("Breaks -> (breaks | broke | snaps | snapped | is broken) [in a storm | during a storm | by the wind]")
add(
    "Related -> Breaks [at a (height of | point)] Amount (above | from) the ground",
    lambda _, x: VerbPhrase("breaks", x),
)
add(
    "Fact -> (its | the) top (touches | hits | touched | hit) the ground [at a (point | distance of)] Amount [away] "
    "from (its | the) (base | foot) [of Upright]",
    lambda far, _: statement(Phrase("fall"), VerbPhrase("equal", far)),
)
add("Unbroken -> before it (broke | snapped | was broken) | originally")
add("Asking -> how (tall | high) was Upright Unbroken", lambda *_: question(Phrase("unbroken")))
add("Phrase -> the original height of Upright", lambda _: Phrase("unbroken"))
add("Phrase -> the height of Upright Unbroken", lambda *_: Phrase("unbroken"))

# Journeys by the compass
GRAMMAR.words("Compass", lexicon.wordings("north; south; east; west"))
GRAMMAR.words("Goes", lexicon.wordings("""
    go: goes, went, walks, walked, runs, ran, sails, sailed, flies, flew, drives, drove, travels, travelled, traveled,
        cycles, cycled, rides, rode, hikes, hiked, moves, moved, swims, swam
"""))  # fmt: skip
add("Bearing -> [due | directly | straight | [towards | toward | to] the | towards] Compass")
add("Leg -> Amount Bearing", lambda far, way: Link(way, far))
add("Leg -> Bearing [for] Amount", Link)
add("NextLeg -> [,] [and] [then | finally] [turns and] [Goes] Leg", lambda _, leg: leg)
GRAMMAR.peek("Who", lambda tokens, at: statement(Group(()), VerbPhrase("travels", tokens[at].word)))
add("Traveller -> it | he | she", lambda: ())
add("Traveller -> [a | the] Who AnyWord")
add("Origin -> [(the | its | his | her)] (start | (starting | initial | original) (point | position | place))")
add("Asking -> how [far] [away] is Traveller [now] from Origin", lambda who, _: who + question(Phrase("way back")))
add(
    "Asking -> Ask (the | its | his | her) [direct] distance [of Traveller] from Origin",
    lambda _, who, __: (who or ()) + question(Phrase("way back")),
)


@rule("Fact -> Traveller Goes Leg NextLeg {NextLeg}")
def journey(who: Clause, _: str, first: Link, second: Link, more: list[Link]) -> Clause:
    return who + statement(Group(()), VerbPhrase("travels", None, (first, second, *more)))


# A wire keeps its length
add("Wire -> (a | the) [piece of | length of] [thin | copper | steel] (wire | string | rope)")
add("Bent -> (bent | rebent | reshaped | formed) (into | in | to form | to make) [the (shape | form) of] Thing")
add("Related -> Bent", saying("bent into"))


@rule(
    "Fact -> Wire [of [length] | that is | which is] Amount [long | in length] is Bent",
    "Fact -> a Amount [long] [piece of] (wire | string | rope) is Bent",
)
def bent(*found: Item) -> Clause:
    *_, size, shape = found
    return statement(_perimeter(shape), VerbPhrase("equal", size))


# What goes round a shape, and what covers it
add("Needed -> (is | are | will be) (needed | required) to | (does | will) it take to")
add("Surround -> fence [in] | enclose | surround | border | go around | go round")
add(
    "Asking -> how [much] [of] (fence | fencing | ribbon | wire | edging | rope) Needed Surround Thing",
    lambda *it: question(_perimeter(it[-1])),
)
add(
    "Asking -> how [much] [of] (carpet | grass | sod | turf | fabric | glass) Needed cover Thing",
    lambda _, it: question(_area(it)),
)

add("Tile -> Dimensions [rectangular] (tiles | squares | rectangles)")
add("Tile -> Size (square tiles | squares)", lambda side: Group((side, side)))
add("Tile -> (square tiles | squares) (of | with) side [length] [of] Size", lambda side: Group((side, side)))
add(
    "Asking -> how many Tile Needed [completely] (cover | tile) Thing",
    lambda tile, _, floor: question(operation("Tiles", *tile.items, floor)),
)

# A wheel goes its circumference in each turn
add("Turns -> [complete | full] (turn | turns | revolution | revolutions | rotation | rotations)")
add("Rolled -> (travel | roll | go | move | cover | travelled | traveled | covered)")
add("TurnCount -> Number Turns")
add("TurnCount -> a Turns", lambda _: Fraction(1))


@rule(
    "Asking -> how far (does | will) Thing Rolled (in | after) TurnCount",
    "Asking -> what distance (does | will) Thing Rolled (in | after) TurnCount",
)
def rolled(wheel: Item, _: bool, turns: Fraction) -> Clause:
    return question(operation("Mul", turns, owned("circumference")(wheel)))


@rule("Asking -> how many Turns (does | will | must) Thing make (to | in) [order to] (Rolled | Rolling) Amount")
def revolutions(_: bool, wheel: Item, __: bool, distance: Item) -> Clause:
    return question(operation("Div", distance, owned("circumference")(wheel)))


add("Rolling -> travelling | traveling | rolling | covering | going")
add(
    "Related -> (cut | divided | sliced) into Count (equal | congruent | identical) (slices | sectors | arcs)",
    lambda count: VerbPhrase("sliced into", Fraction(count)),
)

# Pieces and paths
add("CutFrom -> cut out of | (cut | cut out | cut away | removed) from")
add(
    "Related -> CutFrom [(a | the) (corner | center | centre | middle) of] Thing",
    lambda _, whole: VerbPhrase("cut from", whole),
)
add("Left -> remains | is left [over]")
add("Phrase -> the (part | region) that Left", lambda _: _REST)
add("Phrase -> the area that Left", lambda _: _area(_REST))
add("Asking -> (what | how much) area Left", lambda _: question(_area(_REST)))
add("Related -> (cut | divided | split) into Copies", saying("cut into"))
add("Copies -> Phrase", when=lambda it: it.number and it.says("congruent", "equal"))
add(
    "Copies -> Core [,] each (with | having | of | of which has) Attributes",
    lambda it, parts: it._replace(predicates=(VerbPhrase("has", parts),)),
    when=lambda it, _: it.number and it.says("congruent", "equal"),
)
add(
    "Fact -> Copies are (placed | put | arranged | joined) (side by side | in a row) to (form | make) Thing",
    lambda pieces, whole: statement(pieces, VerbPhrase("in a row", whole)),
)
add("Path -> a Border [that is | which is] Amount wide", lambda _, width: width)
add("Path -> a Border of [uniform] width Amount", lambda _, width: width)
add("Path -> a Amount wide Border")
add("Border -> Head", when=lambda it: it.noun == "border")
add(
    "Around -> [all] (around | round) [the outside of] | outside [and] [all] (around | round) | along the outside of",
    lambda: "Add",
)
add("Around -> (around | round | along) the inside of | inside [and] [all] (around | round | along)", lambda: "Sub")
add("Related -> (surrounded | bordered) by Path", lambda width: VerbPhrase("bordered", None, (Link("Add", width),)))


@rule("Fact -> Path (runs | is (built | laid | made)) Around Thing")
def path(width: Item, way: str, shape: Item) -> Clause:
    return statement(shape, VerbPhrase("bordered", None, (Link(way, width),)))


# People, who only own, draw or walk round the shapes
GRAMMAR.peek("Stranger", lambda tokens, at: tokens[at].word not in GRAMMAR.vocabulary and len(tokens[at].word) > 2)
add("Person -> [a | the] Who Stranger AnyWord")
add("Person -> (a | the) Who (man | woman | boy | girl | student)")
add("Person -> he | she", lambda: ())
add("Owning -> has | owns | draws | drew | makes | made | builds | built | buys | bought | (cuts | cut) out")
add("Owning -> is (drawing | making | building | designing) | (wants | plans) to (draw | make | build)")
add("Owning -> (wants | needs | plans) to Surround")
add("Laps -> once", lambda: Fraction(1))
add("Laps -> twice", lambda: Fraction(2))
add("Laps -> Number (times | laps)")


@rule("Fact -> Person Owning Phrase")
def owns(_: Clause, __: bool, shape: Phrase) -> Clause | None:
    return statement(shape) if shape.determiner == "a" and shape.noun in ("circle", *lexicon.SIDE_COUNTS) else None


@rule("Fact -> Person Goes Laps (around | round) Thing")
def laps(who: Clause, _: str, count: Fraction, shape: Item) -> Clause:
    return who + statement(operation("Mul", count, _perimeter(shape)), VerbPhrase("gone"))


@rule("Fact -> Person Goes diagonally across Thing")
def crossing(who: Clause, _: str, shape: Item) -> Clause:
    return who + statement(owned("diagonal")(shape), VerbPhrase("gone"))


add(
    "Asking -> how [far] (does | did) Person (walk | run | go | travel | cycle)",
    lambda who: who + question(Phrase("way gone")),
)
add("Asking -> how [much] [of] (fence | fencing) (does | will) Person need", lambda _: question(Phrase("perimeter")))
