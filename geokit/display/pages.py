"""Problems and solutions as HTML. It needs no scripts, and is still in order once its styles are stripped."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Any

from markupsafe import Markup

from geokit.display.diagram import ROOM, Diagram
from geokit.display.figures import UNDRAWABLE, Source, diagram_of, first_state, problem_of
from geokit.display.svg import element
from geokit.display.templating import macros
from geokit.engine import Proof, ProofLine, State
from geokit.engine.proof.notation import write_value
from geokit.engine.proof.spelling import respelt, spellings
from geokit.engine.statements import substitute
from geokit.language import Term, read_literals
from geokit.problem import Problem
from geokit.scene import Part
from geokit.solution import Solution
from geokit.solver import has_goal

COMMON = macros("common.html")
HTML = macros("pages.html")


@dataclass(frozen=True)
class Page:
    """HTML that displays itself."""

    html: str = field(repr=False)
    description: str

    def _repr_html_(self) -> str:
        return self.html


def question(problem: Problem | None, state: State | None = None) -> Markup:
    """The problem's own words; without any, its givens in school notation, or as a last resort its literals."""
    if problem is None:
        return Markup()
    try:
        words = problem.text.strip() or _in_notation(problem, state or first_state(problem))
    except UNDRAWABLE:
        words = ", ".join(problem.literals)
    return HTML.question(problem.id, words)


def _in_notation(problem: Problem, state: State) -> str:
    names = spellings(problem.literals, state.figure)
    lines = [ProofLine(fact.statement, "given", "") for fact in state.facts if fact.kind == "given"]
    givens = ", ".join([*_placings(problem), *(line.text for line in respelt(Proof(tuple(lines)), names))])
    words = f"Given: {givens}. " if givens else ""
    if state.claim is not None:
        (line,) = respelt(Proof((ProofLine(state.claim, "given", ""),)), names)
        words += f"Prove: {line.text}."
    elif has_goal(problem):
        words += f"Find {write_value(substitute(state.goal, dict(names)))}."
    return words


def _placings(problem: Problem) -> list[str]:
    """Points on segments are part of the figure, and no facts. With no diagram to show them, they are givens too."""
    if problem.points:
        return []
    placings = []
    for literal in read_literals(problem.literals)[0]:
        match literal:
            case Term("PointLiesOnLine", (str(point) | Term("Point", (str(point),)), Term("Line", (str(a), str(b))))):
                placings.append(f"{point} is on {a}{b}")
    return placings


def parts_at(proof: Proof, step: int) -> tuple[list[Part], list[Part]]:
    """What the line of that number is about, and what its premises are about."""
    line = proof.lines[step - 1]
    return list(line.parts), [part for premise in line.premises for part in proof.lines[premise].parts]


def image_of(diagram: Diagram | None, *arguments: Any, **options: Any) -> Markup:
    """`Diagram.picture` as an <img> tag, or nothing where there is no figure."""
    if diagram is None or not diagram.at:
        return Markup()
    return Markup(diagram.picture(*arguments, **options).image)


def figure_of(source: Source, room: complex = ROOM) -> tuple[Diagram | None, str]:
    """The figure if there is one, or else why there cannot be."""
    try:
        return diagram_of(source, room), ""
    except UNDRAWABLE as error:
        return None, str(error) or "reading the givens takes too long"


def _solution_figure(solution: Solution) -> Diagram | None:
    if solution.status == "invalid" or solution.answers:  # each case has its own
        return None
    diagram, _ = figure_of(solution)
    return diagram


def problem_html(problem: Problem) -> str:
    try:
        problem = problem_of(problem)
    except UNDRAWABLE as error:
        return str(HTML.unreadable_problem(problem.text, error))
    diagram, trouble = figure_of(replace(problem, text="", image=None))  # both are in its literals
    choices = zip(ascii_uppercase, problem.choices)
    return str(HTML.problem(question(problem), list(choices), trouble, image_of(diagram)))


def solution_html(solution: Solution) -> str:
    drawn = [answer for _, answer in solution.sections] or [solution]
    figures = [image_of(_solution_figure(one)) for one in drawn]
    return str(HTML.solution(solution, question(solution.problem), figures))


def gallery(sources: Iterable[Source], *, captions: Iterable[str] | None = None) -> Page:
    """Small figures side by side, each over its caption: by default the problem's id."""
    sources = list(sources)
    if captions is None:
        captions = [getattr(source, "id", "") for source in sources]
    captions = list(captions)
    if len(captions) != len(sources):
        raise ValueError(f"there are {len(sources)} problems but {len(captions)} captions")
    cells = []
    for source, caption in zip(sources, captions):
        diagram, trouble = figure_of(source, 0.55 * ROOM)
        cells.append((image_of(diagram), trouble, caption))
    return Page(str(HTML.gallery(cells)), f"{len(cells)} figures")


def standalone_html(solution: Solution) -> str:
    """A whole page in one file, with no scripts. The figure shows whichever line is pointed at or tabbed to."""
    solution = solution.for_students()
    title = solution.id or "Solution"
    problem = solution.problem
    if problem is not None and problem.id == title:
        problem = replace(problem, id=None)
    shown = [*solution.sections, *(("Another way", way) for way in solution.alternatives)]
    if not solution.parts:
        shown.insert(0, ("", solution))
    sections = [(heading, one, _layered_figure(one)) for heading, one in shown]
    page = macros("standalone.html").page(title, question(problem), sections)
    return f"<!doctype html>\n{page}\n"


def _layered_figure(solution: Solution) -> Markup:
    """Inline SVG with a layer of highlights for each line of the proof, which the page's CSS shows in turn."""
    diagram = _solution_figure(solution)
    if diagram is None or not diagram.at:
        return Markup()
    layers = ""
    if solution.proof:
        for step in range(1, len(solution.proof) + 1):
            highlights = diagram.highlights(*parts_at(solution.proof, step))
            layers += element("g", highlights, class_=f"gk-step l{step}")
    return Markup(diagram.picture(extra=layers).inline)
