"""What is to be proved. The noun phrases of a claim say what it is about, and are given. Only its predicate is claimed.

In "the diagonals of a rhombus are perpendicular" the rhombus is given, and the right angle is not.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import floor, log10

from geokit.language import Node, Term, subterms
from geokit.language.predicates import POLYGON_NAMES
from geokit.parsing.english.grammar.instructions import Instruction
from geokit.parsing.english.meaning import compose, conventions, pairs
from geokit.parsing.english.meaning.claimed import RELATIONS, Claims, described, of_indefinites
from geokit.parsing.english.meaning.discourse import Discourse, Knowledge, Span
from geokit.parsing.english.meaning.qualities import MUTUAL
from geokit.parsing.english.meaning.relations import relate
from geokit.parsing.english.meaning.rephrasing import is_description, rearranged
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    all_letters,
    angle,
    kind,
    letters,
    line,
    name_of,
    only,
    term,
    variables,
)
from geokit.parsing.english.syntax import Assertion, Group, Item, Link, Phrase, VerbPhrase, members

_DECLARATIONS = ("Circle", "Polygon", *POLYGON_NAMES.values())
# What a predicate states as a fact may be claimed in the same words, if it is one of these.
_PROVABLE = re.compile(
    "Equals|Congruent|Similar|Parallel|Perpendicular|Collinear|RightAngle|Acute|Obtuse|BisectsAngle|InscribedIn"
    "|CircumscribedTo|LessThan|GreaterThan|AtMost|AtLeast|Is(?!Side|Base|Leg|Diagonal).+Of"
)
_ROUGHLY = re.compile(r"≈|\\approx|\b(approximately|about)\b")


def interpret(discourse: Discourse, assertion: Assertion) -> None:
    """Add the givens that an assertion takes for granted, and its claims."""
    discourse.asking = False
    subject, predicates = rearranged(assertion)
    if not predicates and isinstance(subject, Phrase):  # "prove line AB parallel to CD"
        subject, predicates = subject._replace(predicates=()), subject.predicates
    if not predicates and not (isinstance(subject, Group) and not discourse.memory.claims):
        raise MeaningError("it does not say what is to be proved of that")
    groups = pairs.referred(subject, predicates[0], partial(compose.refer, discourse)) if predicates else []
    groups = groups or [compose.refer(discourse, subject)]
    for subjects, predicate in product(groups, predicates):
        found = list(_claims(discourse, subjects, predicate))
        if not found:
            raise MeaningError("it says nothing that could be proved")
        discourse.memory.claims += [(claim, discourse.span) for claim in found]
    if groups[0]:
        compose.remember(discourse, groups[0])


def _claims(discourse: Discourse, subjects: Things, predicate: VerbPhrase) -> Claims:
    relation, item, links = predicate
    if found := list(of_indefinites(discourse, subjects, predicate)):
        yield from found
    elif relation == "is" and item is not None and is_description(item):
        for phrase in members(item):
            assert isinstance(phrase, Phrase)
            yield from _as_described(discourse, subjects, phrase)
    elif relation == "has" and item is not None:
        for part in members(item):
            yield from _had(discourse, subjects, part)
    elif relation in ("alike", "ratio"):
        yield from _as_if_stated(discourse, lambda: compose.predicate_of(discourse, subjects, predicate))
    else:
        for each in [item, *(link.item for link in links)]:
            _require_definite(each)
        objects = compose.objects_of(discourse, subjects, predicate)
        yield from _related(discourse, relation, subjects, objects, compose.links_of(discourse, links))


def _related(discourse: Discourse, relation: str, subjects: Things, objects: Things, links: Links) -> Claims:
    if relation in RELATIONS:
        meaning, prepositions = RELATIONS[relation]
        if not set(links) <= set(prepositions):
            raise MeaningError("")
        return meaning(discourse, subjects, objects, links)
    return _as_if_stated(discourse, lambda: relate(discourse, relation, subjects, objects, links))


def _require_definite(item: Item | None) -> None:
    """ "Touches a circle" claims that there is such a circle, and no figure of the givens has one."""
    for phrase in members(item or ""):
        if isinstance(phrase, Phrase) and phrase.determiner == "a" and not phrase.names:
            raise MeaningError(f"that there is such a {phrase.noun} cannot be proved: name it among the givens")


def _as_described(discourse: Discourse, subjects: Things, phrase: Phrase) -> Claims:
    """As in "is a rhombus", "are collinear" and "is the midpoint of AB"."""
    match phrase:
        case Phrase(
            "foot", links=(Link("of", Phrase("perpendicular", links=(Link("from", start), Link("to", floor)))),)
        ):
            foot, top, base = only(subjects), only(compose.refer(discourse, start)), compose.refer(discourse, floor)
            yield from _related(discourse, "perpendicular", [line(name_of(top), name_of(foot))], base, {"at": [foot]})
            return
    for link in phrase.links:
        _require_definite(link.item)
    links = compose.links_of(discourse, phrase.links)
    mutual = [word for word in phrase.adjectives if word in MUTUAL and (len(subjects) > 1 or word == "tangent")]
    for word in mutual:
        yield from _related(discourse, word, subjects, [], {})
    rest = phrase._replace(adjectives=tuple(word for word in phrase.adjectives if word not in mutual), predicates=())
    found = described(discourse, subjects, rest, links)
    if found is None:
        predicate = VerbPhrase("is", rest)
        found = list(_as_if_stated(discourse, lambda: compose.predicate_of(discourse, subjects, predicate)))
    yield from found
    for predicate in phrase.predicates:
        yield from _claims(discourse, subjects, predicate)


def _had(discourse: Discourse, subjects: Things, part: Item) -> Claims:
    """As in "has an area of 12" and "has equal diagonals"."""
    if not isinstance(part, Phrase) or part.names or part.predicates or (part.number and part.adjectives):
        raise MeaningError("say which parts have the property")
    for subject in subjects:
        refer = partial(compose.refer, discourse, hosts=[subject])
        picking = tuple(word for word in part.adjectives if word in pairs.PAIRING)
        quality = Phrase("", adjectives=tuple(word for word in part.adjectives if word not in picking))
        bare = part._replace(size=None, adjectives=picking, determiner="the")
        for things in pairs.referred(bare, VerbPhrase("is", quality), refer) or [refer(bare)]:
            if part.size is not None:
                yield from _related(discourse, "equal", things, compose.refer(discourse, part.size), {})
            if quality.adjectives:
                yield from _as_described(discourse, things, quality)


def _as_if_stated(discourse: Discourse, state: Callable[[], object]) -> Claims:
    """What would be stated if the words were a given. Nothing of it is kept but the names of shapes."""
    before = discourse.memory.copy()
    discourse.said = []
    state()
    said, after = list(dict.fromkeys(discourse.said)), discourse.memory
    discourse.memory = before
    if after.invented != before.invented or after.aliases != before.aliases:
        raise MeaningError("it needs a point that the givens do not name")
    known = discourse.facts
    found = [fact for fact in said if fact not in known and fact.head not in _DECLARATIONS]
    for fact in said:
        if fact.head in _DECLARATIONS:
            discourse.state(fact.head, *fact.args)
            discourse.mention(fact)
    for fact in found or [fact for fact in said if _PROVABLE.fullmatch(fact.head)][-1:]:
        if not _PROVABLE.fullmatch(fact.head):
            raise MeaningError("a statement of this kind cannot be proved")
        yield fact


def conclude(
    discourse: Discourse, before: Knowledge, span: Span, instructions: Sequence[Instruction], words: str
) -> None:
    """Make one goal of all that a sentence claims. `before` is what was known before it."""
    memory = discourse.memory
    found = [discourse.renamed(claim) for claim, _ in memory.claims]
    memory.claims = []
    if not found:
        raise MeaningError("it does not say what is to be proved")
    discourse.span = span
    # The ∠A of the givens is that of their own triangle, and not of one that only the claim names.
    vertices = all_letters(*(shape for shape in before.mentioned if kind(shape) == "polygon"))
    memory.mentioned = [
        thing
        for thing in memory.mentioned
        if thing in before.mentioned or kind(thing) != "polygon" or vertices.isdisjoint(letters(thing))
    ]
    _require_introduced(discourse, before, found)
    _on_the_minor_arc(discourse, found)
    parts = [part for claim in found for part in _as_rounded(claim, instructions, words)]
    first, *others = dict.fromkeys(parts)
    discourse.state("Prove", term("And", first, *others) if others else first)


def _on_the_minor_arc(discourse: Discourse, claims: list[Term]) -> None:
    """An angle at the centre is at most 180°, so "the angle at the circumference" stands on the minor arc too."""
    if ("inscribed",) not in discourse.known:
        return
    a, vertex, b = letters(discourse.known["inscribed",])
    for centre in discourse.figure.circles:
        if angle(a, centre, b) in subterms(*claims):
            discourse.state("SameSide", vertex, centre, line(a, b))
            discourse.memory.notes.append("Took the arc to be a minor one.")


def _points(*nodes: Node) -> set[str]:
    bare = {name for node in nodes if isinstance(node, Term) for name in node.args if isinstance(name, str)}
    return all_letters(*nodes) | {name for name in bare if name[0].isupper()}


def _require_introduced(discourse: Discourse, before: Knowledge, claims: list[Term]) -> None:
    """Of a point that could be anywhere nearly every claim is false, but a slip of the pen is likelier."""
    given = [discourse.renamed(fact) for fact, _ in before.facts if fact.head != "Prove"]
    is_general = not given and not discourse.has_figure
    granted = [fact for fact in discourse.facts if is_general or fact.head not in (*_DECLARATIONS, "Prove")]
    known = discourse.drawn_points | _points(*given, *granted) | set(discourse.memory.invented)
    if strangers := sorted(name for name in _points(*claims) - known if name[0].isupper()):
        where = "neither the givens nor the figure" if discourse.has_figure else "no given"
        raise MeaningError(f"{where} says where {', '.join(strangers)} lies")
    for letter in sorted(name for name in variables(Term("And", tuple(claims))) if len(name) == 1 and name.islower()):
        conventions.bind_letter(discourse, letter)
        if letter not in discourse.drawn_variables.union(*map(variables, discourse.facts)):
            raise MeaningError(f"no given says what {letter} is")


def _as_rounded(claim: Term, instructions: Sequence[Instruction], words: str) -> list[Term]:
    """ "AB = 7.2, to 1 decimal place" claims that 7.15 ≤ AB < 7.25."""
    if any(each.kind == "pi" for each in instructions):
        raise MeaningError("a proof uses the true value of π")
    rounding = [each for each in instructions if each.kind in ("nearest", "figures")]
    if claim.head != "Equals" or not (rounding or _ROUGHLY.search(words)):
        return [claim]
    measure, amount = claim.args
    number = amount.args[0] if isinstance(amount, Term) and amount.head == "Unit" else amount
    if not isinstance(number, Fraction) or not number:
        return [claim]
    if not rounding:
        step = next(Fraction(1, 10**places) for places in range(32) if (number * 10**places).denominator == 1)
    elif rounding[-1].kind == "figures":
        step = Fraction(10) ** (floor(log10(abs(number))) + 1 - int(rounding[-1].amount))
    else:
        step = rounding[-1].amount

    def moved(by: Fraction) -> Node:
        return Term("Unit", (number + by, *amount.args[1:])) if isinstance(amount, Term) else number + by

    return [term("AtLeast", measure, moved(-step / 2)), term("LessThan", measure, moved(step / 2))]
