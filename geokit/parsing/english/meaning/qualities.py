"""What each adjective states about the things that it describes."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.meaning import incidence, relations, shapes
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import as_shape, equate
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    angle,
    as_angle,
    corners,
    expect,
    interior_angle,
    kind,
    letters,
    line,
    term,
    total,
    vertex_of,
)

_MUTUAL = ("similar", "congruent", "equal", "parallel", "perpendicular", "complementary", "supplementary", "collinear")
_ANGLE_KINDS = {"right": "RightAngle", "acute": "Acute", "obtuse": "Obtuse"}
_ANGLE_PAIRS = {"vertical": "equal", "alternate": "equal", "corresponding": "equal", "co-interior": "supplementary"}
_WRAPPERS = ("regular", "equilateral", "equiangular", "isosceles", "right")
_PICKING = ("other", "first", "largest", "smallest", "included", "of two", "opposite", "adjacent", "nonparallel")
_SILENT = ("plain", "external", "internal", "common", "intersecting", "shaded", "concentric")


def qualify(discourse: Discourse, adjective: str, things: Things) -> Things:
    """State an adjective of some things. Returns them, as an arc that is "major" is another arc."""
    if adjective == "tangent" or (adjective in _MUTUAL and len(things) > 1):
        relations.relate(discourse, adjective, things, [], {})
    elif adjective in _ANGLE_PAIRS and len(things) == 2:
        _angle_pair(discourse, adjective, things)
    elif adjective == "adjacent" and len(things) == 2:
        _adjacent(discourse, things)
    elif adjective in ("major", "minor", "reflex"):
        return [_which_way(adjective, thing) for thing in things]
    elif adjective not in _PICKING + _SILENT:
        for thing in things:
            _qualify_one(discourse, adjective, thing)
    return things


def _which_way(adjective: str, thing: Node) -> Node:
    if kind(thing) == "angle" and adjective == "reflex":
        return term("Sub", Fraction(360), term("MeasureOf", thing))
    is_named_fully = kind(thing) == "arc" and len(letters(thing)) == 3
    if adjective == "major" and not is_named_fully:
        return term("Major", expect(thing, "arc", "region"))
    return thing


def _adjacent(discourse: Discourse, angles: Things) -> None:
    """Two angles with a common arm make up a third. A figure or a polygon would say so itself."""
    if discourse.has_figure or discourse.mentioned("polygon"):
        return
    first, second = map(letters, angles)
    outer = sorted({*first} ^ {*second})
    if len(first) == len(second) == 3 and first[1] == second[1] and len(outer) == 2:
        added = total([term("MeasureOf", each) for each in angles])
        equate(discourse, [added], [angle(outer[0], first[1], outer[1])])


def _angle_pair(discourse: Discourse, adjective: str, angles: Things) -> None:
    if adjective != "vertical":
        if discourse.has_figure:
            return  # the figure shows it, and the theorem on parallel lines does the rest
        if not discourse.figure.stated("Parallel"):
            raise MeaningError("the lines are not said to be parallel")
    relations.relate(discourse, _ANGLE_PAIRS[adjective], angles, [], {})


def _qualify_one(discourse: Discourse, adjective: str, thing: Node) -> None:
    if adjective == "straight" and kind(thing) in ("angle", "name"):
        incidence.in_line(discourse, letters(thing))
    elif adjective in _ANGLE_KINDS and kind(thing) in ("angle", "point"):
        discourse.state(_ANGLE_KINDS[adjective], as_angle(thing))
    elif adjective in ("acute", "obtuse"):
        shape = as_shape(discourse, thing)
        if adjective == "acute":
            for vertex in corners(shape):
                discourse.state("Acute", interior_angle(corners(shape), vertex))
    elif adjective in _WRAPPERS:
        discourse.state(adjective.title(), expect(as_shape(discourse, thing), "polygon", "region"))
    elif adjective == "45-45-90":
        for wrapper in ("Right", "Isosceles"):
            discourse.state(wrapper, as_shape(discourse, thing))
    elif adjective == "30-60-90":
        _half_equilateral(discourse, as_shape(discourse, thing))
    elif adjective in ("cyclic", "inscribed", "circumscribed"):
        _with_its_circle(discourse, adjective, thing)
    elif not adjective.endswith("-sided"):
        raise MeaningError(f'it is not clear what "{adjective}" says here')


def _half_equilateral(discourse: Discourse, triangle: Term) -> None:
    discourse.state("Right", triangle)
    vertices = corners(triangle)
    right = shapes.right_vertex(discourse, triangle)
    acute = [interior_angle(vertices, name) for name in vertices if name != right]
    if discourse.figure.placed(*vertices):
        acute.sort(key=discourse.figure.opening)
    elif not discourse.is_anonymous(triangle):
        raise MeaningError("nothing says which angle is the 30° one")
    equate(discourse, [acute[0]], [Fraction(30)])
    discourse.memory.used.append(acute[0])
    long_leg, short_leg = (line(right, vertex_of(each)) for each in acute)
    discourse.known["largest", short_leg, long_leg] = long_leg
    discourse.known["smallest", short_leg, long_leg] = short_leg


def _with_its_circle(discourse: Discourse, adjective: str, thing: Node) -> None:
    if kind(thing) == "circle":
        other = shapes.the_shape(discourse, "polygon")
    else:
        known = discourse.mentioned("circle")
        other = known[0] if known else shapes.the_shape(discourse, "circle", new=True)
    relation = "circumscribed about" if adjective == "circumscribed" else "inscribed in"
    relations.relate(discourse, relation, [thing], [other], {})
    discourse.mention(expect(thing, "polygon", "circle", "angle", "name"))
