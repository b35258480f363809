"""What each relation states about its subjects and objects. Those that place points are in `placements.py`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations, pairwise, zip_longest

from geokit.language import Node, Term
from geokit.parsing.english.meaning import circles, incidence, measures, parts, shapes
from geokit.parsing.english.meaning.arrangement import Arrangement
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.incidence import as_line
from geokit.parsing.english.meaning.measures import as_shape, equate, quantity
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    absolute,
    angle,
    as_angle,
    as_arc,
    corners,
    end_to_end,
    ends,
    expect,
    head,
    interior_angle,
    is_among,
    kind,
    letters,
    linked,
    name_of,
    only,
    paired,
    same,
    sides,
    term,
    total,
    unclear,
    vertex_of,
    whole_line,
    without,
)

RelationMeaning = Callable[[Discourse, Things, Things, Links], None]
RELATIONS: dict[str, tuple[RelationMeaning, list[str]]] = {}

_CROSSED = 82  # degrees; lines at more than this are the ones that "m ⊥ n" speaks of


def relation(*names: str, takes: str = "") -> Callable[[RelationMeaning], RelationMeaning]:
    """Register what a relation of the lexicon means, and the prepositions that it takes."""

    def register(meaning: RelationMeaning) -> RelationMeaning:
        RELATIONS.update(dict.fromkeys(names, (meaning, takes.split())))
        return meaning

    return register


def relate(discourse: Discourse, name: str, subjects: Things, objects: Things, links: Links) -> None:
    if name not in RELATIONS:
        raise MeaningError("")
    meaning, prepositions = RELATIONS[name]
    if without(links, *prepositions):
        raise MeaningError("")
    meaning(discourse, subjects, objects, links)


def pairs_of(subjects: Things, objects: Things) -> list[tuple[Node, Node]]:
    """Here "a and b are parallel" relates the subjects; "a is parallel to b" relates subject and object."""
    if not objects and len(subjects) < 2:
        raise MeaningError("it names only one of the two things")
    return paired(subjects, objects) if objects else list(pairwise(subjects))


def _touching_pairs(discourse: Discourse, subjects: Things, objects: Things) -> list[tuple[Node, Node]]:
    """Touching is not passed along a row, as being equal is."""
    if not objects and len(subjects) > 2 and not discourse.words.isdisjoint(["other", "another", "mutually"]):
        return list(combinations(subjects, 2))
    return pairs_of(subjects, objects)


def points_after(links: Links, *prepositions: str) -> list[str]:
    return [name_of(each) for each in linked(links, *prepositions)]


@relation("equal", "is")
def equal(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(objects) == 2 and tuple(subjects) in discourse.figure.stated("Similar"):
        measures.in_ratio(discourse, subjects, objects)  # the shapes stand for their "corresponding sides"
        return
    if objects and all(kind(each) == "quantity" for each in objects):
        equate(discourse, subjects, objects)  # as a list, since it may be in any order
        return
    for a, b in pairs_of(subjects, objects):
        if kind(a) in ("polygon", "circle") and kind(a) == kind(b):
            discourse.state("Congruent", a, b)
        else:
            equate(discourse, [a], [b])


@relation("congruent")
def congruent(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for a, b in pairs_of(subjects, objects):
        if kind(a) in ("polygon", "circle", "region", "name") and kind(b) != "angle":
            discourse.state("Congruent", as_shape(discourse, a), as_shape(discourse, b))
        else:
            equate(discourse, [a], [b])


@relation("similar", takes="ratio")
def similar(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for pair in pairs_of(subjects, objects):
        a, b = (as_shape(discourse, each) for each in pair)
        discourse.state("Similar", a, b)
        for scale in linked(links, "ratio"):
            measures.in_ratio(discourse, [a, b], list(expect(scale, "quantity").args))


@relation("scaled", takes="by")
def scaled(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """Each side of the one is so many times the corresponding side of the other."""
    pair = [as_shape(discourse, only(each)) for each in (subjects, objects)]
    are_similar = any(all(is_among(each, stated) for each in pair) for stated in discourse.figure.stated("Similar"))
    if not are_similar:
        raise MeaningError("say that the shapes are similar")
    measures.in_ratio(discourse, [*pair], [only(links["by"]), Fraction(1)])


@relation("alternates", takes="by")
def alternates(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    polygon = only(subjects)
    edges: Things = list(sides(corners(polygon)))
    if len(edges) % 2 or links.get("by", [len(edges)]) != [len(edges)] or not discourse.is_blank(polygon):
        raise MeaningError("it is not clear which side has which length")
    equate(discourse, edges, objects * (len(edges) // 2))


@relation("corresponds to")
def corresponds(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """The order of the letters says it already, unless the two disagree."""
    partners = [dict(zip(letters(a), letters(b))) for a, b in discourse.figure.stated("Similar", "Congruent")]
    for a, b in paired(subjects, objects):
        if not any({partner.get(name) for name in letters(a)} == set(letters(b)) for partner in partners):
            raise MeaningError("name the shapes with their vertices in corresponding order")


@relation("parallel")
def parallel(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    subjects = [as_line(discourse, each) for each in subjects]
    objects = [as_line(discourse, each) for each in objects]
    lines = subjects + objects
    if len(lines) > 1 and any(len(letters(each)) < 2 for each in lines):
        shapes.state_parallel_lines(discourse, lines)
        return
    for a, b in pairs_of(subjects, objects):
        discourse.state("Parallel", a, b)


@relation("perpendicular", takes="at")
def perpendicular(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for at, pair in enumerate(pairs_of(subjects, objects)):
        a, b = (as_line(discourse, each) for each in pair)
        if len(letters(a) + letters(b)) < 4:
            a, b = _crossed_lines(discourse.figure)
        if feet := points_after(links, "at"):
            foot = feet[at % len(feet)]
            is_dropped = foot in letters(a) + letters(b)  # then it may fall beyond the other's ends
            incidence.meet(discourse, [whole_line(a), whole_line(b)] if is_dropped else [a, b], [foot])
        discourse.state("Perpendicular", a, b)


def _crossed_lines(figure: Arrangement) -> tuple[Term, Term]:
    crossed = [pair for pair in combinations(figure.placed_lines, 2) if figure.slant(*pair) > _CROSSED]
    a, b = only(crossed, "pair of lines")
    return end_to_end(a), end_to_end(b)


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


def _adding_to(degrees: int) -> RelationMeaning:
    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        groups: Sequence[Sequence[Node]] = pairs_of(subjects, objects)
        if not objects:
            groups = [subjects]
        for group in groups:
            angles = [as_angle(each) if kind(each) == "point" else each for each in group]
            sum_to(discourse, angles, [Fraction(degrees)], {})
            for size in angles:
                if kind(size) == "quantity":  # it measures an angle
                    discourse.state("GreaterThan", size, Fraction(0))

    return state


relation("complementary")(_adding_to(90))
relation("supplementary", "linear pair")(_adding_to(180))


@relation("sum to")
def sum_to(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    equate(discourse, [total([quantity(discourse, each) for each in subjects])], [only(objects)])


@relation("differ by")
def differ(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    equate(discourse, [difference(discourse, subjects)], [only(objects)])


def difference(discourse: Discourse, things: Things) -> Node:
    if len(things) != 2:
        raise MeaningError("a difference is between two things")
    signed = Term("Sub", tuple(quantity(discourse, each) for each in things))
    are_named = all(letters(each) in discourse.names or ("", *letters(each)) in discourse.names for each in things)
    return absolute(signed) if discourse.asking or are_named else signed  # either may be the larger


def _comparing(predicate: str) -> RelationMeaning:
    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        for a, b in paired(subjects, objects):
            discourse.state(predicate, measures.compared(discourse, a, b), measures.compared(discourse, b, a))

    return state


for _words in ("less than", "greater than", "at most", "at least"):
    relation(_words)(_comparing(_words.title().replace(" ", "")))


@relation("unequal")
def unequal(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for a, b in pairs_of(subjects, objects):
        gap = term("Sub", measures.compared(discourse, a, b), measures.compared(discourse, b, a))
        discourse.state("GreaterThan", absolute(gap), Fraction(0))


@relation("whole")
def whole(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if objects:
        raise MeaningError("")
    for each in subjects:
        discourse.state("Whole", quantity(discourse, each))


@relation("counting")
def counting(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    whole(discourse, subjects, objects, links)
    relate(discourse, "at least", subjects, [Fraction(1)], {})


@relation("equidistant")
def equidistant(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    equal(discourse, [measures.gap(discourse, a, b) for a, b in paired(subjects, objects)], [], {})


@relation("away", takes="by")
def away(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    equate(discourse, [measures.gap(discourse, a, b) for a, b in pairs_of(subjects, objects)], links["by"])


@relation("centers apart", takes="by")
def centres_apart(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    equate(discourse, [measures.distance(discourse, a, b) for a, b in pairs_of(subjects, objects)], links["by"])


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


@relation("inclined", takes="by")
def inclined(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    equate(discourse, [parts.angle_between(pair) for pair in pairs_of(subjects, objects)], links["by"])


@relation("consecutive")
def consecutive(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if ("unordered", *subjects) in discourse.known or len(subjects) < 2:
        raise MeaningError("nothing says in which order they come")
    for smaller, larger in pairwise(quantity(discourse, each) for each in subjects):
        discourse.state("Equals", larger, term("Add", smaller, only(objects)))


@relation("evenly spaced")
def evenly_spaced(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(subjects) < 3 or ("unordered", *subjects) in discourse.known:
        raise MeaningError("nothing says in which order they come")
    for step, next_step in pairwise(
        term("Sub", *(quantity(discourse, x) for x in pair)) for pair in pairwise(subjects)
    ):
        discourse.state("Equals", step, next_step)


@relation("share")
def share(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """The names say it already."""
    if not all(is_among(only(objects), sides(corners(as_shape(discourse, each)))) for each in subjects):
        raise MeaningError("name the shapes by their vertices")


@relation("bent into")
def bent_into(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    around = measures.MEASURES["perimeter"].of
    discourse.state("Equals", around(discourse, only(subjects)), around(discourse, only(objects)))


@relation("sliced into")
def sliced_into(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    centre, a, b = letters(circles.the_slice(discourse, "sector", (), expect(only(subjects), "circle"), new=True))
    equate(discourse, [angle(a, centre, b)], [term("Div", Fraction(360), only(objects))])


def _angled_at(predicate: str) -> RelationMeaning:
    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        for shape, vertex in paired(subjects, objects):
            discourse.state(predicate, interior_angle(corners(as_shape(discourse, shape)), name_of(vertex)))

    return state


relation("right-angled at")(_angled_at("RightAngle"))
relation("obtuse-angled at")(_angled_at("Obtuse"))


@relation("drawn", "attached to", takes="on")
def shown(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """It says nothing that the figure or the names do not."""
    for shape, base in paired(subjects, links["on"]) if links else ():
        if kind(shape) != "polygon":
            raise MeaningError("")
        share(discourse, [shape], [base], {})
    if any(kind(each) == "quantity" for each in objects) or (objects and not discourse.has_figure):
        raise MeaningError("")


@relation("joined")
def joined(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if objects or any(kind(each) in ("polygon", "circle", "region") for each in subjects):
        raise MeaningError("it does not say how they are joined")
    for segment in subjects:
        if kind(segment) == "line" and len(letters(segment)) == 2 and not discourse.has_figure:
            discourse.state("Line", *ends(segment))  # so that "angle E" has its arms
