"""The problem editor: type English or literals, or upload a diagram; see what was understood, correct it, solve."""

from __future__ import annotations

import base64
import io
import json
import re
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import ipywidgets as ui

from geokit.display.diagram import Diagram
from geokit.display.figures import UNDRAWABLE, Source, as_problem, first_state
from geokit.display.pages import beside, paragraph, proof_table, question, verdict
from geokit.display.svg import element, escape
from geokit.display.widgets.panel import Panel, Screen, button, columns, row, watch
from geokit.engine import diagnosis
from geokit.parsing.english import TextParse, parse_text
from geokit.problem import Problem, ProblemError
from geokit.solution import Solution
from geokit.solver import has_goal, solve

DOUBTFUL = 0.8  # a literal read from a picture with less confidence than this is listed, to be checked
FIGURE_FIELDS = ("points", "lines", "circles")
_LITERALS = re.compile(r"\s*[A-Z][A-Za-z]+\(.*\)\s*")


def editor(problem: Source = "") -> Editor:
    """Start from nothing, from English, from literals one to a line, or from a problem."""
    if isinstance(problem, str) and all(map(_LITERALS.fullmatch, problem.strip().splitlines() or [""])):
        problem = Problem(literals=tuple(_lines(problem)))
    return Editor(as_problem(problem))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


class Editor(Panel):
    """`english`, `literals` and `figure` are the three boxes. `problem` is what they say; `solution` the result.

    The literals are what gets solved. Corrections to them are kept when the English or the picture changes.
    """

    def __init__(self, problem: Problem) -> None:
        self.solution: Solution | None = None
        self._id = problem.id
        self._pictured: tuple[str, ...] = ()  # literals from the picture
        self._suggested: list[str] = []  # those and the English's, before any correction
        self._picture = self._reading = ""
        self.english = self._box(problem.text, 4, "In triangle ABC, AB = 6, BC = 8 and angle B = 90°. Find AC.")
        self.literals = self._box("", 7, "Equals(LengthOf(Line(A,B)),6)\nFind(LengthOf(Line(A,C)))").add_class(
            "gk-code"
        )
        self.figure = self._box(_figure_text(problem), 4, '{"points": {"A": [0, 0], "B": [90, 0]}, "lines": ["AB"]}')
        self.uploader = ui.FileUpload(accept="image/*", description="Upload a diagram", layout={"width": "auto"})
        self._forget = button("Remove the diagram", self.remove_picture, disabled=True)
        self._understood, self._preview, self._result = Screen(), Screen(), Screen()
        folded = ui.Accordion([self.figure.add_class("gk-code")], titles=["Points, lines and circles (optional)"])
        actions = row(button("Solve", self.solve, button_style="primary"), self.uploader, self._forget)
        boxes = [ui.Label("The problem, in English"), self.english, self._understood]
        boxes += [
            ui.Label("What was understood, as literals: correct them here"),
            self.literals,
            folded,
            actions,
            self._result,
        ]
        self._preview.layout.flex = "1 1 380px"
        super().__init__("editor", columns(ui.VBox(boxes, layout={"flex": "1 1 420px"}), self._preview))
        self._read()
        if problem.literals:
            self._adopt(problem)
        watch(self._read, self.english, self.figure)
        watch(self._refresh, self.literals)
        watch(self._uploaded, self.uploader)
        self._refresh()
        if problem.image is not None and not problem.points:
            self.read_picture(problem.image)

    @staticmethod
    def _box(value: str, rows: int, placeholder: str) -> ui.Textarea:
        return ui.Textarea(value, rows=rows, placeholder=placeholder, layout={"width": "auto"})

    @property
    def problem(self) -> Problem:
        """Raises `ProblemError` if the figure's box cannot be read."""
        return replace(self._drawn(), id=self._id, text=self.english.value, literals=tuple(_lines(self.literals.value)))

    def solve(self) -> Solution:
        try:
            problem = self.problem
            self.solution = replace(solve(replace(problem, text="")), problem=problem)
        except ProblemError as error:
            self.solution = Solution(self._id, "invalid", message=str(error))
        proof = self.solution.proof
        self._result.show(
            element("div", verdict(self.solution) + (proof_table(proof) if proof else ""), class_="gk-wide")
        )
        return self.solution

    def read_picture(self, image: str | Path | bytes) -> None:
        """Take the figure and its literals from a diagram. If it cannot be read, say why and keep the rest."""
        self._result.show(paragraph("Reading the diagram…", "gk-muted"))
        try:
            from geokit.parsing.image import parse_image

            parse = parse_image(image, text=self.english.value)
        except ProblemError as error:
            return self._result.show(paragraph(f"The diagram was not read: {error}", "gk-note"))
        overlay, png = parse.overlay(), io.BytesIO()
        overlay.thumbnail((480, 340))
        overlay.save(png, "PNG")
        source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
        doubts = [
            f"Check {one.literal}: only {one.confidence:.0%} sure."
            for one in parse.literals
            if one.confidence < DOUBTFUL
        ]
        self._picture = element("p", f'<img src="{source}" alt="The diagram, with what was read drawn over it">')
        self._picture += "".join(paragraph(words, "gk-note") for words in (*parse.warnings, *doubts))
        self._set_diagram(parse.problem)

    def remove_picture(self) -> None:
        self._picture = ""
        self._set_diagram(Problem())

    def _uploaded(self) -> None:
        if self.uploader.value:
            self.read_picture(bytes(self.uploader.value[-1]["content"]))

    def _set_diagram(self, diagram: Problem) -> None:
        self._pictured, self._forget.disabled = diagram.literals, not self._picture
        self.figure.value = _figure_text(diagram)
        self._read()

    def _adopt(self, problem: Problem) -> None:
        """Where the English says all that the literals do, let it lead, so that editing it changes the problem."""
        incidences = [literal for literal in problem.literals if literal.startswith("PointLiesOn")]
        kept = [*problem.literals, *self._suggested * (not has_goal(problem))]
        if has_goal(problem) and self._suggested:
            self.literals.value = "\n".join(incidences)
            self._suggested = []
            self._read()
            value = solve(replace(self.problem, text="")).value
            if value is not None and value == solve(problem).value:
                return
        self.literals.value = "\n".join(dict.fromkeys(kept))

    def _drawn(self) -> Problem:
        try:
            fields = json.loads(self.figure.value.strip() or "{}")
        except (ValueError, RecursionError) as error:
            raise ProblemError(f"the points, lines and circles are not valid JSON: {error}") from None
        drawn = Problem.from_dict(fields)
        return Problem(points=drawn.points, lines=drawn.lines, circles=drawn.circles, warnings=drawn.warnings)

    def _read(self) -> None:
        """Suggest literals afresh, and make the same corrections to them as were made to the last suggestion."""
        current = _lines(self.literals.value)
        added = [literal for literal in current if literal not in self._suggested]
        removed = [literal for literal in self._suggested if literal not in current]
        found: list[str] = []
        self._reading = ""
        if self.english.value.strip():
            try:
                parse = parse_text(self.english.value, replace(self._drawn(), literals=(*self._pictured, *added)))
            except ProblemError as error:
                self._reading = paragraph(error, "gk-note")
                return self._refresh()
            found, self._reading = [one.literal for one in parse.literals], _marked(parse)
        self._suggested = [literal for literal in (*self._pictured, *found) if literal not in added]
        text = "\n".join(dict.fromkeys(one for one in (*self._suggested, *added) if one not in removed))
        if text == self.literals.value:
            self._refresh()
        self.literals.value = text

    def _refresh(self) -> None:
        self.solution = None
        self._result.show()
        self._understood.show(self._reading)
        try:
            problem = replace(self.problem, id=None, text="")
            state = first_state(problem)
        except UNDRAWABLE as error:
            return self._preview.show(self._picture, paragraph(str(error) or "This takes too long to read.", "gk-note"))
        diagram, notes = Diagram(state, literals=problem.literals), [*problem.warnings, *state.warnings]
        notes += [f"Contradictory: {diagnosis.conflict(state)}"] if state.conflict is not None else []
        self._preview.show(
            self._picture,
            element("p", diagram.picture().image) if diagram.at else "",
            question(problem, state) if problem.literals else paragraph("The figure appears as you type.", "gk-muted"),
            *(paragraph(note, "gk-note") for note in notes),
        )

    def still(self) -> str:
        literals = element("pre", escape(self.literals.value))
        return beside(self._preview.markup, self._reading + literals + self._result.markup)


def _figure_text(problem: Problem) -> str:
    data = problem.to_dict()
    rows = [f"{json.dumps(name)}: {json.dumps(data[name])}" for name in FIGURE_FIELDS if name in data]
    return "{" + ",\n ".join(rows) + "}" if rows else ""


def _marked(parse: TextParse) -> str:
    """The text, with what was read and what was not picked out."""
    styles: list[str | None] = [None] * len(parse.text)
    spans = [(one.span, "gk-read") for one in parse.literals] + [(one.span, "gk-unread") for one in parse.unread]
    for (first, last), style in spans:
        styles[first:last] = [style] * len(styles[first:last])
    runs = groupby(zip(parse.text, styles), key=lambda pair: pair[1])
    text = "".join(element("span", escape("".join(letter for letter, _ in run)), class_=style) for style, run in runs)
    return element("p", text) + "".join(paragraph(warning, "gk-note") for warning in parse.warnings)
