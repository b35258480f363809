"""What lies on what, and what meets or touches what."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from geokit.language import Node, Term
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    all_letters,
    end_to_end,
    ends,
    expect,
    head,
    kind,
    letters,
    line,
    only,
    point,
    spelled,
    term,
    unclear,
    whole_line,
    without,
)

CENTRES = ("IsCenterOf", "IsCentroidOf", "IsIncenterOf", "IsCircumcenterOf", "IsOrthocenterOf")


def put_on(discourse: Discourse, name: str, thing: Node) -> None:
    """State that a point lies on a segment, a ray, a line, a circle or an arc."""
    if kind(thing) == "circle":
        discourse.state("PointLiesOnCircle", name, thing)
    elif kind(thing) == "arc":
        put_on_arc(discourse, name, expect(thing, "arc"))
    elif isinstance(thing, Term) and thing.head == "Extension":
        extend(discourse, thing.args[0], name)
    elif head(thing) == "Semicircle":
        _put_on_semicircle(discourse, name, thing)
    elif isinstance(thing, Term) and discourse.renamed(thing) != thing:
        put_on(discourse, name, discourse.renamed(thing))
    elif kind(thing) == "line" and len(letters(thing)) == 1 and discourse.figure.placed(name):
        return  # the figure shows which line it is on
    elif name in ends(thing):
        return
    elif name in discourse.figure.along(thing) and (discourse.has_figure or head(thing) == "WholeLine"):
        _as_drawn(discourse, name, thing)  # a figure knows better in which order the points lie
    elif loose := [end for end in ends(thing) if _is_loose(discourse, end)]:
        discourse.rename(loose[0], name)
    elif head(thing) == "WholeLine":
        discourse.state("Collinear", *ends(thing), name)
    else:
        discourse.state("PointLiesOnRay" if head(thing) == "Ray" else "PointLiesOnLine", name, thing)


def _as_drawn(discourse: Discourse, name: str, segment: Node) -> None:
    """The diagram shows the point on the line already. Only a proof needs that to be said too."""
    three = [each for each in discourse.figure.along(segment) if each in (name, *ends(segment))]
    if discourse.for_a_proof and len(three) == 3 and discourse.figure.placed(*three):
        discourse.state("PointLiesOnLine", three[1], line(three[0], three[2]))


def put_all_on(discourse: Discourse, names: Sequence[str], thing: Node) -> None:
    for name in names:
        put_on(discourse, name, thing)


def put_on_arc(discourse: Discourse, name: str, arc: Term) -> None:
    names = letters(arc)
    if len(names) < 2 or name in names:
        raise unclear("arc")
    centres = [centre for centre, rim in discourse.figure.circles.items() if set(names) <= set(rim)]
    circle = term("Circle", *centres) if len(centres) == 1 else only(discourse.mentioned("circle"), "circle")
    put_all_on(discourse, (name, *names), circle)
    if len(names) == 2:
        discourse.state("PointLiesOnArc", name, arc)
    else:
        discourse.state("OppositeSides" if arc.head == "RestOf" else "SameSide", name, names[1], end_to_end(names))


def _put_on_semicircle(discourse: Discourse, name: str, semicircle: Node) -> None:
    centre, a, b = letters(semicircle)
    put_on(discourse, name, term("Circle", centre))
    first = discourse.known.setdefault(("on", semicircle), name)
    if first != name:
        discourse.state("SameSide", first, name, line(a, b))


def _is_loose(discourse: Discourse, name: str) -> bool:
    """Whether a point was invented only to give a line an end."""
    if not discourse.is_unnamed(name) or ("pinned", name) in discourse.known:
        return False
    if discourse.recall(lambda thing: kind(thing) != "line" and name in letters(thing)):
        return False
    pinned = discourse.figure.subjects("PointLiesOnLine", "PointLiesOnRay", "IsMidpointOf", *CENTRES)
    pinned += [each for rim in discourse.figure.circles.values() for each in rim]
    pinned += [each for row in discourse.figure.stated("Collinear") for each in row]
    pinned += [
        ends(cevian)[1] for cevian in discourse.figure.subjects("IsAltitudeOf", "IsMedianOf") if letters(cevian)[1:]
    ]
    return name not in pinned and point(name) not in pinned


def extend(discourse: Discourse, segment: Node, name: str) -> None:
    """AB extended to P puts B between A and P. Only the text's own order of the letters gives that direction."""
    a, b = ends(segment)
    if (a, b) not in discourse.names and ("beyond", line(a, b)) not in discourse.known:
        put_on(discourse, name, whole_line(segment))
    elif not discourse.figure.placed(a, b, name) or name not in discourse.figure.through(a, b):
        discourse.state("PointLiesOnLine", b, line(a, name))
    else:
        _as_drawn(discourse, name, segment)


def towards(discourse: Discourse, segment: Node, end: str) -> Term:
    """A segment that is extended beyond this end, named so as to run towards it."""
    directed = line(only(without(ends(segment), end), "end"), end)
    discourse.known["beyond", directed] = end
    return directed


def meet(discourse: Discourse, things: Sequence[Node], names: Sequence[str]) -> None:
    """State that all these things pass through all these points."""
    if all(("centre", thing) in discourse.known for thing in things):
        discourse.state("IsCircumcenterOf", point(only(names)), discourse.known["centre", things[0]])
        return
    lines = [thing for thing in things if kind(thing) == "line"]
    lines += [thing.args[0] for thing in things if isinstance(thing, Term) and thing.head == "Extension"]
    for first, second in combinations(lines, 2):
        for shared in filter(discourse.is_unnamed, discourse.figure.shared(first, second)):
            discourse.rename(shared, only(names))
    for thing in things:
        is_cut_twice = len(names) == 2 and kind(thing) == "line" and set(names).isdisjoint(ends(thing))
        if is_cut_twice and not discourse.has_figure:  # "PO meets the circle at A and B"
            thing = whole_line(thing)
        for name in names:
            put_on(discourse, name, _as_crossed(discourse, thing, name))


def _as_crossed(discourse: Discourse, thing: Node, vertex: str) -> Node:
    """In "lines AB and CD meet at O", with ∠AOC and ∠BOD, A and B serve only to name the two rays from O."""
    if head(thing) != "WholeLine" or discourse.has_figure or vertex in ends(thing):
        return thing
    arms = {arm for name in discourse.names if name[0] == "" and name[2:3] == (vertex,) for arm in name[1::2]}
    if not arms.issuperset(ends(thing)) or any(is_placed(discourse, end) for end in ends(thing)):
        return thing
    discourse.memory.notes.append(f"Took {vertex} to lie between {' and '.join(ends(thing))}.")
    return line(*ends(thing))


def is_placed(discourse: Discourse, name: str) -> bool:
    """Whether a point has been made a vertex or a centre, or put on a line or a circle."""
    figure = discourse.figure
    rows = [names for names in figure.lines if len(names) > 2] + list(figure.circles.values())
    shapes = discourse.mentioned("polygon", "circle") + figure.subjects(*CENTRES)
    return any(name in row for row in rows) or name in all_letters(*shapes)


def touch(discourse: Discourse, thing: Node, circle: Node, contact: str | None) -> None:
    """State that a line or a circle is tangent to a circle, at a point if that is named."""
    if kind(thing) == "circle" and kind(circle) != "circle":
        thing, circle = circle, thing
        discourse.known["touched", *letters(thing)] = thing  # anywhere along it: see `conventions`
    circle = discourse.renamed(expect(circle, "circle"))
    if discourse.known.get(("concentric",)) in (term("Pair", thing, circle), term("Pair", circle, thing)):
        raise MeaningError("concentric circles do not touch")
    if kind(thing) == "polygon":
        discourse.state("CircumscribedTo", thing, circle)
        return
    if kind(thing) == "line" and len(letters(thing)) < 2:
        drawn = [tangent for tangent, at, _ in discourse.figure.touching() if contact in (None, at)]
        thing = only(drawn, "line")
    if contact is not None:
        for end in filter(discourse.is_unnamed, letters(thing) if kind(thing) == "line" else ()):
            if end != contact and end in discourse.figure.circles.get(spelled(circle), ()):
                discourse.rename(end, contact)  # an unnamed tangent learns where it touches
                thing = discourse.renamed(expect(thing, "line"))
        put_on(discourse, contact, circle)
        put_on(discourse, contact, _as_crossed(discourse, thing, contact))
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
    thing = as_drawn(discourse, thing)
    named = term("Line", thing) if isinstance(thing, str) else expect(thing, "line")
    if len(named.args) == 2 or named.args[0] in ("$1", "$2"):
        return named
    for left, right in discourse.figure.stated("Equals"):
        other = right if left == named else left
        if named in (left, right) and kind(other) == "line":
            return expect(other, "line")
    if not discourse.has_figure and ("line", named) not in discourse.known:
        discourse.known["line", named] = term("WholeLine", *discourse.invent(2, first="P"))
    return expect(discourse.known.get(("line", named), named), "line")


def as_drawn(discourse: Discourse, thing: Node) -> Node:
    """A radius or a diameter is a length, until a clause needs it as a segment. Any other thing stays as it is."""
    if not isinstance(thing, Term) or thing.head not in ("RadiusOf", "DiameterOf") or discourse.has_figure:
        return thing
    circle = thing.args[0]
    role = f"Is{thing.head}"
    key = ("drawn", thing, str(discourse.span))
    if head(circle) == "Circle" and not discourse.figure.stated(role):  # else it may be one that is named already
        if thing.head == "RadiusOf":
            discourse.known[key] = line(letters(circle)[0], *discourse.invent(1))
        else:
            discourse.known[key] = line(*discourse.invent(2))
        discourse.state(role, discourse.known[key], circle)
        put_all_on(discourse, without(ends(discourse.known[key]), letters(circle)[0]), circle)
    return discourse.known.get(key, thing)


def letter_as_line(discourse: Discourse, thing: Node) -> Node:
    return as_line(discourse, thing) if isinstance(thing, str) else thing
