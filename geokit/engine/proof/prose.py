"""A proof as a short paragraph, and the sentence that answers the question."""

from __future__ import annotations

import re
from collections.abc import Iterator

from geokit.engine.proof.answer import Answer
from geokit.engine.proof.lines import Phrase, Proof, ProofLine
from geokit.engine.proof.notation import is_angle
from geokit.engine.proof.shortcuts import COMMON
from geokit.engine.statements import Equation, Operation, Relation

LAYOUTS = ("table", "paragraph")
MOST_WORDS = 12  # in what a question asks for
_ASKED = re.compile(r"\b(?:find|calculate|work out|determine|compute|what is)\s+(the\s.+)", re.IGNORECASE)
# Where the thing that is asked for ends, and a condition, a unit or a way to round begins.
_END = re.compile(
    r"[,;:?!(]|\.(?!\d)|\s(?:if|when|given|correct|rounded|to\s(?:the\snearest|\w+\s(?:d|s))|using|giving|as\san?|exactly)\b"
    r"|\sin\s(?!the\s|triangle|circle|△|[A-Z])"
)


def paragraph(proof: Proof) -> Phrase:
    lines = proof.lines
    pieces: list = []
    if givens := [line for line in lines if line.kind == "given" and line.reason == "given"]:
        pieces += ["We are given that ", *_listed([_stated(line) for line in givens]), ". "]
    if draws := [line.text.removeprefix("draw ") for line in lines if line.statement[0] == "segment"]:
        pieces += ["Draw ", *_listed([(ends,) for ends in draws]), ". "]
    rest = [(n, line) for n, line in enumerate(lines) if line not in givens and line.statement[0] != "segment"]
    for place, (number, line) in enumerate(rest):
        goes_on = place > 0 and rest[place - 1][0] in line.premises
        if goes_on and line.kind == "algebra" and lines[number - 1].kind != "algebra":
            pieces[-1] = ", so "
        elif line.statement[0] == "let":
            pieces += [line.text[0].upper() + line.text[1:], ". "]
            continue
        elif goes_on:
            pieces.append("Therefore " if line is lines[-1] else ("Then ", "So ")[place % 2])
        else:
            pieces.append("Also " if place else "Now ")
        pieces += [*_clause(line), ". "]
    pieces[-1] = "."
    return tuple(pieces)


def _stated(line: ProofLine) -> Phrase:
    statement, decimal = line.shown
    return (statement, f" ≈ {decimal}") if decimal else (statement,)


def _clause(line: ProofLine) -> Iterator:
    if line.reason in COMMON.values():
        yield from (line.spelt(line.statement)[0], " is common to both triangles")
        return
    if line.formula:
        statement, decimal = line.shown
        yield from line.steps[0]
        if isinstance(statement, Equation):
            yield from (" = ", _with_degrees(statement))
        yield f"{decimal and ' ≈ ' + decimal} ({line.reason})"
        return
    steps = line.steps
    equations, rejections = steps[: len(steps) - len(line.rejected)], steps[len(steps) - len(line.rejected) :]
    if len(line.simplified) > 1:  # only the last, to keep it short
        del equations[-len(line.simplified) : -1]
    if given_by := equations[: len(line.put_in)]:
        yield from (*_listed(given_by), ", and so " if line.working else ", which gives ")
    for count, step in enumerate(equations[len(line.put_in) :]):
        yield from (*step, ", and " if count else ", which gives ")
    yield from _stated(line)
    for rejection in rejections:
        yield from (" (", *rejection, ")")
    if line.kind != "algebra":
        yield f" ({line.reason})"


def _listed(phrases: list[Phrase]) -> Iterator:
    for number, phrase in enumerate(phrases):
        if number:
            yield " and " if number == len(phrases) - 1 else ", "
        yield from phrase


def _with_degrees(equation: Equation) -> object:
    goal, value = equation
    return Operation("°", value) if is_angle(goal) and not is_angle(value) else value


def conclusion(answer: Answer, question: str) -> Phrase:
    """ "The radius of circle O is 29 cm", where the question says what it asks for. Else "AB = 29 cm"."""
    asked = _ASKED.findall(question)
    subject = _END.split(asked[0])[0].strip() if len(asked) == 1 else ""
    is_plain = 0 < len(subject.split()) <= MOST_WORDS and not re.search(r"\band\b|\bvalues\b|[$\\=]", subject)
    if not is_plain or isinstance(answer.formula, Relation):
        return answer.formula, answer.words
    subject = subject[0].upper() + subject[1:]
    if isinstance(answer.formula, Equation):
        return f"{subject} is ", _with_degrees(answer.formula), f"{answer.words}."
    return (subject + re.sub("^ ≈", " is about", re.sub("^ =", " is", answer.words)) + ".",)
