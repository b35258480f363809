"""Remarks that say nothing about the figure, such as "as shown below" and "to the nearest tenth".

They can stand anywhere, so they are taken out before a sentence is parsed. Some name the unit of the answer.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from geokit.parsing.english.grammar.arithmetic import GRAMMAR
from geokit.parsing.english.grammar.instructions import Instruction
from geokit.parsing.english.lexicon import UNSETTLING, word_set, wordings
from geokit.parsing.english.rules import Chart
from geokit.parsing.english.tokens import END, Token

add = GRAMMAR.add


def _has_no_object(tokens: Sequence[Token], at: int) -> bool:
    """Whether the "above" before this token points at a picture. In "C is above D" it does not."""
    follows_a_verb = tokens[at - 2].word in ("is", "are", "lies", "lie")
    return tokens[at].fresh or not (tokens[at].word == "the" or (tokens[at].points and follows_a_verb))


GRAMMAR.peek("Start", lambda _, at: at == 0)
GRAMMAR.peek("NoObject", _has_no_object)
GRAMMAR.peek("NoVerb", lambda tokens, at: tokens[at - 1].word not in ("is", "are"))
GRAMMAR.token("AnyWord", lambda token: (token.word.isalpha() and not token.points) or None)

# Pointing at the picture
add("Picture -> [the | this | each] [given | following | adjoining | accompanying] (figure | diagram | picture | fig)")
add("Picture -> the above (figure | diagram)")
GRAMMAR.peek("Closing", lambda tokens, at: tokens[at].word in (",", ":", ")", END.word))
add("Picture -> (figure | diagram) Digits Closing | fig Digits NoObject")
add("Place -> (below | above) NoObject")
add("Remark -> Start here (is | are)")
add("Remark -> in the same plane | on a number line | '(' unit : ')'")
add("Place -> here | (at | to | on) the (right | left)")
add("Place -> at right NoAngle")
GRAMMAR.peek("NoAngle", lambda tokens, at: tokens[at].word not in ("angle", "angles"))
add("Remark -> ([as] [shown] in | from | refer to | referring to | see | look at | based on | according to) Picture")
add("Remark -> (use | using) Picture [to]")
add("Remark -> [as] (shown | pictured | illustrated | marked) Place | Place | NoVerb (shown | pictured)")
add("Remark -> as (shown | marked | indicated) | in each pair")
add("Remark -> for the given information | to find the indicated variable")
add("Accurate -> [necessarily] ([drawn] to scale | drawn accurately | accurately drawn)")
add("Remark -> [[the] (figure | diagram) [is]] not Accurate")
add("Remark -> (draw | make) a [rough | neat] (sketch | diagram) [and | to]")
add("Remark -> as in Picture")
add("Remark -> '(' [see] (figure | diagram | fig) Digits [below | above] ')'")

# The form of the answer. Those that change it are in `instructions`.
add("Result -> answer | answers | result | measure | measures | lengths")
add("Remark -> in degrees | as a (decimal | mixed number | whole number | fraction and as a decimal)")
add("Remark -> expressed as an integer | with a rational denominator")
add("Remark -> [and] do not (approximate | round)")
add("Remark -> (round | give | leave | giving | leaving) [your | the | each | all] [final | side | angle] Result")
add("Remark -> (express | write | expressing | enter | type) (your | the | each) answer | expressed")
add("Remark -> (state | give | [do not] include) [the] [correct] (unit | units) (of | with | in) your answer")
add("Remark -> Start (ignore | [do not] include) [the] [correct] (unit | units) End", lambda *_: True)
add("Remark -> (show | explain) how you (got | found) your answer")

# The method
GRAMMAR.words("Method", wordings("""
    theorem: theorems, postulate, corollary, rule, formula, law of sines, law of cosines, property, properties;
    tool: calculator, proportion, trigonometry, trigonometric ratio, trigonometric ratios, pythagoras, triple,
        special right triangles, information, given areas
"""))  # fmt: skip
GRAMMAR.peek(
    "Settled", lambda tokens, at: not UNSETTLING.fullmatch(tokens[at].word) or tokens[at].word == "corresponding"
)
add("Term -> Settled AnyWord")
add("FewWords -> Term [Term [Term [Term]]] ['s | ']")
add("Using -> use | using | by | apply | according to")
add("Remark -> Using [FewWords] Method [in the (diagram | figure)] [to]")
add("Remark -> without [using] (a calculator | tables)")
add("Remark -> (form | set up | write [down]) and solve an equation [in x] to")
add("Remark -> (form | set up | write [down]) an equation [in x] and (solve | use) it to")
add("Remark -> (assume | assuming) [that] there is no slack in the (string | rope | wire)")
add("Remark -> '(' hint : draw an auxiliary line ')' | draw an auxiliary line")

# Filler, and the numbering of an exercise
add("Remark -> respectively | (if | when | where) (necessary | needed)")
add("Remark -> unless otherwise stated | mathematically | numerically")
add("Remark -> AtOnce NoClause", lambda *_: True)
add("AtOnce -> at the same (time | moment) [of day] | at a certain (time | moment)")
GRAMMAR.peek("NoClause", lambda tokens, at: tokens[at].word not in ("that", "as", "of"))
add("Joiner -> AtOnce (that | as)")
GRAMMAR.token("Plain", lambda token: (not token.points and token.word.replace(",", "").isalpha()) or None)
add("Remark -> (; | ,) that is , the Plain {Plain} End")  # it says again, with no name or number, what was just said
add("Preamble -> this (question | problem) [mainly] (examines | tests | investigates)")
add("Remark -> Start Preamble {Plain [,]} End", lambda *_: True)  # a teacher's note, with no name or number
add("Marks -> [total [for question Digits] [is | : | =]] Digits (mark | marks | points | pts)", lambda *_: True)
add("Remark -> '(' Marks ')' | '[' Marks ']'")
add("Remark -> (give | giving | with | stating) [a | your | full] (reason | reasons) [for (your answer | each step)]")
add("Remark -> [and] ((justify | justifying | explain | explaining) | (show | showing) [all]) your Grounds")
add("Grounds -> answer | reasoning | working | work")
add("Remark -> (show | showing) clear [algebraic] working [to]")

# Distinct names are distinct points already
GRAMMAR.token("Point", lambda token: len(token.points) == 1 or None)
add("Apart -> except | excluding | other than | distinct from | different from")
add("Apart -> [does | do | is] not (coincide | coincident | coinciding) with")
add("Excluding -> Apart [the] [point | points | endpoints] Point {(, | and | or) [point] Point}")
add("Remark -> Excluding")
add("Remark -> '(' [point] Point Excluding ')'")
add("Remark -> Start (problem | question | exercise | example | ex | q) Digits [: | ')']")
add("Remark -> Start (Digits ')' | '(' Digits ')' | '(' Letter ')')")
add("Remark -> Start Digits End")
add("Remark -> Start Numbering Point End")
add("Remark -> Start _")
GRAMMAR.peek("Numbering", lambda tokens, at: bool(re.fullmatch(r"Q\d", "".join(tokens[at].points))))
add("Remark -> Start complete [:] | Start (note | hint) :")
add("Remark -> Start (answer | solution | choose (1 | one) answer) [:] [_] End", lambda *_: True)

# Where a problem was set: "[CBSE 2019]", "(2019, Hangzhou)"
GRAMMAR.token("Year", lambda token: (token.number is not None and 1950 <= token.number <= 2050) or None)
GRAMMAR.token("Board", lambda token: len(token.points) > 2 or None)
add("Source -> Board [,] Year | Year [,] (Board | Foreign)", lambda *_: True)
add("Foreign -> Stranger AnyWord")
add("Remark -> Start ('(' Source ')' | '[' Source ']')")
add("Aside -> Remark", lambda _: "")

# A sentence made of these words alone, with one of the first group, is advice to the student.
_ADVICE = word_set("answer answers round working work reasoning reason reasons explain justify calculator dot steps")
_ADVICE |= {"simplify", "type", "check"}
_NEUTRAL = word_set("""
    , ( ) a an the your you all each any of to and or in on for if is are it not must should be show give leave write
    express use using as necessary nearest integer whole number simplest radical form exact decimal fraction side angle
    length lengths measure measures measurements dimensions stage clearly every pi key button represents center
    centre given do
""")
GRAMMAR.vocabulary |= {word for word in _ADVICE | _NEUTRAL if len(word) > 2}


def without_asides(tokens: list[Token]) -> tuple[list[Token], list[Instruction]]:
    """A sentence without its asides, and what those say of the answer."""
    chart = Chart(GRAMMAR, tokens)
    kept: list[Token] = []
    units = []
    at = 0
    while at < len(tokens):
        end, (unit,) = max(chart.read("Aside", at), key=lambda match: match[0], default=(at, ("",)))
        if end == at or (kept and kept[-1].number is not None and chart.words[at : at + 2] == ("in", "in")):
            kept.append(tokens[at])
            at += 1
            continue
        if unit:
            units.append(unit)
        at = end
        if _is_enclosed(kept, chart.tokens[at : at + 2]):
            kept.pop()
            at += 1
        elif kept and kept[-1].word == "(":  # what is left in the brackets is no factor of the number before them
            kept[-1] = kept[-1]._replace(fresh=True)
    words = {token.word for token in kept}
    if words <= _NEUTRAL and units and "are" in words:  # "All lengths are in inches" asks for no conversion
        return [], [each._replace(kind=each.kind.replace("unit", "lengths")) for each in units]
    is_advice = words <= _ADVICE | _NEUTRAL and not _ADVICE.isdisjoint(chart.words)
    if is_advice and not any(token.points for token in kept):
        return [], units
    return kept, units


def _is_enclosed(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """Whether an aside stood in brackets, or between commas that end no clause: "the length, in feet, of AB"."""
    marks = before[-1].word + after[0].word if before else ""
    if marks == ",," and len(before) > 1:
        follows_a_verb = before[-2].word in ("what", "is", "are", "be", "measure")
        return follows_a_verb or after[1].word in ("of", "for", "between", "from")
    return marks in ("()", "[]")


def with_headed_question(text: list[list[Token]]) -> list[list[Token]]:
    """Read the heading of an exercise, and its item, as one question: "Find each measure. AB"."""
    if len(text) < 2 or not any(end == len(text[-1]) for end, _ in Chart(GRAMMAR, text[-1]).read("Measured", 0)):
        return text
    for row, sentence in enumerate(text[:-1]):
        chart = Chart(GRAMMAR, sentence)
        for start in range(len(sentence)):
            for end, _ in chart.read("Heading", start):
                find = Token("find", text[-1][0].start, text[-1][0].start)
                rest = [*text[:row], sentence[:start] + sentence[end:], *text[row + 1 : -1], [find, *text[-1]]]
                return [sentence for sentence in rest if sentence]
    return text


add("Heading -> [to] find (each | the) [indicated | following] (measure | length | value | ratio)")
