"""The last line of a proof as the answer that was asked for: rounded, and with its unit."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from geokit.answer_form import AnswerForm
from geokit.engine.proof.lines import Proof, ProofLine, in_text
from geokit.engine.proof.notation import is_angle, write_number, write_value
from geokit.engine.statements import Equation, Operation, Statement, Value
from geokit.units import after_a_number


class Answer(NamedTuple):
    """A formula, and the words after it: "AB = 6√2" and " ≈ 8.5 cm (to 1 decimal place)"."""

    formula: Statement | Value
    words: str

    def __str__(self) -> str:
        return in_text(self)


def unit_of(conclusion: Statement | None, form: AnswerForm) -> str | None:
    if form.unit:
        return form.unit
    if isinstance(conclusion, Equation) and is_angle(conclusion.left):
        return "°"
    return None


def rounded_as_asked(proof: Proof, value: float | None, form: AnswerForm) -> Proof:
    """With as many decimal places on its last line as the answer has."""
    rounded = None if value is None else form.rounded(value)
    if rounded is None or "°" in rounded:
        return proof
    *earlier, last = proof.lines
    return Proof((*earlier, replace(last, places=len(rounded.partition(".")[2]))))


def answer_of(line: ProofLine, value: float | None, form: AnswerForm) -> Answer:
    formula, decimal = line.shown
    statement = line.spelt(line.statement)
    if value is None or not isinstance(statement, Equation):
        return Answer(formula, "")
    goal, exact = statement
    if form.is_converted and isinstance(goal, Operation) and goal.operator == "*":
        goal = goal.operands[1]  # the unit says what the factor did
    unit = after_a_number(unit_of(line.statement, form))
    notes = []
    shows_exact = isinstance(formula, Equation)
    if form.pi and "π" in write_value(exact):
        notes.append(f"taking π = {form.to_dict()['pi']}")
        shows_exact = False
        decimal = _decimal(value)
    elif not decimal or (form.exact and shows_exact):
        decimal = ""
    else:
        decimal = write_number(value)
    if rounded := form.rounded(value):
        notes.append(form.rounding)
        decimal = rounded.replace("-", "−")
    if "°" in decimal:
        unit = ""
    note = f" ({', '.join(notes)})" if notes else ""
    if form.unit == "rad":  # an equation would write its angle in degrees
        return Answer(goal, f" = {write_value(exact)}{decimal and ' ≈ ' + decimal}{unit}{note}")
    if not decimal:
        return Answer(Equation(goal, exact), unit.removeprefix("°") + note)
    if _is_all_of(decimal, value) and notes:
        return Answer(goal, f" = {decimal}{unit}{note}")
    if shows_exact:
        return Answer(Equation(goal, exact), f" ≈ {decimal}{unit}{note}")
    return Answer(goal, f" ≈ {decimal}{unit}{note}")


def _decimal(value: float) -> str:
    """In full, if it ends within four places."""
    text = f"{value:.4f}".rstrip("0").rstrip(".").replace("-", "−")
    if _is_all_of(text, value):
        return text
    return write_number(value)


def _is_all_of(decimal: str, value: float) -> bool:
    if not set(decimal) <= set("−.0123456789"):
        return False
    return abs(float(decimal.replace("−", "-")) - value) <= 1e-12 * abs(value)
