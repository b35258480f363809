"""Statements as a student writes them: ∠ABC = 35°, △ABC ∼ △DEF, tan 35° = x/12."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, pairwise

from geokit.engine.auxiliary.kinds import in_words, is_let, segments
from geokit.engine.figure.circles import centre_of
from geokit.engine.operators import TRIGONOMETRY
from geokit.engine.statements import (
    IN_DEGREES,
    OF_A_POLYGON,
    PI,
    Equation,
    Operation,
    Polygon,
    Quantity,
    Relation,
    Statement,
    Value,
    quantities,
)
from geokit.geometry import sides
from geokit.language.predicates import POLYGON_NAMES

SUM, PRODUCT, POWER, ATOM = range(4)  # precedence, from the loosest to the tightest
_Part = tuple[str, tuple[str, ...]]
Written = tuple[str, int]  # text, and its precedence


POLYGONS = {sides: name.lower() for sides, name in POLYGON_NAMES.items() if sides > 4}
SIGNS = {"parallel": " ∥ ", "perpendicular": " ⊥ ", "similar": " ∼ ", "congruent": " ≅ "}
TEMPLATES = {
    "variable": "{0}",
    "length": "{0}{1}",
    "angle": "∠{0}{1}{2}",
    "label": "∠{0}",
    "altitude": "height({0} to {1}{2})",
    "arc": "arc {1}{2}",
    "arc_length": "length(arc {1}{2})",
    "sector": "area(sector {1}{centre}{2})",
    "segment": "area(segment {1}{2})",
    "radius": "radius(⊙{0})",
    "diameter": "diameter(⊙{0})",
    "circumference": "circumference(⊙{0})",
    "disc": "area(⊙{0})",
    "region": "area(shaded region)",
}


def write(statement: Statement) -> str:
    if isinstance(statement, Equation):
        degrees = any(map(is_angle, statement))
        return " = ".join(write_value(side, degrees) for side in statement)
    kind, parts = statement
    match kind:
        case "parallel" | "perpendicular":
            return SIGNS[kind].join(map(_line, parts))
        case "similar" | "congruent":
            return SIGNS[kind].join(map(_polygon, parts))
        case "perpendicular bisector":
            return f"{_line(parts[0])} is the perpendicular bisector of {''.join(parts[1])}"
        case "tangent":
            return f"{_line(parts[0])} is tangent to ⊙{parts[1]} at {parts[2]}"
        case "midpoint":
            return "{} is the midpoint of {}{}".format(*parts)
        case "bisector":
            return "{1}{3} bisects ∠{0}{1}{2}".format(*parts)
        case "all":
            return " and ".join(map(write, parts))
        case "collinear" | "concyclic":
            return f"{_listed(parts)} are {kind}"
        case "concurrent":
            return f"{_listed(list(map(_line, parts)))} are concurrent"
        case "directed angles":
            return "∡({}, {}) = ∡({}, {})".format(*map(_line, parts))
        case "bisects":
            return " bisects ".join(map(_line, parts))
        case "touches":
            return f"{_line(parts[0])} is tangent to ⊙{parts[1]}"
        case "kind of" if parts[0] == "touching circles":
            return "⊙{} and ⊙{} are tangent".format(*parts[1])
        case "kind of":
            return write(Relation(*parts))
        case "let":
            return in_words(statement)
        case "segment":
            return "draw {}{}".format(*parts)
        case "less" | "at most":
            degrees = any(map(is_angle, parts))
            smaller, larger = (write_value(part, degrees) for part in parts)
            if any(quantities(parts[0])) or not any(quantities(parts[1])):
                return f"{smaller} {'<' if kind == 'less' else '≤'} {larger}"
            return f"{larger} {'>' if kind == 'less' else '≥'} {smaller}"
        case "whole":
            return f"{write_value(parts[0])} is a whole number"
        case "acute" | "obtuse":
            return f"{write_value(parts[0])} is {kind}"
        case "equilateral":
            return f"{_polygon(parts)} is equilateral"
        case "regular":
            return f"{_polygon(parts)} is a regular {POLYGONS.get(len(parts), 'polygon')}"
    if len(parts) == 2 and isinstance(parts[0], str) and isinstance(parts[1], tuple):
        return f"{parts[0]} is the {kind} of {_polygon(parts[1])}"
    if all(isinstance(part, str) for part in parts):
        article = "an" if kind[0] in "aeiou" else "a"
        return f"{_polygon(parts)} is {article} {kind}"
    return f"{kind}{parts}"


def write_value(value: Value, degrees: bool = False) -> str:
    if arc := major_arc(value):
        return f"major {write_value(arc)}"
    return _written(value, degrees)[0]


def major_arc(value: Value) -> Quantity | None:
    """The minor arc, if the value is 360° less that."""
    if type(value) is Operation and value.operator == "-" and value.operands[0] == 360:
        arc = value.operands[1]
        if type(arc) is Quantity and arc.kind == "arc":
            return arc
    return None


def write_number(number: float) -> str:
    """Rounded for reading."""
    text = f"{number:.4g}"
    if 1 <= abs(number) < 1e9:
        text = f"{number:.2f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def is_angle(value: Value) -> bool:
    if type(value) is not Operation:
        return type(value) is Quantity and value.kind in IN_DEGREES
    if value.operator == "/":
        above, below = value.operands
        return is_angle(above) and not is_angle(below) and below != 360
    if value.operator in TRIGONOMETRY or value.operands[:1] == (PI / 180,):  # the second is in radians
        return False
    return value.operator == "°" or any(map(is_angle, value.operands))


def _written(value: Value, degrees: bool) -> Written:
    """With `degrees`, the value is an angle, so its numbers need the sign."""
    if degrees and is_plain(value):
        text, precedence = _written(value, False)
        if precedence == ATOM or isinstance(value, int):
            return f"{text}°", precedence
        return f"({text})°", ATOM
    if isinstance(value, Quantity):
        return _quantity(value), ATOM
    if not isinstance(value, Operation):
        return _number(value)  # type: ignore[arg-type]

    def operand(i: int, needed: int = SUM) -> str:
        text, precedence = _written(value.operands[i], in_degrees(value, i, degrees))
        if precedence < needed or (i > 0 and text[0] == "−"):
            return f"({text})"
        return text

    match value.operator:
        case "pi":
            return "π", ATOM
        case "°":
            return _written(value.operands[0], True)
        case "+":
            return f"{operand(0)} + {operand(1)}", SUM
        case "-":
            return f"{operand(0)} − {operand(1, PRODUCT)}", SUM
        case "neg":
            return f"−{operand(0, PRODUCT)}", SUM
        case "*":
            left, right = value.operands
            first = operand(0, SUM if isinstance(left, int) else PRODUCT)
            second = operand(1, PRODUCT)
            if left == Fraction(1, 2):
                return f"½·{second}", PRODUCT
            if _is_a_quotient(left):  # a/b·c could be read as a/(b·c)
                first = operand(0, POWER)
            precedence = SUM if first[0] == "−" else PRODUCT
            is_coefficient = first.lstrip("−").replace(".", "").isdigit()
            if first[-1] == ")" and first[0] == second[0] == "(":
                return first + second, precedence
            if is_coefficient and (second[0] in "√π(" or _starts_with_variable(right)):
                return first + second, precedence
            return f"{first}·{second}", precedence
        case "/":
            needed = POWER if _is_a_quotient(value.operands[0]) else PRODUCT
            return f"{operand(0, needed)}/{operand(1, POWER)}", PRODUCT
        case "^":
            power = operand(1, ATOM)
            return operand(0, ATOM) + {"2": "²", "3": "³"}.get(power, f"^{power}"), POWER
        case "sqrt":
            return f"√{operand(0, ATOM)}", POWER
        case "sin" | "cos" | "tan":
            angle = operand(0, ATOM)
            if "⁻¹" in angle[:5]:  # as in sin(cos⁻¹(x))
                angle = f"({angle})"
            space = "" if angle[0] == "(" else " "
            return value.operator + space + angle, POWER
        case "asin" | "acos" | "atan":
            return f"{value.operator[1:]}⁻¹({operand(0)})", ATOM
    return f"{value.operator}({', '.join(map(operand, range(len(value.operands))))})", ATOM


def _is_a_quotient(value: Value) -> bool:
    return isinstance(value, Operation) and value.operator == "/"


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"


def _line(points: tuple[str, ...]) -> str:
    return points[0] + points[-1]


def _polygon(polygon: Polygon) -> str:
    sign = "△" if len(polygon) == 3 else ""
    return sign + "".join(polygon)


def _number(number: int | Fraction | float) -> Written:
    """A fraction is written as a decimal if that ends soon, but for sixteenths and the like."""
    if number < 0:
        text, _ = _number(-number)
        return f"−{text}", SUM
    if isinstance(number, int):
        return str(number), ATOM
    if isinstance(number, Fraction) and (10**12 % number.denominator or number.denominator in (16, 32, 64)):
        return str(number), PRODUCT
    return f"{float(number):.10g}".replace("-", "−"), ATOM


def _quantity(quantity: Quantity) -> str:
    kind, names = quantity.kind, quantity.names
    if kind == "truth":
        return write(*names)
    if kind in OF_A_POLYGON:
        return f"{kind}({_polygon(names)})"
    if kind not in TEMPLATES:
        return quantity.key
    centre = centre_of(names[0]) if kind == "sector" else ""
    return TEMPLATES[kind].format(*names, centre=centre)


def in_degrees(operation: Operation, i: int, degrees: bool) -> bool:
    """Whether the i-th operand is an angle, given whether the whole is one."""
    match operation.operator:
        case "+" | "-" | "neg" | "max" | "min":
            return degrees or is_angle(operation)
        case "/":
            above, below = operation.operands
            if i == 0:
                return degrees or is_angle(above)
            return below == 360 and is_angle(above)
        case operator:
            return operator in (*TRIGONOMETRY, "°") or is_angle(operation.operands[i])


def is_plain(value: Value) -> bool:
    """Numbers and variables only, so that one degree sign can follow it all."""
    if type(value) is Operation:
        return value.operator not in ("asin", "acos", "atan", "°") and all(map(is_plain, value.operands))
    return not isinstance(value, Quantity) or value.kind == "variable"


def _starts_with_variable(value: Value) -> bool:
    if type(value) is Operation:
        return value.operator == "^" and _starts_with_variable(value.operands[0])
    return type(value) is Quantity and value.kind == "variable"


def parts_of(statement: Statement) -> tuple[_Part, ...]:
    """What a statement is about, for a figure to highlight: (kind, points), as in ("angle", ("A", "B", "C"))."""
    return tuple(dict.fromkeys(_parts(statement)))


def points_of(statement: Statement) -> set[str]:
    if is_let(statement):
        return set(statement[1][2])  # type: ignore[index]
    return {point for _, points in _parts(statement) for point in points}


def segments_in(*statements: Statement) -> Iterator[frozenset[str]]:
    for kind, points in chain(*map(parts_of, statements)):
        if kind == "polygon":
            yield from map(frozenset, sides(points))
        elif kind in ("angle", "segment"):
            yield from map(frozenset, pairwise(points))


def _parts(statement: Statement) -> Iterator[_Part]:
    if isinstance(statement, Equation):
        yield from _measured_parts(*statement)
        return
    kind, parts = statement
    match kind:
        case "acute" | "obtuse" | "less" | "at most" | "whole":
            yield from _measured_parts(*parts)
        case "all":
            yield from (part for one in parts for part in _parts(one))
        case "let":
            yield "point", parts[:1]
            yield from (("segment", ends) for ends in segments(statement))
        case "collinear" | "concyclic":
            yield from (("point", (point,)) for point in parts)
        case "kind of" if parts[0] == "touching circles":
            yield from (("circle", (centre_of(name),)) for name in parts[1])
        case "parallel" | "perpendicular" | "perpendicular bisector" | "concurrent" | "directed angles" | "bisects":
            yield from (("segment", (line[0], line[-1])) for line in parts)
        case "tangent" | "touches":
            yield "segment", (parts[0][0], parts[0][-1])
            yield "circle", (centre_of(parts[1]),)
        case "midpoint" | "segment":
            yield from (("segment", (parts[0], end)) for end in parts[1:])
        case "bisector":
            first, vertex, second, inside = parts
            yield "angle", (first, vertex, inside)
            yield "angle", (second, vertex, inside)
        case _ if all(isinstance(part, str) for part in parts):
            yield "polygon", parts
        case _:
            yield from (("polygon", part) for part in parts if isinstance(part, tuple))


def _measured_parts(*values: Value) -> Iterator[_Part]:
    for quantity in quantities(*values):
        names = quantity.names
        match quantity.kind:
            case "truth":
                yield from _parts(*names)
            case "length":
                yield "segment", names
            case "angle":
                yield "angle", names
            case "arc" | "arc_length" | "segment":
                yield "arc", (centre_of(names[0]), *names[1:])
            case "sector":
                yield "sector", (centre_of(names[0]), *names[1:])
            case "radius" | "diameter" | "circumference" | "disc":
                yield "circle", (centre_of(names[0]),)
            case kind if kind in (*OF_A_POLYGON, "altitude"):
                yield "polygon", names
