"""Numbers: the measure that a thing stands for in an equation, and nouns such as "area" and "distance"."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from geokit.language import Node, Term, subterms
from geokit.language.predicates import PARALLELOGRAMS
from geokit.language.terms import PI
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.feet import foot_of_perpendicular, perpendicular_from
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    absolute,
    all_letters,
    as_angle,
    as_arc,
    centre_of,
    corners,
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
    same,
    sides,
    spelled,
    term,
    unclear,
    vertex_of,
)

SIDE = "side"  # the variable for the side of a regular polygon that has no vertices
_CLASHES = (("line", 0), ("line", 2), ("angle", 1), ("angle", 2))  # kinds, and dimensions that they cannot have


def quantity(discourse: Discourse, node: Node) -> Node:
    """The number that a thing stands for: AB is a length, ∠A and ABC are measures."""
    match kind(node):
        case "quantity":
            return node
        case "line" if len(letters(node)) == 2:
            return term("LengthOf", node)
        case "line":
            return only(letters(node), "line")
        case "arc" if head(node) == "RestOf":
            return term("Sub", Fraction(360), term("MeasureOf", as_arc(node)))
        case "angle" | "arc":
            return term("MeasureOf", node)
        case "point" if letters(node)[0] in discourse.drawn_variables:
            return letters(node)[0]
        case "point" | "name":
            return term("MeasureOf", as_angle(node))
    raise MeaningError(f"a {kind(node)} is not a number")


def as_shape(discourse: Discourse, node: Node) -> Term:
    """Bare letters where a shape is needed: ABC is a triangle, and O a circle."""
    if kind(node) == "name":
        return discourse.polygon("Triangle", letters(node))
    if kind(node) == "point" and (letters(node)[0] in discourse.figure.circles or not discourse.has_figure):
        return discourse.circle(letters(node)[0])
    return expect(node, "polygon", "circle", "region")


def dimension(node: Node) -> int | None:
    """0 for degrees, 1 for a length and 2 for an area, when a unit says so."""
    match node:
        case Term("Unit", (_, "degree" | "radian", _)):
            return 0
        case Term("Unit", (_, _, Fraction() as power)):
            return int(power)
        case Term(name, parts) if name not in ("SinOf", "CosOf", "TanOf", "CotOf"):
            return next((found for found in map(dimension, parts) if found is not None), None)
    return None


def equate(discourse: Discourse, left: Things, right: Things) -> None:
    if ("unordered", *left) in discourse.known and len(set(right)) > 1:
        _equate_in_any_order(discourse, left, right)
        return
    for a, b in paired(left, right):
        discourse.state("Equals", compared(discourse, a, b), compared(discourse, b, a))
        if kind(a) in ("line", "angle") and kind(b) == "quantity":
            discourse.memory.used.append(a)


def _equate_in_any_order(discourse: Discourse, parts: Things, sizes: Things) -> None:
    """Here "the legs of ABC are 3 and 4" does not say which is which. Their sum and product say as much."""
    if len(parts) != 2 or len(sizes) != 2:
        _take_in_order(discourse, parts)
        equate(discourse, parts, sizes)
        return
    left = [compared(discourse, part, size) for part, size in zip(parts, sizes)]
    right = [compared(discourse, size, part) for part, size in zip(parts, sizes)]
    for operation in ("Add", "Mul"):
        discourse.state("Equals", term(operation, *left), term(operation, *right))


def _take_in_order(discourse: Discourse, parts: Things) -> None:
    """The angles of ABC are listed as A, B and C. Its sides have no such order."""
    if not all(kind(part) == "angle" for part in parts):
        raise MeaningError(f"nothing says which of {', '.join(map(spelled, parts))} is which")
    del discourse.known["unordered", *parts]
    discourse.memory.notes.append(f"Took the angles to be listed in the order {', '.join(map(vertex_of, parts))}.")


def compared(discourse: Discourse, node: Node, other: Node) -> Node:
    """A side of an equation or an inequality, given the other: an arc of 5 cm is a length, and one of 50° a measure."""
    if kind(node) == "arc" and dimension(other) == 1:
        return term("LengthOf", node)
    if kind(node) == "line" and (kind(other) == "arc" or dimension(other) == 0) and is_chord(discourse, node):
        return term("MeasureOf", as_arc(node))  # the arc sign gets lost in copying
    if kind(other) == "angle" and dimension(node) is None and PI in subterms(node):
        return term("Unit", node, "radian", Fraction(1))
    if kind(node) == "point" and kind(other) == "quantity" and dimension(other) in (1, 2):
        return letters(node)[0]  # A = 12 cm², a variable
    if {kind(node), kind(other)} in ({"line", "angle"}, {"line", "point"}) or (
        kind(node),
        dimension(other),
    ) in _CLASHES:
        raise MeaningError("it equates different kinds of measure")
    return quantity(discourse, node)


def is_chord(discourse: Discourse, segment: Node) -> bool:
    return bool(discourse.figure.rims_through(letters(segment)))


def ratio(discourse: Discourse, a: Node, b: Node) -> Node:
    if kind(a) in ("polygon", "region", "circle"):
        return term("ScaleFactorOf", a, as_shape(discourse, b))
    a, b = quantity(discourse, a), quantity(discourse, b)
    return term("Div" if isinstance(a, Fraction) else "RatioOf", a, b)


def portion(discourse: Discourse, part: Node, whole: Node) -> Node:
    """The fraction that one thing is of another. Of shapes, it is by area."""
    if any(kind(each) in ("polygon", "region", "circle") for each in (part, whole)):
        return term("RatioOf", *(each if head(each) == "AreaOf" else _area(discourse, each) for each in (part, whole)))
    return ratio(discourse, part, whole)


def in_ratio(discourse: Discourse, parts: Things, shares: Things) -> None:
    if len(parts) != len(shares) or len(parts) < 2:
        raise MeaningError("the ratio has not as many terms as there are things")
    if ("unordered", *parts) in discourse.known:
        _take_in_order(discourse, parts)
    for part, share in zip(parts[1:], shares[1:]):
        discourse.state("Equals", ratio(discourse, parts[0], part), ratio(discourse, shares[0], share))


def rank(discourse: Discourse, things: Things, rivals: Things, *, largest: bool) -> None:
    """State that these things are the largest, or the smallest, of their rivals."""

    def is_chosen(rival: Node) -> bool:
        return is_among(rival, things) or (kind(rival) == "angle" and as_angle(point(vertex_of(rival))) in things)

    def size(thing: Node) -> Node:
        if kind(thing) == "circle":
            return term("RadiusOf", thing)
        return _area(discourse, thing) if kind(thing) == "polygon" else quantity(discourse, thing)

    chosen = list(filter(is_chosen, rivals))
    if len(chosen) != len(things):
        raise MeaningError("it is not clear what it is compared with")
    for thing, rival in product(chosen, [each for each in rivals if each not in chosen]):
        discourse.state("AtLeast" if largest else "AtMost", size(thing), size(rival))


def side_count(discourse: Discourse, polygon: Node) -> Node:
    """A number, or a variable when "a regular polygon" has as many sides as the facts imply."""
    if letters(expect(polygon, "polygon")):
        return Fraction(len(corners(polygon)))
    if discourse.has_figure and ("sides", polygon) not in discourse.known:
        raise MeaningError("the figure does not show how many sides the polygon has")
    count = discourse.known.get(("sides", polygon), "n")
    if isinstance(count, str):
        discourse.state("Whole", count)
        discourse.state("AtLeast", count, Fraction(3))
    return count


def angle_sum(discourse: Discourse, polygon: Node) -> Node:
    if letters(polygon) or (discourse.has_figure and ("sides", polygon) not in discourse.known):
        return term("AngleSumOf", as_shape(discourse, polygon))
    return term("Mul", term("Sub", side_count(discourse, polygon), Fraction(2)), Fraction(180))


def _diagonal_count(discourse: Discourse, polygon: Node) -> Node:
    count = side_count(discourse, polygon)
    return term("Div", term("Mul", count, term("Sub", count, Fraction(3))), Fraction(2))


def _length(discourse: Discourse, thing: Node) -> Node:
    if kind(thing) == "angle":
        raise MeaningError("an angle has no length")
    if kind(thing) == "arc":
        return term("LengthOf", thing)
    return quantity(discourse, thing)


def _arc_length(discourse: Discourse, thing: Node) -> Node:
    if head(thing) in ("Sector", "Semicircle"):
        thing = Term("Arc", letters(thing)[1:])
    elif kind(thing) in ("line", "name"):
        thing = as_arc(thing)
    return term("LengthOf", expect(thing, "arc"))


def _perimeter(discourse: Discourse, thing: Node) -> Node:
    shape = as_shape(discourse, thing)
    if not (letters(shape) or discourse.has_figure) and discourse.says("Regular", shape):
        return term("Mul", side_count(discourse, shape), SIDE)
    return term("CircumferenceOf" if shape.head == "Circle" else "PerimeterOf", shape)


def _area(discourse: Discourse, thing: Node) -> Node:
    shape = as_shape(discourse, thing)
    return discourse.known.get(("area", shape), term("AreaOf", shape))


class MeasureNoun(NamedTuple):
    owner: str  # what it is the measure of when the text does not say
    of: Callable[[Discourse, Node], Node]


MEASURES = {
    "length": MeasureNoun("line", _length),
    "arc length": MeasureNoun("arc", _arc_length),
    "measure": MeasureNoun("angle", quantity),
    "value": MeasureNoun("", quantity),
    "area": MeasureNoun("figure", _area),
    "perimeter": MeasureNoun("figure", _perimeter),
    "circumference": MeasureNoun("circle", _perimeter),
    "number of sides": MeasureNoun("polygon", side_count),
    "number of diagonals": MeasureNoun("polygon", _diagonal_count),
    "angle sum": MeasureNoun("polygon", angle_sum),
    "sine": MeasureNoun("angle", lambda discourse, thing: term("SinOf", quantity(discourse, thing))),
    "cosine": MeasureNoun("angle", lambda discourse, thing: term("CosOf", quantity(discourse, thing))),
}


def distance(discourse: Discourse, a: Node, b: Node) -> Node:
    """Between two points, or from a point to a line. A circle stands for its centre."""
    if kind(a) == "circle":
        a = point(centre_of(a))
    if kind(b) == "circle":
        b = point(centre_of(b))
    if kind(a) == kind(b) == "line":  # between parallel sides
        for shape in discourse.mentioned("Trapezoid"):
            if letters(shape) and all_letters(shape) == all_letters(a, b):
                return term("HeightOf", shape)
        if feet := _feet_from_centre(discourse, a, b):
            return term("LengthOf", line(*feet))
        if across := _across_a_regular_polygon(discourse, a, b):
            return term("LengthOf", across)
        if not _may_be_parallel(discourse, a, b):
            raise MeaningError(f"{spelled(a)} and {spelled(b)} are not said to be parallel")
        a = point(ends(a)[0])
    if kind(a) == "line":
        a, b = b, a
    if kind(b) == "line":
        return term("LengthOf", perpendicular_from(discourse, name_of(a), b))
    if name_of(a) == name_of(b):
        raise unclear("pair")
    return term("LengthOf", line(name_of(a), name_of(b)))


def _across_a_regular_polygon(discourse: Discourse, first: Node, second: Node) -> Term | None:
    """Two opposite sides are sides of a rectangle."""
    for polygon in discourse.mentioned("polygon"):
        edges = sides(letters(polygon))
        if discourse.says("Regular", polygon) and len(edges) % 2 == 0:
            for one, other in zip(edges, edges[len(edges) // 2 :]):
                if is_among(first, (one, other)) and is_among(second, (one, other)) and not same(first, second):
                    return line(ends(one)[0], ends(other)[1])
    return None


def _may_be_parallel(discourse: Discourse, first: Node, second: Node) -> bool:
    names = all_letters(first, second)
    if discourse.figure.shared(first, second):
        return False
    is_stated = discourse.has_figure or discourse.figure.is_parallel(ends(first), ends(second))
    return is_stated or any(
        names == set(letters(each)) and is_among(first, sides(letters(each)))
        for each in discourse.mentioned(*PARALLELOGRAMS)
    )


def gap(discourse: Discourse, a: Node, b: Node) -> Node:
    """The distance as a text means it: to a circle, that is to its nearest point."""
    circle, other = sorted((a, b), key=lambda each: kind(each) != "circle")
    if kind(circle) != "circle":
        return distance(discourse, a, b)
    if kind(other) != "point":
        raise MeaningError("say whether that is measured to the centre")
    if not discourse.asking:  # a point "3 cm from a circle" is outside it
        return term("Sub", distance(discourse, other, circle), term("RadiusOf", circle))
    return absolute(term("Sub", distance(discourse, other, circle), term("RadiusOf", circle)))


def _feet_from_centre(discourse: Discourse, first: Node, second: Node) -> list[str]:
    """Parallel chords are as far apart as their nearest points to the centre."""
    figure = discourse.figure
    for centre, rim in figure.circles.items():
        are_chords = all_letters(first, second) <= set(rim) and centre not in figure.along(first) + figure.along(second)
        if are_chords and figure.is_parallel(ends(first), ends(second)):
            feet = [foot_of_perpendicular(discourse, centre, chord) for chord in (first, second)]
            discourse.state("Collinear", centre, *feet)
            return feet
    return []


def two_ends(links: Links) -> Things:
    """The two things in "from A to B", "of A from B" or "between A and B"."""
    things = linked(links, "between", "of", "from", "to")
    if len(things) != 2:
        raise unclear("pair")
    return things
