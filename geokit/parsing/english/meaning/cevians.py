"""Lines and points that are constructed in a triangle or on a segment: medians, bisectors, midpoints, centres."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations

from geokit.language import Node, Term
from geokit.parsing.english.meaning import parts, shapes
from geokit.parsing.english.meaning.incidence import meet, put_on
from geokit.parsing.english.meaning.measures import foot_of_perpendicular
from geokit.parsing.english.meaning.parts import Request
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    MeaningError,
    corners,
    ends,
    expect,
    facing,
    interior_angle,
    kind,
    letters,
    line,
    name_of,
    only,
    point,
    same,
    term,
    without,
)


def crosses(scene: Scene, segment: Node, triangle: Term) -> bool:
    """Whether a segment runs from a vertex of a triangle to the opposite side."""
    names, vertices = letters(segment), letters(triangle)
    inner = without(names, *vertices)
    if len(vertices) != 3 or len(inner) != 1 or len(names) != 2:
        return False
    return inner[0] in scene.layout.through(*without(vertices, *names))


def _starts(ask: Request) -> list[str]:
    """The vertices that "from A", "to BC" or "the medians" speak of."""
    vertices = corners(ask.owner)
    named = [
        name_of(each) if kind(each) != "angle" else parts.vertex_of(each)
        for each in ask.linked("from", "through", "at")
    ]
    across = [only(without(vertices, *ends(each))) for each in ask.linked("to", "on", "corresponding to")]
    if named or across:
        return named or across
    alike = ask.owner_is("Equilateral", "Regular")
    return [name_of(each) for each in ask.pick([point(name) for name in vertices], alike=alike)]


def altitude(ask: Request) -> list[Node]:
    scene = ask.scene
    if len(letters(ask.owner)) > 3 and ask.linked("to", "on", "corresponding to"):
        floor = only(ask.linked("to", "on", "corresponding to"))
        top = name_of(only(ask.linked("from"))) if ask.linked("from") else without(corners(ask.owner), *ends(floor))[0]
        return [line(top, foot_of_perpendicular(scene, top, floor))]
    if not ask.links and not ask.phrase.plural:
        drawn = _drawn_altitudes(ask)
        return drawn if len(drawn) == 1 else parts.height(ask)
    found: list[Node] = []
    for top in _starts(ask):
        found.append(line(top, foot_of_perpendicular(scene, top, facing(corners(ask.owner), top))))
    return found


def _drawn_altitudes(ask: Request) -> list[Node]:
    vertices, layout = letters(ask.owner), ask.scene.layout
    found: list[Node] = []
    for top in vertices if len(vertices) == 3 else ():
        a, b = without(vertices, top)
        found += [line(top, foot) for foot in without(layout.through(a, b), a, b) if layout.is_right(top, foot, a)]
    return found


def name_altitude(ask: Request, thing: Node) -> None:
    vertices = corners(ask.owner)
    if len(vertices) == 3 and set(ends(thing)) <= set(vertices):  # a leg: it stands on the other, named side
        floor = ask.scene.memory.known.get(("base", ask.owner)) or only(ask.linked("to", "on"), "base")
        ask.scene.state("Perpendicular", thing, floor)
    elif len(vertices) > 3 and ask.linked("to", "on"):
        floor = only(ask.linked("to", "on"))
        put_on(ask.scene, only(without(ends(thing), *vertices)), floor)
        ask.scene.state("Perpendicular", thing, floor)
    else:
        ask.scene.state("IsAltitudeOf", _from_vertex(ask, thing), ask.owner)


def _from_vertex(ask: Request, thing: Node) -> Term:
    a, b = ends(thing)
    if a not in letters(ask.owner) and b not in letters(ask.owner) and len(letters(ask.owner)) == 3:
        raise MeaningError(f"{a}{b} starts at no vertex of {''.join(letters(ask.owner))}")
    return line(a, b) if a in letters(ask.owner) or b not in letters(ask.owner) else line(b, a)


def midpoint_of(scene: Scene, segment: Node) -> str:
    for middle, whole in scene.layout.stated("IsMidpointOf"):
        if same(whole, segment):
            return name_of(middle)
    (name,) = scene.invent(first="M")
    scene.state("IsMidpointOf", point(name), expect(segment, "line"))
    return name


def median(ask: Request) -> list[Node]:
    if ask.owner.head != "Triangle":
        return midsegment(ask)
    vertices = corners(ask.owner)
    return [line(top, midpoint_of(ask.scene, facing(vertices, top))) for top in _starts(ask)]


def name_median(ask: Request, thing: Node) -> None:
    if ask.owner.head == "Triangle":
        ask.scene.state("IsMedianOf", _from_vertex(ask, thing), ask.owner)
    else:
        name_midsegment(ask, thing)


def midsegment(ask: Request) -> list[Node]:
    if ask.owner.head != "Triangle":
        shapes.bases_and_legs(ask.scene, ask.owner)
        return [term("MedianOf", ask.owner)]
    layout = ask.scene.layout
    inner = [without(layout.through(*ends(edge)), *ends(edge)) for edge in parts.sides(corners(ask.owner))]
    joins = [line(a, b) for one, other in combinations(inner, 2) for a in one for b in other if layout.through(a, b)]
    name_midsegment(ask, only(joins, "midsegment"))
    return list(joins)


def name_midsegment(ask: Request, thing: Node) -> None:
    ends(thing)
    owner = ask.owner if len(letters(ask.owner)) != 4 else ask.scene.polygon("Trapezoid", letters(ask.owner))
    ask.scene.state("IsMidsegmentOf", thing, owner)


def bisector(ask: Request) -> list[Node]:
    scene = ask.scene
    whole = [ask.owner] if kind(ask.owner) == "angle" else [interior_angle(corners(ask.owner), v) for v in _starts(ask)]
    found: list[Node] = []
    for each in whole:
        known = [ray for ray, halved in scene.layout.stated("BisectsAngle") if same(halved, each)]
        found.append(known[0] if known else line(parts.vertex_of(each), scene.invent(first="D")[0]))
        scene.state("BisectsAngle", found[-1], each)
    return found


def name_bisector(ask: Request, thing: Node) -> None:
    if kind(ask.owner) == "polygon":
        start, _ = ends(_from_vertex(ask, thing))
        bisect(ask.scene, thing, interior_angle(corners(ask.owner), start))
    else:
        bisect(ask.scene, thing, ask.owner)


def bisect(scene: Scene, cutter: Node, whole: Node) -> None:
    """State that a point or a line halves a segment, an angle or an arc."""
    if kind(whole) in ("angle", "name"):
        ends(cutter)
        scene.state("BisectsAngle", cutter, Term("Angle", letters(whole)))
        return
    if kind(cutter) == "point":
        middle = name_of(cutter)
    elif kind(whole) == "arc":
        rims = [rim for rim in scene.layout.circles.values() if set(letters(whole)) <= set(rim)]
        on_both = [name for name in scene.layout.through(*ends(cutter)) if any(name in rim for rim in rims)]
        if len(on_both) > 1 and scene.layout.placed(*on_both, *letters(whole)):
            on_both = [min(on_both, key=lambda name: scene.layout.distance(name, letters(whole)[0]))]
        middle = only(on_both, "point")
    else:
        middle = crossing(scene, cutter, whole)
    if kind(whole) == "arc":
        halves = [term("MeasureOf", term("Arc", letters(whole)[at], middle)) for at in (0, -1)]
        scene.state("Equals", *halves)
    elif middle in ends(whole):
        raise MeaningError("a segment's end is not its midpoint")
    else:
        scene.state("IsMidpointOf", point(middle), whole)


def crossing(scene: Scene, first: Node, second: Node) -> str:
    """The point where two lines meet: one of the figure, or else a new one."""
    layout = scene.layout
    along = [layout.through(*ends(each)) or ends(each) for each in (first, second)]
    if shared := [name for name in along[0] if name in along[1]]:
        return only(shared, "point")
    for triangle in scene.recall(lambda thing: thing.head == "Triangle" and set(ends(second)) <= set(thing.args)):
        if len(outside := without(ends(first), *letters(triangle))) == 1:
            return outside[0]  # "in triangle ABC, AD bisects BC"
    (name,) = scene.invent(first="M")
    meet(scene, [first, second], [name])
    return name


def perpendicular_bisector(ask: Request) -> list[Node]:
    if kind(ask.owner) == "polygon":
        return [_centre_line(ask, term("Line", f"${n}")) for n in (1, 2)]
    found = line(*ask.scene.invent(2, first="P"))
    name_perpendicular_bisector(ask, found)
    return [found]


def _centre_line(ask: Request, thing: Node) -> Node:
    ask.scene.memory.known["centre", thing] = ask.owner  # all that matters is where two of them meet
    return thing


def name_perpendicular_bisector(ask: Request, thing: Node) -> None:
    scene, whole, layout = ask.scene, ask.owner, ask.scene.layout
    if kind(whole) == "polygon":
        _centre_line(ask, thing)
        if len(letters(thing)) < 2:
            return
        along = layout.through(*ends(thing)) or ends(thing)
        cut = [
            edge
            for edge in parts.sides(corners(whole))
            if set(without(layout.through(*ends(edge)), *ends(edge))) & set(along)
        ]
        if len(cut) > 1 and layout.placed(*ends(thing), *corners(whole)):
            cut = [max(cut, key=lambda edge: layout.tilt(ends(edge), ends(thing)))]
        whole = only(cut, "side")
    if len(letters(thing)) < 2:  # a line such as m: the one that is drawn across the segment
        inner = set(without(layout.through(*ends(whole)), *ends(whole)))
        across = only(
            [names for names in layout.lines if len(inner & set(names)) == 1 and not set(ends(whole)) & set(names)],
            "line",
        )
        thing = line(across[0], across[-1])
    scene.state("IsPerpendicularBisectorOf", thing, whole)


def perpendicular(ask: Request) -> list[Node]:
    start = name_of(only(ask.linked("from", "through"), "point"))
    return [line(start, foot_of_perpendicular(ask.scene, start, only(ask.linked("to", "on"), "line")))]


def name_perpendicular(ask: Request, thing: Node) -> None:
    floor = only(ask.linked("to", "on"), "line")
    for start in ask.linked("from"):
        put_on(ask.scene, only(without(ends(thing), name_of(start))), floor)
    ask.scene.state("Perpendicular", thing, floor)


def midpoint(ask: Request) -> list[Node]:
    return [point(midpoint_of(ask.scene, ask.owner))]


def name_midpoint(ask: Request, thing: Node) -> None:
    bisect(ask.scene, point(name_of(thing)), expect(ask.owner, "line", "arc"))


def name_foot(ask: Request, thing: Node) -> None:
    foot = ends(ask.owner)[1]
    if ask.scene.is_unnamed(foot):
        ask.scene.memory.aliases[foot] = name_of(thing)
    elif name_of(thing) not in ends(ask.owner):
        raise MeaningError("the foot has another name")


def centre(head: str) -> tuple[Callable[[Request], list[Node]], Callable[[Request, Node], None]]:
    """How to find, and how to name, one of a triangle's centres."""

    def find(ask: Request) -> list[Node]:
        known = [name for name, shape in ask.scene.layout.stated(head) if same(shape, ask.owner)]
        found = known[0] if known else point(ask.scene.invent(first="G")[0])
        ask.scene.state(head, found, ask.owner)
        return [found]

    return find, lambda ask, thing: ask.scene.state(head, point(name_of(thing)), ask.owner)
