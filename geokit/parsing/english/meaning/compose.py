"""From structure to literals. A phrase's meaning is made of its parts' meanings, by the tables of the other modules."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from geokit.engine import clock
from geokit.language import Node, Term
from geokit.language.predicates import PARALLELOGRAMS
from geokit.parsing.english.meaning import (
    changes,
    coordinates,
    heads,
    incidence,
    measures,
    nouns,
    pairs,
    ranges,
    roles,
    stories,
    symmetry,
)
from geokit.parsing.english.meaning.calculations import OF_A_LIST, calculate
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import equate, quantity
from geokit.parsing.english.meaning.qualities import ANGLE_PAIRS, qualify
from geokit.parsing.english.meaning.relations import pairs_of, relate
from geokit.parsing.english.meaning.rephrasing import (
    as_external,
    counted,
    counted_phrase,
    has_parts,
    is_description,
    left_out,
    rearranged,
    reflex_itself,
    sharing_owner,
    with_side_count,
)
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    all_letters,
    ends,
    is_among,
    kind,
    name_of,
    only,
    term,
    total,
    unclear,
    variables,
    whole_line,
)
from geokit.parsing.english.syntax import (
    Assertion,
    Facts,
    Group,
    Item,
    Link,
    Math,
    Name,
    Phrase,
    Query,
    VerbPhrase,
    members,
)

_OWNED_BY_SUBJECT = ("complement", "supplement", "shadow")
_OF_A_SHAPE = (*roles.ROLES, "angle")
_OF_LINES = ("meets", "reach", "extended", "bisects", "parallel", "perpendicular", "passes through", "tangent")


def interpret(discourse: Discourse, sentence: Assertion | Query) -> None:
    """Add the literals of one assertion or query to the discourse."""
    clock.check()
    discourse.asking = isinstance(sentence, Query)
    earlier = len(discourse.facts)
    if isinstance(sentence, Query):
        _ask(discourse, sentence.goal)
    else:
        _assert(discourse, *rearranged(sentence))
    symmetry.require_matched_sides(discourse)
    changes.settle(discourse, earlier)
    ranges.settle(discourse, earlier)


def _ask(discourse: Discourse, item: Item) -> None:
    goals = _the_unknown(discourse, item) or [quantity(discourse, each) for each in refer(discourse, item)]
    for goal in goals:
        if not (variables(goal) or all_letters(goal) or discourse.memory.mentioned or "Of(" in str(goal)):
            raise MeaningError("it asks about no figure")
        discourse.state("Find", goal)


def _the_unknown(discourse: Discourse, goal: Item) -> Things:
    """In a figure with one variable, "the missing length" is what that variable labels."""
    if isinstance(goal, Phrase) and goal.noun in ("length", "measure", "value") and len(goal.links) == 1:
        goal = goal.links[0].item
    if not isinstance(goal, Phrase) or goal.names or goal.plural or "other" not in goal.adjectives:
        return []
    if goal.noun not in ("length", "measure", "value", "side", "angle") or len(discourse.drawn_variables) != 1:
        return []
    return [fact.args[0] for fact in discourse.drawn if fact.head == "Equals" and variables(fact.args[1])][:1]


def _assert(discourse: Discourse, subject: Item, predicates: tuple[VerbPhrase, ...]) -> None:
    if predicates and predicates[0].relation == "travels":  # a traveller is nothing in the figure
        stories.travels(discourse, predicates[0], partial(refer, discourse))
        return
    if predicates:
        first, *rest = predicates
        if first.relation == "subtends at the center":  # the circle comes before its arc
            links_of(discourse, first.links)
            predicates = (first._replace(links=()), *rest)
        subject = counted(subject, first.item)
        if getattr(subject, "noun", "") == "one" and has_parts(first):  # so "another" is no side
            discourse.memory.candidates = [each for each in discourse.memory.candidates if kind(each) != "line"]
    if predicates and (groups := pairs.referred(subject, predicates[0], partial(refer, discourse))):
        for group, predicate in product(groups, predicates):
            predicate_of(discourse, group, predicate)
        return
    subjects = _it(discourse, subject, predicates) or refer(discourse, subject)
    if not subjects:
        discourse.memory.subject = ""
        return
    if not predicates and isinstance(subject, Group) and len(subjects) == 1:
        discourse.known["scene",] = subjects[0]
    topic = _topic(discourse, subject)
    for predicate in predicates:
        subjects = predicate_of(discourse, subjects, predicate)
    for shape in topic:  # "its perimeter is that of a triangle" goes on speaking of the first shape
        discourse.mention(shape)
    remember(discourse, subjects)


def _topic(discourse: Discourse, subject: Item) -> list[Term]:
    """The shape whose part or measure the subject is, as in "its side" and "the area of a square"."""
    latest = discourse.mentioned("polygon", "circle")[:1]
    match subject:
        case Phrase(noun, links=(Link("of", Phrase(determiner="a", plural=False)),)) if noun in measures.MEASURES:
            return latest
        case Phrase(determiner="its"):
            return latest
    return []


def _it(discourse: Discourse, subject: Item, predicates: tuple[VerbPhrase, ...]) -> Things:
    """In "AH ⊥ BC, and it meets DE at M", "it" is the line that was spoken of, though no noun mentioned it."""
    latest = discourse.memory.subject
    if subject != Phrase("it") or not predicates or predicates[0].relation not in _OF_LINES or kind(latest) != "line":
        return []
    return [term("Extension", latest) if discourse.known.get(("extended",)) == latest else latest]


def remember(discourse: Discourse, subjects: Things) -> None:
    """The subject is what a later "it" or "they" means."""
    memory = discourse.memory
    previous = memory.subject
    memory.subject = subjects[0]
    if len(subjects) == 1 and kind(previous) == kind(subjects[0]) and previous != subjects[0]:
        is_one_more = kind(previous) in ("polygon", "circle") and previous in memory.plural
        earlier = memory.plural if is_one_more else [previous]
        subjects = list(dict.fromkeys([*earlier, *subjects]))  # "AB = 3, AC = 4 and the angle between them"
    _remember_plural(discourse, subjects)
    for thing in subjects:
        if isinstance(thing, Term) and (kind(thing) in ("polygon", "circle") or is_among(thing, memory.mentioned)):
            discourse.mention(thing)


def _remember_plural(discourse: Discourse, things: Things) -> None:
    if len(things) > 1 and kind(things[0]) != "quantity":
        discourse.memory.plural = things


def predicate_of(discourse: Discourse, subjects: Things, predicate: VerbPhrase) -> Things:
    """State a predicate. Returns its subjects, which it may have refined: ABCD "is a rhombus"."""
    relation, item, links = predicate
    if relation == "has" and item is not None:
        hosts = [measures.as_shape(discourse, each) if kind(each) == "name" else each for each in subjects]
        for attribute in members(item):
            refer(discourse, attribute, hosts)
    elif relation == "ratio" and isinstance(item, Math):
        measures.in_ratio(discourse, subjects, refer(discourse, Group(item.operands)))
    elif relation == "is" and item is not None and is_description(item) and _can_be(subjects, item):
        subjects = _describe(discourse, subjects, members(item))
    elif relation == "alike":
        _alike(discourse, subjects, predicate)
    elif relation == "where" and item is not None:
        refer(discourse, item)
    else:
        relate(discourse, relation, subjects, objects_of(discourse, subjects, predicate), links_of(discourse, links))
    return subjects


def _describe(discourse: Discourse, subjects: Things, descriptions: Sequence[Item]) -> Things:
    """All the descriptions of all the subjects, or one each: "BD and CE are an altitude and a median"."""
    phrases = [each for each in sharing_owner(descriptions) if isinstance(each, Phrase)]
    if len(phrases) == len(subjects) > 1 and not any(phrase.plural for phrase in phrases):
        return [_phrase(discourse, phrase, [], [subject])[0] for phrase, subject in zip(phrases, subjects)]
    for phrase in phrases:
        subjects = _phrase(discourse, phrase, [], subjects)
    return subjects


def _alike(discourse: Discourse, subjects: Things, predicate: VerbPhrase) -> None:
    """As in "have equal areas", and "has twice the radius", which is that of the circle before."""
    (_, part), (_, scale) = predicate.links
    if predicate.item is not None:
        others = refer(discourse, predicate.item)
    elif len(subjects) == 1:
        earlier = [each for each in discourse.mentioned(kind(subjects[0]), "polygon", "circle") if each not in subjects]
        others = [only([each for each in earlier if kind(each) == kind(subjects[0])] or earlier)]
    else:
        others = []
    for pair in pairs_of(subjects, others):
        own, other = (quantity(discourse, only(refer(discourse, part, [each]))) for each in pair)
        discourse.state("Equals", own, other if scale == 1 else term("Mul", *refer(discourse, scale), other))


def objects_of(discourse: Discourse, subjects: Things, predicate: VerbPhrase) -> Things:
    item = predicate.item
    if item is None:
        return []
    if isinstance(item, Phrase):
        if predicate.relation == "subtends":  # "an arc" is the one that the angle has already
            item = item._replace(determiner="the")
        if item == Phrase("it"):  # in "a point inside it", that is not the point
            others = discourse.recall(lambda thing: not is_among(thing, subjects))
            if predicate.relation == "meets" and (floors := _floors(discourse, subjects)):
                return floors  # "a perpendicular to BC, meeting it at D"
            if predicate.relation in ("cuts", "divides"):  # "the altitude to the hypotenuse divides it"
                sides = [each for each in discourse.memory.used if kind(each) == "line" and each not in subjects]
                if sides and kind(subjects[0]) == "line":
                    return sides[-1:]
            if predicate.relation.endswith("tangent"):
                others = [each for each in others if kind(each) != "point"]
            if predicate.relation in ("inscribed in", "circumscribed about") and kind(subjects[0]) == "circle":
                others = [each for each in others if kind(each) in ("polygon", "region")]
            return [only(others[:1])]
        if item == Phrase("side", determiner="the", adjectives=("opposite",)) and kind(subjects[0]) == "line":
            item = item._replace(adjectives=(), links=(Link("opposite", Name(ends(only(subjects))[:1])),))
        if item.noun in _OWNED_BY_SUBJECT:
            return refer(discourse, item, subjects)
    return refer(discourse, item)


def _floors(discourse: Discourse, lines: Things) -> Things:
    """The line to which one of these was dropped."""
    pairs = discourse.figure.stated("Perpendicular")
    floors: Things = [whole_line(floor) for dropped, floor in pairs if is_among(dropped, lines)]
    return floors[-1:]


def _can_be(subjects: Things, description: Item) -> bool:
    """Whether to read "x is the radius" as saying what x is, and not how large."""
    numbers = [each for each in subjects if kind(each) == "quantity"]
    if isinstance(description, Phrase) and description.noun in heads.LINE_ROLES:
        return not numbers
    return all(isinstance(each, str) for each in numbers)


def links_of(discourse: Discourse, links: Sequence[Link]) -> Links:
    found: Links = {}
    for word, item in links:
        if isinstance(item, Math) and word == "ratio":
            found[word] = [Term("Ratio", tuple(refer(discourse, Group(item.operands))))]
        else:
            found[word] = refer(discourse, item)
    return found


def refer(discourse: Discourse, item: Item, hosts: Sequence[Node] = ()) -> Things:
    """The things or numbers that an item stands for. `hosts` own it unless it says otherwise."""
    match item:
        case Name(points):
            return [nouns.bare(discourse, points)]
        case Group(items):
            return [thing for each in sharing_owner(items) for thing in refer(discourse, each, hosts)]
        case Math():
            return [_calculation(discourse, item)]
        case Phrase():
            return _phrase(discourse, item, list(hosts), [])
        case Facts(clause):
            for part in clause:
                assert isinstance(part, Assertion)
                _assert(discourse, *rearranged(part))
            return []
    return [item]


def _calculation(discourse: Discourse, math: Math) -> Node:
    operation, operands = math
    if whole := operation == "Sum" and _sum_of_all_angles(discourse, operands[0]):
        return whole
    things: Things = []
    for operand in operands:
        found = refer(discourse, operand)
        if isinstance(operand, Phrase) and operand.determiner == "each" and operation not in OF_A_LIST:
            found = found[:1]
        if len(found) != 1 and operation not in OF_A_LIST:
            raise MeaningError("arithmetic needs single numbers")
        if len(found) == 1 and operation in ("Sum", "SumOfSquares", "Product") and _is_plural(operand):
            raise MeaningError("it is not clear how many there are")
        things += found
    return calculate(discourse, operation, things)


def _is_plural(item: Item) -> bool:
    return isinstance(item, Phrase) and (item.plural or item.determiner == "each")


def _sum_of_all_angles(discourse: Discourse, item: Item) -> Node | None:
    """Here "the sum of the interior angles" needs no angle to be known."""
    if isinstance(item, Phrase) and item.noun == "measure" and len(item.links) == 1:
        item = item.links[0].item
    if (
        not isinstance(item, Phrase)
        or item.predicates
        or item.noun not in ("interior angle", "exterior angle", "angle")
    ):
        return None
    is_its = item.determiner == "its" and bool(discourse.mentioned("polygon"))
    if item.names or item.number or item.adjectives or (item.noun == "angle" and not (item.links or is_its)):
        return None
    if any(link.preposition not in ("of", "in") for link in item.links):  # "at A and B"
        return None
    owner = item.links[0].item if item.links else Phrase("polygon", determiner="the")
    polygons = refer(discourse, owner)
    if item.noun == "exterior angle":
        return total([Fraction(360) for _ in polygons])
    return total([measures.angle_sum(discourse, polygon) for polygon in polygons])


def _phrase(discourse: Discourse, phrase: Phrase, hosts: Things, subjects: Things) -> Things:
    """The things that a noun phrase refers to, or, given `subjects`, the statement that they are such things."""
    if phrase.noun == "that":
        phrase = left_out(discourse.memory.measure, phrase)
    phrase = _one_of_a_pair(discourse, with_side_count(as_external(phrase)))
    if not phrase.names and not subjects:
        phrase = _named_by_its_vertices(discourse, phrase)
    values = phrase.size
    if phrase.predicates and phrase.predicates[0].relation in ("is", "equal", "ratio"):
        values = phrase.predicates[0].item
    links = links_of(discourse, sorted(phrase.links, key=lambda link: link.preposition == "by"))  # circle, then arc
    named = subjects or [thing for name in phrase.names for thing in refer(discourse, name)]
    if phrase.determiner == "apparent" and phrase.noun == "line":  # there may be none
        return incidence.touch_as_drawn(discourse)
    picks = discourse.memory.picks
    things = heads.referents(discourse, counted_phrase(phrase, values), hosts, named, links)
    if not things:
        raise MeaningError(f"the figure has no such {phrase.noun}")
    if discourse.memory.picks == picks and not named:
        _require_no_choice(discourse, phrase)
    if phrase.number and len(things) != phrase.number and phrase.names:
        raise MeaningError(f"it counts {phrase.number} and names {len(things)}")
    if subjects and phrase.says("reflex"):
        raise MeaningError("a reflex angle is given by its size, as in ∠C = 200°")
    if phrase.says("reflex") and not named and (phrase.size is not None or discourse.mentioned("polygon")):
        phrase = reflex_itself(phrase)
    odd_one = ("unequal", "vertical") if discourse.figure.stated("Isosceles") else ()
    for adjective in phrase.adjectives:
        has_picked = phrase.noun in ("side", "angle") and len(things) == 1 and not named  # "each equal side"
        has_picked = has_picked and adjective in ("equal", "congruent", "parallel", *odd_one)
        if not has_picked and (phrase.noun, adjective) != ("bisector", "external"):
            things = qualify(discourse, adjective, things)
    if named and phrase.says("largest", "smallest") and not discourse.has_figure:
        _rank(discourse, phrase, hosts, things)
    if phrase.says("total") and len(things) > 1:
        things = [total([quantity(discourse, each) for each in things])]
    if phrase.size is not None:
        _state_size(discourse, phrase.size, things)
    if phrase.noun in measures.MEASURES or (phrase.noun in _OF_A_SHAPE and not named):
        discourse.memory.measure = Phrase(phrase.noun, phrase.plural, "the", adjectives=phrase.adjectives)
    for predicate in phrase.predicates:
        things = predicate_of(discourse, things, predicate)
    _remember_plural(discourse, things)
    return things


def _require_no_choice(discourse: Discourse, phrase: Phrase) -> None:
    """Nothing was chosen, so a word that chooses would go unheeded. A figure has its own "missing side"."""
    if phrase.says("largest", "smallest"):
        raise MeaningError(f"it is not clear what this {phrase.noun} is compared with")
    if phrase.says("other", "first") and not discourse.has_figure:
        raise unclear(phrase.noun)


def _one_of_a_pair(discourse: Discourse, phrase: Phrase) -> Phrase:
    """Here "one of the alternate angles" brings in both, and means the one."""
    is_paired = phrase.says(*ANGLE_PAIRS, "complementary", "supplementary") and phrase.noun == "angle"
    if not is_paired or phrase.determiner != "a" or phrase.names or discourse.has_figure or discourse.asking:
        return phrase
    _phrase(discourse, Phrase("angle", plural=True, number=2, adjectives=phrase.adjectives), [], [])
    return phrase._replace(noun="one", adjectives=())


def _named_by_its_vertices(discourse: Discourse, phrase: Phrase) -> Phrase:
    """Here "the triangle with vertices P, Q and R" is triangle PQR."""
    for predicate in phrase.predicates:
        if predicate.relation == "with vertices" and predicate.item is not None:
            vertices = list(map(name_of, refer(discourse, predicate.item)))
            is_convex = phrase.noun.title() in (*PARALLELOGRAMS, "Trapezoid") or phrase.says("convex", "regular")
            name = Name(tuple(coordinates.in_turn(discourse, vertices) if is_convex else vertices))
            return phrase._replace(
                names=(name,), predicates=tuple(each for each in phrase.predicates if each != predicate)
            )
    return phrase


def _rank(discourse: Discourse, phrase: Phrase, hosts: Things, things: Things) -> None:
    """Here "AB is the longest side" compares AB with each of the other sides."""
    used = list(discourse.memory.used)
    rivals = _phrase(discourse, Phrase(phrase.noun, plural=True, determiner="the", links=phrase.links), hosts, [])
    discourse.memory.used = used
    measures.rank(discourse, things, rivals, largest=phrase.says("largest"))


def _state_size(discourse: Discourse, size: Item, things: Things) -> None:
    if kind(things[0]) == "polygon":  # "a 3 by 4 rectangle", "a 5 cm square"
        things = refer(discourse, counted(Phrase("side", plural=True), size), things)
    elif kind(things[0]) == "circle":
        raise MeaningError("it is not clear whether that is the radius or the diameter")
    elif kind(things[0]) == "region":  # "a 60° sector"
        things = refer(discourse, Phrase("central angle"), things)
    equate(discourse, things, refer(discourse, size))
