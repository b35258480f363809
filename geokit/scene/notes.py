"""What a textbook would show on a figure for each statement: values, equal parts and shading."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from geokit.engine import Equation, Relation, State
from geokit.engine.algebra import Algebra
from geokit.engine.figure import Figure
from geokit.engine.proof.notation import is_angle, write_number, write_value
from geokit.engine.statements import Operation, Quantity, Statement, Value, length, quantities
from geokit.geometry import sides
from geokit.scene.colours import CONCLUSION, FOUND, INK
from geokit.scene.grouping import connected

LABELLED = ("length", "angle", "arc", "arc_length", "radius", "diameter", "apothem", "height")
REGIONS = ("area", "disc", "sector", "segment")
LONGEST_EXACT = 7  # characters of a value that was worked out; a longer one is written as a decimal


class Note(NamedTuple):
    """A value written beside a part of the figure. Givens have step 0."""

    quantity: Quantity
    words: str
    step: int = 0
    reflex: bool = False  # the value is of the long way round
    is_goal: bool = False
    before: str = ""  # what stands there until that step, for a goal

    @property
    def since(self) -> int:
        """The step from which it takes up room. What is there from step 0 is never left out."""
        return 0 if self.is_goal else self.step

    @property
    def is_right_angle(self) -> bool:
        return self.quantity.kind == "angle" and self.words == "90°"

    @property
    def is_a_square(self) -> bool:
        """Whether a right angle's mark says it all."""
        return self.is_right_angle and not self.is_goal

    @property
    def colour(self) -> str:
        if self.is_goal:
            return CONCLUSION
        return FOUND if self.step else INK


def givens_of(state: State) -> list[Statement]:
    """The givens, and what they mean at a glance: a midpoint's halves, a rectangle's right angles."""
    shown: list[Statement] = []
    for fact in state.facts:
        source = fact.premises[0][0] if fact.premises else None
        if fact.step or not (fact.kind == "given" or isinstance(source, Relation)):
            continue
        match fact.statement, source:
            case Relation("equilateral", corners), _:
                first, *rest = (length(*side) for side in sides(corners))
                shown += [Equation(first, other) for other in rest]
            case _, Relation("parallelogram") as shape if state.facts[state.index[shape]].kind != "given":
                pass  # a rectangle or a rhombus needs no arrows
            case Equation(left, _), Relation("regular") if is_angle(left):
                pass
            case _:
                shown.append(fact.statement)
    return shown


def notes_on(statements: Iterable[tuple[int, Statement]]) -> list[Note]:
    """The values that some statements give, each of which comes with its step."""
    notes = [_note_on(statement, step) for step, statement in statements]
    return [note for note in notes if note]


def _note_on(statement: Statement, step: int = 0) -> Note | None:
    for part, value in _both_ways(statement):
        reflex = False
        if isinstance(part, Operation) and part.operator == "-" and part.operands[0] == 360:
            part = part.operands[1]
            reflex = True
        if not isinstance(part, Quantity) or part.kind not in LABELLED:
            continue
        if isinstance(value, Quantity) and value.kind == "label":
            return Note(part, value.names[0], step)
        if all(unknown.kind == "variable" for unknown in quantities(value)):
            words = write_value(value, is_angle(part))
            if step and len(words) > LONGEST_EXACT:
                words = _decimal(part, Algebra().value(value)) or words
            return Note(part, words, step, reflex)
    return None


def _both_ways(statement: Statement) -> list[tuple[Value, ...]]:
    return [statement, statement[::-1]] if isinstance(statement, Equation) else []


def _decimal(quantity: Quantity, number: float | None) -> str:
    if number is None:
        return ""
    unit = "°" if is_angle(quantity) else ""
    return write_number(number) + unit


def found_in(state: State) -> list[Note]:
    """The values known so far."""
    if state.conflict is not None:
        return []
    notes = [Note(q, _decimal(q, state.known(q)), step=1) for q in state.mentioned if q.kind in LABELLED]
    return [note for note in notes if note.words]


def goal_note(goal: Value, notes: Sequence[Note]) -> Note | None:
    """A question mark, or the expression that the goal is given as, until its value is found."""
    asked = _note_on(Equation(goal, 0))
    if asked is None:
        return None
    own = [note for note in notes if (note.quantity, note.reflex) == (asked.quantity, asked.reflex)]
    given = next((note.words for note in own if not note.step), None)
    found = next((note for note in reversed(own) if note.step and note.words != given), None)
    if found is None:
        return asked._replace(words=given or "?", is_goal=True)
    words = f"{given} = {found.words}" if given else found.words
    return found._replace(words=words, before=given or "?", is_goal=True)


def one_each(notes: Iterable[Note]) -> list[Note]:
    """The first note on each quantity, except that a value outranks a number that names an angle."""
    kept: dict[Quantity, Note] = {}
    for note in notes:
        old = kept.setdefault(note.quantity, note)
        only_names = old.quantity.kind == "angle" and old.words.isdigit() and not old.is_goal
        if only_names and not note.step:
            kept[note.quantity] = note
    return list(kept.values())


def is_divided(figure: Figure, quantity: Quantity) -> bool:
    """Whether a bare number could be taken for a part's, or for something else's, as a radius's could."""
    if quantity.kind == "angle":
        a, vertex, b = quantity.names
        return any(figure.inside_angle(a, vertex, b, ray) for ray in figure.rays.get(vertex, ()))
    if quantity.kind == "length":
        return bool(figure.between(*quantity.names))
    return quantity.kind != "arc"


def equal_groups(statements: Iterable[Statement], kind: str) -> list[list[Quantity]]:
    """Lengths or angles that are said to be equal. Each group gets its own number of ticks or arcs."""
    pairs = []
    for statement in statements:
        match statement:
            case Equation(Quantity() as left, Quantity() as right) if left.kind == right.kind == kind:
                pairs.append((left, right))
    return connected(pairs)


def parallel_groups(statements: Iterable[Statement]) -> list[list[tuple[str, ...]]]:
    return connected(s.parts for s in statements if isinstance(s, Relation) and s.kind == "parallel")


def shading(statements: Iterable[Statement], goal: Value) -> list[tuple[Quantity, bool]]:
    """What to paint (True) and rub out (False), in order: the shaded region, or else the goal's area."""
    for statement in statements:
        for region, value in _both_ways(statement):
            terms = list(_areas(value, True))
            if terms and isinstance(region, Quantity) and region.kind == "region":
                return terms
    return list(_areas(goal, True))


def _areas(value: Value, adds: bool) -> Iterator[tuple[Quantity, bool]]:
    match value:
        case Quantity() if value.kind in REGIONS:
            yield value, adds
        case Operation(operator="+" | "-", operands=(first, second)):
            yield from _areas(first, adds)
            yield from _areas(second, adds if value.operator == "+" else not adds)
        case Operation(operator="*", operands=(factor, area)) if not list(quantities(factor)):
            yield from _areas(area, adds)
