"""What a spreadsheet's headings mean, and the problem in a row of cells."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from geokit import limits
from geokit.extra import may_be_a_given
from geokit.files.keys import typed_key, unscored
from geokit.files.lenient_json import explain, parse_values
from geokit.problem import FIELDS, Problem, ProblemError, misspelt_field
from geokit.spreadsheet import unguarded

# Other headings for a field. Where a sheet has several, the field's own name wins, and then the first of these.
_SYNONYMS = {
    "id": "question id, problem id, question number, question no, problem number, number, no, nr, #, q, ref, name",
    "text": "question text, problem text, question, problem, exercise, task, prompt, questions, problems",
    "answer": "correct answer, answer key, key, expected answer, expected, answers, solution",
    "image": "diagram, figure, picture, image file",
    "choices": "options",
}
_HEADINGS = {name.replace("_", " "): name for name in (*FIELDS, "version") if name != "extra"}
_HEADINGS |= {heading: name for name, headings in _SYNONYMS.items() for heading in headings.split(", ")}
_CHOICE = re.compile(r"[a-e]|(choice|option) ?[a-e1-5]")
STATEMENTS = {"text", "literals", "image", "goal_cdl", "constructions"}  # a problem needs one of these

_NOTHING = re.compile(r"[-–—]*|#?n/?a|none|null|nan", re.IGNORECASE)
_STATEMENT_END = re.compile(r"[\n;|]")
_LIST_SEPARATORS = dict.fromkeys(("literals", "construction_cdl", "text_cdl", "image_cdl"), _STATEMENT_END)
_LIST_SEPARATORS |= dict.fromkeys(("lines", "circles"), re.compile(r"[\s,;|]+"))
_LIST_SEPARATORS["choices"] = re.compile(r"[\n;|]|,\s")  # a bare comma may be a decimal one


def _plain(heading: str) -> str:
    """Without case, punctuation or a remark in brackets, as in "Answer (cm):"."""
    return " ".join(re.findall(r"[^\W_]+|^#$", heading[: limits.NAME_LENGTH].partition("(")[0].strip().lower()))


def known_fields(cells: list[str]) -> set[str]:
    return {_HEADINGS[heading] for heading in map(_plain, cells) if heading in _HEADINGS}


def _is_like_a_field(heading: str) -> bool:
    """Misspelt, or a second column for one field, as "Question" is beside "text"."""
    return heading in _HEADINGS or misspelt_field(heading) is not None


class Columns:
    """A header row."""

    def __init__(self, headings: list[str]) -> None:
        self.headings = headings
        plain = list(map(_plain, headings))
        self.places: dict[str, int] = {}
        for heading, name in _HEADINGS.items():
            if heading in plain and name not in self.places:
                if plain.count(heading) > 1:
                    raise ProblemError(f"two columns are headed {heading!r}: rename or remove one")
                self.places[name] = plain.index(heading)
        self.choices = [place for place, heading in enumerate(plain) if _CHOICE.fullmatch(heading)]
        self.unknown = sorted(set(range(len(plain))) - {*self.places.values(), *self.choices})
        self.misspelt = {place for place in self.unknown if _is_like_a_field(plain[place])}

    def extra(self, cells: list[str]) -> dict[str, str]:
        """The other columns that have a heading and, in this row, a value."""
        filled = [place for place in self.unknown if place < len(cells) and cells[place]]
        return {self.headings[place]: unguarded(cells[place]) for place in filled if self.headings[place]}

    def cells_by_field(self, cells: list[str]) -> dict[str, str]:
        filled = {name: unguarded(cells[place]) for name, place in self.places.items() if place < len(cells)}
        return {name: cell for name, cell in filled.items() if cell and (name == "id" or not _NOTHING.fullmatch(cell))}

    def problem(self, cells: list[str], mark: str, folder: Path) -> Problem:
        """`mark` is the sheet's decimal mark, if that is known. Raises ProblemError."""
        if any(cells[len(self.headings) :]):
            counts = f"it has {len(cells)} cells, and the header {len(self.headings)}"
            raise ProblemError(f"{counts}: put a cell that holds the separator in double quotes")
        cells = cells + [""] * (len(self.headings) - len(cells))
        fields = {name: _value(name, cell) for name, cell in self.cells_by_field(cells).items()}
        if not fields.keys() & STATEMENTS:
            raise ProblemError("it has no question")
        choices = fields.get("choices") or [unguarded(cells[place]) for place in self.choices]
        fields |= typed_key(fields.get("answer", ""), list(map(str, choices)), mark)
        ignored = [place for place in self.unknown if self._may_be_a_slip(place, cells[place])][: len(FIELDS)]
        problem = Problem.from_dict(fields, folder=folder)
        warnings = (*problem.warnings, *unscored(problem.answer), *(self._ignoring(place) for place in ignored))
        return replace(problem, warnings=warnings, extra=self.extra(cells))

    def _may_be_a_slip(self, place: int, cell: str) -> bool:
        heading = self.headings[place]
        return bool(cell) and (not heading or place in self.misspelt or may_be_a_given(_plain(heading), cell))

    def _ignoring(self, place: int) -> str:
        if heading := self.headings[place]:
            return f"ignored the column {heading[: limits.NAME_LENGTH]!r}"
        return f"ignored column {place + 1}, which has no heading"


def _value(name: str, cell: str) -> Any:
    """A cell holds a list as JSON, or with its items one after another."""
    if name in ("points", "answer_form") or (name in _LIST_SEPARATORS and cell.startswith("[")):
        try:
            (value,) = parse_values(cell)
        except json.JSONDecodeError as error:
            raise ProblemError(f"its {name!r} cell is {explain(error)}") from error
        except (ValueError, RecursionError) as error:
            raise ProblemError(f"its {name!r} cell must hold one JSON value") from error
        return value
    if name in _LIST_SEPARATORS:
        items = _LIST_SEPARATORS[name].split(cell)
        if name == "choices" and len(items) == 1:
            items = cell.split(",")
        return [item.strip() for item in items]
    return cell
