"""PGDPNet writes each label as its text recogniser saw it: in AsciiMath, with units and what is left of a degree sign.

Only the spelling is changed here. Every label stays on the part that PGDPNet put it on.
"""

import re
from typing import Any

_LABELLED = re.compile(r"Equals\(((LengthOf|MeasureOf)\(\w+\([^()]*\)\)), ?(?!LengthOf|MeasureOf)(.*)\)")
_UNIT = re.compile(r"(?:(?<=[\d) ])|(?<=^[xyz]))(mm|cm|km|m|in|ft|yd|mi)\.?$")
_DEGREE_SIGN = re.compile(r"\^\([@co09]\)?$")  # a small raised ring, taken for a letter or a digit
_VARIABLE_M = re.compile(r"\b(?:find|of|for) m\b(?! *\\| [A-Z])", re.IGNORECASE)  # not the m of m∠A
_SPELLINGS = (
    (r"\{:|:\}", ""),  # invisible brackets
    (r"sqrt([\d.]+)", r"sqrt(\1)"),
    (r"(?<=\d)\((\d+)\)/\((\d+)\)", r"\\frac{\1}{\2}"),  # a mixed number
)
_ALIKE_IN_BOTH_CASES = frozenset("CSVWXZ")


def respelt(fields: dict[str, Any], text: str) -> dict[str, Any]:
    """A diagram's fields in geokit's language. If its lengths are all in one unit, that becomes the problem's."""
    literals = [_primed(literal) for literal in fields["literals"]]
    labels = {literal: found for literal in literals if (found := _LABELLED.fullmatch(literal))}
    unit = _unit([found[3] for found in labels.values() if found[2] == "LengthOf"], text)
    plain = {literal: f"Equals({found[1]}, {_plain(found[3], found[2], unit)})" for literal, found in labels.items()}
    return {
        "literals": [plain.get(literal, literal) for literal in literals],
        "points": {_primed(name): place for name, place in (fields["points"] or {}).items()},
        "lines": [_primed(name) for name in fields["lines"] or ()],
        "circles": [name and _primed(name) for name in fields["circles"] or ()],
        "answer_form": {"lengths": unit},
    }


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
