"""What each adjective states about the things that it describes."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.meaning import incidence, relations, shapes
from geokit.parsing.english.meaning.measures import as_shape, equate
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import MeaningError, corners, expect, interior_angle, kind, letters, term

_MUTUAL = ("similar", "congruent", "equal", "parallel", "perpendicular", "complementary", "supplementary", "collinear")
_WRAPPERS = ("regular", "equilateral", "equiangular", "isosceles", "right")
_PICKING = ("other", "first", "largest", "smallest", "included", "of two", "opposite", "adjacent", "nonparallel")
_SILENT = ("plain", "external", "internal", "common", "intersecting", "shaded", "concentric")


def qualify(scene: Scene, adjective: str, things: list[Node]) -> list[Node]:
    """State an adjective of some things. Returns them, as an arc that is "major" is another arc."""
    if adjective in _MUTUAL and len(things) > 1:
        relations.relate(scene, adjective, things, [], {})
    elif adjective in ("vertical", "alternate", "corresponding", "co-interior") and len(things) == 2:
        _angle_pair(scene, adjective, things)
    elif (
        adjective == "adjacent"
        and len(things) == 2
        and not scene.has_figure
        and not scene.recall(lambda x: kind(x) == "polygon")
    ):
        _adjacent(scene, things)
    elif adjective == "tangent":
        relations.relate(scene, adjective, things, [], {})
    elif adjective in ("major", "minor", "reflex"):
        return [_which_way(scene, adjective, thing) for thing in things]
    elif adjective not in _PICKING + _SILENT:
        for thing in things:
            _qualify_one(scene, adjective, thing)
    return things


def _which_way(scene: Scene, adjective: str, thing: Node) -> Node:
    if kind(thing) == "angle" and adjective == "reflex":
        return term("Sub", Fraction(360), term("MeasureOf", thing))
    named_fully = kind(thing) == "arc" and len(letters(thing)) == 3
    return term("Major", expect(thing, "arc", "region")) if adjective == "major" and not named_fully else thing


def _adjacent(scene: Scene, angles: list[Node]) -> None:
    """Two angles with a common arm make up a third."""
    first, second = map(letters, angles)
    outer = sorted({*first} ^ {*second})
    if len(first) == len(second) == 3 and first[1] == second[1] and len(outer) == 2:
        equate(
            scene,
            [Term("Add", tuple(term("MeasureOf", each) for each in angles))],
            [term("Angle", outer[0], first[1], outer[1])],
        )


def _angle_pair(scene: Scene, adjective: str, angles: list[Node]) -> None:
    if adjective != "vertical":
        if scene.has_figure:
            return  # the figure shows it, and the theorem on parallel lines does the rest
        if not scene.layout.stated("Parallel"):
            raise MeaningError("the lines are not said to be parallel")
    relations.relate(scene, "supplementary" if adjective == "co-interior" else "equal", angles, [], {})


def _qualify_one(scene: Scene, adjective: str, thing: Node) -> None:
    if adjective == "straight" and kind(thing) in ("angle", "name"):
        incidence.in_line(scene, letters(thing))
    elif adjective in ("right", "acute", "obtuse") and kind(thing) in ("angle", "point"):
        scene.state("RightAngle" if adjective == "right" else adjective.title(), Term("Angle", letters(thing)))
    elif adjective in ("acute", "obtuse"):
        shape = as_shape(scene, thing)
        for vertex in corners(shape) if adjective == "acute" else ():
            scene.state("Acute", interior_angle(corners(shape), vertex))
    elif adjective in _WRAPPERS:
        scene.state(adjective.title(), expect(as_shape(scene, thing), "polygon", "region"))
    elif adjective == "45-45-90":
        for wrapper in ("Right", "Isosceles"):
            scene.state(wrapper, as_shape(scene, thing))
    elif adjective == "30-60-90":
        _half_equilateral(scene, as_shape(scene, thing))
    elif adjective in ("cyclic", "inscribed", "circumscribed"):
        _with_its_circle(scene, adjective, thing)
    elif not adjective.endswith("-sided"):
        raise MeaningError(f'it is not clear what "{adjective}" says here')


def _half_equilateral(scene: Scene, triangle: Term) -> None:
    scene.state("Right", triangle)
    vertices, layout = corners(triangle), scene.layout
    right = shapes.right_vertex(scene, triangle)
    acute = [interior_angle(vertices, name) for name in vertices if name != right]
    if layout.placed(*vertices):
        acute.sort(key=lambda each: layout.opening(*letters(each)))
    elif not scene.is_anonymous(triangle):
        raise MeaningError("nothing says which angle is the 30° one")
    equate(scene, [acute[0]], [Fraction(30)])
    scene.memory.used.append(acute[0])
    long_leg, short_leg = (term("Line", right, letters(each)[1]) for each in acute)
    scene.memory.known |= {("largest", short_leg, long_leg): long_leg, ("smallest", short_leg, long_leg): short_leg}


def _with_its_circle(scene: Scene, adjective: str, thing: Node) -> None:
    if kind(thing) == "circle":
        other = shapes.the_shape(scene, "polygon")
    else:
        known = scene.recall(lambda each: kind(each) == "circle")
        other = known[0] if known else shapes.the_shape(scene, "circle", new=True)
    relation = "circumscribed about" if adjective == "circumscribed" else "inscribed in"
    relations.relate(scene, relation, [thing], [other], {})
    scene.mention(expect(thing, "polygon", "circle", "angle", "name"))
