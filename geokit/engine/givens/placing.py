"""What each predicate adds to the drawing: a chord's ends are on the circle, and so on."""

from collections.abc import Callable, Iterator
from functools import partial

from geokit.engine.figure import Segment, centre_of
from geokit.engine.givens import shapes
from geokit.engine.givens.context import ARCS, Context, is_named_line, other_end, point
from geokit.engine.statements import Line, Polygon, rotations
from geokit.geometry import angle, sides
from geokit.language.terms import Node, Term, head, names


def place(context: Context, term: Term) -> None:
    if term.head in ARCS:
        _arc(context, term)
    elif term.head in PLACERS:
        PLACERS[term.head](context, *term.args)


def _put_on_circle(context: Context, name: str, *points: str) -> None:
    on_circle = context.drawing.on_circle.setdefault(name, {})
    on_circle.update({p: None for p in points if p != centre_of(name)})


def _put_on_line(context: Context, p: str, a: str, b: str) -> None:
    if p not in context.figure.line(a, b):
        context.drawing.put_between(a, p, b)


# Circles.


def _arc(context: Context, arc: Term) -> None:
    name, points = context.arc_points(arc)
    _put_on_circle(context, name, *points)
    if arc.head == "Semicircle":
        context.drawing.put_between(points[0], centre_of(name), points[-1])
    elif arc.head == "Sector":
        for end in points:
            context.drawing.connect(centre_of(name), end)


def _on_the_circle(context: Context, p: Node, circle: Node) -> None:
    if names(circle)[:1] == ("$",):  # the sketch has those on named circles
        _put_on_circle(context, context.circle_name(circle), point(p))


def _chord(context: Context, line: Node, circle: Node, through_centre: bool = False) -> None:
    a, b = context.segment(line)
    name = context.circle_name(circle)
    _put_on_circle(context, name, a, b)
    if through_centre:
        context.drawing.put_between(a, centre_of(name), b)


def _inscribed(context: Context, inner: Node, outer: Node) -> None:
    if head(outer) == "Circle":
        _put_on_circle(context, context.circle_name(outer), *context.polygon(inner))
    elif head(inner) == "Circle":
        name = context.circle_name(inner)
        for a, b in sides(context.polygon(outer)):
            touch = _touching_point(context, name, context.figure.between(a, b))
            touch = touch or context.new_point("TUVW")
            context.drawing.put_between(a, touch, b)
            _put_on_circle(context, name, touch)


def _tangent(context: Context, first: Node, second: Node) -> None:
    if is_named_line(first):
        line = context.figure.line(*context.segment(first))
        name = context.circle_name(second)
        if touch := _touching_point(context, name, line):
            _put_on_circle(context, name, touch)
    elif head(first) == head(second) == "Circle":
        _line_of_centres(context, context.circle_name(first), context.circle_name(second))


def _line_of_centres(context: Context, one: str, other: str) -> None:
    on_circle = context.drawing.on_circle
    inside = shapes.nested(context, one, other)
    for touch in on_circle[one]:
        if touch in on_circle[other]:
            row = (*inside, touch) if inside else (one, touch, other)
            context.drawing.put_between(*map(centre_of, row))


def _touching_point(context: Context, circle: str, line: Line) -> str | None:
    figure = context.figure
    centre = centre_of(circle)
    on_circle = [p for p in line if p in context.drawing.on_circle[circle]]
    candidates = on_circle or line
    if not candidates:
        return None
    if figure.placed(centre, *candidates):
        return min(candidates, key=lambda p: abs(figure.at[p] - figure.at[centre]))
    if on_circle:
        return on_circle[0]
    if len(line) != 2:
        return line[len(line) // 2]

    def busyness(end: str) -> int:
        """Of a tangent's ends, the outer is the one that other tangents and secants start from."""
        return sum(len(drawn) > 2 or centre not in drawn for drawn in figure.lines_through[end])

    if busyness(line[0]) == busyness(line[1]):
        return None
    return min(line, key=busyness)


# Lines and angles.


def _intersection(context: Context, *arguments: Node) -> None:
    *parts, where = arguments
    for part in parts:
        if head(part) == "Circle":
            _put_on_circle(context, context.circle_name(part), point(where))
        elif head(part) == "Line":
            _put_on_line(context, point(where), *context.segment(part))


def _parallel(context: Context, first: Node, second: Node) -> None:
    context.drawing.parallels.append((context.segment(first), context.segment(second)))


def _bisector(context: Context, line: Node, whole: Node) -> None:
    if head(whole) == "Angle":
        a, vertex, b = context.corner(whole)
        context.drawing.insides.append((a, vertex, b, other_end(context.segment(line), vertex)))


# Polygons.


def _centre(far_ends: Callable[..., Iterator[str]], context: Context, node: Node, shape: Node) -> None:
    """A centre is inside each angle, and on the lines that run through it from the vertices."""
    corners = rotations(context.polygon(shape)[:3])
    centre = point(node)
    context.drawing.insides += [(a, b, c, centre) for a, b, c in corners]
    if centre not in context.figure.at:
        for a, b, c in corners:
            for end in far_ends(context, a, b, c):
                if centre not in (a, end):
                    _put_on_line(context, centre, a, end)


def _ends_of_medians(context: Context, a: str, b: str, c: str) -> Iterator[str]:
    stated = context.stated("IsMidpointOf")
    yield from [point(middle) for middle, side in stated if set(names(side)) == {b, c}]
    for median, triangle in context.stated("IsMedianOf"):
        if set(names(triangle)) == {a, b, c} and a in names(median):
            yield from (end for end in names(median) if end != a)


def _ends_of_bisectors(context: Context, a: str, b: str, c: str) -> Iterator[str]:
    bisectors = [names(line) for line, _ in context.stated("BisectsAngle")]
    return (p for p in context.figure.between(b, c) if (a, p) in bisectors or (p, a) in bisectors)


def _cevian(context: Context, line: Node, shape: Node, altitude: bool = False) -> None:
    """Put the ends of a median, an altitude or a midsegment on their sides, unless they are there."""
    ends = context.segment(line)
    polygon = context.polygon(shape)
    on_sides = {p for a, b in sides(polygon) for p in context.figure.line(a, b)}
    loose = [p for p in ends if p not in on_sides]
    rest = [p for p in polygon if p not in ends]
    if len(polygon) == 3 and len(rest) == 2:
        b, c = rest
        for foot in loose:
            obtuse = shapes.obtuse_vertex(context, polygon)
            if altitude and obtuse in rest:  # the foot falls outside
                context.drawing.put_between(foot, obtuse, other_end((b, c), obtuse))
            else:
                _put_on_line(context, foot, b, c)
    elif not altitude:
        for end, leg in zip(loose, _usual_legs(polygon)):
            if context.figure.placed(end, *polygon):
                _put_on_line(context, end, *_nearest_side(context, end, polygon))
            elif len(loose) == 2:
                _put_on_line(context, end, *leg)


def _usual_legs(polygon: Polygon) -> list[Polygon]:
    """A trapezoid ABCD has legs AD and BC, and a triangle's midsegment joins AB and AC."""
    if len(polygon) == 4:
        return [polygon[::3], polygon[1:3]]
    return [polygon[:2], polygon[::2]]


def _nearest_side(context: Context, p: str, polygon: Polygon) -> Segment:
    at = context.figure.at
    return max(sides(polygon), key=lambda side: angle(at[side[0]], at[p], at[side[1]]))


def _equals(context: Context, line: Node, other: Node) -> None:
    match other:
        case Term("AltitudeOf", (shape,)) if head(line) == "Line":
            _cevian(context, line, shape, altitude=True)


PLACERS: dict[str, Callable[..., None]] = {
    "PointLiesOnCircle": _on_the_circle,
    "IsChordOf": _chord,
    "IsRadiusOf": _chord,
    "IsDiameterOf": partial(_chord, through_centre=True),
    "InscribedIn": _inscribed,
    "CircumscribedTo": lambda context, outer, inner: _inscribed(context, inner, outer),
    "Tangent": _tangent,
    "IntersectAt": _intersection,
    "Parallel": _parallel,
    "BisectsAngle": _bisector,
    "IsCentroidOf": partial(_centre, _ends_of_medians),
    "IsIncenterOf": partial(_centre, _ends_of_bisectors),
    "IsMedianOf": _cevian,
    "IsMidsegmentOf": _cevian,
    "IsAltitudeOf": partial(_cevian, altitude=True),
    "Equals": _equals,
}
