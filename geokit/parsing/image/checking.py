"""The other ways to read a picture, each with its odds; and the engine's test of whether one is possible at all."""

import math
from collections.abc import Iterator
from dataclasses import replace
from statistics import median
from time import perf_counter

from geokit.engine import State, clock, start
from geokit.language import LanguageError
from geokit.language.repair import is_goal
from geokit.parsing.english import parse_text
from geokit.parsing.image.attachment import NOTHING, Attached, Ranking
from geokit.parsing.image.sketch import FittedSketch
from geokit.parsing.image.targets import Target
from geokit.problem import Problem, ProblemError
from geokit.search.base import OutOfTries, Search
from geokit.search.baselines import saturate
from geokit.theorems import select
from geokit.units import size

TRIES = 150  # these end a check alike on every machine
SECONDS = 2.0  # only a backstop
LOST_POINT = 0.6  # the odds that a decimal point was lost: enough to refuse over, too little to prefer
MISCOUNTED = 0.05  # the odds that a mark has another shape or number of strokes than was found
SURE_SQUARE = 0.7
CLEAR_POINTER = 0.2  # a label is not moved from where its arrow points to a part with lower odds than these


def is_contradictory(problem: Problem, *, thorough: bool = False) -> bool:
    """Whether a reading and its English conflict on the way to the answer or, if `thorough`, anywhere."""
    state = worked_out(problem, thorough=thorough)
    return state is not None and state.conflict is not None


def worked_out(problem: Problem, *, thorough: bool = False) -> State | None:
    """Where the theorems end; None if the problem makes no sense, or they go on too long."""
    try:
        if not any(map(is_goal, problem.literals)):
            problem = replace(problem, literals=(*problem.literals, *_stated(problem, thorough)))
        deadline = perf_counter() + SECONDS
        first = start(problem, deadline=deadline)
        return saturate(Search(problem, first, select(None), TRIES, deadline), first)
    except (ProblemError, LanguageError, OutOfTries, TimeoutError):
        clock.check()  # the caller's own deadline ends the reading
        return None


def _stated(problem: Problem, thorough: bool) -> list[str]:
    """The literals of the English, always with a goal. One that cannot be reached makes the search go on."""
    stated = []
    if problem.text.strip():
        stated = [found.literal for found in parse_text(problem.text, problem).literals]
    givens = [literal for literal in stated if not is_goal(literal)]
    goals = [literal for literal in stated if is_goal(literal) and not thorough]
    return givens + (goals or ["Find(unasked)"])


def revisions(
    attached: list[Attached], rankings: list[Ranking], sketch: FittedSketch
) -> list[tuple[float, list[Attached]]]:
    """The readings that differ in one label or mark, with their odds against this one, the likeliest first."""
    found = []
    scales = _scales(attached, sketch)
    for n, (one, ranking) in enumerate(zip(attached, rankings)):
        for odds, other in (*_alternatives(one, ranking), *_with_a_decimal_point(one, scales)):
            revised = attached.copy()
            revised[n] = other
            for k, rival in enumerate(attached):
                if k != n and rival.clashes(other):  # it moves on to its own next choice
                    options = (Attached(rival.item, *choice) for choice in rankings[k])
                    free = (option for option in options if not any(map(option.clashes, revised)))
                    revised[k] = next(free)
                    odds *= revised[k].probability / rival.probability
            found.append((odds, revised))
    return sorted(found, key=lambda revision: -revision[0])


def _scales(attached: list[Attached], sketch: FittedSketch) -> dict[Target, float]:
    """For each measured segment, the logarithm of how much of its length there is to a pixel."""
    scales = {}
    for one in attached:
        label = one.item.label
        if label and label.number and one.target.kind == "segment" and not one.item.arrows:
            a, b = sketch.points[list(one.target.points)]
            length = label.number * size(label.unit or "cm", "cm")
            scales[one.target] = math.log(length / max(abs(a - b), 1))
    return scales


def _with_a_decimal_point(one: Attached, scales: dict[Target, float]) -> Iterator[tuple[float, Attached]]:
    """A length that is about ten times too long for the drawing may have lost its point."""
    label = one.item.label
    others = [scale for target, scale in scales.items() if target != one.target]
    if not (label and label.value.isdigit() and len(label.value) > 1 and one.target in scales and others):
        return
    if 6 < math.exp(scales[one.target] - median(others)) < 16:
        text = label.text.replace(label.value, f"{label.value[:-1]}.{label.value[-1]}")
        yield LOST_POINT, replace(one, item=replace(one.item, label=label.reread(text)))


def _alternatives(one: Attached, ranking: Ranking) -> Iterator[tuple[float, Attached]]:
    """Another target, another text or another count of strokes, each with its odds."""
    item = one.item
    for target, probability in ranking[:4]:
        odds = probability / max(one.probability, 1e-6)
        if target != one.target and (odds > CLEAR_POINTER or not item.scored):
            yield odds, Attached(item, target, probability)
    if one.target == NOTHING:
        return
    if item.label and one.target.kind != "point":
        for text, probability in item.label.others[:3]:
            label = item.label.reread(text)
            adds_an_unknown = item.label.number is not None and label.number is None  # which would excuse any conflict
            if label.value not in ("", item.label.value) and not adds_an_unknown:
                odds = probability / max(item.symbol.confidence, 0.1)
                yield odds, Attached(replace(item, label=label), one.target, probability)
    elif item.symbol.kind == "right angle" and item.symbol.confidence < SURE_SQUARE:  # it may be a small arc
        yield MISCOUNTED, replace(one, target=NOTHING)
    elif item.symbol.kind in ("tick", "arc"):
        if item.symbol.kind == "arc":  # it may only point at its angle
            yield max(1 - one.probability, MISCOUNTED) / max(one.probability, 0.5), replace(one, target=NOTHING)
        for strokes in (item.symbol.strokes - 1, item.symbol.strokes + 1):
            if strokes:
                symbol = replace(item.symbol, strokes=strokes)
                yield MISCOUNTED, replace(one, item=replace(item, symbol=symbol))
