"""Second thoughts: when the engine finds that a reading contradicts itself, try the next likeliest ones."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

from geokit.engine import clock, start
from geokit.language import LanguageError
from geokit.language.repair import is_goal
from geokit.parsing.english import parse_text
from geokit.parsing.image.attachment import NOTHING, Attached, Ranking
from geokit.problem import Problem, ProblemError
from geokit.search.base import OutOfTries, Search
from geokit.search.baselines import saturate
from geokit.theorems import select

TRIES = 150  # these end a check alike on every machine
SECONDS = 2.0  # only a backstop
MISCOUNTED = 0.05  # the odds that a mark has a stroke more or fewer than was counted


def verdict(problem: Problem) -> str:
    """What the engine makes of a reading with its English: "contradictory", "solved" or "open"."""
    try:
        problem = replace(problem, literals=(*problem.literals, *_stated(problem)))
        deadline = perf_counter() + SECONDS
        first = start(problem, deadline=deadline)
        state = saturate(Search(problem, first, select(None), TRIES, deadline), first)
    except (ProblemError, LanguageError, OutOfTries, TimeoutError):
        clock.check()  # the caller's own deadline ends the reading
        return "open"
    if state.conflict is not None:
        return "contradictory"
    return "solved" if state.solved else "open"


def _stated(problem: Problem) -> list[str]:
    """The literals of the English, always with a goal."""
    stated = []
    if problem.text.strip():
        stated = [found.literal for found in parse_text(problem.text, problem).literals]
    if not any(map(is_goal, stated)):
        stated.append("Find(unasked)")
    return stated


def revisions(attached: list[Attached], rankings: list[Ranking]) -> list[tuple[float, list[Attached]]]:
    """The readings that differ in one label or mark, with their odds against this one, the likeliest first."""
    found = []
    for n, (one, ranking) in enumerate(zip(attached, rankings)):
        for odds, other in _alternatives(one, ranking):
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


def _alternatives(one: Attached, ranking: Ranking) -> Iterator[tuple[float, Attached]]:
    """Another target, another text or another count of strokes, each with its odds."""
    item = one.item
    for target, probability in ranking[:4]:
        if target != one.target:
            yield probability / max(one.probability, 1e-6), Attached(item, target, probability)
    if one.target == NOTHING:
        return
    if item.label and one.target.kind != "point":
        for text, probability in item.label.others[:3]:
            label = item.label.reread(text)
            if label.value not in ("", item.label.value):
                yield probability, Attached(replace(item, label=label), one.target, probability)
    elif item.symbol.kind in ("tick", "arc"):
        for strokes in (item.symbol.strokes - 1, item.symbol.strokes + 1):
            if strokes:
                symbol = replace(item.symbol, strokes=strokes)
                yield MISCOUNTED, replace(one, item=replace(item, symbol=symbol))
