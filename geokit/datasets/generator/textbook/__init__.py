"""Problems such as a textbook has: one figure, whole numbers, and a value to find or a statement to prove.

`angles`, `lengths` and `proofs` hold the diagrams. `planning` chooses what is given and asked, and `posing` adds the
numbers and the words. The solver takes no part, so a better engine does not change what a seed gives.
"""

from collections.abc import Sequence
from random import Random

from geokit.datasets.generator.sketch import Sketch
from geokit.datasets.generator.textbook import angles, lengths, lengths_in_circles, proofs  # noqa: F401  (diagrams)
from geokit.datasets.generator.textbook.diagram import DIAGRAMS
from geokit.datasets.generator.textbook.planning import Plan, plans, theorems_in
from geokit.datasets.generator.textbook.posing import sketch_for, write
from geokit.problem import Problem
from geokit.syllabus import Syllabus

USUAL_STEPS = (2, 3, 4)
OTHER_STEPS = (1, 5)
DRAWS = (6, 60)  # of givens for each diagram: a few at first, and more if no diagram had a problem
FIGURES = 30  # a plan is kept if one of so many has whole numbers, so that its variants will have them too
FIGURES_FOR_A_VARIANT = 3000


def pose(
    seed: int | str,
    variant: int | str | None,
    kind: str,
    theorems: Sequence[str],
    steps: int | None,
    syllabus: Syllabus,
) -> Problem:
    plan, sketch = compose(seed, kind, theorems, steps, syllabus)
    rng = Random(f"{kind} {seed} {variant}")
    if variant is not None:
        sketch = sketch_for(rng, plan, FIGURES_FOR_A_VARIANT) or sketch
    return write(rng, plan, sketch)


def compose(
    seed: int | str, kind: str, theorems: Sequence[str], steps: int | None, syllabus: Syllabus
) -> tuple[Plan, Sketch]:
    """A plan whose solution uses all of the theorems, and a figure for it."""
    rng = Random(f"{kind} {seed}")
    diagrams = [diagram for diagram in DIAGRAMS if not theorems or set(theorems) <= theorems_in(diagram.steps)]
    for length in [steps] if steps else [*rng.sample(USUAL_STEPS, len(USUAL_STEPS)), *OTHER_STEPS]:
        for draws in DRAWS:
            for diagram in rng.sample(diagrams, len(diagrams)):
                for plan in plans(rng, diagram, kind == "prove", length, syllabus, draws):
                    if set(theorems) <= theorems_in(plan.steps) and (sketch := sketch_for(rng, plan, FIGURES)):
                        return plan, sketch
    wanted = [f"a problem to {kind}"]
    if steps:
        wanted.append(f"in {steps} {'step' if steps == 1 else 'steps'}")
    if theorems:
        wanted.append(f"with {' and '.join(theorems)}")
    if syllabus.excluded:
        wanted.append(f"within {syllabus.title}")
    raise ValueError(f"no figure has {' '.join(wanted)}: ask for less, or for the kind 'chain'")
