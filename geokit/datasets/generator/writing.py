"""Write a draft out as a problem: literals, English, pixel coordinates and key."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from geokit.datasets.generator.chain import Draft, Given, is_whole
from geokit.datasets.generator.phrases import Phrase
from geokit.datasets.generator.sketch import Sketch
from geokit.problem import Problem

MARGIN = 30


def pixels_per_unit(sketch: Sketch) -> float:
    return (250 + 110 * sketch.parts) / sketch.extent()


def bare_figure(sketch: Sketch, *, decimals: int = 2) -> Problem:
    """Points (in pixels, y downward), lines and circles, with nothing stated."""
    (low, high), scale = sketch.box(), pixels_per_unit(sketch)
    points = {
        name: (
            round(MARGIN + (z.real - low.real) * scale, decimals),
            round(MARGIN + (high.imag - z.imag) * scale, decimals),
        )
        for name, z in sorted(sketch.points.items())
    }
    return Problem(points=points, lines=tuple(a + b for a, b, *_ in sketch.lines), circles=tuple(sketch.circles))


def _amount(given: Given) -> str:
    if not given.unknown:
        return str(given.constant) + ("π" if given.quantity.grain != 1 else "")
    term = f"{given.factor if given.factor != 1 else ''}{given.unknown}"
    return f"{term} {'+' if given.constant > 0 else '-'} {abs(given.constant)}" if given.constant else term


def _given_in_english(given: Given, symbols: bool) -> str:
    subject, amount = given.quantity.wordings[0 if symbols or given.quantity.unit == "length" else -1], _amount(given)
    if given.quantity.unit in ("angle", "arc") and not given.unknown:
        amount += "°" if symbols else " degrees"
    return f"{subject} is {amount}" if subject.startswith("the") else f"{subject} = {amount}"


def _listed(clauses: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(clauses[:-1]), clauses[-1])))


def _sentences(clauses: Sequence[str]) -> list[str]:
    """Up to three clauses a sentence; a clause that holds a list of its own stands alone."""
    groups: list[list[str]] = []
    for clause in clauses:
        if groups and len(groups[-1]) < 3 and not re.search(" and | with ", groups[-1][-1] + clause):
            groups[-1].append(clause)
        else:
            groups.append([clause])
    return [_listed(group) + "." for group in groups]


def _paragraph(rng: Random, facts: Sequence[Phrase], numbers: list[str], question: str) -> list[str]:
    """One step's sentences: its figure, its numbers and, for the last step, the question."""
    clauses = [rng.choice(fact.wordings) for fact in facts]
    reaches_outside = bool(re.search("meet|intersect", "".join(clauses[1:2])))
    shape = None if reaches_outside else re.fullmatch(r"(\w+) is an? (\w+)", clauses[0])
    ending = [rng.choice(("Find {}.", "Find {}.", "What is {}?")).format(question)] if question else []
    if question and 0 < len(numbers) <= 3 and rng.random() < 0.5:
        numbers, ending = [], [f"If {_listed(numbers)}, find {question}."]
    if shape and len(clauses) + len(numbers) > 1 and (shape[2] == "triangle" or rng.random() < 0.5):
        first, *rest = _sentences(clauses[1:]) + _sentences(numbers)
        return [f"In {shape[2]} {shape[1]}, {first}", *rest, *ending]
    return _sentences(clauses) + _sentences(numbers) + ending


def _english(rng: Random, draft: Draft, symbols: bool, question: str = "") -> list[str]:
    before = draft.before
    facts = draft.sketch.facts[len(before.sketch.facts) if before else 0 :]
    numbers = [_given_in_english(given, symbols) for given in draft.givens[len(before.givens) if before else 0 :]]
    return (_english(rng, before, symbols) if before else []) + _paragraph(rng, facts, numbers, question)


def _ask_for_unknown(rng: Random, draft: Draft) -> tuple[Draft, Given | None]:
    """Now and then the goal is labelled with an expression, and its unknown is asked for."""
    stated = next((given for given in draft.givens if given.quantity == draft.goal), None)
    if stated:
        return draft, stated if rng.random() < 0.6 else None
    if not (is_whole(draft.value) and draft.goal.unit in ("length", "angle") and rng.random() < 0.25):
        return draft, None
    factor = rng.randint(2, 6)
    solution = max(1, round(draft.value / factor * rng.uniform(0.6, 1.3)))
    stated = Given(draft.goal, round(draft.value) - factor * solution, factor, draft.spare_unknown())
    return replace(draft, givens=(*draft.givens, stated)), stated


def literal_of(given: Given) -> str:
    amount = _amount(given).replace(" ", "").replace("π", "\\pi")
    return f"Equals({given.quantity.literals[0]},{amount})"


def write(rng: Random, draft: Draft) -> Problem:
    draft, asked = _ask_for_unknown(rng, draft)
    if asked:
        goal, question, key = asked.unknown, asked.unknown, (draft.value - asked.constant) / asked.factor
    else:
        goal, question, key = draft.goal.literals[0], rng.choice(draft.goal.wordings), draft.value
    facts = [literal for fact in draft.sketch.facts for literal in fact.literals]
    sentences = _english(rng, draft, rng.random() < 0.7, question)
    return replace(
        bare_figure(draft.sketch),
        literals=(*dict.fromkeys(facts), *map(literal_of, draft.givens), f"Find({goal})"),
        text=" ".join(s if s.startswith("m∠") else s[0].upper() + s[1:] for s in sentences),
        answer=round(key) if is_whole(key) else round(key, 6),
    )
