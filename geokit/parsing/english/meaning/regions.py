"""Regions: "the figure", "the shaded region", "the region between the circle and the square"."""

from __future__ import annotations

from fractions import Fraction
from itertools import chain

from geokit.language import Node, Term, subterms
from geokit.language.predicates import POLYGON_NAMES
from geokit.parsing.english.lexicon import COLOURS
from geokit.parsing.english.meaning import circles, incidence, shapes
from geokit.parsing.english.meaning.arrangement import Arrangement
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import as_shape
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    all_letters,
    head,
    kind,
    letters,
    sides,
    term,
    total,
    unclear,
)
from geokit.parsing.english.syntax import Phrase

_CONCENTRIC = 0.05  # how far apart the centres of a ring may be drawn, as a share of its radius
FIGURE = term("Shape", "$")
SHADED = term("Shaded", FIGURE)


def is_shading_known(discourse: Discourse) -> bool:
    """Whether the diagram or the text has said which region is shaded."""
    for left, right in discourse.figure.stated("Equals"):
        is_about_shading = SHADED in subterms(left) or SHADED in subterms(right)
        if is_about_shading and "$" not in str(right) and "AreaOf" in map(head, subterms(right)):
            return True
    return False


def whole_figure(discourse: Discourse) -> Term:
    if not discourse.has_figure:
        known = shapes.mentioned(discourse, "figure")
        if len(known) > 1:
            raise unclear("shape")
        return known[0] if known else shapes.the_shape(discourse, "polygon")
    figure = discourse.figure
    outline = figure.outline
    if is_shading_known(discourse):
        discourse.known["area", FIGURE] = term("AreaOf", SHADED)
    elif any(_has_curved_part(figure, centre) for centre in figure.circles):
        raise MeaningError("nothing says whether its curved parts are added or cut away")
    elif len(outline) in (3, 4) and not figure.circles:
        inner = shapes.drawn_shapes(discourse, POLYGON_NAMES[len(outline)].lower())
        if inner and set(letters(inner[0])) != set(outline):  # the rest is a height drawn outside it
            return shapes.declare(discourse, inner[0])
    return discourse.mention(FIGURE)


def _has_curved_part(figure: Arrangement, centre: str) -> bool:
    """Whether a circle is neither the whole figure nor drawn inside a polygon that it touches."""
    rim = set(figure.circles[centre])
    on_sides = [figure.along(side)[1:-1] for side in sides(figure.outline)]
    reaches_past = any(not {names[0], names[-1]} <= {centre, *rim} for names in figure.lines)
    return reaches_past and bool(rim.difference(*on_sides))


def by_size(discourse: Discourse, pair: Things) -> Things:
    """Two shapes, the smaller first."""
    renamed: Things = [discourse.renamed(each) if isinstance(each, Term) else each for each in pair]
    return [pair[renamed.index(each)] for each in _in_order_of_size(discourse, renamed)]


def _in_order_of_size(discourse: Discourse, pair: Things) -> Things:
    figure = discourse.figure
    nested = figure.nested()
    nested += [(inner, outer) for inner, middle in nested for other, outer in nested if middle == other]
    for inner, outer in nested:
        if {letters(inner), letters(outer)} == set(map(letters, pair)):
            return sorted(pair, key=lambda shape: letters(shape) == letters(outer))
    if all(kind(shape) == "polygon" and letters(shape) and figure.placed(*letters(shape)) for shape in pair):
        return sorted(pair, key=lambda shape: figure.area(letters(shape)))
    if ordered := _by_given_size(figure, pair):
        return ordered
    key = ("smaller", *pair)
    is_untouched = all_letters(*pair).isdisjoint(all_letters(*chain(*figure.stated("Equals"))))
    if key in discourse.known or (is_untouched and all(map(discourse.is_anonymous, pair))):
        if discourse.known.setdefault(key, pair[0]) != pair[0]:
            pair = pair[::-1]
        if kind(pair[0]) == "circle" and figure.stated("Tangent", "InscribedIn", "CircumscribedTo"):
            discourse.state("LessThan", *(term("RadiusOf", circle) for circle in pair))  # they may not be alike
        return pair
    raise MeaningError("it is not clear which is the larger")


def _by_given_size(figure: Arrangement, pair: Things) -> Things:
    """The order that a ratio, a comparison or one measure of both puts two shapes in. Empty if none is given."""
    sizes: dict[Node, tuple[Node, Fraction | None]] = {}
    for measures in figure.stated("AtLeast"):  # as "a smaller square" states
        match measures:
            case Term("AreaOf", (larger,)), Term("AreaOf", (smaller,)) if {larger, smaller} == set(pair):
                return [smaller, larger]
    for left, right in figure.stated("Equals"):
        match left, _number(right):  # "the ratio of their areas is 4 : 9"
            case Term("RatioOf", (Term(name, (one,)), Term(other_name, (other,)))), Fraction() as ratio:
                if name == other_name and {one, other} == set(pair) and ratio != 1:
                    return [other, one] if ratio > 1 else [one, other]
        match left, right:  # "its area is twice that of the other"
            case Term(name, (one,)), Term("Mul", (Fraction() as scale, Term(other_name, (other,)))):
                if name == other_name and {one, other} == set(pair) and scale != 1:
                    return [other, one] if scale > 1 else [one, other]
    for left, right in figure.stated("Equals"):
        if not isinstance(left, Term) or not left.args:
            continue
        size = _number(right)
        if left.head == "ScaleFactorOf" and size is not None:
            return list(left.args if size < 1 else left.args[::-1])
        unit = right.args[1:] if isinstance(right, Term) and right.head == "Unit" else ()
        sizes.setdefault(left.args[0], (term(left.head, *unit), size))
    (measure, first), (other_measure, second) = (sizes.get(shape, ("", None)) for shape in pair)
    is_alike = measure == other_measure or term(head(measure)) in (measure, other_measure)  # as in "4 and 9 cm"
    if not is_alike or head(measure) != head(other_measure) or first is None or second is None:
        return []
    return pair if first < second else pair[::-1]


def _number(node: Node) -> Fraction | None:
    match node:
        case Fraction():
            return node
        case Term("Unit", (Fraction() as amount, *_)):
            return amount
        case Term("Div", (Fraction() as top, Fraction() as bottom)) if bottom:
            return top / bottom
    return None


def region(discourse: Discourse, phrase: Phrase, bounds: Things, holes: Things) -> Term:
    """The region between two `bounds`, or inside one and outside the `holes`."""
    if phrase.noun == "ring" and not bounds:
        bounds = list(discourse.mentioned("circle"))
    if len(bounds) == 2 and all(kind(each) == "circle" for each in bounds):
        is_nested = discourse.has_figure or discourse.words & {"concentric", "internally", "inside", "inscribed"}
        if not (is_nested or phrase.noun == "ring" or ("concentric",) in discourse.known):
            raise MeaningError("nothing says that one circle is inside the other")
        _shade_ring(discourse, bounds)
    elif len(bounds) == 2:
        inner, outer = _nested(discourse, [as_shape(discourse, each) for each in bounds])
        shade(discourse, outer, [inner])
    elif len(bounds) == 1 and holes:
        shade(discourse, bounds[0], holes)
    elif not phrase.says("shaded"):
        raise unclear("region")
    elif discourse.figure.stated("Similar") and discourse.has_figure and not is_shading_known(discourse):
        return _twin_without_area(discourse)
    return discourse.mention(SHADED)


def _shade_ring(discourse: Discourse, pair: Things) -> None:
    if inner := discourse.known.get(("smaller", *sorted(pair, key=str))):
        shade(discourse, pair[pair[0] == inner], [inner])
        return
    areas = tuple(term("AreaOf", each) for each in pair)
    discourse.state("Equals", term("AreaOf", SHADED), term("Sub", Term("MaxOf", areas), Term("MinOf", areas)))


def is_told_by_colour(discourse: Discourse, phrase: Phrase) -> bool:
    """One colour in a text only means "shaded". Several tell shapes apart."""
    return discourse.has_figure and phrase.says(*COLOURS) and len(discourse.words.intersection(COLOURS)) > 1


def by_colour(discourse: Discourse, phrase: Phrase) -> Term:
    found = discourse.figure.subjects(*(colour.title() for colour in COLOURS if phrase.says(colour)))
    match found:
        case [Term() as shape] if not phrase.plural:
            return discourse.mention(shape)
    raise MeaningError("the figure's literals do not say which shape has which colour")


def _twin_without_area(discourse: Discourse) -> Term:
    """Of two similar shapes in different colours, the one asked about is the one whose area is not given."""
    figure = discourse.figure
    given = [letters(shape) for shape, _ in figure.measured("AreaOf") if kind(shape) == "polygon"]
    if len(given) == 1 and discourse.asking:
        others = [shape for shape in figure.polygons(len(given[0])) if set(shape).isdisjoint(given[0])]
        if len(others) == 1:
            return discourse.polygon("Polygon", others[0])
    raise MeaningError("the figure's literals do not say which shape has which colour")


def _nested(discourse: Discourse, pair: Things) -> Things:
    circle, polygon = sorted(pair, key=kind)
    if kind(circle) == "circle" and discourse.has_figure and letters(circle):
        inscribed = set(letters(polygon)) <= set(discourse.figure.circles.get(letters(circle)[0], []))
        return [polygon, circle] if inscribed else [circle, polygon]
    return by_size(discourse, pair)


def shade(discourse: Discourse, whole: Node, holes: Things) -> None:
    area, *cut_out = [term("AreaOf", as_shape(discourse, each)) for each in (whole, *holes)]
    if cut_out:
        area = term("Sub", area, total(cut_out))
    discourse.state("Equals", term("AreaOf", SHADED), area)


def leave(discourse: Discourse, whole: Node, holes: Things) -> None:
    """What is left of a shape is the text's one shaded region."""
    if discourse.has_figure or ("rest",) in discourse.known or is_shading_known(discourse):
        raise unclear("region")
    shade(discourse, whole, holes)
    discourse.known["rest",] = SHADED


def rest(discourse: Discourse) -> Node:
    if ("rest",) not in discourse.known:
        raise unclear("region")
    discourse.memory.picks += 1
    return discourse.known["rest",]


def shade_by_convention(discourse: Discourse) -> None:
    """When a diagram's literals leave the shading out, take the one region that such a figure is drawn for."""
    for guess in (_ring, _sector, _outside_polygon, _outside_circles):
        if description := guess(discourse, discourse.figure):
            discourse.memory.notes.append(f"Took the shaded region to be {description}.")
            return


def _ring(discourse: Discourse, figure: Arrangement) -> str:
    centres = list(figure.circles)
    if len(centres) != 2 or len(figure.lines) > 1 or not figure.placed(*centres):
        return ""
    radius = max(figure.distance(centres[0], name) for name in discourse.diagram.points)
    if figure.distance(*centres) > _CONCENTRIC * radius:
        return ""
    region(discourse, Phrase("ring"), [term("Circle", centre) for centre in centres], [])
    return "the ring between the circles"


def _sector(discourse: Discourse, figure: Arrangement) -> str:
    if len(figure.circles) != 1 or len(figure.lines) != 2:
        return ""
    ((centre, rim),) = figure.circles.items()
    spokes = figure.neighbours(centre)
    if len(spokes) != 2 or not set(spokes) <= set(rim) or figure.through(*spokes):
        return ""
    shade(discourse, circles.the_slice(discourse, "sector", (), None, new=False), [])
    return f"sector {centre.join(spokes)}"


def _outside_polygon(discourse: Discourse, figure: Arrangement) -> str:
    if len(figure.circles) != 1 or not figure.outline:
        return ""
    ((centre, rim),) = figure.circles.items()
    is_sliced = len(figure.outline) != 4 and set(figure.outline) <= set(figure.neighbours(centre))
    if is_sliced or not set(figure.outline) <= set(rim):
        return ""
    shade(discourse, term("Circle", centre), [discourse.polygon("Polygon", figure.outline)])
    return "inside the circle and outside the polygon"


def _outside_circles(discourse: Discourse, figure: Arrangement) -> str:
    outline = figure.outline
    if not outline or not figure.circles or any(triangle != outline for triangle in figure.polygons(3)):
        return ""
    for centre, rim in figure.circles.items():
        if set(outline) & set(rim) or not figure.encloses(outline, centre):
            return ""
    polygon = discourse.polygon("Polygon", outline)
    incidence.touch_as_drawn(discourse)  # a side with just one point of a circle inside the polygon touches it
    shade(discourse, polygon, [term("Circle", centre) for centre in figure.circles])
    return "inside the polygon and outside the circles"
