"""One part of a figure in colour."""

from __future__ import annotations

from geokit.engine.statements import Quantity
from geokit.scene.marks import Marks
from geokit.scene.primitives import Curve, Dot, Pen, Primitive, Region, Stroke, Tint
from geokit.scene.sheet import LAST

Part = tuple[str, tuple[str, ...]]  # as in `ProofLine.parts`
# How many points name a part. A polygon has at least so many.
PART_SIZES = {"point": 1, "segment": 2, "angle": 3, "arc": 3, "sector": 3, "circle": 1, "polygon": 3}


def highlight(marks: Marks, part: Part, pen: Pen, step: int) -> list[Primitive]:
    """Nothing, if the part is not in the figure. Raises `ValueError` if it is no part at all."""
    kind, names = part
    size = min(len(names), 3) if kind == "polygon" else len(names)
    if size != PART_SIZES.get(kind):
        kinds = ", ".join(PART_SIZES)
        raise ValueError(f"{part!r} is not a part, such as ('segment', ('A', 'B')); kinds: {kinds}")
    shapes = marks.shapes
    if not shapes.shows(names):
        return []
    places = shapes.places(names)
    match kind:
        case "point":
            return [Dot(places[0], 2 * pen.width, pen.colour)]
        case "segment":
            return [Stroke([places], pen)]
        case "arc":
            return [Stroke([shapes.rim(*names)], pen)]
        case "circle":
            return [Stroke([*shapes.circles_about(names[0])], pen._replace(width=pen.width - 0.6))]
        case "angle":
            edge = _across(marks, Quantity(kind, names), step)
            wedge = Tint(Region(edge, places[1]), pen.colour, 0.28)
            return [wedge, Stroke([edge], pen._replace(width=pen.width - 1))]
        case "sector":
            region = shapes.region(Quantity(kind, names))
        case _:
            region = Region(places)
    return [Tint(region, pen.colour, 0.11, outline=pen.width - 1)]


def _across(marks: Marks, angle: Quantity, step: int) -> Curve:
    """An angle's own arc, or its square once it is known to be right."""
    if marks.squares.get(angle, LAST + 1) <= step:
        return marks.shapes.square(*angle.names)
    radius = marks.arcs.get(angle) or min(24, marks.shapes.arm(*angle.names) / 2.5)
    return marks.shapes.opening(angle.names, radius)
