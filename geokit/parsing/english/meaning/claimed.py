"""The predicates that mean something else in a claim. As givens they would put points on lines, or invent them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.lexicon import SIDE_COUNTS
from geokit.parsing.english.meaning import cevians, measures, shapes
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.incidence import as_line, letter_as_line
from geokit.parsing.english.meaning.measures import as_shape
from geokit.parsing.english.meaning.relations import pairs_of, points_after
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    as_angle,
    centre_of,
    corners,
    ends,
    expect,
    kind,
    letters,
    line,
    linked,
    name_of,
    only,
    paired,
    plain_polygon,
    point,
    term,
    vertex_of,
    whole_line,
    without,
)
from geokit.parsing.english.syntax import Phrase, VerbPhrase

Claims = Iterator[Term]
ClaimMeaning = Callable[[Discourse, Things, Things, Links], Claims]
RELATIONS: dict[str, tuple[ClaimMeaning, list[str]]] = {}

_OF_A_POLYGON = ("regular", "equilateral", "equiangular", "isosceles", "right")


def claim(*names: str, takes: str = "") -> Callable[[ClaimMeaning], ClaimMeaning]:
    """Register what a relation of the lexicon claims, and the prepositions that it takes."""

    def register(meaning: ClaimMeaning) -> ClaimMeaning:
        RELATIONS.update(dict.fromkeys(names, (meaning, takes.split())))
        return meaning

    return register


def _lies_on(discourse: Discourse, name: str, place: Node) -> Claims:
    place = letter_as_line(discourse, place)
    if isinstance(place, Term) and place.head == "Extension":
        place = place.args[0]
    if kind(place) == "circle":
        yield term("PointLiesOnCircle", name, place)
    elif kind(place) != "line":
        raise MeaningError("a point is proved to lie on a line or on a circle")
    elif name not in ends(place):
        yield term("Collinear", *ends(place), name)


@claim("on")
def on(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    for thing, place in paired(subjects, objects):
        yield from _lies_on(discourse, name_of(thing), place)


@claim("passes through")
def passes_through(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    for place in subjects:
        yield from on(discourse, objects, [place], links)


@claim("concyclic")
def concyclic(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    groups = [corners(each) for each in subjects if kind(each) == "polygon"]
    for names in groups or [tuple(map(name_of, subjects + objects))]:
        if len(set(names)) < 4:
            raise MeaningError("it takes four points to be concyclic")
        yield term("Concyclic", *names)


@claim("meets", takes="at in on")
def meet(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    things = [letter_as_line(discourse, each) for each in subjects + objects]
    if names := points_after(links, "at", "in"):
        for thing in things:
            for name in names:
                yield from _lies_on(discourse, name, thing)
    elif "on" in links and len(things) == 2:  # that they meet is taken for granted
        crossing = cevians.crossing(discourse, *map(whole_line, things))
        yield from on(discourse, [point(crossing)], links["on"], {})
    elif len(things) > 2 and not objects and not links:
        yield term("Concurrent", *(line(*ends(each)) for each in things))
    else:
        raise MeaningError("say at which point they meet")


@claim("bisects", takes="at")
def bisects(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    if len(objects) == 2 * len(subjects) > 2 and all(kind(each) == "angle" for each in objects):
        subjects = [only([each for each in subjects if vertex_of(corner) in ends(each)]) for corner in objects]
    for cutter, whole in paired(subjects, objects or subjects[::-1]):  # with no object: "each other"
        if kind(whole) in ("angle", "name"):
            yield term("BisectsAngle", line(*ends(cutter)), as_angle(whole))
        elif kind(whole) == "arc":
            a, *_, b = letters(whole)
            middle = cevians.point_of_arc(discourse.figure, cutter, letters(whole))
            yield term("Equals", *(term("MeasureOf", term("Arc", end, middle)) for end in (a, b)))
        elif kind(cutter) == "point":
            yield term("IsMidpointOf", cutter, expect(whole, "line"))
        elif names := points_after(links, "at"):
            yield term("IsMidpointOf", point(only(names)), expect(whole, "line"))
            yield from _lies_on(discourse, names[0], cutter)
        else:
            yield term("BisectsAngle", as_line(discourse, cutter), expect(whole, "line"))


@claim("bisected by", takes="at")
def bisected(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    return bisects(discourse, objects, subjects, links)


@claim("perpendicularly bisects")
def perpendicularly_bisects(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    for cutter, whole in paired(subjects, objects or subjects[::-1]):
        yield term("IsPerpendicularBisectorOf", as_line(discourse, cutter), expect(whole, "line"))


@claim("trisects")
def trisect(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    whole = expect(only(objects), "line")
    if len(subjects) != 2:
        raise MeaningError("it takes two to trisect")
    p, q = (name_of(each) if kind(each) == "point" else _cut(discourse, each, whole) for each in subjects)
    a, b = ends(whole)
    for name in (p, q):
        yield from _lies_on(discourse, name, whole)
    length = [term("LengthOf", line(*pair)) for pair in ((a, p), (q, b), (p, q), (a, b))]
    yield term("Equals", length[0], length[1])
    yield term("Equals", length[3], term("Mul", Fraction(3), length[2]))


def _cut(discourse: Discourse, cutter: Node, whole: Node) -> str:
    return cevians.crossing(discourse, whole_line(cutter), whole_line(whole))


@claim("divides", takes="ratio")
def divides(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    cutter, whole = only(subjects), expect(only(objects), "line")
    middle = name_of(cutter) if kind(cutter) == "point" else _cut(discourse, cutter, whole)
    a, b = ends(whole)
    shares = expect(only(linked(links, "ratio"), "ratio"), "quantity").args
    if len(shares) != 2:
        raise MeaningError("a point divides a segment in two")
    if middle not in discourse.figure.along(whole):
        yield from _lies_on(discourse, middle, whole)
    parts = measures.ratio(discourse, line(a, middle), line(middle, b))
    yield term("Equals", parts, measures.ratio(discourse, *shares))


@claim("perpendicular", takes="at")
def perpendicular(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    for pair in pairs_of(subjects, objects):
        lines = [as_line(discourse, each) for each in pair]
        yield term("Perpendicular", *(line(*ends(each)) for each in lines))
        if links:
            yield from meet(discourse, list(lines), [], links)


def _halves(how: str) -> ClaimMeaning:
    """A diagonal of a quadrilateral, or a cevian of a triangle, cuts it into two triangles."""

    def claims(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
        whole = as_shape(discourse, only(objects))
        for cutter in subjects:
            a, b = sorted(ends(cutter), key=lambda end: end not in corners(whole))
            rest = without(corners(whole), a, b)
            if len(rest) != 2 or a not in corners(whole):
                raise MeaningError("that line does not cut it into two triangles")
            p, q = rest
            partner = {"Triangle": (q, a, b) if how == "similar" else (a, q, b), "Kite": (a, q, b)}
            halves = term("Triangle", a, p, b), term("Triangle", *partner.get(whole.head, (b, q, a)))
            yield (
                term("Equals", *(term("AreaOf", half) for half in halves))
                if how == "equal"
                else term(how.title(), *halves)
            )

    return claims


for _how in ("congruent", "similar", "equal"):
    claim(f"into {_how} halves")(_halves(_how))


@claim("equidistant")
def equidistant(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    distances = [measures.distance(discourse, a, b) for a, b in paired(subjects, objects)]
    return (term("Equals", *pair) for pair in pairs_of(distances, []))


@claim("tangent", takes="at")
def tangent(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    if not objects and all(kind(each) != "circle" for each in subjects):
        objects = [shapes.the_shape(discourse, "circle")]
    for pair in pairs_of(subjects, objects):
        one, circle = sorted(pair, key=lambda each: kind(each) in ("circle", "point"))
        circle = expect(as_shape(discourse, circle), "circle")
        one = one if kind(one) == "circle" else line(*ends(as_line(discourse, one)))
        yield term("Tangent", one, circle)
        for name in points_after(links, "at"):
            if name not in discourse.figure.circles.get(centre_of(circle), ()):
                yield from _lies_on(discourse, name, circle)
            yield from _lies_on(discourse, name, one)


@claim("externally tangent")
def touch_externally(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> Claims:
    for pair in pairs_of(subjects, objects):
        a, b = (expect(as_shape(discourse, each), "circle") for each in pair)
        yield term("Equals", measures.distance(discourse, a, b), term("Add", term("RadiusOf", a), term("RadiusOf", b)))


def of_indefinites(discourse: Discourse, subjects: Things, predicate: VerbPhrase) -> Claims:
    """ "Lie on a circle" and "pass through one point" speak of no circle or point of the figure."""
    relation, item, links = predicate
    if item is None and len(links) == 1:
        item = links[0].item
    elif links:
        return
    if not isinstance(item, Phrase) or item.names or item.links or item.predicates or item.determiner == "the":
        return
    if item.noun == "circle" and relation in ("on", "inscribed in"):
        yield from concyclic(discourse, subjects, [], {})
    elif item.noun == "point" and relation in ("meets", "passes through"):
        yield from meet(discourse, subjects, [], {})


def described(discourse: Discourse, subjects: Things, phrase: Phrase, links: Links) -> list[Term] | None:
    """What "is a ..." claims. None if that is what it would state as a given."""
    noun, owners = phrase.noun, linked(links, "of", "to")
    if phrase.size is not None:
        raise MeaningError("state its size in a clause of its own")
    if noun == "line" or (phrase.says("straight") and not links):
        return [term("Collinear", *letters(each)) for each in subjects if len(letters(each)) > 2]
    if noun in ("", "polygon", *SIDE_COUNTS) and all(kind(each) in ("name", "polygon") for each in subjects):
        return [found for each in subjects for found in _kind_of_shape(discourse, each, phrase)]
    if noun in ("", "point", "angle") and not phrase.adjectives and not links:
        return []
    if noun == "point" and set(links) == {"on"}:
        return list(on(discourse, subjects, links["on"], {}))
    if noun == "tangent":
        return list(tangent(discourse, subjects, owners, {"at": linked(links, "at")}))
    if noun == "bisector" and phrase.says("perpendicular"):
        noun = "perpendicular bisector"
    if noun == "perpendicular bisector" and all(kind(each) == "line" for each in owners):
        return list(perpendicularly_bisects(discourse, subjects, owners, {}))
    if noun in ("bisector", "midpoint") and owners and not phrase.adjectives and kind(owners[0]) != "polygon":
        return list(bisects(discourse, subjects, owners, {}))
    if noun == "center" and all(kind(each) == "circle" for each in owners):  # a circle is named by its centre
        raise MeaningError("say of which triangle it is the circumcentre or the incentre")
    return None


def _kind_of_shape(discourse: Discourse, thing: Node, phrase: Phrase) -> Claims:
    vertices = letters(thing)
    if SIDE_COUNTS.get(phrase.noun, len(vertices)) != len(vertices):
        raise MeaningError(f"{''.join(vertices)} cannot name a {phrase.noun}")
    plain = plain_polygon(vertices)
    shape = term(phrase.noun.title(), *vertices) if phrase.noun in SIDE_COUNTS else plain
    for word in phrase.adjectives:
        if word == "right" and len(vertices) > 3:
            raise MeaningError("say which angle is right")
        if word in _OF_A_POLYGON:
            shape = term(word.title(), shape)
        elif word in ("cyclic", "concyclic"):
            yield from concyclic(discourse, [plain], [], {})
        elif word in ("acute", "obtuse") and len(vertices) == 3:
            yield term(word.title(), plain)
        else:
            raise MeaningError(f'that a shape is "{word}" cannot be proved')
    if shape != plain:
        yield shape
