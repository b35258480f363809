"""Literals in short, for tests: |AB|=3, <ABC=x, A-P-B, A@O (on circle O), AB//CD, AB_|_CD and ?goal."""

import re

REWRITES = [
    (r"\|([A-Z])([A-Z])\|", r"LengthOf(Line(\1,\2))"),
    (r"<([A-Z])([A-Z])([A-Z])", r"MeasureOf(Angle(\1,\2,\3))"),
    (r"<([A-Z0-9])", r"MeasureOf(Angle(\1))"),
    (r"^([A-Z])-([A-Z])-([A-Z])$", r"PointLiesOnLine(\2,Line(\1,\3))"),
    (r"^([A-Z])@([A-Z])$", r"PointLiesOnCircle(\1,Circle(\2))"),
    (r"^(..)//(..)$", r"Parallel(Line(\1),Line(\2))"),
    (r"^(..)_\|_(..)$", r"Perpendicular(Line(\1),Line(\2))"),
    (r"^\?(.*)", r"Find(\1)"),
    (r"^(.*)=(.*)$", r"Equals(\1,\2)"),
]


def problem(givens, lines="", **points):
    literals = givens.split()
    for pattern, replacement in REWRITES:
        literals = [re.sub(pattern, replacement, literal) for literal in literals]
    return {"literals": literals, "lines": lines.split(), "points": points}
