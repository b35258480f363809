"""A textbook figure. Everything is placed once, so nothing jumps as a proof goes from line to line."""

from __future__ import annotations

import math
from collections.abc import Iterable

from geokit.engine import Equation, Proof, Relation, State
from geokit.engine.auxiliary.kinds import is_let, segments, with_points
from geokit.engine.figure import Drawing, Figure, Segment
from geokit.engine.figure.drawing import segment
from geokit.engine.proof.shortcuts import radii_drawn
from geokit.engine.proof.spelling import spellings
from geokit.engine.statements import Quantity, Statement
from geokit.geometry import Box
from geokit.scene.colours import CONCLUSION, MUTED, PREMISE
from geokit.scene.highlights import Part, highlight
from geokit.scene.labels import Labels
from geokit.scene.layout import as_given, lay_out
from geokit.scene.marks import Marks
from geokit.scene.notes import Note, found_in, givens_of, goal_note, notes_on, one_each, shading
from geokit.scene.primitives import AUXILIARY, LINE, Lettering, Pen, Primitive, Shading
from geokit.scene.shapes import Shapes
from geokit.scene.sheet import LAST, Cue, Sheet

ROOM = complex(360, 270)
# Premises are thinner, so that colour is not all that tells them from the conclusion.
PREMISE_PEN = Pen("highlight", 3.0, PREMISE)
CONCLUSION_PEN = Pen("highlight", 4.2, CONCLUSION)


class Scene:
    """The figure of a state.

    Step n adds what line n of a proof finds; with `found`, step 1 adds all that is known.
    It fits in `room`, but a crowded one is enlarged by up to `most_zoom`.
    Segments are named as `literals` spell them.
    """

    def __init__(
        self,
        state: State,
        proof: Proof | None = None,
        *,
        found: bool = False,
        room: complex = ROOM,
        most_zoom: float = 1.65,
        literals: Iterable[str] = (),
    ) -> None:
        steps = [(step, line.statement) for step, line in enumerate(proof or (), 1)]
        added = steps or [(1, relation) for relation in state.related("segment", "let")]
        layout = lay_out(state)
        if layout.points and state.figure.model is not None:
            layout = layout._replace(points=with_points(layout.points, (statement for _, statement in added)))
        figure = as_given(state.figure) if layout.points else Figure(Drawing(), ())
        self.shapes = Shapes(figure, layout, room, most_zoom)
        self.at = self.shapes.at
        self._sheet = Sheet()
        self._marks = Marks(self.shapes, self._sheet)

        givens = givens_of(state)
        notes = notes_on((0, given) for given in givens) + notes_on(steps)
        if found:
            notes += found_in(state)
        found_last = [statement[0] for _, statement in steps[-1:]]  # a proof may give the radius as OA
        asked = next((radius for radius in radii_drawn(state.goal, state.figure) if radius in found_last), state.goal)
        if goal := goal_note(asked, notes):
            notes.insert(0, goal)
        notes = sorted(filter(self._has_a_place, one_each(notes)), key=self._turn)

        self._shade(shading(givens, state.goal))
        self._draw_lines(added)
        self._marks.equalities(givens, notes)
        for note in notes:
            if not note.since:
                self._marks.angle(note)
        since = {statement[1][0]: step for step, statement in added if is_let(statement)}  # type: ignore[index]
        Labels(self._marks, spellings(literals, figure)).write(notes, since)
        self.box = self._sheet.extent
        if state.figure.lacks_places:
            self.box = Box(0j, 200 + 10j)
            self._caption("no figure was found that fits")
        elif not layout.faithful:
            self._caption("not to scale")

    def under(self, step: int = LAST) -> list[Primitive]:
        """The shading and the lines, in the order of drawing."""
        return _shown(self._sheet.under, step)

    def over(self, step: int = LAST) -> list[Primitive]:
        """The marks, dots and labels, which go on top of any highlights."""
        return _shown(self._sheet.over, step)

    def lit(self, conclusion: Iterable[Part], premises: Iterable[Part], step: int) -> list[Primitive]:
        """The highlights. ("segment", "AB") and ["segment", ["A", "B"]] are the same part."""
        pens = {(kind, tuple(names)): PREMISE_PEN for kind, names in premises}
        pens |= {(kind, tuple(names)): CONCLUSION_PEN for kind, names in conclusion}
        primitives = []
        for part in sorted(pens, key=lambda part: pens[part].width):
            primitives += highlight(self._marks, part, pens[part], step)
        return primitives

    def _has_a_place(self, note: Note) -> bool:
        if not self.shapes.shows(note.quantity.names):
            return False
        return note.quantity.kind != "height" or bool(self.shapes.height(note.quantity))

    def _turn(self, note: Note) -> tuple[int, float]:
        """Narrow angles choose first, having least room; then short segments, so dimension lines nest."""
        if note.quantity.kind == "angle":
            return note.since, abs(self.shapes.opening(note.quantity.names).sweep)
        places = self.shapes.places(note.quantity.names)
        return note.since, math.pi + abs(places[0] - places[-1])

    def _shade(self, areas: list[tuple[Quantity, bool]]) -> None:
        regions = [(self.shapes.region(area), adds) for area, adds in areas if self.shapes.shows(area.names)]
        if regions:
            self._sheet.under.append(Cue(Shading(regions, self.shapes.box)))

    def _draw_lines(self, steps: list[tuple[int, Statement]]) -> None:
        dashed = {segment(*ends): step for step, statement in steps[::-1] for ends in self._undrawn(statement)}
        for ends, step in reversed(dashed.items()):  # first, so that no dashes show on a line that is drawn already
            is_covered = any(since <= step and self._is_within(ends, other) for other, since in dashed.items())
            if not is_covered:  # dashes on dashes would look solid
                self._sheet.draw([self.shapes.places(ends)], AUXILIARY, step)
        lines = map(self.shapes.places, self.shapes.figure.lines)
        self._sheet.draw([*lines, *self.shapes.circles.values()], LINE)

    def _undrawn(self, statement: Statement) -> list[Segment]:
        """What a line of a proof draws: a segment, a point's construction, a right angle's arms, or equal segments."""
        wanted: list[Segment] = []
        match statement:
            case Relation("segment", (a, b)):
                wanted = [(a, b)]
            case Relation("let", _):
                wanted = segments(statement)
            case Equation(Quantity(kind="angle", names=(a, vertex, b)), 90):
                wanted = [(vertex, a), (vertex, b)]
            case Equation(Quantity(kind="length", names=(a, b)), Quantity(kind="length", names=(c, d))):
                wanted = [(a, b), (c, d)]
        return [ends for ends in wanted if self.shapes.shows(ends) and not self.shapes.figure.line(*ends)]

    def _is_within(self, ends: Segment, longer: Segment) -> bool:
        a, b = self.shapes.places(longer)
        detours = (abs(place - a) + abs(place - b) for place in self.shapes.places(ends))
        return ends != longer and all(math.isclose(detour, abs(a - b)) for detour in detours)

    def _caption(self, words: str) -> None:
        self.box = Box(self.box.low, self.box.high + 14j)
        place = complex(self.box.middle.real, self.box.high.imag - 11)
        self._sheet.over.append(Cue(Lettering(place, words, 11, MUTED, is_formula=False)))


def _shown(cues: list[Cue], step: int) -> list[Primitive]:
    return [cue.primitive for cue in cues if cue.since <= step < cue.until]
