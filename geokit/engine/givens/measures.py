"""From a term such as AreaOf(Circle(O)) or 2x+3 to an expression in the figure's quantities."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce

from geokit.engine.figure import Circle
from geokit.engine.givens import shapes
from geokit.engine.givens.context import ARCS, SIZES, Context, UnclearError, head, names, unwrap
from geokit.engine.statements import (
    PI,
    Operation,
    Polygon,
    Quantity,
    Value,
    area,
    length,
    of_polygon,
    perimeter,
    sqrt,
    total,
    variable,
)
from geokit.language import PREDICATES, Node, show

OPERATORS = {"Add": "+", "SumOf": "+", "Sub": "-", "Mul": "*", "Div": "/", "RatioOf": "/", "Pow": "^"}
FUNCTIONS = {"Neg": "neg", "SqrtOf": "sqrt", "SinOf": "sin", "CosOf": "cos", "TanOf": "tan"}
OF_A_CIRCLE = {"RadiusOf": "radius", "DiameterOf": "diameter", "AreaOf": "disc"}
OF_A_CIRCLE |= dict.fromkeys(("CircumferenceOf", "PerimeterOf", "LengthOf"), "circumference")
REGION = Quantity("region", ())  # the shaded one


def measure(context: Context, node: Node) -> Value:
    """A bare shape stands for its usual measure: a segment for its length, an angle for its size."""
    if isinstance(node, Fraction):
        return node.numerator if node.denominator == 1 else node
    if isinstance(node, str):
        return variable(context.spelling(node))
    kind = PREDICATES[node.head].kind
    if kind == "arithmetic":
        return _arithmetic(node.head, [measure(context, arg) for arg in node.args])
    if node.head == "ScaleFactorOf":
        return _scale_factor(context, *node.args)
    if kind == "measure" and len(node.args) == 1:
        return _measure_of(context, node.head, node.args[0])
    if head(node) in ("Line", "Angle", "Arc"):
        return _measure_of(context, "MeasureOf", node)
    raise UnclearError(f"{show(node)} is not a number")


def _arithmetic(name: str, values: list[Value]) -> Value:
    if name in OPERATORS:
        return reduce(lambda a, b: Operation(OPERATORS[name], a, b), values)
    if name in FUNCTIONS:
        return Operation(FUNCTIONS[name], values[0])
    match name, values:
        case "Pi", _:
            return PI
        case "HalfOf", [value]:
            return Operation("/", value, 2)
        case "SquareOf", [value]:
            return Operation("^", value, 2)
        case "CotOf", [value]:
            return 1 / Operation("tan", value)
        case "AverageOf", _:
            return Operation("/", total(values), len(values))
        case "GeometricMeanOf", [a, b]:
            return sqrt(Operation("*", a, b))
    return Operation({"MaxOf": "max", "MinOf": "min"}[name], *values)


def _measure_of(context: Context, what: str, node: Node) -> Value:
    shape, kind = node, head(node)
    if what in ("LengthOf", "MeasureOf") and (not kind or PREDICATES[kind].kind in ("measure", "arithmetic")):
        if what == "LengthOf" and kind == "MeasureOf" and head(node.args[0]) == "Arc":  # type: ignore[union-attr]
            return _measure_of(context, what, node.args[0])  # type: ignore[union-attr]
        return measure(context, node)
    if kind == "Line" and what in ("LengthOf", "MeasureOf"):
        return variable(names(shape)[0]) if _is_unbound(context, shape) else length(*context.segment(shape))
    if kind == "Angle" and what in ("LengthOf", "MeasureOf"):
        return _angle(context, shape)
    if kind in ARCS:
        return _of_an_arc(context, what, shape)
    if kind == "Shape" and len(names(shape)) == 1:
        if what == "AreaOf" and unwrap(shape)[1] & {"Shaded", "Blue", "Green", "Red"} and names(shape) == ("$",):
            return REGION
        if len(context.figure.circles) == 1 and _only_a_circle(context):
            kind, shape = "Circle", "$"
    if kind == "Circle" and what in OF_A_CIRCLE:
        return context.circle(shape).measure(OF_A_CIRCLE[what])
    if kind in SIZES:
        return _of_a_polygon(context, what, shape)
    raise UnclearError(f"{what} does not apply to {show(shape)}")


def _only_a_circle(context: Context) -> bool:
    (circle,) = context.figure.circles
    return (
        all(p in circle.points or p == circle.centre for line in context.figure.lines for p in line)
        and not context.figure.outlines
        and not context.drawing.polygons
    )


def _is_unbound(context: Context, line: Node) -> bool:
    try:
        context.segment(line)
    except UnclearError:
        return len(names(line)) == 1 and names(line)[0].islower()
    return False


def _angle(context: Context, node: Node) -> Value:
    label = names(node)
    if len(label) == 1 and not context.figure.rays.get(label[0]):
        return variable(label[0]) if label[0].isalpha() and label[0].islower() else Quantity("label", label)
    return context.figure.angle(*context.corner(node))


def arc_and_side(context: Context, node: Node) -> tuple[Circle, str, str, bool]:
    """An arc's circle, its ends, and whether it is the longer way round."""
    name, points = context.arc_points(node)
    circle, (a, b) = context.circle(name), (points[0], points[-1])
    adjectives = unwrap(node)[1]
    if len(points) == 3 and not adjectives & {"Major", "Minor"}:
        return circle, a, b, not circle.on_minor_arc(*points)
    if head(node) == "Sector" and "Minor" not in adjectives:  # a sector goes with the angle written in it
        label = shapes.labels(context).get(context.figure.angle(a, circle.centre, b))
        if isinstance(label, Fraction) and label > 180:
            return circle, a, b, True
    return circle, a, b, "Major" in adjectives


def _of_an_arc(context: Context, what: str, node: Node) -> Value:
    circle, a, b, major = arc_and_side(context, node)
    if what in ("LengthOf", "AreaOf", "PerimeterOf") and len(context.arc_points(node)[1]) == 2 and not unwrap(node)[1]:
        major |= (shapes.arc_label(context, a, b) or 0) > 180  # arc AB is the arc that was given under that name

    def part(kind: str, whole: Value) -> Value:
        return whole - circle.measure(kind, a, b) if major else circle.measure(kind, a, b)

    if what in ("MeasureOf", "CentralAngleOf"):
        return part("arc", 360)
    if what == "AreaOf":
        return part("segment" if head(node) == "CircularSegment" else "sector", circle.measure("disc"))
    if what in ("RadiusOf", "DiameterOf"):
        return circle.measure(OF_A_CIRCLE[what])
    curve = part("arc_length", circle.measure("circumference"))
    if what == "PerimeterOf":
        return curve + (length(a, b) if head(node) == "CircularSegment" else 2 * circle.radius)
    if what == "LengthOf":
        return curve
    raise UnclearError(f"{what} does not apply to {show(node)}")


def _of_a_polygon(context: Context, what: str, node: Node) -> Value:
    polygon, kind, adjectives = context.polygon(node), head(node), unwrap(node)[1]
    a, b, c, *_ = polygon
    if what == "AreaOf":
        return area(*polygon)
    if what in ("PerimeterOf", "CircumferenceOf"):
        return perimeter(*polygon)
    if what == "SideOf" or (kind in ("Rectangle", "Square") and what in ("LengthOf", "BaseOf")):
        return length(a, b)
    if kind in ("Rectangle", "Square") and what in ("WidthOf", "HeightOf"):
        return length(b, c)
    if what in ("HeightOf", "AltitudeOf"):
        return of_polygon("height", polygon) if kind == "Trapezoid" else shapes.base_and_height(context, polygon)[1]
    if (
        len(polygon) == 3
        and what in ("HypotenuseOf", "LegOf", "BaseOf")
        and (side := _special_side(context, what, polygon, adjectives))
    ):
        return side
    match what:
        case "BaseOf":
            return shapes.base_and_height(context, polygon)[0]
        case "LegOf" if len(polygon) == 4:
            return length(*shapes.bases_first(context, polygon)[1:3])
        case "DiagonalOf" if len(polygon) > 3:
            return length(a, c)
        case "MedianOf" | "ApothemOf" | "RadiusOf":
            return of_polygon({"MedianOf": "median", "ApothemOf": "apothem"}.get(what, "circumradius"), polygon)
        case "InteriorAngleOf":
            return context.figure.interior_angle(polygon, b)
        case "ExteriorAngleOf" | "CentralAngleOf":
            return 180 - context.figure.interior_angle(polygon, b)
        case "AngleSumOf":
            return total(context.figure.interior_angle(polygon, vertex) for vertex in polygon)
    raise UnclearError(f"{what} does not apply to {show(node)}")


def _special_side(context: Context, what: str, triangle: Polygon, adjectives: set[str]) -> Quantity | None:
    if what == "HypotenuseOf" or (what == "LegOf" and "Isosceles" not in adjectives):
        vertex = shapes.right_vertex(context, triangle)
    else:
        vertex = shapes.apex(context, triangle, "Right" in adjectives) if "Isosceles" in adjectives else None
    if vertex is None:
        return None
    b, c = (p for p in triangle if p != vertex)
    return length(vertex, b) if what == "LegOf" else length(b, c)


def _scale_factor(context: Context, first: Node, second: Node) -> Value:
    """The first shape's lengths over the second's."""
    if head(first) == head(second) == "Circle":
        return context.circle(first).radius / context.circle(second).radius
    if head(first) == head(second) == "Line":
        return measure(context, first) / measure(context, second)
    relation, one, other = shapes.similarity(context, first, second)
    context.implied.append(relation)
    return length(*one[:2]) / length(*other[:2])
