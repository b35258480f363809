"""Chain questions into one problem: each step's result is a given of the next."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from geokit.datasets.generator import circles, polygons, triangles  # noqa: F401  (they register the constructions)
from geokit.datasets.generator.construction import QUESTIONS, Construction, Points, Question
from geokit.datasets.generator.phrases import Phrase, phrase
from geokit.datasets.generator.sketch import LETTERS, Sketch, beside, fresh_names, joinings

THEOREM_NAMES = tuple(sorted({name for question in QUESTIONS for name in question.theorems}))
UNKNOWNS = "xyzwtk"
TRIGONOMETRY = {"trigonometric_ratios", "law_of_sines", "law_of_cosines"}  # whose results are hardly ever whole
FIRST_LETTERS = "AAADJP"


@dataclass(frozen=True)
class Given:
    """`quantity = factor * unknown + constant`, or just the constant (counted in the quantity's grain)."""

    quantity: Phrase
    constant: int
    factor: int = 0
    unknown: str = ""


@dataclass(frozen=True)
class Draft:
    """An exact figure, what is given, and the quantity that follows."""

    sketch: Sketch
    givens: tuple[Given, ...]
    goal: Phrase
    questions: tuple[Question, ...]
    before: Draft | None = None  # the draft of one step fewer

    @property
    def value(self) -> float:
        return self.goal.measure(self.sketch.points)

    def spare_unknown(self) -> str:
        return next(name for name in UNKNOWNS if all(given.unknown != name for given in self.givens))


def is_whole(value: float) -> bool:
    return abs(value - round(value)) < 1e-9


@cache
def _is_exposed(construction: Construction, quantity: Phrase) -> bool:
    return Sketch.of(construction, construction.typical).is_exposed(quantity)


@cache
def _questions_on(theorem: str) -> list[Question]:
    return [question for question in QUESTIONS if theorem in question.theorems]


def _joints(before: Question, after: Question) -> list[Phrase]:
    """The givens of `after` that can sit on the result of `before`."""
    if not _is_exposed(before.construction, before.goal):
        return []
    return [g for g in after.givens if g.unit == before.goal.unit and _is_exposed(after.construction, g)]


def plan(rng: Random, theorems: Sequence[str], steps: int) -> list[Question]:
    """A question for each step, on the given theorems in turn (on any, if none), joined where they can be."""
    order = rng.sample(theorems, len(theorems))
    chosen: list[Question] = []

    def preferring(questions: list[Question], *wishes: Callable[[Question], object]) -> list[Question]:
        for wish in wishes:
            questions = [question for question in questions if wish(question)] or questions
        return questions

    def fits(question: Question) -> bool:
        leads_on = len(chosen) == steps - 1 or _is_exposed(question.construction, question.goal)
        return leads_on and (not chosen or bool(_joints(chosen[-1], question)))

    while len(chosen) < steps:
        used = {name for question in chosen for name in question.theorems}
        names = [name for name in order or rng.sample(THEOREM_NAMES, len(THEOREM_NAMES)) if name not in used]
        name = names[0] if names else rng.choice(order)
        if not order and rng.random() < 0.9:  # now and then, a theorem whose figures have no outer side to share
            name = next((name for name in names if any(map(fits, _questions_on(name)))), name)
        options = preferring(
            _questions_on(name),
            lambda q: not order or set(q.theorems) <= set(order),
            lambda q: len(chosen) == steps - 1 or q.goal.unit in ("length", "angle"),
            fits,
            lambda q: not chosen or any(given.grain == 1 for given in q.givens),
        )
        chosen.append(rng.choice(options))
    return chosen


def _figure(rng: Random, question: Question, size: float, known: dict[Phrase, float]) -> Points | None:
    """A figure with the `known` values, whole numbers for the other givens and, if one turns up, a whole result."""
    construction, found, fits = question.construction, None, 0
    patience = 6 if all(map(is_whole, known.values())) and TRIGONOMETRY.isdisjoint(question.theorems) else 1
    for _ in range(14):
        choices = [rng.random() for _ in range(construction.freedom)]
        scale = size * rng.uniform(0.8, 1.25)
        for quantity, value in known.items():
            if quantity.unit not in ("angle", "arc"):
                ratio = value / quantity.measure(construction.figure(1, choices))
                scale = math.sqrt(ratio) if quantity.unit == "area" else ratio
        start = construction.figure(scale, choices)
        targets = {g: g.grain * max(2, round(g.measure(start) / g.grain)) for g in question.givens} | known
        points = construction.fit(targets, scale, choices)
        # Two equal givens would make a special case, which a student can answer without the theorem.
        varied = len({round(value, 6) for value in targets.values()}) == len(targets)
        if points and varied:
            whole, fits = is_whole(question.goal.measure(points) / question.goal.grain), fits + 1
            if (whole or not found) and Sketch.of(construction, points).is_legible():
                found = points
            if (whole and found is points) or (found and fits >= patience):
                break
    return found


def _numbers(question: Question, sketch: Sketch, names: dict[str, str], but: Phrase | None = None) -> tuple[Given, ...]:
    quantities = (given.renamed(names) for given in question.givens if given != but)
    return tuple(Given(quantity, round(quantity.measure(sketch.points) / quantity.grain)) for quantity in quantities)


def _start(rng: Random, question: Question, size: float, first: int) -> Draft | None:
    points = _figure(rng, question, size, {})
    if not points:
        return None
    part = Sketch.of(question.construction, points)
    part = part.moved(0, 0, -1, mirror=True) if rng.random() < 0.5 else part
    names = fresh_names(Sketch(), part, {}, first)
    sketch, goal = part.renamed(names), question.goal.renamed(names)
    givens, value = _numbers(question, sketch, names), goal.measure(sketch.points)
    if len(givens) == 1 and {goal.unit, givens[0].quantity.unit} in ({"length"}, {"angle"}) and is_whole(value):
        # One quantity is a linear function of the other, so two expressions in x make the textbook's usual exercise.
        (a, b), number = rng.sample(rng.choice(((2, 5), (3, 4), (3, 5), (4, 7))), 2), givens[0].constant
        solution = max(1, round(min(number / a, value / b) * rng.uniform(0.7, 1.3)))
        if (round(value) == number or rng.random() < 0.4) and b * number != a * round(value):
            givens = (Given(givens[0].quantity, number - a * solution, a, "x"),)
            givens += (Given(goal, round(value) - b * solution, b, "x"),)
    return Draft(sketch, givens, goal, (question,))


def _join(rng: Random, draft: Draft, question: Question, size: float, first: int) -> Draft | None:
    """Build the next step on the side just found, or across the vertex from the angle just found."""
    joints = _joints(draft.questions[-1], question)
    for given in rng.sample(joints, len(joints)):
        points = _figure(rng, question, size, {given: draft.value})
        if not points:
            continue
        for sketch, names in joinings(draft.sketch, draft.goal, Sketch.of(question.construction, points), given, first):
            givens = draft.givens + _numbers(question, sketch, names, but=given)
            return Draft(sketch, givens, question.goal.renamed(names), (*draft.questions, question), draft)
    return None


def _link(rng: Random, draft: Draft, question: Question, size: float, first: int) -> Draft | None:
    """Draw the next step apart, and state that one of its givens is the result, or an expression in it."""
    alike = [given for given in question.givens if given.unit == draft.goal.unit in ("length", "angle")]
    given = rng.choice(alike or [given for given in question.givens if given.grain == 1] or question.givens)
    points = _figure(rng, question, size, {given: draft.value}) if alike else None
    factor, constant = 1, 0
    if not points:
        usual = given.measure({name: size * z for name, z in question.construction.typical.items()})
        factor = max(1, min(9, round(usual / draft.value)))
        constant = round(usual - factor * draft.value)
        points = _figure(rng, question, size, {given: factor * draft.value + constant})
    if not points:
        return None
    sketch, names = beside(draft.sketch, Sketch.of(question.construction, points), first)
    givens, target = draft.givens + _numbers(question, sketch, names, but=given), given.renamed(names)
    if alike and (factor, constant) == (1, 0):
        sketch |= Sketch(facts=(phrase("equal", *draft.goal.points, *target.points),))
    else:
        unknown = draft.spare_unknown()
        givens += (Given(draft.goal, 0, 1, unknown), Given(target, constant, factor, unknown))
    linked = Draft(sketch, givens, question.goal.renamed(names), (*draft.questions, question), draft)
    return linked if sketch.is_legible() else None


def realise(rng: Random, questions: Sequence[Question], *, insist: bool) -> Draft | None:
    """Numbers, letters and a layout for a plan. With `insist`, steps that fail to join are drawn apart."""
    size, first = rng.uniform(9, 28), LETTERS.index(rng.choice(FIRST_LETTERS))
    draft = _start(rng, questions[0], size, first)
    for question in questions[1:]:
        if not draft:
            break
        joined = _join(rng, draft, question, size, first)
        if not joined and (insist or not _joints(draft.questions[-1], question)):
            joined = _link(rng, draft, question, size, first)
        draft = joined
    return draft
