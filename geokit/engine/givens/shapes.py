"""Which part of a shape plays which role: bases, apex, right angle, height, and corresponding vertices.

The literals decide where they can. Otherwise the drawing does, and failing that the usual lettering.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from geokit import geometry
from geokit.engine.figure.circles import centre_of
from geokit.engine.givens.context import NEARLY_PARALLEL, Context, UnclearError, head, names, orderings
from geokit.engine.statements import (
    Equation,
    Polygon,
    Quantity,
    Relation,
    Value,
    length,
    matched,
    of_polygon,
    rotations,
    sides,
)
from geokit.language import Node, Term

MISFIT = 12  # degrees a vertex: beyond this, the order in which two shapes are listed is not their correspondence


def _bare(node: Node) -> Node:
    return node.args[0] if isinstance(node, Term) and node.head in ("LengthOf", "MeasureOf") else node


def _marked(context: Context, node: Node) -> Value | None:
    node = _bare(node)
    with suppress(UnclearError):
        if head(node) == "Line":
            return length(*context.segment(node))
        if head(node) == "Angle":
            return context.figure.angle(*context.corner(node))
    return None


def labels(context: Context) -> dict[Value, object]:
    """What is written on each segment and angle. Those marked as equal get equal labels."""
    found: dict[Value, object] = {}
    for term in context.stated("Equals", "Congruent"):
        first, second = (_marked(context, arg) for arg in term.args)
        if first is not None and second is not None:
            old, new = found.get(second, second), found.setdefault(first, first)
            found = {part: new if label == old else label for part, label in found.items()} | {second: new}
        elif first is not None:
            old = found.get(first, first)
            found = {part: term.args[1] if label == old else label for part, label in found.items()}
            found[first] = term.args[1]
    return found | {angle: Fraction(90) for angle in right_angles(context)}


def numbers(context: Context) -> dict[Value, Fraction]:
    """The labels that are plain numbers."""
    return {part: label for part, label in labels(context).items() if isinstance(label, Fraction)}


def arc_label(context: Context, a: str, b: str) -> Fraction | None:
    """The degrees given to the arc that is named by its two ends."""
    spellings = [Term("MeasureOf", (Term("Arc", ends),)) for ends in ((a, b), (b, a))]
    for arc, label in (term.args for term in context.stated("Equals")):
        if arc in spellings and isinstance(label, Fraction):
            return label
    return None


def nested(context: Context, one: str, other: str) -> tuple[str, str] | None:
    """Of two circles that touch, the outer and the inner, if one is drawn inside the other."""
    at, reach = context.figure.at, {}
    if not (centres := context.figure.placed(centre_of(one), centre_of(other))):
        return None
    for name, centre in zip((one, other), centres, strict=True):
        reach[name] = max((abs(at[p] - centre) for p in context.drawing.on_circle[name] if p in at), default=0.0)
    inner, outer = sorted((one, other), key=reach.__getitem__)
    return (outer, inner) if reach[outer] > abs(centres[0] - centres[1]) else None


def right_angles(context: Context) -> Iterator[Value]:
    figure = context.figure
    for term in context.stated("Perpendicular", "RightAngle", "Equals"):
        with suppress(UnclearError):
            if term.head == "Perpendicular":
                first, second = (figure.line(*context.segment(arg)) for arg in term.args)
            elif head(_bare(term.args[0])) == "Angle" and term.args[1:] in ((), (90,)):
                a, vertex, b = context.corner(_bare(term.args[0]))
                first, second = figure.line(vertex, a), figure.line(vertex, b)
            else:
                continue
            if foot := figure.meet(first, second):
                yield from (figure.angle(a, foot, b) for a in first for b in second if foot not in (a, b))


def role(context: Context, polygon: Polygon, word: str) -> list[set[str]]:
    """The segments that literals call the polygon's Base, Leg or Hypotenuse."""
    found = []
    for term in context.stated(f"Is{word}Of", "Equals"):
        line, shape = term.args
        if term.head == "Equals":
            shape = shape.args[0] if isinstance(shape, Term) and shape.head == f"{word}Of" else ""
        if head(line) == "Line" and shape and set(names(line)) <= set(polygon):
            found.append(set(names(line)))
    return found


def bases_first(context: Context, polygon: Polygon) -> Polygon:
    """A trapezoid listed as ABCD with AB ∥ CD."""
    figure = context.figure
    stated = [{figure.line(*a), figure.line(*b)} for a, b in context.drawing.parallels]
    bases, legs = role(context, polygon, "Base"), role(context, polygon, "Leg")
    on_legs = [p for term in context.stated("IsMedianOf", "IsMidsegmentOf") for p in names(term.args[0])]

    written = {} if figure.at else numbers(context)

    def evidence(turned: Polygon) -> tuple[bool, bool, float, bool]:
        a, b, c, d = turned
        named = {a, b} in bases or {c, d} in bases or {b, c} in legs or {a, d} in legs
        named |= any(p in figure.between(b, c) for p in on_legs)
        at_a, at_b, at_c, at_d = (written.get(figure.interior_angle(turned, vertex)) for vertex in turned)
        possible = all(x + y == 180 for x, y in ((at_a, at_d), (at_b, at_c)) if x and y)
        return {figure.line(a, b), figure.line(c, d)} in stated, named, -context.slant(*turned), possible

    return max(rotations(polygon)[:2], key=evidence)


def axis_first(context: Context, polygon: Polygon) -> Polygon:
    """A kite listed as ABCD with AB = AD and CB = CD."""
    written = labels(context)

    def evidence(turned: Polygon) -> tuple[int, float]:
        a, b, c, d = turned
        pairs = [(length(a, b), length(a, d)), (length(c, b), length(c, d))]
        pairs += [(context.figure.angle(a, b, c), context.figure.angle(a, d, c))]  # type: ignore[list-item]
        marks = [(written[x], written[y]) for x, y in pairs if x in written and y in written]
        score = sum(1 if x == y else -(isinstance(x, Fraction) and isinstance(y, Fraction)) for x, y in marks)
        return score, -context.unlikeness(turned, (a, d, c, b))

    return max(rotations(polygon)[:2], key=evidence)


def apex(context: Context, triangle: Polygon, has_right_angle: bool) -> str | None:
    """The vertex between an isosceles triangle's equal sides; None if nothing says which it is."""
    written, figure = labels(context), context.figure
    bases, legs = role(context, triangle, "Base"), role(context, triangle, "Leg")
    for a, b, c in rotations(triangle):
        if {b, c} in bases or ({a, b} in legs and {a, c} in legs):
            return a
    for a, b, c in rotations(triangle):
        for x, y in ((length(a, b), length(a, c)), (figure.angle(a, b, c), figure.angle(a, c, b))):
            if written.get(x, x) == written.get(y, y):
                return a
    for a, b, c in rotations(triangle):
        if isinstance(label := written.get(figure.angle(b, a, c)), Fraction) and label >= 90:
            return a
    if has_right_angle:
        return right_vertex(context, triangle)
    if figure.placed(*triangle):
        return min(rotations(triangle), key=lambda t: context.unlikeness(t, (t[0], t[2], t[1])))[0]
    return None


def obtuse_vertex(context: Context, triangle: Polygon) -> str | None:
    """By what is written on the triangle's angles or on its three sides."""
    written = numbers(context)
    for a, b, c in rotations(triangle):
        spans = [written.get(length(*side), 0) for side in sides((a, b, c))]
        own, *others = (written.get(context.figure.angle(*corner), 0) for corner in rotations((c, a, b)))
        if own > 90 or (all(others) and sum(others) < 90):
            return a
        if all(spans) and spans[1] ** 2 > spans[0] ** 2 + spans[2] ** 2:
            return a
    return None


def right_vertex(context: Context, triangle: Polygon) -> str | None:
    figure, stated, hypotenuses = context.figure, list(right_angles(context)), role(context, triangle, "Hypotenuse")
    legs = role(context, triangle, "Leg")
    for a, b, c in rotations(triangle):
        if figure.angle(b, a, c) in stated or {b, c} in hypotenuses or ({a, b} in legs and {a, c} in legs):
            return a
    if figure.placed(*triangle):
        return max(rotations(triangle), key=lambda t: geometry.angle(*figure.placed(t[1], t[0], t[2])))[0]
    return None


def base_and_height(context: Context, polygon: Polygon) -> tuple[Quantity, Quantity]:
    """The drawn altitude and the side that it stands on; with none drawn, quantities of their own."""
    figure, right = context.figure, list(right_angles(context))
    found = []
    for a, b in sides(polygon):
        base = figure.line(a, b)
        opposite = [p for p in polygon if p not in base]
        tops = figure.line(*opposite) if len(opposite) == 2 else opposite
        for foot in base:
            for top in tops:
                if figure.angle(top, foot, a if a != foot else b) in right:
                    found.append((foot in polygon and top in polygon, length(a, b), length(top, foot)))
    written = labels(context)
    if found:
        _, base_side, height = min(found, key=lambda f: (f[0], f[2] not in written, f[1] not in written))
        return base_side, height
    bases = [length(*sorted(side)) for side in role(context, polygon, "Base")]
    labelled = {length(*side): written[length(*side)] for side in sides(polygon) if length(*side) in written}
    bases = bases or [side for side, label in labelled.items() if list(labelled.values()).count(label) == 1]
    if len(bases) == 1:
        context.implied.append(Equation(of_polygon("base", polygon), bases[0]))
    return of_polygon("base", polygon), of_polygon("height", polygon)


def correspondence(context: Context, first: Node, second: Node) -> tuple[Polygon, Polygon]:
    """Two similar or congruent polygons, vertex for vertex."""
    one, other = context.polygon(first), context.polygon(second)
    if len(one) != len(other):
        raise UnclearError("the two shapes have different numbers of sides")
    listed = None
    if set(names(first)) == set(one) and set(names(second)) == set(other):
        partner = dict(zip(names(first), names(second), strict=True))
        listed = tuple(partner[p] for p in one)
        if not context.figure.at:  # only a diagram's labels can show that the order is careless
            return one, listed
    written, figure = labels(context), context.figure

    def marks(trial: Polygon) -> int:
        pairs = [
            (figure.interior_angle(one, a), figure.interior_angle(trial, b)) for a, b in zip(one, trial, strict=True)
        ]
        both = [(written[x], written[y]) for x, y in pairs if x in written and y in written]
        return sum(
            1 if x == y else -1
            for x, y in both
            if x == y or (not isinstance(x, Term | str) and not isinstance(y, Term | str))
        )

    trials = list(orderings(other))
    best = max(trials, key=lambda trial: (marks(trial), -context.unlikeness(one, trial)))
    if listed is None or listed not in trials or marks(listed) < min(marks(best), 0):
        return one, best
    fits = len(one) == 3 or context.unlikeness(one, listed) < context.unlikeness(one, best) + MISFIT
    return one, listed if fits else best


def lone_parallel_pair(context: Context) -> tuple[tuple[str, str], tuple[str, str]]:
    """For "m ∥ n" in a figure whose lines carry no names: the only two lines that could be meant."""
    ends = [(line[0], line[-1]) for line in context.figure.lines]
    pairs = [(a, b) for a, b in combinations(ends, 2) if context.slant(*a, *b) < NEARLY_PARALLEL]
    if len(pairs) != 1:
        raise UnclearError("the figure does not say which lines these are")
    return pairs[0]


def similarity(context: Context, first: Node, second: Node) -> tuple[Relation, Polygon, Polygon]:
    """That two shapes are similar, matched as a Similar literal matches them if there is one."""
    one, other = context.polygon(first), context.polygon(second)
    for term in context.stated("Similar"):
        a, b = correspondence(context, *term.args)
        for p, q in ((a, b), (b, a)):
            if set(p) == set(one) and set(q) == set(other):
                return matched("similar", p, q), p, q
    one, other = correspondence(context, first, second)
    return matched("similar", one, other), one, other
