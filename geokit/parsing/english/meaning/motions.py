"""Folding, reflecting, rotating and translating. A motion is told by what it keeps equal."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.meaning import incidence, placements
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import as_shape, equate
from geokit.parsing.english.meaning.picking import Request
from geokit.parsing.english.meaning.relations import RelationMeaning, pairs_of, relation
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    angle,
    ends,
    expect,
    head,
    kind,
    letters,
    line,
    linked,
    name_of,
    only,
    paired,
    point,
    spelled,
    term,
    unclear,
)

_MOTION_WORDS = ("fold", "folded", "folding", "rotate", "rotated", "reflect", "reflected", "translate", "translated")
Pairs = list[tuple[str, str]]  # points, each with its image


def crease(ask: Request) -> Things:
    if ("about",) not in ask.discourse.known:
        raise unclear("crease")
    return [ask.discourse.known["about",]]


def name_crease(ask: Request, thing: Node) -> None:
    ask.discourse.known["about",] = expect(thing, "line")


def angle_of_rotation(ask: Request) -> Things:
    """The angle through which a point has gone to its image."""
    known = ask.discourse.known
    moved = [(str(key[1]), str(image)) for key, image in known.items() if key[0] == "image" and key[1] != image]
    if head(known.get(("motion",), "")) != "rotate" or not moved:
        raise MeaningError("nothing has been rotated")
    name, image = moved[0]
    return [angle(name, name_of(known["about",]), image)]


def _moving(motion: str) -> RelationMeaning:
    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        known = discourse.known
        if ("motion",) in known:  # a second one starts afresh
            for key in [key for key in known if key[0] in ("about", "by", "turning", "image")]:
                del known[key]
        for word in ("about", "by", "turning"):
            if word in links:
                known[word,] = only(links[word])
        if ("about",) not in known:
            raise MeaningError("it does not say about which point or along which line")
        moved = only(subjects)
        moved = as_shape(discourse, moved) if kind(moved) == "name" else expect(moved, "polygon", "line", "point")
        known["motion",] = term(motion, moved)
        for image in linked(links, "to"):
            _move_onto(discourse, moved, image)
        for name in letters(moved):  # B′ is where B goes
            if ("image", name) not in known and any(f"{name}'" in each for each in discourse.names):
                _move(discourse, name, f"{name}'")

    return state


relation("fold", "reflect", takes="about to")(_moving("fold"))
relation("rotate", takes="about by turning to")(_moving("rotate"))
relation("translate", takes="about by to")(_moving("translate"))


def _move_onto(discourse: Discourse, moved: Term, image: Node) -> None:
    if len(letters(moved)) != len(letters(image)):
        raise MeaningError(f"{spelled(image)} cannot be the image of {spelled(moved)}")
    for name, other in zip(letters(moved), letters(image)):
        _move(discourse, name, other)
    if kind(moved) == "polygon":
        discourse.state("Congruent", moved, discourse.polygon(moved.head, letters(image)))


def _move(discourse: Discourse, name: str, image: str) -> None:
    """State what the latest motion says of one point, alone and with those that it has moved before."""
    known = discourse.known
    if known.setdefault(("image", name), image) != image:
        raise MeaningError(f"{name} has two images")
    motion, about = expect(known["motion",], "quantity").head, known["about",]
    earlier = [
        (str(key[1]), str(known[key])) for key in known if key[0] == "image" and key[1] not in (name, known[key])
    ]
    if motion == "translate":
        _slide(discourse, name, image, about, earlier)
        return
    fixed = discourse.figure.along(about) if motion == "fold" else (name_of(about),)
    if (name in fixed) != (name == image) or (image in fixed and name != image):
        raise MeaningError("name the image with its vertices in corresponding order")
    if name == image:
        return
    if motion == "fold":
        _mirror(discourse, name, image, about)
    else:
        _turn(discourse, name, image, fixed[0], earlier)
    for other, other_image in earlier:
        if {other, other_image} != {name, image}:
            equate(discourse, [line(other, name)], [line(other_image, image)])
            for still in letters(about):
                _congruent(discourse, (other, name, still), (other_image, image, still))


def _congruent(discourse: Discourse, first: tuple[str, str, str], second: tuple[str, str, str]) -> None:
    if not any(c in discourse.figure.through(a, b) for a, b, c in (first, second)):
        discourse.state("Congruent", term("Triangle", *first), term("Triangle", *second))


def _mirror(discourse: Discourse, name: str, image: str, axis: Node) -> None:
    a, b = ends(axis)
    if {name, image} & {a, b} or name == image:
        raise MeaningError("a point of the line is its own image")
    _congruent(discourse, (a, b, name), (a, b, image))
    if not discourse.figure.placed(name, image, a, b):
        discourse.state("OppositeSides", name, image, line(a, b))


def _turn(discourse: Discourse, name: str, image: str, centre: str, earlier: Pairs) -> None:
    size = discourse.known.get(("by",))
    if isinstance(size, Term) and size.head == "Unit" and size.args[1] == "degree":
        size = size.args[0]
    if size == 180:
        discourse.state("IsMidpointOf", point(centre), line(name, image))
        return
    if isinstance(size, Fraction) and not 0 < size < 180:
        raise MeaningError("give the rotation as at most 180°")
    equate(discourse, [line(centre, name)], [line(centre, image)])
    turned = angle(name, centre, image)
    for other in [size] if size is not None else [angle(a, centre, b) for a, b in earlier[:1]]:
        equate(discourse, [turned], [other])
    if not discourse.figure.placed(centre, name, image):
        is_clockwise = discourse.known.get(("turning",)) == "clockwise"
        discourse.state("Anticlockwise", centre, *((image, name) if is_clockwise else (name, image)))


def _slide(discourse: Discourse, name: str, image: str, direction: Node, earlier: Pairs) -> None:
    start, end = ends(direction)
    if name == image:
        raise MeaningError("a translation moves every point")
    path = line(name, image)
    size = discourse.known.get(("by",))
    for other in [size] if size is not None else [line(*pair) for pair in earlier[:1]]:
        equate(discourse, [path], [other])
    along = discourse.figure.along(direction)
    if name == start:
        incidence.put_on(discourse, image, term("Ray", start, end))
    elif name == end:
        incidence.put_on(discourse, end, line(start, image))
    elif name in along and not discourse.has_figure:
        raise unclear("direction")
    for other, other_image in earlier:
        if not {name, other} <= set(along):
            discourse.state("Parallelogram", other, name, image, other_image)


@relation("lands", takes="at on")
def lands(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """As in "D falls on B", "D falls on BC at F" and, of a point that is an image already, "E falls on BC"."""
    motion = discourse.known.get(("motion",))
    if not isinstance(motion, Term):
        if objects and kind(objects[0]) != "point" and discourse.words.isdisjoint(_MOTION_WORDS):
            placements.on(discourse, subjects, objects, {})
            return
        raise MeaningError("nothing has been folded or rotated")
    images = [value for key, value in discourse.known.items() if key[0] == "image"]
    for thing, place in pairs_of(subjects, objects):
        name = name_of(thing)
        if kind(place) == "point":
            image, places = name_of(place), linked(links, "on")
        elif "at" in links:
            image, places = name_of(only(links["at"])), [place]
        elif name in images or name not in letters(motion.args[0]):
            placements.on(discourse, [thing], [place], {})
            continue
        else:
            image, places = str(discourse.known.get(("image", name)) or discourse.invent(first="P")[0]), [place]
        if name in images and name not in letters(motion.args[0]):
            raise MeaningError("two names are two points")
        for each in places:
            incidence.put_on(discourse, image, each)
        _move(discourse, name, image)


@relation("symmetric", takes="about")
def symmetric(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for (first, second), about in paired(pairs_of(subjects, objects), links["about"]):
        if len(letters(first)) != len(letters(second)) or not letters(first):
            raise MeaningError("name the points that match")
        for name, image in zip(letters(first), letters(second)):
            if name == image and name in letters(about):
                continue
            if kind(about) == "point":
                discourse.state("IsMidpointOf", about, line(name, image))
            else:
                _mirror(discourse, name, image, about)
        if len(letters(first)) > 2:
            discourse.state("Congruent", as_shape(discourse, first), as_shape(discourse, second))
