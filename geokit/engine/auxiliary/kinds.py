"""The kinds of auxiliary point. `Relation("let", ("M", "midpoint", ("B", "C")))` lets M be the midpoint of BC."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from geokit import geometry
from geokit.engine.constructions import catalogue
from geokit.engine.constructions.loci import Array, reflection, unit
from geokit.engine.statements import Relation, Statement


class Kind(NamedTuple):
    """In `words` and `facts`, x is the new point, and a, b, c and so on are those that it is made from."""

    words: str
    place: Callable[..., Array]  # which gives a figure's mirror image the point's mirror image
    facts: str


def _beyond(a: Array, b: Array, c: Array) -> Array:
    return b + unit(b - a) * abs(c - b)


def _toward(a: Array, b: Array, c: Array) -> Array:
    return b - unit(b - a) * abs(c - b)


def _apex(a: Array, b: Array, c: Array) -> Array:
    return a + (b - a) * np.exp(1j * np.pi / 3 * np.sign(((c - a) / (b - a)).imag))


def _far_apex(a: Array, b: Array, c: Array) -> Array:
    return a + b - _apex(a, b, c)


def _chord_about(a: Array, b: Array, centre: Array) -> Array:
    return catalogue.line_and_circle(b, centre, a)


def _chord_through(a: Array, b: Array, c: Array, d: Array) -> Array:
    return _chord_about(a, b, geometry.circumcentre(a, c, d))


def _common_chord(a: Array, b: Array, c: Array, d: Array, e: Array) -> Array:
    return reflection(a, geometry.circumcentre(a, b, c), geometry.circumcentre(a, d, e))


EQUILATERAL = "cong x a a b, cong x b a b"
KINDS = {
    "midpoint": Kind("the midpoint of {a}{b}", catalogue.midpoint, "coll x a b, cong x a x b"),
    "mirror": Kind("the reflection of {a} in {b}", catalogue.mirrored_in_a_point, "coll x a b, cong b a b x"),
    "foot": Kind("the foot of the perpendicular from {a} to {b}{c}", geometry.foot, "coll x b c, perp a x b c"),
    "reflection": Kind("the reflection of {a} in {b}{c}", reflection, "cong b a b x, cong c a c x"),
    "circumcentre": Kind("the circumcentre of △{a}{b}{c}", geometry.circumcentre, "cong x a x b, cong x a x c"),
    "orthocentre": Kind("the orthocentre of △{a}{b}{c}", catalogue.orthocentre, "perp a x b c, perp b x c a"),
    "incentre": Kind("the incentre of △{a}{b}{c}", geometry.incentre, "halves c a b x, halves a b c x"),
    "parallelogram": Kind(
        "the point that makes {a}{b}{c}{x} a parallelogram", catalogue.parallelogram, "para a b c x, para b c a x"
    ),
    "extension": Kind("on {a}{b} extended, with {b}{x} = {b}{c}", _beyond, "coll x a b, cong b x b c"),
    "cut": Kind("on the ray {b}{a}, with {b}{x} = {b}{c}", _toward, "coll x a b, cong b x b c"),
    "apex": Kind("on {c}'s side of {a}{b}, with △{a}{b}{x} equilateral", _apex, EQUILATERAL),
    "far apex": Kind("across {a}{b} from {c}, with △{a}{b}{x} equilateral", _far_apex, EQUILATERAL),
    "crossing": Kind("where {a}{b} meets {c}{d}", geometry.meet, "coll x a b, coll x c d"),
    "parallel": Kind(
        "where {a}{b} meets the parallel to {d}{e} through {c}", catalogue.line_and_parallel, "coll x a b, para c x d e"
    ),
    "chord": Kind(
        "where {a}{b} again meets the circle about {c} through {a}", _chord_about, "coll x a b, cong c x c a"
    ),
    "circumcircle": Kind("where {a}{b} again meets the circle {a}{c}{d}", _chord_through, "coll x a b, cyclic x a c d"),
    "two circles": Kind(
        "where the circles {a}{b}{c} and {a}{d}{e} meet again", _common_chord, "cyclic x a b c, cyclic x a d e"
    ),
}


def let(name: str, kind: str, points: Iterable[str]) -> Relation:
    return Relation("let", (name, kind, tuple(points)))


def is_let(statement: Statement) -> bool:
    return isinstance(statement, Relation) and statement.kind == "let"


def _roles(definition: Statement) -> dict[str, str]:
    name, _, points = definition[1]  # type: ignore[misc]
    return {"x": name, **dict(zip("abcde", points))}


def in_words(definition: Relation) -> str:
    name, kind, _ = definition.parts
    return f"let {name} be {KINDS[kind].words.format(**_roles(definition))}"


def facts(definition: Relation) -> Iterator[tuple[str, list[str]]]:
    """What is true of the point by its construction: predicates, and their points."""
    roles = _roles(definition)
    for predicate, *letters in map(str.split, KINDS[definition.parts[1]].facts.split(", ")):
        yield predicate, [roles[letter] for letter in letters]


def segments(definition: Relation) -> list[tuple[str, str]]:
    """What is drawn to show the point."""
    name, found = definition.parts[0], []
    for predicate, points in facts(definition):
        if predicate == "coll":
            found += [(name, point) for point in points[1:]]
        elif predicate == "halves":
            found.append((name, points[1]))
        elif predicate != "cyclic":
            found += [(points[0], points[1]), (points[2], points[3])]
    return [ends for ends in dict.fromkeys(found) if name in ends]


def with_points(at: Mapping[str, Array], statements: Iterable[Statement]) -> dict[str, Array]:
    """The places of some points, and of those that the statements add. One that does not exist is not finite."""
    places = dict(at)
    for statement in filter(is_let, statements):
        name, kind, points = statement[1]  # type: ignore[misc]
        if name not in places:
            with np.errstate(all="ignore"):
                place = KINDS[kind].place(*(np.asarray(places[point], dtype=complex) for point in points))
            places[name] = place if np.ndim(place) else complex(place)
    return places
