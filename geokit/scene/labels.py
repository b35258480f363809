"""Points' names and values, each at the best of its possible spots."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from geokit import geometry
from geokit.engine.statements import Quantity
from geokit.geometry import Box, Point
from geokit.scene import spots
from geokit.scene.marks import Marks
from geokit.scene.notes import Note, is_divided
from geokit.scene.primitives import HEIGHT, LEADER, Arc, Dot, Lettering, Stroke
from geokit.scene.sheet import LAST, Cue, Spot

NAME_SIZE = 17
VALUE_SIZE = 15
UNNAMED = "point_"  # how Geometry3K's name begins for a point that its picture leaves unnamed
PLAIN = 10  # the cost below which a spot is good enough for a value that could be left out

_WIDTHS = dict.fromkeys(" .,'′il:", 0.27) | dict.fromkeys("()°/·²³Itfrj", 0.36) | dict.fromkeys("mMW∠△⊙", 0.86)


def text_width(words: str, size: float) -> float:
    """An estimate, since the font is not known."""
    return size * sum(_WIDTHS.get(letter, 0.7 if letter.isupper() else 0.54) for letter in words)


def _half(words: str, size: float = VALUE_SIZE) -> complex:
    return complex(text_width(words, size) / 2, 0.42 * size)


class Siting(NamedTuple):
    """The ways to write a note."""

    near: list[Spot]
    target: Point  # what a leader would point at
    prefix: str = ""  # what must go before the value to make it plain


class Labels:
    def __init__(self, marks: Marks, spelling: dict[Quantity, Quantity]) -> None:
        self.marks = marks
        self.shapes = marks.shapes
        self.figure = marks.figure
        self.sheet = marks.sheet
        self.spelling = spelling

    def write(self, notes: list[Note], since: Mapping[str, int]) -> None:
        """The names, the givens and the goal, come what may; then the values found, where they fit.

        `since` is the step that adds each auxiliary point.
        """
        needed = [note for note in notes if not note.since and not note.is_a_square]
        # Every line that a value needs is drawn before any label, so that none is drawn through one.
        sitings = [self._siting(note) for note in needed]
        self._name_points(since)
        for note, (near, target, prefix) in zip(needed, sitings):
            spot, clear = self._find(near, target, _half(prefix + note.words))
            self._write_note(note, prefix, spot, clear)
        for note in notes:
            if note.since:
                self._write_if_there_is_room(note)

    def _name_points(self, since: Mapping[str, int]) -> None:
        at = self.shapes.at
        self.sheet.reserve(*(Arc(place, 2.5) for place in at.values()))
        busiest_first = sorted(at, key=lambda name: -len(self.figure.rays.get(name, ())))
        for name in busiest_first:
            if name.startswith(UNNAMED):
                continue
            words = name.replace("'", "′")
            half = _half(words, NAME_SIZE)
            busy = [self.shapes.opening(angle.names).outward(0.5) for angle in self.marks.at_vertex(name)]
            spot, clear = self._find(spots.for_a_point(self.shapes, name, half, busy), at[name], half)
            self.sheet.over.append(Cue(Dot(at[name], 2.4), since.get(name, 0)))
            lettering = Lettering(spot.middle, words, NAME_SIZE, halo=not clear)
            self._show(lettering, self._take(spot, half), since.get(name, 0))

    def _find(self, near: list[Spot], target: Point, half: complex) -> tuple[Spot, bool]:
        spot, clear = self.sheet.best(near, half)
        if clear and spot.cost < spots.DOUBTFUL:
            return spot, True
        return self.sheet.best(near + spots.afar(target, half), half)

    def _take(self, spot: Spot, half: complex) -> list[Point]:
        """Keep other labels off a spot. Returns the leader from its edge, if it needs one."""
        self.sheet.labels.append(Box(spot.middle - half, spot.middle + half))
        if spot.pointer is None:
            return []
        step = spot.pointer - spot.middle
        to_side = (half.real + 2) / (abs(step.real) or 1e-9)
        to_top = (half.imag + 2) / (abs(step.imag) or 1e-9)
        leader = [spot.middle + min(to_side, to_top, 1) * step, spot.pointer]
        self.sheet.reserve(leader)
        return leader

    def _show(self, lettering: Lettering, leader: list[Point], since: int = 0, until: int = LAST + 1) -> None:
        if leader:
            self.sheet.over.append(Cue(Stroke([leader], LEADER), since, until))
        self.sheet.over.append(Cue(lettering, since, until))

    def _write_note(self, note: Note, prefix: str, spot: Spot, clear: bool) -> None:
        words = prefix + note.words
        lettering = Lettering(spot.middle, words, VALUE_SIZE, note.colour, not clear, inset=spot.inset)
        leader = self._take(spot, _half(words))
        self._show(lettering, leader, since=note.step)
        if note.before:
            self._show(lettering._replace(words=prefix + note.before), leader, until=note.step)

    def _write_if_there_is_room(self, note: Note) -> None:
        """A value that was found needs a clear and plain place. The proof has it anyway."""
        if note.is_a_square:
            if not self.sheet.hides(self.shapes.square(*note.quantity.names)):
                self.marks.angle(note)
            return
        if is_divided(self.figure, note.quantity) or note.words == "180°":
            return
        near, _, prefix = self._siting(note)
        spot, clear = self.sheet.best(near, _half(prefix + note.words))
        if note.quantity.kind == "angle":
            arc = self._arc_in(note)
            nearest = min(self.shapes.at.values(), key=lambda place: abs(place - spot.middle))
            if nearest != arc.centre or self.sheet.hides(arc.places(12)):
                return
        if clear and spot.cost < PLAIN:
            self.marks.angle(note)
            self._write_note(note, prefix, spot, clear)

    def _siting(self, note: Note) -> Siting:
        """Also draws the line that the value stands on, if the figure lacks it."""
        kind = note.quantity.kind
        match kind:
            case "angle":
                return self._in_an_angle(note)
            case "arc" | "arc_length":
                return self._by_an_arc(note)
            case "length":
                return self._by_a_length(note)
            case "radius" | "diameter":
                a, b = self.marks.across(note.quantity.names[0], whole=kind == "diameter")
            case _:
                a, b = self.shapes.height(note.quantity)
                self.sheet.draw([[a, b]], HEIGHT)
        return self._by_a_segment(note, a, b, f"{kind[0]} = ")

    def _arc_in(self, note: Note) -> Arc:
        return self.shapes.opening(note.quantity.names, self.marks.radius(note.quantity), note.reflex)

    def _in_an_angle(self, note: Note) -> Siting:
        arc = self._arc_in(note)
        near = spots.in_an_angle(arc, self.shapes.arm(*note.quantity.names), _half(note.words))
        return Siting(near, arc.centre + 0.8 * arc.radius * arc.outward(0.5))

    def _by_an_arc(self, note: Note) -> Siting:
        circle, a, b = note.quantity.names
        arc = self.shapes.rim(circle, a, b, reflex=note.reflex)
        others = [point for point in self.figure.circle(circle).points if point not in (a, b)]
        shares = [self.shapes.rim(circle, a, point).sweep / (arc.sweep or 1) for point in others]
        prefix = ""
        if not note.reflex and any(0 < share < 1 for share in shares):
            prefix = f"arc {a}{b} = "
        return Siting(spots.outside_an_arc(arc, _half(prefix + note.words)), arc.at(0.5), prefix)

    def _by_a_length(self, note: Note) -> Siting:
        ends = note.quantity.names
        a, b = self.shapes.places(ends)
        divided = is_divided(self.figure, note.quantity)
        if divided and spots.is_on_the_outside(self.shapes, a, b):
            outward = spots.emptier_side(self.shapes, a, b)
            a, b = self.marks.dimension(ends)
            return Siting(spots.along_a_dimension(a, b, outward, _half(note.words)), (a + b) / 2)
        others = [self.shapes.places(line) for line in self.figure.lines if set(ends).isdisjoint(line)]
        crossed = any(geometry.crosses(a, b, line[0], line[-1]) for line in others)
        name = "".join(self.spelling.get(note.quantity, note.quantity).names)
        if (divided or crossed) and UNNAMED not in name:
            return self._by_a_segment(note, a, b, f"{name} = ")
        return self._by_a_segment(note, a, b)

    def _by_a_segment(self, note: Note, a: Point, b: Point, prefix: str = "") -> Siting:
        near = spots.along_a_segment(self.shapes, a, b, _half(prefix + note.words), named=bool(prefix))
        return Siting(near, (a + b) / 2, prefix)
