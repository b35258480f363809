"""Numbers: the measure that a thing stands for in an equation, and nouns such as "area" and "distance"."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from geokit.language import Node, Term, subterms
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    corners,
    ends,
    expect,
    kind,
    letters,
    line,
    name_of,
    only,
    paired,
    point,
    term,
)

Measure = Callable[[Scene, Node], Node]


def quantity(scene: Scene, node: Node) -> Node:
    """The number that a thing stands for: AB is a length, ∠A and ABC are measures."""
    match kind(node):
        case "quantity":
            return node
        case "line":
            return term("LengthOf", node) if len(letters(node)) == 2 else only(letters(node), "line")
        case "angle" | "arc":
            return term("MeasureOf", node)
        case "point" if letters(node)[0] in scene.drawn_variables:
            return letters(node)[0]
        case "point" | "name":
            return term("MeasureOf", Term("Angle", letters(node)))
    raise MeaningError(f"a {kind(node)} is not a number")


def as_shape(scene: Scene, node: Node) -> Term:
    """Bare letters where a shape is needed: ABC is a triangle, and O a circle."""
    if kind(node) == "name":
        return scene.polygon("Triangle", letters(node))
    if kind(node) == "point" and (letters(node)[0] in scene.layout.circles or not scene.has_figure):
        return scene.circle(letters(node)[0])
    return expect(node, "polygon", "circle", "region")


def dimension(node: Node) -> int | None:
    """0 for degrees, 1 for a length and 2 for an area, when a unit says so."""
    for part in subterms(node):
        if isinstance(part, Term) and part.head == "Unit":
            return 0 if part.args[1] in ("degree", "radian") else int(str(part.args[2]))
    return None


def equate(scene: Scene, left: list[Node], right: list[Node]) -> None:
    for a, b in paired(left, right):
        scene.state("Equals", _compared(scene, a, b), _compared(scene, b, a))
        if kind(a) in ("line", "angle") and kind(b) == "quantity":
            scene.memory.used.append(a)


def _compared(scene: Scene, node: Node, other: Node) -> Node:
    """A side of an equation, given the other: an arc of 5 cm is a length, and one of 50° a measure."""
    if kind(node) == "arc" and dimension(other) == 1:
        return term("LengthOf", node)
    if kind(node) == "line" and (kind(other) == "arc" or dimension(other) == 0) and is_chord(scene, node):
        return term("MeasureOf", Term("Arc", letters(node)))  # the arc sign gets lost in copying
    if kind(other) == "angle" and dimension(node) is None and Term("Pi") in subterms(node):
        return term("Unit", node, "radian", Fraction(1))
    if kind(node) == "point" and kind(other) == "quantity" and dimension(other) in (1, 2):
        return letters(node)[0]  # A = 12 cm², a variable
    if {kind(node), kind(other)} == {"line", "angle"} or (kind(node), dimension(other)) in _CLASHES:
        raise MeaningError("it equates different kinds of measure")
    return quantity(scene, node)


_CLASHES = (("line", 0), ("line", 2), ("angle", 1), ("angle", 2))


def is_chord(scene: Scene, segment: Node) -> bool:
    return any(set(letters(segment)) <= set(rim) for rim in scene.layout.circles.values())


def ratio(scene: Scene, a: Node, b: Node) -> Node:
    if kind(a) in ("polygon", "region", "circle"):
        return term("ScaleFactorOf", a, as_shape(scene, b))
    a, b = quantity(scene, a), quantity(scene, b)
    return term("Div" if isinstance(a, Fraction) else "RatioOf", a, b)


def in_ratio(scene: Scene, parts: list[Node], shares: list[Node]) -> None:
    if len(parts) != len(shares) or len(parts) < 2:
        raise MeaningError("the ratio has not as many terms as there are things")
    for part, share in zip(parts[1:], shares[1:]):
        scene.state("Equals", ratio(scene, parts[0], part), ratio(scene, shares[0], share))


def side_count(scene: Scene, polygon: Node) -> Node:
    """A number, or a variable when "a regular polygon" has as many sides as the facts imply."""
    if letters(expect(polygon, "polygon")):
        return Fraction(len(corners(polygon)))
    if scene.has_figure and ("sides", polygon) not in scene.memory.known:
        raise MeaningError("the figure does not show how many sides the polygon has")
    return scene.memory.known.get(("sides", polygon), "n")


def angle_sum(scene: Scene, polygon: Node) -> Node:
    if letters(polygon) or (scene.has_figure and ("sides", polygon) not in scene.memory.known):
        return term("AngleSumOf", as_shape(scene, polygon))
    return term("Mul", term("Sub", side_count(scene, polygon), Fraction(2)), Fraction(180))


def _length(scene: Scene, thing: Node) -> Node:
    if kind(thing) == "angle":
        raise MeaningError("an angle has no length")
    return term("LengthOf", thing) if kind(thing) == "arc" else quantity(scene, thing)


def _arc_length(scene: Scene, thing: Node) -> Node:
    if isinstance(thing, Term) and thing.head in ("Sector", "Semicircle"):
        return term("LengthOf", Term("Arc", letters(thing)[1:]))
    return term("LengthOf", Term("Arc", letters(thing)) if kind(thing) in ("line", "name") else expect(thing, "arc"))


def _perimeter(scene: Scene, thing: Node) -> Node:
    shape = as_shape(scene, thing)
    return term("CircumferenceOf" if shape.head == "Circle" else "PerimeterOf", shape)


def _area(scene: Scene, thing: Node) -> Node:
    shape = as_shape(scene, thing)
    return scene.memory.known.get(("area", shape), term("AreaOf", shape))


def trigonometric(head: str) -> Measure:
    return lambda scene, thing: term(head, quantity(scene, thing))


# noun -> what it is the measure of when the text does not say, and how it is written
MEASURES: dict[str, tuple[str, Measure]] = {
    "length": ("line", _length),
    "arc length": ("arc", _arc_length),
    "measure": ("angle", quantity),
    "value": ("", quantity),
    "area": ("figure", _area),
    "perimeter": ("figure", _perimeter),
    "circumference": ("circle", _perimeter),
    "number of sides": ("polygon", side_count),
    "angle sum": ("polygon", angle_sum),
    "sine": ("angle", trigonometric("SinOf")),
    "cosine": ("angle", trigonometric("CosOf")),
}


def foot_of_perpendicular(scene: Scene, start: str, base: Node) -> str:
    """Where the perpendicular from a point meets a line: a point of the figure, or else a new one."""
    a, b = ends(base)
    layout = scene.layout
    if start in (layout.through(a, b) or (a, b)):
        raise MeaningError(f"{start} lies on {a}{b}")
    for foot in layout.through(a, b) or (a, b):
        if layout.is_right(start, foot, b if foot == a else a):
            return foot
    for foot in layout.through(a, b) if layout.placed(start, a, b) else ():  # drawn, but not marked
        if layout.placed(foot) and layout.through(start, foot) and layout.tilt((start, foot), (a, b)) > 85:
            scene.state("Perpendicular", line(start, foot), line(a, b))
            return foot
    (foot,) = scene.invent(first="H")
    triangles = scene.recall(lambda thing: thing.head == "Triangle" and set(thing.args) == {start, a, b})
    if triangles and not scene.has_figure:  # the engine puts the foot outside an obtuse triangle
        scene.state("IsAltitudeOf", line(start, foot), triangles[0])
    else:
        scene.state("PointLiesOnLine", foot, line(a, b))
    scene.state("Perpendicular", line(start, foot), line(a, b))
    return foot


def distance(scene: Scene, a: Node, b: Node) -> Node:
    """Between two points, or from a point to a line."""
    a, b = (point(only(letters(each), "circle")) if kind(each) == "circle" else each for each in (a, b))
    if kind(a) == kind(b) == "line":  # between parallel sides
        for shape in scene.recall(lambda x: len(letters(x)) == 4 and set(letters(x)) == {*letters(a), *letters(b)}):
            if shape.head == "Trapezoid":
                return term("HeightOf", shape)
        a = point(ends(a)[0])
    if kind(a) == "line":
        a, b = b, a
    far = foot_of_perpendicular(scene, name_of(a), b) if kind(b) == "line" else name_of(b)
    return term("LengthOf", line(name_of(a), far))


def two_ends(links: Links) -> tuple[Node, Node]:
    """The two things in "from A to B", "of A from B" or "between A and B"."""
    things = [thing for word in ("between", "of", "from", "to") for thing in links.get(word, [])]
    return only([(things[0], things[1])] if len(things) == 2 else [], "pair")
