"""Random figures in AlphaGeometry's format, and statements that are true of them but that no chase reaches."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from random import Random
from string import ascii_lowercase

import numpy as np

from geokit import geometry
from geokit.engine import State, Theorem, start
from geokit.engine.auxiliary.relations import is_open, own_relations
from geokit.engine.constructions.building import carried_out
from geokit.engine.constructions.loci import Chance
from geokit.engine.constructions.syntax import parse
from geokit.engine.constructions.translation import translate
from geokit.geometry.tolerances import FLAT
from geokit.problem import Problem, ProblemError
from geokit.search.base import Search
from geokit.search.baselines import saturate
from geokit.theorems import select

# Each with its weight. A shape with few degrees of freedom is rare, since all its coincidences are of one sort.
SHAPES = {
    "a b c = triangle": 20,
    "a b c = iso_triangle": 2,
    "a b c = r_triangle": 2,
    "a b c d = quadrangle": 2,
    "a b c = triangle; d = on_circum a b c": 2,
    "a b c = triangle; d = parallelogram a b c": 1,
    "a b c d = trapezoid": 1,
    "a b c d = eq_trapezoid": 0.1,
    "a b c d = eq_quadrangle": 1,
    "a b c d = rectangle": 0.5,
    "a b c d = isquare": 0.3,
}
# P stands for a point, L for two that are in line, T for a triangle, and C for a centre and a point of its circle.
STEPS = {
    "midpoint L": 6,
    "foot P L": 6,
    "intersection_ll L L": 8,
    "circle T": 5,
    "orthocenter T": 2,
    "incenter T": 2,
    "excenter T": 0.5,
    "mirror L": 1.5,
    "reflect P L": 1.5,
    "parallelogram T": 1.2,
    "on_line L": 3,
    "on_circle C": 2,
    "on_circum T": 0.5,
    "on_line L, on_circle C": 4,
    "on_line L, on_circum T": 1.5,
    "on_circle C, on_circle C": 1.5,
    "on_line L, on_pline P L": 2,
    "on_line L, on_tline P L": 1.5,
    "on_line L, on_bline L": 1,
    "on_line L, angle_bisector T": 2,
    "on_line L, lc_tangent C": 1,
    "on_line L, eqdistance P L": 2,
    "on_line L, on_aline L T": 0.5,
    "on_circle C, angle_bisector T": 0.5,
    "on_circle C, on_dia L": 0.5,
    "on_tline P L, on_tline P L": 0.5,
    "eq_triangle L": 0.5,
    "psquare L": 0.5,
}
# The goal that says what a relation does, and its weight.
GOALS = {
    "in line": ("coll", 4),
    "concyclic": ("cyclic", 4),
    "equal": ("cong", 3),
    "perpendicular": ("perp", 2),
    "parallel": ("para", 2),
    "base angles": ("eqangle", 1),
    "similar angles": ("eqangle", 1),
    "similar sides": ("eqratio", 0.3),
}
POINTS = (8, 13)  # in a figure: at least, and at most
USUAL = 0.75  # how often a line is one that is drawn, and a circle one that is there
SYMMETRIES: tuple[dict[str, str], ...] = ({}, {"b": "c", "c": "b"}, {"a": "b", "b": "c", "c": "a"})
FALSE_GOAL = "coll a b c"  # so that a chase runs to its end
DEAR = 5  # theorems of this cost are spared where the cheaper ones have derived everything
DRAWS = 12  # goals that are drawn from a figure
MOST_STATEMENTS = 3  # that are kept of them, each about other points


class Sketch:
    """A figure in the making: its clauses, and the lines and circles that later ones are likely to use."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.clauses = _weighted(chance, SHAPES).split("; ")
        self.points = [point for clause in self.clauses for point in _new_points(clause)]
        self.lines = list(combinations(self.points, 2))
        self.circles: list[tuple[str, str]] = []
        # Many theorems come of doing at each vertex what was done at one.
        self.images = dict(chance.choice(SYMMETRIES))

    def extend(self) -> None:
        """One random step, and then its images under the symmetry."""
        step = re.sub("[PLTC]", lambda slot: " ".join(self._points_for(slot[0])), _weighted(self.chance, STEPS))
        orbit = []
        for _ in range(max(len(set("abc") & self.images.keys()), 1)):
            if point := self._add(step):
                orbit.append(point)
            image = re.sub(r"\w+", lambda word: self.images.get(word[0], word[0]), step)
            if image == step:
                break
            step = image
        self.images.update(zip(orbit, orbit[1:] + orbit[:1]))

    def _points_for(self, slot: str) -> list[str] | tuple[str, ...]:
        chance = self.chance
        is_usual = chance.random() < USUAL
        if slot == "L" and is_usual:
            return chance.sample(chance.choice(self.lines), 2)
        if slot == "C" and is_usual and self.circles:
            return chance.choice(self.circles)
        if slot == "T" and chance.random() < 0.5:
            return chance.sample("abc", 3)
        return chance.sample(self.points, {"P": 1, "L": 2, "C": 2, "T": 3}[slot])

    def _add(self, step: str) -> str | None:
        """The new point's name, unless it does not exist, is there already or says nothing."""
        point = ascii_lowercase[len(self.points)]
        clauses = [*self.clauses, f"{point} = {step}"]
        with np.errstate(all="ignore"):
            at, done = carried_out(parse(_statement(clauses, FALSE_GOAL)), Chance(0, trials=2))
        if done < len(clauses):
            return None
        if "on_pline" in step or "parallelogram" in step:  # a line would be called parallel to itself
            a, b, c = (at[name.upper()] for name in step.split()[-3:])
            if np.any(abs(geometry.cross(a, b, c)) < FLAT):
                return None
        self.clauses = clauses
        self.points.append(point)
        for name, *points in map(str.split, step.split(",")):
            self.lines.append((point, self.chance.choice(points[:2])))
            if name == "circle":
                self.circles += [(point, vertex) for vertex in points]
            elif name == "on_circle":
                self.circles.append((points[0], point))
        return point


def _weighted(chance: Random, weights: dict[str, float]) -> str:
    return chance.choices(list(weights), list(weights.values()))[0]


def _new_points(clause: str) -> list[str]:
    return clause.partition("=")[0].split()


def _statement(clauses: list[str], goal: str) -> str:
    return f"{'; '.join(clauses)} ? {goal}"


def chased(statement: str, theorems: Iterable[Theorem] | None = None) -> tuple[Search, State]:
    """A search on a statement, and all that follows with no point added. Raises `ProblemError`."""
    problem, _ = translate(Problem(constructions=statement))
    search = Search(problem, start(problem), select(theorems))
    return search, saturate(search, search.start)


def unreached_statements(chance: Random) -> list[str]:
    """A few things that hold on a random figure, and that its chase does not derive. Most figures have none.

    Each has only the points that it takes to state it.
    """
    sketch = Sketch(chance)
    size = chance.randint(*POINTS)
    while len(sketch.points) < size:
        sketch.extend()
    cheap = [theorem for theorem in select(None) if theorem.cost < DEAR]
    try:
        search, state = chased(_statement(sketch.clauses, FALSE_GOAL), cheap)
    except ProblemError:
        return []
    if state.finished or not _open_goals(state):
        return []
    goals = _open_goals(saturate(replace(search, theorems=select(None)), state))
    statements: dict[tuple[str, ...], str] = {}
    for _ in range(DRAWS if goals else 0):
        goal = chance.choice(goals[_weighted(chance, {kind: GOALS[kind][1] for kind in goals})])
        clauses = _needed(sketch.clauses, goal)
        statements.setdefault(tuple(clauses), _statement(clauses, goal))
    return list(statements.values())[:MOST_STATEMENTS]


def signature(statement: str) -> tuple[str, ...]:
    """The constructions that it uses, which are the same however its points are named and ordered."""
    return tuple(sorted(re.findall(r"\w{3,}", statement.partition("?")[0])))


def _open_goals(state: State) -> dict[str, list[str]]:
    seen = state.figure.coincidences
    ends = np.char.lower(seen.names)[seen.pairs]
    goals: dict[str, list[str]] = {}
    for relations in own_relations(seen):
        if relations.kind not in GOALS:
            continue
        predicate = GOALS[relations.kind][0]
        for points in ends[relations.segments[is_open(state, relations)]].reshape(-1, 8).tolist():
            if predicate in ("coll", "cyclic"):
                points = sorted(set(points))
            elif predicate in ("cong", "perp", "para"):
                points = points[:4]
            goals.setdefault(relations.kind, []).append(" ".join([predicate, *points]))
    return goals


def _needed(clauses: list[str], goal: str) -> list[str]:
    """The clauses that it takes to state a goal. The other points are hidden."""
    words = {"a", *goal.split()}
    kept = []
    for clause in reversed(clauses):
        if words.intersection(_new_points(clause)):
            kept.append(clause)
            words.update(clause.replace(",", " ").split())
    return kept[::-1]
