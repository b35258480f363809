"""Chain questions into one problem: each step's result is a given of the next."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from geokit.datasets.generator import circles, polygons, triangles  # noqa: F401  (they register the constructions)
from geokit.datasets.generator.construction import QUESTIONS, Construction, Question
from geokit.datasets.generator.phrases import FigurePhrase, Names, phrase
from geokit.datasets.generator.sketch import LETTERS, Sketch, beside, fresh_names, joinings
from geokit.geometry.tolerances import EXACT

THEOREM_NAMES = tuple(sorted({name for question in QUESTIONS for name in question.theorems}))
UNKNOWNS = "xyzwtk"
TRIGONOMETRY = {"trigonometric_ratios", "law_of_sines", "law_of_cosines"}  # whose results are hardly ever whole
FIRST_LETTERS = "AAADJP"
FACTORS = ((2, 5), (3, 4), (3, 5), (4, 7))  # of x, in the two expressions of an exercise
MOST_FIGURES = 14  # that are tried for one question
MOST_FITS = 6  # that are tried for a whole result


@dataclass(frozen=True)
class Given:
    """`quantity = factor * unknown + constant`, or just the constant (counted in the quantity's grain)."""

    quantity: FigurePhrase
    constant: int
    factor: int = 0
    unknown: str = ""


@dataclass(frozen=True)
class Draft:
    """An exact figure, what is given, and the quantity that follows."""

    sketch: Sketch
    givens: tuple[Given, ...]
    goal: FigurePhrase
    questions: tuple[Question, ...]
    before: Draft | None = None  # the draft of one step fewer

    @property
    def value(self) -> float:
        return self.goal.measure(self.sketch.points)

    def then(self, question: Question, sketch: Sketch, names: Names, joint: FigurePhrase) -> Draft:
        """With one more step, which takes its `joint` from this draft and its other givens as numbers."""
        givens = self.givens + _numbers(question, sketch, names, but=joint)
        goal = question.goal.renamed(names)
        return Draft(sketch, givens, goal, (*self.questions, question), self)

    def stating(self, *givens: Given) -> Draft:
        return replace(self, givens=self.givens + givens)

    def spare_unknown(self) -> str:
        return next(name for name in UNKNOWNS if all(given.unknown != name for given in self.givens))


def is_whole(value: float) -> bool:
    return abs(value - round(value)) < EXACT


@cache
def _is_exposed(construction: Construction, quantity: FigurePhrase) -> bool:
    return Sketch.of(construction, construction.typical).is_exposed(quantity)


@cache
def _questions_on(theorem: str) -> list[Question]:
    return [question for question in QUESTIONS if theorem in question.theorems]


def _joints(before: Question, after: Question) -> list[FigurePhrase]:
    """The givens of `after` that can sit on the result of `before`."""
    if not _is_exposed(before.construction, before.goal):
        return []
    alike = [given for given in after.givens if given.unit == before.goal.unit]
    return [given for given in alike if _is_exposed(after.construction, given)]


def _preferring(questions: list[Question], *wishes: Callable[[Question], bool]) -> list[Question]:
    """Narrow the questions by each wish in turn, unless none would be left."""
    for wish in wishes:
        questions = list(filter(wish, questions)) or questions
    return questions


def plan(rng: Random, theorems: Sequence[str], steps: int, among: Sequence[str] = THEOREM_NAMES) -> list[Question]:
    """A question for each step, on the given theorems in turn (or on any of `among`), joined where they can be."""
    order = rng.sample(theorems, len(theorems))
    chosen: list[Question] = []

    def on_topic(question: Question) -> bool:
        return set(question.theorems) <= set(order)

    def leads_on(question: Question) -> bool:
        return is_last or question.goal.is_joint

    def fits(question: Question) -> bool:
        if chosen and not _joints(chosen[-1], question):
            return False
        return is_last or _is_exposed(question.construction, question.goal)

    def can_be_linked(question: Question) -> bool:
        return not chosen or any(given.grain == 1 for given in question.givens)

    for step in range(1, steps + 1):
        is_last = step == steps
        used = {name for question in chosen for name in question.theorems}
        candidates = order or rng.sample(among, len(among))
        names = [name for name in candidates if name not in used] or [rng.choice(order or among)]
        name = names[0]
        if not order and rng.random() < 0.9:  # but now and then, a theorem whose figures have no side to share
            name = next((name for name in names if any(map(fits, _questions_on(name)))), name)
        options = _preferring(_questions_on(name), on_topic, leads_on, fits, can_be_linked)
        chosen.append(rng.choice(options))
    return chosen


def _figure(rng: Random, question: Question, size: float, known: dict[FigurePhrase, float]) -> Sketch | None:
    """A figure with the `known` values, whole numbers for the other givens and, if one turns up, a whole result."""
    construction = question.construction
    may_be_whole = all(map(is_whole, known.values())) and TRIGONOMETRY.isdisjoint(question.theorems)
    fallback = None
    fits = 0
    for _ in range(MOST_FIGURES):
        choices = construction.random_choices(rng)
        scale = size * rng.uniform(0.8, 1.25)
        for quantity, value in known.items():
            if not quantity.in_degrees:
                scale = value / quantity.measure(construction.figure(1, choices))
            if quantity.unit == "area":
                scale = math.sqrt(scale)
        start = construction.figure(scale, choices)
        targets = {given: given.grain * max(2, round(given.count(start))) for given in question.givens}
        targets |= known
        # Two equal givens would make a special case, which a student can answer without the theorem.
        if len({round(value, 6) for value in targets.values()}) < len(targets):
            continue
        points = construction.fit(targets, scale, choices)
        if not points:
            continue
        fits += 1
        sketch = Sketch.of(construction, points)
        if is_whole(question.goal.count(points)) and sketch.is_legible():
            return sketch
        if not fallback and sketch.is_legible():
            fallback = sketch
        if fallback and (fits >= MOST_FITS or not may_be_whole):
            break
    return fallback


def _numbers(question: Question, sketch: Sketch, names: Names, but: FigurePhrase | None = None) -> tuple[Given, ...]:
    quantities = [given.renamed(names) for given in question.givens if given != but]
    return tuple(Given(quantity, round(quantity.count(sketch.points))) for quantity in quantities)


def _in_terms_of_x(rng: Random, draft: Draft) -> Draft:
    """Where one quantity gives another, two expressions in x make the textbook's usual exercise."""
    given, *others = draft.givens
    if others or not draft.goal.is_joint or given.quantity.unit != draft.goal.unit:
        return draft
    if not is_whole(draft.value):
        return draft
    first, second = given.constant, round(draft.value)
    a, b = rng.sample(rng.choice(FACTORS), 2)
    x = max(1, round(min(first / a, draft.value / b) * rng.uniform(0.7, 1.3)))
    wanted = first == second or rng.random() < 0.4
    if not wanted or b * first == a * second:  # proportional expressions would not fix x
        return draft
    givens = Given(given.quantity, first - a * x, a, "x"), Given(draft.goal, second - b * x, b, "x")
    return replace(draft, givens=givens)


def _start(rng: Random, question: Question, size: float, first: int) -> Draft | None:
    part = _figure(rng, question, size, {})
    if not part:
        return None
    if rng.random() < 0.5:
        part = part.moved(0, 0, -1, mirror=True)
    names = fresh_names(Sketch(), part, {}, first)
    sketch = part.renamed(names)
    draft = Draft(sketch, _numbers(question, sketch, names), question.goal.renamed(names), (question,))
    return _in_terms_of_x(rng, draft)


def _join(rng: Random, draft: Draft, question: Question, size: float, first: int) -> Draft | None:
    """Build the next step on the side just found, or across the vertex from the angle just found."""
    joints = _joints(draft.questions[-1], question)
    for given in rng.sample(joints, len(joints)):
        if part := _figure(rng, question, size, {given: draft.value}):
            for sketch, names in joinings(draft.sketch, draft.goal, part, given, first):
                return draft.then(question, sketch, names, given)
    return None


def _link(rng: Random, draft: Draft, question: Question, size: float, first: int) -> Draft | None:
    """Draw the next step apart, and state that one of its givens is the result, or an expression in it."""
    alike = [given for given in question.givens if given.is_joint and given.unit == draft.goal.unit]
    without_pi = [given for given in question.givens if given.grain == 1]
    given = rng.choice(alike or without_pi or question.givens)
    factor, constant = 1, 0
    part = None
    if alike:
        part = _figure(rng, question, size, {given: draft.value})
    if not part:
        usual = given.measure({name: size * z for name, z in question.construction.typical.items()})
        factor = max(1, min(9, round(usual / draft.value)))
        constant = round(usual - factor * draft.value)
        part = _figure(rng, question, size, {given: factor * draft.value + constant})
    if not part:
        return None
    sketch, names = beside(draft.sketch, part, first)
    if not sketch.is_legible():
        return None
    target = given.renamed(names)
    if alike and (factor, constant) == (1, 0):
        sketch |= Sketch(facts=(phrase("equal", *draft.goal.points, *target.points),))
        return draft.then(question, sketch, names, given)
    linked = draft.then(question, sketch, names, given)
    unknown = draft.spare_unknown()
    return linked.stating(Given(draft.goal, 0, 1, unknown), Given(target, constant, factor, unknown))


def realise(rng: Random, questions: Sequence[Question], *, insist: bool) -> Draft | None:
    """Numbers, letters and a layout for a plan. With `insist`, steps that fail to join are drawn apart."""
    size = rng.uniform(9, 28)
    first = LETTERS.index(rng.choice(FIRST_LETTERS))
    draft = _start(rng, questions[0], size, first)
    for question in questions[1:]:
        if not draft:
            break
        joined = _join(rng, draft, question, size, first)
        if not joined and (insist or not _joints(draft.questions[-1], question)):
            joined = _link(rng, draft, question, size, first)
        draft = joined
    return draft
