"""Problems and solutions as HTML. It needs no scripts, and is still in order once its styles are stripped."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Any

from geokit.display.diagram import ROOM, Diagram
from geokit.display.figures import UNDRAWABLE, Source, diagram_of, first_state, problem_of
from geokit.display.svg import element, escape
from geokit.display.theme import CONCLUSION, INK, PAPER, PREMISE, STYLE, adaptive, tint
from geokit.engine import Proof, ProofLine, State
from geokit.engine.proof.notation import write_value
from geokit.engine.proof.spelling import respelt, spellings
from geokit.engine.statements import substitute
from geokit.problem import Problem
from geokit.scene import Part
from geokit.solution import Solution
from geokit.solver import has_goal
from geokit.theorems import THEOREMS

KEY = (
    '<p class="gk-muted"><b class="gk-conclusion">▬</b> this line &nbsp; <b class="gk-premise">━</b> what it rests on'
    ' &nbsp; <span class="gk-found">values found</span></p>'
)


@dataclass(frozen=True)
class Page:
    """HTML that displays itself."""

    html: str = field(repr=False)
    description: str

    def _repr_html_(self) -> str:
        return self.html


def styled(*pieces: str) -> str:
    return f'<div class="geokit"><style>{STYLE}</style>{"".join(pieces)}</div>'


def beside(figure: str, words: str) -> str:
    return f'<div class="gk-beside"><div>{figure}</div><div class="gk-wide">{words}</div></div>' if figure else words


def paragraph(words: object, style: str | None = None) -> str:
    return element("p", escape(words), class_=style) if words else ""


def unbroken(statement: str) -> str:
    """A short statement stays on one line."""
    return element("span", escape(statement), style="white-space:nowrap" if len(statement) < 32 else None)


def title_of(theorem: str) -> str:
    return THEOREMS[theorem].title if theorem in THEOREMS else theorem.replace("_", " ").capitalize()


def question(problem: Problem | None, state: State | None = None) -> str:
    """The problem's own words; without any, its givens in school notation, or as a last resort its literals."""
    if problem is None:
        return ""
    words = problem.text.strip()
    if not words:
        try:
            state = state or first_state(problem)
            names = spellings(problem.literals, state.figure)
            lines = [ProofLine(fact.statement, "given", "") for fact in state.facts if fact.kind == "given"]
            givens = ", ".join(line.text for line in respelt(Proof(tuple(lines)), names))
            goal = write_value(substitute(state.goal, dict(names)))
            words = f"Given: {givens}. " * bool(givens) + f"Find {goal}." * has_goal(problem)
        except UNDRAWABLE:
            words = ", ".join(problem.literals)
    return element("p", (element("b", escape(problem.id)) + " &nbsp;" if problem.id else "") + escape(words))


def verdict(solution: Solution) -> str:
    if solution.proof is None:
        status = element("b", escape(solution.status.capitalize() + ": "))
        return element("p", status + escape(solution.message), class_="gk-note")
    answer = element("b", escape(solution.proof.lines[-1].text), class_="gk-conclusion")
    route = " → ".join(map(title_of, solution.theorems)) or "no theorem needed"
    route = element("span", escape(route), class_="gk-muted")
    return element("p", f"Answer: {answer} &nbsp; {route}") + paragraph(solution.message, "gk-note")


def proof_table(proof: Proof, rows: Iterable[dict[str, Any]] = ()) -> str:
    """`rows` holds the attributes of each row, where they need any."""
    attributes, markup = iter(rows), ""
    for number, line in enumerate(proof, 1):
        cited = f" ({', '.join(str(premise + 1) for premise in line.premises)})" if line.premises else ""
        reason = element("b", escape(line.reason)) if line.kind == "theorem" else escape(line.reason)
        working = ": " + element("span", escape(line.working), style="display:inline-block") if line.working else ""
        cells = element("td", str(number), class_="gk-muted") + element("td", unbroken(line.text), align="left")
        cells += element("td", reason + cited + working, class_="gk-muted", align="left")
        markup += element("tr", cells, **next(attributes, {}))
    return element("table", markup)


def parts_at(proof: Proof, step: int) -> tuple[list[Part], list[Part]]:
    """What the line of that number is about, and what its premises are about."""
    line = proof.lines[step - 1]
    return list(line.parts), [part for premise in line.premises for part in proof.lines[premise].parts]


def figure_of(source: Source, room: complex = ROOM) -> tuple[Diagram | None, str]:
    """The figure if there is one, or else why there cannot be."""
    try:
        diagram = diagram_of(source, room)
    except UNDRAWABLE as error:
        return None, str(error) or "reading the givens takes too long"
    return diagram if diagram.at else None, ""


def problem_html(problem: Problem) -> str:
    try:
        problem = problem_of(problem)
    except UNDRAWABLE as error:
        return styled(paragraph(problem.text), paragraph(f"No figure: {error}", "gk-note"))
    diagram, trouble = figure_of(replace(problem, text="", image=None))  # both are in its literals now
    choices = [f"{choice:g}" if isinstance(choice, float) else choice for choice in problem.choices]
    return styled(
        question(problem),
        paragraph("\u2003".join(f"({letter}) {choice}" for letter, choice in zip(ascii_uppercase, choices))),
        paragraph(trouble and f"No figure: {trouble}", "gk-note"),
        diagram.picture().image if diagram else "",
    )


def solution_html(solution: Solution) -> str:
    diagram = None if solution.status == "invalid" else figure_of(solution)[0]
    words = (proof_table(solution.proof) if solution.proof else "") + verdict(solution)
    return styled(question(solution.problem), beside(diagram.picture().image if diagram else "", words))


def gallery(sources: Iterable[Source], *, captions: Iterable[str] | None = None) -> Page:
    """Small figures side by side, each over its caption: by default the problem's id."""
    sources = list(sources)
    names = [getattr(source, "id", None) or "" for source in sources] if captions is None else list(captions)
    if len(names) != len(sources):
        raise ValueError(f"there are {len(sources)} problems but {len(names)} captions")
    cells = ""
    for source, name in zip(sources, names):
        diagram, trouble = figure_of(source, 0.55 * ROOM)
        figure = diagram.picture().image if diagram else paragraph(trouble or "no figure", "gk-note")
        cells += element("div", figure + paragraph(name, "gk-muted"), style="max-width:340px")
    return Page(
        styled(element("div", cells, class_="gk-beside", style="align-items:flex-end")), f"{len(names)} figures"
    )


def standalone_html(solution: Solution) -> str:
    """A whole page in one file, with no scripts. The figure shows whichever line is pointed at or tabbed to."""
    title = escape(solution.id or "Solution")
    style = (
        f":root{{color-scheme:light dark}}body{{margin:2em auto;padding:0 1.5em;max-width:1100px;color:{adaptive(INK)};"
        f"background:{adaptive(PAPER)}}}h1,h2{{font-weight:600}}h2{{font-size:17px;margin-top:2em}}"
        ".gk-beside>div:first-child{position:sticky;top:1em}.gk-step{display:none}tr{outline:none}"
        f"tr:is(:hover,:focus) td{{background:{tint(CONCLUSION, 16)}}}"
    )
    body = element("h1", title) + question(solution.problem).replace(f"<b>{title}</b> &nbsp;", "", 1)
    for number, one in enumerate((solution, *solution.alternatives)):
        section, rules = _section(one, f"s{number}")
        body += element("h2", "Another way") * bool(number) + section
        style += rules
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f"<title>{title}</title><style>{style}</style>"
    )
    return f'<!doctype html>\n<html lang="en"><head>{head}</head><body>{styled(body)}</body></html>\n'


def _section(solution: Solution, name: str) -> tuple[str, str]:
    """One solution's markup, and the CSS that ties its lines to its figure."""
    diagram = None if solution.status == "invalid" else figure_of(solution)[0]
    proof = solution.proof
    if proof is None:
        return beside(diagram.picture().inline if diagram else "", verdict(solution)), ""
    layers = rules = ""
    for step, line in enumerate(proof, 1):
        # The pointer outranks the keyboard, so that two lines are never lit at once.
        lit = f"#{name}:is(:has(.r{step}:hover),:has(.r{step}:focus):not(:has(tr:hover)))"
        layers += element("g", diagram.highlights(*parts_at(proof, step)) if diagram else "", class_=f"gk-step l{step}")
        rules += f"{lit} .l{step}{{display:inline}}"
        rules += "".join(f"{lit} .r{premise + 1} td{{background:{tint(PREMISE, 13)}}}" for premise in line.premises)
    table = proof_table(proof, ({"class_": f"r{step}", "tabindex": 0} for step in range(1, len(proof) + 1)))
    hint = paragraph("Point at a line, or tab to it, to see it in the figure.", "gk-muted")
    figure = diagram.picture(extra=layers).inline + KEY + hint if diagram else ""
    return element("section", beside(figure, table + verdict(solution)), id=name), rules
