"""Lines across a triangle, and the ratios in which they divide its sides."""

from collections.abc import Iterator
from itertools import product

from geokit.engine import Conclusions, Equation, State, Theorem, length
from geokit.engine.statements import Polygon, Value, rotations, total
from geokit.theorems.patterns import cevians, crossing, equal_angles, equal_lengths

menelaus = Theorem(
    "menelaus",
    "Menelaus's theorem",
    "If a line meets BC, CA and AB, or their extensions, at D, E and F, then BD/DC · CE/EA · AF/FB = 1.",
    cost=3,
)
ceva = Theorem(
    "ceva",
    "Ceva's theorem",
    "If the cevians AD, BE and CF of a triangle pass through one point, then BD/DC · CE/EA · AF/FB = 1.",
    cost=3,
)
stewart = Theorem(
    "stewart",
    "Stewart's theorem",
    "For D on side BC, AB²·DC + AC²·BD = BC·(AD² + BD·DC). It gives the lengths of medians and bisectors, and the "
    "sums of squares in a parallelogram and a rectangle.",
    cost=3,
)


@menelaus.rule("Menelaus's theorem")
def transversal(s: State) -> Conclusions:
    line = s.figure.line
    for a, b, c in s.figure.corners:
        if a != min(a, b, c):  # each triangle once
            continue
        for d, e in product(line(b, c), line(c, a)):
            if {d, e} & {a, b, c}:
                continue
            f = s.figure.meet(line(d, e), line(a, b))
            if f is None or f in (a, b):
                continue
            yield from product_of_ratios(s, (a, b, c), (d, e, f))


def product_of_ratios(s: State, triangle: Polygon, feet: Polygon) -> Conclusions:
    """It waits until two of the three are known."""
    (a, b, c), (d, e, f) = triangle, feet
    ratios = [length(b, d) / length(d, c), length(c, e) / length(e, a), length(a, f) / length(f, b)]
    if sum(s.nearly_known(ratio) for ratio in ratios) >= 2:
        yield Equation(ratios[0] * ratios[1] * ratios[2], 1), ()


def three_cevians(s: State) -> Iterator[tuple[Polygon, Polygon]]:
    """A triangle, and for each vertex a point of the opposite side's line that it is joined to."""
    line = s.figure.line
    for triangle in s.figure.triangles:
        feet = [[p for p in line(b, c) if p not in (b, c) and line(a, p)] for a, b, c in rotations(triangle)]
        yield from ((triangle, chosen) for chosen in product(*feet))


@ceva.rule("Ceva's theorem")
def concurrent_cevians(s: State) -> Conclusions:
    for (a, b, c), (d, e, f) in three_cevians(s):
        if crossing(s, a, d, b, e) in s.figure.line(c, f):
            yield from product_of_ratios(s, (a, b, c), (d, e, f))


def meeting_inside(s: State) -> Iterator[tuple[str, Polygon, Polygon]]:
    """(p, triangle, feet): three cevians through a point inside the triangle."""
    for (a, b, c), (d, e, f) in three_cevians(s):
        p = crossing(s, a, d, b, e)
        if p and all(p in s.figure.between(*cevian) for cevian in ((a, d), (b, e), (c, f))):
            if d in s.figure.between(b, c):
                yield p, (a, b, c), (d, e, f)


@ceva.rule("van Aubel's theorem")
def van_aubel(s: State) -> Conclusions:
    for p, triangle, feet in meeting_inside(s):
        for (a, b, c), (d, e, f) in zip(rotations(triangle), rotations(feet)):
            ratios = length(a, p) / length(p, d), length(a, f) / length(f, b), length(a, e) / length(e, c)
            if s.checking or sum(map(s.nearly_known, ratios)) == 2 or s.claim is not None:
                yield Equation(ratios[0], ratios[1] + ratios[2]), ()


@ceva.rule("the parts of three cevians beyond their common point are shares that add up to 1")
def shares(s: State) -> Conclusions:
    """PD/AD is the share of △PBC in △ABC."""
    for p, triangle, feet in meeting_inside(s):
        ratios = [length(p, foot) / length(vertex, foot) for vertex, foot in zip(triangle, feet)]
        if s.checking or sum(map(s.nearly_known, ratios)) == 2 or s.claim is not None:
            yield Equation(total(ratios), 1), ()


def gives_a_length(s: State, *lengths: Value) -> bool:
    """Whether one unknown is left, or one beside the figure's scale. A statement to prove may need it anyway."""
    unknowns = s.algebra.count_unknowns(*lengths)
    if s.checking or s.claim is not None or unknowns == 1:
        return True
    return unknowns == 2 and all(s.known(one) is None for one in lengths)


@stewart.rule("Apollonius' theorem on the length of a median")
def median(s: State) -> Conclusions:
    for a, b, c, d in cevians(s):
        ab, ac, ad, bd = length(a, b), length(a, c), length(a, d), length(b, d)
        halves = equal_lengths(s, b, d, d, c)
        if halves and (gives_a_length(s, ab, ac, ad, bd) or s.nearly_known(ab, ac, ad, bd, unknowns=2)):
            yield Equation(ab**2 + ac**2, 2 * ad**2 + 2 * bd**2), [halves]


@stewart.rule("length of an angle bisector")
def bisector(s: State) -> Conclusions:
    for a, b, c, d in cevians(s):
        ab, ac, ad, bd, dc = length(a, b), length(a, c), length(a, d), length(b, d), length(d, c)
        if (halves := equal_angles(s, (b, a, d), (d, a, c))) and gives_a_length(s, ab, ac, ad, bd, dc):
            yield Equation(ad**2, ab * ac - bd * dc), [halves]


@stewart.rule("Stewart's theorem")
def any_cevian(s: State) -> Conclusions:
    for a, b, c, d in cevians(s):
        ab, ac, ad, bd, dc = length(a, b), length(a, c), length(a, d), length(b, d), length(d, c)
        is_wanted = s.nearly_known(ab, ac, ad, bd, dc, unknowns=1) and not s.right_angle(a, d, b)
        if s.checking or (is_wanted and gives_a_length(s, ab, ac, ad, bd, dc)):
            yield Equation(ab**2 * dc + ac**2 * bd, length(b, c) * (ad**2 + bd * dc)), ()


@stewart.rule("the squares of a parallelogram's diagonals add up to those of its sides")
def parallelogram_law(s: State) -> Conclusions:
    for fact in s.related("parallelogram"):
        a, b, c, d = fact.parts
        ab, bc, ac, bd = length(a, b), length(b, c), length(a, c), length(b, d)
        if ac in s.mentioned and bd in s.mentioned:
            yield Equation(ac**2 + bd**2, 2 * ab**2 + 2 * bc**2), [fact]


@stewart.rule("the squared distances to opposite corners of a rectangle have equal sums")
def british_flag(s: State) -> Conclusions:
    for fact in s.related("rectangle"):
        for p in s.figure.points:
            if p not in fact.parts and all(length(p, corner) in s.mentioned for corner in fact.parts):
                pa, pb, pc, pd = (length(p, corner) for corner in fact.parts)
                yield Equation(pa**2 + pc**2, pb**2 + pd**2), [fact]
