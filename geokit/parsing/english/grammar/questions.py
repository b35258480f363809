"""The grammar of questions: "find x", "how long is AB", "what fraction of the square is the triangle"."""

from __future__ import annotations

from fractions import Fraction

from geokit.parsing.english.grammar.arithmetic import add, operation, rule
from geokit.parsing.english.grammar.phrases import NUMERIC, saying
from geokit.parsing.english.grammar.sentences import being, question, statement
from geokit.parsing.english.syntax import Assertion, Clause, Item, Link, Phrase, Query, VerbPhrase, members


def _portion(scale: Fraction, whole: Item, part: Item) -> Clause:
    share = operation("Portion", part, whole)
    return question(share if scale == 1 else operation("Mul", scale, share))


def _how_long(things: Item) -> Clause:
    """An arc by itself stands for its measure in degrees."""
    if any(isinstance(each, Phrase) and each.noun in ("arc", "it") for each in members(things)):
        return _ask("length", Link("of", things))
    return question(things)


def _part_of(part: Phrase, owner: Item) -> Phrase:
    return part._replace(determiner="the", links=(Link("of", owner),))


def _excess(_: bool, sign: str, first: Item, second: Item) -> Clause:
    return question(operation("Sub", first, second) if sign == "Add" else operation("Sub", second, first))


def _lead(scale: Fraction, sign: str, first: Item, second: Item) -> Clause:
    """How much larger or smaller the first is, as a share of the second."""
    share = operation("Portion", first, second)
    difference = (share, Fraction(1)) if sign == "Add" else (Fraction(1), share)
    return question(operation("Mul", scale, operation("Sub", *difference)))


add("Ask -> find [out] | calculate | compute | determine | evaluate | work out | solve for | give | state | obtain")
add("Ask -> estimate | approximate | express | write [down] | tell me | identify | simplify")
add("Ask -> what (is | are | 's | it | was | (must | will | would) be)")
add("Ask -> (what | which) (ratio | fraction | value | number) (represents | gives | equals | is)")
add("Ask -> how [large | big | far | much] (is | are) | how [many degrees] (is | are [there] in | in)")
add("Blank -> _ | '(' ')' | what [number | value] | how many degrees")
add("Will -> does | do | must | would | will | should")
add("Asking -> (how long | what length) (is | are) Items [_]", _how_long)
add("Asking -> how long Will Items be", lambda _, things: _how_long(things))
add("Asking -> Ask Core : Items", lambda _, __, goal: question(goal))
add("Asking -> Ask Letter , Phrase End", lambda _, x, it, __: statement(it, VerbPhrase("equal", x)) + question(x))
add("Asking -> Ask [the] ratio for Item", lambda _, goal: question(goal))
add("Asking -> Ask [:] Items [_]", lambda _, goal: question(goal))
add("Equals -> = | equals | measures | (is | should be | will be | must be) [equal to]")
add("Asking -> Item Equals Blank [Unit | Degrees]", lambda goal, *_: question(goal))
add("Asking -> Item Equals how [long] End", lambda goal, *_: _how_long(goal))  # of "how many inches long"
add("Asking -> Thing has Core of (how | what) End", lambda it, part, _: question(_part_of(part, it)))
add("Asking -> Item Equals End", lambda goal, *_: question(goal))
add(
    "Asking -> which of the following (is | equals | gives | represents) [equal to | closest to] Phrase",
    question,
    when=lambda phrase: phrase.noun in NUMERIC,
)
add("Asking -> Phrase '(' ')'", question, when=lambda phrase: phrase.noun in NUMERIC)
add("Taken -> is [(covered | taken up | occupied) by] | (is [contained] | lies) (in | inside | within)")
add("Asking -> what Portion of Item Taken Item", lambda scale, whole, _, part: _portion(scale, whole, part))
add("Asking -> Ask Item as a Portion of Item", lambda _, part, scale, whole: _portion(scale, whole, part))
add("Asking -> Item is what Portion of Item", lambda part, scale, whole: _portion(scale, whole, part))
add("Asking -> how many times Sizeable is Item (as | than) Item", lambda _, a, b: _portion(Fraction(1), b, a))
add("Asking -> Item is how many times Item", lambda a, b: _portion(Fraction(1), b, a))
add("Asking -> by HowMuch does Item exceed Item", lambda _, a, b: question(operation("Sub", a, b)))
add("Asking -> by how [much | many degrees] do Items differ", lambda two: question(operation("Difference", two)))
add("Asking -> [by] HowMuch More is Item than Item", _excess)
add("Asking -> [by] HowMuch is Item More than Item", lambda _, a, sign, b: _excess(_, sign, a, b))
add("Asking -> Item is how [much | many degrees] More than Item", lambda a, sign, b: _excess(True, sign, a, b))
add("Asking -> how More (is | are) Item than Item", lambda sign, a, b: _excess(True, sign, a, b))
add(
    "Asking -> how many More [degrees] are [there] in Item than [are] in Item",
    lambda sign, a, b: _excess(True, sign, a, b),
)
add("Asking -> [by] what Portion is Item More than Item", lambda scale, a, sign, b: _lead(scale, sign, a, b))
add("Asking -> [by] what Portion More is Item than Item", _lead)
add("Asking -> Item is what Portion More than Item", lambda a, scale, sign, b: _lead(scale, sign, a, b))
add("Portion -> fraction | part | proportion", lambda: Fraction(1))
add("Portion -> percent | percentage", lambda: Fraction(100))
add("Sizeable -> as (large | big | long | great) | larger | bigger | longer | greater")
add("HowMuch -> how (much | many degrees)")
add("Asking -> (what | how [many degrees]) Will Item (equal | measure | be)", lambda _, goal: question(goal))
add("Asking -> what is Item equal to", question)
add("Asking -> what Head Will Thing have", lambda part, _, owner: question(_part_of(part, owner)))
add("Asking -> (what area | how [much area]) Will Thing (cover | enclose)", lambda _, it: _ask("area", Link("of", it)))
add("Asking -> what angle is complementary to Item", lambda it: _ask("complement", Link("of", it)))
add("Asking -> what angle is supplementary to Item", lambda it: _ask("supplement", Link("of", it)))
add("Asking -> how [far] is it Across", lambda _: _ask("diagonal"))
add("Asking -> how [far] is it from Thing to Thing", lambda a, b: _ask("distance", Link("from", a), Link("to", b)))
add("Asking -> how [far] is Thing from Thing", lambda a, b: _ask("distance", Link("from", a), Link("to", b)))
add(
    "Asking -> how many Counted (does | has | are [there] in) Thing [have]", lambda noun, it: _ask(noun, Link("of", it))
)
add("Asking -> Ask how many Counted Thing has", lambda _, noun, polygon: _ask(noun, Link("of", polygon)))
add("Asking -> Thing has Blank Counted", lambda polygon, _, noun: _ask(noun, Link("of", polygon)))
add("Counted -> sides", lambda: "number of sides")
add("Counted -> diagonals", lambda: "number of diagonals")
add("Asking -> what do Items add up to", lambda items: question(operation("Sum", items)))
add("Asking -> how far from Thing is Thing", lambda a, b: _ask("distance", Link("from", a), Link("to", b)))
add("Asking -> how far apart are Things", lambda things: _ask("distance", Link("between", things)))
add("Asking -> how Direction is Thing", lambda noun, thing: _ask(noun, Link("of", thing)))


def _ask(noun: str, *links: Link) -> Clause:
    return question(Phrase(noun, determiner="the", links=links))


@rule(
    "Asking -> (for | at) (what | which) value of Letter (is | are | will | would | must) Items [be] Complement",
    "Asking -> what must [the value of] Letter be for Items to be Complement",
    "Asking -> (what | which) value of Letter (makes | will make | would make) Items Complement",
    "Asking -> find [the value of] Letter (that | which) (makes | will make) Items Complement",
)
def condition(unknown: str, subject: Item, predicate: VerbPhrase) -> Clause:
    return Assertion(subject, (predicate,)), Query(unknown)


add(
    "Asking -> for what value of Letter (is there | does there exist) Phrase", lambda x, it: statement(it) + question(x)
)
add("Complement -> Related")
add("Complement -> Phrase", saying("is"))
add("Complement -> Quality", lambda quality: VerbPhrase("is", being(quality)))
