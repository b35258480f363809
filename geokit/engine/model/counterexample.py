"""What a statement's parts measure in a figure of which it is false."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from geokit.engine.figure import centre_of
from geokit.engine.model.families import Family
from geokit.engine.model.measuring import Array, Model
from geokit.engine.proof.notation import is_angle, write_value
from geokit.engine.statements import (
    BOUNDS,
    Equation,
    Quantity,
    Statement,
    Value,
    claim_of,
    length,
    quantities,
    rotations,
)
from geokit.geometry import sides

ROOMIEST = 6  # a family's models come with the most legible first
ENOUGH_TO_COMPARE = 4  # models
LEAST_MISS = 1e-6


def refuting(family: Family) -> Array:
    """Which models are counterexamples. A fit leaves out that a number is whole, and a counterexample may not."""
    false = (family.goals == 0) | _misses_narrowly(family)
    for statement, _ in family.reading.givens:
        if statement[0] == "whole":
            false &= family.model.holds(statement)
    return false


def _misses_narrowly(family: Family) -> bool:
    """A fit's error differs from model to model. A small miss that is the same on all of them is a real one."""
    claim = claim_of(family.reading.goal)
    if not isinstance(claim, Equation) or family.fit != "exact" or len(family) < ENOUGH_TO_COMPARE:
        return False
    with np.errstate(all="ignore"):
        left, right = (family.model.evaluate(side) for side in claim)
        misses = (left - right) / np.maximum(abs(left), family.model.least)
    return bool(np.min(abs(misses)) > max(LEAST_MISS, 1000 * np.ptp(misses)))


def plainest(claim: Statement, model: Model, false: Array) -> int:
    """Of the first few models of which a claim is false, the one where it misses by most, so that the eye sees it."""
    candidates = np.flatnonzero(false)[:ROOMIEST]
    if claim[0] in ("all", "kind of"):
        return int(candidates[0])
    misses = sum(abs(miss) for miss in model.misses(claim)) + np.zeros(len(false))
    return int(candidates[np.nan_to_num(misses[candidates]).argmax()])


def measures(claim: Statement, model: Model, number: int) -> str:
    """In words, for one of a family's models."""

    def own(values: Array) -> Any:
        return np.asarray(values).flat[number if np.size(values) > 1 else 0]

    if claim[0] == "all":
        return measures(next(part for part in claim[1] if not own(model.holds(part))), model, number)  # type: ignore[union-attr]
    digits = 8 if own(model.holds(claim)) else 5  # a narrow miss takes more to show
    found = _measures(claim, model)
    said = [f"{words} {own(size):.{digits}g}{unit}".replace("-", "−") for words, size, unit in found]
    *others, last = dict.fromkeys(said or ["its two sides differ"])
    return f"{', '.join(others)} and {last}" if others else last


Measures = Iterator[tuple[str, Array, str]]  # words, a number and its unit


def _values(model: Model, *values: Value) -> Measures:
    for value in values:
        if any(quantities(value)):
            yield f"{write_value(value)} =", model.evaluate(value), "°" if is_angle(value) else ""


def _between(model: Model, first: tuple[str, ...], second: tuple[str, ...], directed: bool = False) -> Measures:
    (a, *_, b), (c, *_, d) = first, second
    degrees = np.angle(model.turn(a, b, c, d), deg=True) % 180
    if directed:
        yield f"∡({a}{b}, {c}{d}) =", degrees, "°"
    else:
        yield f"the angle between {a}{b} and {c}{d} is", np.minimum(degrees, 180 - degrees), "°"


def _polygon(model: Model, polygon: tuple[str, ...]) -> Measures:
    yield from _values(model, *(length(*side) for side in sides(polygon)))
    yield from _values(model, *(Quantity("angle", turned[:3]) for turned in rotations(polygon)))


def _measures(claim: Statement, model: Model) -> Measures:
    if isinstance(claim, Equation):
        yield from _values(model, *claim)
        return
    match claim:
        case kind, parts if kind in BOUNDS:
            yield from _values(model, *parts)
        case "parallel" | "perpendicular", (first, second):
            yield from _between(model, first, second)
        case "directed angles", (first, second, third, fourth):
            yield from _between(model, first, second, directed=True)
            yield from _between(model, third, fourth, directed=True)
        case "collinear", parts:
            yield from _values(model, *(Quantity("angle", corner) for corner in rotations(parts)))
        case "concyclic", (a, b, c, d):
            yield from _values(model, Quantity("angle", (a, c, b)), Quantity("angle", (a, d, b)))
        case "concurrent", ((a, b), (c, d), (e, f)):
            gap = abs(model.offset(model.crossing(a, b, c, d), e, f))
            yield f"{e}{f} misses the crossing of {a}{b} and {c}{d} by", gap, ""
        case "bisects", ((p, q), (a, b)):
            yield f"{p}{q} misses the midpoint of {a}{b} by", abs(model.offset(model.middle((a, b)), p, q)), ""
        case "touches", ((a, b), name):
            centre = centre_of(name)
            yield f"the distance from {centre} to {a}{b} is", abs(model.offset(model.at[centre], a, b)), ""
            yield from _values(model, Quantity("radius", (name,)))
        case "kind of", ("touching circles", names):
            yield from _values(model, length(*map(centre_of, names)), *(Quantity("radius", (n,)) for n in names))
        case "midpoint", (middle, a, b):
            yield from _values(model, length(a, middle), length(middle, b), length(a, b))
        case "bisector", (a, vertex, b, inner):
            yield from _values(model, *(Quantity("angle", (end, vertex, inner)) for end in (a, b)))
        case "perpendicular bisector", ((p, *_, q), ends):
            yield from _values(model, *(length(point, end) for point in (p, q) for end in ends))
        case "similar" | "congruent", polygons:
            yield from _values(model, *(length(*side) for polygon in polygons for side in sides(polygon)))
        case "kind of", (_, polygon):
            yield from _polygon(model, polygon)
        case _, (str(point), tuple(polygon)):
            yield from _values(model, *(length(point, vertex) for vertex in polygon if vertex != point))
            yield from _values(model, *(length(*side) for side in sides(polygon)))
        case _, polygon:
            yield from _polygon(model, polygon)
