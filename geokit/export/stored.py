"""The stored form of a solution. It keeps each statement's structure, so a loaded proof can be checked and drawn."""

from __future__ import annotations

import cmath
import json
from fractions import Fraction
from types import NoneType
from typing import Any

from geokit import limits
from geokit.engine import Equation, Proof, ProofLine, Relation
from geokit.engine.model.configuration import Configuration
from geokit.engine.proof.lines import Rejection
from geokit.engine.statements import Operation, Quantity
from geokit.extra import as_json
from geokit.problem import Problem
from geokit.solution import Solution
from geokit.storage import SOLUTION, StorageError

MOST_PLACES = 400  # more than any float has use for
STEPS = ("put_in", "simplified", "rejected")  # the working of a line. Each is left out when it is empty


def to_json(solution: Solution) -> str:
    """All but `record`, which belongs to a strategy's run and not to the solution."""
    fields = SOLUTION.header | _stored(solution)
    lines = (f' "{name}": {_laid_out(value)}' for name, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def from_json(text: str | bytes, source: object = "the text") -> Solution:
    """Raises `ValueError`, which names the source. Loading does not check the proof: `geokit.check` does."""
    if len(text) > limits.SOLUTION_BYTES:
        raise StorageError(f"{source} is over the limit of {limits.SOLUTION_BYTES // 2**20} MB for a solution")
    with SOLUTION.reading(source):
        data = json.loads(text)
        _field(data, "format", str)
        if _count_within(data) > limits.CASES:
            raise StorageError(f"{source} is over the limit of {limits.CASES:,} cases and alternatives")
        solution = _solution(SOLUTION.upgraded(data, source))
        for one in (solution, *solution.alternatives):
            str(one)  # a malformed statement should fail here, not when it is shown
        return solution


def _count_within(data: dict[str, Any]) -> int:
    inner = [one for name in ("answers", "alternatives", "parts") for one in data.get(name) or ()]
    return len(inner) + sum(_count_within(one) for one in inner if isinstance(one, dict) and one)


def _laid_out(value: Any) -> str:
    """One line of a proof to a line of the file."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"  {_laid_out(item)}" for item in value) + "\n ]"
    return json.dumps(value, ensure_ascii=False)


def _stored(solution: Solution) -> dict[str, Any]:
    return solution.to_result() | {
        "problem": solution.problem and solution.problem.to_dict(),
        "proof": None if solution.proof is None else [_stored_line(line) for line in solution.proof],
        "alternatives": [_stored(other) for other in solution.alternatives],
        "answers": [_stored(answer) for answer in solution.answers],
        "parts": [_stored(part) for part in solution.parts],
        "part": solution.part,
        "wording": solution.wording,
        "case": solution.case,
        "configuration": solution.configuration and _stored_configuration(solution.configuration),
    }


def _stored_configuration(configuration: Configuration) -> dict[str, Any]:
    points = {name: [place.real, place.imag] for name, place in configuration.points.items()}
    return configuration._asdict() | {"points": points, "radii": dict(configuration.radii)}


def _stored_line(line: ProofLine) -> dict[str, Any]:
    return {
        "text": line.text,  # for other programs; it is not read back
        "kind": line.kind,
        "reason": line.reason,
        "theorem": line.theorem,
        "premises": line.premises,
        "statement": _encoded(line.statement),
        "worked": _encoded(line.worked),
        "spelling": _encoded(line.spelling),
        **{name: _encoded(steps) for name in ("formula", *STEPS) if (steps := getattr(line, name))},
        **({} if line.places is None else {"places": line.places}),
    }


def _encoded(item: Any) -> Any:
    match item:
        case Equation():
            return {"equation": _encoded(tuple(item))}
        case Relation():
            return {"relation": item.kind, "parts": _encoded(item.parts)}
        case Operation():
            return {"operator": item.operator, "operands": _encoded(item.operands)}
        case Quantity():
            return {"quantity": item.kind, "names": _encoded(item.names)}
        case Fraction():
            return {"fraction": [item.numerator, item.denominator]}
        case tuple():
            return [_encoded(part) for part in item]
    return item


def _decoded(item: Any) -> Any:
    match item:
        case {"equation": [left, right]}:
            return Equation(_decoded(left), _decoded(right))
        case {"relation": str(kind), "parts": list(parts)}:
            return Relation(kind, _decoded(parts))
        case {"operator": str(operator), "operands": list(operands)}:
            return Operation(operator, *_decoded(operands))
        case {"quantity": str(kind), "names": list(names)}:
            return Quantity(kind, _decoded(names))
        case {"fraction": [int(numerator), int(denominator)]}:
            return Fraction(numerator, denominator)
        case list():
            return tuple(map(_decoded, item))
        case dict():
            raise ValueError(f"a statement cannot have the fields {', '.join(item)}")
    return item


def _field(data: dict[str, Any], name: str, *types: type, of: type | None = None) -> Any:
    if name not in data:
        raise ValueError(f"{name!r} is missing")
    value = data[name]
    items = value if of and isinstance(value, list) else []
    if type(value) not in types or any(type(item) is not of for item in items):
        raise ValueError(f"{name!r} has the wrong type")
    return value


def _solution(data: dict[str, Any]) -> Solution:
    problem = _field(data, "problem", dict, NoneType)
    lines = _field(data, "proof", list, NoneType, of=dict)
    configuration = _field(data, "configuration", dict, NoneType)
    data = {"from_picture": [], "fresh": 0, "work": 0, "passes": 0, "extra": {}} | data  # older files lack these
    return Solution(
        id=_field(data, "id", str, NoneType),
        status=_field(data, "status", str),
        value=_field(data, "value", float, int, NoneType),
        exact=_field(data, "exact", str, NoneType),
        theorems=tuple(_field(data, "theorems", list, of=str)),
        tried=_field(data, "tried", int),
        seconds=_field(data, "seconds", float, int),
        message=_field(data, "message", str),
        proof=None if lines is None else Proof(tuple(map(_line, lines))),
        problem=None if problem is None else Problem.from_dict(problem),
        alternatives=tuple(map(_solution, _field(data, "alternatives", list, of=dict))),
        answers=tuple(map(_solution, _field(data, "answers", list, of=dict))),
        estimate=_field(data, "estimate", float, int, NoneType),
        case=_field(data, "case", str),
        parts=tuple(map(_solution, _field(data, "parts", list, of=dict))),
        part=_field(data, "part", str),
        wording=_field(data, "wording", str),
        from_picture=tuple(_field(data, "from_picture", list, of=str)),
        fresh=_field(data, "fresh", int),
        work=_field(data, "work", int),
        passes=_field(data, "passes", int),
        extra=as_json(_field(data, "extra", dict)),
        configuration=None if configuration is None else _configuration(configuration),
    )


def _configuration(data: dict[str, Any]) -> Configuration:
    if len(_field(data, "points", dict)) > limits.POINTS:
        raise ValueError(f"its figure is over the limit of {limits.POINTS} points")
    points = {name: complex(x, y) for name, (x, y) in _field(data, "points", dict).items()}
    radii = {name: float(radius) for name, radius in _field(data, "radii", dict).items()}
    if not all(map(cmath.isfinite, [*points.values(), *radii.values()])):
        raise ValueError("'configuration' has a number that is not finite")
    return Configuration(points, radii, tuple(_field(data, "choices", list, of=int)), _field(data, "fit", str))


def _line(data: dict[str, Any]) -> ProofLine:
    statement = _decoded(_field(data, "statement", dict))
    worked = _decoded(_field(data, "worked", dict, NoneType))
    if not isinstance(statement, Equation | Relation) or not isinstance(worked, Equation | None):
        raise ValueError("a line must state an equation or a relation")
    put_in, simplified, rejected = (_decoded(_field(data, name, list)) if name in data else () for name in STEPS)
    rejected = tuple(Rejection(*pair) for pair in rejected)
    formula = _decoded(data.get("formula"))
    steps = (*put_in, *simplified, *(one.root for one in rejected))
    if not isinstance(formula, Equation | None) or not all(isinstance(step, Equation) for step in steps):
        raise ValueError("a step of working must be an equation")
    places = _field(data, "places", int) if "places" in data else None
    if not 0 <= (places or 0) <= MOST_PLACES:
        raise ValueError(f"'places' must be from 0 to {MOST_PLACES}")
    return ProofLine(
        statement,
        kind=_field(data, "kind", str),
        reason=_field(data, "reason", str),
        theorem=_field(data, "theorem", str, NoneType),
        premises=tuple(_field(data, "premises", list, of=int)),
        worked=worked,
        spelling=_decoded(_field(data, "spelling", list, of=list)),
        put_in=put_in,
        simplified=simplified,
        rejected=rejected,
        formula=formula,
        places=places,
    )
