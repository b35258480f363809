"""The engine has one name for each quantity. A proof shows the problem's own: asked for OC, it does not answer CO."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from geokit.engine.figure import Figure
from geokit.engine.proof.lines import Proof, ProofLine, pair_of
from geokit.engine.statements import Equation, Quantity, length, matched, quantities
from geokit.language import LanguageError, Term, parse_literal, subterms
from geokit.language.predicates import GOALS


def spellings(literals: Iterable[str], figure: Figure) -> dict[Quantity, Quantity]:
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
            case Term("Similar" | "Congruent", (Term(_, first), Term(_, second))) if len(first) == len(second) > 2:
                if len({*first}) == len({*second}) == len(first):
                    names.setdefault(pair_of(matched("similar", first, second)), Quantity("pair", (first, second)))  # type: ignore[arg-type]
    return {quantity: name for quantity, name in names.items() if name is not quantity}


def respelt(proof: Proof, names: dict[Quantity, Quantity]) -> Proof:
    def spelt(line: ProofLine) -> ProofLine:
        values = line.statement if isinstance(line.statement, Equation) else line.statement.parts
        own = {q: names[q] for q in (*quantities(*values, *(line.worked or ())), pair_of(line.statement)) if q in names}
        return replace(line, spelling=tuple(own.items())) if own else line

    return Proof(tuple(map(spelt, proof)))
