"""Which part of a shape plays which role: bases, apex, right angle, height, and corresponding vertices.

The literals decide where they can. Otherwise the diagram does, and with no diagram each possibility is a case.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import permutations, product
from typing import Any

from geokit.engine.figure import centre_of, corner_at
from geokit.engine.givens.appearance import asymmetry, orderings, slant, unlikeness
from geokit.engine.givens.context import Context, UnclearError, is_named_line, other_end, settled_once
from geokit.engine.statements import Equation, Polygon, Quantity, Value, length, of_polygon, rotations
from geokit.geometry import angle, sides
from geokit.geometry.tolerances import MISFIT
from geokit.language.terms import Node, Term, argument_of, head, names

Labels = dict[Value, object]

# What the literals write on the figure.


def _marked(context: Context, node: Node) -> Value | None:
    """The segment or the angle that a node measures."""
    shape = argument_of(node, "LengthOf", "MeasureOf")
    with suppress(UnclearError):
        if head(shape) == "Line":
            return length(*context.segment(shape))
        if head(shape) == "Angle":
            return context.figure.angle(*context.corner(shape))
    return None


def labels(context: Context) -> Labels:
    """What is written on each segment and angle. Those marked as equal get equal labels."""
    found: Labels = {}

    def relabel(part: Value, new: object) -> None:
        old = found.setdefault(part, part)
        found.update({other: new for other in found if found[other] == old})

    for left, right in context.stated("Equals", "Congruent"):
        first, second = _marked(context, left), _marked(context, right)
        if first is not None and second is not None:
            relabel(second, found.setdefault(first, first))
        elif first is not None:
            relabel(first, right)
    return found | dict.fromkeys(right_angles(context), Fraction(90))


def numbers(context: Context) -> dict[Value, Fraction]:
    """The labels that are plain numbers."""
    return {part: label for part, label in labels(context).items() if isinstance(label, Fraction)}


def arc_label(context: Context, a: str, b: str) -> Fraction:
    """The degrees given to the arc that is named by its two ends; 0 if none are."""
    spellings = [Term("MeasureOf", (Term("Arc", ends),)) for ends in ((a, b), (b, a))]
    for arc, label in context.stated("Equals"):
        if arc in spellings and isinstance(label, Fraction):
            return label
    return Fraction(0)


def right_angles(context: Context) -> set[Value]:
    """All four angles at each crossing that is said to be square."""
    figure = context.figure
    pairs = []
    for one, other in context.stated("Perpendicular"):
        with suppress(UnclearError):
            pairs.append((context.segment(one), context.segment(other)))
    for node, *value in context.stated("RightAngle", "Equals"):
        shape = argument_of(node, "LengthOf", "MeasureOf")
        if head(shape) == "Angle" and value in ([], [90]):
            with suppress(UnclearError):
                a, vertex, b = context.corner(shape)
                pairs.append(((vertex, a), (vertex, b)))
    found = set()
    for pair in pairs:
        first, second = (figure.line(*ends) for ends in pair)
        if foot := figure.meet(first, second):
            found |= {figure.angle(a, foot, b) for a, b in product(first, second) if foot not in (a, b)}
    return found


def role(context: Context, polygon: Polygon, word: str) -> list[set[str]]:
    """The segments that literals call the polygon's BaseOf, LegOf or HypotenuseOf."""
    lines = [line for line, _ in context.stated(f"Is{word}")]
    lines += [line for line, other in context.stated("Equals") if argument_of(other, word) != other]
    found = [set(names(line)) for line in lines if head(line) == "Line"]
    return list(filter(set(polygon).issuperset, found))


def _agreement(written: Labels, pairs: Iterable[tuple[Value, Value]], definite: Any) -> int:
    """The pairs whose labels are equal, less those whose labels are definite and differ."""
    score = 0
    for x, y in pairs:
        if x in written and y in written:
            if written[x] == written[y]:
                score += 1
            elif isinstance(written[x], definite) and isinstance(written[y], definite):
                score -= 1
    return score


# The parts of one shape.


@settled_once
def bases_first(context: Context, polygon: Polygon) -> Polygon:
    """A trapezoid listed as ABCD with AB ∥ CD."""
    figure = context.figure
    stated_parallel = [pair for pair in context.stated("Parallel") if all(map(is_named_line, pair))]
    parallels = [{figure.line(*names(line)) for line in pair} for pair in stated_parallel]
    bases = role(context, polygon, "BaseOf")
    legs = role(context, polygon, "LegOf")
    on_legs = {p for line, _ in context.stated("IsMedianOf", "IsMidsegmentOf") for p in names(line)}

    def evidence(turned: Polygon) -> tuple[float, ...]:
        a, b, c, d = turned
        stated = {figure.line(a, b), figure.line(c, d)} in parallels
        named = {a, b} in bases or {c, d} in bases or {b, c} in legs or {a, d} in legs
        named |= not on_legs.isdisjoint(figure.between(b, c))
        return stated, named, -slant(figure, *turned)

    return _by_evidence(context, polygon, evidence, "{0}{1} ∥ {2}{3}")


def _by_evidence(context: Context, polygon: Polygon, evidence: Callable[[Polygon], Any], words: str) -> Polygon:
    """A quadrilateral from its first vertex or its second. If nothing tells which, each is a case."""
    first, second = rotations(polygon)[:2]
    is_named = any({*polygon} & {*names(term)} for term in context.subterms)  # else its points are ours to name
    if is_named and evidence(first) == evidence(second) and not context.figure.placed(*polygon):
        return context.choose({words.format(*turned): turned for turned in (first, second)})
    return max(first, second, key=evidence)


@settled_once
def axis_first(context: Context, polygon: Polygon) -> Polygon:
    """A kite listed as ABCD with AB = AD and CB = CD."""
    figure = context.figure
    written = labels(context)

    def evidence(turned: Polygon) -> tuple[float, ...]:
        a, b, c, d = turned
        pairs = (
            (length(a, b), length(a, d)),
            (length(c, b), length(c, d)),
            (figure.angle(a, b, c), figure.angle(a, d, c)),
        )
        return _agreement(written, pairs, Fraction), -asymmetry(figure, turned)

    return _by_evidence(context, polygon, evidence, "{0}{1} = {0}{3}")


def _vertex_by_role(context: Context, triangle: Polygon, opposite: str) -> list[str]:
    """The vertices that are said to face the base or the hypotenuse, or to join the legs."""
    facing = role(context, triangle, opposite)
    legs = role(context, triangle, "LegOf")
    corners = rotations(triangle)
    return [a for a, b, c in corners if {b, c} in facing or ({a, b} in legs and {a, c} in legs)]


@settled_once
def apex(context: Context, triangle: Polygon, has_right_angle: bool) -> str:
    """The vertex between an isosceles triangle's equal sides."""
    if named := _vertex_by_role(context, triangle, "BaseOf"):
        return named[0]
    figure = context.figure
    corners = rotations(triangle)
    written = labels(context)
    for a, b, c in corners:
        for x, y in ((length(a, b), length(a, c)), (figure.angle(a, b, c), figure.angle(a, c, b))):
            if written.get(x, x) == written.get(y, y):
                return a
    degrees = numbers(context)
    for a, b, c in corners:
        if degrees.get(figure.angle(b, a, c), 0) >= 90:
            return a
    if has_right_angle:
        return right_vertex(context, triangle)
    if figure.placed(*triangle):
        return min(corners, key=lambda turned: asymmetry(figure, turned))[0]
    return context.choose({f"{a}{min(b, c)} = {a}{max(b, c)}": a for a, b, c in corners})


@settled_once
def right_vertex(context: Context, triangle: Polygon) -> str:
    figure = context.figure
    stated = right_angles(context)
    named = _vertex_by_role(context, triangle, "HypotenuseOf")
    for a, b, c in rotations(triangle):
        if a in named or figure.angle(b, a, c) in stated:
            return a
    if figure.placed(*triangle):
        return max(triangle, key=lambda p: angle(*figure.placed(*corner_at(triangle, p))))
    return context.choose({f"the right angle is at {vertex}": vertex for vertex in triangle})


@settled_once
def base_and_height(context: Context, polygon: Polygon) -> tuple[Quantity, Quantity]:
    """The drawn altitude and the side that it stands on; with none drawn, quantities of their own."""
    figure = context.figure
    right = right_angles(context)
    written = labels(context)
    ranked = []
    for side in sides(polygon):
        line = figure.line(*side)
        opposite = [p for p in polygon if p not in line]
        tops = figure.line(*opposite) if len(opposite) == 2 else opposite
        for foot, top in product(line, tops):
            if figure.angle(top, foot, other_end(side, foot)) in right:
                base, height = length(*side), length(top, foot)
                rank = (foot in polygon and top in polygon, height not in written, base not in written)
                ranked.append((rank, (base, height)))
    if ranked:
        return min(ranked, key=lambda item: item[0])[1]
    bases = [length(*side) for side in role(context, polygon, "BaseOf")]
    if not bases:  # the side whose label no other side has
        labelled = [length(*side) for side in sides(polygon) if length(*side) in written]
        marks = [written[side] for side in labelled]
        bases = [side for side in labelled if marks.count(written[side]) == 1]
    if len(bases) == 1:
        context.implied.append(Equation(of_polygon("base", polygon), bases[0]))
    return of_polygon("base", polygon), of_polygon("height", polygon)


# Two shapes.


@settled_once
def nested(context: Context, one: str, other: str) -> tuple[str, str] | None:
    """Of two circles that touch, the outer and the inner, if one is drawn inside the other."""
    at = context.figure.at
    centres = context.figure.placed(centre_of(one), centre_of(other))
    if not centres:
        return _nested_as_stated(context, one, other)

    def radius(name: str) -> float:
        points = [p for p in context.drawing.on_circle[name] if p in at]
        return max((abs(at[p] - at[centre_of(name)]) for p in points), default=0)

    inner, outer = sorted((one, other), key=radius)
    if radius(outer) > abs(centres[0] - centres[1]):
        return outer, inner
    return None


def _nested_as_stated(context: Context, one: str, other: str) -> tuple[str, str] | None:
    options: dict[str, tuple[str, str] | None] = {"the circles touch from outside": None}
    for term in context.terms:
        circles = [names(part)[0] for part in term.args if head(part) == "Circle"]
        if term.head in ("Inside", "Outside") and {*circles} == {one, other}:
            return (circles[1], circles[0]) if term.head == "Inside" else None
    for outer, inner in permutations((one, other)):
        options[f"⊙{inner} is inside ⊙{outer}"] = outer, inner
    return context.choose(options)


@settled_once
def correspondence(context: Context, first: Node, second: Node) -> tuple[Polygon, Polygon]:
    """Two similar or congruent polygons, vertex for vertex."""
    one, other = context.polygon(first), context.polygon(second)
    if len(one) != len(other):
        raise UnclearError("the two shapes have different numbers of sides")
    listed: Polygon = ()
    if set(names(first)) == set(one) and set(names(second)) == set(other):
        partner = dict(zip(names(first), names(second)))
        listed = tuple(partner[p] for p in one)
        if not context.figure.at:  # only a diagram's labels can show that the order is careless
            return one, listed
    return one, _best_match(context, one, other, listed)


def _best_match(context: Context, one: Polygon, other: Polygon, listed: Polygon) -> Polygon:
    """The order listed, unless the angles' labels or the drawing plainly call for another."""
    figure = context.figure
    written = labels(context)

    def angles(polygon: Polygon) -> list[Value]:
        return [figure.interior_angle(polygon, vertex) for vertex in polygon]

    def marks(trial: Polygon) -> int:
        return _agreement(written, zip(angles(one), angles(trial)), Value)

    trials = orderings(other)
    best = max(trials, key=lambda trial: (marks(trial), -unlikeness(figure, one, trial)))
    if listed not in trials or marks(listed) < min(marks(best), 0):
        return best
    if len(one) == 3 or unlikeness(figure, one, listed) < unlikeness(figure, one, best) + MISFIT:
        return listed
    return best


def similarity(context: Context, first: Node, second: Node) -> tuple[Polygon, Polygon]:
    """Two similar shapes, matched as a Similar literal matches them if there is one."""
    one, other = context.polygon(first), context.polygon(second)
    for pair in context.stated("Similar"):
        for p, q in permutations(correspondence(context, *pair)):
            if set(p) == set(one) and set(q) == set(other):
                return p, q
    return correspondence(context, first, second)
