"""The solution stepper: a proof and its figure, a line at a time."""

from __future__ import annotations

import math
from functools import cache

from markupsafe import Markup

from geokit.display.figures import Source, diagram_of
from geokit.display.pages import COMMON, image_of, parts_at
from geokit.display.templating import macros, route_of
from geokit.display.widgets.controls import menu, player, row, slider
from geokit.display.widgets.panel import SECONDS, Panel, Screen, cases_of, solution_of
from geokit.search.baselines import exhaustive
from geokit.solution import Solution
from geokit.theorems import THEOREMS
from geokit.whatif import solve_in_case

HTML = macros("stepper.html")
WINDOW = 10  # lines of a long proof that are in view, beside those that the current line cites
AHEAD = 2  # how many of those come after the current line
MOST_WAYS = 4


def stepper(problem: Source) -> Stepper:
    """Step through a solution or a problem's, and switch to other ways of solving it. Raises `ProblemError`."""
    return Stepper(solution_of(problem))


def _other_ways(solution: Solution) -> list[Solution]:
    """What comes of doing without each of the solution's theorems in turn."""
    ways: dict[frozenset[str], Solution] = {}
    for banned in list(dict.fromkeys(solution.theorems))[:MOST_WAYS]:
        slow = {"auxiliary_point"}.difference(solution.theorems)  # to search with points takes all the time there is
        allowed = [theorem for name, theorem in THEOREMS.items() if name != banned and name not in slow]
        other = solve_in_case(solution, exhaustive, allowed, SECONDS / MOST_WAYS)
        if other.proof is not None and math.isclose(other.value or 0, solution.value or 0, rel_tol=1e-6):
            ways.setdefault(frozenset(other.theorems), other)
    return sorted(ways.values(), key=lambda way: len(way.proof or ()))


class Stepper(Panel):
    """`line` is the slider, on which 0 is the problem as given. `way` chooses among the `solutions` of a `case`."""

    def __init__(self, solution: Solution) -> None:
        self._cases = cases_of(solution)
        self.case = menu("", width=400)
        self.way = menu("Solution", width=400)
        self.line = slider("Line", 0, 0, 0)
        self._player = row(*player(self.line), self.way)
        self._ambiguity, self._screen = Screen(), Screen()
        if solution.answers:
            self._ambiguity.show(COMMON.verdict(solution))
        super().__init__("stepper", solution.problem, self._ambiguity, self.case, self._player, self._screen)
        self.offer_cases(self.case, solution)
        self.watch(self._refresh, self.line)
        self.watch(self._switch, self.way)
        self.watch(self._take_case, self.case)
        self._take_case()

    @property
    def _solution(self) -> Solution:
        return self.solutions[self.way.value]

    def _take_case(self) -> None:
        first = self._cases[self.case.value]
        with self.working():
            self.solutions = [first, *(first.alternatives or _other_ways(first))]
        self._diagram = cache(lambda way: diagram_of(self.solutions[way]))
        count = len(self.solutions)
        self.offer(self.way, [], None)
        self.offer(self.way, [(f"{i + 1} of {count}: {route_of(way)}", i) for i, way in enumerate(self.solutions)], 0)
        self.way.layout.display = None if count > 1 else "none"
        self._player.layout.display = None if first.proof else "none"
        self._switch()

    def _switch(self) -> None:
        with self.quietly():
            self.line.value = 0
            self.line.max = len(self._solution.proof or ())
        self._refresh()

    def _refresh(self) -> None:
        self._screen.show(self._page(self.line.value))

    def still(self) -> Markup:
        """The last line that a theorem gives says most about what the widget does."""
        by_theorem = [step for step, line in enumerate(self._solution.proof or (), 1) if line.theorem]
        return self._ambiguity.markup + self._page(self.line.value or max(by_theorem, default=self.line.max))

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
