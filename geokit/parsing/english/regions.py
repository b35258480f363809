"""Regions: "the figure", "the shaded region", "the region between the circle and the square"."""

from __future__ import annotations

from geokit.language import Node, Term
from geokit.parsing.english import shapes
from geokit.parsing.english.measures import as_shape
from geokit.parsing.english.scene import Scene
from geokit.parsing.english.syntax import Phrase
from geokit.parsing.english.things import MeaningError, kind, letters, term

FIGURE = term("Shape", "$")
SHADED = term("Shaded", FIGURE)


def whole_figure(scene: Scene) -> Term:
    if scene.has_figure:
        return scene.mention(FIGURE)
    known = scene.recall(lambda thing: shapes.is_a(thing, "figure"))
    if len(known) > 1 and any(kind(thing) != "circle" for thing in known[1:]):
        raise MeaningError("it is not clear which shape is meant")
    return known[0] if known else shapes.the_shape(scene, "polygon")


def by_size(scene: Scene, pair: list[Node]) -> list[Node]:
    """Two shapes, the smaller first."""
    layout = scene.layout
    for inner, outer in layout.stated("InscribedIn") + [args[::-1] for args in layout.stated("CircumscribedTo")]:
        if {letters(inner), letters(outer)} == set(map(letters, pair)):
            return sorted(pair, key=lambda shape: letters(shape) == letters(outer))
    if all(kind(shape) == "polygon" and letters(shape) and layout.placed(*letters(shape)) for shape in pair):
        return sorted(pair, key=lambda shape: layout.area(letters(shape)))
    raise MeaningError("it is not clear which is the larger")


def region(scene: Scene, phrase: Phrase, bounds: list[Node]) -> Term:
    if len(bounds) == 2:
        outer, inner = (as_shape(scene, each) for each in bounds)
        if scene.layout.stated("InscribedIn", "CircumscribedTo"):
            inner, outer = (as_shape(scene, each) for each in by_size(scene, [outer, inner]))
        scene.state("Equals", term("AreaOf", SHADED), term("Sub", term("AreaOf", outer), term("AreaOf", inner)))
        return scene.mention(SHADED)
    if "shaded" not in phrase.adjectives:
        raise MeaningError("it is not clear which region is meant")
    return scene.mention(SHADED)
