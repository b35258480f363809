"""What lies on what, and what meets or touches what."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from geokit.language import Node, Term
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    MeaningError,
    ends,
    expect,
    kind,
    letters,
    line,
    only,
    point,
    term,
    without,
)


def put_on(scene: Scene, name: str, thing: Node) -> None:
    """State that a point lies on a segment, a circle or an arc."""
    if kind(thing) == "circle":
        scene.state("PointLiesOnCircle", name, thing)
    elif kind(thing) == "arc":
        _put_on_arc(scene, name, expect(thing, "arc"))
    elif isinstance(thing, Term) and thing.head == "Extension":
        extend(scene, thing.args[0], name)
    elif isinstance(thing, Term) and thing.head == "Semicircle":
        scene.state("PointLiesOnCircle", name, term("Circle", letters(thing)[0]))
    elif isinstance(thing, Term) and scene.renamed(thing) != thing:
        put_on(scene, name, scene.renamed(thing))
    elif name in ends(thing) or name in scene.layout.through(*ends(thing)):
        return  # the figure knows better in which order the points lie
    elif loose := [end for end in ends(thing) if _is_loose(scene, end)]:
        scene.memory.aliases[loose[0]] = name
    else:
        scene.state("PointLiesOnLine", name, thing)


def _put_on_arc(scene: Scene, name: str, arc: Term) -> None:
    circle = only(scene.recall(lambda thing: kind(thing) == "circle"), "circle")
    for each in (name, *letters(arc)):
        scene.state("PointLiesOnCircle", each, circle)
    if not scene.layout.placed(name, *letters(arc)):
        side = term("Arc", letters(arc)[0], name, letters(arc)[-1])
        scene.state("Major" if arc.head == "Major" else "Minor", side)


def _is_loose(scene: Scene, name: str) -> bool:
    """Whether a point was invented only to give a line an end."""
    pinned = ("PointLiesOnLine", "IsMidpointOf", "PointLiesOnCircle")
    if not scene.is_unnamed(name) or scene.recall(lambda thing: kind(thing) != "line" and name in letters(thing)):
        return False
    return not any(args[0] in (name, point(name)) for args in scene.layout.stated(*pinned))


def extend(scene: Scene, segment: Node, name: str) -> None:
    """AB extended to P puts B between A and P."""
    a, b = ends(segment)
    if not scene.layout.placed(a, b, name) or name not in scene.layout.through(a, b):
        scene.state("PointLiesOnLine", b, line(a, name))


def meet(scene: Scene, things: Sequence[Node], names: Sequence[str]) -> None:
    """State that all these things pass through all these points."""
    known = scene.memory.known
    if all(("centre", thing) in known for thing in things):
        scene.state("IsCircumcenterOf", point(only(names)), known["centre", things[0]])
        return
    lines = [thing for thing in things if kind(thing) == "line"]
    for first, second in combinations(lines, 2):
        along = [scene.layout.through(*ends(each)) or ends(each) for each in (first, second)]
        for shared in (name for name in along[0] if name in along[1] and scene.is_unnamed(name)):
            scene.memory.aliases[shared] = only(names)
    if len(names) == 2 and len(lines) == 1 and len(things) == 2:
        _cut_circle(scene, lines[0], names)
    for name in names:
        for thing in things:
            put_on(scene, name, thing)


def _cut_circle(scene: Scene, secant: Node, names: Sequence[str]) -> None:
    """A line from P that cuts a circle at A and B reaches A first."""
    outside = [end for end in ends(secant) if end not in names and not scene.is_unnamed(end)]
    for end in ends(secant):
        if len(outside) == 1 and _is_loose(scene, end):
            scene.memory.aliases[end] = names[1]


def touch(scene: Scene, thing: Node, circle: Node, contact: str | None) -> None:
    """State that a line or a circle is tangent to a circle, at a point if that is named."""
    if kind(thing) == "circle" and kind(circle) != "circle":
        thing, circle = circle, thing
    expect(circle, "circle")
    if kind(thing) == "polygon":
        scene.state("CircumscribedTo", thing, circle)
        return
    if kind(thing) == "line" and len(letters(thing)) < 2:
        far, near, _ = only([t for t in scene.layout.touching() if contact in (None, t[1])], "line")
        thing = line(far, near)
    if contact is not None:
        put_on(scene, contact, circle)
        put_on(scene, contact, thing)
    elif kind(thing) == "line" and not scene.has_figure:
        scene.memory.known["tangent", thing] = circle  # where it touches may be said later
    scene.state("Tangent", expect(thing, "line", "circle"), circle)


def touch_as_drawn(scene: Scene) -> list[Node]:
    """The lines that the figure draws as tangents, when the text says that they are."""
    found: list[Node] = []
    for far, contact, centre in scene.layout.touching():
        found.append(line(far, contact))
        scene.state("Tangent", found[-1], term("Circle", centre))
    return found


def in_line(scene: Scene, names: Sequence[str]) -> None:
    """State that points lie on one line, in the order named unless the figure has another."""
    if len(names) < 3:
        raise MeaningError("two points always lie on a line")
    for before, middle in zip(names, without(names, names[0], names[-1])):
        put_on(scene, middle, line(before, names[-1]))


def as_line(scene: Scene, thing: Node) -> Term:
    """A letter where a line is needed names one. Without a figure it gets two points."""
    if kind(thing) == "name":
        in_line(scene, letters(thing))
        return line(letters(thing)[0], letters(thing)[-1])
    named = term("Line", thing) if isinstance(thing, str) else expect(thing, "line")
    if len(named.args) == 2 or named.args[0] in ("$1", "$2"):
        return named
    for pair in scene.layout.stated("Equals"):
        if named in pair and kind(other := pair[pair[0] == named]) == "line":
            return expect(other, "line")
    if not scene.has_figure and ("line", named) not in scene.memory.known:
        scene.memory.known["line", named] = line(*scene.invent(2, first="P"))
    return expect(scene.memory.known.get(("line", named), named), "line")
