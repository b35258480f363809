"""From structure to literals. A phrase's meaning is made of its parts' meanings, by the tables of the other modules."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english import lexicon
from geokit.parsing.english.meaning import (
    heads,
    incidence,
    measures,
    nouns,
    shapes,
)
from geokit.parsing.english.meaning.measures import equate, quantity
from geokit.parsing.english.meaning.qualities import qualify
from geokit.parsing.english.meaning.relations import difference, relate
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    all_letters,
    kind,
    letters,
    only,
    product,
    term,
    total,
    variables,
)
from geokit.parsing.english.syntax import Group, Item, Link, Math, Name, Phrase, Predicate, Question, Statement, members

_ROLES = frozenset(lexicon.ROLES.values())
_OWNED_BY_SUBJECT = ("complement", "supplement", "shadow")


def interpret(scene: Scene, sentence: Statement | Question) -> None:
    """Add the literals of one statement or question to the scene."""
    scene.asking = isinstance(sentence, Question)
    if isinstance(sentence, Question):
        for goal in _the_unknown(scene, sentence.goal) or [quantity(scene, x) for x in refer(scene, sentence.goal)]:
            if not (variables(goal) or all_letters(goal) or scene.memory.mentioned or "Of(" in str(goal)):
                raise MeaningError("it asks about no figure")
            scene.state("Find", goal)
        return
    subject, predicates = sentence
    if predicates and predicates[0].relation == "is" and _is_description(subject) and _is_named(predicates[0].item):
        subject, predicates = predicates[0].item or subject, (Predicate("is", subject), *predicates[1:])
    if isinstance(subject, Math) and subject.operation == "Ratio" and predicates:
        predicates = tuple(Predicate("ratio", p.item) if _is_ratio(p.item) else p for p in predicates)
        subject = Group(subject.operands) if predicates[0].relation == "ratio" else subject
    if predicates and predicates[0].relation == "subtends at the center":  # the circle comes before its arc
        _links(scene, predicates[0].links)
        predicates = (predicates[0]._replace(links=()), *predicates[1:])
    subjects = refer(scene, _counted(subject, predicates[0].item) if predicates else subject)
    for predicate in predicates if subjects else ():
        subjects = predicate_of(scene, subjects, predicate)
    previous, scene.memory.subject = scene.memory.subject, subjects[0] if subjects else ""
    if len(subjects) == 1 and kind(previous) == kind(subjects[0]) and previous != subjects[0]:
        subjects = [previous, *subjects]  # "AB = 3, AC = 4 and the angle between them"
    if len(subjects) > 1 and kind(subjects[0]) != "quantity":
        scene.memory.plural = subjects
    for thing in subjects:  # the subject is what a later "it" means
        if isinstance(thing, Term) and (kind(thing) in ("polygon", "circle") or thing in scene.memory.mentioned):
            scene.mention(thing)


def _the_unknown(scene: Scene, goal: Item) -> list[Node]:
    """In a figure with one variable, "the missing length" is what that variable labels."""
    if isinstance(goal, Phrase) and goal.noun in ("length", "measure", "value") and len(goal.links) == 1:
        goal = goal.links[0].item
    if not isinstance(goal, Phrase) or goal.names or goal.plural or "other" not in goal.adjectives:
        return []
    if goal.noun not in ("length", "measure", "value", "side", "angle") or len(scene.drawn_variables) != 1:
        return []
    return [fact.args[0] for fact in scene.drawn if fact.head == "Equals" and variables(fact.args[1])][:1]


def _is_description(item: Item | None) -> bool:
    """Whether it says what something is ("a median of ABC") and does not name it."""
    if isinstance(item, Group):
        return all(map(_is_description, item.items))
    return isinstance(item, Phrase) and not item.names and (not item.noun or item.noun in heads.SHAPE_NOUNS | _ROLES)


def _is_named(item: Item | None) -> bool:
    return item is not None and all(
        isinstance(x, Name) or (isinstance(x, Phrase) and bool(x.names)) for x in members(item)
    )


def _is_ratio(item: Item | None) -> bool:
    return isinstance(item, Math) and item.operation == "Ratio"


def _counted(item: Item, values: Item | None) -> Item:
    """Here "the sides are 3 and 4" speaks of two sides."""
    count = len(values.operands) if isinstance(values, Math) and _is_ratio(values) else len(members(values or ""))
    if isinstance(item, Group) and len(item.items) == 1:
        return _counted(item.items[0], values)
    if not isinstance(item, Phrase) or count < 2 or item.names or item.noun in lexicon.SIDE_COUNTS:
        return item
    if item.noun in ("length", "measure") and len(item.links) == 1:
        return item._replace(links=(Link("of", _counted(item.links[0].item, values)),))
    return item._replace(number=count, plural=True) if item.number is None and (item.plural or item.size) else item


def predicate_of(scene: Scene, subjects: list[Node], predicate: Predicate) -> list[Node]:
    """State a predicate. Returns its subjects, which it may have refined: ABCD "is a rhombus"."""
    relation, item, links = predicate
    if relation == "has" and item is not None:
        hosts = [measures.as_shape(scene, each) if kind(each) == "name" else each for each in subjects]
        for attribute in members(item):
            refer(scene, attribute, hosts)
    elif relation == "ratio" and isinstance(item, Math):
        measures.in_ratio(scene, subjects, refer(scene, Group(item.operands)))
    elif relation == "is" and item is not None and _is_description(item) and _can_be(subjects, item):
        for description in members(item):
            assert isinstance(description, Phrase)
            subjects = _phrase(scene, description, [], subjects)
    else:
        hosts = subjects if isinstance(item, Phrase) and item.noun in _OWNED_BY_SUBJECT else []
        if relation == "subtends" and isinstance(item, Phrase):  # "an arc" is the one that the angle has already
            item = item._replace(determiner="the")
        objects = refer(scene, item, hosts) if item is not None else []
        relate(scene, "equal" if relation == "is" else relation, subjects, objects, _links(scene, links))
    return subjects


def _can_be(subjects: list[Node], description: Item) -> bool:
    """Whether to read "x is the radius" as saying what x is, and not how large."""
    noun = description.noun if isinstance(description, Phrase) else ""
    return all(
        kind(each) != "quantity" or (isinstance(each, str) and noun not in heads.LINE_ROLES) for each in subjects
    )


def _links(scene: Scene, links: Sequence[Link]) -> Links:
    found: Links = {}
    for word, item in links:
        if isinstance(item, Math) and word == "ratio":
            found[word] = [Term("Ratio", tuple(refer(scene, Group(item.operands))))]
        else:
            found[word] = refer(scene, item)
    return found


def refer(scene: Scene, item: Item, hosts: Sequence[Node] = ()) -> list[Node]:
    """The things or numbers that an item stands for. `hosts` own it unless it says otherwise."""
    match item:
        case Name(points):
            return [nouns.bare(scene, points)]
        case Group(items):
            return [thing for each in _sharing_owner(items) for thing in refer(scene, each, hosts)]
        case Math():
            return _calculation(scene, item)
        case Phrase():
            return _phrase(scene, item, list(hosts), [])
    return [item]


def _sharing_owner(items: tuple[Item, ...]) -> list[Item]:
    """In "the base and the height of a triangle", the triangle owns both."""
    first, last = items[0], items[-1]
    if len(items) < 2 or not isinstance(first, Phrase) or not isinstance(last, Phrase):
        return list(items)
    if not all(
        isinstance(x, Phrase) and not x.links and not x.names and x.noun not in heads.SHAPE_NOUNS for x in items[:-1]
    ):
        return list(items)
    return [first._replace(links=last.links), *items[1:-1], last._replace(links=())]


def _calculation(scene: Scene, math: Math) -> list[Node]:
    operation, operands = math
    if operation == "Unit":
        amount, unit, power = (only(refer(scene, operand)) for operand in operands)
        return [term("Unit", quantity(scene, amount), unit, power)]
    if operation == "Sum" and (whole := _sum_of_all_angles(scene, operands[0])):
        return [whole]
    things = [thing for operand in operands for thing in refer(scene, operand)]
    if operation == "AreaOf":
        return [measures.MEASURES["area"][1](scene, only(things))]
    if operation == "Measure" and kind(things[0]) == "line" and measures.is_chord(scene, things[0]):
        return [Term("Arc", letters(things[0]))]  # the arc sign of "mAB" gets lost in copying
    if operation == "Measure":
        return things if kind(things[0]) in ("line", "arc", "angle") else [quantity(scene, only(things))]
    if operation in ("Ratio", "Difference", "GeometricMeanOf") and len(things) != 2:
        raise MeaningError("it takes exactly two things")
    if operation in ("Ratio", "Difference"):
        return [measures.ratio(scene, *things) if operation == "Ratio" else difference(scene, things)]
    numbers = [quantity(scene, thing) for thing in things]
    if operation in ("Sum", "Product"):
        return [total(numbers) if operation == "Sum" else product(numbers)]
    if len(numbers) != len(operands) and operation not in ("AverageOf", "GeometricMeanOf"):
        if not any(isinstance(operand, Phrase) and operand.determiner == "each" for operand in operands):
            raise MeaningError("arithmetic needs single numbers")
        numbers = [quantity(scene, refer(scene, operand)[0]) for operand in operands]
    if operation == "Neg" and isinstance(numbers[0], Fraction):
        return [-numbers[0]]
    return [Term(operation, tuple(numbers))]


def _sum_of_all_angles(scene: Scene, item: Item) -> Node | None:
    """Here "the sum of the interior angles" needs no angle to be known."""
    if isinstance(item, Phrase) and item.noun == "measure" and len(item.links) == 1:
        item = item.links[0].item
    if not isinstance(item, Phrase) or item.noun not in ("interior angle", "exterior angle", "angle"):
        return None
    if item.names or item.number or item.adjectives or (item.noun == "angle" and not item.links):
        return None
    polygon = only(refer(scene, item.links[0].item)) if item.links else shapes.the_shape(scene, "polygon")
    return Fraction(360) if item.noun == "exterior angle" else measures.angle_sum(scene, polygon)


def _phrase(scene: Scene, phrase: Phrase, hosts: list[Node], subjects: list[Node]) -> list[Node]:
    """The things that a noun phrase refers to, or, given `subjects`, the statement that they are such things."""
    phrase = _with_side_count(phrase)
    sized = _counted(phrase, phrase.size) if phrase.size is not None else phrase
    if phrase.predicates and phrase.predicates[0].relation in ("is", "equal", "ratio"):
        sized = _counted(phrase, phrase.predicates[0].item)
    assert isinstance(sized, Phrase)
    links = _links(scene, phrase.links)
    named = subjects or [thing for name in phrase.names for thing in refer(scene, name)]
    if phrase.determiner == "apparent" and phrase.noun == "line":  # there may be none
        return incidence.touch_as_drawn(scene)
    things = heads.head(scene, sized, hosts, named, links)
    if not things:
        raise MeaningError(f"the figure has no such {phrase.noun}")
    for adjective in phrase.adjectives:
        has_picked = phrase.noun in ("side", "angle") and len(things) == 1 and not named  # "each equal side"
        if not (has_picked and adjective in ("equal", "congruent", "parallel", "acute")):
            things = qualify(scene, adjective, things)
    if phrase.size is not None:
        _state_size(scene, phrase, things)
    for predicate in phrase.predicates:
        things = predicate_of(scene, things, predicate)
    if len(things) > 1 and kind(things[0]) != "quantity":
        scene.memory.plural = things
    return things


def _with_side_count(phrase: Phrase) -> Phrase:
    """Here "a polygon with 9 sides" is a 9-sided polygon."""
    for predicate in phrase.predicates if phrase.noun == "polygon" else ():
        part = predicate.item
        if isinstance(part, Phrase) and part.noun == "side" and part.number and part.size is None:
            rest = tuple(other for other in phrase.predicates if other is not predicate)
            return phrase._replace(adjectives=(*phrase.adjectives, f"{part.number}-sided"), predicates=rest)
    return phrase


def _state_size(scene: Scene, phrase: Phrase, things: list[Node]) -> None:
    assert phrase.size is not None
    if kind(things[0]) == "polygon":  # "a 3 by 4 rectangle", "a 5 cm square"
        count = len(members(phrase.size))
        things = refer(scene, Phrase("side", plural=True, number=count if count > 1 else None), things)
    elif kind(things[0]) == "circle":
        raise MeaningError("it is not clear whether that is the radius or the diameter")
    elif kind(things[0]) == "region":  # "a 60° sector"
        things = refer(scene, Phrase("central angle"), things)
    equate(scene, things, refer(scene, phrase.size))
