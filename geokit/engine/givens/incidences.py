"""The first passes over the literals, which only ask what lies on what."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, product
from statistics import fmean

from geokit import geometry
from geokit.engine.figure import Circle, Drawing, Figure
from geokit.engine.figure.circles import SUBSCRIPTS, centre_of
from geokit.engine.figure.drawing import segment
from geokit.engine.givens import shapes
from geokit.engine.givens.arranging import arrange
from geokit.engine.givens.context import ARCS, Context, UnclearError, is_named_line, point
from geokit.engine.givens.placing import place
from geokit.engine.statements import Line, Relation, Statement, rotations
from geokit.geometry.tolerances import INWARD, ON_A_CIRCLE, TANGENT
from geokit.language.predicates import POLYGONS
from geokit.language.terms import Node, Term, head, names, subterms
from geokit.problem import Problem, ProblemError

AS_DRAWN = "shown in the figure"


def sketch(problem: Problem, terms: list[Term]) -> Drawing:
    """What needs no figure to be understood. A segment or an angle that is named counts as drawn."""
    drawing = Drawing({name: complex(*xy) for name, xy in problem.points.items()})
    drawing.shows_incidences = all(term.head != "Prove" for term in terms)
    drawing.is_constructed = bool(problem.constructions)
    for a, b in problem.segments:
        drawing.connect(a, b)
    for term in terms:
        for part in subterms(term):
            _draw_named(drawing, part)
        with suppress(UnclearError):
            _draw_between(drawing, term)
    _place_on_circles(drawing, terms)
    for centre in problem.circles:
        drawing.on_circle.setdefault(centre, {})
    return drawing


def _draw_named(drawing: Drawing, node: Node) -> None:
    match node:
        case ("Circle", (str(centre), *_)) if not centre.startswith("$"):
            drawing.on_circle.setdefault(centre, {})
        case ("Line", (str(a), str(b))):
            drawing.connect(a, b)
        case ("Angle", (str(a), str(vertex), str(b))):
            drawing.connect(a, vertex)
            drawing.connect(vertex, b)
            drawing.corners[a, vertex, b] = None


def _draw_between(drawing: Drawing, term: Term) -> None:
    match term:
        case Term("PointLiesOnLine" | "IsMidpointOf", (middle, line)) if is_named_line(line):
            a, b = names(line)
            drawing.put_between(a, point(middle), b)
        case Term("PointLiesOnRay", (end, line)) if is_named_line(line):
            a, b = names(line)
            drawing.align(a, point(end), b)
        case Term("Collinear", nodes):
            a, *others, b = map(point, nodes)
            for other in others:
                drawing.align(a, other, b)
        case Term("NotCollinear", nodes):
            drawing.bent.append(frozenset(map(point, nodes)))
        case Term("NotOnCircle", (node, circle)) if head(circle) == "Circle":
            drawing.off_circle.add((point(node), names(circle)[0]))
        case Term("Equals", (Term("MeasureOf", (Term("Angle", (str(a), str(vertex), str(b))),)), 180)):
            if vertex not in drawing.coordinates:
                drawing.put_between(a, vertex, b)


def _place_on_circles(drawing: Drawing, terms: list[Term]) -> None:
    """Circles about one centre are told apart by their radius labels. The first keeps the name."""
    circles: dict[str, dict[str, list[str]]] = {}
    for term in terms:
        match term:
            case Term("Circle", (str(centre), str(label))) if label.startswith("radius") and centre[0] != "$":
                circles.setdefault(centre, {}).setdefault(label, [])
        if term.head == "PointLiesOnCircle" and head(term.args[1]) == "Circle":
            centre, *labels = names(term.args[1])
            if not centre.startswith("$"):
                points = circles.setdefault(centre, {}).setdefault("".join(labels), [])
                with suppress(UnclearError):
                    points.append(point(term.args[0]))
    for centre, by_label in circles.items():
        unlabelled = by_label.pop("", [])
        groups = [by_label[label] for label in sorted(by_label)] or [[]]
        groups[0] += [p for p in unlabelled if not any(p in group for group in groups)]
        for suffix, points in zip(["", *SUBSCRIPTS], groups):
            drawing.on_circle[centre + suffix] = {p: None for p in points if p != centre}
        for suffix, label in zip(["", *SUBSCRIPTS], sorted(by_label)):
            drawing.circle_names[centre, label] = centre + suffix


def add_incidences(context: Context) -> None:
    """What does need a figure: polygons' sides, and the points that a word like "inscribed" places."""
    _draw_polygons(context)
    arcs = [part for part in context.subterms if part.head in ARCS]
    for term in context.terms + arcs:
        with suppress(UnclearError):
            place(context, term)
    for term in context.terms:
        try:
            arrange(context, term)
        except UnclearError as error:
            raise ProblemError(f"{term} is unclear: {error}") from None
    if context.drawing.shows_incidences:
        _points_drawn_on_circles(context.drawing)
    _locate_centres(context.drawing)
    context.redraw()
    _note_reflex_corners(context)


def _draw_polygons(context: Context) -> None:
    drawing = context.drawing
    polygons = [part for part in context.subterms if head(part) in POLYGONS]
    any_shaded = any(shape.head == "Shaded" for shape in polygons)
    # The named go first, and then those with adjectives: both help to tell which the others are.
    for shape in sorted(polygons, key=lambda shape: (len(names(shape)) < 3, shape.head in POLYGONS)):
        if any_shaded and shape.head == "Shape" and len(shape.args) == 1:
            continue
        with suppress(UnclearError):
            polygon = context.polygon(shape)
            drawing.polygons[polygon] = None
            for a, b, c, *_ in rotations(polygon):
                side = context.figure.line(a, b)
                if not side:
                    drawing.connect(a, b)
                if c not in side:
                    drawing.corners[a, b, c] = None
    if polygons:
        context.redraw()


def _note_reflex_corners(context: Context) -> None:
    unplaced = [
        polygon for polygon in context.drawing.polygons if len(polygon) > 3 and not context.figure.placed(*polygon)
    ]
    for polygon in unplaced:
        for a, b, c, *_ in rotations(polygon):
            if shapes.numbers(context).get(context.figure.angle(a, b, c), 0) > 180:
                context.drawing.arrangement.append(Relation("reflex", (polygon, b)))


def _locate_centres(drawing: Drawing) -> None:
    """A diagram that shows three points of a circle shows where its centre is."""
    at = drawing.coordinates
    for name, points in drawing.on_circle.items():
        places = [at[point] for point in points if point in at]
        if centre_of(name) not in at and len(places) > 2:
            with suppress(ZeroDivisionError):
                at[centre_of(name)] = geometry.circumcentre(*max(combinations(places, 3), key=geometry.area))


def _points_drawn_on_circles(drawing: Drawing) -> None:
    at = drawing.coordinates
    for name, points in drawing.on_circle.items():
        centre = at.get(centre_of(name))
        placed = [p for p in points if p in at]
        if centre is None or not placed:
            continue
        radius = fmean(abs(at[p] - centre) for p in placed)
        near = {p: None for p in at if abs(abs(at[p] - centre) - radius) < ON_A_CIRCLE * radius}
        # The far end of a short tangent is near the circle too, but a chord would have turned inward.
        for p, q in product(near, placed):
            if segment(p, q) in drawing.segments and geometry.angle(centre, at[q], at[p]) > 90 - INWARD:
                near.pop(p, None)
        seen = [p for p in near if p not in points and (p, centre_of(name)) not in drawing.off_circle]
        drawing.seen_on_circle += [(p, name) for p in seen]
        points.update(dict.fromkeys(seen))


def grazing_lines(figure: Figure, circle: Circle) -> Iterator[tuple[Line, str]]:
    """The lines drawn touching a circle without crossing it, each with its point of contact."""
    centres = {other.centre for other in figure.circles if other.points}
    for touch in circle.points:
        for line in figure.lines_through.get(touch, ()):
            if centres.isdisjoint(line) and sum(p in circle.points for p in line) == 1:
                places = figure.placed(circle.centre, touch, line[0], line[-1])
                drawn = figure.drawing.coordinates.keys() >= {circle.centre, *line}
                if drawn and geometry.slant(*places) > 90 - TANGENT:
                    yield line, touch


def as_drawn(figure: Figure, stated: list[Statement]) -> Iterator[tuple[Statement, str]]:
    """Touching is an incidence, like lying on a line, and textbooks leave it to the figure."""
    if not figure.drawing.shows_incidences:
        return
    for circle in figure.circles:
        for line, touch in grazing_lines(figure, circle):
            tangent = Relation("tangent", (line, circle.name, touch))
            if tangent not in stated:
                yield tangent, AS_DRAWN
