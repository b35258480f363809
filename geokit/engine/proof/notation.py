"""Statements as a student writes them: ∠ABC = 35°, △ABC ∼ △DEF, tan 35° = x/12."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from geokit.engine.figure.circles import centre_of
from geokit.engine.statements import IN_DEGREES, Equation, Operation, Polygon, Quantity, Statement, Value, quantities

SUM, PRODUCT, POWER, ATOM = range(4)
TRIGONOMETRY = ("sin", "cos", "tan")
OF_A_POLYGON = ("area", "perimeter", "height", "base", "median", "apothem", "circumradius")
POLYGONS = {5: "pentagon", 6: "hexagon", 7: "heptagon", 8: "octagon", 9: "nonagon", 10: "decagon", 12: "dodecagon"}
TEMPLATES = {
    "variable": "{0}",
    "length": "{0}{1}",
    "angle": "∠{0}{1}{2}",
    "label": "∠{0}",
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
            return f" {'∥' if kind == 'parallel' else '⊥'} ".join(line[0] + line[-1] for line in parts)
        case "similar" | "congruent":
            return f" {'∼' if kind == 'similar' else '≅'} ".join(map(_polygon, parts))
        case "perpendicular bisector":
            return f"{parts[0][0]}{parts[0][-1]} is the perpendicular bisector of {''.join(parts[1])}"
        case "tangent":
            return f"{parts[0][0]}{parts[0][-1]} is tangent to ⊙{parts[1]} at {parts[2]}"
        case "midpoint":
            return "{} is the midpoint of {}{}".format(*parts)
        case "bisector":
            return "{1}{3} bisects ∠{0}{1}{2}".format(*parts)
        case "segment":
            return "draw {}{}".format(*parts)
        case "acute" | "obtuse":
            return f"{write_value(parts[0])} is {kind}"
        case "equilateral":
            return f"{_polygon(parts)} is equilateral"
        case "regular":
            return f"{_polygon(parts)} is a regular {POLYGONS.get(len(parts), 'polygon')}"
    if len(parts) == 2 and isinstance(parts[0], str) and isinstance(parts[1], tuple):
        return f"{parts[0]} is the {kind} of {_polygon(parts[1])}"
    if all(isinstance(part, str) for part in parts):
        return f"{_polygon(parts)} is {'an' if kind[0] in 'aeiou' else 'a'} {kind}"
    return f"{kind}{parts}"


def write_value(value: Value, degrees: bool = False) -> str:
    if arc := major_arc(value):
        return f"major {write_value(arc)}"
    return _written(value, degrees)[0]


def major_arc(value: Value) -> Quantity | None:
    """The minor arc, if the value is 360° less that."""
    if type(value) is Operation and value.operator == "-" and value.operands[0] == 360:
        arc = value.operands[1]
        return arc if type(arc) is Quantity and arc.kind == "arc" else None
    return None


def write_number(number: float) -> str:
    """Rounded for reading."""
    return (f"{number:.2f}".rstrip("0").rstrip(".") if 1 <= abs(number) < 1e9 else f"{number:.4g}").replace("-", "−")


def is_angle(value: Value) -> bool:
    if type(value) is Operation:
        if value.operator == "/":
            return is_angle(value.operands[0]) and not is_angle(value.operands[1]) and value.operands[1] != 360
        return value.operator == "°" or (value.operator not in TRIGONOMETRY and any(map(is_angle, value.operands)))
    return type(value) is Quantity and value.kind in IN_DEGREES


def _polygon(polygon: Polygon) -> str:
    return ("△" if len(polygon) == 3 else "") + "".join(polygon)


def _number(number: int | Fraction | float) -> tuple[str, int]:
    if isinstance(number, Fraction) and (10**12 % number.denominator or number.denominator in (16, 32, 64)):
        text, level = str(number), PRODUCT
    else:
        text, level = str(number) if isinstance(number, int) else f"{float(number):.10g}", ATOM
    return text.replace("-", "−"), SUM if number < 0 else level


def _written(value: Value, degrees: bool) -> tuple[str, int]:
    """The text, and how tightly it binds. With `degrees`, the value is an angle, so its numbers need the sign."""
    if isinstance(value, Quantity) and value.kind != "variable":
        return _quantity(value), ATOM
    if degrees and is_plain(value):
        text, level = _written(value, False)
        if isinstance(value, int) and value < 0:
            return f"{text}°", SUM
        return (f"{text}°" if level == ATOM else f"({text})°"), ATOM
    if not isinstance(value, Operation):
        return (_quantity(value), ATOM) if isinstance(value, Quantity) else _number(value)  # type: ignore[arg-type]

    def operand(i: int, level: int) -> str:
        text, own = _written(value.operands[i], in_degrees(value, i, degrees))
        return text if own >= level and not (i and text[0] == "−") else f"({text})"

    match value.operator:
        case "pi":
            return "π", ATOM
        case "°":
            return _written(value.operands[0], True)
        case "+":
            return f"{operand(0, SUM)} + {operand(1, SUM)}", SUM
        case "-":
            return f"{operand(0, SUM)} − {operand(1, PRODUCT)}", SUM
        case "neg":
            return f"−{operand(0, PRODUCT)}", SUM
        case "*":
            first, second = operand(0, SUM if isinstance(value.operands[0], int) else PRODUCT), operand(1, PRODUCT)
            if value.operands[0] == Fraction(1, 2):
                return f"½·{second}", PRODUCT
            tight = first.lstrip("−").replace(".", "").isdigit() and (
                second[0] in "√π(" or _starts_with_variable(value.operands[1])
            )
            return f"{first}{'' if tight else '·'}{second}", SUM if first[0] == "−" else PRODUCT
        case "/":
            return f"{operand(0, PRODUCT)}/{operand(1, POWER)}", PRODUCT
        case "^":
            power = operand(1, ATOM)
            return operand(0, ATOM) + {"2": "²", "3": "³"}.get(power, f"^{power}"), POWER
        case "sqrt":
            return f"√{operand(0, ATOM)}", POWER
        case "sin" | "cos" | "tan":
            angle = operand(0, ATOM)
            angle = f"({angle})" if "⁻¹" in angle[:5] else angle
            return value.operator + (angle if angle[0] == "(" else f" {angle}"), POWER
        case "asin" | "acos" | "atan":
            return f"{value.operator[1:]}⁻¹({operand(0, SUM)})", ATOM
    return f"{value.operator}({', '.join(operand(i, SUM) for i in range(len(value.operands)))})", ATOM


def _quantity(quantity: Quantity) -> str:
    if quantity.kind in OF_A_POLYGON:
        return f"{quantity.kind}({_polygon(quantity.names)})"
    template = TEMPLATES.get(quantity.kind)
    centre = centre_of(quantity.names[0]) if quantity.kind == "sector" else ""
    return template.format(*quantity.names, centre=centre) if template else quantity.key


def in_degrees(operation: Operation, i: int, degrees: bool) -> bool:
    """Whether the i-th operand is an angle, given whether the whole is one."""
    match operation.operator:
        case "+" | "-" | "neg" | "max" | "min":
            return degrees or is_angle(operation)
        case "/":
            above, below = operation.operands
            return degrees or is_angle(above) if i == 0 else below == 360 and is_angle(above)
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


def parts_of(statement: Statement) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """What a statement is about, for a figure to highlight: (kind, points), as in ("angle", ("A", "B", "C"))."""
    return tuple(dict.fromkeys(_parts(statement)))


def _parts(statement: Statement) -> Iterator[tuple[str, tuple[str, ...]]]:
    if isinstance(statement, Equation) or statement.kind in ("acute", "obtuse"):
        for quantity in quantities(*(statement if isinstance(statement, Equation) else statement.parts)):
            kind, names = quantity.kind, quantity.names
            if kind in ("length", "angle", *OF_A_POLYGON):
                yield {"length": "segment", "angle": "angle"}.get(kind, "polygon"), names
            elif kind in ("arc", "arc_length", "sector", "segment"):
                yield "sector" if kind == "sector" else "arc", (centre_of(names[0]), *names[1:])
            elif kind in ("radius", "diameter", "circumference", "disc"):
                yield "circle", (centre_of(names[0]),)
        return
    kind, parts = statement
    match kind:
        case "parallel" | "perpendicular" | "perpendicular bisector":
            yield from (("segment", (line[0], line[-1])) for line in parts)
        case "tangent":
            yield from (("segment", (parts[0][0], parts[0][-1])), ("circle", (centre_of(parts[1]),)))
        case "midpoint" | "segment":
            yield from (("segment", (parts[0], end)) for end in parts[1:])
        case "bisector":
            yield from (("angle", (end, parts[1], parts[3])) for end in parts[0:3:2])
        case _ if all(isinstance(part, str) for part in parts):
            yield "polygon", parts
        case _:
            yield from (("polygon", part) for part in parts if isinstance(part, tuple))
