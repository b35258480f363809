"""Second thoughts: when the engine finds that a reading contradicts itself, try the next likeliest ones."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

from geokit.engine import start
from geokit.language import LanguageError
from geokit.parsing.english import parse_text
from geokit.parsing.image.attachment import NOTHING
from geokit.parsing.image.literals import Attached
from geokit.parsing.image.targets import Target
from geokit.problem import Problem, ProblemError
from geokit.search.base import OutOfTries, Search
from geokit.search.baselines import saturate
from geokit.theorems import select

TRIES, SECONDS = 150, 2.0  # the tries end a check alike on every machine; the clock is only a backstop
MISCOUNTED = 0.05  # the odds that a mark has a stroke more or fewer than was counted


def verdict(problem: Problem) -> str:
    """What the engine makes of a reading with its English: "contradictory", "solved" or "open"."""
    try:
        stated = [found.literal for found in parse_text(problem.text, problem).literals] if problem.text.strip() else []
        if not any(literal.startswith("Find") for literal in stated):
            stated.append("Find(unasked)")
        problem, deadline = replace(problem, literals=(*problem.literals, *stated)), perf_counter() + SECONDS
        first = start(problem, deadline=deadline)
        state = saturate(Search(problem, first, select(None), TRIES, deadline), first)
    except (ProblemError, LanguageError, OutOfTries, TimeoutError):
        return "open"
    return "contradictory" if state.conflict is not None else "solved" if state.solved else "open"


def revisions(
    attached: list[Attached], rankings: list[list[tuple[Target, float]]]
) -> list[tuple[float, list[Attached]]]:
    """The readings that differ in one label or mark, with their odds against this one, the likeliest first."""
    found = []
    for n, (one, ranking) in enumerate(zip(attached, rankings)):
        for odds, other in _instead(one, ranking):
            revised = [other if k == n else kept for k, kept in enumerate(attached)]
            rivals = [k for k, kept in enumerate(attached) if k != n and _clash(kept, other)]
            for k in rivals:  # the label that held this part moves on to its own next choice
                free = (
                    pair
                    for pair in rankings[k]
                    if not any(_clash(replace(attached[k], target=pair[0]), held) for held in revised)
                )
                target, probability = next(free)
                odds *= probability / attached[k].probability
                revised[k] = replace(attached[k], target=target, probability=probability)
            found.append((odds, revised))
    return sorted(found, key=lambda revision: -revision[0])


def _clash(first: Attached, second: Attached) -> bool:
    return first.target == second.target != NOTHING and first.item.symbol.kind == second.item.symbol.kind


def _instead(one: Attached, ranking: list[tuple[Target, float]]) -> Iterator[tuple[float, Attached]]:
    item = one.item
    for target, probability in ranking[:4]:
        if target != one.target:
            yield probability / max(one.probability, 1e-6), replace(one, target=target, probability=probability)
    if one.target == NOTHING:
        return
    if item.label and one.target.kind != "point":
        for text, probability in item.label.others[:3]:
            if (label := item.label.reread(text)).value not in ("", item.label.value):
                yield probability, replace(one, item=replace(item, label=label), probability=probability)
    elif item.symbol.kind in ("tick", "arc"):
        for strokes in {max(item.symbol.strokes - 1, 1), item.symbol.strokes + 1} - {item.symbol.strokes}:
            yield MISCOUNTED, replace(one, item=replace(item, symbol=replace(item.symbol, strokes=strokes)))
