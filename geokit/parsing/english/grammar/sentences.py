"""The grammar of clauses: facts, settings, and the words that join them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from geokit.parsing.english import lexicon
from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, rule
from geokit.parsing.english.grammar.order import IN_ORDER
from geokit.parsing.english.grammar.phrases import NUMERIC, WHOLES, modified
from geokit.parsing.english.lexicon import wordings
from geokit.parsing.english.syntax import Assertion, Clause, Group, Item, Link, Name, Phrase, Query, VerbPhrase, members
from geokit.parsing.english.tokens import END, Token

_NEEDING_A_PLACE = ("inscribed", "circumscribed", "is", "are", "drawn", "constructed", "made", "point", "points")

GRAMMAR.peek("End", lambda tokens, at: tokens[at] is END)


# Facts


def statement(subject: Item, *predicates: VerbPhrase) -> Clause:
    return (Assertion(subject, predicates),)


def question(goal: Item) -> Clause:
    return (Query(goal),)


_PLURAL_VERBS = ("are", "have", "were", "lie", "meet", "intersect", "form", "bisect")
GRAMMAR.peek("Verb", lambda tokens, at: tokens[at].word)


def _is_one_name(item: Item) -> bool:
    return isinstance(item, Name) or (isinstance(item, Phrase) and len(item.names) == 1)


@rule("Fact -> Items Verb Predicate {(, [and | but] | and | but | as well as) Predicate}")
def sentence(subject: Item, verb: str, first: VerbPhrase, more: list[VerbPhrase]) -> Clause | None:
    """Subject and verb must agree, which tells where a clause begins in "... of AB and CD is ..."."""
    if (_is_one_name(subject) and verb in _PLURAL_VERBS) or (isinstance(subject, Group) and verb in ("is", "has")):
        return None
    if any(isinstance(item, Fraction) for item in members(subject)):
        return None
    return statement(subject, first, *more)


def drawn(phrase: Phrase, links: list[Link], more: list[VerbPhrase]) -> Clause | None:
    """To say "tangents are drawn from P" is to say "there are tangents from P"."""
    whole = modified(phrase, list(links))
    return statement(whole, *more) if whole else None


add("Fact -> Passive", when=lambda clause: clause[0].subject.links)
add("Via -> from", lambda: "from")
add("Via -> through | (passing | pass | passes) [through] | cross | crossing", lambda: "through")
add("Via -> at", lambda: "at")
add("Draw -> [to] (draw | make | construct | drop | take | choose | mark | pick | select | place | locate)")
add("Drawing -> Phrase {[,] [and | to] Related}", lambda phrase, more: statement(phrase, *more))
add("Drawing -> Fact", when=lambda fact: fact[0].predicates and fact[0].subject != Phrase("it"))
add("Passive -> Phrase (is | are) (drawn | dropped) {Link} {[, | to] Related}", drawn)


@rule("Fact -> Via Thing [,] (Passive | Active)")
def drawn_from(preposition: str, start: Item, clause: Clause) -> Clause | None:
    """As in "through D, draw a tangent" and "from P, PA is drawn parallel to BC"."""
    first, *rest = clause
    assert isinstance(first, Assertion)
    line = first.subject
    if isinstance(line, Phrase) and (whole := modified(line, [Link(preposition, start)])):
        return (first._replace(subject=whole), *rest)
    return (*clause, *statement(line, VerbPhrase("passes through", start)))


add("Active -> Draw Drawing", lambda _, drawing: drawing)
add("Active -> is Drawing")
add("Fact -> Draw Drawing", lambda _, drawing: drawing, when=lambda _, drawing: drawing[0].predicates)
GRAMMAR.words("Symbolic", wordings("equal: =; congruent: ≅; similar: ∼; parallel: ∥; perpendicular: ⊥"))
GRAMMAR.words("Symbolic", wordings("less than: <; greater than: >; at most: ≤; at least: ≥; unequal: ≠"))


@rule("Chain -> Item Symbolic Item {Symbolic Item}")
def chain(first: Item, relation: str, second: Item, rest: list[str]) -> Clause:
    """A chain such as "AB = CD = 5" says that AB = CD and CD = 5."""
    pairs = zip(pairwise([first, second, *rest[1::2]]), [relation, *rest[::2]], strict=True)
    return tuple(Assertion(left, (VerbPhrase(relation, right),)) for (left, right), relation in pairs)


@rule("Fact -> (a | the) AnyWord (travels | flies | sails | walks | drives) from Name to Name {Onward}")
def round_trip(_: bool, start: Name, first: Name, later: list[Name]) -> Clause | None:
    """A trip that ends where it began goes round a polygon."""
    stops = tuple(point for name in (start, first, *later[:-1]) for point in name.points)
    if later[-1:] != [start] or len(stops) < 3:
        return None
    return statement(Phrase("polygon", names=(Name(stops),)))


def _right_angle_at(vertex: Item) -> Clause:
    return statement(being("right", "angle", (vertex,)))


def _named(name: Item, role: Phrase) -> Clause:
    return statement(name, VerbPhrase("is", role))


def _sized(phrase: Phrase, size: Item) -> Clause:
    return statement(phrase._replace(size=size))


def _built(_: Item | None, shapes: Item, way: str, host: Item | None) -> Clause:
    """The shapes' own names say which sides they are built on."""
    return statement(shapes, VerbPhrase(way, host))


def _in_order(name: Name) -> Clause:
    return statement(Group(tuple(Name((point,)) for point in name.points)), VerbPhrase("in order"))


def _extended_to_meet(line: Item, _: bool, others: Item | None, place: Link) -> Clause:
    return statement(line, VerbPhrase("reach", others, (place,)))


def _are_located(points: Item) -> bool:
    said = [phrase.predicates for phrase in members(points) if isinstance(phrase, Phrase)]
    return len(said) == len(members(points)) and all(each and each[0].relation == "located" for each in said)


def _stands_alone(phrase: Phrase) -> bool:
    """Whether a noun phrase says something by itself, as "a square with side 5" does."""
    is_new_shape = phrase.determiner == "a" and phrase.noun in WHOLES
    says_more = phrase.names or phrase.predicates or phrase.size or is_new_shape
    return bool(says_more and phrase.noun and phrase.noun not in NUMERIC)


add("Onward -> [,] [and] [then] [on | back] to Name")
add("Fact -> Chain [is measured]")
add("Fact -> [in order] to (measure | estimate) Item", statement)
add("Fact -> Item is to be measured", statement)
add("Fact -> [denote by] Name Phrase", _named, when=lambda _, role: role.determiner)
add("Fact -> [define] Name (as | to be) Phrase", _named)
add("Fact -> (call | label | name | denote) Phrase [as | by] Name", lambda role, name: _named(name, role))
add("Fact -> Name Participle [,] Predicate {[,] and Predicate}", lambda x, a, b, more: statement(x, a, b, *more))
add("Fact -> (connect | join | connecting | joining | link) Things", lambda it: statement(it, VerbPhrase("joined")))
add("Fact -> Draw Things", lambda _, things: statement(things))
add("Extend -> (extend | produce | prolong) [Things]", lambda it: it or Phrase("it"))
add("Fact -> Extend {Link}", lambda it, to: statement(it, VerbPhrase("extended", None, tuple(to))))
add("Fact -> Extend [,] [to | and] Meeting [Things] Link", _extended_to_meet)
add("Fact -> Things", statement, when=_are_located)
add(
    "Fact -> the (vertices | corners) of Core are [at] Locations",
    lambda it, at: statement(it._replace(predicates=(VerbPhrase("with vertices", at),))),
)
add(f"Fact -> Capitals {IN_ORDER}", _in_order)
add("Fact -> [on Things] [,] (construct | draw | erect) Things Way [Things]", _built)
add("Fact -> on Things [,] Things Built Way [Things]", lambda base, it, _, way, host: _built(base, it, way, host))
add(
    "Fact -> Facing [of] Thing [,] (construct | draw | erect) Things", lambda way, host, it: _built(None, it, way, host)
)
add(
    "Fact -> [the length of] each side of Thing is Scale [as long as] [the length of] the corresponding side of Thing",
    lambda one, scale, other: statement(one, VerbPhrase("scaled", other, (Link("by", scale),))),
)
add("Fact -> there (is | are | exists | exist) Things", statement)
add("Fact -> Phrase", statement, when=_stands_alone)
add("Fact -> Attribute", statement, when=lambda it: it.size is not None and (it.determiner != "the" or it.names[1:]))
add("Fact -> [its] Core with Amount", _sized, when=lambda it, _: it.noun in NUMERIC)
add("Fact -> [a | the | its] right angle [is] at [vertex | point] Name", _right_angle_at)
add(
    "Fact -> the right angle (of | in) Thing is at Name",
    lambda it, at: statement(it, VerbPhrase("right-angled at", at)),
)


def being(quality: str, noun: str = "", names: tuple[Item, ...] = ()) -> Phrase:
    return Phrase(noun, adjectives=(quality,), names=names)


@rule("Fact -> [all | any] Head (that | which) (appear | appears | look) [to be] Quality Be Quality")
def as_it_appears(phrase: Phrase, looks: str, _: bool, quality: str) -> Clause | None:
    """As in "lines that look tangent are tangent"."""
    if looks != quality:
        return None
    return statement(phrase._replace(determiner="apparent"), VerbPhrase("is", being(looks)))


add(
    "Compasses -> (with | taking | take) Thing as [the] (center | centre) [,] [and] Item as [the] radius",
    lambda *it: it,
)
add("Round -> [to] (draw | make | describe) (an arc | a circle | arc)")


@rule("Fact -> Compasses [,] Round [,] [that | which | to | and] [Related]")
def with_compasses(setting: tuple[Item, Item], _: bool, predicate: VerbPhrase | None) -> Clause:
    centre, radius = setting
    circle = Phrase("circle", names=(centre,), predicates=(VerbPhrase("has", Phrase("radius", size=radius)),))
    return statement(circle, *filter(None, [predicate]))


add("OnDiameter -> (with | taking | take) Thing as [the | a] diameter")


@rule("Fact -> OnDiameter [,] [to] (draw | make | construct) Core [,] [that | which | to | and [it]] [Related]")
def on_diameter(diameter: Item, circle: Phrase, predicate: VerbPhrase | None) -> Clause | None:
    if circle.noun not in ("circle", "semicircle"):
        return None
    circle = circle._replace(predicates=(VerbPhrase("has", Phrase("diameter", names=(diameter,))),))
    return statement(circle, *filter(None, [predicate]))


# Settings, and whole clauses


@rule(
    "Setting -> (in | on | for) Things",
    "Setting -> (use | using | consider | refer to | given) Things [to solve the problem]",
)
def setting(things: Item) -> Clause | None:
    if not all(isinstance(x, Name) or (isinstance(x, Phrase) and x.noun in WHOLES) for x in members(things)):
        return None
    if any(isinstance(x, Phrase) and x.noun == "angle" and not x.names for x in members(things)):
        return None  # "in right angles" is a unit
    shapes = [Phrase("", names=(item,)) if isinstance(item, Name) else item for item in members(things)]
    return statement(Group(tuple(shapes)))


def _within(where: Item, clause: Clause) -> Clause | None:
    first = setting(where)
    return first and first + clause


add("Setting -> Start of Thing", lambda _, thing: setting(thing))  # what is left of "in the diagram of ABC"
add("Setting -> use Thing , Thing [to solve the problem]", lambda a, b: setting(Group((a, b))))
add("Clause -> Asking | Fact | Setting")
add("Clause -> Things (has | have) Fact", _within)
GRAMMAR.peek("NoLabel", lambda tokens, at: not (tokens[at].points and tokens[at - 1].word == "point"))
add("From -> from Thing NoLabel [,]", lambda start, _: statement(start, VerbPhrase("starts lines")))
add("Clause -> From Fact", lambda start, fact: start + fact, when=lambda _, fact: fact[0].predicates)
add("Clause -> Setting Unpunctuated (Fact | Asking)", lambda first, _, then: first + then)
add("Clause -> Setting to [,] Asking", lambda first, then: first + then)
add("Clause -> (Fact | Asking) Whole (in | on | for) Things", lambda then, _, where: _within(where, then))
GRAMMAR.peek("Whole", lambda tokens, at: tokens[at - 1].word not in _NEEDING_A_PLACE)

# What may stand between clauses. A condition is as good as a fact: "find y such that p ∥ q".
add("Joiner -> , | ; | '(' | ')' | • | and | but | also | if | then | so | hence | therefore | since | because")
add("Joiner -> NoRatio :")
add("Joiner -> meanwhile | moreover | furthermore | additionally | in addition | among them | as well as")
add("Joiner -> (you | we) (are (given | told [that]) | have | (are asked | want | wish | need) to) | try to | imagine")
add(
    "Joiner -> now | further | whereas | say | or otherwise | use this to | in such a way that | with the property that"
)
GRAMMAR.peek("BeforeHow", lambda tokens, at: tokens[at].word in ("how", "what"))
add("Joiner -> (about | approximately) BeforeHow")
add("Joiner -> next | finally | first | firstly | satisfy | satisfies | satisfying | it is measured that")
GRAMMAR.peek("NoPlace", lambda tokens, at: tokens[at - 1].word != "point")
add("Joiner -> NoPlace where")
GRAMMAR.peek("Unjoined", lambda tokens, at: tokens[at - 1].word not in ("joined", "connected"))
add("Joiner -> Unjoined to form")
GRAMMAR.peek("BeforeEquation", lambda tokens, at: tokens[at] is not END and tokens[at + 1].word == "=")
add("Joiner -> whose (sides | side lengths) are BeforeEquation")
add("Joiner -> when | while | with | (in | for) which | forming | let | please | can you")
add("Joiner -> (so | such | provided | knowing | note | and | further | it turns out) that | we let")
add("Joiner -> (given | suppose | assume | assuming) [that]")
add("Joiner -> (has | satisfies | with) the [following] (properties | measurements | conditions) [that]")
add("Joiner -> [the] (figure | diagram) shows | (it is [also] (known | given) | known | we [also] know) [that]")


def _may_begin_clause(tokens: Sequence[Token], at: int) -> bool:
    before, token = tokens[at - 1], tokens[at]
    if token.fresh or token.word in ("find", "what", "solve", "calculate", "determine", "how"):
        return True
    if before.number is None and before.word not in ("°", "degrees", "cm"):
        return False
    ahead = [later.word for later in tokens[at + 1 : at + 4]]
    if before.number is not None and _may_be_a_multiple(tokens, at):
        return False
    is_owned_noun = (token.word,) in lexicon.ROLES or (token.word,) in lexicon.MEASURES
    return (is_owned_noun and ahead[0] == "of") or (before.end < token.start and "=" in ahead)


def _may_be_a_multiple(tokens: Sequence[Token], at: int) -> bool:
    """As in "∠A = 2 ∠B = 60°". Among commas, "AB = 2 BC = 6" may be a chain or may lack one, and is not read."""
    number = tokens[at - 1].number or 0
    if tokens[at].word == "angle":
        return number < 10 and tokens[max(at - 4, 0)].word == "angle"
    has_commas = any(one.number is not None and other.word in (",", "and") for one, other in pairwise(tokens))
    return number in (2, 3, 4) and len(tokens[at].points) == 2 and has_commas


def _is_no_ratio(tokens: Sequence[Token], at: int) -> bool:
    """Whether a colon here is punctuation. Between two segments or two numbers it is not."""
    before, after = tokens[at - 1], tokens[min(at + 1, len(tokens) - 1)]
    are_numbers = before.number is not None and after.number is not None
    return not (are_numbers or len(before.points) == len(after.points) == 2)


def _is_between_clauses(tokens: Sequence[Token], at: int) -> bool:
    """Not between a polygon and its name, as in "in triangle | ABC, DEF"."""
    return len(tokens[at].points) < 3 or tokens[at - 1].word not in lexicon.SIDE_COUNTS


GRAMMAR.peek("Unpunctuated", _is_between_clauses)
GRAMMAR.peek("Break", _may_begin_clause)
GRAMMAR.peek("NoRatio", _is_no_ratio)
