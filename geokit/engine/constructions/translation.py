"""From constructions to literals."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from geokit.engine.constructions.syntax import Script, parse
from geokit.problem import Problem, ProblemError

_LENGTH = "LengthOf(Line({},{}))"
_RATIO = f"Div({_LENGTH},{_LENGTH})"
LITERALS = {
    "line": "Line({},{})",
    "triangle": "Triangle({},{},{})",
    "midp": "IsMidpointOf({},Line({},{}))",
    "para": "Parallel(Line({},{}),Line({},{}))",
    "perp": "Perpendicular(Line({},{}),Line({},{}))",
    "cong": f"Equals({_LENGTH},{_LENGTH})",
    "eqratio": f"Equals({_RATIO},{_RATIO})",
    "rconst": f"Equals({_RATIO},Div({{}},{{}}))",
    "angle": "Equals(MeasureOf(Angle({},{},{})),{})",
    "eqangle": "EqualDirectedAngles(Line({},{}),Line({},{}),Line({},{}),Line({},{}))",
    "simtri": "Similar(Triangle({},{},{}),Triangle({},{},{}))",
    "contri": "Congruent(Triangle({},{},{}),Triangle({},{},{}))",
}
OF_ANY_NUMBER = {"coll": "Collinear", "cyclic": "Concyclic"}


def translate(problem: Problem) -> tuple[Problem, list[str]]:
    """The problem with its constructions as literals, and warnings about that reading."""
    script = parse(problem.constructions)
    predicate, *points = script.goal
    goal = _literal(predicate, [script.names[point] for point in points])
    literals = (*dict.fromkeys(_givens(script)), f"Prove({goal})")
    if problem.literals not in ((), literals) or problem.points or problem.image or problem.has_cdl:
        raise ProblemError("constructions are a whole problem: they cannot go with other literals or a diagram")
    renamed = [f"{point} is written {name}" for point, name in script.names.items() if point.upper() != name]
    return replace(problem, literals=literals), [", ".join(renamed)] if renamed else []


def _givens(script: Script) -> Iterator[str]:
    circles: dict[str, set[str]] = {}  # the points of the first circle about each centre, which is the one drawn
    for clause in script.clauses:
        for construction, values in clause.calls:
            names = {one: _degrees(value) if one == "degrees" else script.names[value] for one, value in values.items()}
            for predicate, *words in map(str.split, construction.facts):
                arguments = [names.get(word, word) for word in words]
                if predicate != "radii":
                    yield _literal(predicate, arguments)
                    continue
                centre, a, b = arguments
                yield _literal("cong", [centre, a, centre, b])
                if circles.setdefault(centre, {a, b}) & {a, b}:
                    circles[centre] |= {a, b}
                    yield from (f"PointLiesOnCircle({point},Circle({centre}))" for point in (a, b))


def _degrees(turn: str) -> str:
    """The angle, up to 180°, that a turn in either direction leaves."""
    return f"{abs((float(turn) + 180) % 360 - 180):.12g}"


def _literal(predicate: str, arguments: list[str]) -> str:
    if predicate in OF_ANY_NUMBER:
        return f"{OF_ANY_NUMBER[predicate]}({','.join(arguments)})"
    return LITERALS[predicate].format(*arguments)
