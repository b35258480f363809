"""What tells one arrangement from another, in words: "D lies between B and C"."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations

import numpy as np

from geokit.engine.model.families import Family
from geokit.engine.model.measuring import Array, Model
from geokit.engine.proof.notation import write, write_value
from geokit.engine.statements import rotations
from geokit.geometry.tolerances import FLAT

MOST_SAID = 3


@lru_cache(maxsize=16)
def features(family: Family) -> dict[str, Array]:
    """Each thing that is true of some of the models and not of all, with which those are. The plainest are first."""
    found = {words: truth + np.zeros(len(family), dtype=bool) for words, truth in _features(family)}
    return {words: truth for words, truth in found.items() if truth.any() and not truth.all()}


def _features(family: Family) -> Iterator[tuple[str, Array]]:
    figure, model = family.reading.figure, family.model

    def sides(a: str, b: str, p: str, q: str) -> Array:
        """Positive if p and q are on one side of ab, negative if on opposite sides, and 0 if one is on it."""
        first, second = (model.turn(a, b, a, point).imag for point in (p, q))
        return np.where(np.minimum(abs(first), abs(second)) > FLAT, first * second, 0)

    for line in figure.lines:
        for a, point, b in permutations(sorted(line), 3):
            if a < b:
                yield f"{point} lies between {a} and {b}", model.turn(a, point, point, b).real > 0
    for circle in figure.circles:
        for a, point, b in permutations(sorted(circle.points), 3):
            if a < b:
                side = sides(a, b, point, circle.centre)
                yield f"{point} is on the minor arc {a}{b}", side < 0
                yield f"{point} is on the major arc {a}{b}", side > 0
    for vertex, a, b in figure.corners:
        yield from _acute_or_obtuse(model, a, vertex, b)
    chords = [pair for circle in figure.circles for pair in combinations(sorted(circle.points), 2)]
    for a, *inner, b in dict.fromkeys([*figure.lines, *chords]):
        near = {point for own in (a, *inner, b) for point in figure.neighbours.get(own, ())}
        near.update(*((c.centre, *c.points) for c in figure.circles if {a, b} <= {*c.points}))
        for p, q in combinations(sorted(near - {a, *inner, b}), 2):
            side = sides(a, b, p, q)
            yield f"{p} and {q} are on the same side of {a}{b}", side > 0
            yield f"{p} and {q} are on opposite sides of {a}{b}", side < 0


def _acute_or_obtuse(model: Model, a: str, vertex: str, b: str) -> Iterator[tuple[str, Array]]:
    a, b = sorted((a, b))  # as the angle is named everywhere else
    cosine = model.turn(vertex, a, vertex, b).real
    yield f"∠{a}{vertex}{b} is acute", cosine > FLAT
    yield f"∠{a}{vertex}{b} is obtuse", cosine < -FLAT


def _comparisons(family: Family) -> Iterator[tuple[str, Array]]:
    """Where the arrangement is the same, the cases are roots of an equation."""
    model = family.model
    for quantity in family.mentioned:
        if quantity.kind == "variable":
            yield f"{write_value(quantity)} is positive", model.evaluate(quantity) > 0
            yield f"{write_value(quantity)} is negative", model.evaluate(quantity) < 0
    for polygon in family.reading.figure.drawing.polygons:
        for a, b, c in zip(polygon, polygon[1:] + polygon, polygon[2:] + polygon):
            yield f"{a}{b} is longer than {b}{c}", model.span(a, b) > model.span(b, c) * (1 + FLAT)
            yield f"{a}{b} is shorter than {b}{c}", model.span(a, b) < model.span(b, c) * (1 - FLAT)
    for vertex in family.reading.figure.rays:
        for a, b in family.reading.figure.angles_at(vertex):
            yield from _acute_or_obtuse(model, a, vertex, b)


def alike(family: Family, number: int) -> Array:
    """Which models have the arrangement of this one."""
    agreement = [truth == truth[number] for truth in features(family).values()]
    return np.all([np.ones(len(family), dtype=bool), *agreement], axis=0)


def most_usual(family: Family, members: Array) -> int:
    """The model that a person would draw: the roomiest of those whose triangles are acute, if any are."""
    obtuse = np.zeros(len(family))
    for triangle in family.reading.figure.drawing.polygons:
        for a, vertex, b in rotations(triangle) if len(triangle) == 3 else ():
            obtuse += family.model.turn(vertex, a, vertex, b).real < -FLAT
    return int(np.where(members, obtuse, np.inf).argmin())


def describe(family: Family, number: int, own: Array) -> str:
    """What is true of a model, and of most that are `own`, but of none of the others."""
    said = family.choice
    if family.supposed:
        said.append(write(family.supposed))
    others = ~own
    known = features(family) | dict(_comparisons(family))
    true = {words: truth for words, truth in known.items() if truth[number]}
    for _ in range(MOST_SAID):
        merits = {words: (others & ~truth).sum() * truth[own].mean() ** 3 for words, truth in true.items()}
        best = max(merits, key=merits.__getitem__, default="")
        if not merits.get(best):
            break
        said.append(best)
        others &= true[best]
    return " and ".join(said)


def fitting_case(family: Family, case: str, siblings: list[Family]) -> Array:
    """Which models a case is true of, as `describe` words it. Words that it never uses rule nothing out."""

    def says(words: str) -> bool:
        return f" and {words} and " in f" and {case} and "

    fits = np.ones(len(family), dtype=bool)
    if case:
        for words, truth in (*_features(family), *_comparisons(family)):
            if says(words):
                fits &= truth
    return fits & all(words in family.choice for other in siblings for words in other.choice if says(words))


def vocabulary(family: Family) -> list[str]:
    """All that `describe` can say of its models."""
    return [*family.choice, *(words for words, _ in (*_features(family), *_comparisons(family)))]
