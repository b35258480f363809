"""The engine has one name for each quantity. A proof shows the problem's own: asked for OC, it does not answer CO."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from geokit.engine.figure import Figure
from geokit.engine.proof.lines import Proof, ProofLine
from geokit.engine.statements import Equation, Quantity, length, quantities
from geokit.language import LanguageError, Term, parse_literal, subterms
from geokit.language.predicates import GOALS

_BY_ITS_VERTEX = re.compile(r"(?:∠\s*|\b[Aa]ngle\s+|Angle\()([A-Z])(?![\w',]|\s[A-Z]\b)|∠([A-Z]),\s")


def spellings(literals: Sequence[str], figure: Figure, text: str = "") -> dict[Quantity, Quantity]:
    """The segments and angles that the problem measures under another name. The goal's spelling comes first."""
    terms: list[Term] = []
    for literal in literals:
        with suppress(LanguageError):
            terms.append(parse_literal(literal))
    goals = [term for term in terms if term.head in GOALS]
    equalities = [term for term in terms if term.head == "Equals"]
    names: dict[Quantity, Quantity] = {}
    for part in subterms(*goals, *equalities):
        match part:
            case Term("Line", (str(a), str(b))):
                names.setdefault(length(a, b), Quantity("length", (a, b)))
            case Term("Angle", (str(a), str(vertex), str(b))):
                angle = figure.angle(a, vertex, b)
                if isinstance(angle, Quantity):
                    names.setdefault(angle, Quantity("angle", (a, vertex, b)))
    for match in _BY_ITS_VERTEX.finditer(" ".join([text, *literals])):
        vertex = match[1] or match[2]
        if angle := _only_angle(vertex, figure):
            names[angle] = Quantity("label", (vertex,))
    return {quantity: name for quantity, name in names.items() if name is not quantity}


def _only_angle(vertex: str, figure: Figure) -> Quantity | None:
    """What ∠B can mean with no doubt: just two rays leave B."""
    rays = figure.rays.get(vertex, ())
    angle = figure.angle(rays[0], vertex, rays[1]) if len(rays) == 2 else None
    return angle if isinstance(angle, Quantity) else None


def is_a_name_of(quantity: Quantity, name: Quantity, figure: Figure) -> bool:
    match name.kind, name.names:
        case "length", (str(a), str(b)):
            return quantity is length(a, b)
        case "angle", (str(a), str(vertex), str(b)):
            return quantity is figure.angle(a, vertex, b)
        case "label", (str(vertex),):
            return quantity is _only_angle(vertex, figure)
    return False


def respelt(proof: Proof, names: dict[Quantity, Quantity]) -> Proof:
    def spelt(line: ProofLine) -> ProofLine:
        values = line.statement if isinstance(line.statement, Equation) else line.statement.parts
        working = [*line.put_in, *filter(None, [line.worked]), *line.simplified]
        for root, because in line.rejected:
            working += [one for one in (root, because) if isinstance(one, Equation)]
        own = {q: names[q] for q in quantities(*values, *chain(*working)) if q in names}
        return replace(line, spelling=tuple(own.items())) if own else line

    return Proof(tuple(map(spelt, proof)))
