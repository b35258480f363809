"""The engine has one name for each quantity. A proof shows the problem's own: asked for OC, it does not answer CO."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from geokit.engine.figure import Figure
from geokit.engine.proof.lines import Proof, ProofLine, pair_of
from geokit.engine.state import parallel
from geokit.engine.statements import Equation, Quantity, Relation, length, matched, quantities, rotations
from geokit.language import LanguageError, Term, parse_literal, subterms
from geokit.language.predicates import GOALS
from geokit.problem import Problem

Names = dict[Quantity, Quantity]

_BY_ITS_VERTEX = re.compile(r"(∠\s*|\b[Aa]ngle\s+)[A-Z]\b(?!')|Angle\([A-Z]\)")


def spellings(literals: Iterable[str], figure: Figure) -> Names:
    """The segments, angles and pairs of figures that the problem has other names for. The goal's come first."""
    return {quantity: name for quantity, name in _stated(literals, figure).items() if name is not quantity}


def _stated(literals: Iterable[str], figure: Figure) -> Names:
    terms: list[Term] = []
    for literal in literals:
        with suppress(LanguageError):
            terms.append(parse_literal(literal))
    terms.sort(key=lambda term: (term.head not in GOALS, term.head != "Equals"))
    names: Names = {}
    for part in subterms(*(term for term in terms if term.head != "PointLiesOnLine")):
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
    return names


def _pair_named(first: tuple, second: tuple, figure: Figure) -> Quantity | None:
    """Two lines, or two polygons vertex for vertex."""
    if not all(isinstance(point, str) for point in (*first, *second)):
        return None
    if not len({*first}) == len({*second}) == len(first) == len(second) > 1:
        return None
    return pair_of(parallel(figure, *first, *second) if len(first) == 2 else matched("similar", first, second))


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
    return respelt(proof, {quantity: name for quantity, name in names.items() if name is not quantity})


def _triangles_in(proof: Proof) -> Iterator[tuple[str, ...]]:
    """Those that are compared, and then those whose angles are added."""
    for line in proof:
        if line.statement[0] in ("similar", "congruent"):
            yield from (polygon for polygon in line.statement[1] if len(polygon) == 3)  # type: ignore[union-attr]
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
            return quantity is _pair_named(first, second, figure)
    return False


def respelt(proof: Proof, names: Names) -> Proof:
    def spelt(line: ProofLine) -> ProofLine:
        own = {quantity: names[quantity] for quantity in _named_in(line) if quantity in names}
        return replace(line, spelling=tuple(own.items())) if own else line

    return Proof(tuple(map(spelt, proof)))


def _named_in(line: ProofLine) -> Iterator[Quantity]:
    working = [line.formula, *line.put_in, line.worked, *line.simplified, *chain(*line.rejected)]
    for statement in filter(None, [line.statement, *working]):
        if isinstance(statement, Relation):
            yield length(*statement.parts) if statement.kind == "segment" else pair_of(statement)
        yield from quantities(*(statement.parts if isinstance(statement, Relation) else statement))
