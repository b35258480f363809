"""The first passes over the literals, which only ask what lies on what."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, pairwise, permutations
from statistics import fmean

from geokit import geometry
from geokit.engine.figure import Circle, Drawing, Figure
from geokit.engine.figure.circles import MOST_SPACED, SUBSCRIPTS, centre_of
from geokit.engine.givens import shapes
from geokit.engine.givens.context import ARCS, SIZES, Context, UnclearError, head, names, point
from geokit.engine.statements import Line, Polygon, Relation, Statement, Value, canonical, rotations, sides
from geokit.language import Term, subterms
from geokit.problem import Problem

ON_A_CIRCLE = 0.025  # as a share of the radius
AS_DRAWN = "shown in the figure"
GRAZING = 7  # degrees: a line that meets a circle at less than this touches it without crossing


def sketch(problem: Problem, terms: list[Term]) -> Drawing:
    """What needs no figure to be understood. A segment or an angle that a literal names counts as drawn."""
    drawing = Drawing({name: complex(*place) for name, place in problem.points.items()})
    for a, b in problem.segments:
        drawing.connect(a, b)
    for term in terms:
        for part in subterms(term):
            points = names(part) if isinstance(part, Term) and part.head in ("Line", "Angle", "Circle") else ()
            if points and head(part) == "Circle":
                if not points[0].startswith("$"):
                    drawing.on_circle.setdefault(points[0], {})
            elif len(points) > 1:
                for a, b in pairwise(points):
                    drawing.connect(a, b)
                if len(points) == 3:
                    drawing.corners[points[0], points[1], points[2]] = None
        if term.head in ("PointLiesOnLine", "IsMidpointOf") and head(term.args[1]) == "Line":
            with suppress(ValueError):
                a, b = names(term.args[1])
                drawing.put_between(a, point(term.args[0]), b)
        match term:
            case Term("Equals", (Term("MeasureOf", (Term("Angle", (str(a), str(vertex), str(b))),)), 180)):
                if vertex not in drawing.coordinates:
                    drawing.put_between(a, vertex, b)
    _place_on_circles(drawing, [term for term in terms if term.head == "PointLiesOnCircle"])
    for centre in problem.circles:
        drawing.on_circle.setdefault(centre, {})
    return drawing


def _place_on_circles(drawing: Drawing, terms: list[Term]) -> None:
    """Circles about one centre are told apart by their radius labels. The one with the first label keeps the name."""
    circles: dict[str, dict[str, list[str]]] = {}
    for term in terms:
        if head(term.args[1]) == "Circle" and not (labels := names(term.args[1]))[0].startswith("$"):
            with suppress(UnclearError):
                circles.setdefault(labels[0], {}).setdefault("".join(labels[1:]), []).append(point(term.args[0]))
    for centre, by_label in circles.items():
        unlabelled = by_label.pop("", [])
        groups = [points for _, points in sorted(by_label.items())] or [[]]
        groups[0] += [p for p in unlabelled if not any(p in group for group in groups)]
        for suffix, points in zip(["", *SUBSCRIPTS], groups, strict=False):
            drawing.on_circle[centre + suffix] = dict.fromkeys(p for p in points if p != centre)


def add_incidences(context: Context) -> None:
    """What does need a figure: the sides of polygons, and the points that words such as "inscribed" place."""
    drawing = context.drawing
    polygons = [part for part in context.subterms if head(part) in SIZES]
    for shape in sorted(polygons, key=lambda shape: (len(names(shape)) < 3, shape.head in SIZES)):
        if shape.head == "Shape" and len(names(shape)) < 3 and any(s.head == "Shaded" for s in polygons):
            continue
        with suppress(UnclearError):
            polygon = context.polygon(shape)
            drawing.polygons[polygon] = None
            for a, b, c, *_ in rotations(polygon):
                if not context.figure.line(a, b):
                    drawing.connect(a, b)
                if c not in context.figure.line(a, b):
                    drawing.corners.setdefault((a, b, c))
    if polygons:
        context.redraw()
    for term in [*context.terms, *(part for part in context.subterms if part.head in ARCS)]:
        with suppress(UnclearError):
            _place(context, term)
    _points_drawn_on_circles(drawing)
    if not drawing.coordinates:
        context.redraw()
        _arrange_by_numbers(context)
    context.redraw()


def _arrange_by_numbers(context: Context) -> None:
    """With no coordinates, the given measures show a reflex corner, and which arcs are the minor ones."""
    drawing, figure = context.drawing, context.figure
    written = shapes.numbers(context)
    for polygon in drawing.polygons:
        for a, b, c, *rest in rotations(polygon):
            if rest and written.get(figure.angle(a, b, c), 0) > 180:
                drawing.reflex.append((canonical(polygon), b))
    for circle in figure.circles:
        drawing.on_minor_arc[circle.name] = dict(_shown_on_minor_arcs(context, circle, written))


def _shown_on_minor_arcs(
    context: Context, circle: Circle, written: dict[Value, Fraction]
) -> Iterator[tuple[tuple[str, str, str], bool]]:
    """((a, point, b), whether the point is on the minor arc ab), from inscribed angles and from neighbouring arcs."""
    angle = context.figure.angle
    for a, p, b in permutations(circle.points, 3) if len(circle.points) <= MOST_SPACED else ():
        if shapes.obtuse_vertex(context, (a, p, b)) == p:
            yield (a, p, b), True
        elif written.get(angle(a, p, b), 90) < 90:
            yield (a, p, b), False
    for ring in rotations(circle.points) if 2 < len(circle.points) <= MOST_SPACED else ():
        if (shapes.arc_label(context, *ring[:2]) or 0) > 180:
            yield (ring[0], ring[2], ring[1]), True
        arcs = (
            shapes.arc_label(context, a, b) or written.get(angle(a, circle.centre, b), 180) for a, b in pairwise(ring)
        )
        for end, run in zip(ring[1:], accumulate(arcs), strict=True):
            if run < 180 and end != ring[1]:
                yield (ring[0], ring[1], end), True


def _place(context: Context, term: Term) -> None:
    drawing = context.drawing

    def on_circle(name: str, *points: str) -> None:
        drawing.on_circle.setdefault(name, {}).update({p: None for p in points if p != centre_of(name)})

    match term:
        case Term(kind, _) if kind in ARCS:
            name, points = context.arc_points(term)
            on_circle(name, *points)
            if kind == "Semicircle":
                drawing.put_between(points[0], centre_of(name), points[-1])
            for end in points if kind == "Sector" else ():
                drawing.connect(centre_of(name), end)
        case Term("PointLiesOnCircle", (p, circle)) if names(circle)[:1] == ("$",):
            on_circle(context.circle_name(circle), point(p))
        case Term("IsChordOf" | "IsRadiusOf" | "IsDiameterOf" as kind, (line, circle)):
            (a, b), name = context.segment(line), context.circle_name(circle)
            on_circle(name, a, b)
            if kind == "IsDiameterOf":
                drawing.put_between(a, centre_of(name), b)
        case Term("InscribedIn", (inner, outer)) | Term("CircumscribedTo", (outer, inner)):
            if head(outer) == "Circle":
                on_circle(context.circle_name(outer), *context.polygon(inner))
            elif head(inner) == "Circle":
                name = context.circle_name(inner)
                for a, b in sides(context.polygon(outer)):
                    touch = _touching_point(context, name, context.figure.between(a, b)) or context.new_point("TUVW")
                    drawing.put_between(a, touch, b)
                    on_circle(name, touch)
        case Term("Tangent", (line, circle)) if head(line) == "Line" and len(names(line)) == 2:
            (a, b), name = context.segment(line), context.circle_name(circle)
            if contact := _touching_point(context, name, context.figure.line(a, b)):
                on_circle(name, contact)
        case Term("Tangent", (first, second)) if head(first) == head(second) == "Circle":
            one, other = context.circle_name(first), context.circle_name(second)
            for touch in (p for p in drawing.on_circle[one] if p in drawing.on_circle[other]):
                row = (*inside, touch) if (inside := shapes.nested(context, one, other)) else (one, touch, other)
                drawing.put_between(*map(centre_of, row))
        case Term("IntersectAt", (*parts, where)):
            for part in parts:
                if head(part) == "Circle":
                    on_circle(context.circle_name(part), point(where))
                elif head(part) == "Line":
                    _put_on(context, point(where), *context.segment(part))
        case Term("Parallel", (first, second)):
            drawing.parallels.append((context.segment(first), context.segment(second)))
        case Term("BisectsAngle", (line, angle)) if head(angle) == "Angle":
            (a, vertex, b), ends = context.corner(angle), context.segment(line)
            drawing.insides.append((a, vertex, b, ends[ends[0] == vertex]))
        case Term("IsCentroidOf" | "IsIncenterOf", (centre, triangle)):
            for a, vertex, b in rotations(context.polygon(triangle)[:3]):
                drawing.insides.append((a, vertex, b, point(centre)))
            for ends in _lines_through_centre(context, term.head, context.polygon(triangle)):
                if point(centre) not in ends and not context.figure.placed(point(centre)):
                    _put_on(context, point(centre), *ends)
        case Term("IsMedianOf" | "IsAltitudeOf" | "IsMidsegmentOf", (line, shape)):
            _place_cevian(context, term.head, context.segment(line), context.polygon(shape))
        case Term("Equals", (line, Term("AltitudeOf", (shape,)))) if head(line) == "Line":
            _place_cevian(context, "IsAltitudeOf", context.segment(line), context.polygon(shape))


def _lines_through_centre(context: Context, kind: str, triangle: Polygon) -> Iterator[tuple[str, str]]:
    """The medians, for a centroid, or the angle bisectors that reach the far side, for an incentre."""
    for a, b, c in rotations(triangle[:3]):
        if kind == "IsCentroidOf":
            middles = [point(t.args[0]) for t in context.stated("IsMidpointOf") if set(names(t.args[1])) == {b, c}]
            medians = [names(t.args[0]) for t in context.stated("IsMedianOf") if set(names(t.args[1])) == {a, b, c}]
            ends = middles + [p for median in medians if a in median for p in median if p != a]
        else:
            bisectors = [names(t.args[0]) for t in context.stated("BisectsAngle")]
            ends = [p for p in context.figure.between(b, c) if (a, p) in bisectors or (p, a) in bisectors]
        yield from ((a, end) for end in ends)


def _put_on(context: Context, p: str, a: str, b: str) -> None:
    if p not in context.figure.line(a, b):
        context.drawing.put_between(a, p, b)


def _place_cevian(context: Context, kind: str, ends: tuple[str, str], polygon: Polygon) -> None:
    """Put the ends of a median, an altitude or a midsegment on their sides, unless they are there already."""
    figure = context.figure
    loose = [p for p in ends if not any(p in figure.line(*side) for side in sides(polygon))]
    if len(polygon) == 3 and len(rest := [p for p in polygon if p not in ends]) == 2:
        wide = shapes.obtuse_vertex(context, polygon) if loose and kind == "IsAltitudeOf" else None
        for p in loose:
            if wide in rest:  # the foot falls outside
                context.drawing.put_between(p, wide, rest[rest[0] == wide])
            else:
                _put_on(context, p, *rest)
    elif kind != "IsAltitudeOf":
        # With no coordinates: a trapezoid ABCD has legs AD and BC, and a triangle's midsegment is parallel to BC.
        legs = [(polygon[0], polygon[-1]), polygon[1:3]] if len(polygon) == 4 else [polygon[:2], polygon[::2]]
        for p in loose:
            if places := figure.placed(p, *polygon):
                side = max(sides(polygon), key=lambda s: geometry.angle(figure.at[s[0]], places[0], figure.at[s[1]]))
                _put_on(context, p, *side)
            elif len(loose) == 2:
                _put_on(context, p, *legs[ends.index(p)])


def _touching_point(context: Context, circle: str, line: Line) -> str | None:
    on = [p for p in line if p in context.drawing.on_circle[circle]]
    if places := context.figure.placed(centre_of(circle), *(on or line)):
        return min(on or line, key=lambda p: abs(context.figure.at[p] - places[0]), default=None)
    if on or len(line) != 2:
        return next(iter(on or line[len(line) // 2 :]), None)
    # Of a tangent's two ends, the outer one is the one that other tangents and secants start from.
    others = [
        sum(len(drawn) > 2 or centre_of(circle) not in drawn for drawn in context.figure.lines_through[p]) for p in line
    ]
    return line[others.index(min(others))] if others[0] != others[1] else None


def _points_drawn_on_circles(drawing: Drawing) -> None:
    at = drawing.coordinates
    for name, points in drawing.on_circle.items():
        centre = at.get(centre_of(name))
        if centre is not None and (radii := [abs(at[p] - centre) for p in points if p in at]):
            radius = fmean(radii)
            near = [p for p in at if abs(abs(at[p] - centre) - radius) < ON_A_CIRCLE * radius]
            # The far end of a short tangent is close to the circle too, but a chord would have turned inward.
            joined = [(q, p) for p in near for q in points if q in at and (min(p, q), max(p, q)) in drawing.segments]
            outside = {p for q, p in joined if geometry.angle(centre, at[q], at[p]) > 89}
            points.update({p: None for p in near if p not in outside})


def grazing_lines(figure: Figure, circle: Circle) -> Iterator[tuple[Line, str]]:
    """The lines drawn touching a circle without crossing it, each with its point of contact."""
    for touch in circle.points:
        for line in figure.lines_through.get(touch, ()):
            places = figure.placed(circle.centre, touch, line[0], line[-1])
            through_a_centre = any(other.centre in line for other in figure.circles if other.points)
            if (
                places
                and not through_a_centre
                and sum(p in circle.points for p in line) == 1
                and geometry.slant(*places) > 90 - GRAZING
            ):
                yield line, touch


def as_drawn(context: Context, stated: list[Statement]) -> Iterator[tuple[Statement, str]]:
    """Touching is an incidence, like lying on a line, and textbooks leave it to the figure."""
    for circle in context.figure.circles:
        for line, touch in grazing_lines(context.figure, circle):
            if (tangent := Relation("tangent", (line, circle.name, touch))) not in stated:
                yield tangent, AS_DRAWN
