"""The grammar of noun phrases, predicates and clauses. `rules.py` explains the notation.

"In triangle ABC, the median AM is 3 cm longer than BC" is a Setting and a Statement, whose subject is a Phrase and
whose Predicate holds an Item. Any Phrase fits wherever another does, so a few dozen rules cover many sentences.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from geokit.parsing.english import lexicon
from geokit.parsing.english.arithmetic import GRAMMAR, listed, operation
from geokit.parsing.english.lexicon import MEASURES, ROLES, wordings
from geokit.parsing.english.syntax import (
    Clause,
    Group,
    Item,
    Link,
    Math,
    Name,
    Phrase,
    Predicate,
    Question,
    Statement,
    is_amount,
    members,
)
from geokit.parsing.english.tokens import END, Token

add, rule = GRAMMAR.add, GRAMMAR.rule

GRAMMAR.words("Noun", lexicon.NOUNS)
GRAMMAR.words("Determiner", lexicon.DETERMINERS)
GRAMMAR.words("Quality", lexicon.QUALITIES)
GRAMMAR.words("Adjective", lexicon.QUALITIES | lexicon.SELECTORS)
GRAMMAR.words("Relation", lexicon.RELATIONS)
GRAMMAR.words("Preposition", lexicon.PREPOSITIONS)

# Which prepositions a noun takes, besides "of". This rules out most wrong attachments before any meaning is sought.
_PREPOSITIONS = {
    "distance": "from to between",
    "scale factor": "from to between",
    "figure": "between inside outside",
    "ring": "between",
    "point": "on",
    "line": "from to through",
    "angle": "at between opposite in",
    "side": "opposite in adjacent",
    "leg": "opposite in adjacent",
    "angle of elevation": "from to",
    "angle of depression": "from to",
}
_PREPOSITIONS |= dict.fromkeys(("altitude", "median"), "from to through on in corresponding")
_PREPOSITIONS |= {"bisector": "from at in", "perpendicular": "from to through on", "tangent": "from to through at"}
_PREPOSITIONS |= {"secant": "from to", "chord": "in", "diameter": "in", "radius": "to through in", "arc": "in on"}
_PREPOSITIONS |= {"midsegment": "in", "diagonal": "in", "sector": "in", "inscribed angle": "in"}
for _noun in ("exterior angle", "interior angle", "vertex angle", "base angle", "central angle", "angle sum"):
    _PREPOSITIONS[_noun] = "at in"
_NUMERIC = {*MEASURES.values()}
_WHOLES = {*lexicon.SHAPES.values()}
_IMPLIED: dict[str, list[str]] = {"plain": [], "larger": ["largest", "of two"], "smaller": ["smallest", "of two"]}
_PARTS = {*ROLES.values(), "angle", "arc", "sector", "shadow", "ladder", "wire", "ramp"}


# Noun phrases

add("Label -> Name | Letter")
add("Label -> Digits", lambda n: n if n.denominator == 1 and n < 25 else None)
add("Labels -> Label {, Label} ([,] and | ,) Label", listed)
add("Quantity -> Count")
add("Quantity -> [a] pair of", lambda: 2)
add("Quantity -> Count of (the | its)", lambda n: n if n > 1 else None)
add("Adjective -> (Count | Letter) sided", lambda n: f"{n}-sided")


@rule("Head -> Noun")
def head(noun: tuple[str, bool]) -> Phrase:
    return Phrase(*noun)


add("Head -> (Count | Letter) gon", lambda n: Phrase("polygon", adjectives=(f"{n}-sided",)))
add("Head -> (perimeter or circumference | circumference or perimeter)", lambda: Phrase("perimeter"))


@rule("Named -> Head (Label | Labels)", "Named -> Head (triangle | angle | arc | segment | circle) Name")
def named(phrase: Phrase, labels: Item) -> Phrase | None:
    names = members(labels)
    if phrase.plural != (len(names) > 1) and phrase.noun not in ("point", "side", "angle"):
        return None
    if any(isinstance(name, Fraction) for name in names) and "angle" not in phrase.noun:
        return None
    return phrase._replace(names=names)


add(
    "Core -> [Determiner] Selector Quantity {Adjective} Head",
    lambda the, word, n, more, it: core(the, n, [word, *more], it),
)


@rule("Core -> [Determiner] [Quantity] {Adjective} (Named | Head)")
def core(determiner: str | None, number: int | None, adjectives: list[str], phrase: Phrase) -> Phrase | None:
    if number and (number > 1) != phrase.plural:
        return None
    if determiner == "a" and phrase.plural:  # "one of the legs"
        phrase = phrase._replace(plural=False)
    adjectives = [word for adjective in adjectives for word in _IMPLIED.get(adjective, [adjective])]
    article = determiner or ("a" if number == 1 else "")
    return phrase._replace(determiner=article, number=number, adjectives=(*adjectives, *phrase.adjectives))


@rule("Core -> [Determiner] (Size | Dimensions) [long | tall | high] {Adjective} (Named | Head)")
def sized_first(determiner: str | None, size: Item, adjectives: list[str], phrase: Phrase) -> Phrase | None:
    """ "a 30° angle", "5-inch sides", "a 3 by 4 rectangle"."""
    if not isinstance(size, Group) and not (isinstance(size, Math) and size.operation == "Unit"):
        return None
    if phrase.names and not determiner:
        return None
    return phrase._replace(determiner=determiner or "", adjectives=tuple(adjectives), size=size)


add("Link -> Preposition Things", Link)
add("Link -> in [the | a] ratio [of] Ratio", lambda ratio: Link("ratio", ratio))
add("Modifier -> [drawn | dropped] Link")
add("Modifier -> adjacent to Thing", lambda thing: Link("adjacent", thing))
add("Modifier -> , Away")
add("Modifier -> ([,] (with | having) | of) Attributes", lambda attributes: Predicate("has", attributes))
add("Modifier -> whose Possessions", lambda possessions: Predicate("has", possessions))
add("Modifier -> [,] (that | which) Predicate")
add("Modifier -> Participle")
add("Modifier -> (of | measuring) Amounts")
add("Modifier -> Amount (long | in length)")
add("Modifier -> Extents", lambda extents: Predicate("has", extents))
add("Modifier -> (subtended | intercepted | cut off) by Things [at the (center | centre)]", lambda x: Link("by", x))
add("Modifier -> formed by Things", lambda things: Link("between", things))
add("Modifier -> Subtending")
add("Modifier -> (bounded | enclosed | formed) (by | between) Things", lambda things: Link("of", things))
add("Modifier -> [that (is | lies)] Side")
add("Modifier -> (and | but) Side", lambda side: side)
add("Side -> inside [of] Things", lambda things: Link("inside", things))
add("Side -> (outside [of] | not inside) Things", lambda things: Link("outside", things))
add("Predicate -> (is | lies) Side (and | but) Side", lambda *sides: Predicate("is", Phrase("figure", links=sides)))


@rule("Phrase -> Core {Modifier}")
def modified(phrase: Phrase, modifiers: list[Item | Link | Predicate]) -> Phrase | None:
    for modifier in modifiers:
        if isinstance(modifier, Link):
            allowed = ["of", *_PREPOSITIONS.get(phrase.noun, "").split()]
            if modifier.preposition.split()[0] not in allowed + ["by"] * (
                "angle" in phrase.noun or phrase.noun == "arc"
            ):
                return None
            if any(link.preposition == modifier.preposition for link in phrase.links):
                return None
            phrase = phrase._replace(links=(*phrase.links, modifier))
        elif phrase.noun in _NUMERIC:
            return None
        elif isinstance(modifier, Predicate):
            phrase = phrase._replace(predicates=(*phrase.predicates, modifier))
        elif phrase.size is None and phrase.noun in _PARTS and not isinstance(modifier, str):
            phrase = phrase._replace(size=modifier)
        else:
            return None
    return phrase


add("Phrase -> (Core | Name) 's Phrase", lambda owner, it: it._replace(links=(Link("of", owner), *it.links)))
add("Phrase -> Name (of | in) Phrase", lambda name, owner: Phrase("", names=(name,), links=(Link("of", owner),)))
add("Phrase -> Name (produced | extended)", lambda name: Phrase("extension", links=(Link("of", name),)))
add("Phrase -> it", lambda: Phrase("it"))
add("Phrase -> they | them", lambda: Phrase("it", plural=True))
add("Phrase -> that of Things", lambda owner: Phrase("that", links=(Link("of", owner),)))
add("Phrase -> one [of them]", lambda: Phrase("one", determiner="a"))
add("Phrase -> [the] Selector [one | of the two | of them]", lambda word: core("the", None, [word], Phrase("one")))
add("Phrase -> (the value | the measure) of Sum", lambda x: Phrase("value", links=(Link("of", x),)))
GRAMMAR.words("Selector", lexicon.SELECTORS)
add("Thing -> Phrase | Name | Letter")
add("Things -> Thing")
add("Things -> [both] Thing {, Thing} [,] and Thing", listed)
add("Things -> Names")


# Attributes: what follows "has", "with" and "whose"


@rule(
    "Attribute -> Core [of | = | equal to | measuring | of length | of lengths | of measure] Amounts [long | each]",
    "Attribute -> Core [of | =] Ratio",
)
def sized(phrase: Phrase, size: Item) -> Phrase | None:
    fits = phrase.size is None and phrase.noun in _PARTS | _NUMERIC and is_amount(size)
    return phrase._replace(size=size) if fits else None


@rule("Attribute -> Phrase")
def part(phrase: Phrase) -> Phrase | None:
    informative = phrase.names or phrase.size is not None or phrase.predicates or phrase.number or phrase.adjectives
    return phrase if informative and phrase.noun in _PARTS else None


add("Attribute -> Name as Phrase", lambda name, role: role._replace(names=(name,)))
add("Attribute -> Core at Thing", lambda role, at: role._replace(names=(at,)) if role.noun == "center" else None)
add("Attribute -> Core Shares", lambda phrase, shares: phrase._replace(predicates=(shares,)))
add("Attribute -> Letter sides", lambda n: Phrase("number of sides", size=n))
add("Attributes -> Attribute")
add("Attributes -> Attribute {, Attribute} ([,] and | ,) Attribute", listed)
add("Possession -> Phrase Predicate", lambda it, predicate: it._replace(predicates=(*it.predicates, predicate)))
add("Possessions -> Possession")
add("Possessions -> Possession {, [whose] Possession} [,] and [whose] Possession", listed)
GRAMMAR.words("Direction", wordings("length: long, in length; width: wide, in width; altitude: high, tall, in height"))
add("Direction -> in Head", lambda phrase: phrase.noun if phrase.noun in ("diameter", "radius", "area") else None)
add("Direction -> on (a | each) side", lambda: "side")
add("Extent -> Amount Direction", lambda size, noun: Phrase(noun, size=size))
add("Extents -> Extent {(and | by | ,) Extent}", lambda first, more: Group((first, *more)))


# Predicates

add("Be -> (is | are | be | was | were | being | must be | will be) [also | both | all | each | known to be]")
add("Be -> (is | are) (located | situated | drawn | taken | chosen | placed | about | approximately | exactly)")
add("Shares -> in [the | a] ratio [of] Ratio", lambda ratio: Predicate("ratio", ratio))


@rule("Related -> [both | all] Relation [each other | one another] [Items] {Link}")
def related(relation: str, item: Item | None, links: list[Link]) -> Predicate | None:
    if isinstance(item, Phrase) and item.plural and not (item.names or item.determiner or item.number):
        return None  # "are similar triangles" says what they are
    if len({link.preposition for link in links}) < len(links):
        return None
    if item is not None and relation not in ("equal", "sum to", "differ by") and isinstance(item, Math | Fraction):
        return None
    return Predicate(relation, item, tuple(links))


add("Away -> [at [a] distance [of]] Amount [away] from Things", lambda far, x: Predicate("away", x, (Link("by", far),)))
add("Related -> Away")
add("Related -> Amount (above the ground | up the wall)", lambda height: Predicate("reaches up", height))
add(
    "Related -> reaches [a height of] Amount [high] [above the ground | up the wall | on the wall]",
    lambda height: Predicate("reaches up", height),
)
add("Related -> (meet | intersect) (inside | within) (the | a) circle Link", lambda at: Predicate("meets", None, (at,)))
add("Related -> (meet | intersect) outside (the | a) circle Link", lambda at: Predicate("reach", None, (at,)))
add("Related -> (touching | touch | touches) it Link", lambda at: Predicate("tangent", None, (at,)))
add("Related -> Subtending")


@rule("Related -> Relation Thing Link [,] and Thing Link")
def gapped(relation: str, first: Item, here: Link, second: Item, there: Link) -> Predicate | None:
    """Two objects, each with its own place: "meets AB at D and AC at E"."""
    places = Link(here.preposition, Group((here.item, there.item)))
    return Predicate(relation, Group((first, second)), (places,)) if here.preposition == there.preposition else None


@rule("Subtending -> (subtends | subtending) (an angle [of] | a central angle of) Amount [at the (center | centre)]")
def subtending(size: Item) -> Predicate:
    return Predicate("subtends at the center", size)


add("Related -> exceeds Item by Amount", lambda x, more: Predicate("equal", operation("Add", x, more)))
add("Related -> More than Item by Amount", lambda sign, x, step: Predicate("equal", operation(sign, x, step)))
add("Related -> (produced | extended) to (meet | intersect) [Things] Link", lambda a, b: Predicate("reach", a, (b,)))
add(
    "Related -> [when] (produced | extended) (meet | meets | intersect) [Things] Link",
    lambda a, b: Predicate("reach", a, (b,)),
)
add("Related -> Shares")


@rule("Participle -> Related")
def participle(predicate: Predicate) -> Predicate | None:
    """A predicate without "is", as in "a square inscribed in a circle"."""
    fits = ("inscribed in", "circumscribed about", "centered at", "right-angled at", "tangent", "parallel", "outside")
    more = ("perpendicular", "passes through", "joins", "away", "subtends", "inside")
    return predicate if predicate.relation in fits + more and predicate.item is not None else None


add("Predicate -> [Be] Related", lambda _, predicate: predicate)
add(
    "Predicate -> (is | are | measures | measure) Dimensions",
    lambda sizes: Predicate("has", Phrase("dimension", True, size=sizes)),
)
add(
    "Predicate -> (makes | make | forms | form) (an angle of Amount | a Size angle) with Thing",
    lambda size, other: Predicate("inclined", other, (Link("by", size),)),
)
add("Predicate -> Be Quality {[and] Quality}", lambda _, a, more: Predicate("is", Phrase("", adjectives=(a, *more))))
add("Predicate -> Be Items [long | in length | each]", lambda _, items: Predicate("is", items))
add("Predicate -> (form | forms) Phrase", lambda phrase: Predicate("is", phrase))
add("Predicate -> (is | are | measures) Extents", lambda extents: Predicate("has", extents))
add("Predicate -> [each | both] (has | have) Attributes", lambda attributes: Predicate("has", attributes))
add("Predicate -> (has | have) [a | the] ratio [of] Ratio", lambda ratio: Predicate("ratio", ratio))
add("Predicate -> each (measure | measures | equal) Amount", lambda size: Predicate("equal", size))
add("Predicate -> (has | have) (the same | equal) Head [as Things]", lambda it, to: Predicate(f"same {it.noun}", to))


# Clauses


def statement(subject: Item, *predicates: Predicate) -> Clause:
    return (Statement(subject, predicates),)


_PLURAL_VERBS = ("are", "have", "were", "lie", "meet", "intersect", "form", "bisect")
GRAMMAR.peek("Verb", lambda tokens, at: tokens[at].word)


def _is_one_name(item: Item) -> bool:
    return isinstance(item, Name) or (isinstance(item, Phrase) and len(item.names) == 1)


@rule("Fact -> Items Verb Predicate {(, [and] | and) Predicate}")
def sentence(subject: Item, verb: str, first: Predicate, more: list[Predicate]) -> Clause | None:
    """Subject and verb must agree, which tells where a clause begins in "... of AB and CD is ..."."""
    if (_is_one_name(subject) and verb in _PLURAL_VERBS) or (isinstance(subject, Group) and verb in ("is", "has")):
        return None
    if any(isinstance(item, Fraction) for item in members(subject)):
        return None
    return statement(subject, first, *more)


@rule("Fact -> Phrase (is | are) (drawn | dropped) Link {Link} {[,] Related}")
def drawn(phrase: Phrase, first: Link, links: list[Link], more: list[Predicate]) -> Clause | None:
    """ "Tangents are drawn from P" means "there are tangents from P"."""
    whole = modified(phrase, [first, *links])
    return statement(whole, *more) if whole else None


@rule("Fact -> (from | through) Thing [,] Phrase (is | are) (drawn | dropped) {Link} {[,] Related}")
def drawn_from(start: Item, phrase: Phrase, links: list[Link], more: list[Predicate]) -> Clause | None:
    whole = modified(phrase, [Link("from", start), *links])
    return statement(whole, *more) if whole else None


GRAMMAR.words("Symbolic", wordings("equal: =; congruent: ≅; similar: ∼; parallel: ∥; perpendicular: ⊥"))


@rule("Chain -> Item Symbolic Item {Symbolic Item}")
def chain(first: Item, relation: str, second: Item, rest: list[str]) -> Clause:
    """ "AB = CD = 5" says that AB = CD and CD = 5."""
    pairs = zip(pairwise([first, second, *rest[1::2]]), [relation, *rest[::2]], strict=True)
    return tuple(Statement(left, (Predicate(relation, right),)) for (left, right), relation in pairs)


add("Fact -> Chain")
add("Fact -> Name Phrase", lambda x, role: statement(x, Predicate("is", role)) if role.determiner else None)
add("Fact -> (connect | join | draw | construct) Things", lambda things: (Statement(things),))
add("Fact -> (extend | produce) Thing Link", lambda it, to: statement(it, Predicate("extended", None, (to,))))
add("Fact -> there (is | are) Things", lambda things: (Statement(things),))
add("Fact -> Phrase", lambda it: (Statement(it),) if _stands_alone(it) else None)
add("Fact -> Attribute", lambda it: (Statement(it),) if it.size is not None and it.determiner != "the" else None)
add(
    "Fact -> [its] Core with Amount",
    lambda it, size: statement(it._replace(size=size)) if it.noun in _NUMERIC else None,
)
add(
    "Fact -> [a | the] right angle [is] at Name",
    lambda vertex: statement(Phrase("angle", adjectives=("right",), names=(vertex,))),
)


def _stands_alone(phrase: Phrase) -> bool:
    return (
        bool(phrase.noun)
        and phrase.noun not in _NUMERIC
        and bool(phrase.names or phrase.predicates or (phrase.determiner == "a" and phrase.noun in _WHOLES))
    )


add("Ask -> find [out] | calculate | compute | determine | evaluate | work out | solve for | give | state | obtain")
add(
    "Ask -> estimate | approximate | express | write [down] | tell me | what (is | are | 's | it | was | must be | will be)"
)
add("Ask -> how (long | large | big | far | much) (is | are) | how many degrees (is | are [there] in | in)")
add("Blank -> _ | '(' ')' | what | how many degrees")
add("Asking -> Ask [:] Items", lambda _, goal: (Question(goal),))
add("Asking -> Item (= | is | equals | is equal to) Blank [Unit | Degrees]", lambda goal, *_: (Question(goal),))
add("Asking -> Item (= | is | equals | is equal to) End", lambda goal, _: (Question(goal),))
add("Asking -> what (does | must) Item (equal | measure | be)", lambda goal: (Question(goal),))
add("Asking -> how far is Thing from Thing", lambda a, b: _ask("distance", Link("from", a), Link("to", b)))
add("Asking -> how many sides (does | has) Thing [have]", lambda polygon: _ask("number of sides", Link("of", polygon)))
add(
    "Asking -> how (high | far) [up] [on] [the wall] (does | will) Thing reach [up the wall | on the wall]",
    lambda it: _ask("altitude", Link("of", it)),
)
add("Asking -> what do Items add up to", lambda items: (Question(operation("Sum", items)),))
add("Asking -> how far from Thing is Thing", lambda a, b: _ask("distance", Link("from", a), Link("to", b)))
add("Asking -> how Direction is Thing", lambda noun, thing: _ask(noun, Link("of", thing)))
GRAMMAR.peek("End", lambda tokens, at: tokens[at] is END)


def _ask(noun: str, *links: Link) -> Clause:
    return (Question(Phrase(noun, determiner="the", links=links)),)


@rule(
    "Asking -> (for | at) (what | which) value of Letter (is | are | will | would) Items [be] (Related | Complement)",
    "Asking -> (what | which) value of Letter (makes | will make | would make) Items (Related | Complement)",
    "Asking -> find [the value of] Letter (that | which) (makes | will make) Items (Related | Complement)",
)
def condition(unknown: str, subject: Item, predicate: Predicate) -> Clause:
    return Statement(subject, (predicate,)), Question(unknown)


add("Complement -> Phrase", lambda phrase: Predicate("is", phrase))
add("Complement -> Quality", lambda quality: Predicate("is", Phrase("", adjectives=(quality,))))


@rule(
    "Setting -> (in | on | for) Things",
    "Setting -> (use | using | consider | refer to | given) Things [to solve the problem]",
)
def setting(things: Item) -> Clause | None:
    if not all(isinstance(x, Name) or (isinstance(x, Phrase) and x.noun in _WHOLES) for x in members(things)):
        return None
    shapes = [Phrase("", names=(item,)) if isinstance(item, Name) else item for item in members(things)]
    return (Statement(Group(tuple(shapes))),)


add("Setting -> Start of Thing", lambda _, thing: setting(thing))  # what is left of "in the diagram of ABC"
add("Setting -> use Thing , Thing [to solve the problem]", lambda a, b: setting(Group((a, b))))
add("Clause -> Asking | Fact | Setting")
add("Clause -> from Thing [,] Fact", lambda start, then: statement(start) + then if then[0].predicates else None)
add("Clause -> Setting [to [,]] (Fact | Asking)", lambda first, then: first + then)
add("Clause -> (Fact | Asking) (in | on | for) Things", lambda then, where: (first := setting(where)) and first + then)
add("Clause -> [assume] [that] [all | any] Head (that | which) (appear | appears | look) [to be] Quality Be Quality",
    lambda phrase, looks, _, quality: statement(phrase._replace(determiner="apparent"), Predicate("is", Phrase("", adjectives=(quality,)))) if looks == quality else None)  # fmt: skip

# What may stand between clauses. A condition is as good as a fact: "find x so that m ∥ n".
add(
    "Joiner -> , | ; | : | '(' | ')' | and | but | if | then | so | when | where | while | with | since | because | also"
)
add(
    "Joiner -> (so | such | provided | knowing | note) that | (given | suppose | assume | assuming) [that] | let | hence"
)
add("Joiner -> [the] (figure | diagram) shows")
add(
    "Joiner -> (in | for) which | it is (known | given) that | we (know [that] | have) | please | can you | therefore | •"
)


def _may_begin_clause(tokens: Sequence[Token], at: int) -> bool:
    if tokens[at].fresh or tokens[at].word in ("find", "what", "solve", "calculate", "determine", "how"):
        return True
    after_value = tokens[at - 1].number is not None or tokens[at - 1].word in ("°", "degrees", "cm")
    return (
        after_value
        and tokens[at - 1].end < tokens[at].start
        and "=" in [token.word for token in tokens[at + 1 : at + 4]]
    )


GRAMMAR.peek("Break", _may_begin_clause)


# Asides say nothing about the figure, and are taken out wherever they stand. Some name the answer's unit.

add(
    "Picture -> [the | this | each] [given | following | adjoining | accompanying | above] (figure | diagram | picture | fig)"
)
GRAMMAR.peek("NoObject", lambda tokens, at: tokens[at].word != "the" or tokens[at].fresh)
add("Place -> (below | above) NoObject")
add("Place -> here | (at | to | on) the (right | left) | at right")
add("Precision -> [whole] (tenth | hundredth | thousandth | degree | integer | number | minute | ten | hundred)")
add("Rounding -> [round | rounded | rounding | correct | accurate] [off] to")
add(
    "Answer -> (round | give | express | leave | write | giving) [your | the | each | all] [final | side | angle] Result"
)
add("Result -> answer | answers | result | measure | measures | lengths")
add("Remark -> ([as] [shown] in | from | refer to | see) Picture")
add("Remark -> (use | using) Picture [to]")
add("Remark -> at the same (time | moment) [of day]")
add("Remark -> [as] (shown | pictured | illustrated | marked) Place | Place")
add("Predicate -> (is | are) End", lambda _: Predicate("drawn"))  # what is left of "is shown below"
add(
    "Remark -> as (shown | marked | indicated) | respectively | in (that | this) order | in order | (if | when | where) (necessary | needed)"
)
add(
    "Remark -> unless otherwise stated | for the given information | (show | explain | justify) (your | all) (work | working | reasoning | answer)"
)
add("Remark -> [[the] (figure | diagram) [is]] not (drawn to scale | to scale | drawn accurately | accurately drawn)")
add("Remark -> give (reasons | a reason) [for your answer]")
add("Remark -> Rounding [the] nearest Precision [of a degree | unit]")
add("Remark -> Rounding Count (decimal (place | places) | significant (figure | figures | digits) | dp | sf)")
add("Remark -> in terms of pi | in (simplest | simplified | exact) [radical | surd] form | in degrees | in surd form")
add("Remark -> as a (decimal | fraction | common fraction | simplified radical | fraction and as a decimal)")
add("Remark -> Answer [as a decimal]")
add("Remark -> (use | using | take | taking) (pi (= | as) Sum | Sum for pi)")
add("Remark -> (use | using | by | apply | according to) [a | the] Method [to]")
add("Remark -> '(' hint : draw an auxiliary line ')' | to find the indicated variable | draw an auxiliary line")
GRAMMAR.words("Method", wordings("""
    calculator; proportion; trigonometry; pythagorean triple; given areas; pythagoras; pythagoras ' theorem;
    pythagoras theorem; pythagoras 's theorem; law of sines; law of cosines; sine rule; cosine rule; heron 's formula
"""))  # fmt: skip
add("Remark -> '(' Digits (mark | marks | points | pts) ')'")
add("Remark -> Start (problem | question | exercise | example | ex | q) Digits [: | ')']")
add("Remark -> Start Digits End")
add("Remark -> Start Digits ')'")
add("Remark -> Start '(' (Digits | Letter) ')'")
GRAMMAR.peek("Start", lambda _, at: at == 0)
add("Method -> pythagorean theorem")
add("Method -> Head [sum] theorem")
add("Aside -> Remark", lambda _: "")
add("Aside -> Rounding [the] nearest [Precision [of a | of an]] Unit", lambda *found: found[-1][0])
add("Aside -> in Unit | the number of Unit in", lambda unit: unit[0])
