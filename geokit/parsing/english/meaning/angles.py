"""The interior and exterior angles of polygons: which one is meant."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from geokit.language import Node, Term
from geokit.language.predicates import PARALLELOGRAMS
from geokit.parsing.english.meaning import shapes
from geokit.parsing.english.meaning.measures import angle_sum, quantity, side_count
from geokit.parsing.english.meaning.picking import (
    Request,
    latest_part,
    may_be_any_way_up,
    means_two_of_a_parallelogram,
    middle_size,
    of_that_size,
    pick,
)
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    angle,
    ends,
    expect,
    is_among,
    letters,
    only,
    sides,
    term,
    unclear,
    vertex_of,
    without,
)
from geokit.parsing.english.syntax import Phrase


def inner_angle(ask: Request) -> Things:
    if not letters(ask.owner):
        return [_angle_of_regular_polygon(ask)]
    vertices = ask.vertices
    if found := of_that_size(ask, "MeasureOf", ask.angles_at(vertices)):
        return found
    if across := ask.linked("opposite"):
        return ask.angles_at([only(without(vertices, *ends(each))) for each in across])
    if ask.says("included"):
        return [angle_between([edge for edge in sides(vertices) if is_among(edge, ask.discourse.memory.used)])]
    if ask.says("opposite", "adjacent") and (len(vertices) == 3 or not ask.phrase.plural):
        return _angles_by_the_latest(ask)
    if len(vertices) == 3:
        return _angle_of_triangle(ask)
    angles = ask.angles_at(vertices)
    if ask.is_asked and ask.says("equal", "congruent"):
        return _said_to_be_equal(ask, angles)
    is_any_pair = ask.phrase.number == 2 and not ask.phrase.determiner and not ask.says("adjacent")
    if is_any_pair and ask.is_asked and ask.owner.head in ("Parallelogram", "Rhombus"):
        raise unclear("pair of angles")
    if ask.says("opposite") and len(vertices) == 4:
        return ask.pick(angles[0::2])
    if ask.owner.head in PARALLELOGRAMS and ask.says("acute", "obtuse"):
        extreme = "smallest" if ask.says("acute") else "largest"
        ask = replace(ask, phrase=Phrase("angle", determiner="the", adjectives=(extreme,)))
    if ask.owner.head == "Trapezoid" and ask.says("acute", "obtuse") and ask.owner_is("Isosceles") and ask.is_anonymous:
        acute = ends(_longer_base(ask))
        return ask.pick(ask.angles_at(acute if ask.says("acute") else without(vertices, *acute)), alike=True)
    if means_two_of_a_parallelogram(ask):
        return ask.pick(angles[:2], alike=ask.owner_is("Rectangle", "Square"))
    return ask.pick(angles, alike=ask.owner_is("Regular", "Equiangular"))


def _angles_by_the_latest(ask: Request) -> Things:
    vertices = ask.vertices
    corner, edge = latest_part(ask, "angle"), latest_part(ask, "line")
    if len(vertices) == 3 and edge and ask.says("opposite") != ask.phrase.plural:
        return ask.angles_at(without(vertices, *ends(edge)) if ask.says("opposite") else ends(edge))
    if len(vertices) == 4 and corner and (ask.says("opposite") or ask.owner.head in PARALLELOGRAMS):
        at = vertices.index(vertex_of(corner)) + (2 if ask.says("opposite") else 1)
        return ask.angles_at([vertices[at % 4]])
    raise unclear("angle")


def _said_to_be_equal(ask: Request, angles: Things) -> Things:
    pairs = [list(map(shapes.unmeasured, pair)) for pair in ask.discourse.figure.stated("Equals")]
    equal = [each for each in angles if any(each in pair and set(pair) <= set(angles) for pair in pairs)]
    if len(equal) - 1 != sum(set(pair) <= set(equal) for pair in pairs):  # there may be two sets of them
        raise unclear("angle")
    return equal[:1]


def _angle_of_regular_polygon(ask: Request) -> Term:
    discourse = ask.discourse
    if ask.phrase.determiner == "each" and not ask.is_asked:
        discourse.known["equiangular", ask.owner] = ask.owner
    if not ask.owner_is("Regular", "Equiangular") and ("equiangular", ask.owner) not in discourse.known:
        raise MeaningError("the polygon is not said to be regular")
    if discourse.has_figure and ("sides", ask.owner) not in discourse.known:
        return term("InteriorAngleOf", ask.owner)
    return term("Div", angle_sum(discourse, ask.owner), side_count(discourse, ask.owner))


def _angle_of_triangle(ask: Request) -> Things:
    if ask.says("right") and ask.phrase.determiner == "the":
        return ask.angles_at([ask.right_vertex()])
    if ask.says("equal", "congruent") and not ask.says("other") and ask.phrase.number != 3:
        return base_angle(ask)
    if ask.says("unequal", "vertical") and ask.owner_is("Isosceles") and not ask.phrase.plural:
        return vertex_angle(ask)
    if ask.owner_is("Right") and (ask.says("acute", "other") or ask.phrase.number != 3):
        acute = ask.angles_at(without(ask.vertices, ask.right_vertex()))
        if ask.says("acute") or not ask.says("largest", "but one"):
            return ask.pick(acute, alike=ask.owner_is("Isosceles"))
    return ask.pick(ask.angles_at(ask.vertices), alike=ask.owner_is("Regular", "Equiangular", "Equilateral"))


def angle_between(arms: Sequence[Node]) -> Term:
    if len(arms) != 2:
        raise unclear("angle")
    first, second = map(ends, arms)
    corner = only([name for name in first if name in second], "angle")
    return angle(without(first, corner)[0], corner, without(second, corner)[0])


def _longer_base(ask: Request) -> Term:
    """The first, unless the lengths that are given say otherwise."""
    bases, _ = shapes.bases_and_legs(ask.discourse, ask.owner)
    given = {thing: size for thing, size in ask.discourse.figure.measured("LengthOf") if isinstance(size, Fraction)}
    return max(bases, key=lambda edge: given.get(edge, 0))


def base_angle(ask: Request) -> Things:
    if len(ask.vertices) == 4:
        longer = _longer_base(ask)
        if not (ask.discourse.has_figure or ask.is_anonymous):
            raise unclear("base")
        return ask.pick(ask.angles_at(ends(longer)), alike=ask.is_anonymous)
    if may_be_any_way_up(ask):
        return [middle_size(ask.discourse, ask.angles_at(ask.vertices))]
    return ask.pick(ask.angles_at(without(ask.vertices, ask.apex())), alike=True)


def vertex_angle(ask: Request) -> Things:
    if may_be_any_way_up(ask):
        twice_a_base_angle = term("Mul", Fraction(2), middle_size(ask.discourse, ask.angles_at(ask.vertices)))
        return [term("Sub", term("Unit", Fraction(180), "degree", Fraction(1)), twice_a_base_angle)]
    return ask.pick(ask.angles_at([ask.apex()]))


def exterior_angle(ask: Request) -> Things:
    discourse = ask.discourse
    if not letters(ask.owner) and not discourse.has_figure and ask.owner_is("Regular"):
        return [term("Div", Fraction(360), side_count(discourse, ask.owner))]
    if ask.owner_is("Regular") and not ask.phrase.plural:
        return [term("ExteriorAngleOf", ask.owner)]
    earlier = discourse.known.get(("exterior", ask.owner))
    if at := ask.linked("at"):
        inner = ask.angles_at([vertex_of(each) for each in at])
    elif earlier and ask.phrase.determiner == "the" and not ask.phrase.plural:
        inner = [expect(earlier, "angle")]
    elif ask.phrase.determiner == "the" and not ask.phrase.plural and not discourse.asking and ask.is_blank:
        inner = inner_angle(replace(ask, phrase=ask.phrase._replace(determiner="a")))  # any will do
    else:
        inner = inner_angle(ask)
    discourse.known["exterior", ask.owner] = inner[0]
    return [term("Sub", Fraction(180), quantity(discourse, each)) for each in inner]


def remote_angle(ask: Request) -> Things:
    """The angles of a triangle that are not next to its exterior angle."""
    near = ask.discourse.known.get(("exterior", ask.owner))
    if near is None:
        raise MeaningError("no exterior angle has been mentioned")
    far = ask.angles_at(without(ask.vertices, vertex_of(near)))
    return pick(ask.discourse, ask.phrase, far, free=ask.is_anonymous)
