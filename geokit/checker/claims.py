"""What a solution claims beyond its proof: that no figure gives another value, and which case it treats."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from geokit import appearances
from geokit.attempts import Attempt
from geokit.checker.models import SEEDS, examine, fitted, for_a_proof, of_its_case, truth
from geokit.checker.numeric import evaluate
from geokit.checker.replay import SUPPOSED, Replay
from geokit.engine import Equation, Proof, Theorem, start
from geokit.engine.givens import read
from geokit.engine.model.configuration import Configuration
from geokit.engine.model.families import Family, has_diagram
from geokit.engine.model.features import describe, fitting_case, vocabulary
from geokit.engine.model.measuring import Model
from geokit.engine.proof.notation import write_number, write_value
from geokit.engine.statements import Value, quantities
from geokit.problem import Problem
from geokit.search.base import Search
from geokit.search.baselines import exhaustive
from geokit.solver import solve
from geokit.theorems import select

SAME_VALUE = 10  # a value may miss a model's by this many times what a line may, as the search allows


def other_value(problem: Problem, values: Sequence[float], case: str = "", fixed_only: bool = False) -> str | None:
    """A fresh figure of the case whose goal has none of these values, in words."""
    for family in fitted(problem):
        listed = np.any([_gives(family, value) for value in values], axis=0)
        others = ~listed & fitting_case(family, case, fitted(problem))
        if fixed_only and others.any():
            others &= ~family.varies
        if others.any():
            number = int(others.argmax())
            said = f"a figure that fits the givens has the value {family.goals[number]:.6g}"
            if where := describe(family, number, ~listed):
                said += f", when {where}"
            return said
    return None


def is_shown(problem: Problem, value: float, case: str, proof: Proof | None = None) -> bool:
    """Whether some figure of the case has the value."""
    for seed in SEEDS:
        found = of_its_case(fitted(problem, seed), proof or Proof(()), seed)
        if any((_gives(family, value) & fitting_case(family, case, found)).any() for family in found):
            return True
    return False


def is_untested(problem: Problem, case: str) -> bool:
    """Whether a case has words that no figure can be measured for."""
    rest = f" and {case} and "
    for family in fitted(problem) if case else ():
        for words in sorted(vocabulary(family), key=len, reverse=True):
            rest = rest.replace(f" and {words} and ", " and ")
    return bool(case) and rest != " and "


def _gives(family: Family, value: float) -> np.ndarray:
    return family.agree(value, family.goals, SAME_VALUE if family.fit == "exact" else 1)


def is_drawn(problem: Problem) -> bool:
    """Whether its diagram, and not the models, says which figure is meant."""
    return bool(problem.points and read(problem).figure.at)


def conflict(problem: Problem, theorems: Sequence[Theorem]) -> str | None:
    """Why typed givens are impossible. That no figure was found proves nothing, so the engine must derive it."""
    if has_diagram(problem) or fitted(problem):
        return None
    solution = solve(problem, theorems=theorems)
    return solution.message if solution.status == "contradictory" else None


def overruled(problem: Problem, proof: Proof, theorems: Sequence[Theorem]) -> tuple[int | None, str] | None:
    """The line and the reason, if the proof rests on something that the diagram seems to show and the givens deny."""
    if not problem.points:
        return None
    search = Search(Problem(), start(problem), select())
    exhaustive(search)
    revision = appearances.overruled(problem, Attempt(search))
    if revision is None:
        return None
    for number, line in enumerate(proof, 1):
        if (line.statement, line.reason) in revision.state.denied:
            return number, revision.warning
    if revision.problem != problem and not (verdict := examine(Replay(revision.problem, proof, theorems))):
        return verdict.line, revision.warning
    return None


def false_supposition(problem: Problem, proof: Proof, theorems: Sequence[Theorem]) -> int | None:
    """The first line, counted from 1, that supposes a value which is not one of several roots of the givens."""
    supposed = _suppositions(proof)
    if not supposed:
        return None
    answers = solve(problem, theorems=theorems).answers
    roots = [root for answer in answers if answer.proof for root in _suppositions(answer.proof).values()]
    for number, (unknown, value) in supposed.items():
        if not any(unknown is other and math.isclose(value, root, abs_tol=1e-9) for other, root in roots):
            return number
    return None


def supposed_roots(proof: Proof) -> list[str]:
    """As a solution's `case` words them."""
    return [f"{write_value(unknown)} = {write_number(root)}" for unknown, root in _suppositions(proof).values()]


def _suppositions(proof: Proof) -> dict[int, tuple[Value, float]]:
    found: dict[int, tuple[Value, float]] = {}
    for number, line in enumerate(proof, 1):
        if line.reason == SUPPOSED and isinstance(line.statement, Equation):
            found[number] = (line.statement.left, evaluate(line.statement.right, {}))
    return found


def false_of_its_drawing(proof: Proof, configuration: Configuration | None) -> int | None:
    """A stored figure is no evidence, but it is shown beside the proof, so its lengths and angles must agree."""
    if configuration is None or configuration.fit != "exact":
        return None
    model = for_a_proof(Model(configuration.points, configuration.radii, within=0.01), proof)
    for number, line in enumerate(proof, 1):
        statement = line.statement
        if not isinstance(statement, Equation):
            continue
        if all(q.kind in ("length", "angle") for q in quantities(*statement)) and not truth(model, statement):
            return number
    return None
