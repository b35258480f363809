"""Nouns that play a part in something else. Each says what owns it, how to find it, and what naming it states."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from geokit.language import Node, Term
from geokit.parsing.english.meaning import angles, cevians, circles, incidence, motions, part_names, parts, shapes
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import as_shape, quantity
from geokit.parsing.english.meaning.picking import Request, pick
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    all_letters,
    as_angle,
    end_to_end,
    ends,
    expect,
    is_among,
    kind,
    letters,
    linked,
    name_of,
    only,
    point,
    sides,
    spelled,
    term,
    unclear,
)
from geokit.parsing.english.syntax import Phrase


def _needs_a_name(ask: Request, *_: Node) -> Things:
    raise unclear(ask.phrase.noun)


def _is_evident(ask: Request, thing: Node) -> None:
    """Naming it adds nothing: "side AB"."""
    ask.discourse.memory.used.append(expect(thing, "line", "point", "angle"))


def _equals_it(ask: Request, thing: Node) -> None:
    (found,) = ROLES[ask.phrase.noun].find(ask)
    ask.discourse.state("Equals", quantity(ask.discourse, thing), quantity(ask.discourse, found))


class Role(NamedTuple):
    owners: str  # the nouns that can own it; the first is invented when there is none
    find: Callable[[Request], Things] = _needs_a_name
    name: Callable[[Request, Node], object] = _is_evident

    @property
    def nouns(self) -> list[str]:
        return [owner.replace("-", " ") for owner in self.owners.split()]


def _rest_of(whole: int) -> Callable[[Request], Things]:
    def find(ask: Request) -> Things:
        size = quantity(ask.discourse, ask.owner)
        ask.discourse.state("LessThan", size, Fraction(whole))  # the rest is an angle too
        return [term("Sub", Fraction(whole), size)]

    return find


def _extension(ask: Request) -> Things:
    segment = ask.owner
    for end in ask.linked_points("beyond"):
        segment = incidence.towards(ask.discourse, segment, end)
    return [term("Extension", segment)]


def _ends(ask: Request) -> Things:
    segment = incidence.as_drawn(ask.discourse, ask.owner)
    return ask.pick([point(name) for name in ends(segment)])


def _name_end(ask: Request, thing: Node) -> None:
    discourse = ask.discourse
    if name_of(thing) not in letters(ask.owner) and not discourse.has_figure:
        segment = incidence.as_drawn(discourse, ask.owner)
        loose = [end for end in ends(segment) if discourse.is_unnamed(end)]
        discourse.rename(only(loose[:1], "end"), name_of(thing))


ROUND = "circle sector semicircle circular-segment"
ROLES = {
    "side": Role("polygon", parts.side),
    "vertex": Role("polygon", parts.vertex, part_names.name_vertex),
    "diagonal": Role("quadrilateral polygon", parts.diagonal),
    "length": Role("rectangle parallelogram", parts.length, _equals_it),
    "width": Role("rectangle parallelogram", parts.width, _equals_it),
    "dimension": Role("rectangle parallelogram", parts.dimensions),
    "hypotenuse": Role("triangle", parts.hypotenuse, part_names.name_hypotenuse),
    "leg": Role("triangle quadrilateral", parts.leg, part_names.name_leg),
    "base": Role("triangle quadrilateral", parts.base, part_names.name_base),
    "apothem": Role("polygon", parts.apothem, _equals_it),
    "interior angle": Role("polygon", angles.inner_angle),
    "exterior angle": Role("polygon", angles.exterior_angle, part_names.name_exterior_angle),
    "remote angle": Role("triangle", angles.remote_angle),
    "base angle": Role("triangle trapezoid", angles.base_angle, part_names.name_base_angle),
    "vertex angle": Role("triangle", angles.vertex_angle, part_names.name_vertex_angle),
    "altitude": Role("triangle quadrilateral", cevians.altitude, cevians.name_altitude),
    "median": Role("triangle quadrilateral", cevians.median, cevians.name_median),
    "midsegment": Role("trapezoid triangle quadrilateral", cevians.midsegment, cevians.name_midsegment),
    "bisector": Role("triangle angle line polygon", cevians.bisector, cevians.name_bisector),
    "perpendicular bisector": Role(
        "triangle line", cevians.perpendicular_bisector, cevians.name_perpendicular_bisector
    ),
    "perpendicular": Role("", cevians.perpendicular, cevians.name_perpendicular),
    "midpoint": Role("line arc", cevians.midpoint, cevians.name_midpoint),
    "end": Role("line quantity", _ends, _name_end),
    "cevian": Role("triangle", name=cevians.name_cevian),
    "crease": Role("", motions.crease, motions.name_crease),
    "angle of rotation": Role("", motions.angle_of_rotation, _equals_it),
    "foot": Role("line", cevians.foot, cevians.name_foot),
    "centroid": Role("triangle", *cevians.centre("IsCentroidOf")),
    "incenter": Role("triangle", *cevians.centre("IsIncenterOf")),
    "circumcenter": Role("triangle", *cevians.centre("IsCircumcenterOf")),
    "orthocenter": Role("triangle", *cevians.centre("IsOrthocenterOf")),
    "extension": Role("line", _extension, _needs_a_name),
    "complement": Role("angle quantity", _rest_of(90), _equals_it),
    "supplement": Role("angle quantity", _rest_of(180), _equals_it),
    "center": Role(f"{ROUND} polygon", circles.center, circles.name_center),
    "radius": Role(f"{ROUND} polygon", circles.radius, circles.name_segment),
    "diameter": Role(ROUND, circles.diameter, circles.name_segment),
    "chord": Role(ROUND, circles.chord, circles.name_segment),
    "tangent": Role("circle", circles.tangent, circles.name_tangent),
    "secant": Role("circle", circles.secant, circles.name_secant),
    "point of tangency": Role("circle", circles.contact, circles.name_contact),
    "central angle": Role(f"{ROUND} arc polygon", circles.central_angle, circles.name_central_angle),
    "inscribed angle": Role(ROUND, circles.inscribed_angle, circles.name_inscribed_angle),
    "incircle": Role("triangle polygon", circles.circle_in, circles.name_circle_in),
    "circumcircle": Role("triangle polygon", circles.circle_in, circles.name_circle_in),
    "inradius": Role("triangle polygon", circles.circle_in, _equals_it),
    "circumradius": Role("triangle polygon", circles.circle_in, _equals_it),
}
_FROM_A_VERTEX = ("altitude", "median", "bisector", "perpendicular bisector")
_SAID_OF_ANY = ("vertex", "end", *(noun for noun, role in ROLES.items() if role.name is _is_evident))  # "side AB"
_RANKED = ("altitude", "median", "exterior angle")


def fill(discourse: Discourse, phrase: Phrase, owners: Things, things: Things, links: Links) -> Things:
    """The things that play a role. If they are named, state that they play it."""
    role = ROLES[phrase.noun]
    if phrase.noun == "remote angle":  # it is the exterior angle's in words, but the triangle's in fact
        owners = []
    wholes = [_as_owner(discourse, phrase.noun, owner) for owner in owners]
    if phrase.noun == "midpoint" and phrase.determiner == "its" and kind(discourse.memory.subject) == "line":
        wholes = wholes or [expect(discourse.memory.subject, "line")]
    if phrase.noun in ("tangent", "chord") and phrase.says("common"):
        wholes = wholes or discourse.mentioned("circle") or shapes.drawn_shapes(discourse, "circle")
        if len(wholes) != 2:
            raise unclear("pair of circles")
        things = things or [circles.common(discourse, phrase.noun, wholes)]
    is_of_each = phrase.noun == "center" or (phrase.noun in ("radius", "diameter") and not discourse.has_figure)
    if is_of_each and phrase.plural and not wholes and not things:
        wholes = [expect(each, "circle") for each in discourse.as_told(discourse.mentioned("circle"))]
    if not things:
        if not (wholes or links):
            _require_one_owner(discourse, phrase)
        wholes = wholes or [_implicit_owner(discourse, phrase.noun, None, links)]
        if phrase.says("largest", "smallest") and phrase.noun in _RANKED:
            return _ranked(discourse, phrase, wholes, links)
        if len(wholes) > 1:
            phrase = phrase._replace(plural=False, number=None)  # one of each
        return [thing for owner in wholes for thing in role.find(Request(discourse, phrase, owner, links))]
    if phrase.noun == "midpoint" and not discourse.has_figure:
        _require_named_segments(discourse, phrase, wholes)
    elif phrase.noun == "diagonal":
        _require_diagonals(discourse, things)
    elif phrase.noun == "side":
        _require_sides(discourse, things)
    if phrase.noun in _SAID_OF_ANY and not wholes:
        discourse.memory.used += things
        return things
    if phrase.noun == "center" and len(things) < len(wholes) == 2 and not discourse.has_figure:
        discourse.known["concentric",] = term("Pair", *wholes)
        wholes = wholes[:1]
    if len(wholes) > 1 and len(things) not in (1, len(wholes)):
        raise MeaningError("the two lists do not match")
    if len(things) == len(wholes) > 1 and phrase.noun == "midpoint":
        wholes = _as_drawn(discourse, things, wholes)
        _note_order(discourse, things, wholes)
    for at in range(max(len(things), len(wholes))):
        turn = at % len(things)
        thing = things[turn]
        own = links | {word: [objects[turn]] for word, objects in links.items() if len(objects) == len(things)}
        owner = wholes[at % len(wholes)] if wholes else _implicit_owner(discourse, phrase.noun, thing, own)
        role.name(Request(discourse, phrase, owner, own), thing)
    if phrase.noun in ("secant", "tangent"):  # "secant PAB" is a line
        return [end_to_end(letters(each)) if len(letters(each)) > 2 else each for each in things]
    return things


def _require_one_owner(discourse: Discourse, phrase: Phrase) -> None:
    """After two separate shapes, "find the diagonal" may be of either."""
    is_asked = discourse.asking and phrase.size is None and not phrase.predicates
    if not is_asked or discourse.has_figure or phrase.determiner != "the" or phrase.plural:
        return
    owners = discourse.recall(lambda each: kind(each) in ("polygon", "circle") and can_own(phrase.noun, each))
    if ROLES[phrase.noun].nouns[:1] == ["circle"]:
        owners = [each for each in owners if kind(each) == "circle"]
    if len(owners) > 1 and set(letters(owners[0])).isdisjoint(letters(owners[1])):
        raise MeaningError(f"it is not clear whose {phrase.noun} is meant")


def _require_named_segments(discourse: Discourse, phrase: Phrase, segments: list[Term]) -> None:
    """A polygon whose vertices are told apart has no "midpoint of a side"."""
    is_any = any(isinstance(item, Phrase) and item.determiner == "a" and not item.names for _, item in phrase.links)
    if is_any and not discourse.are_unnamed(list(segments)):
        raise unclear("side")


def _require_diagonals(discourse: Discourse, segments: Things) -> None:
    for segment in segments:
        polygons = [letters(each) for each in discourse.mentioned("polygon") if {*letters(segment)} < {*letters(each)}]
        if polygons and not discourse.has_figure and all(is_among(segment, sides(each)) for each in polygons):
            raise MeaningError(f"{spelled(segment)} is a side")


def _require_sides(discourse: Discourse, segments: Things) -> None:
    for segment in segments:
        polygons = [letters(each) for each in discourse.mentioned("polygon") if {*letters(segment)} < {*letters(each)}]
        is_a_side = any(is_among(segment, sides(each)) for each in polygons)
        if kind(segment) == "line" and polygons and not is_a_side and not discourse.has_figure:
            raise MeaningError(f"{spelled(segment)} is a diagonal")


def _ranked(discourse: Discourse, phrase: Phrase, wholes: list[Term], links: Links) -> Things:
    """The longest altitude is one of all the altitudes, which are found first."""
    if phrase.noun == "exterior angle":  # the largest is beside the smallest interior angle
        opposites = {"largest": "smallest", "smallest": "largest"}
        phrase = phrase._replace(adjectives=tuple(opposites.get(word, word) for word in phrase.adjectives))
        return angles.exterior_angle(Request(discourse, phrase, only(wholes), links))
    every = fill(discourse, Phrase(phrase.noun, plural=True, determiner="the"), list(wholes), [], links)
    return pick(discourse, phrase, every, free=False)


def _as_drawn(discourse: Discourse, middles: Things, segments: list[Term]) -> list[Term]:
    """Which of "the legs" has which midpoint: the figure knows."""
    found = []
    for middle in map(name_of, middles):
        homes = [each for each in segments if middle in discourse.figure.through(*letters(each)[:2])]
        if len(homes) != 1:
            return segments
        found += homes
    return found


def _note_order(discourse: Discourse, middles: Things, segments: list[Term]) -> None:
    """Of "the midpoints of the sides", a triangle's are opposite its vertices in turn. Two have no usual order."""
    names = all_letters(*middles)
    tells_apart = any(len(name) > 1 and names.intersection(name) and set(name) != names for name in discourse.names)
    if ("unordered", *segments) not in discourse.known or not tells_apart:
        return
    if len(segments) == 2:
        raise MeaningError(f"say which of {' and '.join(map(spelled, segments))} has which midpoint")
    discourse.memory.notes.append(f"Took the midpoints to be those of {', '.join(map(spelled, segments))}, in turn.")


def can_own(noun: str, thing: Node) -> bool:
    return any(kind(thing) == owner or shapes.is_a(thing, owner) for owner in ROLES[noun].nouns)


def _as_owner(discourse: Discourse, noun: str, owner: Node) -> Term:
    if "line" in ROLES[noun].nouns:
        owner = incidence.as_drawn(discourse, owner)
    if kind(owner) == "name" and "angle" in ROLES[noun].nouns:
        owner = as_angle(owner)
    elif kind(owner) in ("name", "point"):
        owner = as_shape(discourse, owner)
    elif kind(owner) == "angle" and not can_own(noun, owner):  # "∠ABC" for △ABC
        owner = discourse.polygon("Triangle", letters(owner))
    elif not isinstance(owner, Term):
        owner = term("Unit", owner, "degree", Fraction(1))
    if not can_own(noun, owner):
        raise MeaningError(f"a {kind(owner)} has no {noun}")
    return owner


def _implicit_owner(discourse: Discourse, noun: str, thing: Node | None, links: Links) -> Term:
    """What "the hypotenuse" is the hypotenuse of: the latest shape that fits, else the figure's."""
    if not ROLES[noun].owners or noun == "foot":
        return term("Shape", "$")
    usual = ROLES[noun].nouns[0]
    objects = linked(links, *links)
    for each in objects:
        if kind(each) == "name" or (kind(each) in ("circle", "polygon") and can_own(noun, each)):
            return _as_owner(discourse, noun, each)

    mentioned = discourse.recall(lambda each: can_own(noun, each))
    mentioned = [each for each in mentioned if kind(each) == usual or kind(each) not in ("line", "angle")]
    if usual == "circle" and noun != "central angle":
        mentioned.sort(key=lambda each: kind(each) == "polygon")
    if thing is not None and noun in _FROM_A_VERTEX and len(letters(thing)) == 2:
        for triangle in mentioned + shapes.drawn_shapes(discourse, "triangle"):
            if cevians.crosses(discourse, thing, triangle):
                return shapes.declare(discourse, triangle)
    points = all_letters(*objects, thing or "")
    if usual == "circle" and points:
        centres = [centre for centre, rim in discourse.figure.circles.items() if points <= {centre, *rim}]
        if centres:
            return discourse.circle(max(centres, key=lambda centre: term("Circle", centre) in mentioned))
    if mentioned:
        return max(mentioned, key=lambda each: len(points & set(letters(each))))
    return _drawn_owner(discourse, noun, thing)


def _drawn_owner(discourse: Discourse, noun: str, thing: Node | None) -> Term:
    usual = ROLES[noun].nouns[0]
    if noun == "midpoint" and thing is not None:  # of the one line that the figure has it inside
        middle = name_of(thing)
        around = [names for names in discourse.figure.placed_lines if middle in names[1:-1]]
        return end_to_end(only(around, "segment"))
    if usual in ("line", "angle"):
        raise MeaningError(f"it is not clear whose {noun} is meant")
    for outline in shapes.drawn_shapes(discourse, "polygon"):
        fits = can_own(noun, outline) and outline.head != "Triangle" and usual != "circle"
        if fits or (noun in ("midsegment", "radius") and not discourse.figure.circles):
            return shapes.declare(discourse, outline)
    return shapes.the_shape(discourse, usual)
