"""The relations of circles: touching, being inscribed, and subtending."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations, zip_longest

from geokit.language import Node, Term
from geokit.parsing.english.meaning import circles, incidence, measures, shapes
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.incidence import as_line
from geokit.parsing.english.meaning.measures import as_shape, equate
from geokit.parsing.english.meaning.relations import RelationMeaning, equal, pairs_of, points_after, relation
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    angle,
    as_arc,
    corners,
    end_to_end,
    ends,
    expect,
    head,
    kind,
    letters,
    only,
    paired,
    same,
    term,
    unclear,
    vertex_of,
    whole_line,
    without,
)


def _touching_pairs(discourse: Discourse, subjects: Things, objects: Things) -> list[tuple[Node, Node]]:
    """Touching is not passed along a row, as being equal is."""
    if not objects and len(subjects) > 2 and not discourse.words.isdisjoint(["other", "another", "mutually"]):
        return list(combinations(subjects, 2))
    return pairs_of(subjects, objects)


@relation("tangent", takes="at from")
def tangent(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(subjects) == 2 and len(objects) == 1 and kind(objects[0]) == "point" and not links:
        objects, links = [], {"at": objects}  # "AB and circle O are tangent to point A"
    if any(head(each) == "Extension" for each in objects):  # "touches AB and AC produced"
        for side, name in zip(objects, points_after(links, "at")):
            if head(side) == "Extension":
                incidence.put_on(discourse, name, side)
        objects = [
            whole_line(expect(each, "quantity").args[0] if head(each) == "Extension" else each) for each in objects
        ]
    if not objects and all(kind(each) != "circle" for each in subjects):
        objects = [_touched_circle(discourse, each) for each in subjects]
    pairs = _touching_pairs(discourse, subjects, objects)
    contacts = points_after(links, "at")
    if contacts and len(contacts) != len(pairs):
        raise MeaningError("the two lists do not match")
    for (subject, touched), contact in zip_longest(pairs, contacts):
        if isinstance(subject, Term):
            subject = discourse.renamed(subject)
        subject, touched = _shape_or_line(discourse, subject), _shape_or_line(discourse, touched)
        if not contacts:
            for start in points_after(links, "from"):
                contact = only(without(ends(subject), start))
        incidence.touch(discourse, subject, touched, contact)


def _shape_or_line(discourse: Discourse, thing: Node) -> Term:
    if kind(thing) in ("point", "circle", "polygon"):
        return as_shape(discourse, thing)
    return as_line(discourse, thing)


def _touched_circle(discourse: Discourse, tangent: Node) -> Term:
    if len(letters(tangent)) == 2:
        along = set(discourse.figure.through(*ends(tangent)))
        for drawn, _, centre in discourse.figure.touching():
            if along.issuperset(ends(drawn)):
                return discourse.circle(centre)
    return shapes.the_shape(discourse, "circle")


def _circles_touch(*, externally: bool) -> RelationMeaning:
    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        for pair in _touching_pairs(discourse, subjects, objects):
            a, b = (expect(as_shape(discourse, each), "circle") for each in pair)
            incidence.touch(discourse, a, b, only(points_after(links, "at") or [None]))
            if externally:
                discourse.state("Outside", a, b)
            else:  # the words do not say which is inside which
                larger = term("MaxOf", term("RadiusOf", a), term("RadiusOf", b))
                discourse.state("LessThan", measures.distance(discourse, a, b), larger)

    return state


relation("externally tangent", takes="at")(_circles_touch(externally=True))
relation("internally tangent", takes="at")(_circles_touch(externally=False))


@relation("inscribed in")
def inscribed(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for inner, outer in paired(subjects, objects):
        if kind(inner) == "angle":
            incidence.put_all_on(discourse, letters(inner), circles.circle_of(as_shape(discourse, outer)))
            continue
        a, b = as_shape(discourse, inner), as_shape(discourse, outer)
        if b.head == "Semicircle" and kind(a) == "polygon":
            _in_semicircle(discourse, a, b)
            continue
        if {kind(a), kind(b)} != {"circle", "polygon"} and not discourse.has_figure:
            raise MeaningError("without a figure, it is not clear how the one lies in the other")
        if kind(a) == "circle":
            discourse.state("CircumscribedTo", b, a)
        else:
            discourse.state("InscribedIn", a, b)


def _in_semicircle(discourse: Discourse, polygon: Term, semicircle: Term) -> None:
    """A rectangle stands on the diameter. Any other polygon has all its vertices on the curve."""
    vertices = corners(polygon)
    circle = circles.circle_of(semicircle)
    if polygon.head in ("Square", "Rectangle") and discourse.is_blank(polygon):
        incidence.put_all_on(discourse, vertices[:2], end_to_end(letters(semicircle)[1:]))
        incidence.put_all_on(discourse, vertices[2:], circle)
    elif discourse.has_figure and polygon.head not in ("Square", "Rectangle"):
        discourse.state("InscribedIn", polygon, circle)
    elif set(letters(discourse.renamed(semicircle))[1:]) <= set(vertices):
        incidence.put_all_on(discourse, without(vertices, *letters(discourse.renamed(semicircle))), semicircle)
    else:
        raise MeaningError("nothing says which vertices are on the diameter")


@relation("circumscribed about")
def circumscribed(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    inscribed(discourse, objects, subjects, links)


@relation("subtends", takes="at")
def subtends(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """Unnamed angles and arcs are made to match; named ones do already."""
    for pair in paired(subjects, objects):
        corner, span = sorted(pair, key=lambda each: kind(each) != "angle")
        arc = letters(expect(span, "arc", "line"))
        if len(arc) < 2:
            raise unclear("arc")
        if not same(end_to_end(letters(expect(corner, "angle"))), end_to_end(arc)):
            raise MeaningError("the angle does not stand on that arc")
        if kind(span) == "arc":
            circles.intercept(discourse, vertex_of(corner), span)


@relation("subtends at the center")
def subtends_at_the_center(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for span, size in paired(subjects, objects):
        equate(discourse, [as_arc(expect(span, "arc", "line"))], [size])


@relation("subtend alike")
def subtend_equal_angles(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    centre = letters(shapes.the_shape(discourse, "circle"))[0]
    equal(discourse, [angle(a, centre, b) for a, b in map(ends, subjects)], [], {})


@relation("sliced into")
def sliced_into(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    centre, a, b = letters(circles.the_slice(discourse, "sector", (), expect(only(subjects), "circle"), new=True))
    equate(discourse, [angle(a, centre, b)], [term("Div", Fraction(360), only(objects))])


@relation("share of", takes="by")
def share_of_a_circle(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    piece = expect(only(subjects), "arc", "region")
    if piece.head not in ("Arc", "Sector"):
        raise MeaningError("say which of its measures that is")
    equate(discourse, [circles.arc_of(piece)], links["by"])
