"""`geokit.solve`: read a problem, hand it to a strategy, and write up what was found."""

from __future__ import annotations

import inspect
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from time import perf_counter
from typing import TYPE_CHECKING, Any

from geokit import answering, casework
from geokit.attempts import Runs, Solver
from geokit.engine import State, Theorem, clock, start
from geokit.engine.proof import diagnosis
from geokit.language import LanguageError
from geokit.parsing.formalgeo import translate
from geokit.parsing.labels import without_double_labels
from geokit.parsing.questions import Question, Version, read_questions
from geokit.picturing import read_picture, weighed, with_picture
from geokit.problem import Problem, ProblemError
from geokit.search.base import Search, Strategy
from geokit.solution import Solution
from geokit.theorems import select

if TYPE_CHECKING:
    from geokit.parsing.image import DiagramParse

# Named rather than imported, so that torch loads only for the strategies that need it.
STRATEGIES = {
    "exhaustive": "geokit.search.baselines:exhaustive",
    "low-first": "geokit.search.baselines:low_first",
    "random": "geokit.search.baselines:at_random",
    "shortest": "geokit.search.shortest:breadth_first",
    "dqn": "geokit.search.beam:beam_search",
    "gan": "geokit.search.cer:gan",
    "cer": "geokit.search.cer:cer",
}


def solve(
    problem: Problem | Mapping[str, Any] | str | Path,
    *,
    strategy: str | Strategy = "exhaustive",
    theorems: Iterable[str | Theorem] | None = None,
    tries: int | None = None,
    seconds: float | None = 10.0,
    fallback: str | Strategy | None = None,
    seed: int = 0,
    **options: Any,
) -> Solution:
    """Solve a `Problem`, its JSON object, its English, or the `Path` of a file that holds it.

    `theorems` keeps the search to those actions, and may include your own. `tries` and `seconds` limit it.
    `fallback` takes over what is left unsolved, within the same limits. Other options, such as `beam`, go to the
    strategy. A bad problem gives the status "invalid"; a bad argument raises `ValueError`.
    """
    if (tries is not None and tries < 0) or (seconds is not None and not seconds > 0):
        raise ValueError(f"tries must be 0 or more and seconds more than 0, not {tries} and {seconds}")
    allowed = select(theorems)
    runs = _with_options([_strategy(choice) for choice in (strategy, fallback) if choice is not None], options)
    for run, chosen in runs:  # loading a model is start-up, not time on this problem
        if warm_up := getattr(run, "warm_up", None):
            warm_up(**chosen)
    began = perf_counter()
    solution = Solution(_id_of(problem), "invalid")
    try:
        problem = problem_from(problem)
        solution = replace(solution, id=problem.id, problem=problem)
        with clock.until(began + (seconds or math.inf)):
            picture = read_picture(problem)
            deadline = perf_counter() + clock.left()  # it has moved if there were models to load
        as_read = partial(_solve_as_read, problem, partial(_solve, allowed, runs, seed), tries, deadline)
        solution = as_read(picture)
        if picture is not None:
            solution = weighed(solution, picture, as_read)
    except (ProblemError, LanguageError) as error:
        solution = replace(solution, message=str(error))
    except TimeoutError:
        solution = replace(solution, status="timeout", message=f"reading the givens took over {seconds} s")
    return replace(solution, seconds=perf_counter() - began)


def _solve_as_read(
    problem: Problem, solve_one: answering.Solve, tries: int | None, deadline: float, picture: DiagramParse | None
) -> Solution:
    """All its questions, with one reading of its picture."""
    with clock.until(deadline):
        problem, questions = _read(with_picture(problem, picture))
    return answering.solve_all(problem, questions, solve_one, tries, deadline)


def _solve(
    allowed: list[Theorem], runs: Runs, seed: int, version: Version, tries: int | None, deadline: float
) -> Solution:
    """One question, which is already in literals."""
    began = perf_counter()
    problem, warnings = version.problem, list(version.warnings)
    solution = Solution(problem.id, "invalid", problem=problem)
    try:
        with clock.until(deadline):
            first = start(problem)
            warnings += first.warnings
            solver = Solver(solution, Search(problem.blind(), first, allowed, tries, deadline, seed), runs, warnings)
            solution = _verdict(solver, problem, first)
    except (ProblemError, LanguageError) as error:
        solution = replace(solution, message=str(error))
    except TimeoutError:
        solution = replace(solution, status="timeout", message="reading the givens took over the time limit")
    message = "; ".join(filter(None, [solution.message, *warnings]))
    return replace(solution, message=message, seconds=perf_counter() - began)


def _verdict(solver: Solver, problem: Problem, first: State) -> Solution:
    try:
        if first.figure.model is None and not first.figure.lacks_places:
            solution = casework.with_a_diagram(solver, problem, first)
        else:
            solution = casework.without_a_diagram(solver, problem, first)
    except TimeoutError:
        message = "out of time; " + diagnosis.shortfall(solver.search.furthest)
        solution = replace(solver.blank, status="timeout", message=message, record=solver.search.record)
    return replace(solution, tried=solver.search.tried)


def prepare(problem: Problem) -> tuple[Problem, list[str]]:
    """The problem with its image and its English read into literals, and warnings about that reading.

    Of a question in several parts, it is the first.
    """
    _, (first, *_) = _read(with_picture(problem, read_picture(problem)))
    return first.stated.problem, list(first.stated.warnings)


def _read(problem: Problem) -> tuple[Problem, list[Question]]:
    """The figure and text that the questions share, and each of them in literals."""
    warnings = list(problem.warnings)
    if problem.has_cdl and not (problem.goal_cdl and has_goal(problem)):
        problem, doubts = translate(problem)
        warnings += doubts
    if problem.text.strip() and not has_goal(problem):
        if problem.points:  # then the literals so far are the diagram's
            kept, doubts = without_double_labels(problem.literals)
            problem = replace(problem, literals=tuple(kept))
            warnings += doubts
        return problem, read_questions(Version(problem, tuple(warnings)))
    return problem, [Question("", "", Version(problem, tuple(warnings)))]


def has_goal(problem: Problem) -> bool:
    return any(literal.lstrip().lower().startswith("find") for literal in problem.literals)


def _id_of(problem: object) -> str | None:
    if isinstance(problem, Mapping) and problem.get("id") is not None:
        return str(problem["id"])
    return None


def problem_from(source: Problem | Mapping[str, Any] | str | Path) -> Problem:
    if isinstance(source, Problem):
        return source
    if isinstance(source, str):
        if source.lower().endswith((".json", ".jsonl", ".txt", ".png", ".jpg")):
            raise ProblemError(f"a string is read as English: for a file, pass pathlib.Path({source!r})")
        return Problem(text=source)
    if isinstance(source, Path):
        from geokit.files import load_problems

        problems = load_problems(source)
        if len(problems) != 1:
            raise ProblemError(f"{source} holds {len(problems)} problems: solve each of geokit.load_problems(path)")
        return problems[0]
    return Problem.from_dict(source)


def _strategy(choice: str | Strategy) -> Strategy:
    if callable(choice):
        return choice
    if choice not in STRATEGIES:
        hint = "".join(f" (did you mean {name!r}?)" for name in get_close_matches(choice, STRATEGIES, n=1))
        raise ValueError(f"unknown strategy {choice!r}{hint}; choose from {', '.join(STRATEGIES)}")
    return resolve_name(STRATEGIES[choice])


@lru_cache(maxsize=32)
def _option_names(strategy: Strategy) -> list[str]:
    return list(inspect.signature(strategy).parameters)[1:]


def _with_options(strategies: list[Strategy], options: dict[str, Any]) -> Runs:
    """Each strategy, with the options that it takes."""
    runs = []
    for strategy in strategies:
        taken = {name: value for name, value in options.items() if name in _option_names(strategy)}
        runs.append((strategy, taken))
    for name in options:
        if all(name not in taken for _, taken in runs):
            raise ValueError(f"this strategy has no option {name!r}")
    return runs
