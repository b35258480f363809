"""Wordings of proofs and club problems that other problems seldom have."""

from __future__ import annotations

from fractions import Fraction
from itertools import takewhile

from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, applying, listed, operation
from geokit.parsing.english.grammar.instructions import Instruction
from geokit.parsing.english.grammar.phrases import owned, saying
from geokit.parsing.english.grammar.sentences import statement
from geokit.parsing.english.lexicon import NOUNS
from geokit.parsing.english.syntax import Clause, Facts, Group, Item, Link, Name, Phrase, VerbPhrase, members
from geokit.parsing.english.tokens import Token


def _in_terms_of(letters: Item) -> Instruction:
    return Instruction("variables", letters=tuple(map(str, members(letters))))


def with_capital_variables(tokens: list[Token]) -> list[Token]:
    """The R of "in terms of R and r" is a variable throughout, unless it is part of some name."""
    words = [token.word for token in tokens]
    if "terms" not in words:
        return tokens
    after = takewhile(lambda token: token.points or len(token.word) < 4, tokens[words.index("terms") + 1 :])
    in_names = {point for token in tokens if len(token.points) > 1 for point in token.points}
    capitals = {token.points for token in takewhile(lambda token: token.word != ".", after) if len(token.points) == 1}
    variables = {name for name in capitals if name[0] not in in_names and name != ("A",)}
    return [token._replace(word=token.points[0], points=()) if token.points in variables else token for token in tokens]


def with_parameter_apart(tokens: list[Token]) -> list[Token]:
    """Read "in terms of its radius r" as "in terms of r, where its radius is r"."""
    words = [token.word for token in tokens]
    start = words.index("terms") + 2 if "terms" in words else len(words)
    if words[start : start + 1] not in (["its"], ["the"]):
        return tokens
    for end in range(start + 2, min(start + 4, len(words))):
        letter = tokens[end]
        if tuple(words[start + 1 : end]) in NOUNS and len(letter.word) == 1 and letter.word.islower():
            comma, where, verb = (letter._replace(word=word) for word in (",", "where", "is"))
            return [*tokens[:start], letter, comma, where, *tokens[start:end], verb, *tokens[end:]]
    return tokens


def _equal_in_area(other: Item | None) -> VerbPhrase:
    return VerbPhrase("alike", other, (Link("in", Phrase("area", determiner="the")), Link("by", Fraction(1))))


def _joined_and_produced(start: Name, passed: Name, end: Item) -> Clause:
    segment = Name(start.points + passed.points)
    return statement(segment, VerbPhrase("extended", None, (Link("beyond", passed), Link("to", end))))


def _circle_through(circle: Phrase, points: Item) -> Phrase | None:
    """Three points define it, so it need not have been mentioned."""
    if circle.noun != "circle" or circle.plural or len(members(points)) < 2:
        return None
    return circle._replace(determiner="a", predicates=(VerbPhrase("passes through", points),))


def _line_through(line: Phrase, point: Item, direction: VerbPhrase) -> Phrase | None:
    if line.noun != "line":
        return None
    return line._replace(links=(Link("through", point),), predicates=(direction,))


def _joined(start: Name, end: Name) -> Clause:
    return statement(Name(start.points + end.points), VerbPhrase("joined"))


def _equal_parts(kind: Phrase, first: Name, second: Name) -> Clause | None:
    """As in "chords AB ≅ CD"."""
    if not kind.plural:
        return None
    return statement(kind._replace(names=(first, second)), VerbPhrase("congruent"))


def _on_diameters(segments: Item) -> Clause:
    names = segments.names if isinstance(segments, Phrase) else members(segments)
    diameters = [VerbPhrase("has", Phrase("diameter", names=(name,))) for name in names]
    circles = Group(tuple(Phrase("circle", determiner="a", predicates=(each,)) for each in diameters))
    return statement(segments) + statement(circles)


def _reflection(original: Name, axis: Link) -> Phrase | None:
    if len(original.points) > 1:
        return None
    return Phrase("point", determiner="a", predicates=(VerbPhrase("symmetric", original, (axis,)),))


def _angle_subtended(span: Item | None, noun: str, circle: Item | None) -> Phrase:
    """In "the angle subtended by it", that is the arc of the angle before."""
    links = [Link("of", circle)] if circle else []
    if span is not None and span != Phrase("it"):
        links.append(Link("by", span))
    return Phrase(noun, determiner="the", links=tuple(links))


def _angles_on_one_arc(_: bool, circle: Item | None) -> Phrase:
    return Phrase("inscribed angle", plural=True, links=(Link("of", circle or Phrase("circle", determiner="a")),))


add("Phrase -> Core [drawn | passing | (that | which) passes] through Things", _circle_through)

# Distinct names are distinct points, so the second meeting point needs no word for it.
GRAMMAR.peek("NoComparison", lambda tokens, at: tokens[at].word != "as")  # "half as long again as"
add("Remark -> again NoComparison")
add("Remark -> [for] (a | the) second time")
GRAMMAR.token("Letter", lambda token: token.word if token.word.isupper() else None)
add("Letters -> Letter")
add("Letters -> Letter {, Letter} ([,] and | ,) Letter", listed)
add("Aside -> (in terms of | as a function of) Letters [only] [and pi]", _in_terms_of)
add("Aside -> in terms of pi (and | ,) Letters", _in_terms_of)
add("Aside -> AfterAsking , in terms of Letters ,", lambda _, letters: _in_terms_of(letters))
GRAMMAR.peek("AfterAsking", lambda tokens, at: tokens[at - 1].word in ("find", "out", "calculate", "express", "down"))
add("Formula -> (an | a) [simplified | algebraic] (expression | formula)")
add("Aside -> Formula [,] for", lambda _: Instruction("variables"))
add("Aside -> Formula [,] Aside [,] for", lambda _, terms: terms, when=lambda _, terms: getattr(terms, "letters", ()))

add(
    "Modifier -> (with | where | in which) Chains [,] [and] whose Possessions",
    lambda facts, parts: VerbPhrase("has", listed(Facts(facts), [], parts)),
)
add(
    "Predicate -> (has | have) [their] (centers | centres) [that are] Amount apart",
    lambda far: VerbPhrase("centers apart", None, (Link("by", far),)),
)
add("Fact -> let Items Predicate", statement)  # "let AI meet the circle", where the verb need not agree
add("Predicate -> can be Related")
add(
    "Related -> (bisect | bisects) [each other | one another] [Things] at right angles",
    saying("perpendicularly bisects"),
)
add("Halves -> [two | 2] (congruent triangles | triangles that are congruent)", lambda: "congruent")
add("Halves -> [two | 2] (similar triangles | triangles that are similar)", lambda: "similar")
add("Halves -> [two | 2] (triangles | parts) (of | with) (equal | the same) (area | areas)", lambda: "equal")
add(
    "Related -> (divides | splits | cuts) Thing into Halves", lambda whole, how: VerbPhrase(f"into {how} halves", whole)
)
add("Items -> [the] [Count] points Locations", lambda _, points: points, when=lambda _, points: points.items[1:])
add(
    "Test -> Capitals", when=lambda name: "".join(name.points) in ("SSS", "SAS", "ASA", "AAS", "RHS", "HL", "AA", "AAA")
)
add("Remark -> Using [the] Test [congruence | congruency | similarity] [rule | criterion | test | theorem | postulate]")
add("Predicate -> (is | are) equal in area [to Things]", _equal_in_area)
add("Fact -> Name is joined to Name [,] and [is] (produced | extended) to Thing", _joined_and_produced)
add("Modifier -> on (the same | a common) base Name", lambda base: VerbPhrase("has", Phrase("base", names=(base,))))
add("Modifier -> (formed | obtained) by (joining | connecting) Things", lambda points: Link("of", points))
add("Related -> Extended Link Where", lambda _, at, where: VerbPhrase("meets", None, (at, where)))
add("Fact -> (join | connect) Name (to | with) Name", _joined)
add("Fact -> Head Name (= | ≅) Name", _equal_parts)
add("Modifier -> (drawn | constructed | erected) Facing [of] Thing", VerbPhrase)
add("Phrase -> Core [drawn | passing] through Thing and [drawn] Participle", _line_through)
add("Phrase -> the (reflection | mirror image) of Name Axis", _reflection)
GRAMMAR.peek("BeforeCondition", lambda tokens, at: tokens[at].word in ("so", "such"))
add("Related -> (divides | divide) Things BeforeCondition", lambda segments, _: VerbPhrase("on", segments))
add("Meeting -> cross | crosses")
add("Core -> any Count points", lambda count: Phrase("point", plural=True, number=count))
add("Modifier -> lying on Things", lambda places: Link("on", places))
GRAMMAR.peek("BeforeHas", lambda tokens, at: tokens[at].word == "has")
add("Modifier -> with Chains BeforeHas", lambda facts, _: VerbPhrase("where", Facts(facts)))
add("Predicate -> has (a | its) right angle at Name", saying("right-angled at"))
add("Fact -> Name [being | is] (closer | nearer) [to] Name", lambda it, end: statement(it, VerbPhrase("nearer", end)))
add("Possession -> Phrase Predicate and Predicate", lambda it, *both: it._replace(predicates=(*it.predicates, *both)))
add("Item -> the square on Thing", lambda side: operation("Pow", side, Fraction(2)))
add("Item -> [the] sum of [the] squares (of | on) Things", applying("SumOfSquares"))
add(
    "Phrase -> the area [that (is | lies)] Side [and | but] Side",
    lambda *sides: owned("area")(Phrase("figure", links=sides)),
)
add("Fact -> [two] circles are (drawn | described) (on | with | taking) Things as [their] diameters", _on_diameters)
add("Predicate -> (is | are) drawn to circumscribe Thing", saying("circumscribed about"))

# The circle theorems, in general words
add("Vertex -> at the (center | centre)", lambda: "central angle")
add("Vertex -> at the circumference", lambda: "inscribed angle")
add("Vertex -> at (any | a) point on the (circumference | [remaining part of the] circle)", lambda: "inscribed angle")
add("Phrase -> the angle [subtended] [by Thing] Vertex [of Thing]", _angle_subtended)
add("OneArc -> in the same segment | (subtended by | on | standing on | [that | which] intercept) the same arc")
add("Phrase -> [the | two] [inscribed] angles OneArc [(of | in) Thing]", _angles_on_one_arc)
add("Related -> subtend (equal | congruent) angles at the (center | centre)", lambda: VerbPhrase("subtend alike"))
