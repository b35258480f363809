"""What lies on what, and what meets or touches what."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from geokit.language import Node, Term
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    end_to_end,
    ends,
    expect,
    head,
    kind,
    letters,
    line,
    only,
    point,
    term,
    without,
)


def put_on(discourse: Discourse, name: str, thing: Node) -> None:
    """State that a point lies on a segment, a circle or an arc."""
    if kind(thing) == "circle":
        discourse.state("PointLiesOnCircle", name, thing)
    elif kind(thing) == "arc":
        _put_on_arc(discourse, name, thing)
    elif isinstance(thing, Term) and thing.head == "Extension":
        extend(discourse, thing.args[0], name)
    elif head(thing) == "Semicircle":
        put_on(discourse, name, term("Circle", letters(thing)[0]))
    elif isinstance(thing, Term) and discourse.renamed(thing) != thing:
        put_on(discourse, name, discourse.renamed(thing))
    elif name in ends(thing) or name in discourse.figure.along(thing):
        return  # the figure knows better in which order the points lie
    elif loose := [end for end in ends(thing) if _is_loose(discourse, end)]:
        discourse.rename(loose[0], name)
    else:
        discourse.state("PointLiesOnLine", name, thing)


def put_all_on(discourse: Discourse, names: Sequence[str], thing: Node) -> None:
    for name in names:
        put_on(discourse, name, thing)


def _put_on_arc(discourse: Discourse, name: str, arc: Node) -> None:
    names = letters(arc)
    put_all_on(discourse, (name, *names), only(discourse.mentioned("circle"), "circle"))
    if not discourse.figure.placed(name, *names):
        way = "Major" if head(arc) == "Major" else "Minor"
        discourse.state(way, term("Arc", names[0], name, names[-1]))


def _is_loose(discourse: Discourse, name: str) -> bool:
    """Whether a point was invented only to give a line an end."""
    if not discourse.is_unnamed(name):
        return False
    if discourse.recall(lambda thing: kind(thing) != "line" and name in letters(thing)):
        return False
    pinned = discourse.figure.subjects("PointLiesOnLine", "IsMidpointOf", "PointLiesOnCircle")
    return name not in pinned and point(name) not in pinned


def extend(discourse: Discourse, segment: Node, name: str) -> None:
    """AB extended to P puts B between A and P."""
    a, b = ends(segment)
    if not discourse.figure.placed(a, b, name) or name not in discourse.figure.through(a, b):
        discourse.state("PointLiesOnLine", b, line(a, name))


def meet(discourse: Discourse, things: Sequence[Node], names: Sequence[str]) -> None:
    """State that all these things pass through all these points."""
    if all(("centre", thing) in discourse.known for thing in things):
        discourse.state("IsCircumcenterOf", point(only(names)), discourse.known["centre", things[0]])
        return
    lines = [thing for thing in things if kind(thing) == "line"]
    for first, second in combinations(lines, 2):
        for shared in filter(discourse.is_unnamed, discourse.figure.shared(first, second)):
            discourse.rename(shared, only(names))
    if len(names) == 2 and len(lines) == 1 and len(things) == 2:
        _cut_circle(discourse, lines[0], names)
    for name in names:
        for thing in things:
            put_on(discourse, name, thing)


def _cut_circle(discourse: Discourse, secant: Node, names: Sequence[str]) -> None:
    """A line from P that cuts a circle at A and B reaches A first."""
    outside = [end for end in ends(secant) if end not in names and not discourse.is_unnamed(end)]
    for end in ends(secant):
        if len(outside) == 1 and _is_loose(discourse, end):
            discourse.rename(end, names[1])


def touch(discourse: Discourse, thing: Node, circle: Node, contact: str | None) -> None:
    """State that a line or a circle is tangent to a circle, at a point if that is named."""
    if kind(thing) == "circle" and kind(circle) != "circle":
        thing, circle = circle, thing
    expect(circle, "circle")
    if kind(thing) == "polygon":
        discourse.state("CircumscribedTo", thing, circle)
        return
    if kind(thing) == "line" and len(letters(thing)) < 2:
        drawn = [tangent for tangent, at, _ in discourse.figure.touching() if contact in (None, at)]
        thing = only(drawn, "line")
    if contact is not None:
        put_on(discourse, contact, circle)
        put_on(discourse, contact, thing)
    elif kind(thing) == "line" and not discourse.has_figure:
        discourse.known["tangent", thing] = circle  # where it touches may be said later
    discourse.state("Tangent", expect(thing, "line", "circle"), circle)


def touch_as_drawn(discourse: Discourse) -> Things:
    """The lines that the figure draws as tangents, when the text says that they are."""
    found: Things = []
    for tangent, _, centre in discourse.figure.touching():
        discourse.state("Tangent", tangent, term("Circle", centre))
        found.append(tangent)
    return found


def in_line(discourse: Discourse, names: Sequence[str]) -> None:
    """State that points lie on one line, in the order named unless the figure has another."""
    if len(names) < 3:
        raise MeaningError("two points always lie on a line")
    for before, middle in zip(names, without(names, names[0], names[-1])):
        put_on(discourse, middle, line(before, names[-1]))


def as_line(discourse: Discourse, thing: Node) -> Term:
    """A letter where a line is needed names one. Without a figure it gets two points."""
    if kind(thing) == "name":
        in_line(discourse, letters(thing))
        return end_to_end(letters(thing))
    named = term("Line", thing) if isinstance(thing, str) else expect(thing, "line")
    if len(named.args) == 2 or named.args[0] in ("$1", "$2"):
        return named
    for left, right in discourse.figure.stated("Equals"):
        other = right if left == named else left
        if named in (left, right) and kind(other) == "line":
            return expect(other, "line")
    if not discourse.has_figure and ("line", named) not in discourse.known:
        discourse.known["line", named] = line(*discourse.invent(2, first="P"))
    return expect(discourse.known.get(("line", named), named), "line")


def letter_as_line(discourse: Discourse, thing: Node) -> Node:
    return as_line(discourse, thing) if isinstance(thing, str) else thing
