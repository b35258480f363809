"""The parts of a circle: its centre, radii, chords, tangents, arcs and sectors."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.meaning import shapes
from geokit.parsing.english.meaning.arrangement import Arrangement
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.incidence import as_line, put_all_on, put_on, touch, touch_as_drawn
from geokit.parsing.english.meaning.picking import Request
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    all_letters,
    angle,
    as_arc,
    centre_of,
    end_to_end,
    ends,
    expect,
    head,
    is_among,
    kind,
    letters,
    line,
    name_of,
    only,
    point,
    spelled,
    term,
    unclear,
    whole_line,
    without,
)

SLICES = {"sector": "Sector", "quadrant": "Sector", "semicircle": "Semicircle", "circular segment": "CircularSegment"}


def circle_of(thing: Term) -> Term:
    """The circle that a sector is part of."""
    return term("Circle", letters(thing)[0]) if thing.head in SLICES.values() else thing


def arc_of(thing: Term) -> Term:
    """The arc that bounds a sector."""
    return thing if kind(thing) == "arc" else Term("Arc", letters(thing)[1:])


def _centre(ask: Request) -> str:
    return centre_of(expect(circle_of(ask.owner), "circle"))


def _new_points(discourse: Discourse, circle: Term, count: int) -> list[str]:
    names = discourse.invent(count)
    put_all_on(discourse, names, circle)
    return names


def center(ask: Request) -> Things:
    if kind(ask.owner) != "polygon":
        return [point(_centre(ask))]
    found = ask.discourse.known.setdefault(("center", ask.owner), point(ask.discourse.invent(first="O")[0]))
    ask.discourse.state("IsCenterOf", found, ask.owner)
    return [found]


def name_center(ask: Request, thing: Node) -> None:
    discourse = ask.discourse
    name = name_of(thing)
    if kind(ask.owner) == "polygon":
        discourse.known["center", ask.owner] = point(name)
        discourse.state("IsCenterOf", point(name), ask.owner)
    elif not letters(ask.owner) or name in discourse.figure.circles:
        discourse.circle(name)
    elif discourse.is_unnamed(_centre(ask)):
        discourse.rename(_centre(ask), name)
    else:
        raise MeaningError(f"the circle's centre is {_centre(ask)}")


def radius(ask: Request) -> Things:
    if through := ask.linked_points("to", "through", "at"):
        return [line(_centre(ask), name) for name in through]
    return [term("RadiusOf", circle_of(ask.owner))]


def diameter(ask: Request) -> Things:
    return [term("DiameterOf", expect(circle_of(ask.owner), "circle"))]


def name_segment(ask: Request, thing: Node) -> None:
    """As in "radius OA", "diameter AB", "chord CD"."""
    discourse = ask.discourse
    noun = ask.phrase.noun
    segment = as_line(discourse, thing)
    names = ends(segment)
    if ask.owner.head == "Semicircle" and noun == "diameter":
        for old, new in zip(letters(ask.owner)[1:], names):
            if discourse.is_unnamed(old):
                discourse.rename(old, new)
    if noun == "radius" and kind(ask.owner) == "circle" and discourse.is_unnamed(_centre(ask)):
        discourse.rename(_centre(ask), names[0])
    discourse.state(f"Is{noun.title()}Of", segment, circle_of(ask.owner))


def chord(ask: Request) -> Things:
    discourse = ask.discourse
    figure = discourse.figure
    known = figure.subjects("IsChordOf")
    is_new = (ask.phrase.determiner == "a" and not discourse.asking) or (ask.says("other") and len(known) == 1)
    if known and not is_new:
        return ask.pick(known)
    arcs = discourse.mentioned("arc", *SLICES.values())
    if len(arcs) == 1 and ask.phrase.determiner in ("the", "its") and not (ask.phrase.plural or discourse.has_figure):
        discourse.state("IsChordOf", end_to_end(letters(arc_of(arcs[0]))), circle_of(ask.owner))
        return [end_to_end(letters(arc_of(arcs[0])))]
    if discourse.has_figure:
        centre = _centre(ask)
        rim = figure.circles.get(centre, [])
        on_rim = [[name for name in names if name in rim] for names in figure.lines if centre not in names]
        return ask.pick([line(*names) for names in on_rim if len(names) == 2])
    chords: Things = [line(*discourse.invent(2)) for _ in range(ask.phrase.least)]
    for each in chords:
        discourse.state("IsChordOf", each, circle_of(ask.owner))
    return chords


def common(discourse: Discourse, noun: str, pair: list[Term]) -> Term:
    """The chord that two circles share, or a tangent from its point on the one to its point on the other."""
    if discourse.has_figure:
        raise unclear(noun)
    if ("common", noun) not in discourse.known:
        first, second = (discourse.figure.circles.get(centre_of(each), []) for each in pair)
        crossings = [name for name in first if name in second and noun == "chord"]
        names = (crossings + discourse.invent(2, first="T"))[:2]
        for name, circle in zip(names, pair):
            put_on(discourse, name, circle)
        discourse.known["common", noun] = line(*names)
    return expect(discourse.known["common", noun], "line")


def tangent(ask: Request) -> Things:
    discourse = ask.discourse
    figure = discourse.figure
    circle = expect(ask.owner, "circle")
    known = figure.subjects("Tangent")
    passed = ask.linked_points("from", "through")
    contacts = ask.linked_points("at") or [name for name in passed if name in figure.circles.get(spelled(circle), ())]
    starts = without(passed, *contacts)
    _note_start(ask)
    if contacts:
        drawn = {at: segment for segment, at, _ in figure.touching() if not starts}
        found: Things = []
        for contact in contacts:
            found.append(drawn.get(contact) or line((starts or discourse.invent(first="T"))[0], contact))
    elif discourse.has_figure or (known and not (ask.phrase.determiner == "a" and not discourse.asking)):
        known = [each for each in known if set(starts) <= set(figure.along(each))] or touch_as_drawn(discourse)
        return ask.pick([each for each in known if set(starts) <= set(figure.along(each))], alike=bool(starts))
    else:
        start, *_ = starts or _points_off(discourse) or discourse.invent(first="P")
        contacts = discourse.invent(2 if ask.phrase.plural else 1, first="T")
        found = [line(start, contact) for contact in contacts]
    for each, contact in zip(found, contacts):
        touch(discourse, each, circle, contact)
    return [whole_line(each) for each in found]


def _note_start(ask: Request) -> None:
    for start in ask.linked("from"):
        ask.discourse.known["from",] = start


def _points_off(discourse: Discourse) -> list[str]:
    """The point of "from a point P, ...", which is said before the line that starts there."""
    start = discourse.known.get(("from",))
    return [] if start is None else [name_of(start)]


def secant(ask: Request) -> Things:
    starts = ask.linked_points("from", "through") or _points_off(ask.discourse)
    if ask.discourse.has_figure or ask.phrase.determiner != "a":
        raise unclear("secant")
    return [whole_line(line(only(starts, "point"), *ask.discourse.invent(first="S")))]


def name_tangent(ask: Request, thing: Node) -> None:
    contacts = ask.linked_points("at")
    _note_start(ask)
    if kind(thing) == "name":  # "DAE is a tangent"
        if not contacts and ask.discourse.figure.rims_through(letters(thing)[1:2]):
            contacts = [letters(thing)[1]]
        thing = as_line(ask.discourse, thing)
    if len(contacts) > 1:
        contacts = [only([name for name in contacts if name in letters(thing)], "point")]
    elif not contacts and ask.linked("from"):
        contacts = without(ends(thing), ask.linked_points("from")[-1])
    touch(ask.discourse, thing, ask.owner, contacts[0] if len(contacts) == 1 else None)


def name_secant(ask: Request, thing: Node) -> None:
    names = letters(thing)
    if len(names) == 3:  # "secant PAB" starts outside
        put_on(ask.discourse, names[1], line(names[0], names[2]))
        put_all_on(ask.discourse, names[1:], ask.owner)
    else:
        ask.discourse.state("Secant", expect(thing, "line"), ask.owner)


def contact(ask: Request) -> Things:
    figure = ask.discourse.figure
    on_tangents = all_letters(*figure.subjects("Tangent"))
    return ask.pick([point(name) for name in figure.circles.get(_centre(ask), []) if name in on_tangents])


def name_contact(ask: Request, thing: Node) -> None:
    name = name_of(thing)
    discourse = ask.discourse
    figure = discourse.figure
    tangents = [each for each in figure.subjects("Tangent") if kind(each) == "line"]
    drawn = [segment for segment, at, _ in figure.touching() if at == name]
    rim = set(filter(lambda each: not discourse.is_unnamed(each), figure.circles.get(_centre(ask), ())))
    own: Things = [*drawn] or [each for each in tangents if name in figure.along(each)]
    own = own or [each for each in tangents if rim.isdisjoint(figure.along(each))][:1]
    if not own and not discourse.has_figure:
        raise unclear("tangent")
    for segment in own:
        touch(discourse, segment, ask.owner, name)
    put_on(discourse, name, ask.owner)


def central_angle(ask: Request) -> Things:
    if kind(ask.owner) == "polygon":
        return [term("CentralAngleOf", ask.owner)]
    if ask.owner.head in SLICES.values():
        centre, a, b = letters(ask.owner)
        return [angle(a, centre, b)]
    arcs = ask.linked("by")
    if not arcs:
        arcs = [ask.owner if kind(ask.owner) == "arc" else the_arc(ask.discourse)]
    centre = centre_of(shapes.the_shape(ask.discourse, "circle"))
    a, *_, b = letters(only(arcs))
    return [angle(a, centre, b)]


def name_central_angle(ask: Request, thing: Node) -> None:
    names = letters(expect(thing, "angle"))
    if len(names) == 3 and kind(ask.owner) == "circle":
        name_center(ask, point(names[1]))
        if not ask.discourse.has_figure:
            put_all_on(ask.discourse, names[::2], ask.owner)
        ask.discourse.mention(term("Arc", names[0], names[2]))


def inscribed_angle(ask: Request) -> Things:
    discourse = ask.discourse
    if ("inscribed",) not in discourse.known:
        if discourse.has_figure:
            raise unclear("inscribed angle")
        arc = only(ask.linked("by") or [the_arc(discourse)])
        a, *_, b = letters(arc)
        (vertex,) = _new_points(discourse, shapes.the_shape(discourse, "circle"), 1)
        discourse.known["inscribed",] = angle(a, vertex, b)
        if kind(arc) == "arc":
            intercept(discourse, vertex, arc)
    first = discourse.known["inscribed",]
    if not ask.phrase.plural:
        return [first]
    a, vertex, b = letters(first)
    (other,) = _new_points(discourse, shapes.the_shape(discourse, "circle"), 1)
    discourse.state("SameSide", vertex, other, line(a, b))
    return [first, angle(a, other, b)]


def name_inscribed_angle(ask: Request, thing: Node) -> None:
    names = letters(expect(thing, "angle"))
    if len(names) == 3:
        put_all_on(ask.discourse, names, circle_of(ask.owner))
        ask.discourse.mention(term("Arc", names[0], names[2]))


def angle_in(discourse: Discourse, semicircle: Node) -> Term:
    """It stands on the diameter."""
    centre, a, b = letters(semicircle)
    (vertex,) = _new_points(discourse, term("Circle", centre), 1)
    return angle(a, vertex, b)


def intercept(discourse: Discourse, vertex: str, arc: Node) -> None:
    """An inscribed angle intercepts the arc across from its vertex, whether that is the minor or the major one."""
    names = letters(arc)
    if discourse.has_figure or not discourse.figure.rims_through([vertex, names[0], names[-1]]):
        return
    if len(names) == 3:
        discourse.state("OppositeSides", vertex, names[1], end_to_end(names))
    elif head(arc) == "Major":
        put_on(discourse, vertex, as_arc(arc))
    elif arc not in discourse.memory.aliases:
        (middle,) = discourse.invent(first="M")
        put_on(discourse, middle, term("RestOf", term("Arc", names[0], vertex, names[1])))
        discourse.rename(arc, term("Arc", names[0], middle, names[1]))


def the_arc(discourse: Discourse, *, new: bool = False, circle: Term | None = None) -> Term:
    """The arc that was mentioned, that bounds the sector, or that the figure's two radii cut off."""
    known = discourse.mentioned("arc", *SLICES.values())
    if known and not new:
        return arc_of(known[0])
    chords = discourse.figure.subjects("IsChordOf")
    if len(chords) == 1 and not new:
        return as_arc(chords[0])
    has_circle = discourse.has_figure or discourse.mentioned("circle")
    circle = circle or shapes.the_shape(discourse, "circle", new=not has_circle)
    if discourse.has_figure:
        return discourse.mention(_drawn_arc(discourse.figure, centre_of(circle)))
    rim = discourse.figure.circles.get(centre_of(circle), [])
    if len(rim) == 2 and not new and is_among(angle(rim[0], centre_of(circle), rim[1]), discourse.mentioned("angle")):
        return discourse.mention(term("Arc", *rim))
    return discourse.mention(term("Arc", *_new_points(discourse, circle, 2)))


def _drawn_arc(figure: Arrangement, centre: str) -> Term:
    """The arc between the only two radii, or else the only one whose measure is labelled."""
    spokes = [name for name in figure.circles.get(centre, []) if figure.through(centre, name)]
    if len(spokes) == 2:
        return term("Arc", *spokes)
    labelled = [thing for thing, _ in figure.measured("MeasureOf")]
    arc = only([each for each in labelled if kind(each) == "arc" or letters(each)[1:2] == (centre,)], "arc")
    return term("Arc", letters(arc)[0], letters(arc)[-1])


def _known_diameter(discourse: Discourse, circle: Term | None) -> tuple[str, ...]:
    """The ends of the one diameter that is drawn."""
    figure = discourse.figure
    found = []
    for centre, rim in figure.circles.items():
        if circle is None or centre == spelled(circle):
            found += [[name for name in names if name in rim] for names in figure.placed_lines if centre in names]
    diameters = [tuple(names) for names in found if len(names) == 2]
    return diameters[0] if len(diameters) == 1 else ()


def the_slice(discourse: Discourse, noun: str, names: tuple[str, ...], owner: Term | None, *, new: bool) -> Term:
    """A sector, semicircle or circular segment, with its centre first."""
    known = discourse.mentioned(SLICES[noun])
    if len(names) == 3:
        usual = "O" if names[0] == "O" else names[1]
        centre = next((name for name in names if name in discourse.figure.circles), usual)
        circle = discourse.circle(centre)
        rim = without(names, centre)
    elif known and not new:
        return discourse.mention(known[0])
    elif noun == "semicircle" and (diameter := _known_diameter(discourse, owner)):
        rim, circle = list(diameter), owner or shapes.the_shape(discourse, "circle")
    else:
        rim = list(letters(the_arc(discourse, new=new and not discourse.has_figure, circle=owner)))
        circle = owner or shapes.the_shape(discourse, "circle")
    centre = centre_of(circle)
    for name in rim:
        discourse.state("PointLiesOnCircle", name, circle)
    if noun == "semicircle":
        discourse.state("IsDiameterOf", end_to_end(rim), circle)
    if noun == "quadrant":
        discourse.state("Equals", term("MeasureOf", angle(rim[0], centre, rim[-1])), Fraction(90))
    return discourse.mention(term(SLICES[noun], centre, rim[0], rim[-1]))


def circle_in(ask: Request) -> Things:
    """The incircle or the circumcircle of a polygon, or its radius."""
    discourse = ask.discourse
    key = (ask.phrase.noun.replace("radius", "circle"), ask.owner)
    if key not in discourse.known:
        discourse.known[key] = shapes.the_shape(discourse, "circle", new=True)
    circle = discourse.known[key]
    name_circle_in(ask, circle)
    return [term("RadiusOf", circle) if ask.phrase.noun.endswith("radius") else circle]


def name_circle_in(ask: Request, thing: Node) -> None:
    circle = ask.discourse.circle(only(letters(thing)))
    relation = "CircumscribedTo" if ask.phrase.noun.startswith("in") else "InscribedIn"
    ask.discourse.state(relation, ask.owner, circle)
