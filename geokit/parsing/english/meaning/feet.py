"""The foot of a perpendicular that the text does not name, as in "the distance from A to BC"."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term, subterms
from geokit.parsing.english.meaning.arrangement import Arrangement
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.things import (
    MeaningError,
    angle,
    ends,
    head,
    interior_angle,
    is_among,
    letters,
    line,
    name_of,
    same,
    term,
    without,
)

_UNMARKED_RIGHT_ANGLE = 85  # degrees; a line at more than this is the perpendicular that the text speaks of


def foot_of_perpendicular(discourse: Discourse, start: str, base: Node) -> str:
    """Where the perpendicular from a point meets a line: a point of the figure, or else a new one."""
    a, b = ends(base)
    figure = discourse.figure
    if start in figure.along(base):
        raise MeaningError(f"{start} lies on {a}{b}")
    if marked := _marked_feet(figure, start, base):
        return marked[0]
    if not discourse.has_figure and (evident := evident_foot(figure, start, base)):
        return evident
    foot = _unmarked_foot(figure, start, a, b) or _new_foot(discourse, start, a, b)
    discourse.state("Perpendicular", line(start, foot), line(a, b))
    return foot


def name_feet(discourse: Discourse) -> None:
    """A foot that had to be made up may turn out to be a point that the text goes on to name."""
    for foot in filter(discourse.is_unnamed, discourse.memory.invented):
        drop = discourse.known.get(("dropped", foot))
        if discourse.has_figure or not isinstance(drop, Term):
            continue
        start, a, b = letters(discourse.renamed(drop))
        figure = discourse.figure
        others = [*_marked_feet(figure, start, line(a, b)), evident_foot(figure, start, line(a, b))]
        if name := next((other for other in others if other and other != foot), None):
            discourse.rename(foot, name)
            if name in (a, b):
                discourse.retract(term("Collinear", a, b, foot))


def _marked_feet(figure: Arrangement, start: str, base: Node) -> list[str]:
    a, b = ends(base)
    return [foot for foot in figure.along(base) if figure.is_right(start, foot, b if foot == a else a)]


def evident_foot(figure: Arrangement, start: str, base: Node) -> str | None:
    """A named point that the foot must be. It cannot have a second name, as distinct names are distinct points."""
    a, b = ends(base)
    for end, other in ((a, b), (b, a)):
        if _is_square_corner(figure, start, end, other):
            return end
    if any(same(base, tangent) and letters(circle) == (start,) for tangent, circle in figure.stated("Tangent")):
        return next((name for name in figure.along(base) if name in figure.circles.get(start, ())), None)
    middle = figure.subject_of("IsMidpointOf", base)
    if middle and _is_equidistant(figure, start, a, b):
        return name_of(middle)
    for rhombus in figure.stated("Rhombus", "Square"):
        if start in rhombus and {a, b} in ({*rhombus[0::2]}, {*rhombus[1::2]}):
            across = line(*without(map(str, rhombus), a, b))
            return next(iter(figure.shared(base, across)), None)
    return None


def _is_square_corner(figure: Arrangement, a: str, vertex: str, b: str) -> bool:
    """In a rectangle, between parallels, or in a triangle whose given sides or other angles make it so."""
    for beside in figure.neighbours(a):
        is_square = figure.is_right(vertex, a, beside)
        if is_square and beside != vertex and figure.is_parallel((a, beside), (vertex, b)):
            return True
    for rectangle in figure.stated("Rectangle", "Square"):
        if vertex in rectangle and same(interior_angle(list(map(str, rectangle)), vertex), angle(a, vertex, b)):
            return True
    first, second, across = (_given(figure, "LengthOf", line(*pair)) for pair in ((a, vertex), (b, vertex), (a, b)))
    if first and second and first**2 + second**2 == across**2:
        return True
    acute = [_given(figure, "MeasureOf", angle(vertex, p, q), term("Angle", p)) for p, q in ((a, b), (b, a))]
    return all(acute) and sum(acute) == 90


def _is_equidistant(figure: Arrangement, start: str, a: str, b: str) -> bool:
    if {a, b} <= set(figure.circles.get(start, ())):
        return True
    if is_among(term("Triangle", start, a, b), figure.subjects("Equilateral")):
        return True
    arms = [line(start, a), line(start, b)]
    if _given(figure, "LengthOf", arms[0]) == _given(figure, "LengthOf", arms[1]) > 0:
        return True
    return any(all(is_among(arm, subterms(*pair)) for arm in arms) for pair in _equal_lengths(figure))


def _equal_lengths(figure: Arrangement) -> list[tuple[Node, ...]]:
    return [pair for pair in figure.stated("Equals") if all(head(side) == "LengthOf" for side in pair)]


def _given(figure: Arrangement, measure: str, *spellings: Node) -> Fraction:
    """The number that the text gives for a thing; 0 if it gives none."""
    sizes = [size for thing, size in figure.measured(measure) if is_among(thing, spellings)]
    return next((size for size in sizes if isinstance(size, Fraction)), Fraction(0))


def _unmarked_foot(figure: Arrangement, start: str, a: str, b: str) -> str | None:
    for foot in figure.through(a, b):
        is_drawn = figure.placed(start, foot, a, b) and figure.through(start, foot)
        if is_drawn and figure.slant((start, foot), (a, b)) > _UNMARKED_RIGHT_ANGLE:
            return foot
    return None


def _new_foot(discourse: Discourse, start: str, a: str, b: str) -> str:
    (foot,) = discourse.invent(first="H")
    discourse.known["dropped", foot] = term("Triangle", start, a, b)
    triangles = [each for each in discourse.mentioned("Triangle") if set(each.args) == {start, a, b}]
    if triangles and not discourse.has_figure:
        discourse.state("IsAltitudeOf", line(start, foot), triangles[0])
    elif {a, b} <= set(discourse.figure.circles.get(start, ())):  # from a centre to a chord
        discourse.state("PointLiesOnLine", foot, line(a, b))
    else:
        discourse.state("Collinear", a, b, foot)
    return foot


def perpendicular_from(discourse: Discourse, start: str, base: Node) -> Term:
    return line(start, foot_of_perpendicular(discourse, start, base))
