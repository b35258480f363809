"""Give a plan its numbers, its letters and its words."""

from dataclasses import replace
from random import Random

from geokit.datasets.generator.chain import FIRST_LETTERS, Given, is_whole
from geokit.datasets.generator.construction import circles_in
from geokit.datasets.generator.phrases import ENTRIES, FigurePhrase, Names, phrase, read
from geokit.datasets.generator.sketch import LETTERS, Sketch, fresh_names
from geokit.datasets.generator.textbook.diagram import drawn_by, lines_through
from geokit.datasets.generator.textbook.planning import Plan
from geokit.datasets.generator.writing import bare_figure, capitalised, given_as_literal, given_in_english, paragraph
from geokit.problem import Problem

NEARLY_RIGHT = 4  # degrees from 90, within which an angle looks right
NARROWEST = 10  # degrees, of an angle that is labelled; and as far from straight
CUSTOMARY = "PT"  # an outside point and a point of contact keep their letters
MOST_LISTED = 4  # points of a circle, in one clause


def sketch_for(rng: Random, plan: Plan, attempts: int) -> Sketch | None:
    """A legible figure in which every number of the solution is whole, or a whole multiple of π."""
    on_the_way = [read(node) for step in plan.steps if (node := step.conclusion) in plan.diagram.measures]
    givens = list(map(read, plan.givens))
    facts = tuple(fact for piece in plan.pieces for fact in piece.facts)
    segments = drawn_by(*plan.pieces, *plan.steps)
    for _ in range(attempts):
        figure = plan.diagram.build(rng)
        if not all(is_whole(quantity.count(figure)) for quantity in (*givens, *on_the_way)):
            continue
        # Two equal givens, or a right angle, would make a special case.
        if len({round(given.count(figure)) for given in givens}) < len(givens):
            continue
        if any(given.in_degrees and abs(given.measure(figure) - 90) < NEARLY_RIGHT for given in givens):
            continue
        if any(one.in_degrees and abs(one.measure(figure) - 90) > 90 - NARROWEST for one in (*givens, *on_the_way)):
            continue
        points = {name: complex(figure[name]) for piece in plan.pieces for name in piece.points}
        sketch = Sketch(points, lines_through(segments, points), circles_in(facts), facts, parts=1)
        if sketch.is_legible():
            return sketch
    return None


def write(rng: Random, plan: Plan, sketch: Sketch) -> Problem:
    if rng.random() < 0.5:
        sketch = sketch.moved(0, 0, -1, mirror=True)
    kept = {name: name for name in CUSTOMARY if name in sketch.points}
    first = LETTERS.index(rng.choice(FIRST_LETTERS.replace("P", "") if kept else FIRST_LETTERS))
    names = fresh_names(Sketch(dict.fromkeys(kept, 0j)), sketch, kept, first)
    sketch = sketch.renamed(names)
    quantities = [_spoken(read(node).renamed(names)) for node in plan.givens]
    givens = [Given(quantity, round(quantity.count(sketch.points))) for quantity in quantities]
    goal = _spoken(read(plan.goal).renamed(names))
    answer = None
    if goal.unit:
        answer = round(goal.grain * round(goal.count(sketch.points)), 6)
    literals = dict.fromkeys(literal for fact in sketch.facts for literal in fact.literals)
    asked = f"{'Find' if goal.unit else 'Prove'}({goal.literals[0]})"
    return replace(
        bare_figure(sketch),
        literals=(*literals, *map(given_as_literal, givens), asked),
        text=" ".join(map(capitalised, _english(rng, plan, names, givens, goal))),
        answer=answer,
    )


def _spoken(said: FigurePhrase) -> FigurePhrase:
    """What can be an equation is one, so that a problem has one sign for it; and a radius is OA, not AO."""
    if said.unit == "length" and said.points[1] in "OP" and said.points[0] != "O":
        return replace(said, points=said.points[::-1])
    if equations := [wording for wording in said.entry.wordings if " = " in wording]:
        return replace(said, entry=replace(said.entry, wordings=tuple(equations)))
    return said


def _on_one_circle(first: FigurePhrase, second: FigurePhrase) -> FigurePhrase | None:
    """Two clauses that put points on the circle, as one."""
    if any(fact.entry is not ENTRIES.get(("circle", len(fact.points))) for fact in (first, second)):
        return None
    centre, *points = *first.points, *second.points[1:]
    return phrase("circle", centre, *points) if len(points) <= MOST_LISTED else None


def _english(rng: Random, plan: Plan, names: Names, givens: list[Given], goal: FigurePhrase) -> list[str]:
    """A sentence for each piece of the figure, then the numbers and the question."""
    groups: list[list[FigurePhrase]] = []
    for piece in plan.pieces:
        facts = [_spoken(fact.renamed(names)) for fact in piece.facts]
        if groups and (both := _on_one_circle(groups[-1][-1], facts[0])):
            groups[-1][-1:] = [both, *facts[1:]]
        else:
            groups.append(facts)
    if len(groups) > 1 and len(groups[0]) == 1:  # as in "In triangle ABC, D lies on BC"
        groups[:2] = [groups[0] + groups[1]]
    *earlier, last = groups
    sentences = [sentence for facts in earlier for sentence in paragraph(rng, facts, [], "")]
    numbers = [given_in_english(given, symbols=True) for given in givens]
    if goal.unit:
        return sentences + paragraph(rng, last, numbers, goal.wordings[0])
    claim = f"{rng.choice(('Prove', 'Show'))} that {rng.choice(goal.wordings)}."
    return [*sentences, *paragraph(rng, last, numbers, ""), claim]
