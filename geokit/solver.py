"""`geokit.solve`: read a problem, hand it to a strategy, and write up what was found."""

from __future__ import annotations

import inspect
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from time import perf_counter
from typing import TYPE_CHECKING, Any

from geokit import answering, appearances, casework, formulas, proving
from geokit.attempts import Runs, Solver
from geokit.engine import Proof, State, Theorem, clock, start
from geokit.engine.algebra.misses import is_linear
from geokit.engine.constructions import translation
from geokit.engine.constructions.syntax import is_script
from geokit.engine.effort import Effort
from geokit.engine.proof import diagnosis
from geokit.language import LanguageError
from geokit.language.repair import is_goal
from geokit.parsing.formalgeo import translate
from geokit.parsing.label_spelling import respelt
from geokit.parsing.labels import without_stray_labels
from geokit.parsing.misplaced import with_labels_in_place
from geokit.parsing.questions import Question, Version, read_questions
from geokit.picturing import read_picture, weighed, with_picture
from geokit.problem import NoDiagramError, Problem, ProblemError, extra_fields
from geokit.search.base import Search, Strategy
from geokit.solution import Solution
from geokit.syllabus import TRIGONOMETRY, Syllabus, syllabus_from
from geokit.theorems import select, without
from geokit.theorems.chasing.auxiliary import auxiliary_point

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
    "cer-printed": "geokit.search.cer:cer_as_printed",
    "predicted": "geokit.search.predicted:predicted",
}


def solve(
    problem: Problem | Mapping[str, Any] | str | Path,
    *,
    strategy: str | Strategy = "exhaustive",
    theorems: Iterable[str | Theorem] | None = None,
    syllabus: Syllabus | str | Path | None = None,
    tries: int | None = None,
    seconds: float | None = 10.0,
    fallback: str | Strategy | None = None,
    seed: int = 0,
    polish: bool = True,
    **options: Any,
) -> Solution:
    """Solve a `Problem`, its JSON object, its English, or the `Path` of a file that holds it.

    `theorems` keeps the search to those actions, and may include your own. A `syllabus`, such as "gcse", keeps it to
    some of their rules. `tries` and `seconds` limit it. `fallback` takes over what is left unsolved, within the same
    limits. With `polish=False` the proof is left as it was found, with no working, and is written only if it is read.
    Other options, such as `beam`, go to the strategy. A bad problem gives the status "invalid"; a bad argument raises
    `ValueError`.
    """
    if (tries is not None and tries < 0) or (seconds is not None and not seconds > 0):
        raise ValueError(f"tries must be 0 or more and seconds more than 0, not {tries} and {seconds}")
    allowed, taught = select(theorems), syllabus_from(syllabus)
    runs = warmed_up(strategy, fallback, options)
    began = perf_counter()
    solution = Solution(_id_of(problem), "invalid")
    spent = Effort()
    try:
        problem = problem_from(problem)
        solution = replace(solution, id=problem.id, problem=problem)
        solve_one = partial(_within, taught, allowed, runs, seed, polish, spent)
        solution = _solve_with_its_picture(problem, solve_one, tries, began + (seconds or math.inf))
    except (ProblemError, LanguageError) as error:
        solution = replace(solution, message=str(error))
    except TimeoutError:
        solution = replace(solution, status="timeout", message=f"reading the givens took over {seconds} s")
    extra = problem.extra if isinstance(problem, Problem) else extra_fields(problem)
    return replace(solution, seconds=perf_counter() - began, extra=extra, **vars(spent))


def _solve_with_its_picture(
    problem: Problem, solve_one: answering.Solve, tries: int | None, deadline: float
) -> Solution:
    try:
        with clock.until(deadline):
            picture = read_picture(problem)
            deadline = perf_counter() + clock.left()  # it has moved if there were models to load
    except NoDiagramError as error:  # some texts need none
        alone = _solve_as_read(replace(problem, image=None), solve_one, tries, deadline, None)
        if alone.status != "solved":
            raise
        return answering.noting(alone, f"{error}, so the answer is from the text alone")
    as_read = partial(_solve_as_read, problem, solve_one, tries, deadline)
    if picture is None:
        return as_read(None)
    return weighed(as_read(picture), picture, as_read)


def _solve_as_read(
    problem: Problem, solve_one: answering.Solve, tries: int | None, deadline: float, picture: DiagramParse | None
) -> Solution:
    """All its questions, with one reading of its picture."""
    with clock.until(deadline):
        problem, questions = _read(problem, picture)
    return answering.solve_all(problem, questions, solve_one, tries, deadline)


def _within(
    syllabus: Syllabus,
    theorems: list[Theorem],
    runs: Runs,
    seed: int,
    polish: bool,
    spent: Effort,
    version: Version,
    tries: int | None,
    deadline: float,
) -> Solution:
    """One question within a syllabus. If that is not enough, the time that is left goes to finding what it lacks."""

    def prove(wider: list[Theorem]) -> Proof | None:
        return _solve(wider, [(_strategy("exhaustive"), {})], seed, False, version, None, deadline).proof

    if TRIGONOMETRY in version.barred.lower():
        syllabus = Syllabus(syllabus, forbid=TRIGONOMETRY)
        version = version._replace(barred="", warnings=(*version.warnings, "left out trigonometry"))
    solution = _solve(syllabus.restrict(theorems), runs, seed, polish, version, tries, deadline)
    spent.fresh += solution.fresh
    spent.work += solution.work
    spent.passes += solution.passes
    if solution.status == "unsolved" and syllabus.excluded and (lack := syllabus.shortfall(theorems, prove)):
        return replace(solution, message=f"{lack}; {solution.message}")
    return solution


def _solve(
    allowed: list[Theorem], runs: Runs, seed: int, polish: bool, version: Version, tries: int | None, deadline: float
) -> Solution:
    """One question, which is already in literals."""
    began = perf_counter()
    problem, warnings = version.problem, list(version.warnings)
    solution = Solution(problem.id, "invalid", problem=problem)
    effort = Effort()
    try:
        with clock.until(deadline):
            first = start(problem)
            if version.barred:
                allowed, note = without(allowed, version.barred)
                warnings.append(note)
            warnings += first.warnings
            search = Search(problem.blind(), first, allowed, tries, deadline, seed, effort=effort)
            solution = _in_the_form_asked(Solver(solution, search, runs, warnings, polish), problem, first)
        if solution.status == "unsolved" and solution.estimate is None and not version.is_whole:
            solution = replace(solution, message="what was understood of the text does not give an answer")
    except (ProblemError, LanguageError) as error:
        solution = replace(solution, message=str(error))
    except TimeoutError:
        solution = replace(solution, status="timeout", message="out of time")
    message = "; ".join(filter(None, [solution.message, *warnings]))
    return replace(solution, message=message, seconds=perf_counter() - began, **vars(effort))


def _in_the_form_asked(solver: Solver, problem: Problem, first: State) -> Solution:
    """A formula, or the value of a product or a sum of ratios, may be proposed by the models and then proved."""

    def verdict(posed: Problem, theorems: Sequence[Theorem] = solver.search.theorems) -> Solution:
        state = first if posed is problem else start(posed)
        solver.search = replace(solver.search, problem=posed.blind(), start=state, theorems=theorems, solutions=[])
        solver.blank = replace(solver.blank, problem=posed)
        return _verdict(solver, posed, state)

    if first.claim is None and problem.answer_form.variables:
        if formula := formulas.in_terms_of(problem, first, verdict):
            return formula
    elif first.claim is None and first.figure.is_exact and not is_linear(first.goal):
        solution = verdict(problem, [one for one in solver.search.theorems if one is not auxiliary_point])
        if solution.estimate is None:
            return solution
        if proved := formulas.by_its_estimate(problem, verdict):
            return proved
    return verdict(problem)


def _verdict(solver: Solver, problem: Problem, first: State) -> Solution:
    try:
        if first.claim is not None:
            solution = proving.decide(solver, problem, first)
        elif first.figure.model is None and not first.figure.lacks_places:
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
    _, (first, *_) = _read(problem, read_picture(problem))
    return first.stated.problem, list(first.stated.warnings)


def _read(problem: Problem, picture: DiagramParse | None) -> tuple[Problem, list[Question]]:
    """The figure and text that the questions share, and each of them in literals."""
    seen = tuple(literal for literal in picture.problem.literals if literal not in problem.literals) if picture else ()
    problem = with_picture(problem, picture)
    warnings = list(problem.warnings)
    if is_script(problem.text) and not (problem.constructions or has_goal(problem)):
        problem = replace(problem, text="", constructions=problem.text)
    if problem.constructions:
        problem, doubts = translation.translate(problem)
        warnings += doubts
    if problem.has_cdl and not (problem.goal_cdl and has_goal(problem)):
        problem, doubts = translate(problem)
        warnings += doubts
    if problem.text.strip() and not has_goal(problem):
        if problem.points and picture is None:
            problem, doubts = respelt(problem)
            warnings += doubts
            if problem.image is None:  # our own reader weighs a label's places by the picture
                problem, doubts = with_labels_in_place(problem)
                warnings += doubts
        labels = problem.literals if problem.points else ()  # then the literals so far are the diagram's
        if labels:
            kept, doubts = without_stray_labels(problem)
            problem = replace(problem, literals=tuple(kept))
            warnings += doubts
        questions = read_questions(Version(problem, tuple(warnings), drawn=labels))
    else:
        questions = [Question("", "", Version(problem, tuple(warnings)))]
    if seen:
        questions = [appearances.without_seeing(question, seen) for question in questions]
    return problem, questions


def has_goal(problem: Problem) -> bool:
    return any(map(is_goal, problem.literals))


def _id_of(problem: object) -> str | None:
    if isinstance(problem, Mapping) and problem.get("id") is not None:
        return str(problem["id"])
    return None


def problem_from(source: Problem | Mapping[str, Any] | str | Path) -> Problem:
    if isinstance(source, Problem):
        return source
    if isinstance(source, str):
        if source.lower().endswith((".json", ".jsonl", ".csv", ".tsv", ".txt", ".md", ".png", ".jpg")):
            raise ProblemError(f"a string is read as English: for a file, pass pathlib.Path({source!r})")
        return Problem(text=source)
    if isinstance(source, Path):
        from geokit.files import load_problems

        problems = load_problems(source)
        if len(problems) != 1:
            raise ProblemError(f"{source} holds {len(problems)} problems: solve each of geokit.load_problems(path)")
        return problems[0]
    return Problem.from_dict(source)


def warmed_up(strategy: str | Strategy, fallback: str | Strategy | None, options: dict[str, Any]) -> Runs:
    """The strategies to run, with their models loaded: that is start-up, and not time on any problem."""
    runs = _with_options([_strategy(choice) for choice in (strategy, fallback) if choice is not None], options)
    for run, chosen in runs:
        if warm_up := getattr(run, "warm_up", None):
            warm_up(**chosen)
    return runs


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
