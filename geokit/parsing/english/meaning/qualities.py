"""What each adjective states about the things that it describes."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations

from geokit.language import Node, Term
from geokit.parsing.english.lexicon import COLOURS, ORDINALS
from geokit.parsing.english.meaning import changes, incidence, relations, shapes, stories
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import as_shape, equate, quantity
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    as_angle,
    centre_of,
    corners,
    ends,
    expect,
    head,
    interior_angle,
    kind,
    letters,
    line,
    name_of,
    only,
    same,
    term,
    vertex_of,
    without,
)

MUTUAL = {"similar", "congruent", "equal", "parallel", "perpendicular", "complementary", "supplementary", "collinear"}
MUTUAL |= {"diametrically opposite", "concyclic"}
_ANGLE_KINDS = {"right": "RightAngle", "acute": "Acute", "obtuse": "Obtuse"}
ANGLE_PAIRS = {"vertical": "equal", "alternate": "equal", "corresponding": "equal", "co-interior": "supplementary"}
_WRAPPERS = ("regular", "equilateral", "equiangular", "isosceles", "right")
_PICKING: tuple[str, ...]
_PICKING = ("other", "first", "largest", "smallest", "included", "of two", "opposite", "adjacent", "nonparallel")
_PICKING += (*ORDINALS, "but one", "nested", "upper", "lower")
_SILENT = ("plain", "common", "shaded", "concentric", "total", *COLOURS)
_REACH = {"endless": "WholeLine", "one-ended": "Ray"}
_RANGES = {"positive": (0, None), "negative": (None, 0), "acute": (0, 90), "obtuse": (90, 180)}


def qualify(discourse: Discourse, adjective: str, things: Things) -> Things:
    """State an adjective of some things. Returns them, as an arc that is "major" is another arc."""
    if adjective == "externally tangent":
        for pair in combinations(things, 2):
            relations.relate(discourse, adjective, list(pair), [], {})
    elif adjective == "tangent" or (adjective in MUTUAL and len(things) > 1):
        relations.relate(discourse, adjective, things, [], {})
    elif adjective == "corresponding" and len(things) == 2 and kind(things[0]) in ("line", "polygon", "region"):
        if not discourse.figure.stated("Similar"):
            raise MeaningError("the shapes are not said to be similar")
    elif adjective in ANGLE_PAIRS and len(things) == 2:
        _angle_pair(discourse, adjective, things)
    elif adjective == "vertical" and stories.are_upright(discourse, things):
        pass
    elif adjective == "adjacent" and len(things) == 2:
        _adjacent(discourse, things)
    elif adjective in ("major", "minor", "reflex"):
        return [_which_way(discourse, adjective, thing) for thing in things]
    elif adjective == "new" and ("changed",) not in discourse.known and _is_one_more(discourse, things):
        pass
    elif adjective in ("new", "original"):
        return [(changes.after if adjective == "new" else changes.before)(discourse, each) for each in things]
    elif adjective == "concentric" and len(things) == 2 and not discourse.has_figure:
        discourse.known["concentric",] = term("Pair", *things)
    elif adjective == "similar" and not discourse.asking:  # to the one before
        others = discourse.recall(lambda each: each.head == head(things[0]) and not same(each, things[0]))
        relations.relate(discourse, adjective, [only(others, "shape")], things, {})
    elif adjective == "shaded" and discourse.asking and not discourse.has_figure and head(things[0]) != "Shaded":
        raise MeaningError("there is no figure to show what is shaded")
    elif adjective == "corresponding" and len(things) == 1 and _has_its_partner(discourse, things[0]):
        pass
    elif adjective in _REACH:
        return [term(_REACH[adjective], *ends(each)) if len(letters(each)) == 2 else each for each in things]
    elif adjective == "intersecting":
        if all(kind(each) == "line" for each in things):
            relations.relate(discourse, "meets", things, [], {})
    elif adjective not in _PICKING + _SILENT:
        for thing in things:
            _qualify_one(discourse, adjective, thing)
    return things


def _has_its_partner(discourse: Discourse, thing: Node) -> bool:
    """A segment corresponds to its chord, and a height to its base. A similar polygon's side has been matched."""
    if discourse.figure.stated("Similar", "Congruent"):
        return ("corresponding", thing) in discourse.known
    return kind(thing) != "angle"


def _is_one_more(discourse: Discourse, things: Things) -> bool:
    """Whether it is the later of two shapes, as "a new triangle" is."""
    alike = discourse.as_told(discourse.mentioned(head(things[0])))
    return kind(things[0]) in ("polygon", "circle") and not discourse.has_figure and things == alike[1:]


def _which_way(discourse: Discourse, adjective: str, thing: Node) -> Node:
    if kind(thing) == "angle" and adjective == "reflex":
        return term("Sub", Fraction(360), term("MeasureOf", thing))
    if adjective == "reflex" or kind(thing) not in ("arc", "region"):
        raise MeaningError(f'it is not clear what "{adjective}" says here')
    if head(thing) == "Arc" and len(letters(thing)) == 3:
        a, middle, b = letters(thing)
        if not discourse.has_figure:
            incidence.put_on_arc(discourse, middle, expect(_which_way(discourse, adjective, term("Arc", a, b)), "arc"))
    elif adjective == "major":
        return term("Major", expect(thing, "arc", "region"))
    return thing


def _adjacent(discourse: Discourse, angles: Things) -> None:
    """Adjacent angles lie on either side of their common arm. A figure or a polygon would say so itself."""
    if discourse.has_figure or discourse.mentioned("polygon"):
        return
    first, second = map(letters, angles)
    outer = sorted({*first} ^ {*second})
    if len(first) == len(second) == 3 and first[1] == second[1] and len(outer) == 2:
        discourse.state("OppositeSides", *outer, line(*without(first, *outer)))


def _angle_pair(discourse: Discourse, adjective: str, angles: Things) -> None:
    if adjective != "vertical":
        if discourse.has_figure:
            return  # the figure shows it, and the theorem on parallel lines does the rest
        if not discourse.figure.stated("Parallel"):
            raise MeaningError("the lines are not said to be parallel")
    relations.relate(discourse, ANGLE_PAIRS[adjective], angles, [], {})


def _qualify_one(discourse: Discourse, adjective: str, thing: Node) -> None:
    if adjective == "straight" and kind(thing) in ("angle", "name"):
        incidence.in_line(discourse, letters(thing))
    elif adjective in _ANGLE_KINDS and kind(thing) in ("angle", "point"):
        discourse.state(_ANGLE_KINDS[adjective], as_angle(thing))
    elif adjective in ("acute", "obtuse") and kind(thing) != "quantity":
        discourse.state(adjective.title(), _triangle(discourse, thing))
    elif adjective in _RANGES:
        for predicate, bound in zip(("GreaterThan", "LessThan"), _RANGES[adjective]):
            if bound is not None:
                discourse.state(predicate, quantity(discourse, thing), Fraction(bound))
    elif adjective in ("convex", "concave"):
        polygon = expect(as_shape(discourse, thing), "polygon")
        if letters(polygon):  # with no vertices it has only an angle sum, which is the same for both
            discourse.state(adjective.title(), polygon)
    elif adjective in ("internal", "external"):
        _internal_or_external(discourse, adjective, thing)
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


def _triangle(discourse: Discourse, thing: Node) -> Term:
    shape = as_shape(discourse, thing)
    if shape.head != "Triangle":
        raise MeaningError("only an angle or a triangle is acute or obtuse")
    return shape


def _internal_or_external(discourse: Discourse, adjective: str, thing: Node) -> None:
    """Said of a point, or of a common tangent. A bisector is internal unless it is said not to be."""
    touched = [circle for tangent, circle in discourse.figure.stated("Tangent") if same(tangent, thing)]
    if kind(thing) == "point":  # its circle may be named later: see `conventions`
        discourse.known["Inside" if adjective == "internal" else "Outside", name_of(thing)] = thing
    elif kind(thing) == "line" and len(touched) == 2:
        discourse.state("OppositeSides" if adjective == "internal" else "SameSide", *map(centre_of, touched), thing)
    elif adjective == "external" or touched:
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
