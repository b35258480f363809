"""Give a plan its numbers, its letters and its words."""

from dataclasses import replace
from random import Random

from geokit.datasets.generator.chain import FIRST_LETTERS, Given, is_whole
from geokit.datasets.generator.construction import circles_in
from geokit.datasets.generator.phrases import FigurePhrase, Names, read
from geokit.datasets.generator.sketch import LETTERS, Sketch, fresh_names
from geokit.datasets.generator.textbook.diagram import lines_through
from geokit.datasets.generator.textbook.planning import Plan
from geokit.datasets.generator.writing import bare_figure, capitalised, given_as_literal, given_in_english, paragraph
from geokit.problem import Problem

OBTUSE_OR_ACUTE = 4  # degrees: an angle that is nearer than this to a right angle looks like one


def sketch_for(rng: Random, plan: Plan, attempts: int) -> Sketch | None:
    """A legible figure in which every number of the solution is whole, or a whole multiple of π."""
    on_the_way = [read(node) for step in plan.steps if (node := step.conclusion) in plan.diagram.measures]
    givens = list(map(read, plan.givens))
    facts = tuple(fact for piece in plan.pieces for fact in piece.facts)
    segments = [segment for part in (*plan.pieces, *plan.steps) for segment in part.segments]
    for _ in range(attempts):
        figure = plan.diagram.build(rng)
        if not all(is_whole(quantity.count(figure)) for quantity in (*givens, *on_the_way)):
            continue
        # Two equal givens, or a right angle, would make a special case.
        if len({round(given.count(figure)) for given in givens}) < len(givens):
            continue
        if any(given.in_degrees and abs(given.measure(figure) - 90) < OBTUSE_OR_ACUTE for given in givens):
            continue
        points = {name: complex(figure[name]) for piece in plan.pieces for name in piece.points}
        sketch = Sketch(points, lines_through(segments, points), circles_in(facts), facts, parts=1)
        if sketch.is_legible():
            return sketch
    return None


def write(rng: Random, plan: Plan, sketch: Sketch) -> Problem:
    if rng.random() < 0.5:
        sketch = sketch.moved(0, 0, -1, mirror=True)
    names = fresh_names(Sketch(), sketch, {}, LETTERS.index(rng.choice(FIRST_LETTERS)))
    sketch = sketch.renamed(names)
    quantities = [read(node).renamed(names) for node in plan.givens]
    givens = [Given(quantity, round(quantity.count(sketch.points))) for quantity in quantities]
    goal = read(plan.goal).renamed(names)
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


def _english(rng: Random, plan: Plan, names: Names, givens: list[Given], goal: FigurePhrase) -> list[str]:
    """A sentence for each piece of the figure, then the numbers and the question."""
    groups = [[fact.renamed(names) for fact in piece.facts] for piece in plan.pieces]
    if len(groups) > 1 and len(groups[0]) == 1:  # as in "In triangle ABC, D lies on BC"
        groups[:2] = [groups[0] + groups[1]]
    *earlier, last = groups
    sentences = [sentence for facts in earlier for sentence in paragraph(rng, facts, [], "")]
    numbers = [given_in_english(given, symbols=True) for given in givens]
    if goal.unit:
        return sentences + paragraph(rng, last, numbers, goal.wordings[0])
    claim = f"{rng.choice(('Prove', 'Show'))} that {rng.choice(goal.wordings)}."
    return [*sentences, *paragraph(rng, last, numbers, ""), claim]
