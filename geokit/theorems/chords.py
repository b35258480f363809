"""Lines that meet a circle: chords, secants and tangents."""

from collections.abc import Iterator
from itertools import combinations
from typing import TypeAlias

from geokit.engine import Conclusions, Equation, Relation, State, Theorem, length
from geokit.engine.figure import Circle
from geokit.theorems.patterns import HALF, either_way, equal_lengths, equality, feet, joined_to, midpoints

Chord: TypeAlias = tuple[Circle, str, str]

tangent_secant = Theorem(
    "tangent_secant",
    "Tangent and secant theorems",
    "A tangent is perpendicular to its radius. From an outside point, tangents are equal, secants have equal "
    "products, and the angle is half the difference of the arcs.",
)
chords = Theorem(
    "chords",
    "Chord theorems",
    "A perpendicular from the centre bisects a chord and its arc. Crossing chords have equal products. "
    "Equal chords have equal arcs and are equally far from the centre.",
)


def tangents(s: State) -> Iterator[tuple[Circle, str, str, Relation]]:
    """(circle, another point of the tangent, the point of contact, premise)"""
    for fact in s.related("tangent"):
        line, name, touch = fact.parts
        for point in line:
            if point != touch:
                yield s.figure.circle(name), point, touch, fact


def secants(s: State, circle: Circle) -> Iterator[tuple[str, str, str]]:
    """(an outside point, the nearer and the farther point at which its line meets the circle)"""
    for a, b in s.figure.chords(circle):
        for point in s.figure.line(a, b):
            if point in circle.points:
                continue
            if a in s.figure.between(point, b):
                yield point, a, b
            elif b in s.figure.between(point, a):
                yield point, b, a


@tangent_secant.rule("a tangent is perpendicular to its radius")
def tangent_and_radius(s: State) -> Conclusions:
    for circle, point, touch, fact in tangents(s):
        if s.figure.line(circle.centre, touch):
            yield Equation(s.angle(circle.centre, touch, point), 90), [fact]


def tangent_pairs(s: State) -> Iterator[tuple[Circle, str, str, str, list[Relation]]]:
    """(circle, p, a, b, premises): the tangents PA and PB."""
    for (circle, p, a, first), (other, q, b, second) in combinations(tangents(s), 2):
        if circle is other and p == q and a != b:
            yield circle, p, a, b, [first, second]


@tangent_secant.rule("tangents from one point are equal")
def equal_tangents(s: State) -> Conclusions:
    for _, p, a, b, premises in tangent_pairs(s):
        yield Equation(length(p, a), length(p, b)), premises


@tangent_secant.rule("the line from the centre bisects the angle between two tangents")
def centre_bisects(s: State) -> Conclusions:
    for circle, p, a, b, premises in tangent_pairs(s):
        if s.figure.line(p, circle.centre):
            for touch in (a, b):
                yield Equation(s.angle(touch, p, circle.centre), HALF * s.angle(a, p, b)), premises


@tangent_secant.rule("the angle between two tangents and their nearer arc are supplementary")
def angle_of_tangents(s: State) -> Conclusions:
    for circle, p, a, b, premises in tangent_pairs(s):
        yield Equation(s.angle(a, p, b) + s.figure.arc(circle, a, b), 180), premises


@tangent_secant.rule("the angle between a tangent and a chord is half its arc")
def tangent_and_chord(s: State) -> Conclusions:
    for circle, point, touch, fact in tangents(s):
        for end in joined_to(s, touch, circle):
            arc = s.figure.arc(circle, touch, end)
            if s.figure.same_side(touch, end, point, circle.centre):  # the angle holds the longer arc
                arc = 360 - arc
            yield Equation(s.angle(point, touch, end), HALF * arc), [fact]


@tangent_secant.rule("a tangent squared is the product of a secant's parts")
def tangent_secant_product(s: State) -> Conclusions:
    for circle, p, touch, fact in tangents(s):
        for q, near, far in secants(s, circle):
            if p == q:
                yield Equation(length(p, touch) ** 2, length(p, near) * length(p, far)), [fact]


@tangent_secant.rule("the angle between a tangent and a secant is half the difference of the arcs")
def tangent_secant_angle(s: State) -> Conclusions:
    arc = s.figure.arc_avoiding
    for circle, p, touch, fact in tangents(s):
        for q, near, far in secants(s, circle):
            if p == q:
                difference = arc(circle, touch, near, far) - arc(circle, touch, far, near)
                yield Equation(s.angle(touch, p, near), HALF * difference), [fact]


def secant_pairs(s: State) -> Iterator[tuple[Circle, str, str, str, str, str]]:
    """(circle, p, a, b, c, d): the secants PAB and PCD."""
    for circle in s.figure.circles:
        for (p, a, b), (q, c, d) in combinations(secants(s, circle), 2):
            if p == q and len({a, b, c, d}) == 4:
                yield circle, p, a, b, c, d


@tangent_secant.rule("secants from one point have equal products")
def secant_products(s: State) -> Conclusions:
    for _, p, a, b, c, d in secant_pairs(s):
        yield Equation(length(p, a) * length(p, b), length(p, c) * length(p, d)), ()


@tangent_secant.rule("the angle between two secants is half the difference of the arcs")
def secant_angle(s: State) -> Conclusions:
    arc = s.figure.arc_avoiding
    for circle, p, a, b, c, d in secant_pairs(s):
        difference = arc(circle, b, a, d) - arc(circle, a, b, c)
        yield Equation(s.angle(a, p, c), HALF * difference), ()


@tangent_secant.rule("a common tangent, the line of centres and the radii make a right triangle")
def common_tangent(s: State) -> Conclusions:
    for first, second in combinations(s.related("tangent"), 2):
        line, one, a = first.parts
        other_line, other, b = second.parts
        if line != other_line or a == b:
            continue
        p, q = s.figure.circle(one), s.figure.circle(other)
        external = s.figure.same_side(a, b, p.centre, q.centre)
        if external is None:
            continue
        across = p.radius - q.radius if external else p.radius + q.radius
        hypotenuse = length(p.centre, q.centre)
        yield Equation(hypotenuse**2, length(a, b) ** 2 + across**2), [first, second]


def all_chords(s: State) -> Iterator[Chord]:
    """Those that are not diameters."""
    for circle in s.figure.circles:
        for a, b in s.figure.chords(circle):
            if not s.figure.is_diameter(circle, a, b):
                yield circle, a, b


@chords.rule("a line from the centre that bisects a chord is perpendicular to it")
def bisector_is_perpendicular(s: State) -> Conclusions:
    for circle, a, b in all_chords(s):
        for middle, halves in midpoints(s, a, b):
            if s.figure.line(circle.centre, middle):
                yield Equation(s.angle(circle.centre, middle, a), 90), [halves]


@chords.rule("a perpendicular from the centre bisects a chord and its arc")
def perpendicular_bisects(s: State) -> Conclusions:
    for circle, a, b in all_chords(s):
        for foot, right in feet(s, circle.centre, s.figure.line(a, b)):
            yield Equation(length(a, foot), length(foot, b)), [right]
            for end in s.figure.line(circle.centre, foot):
                if end in circle.points:
                    yield Equation(s.figure.arc(circle, a, end), s.figure.arc(circle, end, b)), [right]


def crossing_chords(s: State) -> Iterator[tuple[Circle, str, str, str, str, str]]:
    """(circle, p, a, b, c, d): the chords AB and CD cross at P."""
    for circle in s.figure.circles:
        for (a, b), (c, d) in combinations(s.figure.chords(circle), 2):
            for p in s.figure.between(a, b):
                if p in s.figure.between(c, d) and p != circle.centre and c not in s.figure.line(a, b):
                    yield circle, p, a, b, c, d


@chords.rule("crossing chords have equal products")
def chord_products(s: State) -> Conclusions:
    for _, p, a, b, c, d in crossing_chords(s):
        yield Equation(length(a, p) * length(p, b), length(c, p) * length(p, d)), ()


@chords.rule("the angle between crossing chords is half the sum of the arcs")
def chord_angle(s: State) -> Conclusions:
    arc = s.figure.arc_avoiding
    for circle, p, a, b, c, d in crossing_chords(s):
        for e, f in ((c, d), (d, c)):
            arcs = arc(circle, a, b, e) + arc(circle, b, a, f)
            yield Equation(s.angle(a, p, e), HALF * arcs), ()


def chord_pairs(s: State) -> Iterator[tuple[Chord, Chord, Equation]]:
    """Two chords of one circle or of equal circles."""
    for first, second in combinations(all_chords(s), 2):
        if radii := equality(s, first[0].radius, second[0].radius):
            yield first, second, radii


@chords.rule("equal chords have equal arcs")
def arcs_of_equal_chords(s: State) -> Conclusions:
    for first, second, radii in chord_pairs(s):
        if equal := equal_lengths(s, *first[1:], *second[1:]):
            yield Equation(s.figure.arc(*first), s.figure.arc(*second)), [equal, radii]


@chords.rule("equal arcs have equal chords")
def chords_of_equal_arcs(s: State) -> Conclusions:
    for first, second, radii in chord_pairs(s):
        if arcs := equality(s, s.figure.arc(*first), s.figure.arc(*second)):
            yield Equation(length(*first[1:]), length(*second[1:])), [arcs, radii]


@chords.rule("chords are equal just when they are equally far from the centre")
def equidistant_chords(s: State) -> Conclusions:
    for (one, a, b), (other, c, d), radii in chord_pairs(s):
        for m, first in feet(s, one.centre, s.figure.line(a, b)):
            for n, second in feet(s, other.centre, s.figure.line(c, d)):
                sizes = Equation(length(a, b), length(c, d))
                gaps = Equation(length(one.centre, m), length(other.centre, n))
                yield from either_way(s, sizes, gaps, first, second, radii)
