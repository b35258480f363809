"""The sides, vertices and diagonals of polygons: which one is meant."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from geokit.language import Node, Term
from geokit.language.predicates import PARALLELOGRAMS
from geokit.parsing.english.meaning import shapes
from geokit.parsing.english.meaning.angles import inner_angle
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.feet import perpendicular_from
from geokit.parsing.english.meaning.measures import SIDE, quantity
from geokit.parsing.english.meaning.picking import (
    Request,
    latest_part,
    may_be_any_way_up,
    means_two_of_a_parallelogram,
    middle_size,
    of_that_size,
)
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    ends,
    facing,
    is_among,
    kind,
    letters,
    line,
    only,
    point,
    same,
    sides,
    term,
    unclear,
    vertex_of,
    without,
)
from geokit.parsing.english.syntax import Phrase


def hypotenuse(ask: Request) -> Things:
    if not letters(ask.owner):
        return [term("HypotenuseOf", ask.owner)]
    ask.discourse.state("Right", ask.owner)
    is_settled = ask.discourse.has_figure or ask.is_blank or ask.discourse.figure.right_vertices(ask.vertices)
    if ask.discourse.last_resort and not is_settled:  # no sentence says which angle is right, so each is a case
        return [term("HypotenuseOf", ask.owner)]
    return ask.pick([ask.hypotenuse()])


def side(ask: Request) -> Things:
    phrase = ask.phrase
    if not letters(ask.owner):
        if phrase.number and phrase.size is None and ask.owner.head == "Polygon":  # "it has 7 sides"
            ask.discourse.known["sides", ask.owner] = Fraction(phrase.number)
        if ask.owner_is("Regular") and not ask.discourse.has_figure:  # it has too many sides to draw
            return [SIDE]
        return [term("SideOf", ask.owner)]
    vertices = ask.vertices
    if found := of_that_size(ask, "LengthOf", sides(vertices)):
        return found
    if ask.says("corresponding") and ask.is_anonymous and (found := _corresponding_side(ask)):
        return found
    if across := ask.linked("opposite"):
        return [facing(vertices, _vertex(ask, each)) for each in across]
    if beside := ask.linked("adjacent"):
        return [line(_vertex(ask, each), ask.right_vertex()) for each in beside]
    is_regular = ask.owner_is("Regular", "Equilateral", "Square")
    if is_regular and ask.says("opposite") and ("any", ask.owner, str(ask.discourse.span)) in ask.discourse.known:
        return _any_of(ask, sides(vertices))
    if ask.says("opposite", "adjacent") and not phrase.plural and (found := _side_by_the_latest(ask)):
        return found
    if ask.says("parallel") and len(vertices) <= 4 and ask.owner.head not in PARALLELOGRAMS:
        return base(ask)
    is_bare = phrase.plural and not (phrase.number or phrase.determiner)  # "a hexagon with equal sides"
    are_all = phrase.number == len(vertices) or (is_bare and not ask.owner_is("Triangle", "Trapezoid", "Kite"))
    if ask.says("equal", "congruent") and are_all:
        return ask.pick(sides(vertices))
    if ask.says("equal", "congruent", "nonparallel", "perpendicular"):
        if len(vertices) > 4 or not (ask.owner_is("Triangle", "Trapezoid") or ask.discourse.has_figure):  # no legs
            raise unclear("side")
        return leg(ask)
    if ask.says("unequal") and ask.owner_is("Isosceles") and len(vertices) == 3:
        return base(ask)
    if ask.owner_is("Right") and len(vertices) == 3:
        if phrase.plural and (
            ask.says("smallest")
            or (ask.says("other") and "hypotenuse" in ask.discourse.words and not ask.discourse.memory.used)
        ):
            return leg(replace(ask, phrase=Phrase("leg", plural=True, number=phrase.number)))
        if ask.says("largest") and not ask.says("of two", "but one"):
            return hypotenuse(ask)
    if ask.says("adjacent") and not phrase.plural:
        ask = replace(ask, phrase=phrase._replace(adjectives=("other",)))
    edges = sides(vertices)
    if ask.says("parallel") and not (ask.owner_is("Regular", *PARALLELOGRAMS) and phrase.plural):
        raise unclear("side")
    if ask.owner_is("Regular", "Equilateral", "Square", "Rhombus"):
        return _any_of(ask, edges)
    if means_two_of_a_parallelogram(ask):
        return ask.pick(edges[::2] if ask.says("opposite", "parallel") else edges[:2])
    if len(vertices) == 3:  # the side opposite the last vertex comes last, as a hypotenuse or a base does
        return ask.pick([facing(vertices, vertex) for vertex in vertices])
    return ask.pick(edges)


def _any_of(ask: Request, parts: Sequence[Node]) -> Things:
    """A regular polygon's sides or vertices are alike, so one may be chosen freely. A second may not."""
    discourse = ask.discourse
    if ask.phrase.plural:
        return ask.pick(_placed_as_said(ask, parts), alike=True)
    key = ("any", ask.owner, str(discourse.span))
    if ask.says("opposite"):
        return [_across_from(ask.vertices, discourse.known.get(key, ""), parts)]
    if ask.phrase.determiner == "the" or not ask.is_asked:
        return ask.pick(parts, alike=True)
    if key in discourse.known and (len(parts) > 3 or kind(discourse.known[key]) != kind(parts[0])):
        raise MeaningError("say whether the two are adjacent or opposite")
    picked = ask.pick(parts, alike=True)
    discourse.known[key] = picked[0]
    return picked


def _across_from(vertices: Sequence[str], part: Node, candidates: Sequence[Node]) -> Node:
    """Half way round the polygon, counting vertices and sides in turn."""
    around = [each for pair in zip(map(point, vertices), sides(vertices)) for each in pair]
    across = [around[at - len(vertices)] for at, each in enumerate(around) if same(each, part)]
    return only([each for each in candidates if is_among(each, across)], "part")


def _placed_as_said(ask: Request, parts: Sequence[Node]) -> Sequence[Node]:
    """It matters whether two are adjacent or opposite."""
    if ask.says("opposite", "parallel"):
        if len(parts) % 2:
            raise unclear("pair")
        return parts[:: len(parts) // 2]
    are_some = 1 < (ask.phrase.number or 0) < len(parts) - 1
    if are_some and ask.is_asked and not ask.says("adjacent"):
        raise MeaningError("say whether they are adjacent or opposite")
    return parts[:2] if ask.says("adjacent") and not ask.phrase.number else parts


def _corresponding_side(ask: Request) -> Things:
    """The side that matches the only one spoken of, in a similar polygon."""
    for pair in ask.discourse.figure.stated("Similar", "Congruent"):
        for other in [each for each in pair if each != ask.owner and ask.owner in pair]:
            spoken_of = [each for each in sides(letters(other)) if is_among(each, ask.discourse.memory.used)]
            if len(spoken_of) == 1:
                partner = dict(zip(letters(other), ask.vertices))
                found = line(*(partner[end] for end in ends(spoken_of[0])))
                ask.discourse.known["corresponding", found] = other
                return [found]
    return []


def _side_by_the_latest(ask: Request) -> Things:
    if len(ask.vertices) == 3 and (corner := latest_part(ask, "angle")):
        word = "opposite" if ask.says("opposite") else "adjacent"
        return side(replace(ask, links={word: [corner]}))
    if len(ask.vertices) == 4 and ask.says("opposite") and (edge := latest_part(ask, "line")):
        return [line(*without(ask.vertices, *ends(edge)))]
    if ask.says("opposite") and not ask.discourse.has_figure:
        raise unclear("side")
    return []


def _vertex(ask: Request, corner: Node) -> str:
    """In a triangle with no names, "angle x" and "the 30° angle" are given a vertex when they are first needed."""
    if not isinstance(corner, str) or not ask.is_anonymous:
        return vertex_of(corner)
    if ("vertex", corner) not in ask.discourse.known:
        (chosen,) = inner_angle(replace(ask, phrase=Phrase("angle", determiner="a"), links={}))
        ask.discourse.state("Equals", quantity(ask.discourse, chosen), corner)
        ask.discourse.known["vertex", corner] = vertex_of(chosen)
    return str(ask.discourse.known["vertex", corner])


def leg(ask: Request) -> Things:
    if ask.linked("opposite", "adjacent") or (ask.says("opposite", "adjacent") and not ask.phrase.plural):
        return side(ask)
    if len(ask.vertices) == 4:
        _, legs = shapes.bases_and_legs(ask.discourse, ask.owner)
        return ask.pick(legs, alike=ask.owner_is("Isosceles"))
    if may_be_any_way_up(ask):
        return [middle_size(ask.discourse, sides(ask.vertices))]
    isosceles = ask.owner_is("Isosceles") or ask.says("equal", "congruent")
    vertex = ask.apex() if isosceles else ask.right_vertex()
    feet = without(ask.vertices, vertex)
    return ask.pick([line(vertex, foot) for foot in reversed(feet)], alike=isosceles)


def base(ask: Request) -> Things:
    if ask.owner.head == "Trapezoid":
        bases, _ = shapes.bases_and_legs(ask.discourse, ask.owner)
        if ask.says("upper", "lower") and ask.is_anonymous:
            bases = bases[:1] if ask.says("upper") else bases[1:]
        return ask.pick(bases)
    if ask.says("upper", "lower"):
        raise unclear("base")
    if letters(ask.owner) and may_be_any_way_up(ask):
        both_legs = term("Mul", Fraction(2), middle_size(ask.discourse, sides(ask.vertices)))
        return [term("Sub", term("PerimeterOf", ask.owner), both_legs)]
    if ask.owner_is("Isosceles"):
        return ask.pick([facing(ask.vertices, ask.apex())])
    if ask.is_anonymous and ask.owner_is("Right"):
        vertex = ask.right_vertex()
        return ask.pick([line(vertex, without(ask.vertices, vertex)[1])])
    if ask.is_blank or (ask.is_anonymous and ask.owner_is("Equilateral", "Regular", "Rhombus", "Square")):
        ask.discourse.known.setdefault(("base", ask.owner), sides(ask.vertices)[0])
    if ("base", ask.owner) not in ask.discourse.known:
        return [term("BaseOf", ask.owner)]
    return ask.pick([ask.discourse.known["base", ask.owner]])


def height(ask: Request) -> Things:
    """The height to the base, where no vertex or side is named."""
    if ask.owner.head in ("Rectangle", "Square") and letters(ask.owner):
        words = ask.discourse.words
        is_full = ask.owner.head == "Rectangle" and _has_both_sides(ask.discourse, ask.owner)
        if is_full and "base" not in words and not ask.discourse.has_figure:
            raise MeaningError("it is not clear which side is the height, if either is")
        is_wide = words & {"wide", "width"} and not words & {"long"} and not ask.discourse.has_figure
        return length(ask) if is_wide else width(ask)
    if ask.owner.head == "Rhombus" and letters(ask.owner) and ask.is_asked and not ask.discourse.has_figure:
        return [term("Div", term("AreaOf", ask.owner), term("LengthOf", sides(ask.vertices)[0]))]
    is_right = ask.owner.head == "Triangle" and ask.owner_is("Right") and not ask.discourse.has_figure
    if is_right and "base" not in ask.discourse.words:
        raise MeaningError("say whether that is a leg, or the height to the hypotenuse")
    may_choose = ask.is_blank or (ask.is_anonymous and ask.owner_is("Equilateral", "Regular", "Right"))
    has_base = may_choose or ("base", ask.owner) in ask.discourse.known or ask.owner_is("Isosceles")
    if not has_base or len(ask.vertices) > 3:
        return [term("HeightOf", ask.owner)]
    floor = only(base(replace(ask, phrase=Phrase("base", determiner="the"), links={})))
    top = without(ask.vertices, *ends(floor))[0]
    return [perpendicular_from(ask.discourse, top, floor)]


def _length_and_width(ask: Request) -> list[Term]:
    if ask.owner.head not in PARALLELOGRAMS or ask.owner.head == "Rhombus":
        raise MeaningError("only a rectangle has a length and a width")
    edges = sides(ask.vertices)[:2]
    figure = ask.discourse.figure
    if figure.placed(*ask.vertices):
        return sorted(edges, key=lambda edge: -figure.distance(*ends(edge)))
    if not ask.is_anonymous and ask.owner.head != "Square":
        raise MeaningError("nothing says which side is the length")
    return edges


def _has_both_sides(discourse: Discourse, rectangle: Node) -> bool:
    given = [side for side, _ in discourse.figure.measured("LengthOf")]
    return all(is_among(edge, given) for edge in sides(letters(rectangle))[:2])


def _by_size(ask: Request, extreme: str) -> Things:
    """Unless a given says which side is which, the length is the longer, in a similar rectangle too."""
    discourse = ask.discourse
    alike = [each for pair in discourse.figure.stated("Similar") if ask.owner in pair for each in pair] or [ask.owner]
    given = [each for each in alike if _has_both_sides(discourse, each) and ("oriented", each) not in discourse.known]
    if ask.phrase.noun == "altitude" or not (ask.is_asked or given):
        discourse.known["oriented", ask.owner] = ask.owner
    is_oriented = ("oriented", ask.owner) in discourse.known or "base" in discourse.words
    if is_oriented or discourse.has_figure or ask.owner.head == "Square":
        return []
    edges = _length_and_width(ask)
    if given and not ask.is_asked and (sizes := discourse.figure.comparable(sides(letters(given[0]))[:2])):
        return [edges[sizes.index(max(sizes) if extreme == "MaxOf" else min(sizes))]]
    return [term(extreme, *(quantity(discourse, edge) for edge in edges))]


def length(ask: Request) -> Things:
    return _by_size(ask, "MaxOf") or ask.pick(_length_and_width(ask)[:1])


def width(ask: Request) -> Things:
    return _by_size(ask, "MinOf") or ask.pick(_length_and_width(ask)[1:])


def dimensions(ask: Request) -> Things:
    return ask.pick(_length_and_width(ask))


def diagonal(ask: Request) -> Things:
    vertices = ask.vertices
    if len(vertices) > 4 and ask.owner_is("Regular") and not ask.phrase.plural:
        fan = [line(vertices[0], far) for far in vertices[2 : len(vertices) // 2 + 1]]  # one of each length, rising
        if len(fan) == 1 or (ask.says("largest", "smallest") and not ask.says("but one")):
            ask.discourse.memory.picks += 1
            return [fan[-1 if ask.says("largest") else 0]]
    if len(vertices) != 4:
        raise unclear("diagonal")
    alike = ask.owner_is("Rectangle", "Square", "Isosceles")
    return ask.pick([line(*vertices[0::2]), line(*vertices[1::2])], alike=alike)


def vertex(ask: Request) -> Things:
    points = [point(name) for name in ask.vertices]
    if ask.owner_is("Regular", "Square", "Equilateral"):
        return _any_of(ask, points)
    if ask.phrase.plural:
        return ask.pick(_placed_as_said(ask, points))
    if ask.says("opposite"):
        raise unclear("vertex")
    return ask.pick(points)


def apothem(ask: Request) -> Things:
    return [term("ApothemOf", ask.owner)]
