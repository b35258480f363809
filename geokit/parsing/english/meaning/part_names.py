"""What it states to give a part of a polygon a name: "hypotenuse AB"."""

from __future__ import annotations

from geokit.language import Node
from geokit.parsing.english.meaning import shapes
from geokit.parsing.english.meaning.angles import angle_between
from geokit.parsing.english.meaning.measures import quantity
from geokit.parsing.english.meaning.picking import Request
from geokit.parsing.english.meaning.things import (
    MeaningError,
    all_letters,
    ends,
    expect,
    interior_angle,
    is_among,
    letters,
    line,
    name_of,
    only,
    same,
    sides,
    spelled,
    vertex_of,
    without,
)


def _off_side(ask: Request, thing: Node) -> list[str]:
    """Note that a side has been named, and return the other vertices."""
    if not is_among(thing, sides(ask.vertices)):
        raise MeaningError(f"{spelled(thing)} is no side of {spelled(ask.owner)}")
    ask.discourse.memory.used.append(thing)
    return without(ask.vertices, *ends(thing))


def name_vertex(ask: Request, thing: Node) -> None:
    if name_of(thing) not in letters(ask.owner) and not ask.discourse.has_figure:
        raise MeaningError("name the shape by its vertices")


def name_hypotenuse(ask: Request, thing: Node) -> None:
    ask.discourse.state("Right", ask.owner)
    ask.discourse.state("RightAngle", interior_angle(ask.vertices, _off_side(ask, thing)[0]))


def name_base(ask: Request, thing: Node) -> None:
    rest = _off_side(ask, thing)
    ask.discourse.known["base", ask.owner] = thing
    if ask.owner.head == "Trapezoid":
        if not ask.discourse.figure.is_parallel(ends(thing), rest):
            ask.discourse.state("Parallel", thing, line(*rest))
    elif ask.owner_is("Isosceles"):
        shapes.state_apex(ask.discourse, ask.owner, rest[0])


def name_leg(ask: Request, thing: Node) -> None:
    _off_side(ask, thing)
    if len(ask.vertices) == 4:
        bases = [edge for edge in sides(ask.vertices) if len(all_letters(edge, thing)) == 3]
        ask.discourse.state("Parallel", *bases)
        return
    other = ask.discourse.known.setdefault(("leg", ask.owner), thing)
    if not same(other, thing):
        corner = angle_between([other, thing])
        if ask.owner_is("Isosceles"):
            shapes.state_apex(ask.discourse, ask.owner, vertex_of(corner))
        if ask.owner_is("Right") or not ask.owner_is("Isosceles"):
            ask.discourse.state("RightAngle", corner)


def name_vertex_angle(ask: Request, thing: Node) -> None:
    shapes.state_apex(ask.discourse, ask.owner, vertex_of(thing))


def name_base_angle(ask: Request, thing: Node) -> None:
    other = ask.discourse.known.setdefault(("base angle", ask.owner), expect(thing, "angle"))
    if other != thing:
        ask.discourse.state("Equals", quantity(ask.discourse, other), quantity(ask.discourse, thing))


def name_exterior_angle(ask: Request, thing: Node) -> None:
    names = letters(expect(thing, "angle"))
    vertices = ask.vertices
    if len(names) == 3 and not ask.discourse.figure.placed(*names):
        outside = only(without(names, *vertices), "side")
        behind = only(without(letters(interior_angle(vertices, names[1])), *names), "side")
        ask.discourse.state("PointLiesOnLine", names[1], line(behind, outside))
    elif not ask.discourse.has_figure:
        raise MeaningError("without a figure, an exterior angle needs three letters")
