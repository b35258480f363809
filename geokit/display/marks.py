"""What a textbook would write on a figure for each statement: values, ticks, arcs, arrows and shading."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from geokit.engine import Equation, Relation, State
from geokit.engine.algebra import Algebra
from geokit.engine.figure import Figure
from geokit.engine.proof.notation import is_angle, write_number, write_value
from geokit.engine.statements import Operation, Quantity, Statement, Value, length, quantities, sides

T = TypeVar("T")
LABELLED = ("length", "angle", "arc", "arc_length", "radius", "diameter", "apothem", "height")
REGIONS = ("area", "disc", "sector", "segment")
LONGEST_EXACT = 7  # characters of a value that was worked out; a longer one is written as a decimal


class Note(NamedTuple):
    """A value written beside a part of the figure. Givens have step 0, and stay whether or not there is room."""

    quantity: Quantity
    words: str
    step: int = 0
    reflex: bool = False  # the value is of the long way round
    before: str = ""  # what stands there until that step, for a goal

    @property
    def is_right_angle(self) -> bool:
        return self.quantity.kind == "angle" and self.words == "90°"


def note_for(statement: Statement, step: int = 0) -> Note | None:
    if not isinstance(statement, Equation):
        return None
    for part, value in (statement, statement[::-1]):
        reflex = isinstance(part, Operation) and part.operator == "-" and part.operands[0] == 360
        quantity = part.operands[1] if isinstance(part, Operation) and reflex else part
        if not isinstance(quantity, Quantity) or quantity.kind not in LABELLED:
            continue
        if isinstance(value, Quantity) and value.kind == "label":
            return Note(quantity, value.names[0], step)
        if all(unknown.kind == "variable" for unknown in quantities(value)):
            words = write_value(value, is_angle(quantity))
            if step and len(words) > LONGEST_EXACT and (number := Algebra().value(value)) is not None:
                words = write_number(number) + "°" * is_angle(quantity)
            return Note(quantity, words, step, reflex)
    return None


def goal_note(goal: Value, notes: Sequence[Note]) -> Note | None:
    """A question mark, or the expression that the goal is given as, until its value is found."""
    asked = note_for(Equation(goal, 0))
    if asked is None:
        return None
    own = [note for note in notes if (note.quantity, note.reflex) == (asked.quantity, asked.reflex)]
    given = next((note.words for note in own if not note.step), None)
    found = next((note for note in reversed(own) if note.step and note.words != given), None)
    if found is None:
        return asked._replace(words=given or "?")
    return found._replace(words=f"{given} = {found.words}" if given else found.words, before=given or "?")


def givens_of(state: State) -> list[Statement]:
    """The givens, and what their words mean at a glance: a midpoint's equal halves, a rectangle's right angles."""
    shown: list[Statement] = []
    for fact in state.facts:
        source = fact.premises[0][0] if fact.premises else None
        if fact.step or not (fact.kind == "given" or isinstance(source, Relation)):
            continue
        if isinstance(fact.statement, Relation) and fact.statement.kind == "equilateral":
            first, *rest = (length(*side) for side in sides(fact.statement.parts))
            shown += [Equation(first, other) for other in rest]
        elif isinstance(source, Relation) and source.kind == "parallelogram":
            shown += [fact.statement] * (state.facts[state.index[source]].kind == "given")
        elif not (isinstance(source, Relation) and source.kind == "regular" and is_angle(fact.statement[0])):  # type: ignore[arg-type]
            shown.append(fact.statement)
    return shown


def found_in(state: State) -> list[Note]:
    """The values known so far."""
    known = {q: state.known(q) for q in state.mentioned if q.kind in LABELLED and state.conflict is None}
    return [Note(q, write_number(number) + "°" * is_angle(q), 1) for q, number in known.items() if number is not None]


def is_divided(figure: Figure, quantity: Quantity) -> bool:
    """Whether a bare number could be taken for a part's, or for something else's, as a radius's could."""
    if quantity.kind == "angle":
        a, vertex, b = quantity.names
        return any(figure.inside_angle(a, vertex, b, ray) for ray in figure.rays.get(vertex, ()))
    return bool(figure.between(*quantity.names)) if quantity.kind == "length" else quantity.kind != "arc"


def equal_groups(statements: Iterable[Statement], kind: str) -> list[list[Quantity]]:
    """Lengths or angles that are said to be equal. Each group gets its own number of ticks or arcs."""
    equations = [s for s in statements if isinstance(s, Equation)]
    return _groups([s for s in equations if all(isinstance(side, Quantity) and side.kind == kind for side in s)])  # type: ignore[misc]


def parallel_groups(statements: Iterable[Statement]) -> list[list[tuple[str, ...]]]:
    return _groups([s.parts for s in statements if isinstance(s, Relation) and s.kind == "parallel"])


def _groups(pairs: Sequence[Sequence[T]]) -> list[list[T]]:
    groups: list[list[T]] = []
    for pair in pairs:
        joined = [item for group in groups if any(item in group for item in pair) for item in group]
        groups = [*(group for group in groups if group[0] not in joined), list(dict.fromkeys([*joined, *pair]))]
    return groups


def shading(statements: Iterable[Statement], goal: Value) -> list[tuple[Quantity, bool]]:
    """The regions to paint (True) and to rub out (False), in order: the shaded one, or else the area asked for."""
    for statement in statements:
        for region, value in (statement, statement[::-1]) if isinstance(statement, Equation) else ():
            if isinstance(region, Quantity) and region.kind == "region" and (terms := list(_terms(value, True))):
                return terms
    return list(_terms(goal, True))


def _terms(value: Value, adds: bool) -> Iterator[tuple[Quantity, bool]]:
    if isinstance(value, Quantity) and value.kind in REGIONS:
        yield value, adds
    elif isinstance(value, Operation) and value.operator in ("+", "-"):
        yield from _terms(value.operands[0], adds)
        yield from _terms(value.operands[1], adds == (value.operator == "+"))
    elif isinstance(value, Operation) and value.operator == "*" and not list(quantities(value.operands[0])):
        yield from _terms(value.operands[1], adds)
