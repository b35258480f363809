"""A proof as a short paragraph, and the sentence that answers the question."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator

from geokit.engine.proof.answer import Answer
from geokit.engine.proof.lines import WHERE, Phrase, Piece, Proof, ProofLine, in_text
from geokit.engine.proof.notation import is_angle
from geokit.engine.proof.shortcuts import COMMON
from geokit.engine.statements import Equation, Operation, Relation, Value

LAYOUTS = ("table", "paragraph")
GLUE = "\N{NO-BREAK SPACE}"
MOST_WORDS = 12  # in what a question asks for
_ASKED = re.compile(r"\b(?:find|calculate|work out|determine|compute|what is)\s+((?:the|its)\s.+)", re.IGNORECASE)
# Where the thing that is asked for ends, and a condition, a unit or a way to round begins.
_END = re.compile(
    r"[,;:?!(]|\.(?!\d)|\s(?:if|when|given|correct|rounded|to\s(?:the\snearest"
    r"|\w+\s(?:d|s|dp|sf|decimal|sig|significant))|using|giving|as\san?|exactly)\b"
    r"|\sin\s(?!the\s|triangle|circle|△|[A-Z])"
)


def paragraph(proof: Proof) -> Phrase:
    lines = dict(enumerate(proof))
    pieces: list[Piece] = []
    if givens := [lines.pop(n) for n, line in enumerate(proof) if line.reason == "given"]:
        pieces += ["We are given that ", *_listed([line.stated for line in givens]), ". "]
    if draws := [lines.pop(n) for n, line in enumerate(proof) if line.statement[0] == "segment"]:
        pieces += ["Draw ", *_listed([(line.text.removeprefix("draw "),) for line in draws]), ". "]
    before: list[int] = []
    for group in _alike(lines):
        line = lines[group[0]]
        goes_on = not set(before).isdisjoint(line.premises)
        if line.statement[0] == "let":
            pieces += [line.text[0].upper() + line.text[1:], ". "]
        else:
            if goes_on and line.kind == "algebra" and lines[before[0]].kind != "algebra":
                pieces[-1] = ", so "
            elif goes_on:
                pieces.append("Therefore " if group[-1] == len(proof) - 1 else "Then ")
            else:
                pieces.append("Also, " if before else "Now ")
            pieces += _listed([tuple(_clause(lines[number])) for number in group])
            if line.kind != "algebra" and line.reason not in COMMON.values():
                pieces.append(f" ({line.grounds})")
            pieces.append(". ")
        before = group
    return (*pieces[:-1], ".")


def _alike(lines: dict[int, ProofLine]) -> list[list[int]]:
    """Lines that follow one another for one reason make one sentence."""
    groups: list[list[int]] = []
    for number, line in lines.items():
        can_join = groups and line.kind != "algebra" and line.statement[0] != "let"
        if can_join and line.grounds == lines[groups[-1][0]].grounds and set(groups[-1]).isdisjoint(line.premises):
            groups[-1].append(number)
        else:
            groups.append([number])
    return groups


def _clause(line: ProofLine) -> Iterator[Piece]:
    """A line with its working, but for the steps of simplifying."""
    if line.reason in COMMON.values():
        yield from (line.spelt(line.statement)[0], " is common to both triangles")
        return
    statement, decimal = line.shown
    steps = line.lead_up
    if line.put_in:
        yield from (*_listed(steps[: len(line.put_in)]), ", and hence ")
    if line.formula or (line.working and line.worked and line.worked.left == line.statement[0] and not line.simplified):
        chain = steps[len(line.put_in)]
        end = chain.index(WHERE) if WHERE in chain else len(chain)
        value = (" = ", _with_degrees(statement)) if isinstance(statement, Equation) else ()
        yield from (*chain[:end], *value, decimal and f" ≈ {decimal}", *chain[end:])
    elif line.working:
        yield from (*steps[len(line.put_in)], ", which gives ", *line.stated)
    else:
        yield from line.stated
    for rejection in steps[len(steps) - len(line.rejected) :]:
        yield from (" (", *rejection, ")")


def _listed(phrases: list[Phrase]) -> Iterator[Piece]:
    for number, phrase in enumerate(phrases):
        if number:
            yield " and " if number == len(phrases) - 1 else ", "
        yield from phrase


def _with_degrees(equation: Equation) -> Value:
    goal, value = equation
    return Operation("°", value) if is_angle(goal) and not is_angle(value) else value


def wrapped(phrase: Phrase, width: int) -> str:
    """In lines of text, which break inside a formula only if it is long."""
    pieces = [(in_text((piece,)), isinstance(piece, str)) for piece in phrase]
    text = "".join(
        words if is_prose or len(words) > width / 2 else words.replace(" ", GLUE) for words, is_prose in pieces
    )
    return textwrap.fill(text, width).replace(GLUE, " ")


def conclusion(answer: Answer, question: str) -> Phrase:
    """Where the question says what it asks for, "The radius of circle O is 29 cm"; and else "AB = 29 cm"."""
    asked = _ASKED.findall(question)
    subject = _END.split(asked[0])[0].strip() if len(asked) == 1 else ""
    is_plain = 0 < len(subject.split()) <= MOST_WORDS and not re.search(r"\band\b|\bvalues\b|[$\\=]", subject)
    if not is_plain or isinstance(answer.formula, Relation):
        return answer.formula, answer.words
    subject = subject[0].upper() + subject[1:]
    if isinstance(answer.formula, Equation):
        return f"{subject} is ", _with_degrees(answer.formula), f"{answer.words}."
    return (subject + re.sub("^ ≈", " is about", re.sub("^ =", " is", answer.words)) + ".",)
