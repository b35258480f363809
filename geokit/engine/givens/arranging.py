"""The literals that say where points lie: on which side, on which arc, in which order. The model obeys them."""

from collections.abc import Iterator

from geokit.engine.figure import centre_of
from geokit.engine.givens.context import Context, UnclearError, point
from geokit.engine.statements import Relation
from geokit.geometry import sides
from geokit.language.terms import Node, Term, adjectives, head, names, subterms

SIDES = {"SameSide": "same side", "OppositeSides": "opposite sides"}


def arrange(context: Context, term: Term) -> None:
    context.drawing.arrangement += _relations(context, term)
    for part in subterms(term):
        match part:
            case Term("Major" | "Minor" as which, (Term("Arc", (a, through, b)) as arc,)):
                if len(context.arc_points(arc)[1]) == 3:  # else one of them is the centre
                    on_it = Term("PointLiesOnArc", (through, Term(which, (Term("Arc", (a, b)),))))
                    context.drawing.arrangement += _relations(context, on_it)


def _relations(context: Context, term: Term) -> Iterator[Relation]:
    def named(*nodes: Node) -> tuple[str, ...]:
        points = tuple(map(point, nodes))
        if len(set(points)) < len(points):
            raise UnclearError("it names a point twice")
        context.drawing.loose.update(dict.fromkeys(points))
        return points

    match term:
        case Term("PointLiesOnRay", (end, line)):
            a, b = context.segment(line)
            yield Relation("on ray", named(a, end, b))
        case Term("SameSide" | "OppositeSides", (p, q, line)):
            yield Relation(SIDES[term.head], named(*context.segment(line), p, q))
        case Term("PointLiesOnArc", (p, arc)):
            circle, (a, *through, b) = context.arc_points(arc)
            context.drawing.on_circle[circle][point(p)] = None
            if through:
                yield Relation("same side", named(a, b, p, *through))
            else:
                kind = "same side" if "Major" in adjectives(arc) else "opposite sides"
                yield from _on_an_arc(context, kind, named(a, b, p, centre_of(circle)))
        case Term("InOrder", nodes):
            yield Relation("convex", named(*nodes))
        case Term("Anticlockwise", nodes):
            yield Relation("anticlockwise", named(*nodes))
        case Term("Convex" | "Concave", (shape,)):
            yield Relation(term.head.lower(), context.polygon(shape))
        case Term("Inside" | "Outside", (part, shape)) if head(shape) == "Circle":
            if head(part) != "Circle":
                named(part)
        case Term("Inside" | "Outside", (part, shape)):
            if head(shape) == "Angle":
                corners: tuple[str, ...] = context.corner(shape)
                edges = sides(corners)[:2]
            else:
                corners = context.polygon(shape)
                edges = sides(corners)
            inner = [part] if head(part) in ("", "Point") else [p for p in names(part) if p not in corners]
            for name in inner:
                named(name, *corners)
                yield Relation(term.head.lower(), (point(name), tuple(edges), corners))


def _on_an_arc(context: Context, kind: str, points: tuple[str, ...]) -> Iterator[Relation]:
    """A point is on the minor arc when the chord parts it from the centre. A diameter's arcs are alike."""
    a, b, _, centre = points
    if centre not in context.drawing.said_between(a, b):
        yield Relation(kind, points)
