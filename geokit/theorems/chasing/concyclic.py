"""Points on a circle that may not be drawn, and points that are equally far from another."""

from collections.abc import Iterator
from itertools import combinations, permutations

from geokit.engine import Conclusions, Equation, State, Theorem
from geokit.engine.chasing import same
from geokit.engine.criteria import wanted
from geokit.engine.state import perpendicular
from geokit.engine.statements import concyclic
from geokit.theorems.chasing.patterns import equidistant, in_line, inscribed, is_in_line, is_open

concyclic_points = Theorem(
    "concyclic_points",
    "Concyclic points",
    "Four points are on a circle just when two of them see the other two at equal angles from one side, or at "
    "supplementary angles from opposite sides.",
    cost=4,
    chases=True,
)
equidistant_points = Theorem(
    "equidistant_points",
    "Equidistant points",
    "A point that is equally far from two others makes equal angles with them and is on their perpendicular "
    "bisector. It is the centre of a circle through a third point that sees them at half its own angle.",
    cost=4,
    chases=True,
)


def views(s: State, a: str, b: str, c: str, d: str) -> list[tuple[str, str, str, str, float]]:
    """Three ways to pick a chord and two points that see it, each with the fingerprint of the angles' difference."""
    direction = s.chase.direction
    ab_cd = direction(a, b) + direction(c, d)
    ac_bd = direction(a, c) + direction(b, d)
    ad_bc = direction(a, d) + direction(b, c)
    return [(a, b, c, d, ac_bd - ad_bc), (a, c, b, d, ab_cd - ad_bc), (a, d, b, c, ab_cd - ac_bd)]


def is_news(s: State, points: tuple[str, ...], asked: list) -> bool:
    return any(is_open(s, view[4]) for view in views(s, *points)) or concyclic(*points) in asked


@concyclic_points.rule("points that are equally far from one point are concyclic")
def about_a_centre(s: State) -> Conclusions:
    asked = wanted(s)
    for centre, points in s.figure.coincidences.fans:
        for first, *others in combinations(points, 4):
            known = all(same(s.chase.span(centre, first), s.chase.span(centre, other)) for other in others)
            if known and is_news(s, (first, *others), asked):
                yield concyclic(first, *others), [equidistant(centre, first, other) for other in others]


@concyclic_points.rule("converse of the inscribed angle theorem")
def from_angles(s: State) -> Conclusions:
    asked = wanted(s)
    for circle in s.figure.coincidences.circles:
        for points in combinations(circle, 4):
            known = [view[:4] for view in views(s, *points) if same(view[4])]
            if known and (len(known) < 3 or is_news(s, points, asked)) and not s.figure.is_flat(*points[:3]):
                yield concyclic(*points), [inscribed(s, *known[0])]


@concyclic_points.rule("inscribed angles on one chord are equal or supplementary")
def to_angles(s: State) -> Conclusions:
    for fact in s.related("concyclic"):
        for a, b, p, q, difference in views(s, *fact.parts):
            if is_open(s, difference):
                yield inscribed(s, a, b, p, q), [fact]


def apexes(s: State) -> Iterator[tuple[str, str, str, float, float]]:
    """(o, a, b, ...): a triangle with OA = OB in the model, and by how much its legs and its base angles differ."""
    chase = s.chase
    for o, points in s.figure.coincidences.fans:
        for a, b in combinations(points, 2):
            legs = chase.span(o, a) - chase.span(o, b)
            angles = chase.direction(o, a) + chase.direction(o, b) - 2 * chase.direction(a, b)
            if (s.checking or same(legs) != same(angles)) and not s.figure.is_flat(o, a, b):
                yield o, a, b, legs, angles


@equidistant_points.rule("a point that is equally far from two others makes equal angles with them")
def base_angles(s: State) -> Conclusions:
    for o, a, b, legs, _ in apexes(s):
        if same(legs):
            yield Equation(s.angle(o, a, b), s.angle(o, b, a)), [equidistant(o, a, b)]


@equidistant_points.rule("a point that makes equal angles with two others is equally far from them")
def legs(s: State) -> Conclusions:
    for o, a, b, _, angles in apexes(s):
        if same(angles):
            yield equidistant(o, a, b), [Equation(s.angle(o, a, b), s.angle(o, b, a))]


def kites(s: State) -> Iterator[tuple[str, str, str, str, bool, float]]:
    """(p, q, a, b, ...): PA = PB is known; whether QA = QB is, and the fingerprint of PQ against AB."""
    chase = s.chase
    axes: dict[tuple[str, str], dict[str, bool]] = {}
    for o, points in s.figure.coincidences.fans:
        for a, b in combinations(points, 2):
            axes.setdefault((a, b), {})[o] = same(chase.span(o, a), chase.span(o, b))
    for (a, b), known in axes.items():
        for p, q in permutations(known, 2):
            if known[p]:
                yield p, q, a, b, known[q], chase.direction(p, q) - chase.direction(a, b)


@equidistant_points.rule("two points that are equally far from a segment's ends are on its perpendicular bisector")
def perpendicular_bisector(s: State) -> Conclusions:
    for p, q, a, b, known, turn in kites(s):
        if known and p < q and is_open(s, turn):
            yield perpendicular(s.figure, p, q, a, b), [equidistant(p, a, b), equidistant(q, a, b)]


@equidistant_points.rule("each point of a segment's perpendicular bisector is equally far from its ends")
def on_perpendicular_bisector(s: State) -> Conclusions:
    for p, q, a, b, known, turn in kites(s):
        if same(turn) and (s.checking or not known):
            yield equidistant(q, a, b), [equidistant(p, a, b), perpendicular(s.figure, p, q, a, b)]


def third_radii(s: State) -> Iterator[tuple[str, str, str, str]]:
    """(o, a, b, c): OA = OB is known, and C sees AB at half the angle that O does, but OC = OA is not known."""
    span, direction = s.chase.span, s.chase.direction
    for o, points in s.figure.coincidences.fans:
        for a, b in combinations(points, 2):
            if not same(span(o, a), span(o, b)):
                continue
            central = direction(o, b) - direction(o, a)
            for c in points:
                is_new = c not in (a, b) and is_open(s, span(o, c) - span(o, a))
                if is_new and same(central, 2 * (direction(c, b) - direction(c, a))):
                    yield o, a, b, c


@equidistant_points.rule("the midpoint of a hypotenuse is equally far from the three vertices")
def middle_of_hypotenuse(s: State) -> Conclusions:
    for o, a, b, c in third_radii(s):
        if s.figure.is_flat(a, o, b) and is_in_line(s, a, o, b):
            yield equidistant(o, c, a), [equidistant(o, a, b), Equation(s.angle(a, c, b), 90), *in_line(s, a, o, b)]


@equidistant_points.rule("a point that sees a chord at half its central angle is on the circle")
def half_the_central_angle(s: State) -> Conclusions:
    for o, a, b, c in third_radii(s):
        major = s.figure.same_side(a, b, o, c)
        if major is not None:
            twice = 2 * s.angle(a, c, b)
            central = Equation(s.angle(a, o, b), twice if major else 360 - twice)
            yield equidistant(o, c, a), [equidistant(o, a, b), central]


@equidistant_points.rule("the perpendicular bisectors of two chords meet at the centre")
def two_chords(s: State) -> Conclusions:
    span = s.chase.span
    for o, points in s.figure.coincidences.fans:
        chords = [(a, b) for a, b in combinations(points, 2) if same(span(o, a), span(o, b))]
        for (a, b), (c, d) in combinations(chords, 2):
            if not ({a, b}.isdisjoint((c, d)) and is_open(s, span(o, a) - span(o, c))):
                continue
            if same(views(s, a, b, c, d)[0][4]) and not s.figure.seem_parallel(a, b, c, d):
                yield equidistant(o, a, c), [equidistant(o, a, b), equidistant(o, c, d), inscribed(s, a, b, c, d)]
