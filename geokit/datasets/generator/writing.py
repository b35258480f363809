"""Write a draft out as a problem: literals, English, pixel coordinates and key."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from geokit.datasets.generator.chain import Draft, Given, is_whole
from geokit.datasets.generator.phrases import FigurePhrase
from geokit.datasets.generator.sketch import Sketch
from geokit.problem import Problem

MARGIN = 30  # pixels
MOST_CLAUSES = 3  # in a sentence
HOLDS_A_LIST = re.compile(" and | with ")
NAMES_A_SHAPE = re.compile(r"(?P<corners>\w+) is an? (?P<kind>\w+)")
REACHES_OUTSIDE = re.compile("meet|intersect")


def bare_figure(sketch: Sketch) -> Problem:
    """Points (in pixels, y downward), lines and circles, with nothing stated."""
    low, high = sketch.box()
    scale = (250 + 110 * sketch.parts) / sketch.extent()
    points = {}
    for name, z in sorted(sketch.points.items()):
        x = MARGIN + (z.real - low.real) * scale
        y = MARGIN + (high.imag - z.imag) * scale
        points[name] = round(x, 2), round(y, 2)
    lines = tuple(a + b for a, b, *_ in sketch.lines)
    return Problem(points=points, lines=lines, circles=tuple(sketch.circles))


def _amount(given: Given) -> str:
    if not given.unknown:
        return str(given.constant) if given.quantity.grain == 1 else f"{given.constant}π"
    term = given.unknown
    if given.factor != 1:
        term = f"{given.factor}{term}"
    if given.constant > 0:
        return f"{term} + {given.constant}"
    if given.constant < 0:
        return f"{term} - {-given.constant}"
    return term


def given_as_literal(given: Given) -> str:
    amount = _amount(given).replace(" ", "").replace("π", "\\pi")
    return f"Equals({given.quantity.literals[0]},{amount})"


def given_in_english(given: Given, symbols: bool) -> str:
    quantity = given.quantity
    subject = quantity.wordings[-1]
    if symbols or quantity.unit == "length":
        subject = quantity.wordings[0]
    amount = _amount(given)
    if quantity.in_degrees and not given.unknown:
        amount += "°" if symbols else " degrees"
    if subject.startswith("the"):
        return f"{subject} is {amount}"
    return f"{subject} = {amount}"


def _listed(clauses: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(clauses[:-1]), clauses[-1])))


def _sentences(clauses: Sequence[str]) -> list[str]:
    """A few clauses to a sentence; a clause that holds a list of its own stands alone."""
    groups: list[list[str]] = []
    for clause in clauses:
        if groups and len(groups[-1]) < MOST_CLAUSES and not HOLDS_A_LIST.search(groups[-1][-1] + clause):
            groups[-1].append(clause)
        else:
            groups.append([clause])
    return [_listed(group) + "." for group in groups]


def paragraph(rng: Random, facts: Sequence[FigurePhrase], numbers: list[str], question: str) -> list[str]:
    """One step's sentences: its figure, its numbers and, for the last step, the question."""
    clauses = [rng.choice(fact.wordings) for fact in facts]
    ending = []
    if question:
        ending = [rng.choice(("Find {}.", "Find {}.", "What is {}?")).format(question)]
        if 0 < len(numbers) <= MOST_CLAUSES and rng.random() < 0.5:
            ending = [f"If {_listed(numbers)}, find {question}."]
            numbers = []
    # "ABC is a triangle, and ..." may become "In triangle ABC, ...".
    shape = NAMES_A_SHAPE.fullmatch(clauses[0])
    details = _sentences(clauses[1:]) + _sentences(numbers)
    inside = not any(map(REACHES_OUTSIDE.search, clauses[1:2]))
    if shape and details and inside and (shape["kind"] == "triangle" or rng.random() < 0.5):
        details[0] = f"In {shape['kind']} {shape['corners']}, {details[0]}"
        return details + ending
    return _sentences(clauses) + _sentences(numbers) + ending


def _english(rng: Random, draft: Draft, symbols: bool, question: str = "") -> list[str]:
    """A paragraph for each step, on what it adds to the step before."""
    facts, givens = draft.sketch.facts, draft.givens
    sentences = []
    if before := draft.before:
        sentences = _english(rng, before, symbols)
        facts = facts[len(before.sketch.facts) :]
        givens = givens[len(before.givens) :]
    numbers = [given_in_english(given, symbols) for given in givens]
    return sentences + paragraph(rng, facts, numbers, question)


def _ask_for_unknown(rng: Random, draft: Draft) -> tuple[Draft, Given | None]:
    """Now and then the goal is labelled with an expression, and its unknown is asked for."""
    for given in draft.givens:
        if given.quantity == draft.goal:
            if rng.random() < 0.6:
                return draft, given
            return draft, None
    if not (is_whole(draft.value) and draft.goal.is_joint and rng.random() < 0.25):
        return draft, None
    factor = rng.randint(2, 6)
    solution = max(1, round(draft.value / factor * rng.uniform(0.6, 1.3)))
    given = Given(draft.goal, round(draft.value) - factor * solution, factor, draft.spare_unknown())
    return draft.stating(given), given


def capitalised(sentence: str) -> str:
    if sentence.startswith("m∠"):
        return sentence
    return sentence[0].upper() + sentence[1:]


def write(rng: Random, draft: Draft) -> Problem:
    draft, asked = _ask_for_unknown(rng, draft)
    if asked:
        goal = question = asked.unknown
        key = (draft.value - asked.constant) / asked.factor
    else:
        goal = draft.goal.literals[0]
        question = rng.choice(draft.goal.wordings)
        key = draft.value
    facts = [literal for fact in draft.sketch.facts for literal in fact.literals]
    symbols = rng.random() < 0.7
    return replace(
        bare_figure(draft.sketch),
        literals=(*dict.fromkeys(facts), *map(given_as_literal, draft.givens), f"Find({goal})"),
        text=" ".join(map(capitalised, _english(rng, draft, symbols, question))),
        answer=round(key) if is_whole(key) else round(key, 6),
    )
