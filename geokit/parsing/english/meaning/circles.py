"""The parts of a circle: its centre, radii, chords, tangents, arcs and sectors."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.meaning import shapes
from geokit.parsing.english.meaning.incidence import as_line, put_on, touch, touch_as_drawn
from geokit.parsing.english.meaning.parts import Request
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    MeaningError,
    angle,
    ends,
    expect,
    kind,
    letters,
    line,
    name_of,
    only,
    point,
    term,
    without,
)

SLICES = {"sector": "Sector", "quadrant": "Sector", "semicircle": "Semicircle", "circular segment": "CircularSegment"}


def circle_of(thing: Term) -> Term:
    """The circle that a sector is part of."""
    return term("Circle", letters(thing)[0]) if thing.head in SLICES.values() else thing


def _centre(ask: Request) -> str:
    return only(letters(expect(circle_of(ask.owner), "circle")), "circle")


def _new_points(scene: Scene, circle: Term, count: int) -> list[str]:
    names = scene.invent(count)
    for name in names:
        scene.state("PointLiesOnCircle", name, circle)
    return names


def center(ask: Request) -> list[Node]:
    if kind(ask.owner) != "polygon":
        return [point(_centre(ask))]
    found = ask.scene.memory.known.setdefault(("center", ask.owner), point(ask.scene.invent(first="O")[0]))
    ask.scene.state("IsCenterOf", found, ask.owner)
    return [found]


def name_center(ask: Request, thing: Node) -> None:
    scene, name = ask.scene, name_of(thing)
    if kind(ask.owner) == "polygon":
        scene.memory.known["center", ask.owner] = point(name)
        scene.state("IsCenterOf", point(name), ask.owner)
    elif not letters(ask.owner) or name in scene.layout.circles:
        scene.circle(name)
    elif scene.is_unnamed(_centre(ask)):
        scene.memory.aliases[_centre(ask)] = name
    else:
        raise MeaningError(f"the circle's centre is {_centre(ask)}")


def radius(ask: Request) -> list[Node]:
    if through := ask.linked("to", "through", "at"):
        return [line(_centre(ask), name_of(each)) for each in through]
    return [term("RadiusOf", circle_of(ask.owner))]


def diameter(ask: Request) -> list[Node]:
    return [term("DiameterOf", expect(circle_of(ask.owner), "circle"))]


def name_segment(ask: Request, thing: Node) -> None:
    """As in "radius OA", "diameter AB", "chord CD"."""
    thing = as_line(ask.scene, thing)
    scene, noun, names = ask.scene, ask.phrase.noun, ends(thing)
    if ask.owner.head == "Semicircle" and noun == "diameter":
        scene.memory.aliases |= {old: new for old, new in zip(letters(ask.owner)[1:], names) if scene.is_unnamed(old)}
    if noun == "radius" and kind(ask.owner) == "circle" and scene.is_unnamed(_centre(ask)):
        scene.memory.aliases[_centre(ask)] = names[0]
    scene.state(f"Is{noun.title()}Of", thing, circle_of(ask.owner))


def chord(ask: Request) -> list[Node]:
    scene, circle = ask.scene, circle_of(ask.owner)
    known = [args[0] for args in scene.layout.stated("IsChordOf")]
    if not known or (ask.phrase.determiner == "a" and not scene.asking) or (ask.says("other") and len(known) == 1):
        if scene.has_figure:
            rim = scene.layout.circles.get(_centre(ask), [])
            drawn = [
                [name for name in names if name in rim] for names in scene.layout.lines if _centre(ask) not in names
            ]
            return ask.pick([line(*names) for names in drawn if len(names) == 2])
        known = [line(*scene.invent(2)) for _ in range(ask.phrase.number or 1 + ask.phrase.plural)]
        for each in known:
            scene.state("IsChordOf", each, circle)
        return known
    return ask.pick(known)


def tangent(ask: Request) -> list[Node]:
    scene, circle = ask.scene, expect(ask.owner, "circle")
    known = [args[0] for args in scene.layout.stated("Tangent")]
    starts = [name_of(each) for each in ask.linked("from", "through")]
    if contacts := [name_of(each) for each in ask.linked("at")]:
        found = [line(starts[0] if starts else scene.invent(first="T")[0], contact) for contact in contacts]
    elif known or scene.has_figure:
        known = known or touch_as_drawn(scene)
        return ask.pick([each for each in known if set(starts) <= set(letters(each))], alike=bool(starts))
    else:
        start = starts[0] if starts else scene.invent(first="P")[0]
        contacts = scene.invent(1 + ask.phrase.plural, first="T")
        found = [line(start, contact) for contact in contacts]
    for each, contact in zip(found, contacts):
        touch(scene, each, circle, contact)
    return list(found)


def name_tangent(ask: Request, thing: Node) -> None:
    contacts = [name_of(each) for each in ask.linked("at")]
    if len(contacts) > 1:
        contacts = [only([name for name in contacts if name in letters(thing)], "point")]
    for start in ask.linked("from") if not contacts else ():
        contacts = without(ends(thing), name_of(start))
    touch(ask.scene, thing, ask.owner, contacts[0] if len(contacts) == 1 else None)


def name_secant(ask: Request, thing: Node) -> None:
    names = letters(thing)
    if len(names) == 3:  # "secant PAB" starts outside
        put_on(ask.scene, names[1], line(names[0], names[2]))
        for name in names[1:]:
            put_on(ask.scene, name, ask.owner)
    else:
        ask.scene.state("Secant", expect(thing, "line"), ask.owner)


def contact(ask: Request) -> list[Node]:
    rim = ask.scene.layout.circles.get(_centre(ask), [])
    tangents = [letters(args[0]) for args in ask.scene.layout.stated("Tangent")]
    return ask.pick([point(name) for name in rim if any(name in names for names in tangents)])


def name_contact(ask: Request, thing: Node) -> None:
    name, layout = name_of(thing), ask.scene.layout
    put_on(ask.scene, name, ask.owner)
    for far, near, _ in layout.touching():
        if near == name:
            ask.scene.state("Tangent", line(far, near), ask.owner)


def central_angle(ask: Request) -> list[Node]:
    scene = ask.scene
    if kind(ask.owner) == "polygon":
        return [term("CentralAngleOf", ask.owner)]
    if ask.owner.head in SLICES.values():
        centre, a, b = letters(ask.owner)
    else:
        arcs = ask.linked("by") or ([ask.owner] if kind(ask.owner) == "arc" else None) or the_arc(scene, new=False)
        centre = only(letters(shapes.the_shape(scene, "circle")), "circle")
        a, *_, b = letters(only(arcs))
    return [angle(a, centre, b)]


def name_central_angle(ask: Request, thing: Node) -> None:
    names = letters(expect(thing, "angle"))
    if len(names) == 3 and kind(ask.owner) == "circle":
        name_center(ask, point(names[1]))
        for name in (names[0], names[2]) if not ask.scene.has_figure else ():
            put_on(ask.scene, name, ask.owner)
        ask.scene.mention(term("Arc", names[0], names[2]))


def inscribed_angle(ask: Request) -> list[Node]:
    scene = ask.scene
    if ("inscribed",) not in scene.memory.known:
        if scene.has_figure:
            raise MeaningError("it is not clear which inscribed angle is meant")
        a, *_, b = letters(only(ask.linked("by") or the_arc(scene, new=False)))
        (vertex,) = _new_points(scene, shapes.the_shape(scene, "circle"), 1)
        scene.memory.known["inscribed",] = angle(a, vertex, b)
    return [scene.memory.known["inscribed",]]


def name_inscribed_angle(ask: Request, thing: Node) -> None:
    names = letters(expect(thing, "angle"))
    for name in names if len(names) == 3 else ():
        put_on(ask.scene, name, circle_of(ask.owner))
    if len(names) == 3:
        ask.scene.mention(term("Arc", names[0], names[2]))


def the_arc(scene: Scene, *, new: bool, circle: Term | None = None) -> list[Node]:
    """The arc that was mentioned, that bounds the sector, or that the figure's two radii cut off."""
    known = scene.recall(lambda thing: kind(thing) == "arc" or thing.head in SLICES.values())
    if known and not new:
        return [known[0] if kind(known[0]) == "arc" else Term("Arc", letters(known[0])[1:])]
    chords = [args[0] for args in scene.layout.stated("IsChordOf")]
    if len(chords) == 1 and not new:
        return [Term("Arc", letters(chords[0]))]
    several = not scene.has_figure and not scene.recall(lambda thing: kind(thing) == "circle")
    circle = circle or shapes.the_shape(scene, "circle", new=several)
    if not scene.has_figure:
        return [scene.mention(term("Arc", *_new_points(scene, circle, 2)))]
    layout, centre = scene.layout, only(letters(circle), "circle")
    spokes = [name for name in layout.circles.get(centre, []) if layout.through(centre, name)]
    if len(spokes) != 2:
        labelled = [
            side.args[0] for side, _ in layout.stated("Equals") if isinstance(side, Term) and side.head == "MeasureOf"
        ]
        names = [letters(each) for each in labelled if kind(each) == "arc" or letters(each)[1:2] == (centre,)]
        spokes = list(only([(each[0], each[-1]) for each in names], "arc"))
    return [scene.mention(term("Arc", *spokes))]


def the_slice(scene: Scene, noun: str, names: tuple[str, ...], owner: Term | None, *, new: bool) -> Term:
    """A sector, semicircle or circular segment, with its centre first."""
    head = SLICES[noun]
    if len(names) == 3:
        centres = [name for name in names if name in scene.layout.circles] or [
            names[0] if names[0] == "O" else names[1]
        ]
        circle = scene.circle(centres[0])
        rim = without(names, centres[0])
    elif (known := scene.recall(lambda thing: thing.head == head)) and not new:
        return scene.mention(known[0])
    else:
        rim = list(letters(the_arc(scene, new=new and not scene.has_figure, circle=owner)[0]))
        circle = owner or shapes.the_shape(scene, "circle")
    centre = only(letters(circle), "circle")
    for name in rim:
        scene.state("PointLiesOnCircle", name, circle)
    if noun == "semicircle":
        scene.state("IsDiameterOf", line(rim[0], rim[-1]), circle)
    if noun == "quadrant":
        scene.state("Equals", term("MeasureOf", angle(rim[0], centre, rim[-1])), Fraction(90))
    return scene.mention(term(head, centre, rim[0], rim[-1]))


def circle_in(ask: Request) -> list[Node]:
    """The incircle or the circumcircle of a polygon, or its radius."""
    scene, inner = ask.scene, ask.phrase.noun.startswith("in")
    if (str(inner), ask.owner) not in scene.memory.known:
        scene.memory.known[str(inner), ask.owner] = shapes.the_shape(scene, "circle", new=True)
    circle = scene.memory.known[str(inner), ask.owner]
    name_circle_in(ask, circle)
    return [term("RadiusOf", circle) if ask.phrase.noun.endswith("radius") else circle]


def name_circle_in(ask: Request, thing: Node) -> None:
    circle = ask.scene.circle(only(letters(thing)))
    ask.scene.state("CircumscribedTo" if ask.phrase.noun.startswith("in") else "InscribedIn", ask.owner, circle)
