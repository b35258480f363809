"""What solving a problem returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from geokit.answer_form import AnswerForm
from geokit.engine import Proof
from geokit.engine.model.configuration import Configuration
from geokit.engine.proof.answer import Answer, answer_of, unit_of
from geokit.engine.proof.lines import Phrase, in_text
from geokit.engine.proof.notation import write_number
from geokit.engine.proof.prose import LAYOUTS, conclusion, paragraph, wrapped
from geokit.problem import Problem
from geokit.units import after_a_number

RESULT_FIELDS = (
    "id", "status", "value", "exact", "theorems", "tried", "seconds", "message", "estimate", "unit", "rounded",
    "fresh", "work", "passes",
)  # fmt: skip
INNER = ("alternatives", "answers", "parts")
WIDTH = 100  # of a printed paragraph


@dataclass(frozen=True)
class Solution:
    """`status` is solved, unsolved, ambiguous, contradictory, timeout or invalid. Angles are in degrees.

    For a statement to prove, proved or refuted stands in place of solved, and `configuration` is the counterexample.
    """

    id: str | None
    status: str
    value: float | None = None
    exact: str | None = None
    theorems: tuple[str, ...] = ()  # the actions that the proof uses, in order
    tried: int = 0
    seconds: float = 0.0
    message: str = ""  # the cause when not solved; else warnings
    proof: Proof | None = field(default=None, repr=False)
    problem: Problem | None = field(default=None, repr=False)  # with its English and its image read into literals
    alternatives: tuple[Solution, ...] = field(default=(), repr=False)  # other distinct solutions, shortest first
    record: Any = field(default=None, repr=False, compare=False)  # the strategy's own: a beam tree, generations
    # When ambiguous, a solution for each value. One that is not proved is "unsolved", and has an estimate.
    answers: tuple[Solution, ...] = field(default=(), repr=False)
    estimate: float | None = field(default=None, repr=False)  # the goal as measured on the model: no proof, no answer
    case: str = field(default="", repr=False)  # which of several figures this is about, as "D lies between B and C"
    configuration: Configuration | None = field(default=None, repr=False)  # that figure, unless a diagram gave it
    # A question in several parts has a solution for each. Once all are answered, its own value is the first's.
    parts: tuple[Solution, ...] = field(default=(), repr=False)
    part: str = field(default="", repr=False)  # which part this is, as "(a)"
    wording: str = field(default="", repr=False)  # that part's own words
    layout: str = field(default="table", repr=False, compare=False)  # how the proof is shown: see `laid_out`
    from_picture: tuple[str, ...] = field(default=(), repr=False)  # the givens that its image gave, as "AB = 5 cm"
    fresh: int = field(default=0, repr=False)  # the tries that were no cache hits
    work: int = field(default=0, repr=False)  # the conclusions that the engine weighed in those
    passes: int = field(default=0, repr=False)  # the inputs that a network read
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False)  # the problem's own extra fields

    @property
    def form(self) -> AnswerForm:
        return (self.problem or Problem()).answer_form

    @property
    def unit(self) -> str | None:
        """Such as "cm", "m²" or "°", where the problem says."""
        if self.status not in ("solved", "ambiguous") and self.estimate is None:
            return None
        proof = self.proof or next((answer.proof for answer in self.answers), None)
        return unit_of(proof.conclusion if proof else None, self.form)

    @property
    def rounded(self) -> str | None:
        """The value rounded as the question asks, such as "8.50"; None if it does not."""
        if self.value is None:
            return None
        return self.form.rounded(self.value)

    @property
    def answer(self) -> Answer | None:
        """The answer for people to read: `str` of it is "AB = 6√2 ≈ 8.5 cm (to 1 decimal place)"."""
        if self.proof is None:
            return None
        return answer_of(self.proof.lines[-1], self.value, self.form)

    @property
    def conclusion(self) -> Phrase:
        """What ends the proof: the answer in the question's own words, as "The radius of circle O is 29 cm"."""
        if self.answer is None:
            return ()
        question = self.wording or (self.problem.text if self.problem else "")
        return conclusion(self.answer, question if self.status == "solved" and not self.parts else "")

    @property
    def paragraph(self) -> Phrase:
        """The proof in sentences, if that is its layout."""
        return paragraph(self.proof) if self.proof and self.layout == "paragraph" else ()

    def laid_out(self, layout: str) -> Solution:
        """The same solution, to be printed, shown or saved as a "table" of statements and reasons or a "paragraph"."""
        if layout not in LAYOUTS:
            raise ValueError(f"unknown layout {layout!r}: choose from {', '.join(LAYOUTS)}")
        inner = {name: tuple(one.laid_out(layout) for one in getattr(self, name)) for name in INNER}
        return replace(self, layout=layout, **inner)  # type: ignore[arg-type]

    def to_result(self) -> dict[str, Any]:
        """The line that `geokit solve --json` prints."""
        result = {name: getattr(self, name) for name in RESULT_FIELDS}
        result["theorems"] = list(self.theorems)
        result["from_picture"] = list(self.from_picture)
        result["extra"] = dict(self.extra)
        result["answers"] = []
        for answer in self.answers:
            entry = {"value": answer.value, "exact": answer.exact, "case": answer.case}
            if answer.value is None and answer.estimate is None:  # a case of a statement to prove
                entry["status"] = answer.status
            elif answer.value is None:
                entry["estimate"] = answer.estimate
            result["answers"].append(entry)
        result["parts"] = [{"part": part.part} | part.to_result() for part in self.parts]
        return result

    @property
    def heading(self) -> str:
        """What introduces the proof's last line."""
        return "Proved" if self.status == "proved" else "Answer"

    @property
    def cases(self) -> list[tuple[str, Solution]]:
        """The `answers`, each under a heading such as "Case 1: D lies between B and C"."""
        headed = []
        for number, answer in enumerate(self.answers, 1):
            heading = ": ".join(filter(None, [f"Case {number}", answer.case]))
            # The heading says which case it is, so the solution under it need not.
            headed.append((heading, replace(answer, id=None, case="", problem=answer.problem or self.problem)))
        return headed

    @property
    def sections(self) -> list[tuple[str, Solution]]:
        """What is shown under headings: its cases, or else its parts, each followed by its own cases."""
        headed = self.cases
        for part in self.parts:
            headed += [(f"{part.part} {part.wording}".strip(), replace(part, id=None)), *part.cases]
        return headed

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """What every way of showing a solution must say beside the proof, or in its place: headings and words."""
        remarks = []
        if self.proof is None:
            remarks.append((self.status.capitalize(), self.message))
        if self.estimate is not None:
            remarks.append(("Estimate, not proved", f"about {write_number(self.estimate)}{after_a_number(self.unit)}"))
        if self.case:
            remarks.append(("Case", self.case))
        if self.from_picture:
            remarks.append(("Read from the picture", "; ".join(self.from_picture)))
        if self.proof is not None and self.message:
            remarks.append(("Note", self.message))
        return remarks

    def for_students(self) -> Solution:
        """Without the solver's warnings, which are for the teacher. Why there is no proof is still said."""
        inner = {name: tuple(one.for_students() for one in getattr(self, name)) for name in INNER}
        return replace(self, message="" if self.proof else self.message, **inner)  # type: ignore[arg-type]

    # These three are doors to packages that build on this one, so they are looked up when called.

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        page = resolve_name("geokit.display.pages:solution_html")(self)
        return {"text/html": page, "text/plain": str(self)}

    def save(self, path: str | Path) -> None:
        """Write a .json file, which `load` reads back, or a .md, .tex, .html, .csv or .tsv file."""
        resolve_name("geokit.export:save")(self, Path(path))

    @staticmethod
    def load(path: str | Path) -> Solution:
        """Read a saved .json file. Raises `ValueError` if it is damaged or from a newer geokit."""
        return resolve_name("geokit.export:load")(Path(path))

    def __str__(self) -> str:
        title = f"{self.id}: " if self.id else ""
        if self.parts:
            shown = [f"{part.part} {part.wording}".strip() + f"\n{replace(part, id=None)}" for part in self.parts]
            return "\n\n".join([f"{title}{len(self.parts)} parts", *shown])
        remarks = [f"{heading}: {words}" for heading, words in self.remarks]
        if self.proof is None:
            lines = [f"{title}{self.status}: {self.message}", *remarks[1:]]
        else:
            body = wrapped(self.paragraph, WIDTH) or str(self.proof)
            lines = [f"{title}{self.answer}", body, f"{self.heading}: {in_text(self.conclusion)}", *remarks]
        for heading, answer in self.cases:
            lines += ["", heading, str(answer)]
        return "\n".join(lines)
