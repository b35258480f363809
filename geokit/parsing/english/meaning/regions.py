"""Regions: "the figure", "the shaded region", "the region between the circle and the square"."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term, subterms
from geokit.parsing.english.meaning import circles, incidence, shapes
from geokit.parsing.english.meaning.layout import Layout
from geokit.parsing.english.meaning.measures import as_shape
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import MeaningError, all_letters, ends, kind, letters, sides, term, total
from geokit.parsing.english.syntax import Phrase

FIGURE = term("Shape", "$")
SHADED = term("Shaded", FIGURE)


def is_shading_known(scene: Scene) -> bool:
    """Whether the diagram or the text has said which region is shaded."""
    return any(
        SHADED in subterms(fact) and fact.head == "Equals" and "$" not in str(fact.args[1]) and _has_area(fact.args[1])
        for fact in scene.layout.facts
    )


def _has_area(node: Node) -> bool:
    return any(isinstance(part, Term) and part.head == "AreaOf" for part in subterms(node))


def whole_figure(scene: Scene) -> Term:
    if not scene.has_figure:
        known = scene.recall(lambda thing: shapes.is_a(thing, "figure"))
        if len(known) > 1:
            raise MeaningError("it is not clear which shape is meant")
        return known[0] if known else shapes.the_shape(scene, "polygon")
    layout = scene.layout
    outline = layout.outline
    if is_shading_known(scene):
        scene.memory.known["area", FIGURE] = term("AreaOf", SHADED)
    elif any(_has_curved_part(layout, centre) for centre in layout.circles):
        raise MeaningError("nothing says whether its curved parts are added or cut away")
    elif len(outline) in (3, 4) and not layout.circles:
        inner = shapes.drawn_shapes(scene, "triangle" if len(outline) == 3 else "quadrilateral")
        if inner and set(letters(inner[0])) != set(outline):  # the rest is a height drawn outside it
            return shapes.declare(scene, inner[0])
    return scene.mention(FIGURE)


def _has_curved_part(layout: Layout, centre: str) -> bool:
    """Whether a circle is neither the whole figure nor drawn inside a polygon that it touches."""
    rim = set(layout.circles[centre])
    edges = [layout.through(*ends(side))[1:-1] for side in sides(layout.outline)] if layout.outline else []
    reaches_past = any(not {names[0], names[-1]} <= {centre, *rim} for names in layout.lines)
    return reaches_past and bool(rim.difference(*edges))


def by_size(scene: Scene, pair: list[Node]) -> list[Node]:
    """Two shapes, the smaller first."""
    layout = scene.layout
    for inner, outer in layout.stated("InscribedIn") + [args[::-1] for args in layout.stated("CircumscribedTo")]:
        if {letters(inner), letters(outer)} == set(map(letters, pair)):
            return sorted(pair, key=lambda shape: letters(shape) == letters(outer))
    if all(kind(shape) == "polygon" and letters(shape) and layout.placed(*letters(shape)) for shape in pair):
        return sorted(pair, key=lambda shape: layout.area(letters(shape)))
    for left, right in layout.stated("Equals"):
        if isinstance(left, Term) and left.head == "ScaleFactorOf" and isinstance(scale := _number(right), Fraction):
            return list(left.args if scale < 1 else left.args[::-1])
    sizes = {
        left.args[0]: (left.head, _number(right))
        for left, right in layout.stated("Equals")
        if isinstance(left, Term) and left.args
    }
    known = [sizes.get(shape, ("", None)) for shape in pair]
    if known[0][0] == known[1][0] and known[0][1] is not None and known[1][1] is not None:
        return pair if known[0][1] < known[1][1] else pair[::-1]
    key = ("smaller", *pair)
    is_untouched = not any(
        all_letters(side) & set(letters(shape)) for args in layout.stated("Equals") for side in args for shape in pair
    )
    if key in scene.memory.known or (is_untouched and all(map(scene.is_anonymous, pair))):
        scene.memory.known[key] = pair[0]
        return pair
    raise MeaningError("it is not clear which is the larger")


def _number(node: Node) -> Fraction | None:
    match node:
        case Fraction():
            return node
        case Term("Div", (Fraction() as top, Fraction() as bottom)) if bottom:
            return top / bottom
    return None


def region(scene: Scene, phrase: Phrase, bounds: list[Node], holes: list[Node]) -> Term:
    """The region between two `bounds`, or inside one and outside the `holes`."""
    if phrase.noun == "ring" and not bounds:
        bounds = list(scene.recall(lambda thing: kind(thing) == "circle"))
    if len(bounds) == 2 and all(kind(each) == "circle" for each in bounds):
        areas = tuple(term("AreaOf", each) for each in bounds)
        scene.state("Equals", term("AreaOf", SHADED), term("Sub", Term("MaxOf", areas), Term("MinOf", areas)))
    elif len(bounds) == 2:
        inner, outer = _nested(scene, [as_shape(scene, each) for each in bounds])
        shade(scene, outer, [inner])
    elif len(bounds) == 1 and holes:
        shade(scene, bounds[0], holes)
    elif "shaded" not in phrase.adjectives:
        raise MeaningError("it is not clear which region is meant")
    elif scene.layout.stated("Similar") and scene.has_figure and not is_shading_known(scene):
        return _twin_without_area(scene)
    return scene.mention(SHADED)


def _twin_without_area(scene: Scene) -> Term:
    """Of two similar shapes in different colours, the one asked about is the one whose area is not given."""
    areas = [side for side, _ in scene.layout.stated("Equals") if isinstance(side, Term) and side.head == "AreaOf"]
    given = [letters(area.args[0]) for area in areas if kind(area.args[0]) == "polygon"]
    others = (
        [shape for shape in scene.layout.polygons(len(given[0])) if set(shape).isdisjoint(given[0])] if given else []
    )
    if len(given) != 1 or len(others) != 1 or not scene.asking:
        raise MeaningError("the figure's literals do not say which shape has which colour")
    return scene.polygon("Polygon", others[0])


def _nested(scene: Scene, pair: list[Node]) -> list[Node]:
    circle, polygon = sorted(pair, key=kind)
    if kind(circle) == "circle" and scene.has_figure and letters(circle):
        inscribed = set(letters(polygon)) <= set(scene.layout.circles[letters(circle)[0]])
        return [polygon, circle] if inscribed else [circle, polygon]
    return by_size(scene, pair)


def shade(scene: Scene, whole: Node, holes: list[Node]) -> None:
    areas = [term("AreaOf", as_shape(scene, each)) for each in (whole, *holes)]
    scene.state("Equals", term("AreaOf", SHADED), term("Sub", areas[0], total(areas[1:])) if holes else areas[0])


def shade_by_convention(scene: Scene) -> None:
    """When a diagram's literals leave the shading out, take the one region that such a figure is drawn for."""
    for guess in (_ring, _sector, _outside_polygon, _outside_circles):
        if description := guess(scene, scene.layout):
            scene.memory.notes.append(f"Took the shaded region to be {description}.")
            return


def _ring(scene: Scene, layout: Layout) -> str:
    centres = list(layout.circles)
    if len(centres) != 2 or len(layout.lines) > 1 or not layout.placed(*centres):
        return ""
    if layout.distance(*centres) > 0.05 * max(layout.distance(centres[0], name) for name in layout.places):
        return ""
    region(scene, Phrase("ring"), [term("Circle", centre) for centre in centres], [])
    return "the ring between the circles"


def _sector(scene: Scene, layout: Layout) -> str:
    if len(layout.circles) != 1 or len(layout.lines) != 2:
        return ""
    ((centre, rim),) = layout.circles.items()
    spokes = layout.neighbours(centre)
    if len(spokes) != 2 or not set(spokes) <= set(rim) or layout.through(*spokes):
        return ""
    shade(scene, circles.the_slice(scene, "sector", (), None, new=False), [])
    return f"sector {centre.join(spokes)}"


def _outside_polygon(scene: Scene, layout: Layout) -> str:
    if len(layout.circles) != 1 or not layout.outline:
        return ""
    ((centre, rim),) = layout.circles.items()
    is_sliced = len(layout.outline) != 4 and set(layout.outline) <= set(layout.neighbours(centre))
    if is_sliced or not set(layout.outline) <= set(rim):
        return ""
    shade(scene, term("Circle", centre), [scene.polygon("Polygon", layout.outline)])
    return "inside the circle and outside the polygon"


def _outside_circles(scene: Scene, layout: Layout) -> str:
    outline = layout.outline
    if not outline or not layout.circles or len(layout.polygons(3)) > (len(outline) == 3):
        return ""
    if any(set(outline) & set(rim) or not layout.encloses(outline, centre) for centre, rim in layout.circles.items()):
        return ""
    polygon = scene.polygon("Polygon", outline)
    incidence.touch_as_drawn(scene)  # a side with just one point of a circle inside the polygon touches it
    shade(scene, polygon, [term("Circle", centre) for centre in layout.circles])
    return "inside the polygon and outside the circles"
