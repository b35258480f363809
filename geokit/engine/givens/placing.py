"""What each predicate adds to the drawing: a chord's ends are on the circle, and so on."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, permutations

from geokit.engine.figure import Segment, centre_of
from geokit.engine.givens import shapes
from geokit.engine.givens.context import ARCS, Context, is_named_line, point
from geokit.engine.statements import Line, Polygon, Relation, rotations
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
    options = {f"{line[0]}{line[-1]} touches ⊙{circle} at {p}": p for p in line}
    if len(line) != 2:
        inner = {p for _, p, _ in context.drawing.betweens}
        return context.choose({words: p for words, p in options.items() if p in inner} or options)

    def busyness(end: str) -> int:
        """Of a tangent's ends, the outer is the one that other tangents and secants start from."""
        return sum(len(drawn) > 2 or centre not in drawn for drawn in figure.lines_through[end])

    if busyness(line[0]) == busyness(line[1]):
        return context.choose(options)
    return min(line, key=busyness)


# Lines and angles.


def _intersection(context: Context, *arguments: Node) -> None:
    *parts, where = arguments
    for part in parts:
        if head(part) == "Circle":
            _put_on_circle(context, context.circle_name(part), point(where))
        elif head(part) == "Line":
            _usually_between(context, point(where), *context.segment(part))


def _concurrent(context: Context, *lines: Node) -> None:
    """They meet in a point that two of them share, or else in a new one."""
    ends = list(map(context.segment, lines))
    shared = (context.figure.meet(*(context.figure.line(*one) for one in pair)) for pair in combinations(ends, 2))
    where = next(filter(None, shared), None) or context.new_point("PXYZ")
    for a, b in ends:
        _usually_between(context, where, a, b)


def _loose(context: Context, *nodes: Node) -> None:
    context.drawing.loose.update(dict.fromkeys(map(point, nodes)))


def _usually_between(context: Context, p: str, a: str, b: str) -> None:
    """Segments cross between their ends, unless the givens make it their lines that meet."""
    if context.figure.placed(a, p, b):
        _put_on_line(context, p, a, b)
    elif p not in context.figure.line(a, b):
        context.drawing.align(a, p, b)
        context.drawing.conventions.append(Relation("between", (a, p, b)))


# Polygons.


def _named_point(context: Context, node: Node, shape: Node) -> None:
    if head(shape) != "Circle":
        context.drawing.loose[point(node)] = None
    if head(shape) == "Triangle":
        context.drawing.spokes += [(point(node), vertex) for vertex in context.polygon(shape) if vertex != point(node)]


def _centre(far_ends: Callable[..., Iterator[str]], context: Context, node: Node, shape: Node) -> None:
    """A centre is on the lines that run through it from the vertices."""
    corners = rotations(context.polygon(shape)[:3])
    centre = point(node)
    _named_point(context, node, shape)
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
            if altitude:  # the foot may fall outside
                context.drawing.align(b, foot, c)
            else:
                _put_on_line(context, foot, b, c)
        for foot in ends:
            if not altitude and foot not in polygon and foot in context.figure.line(b, c):
                context.drawing.put_between(b, foot, c)  # even if it is drawn on the side's extension
    elif not altitude and context.figure.placed(*loose, *polygon):
        for end in loose:
            _put_on_line(context, end, *_nearest_side(context, end, polygon))
    elif not altitude and loose:
        for end, side in _sides_of_a_midsegment(context, ends, polygon).items():
            _put_on_line(context, end, *side)


def _sides_of_a_midsegment(context: Context, ends: Segment, polygon: Polygon) -> dict[str, Segment]:
    """A trapezoid's legs, or any two sides of a triangle, in either order."""
    candidates = sides(polygon)
    if len(polygon) == 4:
        candidates = sides(shapes.bases_first(context, polygon))[1::2]
    options = {}
    for pair in permutations(candidates, 2):
        placing = dict(zip(ends, pair))
        elsewhere = [(end, side) for end in ends for side in sides(polygon) if side != placing[end]]
        if not any(end in context.figure.between(*side) for end, side in elsewhere if {*side} != {*placing[end]}):
            options[" and ".join(f"{end} lies on {a}{b}" for end, (a, b) in placing.items())] = placing
    return context.choose(options) if options else {}


def _nearest_side(context: Context, p: str, polygon: Polygon) -> Segment:
    at = context.figure.at
    return max(sides(polygon), key=lambda side: angle(at[side[0]], at[p], at[side[1]]))


def _equals(context: Context, line: Node, other: Node) -> None:
    match other:
        case Term("AltitudeOf", (shape,)) if head(line) == "Line":
            _cevian(context, line, shape, altitude=True)


def _claimed(context: Context, claim: Node) -> None:
    """A claim's points are in the figure, wherever they may turn out to be."""
    if not isinstance(claim, Term):
        return
    if claim.head == "And":
        for part in claim.args:
            _claimed(context, part)
    elif claim.head in ("Collinear", "Concyclic"):
        _loose(context, *claim.args)
    elif claim.head == "IntersectAt":
        _loose(context, claim.args[-1])
    elif claim.head.startswith(("PointLiesOn", "Is")) and head(claim.args[0]) in ("", "Point"):
        _loose(context, claim.args[0])


PLACERS: dict[str, Callable[..., None]] = {
    "PointLiesOnCircle": _on_the_circle,
    "IsChordOf": _chord,
    "IsRadiusOf": _chord,
    "IsDiameterOf": partial(_chord, through_centre=True),
    "InscribedIn": _inscribed,
    "CircumscribedTo": lambda context, outer, inner: _inscribed(context, inner, outer),
    "Tangent": _tangent,
    "IntersectAt": _intersection,
    "Concurrent": _concurrent,
    "Concyclic": _loose,
    "Prove": _claimed,
    "IsCircumcenterOf": _named_point,
    "IsOrthocenterOf": _named_point,
    "IsCenterOf": _named_point,
    "IsCentroidOf": partial(_centre, _ends_of_medians),
    "IsIncenterOf": partial(_centre, _ends_of_bisectors),
    "IsMedianOf": _cevian,
    "IsMidsegmentOf": _cevian,
    "IsAltitudeOf": partial(_cevian, altitude=True),
    "Equals": _equals,
}
