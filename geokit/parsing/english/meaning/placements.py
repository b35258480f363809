"""The relations that say where a point or a line lies: on, between, meets, bisects."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise

from geokit.language import Node
from geokit.parsing.english.meaning import cevians, incidence, measures
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.incidence import letter_as_line
from geokit.parsing.english.meaning.measures import equate, quantity
from geokit.parsing.english.meaning.relations import equal, pairs_of, perpendicular, points_after, relation, sum_to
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
    term,
    vertex_of,
    without,
)


@relation("collinear")
def collinear(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    incidence.in_line(discourse, [name_of(each) for each in subjects + objects])


@relation("opposite rays")
def opposite_rays(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    (origin, a), (other, b) = map(ends, only(pairs_of(subjects, objects)))
    incidence.in_line(discourse, [a, only(sorted({origin, other})), b])


@relation("bisects", takes="at")
def bisects(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for cutter, whole in paired(subjects, objects or subjects[::-1]):  # with no object: "each other"
        for name in points_after(links, "at"):
            incidence.meet(discourse, [cutter, whole], [name])
        cevians.bisect(discourse, cutter, whole)


@relation("bisected by", takes="at")
def bisected(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    bisects(discourse, objects, subjects, links)


@relation("perpendicularly bisects", takes="at")
def perpendicularly_bisects(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    perpendicular(discourse, subjects, objects, links)
    bisects(discourse, subjects, objects, links)


@relation("trisects")
def trisects(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    whole = only(objects)
    first, *_, last = letters(expect(whole, "line", "angle"))
    if len(subjects) != 2:
        raise MeaningError("it takes two to trisect")
    if kind(whole) == "line":
        stops = [first, *map(name_of, subjects), last]
        incidence.in_line(discourse, stops)
        equal(discourse, [line(a, b) for a, b in pairwise(stops)], [], {})
    else:
        vertex = vertex_of(whole)
        stops = [first, *(only(without(ends(ray), vertex)) for ray in subjects), last]
        thirds: Things = [angle(a, vertex, b) for a, b in pairwise(stops)]
        equate(discourse, thirds, [term("Div", quantity(discourse, whole), Fraction(3))])


@relation("meets", takes="at in")
def meets(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    names = points_after(links, "at", "in")
    subjects = [letter_as_line(discourse, each) for each in subjects]
    objects = [letter_as_line(discourse, each) for each in objects]
    things = subjects + objects
    if not names:
        if any(kind(each) != "line" for each in things):
            raise MeaningError("it does not say where they meet")
        if not discourse.has_figure and len(things) == 2:
            cevians.crossing(discourse, *things)
    elif objects and len(paired(subjects, objects)) == len(names) > 1:
        for pair, name in zip(paired(subjects, objects), names):
            incidence.meet(discourse, pair, [name])
    elif not any(_is_left_to_the_figure(discourse, each) for each in subjects):
        incidence.meet(discourse, things, names)


def _is_left_to_the_figure(discourse: Discourse, thing: Node) -> bool:
    """The figure shows where a line with a one-letter name meets others."""
    has_no_ends = head(thing) == "Line" and len(letters(thing)) < 2
    return discourse.has_figure and has_no_ends and ("centre", thing) not in discourse.known


@relation("reach", takes="at")
def reach(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    meets(discourse, [term("Extension", each) for each in subjects], objects, links)


@relation("extended", takes="to through")
def extended(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for segment, end in paired(subjects, linked(links, "to")):
        if ends(segment)[0] in points_after(links, "through"):
            segment = line(*ends(segment)[::-1])
        incidence.extend(discourse, segment, name_of(end))


@relation("on", takes="between")
def on(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for thing, place in paired(subjects, objects):
        incidence.put_on(discourse, name_of(thing), letter_as_line(discourse, place))


@relation("passes through")
def passes_through(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    on(discourse, objects, subjects, links)


@relation("between", takes="on")
def between(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(objects) != 2:
        raise MeaningError("it takes two points to lie between")
    on(discourse, subjects, [line(*map(name_of, objects))], {})


@relation("joins", takes="to")
def joins(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    segment = only(subjects)
    names = [name_of(each) for each in objects + linked(links, "to")]
    for end, name in paired(ends(segment), names):
        if discourse.is_unnamed(end):
            discourse.rename(end, name)
        elif discourse.is_unnamed(name):
            discourse.rename(name, end)
        elif name not in ends(segment):
            raise MeaningError(f"{name} is no end of the segment")


@relation("divides", takes="ratio")
def divides(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    middle = name_of(only(subjects))
    a, b = ends(only(objects))
    incidence.put_on(discourse, middle, line(a, b))
    shares = expect(only(linked(links, "ratio"), "ratio"), "quantity").args
    measures.in_ratio(discourse, [line(a, middle), line(middle, b)], list(shares))


@relation("outside")
def outside(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """Which side a point is on is arrangement, and only a ray inside an angle also gives an equation."""
    for thing, place in paired(subjects, objects):
        expect(thing, "point", "line")
        if kind(place) == "circle":
            discourse.known["off", *letters(thing)] = place


@relation("inside")
def inside(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    outside(discourse, subjects, objects, links)
    for thing, place in paired(subjects, objects):
        if kind(place) == "angle" and len(letters(place)) == 3:
            a, vertex, b = letters(place)
            ray = only(without(letters(thing), vertex))
            sum_to(discourse, [angle(a, vertex, ray), angle(b, vertex, ray)], [place], {})


@relation("centered at")
def centered(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for circle, centre in paired(subjects, objects):
        old = only(letters(circle))
        if discourse.is_unnamed(old):
            discourse.rename(old, name_of(centre))
        discourse.mention(point(name_of(centre)))
