"""The constructions that begin a figure: shapes, all of whose points are new."""

from __future__ import annotations

import numpy as np

from geokit import geometry
from geokit.engine.constructions.construction import Places, construction
from geokit.engine.constructions.loci import Array, Chance, unit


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
    return a, b, b + 1j * (b - a), a + 1j * (b - a)


@construction("eq_quadrangle a b c d", "cong a d b c, line a b, line c d")
def quadrangle_with_equal_sides(chance: Chance) -> Places:
    a, b, c, d = quadrangle(chance)
    return a, b, c, a + unit(d - a) * abs(c - b)


@construction("eqdia_quadrangle a b c d", "cong a c b d, line a b, line b c, line c d, line d a")
def quadrangle_with_equal_diagonals(chance: Chance) -> Places:
    a, b, c, d = quadrangle(chance)
    return a, b, c, b + unit(d - b) * abs(c - a)
