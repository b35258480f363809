"""From structure to literals. A phrase's meaning is made of its parts' meanings, by the tables of the other modules."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english import (
    cevians,
    circles,
    incidence,
    lexicon,
    measures,
    nouns,
    parts,
    regions,
    roles,
    shapes,
    stories,
)
from geokit.parsing.english.measures import equate, quantity
from geokit.parsing.english.qualities import qualify
from geokit.parsing.english.relations import difference, relate
from geokit.parsing.english.scene import Scene
from geokit.parsing.english.syntax import Group, Item, Link, Math, Name, Phrase, Predicate, Question, Statement, members
from geokit.parsing.english.things import (
    Links,
    MeaningError,
    all_letters,
    kind,
    letters,
    name_of,
    only,
    point,
    product,
    term,
    total,
    variables,
)

_SHAPES = frozenset(lexicon.SHAPES.values())
_ROLES = frozenset(lexicon.ROLES.values())
_OWNED_BY_SUBJECT = ("complement", "supplement", "shadow")
_LINE_ROLES = frozenset(["side", "leg", "base", "altitude", "median", "radius", "diameter", "chord", "diagonal"])


def interpret(scene: Scene, sentence: Statement | Question) -> None:
    """Add the literals of one statement or question to the scene."""
    scene.asking = isinstance(sentence, Question)
    if isinstance(sentence, Question):
        for goal in [quantity(scene, each) for each in refer(scene, sentence.goal)]:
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


def _is_description(item: Item | None) -> bool:
    """Whether it says what something is ("a median of ABC") and does not name it."""
    if isinstance(item, Group):
        return all(map(_is_description, item.items))
    return isinstance(item, Phrase) and not item.names and (not item.noun or item.noun in _SHAPES | _ROLES)


def _is_named(item: Item | None) -> bool:
    return item is not None and all(
        isinstance(x, Name) or (isinstance(x, Phrase) and bool(x.names)) for x in members(item)
    )


def _is_ratio(item: Item | None) -> bool:
    return isinstance(item, Math) and item.operation == "Ratio"


def _counted(item: Item, values: Item | None) -> Item:
    """ "The sides are 3 and 4" speaks of two sides."""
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
        objects = refer(scene, item, hosts) if item is not None else []
        relate(scene, "equal" if relation == "is" else relation, subjects, objects, _links(scene, links))
    return subjects


def _can_be(subjects: list[Node], description: Item) -> bool:
    """Whether to read "x is the radius" as saying what x is, and not how large."""
    noun = description.noun if isinstance(description, Phrase) else ""
    return all(kind(each) != "quantity" or (isinstance(each, str) and noun not in _LINE_ROLES) for each in subjects)


def _links(scene: Scene, links: Sequence[Link]) -> Links:
    found: Links = {}
    for word, item in links:
        ratio = isinstance(item, Math) and word == "ratio"
        found[word] = [Term("Ratio", tuple(refer(scene, Group(item.operands))))] if ratio else refer(scene, item)  # type: ignore[union-attr]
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
    *first, last = items
    if not isinstance(last, Phrase) or not last.links or not first:
        return list(items)
    lacking = [isinstance(x, Phrase) and not x.links and not x.names and x.noun not in _SHAPES for x in first]
    if not all(lacking):
        return list(items)
    return [first[0]._replace(links=last.links), *first[1:], last._replace(links=())]  # type: ignore[union-attr]


def _calculation(scene: Scene, math: Math) -> list[Node]:
    operation, operands = math
    if operation == "Unit":
        return [term("Unit", quantity(scene, only(refer(scene, operands[0]))), *operands[1:])]  # type: ignore[arg-type]
    if operation == "Sum" and (whole := _sum_of_all_angles(scene, operands[0])):
        return [whole]
    things = [thing for operand in operands for thing in refer(scene, operand)]
    if operation == "AreaOf":
        return [measures.MEASURES["area"][1](scene, only(things))]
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
        if len({*map(str, numbers)}) == len(numbers) and not any(
            getattr(x, "determiner", "") == "each" for x in operands
        ):
            raise MeaningError("arithmetic needs single numbers")
        numbers = [quantity(scene, refer(scene, operand)[0]) for operand in operands]
    if operation == "Neg" and isinstance(numbers[0], Fraction):
        return [-numbers[0]]
    return [Term(operation, tuple(numbers))]


def _sum_of_all_angles(scene: Scene, item: Item) -> Node | None:
    """ "The sum of the interior angles" needs no angle to be known."""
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
    things = _core(scene, sized, hosts, named, links)
    if not things:
        raise MeaningError(f"the figure has no such {phrase.noun}")
    for adjective in phrase.adjectives:
        if not (
            adjective in ("equal", "congruent", "parallel", "acute")
            and phrase.noun in ("side", "angle")
            and len(things) == 1
            and not named
        ):
            things = qualify(scene, adjective, things)
    if phrase.size is not None:
        _state_size(scene, phrase, things)
    for predicate in phrase.predicates:
        things = predicate_of(scene, things, predicate)
    if len(things) > 1 and kind(things[0]) != "quantity":
        scene.memory.plural = things
    return things


def _with_side_count(phrase: Phrase) -> Phrase:
    """ "A polygon with 9 sides" is a 9-sided polygon."""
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


def _core(scene: Scene, phrase: Phrase, hosts: list[Node], named: list[Node], links: Links) -> list[Node]:
    noun = phrase.noun
    if noun in ("distance", "scale factor"):
        return [_between_two(scene, noun, links, hosts)]
    owners = links.pop("of", []) or links.pop("in", []) or hosts
    if not owners and phrase.determiner == "their":
        owners = scene.memory.plural
    if (told := stories.refer(scene, phrase, owners, links)) is not None:
        return told
    if not noun:
        return [_in_context(scene, thing) for thing in named] if phrase.names else named
    if noun in ("it", "one", "that", "variable"):
        return _pronoun(scene, phrase, owners, named)
    if noun == "intersection":
        names = [name_of(each) for each in named] or [cevians.crossing(scene, owners[0], owners[-1])] if owners else []
        relate(scene, "meets", owners, [], {"at": [point(name) for name in names]})
        return [point(name) for name in names]
    noun = _sense(scene, phrase, owners, named, links)
    if noun in roles.ROLES and (noun != "length" or phrase.noun == "length") and noun != "measured length":
        labels = [
            each
            for each in named
            if isinstance(each, str) and phrase.noun in _LINE_ROLES | {"hypotenuse", "apothem", "width", "length"}
        ]
        if labels and phrase.noun == "side" and not phrase.links and not hosts:
            return named  # "side a"
        things = [] if labels else [_as_part(scene, noun, each) for each in named]
        found = roles.fill(scene, phrase._replace(noun=noun), owners, things, links)
        if labels:
            equate(scene, found, named)
        return found
    if noun == "figure" and named == [regions.SHADED]:  # "the shaded region is inside ..."
        named = []
    if noun in _SHAPES:
        things = [nouns.cast(scene, noun, each) for each in named] or nouns.unnamed(
            scene, phrase._replace(noun=noun), owners, links
        )
        _place(scene, things, links)
        return things
    return _measure(scene, phrase, owners, named)


def _sense(scene: Scene, phrase: Phrase, owners: list[Node], named: list[Node], links: Links) -> str:
    """Which of its meanings a noun has here: the length of a rectangle is a side."""
    noun = phrase.noun
    latest = scene.recall(
        lambda thing: (
            kind(thing) in ("polygon", "circle", "region") or (noun == "length" and kind(thing) in ("line", "arc"))
        )
    )
    owner = owners[0] if owners else latest[0] if latest else None
    if noun == "length":
        return (
            "length"
            if owner is not None and kind(owner) == "polygon" and not (named and kind(named[0]) == "line")
            else "measured length"
        )
    if noun == "angle" and not named and not {"between", "at"} & {*links}:
        if ("by" in links and "inscribed" not in phrase.adjectives) or (
            owner is not None and kind(owner) in ("region", "arc")
        ):
            return "central angle"
        if "inscribed" in phrase.adjectives:
            return "inscribed angle"
        if owner is not None and kind(owner) in ("polygon", "name"):
            return "interior angle"
    if noun == "line" and not named and ("shaded" in phrase.adjectives or {"minor", "major"} & {*phrase.adjectives}):
        return "circular segment"
    if noun in ("angle", "side") and named and "tangent" in phrase.adjectives:
        return "tangent"
    return noun


def _as_part(scene: Scene, noun: str, thing: Node) -> Node:
    if noun.endswith("angle"):
        return nouns.cast(scene, "angle", thing)
    return term("Line", thing) if isinstance(thing, str) and noun in ("perpendicular bisector", "tangent") else thing


def _place(scene: Scene, things: list[Node], links: Links) -> None:
    """ "a point on AB", "a line through P"."""
    for word, linked in links.items():
        if word == "on":
            relate(scene, "on", things, linked, {})
        elif word in ("through", "from") and kind(things[0]) == "line":
            relate(scene, "passes through", things, linked, {})
        elif word not in ("at", "between", "by"):
            raise MeaningError("")


def _in_context(scene: Scene, thing: Node) -> Node:
    """ "In ABC" is in a triangle, and "in O" in a circle."""
    is_circle = kind(thing) == "point" and letters(thing)[0] in scene.layout.circles
    return measures.as_shape(scene, thing) if is_circle or kind(thing) == "name" else thing


def _pronoun(scene: Scene, phrase: Phrase, owners: list[Node], named: list[Node]) -> list[Node]:
    memory = scene.memory
    if phrase.noun == "variable":
        return named or owners or [only(sorted(scene.drawn_variables.union(*map(variables, scene.facts))), "variable")]
    if phrase.noun == "that":
        if memory.measure in roles.ROLES and memory.measure != "length":
            return roles.fill(scene, Phrase(memory.measure, determiner="the"), owners, [], {})
        return _measure(scene, Phrase(memory.measure or "value"), owners, [])
    if phrase.noun == "it":
        return list(memory.plural) if phrase.plural and memory.plural else [only(memory.mentioned[-1:])]
    free = not scene.has_figure and all(
        n.isdigit() or scene.is_unnamed(n) for x in memory.candidates for n in letters(x)
    )
    return parts.pick(scene, phrase, memory.candidates, alike=False, free=free)


def _between_two(scene: Scene, noun: str, links: Links, hosts: list[Node]) -> Node:
    if noun == "distance":
        return measures.distance(scene, *measures.two_ends({"of": hosts} | links))
    if not links:
        similar = scene.layout.stated("Similar")
        return Term("ScaleFactorOf", similar[-1] if similar else (term("Shape", "$1"), term("Shape", "$2")))
    return Term("ScaleFactorOf", tuple(measures.as_shape(scene, each) for each in measures.two_ends(links)))


def _measure(scene: Scene, phrase: Phrase, owners: list[Node], named: list[Node]) -> list[Node]:
    if phrase.noun not in measures.MEASURES:
        raise MeaningError("")
    default, measure = measures.MEASURES[phrase.noun]
    scene.memory.measure = phrase.noun
    labels = [letters(x)[0] if kind(x) == "point" else x for x in named if kind(x) == "point" or isinstance(x, str)]
    if named and not owners and (not labels or phrase.noun in ("length", "measure", "value", "sine", "cosine")):
        owners, labels = named, []  # "length AB", "area ABC"
    owners = owners or _implicit_owners(scene, default, phrase)
    values = [measure(scene, owner) for owner in owners]
    for label in labels:  # "the area A of the region"
        scene.state("Equals", only(values), label)
    return values


def _implicit_owners(scene: Scene, noun: str, phrase: Phrase) -> list[Node]:
    known = scene.recall(
        lambda thing: shapes.is_a(thing, noun) or (noun == "arc" and thing.head in circles.SLICES.values())
    )
    if phrase.plural and known:
        return list(sorted(known[:2], key=str))
    if noun == "figure" and phrase.determiner != "its":
        centres = [letters(each)[:1] for each in known if kind(each) == "region"]
        whole = [x for x in known if kind(x) != "circle" or (letters(x) not in centres and phrase.noun != "perimeter")]
        return [only(whole or known, "shape")] if known else [_last_resort(scene)]
    if known:
        return [known[0]]
    if noun in ("circle", "polygon"):
        return [shapes.the_shape(scene, noun)]
    if noun == "arc":
        return circles.the_arc(scene, new=False)
    if noun == "line" and scene.last_resort and not scene.has_figure:
        return refer(scene, Phrase("length"), [shapes.the_shape(scene, "rectangle")])
    if noun != "figure":
        raise MeaningError("it does not say of what")
    return [_last_resort(scene)]


def _last_resort(scene: Scene) -> Term:
    if not scene.last_resort:
        raise MeaningError("it does not say of what")
    return regions.whole_figure(scene)
