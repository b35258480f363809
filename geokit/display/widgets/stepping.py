"""The solution stepper: a proof and its figure, a line at a time."""

from __future__ import annotations

from functools import cache

from markupsafe import Markup

from geokit.display.figures import Source, diagram_of
from geokit.display.pages import COMMON, image_of, parts_at
from geokit.display.templating import macros, route_of
from geokit.display.widgets.controls import menu, player, row, slider
from geokit.display.widgets.panel import Panel, Screen, solution_of
from geokit.solution import Solution
from geokit.solver import solve
from geokit.theorems import THEOREMS

HTML = macros("stepper.html")
WINDOW = 10  # lines of a long proof that are in view, beside those that the current line cites
AHEAD = 2  # how many of those come after the current line
MOST_WAYS = 4


def stepper(problem: Source) -> Stepper:
    """Step through a solution or a problem's, and switch to other ways of solving it. Raises `ProblemError`."""
    solution = solution_of(problem)
    return Stepper([solution, *(solution.alternatives or _other_ways(solution))])


def _other_ways(solution: Solution) -> list[Solution]:
    """What comes of doing without each of the solution's theorems in turn."""
    assert solution.problem is not None
    ways: dict[frozenset[str], Solution] = {}
    for banned in list(dict.fromkeys(solution.theorems))[:MOST_WAYS]:
        allowed = [name for name in THEOREMS if name != banned]
        other = solve(solution.problem, theorems=allowed, seconds=1)
        if other.proof is not None:
            ways.setdefault(frozenset(other.theorems), other)
    return sorted(ways.values(), key=lambda way: len(way.proof or ()))


class Stepper(Panel):
    """`line` is the slider, on which 0 is the problem as given; `way` chooses among `solutions`."""

    def __init__(self, solutions: list[Solution]) -> None:
        self.solutions = solutions
        self._diagram = cache(lambda way: diagram_of(solutions[way]))
        ways = [(f"{i + 1} of {len(solutions)}: {route_of(way)}", i) for i, way in enumerate(solutions)]
        self.way = menu("Solution", ways, 400)
        self.line = slider("Line", 0, len(self._solution.proof or ()), 0)
        self._screen = Screen()
        controls = []
        if self._solution.proof:
            controls = player(self.line)
            if len(solutions) > 1:
                controls.append(self.way)
        super().__init__("stepper", self._solution.problem, row(*controls), self._screen)
        self.watch(self._refresh, self.line)
        self.watch(self._switch, self.way)
        self._refresh()

    @property
    def _solution(self) -> Solution:
        return self.solutions[self.way.value]

    def _switch(self) -> None:
        self.line.value = 0
        self.line.max = len(self._solution.proof or ())
        self._refresh()

    def _refresh(self) -> None:
        self._screen.show(self._page(self.line.value))

    def still(self) -> Markup:
        """The last line that a theorem gives says most about what the widget does."""
        by_theorem = [step for step, line in enumerate(self._solution.proof or (), 1) if line.theorem]
        return self._page(self.line.value or max(by_theorem, default=self.line.max))

    def _page(self, step: int) -> Markup:
        solution = self._solution
        diagram = self._diagram(self.way.value)
        proof = solution.proof
        if proof is None:
            return COMMON.unsolved(solution, image_of(diagram))
        last = max(min(step + AHEAD, len(proof)), WINDOW)
        in_view = range(last - WINDOW + 1, last + 1)
        if step == 0:
            return HTML.page(solution, image_of(diagram, 0), step, in_view, None)
        figure = image_of(diagram, step, *parts_at(proof, step))
        theorem = THEOREMS.get(proof.lines[step - 1].theorem or "")
        return HTML.page(solution, figure, step, in_view, theorem)
