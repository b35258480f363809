"""`draw`, and how anything that stands for a problem becomes one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Any, TypeAlias

from geokit.display.diagram import Diagram
from geokit.display.svg import Picture
from geokit.engine import State
from geokit.language import LanguageError
from geokit.problem import Problem, ProblemError
from geokit.scene import ROOM, Part
from geokit.solution import Solution
from geokit.solver import has_goal, prepare, problem_from
from geokit.whatif import start_in_case

Source: TypeAlias = Problem | Solution | Mapping[str, Any] | str | Path
UNDRAWABLE = (ProblemError, LanguageError, TimeoutError)
SECONDS_TO_READ = 5


def problem_of(source: Source) -> Problem:
    """The problem, with its English and its image read into literals. Raises `ProblemError`."""
    if not isinstance(source, Solution):
        return prepare(problem_from(source))[0]
    if source.problem is None:
        raise ProblemError(source.message or "this solution does not hold its problem")
    return source.problem


def as_problem(source: Source) -> Problem:
    """The problem as it was written."""
    if isinstance(source, Solution):
        return source.problem or Problem()
    return problem_from(source)


def first_state(problem: Problem, solution: Solution | None = None) -> State:
    """In the solution's case. A figure can be drawn before anything is asked about it."""
    if not has_goal(problem):
        problem = replace(problem, literals=(*problem.literals, "Find(x)"))
    return start_in_case(problem, solution, perf_counter() + SECONDS_TO_READ)


def diagram_of(source: Source | State, room: complex = ROOM) -> Diagram:
    if isinstance(source, State):
        return Diagram(source, found=True, room=room)
    problem = problem_of(source)
    if isinstance(source, Solution):
        return Diagram(first_state(problem, source), source.proof, room=room, literals=problem.literals)
    return Diagram(first_state(problem), room=room, literals=problem.literals)


def draw(
    source: Source | State, *, highlight: Iterable[Part] = (), premises: Iterable[Part] = (), theme: str = "auto"
) -> Picture:
    """The figure of a problem, of a solution with the values that it finds, or of a state with those known so far.

    `highlight` and `premises` are parts, as in `ProofLine.parts`: `("segment", "AB")`, `("angle", "ABC")`.
    `theme` is "light", "dark", or "auto" to follow the page. Raises `ProblemError` or `LanguageError`.
    """
    diagram = diagram_of(source)
    highlight = list(highlight)
    premises = list(premises)
    picture = diagram.picture(highlight=highlight, premises=premises, theme=theme)
    for part in (*highlight, *premises):
        if not diagram.shapes.shows(part[1]):
            points = ", ".join(sorted(diagram.at))
            raise ValueError(f"{part!r} is not in this figure, whose points are {points}")
    return picture
