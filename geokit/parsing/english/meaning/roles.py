"""Nouns that play a part in something else. Each says what owns it, how to find it, and what naming it states."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from geokit.language import Node, Term
from geokit.parsing.english.meaning import cevians, circles, parts, shapes
from geokit.parsing.english.meaning.measures import as_shape, quantity
from geokit.parsing.english.meaning.parts import Request
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    all_letters,
    expect,
    kind,
    letters,
    name_of,
    only,
    term,
)
from geokit.parsing.english.syntax import Phrase


def _needs_a_name(ask: Request, *_: Node) -> list[Node]:
    raise MeaningError(f"it is not clear which {ask.phrase.noun} is meant")


def _is_evident(ask: Request, thing: Node) -> None:
    """Naming it adds nothing: "side AB"."""
    ask.scene.memory.used.append(expect(thing, "line", "point", "angle"))


def _equals_it(ask: Request, thing: Node) -> None:
    (found,) = ROLES[ask.phrase.noun].find(ask)
    ask.scene.state("Equals", quantity(ask.scene, thing), quantity(ask.scene, found))


class Role(NamedTuple):
    owners: str  # the nouns that can own it; the first is invented when there is none
    find: Callable[[Request], list[Node]] = _needs_a_name
    name: Callable[[Request, Node], object] = _is_evident


def _rest_of(whole: int) -> Callable[[Request], list[Node]]:
    return lambda ask: [term("Sub", Fraction(whole), quantity(ask.scene, ask.owner))]


ROUND = "circle sector semicircle circular-segment"
ROLES = {
    "side": Role("polygon", parts.side),
    "vertex": Role("polygon", parts.vertex),
    "diagonal": Role("quadrilateral polygon", parts.diagonal),
    "length": Role("rectangle parallelogram", parts.length, _equals_it),
    "width": Role("rectangle parallelogram", parts.width, _equals_it),
    "dimension": Role("rectangle parallelogram", parts.dimensions),
    "hypotenuse": Role("triangle", parts.hypotenuse, parts.name_hypotenuse),
    "leg": Role("triangle quadrilateral", parts.leg, parts.name_leg),
    "base": Role("triangle quadrilateral", parts.base, parts.name_base),
    "apothem": Role("polygon", parts.measured("ApothemOf"), _equals_it),
    "interior angle": Role("polygon", parts.inner_angle),
    "exterior angle": Role("polygon", parts.exterior_angle, parts.name_exterior_angle),
    "remote angle": Role("triangle", parts.remote_angle),
    "base angle": Role("triangle trapezoid", parts.base_angle, parts.name_base_angle),
    "vertex angle": Role("triangle", parts.vertex_angle, parts.name_vertex_angle),
    "altitude": Role("triangle quadrilateral", cevians.altitude, cevians.name_altitude),
    "median": Role("triangle quadrilateral", cevians.median, cevians.name_median),
    "midsegment": Role("trapezoid triangle quadrilateral", cevians.midsegment, cevians.name_midsegment),
    "bisector": Role("triangle angle line polygon", cevians.bisector, cevians.name_bisector),
    "perpendicular bisector": Role(
        "triangle line", cevians.perpendicular_bisector, cevians.name_perpendicular_bisector
    ),
    "perpendicular": Role("", cevians.perpendicular, cevians.name_perpendicular),
    "midpoint": Role("line arc", cevians.midpoint, cevians.name_midpoint),
    "foot": Role("line", name=cevians.name_foot),
    "centroid": Role("triangle", *cevians.centre("IsCentroidOf")),
    "incenter": Role("triangle", *cevians.centre("IsIncenterOf")),
    "circumcenter": Role("triangle", *cevians.centre("IsCircumcenterOf")),
    "orthocenter": Role("triangle", *cevians.centre("IsOrthocenterOf")),
    "extension": Role("line", lambda ask: [term("Extension", ask.owner)], _needs_a_name),
    "complement": Role("angle quantity", _rest_of(90), _equals_it),
    "supplement": Role("angle quantity", _rest_of(180), _equals_it),
    "center": Role(f"{ROUND} polygon", circles.center, circles.name_center),
    "radius": Role(f"{ROUND} polygon", circles.radius, circles.name_segment),
    "diameter": Role(ROUND, circles.diameter, circles.name_segment),
    "chord": Role(ROUND, circles.chord, circles.name_segment),
    "tangent": Role("circle", circles.tangent, circles.name_tangent),
    "secant": Role("circle", name=circles.name_secant),
    "point of tangency": Role("circle", circles.contact, circles.name_contact),
    "central angle": Role(f"{ROUND} arc polygon", circles.central_angle, circles.name_central_angle),
    "inscribed angle": Role(ROUND, circles.inscribed_angle, circles.name_inscribed_angle),
    "incircle": Role("triangle polygon", circles.circle_in, circles.name_circle_in),
    "circumcircle": Role("triangle polygon", circles.circle_in, circles.name_circle_in),
    "inradius": Role("triangle polygon", circles.circle_in, _equals_it),
    "circumradius": Role("triangle polygon", circles.circle_in, _equals_it),
}
_FROM_A_VERTEX = ("altitude", "median", "bisector", "perpendicular bisector")


def fill(scene: Scene, phrase: Phrase, owners: list[Node], things: list[Node], links: Links) -> list[Node]:
    """The things that play a role. If they are named, state that they play it."""
    role = ROLES[phrase.noun]
    if phrase.noun == "remote angle":  # it is the exterior angle's in words, but the triangle's in fact
        owners = []
    wholes = [_as_owner(scene, phrase.noun, owner) for owner in owners]
    if not things:
        wholes = wholes or [_implicit_owner(scene, phrase, None, links)]
        single = phrase._replace(plural=False, number=None) if len(wholes) > 1 else phrase
        return [thing for owner in wholes for thing in role.find(Request(scene, single, owner, links))]
    if role.name is _is_evident and not wholes:
        scene.memory.used += things
        return things
    if len(wholes) > 1 and len(things) not in (1, len(wholes)):
        raise MeaningError("the two lists do not match")
    if len(things) == len(wholes) > 1 and phrase.noun == "midpoint":
        wholes = _as_drawn(scene, things, wholes)
    for at in range(max(len(things), len(wholes))):
        thing = things[at % len(things)]
        own = {word: [linked[at]] if len(linked) == len(things) else linked for word, linked in links.items()}
        owner = wholes[at % len(wholes)] if wholes else _implicit_owner(scene, phrase, thing, own)
        role.name(Request(scene, phrase, owner, own), thing)
    return things


def _as_drawn(scene: Scene, middles: list[Node], segments: list[Term]) -> list[Term]:
    """Which of "the legs" has which midpoint: the figure knows."""
    homes = [
        [each for each in segments if name_of(middle) in scene.layout.through(*letters(each)[:2])] for middle in middles
    ]
    return [home[0] for home in homes] if all(len(home) == 1 for home in homes) else segments


def can_own(noun: str, thing: Node) -> bool:
    owners = (owner.replace("-", " ") for owner in ROLES[noun].owners.split())
    return any(kind(thing) == owner or shapes.is_a(thing, owner) for owner in owners)


def _as_owner(scene: Scene, noun: str, owner: Node) -> Term:
    if kind(owner) == "name" and can_own(noun, term("Angle", "A")):
        owner = Term("Angle", letters(owner))
    elif kind(owner) in ("name", "point") or (kind(owner) == "angle" and not can_own(noun, owner)):
        owner = as_shape(scene, Term("Name", letters(owner)) if kind(owner) == "angle" else owner)  # "∠ABC" for △ABC
    elif not isinstance(owner, Term):
        owner = term("Unit", owner, "degree", Fraction(1))
    if not can_own(noun, owner):
        raise MeaningError(f"a {kind(owner)} has no {noun}")
    return owner


def _implicit_owner(scene: Scene, phrase: Phrase, thing: Node | None, links: Links) -> Term:
    """What "the hypotenuse" is the hypotenuse of: the latest shape that fits, else the figure's."""
    nouns = [noun.replace("-", " ") for noun in ROLES[phrase.noun].owners.split()]
    if not nouns:
        return term("Shape", "$")
    linked = [each for things in links.values() for each in things]
    for each in linked:
        if kind(each) in ("circle", "polygon", "name") and (kind(each) == "name" or can_own(phrase.noun, each)):
            return _as_owner(scene, phrase.noun, each)
    mentioned = scene.recall(
        lambda each: can_own(phrase.noun, each) and (kind(each) not in ("line", "angle") or kind(each) == nouns[0])
    )
    mentioned.sort(key=lambda each: kind(each) == "polygon" and nouns[0] == "circle" and phrase.noun != "central angle")
    if thing is not None and phrase.noun in _FROM_A_VERTEX and len(letters(thing)) == 2:
        for triangle in [*mentioned, *shapes.drawn_shapes(scene, "triangle")]:
            if cevians.crosses(scene, thing, triangle):
                return shapes.declare(scene, triangle)
    points = set().union(*(all_letters(each) for each in [*linked, thing or ""]))
    if nouns[0] == "circle" and (
        rims := [c for c, rim in scene.layout.circles.items() if points and points <= {c, *rim}]
    ):
        return scene.circle(next((c for c in rims if term("Circle", c) in mentioned), rims[0]))
    if mentioned:
        return max(mentioned, key=lambda each: len(points & set(letters(each))))
    if phrase.noun == "midpoint" and thing is not None:  # of the one line that the figure has it inside
        through = only(
            [names for names in scene.layout.lines if name_of(thing) in names[1:-1] and scene.layout.placed(*names)],
            "segment",
        )
        return term("Line", through[0], through[-1])
    if nouns[0] in ("line", "angle"):
        raise MeaningError(f"it is not clear whose {phrase.noun} is meant")
    outline = shapes.drawn_shapes(scene, "polygon")
    if outline and can_own(phrase.noun, outline[0]) and len(letters(outline[0])) != 3 and nouns[0] != "circle":
        return shapes.declare(scene, outline[0])
    if phrase.noun in ("midsegment", "radius") and outline and not scene.layout.circles:
        return shapes.declare(scene, outline[0])
    return shapes.the_shape(scene, nouns[0])
