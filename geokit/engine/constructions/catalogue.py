"""The constructions. Each says what is then given, and where its new points are: on a locus, or at certain places."""

from __future__ import annotations

from collections.abc import Callable
from inspect import signature
from typing import Any, NamedTuple

import numpy as np

from geokit import geometry
from geokit.engine.constructions.loci import Array, Chance, Circle, Line, Locus, crossings, reflection, unit

Places = tuple[Array, ...]


class Construction(NamedTuple):
    arguments: tuple[str, ...]  # in the order in which a statement lists them
    inputs: tuple[str, ...]  # what `place` takes: the old points, and perhaps `degrees` and `chance`
    facts: tuple[str, ...]
    place: Callable[..., Any]

    @property
    def new(self) -> tuple[str, ...]:
        return tuple(name for name in self.arguments if name not in self.inputs)

    @property
    def is_a_locus(self) -> bool:
        """Only then can a second construction place the same point."""
        return self.place.__annotations__["return"] == "Locus"


CONSTRUCTIONS: dict[str, Construction] = {}


def construction(usage: str, facts: str = "") -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """`usage` is its name and arguments. Those that the function does not take are the new points, which it returns."""
    names, *arguments = usage.split()

    def register(place: Callable[..., Any]) -> Callable[..., Any]:
        stated = tuple(filter(None, facts.split(", ")))
        for name in names.split("|"):
            CONSTRUCTIONS[name] = Construction(tuple(arguments), tuple(signature(place).parameters), stated, place)
        return place

    return register


# Shapes of new points.


def _convex(chance: Chance, count: int) -> Places:
    turns = (np.exp(2j * np.pi * (number + chance.between(-0.35, 0.35)) / count) for number in range(count))
    return tuple(chance.between(4, 5.5) * turn for turn in turns)


@construction("free a")
def free(chance: Chance) -> Array:
    return chance.point()


@construction("segment a b", "line a b")
def segment(chance: Chance) -> Places:
    return _convex(chance, 2)


@construction("triangle a b c", "triangle a b c")
def triangle(chance: Chance) -> Places:
    return _convex(chance, 3)


@construction("quadrangle a b c d", "line a b, line b c, line c d, line d a")
def quadrangle(chance: Chance) -> Places:
    return _convex(chance, 4)


@construction("pentagon a b c d e", "line a b, line b c, line c d, line d e, line e a")
def pentagon(chance: Chance) -> Places:
    return _convex(chance, 5)


@construction("iso_triangle a b c", "triangle a b c, cong a b a c")
def isosceles_triangle(chance: Chance) -> Places:
    b, c = segment(chance)
    return b + (c - b) * (0.5 + 1j * chance.between(0.2, 1.6)), b, c


@construction("r_triangle a b c", "triangle a b c, perp a b a c")
def right_triangle(chance: Chance) -> Places:
    a, b = segment(chance)
    return a, b, a + 1j * (b - a) * chance.between(0.3, 2)


@construction("risos a b c", "triangle a b c, perp a b a c, cong a b a c")
def right_isosceles_triangle(chance: Chance) -> Places:
    a, b = segment(chance)
    return a, b, a + 1j * (b - a)


@construction("ieq_triangle a b c", "triangle a b c, cong a b b c, cong b c c a")
def equilateral_triangle(chance: Chance) -> Places:
    a, b = segment(chance)
    return a, b, a + (b - a) * geometry.polar(1, 60)


@construction("triangle12 a b c", "triangle a b c, rconst a b a c 1 2")
def triangle_with_a_doubled_side(chance: Chance) -> Places:
    a, b = segment(chance)
    return a, b, a + 2 * (b - a) * np.exp(1j * chance.between(0.4, 2.6))


@construction("trapezoid a b c d", "para a b c d, line b c, line d a")
def trapezoid(chance: Chance) -> Places:
    a, b, c = triangle(chance)
    return a, b, c, c + (a - b) * chance.between(0.3, 1.6)


@construction("eq_trapezoid a b c d", "para a b c d, cong a d b c")
def isosceles_trapezoid(chance: Chance) -> Places:
    a, b = segment(chance)
    inward, upward = chance.between(-0.3, 0.4), chance.between(0.3, 1.2)
    return a, b, b + (b - a) * (1j * upward - inward), a + (b - a) * (1j * upward + inward)


@construction("r_trapezoid a b c d", "para a b c d, perp a b a d, line b c")
def right_trapezoid(chance: Chance) -> Places:
    a, b, d = right_triangle(chance)
    return a, b, d + (b - a) * chance.between(0.3, 1.6), d


@construction("rectangle a b c d", "perp a b b c, para a b c d, para a d b c")
def rectangle(chance: Chance) -> Places:
    a, b, d = right_triangle(chance)
    return a, b, b + d - a, d


@construction("isquare a b c d", "perp a b b c, cong a b b c, para a b c d, para a d b c")
def new_square(chance: Chance) -> Places:
    a, b = segment(chance)
    return a, b, *square(a, b)


@construction("eq_quadrangle a b c d", "cong a d b c, line a b, line c d")
def quadrangle_with_equal_sides(chance: Chance) -> Places:
    a, b, c, d = quadrangle(chance)
    return a, b, c, a + unit(d - a) * abs(c - b)


@construction("eqdia_quadrangle a b c d", "cong a c b d, line a b, line b c, line c d, line d a")
def quadrangle_with_equal_diagonals(chance: Chance) -> Places:
    a, b, c, d = quadrangle(chance)
    return a, b, c, b + unit(d - b) * abs(c - a)


# A point on a line or a circle.


@construction("on_line x a b", "coll a x b")
def on_line(a: Array, b: Array) -> Locus:
    return Line(a, b - a)


@construction("on_opline x a b", "coll x a b")
def on_opposite_ray(a: Array, b: Array) -> Locus:
    return Line(a, a - b, is_ray=True)


@construction("on_pline x a b c", "para a x b c")
def on_parallel(a: Array, b: Array, c: Array) -> Locus:
    return Line(a, c - b)


@construction("on_tline x a b c", "perp a x b c")
def on_perpendicular(a: Array, b: Array, c: Array) -> Locus:
    return Line(a, 1j * (c - b))


@construction("on_bline x a b", "cong x a x b")
def on_perpendicular_bisector(a: Array, b: Array) -> Locus:
    return Line((a + b) / 2, 1j * (b - a))


@construction("lc_tangent x a o", "perp a x a o")
def on_tangent(a: Array, o: Array) -> Locus:
    return on_perpendicular(a, a, o)


@construction("angle_bisector x a b c", "eqangle b a b x b x b c")
def on_bisector(a: Array, b: Array, c: Array) -> Locus:
    return Line(b, (a - b) * np.sqrt(unit((c - b) / (a - b))))


@construction("angle_mirror x a b c", "eqangle b a b c b c b x")
def on_mirrored_arm(a: Array, b: Array, c: Array) -> Locus:
    return on_line(b, reflection(a, b, c))


@construction("on_aline x a b c d e", "eqangle a x a b d c d e")
def on_copied_arm(a: Array, b: Array, c: Array, d: Array, e: Array) -> Locus:
    return Line(a, (b - a) * unit((c - d) / (e - d)))


@construction("s_angle a b x degrees", "angle a b x degrees")
def on_turned_arm(a: Array, b: Array, degrees: float) -> Locus:
    return Line(b, (a - b) * geometry.polar(1, degrees), is_ray=True)


@construction("on_circle x o a", "radii o x a")
def on_circle(o: Array, a: Array) -> Locus:
    return Circle(o, abs(a - o))


@construction("eqdistance x a b c", "cong a x b c")
def at_a_distance(a: Array, b: Array, c: Array) -> Locus:
    return Circle(a, abs(c - b))


@construction("on_dia x a b", "perp x a x b")
def on_circle_with_diameter(a: Array, b: Array) -> Locus:
    return on_circle((a + b) / 2, a)


@construction("on_circum x a b c", "cyclic a b c x")
def on_circumcircle(a: Array, b: Array, c: Array) -> Locus:
    return on_circle(geometry.circumcentre(a, b, c), a)


@construction("eqangle3 x a b d e f", "eqangle x a x b d e d f")
def seeing_at_an_angle(a: Array, b: Array, d: Array, e: Array, f: Array) -> Locus:
    central = unit((f - d) / (e - d)) ** 2
    return on_circle((b - central * a) / (1 - central), a)


@construction("on_aline2 x a b e d f", "eqangle x a x b d e d f")
def seeing_as_the_middle_point_does(a: Array, b: Array, d: Array, e: Array, f: Array) -> Locus:
    return seeing_at_an_angle(a, b, d, e, f)


# One point.


def _meet(first: Locus, second: Locus) -> Array:
    return crossings(first, second)[0]


@construction("midpoint x a b", "midp x a b")
def midpoint(a: Array, b: Array) -> Array:
    return (a + b) / 2


@construction("mirror x a b", "midp b a x")
def mirrored_in_a_point(a: Array, b: Array) -> Array:
    return 2 * b - a


@construction("reflect x a b c", "cong b a b x, cong c a c x")
def mirrored_in_a_line(a: Array, b: Array, c: Array) -> Array:
    return reflection(a, b, c)


@construction("foot x a b c", "coll b x c, perp a x b c")
def foot(a: Array, b: Array, c: Array) -> Array:
    return geometry.foot(a, b, c)


@construction("circle|circumcenter x a b c", "radii x a b, radii x b c")
def circumcentre(a: Array, b: Array, c: Array) -> Array:
    return geometry.circumcentre(a, b, c)


@construction("orthocenter x a b c", "perp a x b c, perp b x c a")
def orthocentre(a: Array, b: Array, c: Array) -> Array:
    return a + b + c - 2 * circumcentre(a, b, c)


BISECTORS = "eqangle a b a i a i a c, eqangle b c b i b i b a"
CONTACTS = "coll b x c, perp i x b c, coll c y a, perp i y c a, coll a z b, perp i z a b"
MIDPOINTS = "midp x b c, midp y c a, midp z a b"


@construction("incenter i a b c", BISECTORS)
def incentre(a: Array, b: Array, c: Array) -> Array:
    return geometry.incentre(a, b, c)


@construction("excenter i a b c", BISECTORS)
def excentre(a: Array, b: Array, c: Array) -> Array:
    inner = incentre(a, b, c)
    return _meet(on_line(a, inner), on_tangent(b, inner))


@construction("parallelogram a b c x", "para a b c x, para a x b c")
def parallelogram(a: Array, b: Array, c: Array) -> Array:
    return a + c - b


@construction("shift x b c d", "cong x b c d, cong x c b d")
def shifted(b: Array, c: Array, d: Array) -> Array:
    return b + c - d


@construction("psquare x a b", "cong a x a b, perp a x a b")
def turned_left(a: Array, b: Array) -> Array:
    return a + 1j * (b - a)


@construction("nsquare x a b", "cong a x a b, perp a x a b")
def turned_right(a: Array, b: Array) -> Array:
    return a - 1j * (b - a)


@construction("eq_triangle x b c", "cong x b b c, cong x c b c")
def apex(b: Array, c: Array, chance: Chance) -> Array:
    return b + (c - b) * np.exp(1j * np.pi / 3 * chance.sign())


@construction("eqangle2 x a b c", "eqangle a b a x c x c b")
def at_equal_angles(a: Array, b: Array, c: Array, chance: Chance) -> Array:
    turn = chance.turn()
    return _meet(Line(a, (b - a) * turn), Line(c, (b - c) / turn))


@construction("intersection_ll x a b c d", "coll a x b, coll c x d")
def line_and_line(a: Array, b: Array, c: Array, d: Array) -> Array:
    return geometry.meet(a, b, c, d)


@construction("intersection_lp x a b c d e", "coll a x b, para c x d e")
def line_and_parallel(a: Array, b: Array, c: Array, d: Array, e: Array) -> Array:
    return _meet(on_line(a, b), on_parallel(c, d, e))


@construction("intersection_lt x a b c d e", "coll a x b, perp c x d e")
def line_and_perpendicular(a: Array, b: Array, c: Array, d: Array, e: Array) -> Array:
    return _meet(on_line(a, b), on_perpendicular(c, d, e))


@construction("intersection_pp x a b c d e f", "para a x b c, para d x e f")
def two_parallels(a: Array, b: Array, c: Array, d: Array, e: Array, f: Array) -> Array:
    return _meet(on_parallel(a, b, c), on_parallel(d, e, f))


@construction("intersection_tt x a b c d e f", "perp a x b c, perp d x e f")
def two_perpendiculars(a: Array, b: Array, c: Array, d: Array, e: Array, f: Array) -> Array:
    return _meet(on_perpendicular(a, b, c), on_perpendicular(d, e, f))


@construction("intersection_lc x a o b", "coll a x b, radii o x b")
def line_and_circle(a: Array, o: Array, b: Array) -> Array:
    return 2 * foot(o, a, b) - b


@construction("intersection_cc x o w a", "radii o x a, radii w x a")
def two_circles(o: Array, w: Array, a: Array) -> Array:
    return reflection(a, o, w)


# Several points.


@construction("square a b x y", "perp a b b x, cong a b b x, para a b x y, para a y b x")
def square(a: Array, b: Array) -> Places:
    return turned_right(b, a), turned_left(a, b)


def _contacts(i: Array, a: Array, b: Array, c: Array) -> Places:
    return foot(i, b, c), foot(i, c, a), foot(i, a, b), i


@construction("incenter2 x y z i a b c", f"{BISECTORS}, {CONTACTS}")
def incircle(a: Array, b: Array, c: Array) -> Places:
    return _contacts(incentre(a, b, c), a, b, c)


@construction("excenter2 x y z i a b c", f"{BISECTORS}, {CONTACTS}")
def excircle(a: Array, b: Array, c: Array) -> Places:
    return _contacts(excentre(a, b, c), a, b, c)


@construction("centroid x y z i a b c", f"{MIDPOINTS}, coll a i x, coll b i y")
def centroid(a: Array, b: Array, c: Array) -> Places:
    return midpoint(b, c), midpoint(c, a), midpoint(a, b), (a + b + c) / 3


@construction("ninepoints x y z i a b c", f"{MIDPOINTS}, radii i x y, radii i y z")
def nine_point_circle(a: Array, b: Array, c: Array) -> Places:
    x, y, z, _ = centroid(a, b, c)
    return x, y, z, circumcentre(x, y, z)


@construction("trisegment x y a b", "midp x a y, midp y x b")
def thirds_of_a_segment(a: Array, b: Array) -> Places:
    return (2 * a + b) / 3, (a + 2 * b) / 3


@construction("trisect x y a b c", "coll a x c, coll a y c, eqangle b a b x b x b y, eqangle b x b y b y b c")
def thirds_of_an_angle(a: Array, b: Array, c: Array) -> Places:
    third = unit((c - b) / (a - b)) ** (1 / 3)
    return tuple(_meet(on_line(a, c), Line(b, (a - b) * third**count)) for count in (1, 2))


@construction("tangent x y a o b", "radii o x b, perp a x o x, radii o y b, perp a y o y")
def tangents(a: Array, o: Array, b: Array) -> Places:
    return tuple(crossings(on_circle(o, b), on_circle_with_diameter(a, o)))


FIRST_TANGENT = "radii o x a, radii w y b, perp o x x y, perp w y x y"


@construction("cc_tangent x y z i o a w b", f"{FIRST_TANGENT}, radii o z a, radii w i b, perp o z z i, perp w i z i")
def common_tangents(o: Array, a: Array, w: Array, b: Array) -> Places:
    """The outer ones."""
    r, s = abs(a - o), abs(b - w)
    turn = np.exp(1j * np.arccos((r - s) / abs(w - o)))
    first, second = unit(w - o) * turn, unit(w - o) / turn
    return o + r * first, w + s * first, o + r * second, w + s * second


@construction("cc_tangent0 x y o a w b", FIRST_TANGENT)
def common_tangent(o: Array, a: Array, w: Array, b: Array) -> Places:
    return common_tangents(o, a, w, b)[:2]


@construction("3peq x y z a b c", "coll b z c, coll a x b, coll a y c, midp z x y")
def halved_by_a_side(a: Array, b: Array, c: Array, chance: Chance) -> Places:
    z = on_line(b, c).any_point(chance)
    x = line_and_parallel(a, b, 2 * z - a, a, c)
    return x, 2 * z - x, z


@construction("e5128 x y a b c d", "radii c x b, coll a y b, coll x y d, eqangle a b a d x a x y")
def secant_through_a_tangents_midpoint(a: Array, b: Array, c: Array, d: Array) -> Places:
    """AB touches the circle about C at B, and D is on that circle."""
    y = midpoint(a, b)
    return line_and_circle(y, c, d), y


@construction(
    "2l1c x y z i a b c o",
    "coll a x c, perp i x a c, coll b y c, perp i y b c, radii o z a, coll o i z, radii i x y, radii i y z",
)
def touching_two_lines_and_a_circle(a: Array, b: Array, c: Array, o: Array, chance: Chance) -> Places:
    """Its centre is at a distance t along the bisector at C, where (R − t·sin)² = |C + t·way − O|²."""
    way = unit(unit(a - c) + unit(b - c))
    sine = chance.sign() * abs((way / unit(a - c)).imag)
    radius = abs(a - o)
    leading, half, last = 1 - sine**2, ((c - o) / way).real + radius * sine, abs(c - o) ** 2 - radius**2
    t = (chance.sign() * np.sqrt(half**2 - leading * last) - half) / leading
    i = c + t * way
    return foot(i, a, c), foot(i, b, c), o + (i - o) * radius / (radius - t * sine), i
