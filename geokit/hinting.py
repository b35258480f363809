"""Hints about one problem, read off its proof: where to look, which rule, and then the equation."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from geokit.engine import Equation, Proof, ProofLine, Relation, Theorem, area, length, write
from geokit.engine.auxiliary.kinds import is_let
from geokit.engine.figure import Figure
from geokit.engine.proof.folding import unfolded
from geokit.engine.proof.notation import parts_of
from geokit.engine.proof.shortcuts import COMMON
from geokit.engine.statements import Polygon, Statement, quantities_in, rotations
from geokit.geometry import sides
from geokit.language.predicates import POLYGON_NAMES
from geokit.problem import Problem, ProblemError
from geokit.scene import Part
from geokit.solution import Solution
from geokit.solver import solve
from geokit.syllabus import Syllabus
from geokit.whatif import start_in_case

NOTICED = (
    "vertical angles",
    "linear pair",
    "angles around a point",
)  # they cost no action, but a student must see them
ABOUT_A_CIRCLE = ("circle_definition", "inscribed_angle", "tangent_secant", "chords", "arc_length")
MOST_NAMED = 4  # parts in one hint


@dataclass(frozen=True)
class Hint:
    """One move of a solution. `steps` gives it away a little at a time."""

    where: str  # "triangle OMA"
    rule: str
    equation: str  # or whatever else the rule concludes
    theorem: str | None = None  # the action, unless the move is free
    parts: tuple[Part, ...] = field(default=(), repr=False)  # of the figure, for `draw(problem, highlight=...)`
    adds_to_the_figure: bool = field(default=False, repr=False)

    @property
    def steps(self) -> tuple[str, str, str]:
        look = f"Look at {self.where}."
        if self.adds_to_the_figure:
            return look, "Add something to the figure.", f"{self.equation[0].upper()}{self.equation[1:]}."
        return look, f"Use this: {self.rule}.", f"So {self.equation}."

    def __str__(self) -> str:
        return " ".join(self.steps)


def hints(
    problem: Problem | Solution | Mapping[str, Any] | str | Path,
    *,
    syllabus: Syllabus | str | Path | None = None,
    theorems: Iterable[str | Theorem] | None = None,
) -> list[Hint]:
    """A hint for each move of the solution, in order; the arithmetic is left to the student.

    The parts of a question follow each other. Raises `ProblemError`, with the cause, when there is no proof.
    """
    solution = problem if isinstance(problem, Solution) else solve(problem, syllabus=syllabus, theorems=theorems)
    if solution.parts:
        return [hint for part in solution.parts for hint in hints(part)]
    if solution.answers:
        raise ProblemError(f"{solution.message}: ask for hints on one of the solution's `answers`")
    if solution.proof is None or solution.problem is None:
        raise ProblemError(f"there is no proof to give hints from ({solution.status}): {solution.message}")
    return hints_in(solution.proof, start_in_case(solution.problem, solution, math.inf).figure)


def hints_in(proof: Proof, figure: Figure) -> list[Hint]:
    """Lines in a row that use one rule in one place make one hint."""
    if any(line.theorem == "connect_points" for line in proof):
        figure = figure.connected
    lines = [unfolded(line, proof) for line in proof if line.reason not in COMMON.values()]
    moves = [line for line in lines if line.kind in ("theorem", "chase") or line.reason in NOTICED]
    moves = moves or [line for line in lines if line.kind == "definition"]
    if not moves:
        givens = _listed([line.text for line in proof if line.kind == "given"]) or proof.lines[-1].text
        return [Hint("the givens", "algebra alone", givens)]
    placed = [(line, *_place(line, _cited(proof, line), figure)) for line in moves]
    found = []
    for (rule, where), group in groupby(placed, key=lambda move: (move[0].reason, move[1])):
        alike, _, parts = zip(*group)
        adds = alike[0].theorem == "connect_points" or is_let(alike[0].statement)
        equation = _listed([line.text for line in alike])
        found.append(Hint(where, rule, equation, alike[0].theorem, tuple(dict.fromkeys(sum(parts, ()))), adds))
    return list(dict.fromkeys(found))


def _cited(proof: Proof, line: ProofLine) -> list[Statement]:
    """Its premises, as the proof spells them, but for those that only draw a segment."""
    cited = (proof.lines[number] for number in line.premises)
    return [one.statement for one in cited if one.theorem != "connect_points"]


def _place(line: ProofLine, cited: Sequence[Statement], figure: Figure) -> tuple[str, tuple[Part, ...]]:
    """Words for where a line's rule applies, and those parts of the figure."""
    own = parts_of(line.spelt(line.statement))
    if line.theorem == "connect_points" or is_let(line.statement):
        points = [point for _, names in own for point in names if point in figure.points]
        return _named([("point", (point,)) for point in dict.fromkeys(points)])
    for statement in (line.statement, *cited):
        shapes = [part for part in parts_of(statement) if part[0] == "polygon"]
        if isinstance(statement, Relation) and shapes:
            return _named(shapes)
    if line.theorem in ABOUT_A_CIRCLE and figure.circles:
        points = [point for _, names in own for point in names]
        circle = max(figure.circles, key=lambda circle: len({circle.centre, *circle.points} & set(points)))
        around = ("circle", (circle.centre,))
        if line.reason == "all radii of a circle are equal":
            return f"the radii of circle {circle.centre}", (around, *own)
        if inside := [part for part in own if part != around]:
            words, parts = _named(inside)
            return f"{words} in circle {circle.centre}", (*parts, around)
    if line.theorem == "parallel_lines" and cited and isinstance(cited[0], Relation):
        words, parts = _named(own)
        parallels = parts_of(cited[0])
        return f"{words}, where {write(cited[0])}", (*parts, *parallels)
    if line.theorem and (shape := _shape(line.statement, cited, figure)):
        return _named([("polygon", shape)])
    return _named(own or [part for statement in cited for part in parts_of(statement)])


def _shape(statement: Statement, cited: Sequence[Statement], figure: Figure) -> Polygon | None:
    """The polygon that has all of a rule's quantities; or else the triangle that has all its points, or most."""
    used = {quantity for one in (statement, *cited) for quantity in quantities_in(one)}
    points = {point for _, names in parts_of(statement) for point in names}

    def share(polygon: Polygon) -> int:
        angles = [figure.interior_angle(polygon, vertex) for vertex in polygon]
        return len(used.intersection([*angles, *(length(*side) for side in sides(polygon)), area(*polygon)]))

    polygons = [polygon for polygon in figure.polygons if len(polygon) <= len(used)]
    if not (figure.triangles or polygons):
        return None
    best = max((*figure.triangles, *polygons), key=share)
    if len(used) > 1 and share(best) == len(used):
        return _about_its_right_angle(best, cited, figure)
    corners = tuple(sorted({quantity.names[1] for quantity in used if quantity.kind == "angle"}))
    if len(corners) == len(used) == 3 and corners in figure.triangles:  # as for an exterior angle
        return corners
    around = [triangle for triangle in figure.triangles if points <= set(figure.boundary(triangle))]
    if len(around) == 1 and len(points) > 2:  # as for a median or a midsegment
        return around[0]
    return best if len(best) == 3 and 2 * share(best) > len(used) > 1 else None


def _about_its_right_angle(polygon: Polygon, cited: Sequence[Statement], figure: Figure) -> Polygon:
    """Triangle OMA has its right angle at M."""
    for corner in rotations(polygon):
        if len(corner) == 3 and Equation(figure.angle(*corner), 90) in cited:
            return min(corner, corner[::-1])
    return polygon


def _named(parts: Sequence[Part]) -> tuple[str, tuple[Part, ...]]:
    """Such as "angles ABC and ADC, and arc AC"."""
    by_noun: dict[str, list[str]] = {}
    for kind, names in parts[:MOST_NAMED]:
        if kind == "polygon":
            kind = POLYGON_NAMES.get(len(names), kind).lower()
        elif kind == "arc":
            names = names[1:]
        elif kind == "sector":
            names = (names[1], names[0], names[2])
        by_noun.setdefault(kind, []).append("".join(names))
    groups = [f"{noun}{'s' if len(names) > 1 else ''} {_listed(names)}" for noun, names in by_noun.items()]
    return _listed(groups) or "the figure", tuple(parts)


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
