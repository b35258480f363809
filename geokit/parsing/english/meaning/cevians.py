"""Lines and points that are constructed in a triangle or on a segment: medians, bisectors, midpoints, centres."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations

from geokit.language import Node, Term
from geokit.parsing.english.meaning import parts, shapes
from geokit.parsing.english.meaning.arrangement import Arrangement
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.feet import perpendicular_from
from geokit.parsing.english.meaning.incidence import is_placed, meet, put_on
from geokit.parsing.english.meaning.picking import Request
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    angle,
    as_angle,
    end_to_end,
    ends,
    expect,
    facing,
    interior_angle,
    kind,
    letters,
    line,
    name_of,
    only,
    paired,
    placeholders,
    point,
    sides,
    spelled,
    term,
    vertex_of,
    whole_line,
    without,
)


def crosses(discourse: Discourse, segment: Node, triangle: Term) -> bool:
    """Whether a segment runs from a vertex of a triangle to the opposite side."""
    names, vertices = letters(segment), letters(triangle)
    inner = without(names, *vertices)
    if len(vertices) != 3 or len(inner) != 1 or len(names) != 2:
        return False
    return inner[0] in discourse.figure.through(*without(vertices, *names))


def _starts(ask: Request) -> list[str]:
    """The vertices that "from A", "to BC" or "the medians" speak of."""
    vertices = ask.vertices
    named = [vertex_of(each) for each in ask.linked("from", "through", "at")]
    across = [only(without(vertices, *ends(each))) for each in ask.linked("to", "on", "corresponding to")]
    if named or across:
        return named or across
    picked = ask.pick([point(name) for name in vertices], alike=ask.owner_is("Equilateral", "Regular"))
    return [name_of(each) for each in picked]


def altitude(ask: Request) -> Things:
    floors = ask.linked("to", "on", "corresponding to")
    if len(letters(ask.owner)) > 3 and floors:
        floor = only(floors)
        tops = ask.linked_points("from") or without(ask.vertices, *ends(floor))[:1]
        return [perpendicular_from(ask.discourse, only(tops), floor)]
    if not ask.links and not ask.phrase.plural and ask.phrase.determiner != "each":
        drawn = _drawn_altitudes(ask.discourse.figure, letters(ask.owner))
        return drawn if len(drawn) == 1 else parts.height(ask)
    return [perpendicular_from(ask.discourse, top, facing(ask.vertices, top)) for top in _starts(ask)]


def _drawn_altitudes(figure: Arrangement, vertices: tuple[str, ...]) -> Things:
    if len(vertices) != 3:
        return []
    found: Things = []
    for top in vertices:
        a, b = without(vertices, top)
        found += [line(top, foot) for foot in figure.others_on(line(a, b)) if figure.is_right(top, foot, a)]
    return found


def name_altitude(ask: Request, thing: Node) -> None:
    vertices = ask.vertices
    if len(vertices) == 3 and set(ends(thing)) <= set(vertices):  # a leg: it stands on the other, named side
        floor = ask.discourse.known.get(("base", ask.owner)) or only(ask.linked("to", "on"), "base")
        ask.discourse.state("Perpendicular", thing, floor)
    elif len(vertices) > 3 and ask.linked("to", "on"):
        floor = only(ask.linked("to", "on"))
        put_on(ask.discourse, only(without(ends(thing), *vertices)), whole_line(floor))
        ask.discourse.state("Perpendicular", thing, floor)
    else:
        ask.discourse.state("IsAltitudeOf", _from_vertex(ask, thing), ask.owner)


def _from_vertex(ask: Request, thing: Node) -> Term:
    a, b = ends(thing)
    vertices = letters(ask.owner)
    if a not in vertices and b in vertices:
        return line(b, a)
    if a not in vertices and len(vertices) == 3:
        raise MeaningError(f"{a}{b} starts at no vertex of {spelled(ask.owner)}")
    return line(a, b)


def midpoint_of(discourse: Discourse, segment: Node) -> str:
    if middle := discourse.figure.subject_of("IsMidpointOf", segment):
        return name_of(middle)
    (name,) = discourse.invent(first="M")
    discourse.state("IsMidpointOf", point(name), expect(segment, "line"))
    return name


def median(ask: Request) -> Things:
    if ask.owner.head != "Triangle":
        return midsegment(ask)
    vertices = ask.vertices
    return [line(top, midpoint_of(ask.discourse, facing(vertices, top))) for top in _starts(ask)]


def name_median(ask: Request, thing: Node) -> None:
    if ask.owner.head == "Triangle":
        top, foot = ends(_from_vertex(ask, thing))
        if letters(ask.owner):
            middle = ask.discourse.figure.subject_of("IsMidpointOf", facing(ask.vertices, top))
            if middle and ask.discourse.is_unnamed(name_of(middle)):
                ask.discourse.rename(name_of(middle), foot)
        ask.discourse.state("IsMedianOf", line(top, foot), ask.owner)
    else:
        name_midsegment(ask, thing)


def midsegment(ask: Request) -> Things:
    if ask.owner.head != "Triangle":
        shapes.bases_and_legs(ask.discourse, ask.owner)
        return [term("MedianOf", ask.owner)]
    figure = ask.discourse.figure
    joins: Things = []
    for one, other in combinations(map(figure.others_on, sides(ask.vertices)), 2):
        joins += [line(a, b) for a in one for b in other if figure.through(a, b)]
    name_midsegment(ask, only(joins, "midsegment"))
    return joins


def name_midsegment(ask: Request, thing: Node) -> None:
    segment = line(*ends(thing))
    owner = ask.owner
    if owner.head == "Triangle" and crosses(ask.discourse, segment, owner):  # one word in many languages
        name_median(ask, thing)
        return
    if len(letters(owner)) == 4:
        owner = ask.discourse.polygon("Trapezoid", letters(owner))
    ask.discourse.state("IsMidsegmentOf", segment, owner)


def name_cevian(ask: Request, thing: Node) -> None:
    top, foot = ends(_from_vertex(ask, thing))
    put_on(ask.discourse, foot, facing(ask.vertices, top))


def bisector(ask: Request) -> Things:
    angles = [ask.owner] if kind(ask.owner) == "angle" else ask.angles_at(_starts(ask))
    if ask.says("external"):
        return [_external_bisector(ask.discourse, vertex_of(each)) for each in angles]
    return [_bisector_of(ask.discourse, each) for each in angles]


def _triangle_at(discourse: Discourse, vertex: str) -> tuple[str, ...]:
    triangles = [letters(each) for each in discourse.mentioned("Triangle") if vertex in letters(each)]
    return only(triangles, "triangle")


def _external_bisector(discourse: Discourse, vertex: str) -> Term:
    """The whole line. It halves both exterior angles at the vertex, so either will do to define it."""
    polygons = [letters(each) for each in discourse.mentioned("polygon") if vertex in letters(each)]
    if len(polygons) == 1 and len(polygons[0]) > 3:
        behind, _, beside = letters(interior_angle(polygons[0], vertex))
    else:
        behind, beside = without(_triangle_at(discourse, vertex), vertex)
    past, along = discourse.invent(2, first="X")
    discourse.state("PointLiesOnLine", vertex, line(behind, past))
    discourse.state("BisectsAngle", line(vertex, along), angle(past, vertex, beside))
    discourse.known["pinned", along] = vertex  # a point that is put on the line may lie on its other ray
    return whole_line(line(vertex, along))


def _bisector_of(discourse: Discourse, whole: Node) -> Node:
    if vertex_of(whole).isdigit() and not discourse.has_figure:
        raise MeaningError("name the angle by its points")
    ray = discourse.figure.subject_of("BisectsAngle", whole) or line(vertex_of(whole), *discourse.invent(first="D"))
    discourse.state("BisectsAngle", ray, whole)
    return term("Ray", *sorted(ends(ray), key=lambda end: end != vertex_of(whole)))


def name_bisector(ask: Request, thing: Node) -> None:
    if ask.says("external"):
        start = vertex_of(ask.owner) if kind(ask.owner) == "angle" else ends(_from_vertex(ask, thing))[0]
        end = only(without(ends(thing), start), "end")
        if not is_placed(ask.discourse, end) and not ask.discourse.has_figure:
            side = facing(_triangle_at(ask.discourse, start), start)
            put_on(ask.discourse, end, whole_line(side))
            ask.discourse.memory.notes.append(f"Took {end} to lie on line {spelled(side)}.")
        put_on(ask.discourse, end, _external_bisector(ask.discourse, start))
    elif kind(ask.owner) == "polygon":
        start, _ = ends(_from_vertex(ask, thing))
        bisect(ask.discourse, thing, interior_angle(ask.vertices, start))
    else:
        bisect(ask.discourse, thing, ask.owner)


def bisect(discourse: Discourse, cutter: Node, whole: Node) -> None:
    """State that a point or a line halves a segment, an angle or an arc."""
    if kind(whole) in ("angle", "name"):
        discourse.state("BisectsAngle", line(*ends(cutter)), as_angle(whole))
    elif kind(whole) == "arc":
        middle = point_of_arc(discourse.figure, cutter, letters(whole))
        if not discourse.figure.placed(middle, *letters(whole)):
            put_on(discourse, middle, whole)
        halves = [term("Arc", end, middle) for end in (letters(whole)[0], letters(whole)[-1])]
        discourse.state("Equals", *(term("MeasureOf", half) for half in halves))
    else:
        middle = name_of(cutter) if kind(cutter) == "point" else crossing(discourse, cutter, whole)
        if middle in ends(whole):
            raise MeaningError("a segment's end is not its midpoint")
        discourse.state("IsMidpointOf", point(middle), whole)


def point_of_arc(figure: Arrangement, cutter: Node, arc: tuple[str, ...]) -> str:
    """Where a point or a line cuts an arc."""
    if kind(cutter) == "point":
        return name_of(cutter)
    rims = figure.rims_through(arc) or figure.circles.values()
    on_both = [name for name in figure.through(*ends(cutter)) if any(name in rim for rim in rims)]
    if len(on_both) > 1 and figure.placed(*on_both, *arc):
        return min(on_both, key=lambda name: figure.distance(name, arc[0]))
    return only(on_both, "point")


def crossing(discourse: Discourse, first: Node, second: Node) -> str:
    """The point where two lines meet: one of the figure, or else a new one."""
    if shared := discourse.figure.shared(first, second):
        return only(shared, "point")
    for triangle in map(letters, discourse.mentioned("Triangle")):
        outside = without(ends(first), *triangle)
        if set(ends(second)) <= set(triangle) and len(outside) == 1:
            return outside[0]  # "in triangle ABC, AD bisects BC"
    (name,) = discourse.invent(first="M")
    meet(discourse, [first, second], [name])
    return name


def angle_at_crossing(discourse: Discourse, first: Node, second: Node) -> Term:
    """One of the four angles that two lines make."""
    vertex = crossing(discourse, *(discourse.renamed(whole_line(each)) for each in (first, second)))
    a, b = (without(ends(discourse.renamed(whole_line(each))), vertex)[0] for each in (first, second))
    return angle(a, vertex, b)


def perpendicular_bisector(ask: Request) -> Things:
    if kind(ask.owner) == "polygon":
        return [_centre_line(ask, each) for each in placeholders("Line", 2)]
    found = line(*ask.discourse.invent(2, first="P"))
    name_perpendicular_bisector(ask, found)
    return [whole_line(found)]


def _centre_line(ask: Request, thing: Node) -> Node:
    ask.discourse.known["centre", thing] = ask.owner  # all that matters is where two of them meet
    return thing


def name_perpendicular_bisector(ask: Request, thing: Node) -> None:
    figure = ask.discourse.figure
    whole = ask.owner
    if kind(whole) == "polygon":
        _centre_line(ask, thing)
        if len(letters(thing)) < 2:
            return
        whole = _side_cut_by(figure, thing, ask.vertices)
    if len(letters(thing)) < 2:  # a line such as m: the one that is drawn across the segment
        inner = set(figure.others_on(whole))
        across = [names for names in figure.lines if len(inner.intersection(names)) == 1]
        thing = end_to_end(only([names for names in across if set(ends(whole)).isdisjoint(names)], "line"))
    ask.discourse.state("IsPerpendicularBisectorOf", thing, whole)


def _side_cut_by(figure: Arrangement, cutter: Node, vertices: tuple[str, ...]) -> Term:
    along = set(figure.along(cutter))
    cut = [edge for edge in sides(vertices) if along.intersection(figure.others_on(edge))]
    if len(cut) > 1 and figure.placed(*ends(cutter), *vertices):
        return max(cut, key=lambda edge: figure.slant(ends(edge), ends(cutter)))
    return only(cut, "side")


def perpendicular(ask: Request) -> Things:
    starts, floors = ask.linked("from", "through"), ask.linked("to", "on")
    if not ask.phrase.plural:
        starts, floors = [only(starts, "point")], [only(floors, "line")]
    return [perpendicular_from(ask.discourse, name_of(start), floor) for start, floor in paired(starts, floors)]


def name_perpendicular(ask: Request, thing: Node) -> None:
    floor = only(ask.linked("to", "on"), "line")
    for start in ask.linked("from"):
        put_on(ask.discourse, only(without(ends(thing), name_of(start))), whole_line(floor))
    for passed in ask.linked_points("through"):
        put_on(ask.discourse, passed, whole_line(thing))
    ask.discourse.state("Perpendicular", thing, floor)


def midpoint(ask: Request) -> Things:
    return [point(midpoint_of(ask.discourse, ask.owner))]


def name_midpoint(ask: Request, thing: Node) -> None:
    bisect(ask.discourse, point(name_of(thing)), expect(ask.owner, "line", "arc"))


def foot(ask: Request) -> Things:
    return [point(ends(ask.owner)[1])]


def _name_latest_foot(discourse: Discourse, name: str) -> None:
    """As in "AB ⊥ CD, and the foot is E"."""
    pairs = [fact.args for fact in discourse.facts if fact.head == "Perpendicular"]
    if not pairs and len(halving := discourse.figure.stated("IsPerpendicularBisectorOf")) == 1:
        meet(discourse, [whole_line(halving[0][0]), halving[0][1]], [name])
        return
    own = [pair for pair in pairs if name in letters(pair[0]) + letters(pair[1])]
    lines = only(own[-1:] or pairs[-1:], "perpendicular")
    meet(discourse, [whole_line(each) for each in lines] if own else lines, [name])


def name_foot(ask: Request, thing: Node) -> None:
    if kind(ask.owner) != "line":
        _name_latest_foot(ask.discourse, name_of(thing))
        return
    foot = ends(ask.owner)[1]
    if ask.discourse.is_unnamed(foot):
        ask.discourse.rename(foot, name_of(thing))
    elif name_of(thing) not in ends(ask.owner):
        raise MeaningError("the foot has another name")


def centre(relation: str) -> tuple[Callable[[Request], Things], Callable[[Request, Node], None]]:
    """How to find, and how to name, one of a triangle's centres."""

    def find(ask: Request) -> Things:
        discourse = ask.discourse
        found = discourse.figure.subject_of(relation, ask.owner) or point(*discourse.invent(first="G"))
        discourse.state(relation, found, ask.owner)
        return [found]

    def name(ask: Request, thing: Node) -> None:
        ask.discourse.state(relation, point(name_of(thing)), ask.owner)

    return find, name
