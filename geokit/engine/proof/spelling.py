"""The engine has one name for each quantity. A proof shows the problem's own: asked for OC, it does not answer CO."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations

from geokit.engine.figure import Figure
from geokit.engine.proof.entailment import same_crossing
from geokit.engine.proof.lines import Proof, ProofLine, conjuncts, subject_of
from geokit.engine.proof.shortcuts import PERPENDICULAR, RIGHT_ANGLES
from geokit.engine.state import parallel, perpendicular
from geokit.engine.statements import (
    Equation,
    Quantity,
    Relation,
    Statement,
    canonical,
    length,
    matched,
    quantities,
    quantities_in,
    rotations,
)
from geokit.language import LanguageError, Term, parse_literal, subterms
from geokit.language.predicates import GOALS, POLYGONS
from geokit.problem import Problem

Names = dict[Quantity, Quantity]

_BY_ITS_VERTEX = re.compile(r"(∠\s*|\b[Aa]ngle\s+)[A-Z]\b(?!')|Angle\([A-Z]\)")
_AS_LINES = re.compile(r"⊥|perp|altitude|height", re.IGNORECASE)
OF_A_POLYGON = ("polygon", "area", "perimeter")


def spellings(literals: Iterable[str], figure: Figure) -> Names:
    """The segments, angles and pairs of figures that the problem has other names for. The goal's come first."""
    return {quantity: name for quantity, name in _stated(literals, figure).items() if name is not quantity}


def _terms(literals: Iterable[str]) -> list[Term]:
    terms: list[Term] = []
    for literal in literals:
        with suppress(LanguageError):
            terms.append(parse_literal(literal))
    return sorted(terms, key=lambda term: (term.head not in GOALS, term.head != "Equals"))


def _stated(literals: Iterable[str], figure: Figure) -> Names:
    names: Names = {}
    for part in subterms(*(term for term in _terms(literals) if term.head != "PointLiesOnLine")):
        match part:
            case Term("Line", (str(a), str(b))):
                names.setdefault(length(a, b), Quantity("length", (a, b)))
            case Term("Angle", (str(a), str(vertex), str(b))):
                angle = figure.angle(a, vertex, b)
                if isinstance(angle, Quantity):
                    names.setdefault(angle, Quantity("angle", (a, vertex, b)))
            case Term("Similar" | "Congruent" | "Parallel", (Term(_, first), Term(_, second))):
                if pair := _pair_named(first, second, figure):
                    names.setdefault(pair, Quantity("pair", (first, second)))
            case Term("Collinear" | "Concyclic", points) if _are_points(points):
                names.setdefault(Quantity("points", tuple(sorted(points))), Quantity("points", points))
            case Term(head, points) if head in POLYGONS and len(points) > 2 and _are_points(points):
                for kind in OF_A_POLYGON:
                    names.setdefault(Quantity(kind, canonical(tuple(map(str, points)))), Quantity(kind, points))
    return names


def _are_points(nodes: tuple) -> bool:
    return all(isinstance(node, str) for node in nodes) and len(set(nodes)) == len(nodes)


def _perpendiculars(terms: Iterable[Term], figure: Figure) -> Names:
    """The right angles that these literals state as two lines."""
    names: Names = {}
    for part in subterms(*terms):
        match part:
            case Term("Perpendicular", (Term("Line", first), Term("Line", second))):
                pass
            case Term("IsAltitudeOf", (Term("Line", first), Term("Triangle", corners))):
                second = tuple(corner for corner in corners if corner not in first)
            case _:
                continue
        for right in _right_angles(first, second, figure):
            names.setdefault(right, Quantity("pair", (first, second)))
    return names


def _right_angles(first: tuple, second: tuple, figure: Figure) -> list[Quantity]:
    if not (_are_points(first) and _are_points(second) and len(first) == len(second) == 2):
        return []
    right = perpendicular(figure, *first, *second)
    return [subject for one in (right, *same_crossing(right, figure)) if (subject := subject_of(one))]


def _pair_named(first: tuple, second: tuple, figure: Figure) -> Quantity | None:
    """Two lines, or two polygons vertex for vertex."""
    if not (_are_points(first) and _are_points(second) and len(first) == len(second) > 1):
        return None
    return subject_of(parallel(figure, *first, *second) if len(first) == 2 else matched("similar", first, second))


def in_its_names(proof: Proof, problem: Problem, figure: Figure) -> Proof:
    """The question's names; and where it has none, a radius from its centre and an angle by its triangle."""
    names = _stated(problem.literals, figure)
    for circle in figure.circles:
        for point in circle.points:
            names.setdefault(length(circle.centre, point), Quantity("length", (circle.centre, point)))
    for triangle in _triangles_in(proof):
        for a, vertex, b in rotations(triangle):
            angle = figure.angle(a, vertex, b)
            if isinstance(angle, Quantity) and {a, b} != set(angle.names[::2]):
                names.setdefault(angle, Quantity("angle", (a, vertex, b)))
    by_vertex = _BY_ITS_VERTEX.search(" ".join([problem.text, *problem.literals]))
    common = {line.statement[0] for line in proof if line.statement[0] is line.statement[1]}
    for vertex in figure.rays:
        only = _only_angle(vertex, figure)
        if only and (by_vertex or only in common) and not _is_spelt_out(only, problem.text):
            names[only] = Quantity("label", (vertex,))
    terms = _terms(problem.literals)
    if _AS_LINES.search(problem.text):
        names |= _perpendiculars((term for term in terms if term.head not in GOALS), figure)
    proof = respelt(proof, {quantity: name for quantity, name in names.items() if name is not quantity})
    return _ending_as_asked(proof, _perpendiculars((term for term in terms if term.head == "Prove"), figure))


def _ending_as_asked(proof: Proof, perpendiculars: Names) -> Proof:
    """Asked to prove AD ⊥ BC, it does not stop at ∠ADB = 90°."""
    *earlier, last = proof.lines
    asked = [(one, perpendiculars[one]) for one in _subjects(last.statement) if one in perpendiculars]
    if not asked:
        return proof
    if last.kind == "algebra" or last.formula:
        earlier.append(last)
        last = ProofLine(last.statement, "definition", PERPENDICULAR, premises=(len(earlier) - 1,))
    elif last.reason == RIGHT_ANGLES:
        last = replace(last, reason=PERPENDICULAR)
    return Proof((*earlier, replace(last, spelling=(*last.spelling, *asked))))


def _triangles_in(proof: Proof) -> Iterator[tuple[str, ...]]:
    """Those that are compared, isosceles or on a circle, and then those whose angles are added."""
    for line in proof:
        if line.statement[0] in ("similar", "congruent"):
            yield from (polygon for polygon in line.statement[1] if len(polygon) == 3)  # type: ignore[union-attr]
        elif line.statement[0] == "concyclic":
            yield from combinations(line.statement[1], 3)  # type: ignore[arg-type]
        elif line.theorem in ("isosceles_angles", "isosceles_sides"):
            for one in (line.formula or line.statement, *(proof.lines[n].statement for n in line.premises)):
                ends = {end for side in quantities_in(one) if side.kind == "length" for end in side.names}
                if len(ends) == 3:
                    yield tuple(sorted(ends))
    for line in proof:
        if line.theorem == "triangle_angle_sum" and isinstance(equation := line.formula or line.statement, Equation):
            vertices = tuple(angle.names[1] for angle in quantities(*equation) if angle.kind == "angle")
            if len(set(vertices)) == len(vertices) == 3:
                yield vertices


def _only_angle(vertex: str, figure: Figure) -> Quantity | None:
    """What ∠B can mean with no doubt: just two rays leave B."""
    rays = figure.rays.get(vertex, ())
    angle = figure.angle(rays[0], vertex, rays[1]) if len(rays) == 2 else None
    return angle if isinstance(angle, Quantity) else None


def _is_spelt_out(angle: Quantity, text: str) -> bool:
    return re.search(rf"(∠\s*|[Aa]ngle\s+)(?<![Tt]riangle )[A-Z]{re.escape(angle.names[1])}[A-Z]\b", text) is not None


def is_a_name_of(quantity: Quantity, name: Quantity, figure: Figure) -> bool:
    match name.kind, name.names:
        case "length", (str(a), str(b)):
            return quantity is length(a, b)
        case "angle", (str(a), str(vertex), str(b)):
            return quantity is figure.angle(a, vertex, b)
        case "label", (str(vertex),):
            return quantity is _only_angle(vertex, figure)
        case "pair", (tuple(first), tuple(second)):
            return quantity in (_pair_named(first, second, figure), *_right_angles(first, second, figure))
        case "points", points if _are_points(points):
            return quantity is Quantity("points", tuple(sorted(points)))
        case kind, points if kind in OF_A_POLYGON and points and _are_points(points):
            return quantity is Quantity(kind, canonical(points))
    return False


def respelt(proof: Proof, names: Names) -> Proof:
    def spelt(line: ProofLine) -> ProofLine:
        own = {quantity: names[quantity] for quantity in _named_in(line) if quantity in names}
        return replace(line, spelling=tuple(own.items())) if own else line

    return Proof(tuple(map(spelt, proof)))


def _named_in(line: ProofLine) -> Iterator[Quantity]:
    """Only a given is worded as two perpendicular lines. What follows from it is about the angle."""
    yield from (one for one in _subjects(line.statement) if one.kind != "right angle" or line.kind == "given")
    working = [line.formula, *line.put_in, line.worked, *line.simplified, *chain(*line.rejected)]
    for statement in filter(None, [*conjuncts(line.statement), *working]):
        yield from quantities(*(statement.parts if isinstance(statement, Relation) else statement))


def _subjects(statement: Statement) -> list[Quantity]:
    return [subject for one in conjuncts(statement) if (subject := subject_of(one))]
