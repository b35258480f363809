"""The solution stepper: a proof and its figure, a line at a time."""

from __future__ import annotations

from typing import Any

from geokit.display.diagram import Diagram
from geokit.display.figures import Source, diagram_of
from geokit.display.pages import KEY, beside, paragraph, parts_at, proof_table, question, title_of, verdict
from geokit.display.svg import element, escape
from geokit.display.widgets.panel import Panel, Screen, menu, player, row, slider, solution_of, watch
from geokit.solution import Solution
from geokit.solver import solve
from geokit.theorems import THEOREMS

WINDOW = 10  # lines of a long proof that are in view, beside those that the current line cites
MOST_WAYS = 4


def stepper(problem: Source) -> Stepper:
    """Step through a solution, or solve a problem in several ways and step through each. Raises `ProblemError`."""
    solution = solution_of(problem)
    return Stepper([solution, *(solution.alternatives if solution is problem else _other_ways(solution))])


def _other_ways(solution: Solution) -> list[Solution]:
    """What comes of doing without each of the solution's theorems in turn."""
    assert solution.problem is not None
    ways: dict[frozenset[str], Solution] = {}
    for banned in list(dict.fromkeys(solution.theorems))[:MOST_WAYS]:
        other = solve(solution.problem, theorems=[name for name in THEOREMS if name != banned], seconds=1)
        if other.proof is not None:
            ways.setdefault(frozenset(other.theorems), other)
    return sorted(ways.values(), key=lambda way: len(way.proof or ()))


class Stepper(Panel):
    """`line` is the slider, on which 0 is the problem as given; `way` chooses among `solutions`."""

    def __init__(self, solutions: list[Solution]) -> None:
        self.solutions = solutions
        self._diagrams: dict[int, Diagram] = {}
        names = [" → ".join(map(title_of, one.theorems)) or "no theorem needed" for one in solutions]
        self.way = menu("Solution", [(f"{i + 1} of {len(names)}: {name}", i) for i, name in enumerate(names)], 400)
        self.line = slider("Line", 0, len(solutions[0].proof or ()), 0)
        self._question, self._screen = Screen(), Screen()
        self._question.show(question(solutions[0].problem))
        controls = [*player(self.line), *[self.way] * (len(solutions) > 1)] if solutions[0].proof else []
        super().__init__("stepper", self._question, row(*controls), self._screen)
        watch(self._refresh, self.line)
        watch(self._switch, self.way)
        self._refresh()

    def _switch(self) -> None:
        self.line.value = 0
        self.line.max = len(self.solutions[self.way.value].proof or ())
        self._refresh()

    def _refresh(self) -> None:
        self._screen.show(self._page(self.line.value))

    def still(self) -> str:
        """The last line that a theorem gives says most about what the widget does."""
        lines = enumerate(self.solutions[self.way.value].proof or (), 1)
        step = self.line.value or max((n for n, line in lines if line.theorem), default=self.line.max)
        return self._question.markup + self._page(step)

    def _page(self, step: int) -> str:
        solution = self.solutions[self.way.value]
        if self.way.value not in self._diagrams:
            self._diagrams[self.way.value] = diagram_of(solution)
        diagram, proof = self._diagrams[self.way.value], solution.proof
        if proof is None:
            return beside(diagram.picture().image if diagram.at else "", verdict(solution))
        line = proof.lines[step - 1] if step else None
        first = max(min(step - WINDOW + 3, len(proof) - WINDOW + 1), 1)

        def attributes(number: int) -> dict[str, Any]:
            if line and number - 1 in line.premises:
                return {"class_": "gk-cited"}
            style = "gk-now" if number == step else "gk-later" if number > step else None
            return {"class_": style, "hidden": None if first <= number < first + WINDOW else ""}

        words = proof_table(proof, map(attributes, range(1, len(proof) + 1)))
        if line is None:
            words += paragraph(f"The proof has {len(proof)} lines. Press Next to begin.", "gk-muted")
        elif line.theorem in THEOREMS:
            theorem = THEOREMS[line.theorem]
            words += element("p", element("b", escape(theorem.title) + ". ") + escape(theorem.statement))
        picture = diagram.picture(step, *parts_at(proof, step)) if step else diagram.picture(0)
        return beside(picture.image + KEY if diagram.at else "", words + verdict(solution) * (step == len(proof)))
