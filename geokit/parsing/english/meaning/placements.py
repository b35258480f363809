"""The relations that say where a point or a line lies: on, between, meets, bisects."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise, product

from geokit.language import Node, Term
from geokit.parsing.english.meaning import angles, cevians, incidence, measures, shapes
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.incidence import letter_as_line
from geokit.parsing.english.meaning.measures import equate, quantity
from geokit.parsing.english.meaning.relations import pairs_of, perpendicular, points_after, relate, relation
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    all_letters,
    angle,
    ends,
    expect,
    head,
    is_among,
    kind,
    letters,
    line,
    linked,
    name_of,
    only,
    paired,
    point,
    sides,
    spelled,
    term,
    vertex_of,
    whole_line,
    without,
)


@relation("starts lines")
def starts_lines(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(subjects) == 1 and kind(subjects[0]) == "point":
        discourse.known["from",] = subjects[0]


@relation("collinear")
def collinear(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    names = [name_of(each) for each in subjects + objects]
    if len(set(names)) < 3:
        raise MeaningError("two points always lie on a line")
    discourse.state("Collinear", *names)


@relation("concyclic")
def concyclic(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    on(discourse, subjects + objects, [shapes.the_shape(discourse, "circle", new=True)], {})


@relation("equally spaced")
def equally_spaced(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """In the order named: along a line, or all the way round a circle."""
    names = list(map(name_of, subjects))
    place = expect(only(objects, "line or circle"), "circle", "line")
    if kind(place) == "circle" and len(names) > 2:
        polygon = discourse.polygon("Polygon", names)
        discourse.state("Regular", polygon)
        discourse.state("InscribedIn", polygon, place)
    elif head(place) == "WholeLine" and discourse.are_unnamed([place]):
        incidence.in_line(discourse, names)
        relate(discourse, "equal", [line(*pair) for pair in pairwise(names)], [], {})
    else:
        raise MeaningError("it is not clear where they begin and end")


@relation("opposite rays")
def opposite_rays(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    (origin, a), (other, b) = map(ends, only(pairs_of(subjects, objects)))
    incidence.in_line(discourse, [a, only(sorted({origin, other})), b])


@relation("bisects", takes="at")
def bisects(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for cutter, whole in paired(subjects, objects or subjects[::-1]):  # with no object: "each other"
        cutter, whole = (incidence.as_drawn(discourse, each) for each in (cutter, whole))
        for name in points_after(links, "at"):
            incidence.meet(discourse, [cutter, whole], [name])
        cevians.bisect(discourse, cutter, whole)


@relation("bisects and meets", takes="at")
def bisects_and_meets(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    bisects(discourse, subjects, objects[:1], {})
    meets(discourse, subjects, objects[1:], links)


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
    # Nothing says which of the two is nearer to which end.
    if kind(whole) == "line":
        p, q = map(name_of, subjects)
        incidence.put_all_on(discourse, (p, q), line(first, last))
        near, middle, far = line(first, p), line(p, q), line(q, last)
    else:
        vertex = vertex_of(whole)
        p, q = (only(without(ends(ray), vertex)) for ray in subjects)
        relate(discourse, "inside", subjects, [whole], {})
        near, middle, far = angle(first, vertex, p), angle(p, vertex, q), angle(q, vertex, last)
    equate(discourse, [near], [far])
    equate(discourse, [middle], [term("Div", quantity(discourse, whole), Fraction(3))])


@relation("trisected by")
def trisected(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    trisects(discourse, objects, subjects, links)


@relation("meets", takes="at in inside outside")
def meets(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if objects and all(kind(each) == "point" for each in objects) and not links:  # "crosses the midpoint of EF"
        for each in subjects:
            passes_through(discourse, [each], objects, {})
        return
    names = points_after(links, "at", "in")
    subjects = [letter_as_line(discourse, each) for each in subjects]
    objects = [letter_as_line(discourse, each) for each in objects]
    if "outside" in links or (not objects and _meet_as_lines(discourse, subjects)):
        subjects = [whole_line(each) for each in subjects]
    elif objects and all(kind(each) == "line" for each in objects):
        subjects = [_as_far_as_needed(discourse, each) for each in subjects]
    elif [kind(each) for each in objects] == ["circle"] and len(names) == 1:
        subjects = [_as_a_secant(discourse, each, objects[0]) for each in subjects]
    for where in ("inside", "outside"):
        for shape in linked(links, where):
            relate(discourse, where, [point(name) for name in names], [shape], {})
    things = subjects + objects
    if len(things) < 2 and not discourse.has_figure:
        raise MeaningError("it names only one of the two things")
    if not names:
        if any(kind(each) != "line" for each in things):
            raise MeaningError("it does not say where they meet")
        if not discourse.has_figure and len(things) == 2:
            cevians.crossing(discourse, *things)
        elif not discourse.has_figure and not objects:  # "are concurrent"
            incidence.meet(discourse, things, discourse.invent(first="P"))
    elif min(len(subjects), len(objects)) > 1 and len(subjects) * len(objects) == len(names):
        for pair, name in zip(product(subjects, objects), names):  # two lines cross three, at two rows of points
            if not any(_is_left_to_the_figure(discourse, each) for each in pair):
                incidence.meet(discourse, pair, [name])
    elif objects and len(paired(subjects, objects)) == len(names) > 1:
        for pair, name in zip(paired(subjects, objects), names):
            incidence.meet(discourse, pair, [name])
    elif not any(_is_left_to_the_figure(discourse, each) for each in subjects):
        incidence.meet(discourse, things, names)


def _meet_as_lines(discourse: Discourse, things: Things) -> bool:
    """Altitudes, tangents and two sides of one polygon meet where their lines do."""
    if discourse.has_figure:
        return False
    groups = [discourse.figure.subjects("IsAltitudeOf", "IsPerpendicularBisectorOf", "Tangent", "Secant")]
    groups += [list(sides(letters(polygon))) for polygon in discourse.mentioned("polygon")]
    return any(all(is_among(each, group) for each in things) for group in groups)


def _as_far_as_needed(discourse: Discourse, thing: Node) -> Node:
    """In "E is the midpoint of AD, and BE meets AC at F", nothing calls BE a segment, and it may have to run on."""
    if head(thing) != "Line" or len(letters(thing)) != 2 or discourse.has_figure:
        return thing
    is_segment = measures.is_chord(discourse, thing) or is_among(thing, discourse.mentioned("line"))
    inner = discourse.figure.subjects("Inside")
    if is_segment or not all(incidence.is_placed(discourse, end) or end in inner for end in ends(thing)):
        return thing
    return whole_line(thing)


def _as_a_secant(discourse: Discourse, thing: Node, circle: Node) -> Node:
    """A line from a point of a circle meets it just once more, wherever that may be."""
    rim = discourse.figure.circles.get(spelled(circle), ())
    starts_on_it = head(thing) == "Line" and len(set(letters(thing)).intersection(rim)) == 1
    return whole_line(thing) if starts_on_it and len(letters(thing)) == 2 and not discourse.has_figure else thing


def _is_left_to_the_figure(discourse: Discourse, thing: Node) -> bool:
    """The figure shows where a line with a one-letter name meets others."""
    has_no_ends = head(thing) == "Line" and len(letters(thing)) < 2
    return discourse.has_figure and has_no_ends and ("centre", thing) not in discourse.known


@relation("reach", takes="at")
def reach(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """A trapezoid's legs, and a regular polygon's sides, meet in one place however they are named."""
    known = discourse.recall(lambda each: each.head == "Trapezoid" or discourse.says("Regular", each))
    is_settled = any(all_letters(*subjects) <= all_letters(each) for each in known) and len(subjects) == 2
    if not (is_settled and not objects and _meet_as_lines(discourse, subjects)):
        subjects = [term("Extension", each) for each in subjects]
    meets(discourse, subjects, objects, links)


@relation("extended", takes="to through beyond")
def extended(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if not links:  # "join EM and extend it": the next clause says how far
        discourse.known["extended",] = only(subjects)
        return
    for segment, end in paired(subjects, linked(links, "to")):
        for passed in set(points_after(links, "through", "beyond")).intersection(ends(segment)):
            segment = incidence.towards(discourse, segment, passed)
        incidence.extend(discourse, segment, name_of(end))


@relation("on", takes="between beyond")
def on(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for thing, place in paired(subjects, objects):
        place = letter_as_line(discourse, place)
        for end in points_after(links, "beyond"):
            segment = place.args[0] if isinstance(place, Term) and place.head == "Extension" else place
            place = term("Extension", incidence.towards(discourse, segment, end))
        incidence.put_on(discourse, name_of(thing), place)
    if "between" in links:
        between(discourse, subjects, links["between"], {"on": objects})


@relation("passes through")
def passes_through(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    names = [name for each in objects for name in (ends(each) if kind(each) == "line" else [name_of(each)])]
    on(discourse, [point(name) for name in names], subjects, links)


@relation("between", takes="on")
def between(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(objects) != 2:
        raise MeaningError("it takes two points to lie between")
    if all(kind(each) == "quantity" for each in objects):  # "x is between 90 and 180"
        relate(discourse, "greater than", subjects, objects[:1], {})
        relate(discourse, "less than", subjects, objects[1:], {})
        return
    if all(kind(each) == "line" for each in objects):
        _between_lines(discourse, subjects, *objects)
        return
    a, b = map(name_of, objects)
    places = linked(links, "on")
    for name in map(name_of, subjects):
        for place in places:
            incidence.put_on(discourse, name, letter_as_line(discourse, place))
        if any(kind(place) in ("arc", "circle") for place in places):
            _between_on_an_arc(discourse, name, a, b, places[0])
        else:
            discourse.state("PointLiesOnLine", name, line(a, b))


def _between_lines(discourse: Discourse, subjects: Things, first: Node, second: Node) -> None:
    """Between two parallels, or between two rays from one point."""
    if discourse.figure.is_parallel(ends(first), ends(second)):
        relate(discourse, "opposite sides", [first, second], subjects, {})
    else:
        relate(discourse, "inside", subjects, [angles.angle_between([first, second])], {})


@relation("not between")
def not_between(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(objects) != 2:
        raise MeaningError("it takes two points to lie between")
    relate(discourse, "outside", subjects, [line(*map(name_of, objects))], {})


def _between_on_an_arc(discourse: Discourse, name: str, a: str, b: str, place: Node) -> None:
    if kind(place) == "circle" or head(place) != "Arc" or len(letters(place)) != 2:
        raise MeaningError(f"it is not clear which arc from {a} to {b} is meant")
    incidence.put_on_arc(discourse, name, term("Arc", a, b))


@relation("diametrically opposite")
def diametrically_opposite(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for pair in pairs_of(subjects, objects):
        discourse.state("IsDiameterOf", line(*map(name_of, pair)), shapes.the_shape(discourse, "circle"))


@relation("joins", takes="to")
def joins(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    segment = incidence.as_drawn(discourse, only(subjects))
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
    if len(subjects) != len(objects):
        raise MeaningError("the two lists do not match")
    shares = expect(only(linked(links, "ratio"), "ratio"), "quantity").args
    for cutter, segment in zip(subjects, objects):
        measures.in_ratio(discourse, _pieces(discourse, cutter, segment), list(shares))


def _pieces(discourse: Discourse, cutter: Node, segment: Node) -> Things:
    middle = name_of(cutter) if kind(cutter) == "point" else cevians.crossing(discourse, cutter, segment)
    a, b = ends(segment)
    if middle in (a, b):
        raise MeaningError("a segment is not divided at its end")
    incidence.put_on(discourse, middle, line(a, b))
    return [line(a, middle), line(middle, b)]


@relation("cuts", takes="into")
def cuts_into(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    pieces = _pieces(discourse, only(subjects), only(objects))
    discourse.known["unordered", *pieces] = only(objects)
    equate(discourse, pieces, links["into"])


@relation("part way", takes="by")
def part_way(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(objects) != 2:
        raise MeaningError("it takes two points to lie between")
    whole = line(*map(name_of, objects))
    if links["by"] == [Fraction(1, 2)]:
        cevians.bisect(discourse, point(name_of(only(subjects))), whole)
    else:
        near, _ = _pieces(discourse, point(name_of(only(subjects))), whole)
        equate(discourse, [near], [term("Mul", only(links["by"]), quantity(discourse, whole))])


@relation("centered at")
def centered(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(objects) < len(subjects) == 2:
        discourse.known["concentric",] = term("Pair", *subjects)
        subjects = subjects[:1]
    for circle, centre in paired(subjects, objects):
        old = only(letters(circle))
        if discourse.is_unnamed(old):
            discourse.rename(old, name_of(centre))
        discourse.mention(point(name_of(centre)))
