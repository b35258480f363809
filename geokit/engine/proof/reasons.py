"""A rule's name covers all that the rule gives. A reader is told only the part that a line uses, and where."""

from geokit.engine.proof.notation import write_value
from geokit.engine.statements import Equation, Operation, Quantity, Relation, Statement, quantities_in

RHOMBUS = "a rhombus's diagonals bisect each other at right angles"
IN_A_TRIANGLE = {
    "Pythagoras' theorem": "Pythagoras' theorem in {}",
    "the angles of a triangle add up to 180°": "the angles of {} add up to 180°",
    "trigonometric ratio in a right triangle": "trigonometric ratio in right-angled {}",
}
# By what the line is about: a kind of relation, or the kind of its first quantity.
IN_PART = {
    "the incentre lies on every angle bisector, equally far from the sides": {
        "angle": "the incentre lies on every angle bisector",
        "length": "the incentre is equally far from the sides",
    },
    "a triangle's midsegment is parallel to the third side and half as long": {
        "parallel": "a triangle's midsegment is parallel to the third side",
        "length": "a triangle's midsegment is half as long as the third side",
    },
    "a trapezoid's midsegment is parallel to the bases and is their mean": {
        "parallel": "a trapezoid's midsegment is parallel to the bases",
        "length": "a trapezoid's midsegment is the mean of the bases",
    },
    "a perpendicular from the centre bisects a chord and its arc": {
        "length": "a perpendicular from the centre bisects a chord",
    },
    RHOMBUS: {
        "angle": "a rhombus's diagonals are perpendicular",
        "perpendicular": "a rhombus's diagonals are perpendicular",
    },
    "a square has equal sides and right angles": {
        "angle": "a square has right angles",
        "length": "a square has equal sides",
    },
    "an isosceles trapezoid has equal legs, base angles and diagonals": {
        "angle": "an isosceles trapezoid has equal base angles",
    },
}
RIGHT_TRAPEZOID = "a right trapezoid's slanted leg spans its height and the difference of its bases"
ISOSCELES_TRAPEZOID = "an isosceles trapezoid's longer base juts out equally on both sides"
AND_HALVES = ", and so are their halves"
CUT_OFF = "Pythagoras' theorem in the triangle that a height cuts off, with legs {} and {}"


def as_used(reason: str, statement: Statement) -> str:
    """The words for a rule that gave this statement."""
    measures = list(quantities_in(statement))
    if reason in IN_A_TRIANGLE and len(corners := _corners(measures)) == 3:
        return IN_A_TRIANGLE[reason].format("△" + "".join(corners))
    if reason == RHOMBUS and _legs(statement):
        return f"Pythagoras' theorem, as {reason}"
    if reason in IN_PART and isinstance(statement, Relation):
        return IN_PART[reason].get(statement.kind, reason)
    if reason in IN_PART and measures:
        return IN_PART[reason].get(measures[0].kind, reason)
    if reason in (RIGHT_TRAPEZOID, ISOSCELES_TRAPEZOID) and len(legs := _legs(statement)) == 2:
        return CUT_OFF.format(*legs)
    if reason.endswith(AND_HALVES) and len(_corners(measures)) == 4:
        return reason.removesuffix(AND_HALVES)
    if reason == "area of a regular polygon" and any(len(measure.names) == 3 for measure in measures):
        return "area of an equilateral triangle"
    return reason


def _corners(measures: list[Quantity]) -> list[str]:
    """The vertices of some angles, and the ends of some segments."""
    vertices = {measure.names[1] for measure in measures if measure.kind == "angle"}
    ends = {end for measure in measures if measure.kind == "length" for end in measure.names}
    return sorted(vertices | ends)


def _legs(statement: Statement) -> list[str]:
    """The a and b of c² = a² + b²."""
    for side in statement if isinstance(statement, Equation) else ():
        match side:
            case Operation(operator="+", operands=[Operation(operator="^") as a, Operation(operator="^") as b]):
                return [write_value(a.operands[0]), write_value(b.operands[0])]
    return []
