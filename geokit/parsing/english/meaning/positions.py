"""The relations that say on which side a point lies, whether it is inside, and in which order points come."""

from __future__ import annotations

from collections.abc import Sequence

from geokit.language import Node, Term
from geokit.parsing.english.meaning import feet, incidence, measures, shapes
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import as_shape
from geokit.parsing.english.meaning.relations import RelationMeaning, pairs_of, relate, relation
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    centre_of,
    corners,
    ends,
    expect,
    is_among,
    kind,
    letters,
    line,
    linked,
    name_of,
    only,
    paired,
    same,
    sides,
    spelled,
    term,
    unclear,
    vertex_of,
    without,
)

# Sides


def _on_sides(predicate: str) -> RelationMeaning:
    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        others = linked(links, "as")
        if "on" in links:
            relate(discourse, "on", subjects, links["on"], {})
        if len(subjects + others) == 1 and not objects:
            _in_the_alternate_segment(discourse, predicate, vertex_of(subjects[0]))
            return
        if predicate == "OppositeSides" and len(subjects) > 2 and not others:
            raise MeaningError("a line has only two sides")
        for first, second in pairs_of(subjects, others):
            if objects and kind(objects[0]) == "point":
                _on_sides_of_a_point(discourse, predicate, first, second, name_of(only(objects)))
                continue
            p, q = (_point_off(each, objects) for each in (first, second))
            is_named = objects and kind(objects[0]) != "circle"
            divider = incidence.as_line(discourse, only(objects)) if is_named else _chord_facing(discourse, p, q)
            if p in ends(divider) or q in ends(divider):
                raise MeaningError("a point of a line is on neither side of it")
            discourse.state(predicate, p, q, divider)

    return state


relation("same side", takes="as on")(_on_sides("SameSide"))
relation("opposite sides", takes="as on")(_on_sides("OppositeSides"))


def _point_off(thing: Node, dividers: Things) -> str:
    """The point that shows which side a thing is on: of a polygon or a ray on the line, any that is off it."""
    if kind(thing) in ("polygon", "name", "line") and dividers and kind(dividers[0]) == "line":
        own = without(letters(thing), *ends(dividers[0]))
        if len(own) == 1 or len(own) == len(letters(thing)) - 2 > 0:
            return own[0]
    return vertex_of(thing)


@relation("in the minor segment")
def in_the_minor_segment(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    _in_segment(discourse, "OppositeSides", subjects, objects)


@relation("in the major segment")
def in_the_major_segment(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    _in_segment(discourse, "SameSide", subjects, objects)


def _in_segment(discourse: Discourse, predicate: str, subjects: Things, objects: Things) -> None:
    """The major segment is the one that holds the centre."""
    centre = centre_of(shapes.the_shape(discourse, "circle"))
    for name in map(vertex_of, subjects):
        chord = only(objects) if objects else _chord_facing(discourse, name, name)
        discourse.state(predicate, name, centre, expect(chord, "line"))


def _on_sides_of_a_point(discourse: Discourse, predicate: str, first: Node, second: Node, middle: str) -> None:
    """Of points in line, or of parallel lines, which lie where their nearest points do."""
    if kind(first) == kind(second) == "line" and discourse.figure.is_parallel(ends(first), ends(second)):
        p, q = (feet.foot_of_perpendicular(discourse, middle, each) for each in (first, second))
    else:
        p, q = name_of(first), name_of(second)
    if predicate == "SameSide":
        discourse.state("PointLiesOnRay", q, line(middle, p))
    else:
        discourse.state("PointLiesOnLine", middle, line(p, q))


def _arms_at(discourse: Discourse, vertex: str) -> list[set[str]]:
    """The two ends of each angle that the text names at a vertex."""
    return [set(name[1::2]) for name in discourse.names if len(name) == 4 and name[0::2] == ("", vertex)]


def _chord_facing(discourse: Discourse, p: str, q: str) -> Node:
    """The chord that "the same segment" leaves unsaid: the one that the angles at both points stand on."""
    shared = {tuple(sorted(arms)) for arms in _arms_at(discourse, p) if arms in _arms_at(discourse, q)}
    return only([line(*arms) for arms in shared] or discourse.figure.subjects("IsChordOf"), "chord")


def _in_the_alternate_segment(discourse: Discourse, predicate: str, name: str) -> None:
    """Across the chord from the angle that the text names between the chord and a tangent."""
    found: set[tuple[str, Term]] = set()
    for tangent in discourse.figure.subjects("Tangent"):
        along = discourse.figure.along(tangent)
        for contact in filter(lambda each: discourse.figure.rims_through([each]), along):
            for arms in _arms_at(discourse, contact):
                outer, inner = arms.intersection(along), arms.difference(along, [name])
                if len(outer) == len(inner) == 1 and discourse.figure.rims_through([contact, *inner]):
                    found.add((outer.pop(), line(contact, *inner)))
    if predicate != "OppositeSides" or len(found) != 1:
        raise unclear("segment")
    discourse.state(predicate, name, *found.pop())


@relation("nearer", takes="to than")
def nearer(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """Nearer to A than to B, or nearer to A than C is."""
    thing, place = only(subjects), only(objects)
    if not links:  # than to the other end of the segment that it lies on
        homes = [home for name, home in discourse.figure.stated("PointLiesOnLine") if name == name_of(thing)]
        home = only([each for each in homes if name_of(place) in ends(each)], "segment")
        links = {"to": [term("Point", *without(ends(home), name_of(place)))]}
    other = (thing, only(links["to"])) if "to" in links else (only(links["than"]), place)
    discourse.state("LessThan", measures.distance(discourse, thing, place), measures.distance(discourse, *other))


# Inside and outside


def _enclosed(predicate: str) -> RelationMeaning:
    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        for thing, place in paired(subjects, objects):
            if kind(place) == "line" and predicate == "Outside":
                _beyond_an_end(discourse, name_of(thing), place)
                continue
            if kind(place) == "point" and name_of(place) not in discourse.figure.circles:
                raise MeaningError("nothing lies inside a point")
            if kind(place) != "angle":
                place = expect(as_shape(discourse, place), "polygon", "circle")
            if kind(thing) == kind(place) == "circle":
                discourse.state(predicate, thing, place)
            elif kind(thing) in ("polygon", "name") and _common_sides(as_shape(discourse, thing), place):
                relate(discourse, "inward" if predicate == "Inside" else "outward", [thing], [place], links)
            elif links:
                raise MeaningError("")
            else:
                for name in _own_points(thing, place):
                    discourse.state(predicate, name, place)

    return state


inside = relation("inside", takes="on")(_enclosed("Inside"))
outside = relation("outside", takes="on")(_enclosed("Outside"))


def _beyond_an_end(discourse: Discourse, name: str, segment: Node) -> None:
    if name not in discourse.figure.along(segment):
        raise MeaningError(f"{name} is not said to lie on line {spelled(segment)}")
    farther = term("MaxOf", *(term("LengthOf", line(name, end)) for end in ends(segment)))
    discourse.state("GreaterThan", farther, term("LengthOf", segment))


def _own_points(thing: Node, place: Node) -> list[str]:
    """The points that stand for a thing: ray BD is inside ∠ABC if D is."""
    if kind(thing) == "line" and kind(place) == "angle":
        return [only(without(ends(thing), vertex_of(place)), "ray")]
    return [name_of(thing)]


def _common_sides(shape: Node, host: Node) -> list[Term]:
    if kind(host) != "polygon" or same(shape, host):
        return []
    return [side for side in sides(corners(shape)) if is_among(side, sides(corners(host)))]


def _built(predicate: str) -> RelationMeaning:
    """A polygon that is built on a side of another lies across that side from it, or else on the same side."""

    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        built = [as_shape(discourse, each) for each in subjects]
        hosts = [as_shape(discourse, each) for each in objects] or discourse.mentioned("polygon")
        for shape in built:
            candidates = [each for each in hosts if not is_among(each, built) and _common_sides(shape, each)]
            host = only(candidates, "polygon")
            base = only(_common_sides(shape, host), "side")
            own, other = (without(corners(each), *ends(base))[0] for each in (shape, host))
            discourse.state(predicate, own, other, base)

    return state


relation("inward", takes="on")(_built("SameSide"))
relation("outward", takes="on")(_built("OppositeSides"))


# Order


@relation("in order")
def in_order(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """Along a line or round a circle. Of points that share neither, it only means "respectively"."""
    figure = discourse.figure
    names = [name_of(each) for each in subjects]
    if names[0] in figure.circles and figure.rims_through(names[1:]):  # "In circle O, A, B, C and D ..."
        names = names[1:]
    if len(names) < 2:
        return
    names = _from_end_to_end(discourse, names)
    along = figure.through(*names[:2])
    if len(names) == 2 and len(along) == 3 and figure.rims_through(names):  # a secant from a third point
        names = [*without(along, *names), *names]
    if len(names) > 2 and set(names) <= set(along):
        incidence.in_line(discourse, names)
    elif len(names) > 3 and figure.rims_through(names):
        discourse.state("InOrder", *names)
    elif not all(incidence.is_placed(discourse, name) for name in names):
        raise MeaningError("the points are not said to lie on one line or circle")


def _from_end_to_end(discourse: Discourse, names: Sequence[str]) -> list[str]:
    """Points that lie in order on AB, on ray AB or on arc AB are counted from A."""
    for predicate in ("PointLiesOnLine", "PointLiesOnRay", "PointLiesOnArc"):
        stated = discourse.figure.stated(predicate)
        for place in [place for name, place in stated if name == names[0]]:
            if all((name, place) in stated for name in names):
                start, end = letters(place)
                return [start, *names] if predicate == "PointLiesOnRay" else [start, *names, end]
    return list(names)
