"""A diagram parser such as PGDPNet writes a label as it saw it: in AsciiMath, with units and a garbled degree sign.

Only the spelling is changed here. Every label stays on the part that it was put on.
"""

import re
from dataclasses import replace

from geokit.problem import Problem

_LABELLED = re.compile(r"Equals\(((LengthOf|MeasureOf)\(\w+\([^()]*\)\)), ?(?!LengthOf|MeasureOf)(.*)\)")
_UNIT = re.compile(r"(?:(?<=[\d) ])|(?<=^[xyz]))(mm|cm|km|m|in|ft|yd|mi)\.?$")
_DEGREE_SIGN = re.compile(r"\^\([@co09]\)?$")  # a small raised ring, taken for a letter or a digit
# Not the m of m∠A.
_VARIABLE_M = re.compile(r"\b(?:find|of|for|and) m\b(?! *[\\∠]| [A-Z])|\bm *[-+=]", re.IGNORECASE)
_SPELLINGS = (
    (r"\{:|:\}", ""),  # invisible brackets
    (r"sqrt([\d.]+)", r"sqrt(\1)"),
    (r"(?<=\d)\((\d+)\)/\((\d+)\)", r"\\frac{\1}{\2}"),  # a mixed number
)
_ALIKE_IN_BOTH_CASES = frozenset("CSVWXZ")


def respelt(diagram: Problem) -> tuple[Problem, list[str]]:
    """The diagram in geokit's language, and warnings. If its lengths are all in one unit, that is the problem's."""
    literals = [_primed(literal) for literal in diagram.literals]
    labels = {literal: found for literal in literals if (found := _LABELLED.fullmatch(literal))}
    unit = _unit([found[3] for found in labels.values() if found[2] == "LengthOf"], diagram.text)
    if diagram.answer_form.lengths not in ("", unit):
        unit = ""
    plain = {}
    for literal, found in labels.items():
        if (size := _plain(found[3], found[2], unit)) != found[3]:
            plain[literal] = f"Equals({found[1]}, {size})"
    diagram = replace(
        diagram,
        literals=tuple(plain.get(literal, literal) for literal in literals),
        points={_primed(name): place for name, place in diagram.points.items()},
        lines=tuple(map(_primed, diagram.lines)),
        circles=tuple(map(_primed, diagram.circles)),
        answer_form=replace(diagram.answer_form, lengths=unit or diagram.answer_form.lengths),
    )
    return diagram, ["read the m of the diagram's labels as metres"] if unit == "m" else []


def _primed(text: str) -> str:
    return text.replace("^(')", "'")


def _unit(lengths: list[str], text: str) -> str:
    """Mixed units are left on their labels, which are then set aside with a warning."""
    units = {found[1] for label in lengths if (found := _UNIT.search(label))}
    if _VARIABLE_M.search(text) or any(re.search(r"m *[-+]", label) for label in lengths):
        units.discard("m")
    return units.pop() if len(units) == 1 else ""


def _plain(label: str, measure: str, unit: str) -> str:
    if measure == "MeasureOf":
        label = _DEGREE_SIGN.sub("", label)
    elif (found := _UNIT.search(label)) and found[1] == unit:
        label = label[: found.start()].strip()
    for pattern, replacement in _SPELLINGS:
        label = re.sub(pattern, replacement, label)
    if label in _ALIKE_IN_BOTH_CASES:
        return label.lower()
    if label.endswith(")") and label.count(")") == label.count("(") + 1:  # it drops a label's first bracket
        return f"({label}"
    return label
