"""From a term such as AreaOf(Circle(O)) or 2x+3 to an expression in the figure's quantities."""

from fractions import Fraction
from functools import partial

from geokit.engine.figure import Circle, Figure
from geokit.engine.givens import shapes
from geokit.engine.givens.context import ARCS, Context, UnclearError
from geokit.engine.statements import (
    PI,
    Operation,
    Polygon,
    Quantity,
    Value,
    chained,
    length,
    matched,
    of_polygon,
    sqrt,
    total,
    variable,
)
from geokit.language.predicates import POLYGONS, PREDICATES
from geokit.language.terms import Node, adjectives, argument_of, head, names, show

OPERATORS = {"Add": "+", "SumOf": "+", "Sub": "-", "Mul": "*", "Div": "/", "RatioOf": "/", "Pow": "^"}
FUNCTIONS = {"Neg": "neg", "SqrtOf": "sqrt", "SinOf": "sin", "CosOf": "cos", "TanOf": "tan"}
FUNCTIONS |= {"MaxOf": "max", "MinOf": "min", "ArcSinOf": "asin", "ArcCosOf": "acos", "ArcTanOf": "atan"}
CIRCLE_MEASURES = {"RadiusOf": "radius", "DiameterOf": "diameter", "AreaOf": "disc"}
CIRCLE_MEASURES |= dict.fromkeys(("CircumferenceOf", "PerimeterOf", "LengthOf"), "circumference")
POLYGON_MEASURES = {"AreaOf": "area", "PerimeterOf": "perimeter", "CircumferenceOf": "perimeter"}
POLYGON_MEASURES |= {"MedianOf": "median", "ApothemOf": "apothem", "RadiusOf": "circumradius"}
COLOURS = {"Shaded", "Blue", "Green", "Red"}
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
        return chained(OPERATORS[name], values)
    match name:
        case "Pi":
            return PI
        case "HalfOf":
            return Operation("/", *values, 2)
        case "SquareOf":
            return Operation("^", *values, 2)
        case "CotOf":
            return 1 / Operation("tan", *values)
        case "AverageOf":
            return Operation("/", total(values), len(values))
        case "GeometricMeanOf":
            return sqrt(Operation("*", *values))
    return Operation(FUNCTIONS[name], *values)


def _measure_of(context: Context, what: str, shape: Node) -> Value:
    if what == "LengthOf" and head(argument_of(shape, "MeasureOf")) == "Arc":
        shape = argument_of(shape, "MeasureOf")
    kind = head(shape)
    if what in ("LengthOf", "MeasureOf"):
        if not kind or PREDICATES[kind].kind in ("measure", "arithmetic"):
            return measure(context, shape)
        if kind == "Line":
            return _length(context, shape)
        if kind == "Angle":
            return _angle(context, shape)
    if kind == "Shape" and len(names(shape)) == 1:
        if what == "AreaOf" and adjectives(shape) & COLOURS and names(shape) == ("$",):
            return REGION
        if _only_a_circle(context.figure):
            kind, shape = "Circle", "$"
    value: Value | None = None
    if kind in ARCS:
        value = _of_an_arc(context, what, shape)
    elif kind == "Circle" and what in CIRCLE_MEASURES:
        value = context.circle(shape).measure(CIRCLE_MEASURES[what])
    elif kind in POLYGONS:
        value = _of_a_polygon(context, what, shape)
    if value is None:
        raise UnclearError(f"{what} does not apply to {show(shape)}")
    return value


def _only_a_circle(figure: Figure) -> bool:
    if len(figure.circles) != 1 or figure.outlines or figure.drawing.polygons:
        return False
    (circle,) = figure.circles
    return all(map({circle.centre, *circle.points}.issuperset, figure.lines))


def _length(context: Context, line: Node) -> Value:
    """Line(m) is the variable m, if nothing says which segment it is."""
    try:
        return length(*context.segment(line))
    except UnclearError:
        label, *others = names(line)
        if others or not label.islower():
            raise
        return variable(label)


def _angle(context: Context, angle: Node) -> Value:
    label, *others = names(angle)
    if others or label in context.figure.rays:
        return context.figure.angle(*context.corner(angle))
    if label.isalpha() and label.islower():
        return variable(label)
    return Quantity("label", (label,))


def _minor_or_major(context: Context, what: str, arc: Node, circle: Circle, points: Polygon) -> Value:
    """1 if an arc is the shorter way round between its ends, and −1 if the longer.

    Until there is a model, that may be an expression in the sides that points are on.
    """
    a, b = points[0], points[-1]
    words = adjectives(arc)
    places = context.figure.placed(circle.centre, *points)
    if "Directed" in words:
        if not places:
            return Quantity("side", (circle.centre, a, circle.centre, b))
        return 1 if (circle.bearings[a] - circle.bearings[b]) % 360 < 180 else -1  # y grows downward
    if len(points) == 3 and not words & {"Major", "Minor"}:
        if not places:
            return -1 * Quantity("side", (a, b, a, points[1])) * Quantity("side", (a, b, a, circle.centre))
        return 1 if circle.on_minor_arc(*points) else -1
    major = "Major" in words
    if head(arc) == "Sector" and "Minor" not in words:  # it goes with the angle written in it
        major |= shapes.numbers(context).get(context.figure.angle(a, circle.centre, b), 0) > 180
    if what in ("LengthOf", "AreaOf", "PerimeterOf") and not words:
        major |= shapes.arc_label(context, a, b) > 180  # the arc that was given under that name
    return -1 if major else 1


def _of_an_arc(context: Context, what: str, arc: Node) -> Value | None:
    name, points = context.arc_points(arc)
    circle = context.circle(name)
    ends = points[0], points[-1]
    way = _minor_or_major(context, what, arc, circle, points)
    on_a_chord = head(arc) == "CircularSegment"

    def part(kind: str, whole: Value) -> Value:
        minor = circle.measure(kind, *ends)
        if isinstance(way, int):
            return minor if way == 1 else whole - minor
        return whole / 2 + way * (minor - whole / 2)

    curve = part("arc_length", circle.measure("circumference"))
    match what:
        case "MeasureOf" | "CentralAngleOf":
            return part("arc", 360)
        case "AreaOf":
            return part("segment" if on_a_chord else "sector", circle.measure("disc"))
        case "RadiusOf" | "DiameterOf":
            return circle.measure(CIRCLE_MEASURES[what])
        case "LengthOf":
            return curve
        case "PerimeterOf":
            return curve + (length(*ends) if on_a_chord else 2 * circle.radius)
    return None


def _of_a_polygon(context: Context, what: str, shape: Node) -> Value | None:
    polygon = context.polygon(shape)
    if what in POLYGON_MEASURES:
        return of_polygon(POLYGON_MEASURES[what], polygon)
    angle_at = partial(context.figure.interior_angle, polygon)
    match what:
        case "InteriorAngleOf":
            return angle_at(polygon[1])
        case "ExteriorAngleOf" | "CentralAngleOf":
            return 180 - angle_at(polygon[1])
        case "AngleSumOf":
            return total(map(angle_at, polygon))
    return _length_in(context, what, shape, polygon)


def _length_in(context: Context, what: str, shape: Node, polygon: Polygon) -> Quantity | None:
    a, b, c, *_ = polygon
    match what, head(shape):
        case ("SideOf", _) | ("LengthOf" | "BaseOf", "Rectangle" | "Square"):
            return length(a, b)
        case "WidthOf" | "HeightOf", "Rectangle" | "Square":
            return length(b, c)
        case "HeightOf" | "AltitudeOf", "Trapezoid":
            return of_polygon("height", polygon)
        case "HeightOf" | "AltitudeOf", _:
            return shapes.base_and_height(context, polygon)[1]
        case "BaseOf", _:
            side = _special_side(context, what, polygon, adjectives(shape))
            return side or shapes.base_and_height(context, polygon)[0]
        case "LegOf", _ if len(polygon) == 4:
            return length(*shapes.bases_first(context, polygon)[1:3])
        case "DiagonalOf", _ if len(polygon) > 3:
            return length(a, c)
    return _special_side(context, what, polygon, adjectives(shape))


def _special_side(context: Context, what: str, triangle: Polygon, words: set[str]) -> Quantity | None:
    """A triangle's side that is known by the apex, or by the right angle."""
    if len(triangle) != 3:
        return None
    vertex = ""
    if what in ("LegOf", "BaseOf") and "Isosceles" in words:
        vertex = shapes.apex(context, triangle, "Right" in words)
    elif what in ("LegOf", "HypotenuseOf"):
        vertex = shapes.right_vertex(context, triangle)
    if not vertex:
        return None
    b, c = (p for p in triangle if p != vertex)
    return length(vertex, b) if what == "LegOf" else length(b, c)


def _scale_factor(context: Context, first: Node, second: Node) -> Value:
    """The first shape's lengths over the second's."""
    if head(first) == head(second) == "Circle":
        return context.circle(first).radius / context.circle(second).radius
    if head(first) == head(second) == "Line":
        return measure(context, first) / measure(context, second)
    one, other = shapes.similarity(context, first, second)
    context.implied.append(matched("similar", one, other))
    return length(*one[:2]) / length(*other[:2])
