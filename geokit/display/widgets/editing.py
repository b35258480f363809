"""The problem editor: type English or literals, or upload a diagram; see what was understood, correct it, solve."""

from __future__ import annotations

import base64
import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import ipywidgets as ui
from markupsafe import Markup

from geokit.display.diagram import Diagram
from geokit.display.figures import UNDRAWABLE, Source, as_problem, first_state
from geokit.display.pages import COMMON, image_of, question
from geokit.display.templating import macros
from geokit.display.widgets.controls import button, columns, menu, row
from geokit.display.widgets.corrections import Corrections
from geokit.display.widgets.panel import SECONDS, Panel, Screen, cases_of
from geokit.display.widgets.upload import Upload
from geokit.engine.constructions.syntax import is_script
from geokit.engine.proof import diagnosis
from geokit.parsing.english import TextParse, parse_text
from geokit.problem import Problem, ProblemError
from geokit.solution import Solution
from geokit.solver import has_goal, prepare, solve

HTML = macros("editor.html")
DOUBTFUL = 0.8  # a literal read from a picture with less confidence than this is listed, to be checked
FIGURE_FIELDS = ("points", "lines", "circles")
_LITERAL = re.compile(r"\s*[A-Z][A-Za-z]+\(.*\)\s*")
_ENGLISH_EXAMPLE = "In triangle ABC, AB = 6, BC = 8 and angle B = 90°. Find AC."
_LITERALS_EXAMPLE = "Equals(LengthOf(Line(A,B)),6)\nFind(LengthOf(Line(A,C)))"
_FIGURE_EXAMPLE = '{"points": {"A": [0, 0], "B": [90, 0]}, "lines": ["AB"]}'


def editor(problem: Source = "") -> Editor:
    """Start from nothing, from English, from literals one to a line, or from a problem."""
    if isinstance(problem, str) and all(map(_LITERAL.fullmatch, problem.strip().splitlines() or [""])):
        problem = Problem(literals=tuple(_lines(problem)))
    problem = as_problem(problem)
    if problem.constructions or problem.has_cdl:  # no box holds another system's language
        problem, _ = prepare(problem)
    return Editor(problem)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _box(value: str, rows: int, placeholder: str) -> ui.Textarea:
    return ui.Textarea(value, rows=rows, placeholder=placeholder, layout={"width": "auto"})


class Editor(Panel):
    """`english`, `literals` and `figure` are the three boxes. `problem` is what they say; `solution` the result.

    The literals are what gets solved. Corrections to them last as long as the problem that they were made to.
    """

    def __init__(self, problem: Problem) -> None:
        self.solution: Solution | None = None
        self._corrections = Corrections()
        self._saved: set[Path] = set()  # files that Save may replace
        self._pictured: tuple[str, ...] = ()  # literals from the picture
        self._suggested: list[str] = []  # those and the English's, before any correction
        self._picture = self._reading = Markup()
        self.english = _box(problem.text, 4, _ENGLISH_EXAMPLE)
        self.literals = _box("", 7, _LITERALS_EXAMPLE).add_class("gk-code")
        self.figure = _box(_figure_text(problem), 4, _FIGURE_EXAMPLE).add_class("gk-code")
        self.uploader = Upload("Upload a diagram", self.read_picture)
        self.file_name = ui.Text("solution.html", tooltip="A .html, .md, .tex or .json file", layout={"width": "170px"})
        self._forget = button("Remove the diagram", self.remove_picture)
        self._understood, self._preview, self._result = Screen(), Screen(), Screen()
        self._corrected, self._notice = Screen(), Screen()
        self.case = menu("", width=400)
        boxes = [
            ui.Label("The problem, in English"),
            self.english,
            self._understood,
            ui.Label("What was understood, as literals: correct them here"),
            self.literals,
            self._corrected,
            ui.Accordion([self.figure], titles=["Points, lines and circles (optional)"]),
            row(button("Solve", self.solve, button_style="primary"), self.uploader, self._forget),
            row(button("Clear", self.clear, "Empty every box"), button("Save", self.save), self.file_name),
            self._notice,
            self.case,
            self._result,
        ]
        form = ui.VBox(boxes, layout={"flex": "1 1 420px"})
        self._preview.layout.flex = "1 1 380px"
        super().__init__("editor", None, columns(form, self._preview))
        self._suggest()
        if problem.literals:
            self._adopt(problem)
        self._given = problem, self._boxes
        self.watch(self._read, self.english, self.figure)
        self.watch(self._correct, self.literals)
        self.watch(self._show_result, self.case)
        self._refresh()
        if problem.image is not None and not problem.points:
            self.read_picture(problem.image)

    @property
    def _boxes(self) -> tuple[str, ...]:
        return self.english.value, self.literals.value, self.figure.value

    @property
    def problem(self) -> Problem:
        """It has the English only while that says what the literals do. Raises `ProblemError` for a bad figure."""
        problem = self._stated()
        given, boxes = self._given
        if self._boxes == boxes:
            return replace(problem, id=given.id, text=given.text)
        if Corrections.between(self._suggested, problem.literals):
            return problem
        return replace(problem, text=self.english.value)

    def solve(self) -> Solution:
        try:
            problem = self.problem
            with self.working():
                solution = solve(problem, seconds=SECONDS)
            self.solution = replace(solution, problem=problem)
        except ProblemError as error:
            self.solution = Solution(None, "invalid", message=str(error))
        self.offer_cases(self.case, self.solution)
        self._show_result()
        return self.solution

    def _show_result(self) -> None:
        assert self.solution is not None
        case = cases_of(self.solution)[self.case.value]
        self._result.show(HTML.result(self.solution, case))
        self._draw(case)

    def save(self) -> None:
        """Solve, and write to the file that `file_name` names. Another's file is replaced only at the second asking."""
        path = Path(self.file_name.value.strip())
        try:
            if path.is_file() and path not in self._saved:
                self._saved.add(path)
                return self._notice.show(COMMON.note(f"{path} exists. Press Save again to replace it."))
            (self.solution or self.solve()).save(path)
        except (ValueError, OSError) as error:
            return self._notice.show(COMMON.note(f"Not saved: {error}"))
        self._saved.add(path)
        self._notice.show(COMMON.muted(f"Saved as {path.resolve()}"))

    def clear(self) -> None:
        with self.quietly():
            self.english.value = ""
        self._corrections = Corrections()
        self.remove_picture()

    def read_picture(self, image: str | Path | bytes) -> None:
        """Take the figure and its literals from a diagram. If it cannot be read, say why and keep the rest."""
        self._notice.show(COMMON.muted("Reading the diagram…"))
        try:
            from geokit.parsing.image import parse_image

            with self.working():
                parse = parse_image(image, text=self.english.value)
        except ProblemError as error:
            return self._notice.show(COMMON.note(f"The diagram was not read: {error}"))
        overlay = parse.overlay()
        overlay.thumbnail((480, 340))
        png = io.BytesIO()
        overlay.save(png, "PNG")
        doubtful = [one for one in parse.literals if one.confidence < DOUBTFUL]
        warnings = [*parse.warnings, *(f"the image could also say {rival.unlike(parse)}" for rival in parse.rivals)]
        self._picture = HTML.upload(base64.b64encode(png.getvalue()).decode(), warnings, doubtful)
        self._set_diagram(parse.problem)

    def remove_picture(self) -> None:
        self._picture = Markup()
        self._set_diagram(Problem())

    def _set_diagram(self, diagram: Problem) -> None:
        if self._pictured:  # any corrections went with the last diagram
            self._corrections = Corrections()
        self._pictured = diagram.literals
        with self.quietly():
            self.figure.value = _figure_text(diagram)
        self._read()

    def _adopt(self, problem: Problem) -> None:
        """Where the English says all that the literals do, let it lead, so that editing it changes the problem."""
        kept = list(problem.literals)
        if problem.points:
            self._pictured = tuple(literal for literal in kept if literal.startswith("PointLiesOn"))
            self._suggest()
        if not has_goal(problem):
            kept += self._suggested
        elif problem.text.strip():
            value = solve(self._stated(), seconds=SECONDS, polish=False).value
            if value is not None and value == solve(problem, seconds=SECONDS, polish=False).value:
                return
        self.literals.value = "\n".join(dict.fromkeys(kept))
        self._corrections = Corrections.between(self._suggested, kept)

    def _stated(self) -> Problem:
        return replace(self._drawn(), literals=tuple(_lines(self.literals.value)))

    def _drawn(self) -> Problem:
        try:
            fields = json.loads(self.figure.value.strip() or "{}")
        except (ValueError, RecursionError) as error:
            raise ProblemError(f"the points, lines and circles are not valid JSON: {error}") from None
        drawn = Problem.from_dict(fields)
        figure = Problem(points=drawn.points, lines=drawn.lines, circles=drawn.circles, warnings=drawn.warnings)
        return replace(figure, answer_form=drawn.answer_form)

    def _read(self) -> None:
        with self.working():
            self._suggest()
            self._refresh()

    def _correct(self) -> None:
        self._corrections = Corrections.between(self._suggested, _lines(self.literals.value))
        with self.working():
            self._refresh()

    def _suggest(self) -> None:
        """Read the literals afresh. Corrections that do not fit are only set aside: the typing may be half done."""
        try:
            self._parse(self._corrections.added)
            if self._corrections.fit(self._suggested, self._pictured if self._picture else ()):
                literals = self._corrections.made_to(self._suggested)
            else:
                self._parse(())
                literals = tuple(self._suggested)
        except ProblemError as error:
            self._reading = COMMON.note(error)
            return
        with self.quietly():
            self.literals.value = "\n".join(literals)

    def _parse(self, added: tuple[str, ...]) -> None:
        found: list[str] = []
        self._reading = Markup()
        if is_script(self.english.value):
            found = list(prepare(Problem(text=self.english.value))[0].literals)
        elif self.english.value.strip():
            parse = parse_text(self.english.value, replace(self._drawn(), literals=(*self._pictured, *added)))
            found = [one.literal for one in parse.literals]
            warnings = parse.warnings
            if len(parse.goals) > 1:
                warnings += (f"The text asks for {len(parse.goals)} values: only the first is sought.",)
            self._reading = HTML.reading(_runs(parse), warnings)
        self._suggested = list(dict.fromkeys([*self._pictured, *found]))

    def _refresh(self) -> None:
        self.solution = None
        self._result.show()
        self.offer_cases(self.case, None)
        self._notice.show()
        self._understood.show(self._reading)
        self._forget.disabled = not (self._picture or self.figure.value.strip())
        in_force = Corrections.between(self._suggested, _lines(self.literals.value))
        self._corrected.show(HTML.corrections(in_force, self._corrections) if self._suggested else Markup())
        self._draw(None)

    def _draw(self, case: Solution | None) -> None:
        try:
            problem = self._stated()
            state = first_state(problem, case)
        except UNDRAWABLE as error:
            return self._preview.show(self._picture, COMMON.note(str(error) or "This takes too long to read."))
        warnings = [*problem.warnings, *state.warnings]
        if state.conflict is not None:
            warnings.append(f"Contradictory: {diagnosis.conflict(state)}")
        figure = image_of(Diagram(state, case.proof if case else None, literals=problem.literals))
        asked = question(problem, state) if problem.literals else None
        self._preview.show(self._picture, HTML.preview(figure, asked, warnings))

    def still(self) -> Markup:
        return HTML.still(self._preview.markup, self._reading, self.literals.value, self._result.markup)


def _figure_text(problem: Problem) -> str:
    data = problem.to_dict()
    rows = [f"{json.dumps(name)}: {json.dumps(data[name])}" for name in FIGURE_FIELDS if name in data]
    if not rows:
        return ""
    if unit := problem.answer_form.lengths:  # that of the picture's labels
        rows.append(f'"answer_form": {json.dumps({"lengths": unit})}')
    return "{" + ",\n ".join(rows) + "}"


def _runs(parse: TextParse) -> Iterator[tuple[str, str | None]]:
    """The text in pieces, each with the CSS class that says whether it was read."""
    styles: dict[int, str] = {}
    for literal in parse.literals:
        styles |= dict.fromkeys(range(*literal.span), "gk-read")
    for unread in parse.unread:
        styles |= dict.fromkeys(range(*unread.span), "gk-unread")
    for style, places in groupby(range(len(parse.text)), styles.get):
        yield "".join(parse.text[place] for place in places), style
